"""A game's rules, as one file gives them. docs/rulebook-reference.md is the manual."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from engine.names import slug
from engine.turns.entries import Bonus, Few, Move, Value, Words, several
from engine.values import Amount, Positive

XP, LEVEL, ROLL_AGAIN = "XP", "Level", "roll again"


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Chosen(Part, frozen=True, kw_only=True):
    """What a form may choose."""

    range: tuple[Bonus, Bonus] | None = None
    roll: str = ""  # dice that settle it instead, when the character is approved
    cost: Annotated[float, Meta(ge=0)] = 1  # of the budget, for each point
    was: str = ""  # its name when the game began, under which the sheets keep it
    also: Words = ""  # other ways to write its name


class Stat(Chosen, frozen=True, kw_only=True):
    start: Bonus | str | None = None  # a number, dice, or one of the choices
    choices: tuple[str, ...] = ()

    @property
    def default(self) -> int | str:
        if self.start is not None:
            return self.start
        return "" if self.choices else min(max(0, self.range[0]), self.range[1]) if self.range else 0


class Pool(Chosen, frozen=True, kw_only=True):
    size: Amount | str | None = None  # with neither this nor a range, it has no limit
    start: Amount | None = None  # if not full
    refills: Literal["night", "battle", "turn", "never"] = "night"
    rest: str = ""  # how much comes back in a night, if not all
    saves: Few = 1  # with what earlier turns have left, it holds so many times its size

    @property
    def limited(self) -> bool:
        return self.size is not None or self.range is not None


class Turns(Part, frozen=True, kw_only=True):
    pace: Literal["one at a time", "together"] = "one at a time"
    order: str = ""  # the highest goes first
    ties: str = ""  # a second formula, or "roll again"
    each_round: bool = False
    simultaneous: bool = False  # one who falls in a round of orders together still acts in it
    actions: Few | str | None = None  # 1, unless a pool refills each turn
    out: str = ""  # a test, if not that the first pool is empty
    triggers: str = ""  # everybody's
    most_rounds: Annotated[int, Meta(ge=1, le=200)] = 30


class Experience(Part, frozen=True, kw_only=True):
    reward: Amount | str = 0  # to each winner, for each beaten enemy
    next_level: Positive | str = "100 x Level"
    points: Amount = 0  # to spend on stats at each level
    last_level: Annotated[int, Meta(ge=1, le=1000)] = 1000


class Money(Part, frozen=True, kw_only=True):
    name: str = "Gold"
    start: Amount = 0
    reward: Amount | str = 0


class Creation(Part, frozen=True, kw_only=True):
    points: Amount | None = None
    items: Amount | None = None  # the most that a form may choose
    skills: Amount | None = None
    starts_with: Words = ""


class Rulebook(Part, frozen=True, kw_only=True, dict=True):
    name: str
    about: str = ""
    freeform: bool = False  # sheets hold whatever their forms say, and the GM tells what a turn comes to
    retired: Words = ""  # stats and pools that sheets may still hold
    creation: Creation = Creation()
    stats: dict[str, Stat] = {}
    derived: dict[str, int | str] = {}
    pools: Annotated[dict[str, Pool], Meta(min_length=1)]  # the first is health
    turns: Turns = Turns()
    actions: dict[str, Move] = {}
    values: dict[str, Value] = {}  # those that a weapon, skill or action may have, and their defaults
    ranks: tuple[str, ...] = ()  # the words that their tables go by, which the parser gathers
    experience: Experience | None = None
    money: Money | None = None
    settings: dict[str, bool | int | str] = {}  # the house rules that a game's own verbs go by

    @cached_property
    def health(self) -> str:
        return next(iter(self.pools))

    @cached_property
    def points(self) -> str:
        """The pool that pays for a turn's actions, if there is one."""
        return next((name for name, pool in self.pools.items() if pool.refills == "turn"), "")

    @cached_property
    def together(self) -> bool:
        return self.turns.pace == "together"

    @cached_property
    def all_pools(self) -> dict[str, Pool]:
        """XP and money can be spent and won like any other."""
        purses = {XP: 0} if self.experience else {}
        purses |= {self.money.name: self.money.start} if self.money else {}
        return self.pools | {
            name: Pool(start=start, refills="never") for name, start in purses.items() if name not in self.pools
        }

    @property
    def rewards(self) -> dict[str, int | str]:
        """What a beaten enemy pays, by pool."""
        rewards = {XP: self.experience.reward} if self.experience else {}
        return rewards | ({self.money.name: self.money.reward} if self.money else {})

    @property
    def labels(self) -> list[str]:
        """The stats that are words."""
        return [name for name, stat in self.stats.items() if stat.choices]

    @property
    def formulas(self) -> set[str]:
        """The values that are worked out from others."""
        dice = {name for name, stat in self.stats.items() if isinstance(stat.default, str) and not stat.choices}
        return dice | {*self.derived}

    @property
    def chosen(self) -> dict[str, tuple[str, Stat | Pool]]:
        """What a form chooses, each with its field."""
        pools = {name: (self.size_field(name), pool) for name, pool in self.pools.items() if pool.range}
        stats = {name: (self.field(name), stat) for name, stat in self.stats.items() if stat.range or stat.choices}
        return {**pools, **stats}

    @property
    def rolled(self) -> dict[str, tuple[str, str]]:
        """What is rolled for a new character, each with its field and its dice."""
        pools = {name: (self.size_field(name), pool.roll) for name, pool in self.pools.items() if pool.roll}
        return pools | {name: (self.field(name), stat.roll) for name, stat in self.stats.items() if stat.roll}

    def value(self, name: str, given: Value) -> Value:
        """Of an entry. Where the default is words, so is any text."""
        return (
            several(str(given) if isinstance(given, int) else given) if isinstance(self.values[name], tuple) else given
        )

    def field(self, name: str) -> str:
        """Where a sheet keeps a stat or a pool. Health and money can be renamed without stranding it."""
        if name == self.health or (self.money and name == self.money.name):
            return "hp" if name == self.health else "money"
        part = self.stats.get(name) or self.pools.get(name)
        return slug((part and part.was) or name)

    def size_field(self, pool: str) -> str:
        """A pool that refills each turn is nothing between battles, so a sheet holds only its size."""
        return self.field(pool) if pool == self.points else f"max_{self.field(pool)}"

    def like(self, *kinds: str) -> Move | None:
        """The first action of the first of these kinds that the game has."""
        return next((move for kind in kinds for move in self.actions.values() if move.like == kind), None)


def filled(source: Mapping[str, Any], house: Struct) -> Rulebook:
    """With each house rule in the place of its $name."""
    text, settings = msgspec.json.encode(source).decode(), asdict(house)
    text = re.sub(
        r'"\$(\w+)"', lambda found: msgspec.json.encode(settings.get(found[1], found[0][1:-1])).decode(), text
    )
    return msgspec.json.decode(
        re.sub(r"\$(\w+)", lambda found: str(settings.get(found[1], found[0])), text), type=Rulebook
    )
