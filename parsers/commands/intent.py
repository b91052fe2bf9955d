"""Without a "!", a line that begins with a command's verb may be story: "Give me a break", "Train hard"."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import Literal, get_origin

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.commands import Command, Goods, WithDice
from engine.fields import NUMBER_WORDS
from engine.names import slips, words
from parsers.commands.lines import Phrase
from parsers.commands.usages import DIE, runs_on

MOST_UNKNOWN_WORDS = 4
# A command names things. It does not talk to somebody, tell how, or go on into a sentence.
TALK = re.compile(
    r"me|you|your|yours|yourself|he|him|his|she|her|it|its|we|us|our|they|them|their|i|im|ill|this|that|these|those"
    r"|what|whatever|who|when|where|while|why|how|if|but|or|so|as|than|not|no|never|always|is|are|was|were|be|will|can"
    r"|by|up|down|out|off|away|back|over|in|into|here|there|again|well|hard|harder|fast|long|safe|easy|far|more|less|too"
    r"|some(?:one|thing|day|where)|any(?:one|thing|where)|every(?:one|thing)|nothing|time|later|soon|first|maybe"
    r"|\w{3,}ly|\w{4,}ed"
)
# These verbs begin so much story that only known names make a command of them.
EVERYDAY = {"go", "head", "walk", "drive", "fly", "sail"}
FILLERS = {"a", "an", "the", "my", "some", "and", "to", "of", "for", "on", "with", "from", "x", "c", "credits"}


class Remainder:
    """The words after a verb, set against the names that the game knows."""

    def __init__(self, typed: str, names: Collection[str]) -> None:
        self.typed, self.words = typed, [word for word in words(typed) if word not in FILLERS]
        # A name counts in full or by its last word, so "Train hard" does not name a Hard Style.
        said = set(self.words)
        self.known = {word for name in map(words, names) for word in (name if len(said & {*name}) > 1 else name[-1:])}

    @cached_property
    def unknown(self) -> list[str]:
        return [word for word in self.words if not is_number(word) and not self._knows(word)]

    def _knows(self, word: str) -> bool:
        if word in self.known or word.removesuffix("s") in self.known:
            return True
        allowed = 0 if TALK.fullmatch(word) else slips(word[:8])
        alike = [known for known in self.known if known[0] == word[0]]
        return bool(process.extractOne(word, alike, scorer=OSA.distance, score_cutoff=allowed))

    @property
    def names_something(self) -> bool:
        return len(self.unknown) < len(self.words)

    @property
    def talks(self) -> bool:
        stray = self.typed.count('"') % 2 == 1 or self.typed.startswith("of ")
        return stray or len(self.unknown) > MOST_UNKNOWN_WORDS or any(map(TALK.fullmatch, self.unknown))

    @property
    def is_terse(self) -> bool:
        """Even with a full stop it reads as a command: all known names, an amount, or a name that is new."""
        capitals = words(" ".join(word for word in self.typed.split() if word[0].isupper() and "," not in self.typed))
        return set(self.unknown) <= set(capitals) or any(map(is_number, self.words[:1]))


def is_meant(phrase: Phrase, command: Command, slots: dict[str, str], names: Collection[str]) -> bool:
    """Whether a phrase without a "!", which fits the command, was meant as one."""
    free = [text for slot, text in slots.items() if get_origin(command.parameters[slot]) is not Literal]
    if WithDice in command.parameters.values():  # players also report their own rolls: "Roll: 12+5=17 Hit! 1d8"
        return bool(re.match(rf"{DIE}[^=\[]*$", free[0], re.I)) and not phrase.narrated
    if (runs_on(command) or len(free) < len(slots)) and (":" in phrase.words or not phrase.sentence):
        return True
    remainder = Remainder(" ".join(free), names)
    if phrase.aside:
        return remainder.names_something or not remainder.talks
    if phrase.verb in EVERYDAY:
        return bool(remainder.words) and remainder.known.issuperset(remainder.words)
    if phrase.narrated or phrase.wished:
        return not remainder.unknown
    one_thing = Goods in command.parameters.values() and re.fullmatch(r"an? \w{6,}", remainder.typed)
    return not remainder.talks and (not phrase.sentence or remainder.is_terse or bool(one_thing))


def is_number(word: str) -> bool:
    return word.isdigit() or word in NUMBER_WORDS[2:]
