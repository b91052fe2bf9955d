"""A line cut into words, numbers and marks, and the rules that join runs of them into phrases."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from engine.names import fold

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"\bw/(?!o)|\d+(?:st|nd|rd|th)\b|\d+|{_LETTER}+(?:'{_LETTER}+)*|[-=]+>|[<>]=|::|\.\.+|--+|[^\s_]|\t", re.IGNORECASE
)
_JOINING_HYPHEN = re.compile(rf"(?<={_LETTER}{_LETTER})-(?={_LETTER}{_LETTER})(?![IVXivx]+\b)")
_MARKS = {
    mark: kind
    for kind, marks in {
        "stop": ". !", "query": "?", "comma": ",", "colon": ": = | \t", "dash": "- ~ 〜", "slash": "/", "plus": "+",
        "break": "; :: > → ⇒ ➔ ➜ • · ● ▪ ► ◦", "star": "*", "open": "( [ { 【", "close": ") ] } 】", "hash": "#",
        "percent": "%", "below": "<", "atmost": "<= ≤", "and": "&", "x": "×", "prep": "@", "quote": '" 〃', "same": "^",
        "with": "w/",
    }.items()
    for mark in marks.split(" ")
}  # fmt: skip


class Token(Struct, frozen=True):
    kind: str  # "word" until something more is known of it
    text: str  # as typed
    word: str  # folded
    start: int
    end: int
    sense: str = ""  # which one of its kind: the verb "attack", the stat "hp"
    form: str = ""  # of a verb: "", "s", "ing", "past" or "noun"; of a name: "owner" too
    numbers: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # all that it may mean


def split(line: str, offset: int = 0) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(_JOINING_HYPHEN.sub(" ", line)):
        text = match[0]
        word, span = fold(text) or text, (match.start() + offset, match.end() + offset)
        if text[0].isdecimal():
            kind = "num" if text.isdigit() else "ordinal"
            found.append(Token(kind, text, word, *span, numbers=(int((text if kind == "num" else text[:-2])[:9]),)))
        elif known := _kind(word):
            found.append(Token(known, text, word, *span))
    return found


def _kind(word: str) -> str | None:
    if word[0].isalpha() and word not in _MARKS:
        return "word"
    long_mark = "break" if word.endswith(">") else {"..": "comma", "--": "dash"}.get(word[:2])
    return _MARKS.get(word, long_mark)


def join(tokens: Sequence[Token], kind: str, **fields: object) -> Token:
    """One token that stands for a run of them."""
    first, last = tokens[0], tokens[-1]
    text = first.text + "".join(" " * (b.start > a.end) + b.text for a, b in pairwise(tokens))
    word = first.word if first is last else " ".join(token.word for token in tokens)
    return replace(Token(kind, text, word, first.start, last.end), **fields)


def implied(kind: str, **fields: object) -> Token:
    """A token for what the player left unsaid."""
    return replace(Token(kind, "", "", 0, 0), **fields)


def numbers(tokens: Iterable[Token]) -> tuple[int, ...]:
    return tuple(number for token in tokens for number in token.numbers)
