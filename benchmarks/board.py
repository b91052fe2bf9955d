"""A stand-in for phpBB on loopback, and a way past its pages for when the forum's own time is not the point."""

from collections import defaultdict
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from jinja2 import Environment, FileSystemLoader

from benchmarks.measure import HERE
from daemon.forums.phpbb import PhpBB
from daemon.forums.protocol import Inbox
from engine.members import Member
from parsers.pages.values import Listing, Page, Post, Row

BOT = Member("2", "nightgm")
POSTS_A_PAGE, THREADS_A_PAGE = 10, 25  # phpBB's defaults
PAGES = Environment(loader=FileSystemLoader(HERE), autoescape=True).get_template("board.jinja").module


class Board(HTTPServer):
    """It takes one request at a time, so what a killed client has sent is dealt with before the next one asks."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.clear()
        Thread(target=self.serve_forever, daemon=True).start()

    def clear(self) -> None:
        self.threads: dict[str, list[Post]] = {}
        self.sections: dict[str, dict[str, None]] = defaultdict(dict)  # their threads, the latest activity last
        self.section_of: dict[str, str] = {}
        self.thread_of: dict[str, str] = {}
        self.received: list[Post] = []
        self.sent: list[tuple[str, str, str]] = []  # to whom, subject and text
        self.accounts = defaultdict(map(str, count(3)).__next__, {BOT.name: BOT.id})
        self.requests: list[str] = []

    def open_thread(self, who: str, text: str, section: str = "2") -> str:
        thread = str(len(self.threads) + 1)
        self.threads[thread], self.section_of[thread] = [], section
        self.write(thread, who, text)
        return thread

    def write(self, thread: str, who: str, text: str) -> str:
        post = Post(str(len(self.thread_of) + 1), who, self.accounts[who], text)
        self.threads[thread].append(post)
        self.thread_of[post.id] = thread
        section = self.sections[self.section_of[thread]]
        section[thread] = section.pop(thread, None)
        return post.id

    def message(self, who: str, text: str) -> None:
        self.received.append(Post(str(len(self.received) + 1), who, self.accounts[who], text))

    def listed(self, section: str, start: int) -> list[tuple[str, list[Post]]]:
        return [(id, self.threads[id]) for id in list(self.sections[section])[::-1][start : start + THREADS_A_PAGE]]

    def page_start(self, post: str) -> int:
        return [known.id for known in self.threads[self.thread_of[post]]].index(post) // POSTS_A_PAGE * POSTS_A_PAGE

    def show(self, script: str, query: dict[str, str]) -> str:
        start = int(query.get("start", 0))
        match script, query:
            case "/viewtopic.php", {"p": post}:
                return self.show(script, {"t": self.thread_of[post], "start": str(self.page_start(post))})
            case "/viewtopic.php", {"t": thread}:
                posts = self.threads[thread][:: -1 if query.get("sd") == "d" else 1]
                return PAGES.thread(thread, posts[start : start + POSTS_A_PAGE], start, len(posts), query.get("sd"))
            case "/viewforum.php", {"f": section}:
                return PAGES.section(section, self.listed(section, start), start, len(self.sections[section]))
            case "/ucp.php", {"folder": "inbox"}:
                return PAGES.folder([(post.id, "Orders") for post in reversed(self.received)])
            case "/ucp.php", {"folder": _}:
                return PAGES.folder([(place, subject) for place, (_, subject, _) in enumerate(self.sent, 1)])
            case "/ucp.php", {"mode": "view", "p": message}:
                return PAGES.message(self.received[int(message) - 1])
            case _, {"mode": _}:
                return PAGES.form(script, query)
        return PAGES.index()

    def take(self, query: dict[str, str], fields: dict[str, str]) -> str:
        """Gives the address to go on to."""
        match query:
            case {"mode": "reply", "t": thread}:
                return f"/viewtopic.php?p={self.write(thread, BOT.name, fields['message'])}"
            case {"mode": "compose", "u": account}:
                self.sent.append((account, fields["subject"], fields["message"]))
        return "/index.php"

    def handle_error(self, *_: object) -> None:
        """Clients are killed here on purpose. Any other fault shows as a request that failed."""


class Handler(BaseHTTPRequestHandler):
    server: Board

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        page = self.server.show(url.path, dict(parse_qsl(url.query)))
        self.answer(200, {"Content-Type": "text/html; charset=UTF-8"}, page.encode())

    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) == length:
            onward = self.server.take(dict(parse_qsl(urlsplit(self.path).query)), dict(parse_qsl(body.decode())))
            self.answer(302, {"Location": onward, "Set-Cookie": f"phpbb3_u={BOT.id}"})

    def answer(self, status: int, headers: dict[str, str], body: bytes = b"") -> None:
        self.server.requests.append(self.path)
        self.send_response_only(status)
        for header in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)


class Shortcut(PhpBB):
    """Gives what the real client would read from the board's pages, in no time."""

    board: Board

    def me(self) -> Member:
        return BOT

    def inbox(self, cursor: dict[str, str]) -> Inbox:
        return Inbox(self.board.received[int(cursor.get("last", 0)) :], {"last": str(len(self.board.received))})

    def listing(self, section: str) -> Iterator[Listing]:
        for start in range(0, len(self.board.sections[section]), THREADS_A_PAGE):
            listed = self.board.listed(section, start)
            yield Listing([Row(id, "", f"{len(posts) - 1} {posts[-1].id}") for id, posts in listed])

    def read(self, thread: str, since: str | None = None) -> Iterator[Page]:
        posts = self.board.threads[thread]
        first = self.board.page_start(since) if self.board.thread_of.get(since) == thread else 0
        return (Page(posts[start : start + POSTS_A_PAGE]) for start in range(first, len(posts), POSTS_A_PAGE))

    def last_page(self, thread: str) -> Page:
        return Page(self.board.threads[thread][-POSTS_A_PAGE:])

    def reply(self, thread: str, text: str) -> str:
        return self.board.write(thread, BOT.name, text)

    def send(self, to: Member, subject: str, text: str) -> None:
        self.board.sent.append((to.id, subject, text))
