"""The dice notation of skills and items: "2d10+5", "3d6+2*level", "1d100% of 60"."""

import re
from functools import lru_cache
from typing import NamedTuple, Protocol

from msgspec import Struct

from engine.dice import Die

MOST_DICE = 100
MOST_SIDES = 1000
TERM = re.compile(
    r"(?P<sign>[+-])(?:(?P<dice>\d{0,6})d(?P<sides>\d{1,6})"
    r"|(?:(?P<times>\d{1,6})\*)?(?P<stat>level|strength|accuracy)|(?P<number>\d{1,6}))"
)


class Stats(Protocol):
    @property
    def level(self) -> int: ...
    @property
    def strength(self) -> int: ...
    @property
    def accuracy(self) -> int: ...


class Throw(Struct, frozen=True):
    formula: str
    faces: tuple[int, ...]
    total: int


class Term(NamedTuple):
    sign: int
    number: int  # of dice, of times the stat, or by itself
    sides: int = 0
    stat: str = ""

    def value(self, die: Die, stats: Stats) -> int:
        if self.sides:
            return self.sign * sum(die(self.sides) for _ in range(self.number))
        return self.sign * self.number * (int(getattr(stats, self.stat)) if self.stat else 1)


@lru_cache(maxsize=1024)
def parse(formula: str) -> tuple[tuple[Term, ...], ...]:
    """One sum, or two where the first is a percentage of the second."""
    parts = [f"+{part}" for part in re.sub(r"\s", "", formula.lower()).replace("×", "*").split("%of", 1)]
    if any(TERM.sub("", part) for part in parts):
        raise ValueError(f'"{formula[:60]}" is not a formula: write one like "2d10+5", "3d6+level" or "1d100% of 60"')
    sums = tuple(tuple(map(read_term, TERM.finditer(part))) for part in parts)
    if sum(term.number for terms in sums for term in terms if term.sides) > MOST_DICE:
        raise ValueError(f"a formula rolls at most {MOST_DICE} dice")
    return sums


def read_term(found: re.Match[str]) -> Term:
    if found["sides"] and not 1 <= int(found["sides"]) <= MOST_SIDES:
        raise ValueError(f"a die has from 1 to {MOST_SIDES} sides")
    number = int(found["dice"] or found["times"] or found["number"] or 1)
    return Term(-1 if found["sign"] == "-" else 1, number, int(found["sides"] or 0), found["stat"] or "")


def throw(formula: str, die: Die, stats: Stats) -> Throw:
    faces = []

    def noted(sides: int) -> int:
        faces.append(die(sides))
        return faces[-1]

    total, *whole = (sum(term.value(noted, stats) for term in terms) for terms in parse(formula))
    return Throw(formula, tuple(faces), total * whole[0] // 100 if whole else total)
