"""One step being played, and written down as Python. No text of a user's goes into that, only whole numbers."""

import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import floor
from typing import Any

from engine.dice import Die

ANY = (-(10**15), 10**15)  # the bounds of a number of which nothing is known
LONGEST = 30  # a longer expression gets a name, so that it is worked out only once
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
}


class Replay:
    """Dice that begin with the faces that have already been rolled."""

    def __init__(self, faces: Iterable[int], random: Callable[[], float]) -> None:
        self.faces, self.random = iter(faces), random

    def of(self, moment: object, actor: str) -> Die:
        return self.die

    def die(self, sides: int) -> int:
        return next(self.faces, 0) or floor(self.random() * sides) + 1


class Lesson:
    """In what it writes, `n` holds the state's numbers, `k` the constants, and `forks` the way on from each test."""

    def __init__(self, numbers: list[Any], constants: list[Any], dice: Replay) -> None:
        self.constants, self.dice = constants, dice
        self.given = [Unknown(self, f"n[{place}]", number) for place, number in enumerate(numbers)]
        self.lines: list[str] = []
        self.rolled: list[str] = []
        self.forks: dict[int, int] = {}  # the line of each test, and that at which another way would go on
        self.known: dict[str, Any] = {}  # what the tests have shown

    def of(self, moment: object, actor: str) -> Die:
        return self.die

    def die(self, sides: int) -> Any:
        sides, name = int(sides), f"d{len(self.rolled)}"
        self.rolled.append(name)
        self.lines.append(f"{name} = floor(random() * {sides}) + 1")
        return Unknown(self, name, self.dice.die(sides), (1, sides))

    def written(self, value: Any) -> str:
        if isinstance(value, Unknown):
            return value.source
        if isinstance(value, int):
            return f"({value})"
        if value not in self.constants:
            self.constants.append(value)
        return f"k[{self.constants.index(value)}]"

    def result(self, source: str, value: Any, bounds: tuple[Any, Any] = ANY) -> Any:
        if bounds[0] == bounds[1]:
            return value
        if len(source) > LONGEST:
            self.lines.append(f"v{len(self.lines)} = {source}")
            source = f"v{len(self.lines) - 1}"
        return Unknown(self, source, value, bounds)

    def work(self, left: Any, sign: str, right: Any) -> Any:
        """Each operation is at its least and most at the operands' bounds, except that `==` may hold between them."""
        left, right, operation = settled(left), settled(right), OPERATIONS[sign]
        value = operation(value_of(left), value_of(right))
        if not (isinstance(left, Unknown) or isinstance(right, Unknown)):
            return value
        if sign in "+-" and not isinstance(right, Unknown) and right == 0:
            return left
        source, (a, b) = f"({self.written(left)} {sign} {self.written(right)})", map(bounds_of, (left, right))
        if not (a and b) or (sign == "//" and b[0] <= 0 <= b[1]):
            return self.result(source, value)
        ends = [False, a[0] <= b[1] and b[0] <= a[1]] if sign == "==" else [operation(*at) for at in product(a, b)]
        return self.result(source, value, (min(ends), max(ends)))

    def test(self, number: "Unknown") -> bool:
        holds = bool(number.value)
        if (key := f"bool {number.source}") not in self.known:
            self.known[key] = holds
            self.fork(f"not {number.source}" if holds else number.source, len(self.lines) + 1)
        return holds

    def pin(self, number: "Unknown") -> None:
        """Another way tests for its own value in turn."""
        self.known[number.source] = number.value
        self.fork(f"{number.source} != {self.written(number.value)}", len(self.lines))

    def fork(self, test: str, resumes: int) -> None:
        line = len(self.lines)
        self.forks[line] = resumes
        self.lines.append(f"if {test}: return forks[{line}]({', '.join(self.rolled)})")

    def source(self, begins: int, rolled: int, results: list[Any]) -> str:
        """A function that begins at that line, and is given the dice that were rolled before it."""
        lines = [line for line in self.lines[:begins] if line.startswith("v")] + self.lines[begins:]
        new = {f"n[{place}]": self.written(result) for place, result in enumerate(results)}
        if len(results) != len(self.given):
            lines.append(f"n[:] = {', '.join(new.values())},")
        elif changed := {place: source for place, source in new.items() if source != place}:
            lines.append(f"{', '.join(changed)} = {', '.join(changed.values())}")
        head = f"def way({', '.join([*self.rolled[:rolled], 'forks=forks', 'then=then'])}):"
        return "\n    ".join([head, *lines, "return then"])


class Unknown:
    """It acts as its value does, and notes what is done with it. What it cannot note makes it test for that value."""

    __slots__ = ("bounds", "lesson", "source", "value")

    def __init__(self, lesson: Lesson, source: str, value: Any, bounds: tuple[Any, Any] = ANY) -> None:
        self.lesson, self.source, self.value, self.bounds = lesson, source, value, bounds

    def __add__(self, other: Any) -> Any:
        return self.lesson.work(self, "+", other)

    def __sub__(self, other: Any) -> Any:
        return self.lesson.work(self, "-", other)

    def __rsub__(self, other: Any) -> Any:
        return self.lesson.work(other, "-", self)

    def __mul__(self, other: Any) -> Any:
        return self.lesson.work(self, "*", other)

    def __floordiv__(self, other: Any) -> Any:
        return self.lesson.work(self, "//", other)

    def __rfloordiv__(self, other: Any) -> Any:
        return self.lesson.work(other, "//", self)

    def __neg__(self) -> Any:
        return 0 - self

    def __floor__(self) -> Any:
        return self // 1

    def __lt__(self, other: Any) -> Any:
        return self.lesson.work(self, "<", other)

    def __le__(self, other: Any) -> Any:
        return self.lesson.work(self, "<=", other)

    def __gt__(self, other: Any) -> Any:
        return self.lesson.work(other, "<", self)

    def __ge__(self, other: Any) -> Any:
        return self.lesson.work(other, "<=", self)

    def __eq__(self, other: object) -> Any:
        return other is not None and self.lesson.work(self, "==", other)

    def __bool__(self) -> bool:
        return self.lesson.test(self)

    def __index__(self) -> int:
        return int(exact(self))

    def __hash__(self) -> int:
        return hash(exact(self))

    __radd__, __rmul__ = __add__, __mul__

    # It may also be a tuple, such as an order of turns, whose length may be asked only if the state's key settles it.

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, place: Any) -> Any:
        return self.lesson.result(f"{self.source}[{self.lesson.written(place)}]", self.value[value_of(place)])

    def __iter__(self) -> Iterator[Any]:
        yield from exact(self)


def exact(value: Any) -> Any:
    if isinstance(value := settled(value), Unknown):
        if isinstance(value.value, bool):
            return bool(value)
        value.lesson.pin(value)
    return value_of(value)


def settled(value: Any) -> Any:
    return value.lesson.known.get(value.source, value) if isinstance(value, Unknown) else value


def value_of(value: Any) -> Any:
    return value.value if isinstance(value, Unknown) else value


def bounds_of(value: Any) -> tuple[Any, Any] | None:
    """None for what is no number."""
    if isinstance(value_of(value), str | tuple):
        return None
    return value.bounds if isinstance(value, Unknown) else (value, value)
