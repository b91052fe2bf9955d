"""Dice. The rules ask for an actor's dice at a moment, and do not know where the numbers come from."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import count, tee
from math import floor
from random import Random
from typing import Protocol

from msgspec import Struct

Die = Callable[[int], int]  # sides -> the face rolled


class Dice(Protocol):
    def of(self, moment: int | str, actor: str) -> Die:
        """What `actor` rolls with in one round or turn. Nobody else's rolls move it."""


class Roll(Struct, frozen=True, array_like=True):
    key: str
    sides: int
    face: int


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def face(seed: str, key: str, sides: int) -> int:
    """The whole recipe. Over 256 bits, the remainder favours no face by more than one part in 10^70."""
    return int(digest(f"{seed}:{key}"), 16) % sides + 1


class SealedDice:
    """Dice that follow from a seed, so that anyone can check them once it is shown."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self.rolls: list[Roll] = []
        self._places: dict[str, count[int]] = {}

    def of(self, moment: int | str, actor: str) -> Die:
        hand = f"{moment}:{actor}"
        places = self._places.setdefault(hand, count(1))

        def roll(sides: int) -> int:
            key = f"{hand}:{next(places)}"
            self.rolls.append(Roll(key, sides, face(self.seed, key, sides)))
            return self.rolls[-1].face

        return roll


class QuickDice:
    """One plain generator for everybody, for simulations."""

    def __init__(self, source: str | Iterator[float]) -> None:
        """From a seed, or from numbers between 0 and 1."""
        random = self.random = Random(source).random if isinstance(source, str) else source.__next__
        self._roll: Die = lambda sides: floor(random() * sides) + 1

    def of(self, moment: int | str, actor: str) -> Die:
        return self._roll

    def twins(self) -> "Iterator[QuickDice]":
        """Two that have the same luck."""
        return map(QuickDice, tee(iter(self.random, None)))


NO_DICE = QuickDice("")  # for a fight that is only asked about, or is handed its dice later
