"""Any rulebook in the balance lab."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from engine.core import NotationScope
from engine.dice import QuickDice
from engine.errors import Fault
from engine.lab import HURT, NAMES, Build, Lab, Match, Trial, sides
from engine.turns.arena import highest
from engine.turns.builds import Axis, builds_within
from engine.turns.catalogue import Catalogue
from engine.turns.entries import several
from engine.turns.events import Ordered, Setup
from engine.turns.fighters import Fight, Fighter
from engine.turns.odds import MatchShortcuts
from engine.turns.options import THE_TARGET, WITH_A_SKILL, Option
from engine.turns.orders import Action, Turn
from engine.turns.rulebook import Stat
from engine.turns.rules import RulebookRules


class Variant(Struct, frozen=True):
    """How a fighter differs from a new character who only attacks."""

    orders: Turn = ()
    things: tuple[str, ...] = ()  # items and skills, which take the place of what the build fights with
    raised: str = ""


class BalanceLab(Lab):
    """Where weapons or skills do the fighting, a build also has one of them."""

    shop = "What a new character may choose"

    def __init__(self, rules: RulebookRules, catalogue: Catalogue) -> None:
        self.rules, self.catalogue, book = rules, catalogue, catalogue.rules
        self.ranges = {name: part for name, (_, part) in book.chosen.items() if part.range}
        self.words = {name: part.choices for name, (_, part) in book.chosen.items() if isinstance(part, Stat)}
        self.words = {name: words for name, words in self.words.items() if words}
        self.stats, self.fighter = list(self.ranges), cache(self._fighter)
        self.shortcuts: dict[object, MatchShortcuts] = {}
        self.choosable = list(self._choosable())
        self.hurt = f"my {book.health} is below {HURT}%" if book.pools[book.health].limited else "round is above 2"
        self.arms = self._arms()
        axes = [Axis(*part.range, part.cost) for part in self.ranges.values() if part.range]
        axes += [Axis(0, len(words) - 1) for words in (*self.words.values(), self.arms or [""])]
        self.builds, every = builds_within(book.creation.points, axes)
        self.field = f"Each of {'the' if every else 'a sample of'} {len(self.builds)} legal builds"
        self.gear = "each with one weapon or skill" if self.arms else "with nothing chosen but stats"
        everything = self._fighter("Me", 0, self.builds[0], Variant(things=tuple(self.choosable)))
        by_word = [self._fighter("Me", 0, build, Variant()) for build in self.builds[:: 1 if self.words else 10**9]]
        self.book = catalogue.book_for([everything, *by_word])

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (msgspec.json.encode(self.rules.source), msgspec.json.encode(self.catalogue))

    def _choosable(self) -> Iterator[str]:
        rules = self.catalogue.rules
        for table in (table for table in ("items", "skills") if getattr(rules.creation, table) != 0):
            for name, entry in getattr(self.catalogue, table).items():
                price = entry.price if entry.price is not None or table == "items" else 0
                affordable = not rules.money or (price is not None and price <= rules.money.start)
                if affordable and name not in several(rules.creation.starts_with):
                    yield name

    def _arms(self) -> list[str]:
        catalogue = self.catalogue
        if catalogue.book.plain_attack:
            return [n for n in self.choosable if n in catalogue.items and catalogue.entry(catalogue.items[n]).weapon]
        attacks = [option.name for option in self.options(*self.choosable) if option.aim == "enemy"]
        if not attacks:
            raise Fault(f"{self.rules.title} has no action or skill that does harm, so there is no fight to weigh.")
        return [name for name in attacks if name in self.choosable]

    def sheet_of(self, name: str, fields: dict[str, Any], things: tuple[str, ...]) -> Fighter:
        catalogue = self.catalogue
        things = (*things, *several(catalogue.rules.creation.starts_with))
        lists = {table: [t for t in things if t in getattr(catalogue, table)] for table in ("items", "skills")}
        return catalogue.fighter(catalogue.make_sheet({"name": name, **fields, **lists}))

    def options(self, *things: str) -> list[Option]:
        me = self.sheet_of("Me", {}, things)
        return list(self.catalogue.moderator_of(Fight(fighters={"Me": me}, order=("Me",))).repertoire.options(me))

    def _fighter(self, name: str, side: int, build: Build, variant: Variant) -> Fighter:
        chosen, numbers = self.catalogue.rules.chosen, zip(self.stats, build, strict=False)
        fields: dict[str, Any] = {chosen[stat][0]: level + (stat == variant.raised) for stat, level in numbers}
        fields |= {chosen[stat][0]: word for stat, word in zip(self.words, self.words_of(build), strict=False)}
        armed = not self.arms or any(thing in self.arms for thing in variant.things)
        fighter = self.sheet_of(name, fields, variant.things if armed else (*variant.things, self.arms[build[-1]]))
        fighter.side = side
        return fighter

    def words_of(self, build: Build) -> list[str]:
        choices = (*self.words.values(), self.arms)
        return [words[place] for words, place in zip(choices, build[len(self.stats) :], strict=True) if words]

    def describe(self, build: Build) -> str:
        numbers = " ".join(f"{stat} {level}" for stat, level in zip(self.stats, build, strict=False))
        return ", ".join(filter(None, [numbers, *self.words_of(build)]))

    def describe_match(self, match: Match) -> str:
        return sides([" ".join(["/".join(map(str, b[: len(self.stats)])), *self.words_of(b)]).strip() for b in match])

    def stage(self, match: Match, variant: Variant | None = None) -> list[Setup]:
        """Once with each side named first, since that may decide who opens."""
        size, variant = len(match) // 2, variant or Variant()
        fighters = {
            name: self.fighter(name, place // size, build, variant if name == "Me" else Variant())
            for place, (name, build) in enumerate(zip(NAMES[size - 1], match, strict=True))
        }
        ranks = list(zip(NAMES[size - 1][:size], NAMES[size - 1][size:], strict=True))
        orders = [tuple(name for rank in ranks for name in rank[::way]) for way in (1, -1)]
        tactics = {name: Ordered(variant.orders if name == "Me" else (), standing=True) for name in fighters}
        rounds = self.book.rules.turns.most_rounds
        return [Setup(self.book, Fight(fighters=fighters, order=order), (), tactics, rounds) for order in orders]

    def score(self, setups: list[Setup], dice: QuickDice) -> float:
        """For as many rounds as the rulebook allows. The sides take it in turn to be named first."""
        setups.reverse()
        setup = setups[0]
        if (kind := tuple(setup.tactics.values())) not in self.shortcuts:
            self.shortcuts[kind] = MatchShortcuts(self.catalogue.moderator, setup)
        end = self.shortcuts[kind].fight(setup, dice)
        return 0.5 if end.winner is None or "Me" in end.fled else 1 - end.winner

    def raises(self) -> list[Trial]:
        return [Trial(stat, Variant(raised=stat)) for stat in self.stats]

    def actions(self) -> Iterator[Trial]:
        plain = self.catalogue.book.plain_attack
        for option in self.options():
            move, act = option.move, action_for(option)
            if move is plain or move.like in ("yield", "end", "drag"):
                continue
            label = option.name[:1].upper() + option.name[1:]
            if move.like == "protect":
                yield Trial(f"In pairs: {option.name} every turn", Variant((Action(act.verb, "Ally"),)), in_pairs=True)
                continue
            if move.like != "flee":
                yield Trial(f"{label} whenever it can", Variant((act,)))
                yield Trial(f"{label} first, then attack", Variant((action_for(option, "round is 1"),)))
            if option.aim != "enemy":
                yield Trial(f"{label} when hurt", Variant((action_for(option, self.hurt),)))

    def purchases(self) -> Iterator[Trial]:
        for name in self.choosable:
            option = next((option for option in self.options(name) if option.name == name), None)
            heals = option and any("heal" in effects.words for effects in option.effects)
            when = None if not option or option.aim == "enemy" else self.hurt if heals else "round is 1"
            orders = (action_for(option, when),) if option else ()
            if able := [build for build in self.builds if not option or self.meets(build, option)]:
                yield Trial(name, Variant(orders, (name,)), able=able)

    def meets(self, build: Build, option: Option) -> bool:
        """Its needs of the fighter's stats, such as a rank. Any others may come true in a fight."""
        lasting = {*self.catalogue.rules.stats, *self.catalogue.rules.values, *self.book.elements}
        tests = [test for test in option.needs if test.mentions & lasting and not test.mentions & THE_TARGET]
        me = self.fighter("Me", 0, build, Variant())
        scope = NotationScope(self.catalogue.outside_battle(), highest, me, me, option)
        return all(test.holds(scope) for test in tests)


def action_for(option: Option, when: str | None = None) -> Action:
    verb = "cast" if option.move.like in WITH_A_SKILL else option.move.name
    return Action(verb, using=option.using or None, when=when)


@cache
def _rebuilt(source: bytes, catalogue: bytes) -> BalanceLab:
    """Once in each process."""
    rules = RulebookRules(msgspec.json.decode(source))
    return BalanceLab(rules, msgspec.json.decode(catalogue, type=rules.catalogue_type))
