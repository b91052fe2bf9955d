"""`nightgm init`: a config for the board that a thread is on."""

import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from importlib.resources import files
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

import click
import tomlkit
from tzlocal import get_localzone_name

from daemon.config import read_zone
from daemon.forums import connect
from daemon.forums.browser import Browser, without_session
from daemon.forums.protocol import Blocked, ForumError, Moved
from daemon.forums.response import Response
from daemon.forums.settings import ENGINES, ForumSettings, is_address, is_read_only
from daemon.forums.walls import NO_REASON, wall
from daemon.games import GAMES, RULEBOOKS, find_game, respelt
from engine.errors import Fault
from parsers.pages.recognise import recognise

# Where a thread's address leaves its board's, for a page that cannot be recognised.
BELOW_THE_BOARD = re.compile(r"/(?:[^/?]*\.(?:php|html)|[tc]/|(?:topic|threads|posts|category)/|\?|$).*")
OWN_RULEBOOK = "my-game.toml"
WINDOWS = sys.platform == "win32"
# These ask for the password. Between quotes, a shell could change it, and would keep it in its history.
ASK_IN_POWERSHELL = "$env:NIGHTGM_PASSWORD = Read-Host Password"
ASK_IN_SH = "printf 'Password: '; IFS= read -r NIGHTGM_PASSWORD; export NIGHTGM_PASSWORD"


class Board(NamedTuple):
    engine: str
    url: str
    watch: str  # the address of the game's thread or section


def init(
    url: str,
    path: Path,
    *,
    username: str | None = None,
    gms: Sequence[str] = (),
    rules: str | None = None,
    timezone: str | None = None,
    engine: str | None = None,
) -> None:
    with setting_up(path):
        zone = read_zone(timezone).key if timezone else local_zone()
        board = find_board(tidy(url), engine and engine.lower())
        print(f"Found {board.engine} at {board.url}.")
        paste = is_read_only(board.engine)
        username = "" if paste else username or ask("The name of the bot's account on the board", "--username")
        gms = gms or [ask("Your own name on the board, as the GM", "--gm")]
        rules = respelt(rules or ask(f"The game ({', '.join(GAMES)})", "--rules", GAMES[0]))
        write_config(path, board, username=username, gms=gms, rules=rules, zone=zone)
    print(f"Wrote {path}, for a game of {rules} in the time zone {zone}.")
    if rules in RULEBOOKS:
        print(f"Its rules are in {path.with_name(OWN_RULEBOOK)}, which is yours to change.")
    say_what_is_next(path, username)


@contextmanager
def setting_up(path: Path) -> Iterator[None]:
    if path.exists():
        raise Fault(f"{path} exists, and was left as it is. Edit it, or name another file with --config.")
    try:
        yield
    except ValueError as error:
        raise Fault(f"{error}. Nothing was written.".replace(".. ", ". ")) from None


def write_config(path: Path, board: Board, *, username: str, gms: Sequence[str], rules: str, zone: str) -> None:
    """Without a username, it is a game in paste mode. A rulebook that comes with nightgm is copied, to be changed."""
    find_game(rules, path.parent)
    if username.casefold() in map(str.casefold, gms):
        raise Fault(f"The bot ignores its own posts, so {username} cannot be a GM too. Register an account for it.")
    path.parent.mkdir(parents=True, exist_ok=True)
    if rules in RULEBOOKS:
        if (own := path.with_name(OWN_RULEBOOK)).exists():
            raise Fault(f"{own} exists, and was left as it is. Move it away, or play it with --rules {own.name}")
        own.write_bytes(RULEBOOKS[rules].read_bytes())
        rules = own.name
    text = config_text(
        **board._asdict(), username=username, paste=not username, rules=rules, gms=list(gms), timezone=zone
    )
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


def config_text(**settings: object) -> str:
    template = Template((files(__package__) / "config.template").read_text("utf-8"))
    return template.substitute({key: tomlkit.item(value).as_string() for key, value in settings.items()})


def local_zone() -> str:
    with suppress(LookupError, ValueError):
        return read_zone(get_localzone_name() or "UTC").key
    return "UTC"


def ask(question: str, flag: str, default: str | None = None) -> str:
    if sys.stdin and sys.stdin.isatty():
        return str(click.prompt(question, default)).strip()
    if default is None:
        raise Fault(f"{question} is needed, and there is no terminal to ask in. Give it with {flag}.")
    return default


def tidy(url: str) -> str:
    """Browsers hide the https, and boards put a session in the address."""
    url = url.strip().strip("<>").partition("#")[0]
    url = without_session(url if "://" in url else f"https://{url}")
    if not is_address(url):
        raise ValueError("That is no web address. Open the game's thread in a browser, and copy its address")
    return url


def find_board(url: str, engine: str | None) -> Board:
    """An engine that the GM names is taken on trust."""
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


def say_what_is_next(path: Path, username: str) -> None:
    if username:
        print(f"\nRun these{' in PowerShell' if WINDOWS else ''}. The first asks for {username}'s password:")
        print(f"  {ASK_IN_POWERSHELL if WINDOWS else ASK_IN_SH}")
    else:
        print("\nnightgm cannot post on this kind of forum, so it writes its replies to files for you to paste. Run:")
    option = "" if path == Path("config.toml") else f" --config {quoted(str(path))}"
    print(f"  nightgm check{option}\n  nightgm run{option}")


def quoted(text: str) -> str:
    """For a shell, so that a $ in it stays."""
    return "'" + text.replace("'", "''") + "'" if WINDOWS else shlex.quote(text)
