"""What stands around a command on its line: a "!", the name of whoever acts, and courtesies."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec import Struct

from engine.names import fold, matches
from parsers.text import BANG

OPENING = re.compile(
    r"(?:(?:please|also|then|and|ok|edit|ps|command)[:,]? |/)*"
    r"(?P<me>i(?:'ll be| will be|'ll| will|'m| am|(?P<wish>'d like to| would like to| want to| want))? (?:also )?)?",
    re.I,
)
FIRST_WORD = re.compile(r"[\w']+")
NAMED = re.compile(r"(?:as )?([^:!]{1,60}+): (.+)", re.I)
SMILEY = r"[:;]-?[()dp]|:\w+:|[^\w\s\"'()=+?-]+"
CLOSING = re.compile(rf"(?:,? (?:please|pls|plz|thanks|thank you|thx|now|on me|on myself|{SMILEY})|[.!…])$", re.I)


class Phrase(Struct, frozen=True):
    words: str  # from the verb on
    actor: str | None
    banged: bool
    aside: bool  # in OOC brackets
    sentence: bool  # it ends as a sentence does
    narrated: bool  # "I buy ..."
    wished: bool  # "I'd like to buy ...", "Use the potion!"

    @property
    def verb(self) -> str:
        return verb_of(self.words)

    @property
    def shown(self) -> str:
        return "!" * self.banged + self.words


def verb_of(words: str) -> str:
    return first[0].lower() if (first := FIRST_WORD.match(words)) else ""


@dataclass(frozen=True)
class Phrasing:
    verbs: Collection[str]
    names: Callable[[], Collection[str]]
    gm: bool

    def read(self, line: str, *, aside: bool) -> Phrase:
        words, banged = self._unbang(line)
        actor, words, banged = self._named(words, banged) or self._as_whom(words, banged) or (None, words, banged)
        if not (banged or self.gm):
            actor, words = self._terse(words) or (actor, words)
        opening = OPENING.match("" if banged or self.gm else words)
        assert opening
        if not banged:
            words, banged = self._unbang(words[opening.end() :])
        sentence = words.endswith((".", "!", "…", ","))
        shouted = words.endswith("!") and bool(re.match(r"\w+ the ", words))
        while closing := CLOSING.search(words, max(0, len(words) - 30)):
            words = words[: closing.start()]
        in_story = not aside and not banged
        narrated, wished = in_story and bool(opening["me"]), in_story and (bool(opening["wish"]) or shouted)
        return Phrase(words.rstrip("?"), actor, banged, aside, sentence, narrated, wished)

    def _unbang(self, words: str) -> tuple[str, bool]:
        rest = words.lstrip("! ")
        banged = BANG.match(words) or (words.startswith("!") and verb_of(rest) in self.verbs)
        return (rest, True) if banged else (words, False)

    def _terse(self, words: str) -> tuple[str, str] | None:
        """As in "revan buy potion"."""
        found = re.fullmatch(r"([a-z]+) ((\w+) .*\w)", words)
        if not found or found[1] in self.verbs or found[3] not in self.verbs:
            return None
        return (found[1], found[2]) if found[1] in map(fold, self.names()) else None

    def _named(self, words: str, banged: bool) -> tuple[str, str, bool] | None:
        """As in "Revan: buy a potion". A GM's "Example: !approve Revan" names nobody."""
        if not (found := NAMED.fullmatch(words)):
            return None
        name, (rest, rest_banged) = found[1], self._unbang(found[2])
        if not rest_banged and (verb_of(words) in self.verbs or verb_of(OPENING.sub("", rest, 1)) not in self.verbs):
            return None
        stranger = rest_banged and not self.gm and " " not in name and not OPENING.fullmatch(f"{name} ")
        return (name, rest, banged or rest_banged) if stranger or matches(name, self.names()) else None

    def _as_whom(self, words: str, banged: bool) -> tuple[str, str, bool] | None:
        """In "as Kira Yamato buy a potion", the name ends where a verb begins."""
        if verb_of(words) != "as":
            return None
        parts = words.split(" ")
        ends = [end for end in range(2, min(len(parts), 9)) if verb_of(parts[end].lstrip("!")) in self.verbs]
        named = {end: " ".join(parts[1:end]).rstrip(":,") for end in ends}
        known = [end for end in reversed(ends) if matches(named[end], self.names())]
        for end in known or (ends if banged else []):
            rest, rest_banged = self._unbang(" ".join(parts[end:]))
            return named[end], rest, banged or rest_banged
        return None
