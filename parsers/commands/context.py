"""Who has written a post and what the game knows, which together decide what a line can mean."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from engine.commands import Command
from engine.fields import Labels
from engine.names import matches
from parsers.commands.intent import Remainder
from parsers.commands.lines import Phrase, Phrasing
from parsers.commands.usages import verbs
from parsers.text import straight

Usages = dict[str, list[tuple[Command, str]]]  # by verb


@dataclass(frozen=True)
class Context:
    commands: Sequence[Command]
    labels: Labels
    names: Callable[[], Collection[str]]
    today: date
    gm: bool
    fighting: bool
    own: Collection[str] = ()  # the names of the author's characters
    bot: str = "nightgm"
    private: bool = False  # a message to the bot is out of character throughout
    characters: Callable[[], Collection[str]] = tuple  # the names of all the others too
    asked: bool = False  # an offer or a challenge waits for the author's answer

    @cached_property
    def usages(self) -> Usages:
        return by_verb(tuple(self.commands), gm=self.gm)

    @cached_property
    def mention(self) -> re.Pattern[str]:
        """Of the bot: at the start of a line, after a word or two, or at its end."""
        name = f"(?:{re.escape(self.bot)}|nightgm|bot)"
        return re.compile(rf"^(?:[\w,.! ]{{0,20}}@{name}\b[:,]?|(?:hey |hi )?{name}[:,]) |,? @{name}\W*$", re.I)

    @cached_property
    def bare_verbs(self) -> list[str]:
        return [verb for verb, usages in self.usages.items() if any(self.is_bare(known) for known, _ in usages)]

    @cached_property
    def stats(self) -> list[tuple[str, ...]]:
        """The spellings of each, its capitals first."""
        return [words for words in self.labels.values() if words[0].isupper()]

    @cached_property
    def vocabulary(self) -> list[str]:
        """The names of the game and of its stats, and each part of a character's."""
        parts = [part for name in self.characters() if " " in name for part in straight(name).split() if part.istitle()]
        return [*map(straight, self.names()), *(word for words in self.stats for word in words[:2]), *parts]

    def phrase(self, line: str, *, aside: bool) -> Phrase:
        return Phrasing(self.usages, self.names, self.gm).read(line, aside=aside)

    def is_bare(self, command: Command) -> bool:
        """Whether it works without a "!" here."""
        return not self.gm and command.access == "player" and not (command.battle_word and self.fighting)

    def names_in(self, words: str) -> list[str]:
        lower = words.lower()
        named = [name for name, sought in lowered(tuple(self.names())) if sought in lower]
        heading = words.partition(" ")[2].partition(":")[0] if ":" in words else ""  # "!orders Orc Captian: ..."
        return [*named, heading] if " " in heading and matches(heading, self.names()) else named

    def is_all_names(self, phrase: Phrase, verb: str) -> bool:
        """Whether nothing follows the verb but known names, amounts and the command's own words."""
        own = {word for _, usage in self.usages[verb] for word in re.findall("[a-z]+", usage)} | {"vs"}
        rest = " ".join(word for word in phrase.words.split()[1:] if word.lower() not in own)
        remainder = Remainder(rest, self.vocabulary)
        if phrase.narrated or phrase.wished or remainder.unknown:
            return False
        return phrase.aside or not phrase.sentence or remainder.names_something


@lru_cache(maxsize=2)
def by_verb(commands: tuple[Command, ...], *, gm: bool) -> Usages:
    """With the sender's own kind of command first."""
    usages: Usages = {}
    for command in sorted(commands, key=lambda command: (command.access == "gm") != gm):
        for usage in command.usages:
            for verb in verbs(usage):
                usages.setdefault(verb, []).append((command, usage))
    return usages


@lru_cache(maxsize=2)
def lowered(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each name beside its lower case. The names seldom change from one post to the next."""
    return [(name, name.lower()) for name in map(straight, names)]
