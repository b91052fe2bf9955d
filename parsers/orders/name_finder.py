"""Finds the names of a scope in running text."""

from collections.abc import Sequence
from itertools import takewhile
from operator import itemgetter

from engine.names import matches, words
from engine.orders import Scope
from parsers.orders.tokens import Token, join, phrase_of
from parsers.orders.vocabulary import NOUNS, Meaning, Phrase, Phrases, Vocabulary, mistyped

_FIGHTERS = ("foe", "ally", "me")
_LONGEST_NAME = 4  # words of it that may be mistyped or shortened
_NUMERALS = {"i": "1", "ii": "2", "iii": "3"}
_NUMBER_SIGNS = ("#", "n", "no", "nr", "number", ".")

Found = tuple[int, tuple[str, ...]]  # how many tokens, and all that they may name


class NameFinder:
    def __init__(self, scope: Scope, vocabulary: Vocabulary) -> None:
        groups = {
            "item": scope.items,
            "vehicle": scope.vehicles,
            "weapon": scope.weapons,
            "skill": scope.skills + scope.specials,
            "foe": scope.enemies,
            "ally": scope.allies,
            "me": (scope.me,),
        }
        self._vocabulary = vocabulary
        self._kinds = {name: kind for kind, names in groups.items() for name in names}
        by_words = {words(name): name for name in self._kinds}
        self._aliases = {
            alias: by_words[words(name)] for alias, name in scope.aliases.items() if words(name) in by_words
        }
        spellings = self._aliases | {name: name for name in self._kinds}
        self._exact = Phrases(self._exact_phrases(spellings))
        self._parts = sorted({part for name in spellings for part in (*words(name), "".join(words(name)))})
        self._starts = {part[:length] for part in self._parts for length in range(min(3, len(part)), len(part) + 1)}
        self._starts |= {"".join(part[0] for part in words(name) if part.isalpha()) for name in spellings}
        self._seen: dict[Phrase, tuple[str, ...]] = {}
        self._synonyms: dict[str, list[str]] = {}
        for part in self._parts:
            endings = (part[start:] for start in range(2, len(part) - 2))  # a Stormtrooper is "the trooper"
            nouns = (end for end in endings if vocabulary.meaning(end).kind in ("gear", "person"))
            for synonym in (*vocabulary.synonyms.get(part, ()), *nouns):
                self._synonyms.setdefault(synonym, []).append(part)

    def name(self, tokens: Sequence[Token], loosely: bool) -> tuple[int, Token | None]:
        """The longest name that the tokens begin with, and how many it takes. Only an exact one, unless `loosely`."""
        spelt = [token.word for token in tokens]
        typed = [word.removesuffix("'s") for word in spelt]
        length, exact = max(self._exact.opening(spelt), self._exact.opening(typed), key=itemgetter(0))
        found: Found = (length, exact[:1]) if exact else (0, ())
        if (loosely or exact) and tokens[0].kind == "word" and self._may_start(typed[0]):
            found = self._numbered(typed, self._longer(tokens, typed, length) or found)
        size, names = found
        if not size:
            return 0, None
        kind = min((self._kinds[name] for name in names), key=lambda kind: kind != "foe", default="stranger")
        owns = kind in _FIGHTERS and tokens[size - 1].word.endswith("'s")
        form = "owner" if owns else exact[1] if exact and size == length else ""
        whole = any(len(words(name)) <= size for name in names)
        return size, join(tokens[:size], kind, names=names, form=form, sense="" if whole else "part")

    def _exact_phrases(self, spellings: dict[str, str]) -> dict[Phrase, tuple[str, str]]:
        """Each with its name and form. A skill is also a verb ("fireballs"), and a word may be typed as two."""
        exact: dict[Phrase, tuple[str, str]] = {}
        variants: dict[Phrase, tuple[str, str]] = {}
        for spelling, name in spellings.items():
            phrase = phrase_of(spelling)
            if phrase and self._kinds[name] == "skill":
                verbs = self._vocabulary.inflected(phrase, Meaning("skill"))
                variants |= {verb: (name, meaning.form) for verb, meaning in verbs.items()}
            if len(phrase) == 1:
                variants |= {(phrase[0][:n], phrase[0][n:]): (name, "") for n in range(3, len(phrase[0]) - 2)}
            if phrase:
                exact[phrase] = name, ""
        return variants | exact

    def _may_start(self, word: str) -> bool:
        """A quick test, which spares most words of a story the full comparison."""
        return word in self._starts or word in self._synonyms or bool(mistyped(word.removesuffix("s"), self._parts))

    def _longer(self, tokens: Sequence[Token], typed: list[str], shortest: int) -> Found | None:
        run = 1 + len(list(takewhile(self._is_free, tokens[1:_LONGEST_NAME])))
        for size in range(run, shortest, -1):
            if names := self._near(typed[:size]):
                return size, names
        initials = not shortest and len(tokens) > 1 and tokens[1].kind == "num" and self._near(typed[:2])  # "g1"
        return (2, initials) if initials else None

    def _is_free(self, token: Token) -> bool:
        is_a_noun = self._vocabulary.meaning(token.word).kind in ("", *NOUNS)
        return token.kind == "word" and len(token.word) > 1 and is_a_noun

    def _numbered(self, typed: list[str], found: Found) -> Found:
        """One of several numbered alike takes the number after it, in whatever way that is written."""
        size, names = found
        if not size or typed[size - 1].isdigit() or not any(name[-1].isdigit() for name in names):
            return found
        signs = list(takewhile(_NUMBER_SIGNS.__contains__, typed[size : size + 2]))
        word, following, *_ = *typed[size + len(signs) :], "", ""
        spelt = self._vocabulary.meaning(word)
        number = spelt.sense if spelt.kind == "count" else _NUMERALS.get(word, word)
        if word == "i" and following.isalpha():
            return found
        ends_a_sentence = signs[:1] == ["."] and (following or typed[size - 1] in self._parts)  # but "Gob. 1"
        if not number.isdigit() or ends_a_sentence or following == "times":
            return found
        return size + len(signs) + 1, self._near([*typed[:size], number])

    def _near(self, typed: list[str]) -> tuple[str, ...]:
        """A fighter comes before a thing: "the orc" is not the Orc Axe."""
        if (phrase := tuple(typed)) in self._seen:
            return self._seen[phrase]
        found = matches(" ".join(typed), self._kinds, self._aliases) or [
            name
            for meant in self._synonyms.get(typed[0], ())
            for name in matches(" ".join([meant, *typed[1:]]), self._kinds)
        ]
        fighters = [name for name in found if self._kinds[name] in _FIGHTERS]
        return self._seen.setdefault(phrase, tuple(dict.fromkeys(fighters or found)))
