"""The words that the reader knows, from the files in words/. common.toml explains their layout."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import slips

Phrase = tuple[str, ...]
T = TypeVar("T")
VERB_KINDS = ("verb", "loose", "light")
NOUNS = ("word", "cure", "body", "gear", "person", "scenery")  # kinds that give way to a name
STRANGE = ("word", "body", "scenery", "person", "glance", "idiom", "think", "dice", "slot")  # to a list


class Meaning(NamedTuple):
    kind: str
    sense: str = ""
    form: str = ""
    lemma: str = ""  # of a verb: its plain form


class Phrases(dict[Phrase, T]):
    """A dictionary of phrases, in which the longest one that fits is found."""

    def __init__(self, entries: Mapping[Phrase, T]) -> None:
        super().__init__(entries)
        self._lengths: dict[str, set[int]] = {}
        for phrase in entries:
            self._lengths.setdefault(phrase[0], set()).add(len(phrase))

    def opening(self, words: Sequence[str]) -> tuple[int, T | None]:
        """How many of the words it takes, and its entry."""
        for length in sorted(self._lengths.get(words[0], ()), reverse=True):
            if (phrase := tuple(words[:length])) in self:
                return len(phrase), self[phrase]
        return 0, None


class Vocabulary:
    def __init__(self, style: str) -> None:
        common, own = word_file("common"), word_file(style)
        self._pasts: dict[str, str] = common["pasts"]
        self.synonyms = {name: _listed(others) for name, others in common["synonyms"].items()}
        self._spelling = _listed(common["spelling"]) + _listed(own["spelling"])
        entries: dict[Phrase, Meaning] = {}
        for data in (common, own):
            for phrase, meaning in _entries(data["verbs"]):
                entries |= self.inflected(phrase, meaning)
            entries |= dict(_entries(data["words"]))
        careless = {tuple(word.replace("'", "") for word in phrase): meaning for phrase, meaning in entries.items()}
        self.phrases = Phrases(careless | entries)

    def meaning(self, *words: str) -> Meaning:
        """Of no kind, if the phrase is unknown."""
        return self.phrases.get(words, Meaning(""))

    def respelt(self, word: str) -> Meaning | None:
        """Any word survives two letters swapped or one held too long. Those listed under `spelling` survive more."""
        swapped = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(1, min(len(word), 20) - 1))
        held = (re.sub(r"(.)\1+", r"\1", word), re.sub(r"(.)\1+$", r"\1", word))
        guesses = (mistyped(word, self._spelling), *((*swapped, *held) if len(word) > 4 else ()))
        return next(filter(None, (self.phrases.get((guess,)) for guess in guesses if guess)), None)

    def inflected(self, phrase: Phrase, meaning: Meaning) -> dict[Phrase, Meaning]:
        """The phrase with its first word in each form of a verb. Forms that English lacks do no harm."""
        verb = phrase[0]
        stems = (
            [verb.removesuffix("e"), verb + verb[-1]] if re.search("(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$", verb) else []
        )
        stems = stems[len(verb) < 5 :] or [verb if verb.endswith("ee") else verb.removesuffix("e")]
        soft = re.sub("(?<=[^aeiou])y$", "i", verb)
        forms = {
            "past": self._pasts.get(verb, "").split() or [f"{stem}ed" for stem in (*stems, soft.removesuffix("e"))],
            "ing": [f"{stem}ing" for stem in (*stems, verb)],
            "s": [f"{soft}es" if re.search("(?:[sxzoi]|[cs]h)$", soft) else f"{verb}s"],
            "": [verb],
        }
        lemma = meaning.lemma or " ".join(phrase)
        return {(word, *phrase[1:]): Meaning(*meaning[:2], form, lemma) for form in forms for word in forms[form]}


@cache
def vocabulary(style: str) -> Vocabulary:
    return Vocabulary(style)


def mistyped(word: str, known: Sequence[str]) -> str | None:
    """The known word that this is a slip for. Stricter than for a name asked for: in prose, "head" is not "heal"."""
    for other, _, _ in process.extract(word, known, scorer=OSA.distance, score_cutoff=slips(word)):
        one_letter_off = len(word) == len(other) < 6 and sorted(word) != sorted(other)
        if word[:1] == other[:1] and not one_letter_off:
            return other
    return None


def word_file(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words", f"{name}.toml").read_text(encoding="utf-8"))


def _listed(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


def phrases(text: str) -> Iterator[Phrase]:
    """All that an entry's text stands for."""
    for entry in _listed(text):
        choices = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in entry.split()]
        yield from (tuple(filter(None, words)) for words in product(*choices))


def _entries(table: dict[str, Any]) -> Iterator[tuple[Phrase, Meaning]]:
    for kind, senses in table.items():
        for sense, text in (senses if isinstance(senses, dict) else {"": senses}).items():
            yield from ((phrase, Meaning(kind, sense)) for phrase in phrases(text))
