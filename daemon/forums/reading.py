"""Reading a board's threads and sections. An engine supplies its addresses, as data."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from html import unescape
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from daemon.forums.browser import Browser, without_session
from daemon.forums.protocol import Address, Blocked, ForumError, Gone, Unreachable, Unreadable
from daemon.forums.response import Response
from daemon.forums.settings import ForumSettings
from daemon.forums.skin import skin
from daemon.forums.walls import NO_REASON, wall
from parsers.pages.listings import NOTHING, Layout, read_listing
from parsers.pages.recognise import recognise
from parsers.pages.threads import read_page
from parsers.pages.values import Listing, Page

MAX_PAGES = 5000
HEAD_START = 0.0015  # seconds for a request to get out, before reading a page holds the interpreter
NEVER = "(?!)"
Paged = TypeVar("Paged", Page, Listing)


@dataclass(frozen=True, kw_only=True)
class Routes:
    # Addresses below the board's front page, with {thread}, {post} and {section} to fill in.
    thread: str
    post: str  # the page that holds it
    newest: str  # the page with the thread's last post
    section: str
    reply: str = ""  # the form
    edit: str = ""
    compose: str = ""  # the form for a private message
    addressee: str = ""  # added to that, to have it made out to {member}
    reading: str = ""  # added when the bot reads, to overrule its account's display options
    # Regular expressions, where the group that matches is the id.
    thread_id: str  # in an address
    section_id: str
    indirect: str = NEVER  # an address that must be opened to learn its thread, such as a post's
    own_id: str = NEVER  # the thread, in the HTML of its page
    ahead: str = NEVER  # the likely address of a thread's next page, in a whole tag, which no player can type
    # CSS selectors.
    older: str  # from the newest page backwards; the last match counts
    removed: str = NOTHING  # what stands for a removed post, or for "this topic was closed"
    notice: str = NOTHING  # the board's words, on a page that it shows in place of the one asked for
    deleted: str = NEVER  # a regular expression for the HTML of such a notice, where its status does not tell


class ReadingClient:
    routes: Routes
    markup: str
    post_limit: int
    longest_message = 0  # where the board has a lower limit for those
    post_gap: timedelta
    request_gap = timedelta(seconds=1)
    merge_window = timedelta()
    one_sequence = False
    hides_queued_posts = True
    guests_remedy = "Give the bot an account, in forum.username, with paste mode off."

    def __init__(self, settings: ForumSettings, password: str, session_file: Path) -> None:
        self.username, self._password = settings.username, password
        self.post_limit = settings.post_limit or self.post_limit
        self.message_limit = self.longest_message or self.post_limit
        self.post_gap = self.post_gap if settings.post_gap is None else settings.post_gap
        self.request_gap = self.request_gap if settings.request_gap is None else settings.request_gap
        self.profile, self.layout = skin(settings.engine, settings.selectors)
        self.browser = Browser(settings.url, settings.username, self.request_gap, session_file)

    @property
    def requests_made(self) -> int:
        return self.browser.requests_made

    def limit_requests(self, most: int | None) -> None:
        self.browser.last_allowed = None if most is None else self.requests_made + most

    def locate(self, url: str) -> Address:
        home, here = _site(self.browser.home), _site(url.strip())
        if not here.startswith(home):
            raise ValueError(f"{without_session(url)} is not on the board at {self.browser.home}")
        rest = here.removeprefix(home)
        thread = find(self.routes.thread_id, f"/{unquote(rest)}")
        if not thread and re.search(self.routes.indirect, f"/{rest}"):
            with suppress(Gone):
                thread = self._thread_of(self._get(rest))
        if thread:
            return Address("thread", thread)
        if section := find(self.routes.section_id, f"/{unquote(rest)}"):
            return Address("section", section)
        raise ValueError(f"{without_session(url)} is no thread or section: open one in a browser and copy its address")

    def link(self, thread: str, post: str | None = None) -> str:
        return self.browser.home + (self.routes.post if post else self.routes.thread).format(thread=thread, post=post)

    def listing(self, section: str) -> Iterator[Listing]:
        if not self.layout:
            raise Unreadable("nightgm cannot list sections on this kind of forum. Watch each thread by its address.")
        return self._listings(self._get(self.routes.section.format(section=section)), self.layout, f"section {section}")

    def read(self, thread: str, since: str | None = None) -> Iterator[Page]:
        if since:
            pages = self._pages_since(thread, since)
        else:
            pages = self._pages(self._open(self.routes.thread, thread), thread)
        seen: set[str] = set()
        for page in pages:  # a post that comes or goes meanwhile can push another onto two pages
            if posts := [post for post in page.posts if post.id not in seen]:
                seen.update(post.id for post in posts)
                yield replace(page, posts=posts)

    def last_page(self, thread: str) -> Page:
        return next((page for page in self._pages_back(thread) if page.posts), Page([]))

    def _get(self, url: str) -> Response:
        """Every page is fetched through here."""
        return self.browser.get(url)

    def _open(self, route: str, thread: str, post: str = "") -> Response:
        return self._get(route.format(thread=thread, post=post).partition("#")[0] + self.routes.reading)

    def _newest(self, thread: str) -> Response:
        return self._open(self.routes.newest, thread)

    def _thread_of(self, response: Response) -> str | None:
        return find(self.routes.thread_id, response.url) or find(self.routes.own_id, response.text)

    def _page(self, response: Response, thread: str) -> Page:
        page = read_page(response.text, self.profile)
        if response.status != 200 or not (page.posts or self._is_rightly_empty(response)):
            raise self._why_not(response, f"thread {thread}")
        return replace(page, next_url=_absolute(response, page.next_url))

    def _is_rightly_empty(self, response: Response) -> bool:
        """Where removed posts take up places, they can fill a page."""
        return bool(response.soup.select_one(self.routes.removed))

    def _pages(self, response: Response, thread: str) -> Iterator[Page]:
        return self._walk(response, partial(self._page, thread=thread), self.routes.ahead)

    def _pages_back(self, thread: str) -> Iterator[Page]:
        """Newest first."""
        return self._pages_back_from(self._newest(thread), thread)

    def _pages_back_from(self, newest: Response, thread: str) -> Iterator[Page]:
        def read(response: Response) -> Page:
            page, older = self._page(response, thread), response.soup.select(self.routes.older)
            link = response.absolute(str(older[-1].get("href"))) if older else None
            return Page(sorted(page.posts, key=lambda post: int(post.id)), link, page.title)

        return (replace(page, next_url=None) for page in self._walk(newest, read))

    def _pages_since(self, thread: str, since: str) -> Iterator[Page]:
        """If the post is gone, a board says so, or shows page 1, or another thread. Then it is sought from the end."""
        with suppress(Gone):
            response = self._open(self.routes.post, thread, since)
            if self._thread_of(response) == thread:
                pages = self._pages(response, thread)
                if _has_place_for(first := next(pages), int(since)):
                    return chain([first], pages)
        return tail(self._pages_back(thread), int(since))

    def _listings(self, response: Response, layout: Layout, what: str) -> Iterator[Listing]:
        def read(response: Response) -> Listing:
            if not (listing := read_listing(response.soup, layout)):
                raise self._why_not(response, what)
            return replace(listing, next_url=_absolute(response, listing.next_url))

        return self._walk(response, read)

    def _walk(self, response: Response, read: Callable[[Response], Paged], ahead: str = NEVER) -> Iterator[Paged]:
        """A page and those that it leads on to. While each is read, the one that seems to be `ahead` is fetched."""
        visited = {response.url}
        while True:
            guess = _absolute(response, unescape(find(ahead, response.text) or ""))
            with ThreadPoolExecutor() as meanwhile:
                fetched = {guess: meanwhile.submit(self._get, guess)} if guess else {}
                wait(fetched.values(), HEAD_START)
                page = read(response)
            yield page
            if not (url := page.next_url):
                return
            if url in visited or len(visited) >= MAX_PAGES:
                raise Unreadable("The board's page links never end. Set next_page in [forum.selectors] for its skin.")
            visited.add(url)
            response = fetched[url].result() if url in fetched else self._get(url)

    def _json(self, url: str, key: str, what: str) -> Any:
        response = self._get(url)
        if key not in response.json:
            raise self._why_not(response, what)
        return response.json[key]

    def _is_deleted(self, response: Response) -> bool:
        return response.status in (404, 410) or bool(response.shows(self.routes.notice, self.routes.deleted))

    def _is_hidden(self, response: Response, notice: str) -> bool:
        """Where its status does not tell."""
        return False

    def _why_not(self, response: Response, what: str) -> ForumError:
        """The reason that a page does not hold what it should."""
        notice = response.says(self.routes.notice)
        words = f' The board says: "{notice}"' if notice else ""
        try:
            engine, _ = recognise(response.text, response.url) or ("", "")
        except ValueError as unsupported:
            return Unreadable(str(unsupported))
        if not (engine or notice) and (reason := wall(response)):
            return Blocked(reason)
        withheld = response.status in (401, 403) and bool(engine or notice or response.json)  # by the board itself
        hidden = self.username and (withheld or (notice and self._is_hidden(response, notice)))
        if self._is_deleted(response) or hidden:
            return Gone(f"The bot cannot see {what}: it is deleted, or hidden from the bot's account.{words}")
        if not self.username and (withheld or response.soup.select_one("[type=password]")):
            return Blocked(f"The board shows {what} only to members.{words} {self.guests_remedy}")
        if response.status in (401, 403):
            return Blocked(NO_REASON.format(what=what, status=response.status))
        if notice or response.status != 200 or not response.text.strip():
            return Unreachable(f"The board did not show {what} (HTTP {response.status}).{words}")
        return Unreadable(
            f"nightgm cannot make out {what}. Check forum.engine, and that you watch no category of sections. Otherwise"
            " the skin is unknown: choose the default one in the bot's profile, or describe it in [forum.selectors]."
        )


def find(pattern: str, text: str | None) -> str | None:
    """What the pattern's group holds, or whichever of its groups took part."""
    found = re.search(pattern, text or "")
    return found[found.lastindex or 0] if found else None


def tail(pages_back: Iterator[Page], since: int) -> Iterator[Page]:
    """From the page that holds (or held) a post. An earlier post shows its place, unless it is pinned to every page."""
    pages, shown = list[Page](), Counter[int]()
    for page in pages_back:
        pages.append(page)
        shown.update(int(post.id) for post in page.posts)
        if since in shown or (len(pages) > 1 and any(post < since and times == 1 for post, times in shown.items())):
            break
    return reversed(pages)


def _has_place_for(page: Page, post: int) -> bool:
    ids = [int(shown.id) for shown in page.posts]
    return bool(ids) and min(ids) <= post and (post <= max(ids) or not page.next_url)


def _absolute(response: Response, url: str | None) -> str | None:
    return without_session(response.absolute(url)) if url else None


def _site(url: str) -> str:
    """People copy addresses with and without https and www."""
    parts = urlsplit(url if "://" in url else f"//{url}")
    query = f"?{parts.query}" if parts.query else ""
    return parts.netloc.lower().removeprefix("www.") + (parts.path or "/") + query
