"""All that a night's fight depends on but its dice. It goes into the record, so it holds nothing private."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import ceil

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from engine import core
from engine.anime_wars.catalogue import Catalogue
from engine.anime_wars.combat.fighter import Craft, Entrant, Fighter
from engine.anime_wars.combat.stances import reckon
from engine.anime_wars.orders import ROUNDS, BattleList, Conditional
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.vehicle import Vehicle
from engine.anime_wars.vocabulary import for_lists


class Setup(Struct, kw_only=True, dict=True):
    sides: list[list[Entrant]]
    vehicles: list[Vehicle] = []
    catalogue: Catalogue = msgspec.field(name="book")  # as records have always called it
    place: str = ""
    lethal: bool = True
    creatures: dict[str, Sheet] = {}  # what can be summoned
    first_round: int = 1
    last_round: int = ROUNDS  # past the tenth, the lists begin again
    # Records from 0.1.0 lack this, and replay by its rules: a disabled vehicle could be struck, no gun was claimed, an
    # empty vehicle had no defences, and one who fell kept that round's doubled evasion.
    revised: bool = False

    @property
    def names(self) -> list[str]:
        return [entrant.sheet.name for side in self.sides for entrant in side]

    @cached_property
    def fighters(self) -> list[Fighter]:
        """As they stand before the first round, worked out once for any number of fights."""
        fighters = [self.fighter(entrant, side) for side, entrants in enumerate(self.sides) for entrant in entrants]
        crafts = self.man(fighters)
        for fighter in fighters:
            fighter.init = initiative(fighter) if fighter.init is None else fighter.init
        reckon(fighters, crafts.values(), self.first_round)
        return fighters

    @cached_property
    def vocabulary(self) -> core.Vocabulary:
        return self.catalogue.vocabulary

    @cached_property
    def triggers(self) -> dict[core.Moment, dict[str, list[core.Trigger]]]:
        """Those that wait for each moment, by the text of the trait that has them."""
        found: dict[core.Moment, dict[str, list[core.Trigger]]] = {}
        for text in {getattr(entry, "triggers", "") for _, _, entry in self.catalogue.entries()} - {""}:
            for trigger in core.triggers(text, self.vocabulary):
                found.setdefault(trigger.moment, {}).setdefault(text, []).append(trigger)
        return found

    def man(self, fighters: list[Fighter]) -> dict[str, Craft]:
        crafts = {vehicle.name: Craft(vehicle, self.catalogue, self.revised) for vehicle in self.vehicles}
        for fighter in fighters:
            fighter.ride = crafts.get(fighter.sheet.ride)
            if fighter.ride:
                fighter.ride.aboard.append(fighter)
        for craft in crafts.values():
            craft.take_seats()
        return crafts

    def fighter(self, entrant: Entrant, side: int) -> Fighter:
        sheet, orders = entrant.sheet, entrant.orders or BattleList()
        profile = Profile(sheet, self.catalogue, entrant.footing.ruled)
        return Fighter(
            **asdict(entrant.footing),
            name=sheet.name,
            side=side,
            sheet=sheet,
            profile=profile,
            profiles={},
            defences=profile,
            plan=tuple(orders.plan()) * ceil(self.last_round / ROUNDS),
            conditionals=tuple(tests_of(orders, self.catalogue, self.names)),
            after=orders.after,
            unled=sheet.kind != "player" and not orders.rounds,
            hp=sheet.hp,
            pp=sheet.pp,
            fp=sheet.fp,
            recovered=entrant.recovered,
            standing=sheet.hp > 0,
        )


def tests_of(orders: BattleList, catalogue: Catalogue, names: list[str]) -> Iterator[tuple[Conditional, core.Test]]:
    """A test of somebody who has left, or of an entry that is gone, is never true."""
    for conditional in orders.conditions[: catalogue.house.conditionals]:
        with suppress(core.BadNotation):
            vocabulary = for_lists(tuple(catalogue.conditions), tuple(catalogue.items), tuple(names))
            yield conditional, core.test(conditional.written_out, vocabulary)


def initiative(fighter: Fighter) -> int:
    """A whole crew acts on its pilot's (A48)."""
    if (ride := fighter.ride) and ride.pilot:
        return max(0, ride.pilot.profile.vinit + ride.make.speed + ride.handling)
    return fighter.profile.init
