"""A scene fought very many times, by shortcuts through what has been seen before. No rule knows of this."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, get_type_hints

import msgspec
from msgspec.structs import replace

from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.fight import agenda, fight, step
from engine.anime_wars.combat.fighter import ATTACK, Craft, Fighter
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.combat.stock import take_stock
from engine.anime_wars.combat.world import open_arena
from engine.anime_wars.vehicle import Vehicle
from engine.dice import NO_DICE, Dice, Die, QuickDice
from engine.shortcuts import MOST_KEPT, Shortcuts
from engine.shortcuts.lessons import exact

MOST_FIGHTERS = 8  # with more, a step too seldom goes the same way twice

# Of a fighter's fields, one that is not named here goes into the key.
NUMBERS = ("hp", "pp", "fp", "unseen", "feinted", "intimidated", "target", "struck_by")
UNASKED = ("acted", "beaten", "patients", "die")
FIXED = ("name", "side", "init", "ruled", "conditionals", "after", "unled", "profiles")
FOLLOWING = ("plan", "sheet", "profile", "defences", "ride")  # from what is altered, and from who is aboard
KEPT = [field for field in Fighter.__struct_fields__ if field not in NUMBERS + UNASKED + FIXED + FOLLOWING]
ALTERED = ("equipped", "items", "conditions", "aboard", "aboard_with", "seat")
_hints = get_type_hints(Fighter)
_numbers, _kept, _altered = attrgetter(*NUMBERS), attrgetter(*KEPT), attrgetter(*ALTERED)


class CraftKey(msgspec.Struct, array_like=True):
    vehicle: Vehicle
    working: bool
    aboard: list[str]
    crew: list[str]
    manned: set[str]
    eva: int
    reduction: int


class Key(msgspec.Struct, array_like=True):
    left: int  # of the round's steps
    tied: bool
    memories: dict[str, set[str]]
    kept: list[tuple[*(_hints[field] for field in KEPT)]]  # type: ignore[valid-type]
    altered: list[Any]
    crafts: list[CraftKey]


_encode = msgspec.msgpack.Encoder(enc_hook=exact, order="deterministic").encode
_decode = msgspec.msgpack.Decoder(Key).decode


class End(NamedTuple):
    winner: int | None
    over: bool


def fights(setup: Setup, dice: QuickDice, battles: int) -> Iterator[Any]:
    """Only who has won, and whether it is over, can be read from these."""
    if setup.creatures or len(setup.names) > MOST_FIGHTERS:  # a summons would need numbers of its own
        return (fight(setup, dice, None) for _ in range(battles))
    return _shortcuts(msgspec.json.encode(setup)).outcomes(dice, battles)


@lru_cache(maxsize=1)
def _shortcuts(setup: bytes) -> "NightShortcuts":
    """One batch of battles learns from the last."""
    return NightShortcuts(msgspec.json.decode(setup, type=Setup))


class Plan(msgspec.Struct):
    """It asks only which action a round has, so that what one round teaches serves all that are like it."""

    actions: Any

    def __getitem__(self, place: Any) -> Any:
        return exact(self.actions[place])


class Watched:
    """Dice that tell whether they have been rolled."""

    def __init__(self, dice: Dice) -> None:
        self.roll, self.rolled = dice.of(0, ""), False

    def of(self, moment: object, actor: str) -> Die:
        return self.die

    def die(self, sides: int) -> int:
        self.rolled = True
        return self.roll(sides)


class NightShortcuts(Shortcuts[Arena]):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.decoded = lru_cache(MOST_KEPT)(self.decode)
        super().__init__()

    def opening(self) -> Arena:
        arena = open_arena(self.setup, NO_DICE, None)
        take_stock(arena)
        return arena

    def plainly(self, dice: Dice) -> End:
        return self.outcome(fight(self.setup, dice, None))

    def step(self, arena: Arena, dice: Dice) -> bool:
        """As far as somebody's rolls, and on until everybody's defences are up to date."""
        watched = arena.dice = Watched(dice)
        for me in arena.fighters:
            me.die = watched.die
        while arena.goes_on:
            if watched.rolled and all(me.defences is me.profile for me in arena.fighters):
                return True
            step(arena)
        return False

    def outcome(self, arena: Arena) -> End:
        return End(arena.winner, arena.over)

    def pack(self, arena: Arena) -> tuple[bytes, list[Any]]:
        fighters, crafts = arena.fighters, arena.crafts.values()
        for me in fighters:
            if not (me.verb or arena.triggers):  # a trigger may yet strike the action's target
                me.action = ATTACK
        key = Key(
            len(arena.agenda),
            arena.tied,
            arena.memories,
            list(map(_kept, fighters)),
            [_altered(me.sheet) for me in fighters],
            list(map(craft_key, crafts)),
        )
        numbers = [*map(self.numbers_of, fighters), *((craft.hp, craft.unseen) for craft in crafts)]
        return _encode(key), [*chain.from_iterable(numbers), arena.round, arena.pace]

    def numbers_of(self, me: Fighter) -> tuple[Any, ...]:
        return *_numbers(me), me.plan.actions if isinstance(me.plan, Plan) else me.plan

    def with_numbers(self, me: Fighter, take: Callable[[], Any]) -> Fighter:
        return replace(me, **{field: take() for field in NUMBERS}, plan=Plan(take()))

    def unpack(self, packed: bytes, numbers: list[Any]) -> Arena:
        (key, fighters), take = self.decoded(packed), iter(numbers).__next__
        arena = open_arena(self.setup, NO_DICE, None, [self.with_numbers(me, take) for me in fighters])
        (arena.round, arena.pace), arena.tied = numbers[-2:], key.tied
        arena.memories = {name: set(memory) for name, memory in key.memories.items()}
        arena.agenda = agenda(arena)[-key.left :] if key.left else []
        for craft, kept in zip(arena.crafts.values(), key.crafts, strict=True):
            craft.vehicle, craft.working = kept.vehicle.copy(), kept.working
            craft.make = craft.vehicle.make(arena.catalogue)
            craft.vehicle.hull, craft.unseen, craft.manned = take(), take(), set(kept.manned)
            craft.aboard, craft.crew = ([arena.named[name] for name in names] for names in (kept.aboard, kept.crew))
            craft.eva, craft.reduction = kept.eva, kept.reduction
        return arena

    def decode(self, packed: bytes) -> tuple[Key, list[Fighter]]:
        key = _decode(packed)
        fighters = list(map(replace, self.setup.fighters))
        for me, kept, altered in zip(fighters, key.kept, key.altered, strict=True):
            for field, value in zip(KEPT, kept, strict=True):
                setattr(me, field, value)
            me.alter(self.setup.catalogue, **dict(zip(ALTERED, altered, strict=True)))
            me.defences = me.profile
        return key, fighters


def craft_key(craft: Craft) -> CraftKey:
    aboard, crew = ([me.name for me in some] for some in (craft.aboard, craft.crew))
    vehicle = replace(craft.vehicle, hull=0)
    return CraftKey(vehicle, craft.working, aboard, crew, craft.manned, craft.eva, craft.reduction)
