"""Says what each word of a line is: a name from the cast, a word from the vocabulary, or unknown."""

import re
from collections.abc import Iterator
from operator import itemgetter

from msgspec.structs import replace

from engine.orders import Cast
from parsers.orders.roster import Roster
from parsers.orders.tokens import Token, join, split
from parsers.orders.vocabulary import NOUNS, Meaning, Phrase, Phrases, Vocabulary

_QUOTED = re.compile(r'"(?=[^\s"])([^"]*)(?:"|$)|(?<![\w\'])\'(?=[A-Z])((?:[^\']|\'(?=\w)){1,300}[,.!?])\'')
_ROMAN = {numeral: n for n, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"], 1)}
_VERBS = ("verb", "loose", "light")
_BEFORE_A_NAME = (*_VERBS, "det", "my", "prep", "with", "skill", "item", "weapon", "if", "special")
_BEFORE_A_NOUN = ("det", "verb", "loose", "weapon")  # "attack guard" is aimed at the Prison Guard
_LONGEST_PHRASE = 12


class Tagger:
    def __init__(self, vocabulary: Vocabulary, cast: Cast) -> None:
        self._vocabulary = vocabulary
        self._roster = Roster(cast, vocabulary)
        own = {phrase: Meaning("place") for place in cast.places if len(phrase := _phrase(place)) > 1}
        for word, verb in cast.words.items():
            if _phrase(word) and (meaning := vocabulary.phrases.entries.get(_phrase(verb))):
                own |= vocabulary.inflected(_phrase(word), meaning)
        self._own = Phrases(own)

    def tag(self, line: str) -> list[Token]:
        """Of dialogue, only the names are left, for a later "him" to point to."""
        tagged: list[Token] = []
        done = 0
        for quoted in _QUOTED.finditer(line):
            inside = quoted[1] or quoted[2] or ""
            tagged += self._scan(split(line[done : quoted.start()], done), tagged)
            tokens = list(self._scan(split(inside, quoted.start() + 1), tagged))
            dictated = bool(tagged) and (tagged[-1].kind == "becomes" or tagged[-1].sense == "keep")  # add "if hp<5..."
            if not dictated and (len(inside.split()) > 4 or inside.endswith((",", ".", "!", "?", "-", "—"))):
                pause = Token("break", "", "", *quoted.span())
                tokens = [pause, *(replace(t, kind="spoken", sense=t.kind) for t in tokens if t.names), pause]
            tagged += tokens
            done = quoted.end()
        return [*tagged, *self._scan(split(line[done:], done), tagged)]

    def _scan(self, tokens: list[Token], earlier: list[Token]) -> Iterator[Token]:
        at, before = 0, earlier[-1].kind if earlier else "start"
        while at < len(tokens):
            length, token = self._first(tokens[at : at + _LONGEST_PHRASE], before)
            yield token
            at += length
            introduces = before in _VERBS and token.kind in ("colon", "dash", "open")  # "Equip: Shield"
            if not introduces:
                before = "with" if (before, token.kind) == ("weapon", "and") else token.kind  # "sword and shield"

    def _first(self, tokens: list[Token], before: str) -> tuple[int, Token]:
        """The longest thing that the tokens begin with, and how many it takes."""
        if _is_numeral(tokens, before):
            return 1, replace(tokens[0], kind="num", numbers=(_ROMAN[tokens[0].word],))
        words = [token.word for token in tokens]
        length, meaning = max(self._own.opening(words), self._vocabulary.phrases.opening(words), key=itemgetter(0))
        may_be_a_name = not meaning or meaning.kind in NOUNS or (meaning.kind in _VERBS and before in _BEFORE_A_NOUN)
        named, name = self._roster.name(tokens, loosely=may_be_a_name)
        if name and (not meaning or named > length or (named == length and _is_the_name(name, meaning, before))):
            return named, name
        if not meaning:
            length, meaning = 1, self._guess(tokens[0])
        if not meaning:
            return 1, tokens[0]
        if meaning.sense.isdigit():
            return length, join(tokens[:length], meaning.kind, numbers=(int(meaning.sense),))
        return length, join(tokens[:length], meaning.kind, sense=meaning.sense, form=meaning.form)

    def _guess(self, token: Token) -> Meaning | None:
        if token.kind != "word":
            return None
        adverb = token.word.endswith("ly") and token.text.islower()
        return self._vocabulary.respelt(token.word) or (Meaning("filler") if adverb else None)


def _phrase(text: str) -> Phrase:
    return tuple(token.word for token in split(text))


def _is_the_name(name: Token, meaning: Meaning, before: str) -> bool:
    """Settles "shield Raven" against "equip shield", and "guard the Guard"."""
    if meaning.kind in NOUNS or before in _BEFORE_A_NAME:
        return True
    if meaning.kind not in _VERBS:
        return name.text[0].isupper()
    if name.kind == "skill":
        return meaning.sense == "heal" or meaning.sense not in ("punch", "kick", name.word)
    return before == "and" and name.text[0].isupper()


def _is_numeral(tokens: list[Token], before: str) -> bool:
    """The letters "I", "v" and "x" are numbers only where nothing else can stand."""
    if tokens[0].word not in _ROMAN:
        return False
    labels = len(tokens) > 1 and tokens[1].kind in ("stop", "close", "colon", "dash")
    long = len(tokens[0].word) > 1
    return (
        (labels and before in ("start", "dash", "open", "round"))
        or (long and before in ("start", "round", "dash"))
        or (before in ("round", "dash") and tokens[0].text in ("V", "X") and not any(t.numbers for t in tokens[1:2]))
    )
