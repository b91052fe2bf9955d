"""Spirit (django-spirit). A private message is a private topic, and only a redirect means success."""

import re
import secrets
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from daemon.forums.client import Client
from daemon.forums.protocol import Gone, Inbox, Rejected, TooSoon
from daemon.forums.reader import Routes, find
from daemon.forums.response import Fields, Form, Response
from engine.members import Member
from parsers.pages.listings import SECTIONS
from parsers.pages.values import Listing, Post, Row

EDITOR = "form:has(textarea[name=comment])"
REMEMBERED = 100  # private topics in the cursor


class Spirit(Client):
    markup = "spirit"
    post_limit = 3000
    post_gap = timedelta(seconds=11)
    routes = Routes(
        thread="topic/{thread}/",
        post="comment/{post}/find/",
        newest="topic/{thread}/",
        section="category/{section}/",
        thread_id=r"/topic/(?:private/)?(\d+)\b",
        section_id=r"/category/(\d+)\b",
        indirect=r"/comment/\d+/find",
        older=".paginator__button a:has(.fa-chevron-left)",
    )
    logged_in = r'href="[^"]*/user/logout/'
    errors = ".errorlist, .messages_error"
    flood = r"\b(\d+)s\b"

    def _log_in(self) -> Member:
        form = self._login_form("user/login/", "form:has([type=password])")
        response = self.browser.submit(form, {"username": self.username, "password": self._password})
        if not response.redirect:
            raise self._login_error(response)
        if "/user/login/" in response.redirect:
            raise TooSoon("The board allows only five logins in five minutes.", timedelta(minutes=5))
        return self._whoami("user/", ".js-user-content a", r"/user/(\d+)/", "[data-related='.js-user-content']")

    def listing(self, section: str) -> Iterator[Listing]:
        # An address without its slug costs a redirect, so the whole one is remembered.
        notes = self.browser.session.notes
        response = self._get(notes.get(section) or self.routes.section.format(section=section))
        if response.status == 200 and notes.get(section) != response.url:
            notes[section] = response.url
            self.browser.save()
        return self._listings(response, self.layout or SECTIONS["spirit"], f"section {section}")

    def _newest(self, thread: str) -> Response:
        first = super()._newest(thread)
        numbers = re.findall(r"\d+", find(r'paginator__pages">([^<]*)', first.text) or "")
        last = max(map(int, numbers), default=1)
        return self._get(f"{first.url}?page={last}") if last > 1 else first

    def _is_rightly_empty(self, response: Response) -> bool:
        return "comments_list__item js-comment" in response.text and "comments_list__comment" not in response.text

    def check_rights(self, thread: str) -> None:
        self._reply_form(thread)

    def reply(self, thread: str, text: str) -> str | None:
        # Without a new hash, Spirit silently drops a post that is like the one before.
        fields = {"comment": text, "comment_hash": secrets.token_hex(16)}
        return self._publish(self._reply_form(thread), fields, r"/comment/(\d+)/find/", f"a reply in thread {thread}")

    def open_thread(self, section: str, title: str, text: str) -> str:
        """The referee starts no threads, but the demo's players do."""
        form = self._form(f"topic/publish/{section}/", EDITOR, "a new thread")
        fields = {"title": title, "category": section, "comment": text, "topic_hash": secrets.token_hex(16)}
        return self._publish(form, fields, self.routes.thread_id, "a new thread")

    def edit(self, thread: str, post: str, text: str) -> None:
        what = f"an edit of post {post}"
        self._publish(self._form(f"comment/{post}/update/", EDITOR, what), {"comment": text}, "/find/", what)

    def check_messaging(self) -> None:
        self._form("topic/private/publish/", EDITOR, "a private message")

    def send(self, to: Member, subject: str, text: str) -> None:
        what = f"a message to {to.name}"
        form = self._form(f"topic/private/publish/{to.id}/", EDITOR, what)
        fields = {"title": subject, "comment": text, "topic_hash": secrets.token_hex(16)}
        self._publish(form, fields, self.routes.thread_id, what)

    def has_sent(self, to: Member, subject: str) -> bool:
        return any(row.title == " ".join(subject.split()) for row in islice(self._private_topics(), REMEMBERED))

    def inbox(self, cursor: dict[str, str]) -> Inbox:
        """The cursor has "last post:stamp" for the latest topics, and under "older" the last post of all the rest."""
        me, older = self.me(), cursor.get("older", "0")
        topics = {topic: note for topic, note in cursor.items() if topic != "older"}
        messages: list[Post] = []
        for row in self._private_topics():
            last, _, stamp = topics.get(row.thread, older).partition(":")
            if stamp == row.stamp:
                break  # the rows below it have been quiet for longer still
            new = self._private_posts(row.thread, last, known=row.thread in topics)
            topics[row.thread] = f"{new[-1].id if new else last}:{row.stamp}"
            messages += [post for post in new if post.author_id != me.id]
        latest = sorted(topics, key=lambda topic: _last_post(topics[topic]), reverse=True)
        older = str(max([int(older), *(_last_post(topics[topic]) for topic in latest[REMEMBERED:])]))
        messages.sort(key=lambda post: int(post.id))
        return Inbox(messages, {"older": older} | {topic: topics[topic] for topic in latest[:REMEMBERED]})

    def _private_topics(self) -> Iterator[Row]:
        self.me()
        for listing in self._listings(self._get("topic/private/"), self.layout or SECTIONS["spirit"], "the inbox"):
            yield from listing.rows

    def _private_posts(self, topic: str, after: str, *, known: bool) -> list[Post]:
        start = f"comment/{after}/find/" if known else f"topic/private/{topic}/"
        response = self._get(start)
        if known and self._thread_of(response) != topic:
            return self._private_posts(topic, after, known=False)
        return [post for page in self._pages(response, topic) for post in page.posts if int(post.id) > int(after)]

    def _reply_form(self, thread: str) -> Form:
        try:
            return self._form(f"comment/{thread}/publish/", EDITOR, f"a reply in thread {thread}")
        except Gone:
            next(self.read(thread), None)  # a closed topic has no form either, but can still be read
            raise Rejected(f"Thread {thread} is closed. A moderator can open it again.") from None

    def _publish(self, form: Form, fields: Fields, success: str, what: str) -> str:
        response = self.browser.submit(form, fields)
        if found := find(success, response.redirect):
            return found
        raise self._error(response, what)


def _last_post(note: str) -> int:
    return int(note.partition(":")[0])
