"""Finds the names of a cast in running text."""

from collections.abc import Sequence

from engine.names import matches, words
from engine.orders import Cast
from parsers.orders.tokens import split
from parsers.orders.vocabulary import Meaning, Phrase, Phrases, Vocabulary, mistyped

FIGHTERS = ("foe", "ally", "me")


class Roster:
    def __init__(self, cast: Cast, vocabulary: Vocabulary) -> None:
        groups = {
            "item": cast.items, "vehicle": cast.vehicles, "weapon": cast.weapons, "skill": cast.skills + cast.specials,
            "foe": cast.enemies, "ally": cast.allies, "me": (cast.me,),
        }  # fmt: skip
        self.kinds = {name: kind for kind, names in groups.items() for name in names}
        self._aliases = {
            alias: name for alias, meant in cast.aliases.items() for name in self.kinds if words(name) == words(meant)
        }
        spellings = self._aliases | {name: name for name in self.kinds}
        exact: dict[Phrase, tuple[str, str]] = {}
        for spelling, name in spellings.items():
            if phrase := tuple(token.word for token in split(spelling)):
                if self.kinds[name] == "skill":  # "heals", "fireballed"
                    forms = vocabulary.inflected(phrase, Meaning("skill"))
                    exact = {verb: (name, meaning.form) for verb, meaning in forms.items()} | exact
                if len(phrase) == 1:  # "fire ball"
                    exact = {(phrase[0][:n], phrase[0][n:]): (name, "") for n in range(3, len(phrase[0]) - 2)} | exact
                exact[phrase] = name, ""
        self.exact = Phrases(exact)
        self._parts = sorted({part for name in spellings for part in (*words(name), "".join(words(name)))})
        self._starts = {part[:length] for part in self._parts for length in range(3, len(part) + 1)} | {*self._parts}
        self._starts |= {"".join(part[0] for part in words(name) if part.isalpha()) for name in spellings}
        self._synonyms: dict[str, list[str]] = {}
        for part in self._parts:
            for synonym in vocabulary.synonyms.get(part, ()):
                self._synonyms.setdefault(synonym, []).append(part)

    def may_start(self, word: str) -> bool:
        """A quick test, which spares most words of a story the full comparison."""
        return word in self._starts or word in self._synonyms or bool(mistyped(word.removesuffix("s"), self._parts))

    def near(self, typed: Sequence[str]) -> tuple[str, ...]:
        """All that these words may name. A fighter comes before a thing: "the orc" is not the Orc Axe."""
        found = matches(" ".join(typed), self.kinds, self._aliases) or [
            name
            for meant in self._synonyms.get(typed[0], ())
            for name in matches(" ".join([meant, *typed[1:]]), self.kinds)
        ]
        return tuple(dict.fromkeys([name for name in found if self.kinds[name] in FIGHTERS] or found))
