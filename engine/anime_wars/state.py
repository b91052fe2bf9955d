"""What this game stores beside its sheets."""

from collections import Counter
from datetime import date
from typing import Any, Literal

from msgspec import Struct

from engine import game, play, values
from engine.anime_wars.catalogue import Catalogue, Stat
from engine.anime_wars.combat.fighter import Footing
from engine.anime_wars.orders import ROUNDS, BattleList
from engine.anime_wars.sheet import Sheet, vehicle_name
from engine.anime_wars.vehicle import Vehicle
from engine.ledger import Ledger
from engine.rules import AnyRules

Stakes = Literal["spar", "knockout", "death"]


class Posted(Struct, frozen=True):
    post: str
    order: BattleList
    secret: bool


class Battle(values.Battle[Sheet], kw_only=True):
    place: str = ""
    stakes: Stakes | None = None
    night: int = 1
    fought: int = 0  # rounds of this night, where the GM has stepped in
    last_round: int = ROUNDS  # that the next cut-off will fight
    lists: dict[str, list[Posted]] = {}  # by fighter, in the order of their posts
    footing: dict[str, Footing] = {}
    vehicles: dict[str, Vehicle] = {}  # those of fighters from the bestiary

    @property
    def due(self) -> str:
        is_whole = (self.fought, self.last_round) == (0, ROUNDS)
        return f"{'' if is_whole else 'part of '}night {self.night} of battle {self.number}"

    def apply_rulings(self) -> None:
        """Add up the GM's modifiers for each fighter."""
        for name in self.fighters:
            totals = Counter[Any]()
            for ruling in self.rulings:
                if ruling.who in ("", name):
                    totals[ruling.value] += ruling.amount
            self.footing.setdefault(name, Footing()).ruled = dict(totals)


class Pile(Struct):
    """What has been left at a place."""

    items: list[str] = []
    left_by: dict[str, list[str]] = {}  # so that one player's characters cannot trade by way of the ground (A16)


class Bargain(Struct, frozen=True):
    """The least that something has lately been bought for."""

    price: int
    day: date


class Check(Struct, frozen=True):
    stat: Stat
    against: int


LEDGERS: dict[str, type] = {"vehicles": Vehicle, "piles": Pile, "checks": Check, "bargains": Bargain}

Game = game.Game[AnyRules, Sheet, Battle, Catalogue]
Play = play.Play[Sheet, Battle, Catalogue]


def pile_at(game: Game, place: str) -> Pile:
    return game.ledger("piles", Pile).setdefault(place, Pile())


def all_vehicles(game: Game) -> Ledger[Vehicle]:
    """By name, but for those of fighters from the bestiary, which their battle holds."""
    return game.ledger("vehicles", Vehicle)


def fleet(game: Game, owner: Sheet, battle: Battle | None = None) -> list[Vehicle]:
    """A vehicle's wear is stored when it is first needed. A battle need be given only once it has ended."""
    battle = battle or (None if owner.name in game.sheets else game.battle_of(owner))
    stored = battle.vehicles if battle and owner.name in battle.spawned else all_vehicles(game)
    models = [game.catalogue.vehicles[model] for model in owner.vehicles if model in game.catalogue.vehicles]
    return [
        stored.setdefault(vehicle_name(owner.name, model.name), Vehicle.new(owner.name, model, game.catalogue))
        for model in models
    ]


def ride_of(game: Game, sheet: Sheet, battle: Battle | None = None) -> Vehicle | None:
    if not sheet.aboard:
        return None
    owner = sheet
    if sheet.aboard_with:
        owner = (battle and battle.spawned.get(sheet.aboard_with)) or game.sheets.get(sheet.aboard_with) or sheet
    return next((vehicle for vehicle in fleet(game, owner, battle) if vehicle.name == sheet.ride), None)


def riders(game: Game, vehicle: Vehicle) -> list[Sheet]:
    return [sheet for sheet in game.sheets.where(aboard=vehicle.model) if sheet.ride == vehicle.name]


def reunite(game: Game, owner: Sheet) -> None:
    """A vehicle that was left somewhere is with its owner again once the owner is there."""
    for vehicle in fleet(game, owner):
        if vehicle.left_at == owner.location and not owner.destination:
            vehicle.left_at = ""
