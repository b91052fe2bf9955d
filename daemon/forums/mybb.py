"""MyBB 1.8. Refusals come as 200, and a reply that follows the author's own post is merged into it."""

import html
from dataclasses import replace
from datetime import timedelta

from daemon.forums.mailbox import MailboxClient
from daemon.forums.protocol import Rejected
from daemon.forums.reading import Routes, find
from daemon.forums.response import Fields, Response
from engine.members import Member
from parsers.pages.listings import Layout
from parsers.pages.values import Post

FOLDER = "private.php?fid={}&sortby=dateline&order=desc"
MERGED = "[hr]"  # stands between the parts of a merged post


class MyBB(MailboxClient):
    markup = "mybb"
    post_limit = 65_535
    post_gap = timedelta(seconds=61)
    merge_window = timedelta(hours=1)
    routes = Routes(
        thread="showthread.php?tid={thread}",
        post="showthread.php?tid={thread}&pid={post}#pid{post}",
        newest="showthread.php?tid={thread}&page=last",
        section="forumdisplay.php?fid={section}&sortby=lastpost&order=desc&datecut=9999",
        reading="&mode=linear",
        reply="newreply.php?tid={thread}",
        edit="editpost.php?pid={post}",
        compose="private.php?action=send",
        addressee="&uid={member}",
        thread_id=r"[?&]tid=(\d+)|/thread-(\d+)(?:-[\w-]+)?\.html",
        section_id=r"forumdisplay\.php.*[?&]fid=(\d+)|/forum-(\d+)(?:-page-\d+)?\.html",
        indirect=r"showthread\.php.*[?&]pid=\d|/post-\d+\.html|/Thread-",
        own_id=r"(?:newreply|printthread)\.php\?tid=(\d+)",
        ahead=r'<a href="(showthread\.php\?[^"]*)" class="pagination_next"',
        older="a.pagination_previous:not(.pagination_breadcrumb *)",
        removed=".deleted_post_hidden, .deleted_post",
        notice="table.tborder:not(form *) > tr:nth-child(2):last-child > td.trow1:only-child",
        deleted="does not exist|Invalid forum",
    )
    logged_in = r'href="[^"]*member\.php\?action=logout'
    errors = "div.error li"
    flood = r"too quickly\D*(\d+)?"
    folder = Layout(
        frame="form[name=pmForm]",
        row="form[name=pmForm] td:has(> a[class$=_pm])",
        title="a[class$=_pm]",
        row_id=r"pmid=(\d+)",
        next_page="a.pagination_next",
    )
    inbox_url = FOLDER.format(0)
    sent_urls = (FOLDER.format(2),)
    quota = ".pmspace"

    def _log_in(self) -> Member:
        form = self._login_form("member.php?action=login", "form:has([name=password])")
        response = self.browser.submit(form, {"username": self.username, "password": self._password, "remember": "yes"})
        return self._account(response, cookie=r"mybbuser=(\d+)_", name=".welcome strong a")

    def _is_hidden(self, response: Response, notice: str) -> bool:
        """In any language: a closed board, a ban or a load limit shows its notice on the front page too."""
        return notice != self._get("index.php").says(self.routes.notice)

    def reply(self, thread: str, text: str) -> str | None:
        form = self._reply_form(thread)
        response = self.browser.submit(form, {"message": text, "postoptions[disablesmilies]": "1"})
        if "already posted this reply" in self._complaint(response):
            return None  # an earlier try arrived, and waits for a moderator where the bot cannot see it
        return find(r"pid=?(\d+)", self._onward(response, form.purpose))  # a queued post gets no id

    def edit(self, thread: str, post: str, text: str) -> None:
        form = self._edit_form(thread, post)
        if form.fields["message"].count(MERGED) > html.unescape(text).count(MERGED):
            raise Rejected(f"The board has merged another reply into post {post}, and an edit would erase that.")
        self._hand_in(form, {"message": text})

    def send(self, to: Member, subject: str, text: str, conversation: str = "") -> None:
        options = {"options[savecopy]": "1", "options[disablesmilies]": "1", "options[readreceipt]": None}
        self._hand_in(self._message_form(to), {"subject": subject, "message": text, **options})

    def _onward(self, response: Response, what: str) -> str:
        if not response.onward and (seconds := self._countdown(words := response.says(self.errors))):
            raise self._too_soon(what, words, seconds)
        return super()._onward(response, what)

    def _messages(self, message: str) -> list[Post]:
        shown = self._posts(f"private.php?action=read&pmid={message}", f"message {message}")
        return [replace(shown[0], id=message)]

    def _make_room(self, inbox: Response, read: list[str]) -> None:
        marked: Fields = {f"check[{message}]": "1" for message in read + self._old_copies()}
        if marked and (form := inbox.form(self.folder.frame)):
            for _ in ("into the trash can", "and out of it"):
                self.browser.submit(form, {**marked, "delete": "1"})
