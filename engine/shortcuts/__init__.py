"""Plays one scene very many times, by remembering each way that a step of it has gone.

A step is played with `Unknown` numbers, and all that it does to them is written down as a small Python function. The
next time, that function runs in its place, and the step itself is played only where it goes a new way. The dice are
the same either way, so a shortcut never changes a result.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import floor
from typing import Any, Generic, TypeVar

from engine.dice import Dice, QuickDice
from engine.shortcuts.lessons import Lesson, Replay, value_of

StateT = TypeVar("StateT")
Start = list[Any]  # of a step: the function that runs it and gives the next `Start`, or else None and the outcome

PLAYING, LEARNING = 4, 15  # what a step that goes a new way costs, in steps that are plainly played
STAKE = 0.15  # the share of the plain work that is risked on learning
FIRST_STAKE = 500.0  # battles' worth, besides
MOST_WAYS = 400  # through one step
MOST_KEPT = 30_000  # states and ways together


@dataclass(slots=True)
class Step:
    """From one state."""

    key: Any
    ways: int = 0


@dataclass(slots=True)
class Fork:
    """Where a step may go a way that has not been learnt. Its function will take this one's place."""

    step: Step
    holder: Any
    place: int
    line: int  # of the lesson, at which that way begins
    visits: int = 0


class Shortcuts(ABC, Generic[StateT]):
    """A game's rules may use `+`, `-`, `*`, `//` and comparisons on its numbers and dice at no cost."""

    @abstractmethod
    def opening(self) -> StateT:
        """A new fight."""

    @abstractmethod
    def step(self, state: StateT, dice: Dice) -> bool:
        """Play a little, such as one turn. False once the fight is at an end."""

    @abstractmethod
    def outcome(self, state: StateT) -> Hashable:
        """Of a fight that is at an end. Pass it through `exact` if it may be `Unknown`."""

    @abstractmethod
    def pack(self, state: StateT) -> tuple[Hashable, list[Any]]:
        """A key, and the numbers that it leaves out. The fewer the keys, the better, and none may hold an `Unknown`."""

    @abstractmethod
    def unpack(self, key: Any, numbers: list[Any]) -> StateT: ...

    def __init__(self) -> None:
        self._starts: dict[Hashable, Start] = {}
        self._numbers: list[Any] = []
        self._constants: list[Any] = []
        self._names: dict[str, Any] = {"n": self._numbers, "k": self._constants, "floor": floor}
        self.lessons = 0
        state, dice, self._length = self.opening(), QuickDice(""), 1
        while self.step(state, dice):
            self._length += 1
        self._credit = FIRST_STAKE * self._length  # in steps

    def outcomes(self, dice: QuickDice, battles: int) -> Iterator[Any]:
        """Where fights seldom repeat themselves, most are plainly played."""
        self._credit += STAKE * battles * self._length
        key, numbers = self.pack(self.opening())
        for _ in range(battles):
            if self._credit > 0:
                self._credit += self._length
                yield self.outcome_from(key, numbers, dice)
            else:
                yield self.plainly(dice)

    def outcome_from(self, key: Hashable, numbers: list[Any], dice: QuickDice) -> Any:
        """Of one fight, from a packed state."""
        self._names["random"], self._numbers[:] = dice.random, numbers
        start = self._start(key)
        while run := start[0]:
            start = run()
        return start[1]

    def plainly(self, dice: Dice) -> Hashable:
        state = self.opening()
        while self.step(state, dice):
            pass
        return self.outcome(state)

    def _start(self, key: Hashable) -> Start:
        if not (start := self._starts.get(key)):
            start = []
            start.append(partial(self._stray, Fork(Step(key), start, 0, 0)))
            if self._has_room():
                self._starts[key] = start
        return start

    def _has_room(self) -> bool:
        return len(self._starts) + self.lessons < MOST_KEPT

    def _stray(self, fork: Fork, *faces: int) -> Start:
        """Play the step again with the dice that it has rolled. The more is known, the commoner a way must be."""
        fork.visits += 1
        dice, step = Replay(faces, self._names["random"]), fork.step
        if fork.visits > min(self.lessons // 200, 2) + step.ways // 8 and step.ways < MOST_WAYS and self._has_room():
            return self._learn(fork, Lesson(self._numbers, self._constants, dice), len(faces))
        self._credit -= PLAYING
        then, self._numbers[:] = self._play(step, self._numbers, dice)
        return then

    def _play(self, step: Step, numbers: list[Any], dice: Dice) -> tuple[Start, list[Any]]:
        state = self.unpack(step.key, numbers)
        if not self.step(state, dice):
            return [None, self.outcome(state)], numbers
        key, numbers = self.pack(state)
        return self._start(key), numbers

    def _learn(self, fork: Fork, lesson: Lesson, rolled: int) -> Start:
        self._credit -= LEARNING
        self.lessons += 1
        fork.step.ways += 1
        then, results = self._play(fork.step, lesson.given, lesson)
        forks: dict[int, Callable[..., Start]] = {}
        for line, resumes in lesson.forks.items():
            if line >= fork.line:
                forks[line] = partial(self._stray, Fork(fork.step, forks, line, resumes))
        made: dict[str, Any] = {"forks": forks, "then": then}
        exec(_compiled(lesson.source(fork.line, rolled, results)), self._names, made)
        fork.holder[fork.place] = made["way"]
        self._numbers[:] = map(value_of, results)
        return then


@lru_cache(4096)
def _compiled(source: str) -> Any:
    """Many ways differ only in where they lead."""
    return compile(source, "<shortcut>", "exec")
