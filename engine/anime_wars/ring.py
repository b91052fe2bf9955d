"""Where the balance lab's new characters fight, for all the nights that the house allows and by the same lists."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import attrgetter
from typing import Any

from msgspec import Struct, msgpack
from msgspec.structs import replace

from engine.anime_wars.battles.staging import spawn
from engine.anime_wars.catalogue import STATS, Catalogue, Stat
from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.assembly import assemble
from engine.anime_wars.combat.fight import play_out
from engine.anime_wars.combat.fighter import Entrant, Fighter, Footing
from engine.anime_wars.combat.odds import NightShortcuts
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.combat.world import open_arena
from engine.anime_wars.gear import receive
from engine.anime_wars.orders import ROUNDS, BattleList
from engine.anime_wars.sheet import Sheet
from engine.dice import QuickDice
from engine.lab import NAMES, Build, Match
from engine.shortcuts.lessons import Unknown

SCORES = (1, 9)  # every stat here is within these
_scores = attrgetter(*STATS)


class Variant(Struct, frozen=True):
    """How a fighter differs from a new character who only attacks."""

    orders: BattleList = BattleList()
    items: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    raised: Stat | None = None


def score(arena: Arena) -> float:
    return 0.5 if arena.winner is None or arena.fighters[0].fled else 1 - arena.winner


class Ring:
    def __init__(self, catalogue: Catalogue, variant: Variant) -> None:
        self.catalogue, self.variant = catalogue, variant
        alike = Variant(BattleList(conditions=variant.orders.conditions), variant.items, variant.skills)
        sides = [[self.entrant(name, (1,) * len(STATS), alike)] for name in NAMES[0]]
        setup = assemble(sides, [], catalogue, spawn, "", lethal=True)
        self.setup = replace(setup, last_round=ROUNDS * catalogue.house.nights)
        self.duels = _duels(msgpack.encode(self.setup))
        self.fighter = cache(self._fighter)

    def entrant(self, name: str, build: Build, variant: Variant) -> Entrant:
        variant = variant if name == "Me" else Variant()
        scores = {stat: score + (stat == variant.raised) for stat, score in zip(STATS, build, strict=True)}
        sheet = replace(Sheet(name=name, skills=list(variant.skills)), **scores)
        sheet.hp, sheet.pp, sheet.fp = sheet.max_hp, sheet.max_pp, sheet.max_fp
        for item in variant.items:
            receive(sheet, item, self.catalogue)
        return Entrant(sheet=sheet, orders=variant.orders, footing=Footing())

    def _fighter(self, name: str, build: Build) -> Fighter:
        fighter = self.setup.fighter(self.entrant(name, build, self.variant), side=name not in ("Me", "Ally"))
        return replace(fighter, init=fighter.profile.init)

    def bout(self, match: Match) -> Callable[[QuickDice], float]:
        fighters = list(map(self.fighter, NAMES[len(match) // 2 - 1], match))
        if len(fighters) > 2 or self.setup.creatures:
            return lambda dice: score(play_out(open_arena(self.setup, dice, None, fighters)))
        return self.duels.between(*fighters)


class Duels(NightShortcuts):
    """The stats are among its numbers, so that what one duel teaches serves every build."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.first_key, numbers = self.pack(self.opening())
        self.first_moment = numbers[-2:]

    def between(self, me: Fighter, foe: Fighter) -> Callable[[QuickDice], Any]:
        numbers = [*self.numbers_of(me), *self.numbers_of(foe), *self.first_moment]
        return partial(self.outcome_from, self.first_key, numbers)

    def outcome(self, arena: Arena) -> Any:
        return score(arena)

    def numbers_of(self, me: Fighter) -> tuple[Any, ...]:
        return *super().numbers_of(me), me.init, *_scores(me.sheet)

    def with_numbers(self, me: Fighter, take: Callable[[], Any]) -> Fighter:
        me = replace(super().with_numbers(me, take), init=take(), profiles={})
        scores = {stat: take() for stat in STATS}
        for number in scores.values():
            if isinstance(number, Unknown):
                number.bounds = SCORES
        me.alter(self.setup.catalogue, **scores)
        me.defences = me.profile
        return me


@lru_cache(64)
def ring_of(catalogue: bytes, variant: bytes) -> Ring:
    """Each process keeps its own from one task to the next."""
    return Ring(msgpack.decode(catalogue, type=Catalogue), msgpack.decode(variant, type=Variant))


@lru_cache(64)
def _duels(setup: bytes) -> Duels:
    return Duels(msgpack.decode(setup, type=Setup))
