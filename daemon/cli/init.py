"""`nightgm init`, which asks for whatever its options leave open."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from daemon.config import read_zone
from daemon.forums.settings import is_read_only
from daemon.games import GAMES, RULEBOOKS, respelt
from daemon.setup.boards import find_board
from daemon.setup.new_config import OWN_RULEBOOK, local_zone, setting_up, write_config
from engine.errors import Fault

WINDOWS = sys.platform == "win32"
# These ask for the password. Between quotes, a shell could change it, and would keep it in its history.
ASK_IN_POWERSHELL = "$env:NIGHTGM_PASSWORD = Read-Host Password"
ASK_IN_SH = "printf 'Password: '; IFS= read -r NIGHTGM_PASSWORD; export NIGHTGM_PASSWORD"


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
        board = find_board(url, engine and engine.lower())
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


def ask(question: str, flag: str, default: str | None = None) -> str:
    if sys.stdin and sys.stdin.isatty():
        return str(click.prompt(question, default)).strip()
    if default is None:
        raise Fault(f"{question} is needed, and there is no terminal to ask in. Give it with {flag}.")
    return default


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
