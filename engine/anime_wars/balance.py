"""Anime Wars in the balance lab."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from msgspec.msgpack import encode

from engine.anime_wars.catalogue import STATS, Catalogue, Stat
from engine.anime_wars.characters import BEST_STAT, POINTS, PURSE
from engine.anime_wars.combat.fighter import ATTACK
from engine.anime_wars.orders import ROUNDS, Action, BattleList, Conditional
from engine.anime_wars.powers import is_hostile
from engine.anime_wars.ring import Variant, ring_of
from engine.dice import QuickDice
from engine.lab import HURT, Build, Lab, Match, Trial, sides

BUILDS: list[Build] = [
    build for build in product(range(1, BEST_STAT + 1), repeat=len(STATS)) if sum(build) == len(STATS) + POINTS
]


class BalanceLab(Lab):
    stats, builds = [stat.upper() for stat in STATS], BUILDS
    field, gear = f"Each of the {len(BUILDS)} legal builds", "unarmed"
    caveat = ", which makes no use of CHA or MEC"

    def __init__(self, rules: object, catalogue: Catalogue) -> None:
        self.catalogue, self.shop = catalogue, f"What the first {PURSE} credits buy at {catalogue.house.start}"
        self.packed = encode(catalogue)

    def describe(self, build: Build) -> str:
        return " ".join(f"{stat} {score}" for stat, score in zip(self.stats, build, strict=True))

    def describe_match(self, match: Match) -> str:
        return sides(["".join(map(str, build)) for build in match])

    def stage(self, match: Match, variant: Variant | None = None) -> Callable[[QuickDice], float]:
        return ring_of(self.packed, encode(variant or Variant())).bout(match)

    def score(self, bout: Callable[[QuickDice], float], dice: QuickDice) -> float:
        return bout(dice)

    def raises(self) -> list[Trial]:
        return [Trial(stat.upper(), Variant(raised=stat)) for stat in STATS]

    def actions(self) -> Iterator[Trial]:
        return actions(self.catalogue)

    def purchases(self) -> Iterator[Trial]:
        return purchases(self.catalogue)


def eligible(needs: dict[Stat, int]) -> list[Build]:
    return [build for build in BUILDS if all(build[STATS.index(stat)] >= least for stat, least in needs.items())]


def cycle(*actions: Action) -> BattleList:
    return BattleList({number + 1: actions[number % len(actions)] for number in range(ROUNDS)})


def opening(action: Action) -> BattleList:
    return BattleList({1: action, 2: ATTACK})


def when_hurt(action: Action) -> BattleList:
    return BattleList(conditions=(Conditional("hp%", action, below=HURT),))


def actions(catalogue: Catalogue) -> Iterator[Trial]:
    alone = {
        "Block every round": cycle(Action("block")),
        "Dodge every round": cycle(Action("dodge")),
        "Block when hurt": when_hurt(Action("block")),
        "Dodge when hurt": when_hurt(Action("dodge")),
        "Flee when hurt": when_hurt(Action("flee")),
        "Feat Point: double damage": opening(Action("attack", feat="damage")),
        "Feat Point: +4 to hit": opening(Action("attack", feat="check")),
        "Feat Point: double evasion": opening(Action("attack", feat="evasion")),
        "Feat Point: recover HP when hurt": when_hurt(Action("attack", feat="hp")),
    }
    for label, orders in alone.items():
        yield Trial(label, Variant(orders))
    beside_an_ally = {
        "In pairs: aid accuracy every round": cycle(Action("aid", "Ally", bonus="acc")),
        "In pairs: aid evasion every round": cycle(Action("aid", "Ally", bonus="eva")),
        "In pairs: guard every round": cycle(Action("guard", "Ally")),
    }
    for label, orders in beside_an_ally.items():
        yield Trial(label, Variant(orders), in_pairs=True)
    charming = partial(Trial, able=eligible({"cha": BEST_STAT}))
    yield charming("CHA 4: feint and attack in turn", Variant(cycle(Action("feint"), ATTACK)))
    yield charming("CHA 4: intimidate and attack in turn", Variant(cycle(Action("intimidate"), ATTACK)))
    yield charming("CHA 4, in pairs: feint every round", Variant(cycle(Action("feint"))), in_pairs=True)
    yield charming("CHA 4, in pairs: lead, then attack", Variant(opening(Action("lead"))), in_pairs=True)
    if blades := [item for item in catalogue.items.values() if item.weapon and item.worn == "hand"]:
        pair = (min(blades, key=lambda item: item.price).name,) * 2
        both = cycle(Action("attack", style="two weapons"))
        yield Trial(f"Two weapons ({pair[0]})", Variant(both, pair), Variant(items=pair))


def purchases(catalogue: Catalogue) -> Iterator[Trial]:
    """What a new character can buy on the spot, and use in a duel."""
    start = catalogue.place(catalogue.house.start)
    for item in (catalogue.items[name] for name in start.sells if name in catalogue.items):
        use = Action("use", using=(item.name,))
        orders = BattleList() if item.worn else opening(use) if is_hostile(item, catalogue) else when_hurt(use)
        if item.price <= PURSE and (is_hostile(item, catalogue) or item.heal or item.worn not in (None, "bag")):
            yield Trial(f"{item.name}, {item.price}c", Variant(orders, items=(item.name,)))
    for skill in (catalogue.skills[name] for name in start.teaches if name in catalogue.skills):
        hostile = is_hostile(skill, catalogue)
        cast = Action("cast", using=(skill.name,), casts=2 if hostile else 1)
        if skill.price <= PURSE and (hostile or skill.heal) and eligible(skill.needs):
            variant = Variant(cycle(cast) if hostile else when_hurt(cast), skills=(skill.name,))
            yield Trial(f"{skill.name}, {skill.price}c", variant, able=eligible(skill.needs))
