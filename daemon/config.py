"""config.toml."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, Struct

from daemon.forums.settings import ForumSettings
from daemon.games import GAMES, NoSuchGame, is_rulebook, respelt
from engine.durations import Duration
from engine.names import either, matches
from parsers.files import BACKSLASHES, BadFile, convert, read_toml
from state.passwords import kept_password


class ClockTime(time):
    """Read more loosely than msgspec reads a time."""


class GameSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rules: str
    gms: Annotated[list[str], Meta(min_length=1)]
    timezone: ZoneInfo = ZoneInfo("UTC")
    resolve_at: ClockTime = ClockTime(3)
    poll_every: Duration = Duration(minutes=2)
    folder: str = "game"
    catalogue: list[str] = []
    starter_catalogue: bool = True
    templates: str = "my-templates"
    site: str | None = None
    title: str = ""

    def __post_init__(self) -> None:
        for key in ("rules", "folder", "catalogue", "templates", "site"):
            if re.search(r"[\x00-\x1f]", "".join(getattr(self, key) or "")):
                raise ValueError(f"{key} has a line break or a tab in it, which a path cannot. {BACKSLASHES}")
        if not is_rulebook(self.rules) and self.rules not in GAMES:
            raise ValueError(f"rules: {NoSuchGame(self.rules)}")
        if self.poll_every <= timedelta():
            raise ValueError('poll_every must be more than nothing, such as "2m"')


class WatchSettings(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    from_start: bool = False


class Config(Struct, frozen=True, forbid_unknown_fields=True):
    forum: ForumSettings
    game: GameSettings
    watch: list[WatchSettings] = []
    house_rules: dict[str, Any] = {}

    def __post_init__(self) -> None:
        if not self.forum.password_env.isidentifier():  # it may be the password itself, so it is not shown
            raise ValueError('forum.password_env must name a variable, such as "NIGHTGM_PASSWORD", and is no password')

    @property
    def password(self) -> str:
        """The variable wins over the one that was given in the console."""
        forum = self.forum
        return os.environ.get(forum.password_env) or (forum.username and kept_password(forum.url, forum.username))

    def check_board(self, known: str) -> None:
        """On another board, the same ids would be other people's."""
        hosts = [
            (urlsplit(url).hostname or "").removeprefix("www.")
            for url in (known, self.forum.url, self.forum.moved_from)
        ]
        if known and hosts[0] not in hosts[1:]:
            remedy = f'If it has moved, add moved_from = "{known}" under [forum]. A new game needs its own game.folder.'
            raise BadFile(f"forum.url: this game is played at {known}. {remedy}")

    def check_password(self) -> None:
        if (name := self.forum.username) and not (self.password or self.forum.paste):
            remedy = f"Give it on the console's Set-up page, or put it in the variable {self.forum.password_env}."
            raise BadFile(f"{name}'s password is not kept here, and {self.forum.password_env} is not set. {remedy}")


def read_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        near = sorted(matches(name, available_timezones()))
        if len(near) == 1 and near[0].lower() == name.lower().replace(" ", "_"):
            return ZoneInfo(near[0])
        raise ValueError(f'"{name}" is not a time zone: write one like {either(near) or "Europe/Stockholm"}') from None


def read_time(text: str) -> ClockTime:
    found = re.fullmatch(r"(\d{1,2})(?:[:.]([0-5]\d)(?::([0-5]\d))?)? ?([ap]m)?", text.strip().lower())
    if not found or int(found[1]) > (12 if found[4] else 23):
        raise ValueError(f'"{text}" is not a time of day: write one like "03:00"')
    hour = int(found[1]) % 12 + 12 * (found[4] == "pm") if found[4] else int(found[1])
    return ClockTime(hour, int(found[2] or 0), int(found[3] or 0))


def read_config(path: Path) -> Config:
    if not path.exists():
        raise BadFile(f"There is no {path}. Run `nightgm console` or `nightgm init`, or name a file with --config.")
    readers: dict[type, Callable[[str], object]] = {ZoneInfo: read_zone, ClockTime: read_time, Duration: Duration.parse}
    file = read_toml(path)
    forgive(file)
    return convert(file, Config, str(path), lambda kind, value: readers[kind](str(value)))


def forgive(file: dict[str, Any]) -> None:
    """Slips that can mean only one thing: "phpBB", "Anime Wars", and one GM or catalogue without its [brackets]."""

    def mend(table: str, key: str, fix: Callable[[str], object]) -> None:
        if isinstance(settings := file.get(table), dict) and isinstance(settings.get(key), str):
            settings[key] = fix(settings[key])

    for table, key in (("forum", "engine"), ("game", "rules")):
        mend(table, key, respelt)
    for key in ("gms", "catalogue"):
        mend("game", key, lambda name: [name])
    with suppress(LookupError, TypeError):  # which `convert` explains
        file["game"]["gms"] = [normalize("NFC", name) for name in file["game"]["gms"]]  # a Mac may split an accent off
    if isinstance(file.get("watch"), dict):
        file["watch"] = [file["watch"]]
