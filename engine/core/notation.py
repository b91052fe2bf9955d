"""The ways in. Each compiles a text once for a vocabulary, or raises `BadNotation`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from lark import Tree
from msgspec import Struct

from engine.core.faults import BadNotation, Node
from engine.core.formulas import RANDOM, contains, mentions
from engine.core.interrupts import Compiler
from engine.core.scope import Formula, NotationScope, Vocabulary
from engine.core.steps import attach_otherwise
from engine.core.syntax import parse
from engine.core.traits import Cost, Moment, Trigger
from engine.core.wording import plain_words

_CACHED = 1024


class Test(Struct, frozen=True):
    __test__ = False  # not one of pytest's

    holds: Callable[[NotationScope], bool]
    words: str
    mentions: frozenset[str]
    has_dice: bool


class Effects(Struct, frozen=True):
    run: Callable[[NotationScope], object]
    words: str
    mentions: frozenset[str]
    # What it does to the chosen target, from which a game can tell a foe's power from a friend's. Each is a verb
    # ("damage", "gain", "lose", "set", "apply", "inflict", "grant", "cure", or a deed) and its element, pool or
    # condition.
    aimed: frozenset[tuple[str, str]]


def _tree(text: str, start: str, vocabulary: Vocabulary) -> Any:
    tree = parse(text, start, vocabulary)
    for node in list(tree.iter_subtrees()):
        if node.data in ("effects", "triggers"):
            node.children = list(attach_otherwise(text, node.children))
    return tree


@lru_cache(_CACHED)
def formula(text: str, vocabulary: Vocabulary) -> Formula:
    return Compiler(text, vocabulary).formula(_tree(text, "formula", vocabulary).children[0])


def leading_formula(text: str, vocabulary: Vocabulary) -> tuple[Formula, str]:
    """The formula that a text begins with, and the rest: "1d20+5 Perception"."""
    try:
        return formula(text, vocabulary), ""
    except BadNotation as fault:
        try:
            leading = formula(text[: fault.start], vocabulary)
        except BadNotation:
            raise fault from None
    return leading, text.partition(leading.text)[2].strip()


@lru_cache(_CACHED)
def test(text: str, vocabulary: Vocabulary) -> Test:
    node = _tree(text, "test", vocabulary).children[0]
    holds, has_dice = Compiler(text, vocabulary).holds(node), contains(node, *RANDOM)
    return Test(holds, plain_words(node), mentions(node), has_dice)


@lru_cache(_CACHED)
def effects(text: str, vocabulary: Vocabulary) -> Effects:
    node, steps = _tree(text, "effects", vocabulary), Compiler(text, vocabulary)
    return Effects(steps.compile(node), plain_words(node), mentions(node), frozenset(steps.aimed))


@lru_cache(_CACHED)
def triggers(text: str, vocabulary: Vocabulary) -> tuple[Trigger, ...]:
    """Each runs from its moment to the next one's."""
    groups: list[list[Node]] = []
    for sentence in _tree(text, "triggers", vocabulary).children:
        if sentence.data == "trigger":
            groups.append([])
        groups[-1].append(sentence)
    return tuple(_trigger(Compiler(text, vocabulary), *group) for group in groups)


def _trigger(steps: Compiler, head: Any, *rest: Node) -> Trigger:
    once, when, also_once, first = head.children
    steps.aiming = False  # nobody chooses a target
    moment, check = when.children if when.data == "moment" else (Moment.CHANGE, when.children[0])
    if moment is Moment.CHANGE and contains(check, *RANDOM):
        raise steps.fault(check, '"when" watches for a change, and rolls no dice: try "each round if ..."')
    if moment == Moment.ATTACKED and not steps.vocabulary.interruptible:
        raise steps.fault(when, "in this game no trigger comes before the damage", "when hit")
    steps.moment = Moment(moment)
    whole: Node = Tree("effects", [head, *rest])
    holds, run = check and steps.holds(check), steps.chain(head, first, *rest)
    return Trigger(Moment(moment), bool(once or also_once), holds, run, plain_words(whole), mentions(whole))


@lru_cache(_CACHED)
def cost(text: str, vocabulary: Vocabulary) -> Cost:
    """As in "3 PP and 1 FP"."""
    node, steps = _tree(text, "cost", vocabulary), Compiler(text, vocabulary)
    if contains(node, *RANDOM):
        raise steps.fault(node, 'a cost is known beforehand: for dice, add an effect such as "lose 1d4 HP"')
    payments = [payment.children for payment in node.children]
    return Cost(tuple((steps.pool(pool), steps.formula(amount)) for amount, pool in payments), plain_words(node))
