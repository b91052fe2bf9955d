"""What conditions, traits and actions share in every game: triggers, weaknesses, costs, cooldowns and uses."""

from collections.abc import Callable, Collection, Iterable, Sequence
from enum import StrEnum
from typing import Protocol

from msgspec import Struct

from engine.core.scope import Fighter, Formula, NotationScope, Pending
from engine.dice import Die

ALL = "all"  # in place of an element


class Moment(StrEnum):
    """In a trigger, the user is whoever has it, and the target is the other party, or the user if there is none."""

    BATTLE_START = "at the start of the battle"
    ROUND_START = "at the start of each round"
    ROUND_END = "at the end of each round"
    TURN_START = "at the start of each turn"
    TURN_END = "at the end of each turn"
    HITTING = "on hitting"
    MISSING = "on missing"
    ATTACKED = "when attacked"  # before the damage
    HIT = "on being hit"
    MISSED = "on being missed"
    FALLING = "on falling"
    FELLING = "on felling an enemy"
    CHANGE = "when"  # anything may have changed. A test that has become true since the last time fires


class Trigger(Struct, frozen=True):
    moment: Moment
    once: bool
    holds: Callable[[NotationScope], bool] | None
    run: Callable[[NotationScope], object]
    words: str
    mentions: frozenset[str]


def fire(
    moment: Moment,
    triggers: Iterable[tuple[str, Trigger]],
    cause: NotationScope,
    holder: Fighter,
    other: Fighter,
    *,
    dealt: int = 0,
    die: Die | None = None,
    pending: Pending | None = None,
    announce: Callable[[NotationScope, str], None] | None = None,
) -> bool:
    """Run those of a fighter's triggers, each with the name of its trait, that wait for this moment. Gives if any ran.

    They cannot loop. What a trigger does sets off only those for falling and thresholds, and none that is running.
    """
    if cause.running and moment not in (Moment.FALLING, Moment.CHANGE):
        return False
    ran = False
    for source, trigger in triggers:
        if trigger.moment is not moment or (key := f"{source}: {trigger.words}") in cause.running:
            continue
        memory, scope = cause.world.memory(holder), cause.within(holder, other, die=die)
        scope.running, scope.dealt, scope.depth, scope.pending = (*cause.running, key), dealt, 0, pending
        if key in memory and trigger.once:
            continue
        if trigger.holds and not trigger.holds(scope):
            memory.discard(key)
        elif key not in memory:
            if trigger.once or moment is Moment.CHANGE:
                memory.add(key)
            if announce:
                announce(scope, source)
            trigger.run(scope)
            ran = True
    return ran


class Vulnerable(Protocol):
    @property
    def weak_to(self) -> Collection[str]: ...
    @property
    def resists(self) -> Collection[str]: ...
    @property
    def immune(self) -> Collection[str]: ...


def scaled(damage: int, elements: Collection[str], traits: Sequence[Vulnerable]) -> int:
    """Doubled by a weakness, halved by a resistance, and nothing to the immune. Two of a kind count once."""
    weak = resistant = False
    for trait in traits:
        for element in (*elements, ALL):
            if element in trait.immune:
                return 0
            weak, resistant = weak or element in trait.weak_to, resistant or element in trait.resists
    return damage * (1 + weak) // (1 + resistant)


class Cost(Struct, frozen=True):
    payments: tuple[tuple[str, Formula], ...]  # each pool, and the amount from it
    words: str


def unready(used: Sequence[int], now: int, *, cooldown: int = 0, uses: int = 0) -> str | None:
    """Why an action must wait, given the user's turns or rounds in which it was used. A cooldown of 3 skips three."""
    if uses and len(used) >= uses:
        return "is used up"
    return "is not ready" if used and cooldown and now <= used[-1] + cooldown else None
