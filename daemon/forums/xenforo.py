"""XenForo 2, through its pages: its API needs a key from a super administrator."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from daemon.forums.client import rejected
from daemon.forums.conversations import ConversationClient
from daemon.forums.protocol import PasswordRefused, Rejected
from daemon.forums.reading import Routes, find, tail
from daemon.forums.response import Fields, Form, Response
from engine.members import Member
from parsers.pages.listings import SECTIONS
from parsers.pages.values import Listing, Post

ID = r"/(?:[^/]*\.)?(\d+)(?:[/#?&]|$)"  # after a route, with or without the title
REPLY = "form[action*=add-reply]"
CONVERSATIONS = replace(
    SECTIONS["xenforo"],
    frame="html[data-template=conversation_list]",
    row=".structItem--conversation",
    title="a.structItem-title, .structItem-title a",
    row_id=rf"(?:conversations|direct-messages){ID}",
)


class XenForo(ConversationClient):
    markup = "xenforo"
    post_limit = 10_000
    post_gap = timedelta(seconds=31)
    request_gap = timedelta(seconds=6)  # what the admins of large boards ask for
    # A board with friendly addresses takes these too.
    routes = Routes(
        thread="index.php?threads/{thread}/",
        post="index.php?posts/{post}/",
        newest="index.php?threads/{thread}/latest",
        section="index.php?forums/{section}/&order=last_post_date&direction=desc",
        compose="index.php?conversations/add",
        thread_id=rf"[/?]threads{ID}",
        section_id=rf"[/?]forums{ID}",
        indirect=r"[/?]posts/\d|goto/post",
        own_id=r'data-content-key="thread-(\d+)"',
        ahead=r'<link rel="next" href="([^"]*)"',
        older="a.pageNav-jump--prev",
        notice="html[data-template=error] .blockMessage",
    )
    logged_in = r'<html[^>]*data-logged-in="true"'
    editor = "form:has([name=recipients])"
    errors = ".blockMessage--error"

    def _log_in(self) -> Member:
        form = self._login_form("index.php?login/", "form[action*='login/login']")
        response = self.browser.submit(form, {"login": self.username, "password": self._password, "remember": "1"})
        if "two-step" in (response.redirect or ""):
            raise PasswordRefused("The bot's account has two-step verification. Turn it off, then run `nightgm check`.")
        return self._account(response, cookie=r"user=(\d+),", name=".p-navgroup-link--user .p-navgroup-linkText")

    def reply(self, thread: str, text: str) -> str | None:
        onward = self._publish(self._reply_form(thread), {"message": text})
        return None if "pending_approval" in onward else find(r"post(?:-|s/)(\d+)/?$", onward)

    def edit(self, thread: str, post: str, text: str) -> None:
        route = f"posts/{post}/edit"
        form = self._form(f"index.php?{route}", f"form[action*='{route}']", f"an edit of post {post}")
        self._publish(form, {"message": text})

    def _start_conversation(self, to: Member, subject: str, text: str) -> None:
        fields = {"recipients": to.name, "title": subject, "message": text, "open_invite": None}
        self._publish(self._message_form(to), fields)

    def _answer(self, conversation: str, text: str) -> None:
        if not (form := self._conversation(conversation).form(REPLY, f"an answer in conversation {conversation}")):
            raise Rejected(f"Conversation {conversation} is locked.")
        self._publish(form, {"message": text})

    def _members_of(self, conversation: str) -> set[str]:
        listed = self._conversation(conversation).soup.select(".p-body-sidebar [data-user-id]")
        return {str(member["data-user-id"]) for member in listed}

    def _conversations(self) -> Iterator[Listing]:
        self.me()
        return self._listings(self._get("index.php?conversations/"), CONVERSATIONS, "the inbox")

    def _said_in(self, conversation: str, since: str) -> Iterator[Post]:
        response = self._conversation(conversation)
        if since != "0" and (numbered := response.soup.select(".pageNav-page a[href]")):
            newest = self._get(response.absolute(str(numbered[-1]["href"])))
            pages = tail(self._pages_back_from(newest, conversation), int(since))
        else:
            pages = self._pages(response, conversation)
        return (post for page in pages for post in page.posts)

    def _conversation(self, conversation: str) -> Response:
        return self._get(f"index.php?conversations/{conversation}/")

    def _reply_form(self, thread: str) -> Form:
        self.me()
        response = self._open(self.routes.thread, thread)
        if form := response.form(REPLY, f"a reply in thread {thread}"):
            return form
        self._page(response, thread)  # raises if the thread itself is missing
        raise Rejected(f"Thread {thread} is locked, or the bot may not reply in it. Ask a moderator.")

    def _publish(self, form: Form, fields: Fields) -> str:
        """Where the board sends the author next. The rich editor's field would overrule the BBCode."""
        response = self.browser.submit(form, {**fields, "message_html": None, "_xfResponseType": "json"})
        verdict = response.json
        if verdict.get("status") == "ok":
            self._note_post()
            return str(verdict.get("redirect", ""))
        if not (errors := verdict.get("errors")):
            raise self._error(response, form.purpose)
        words = re.sub("<[^>]*>", "", " ".join(errors.values() if isinstance(errors, dict) else errors))
        if seconds := find(r"wait\D*(\d+) second", words) or self._countdown(words):
            raise self._too_soon(form.purpose, words, int(seconds))
        raise rejected(form.purpose, words)
