"""A whole campaign as one zip file, for another machine. The password and the login's cookies stay behind."""

import os
import shutil
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import tomlkit

from daemon.bot import Bot
from daemon.gm.drafts import editable
from engine.errors import Fault
from parsers.files import toml_text
from parsers.spreadsheets.workbooks import LARGEST_UNPACKED

CONFIG = "config.toml"
KEPT = ("game.json", "game-amendments.json", "battles/*/*.json", "history/*.json", "backups/*.json", "paste/[0-9]*")


def pack(bot: Bot, into: IO[bytes]) -> None:
    with ZipFile(into, "w", ZIP_DEFLATED, strict_timestamps=False) as archive, bot.store.writing():
        archive.writestr(CONFIG, portable_config(bot))
        for name, file in contents(bot):
            archive.write(file, name)


def unpack(file: IO[bytes], config: Path, now: datetime) -> None:
    """It is opened in a scratch folder first. Only a campaign's own files are taken from there, and replace none."""
    with TemporaryDirectory() as scratch:
        try:
            with ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                    raise Fault("That archive is too large to open here. Unzip it, and run `nightgm console` there.")
                archive.extractall(scratch)
            # One that a browser has unzipped, and its owner zipped again, has a folder around it.
            packed, *_ = (*Path(scratch).glob(CONFIG), *Path(scratch).glob(f"*/{CONFIG}"))
        except (BadZipFile, zlib.error, ValueError, RuntimeError):
            raise Fault("That is no whole campaign archive. Download one on the other computer's console.") from None
        bot = Bot(packed)
        if not all(is_inside(name) for name in places(bot)):
            raise Fault("That archive's config names files outside it. Download one on the other computer's console.")
        if not bot.store.path.exists():
            raise Fault("That archive holds no saved game. Download one on the other computer's console.")
        bot.snapshot(now)
        moves = {config.parent / name: source for name, source in contents(bot)} | {config: bot.path}
        folder = config.parent / bot.config.game.folder
        if taken := next((path for path in (folder, *moves) if path.exists()), None):
            raise Fault(f"{taken} exists, and was left as it is. Open the campaign in an empty folder.")
        folder.mkdir(mode=0o700, parents=True)
        for target, source in moves.items():  # the config comes last, since it is what makes the folder a game
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)


def contents(bot: Bot) -> Iterator[tuple[str, Path]]:
    """All but the config, each with its name in the archive."""
    settings, home = bot.config.game, bot.path.parent
    yield from ((packed_name(bot, name), home / name) for name in rule_files(bot))
    for folder, patterns in ((settings.templates, ["*.jinja"]), (settings.folder, KEPT)):
        for file in (file for pattern in patterns for file in (home / folder).glob(pattern)):
            yield f"{packed_name(bot, folder)}/{file.relative_to(home / folder).as_posix()}", file


def rule_files(bot: Bot) -> list[str]:
    return [name for name in editable(bot.path) if name in (bot.config.game.rules, *bot.config.game.catalogue)]


def places(bot: Bot) -> list[str]:
    """The files and folders that the config names."""
    settings = bot.config.game
    return [*rule_files(bot), settings.folder, settings.templates, *filter(None, [settings.site])]


def is_inside(name: str) -> bool:
    return not Path(name).anchor and not os.path.normpath(name).startswith("..")


def packed_name(bot: Bot, name: str) -> str:
    """What lies outside the campaign's folder is brought into it."""
    inside = is_inside(name)
    return Path(os.path.normpath(name)).as_posix() if inside else f"moved/{places(bot).index(name)}/{Path(name).name}"


def portable_config(bot: Bot) -> str:
    renamed = {name: packed for name in places(bot) if (packed := packed_name(bot, name)) != name}
    if not renamed:
        return toml_text(bot.path)
    document: Any = tomlkit.parse(toml_text(bot.path))
    for key in ("rules", "folder", "templates", "site"):
        if (name := getattr(bot.config.game, key)) in renamed:
            document["game"][key] = renamed[name]
    document["game"]["catalogue"] = [renamed.get(name, name) for name in bot.config.game.catalogue]
    return tomlkit.dumps(document)
