"""Building and repair (A17, A53, A55)."""

from datetime import datetime
from math import ceil

from msgspec import Struct

from engine.anime_wars.campaign.garage import at_hand, check_at_peace, check_garage, empty, menders, own_vehicle
from engine.anime_wars.campaign.money import pay
from engine.anime_wars.campaign.requirements import (
    check_strangers,
    check_together,
    named,
    nearby,
    owned_item,
    whereabouts,
)
from engine.anime_wars.campaign.training import check_idle
from engine.anime_wars.gear import give_up, stow
from engine.anime_wars.profile import Profile, traits
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play, all_vehicles, fleet, pile_at
from engine.anime_wars.vehicle import Vehicle
from engine.commands import Commands
from engine.errors import Refused

command = Commands()


class WorkBegun(Struct, frozen=True):
    sheet: Sheet
    price: int
    done: datetime


class WorkDone(Struct, frozen=True):
    sheet: Sheet
    built: bool
    thing: str
    owner: str  # if somebody else
    exp: int
    left: bool


class Garaged(Struct, frozen=True):
    sheet: Sheet
    vehicle: str
    price: int
    done: datetime


class Collected(Struct, frozen=True):
    vehicle: Vehicle


class Serviced(Struct, frozen=True):
    """In its carrier's bay."""

    vehicle: Vehicle


class Broken(Struct, frozen=True):
    name: str
    item: str


def begin_work(play: Play, me: Sheet, listed_days: int, days: int, price: int = 0) -> None:
    """The EXP is a third of the time before MEC shortens it."""
    me.work_days, me.work_exp, me.busy_through = days, ceil(listed_days / 3), play.day
    play.announce(WorkBegun(me, price, play.night_after(days)), me)


@command("build|craft [a|an] ITEM")
def build(play: Play, me: Sheet, item: str) -> None:
    """Begin to build an item or a vehicle from a recipe. The materials are paid first."""
    recipe = play.catalogue.recipes[named(play, item, play.catalogue.recipes, "recipe")]
    whereabouts(play, me)
    check_idle(me)
    if recipe.name in me.vehicles:
        raise Refused(f"{me.name} already has a {recipe.name}")
    if recipe.training not in me.trainings + me.knowledge:
        raise Refused(f"building a {recipe.name} needs {recipe.training}")
    pay(me, whereabouts(play, me), recipe.price, f"the material for a {recipe.name}")
    saved = Profile(me, play.catalogue).stats["mec"] // recipe.mec_per_day if recipe.mec_per_day else 0
    me.building = recipe.name
    begin_work(play, me, recipe.days, max(1, recipe.days - saved), recipe.price)


def repair_rate(play: Play, sheet: Sheet) -> int:
    return Profile(sheet, play.catalogue).stats["mec"] // 3


def damage_of(play: Play, vehicle: Vehicle) -> int:
    if vehicle.wrecked:
        raise Refused(f"{vehicle.name} is a wreck, and stays one")
    if (damage := vehicle.full_hull(play.catalogue) - at_hand(vehicle).hull) <= 0:
        raise Refused(f"{vehicle.name} needs no repair")
    return damage


def check_untended(play: Play, owner: Sheet, thing: str) -> None:
    """Or the same repair would pay twice."""
    if others := menders(play, owner.name, thing):
        raise Refused(f"{others[0].name} is repairing the {thing}")


@command("repair VEHICLE at|in [the|a] garage|shop|bay")
def garage(play: Play, me: Sheet, vehicle: str) -> None:
    """Leave a vehicle with a garage, and pay for its repair."""
    patient, house = own_vehicle(play, me, vehicle), play.catalogue.house
    if is_in_a_bay(play, patient) and not whereabouts(play, me).garage:
        raise Refused(f"{patient.name} is in a vehicle bay, which repairs it each night for nothing")
    check_garage(play, me)
    check_untended(play, me, patient.model)
    check_at_peace(play, patient)
    damage = damage_of(play, patient)
    pay(me, whereabouts(play, me), price := damage * house.garage_price, "the repair")
    patient.garaged, patient.carrier = play.day, ""
    empty(play, patient)
    done = play.night_after(ceil(damage / house.garage_hull))
    play.announce(Garaged(me, patient.model, price, done), me)


@command("repair THING")
def repair(play: Play, me: Sheet, thing: str) -> None:
    """Begin to repair a vehicle or a broken item, if you have a training for it: "repair Kira's Jeep"."""
    near = nearby(play, me.location)
    known = {f"{s.name}'s {name}": (s, name) for s in near if s is not me for name in s.broken + s.vehicles}
    known |= {name: (me, name) for name in me.broken + me.vehicles}
    owner, name = known[named(play, thing, known, "vehicle or broken item here")]
    whereabouts(play, me)
    check_idle(me)
    if owner is not me:
        check_strangers(me, owner)
        check_together(me, owner)
    check_untended(play, owner, name)
    if not any(getattr(trait, "repairs", False) for trait in traits(me, play.catalogue)):
        able = " or ".join(lesson.name for lesson in play.catalogue.trainings.values() if lesson.repairs)
        paid = (f"repair {name} at the garage",) if owner is me and name in me.vehicles else ()
        raise Refused(f"repairing needs a training, such as {able}", options=paid)
    me.repairing, me.repairing_for = name, "" if owner is me else owner.name
    if name in owner.broken:
        days = play.catalogue.item(name).repair_days
        begin_work(play, me, days, days)
    elif rate := repair_rate(play, me):
        damage = damage_of(play, own_vehicle(play, owner, name))
        begin_work(play, me, damage, ceil(damage / rate))
    else:
        raise Refused(f"a vehicle is repaired by MEC / 3 a day, which is 0 for {me.name}")


def work(play: Play, sheet: Sheet) -> bool:
    """A day's building or repair, if it can be done here."""
    owner = play.game.sheets.get(sheet.repairing_for) or sheet
    if owner.battle or owner.where != sheet.where:
        return False
    if vehicle := next((vehicle for vehicle in fleet(play.game, owner) if vehicle.model == sheet.repairing), None):
        if vehicle.left_at or vehicle.wrecked:
            return False
        rate = max(1, repair_rate(play, sheet))
        sheet.work_days = ceil(vehicle.mend(rate, play.catalogue) / rate)
    elif sheet.building or sheet.repairing in owner.broken:
        sheet.work_days = max(0, sheet.work_days - 1)
    else:
        return False
    if not sheet.work_days:
        finish(play, sheet, left=not (vehicle or deliver(play, sheet, owner)))
    return True


def deliver(play: Play, sheet: Sheet, owner: Sheet) -> bool:
    """What has been built, or the item that has been repaired. False if its owner has no room for it."""
    if sheet.building in play.catalogue.vehicles:
        sheet.vehicles = list(dict.fromkeys([*sheet.vehicles, sheet.building]))
        return True
    if not sheet.building:
        owner.broken.remove(sheet.repairing)
    return stow(owner, sheet.building or sheet.repairing, play.catalogue)


def finish(play: Play, sheet: Sheet, *, left: bool) -> None:
    thing = sheet.building or sheet.repairing
    if left:
        pile_at(play.game, sheet.location).items.append(thing)
    sheet.exp += sheet.work_exp
    play.announce(WorkDone(sheet, bool(sheet.building), thing, sheet.repairing_for, sheet.work_exp, left), sheet)
    sheet.end_task()


def service(play: Play, owner: Sheet, vehicle: Vehicle) -> None:
    """A night in a garage, or in its carrier's bay."""
    catalogue, rate = play.catalogue, play.catalogue.house.garage_hull
    if vehicle.garaged and vehicle.garaged < play.day:
        if not vehicle.mend(rate, catalogue):
            vehicle.garaged = None
            play.announce(Collected(vehicle), owner)
    elif is_in_a_bay(play, vehicle) and not owner.battle and not vehicle.wrecked:
        is_worn = vehicle.hull < vehicle.full_hull(catalogue) or any(vehicle.fired.values())
        vehicle.fired = {}
        if is_worn and not vehicle.mend(rate, catalogue):
            play.announce(Serviced(vehicle), owner)


def is_in_a_bay(play: Play, vehicle: Vehicle) -> bool:
    """Of a carrier that is not disabled."""
    carrier = all_vehicles(play.game).get(vehicle.carrier)
    known = carrier and carrier.model in play.catalogue.vehicles
    return bool(carrier and known and carrier.hull > 0 and carrier.make(play.catalogue).bay)


@command("break ITEM of WHO", access="gm")
def break_item(play: Play, who: Sheet, item: str) -> None:
    """Break an item. It does nothing until it is repaired."""
    give_up(who, name := owned_item(play, who, item))
    who.broken.append(name)
    play.announce(Broken(who.name, name), who)
