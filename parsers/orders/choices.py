"""A value that may be in doubt. It then keeps every candidate, to offer to the player."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, product
from typing import Generic, Never, TypeVar

from msgspec import Struct

from parsers.orders.marks import Marks

T = TypeVar("T", covariant=True)
V = TypeVar("V")
_MOST_OPTIONS = 6


class Choice(Struct, Generic[T], frozen=True):
    options: tuple[T, ...]
    problem: str = ""  # empty if the one option is sure
    for_gm: bool = False


UNREAD: Choice[Never] = Choice((), "it holds no action that can be read")
EITHER = "it offers a choice, and only you can make it"


def sure(value: V) -> Choice[V]:
    return Choice((value,))


def surest(choices: Iterable[Choice[T]]) -> Choice[T]:
    """The first that is sure, or else the first."""
    return min(choices, key=lambda choice: bool(choice.problem))


def together(parts: Sequence[Choice[T]]) -> Choice[tuple[T, ...]]:
    """Every way to pick one option of each part, in doubt if any part is."""
    options = islice(product(*(part.options for part in parts)), _MOST_OPTIONS)
    doubt = next((part for part in parts if part.problem), Choice(()))
    return Choice(tuple(options), doubt.problem, doubt.for_gm)


def combine(build: Callable[..., T], **parts: Choice[object]) -> Choice[T]:
    picks = together(list(parts.values()))
    options = tuple(build(**dict(zip(parts, pick, strict=True))) for pick in picks.options)
    return Choice(options, picks.problem, picks.for_gm)


def doubted(choices: Iterable[Choice[T]], problem: str) -> Choice[T]:
    options = dict.fromkeys(option for choice in choices for option in choice.options)
    return Choice(tuple(options)[:_MOST_OPTIONS], problem)


def as_worded(choice: Choice[T], entry: Marks) -> Choice[T]:
    """In doubt, if the entry's own words leave it open."""
    if move := next((mark for mark in entry if mark.role == "gm" or mark.token.is_a("verb", "gm")), None):
        return Choice((), f'the rules have no move for "{move.text}", so the GM decides', for_gm=True)
    if vague := entry.first("unsure"):
        if vague.token.kind == "if":
            return Choice((), "it depends on something that I cannot test, so say what you do")
        return doubted([choice], f'"{vague.text}" is not exact enough')
    if entry[-1].token.is_a("edit", "undo"):
        return doubted([choice], "it is taken back, with nothing in its place")
    return choice
