"""Dice and coins, and what a formula may ask about those that have been thrown."""

import operator
from collections.abc import Callable
from copy import copy
from fractions import Fraction
from math import floor, inf
from typing import Any, NamedTuple

from lark import Token, Tree

from engine.core.faults import Node, span
from engine.core.formulas import COMPARISONS, Formulas, Number, constant, contains, tokens
from engine.core.handfuls import FUDGE, Handful
from engine.core.limits import MOST_DICE, MOST_SIDES
from engine.core.scope import NotationScope, Vocabulary


class Roll(NamedTuple):
    name: str
    formula: Node
    is_step: bool  # made with "roll", and not with "let"


class Throws(Formulas):
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        super().__init__(text, vocabulary)
        self.rolls: list[Roll] = []
        self.flipped = False
        self.inspected: set[str] = set()  # the rolls whose single dice matter

    def natural(self, node: Node, name: Token) -> Number:
        return self.named(node, f"natural {name}")

    def last_roll(self, node: Node) -> Roll:
        """The one that "a natural 20" and a table's rows are about."""
        if not self.rolls:
            raise self.fault(node, 'nothing has been rolled: begin with a step such as "roll 1d20 + 5"')
        return max(reversed(self.rolls), key=lambda roll: (roll.name == "roll", roll.is_step))

    def faces(self, node: Node) -> Callable[[NotationScope], list[int]]:
        self.inspected.add(name := self.last_roll(node).name)
        return lambda s: s.named.get(f"faces of {name}", [])

    def tally(self, node: Node, digits: Token, or_so: Token | None) -> Number:
        faces, compare, wanted = self.faces(node), COMPARISONS[or_so or "is"], floor(Fraction(digits))
        return self.noted(node, lambda s: sum(compare(face, wanted) for face in faces(s)), " [{}]")

    def showing(self, node: Node, side: str) -> Number:
        """How many of the coins that were flipped show that side."""
        if not self.flipped:
            raise self.fault(node, 'no coin has been flipped: begin with the step "flip a coin"')
        name = f"coins on {side}"
        return lambda s: s.named.get(name, 0)

    def coins(self, node: Node, side: Token) -> Number:
        return self.noted(node, self.showing(node, side), " [{}]")

    def extreme(self, node: Node, which: Token) -> Number:
        faces, pick = self.faces(node), max if "highest" in which else min
        return self.noted(node, lambda s: pick(faces(s), default=0))

    def doubled(self, node: Node, inner: Node) -> Number:
        number = self.compile(inner)

        def doubled(s: NotationScope) -> Any:
            before, s.dice_times = s.dice_times, 2
            total = number(s)
            s.dice_times = before
            return total

        return doubled

    def dice(self, node: Node, many: Node | None, kind: Node | Token, *options: Node) -> Number:
        count, end = self.within(many, 0, MOST_DICE, "a handful of dice is"), span(node)[1]
        handful = Handful(fudge=kind == "dF")
        if isinstance(kind, Token):
            sides: Number = lambda s: FUDGE if handful.fudge else 100  # noqa: E731
        else:
            sides = self.within(kind, 1, MOST_SIDES, "a die's sides are")
        worked_out = []
        for option in options:
            given = next((part for part in option.children if isinstance(part, Tree)), None)
            if given is None or given.data == "number":
                self._set(handful, option, 1 if many is None else constant(many))
            else:
                worked_out.append((option, self.compile(given)))

        def dice(s: NotationScope) -> int:
            hand = copy(handful) if worked_out else handful
            for option, number in worked_out:
                _read_with(hand, option, max(1, floor(number(s))))
            total, tell = hand.throw(s.die if s.notes is None else _noting(s), count(s) * s.dice_times, sides(s))
            if s.notes is not None:
                s.notes.append((end, f" [{tell()}]"))
            s.pips += total
            return total

        return dice

    def spread(self, node: Node, low: Token, high: Token) -> Number:
        if not (low.isdecimal() and high.isdecimal() and 0 < int(high) - int(low) < MOST_SIDES):
            raise self.fault(node, f"it takes two whole numbers, the lower first, and less than {MOST_SIDES} apart")
        below, sides = int(low) - 1, int(high) - int(low) + 1

        def spread(s: NotationScope) -> int:
            number = below + (s.die if s.notes is None else _noting(s))(sides)
            s.pips += number
            return number

        return self.noted(node, spread, " [{}]")

    def _set(self, handful: Handful, option: Node, count: int | None) -> None:
        n = next((floor(Fraction(digits)) for digits in tokens(option, "NUMBER")), 1)
        keeping = any(word.startswith("keeping") for word in tokens(option, "KEEP"))
        if option.data == "keep" and (n < 1 or (count is not None and n > count - (not keeping))):
            raise self.fault(option, f"of {count or 'these'} dice, {n} cannot be {'kept' if keeping else 'dropped'}")
        _read_with(handful, option, n)


def highest_natural(formula: Node) -> float:
    """The most that its dice can show. There is no telling, unless they are plain."""
    handfuls: list[Any] = [part.children for part in formula.find_data("dice")]
    if not handfuls or contains(formula, "spread", "doubled", "exploding"):
        return inf
    return sum(
        ((constant(many) or inf) if many else 1) * ((isinstance(sides, Tree) and constant(sides)) or inf)
        for many, sides, *_ in handfuls
    )


def _read_with(handful: Handful, option: Node, n: int) -> None:
    words = [word for word in option.children if isinstance(word, Token)]
    match option.data:
        case "keep":
            keeping, highest = words[0].startswith("keeping"), words[0].endswith("highest")
            named, others = (slice(-n, None), slice(-n)) if highest else (slice(n), slice(n, None))
            handful.keep = operator.itemgetter(named if keeping else others)
        case "edge":
            handful.edge = max if words[0] == "with advantage" else min
        case "exploding":
            handful.exploding = True
        case "rerolling":
            handful.reroll = n
        case "counting":
            compare = COMPARISONS[words[-1] if words else "is at least"]
            handful.success = lambda face: compare(face, n)


def _noting(s: NotationScope) -> Callable[[int], int]:
    def die(sides: int) -> int:
        s.faces.append(s.die(sides))
        return s.faces[-1]

    return die
