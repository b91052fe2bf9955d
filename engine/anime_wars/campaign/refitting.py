"""What follows for a character when the GM changes an entry of the catalogue."""

from engine.anime_wars.catalogue import Catalogue
from engine.anime_wars.gear import put_on
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play, all_vehicles


def refit(play: Play, sheet: Sheet, before: Catalogue) -> None:
    """Gear that no longer fits goes into the pack, and a vehicle that was whole stays whole."""
    catalogue = play.game.catalogue
    worn, sheet.equipped = sheet.equipped, []
    for name in worn:
        put_on(sheet, name, catalogue)
    for vehicle in all_vehicles(play.game).where(owner=sheet.name):
        if (was := before.vehicles.get(vehicle.model)) and (model := catalogue.vehicles.get(vehicle.model)):
            vehicle.hull = model.hull if vehicle.hull >= was.hull else min(vehicle.hull, model.hull)
            vehicle.form = vehicle.form if vehicle.form in model.transforms else model.name
