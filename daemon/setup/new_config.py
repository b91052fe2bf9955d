"""A new game's config."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from string import Template

import tomlkit
from tzlocal import get_localzone_name

from daemon.config import read_zone
from daemon.games import RULEBOOKS, find_game
from daemon.setup.boards import Board
from engine.errors import Fault

OWN_RULEBOOK = "my-game.toml"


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
