"""Vehicles between battles: seats, forms, cargo, weapons and ammo (A45-A53)."""

from msgspec import Struct
from msgspec.structs import replace

from engine.anime_wars.campaign.requirements import (
    check_free,
    check_together,
    elsewhere,
    named,
    nearby,
    owned,
    whereabouts,
)
from engine.anime_wars.catalogue import Fitting
from engine.anime_wars.sheet import Seat, Sheet
from engine.anime_wars.state import Play, all_vehicles, fleet, ride_of, riders
from engine.anime_wars.vehicle import MOST_HANDHELD, PILOT_MEC, Vehicle, crew_of
from engine.commands import Commands
from engine.errors import Refused
from engine.shared.lookup import characters

command = Commands()


class VehicleShown(Struct, frozen=True):
    vehicle: Vehicle
    aboard: list[Sheet]
    crew: list[Sheet]
    cargo: list[str]
    news: str = ""


def show(play: Play, vehicle: Vehicle, news: str = "") -> VehicleShown:
    aboard, cargo = riders(play.game, vehicle), [other.name for other in cargo_of(play, vehicle)]
    return VehicleShown(vehicle, aboard, crew_of(aboard, vehicle.make(play.catalogue)), cargo, news)


def cargo_of(play: Play, carrier: Vehicle) -> list[Vehicle]:
    return all_vehicles(play.game).where(carrier=carrier.name)


def own_vehicle(play: Play, me: Sheet, text: str | None) -> Vehicle:
    """The one named, else the one boarded, else the only one."""
    own = {vehicle.model: vehicle for vehicle in fleet(play.game, me)}
    if text:
        return own[owned(play, me, text, own, "vehicle")]
    if me.aboard in own and not me.aboard_with:
        return own[me.aboard]
    if len(own) != 1:
        raise Refused(f"say which vehicle is meant: {' or '.join(own)}" if own else f"{me.name} has no vehicle")
    return own[min(own)]


def check_garage(play: Play, me: Sheet) -> None:
    if not whereabouts(play, me).garage:
        raise elsewhere(play, f"there is no garage at {me.location}", lambda place: place.garage)


def menders(play: Play, owner: str, thing: str) -> list[Sheet]:
    return [s for s in play.game.sheets.where(repairing=thing) if (s.repairing_for or s.name) == owner]


def at_hand(vehicle: Vehicle) -> Vehicle:
    if vehicle.left_at or vehicle.garaged:
        raise Refused(f"{vehicle.name} is {'in the garage' if vehicle.garaged else f'at {vehicle.left_at}'}")
    return vehicle


def empty(play: Play, vehicle: Vehicle) -> None:
    for sheet in riders(play.game, vehicle):
        sheet.alight()


def check_at_peace(play: Play, vehicle: Vehicle) -> None:
    if any(sheet.battle for sheet in riders(play.game, vehicle)):
        raise Refused(f"{vehicle.name} is in a battle")


def part_with(play: Play, vehicle: Vehicle) -> None:
    """Its owner has it no more."""
    empty(play, vehicle)
    for sheet in menders(play, vehicle.owner, vehicle.model):
        sheet.end_task()
    for cargo in cargo_of(play, vehicle):
        cargo.carrier = ""
    del all_vehicles(play.game)[vehicle.name]


def transfer_vehicle(play: Play, giver: Sheet, model: str, taker: Sheet) -> None:
    """It keeps its wear, and the weapons that it holds."""
    if model in taker.vehicles:
        raise Refused(f"{taker.name} already has a {model}")
    check_at_peace(play, vehicle := at_hand(own_vehicle(play, giver, model)))
    part_with(play, vehicle)
    giver.vehicles.remove(model)
    taker.vehicles.append(model)
    vehicle = replace(vehicle, owner=taker.name, carrier="")
    all_vehicles(play.game)[vehicle.name] = vehicle


def scrap(play: Play, owner: Sheet, vehicle: Vehicle) -> int:
    """Give a vehicle up, and say its worth: its price in the share of Hull left, with its weapons and fittings."""
    catalogue, model = play.catalogue, play.catalogue.vehicles[vehicle.model]
    check_at_peace(play, vehicle)
    fitted = sum(weapon.price for weapon in Vehicle.new("", model, catalogue).weapons(catalogue) if weapon.handheld)
    held = sum(weapon.price for weapon in vehicle.weapons(catalogue) if weapon.handheld)
    held += sum(fitting.price for fitting in vehicle.fittings)
    part_with(play, vehicle)
    owner.vehicles.remove(vehicle.model)
    return max(0, model.price * vehicle.hull // model.hull + held - fitted)


def arm(play: Play, me: Sheet, weapon: str, vehicle: Vehicle | None = None) -> Vehicle:
    """A handheld weapon goes to the vehicle boarded, or else to the first with arms."""
    able = [own for own in fleet(play.game, me) if own.make(play.catalogue).has_arms and not own.left_at]
    vehicle = vehicle or min(able, key=lambda vehicle: vehicle.name != me.ride, default=None)
    if vehicle is None or vehicle not in able:
        raise Refused(f"the {weapon} needs a mecha, or a vehicle with arms, that is here")
    if len(vehicle.handheld) >= MOST_HANDHELD or weapon in vehicle.handheld:
        raise Refused(f"{vehicle.name} holds at most {MOST_HANDHELD} handheld weapons, and one of a kind")
    vehicle.handheld.append(weapon)
    return vehicle


def add_fitting(play: Play, vehicle: Vehicle, fitting: Fitting) -> None:
    make = vehicle.make(play.catalogue)
    if fitting in vehicle.fittings or (fitting.added_to(make) == make and not fitting.gm):
        raise Refused(f"{vehicle.name} already has all that {fitting.name} would give it")
    if fitting.hyper_engine and not fitting.added_to(make).moves_on("space"):
        raise Refused(f"a hyper engine is for a vehicle that can go into space, and {vehicle.name} cannot")
    vehicle.fittings += (fitting,)


def disarm(play: Play, me: Sheet, weapon: str) -> int:
    """Gives the ammo that it has used."""
    for vehicle in fleet(play.game, me):
        if weapon in vehicle.handheld:
            at_hand(vehicle).handheld.remove(weapon)
            return vehicle.fired.pop(weapon, 0)
    raise Refused(f"{me.name} has no {weapon}")


def vehicles_of(play: Play, sheet: Sheet) -> list[VehicleShown]:
    """Its own, and the one that it is aboard."""
    battle = play.game.battle_of(sheet)
    found = filter(None, [*fleet(play.game, sheet, battle), ride_of(play.game, sheet, battle)])
    return [show(play, vehicle) for vehicle in {vehicle.name: vehicle for vehicle in found}.values()]


@command("vehicles|vehicle [WHO]", access="anyone")
def vehicles(play: Play, who: Sheet | None = None) -> None:
    """Show a character's vehicles."""
    sheets: list[Sheet] = [who] if who else characters(play)
    found = {shown.vehicle.name: shown for sheet in sheets for shown in vehicles_of(play, sheet)}
    if not found:
        raise Refused(f"{who.name} has no vehicle" if who else "you have no vehicle")
    for shown in found.values():
        play.say(shown)


@command("board VEHICLE [as [a|the] SEAT]", battle_word=True)
def board(play: Play, me: Sheet, vehicle: str, seat: Seat | None = None) -> None:
    """Get into your own vehicle, or one whose owner is aboard: "board Kira's Jeep as passenger"."""
    game = play.game
    near = [sheet for sheet in nearby(play, me.location) if sheet.vehicles and sheet is not me]
    known = {other.name: other for sheet in near for other in fleet(game, sheet)}
    known |= {own.model: own for own in fleet(game, me)}
    ride = at_hand(known[named(play, vehicle, known, "vehicle here")])
    whereabouts(play, me)
    owner, make = game.sheets[ride.owner], ride.make(play.catalogue)
    check_together(me, owner)
    if owner is not me and owner.ride != ride.name and me.leader != owner.name:
        raise Refused(f"{owner.name} must be aboard first")
    if ride.hull <= 0:
        raise Refused(f"{ride.name} is {'a wreck' if ride.wrecked else 'disabled, and needs repair'}")
    manned = len(crew_of([other for other in riders(play.game, ride) if other is not me], make)) == make.crew
    seat = seat or ("passenger" if manned and owner is not me else "crew")  # a guest takes nobody's place unasked
    me.aboard, me.aboard_with, me.seat = ride.model, "" if owner is me else owner.name, seat
    ride.carrier, aboard = "", riders(play.game, ride)
    if len(aboard) > make.seats:
        raise Refused(f"{ride.name} has room for {make.seats}")
    if seat == "pilot" and me.mec < PILOT_MEC:
        raise Refused(f"piloting needs natural MEC {PILOT_MEC}, and {me.name} has {me.mec}")
    for other in aboard:
        if other is not me and other.seat == seat == "pilot":
            if owner is not me:
                raise Refused(f"{other.name} is the pilot")
            other.seat = "crew"
    play.announce(show(play, ride, f"{me.name} boards"), me)


@command("disembark", battle_word=True)
def disembark(play: Play, me: Sheet) -> None:
    """Get out of a vehicle. If it is your own, so does everybody."""
    whereabouts(play, me)
    if (ride := ride_of(play.game, me)) is None:
        raise Refused(f"{me.name} is on foot")
    if ride.owner == me.name:
        check_at_peace(play, ride)
        empty(play, ride)
    me.alight()
    play.announce(show(play, ride, f"{me.name} gets out"), me)


@command("transform VEHICLE into|to FORM", "transform into|to FORM", battle_word=True)
def transform(play: Play, me: Sheet, form: str, vehicle: str | None = None) -> None:
    """Change your vehicle into another of its forms."""
    forms = [name for own in fleet(play.game, me) for name in own.forms(play.catalogue)]
    form = named(play, form, forms, "form")
    ride = at_hand(own_vehicle(play, me, vehicle))
    whereabouts(play, me)
    ride.form = named(play, form, ride.forms(play.catalogue), f"form of the {ride.form}")
    play.announce(show(play, ride, f"{me.name} transforms it"), me)


@command("load VEHICLE onto|into|on CARRIER")
def load(play: Play, me: Sheet, vehicle: str, carrier: str) -> None:
    """Make one of your vehicles the cargo of another, or of the one that you are in. Boarding it unloads it."""
    catalogue, cargo = play.catalogue, at_hand(own_vehicle(play, me, vehicle))
    ours = {own.model: own for own in (*fleet(play.game, me), ride_of(play.game, me)) if own and own is not cargo}
    hold = at_hand(ours[named(play, carrier, ours, "carrier")])
    whereabouts(play, me)
    if riders(play.game, cargo) or cargo_of(play, cargo) or hold.carrier:
        raise Refused("cargo must be empty, and its carrier must stand on its own")
    if cargo.make(catalogue).bulk > hold.make(catalogue).bulk:
        raise Refused(f"the {cargo.form} is larger than the {hold.form}")
    cargo.carrier = hold.name
    if (bulk := sum(other.make(catalogue).bulk for other in cargo_of(play, hold))) > hold.make(catalogue).cargo:
        raise Refused(f"the {hold.form} has room for {hold.make(catalogue).cargo} of cargo, and that would make {bulk}")
    play.announce(show(play, hold, f"{me.name} loads the {cargo.model}"), me)


@command("unload VEHICLE")
def unload(play: Play, me: Sheet, vehicle: str) -> None:
    """Take your vehicle out of its carrier."""
    cargo = at_hand(own_vehicle(play, me, vehicle))
    whereabouts(play, me)
    cargo.carrier = ""
    play.announce(show(play, cargo, f"{me.name} unloads it"), me)


@command("mount WEAPON on VEHICLE")
def mount(play: Play, me: Sheet, weapon: str, vehicle: str) -> None:
    """Put a handheld weapon into the hand of one of your vehicles."""
    weapon = named(play, weapon, (name for own in fleet(play.game, me) for name in own.handheld), "handheld weapon")
    ride = at_hand(own_vehicle(play, me, vehicle))
    check_free(me)
    ride.fired[weapon] = disarm(play, me, weapon)
    arm(play, me, weapon, ride)
    ride.handheld.sort(key=lambda name: name != weapon)
    play.announce(show(play, ride, f"{me.name} takes up the {weapon}"), me)


@command("hull [of] WHO VEHICLE [to] HULL", access="gm")
def set_hull(play: Play, who: Sheet, vehicle: str, hull: int) -> None:
    """Set a vehicle's Hull."""
    ride = own_vehicle(play, who, vehicle)
    ride.hull = min(hull, ride.full_hull(play.catalogue))
    play.announce(show(play, ride, "The GM sets its Hull"), who)
