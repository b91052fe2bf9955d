"""A handful of dice, and the ways to read it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.core.limits import MOST_DICE
from engine.dice import Die

Telling = Callable[[], str]
FUDGE = 3  # a Fudge die is a d3, read as -1, 0 and +1


@dataclass(slots=True)
class Handful:
    fudge: bool = False
    reroll: int = 0  # a face of at most this is rolled again, once
    exploding: bool = False
    keep: Callable[[list[int]], list[int]] | None = None  # from the sorted faces
    success: Callable[[int], bool] | None = None
    edge: Callable[[int, int], int] | None = None  # which of two throws counts

    def throw(self, die: Die, count: int, sides: int) -> tuple[int, Telling]:
        """The total, and what writes out every face, with those that do not count in round brackets."""
        total, tell = self._once(die, count, sides)
        if not self.edge:
            return total, tell
        other, also = self._once(die, count, sides)
        best = self.edge(total, other)
        return best, lambda: f"{tell()}, ({also()})" if best == total else f"({tell()}), {also()}"

    def _once(self, die: Die, count: int, sides: int) -> tuple[int, Telling]:
        faces, rolls, spare = [], [], MOST_DICE
        for _ in range(count):
            face, rerolled = die(sides), None
            if face <= self.reroll:
                face, rerolled = die(sides), face
            chain = [face - 2 if self.fudge else face]
            while self.exploding and chain[-1] == sides > 1 and spare:
                chain.append(die(sides))
                spare -= 1
            faces.append(sum(chain))
            rolls.append((rerolled, chain))
        kept = self.keep(sorted(faces)) if self.keep else faces
        return sum(map(self.success, kept) if self.success else kept), partial(_told, rolls, kept)


def _told(rolls: list[tuple[int | None, list[int]]], kept: list[int]) -> str:
    shown, left = [], Counter(kept)
    for rerolled, chain in rolls:
        words = (f"({rerolled}) " if rerolled else "") + "+".join(map(str, chain))
        left[sum(chain)] -= 1
        shown.append(words if left[sum(chain)] >= 0 else f"({words})")
    return ", ".join(shown)
