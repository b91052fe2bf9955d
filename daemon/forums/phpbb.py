"""phpBB 3.3. It answers 200 to nearly everything, so a verdict is read from the page's structure."""

from datetime import timedelta

from daemon.forums.mailbox import NO_MESSAGES, MailboxClient
from daemon.forums.protocol import Rejected, Unreachable
from daemon.forums.reading import Routes, find
from daemon.forums.response import Fields, Form, Response
from engine.members import Member
from parsers.pages.listings import Layout
from parsers.pages.values import Post

FORM_AGE = 1.05  # seconds: a form sent within the clock second that it was made in is refused


class PhpBB(MailboxClient):
    markup = "phpbb"
    post_limit = 60_000
    post_gap = timedelta(seconds=16)
    hides_queued_posts = False
    routes = Routes(
        thread="viewtopic.php?t={thread}",
        post="viewtopic.php?p={post}#p{post}",
        newest="viewtopic.php?t={thread}&sk=t&sd=d&st=0",
        section="viewforum.php?f={section}&sk=t&sd=d&st=0",
        reading="&sk=t&sd=a&st=0",
        reply="posting.php?mode=reply&t={thread}",
        edit="posting.php?mode=edit&p={post}",
        compose="ucp.php?i=pm&mode=compose",
        addressee="&u={member}",
        thread_id=r"[?&]t=(\d+)|(?:-t|/topic)(\d+)(?:-s?\d+)?(?:\.html|/?$)",
        section_id=r"viewforum\.php.*[?&]f=(\d+)|(?:-f|/forum)(\d+)(?:-\d+)?(?:\.html|/(?:page\d+\.html)?$|$)",
        indirect=r"viewtopic\.php.*[?&]p=\d|/post\d+\.html",
        own_id=r'<link rel="canonical" href="[^"]*(?:[?;]t=|-t|/topic)(\d+)',
        ahead=r'<a [^<>]*href="([^"]*)" rel="next"',
        older=".pagination a[rel=next]",
        removed=".post.deleted",
        notice="#message p",
    )
    logged_in = r'href="[^"]*ucp\.php\?mode=logout'
    errors = "form .error, #viewfolder p > strong"
    flood = "so soon after"
    folder = Layout(
        frame="#viewfolder",
        row="ul.pmlist > li:not(:has(.error))",  # a withdrawn message keeps its row
        title="a.topictitle",
        row_id=r"[?&]p=(\d+)",
        next_page=".pagination a[rel=next]",
    )
    inbox_url = "ucp.php?i=pm&folder=inbox&sk=t&sd=d&st=0"
    sent_urls = ("ucp.php?i=pm&folder=outbox", "ucp.php?i=pm&folder=sentbox")  # it moves on once it has been read
    quota = "#viewfolder .inner > p"

    def _log_in(self) -> Member:
        form = self._login_form("ucp.php?mode=login", "form:has([name=password])")
        fields = {"username": self.username, "password": self._password, "autologin": "on", "login": "Login"}
        response = self._submit(form, fields)
        if "form was invalid" in self._complaint(response):  # the password was not looked at
            raise Unreachable("The board did not accept its own login form. nightgm will try again.")
        return self._account(response, cookie=r"_u=(?!1$)(\d+)", name="#username_logged_in [class^=username]")

    def _newest(self, thread: str) -> Response:
        return self._get(self.routes.newest.format(thread=thread))  # in its own order, newest first

    def reply(self, thread: str, text: str) -> str | None:
        onward = self._publish(self._reply_form(thread), text)
        return find(r"[?&]p=(\d+)|#p(\d+)", onward)  # a queued post gets no id

    def edit(self, thread: str, post: str, text: str) -> None:
        self._publish(self._edit_form(thread, post), text)

    def check_messaging(self) -> None:
        self._open_inbox()
        super().check_messaging()

    def send(self, to: Member, subject: str, text: str, conversation: str = "") -> None:
        self._publish(self._message_form(to), text, subject=subject)

    def _open_inbox(self) -> Response:
        try:
            return super()._open_inbox()
        except Unreachable:  # with messages switched off, the inbox answers 503 and the front page has no link to it
            if "i=pm&amp;folder=inbox" in self._get("index.php").text:
                raise
            raise Rejected(NO_MESSAGES) from None

    def _messages(self, message: str) -> list[Post]:
        return self._posts(f"ucp.php?i=pm&mode=view&f=0&p={message}", f"message {message}")[:1]

    def _holds_back(self, inbox: Response) -> bool:
        return inbox.soup.select_one(".notice a[href*='release=1']") is not None

    def _make_room(self, inbox: Response, read: list[str]) -> None:
        if read and (form := inbox.form("#viewfolder")):
            marked: Fields = {"marked_msg_id[]": read, "mark_option": "delete_marked", "submit_mark": "Go"}
            question = self.browser.submit(form, marked)
            if (sure := question.form("#confirm")) and (yes := question.soup.select_one("#confirm [name=confirm]")):
                self.browser.submit(sure, {"confirm": str(yes.get("value"))})  # "Yes", in the account's language
        if self._holds_back(inbox):
            self._get(f"{self.inbox_url}&release=1")

    def _publish(self, form: Form, text: str, **more: str) -> str:
        # With topic_cur_post_id, a post by someone else meanwhile would turn the reply back for review.
        plain = {"disable_smilies": "on", "disable_magic_url": "on", "topic_cur_post_id": None}
        fields = {"message": text, **plain, **more}
        response = self._submit(form, {**fields, "post": "Submit"})
        words = "" if response.onward else response.says("form .error")
        # In any language: a preview is checked as a post is, but for the flood limit.
        if words and self._may_be_flood() and not self._complaint(self._submit(form, {**fields, "preview": "1"})):
            raise self._too_soon(form.purpose, words)
        return self._onward(response, form.purpose)

    def _submit(self, form: Form, fields: Fields) -> Response:
        self.browser.pause(FORM_AGE)
        return self.browser.submit(form, fields)
