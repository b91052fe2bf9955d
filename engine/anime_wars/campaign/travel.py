"""Journeys (A13)."""

from datetime import datetime
from heapq import heappop, heappush

from msgspec import Struct

from engine.anime_wars.campaign.requirements import check_peace, whereabouts
from engine.anime_wars.catalogue import AFTERLIVES, Catalogue, Model, Place
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play, fleet, ride_of, riders
from engine.anime_wars.vehicle import PILOT_MEC, Vehicle, crew_of
from engine.commands import Commands
from engine.errors import Refused
from engine.names import pick

command = Commands()


class SetOut(Struct, frozen=True):
    names: list[str]
    way: list[str]
    arrival: datetime
    left: list[str]


class Arrived(Struct, frozen=True):
    sheet: Sheet
    place: Place


def route(catalogue: Catalogue, start: str, text: str) -> tuple[int, list[str]]:
    """The days that the quickest way takes, and its places. From a place off the map, the start place is a day away."""
    goal = pick(text, catalogue.places, "place", catalogue.aliases)
    if goal == start:
        raise Refused(f"this is {goal}")
    ways, seen = [(0, [start])], set()
    while ways:
        days, way = heappop(ways)
        if (here := way[-1]) == goal:
            return days, way
        if here not in seen:
            seen.add(here)
            mapped = here in catalogue.places or here in AFTERLIVES
            onward = catalogue.roads(here) if mapped else {catalogue.house.start: catalogue.house.travel_days}
            for place, more in onward.items():
                heappush(ways, (days + more, [*way, place]))
    raise Refused(f"no route leads from {start} to {goal}")


def barrier(catalogue: Catalogue, way: list[str], make: Model | None) -> str | None:
    """What keeps a vehicle, or somebody on foot, from going that way."""
    places = [catalogue.place(name) for name in way]
    if len({place.planet for place in places if place.name in catalogue.places}) > 1:
        return None if make and make.hyper_engine else "another planet needs a vehicle with a hyper engine"
    for place in places:
        reachable = any(map(make.moves_on, place.reached_by)) if make else "ground" in place.reached_by
        if not reachable:
            return f"{place.name} is reached only by {' or '.join(place.reached_by)}"
    return None


def check_driven(me: Sheet, ride: Vehicle, aboard: list[Sheet], catalogue: Catalogue) -> None:
    if ride.hull <= 0:
        raise Refused(f"{ride.name} is disabled", options=("disembark",))
    owner = next((sheet for sheet in aboard if sheet.name == ride.owner), None)
    if owner is None or me.name not in (owner.name, owner.leader):
        raise Refused(f"only its owner says where {ride.name} goes", options=("disembark",))
    if not crew_of([sheet for sheet in aboard if sheet.hp > 0], ride.make(catalogue)):
        raise Refused(f"nobody aboard has the MEC {PILOT_MEC} to drive {ride.name}")


def set_out(play: Play, me: Sheet, text: str) -> None:
    """All aboard go too, with the followers and vehicles that can. Nothing is changed before the last refusal."""
    catalogue, game = play.catalogue, play.game
    days, way = route(catalogue, me.location, text)
    ride = ride_of(game, me)
    party = riders(game, ride) if ride else [me]
    if fault := barrier(catalogue, way, ride.make(catalogue) if ride else None):
        raise Refused(f"{fault}, and {me.name} is {f'in the {ride.form}' if ride else 'on foot'}")
    if ride:
        check_driven(me, ride, party, catalogue)
    for sheet in party:
        check_peace(sheet)

    left = []
    for follower in [game.sheets[name] for sheet in party for name in sheet.followers if name in game.sheets]:
        if follower not in party and follower.location == me.location and not follower.destination:
            if follower.hp <= 0 or follower.battle or follower.aboard or barrier(catalogue, way, None):
                left.append(follower.name)
            else:
                party.append(follower)
    for sheet in party:
        sheet.destination, sheet.travel_days, sheet.busy_through = way[-1], days, play.day
        for vehicle in fleet(game, sheet):
            if vehicle.left_at or vehicle is ride or (ride and vehicle.carrier == ride.name):
                continue
            stuck = vehicle.hull <= 0 or vehicle.garaged or vehicle.carrier or riders(game, vehicle)
            if stuck or barrier(catalogue, way, vehicle.make(catalogue)):
                vehicle.left_at = me.location
                left.append(vehicle.name)
    play.announce(SetOut([sheet.name for sheet in party], way, play.night_after(days), left), me)


def advance(play: Play, sheet: Sheet) -> None:
    sheet.travel_days = max(0, sheet.travel_days - 1)
    if not sheet.travel_days:
        sheet.location, sheet.destination = sheet.destination, ""
        if not sheet.leader:
            play.announce(Arrived(sheet, play.catalogue.place(sheet.location)), sheet)


@command("travel to PLACE", "travel PLACE", "go|head|walk|drive|fly|sail to PLACE", battle_word=True)
def travel(play: Play, me: Sheet, place: str) -> None:
    """Set out by the quickest route, on foot or in the vehicle that you have boarded."""
    known = [name for name in play.catalogue.places if name not in AFTERLIVES or play.catalogue.roads(name)]
    place = play.pick(place, known, "place")
    whereabouts(play, me)
    set_out(play, me, place)
