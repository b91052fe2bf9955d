"""Simple Machines Forum 2.1 and 2.0. Logging out would end the account's sessions everywhere, so the bot never does."""

import re
from collections.abc import Collection
from datetime import timedelta

from daemon.forums.mailbox import MailboxClient
from daemon.forums.protocol import ForumError, Unreachable, Unreadable
from daemon.forums.reading import Routes
from daemon.forums.response import Form, Response
from engine.members import Member
from parsers.pages.listings import Layout
from parsers.pages.values import Page, Post

FOLDER = "index.php?action=pm;f={};sort=date;desc;start=0"
MESSAGES = "#pmFolder, form[name=pmFolder]"
QUEUED = r'approvebg" id="msg(\d+)"|id="msg(\d+)"></a>(?:<a id="new"></a>)?\s*<div class="approvebg'
ACCOUNT = r'=(?:\{"0":"?|a:\d:\{i:0;(?:i:|s:\d+:"))([1-9]\d*)'  # in the login cookie: JSON, or in 2.0 PHP's own format


class SMF(MailboxClient):
    markup = "smf"
    post_limit = 10_000  # it takes 20,000, but silently cuts what passes 65,534 bytes once it is HTML-escaped
    post_gap = timedelta(seconds=7)
    hides_queued_posts = False
    routes = Routes(
        thread="index.php?topic={thread}.0",
        post="index.php?topic={thread}.msg{post}#msg{post}",
        newest="index.php?topic={thread}.msg999999999",
        section="index.php?board={section}.0",
        reply="index.php?action=post;topic={thread}.0",
        edit="index.php?action=post;msg={post};topic={thread}.0",
        compose="index.php?action=pm;sa=send",
        thread_id=r"\btopic[=,](\d+)",
        section_id=r"\bboard[=,](\d+)",
        indirect=r"[?;&]msg=\d|^/[^/?]+/[^/?]+/",  # the latter is /board-name/topic-name/
        own_id=r'name="topic" value="(\d+)"|action=printpage;topic=(\d+)',
        ahead=r'<link rel="next" href="([^"]*topic=\d+\.\d+)"',
        older="a:has(> .previous_page), .pagelinks a.navPages:has(+ strong)",
        notice="#fatal_error .windowbg",
        deleted="topic_gone|not_a_topic|no_board|missing or off limits|exist on this board|specified doesn.t exist",
    )
    logged_in = r'href="[^"]*action=logout'
    editor = "form#postmodify"
    errors = "#error_list, .login .errorbox, #personal_messages .windowbg .error, #frmLogin .error"
    flood = r"(?:_WaitTime_broken|(?:less than|wait about)(?= \d+ seconds))\D*(\d+)?"
    folder = Layout(
        frame=MESSAGES,
        row="#pmFolder td.pm_subject, form[name=pmFolder] .table_grid td:nth-child(3)",
        title="a",
        row_id=r"#msg(\d+)",
        next_page="a:has(> .next_page), form[name=pmFolder] strong + a.navPages",
    )
    inbox_url = FOLDER.format("inbox")
    sent_urls = (FOLDER.format("sent"),)
    quota = ".capacity_bar + span"

    _queued: Collection[str] = ()  # on the page last read: an author sees their own posts before they are approved

    def _log_in(self) -> Member:
        form = self._login_form("index.php?action=login", "form:has([name=passwrd])")
        stay = {"cookieneverexp": "on"} if "hash_passwrd" in form.fields else {}  # 2.0's login lasts an hour
        response = self.browser.submit(form, {"user": self.username, "passwrd": self._password, **stay})
        return self._account(response, cookie=ACCOUNT, name="#profile_menu_top .textmenu, li.greeting > span")

    def _page(self, response: Response, thread: str) -> Page:
        page = super()._page(response, thread)
        ids = [int(post.id) for post in page.posts]
        if len(ids) > 2 and ids == sorted(ids, reverse=True):  # no address overrules this, and posts would be missed
            raise Unreadable('Switch off "Show most recent posts at the top" in the bot\'s profile (Look and Layout).')
        self._queued = ["".join(found) for found in re.findall(QUEUED, response.text)]
        return page

    def _is_rightly_empty(self, response: Response) -> bool:
        """Past the end of a thread whose last page is full, there is a page with no posts."""
        has_older = response.soup.select_one(self.routes.older)
        return bool(has_older) and not re.search(r'(id|name)="msg_?[1-9]', response.text)

    def reply(self, thread: str, text: str) -> str | None:
        form = self._reply_form(thread)
        self._publish(form, text)
        try:
            return self._own_post(thread, after=form.fields.get("last_msg", "1"))
        except ForumError as error:  # whatever its kind, it must not read as "nothing was posted"
            raise Unreachable(f"The board took a reply in thread {thread}, but did not show it. {error}") from None

    def _own_post(self, thread: str, after: str) -> str | None:
        """The board does not say which id a reply got."""
        for page in self._pages_back(thread):
            for post in reversed(page.posts):
                if int(post.id) <= int(after):
                    return None
                if post.author_id == self.me().id:
                    return None if post.id in self._queued else post.id
        return None

    def edit(self, thread: str, post: str, text: str) -> None:
        self._publish(self._edit_form(thread, post), text)

    def send(self, to: Member, subject: str, text: str, conversation: str = "") -> None:
        fields = {"to": "", "recipient_to[]": to.id, "subject": subject, "message": text}
        self._hand_in(self._message_form(to), {**fields, "outbox": "1"})  # 2.0 keeps a copy only if asked

    def _messages(self, message: str) -> list[Post]:
        return self._posts(f"{self.inbox_url};pmid={message}", f"message {message}")

    def _make_room(self, inbox: Response, read: list[str]) -> None:
        if read and (form := inbox.form(MESSAGES)):
            self.browser.submit(form, {"pms[]": read, "del_selected": "1"})

    def _publish(self, form: Form, text: str) -> None:
        # With last_msg, a post by someone else meanwhile would turn the reply back for review.
        self._hand_in(form, {"message": text, "ns": "NS", "last_msg": None})
