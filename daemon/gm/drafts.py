"""Changing the config, the rulebook or a catalogue: a draft is tried as the daemon would try it, before it is saved."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import tomlkit

from daemon.bot import Bot
from daemon.config import forgive, read_config
from daemon.games import is_rulebook
from daemon.gm.commands import Outcome, obey
from daemon.referee.replies import Reply
from daemon.schedule import successor, vet
from engine.commands import Commands, Sides
from engine.errors import Fault
from engine.play import AnyPlay, Offstage
from engine.records import fight_once
from engine.shared.battles import muster
from parsers.files import as_if_saved, read_toml, toml_text
from parsers.rulebooks import with_line
from state.files import write_atomically

NEW_CATALOGUE = "my-catalogue.toml"
Kind = Literal["rulebook", "catalogue", "config"]


def editable(config: Path) -> dict[str, Kind]:
    """Each by its name in the config, which may be faulty. A game with no catalogue of its own is offered one."""
    found: dict[str, Kind] = {}
    with suppress(Fault, LookupError, TypeError, AttributeError):
        forgive(file := read_toml(config))
        if is_rulebook(rules := file["game"]["rules"]):
            found[rules] = "rulebook"
        found |= {str(name): "catalogue" for name in file["game"].get("catalogue") or [NEW_CATALOGUE]}
    return found | {config.name: "config"}


def with_setting(config: Path, table: str, key: str, value: object) -> str:
    """Its text, with the GM's comments as they were."""
    document: Any = tomlkit.parse(toml_text(config))
    document[table][key] = value
    return tomlkit.dumps(document)


@dataclass(frozen=True)
class Flaw:
    text: str
    line: int | None


@dataclass(frozen=True)
class Draft:
    config: Path
    name: str  # one of `editable`
    text: str

    @property
    def files(self) -> dict[Path, str]:
        """A new catalogue must be named in the config too."""
        files = {self.config.parent / self.name: self.text}
        if self.name == NEW_CATALOGUE and not read_config(self.config).game.catalogue:
            files[self.config] = with_setting(self.config, "game", "catalogue", [self.name])
        return files

    def open(self, now: datetime) -> Bot:
        """The game as it would be. A Fault says what is wrong with the draft."""
        present = None
        with suppress(Fault):  # the draft may be the mend of a faulty file
            (opened := Bot(self.config)).snapshot(now)
            present = opened
        with as_if_saved(self.files):
            if present and present.config.game.folder == read_config(self.config).game.folder:
                bot = successor(present, now)
            else:
                (bot := Bot(self.config)).snapshot(now)
        if present and present.config.watch != bot.config.watch and (bot.config.password or bot.config.forum.paste):
            vet(bot)
        return bot

    def save(self, now: datetime) -> None:
        self.open(now)
        for path, text in self.files.items():
            write_atomically(path.resolve(), text.encode())

    def odds(self, sides: str, now: datetime) -> Outcome:
        return obey(self.open(now).snapshot(now), f"odds {sides}", now)

    def fight(self, sides: str, now: datetime) -> Outcome:
        referee, command = self.open(now).snapshot(now), Commands()

        @command("rehearse SIDES", access="gm")
        def rehearse(play: AnyPlay, sides: Sides) -> None:
            """Fight one battle, which counts for nothing."""
            rules = play.game.rules
            record = fight_once(rules, rules.stage(muster(play, sides), play.catalogue), play.draw_seed())
            referee.replies.append(Reply(Offstage.TERMINAL, referee.wording.render("report", record)))

        referee.game.commands = command
        return obey(referee, f"rehearse {sides}", now)

    def flaws(self, fault: Fault) -> list[Flaw]:
        """One for each line of its message."""
        return list(map(self._flaw, str(fault).replace(str(self.config.parent / self.name), self.name).splitlines()))

    def _flaw(self, message: str) -> Flaw:
        lines = self.text.rstrip().split("\n")
        if not message.startswith(f"{self.name}, line "):  # as a rulebook's does already
            message = with_line(message, self.name, lines)
        if placed := re.match(rf"{re.escape(self.name)}, line (\d+)[,:] (.*)", message):
            return Flaw(placed[2], int(placed[1]))
        if unparsed := message.startswith(self.name) and re.search(r"\(at (?:line (\d+)|end of document)", message):
            return Flaw(message, int(unparsed[1] or len(lines)))
        return Flaw(message, None)
