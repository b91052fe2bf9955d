"""The GM's changes to a sheet."""

import re
from typing import get_args

from msgspec import Struct

from engine.anime_wars.campaign import followers
from engine.anime_wars.campaign.belongings import check_lots
from engine.anime_wars.campaign.death import die, meet_fate
from engine.anime_wars.campaign.garage import add_fitting, arm, own_vehicle, part_with, show
from engine.anime_wars.campaign.money import spend
from engine.anime_wars.campaign.requirements import named, owned
from engine.anime_wars.catalogue import Bonuses, DamageType, Modifier
from engine.anime_wars.characters import HOME_MADE, spell_out
from engine.anime_wars.gear import give_up, receive
from engine.anime_wars.sheet import TABLES, Sheet
from engine.anime_wars.state import Play, all_vehicles, fleet
from engine.commands import Commands, Lot, Names
from engine.errors import Refused, Unclear
from engine.fields import listed
from engine.names import pick
from engine.shared.corrections import editing, set_field
from engine.shared.lookup import find_party

BONUS_WORDS = {"accuracy": "acc", "evasion": "eva", "initiative": "init", "armour": "armor"} | {
    f"{kind} reduction": f"resist_{kind}" for kind in get_args(DamageType)
}
NO_EFFECT = re.compile(r"nothing|no effect|(?:just |only )?(?:story|flavou?r|fluff)(?: only)?", re.I)

command = Commands()


class Defined(Struct, frozen=True):
    name: str
    trait: str
    bonuses: Bonuses


@command("define TRAIT for|of WHO as|= EFFECT", access="gm")
def define(play: Play, trait: str, who: Sheet, effect: str) -> None:
    """Say what a player's own ability or weakness does in battle: bonuses such as "+1 eva, -1 acc", or "none"."""
    name = owned(play, who, trait, who.abilities + who.weaknesses, "ability or weakness")
    modifiers: dict[str, Modifier] = {modifier: modifier for modifier in get_args(Modifier)}
    bonuses: Bonuses = {}
    for part in [] if NO_EFFECT.fullmatch(effect) else listed(effect.replace(" and ", ",")):
        if not (amount := re.search(r"[+-]?\d{1,4}", part)):
            example = f"!define {name} for {who.name} as"
            raise Unclear(f'"{part}" has no number', options=(f"{example} +1 eva", f"{example} none"))
        bonuses[modifiers[pick(part.replace(amount[0], ""), modifiers, "bonus", BONUS_WORDS)]] = int(amount[0])
    who.effects = {**who.effects, name: bonuses}
    play.announce(Defined(who.name, name, bonuses), who)


@command("heal WHO [for|because REASON]", access="gm")
def heal(play: Play, who: Names, reason: str = "") -> None:
    """Give one character, several or everyone all their HP and PP back."""
    if not (hurt := [each for each in find_party(play, who) if (each.hp, each.pp) != (each.max_hp, each.max_pp)]):
        raise Refused("there are no HP or PP to give back")
    for sheet in reversed(hurt):
        with editing(play, sheet, reason):
            sheet.hp, sheet.pp = sheet.max_hp, sheet.max_pp


@command("move|teleport WHO to PLACE", access="gm")
def move(play: Play, who: Names, place: str) -> None:
    """Put one character, several or everyone in a place at once."""
    set_field(play, who, "location", place)


def give(play: Play, sheet: Sheet, name: str, amount: int) -> None:
    """A grant ignores the carry limit and the caps."""
    fields = [field for field, table in TABLES.items() if field == table]
    catalogue, vehicles = play.catalogue, fleet(play.game, sheet)
    if amount > 0:
        homes = {name: field for field in fields for name in getattr(catalogue, field)}
        gear = [*(name for name, weapon in catalogue.armaments.items() if weapon.handheld), *catalogue.fittings]
        name = named(play, name, [*homes, *gear, *catalogue.moneys[1:]], "catalogue entry")
    else:
        homes = {name: field for field in reversed(TABLES) for name in getattr(sheet, field)}
        gear = [name for vehicle in vehicles for name in vehicle.gear]
        name = owned(play, sheet, name, [*homes, *gear, *sheet.purse], "thing")
    if name in homes:
        give_entry(play, sheet, homes[name], name, amount)
    elif name not in gear:
        spend(sheet, name, -amount)
    elif abs(amount) > 1:
        raise Refused(f"a vehicle holds one {name} at most")
    elif amount > 0:
        give_vehicle_gear(play, sheet, name)
    else:
        vehicle = next(vehicle for vehicle in vehicles if name in vehicle.gear)
        vehicle.strip(name)
        play.announce(show(play, vehicle, f"The GM takes away {sheet.name}'s {name}"), sheet)


def give_vehicle_gear(play: Play, sheet: Sheet, name: str) -> None:
    if fitting := play.catalogue.fittings.get(name):
        add_fitting(play, vehicle := own_vehicle(play, sheet, None), fitting)
    else:
        vehicle = arm(play, sheet, name)
    play.announce(show(play, vehicle, f"The GM grants {sheet.name} the {name}"), sheet)


def give_entry(play: Play, sheet: Sheet, field: str, name: str, amount: int) -> None:
    check_lots([Lot(abs(amount), name)])
    held: list[str] = getattr(sheet, field)
    if field == "items" and amount > 0:
        for _ in range(amount):
            receive(sheet, name, play.catalogue)
    elif field in ("items", "equipped"):
        give_up(sheet, name, -amount)
    elif amount < 0:
        held.remove(name)
    elif name in held:
        raise Refused(f"{sheet.name} already has {name}")
    else:
        held.append(name)


def settle(play: Play, sheet: Sheet) -> None:
    game = play.game
    before = game.sheets.before(sheet.name)
    spell_out(sheet, before, play.catalogue, HOME_MADE)
    if sheet.destination and sheet.destination != getattr(before, "destination", None):
        sheet.destination = named(play, sheet.destination, play.catalogue.places, "place")
    sheet.hp, sheet.pp = min(sheet.hp, sheet.max_hp), min(sheet.pp, sheet.max_pp)
    if before is None:
        return
    if (sheet.leader, sheet.followers) != (before.leader, before.followers):
        raise Refused("followers come by !recruit, and go by !as LEADER: dismiss NAME")
    for vehicle in all_vehicles(game).where(owner=sheet.name):
        if vehicle.model not in sheet.vehicles:
            part_with(play, vehicle)
    moved = sheet.location != before.location
    parted_from_ride = moved if sheet.aboard_with else sheet.aboard not in sheet.vehicles
    if sheet.aboard and parted_from_ride:
        sheet.alight()
    if moved and sheet.destination == before.destination:
        sheet.destination, sheet.travel_days = "", 0
    if sheet.life == "dead" and before.life != "dead":
        die(play, sheet)
    elif sheet.life == "alive" and before.life != "alive":
        sheet.hp = sheet.max_hp if sheet.mortally_wounded else sheet.hp
        sheet.location = play.catalogue.house.start if before.dead and not moved else sheet.location
    meet_fate(play, sheet)
    followers.review(play, sheet)
