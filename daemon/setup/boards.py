"""The board that a thread is on, and its engine, from the thread's address."""

import re
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

from daemon.forums import connect
from daemon.forums.browser import Browser, without_session
from daemon.forums.protocol import Blocked, ForumError, Moved
from daemon.forums.response import Response
from daemon.forums.settings import ENGINES, ForumSettings, is_address
from daemon.forums.walls import NO_REASON, wall
from parsers.pages.recognise import recognise

# Where a thread's address leaves its board's, for a page that cannot be recognised.
BELOW_THE_BOARD = re.compile(r"/(?:[^/?]*\.(?:php|html)|[tc]/|(?:topic|threads|posts|category)/|\?|$).*")


class Board(NamedTuple):
    engine: str
    url: str
    watch: str  # the address of the game's thread or section


def tidy(url: str) -> str:
    """Browsers hide the https, and boards put a session in the address."""
    url = url.strip().strip("<>").partition("#")[0]
    url = without_session(url if "://" in url else f"https://{url}")
    if not is_address(url):
        raise ValueError("That is no web address. Open the game's thread in a browser, and copy its address")
    return url


def find_board(url: str, engine: str | None) -> Board:
    """An engine that the GM names is taken on trust."""
    url = tidy(url)
    if engine and engine not in ENGINES:
        raise ValueError(f'--engine: "{engine}" is not one of {", ".join(ENGINES)}')
    with TemporaryDirectory() as folder:
        session = Path(folder) / "session.json"
        found = recognise("", url)  # some hosts are known by their name, and one of them forbids even a look
        try:
            if not found:
                url, page = visit(url, session)
                if not (found := recognise(page.text, page.url)) and (reason := why_shut(page)):
                    raise Blocked(reason)
        except ForumError as error:
            if not engine:
                raise ValueError(str(error)) from None
        if not (engine := engine or (found and found[0])):
            raise ValueError(
                f"nightgm does not recognise the forum at {url}. If the address is right, name its engine"
                f" (--engine, or More in the console): {', '.join(ENGINES)}"
            )
        site = site_of(url)
        board = found[1] if found else site + BELOW_THE_BOARD.sub("", url.removeprefix(site), 1)
        with suppress(ForumError):  # a guest may not be let in, and `check` will look again
            connect(ForumSettings(engine=engine, url=board), "", session).locate(url)
    return Board(engine, board, url)


def site_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


def visit(url: str, session: Path, moves: int = 2) -> tuple[str, Response]:
    """The page, and its address once a change to https or www has been followed."""
    try:
        return url, Browser(site_of(url), "", timedelta(), session).get(url)
    except Moved as moved:
        if not moves:
            raise
        return visit(site_of(moved.url) + url.removeprefix(site_of(url)), session, moves - 1)


def why_shut(page: Response) -> str | None:
    refusal = NO_REASON.format(what="the thread", status=page.status) if page.status in (401, 403) else None
    return wall(page) or refusal
