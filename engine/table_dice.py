"""Dice outside battle. Each roll has a number and a seed, and a seed's SHA-256 is the seed of the roll before.

So one commitment fixes every roll to come, and no seed that has been shown tells anything of the next.
"""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from msgspec import Struct

from engine.dice import Die, SealedDice, digest

CHAIN_LENGTH = 5000


class Seal(Struct, frozen=True):
    """What it takes to check one roll."""

    number: int
    seed: str
    secret: bool


class Noted(Struct, frozen=True):
    number: int
    at: datetime
    who: str
    what: str
    outcome: str


class Chain(Struct):
    """Secret rolls have one of their own, since any seed gives away all those before it."""

    last_seed: str = ""
    start: int = 0  # how many rolls came before it
    rolled: int = 0
    announced: bool = False
    recent: list[Noted] = []

    @property
    def commitment(self) -> str:
        return seeds(self.last_seed)[0]

    @property
    def next_seed(self) -> str:
        return seeds(self.last_seed)[self.rolled - self.start + 1]

    @property
    def is_begun(self) -> bool:
        return self.rolled > self.start

    def renew(self, last_seed: str) -> None:
        self.last_seed, self.start, self.announced = last_seed, self.rolled, False

    def take(self, draw_seed: Callable[[], str], *, secret: bool) -> Seal:
        self.rolled += 1
        place = self.rolled - self.start
        seal = Seal(self.rolled, seeds(self.last_seed)[place], secret)
        if place == CHAIN_LENGTH:
            self.renew(draw_seed())
        return seal


@lru_cache(maxsize=2)
def seeds(last: str) -> list[str]:
    """The commitment, and then each roll's seed."""
    chain = [last]
    for _ in range(CHAIN_LENGTH):
        chain.append(digest(chain[-1]))
    return chain[::-1]


class TableDice:
    """One roll, of any number of dice. It takes its number and seed with the first of them."""

    def __init__(self, take: Callable[[], Seal]) -> None:
        self.seal: Seal | None = None
        self._take = take
        self._die: Die

    def die(self, sides: int) -> int:
        if self.seal is None:
            self.seal = self._take()
            self._die = SealedDice(self.seal.seed).of("roll", str(self.seal.number))
        return self._die(sides)

    def of(self, moment: int | str, actor: str) -> Die:
        return self.die
