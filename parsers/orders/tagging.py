"""Says what each word of a line is: a name from the cast, a word from the vocabulary, or unknown."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.names import words as name_words
from engine.orders import Cast
from parsers.orders.roster import FIGHTERS, Roster
from parsers.orders.tokens import Token, join, split
from parsers.orders.vocabulary import Meaning, Phrase, Phrases, Vocabulary, mistyped

_QUOTED = re.compile(r'"(?=[^\s"])([^"]*)(?:"|$)|(?<![\w\'])\'(?=[A-Z])((?:[^\']|\'(?=\w)){1,300}[,.!?])\'')
_ROMAN = {numeral: n for n, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"], 1)}
_NOUNS = ("gear", "person", "scenery")
_BEFORE_A_NAME = ("det", "my", "prep", "with", "verb", "loose", "light", "skill", "item", "weapon")
_LONGEST_NAME = 4


class Tagger:
    def __init__(self, vocabulary: Vocabulary, cast: Cast) -> None:
        self._vocabulary = vocabulary
        self._roster = Roster(cast, vocabulary)
        own: dict[Phrase, Meaning] = {}
        for word, verb in cast.words.items():
            if name_words(word) and (meaning := vocabulary.phrases.entries.get(name_words(verb))):
                own |= vocabulary.inflected(tuple(token.word for token in split(word)), meaning)
        self._own_words = Phrases(own)

    def tag(self, line: str) -> list[Token]:
        """Of dialogue, only the names are left, for a later "him" to point to."""
        tagged, done = [], 0
        for quoted in _QUOTED.finditer(line):
            inside = quoted[1] or quoted[2] or ""
            tagged += self._words(line[done : quoted.start()], done, tagged)
            tokens = self._words(inside, quoted.start() + 1, tagged)
            if len(inside.split()) > 4 or inside.endswith((",", ".", "!", "?", "-", "—")):
                pause = Token("break", "", "", *quoted.span())
                tokens = [pause, *(replace(t, kind="spoken", sense=t.kind) for t in tokens if t.names), pause]
            tagged += tokens
            done = quoted.end()
        return tagged + self._words(line[done:], done, tagged)

    def _words(self, text: str, offset: int, earlier: list[Token]) -> list[Token]:
        tokens = (
            [replace(t, start=t.start + offset, end=t.end + offset) for t in split(text)] if offset else split(text)
        )
        return list(self._scan(tokens, earlier[-1].kind if earlier else "start"))

    def _scan(self, tokens: list[Token], before: str) -> Iterator[Token]:
        words = [token.word for token in tokens]
        bare = [word.removesuffix("'s") for word in words]
        at = 0
        while at < len(tokens):
            length, meaning = max(
                self._own_words.at(words, at), self._vocabulary.phrases.at(words, at), key=lambda found: found[0]
            )
            named, name = self._name(tokens, bare, at, meaning, before)
            if _is_numeral(tokens, at, before):
                length, token = 1, replace(tokens[at], kind="num", numbers=(_ROMAN[words[at]],))
            elif name and (named > length or (named == length and _reads_as_name(name, meaning, before))):
                length, token = named, name
            elif meaning := meaning or self._guess(tokens[at]):
                length = length or 1
                token = _meant(tokens[at : at + length], meaning)
            else:
                length, token = 1, tokens[at]
            yield token
            at += length
            before = before if token.kind in ("colon", "dash", "open") and before in ("verb", "light") else token.kind

    def _guess(self, token: Token) -> Meaning | None:
        if token.kind != "word":
            return None
        if meant := mistyped(token.word, self._vocabulary.spelling):
            return self._vocabulary.phrases.entries[(meant,)]
        return Meaning("filler") if token.word.endswith("ly") and token.text.islower() else None

    def _name(
        self, tokens: list[Token], bare: list[str], at: int, meaning: Meaning | None, before: str
    ) -> tuple[int, Token | None]:
        """The longest name that starts here, and how many tokens it takes."""
        length, exact = self._roster.exact.at(bare, at)
        names, form = ((exact[0],), exact[1]) if exact else ((), "")
        free = not meaning or meaning.kind in _NOUNS or (meaning.kind in ("verb", "loose") and before == "det")
        if tokens[at].kind == "word" and (free or exact) and self._roster.may_start(bare[at]):
            run = next((n for n in range(1, _LONGEST_NAME) if not self._is_free(tokens, at + n)), _LONGEST_NAME)
            for size in range(run, length, -1):
                if near := self._roster.near(bare[at : at + size]):
                    length, names, form = size, near, ""
                    break
            if any(name[-1].isdigit() for name in names) and not bare[at + length - 1].isdigit():
                length, names = self._numbered(tokens, bare, at, length, names)
            elif not names and at + 1 < len(tokens) and tokens[at + 1].kind == "num":  # "g1"
                length, names = 2, self._roster.near(bare[at : at + 2])
        if not length or not (names or exact or length > 1 < len(bare[at])):
            return 0, None
        span = tokens[at : at + length]
        kind = min((self._roster.kinds[name] for name in names), key=lambda k: k != "foe", default="stranger")
        form = "owner" if span[-1].word.endswith("'s") and kind in FIGHTERS else form
        whole = any(len(name_words(name)) <= length for name in names)
        return length, join(span, kind, names=names, form=form, sense="" if whole else "part")

    def _numbered(
        self, tokens: list[Token], bare: list[str], at: int, length: int, names: tuple[str, ...]
    ) -> tuple[int, tuple[str, ...]]:
        """ "Goblin" takes the number after it, in whatever way that is written."""
        end = at + length
        while end < min(len(bare), at + length + 2) and bare[end] in ("#", "no", "nr", "number", "."):
            end += 1
        if end >= len(bare) or bare[at + length : end] == ["."] or bare[end + 1 : end + 2] == ["times"]:
            return length, names
        spelt = self._vocabulary.phrases.entries.get((bare[end],), Meaning(""))
        number = spelt.sense if spelt.kind == "count" else {"ii": "2", "iii": "3"}.get(bare[end], bare[end])
        if not number.isdigit():
            return length, names
        return end + 1 - at, self._roster.near([*bare[at : at + length], number])

    def _is_free(self, tokens: list[Token], at: int) -> bool:
        if at >= len(tokens) or tokens[at].kind != "word":
            return False
        return self._vocabulary.phrases.entries.get((tokens[at].word,), Meaning("gear")).kind in _NOUNS


def _meant(tokens: list[Token], meaning: Meaning) -> Token:
    kind, sense, form = meaning
    if sense.isdigit():
        return join(tokens, kind, numbers=(int(sense),))
    return join(tokens, kind, sense=sense, form=form)


def _reads_as_name(name: Token, meaning: Meaning | None, before: str) -> bool:
    """Settles "shield Raven" against "equip shield", and "guard the Guard"."""
    if not meaning or meaning.kind in _NOUNS or before in _BEFORE_A_NAME:
        return True
    if meaning.kind in ("verb", "loose"):
        return name.kind == "skill" and meaning.sense not in ("punch", "kick", name.word) or meaning.sense == "heal"
    return name.text[0].isupper()


def _is_numeral(tokens: list[Token], at: int, before: str) -> bool:
    if tokens[at].word not in _ROMAN:
        return False
    after = tokens[at + 1].kind if at + 1 < len(tokens) else ""
    labels = after in ("stop", "close", "colon", "dash")
    return (labels and before in ("start", "dash", "open", "round")) or (at == 0 < len(tokens[at].word) - 1)
