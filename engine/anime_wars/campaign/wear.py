"""How a character's vehicles differ from new ones, for a spreadsheet to hold."""

from typing import Any

import msgspec

from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Game, all_vehicles, fleet
from engine.anime_wars.vehicle import Vehicle
from engine.errors import Unclear
from engine.ledger import document

Wear = dict[str, dict[str, Any]]  # by model


def as_new(game: Game, vehicle: Vehicle) -> dict[str, Any]:
    fields: dict[str, Any] = document(
        Vehicle.new(vehicle.owner, game.catalogue.vehicles[vehicle.model], game.catalogue)
    )
    return fields


def read(game: Game, owner: Sheet) -> Wear:
    wear: Wear = {}
    for vehicle in fleet(game, owner):
        new = as_new(game, vehicle)
        if worn := {field: value for field, value in document(vehicle).items() if value != new[field]}:
            wear[vehicle.model] = worn
    return wear


def write(game: Game, owner: Sheet, wear: Wear) -> None:
    for vehicle in fleet(game, owner):
        new, worn = as_new(game, vehicle), wear.get(vehicle.model, {})
        fault = Unclear(f"vehicle state of the {vehicle.model} is not as an export writes it")
        try:
            restored = msgspec.convert(new | worn, Vehicle)
        except msgspec.ValidationError:
            raise fault from None
        if worn.keys() - (new.keys() - {"owner", "model"}) or restored.hull > new["hull"]:
            raise fault
        all_vehicles(game)[vehicle.name] = restored
