"""A post's lines, without markup and without the text that is not the player's word on anything."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Never

from engine.names import fold
from engine.orders import Question, Reading
from parsers.text import STRUCK

_TAGS = "b|i|u|color|colour|size|font|center|centre|left|right|align|indent|code|pre|spoiler|hide|url|table|td|th|hr"
_REPLACEMENTS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\r\n?|\[/tr\]|\[br\]|\[/?(?:list|ul|ol)(?:=\w{1,9})?\]", "\n"),
        (rf"{STRUCK.pattern}|https?://[^\s\[\]]+|(?m:^last edited by .*)", " "),
        (r"\[(?:\*|li)\]", "\n- "),
        (r"\[/t[dh]\](?:\s{0,9}(?=\[t[dh]))?", "\t"),
        (rf"\[/?(?:{_TAGS}|tr|li)(?:=[^\]\n]{{0,200}})?\]|\[/(?:{_TAGS})\b", ""),
        (r"\*\*+|__+|`{3}\w*|(?<!\w)`|`(?!\w)|[\u00ad\u200b-\u200d\ufeff]", ""),
        (r"[’‘´`ʼ]", "'"),
        (r"[“”„«»]", '"'),
        (r"[‐‑]", "-"),
        (r"(?-i:(?<= )(the|an|of|to|with|and|at|into|his|my|their) ?\n(?=[a-z]))", r"\1 "),  # a wrapped sentence
    ]
]
_DISOWNED = re.compile(r"\[(/?)(?:quote|s|strike|del|img)(?:[= ][^\]\n]{0,200})?\]", re.IGNORECASE)
_CELL = re.compile(r"[\t|]")
_ROUND_CELL = re.compile(r"(?:r|round)? ?\d+", re.IGNORECASE)
_MARK = re.compile(r"[^\w\s]|\d+|\n+")
_WORDS_TO_A_MARK = 4  # in the time that it takes, since a mark may start a clause
_MOST_WORDS = 20_000  # more than a very long story holds


def is_too_long(text: str) -> bool:
    if len(text) * (1 + _WORDS_TO_A_MARK) <= _MOST_WORDS:
        return False
    own = "\n".join(lines(text))
    return len(own.split()) + _WORDS_TO_A_MARK * len(_MARK.findall(own)) > _MOST_WORDS


def too_long(text: str) -> Reading[Never]:
    return Reading(None, (Question(text[:80], "the post is too long to read, so post the orders by themselves"),))


def any_of(names: Iterable[str]) -> str:
    """A pattern for one of the names in folded text, as whole words and the longest first."""
    spellings = sorted(map(fold, names), key=len, reverse=True)
    return rf"(?:{'|'.join(map(re.escape, spellings)) or '(?!)'})(?!\w)"


def lines(text: str) -> list[str]:
    text = unescape("".join(_own_words(text)))
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return _upright([line.strip() for line in unicodedata.normalize("NFKC", text).splitlines() if line.strip()])


def _own_words(text: str) -> Iterator[str]:
    """What lies outside quotes and strike-outs, however deep they nest."""
    depth = start = 0
    for tag in _DISOWNED.finditer(text):
        if not depth:
            yield text[start : tag.start()]
        depth, start = max(0, depth + (-1 if tag[1] else 1)), tag.end()
    if not depth:
        yield text[start:]


def _upright(rows: list[str]) -> list[str]:
    """A table with the rounds along its top becomes a line for each round."""
    for top, row in enumerate(rows):
        if len(heads := _cells(row)) > 2 and all(_ROUND_CELL.fullmatch(cell) for cell in heads[1:]):
            bottom = next((n for n in range(top, len(rows)) if len(_cells(rows[n])) != len(heads)), len(rows))
            columns = zip(*map(_cells, rows[top:bottom]), strict=True)
            return [*rows[:top], *map("\t".join, columns), *rows[bottom:]]
    return rows


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL.split(row.strip("|"))]
