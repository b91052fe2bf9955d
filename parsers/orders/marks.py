"""The words that play a part in an order, each with its role and the pause before it."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile

from msgspec import Struct

from engine.orders import Question
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import NOUNS

Roles = dict[int, str]  # by the token's place
NAMING = ("target", "also", "who", "focus", "with", "cast", "use", "equip", "move")  # roles that may take several words


class Pause(IntEnum):
    """How firmly two words are kept apart."""

    NONE = 0
    COLON = 1
    AND = 2
    COMMA = 3
    THEN = 5
    STOP = 6
    LINE = 8


_PAUSES = {
    **dict.fromkeys(("colon", "dash", "open", "plus"), Pause.COLON),
    **dict.fromkeys(("and", "slash", "close"), Pause.AND),
    **dict.fromkeys(("comma", "star", "while"), Pause.COMMA),
    **dict.fromkeys(("then", "but", "break", "before", "after", "so"), Pause.THEN),
    **dict.fromkeys(("stop", "query"), Pause.STOP),
    "line": Pause.LINE,
}
_MAY_BE_A_VERB = ("word", "verb", "loose", "gear", "special")


class Mark(Struct):
    role: str
    tokens: list[Token]
    at: int  # the place of its first token in the post
    gap: Sequence[Token]  # those since the mark before
    pause: Pause  # the firmest in that gap
    numbers: Sequence[int] = ()

    @property
    def token(self) -> Token:
        return self.tokens[0]

    @property
    def text(self) -> str:
        return self.token.line[self.token.start : self.tokens[-1].end]


class Marks(list[Mark]):
    """Some of a post's marks. An entry is those of one action."""

    def all(self, *roles: str) -> list[Mark]:
        return [mark for mark in self if mark.role in roles]

    def first(self, *roles: str) -> Mark | None:
        return next((mark for mark in self if mark.role in roles), None)

    def has(self, *roles: str) -> bool:
        return self.first(*roles) is not None

    def numbers(self, *roles: str) -> list[int]:
        return [number for mark in self.all(*roles) for number in mark.numbers]

    def question(self, problem: str, *options: str, for_gm: bool = False) -> Question:
        return Question(self.line, problem, options, for_gm=for_gm)

    @property
    def line(self) -> str:
        return self[-1].token.line

    @property
    def pause(self) -> Pause:
        return self[0].pause

    @property
    def leans_back(self) -> bool:
        """It leaves its verb to the entry before ("same", "then the orc"), and has no unknown one of its own."""
        named = self.first("target", "with")
        lead = takewhile(lambda token: token.kind not in _PAUSES, reversed(named.gap if named else ()))
        return self.has("same") or (bool(named) and not any(token.kind in _MAY_BE_A_VERB for token in lead))


def marked(tokens: Sequence[Token], roles: Roles) -> list[Mark]:
    marks: list[Mark] = []
    done = 0
    for at, role in sorted(_with_whole_names(tokens, roles).items()):
        if not tokens[at].text:
            continue
        token, gap = tokens[at], tokens[done:at]
        pause = max((_PAUSES.get(between.kind, Pause.NONE) for between in gap), default=Pause.NONE)
        mark = Mark(role, [token], at, gap, pause, () if token.number is None else (token.number,))
        if marks and _is_one_name(marks[-1], mark):
            marks[-1].tokens.append(token)
        else:
            marks.append(mark)
        done = at + 1
    return marks


def _with_whole_names(tokens: Sequence[Token], roles: Roles) -> Roles:
    """The Dark Rider is not the Dark Knight: an unknown word with a capital is part of the name beside it."""
    parts = [at for at, role in roles.items() if role in NAMING and tokens[at].sense == "part"]
    beside = {n: roles[at] for at in parts for n in (at - 1, at + 1) if n < len(tokens) and tokens[at].text.istitle()}
    return {n: role for n, role in beside.items() if tokens[n].kind in NOUNS and tokens[n].text.istitle()} | roles


def _is_one_name(last: Mark, mark: Mark) -> bool:
    if last.role != mark.role or mark.role not in NAMING:
        return False
    before, token = last.tokens[-1], mark.token
    is_shortened = [between.text for between in mark.gap] == ["."] and len(before.text) < 4  # "Esc. Prisoner"
    if mark.role == "move":
        return is_shortened or mark.pause < Pause.AND
    if before.names and token.names and (before.word == token.word or "part" not in (before.sense, token.sense)):
        return False  # "orc orc", "Jeff Niko"
    return is_shortened or all(between.kind == "of" for between in mark.gap)
