"""A fight as it stands. With its `Book` it holds all that the rules need, so that a record depends on nothing else."""

from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec import Struct

from engine.turns.entries import BookEntry, Value
from engine.turns.orders import Range, Turn

Exit = Literal["fled", "dragged", "dragging", "yielded", "withdrawn"]


class Modifier(Struct, frozen=True, omit_defaults=True):
    """Something that adds to a value and is no condition, such as the GM's "+2 for high ground"."""

    reason: str
    amount: int
    turns: int | None = None  # none lasts the battle, and 0 until its holder's next turn begins
    value: str = ""  # none is for the game itself to apply


class Held(Struct, frozen=True, omit_defaults=True):
    """A condition, or a change to a value such as "+2 STR". It ends when its moment has come `count` times."""

    name: str
    count: int = 1
    moment: Literal["round end", "turn start", "turn end", "battle end", "never"] = "never"
    whose: str = ""  # turns
    change: tuple[str, int] | None = None


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """What a sheet brings to a fight."""

    name: str
    values: dict[str, Value]  # its stats, its level, and "max HP" for each pool, all before any bonus
    items: dict[str, BookEntry] = {}
    skills: dict[str, BookEntry] = {}
    tactics: Turn = ()  # only of a creature that is summoned

    @cached_property
    def kits(self) -> dict[object, Any]:
        """Each is worked out once, for any number of fights."""
        return {}


class Fighter(Struct, kw_only=True, omit_defaults=True, eq=False, dict=True):
    profile: Profile
    name: str
    side: int
    hp: int  # the first pool, whatever it is called
    pools: dict[str, int] = {}  # the others
    items: tuple[str, ...] = ()
    held: tuple[Held, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    standing: bool = True
    within_reach: bool = True  # one who has fallen may still be hit or healed in some games
    left: Exit | None = None
    summoner: str = ""
    turns: int = 0
    used: dict[str, tuple[int, ...]] = {}  # the turn of each use, or of the last if they are not counted
    fired: tuple[str, ...] = ()  # the triggers that have
    weapon: str = ""  # the last used
    chose: tuple[str, ...] = ()  # the latest action, and what it was done with
    last_target: str | None = None
    last_attacker: str | None = None
    protecting: str = ""
    bonus: int | None = None  # the GM's reward for role-play, until it is used
    acted: bool = False

    if TYPE_CHECKING:
        kit: Any = None  # what follows from all that. The arena works it out, and it is not stored

    def copy(self) -> Self:
        twin = copy(self)
        twin.pools, twin.used = self.pools.copy(), self.used.copy()
        twin.kit = getattr(self, "kit", None)
        return twin

    def level(self, pool: str) -> int:
        return self.hp if pool == self.kit.health else self.pools[pool]

    def shift(self, pool: str, amount: int) -> int:
        """Gives the change that there was room for."""
        old = self.level(pool)
        new: int = max(old, min(old + amount, self.kit.sizes[pool])) if amount > 0 else max(old + amount, 0)
        if pool == self.kit.health:
            self.hp = new
        else:
            self.pools[pool] = new
        return new - old

    @property
    def ruthless(self) -> bool:
        return bool(self.profile.values.get("ruthless"))

    @property
    def deserted(self) -> bool:
        """Such a fighter has no share in a victory (B20)."""
        return self.left in ("fled", "yielded", "withdrawn")


class FiredTriggers:
    """What the notation takes for a set. A stored set would have no lasting order, and so would seem to change."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter = fighter

    def __contains__(self, key: str) -> bool:
        return key in self.fighter.fired

    def add(self, key: str) -> None:
        self.fighter.fired += (key,)

    def discard(self, key: str) -> None:
        if key in self.fighter.fired:
            self.fighter.fired = tuple(other for other in self.fighter.fired if other != key)


class Fight(Struct, kw_only=True, omit_defaults=True):
    fighters: dict[str, Fighter]
    order: tuple[str, ...]
    begun: bool = False
    place: int = -1  # in the order
    round: int = 1
    turn: int = 0
    part: int = 0  # how many orders have been given in this turn
    done: tuple[str, ...] = ()  # the actions taken in it
    spent: int = 0  # those that were not free
    range: Range | None = None  # as the GM has fixed it
    modifiers: tuple[Modifier, ...] = ()  # everybody's
    over: bool = False
    winner: int | None = None

    def copy(self) -> Self:
        twin = copy(self)
        twin.fighters = {name: fighter.copy() for name, fighter in self.fighters.items()}
        return twin

    @property
    def sides(self) -> list[list[str]]:
        """Those who have a sheet."""
        sides: dict[int, list[str]] = {}
        for fighter in (fighter for fighter in self.fighters.values() if not fighter.summoner):
            sides.setdefault(fighter.side, []).append(fighter.name)
        return [sides[place] for place in sorted(sides)]

    @property
    def actor(self) -> Fighter:
        return self.fighters[self.order[self.place]]

    @property
    def moved(self) -> bool:
        return bool(self.done)

    @property
    def fallen(self) -> tuple[str, ...]:
        return tuple(name for name, fighter in self.fighters.items() if not fighter.standing)

    def allies(self, me: Fighter) -> list[Fighter]:
        """The whole side, standing or not."""
        return [other for other in self.fighters.values() if other.side == me.side]

    def enemies(self, me: Fighter) -> list[Fighter]:
        return [other for other in self.fighters.values() if other.side != me.side and other.standing]

    def judge(self) -> None:
        """It is over when only one side has anybody standing (B17), unless it never had another."""
        sides = {fighter.side for fighter in self.fighters.values() if fighter.standing}
        if len(sides) < 2 and not (sides and all(fighter.side in sides for fighter in self.fighters.values())):
            self.over, self.winner = True, next(iter(sides), None)


def with_modifier(modifiers: tuple[Modifier, ...], new: Modifier) -> tuple[Modifier, ...]:
    """Modifiers add up, but one replaces another of the same value and reason, and 0 lifts it."""
    kept = tuple(old for old in modifiers if (old.value, old.reason.casefold()) != (new.value, new.reason.casefold()))
    return (*kept, new) if new.amount else kept
