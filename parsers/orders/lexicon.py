"""Says what each word of a post is: a name from the battle, a word from the vocabulary, or unknown."""

import re
from collections.abc import Iterator
from operator import itemgetter

from msgspec.structs import replace

from engine.orders import Scope
from parsers.orders.asides import mark_asides
from parsers.orders.name_finder import NameFinder
from parsers.orders.text import lines
from parsers.orders.tokens import Token, join, phrase_of, split
from parsers.orders.vocabulary import NOUNS, VERB_KINDS, Meaning, Phrases, Vocabulary

_SPEECH = re.compile(
    r'(?:(?<!\S)" |"(?=[^\s"]))[^"]*(?:"|$)'
    r"|(?<![\w'])'(?=[A-Z])(?:[^']|'(?=\w)){1,600}[,.!?]'"
)
_BEFORE_A_NAME = (*VERB_KINDS, "det", "my", "prep", "with", "skill", "item", "weapon", "if", "special")
_BEFORE_A_NOUN = ("det", "verb", "loose", "weapon")  # "attack guard" is aimed at the Prison Guard
_LONGEST_PHRASE = 12


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, scope: Scope) -> None:
        self._vocabulary = vocabulary
        self._name_finder = NameFinder(scope, vocabulary)
        own = {phrase: Meaning("place") for place in scope.places if len(phrase := phrase_of(place)) > 1}
        for word, verb in scope.words.items():
            if phrase_of(word) and (meaning := vocabulary.phrases.get(phrase_of(verb))):
                own |= vocabulary.inflected(phrase_of(word), meaning._replace(lemma=verb))
        self._own = Phrases(own)

    def tokens(self, post: str) -> list[Token]:
        tokens = [token for line in lines(post) for token in self._line(line)]
        mark_asides(tokens)
        return tokens

    def _line(self, line: str) -> Iterator[Token]:
        """Its tokens, after one that stands for the line's beginning. A footer has no others."""
        yield Token("line", "", "¶", 0, 0, line=line)
        spoken = {place for speech in _SPEECH.finditer(line) for place in range(*speech.span())}
        words, at, before = split(line), 0, "line"
        while at < len(words):
            length, token = self._first(words[at : at + _LONGEST_PHRASE], before)
            if token.kind == "footer" and before in ("line", "open", "star") and len(words) <= _LONGEST_PHRASE:
                return
            token.line, token.spoken = line, token.start in spoken
            yield token
            at, before = at + length, token.kind

    def _first(self, tokens: list[Token], before: str) -> tuple[int, Token]:
        """The longest thing that the tokens begin with, and how many it takes."""
        if tokens[0].kind == "num" and tokens[0].word.isalpha():
            return 1, tokens[0]
        words = [token.word for token in tokens]
        length, meaning = max(self._own.opening(words), self._vocabulary.phrases.opening(words), key=itemgetter(0))
        if (
            meaning
            and meaning.kind == "det"
            and length > 1
            and self._name_finder.name(tokens[1:], loosely=False)[0] >= length
        ):
            return self._first(tokens[:1], before)  # "a second wind" is Second Wind
        is_noun = not meaning or meaning.kind in NOUNS
        is_an_object = meaning is not None and meaning.kind in VERB_KINDS and before in _BEFORE_A_NOUN
        named, name = self._name_finder.name(tokens, loosely=is_noun or is_an_object)
        if name and (named > length or (named == length and is_noun)):
            return named, name
        if not meaning:
            length, meaning = 1, self._vocabulary.respelt(words[0]) if tokens[0].kind == "word" else None
        if not meaning:
            return 1, tokens[0]
        word = join(tokens[:length], meaning.kind, sense=meaning.sense, form=meaning.form)
        word.word = meaning.lemma or word.word
        if meaning.sense.isdigit():
            word.sense, word.number = "", int(meaning.sense)
        if not name or named < length:
            return length, word
        is_a_named_blow = name.kind == "skill" and meaning.sense in ("punch", "kick") and word.word != meaning.sense
        is_the_name = (
            is_a_named_blow or before in _BEFORE_A_NAME or (meaning.kind not in VERB_KINDS and name.text[0].isupper())
        )
        return length, replace(name, also=word.kind) if is_the_name else replace(word, also=name.kind, names=name.names)
