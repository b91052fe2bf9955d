"""What must be true of a character before they can do something, and the names that their commands use."""

import re
from collections.abc import Callable, Iterable

from engine.anime_wars.catalogue import AFTERLIVES, Place
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play
from engine.errors import Refused, Unclear
from engine.names import either, matches
from engine.shared.lookup import check_active, check_two

_MY = re.compile(r"(?i)^my\s+")


def check_awake(sheet: Sheet) -> None:
    if sheet.life == "dying":
        raise Refused(f"{sheet.name} is dying, and waits for the GM")
    if sheet.hp <= 0:
        raise Refused(f"{sheet.name} is unconscious at {sheet.hp} HP, and wakes at 1, by rest or a friend's healing")


def check_peace(sheet: Sheet) -> None:
    """Gear and shopping lock when a battle opens (A19)."""
    if sheet.battle:
        raise Refused(f"{sheet.name} is in battle {sheet.battle}, where only a battle list counts")


def check_free(sheet: Sheet) -> None:
    check_peace(sheet)
    check_awake(sheet)


def whereabouts(play: Play, sheet: Sheet) -> Place:
    """Where a character is, who is free and not on the road (A13)."""
    check_free(sheet)
    if sheet.destination:
        raise Refused(f"{sheet.name} is on the road to {sheet.destination}")
    return play.catalogue.place(sheet.location)


def nearby(play: Play, place: str) -> list[Sheet]:
    """Those who are there, for all that the sender may know."""
    there = play.game.sheets.where(location=place, destination="", status="active")
    return [sheet for sheet in there if play.origin.in_confidence or not sheet.hidden]


def check_together(me: Sheet, other: Sheet) -> None:
    check_active(other)
    check_peace(other)
    if me.dead != other.dead:
        raise Refused(f"{(me if me.dead else other).name} is dead, and has no dealings with the living")
    if (me.location, me.destination) != (other.location, other.destination):
        raise Refused(f"{me.name} is {me.where}, and {other.name} is {other.where}")


def check_strangers(me: Sheet, other: Sheet) -> None:
    check_two(me, other)
    if me.shares_player_with(other):
        raise Refused(f"{me.name} and {other.name} have one player, so they never trade or fight")


def elsewhere(play: Play, lack: str, has_it: Callable[[Place], bool]) -> Refused:
    places = [name for name, place in play.catalogue.places.items() if has_it(place) and name not in AFTERLIVES]
    return Refused(lack, options=tuple(f"travel to {name}" for name in places))


def named(play: Play, text: str, names: Iterable[str], what: str) -> str:
    return play.pick(_MY.sub("", text), dict.fromkeys(names), what)


def owned(play: Play, sheet: Sheet, text: str, names: Iterable[str], what: str) -> str:
    """The one of a character's things that is meant."""
    text, names = _MY.sub("", text), list(dict.fromkeys(names))
    if not matches(text, names, play.catalogue.aliases):
        raise Unclear(f'{sheet.name} has no {what} called "{text}"' + (f": it can be {either(names)}" if names else ""))
    return play.pick(text, names, what)


def owned_item(play: Play, sheet: Sheet, text: str) -> str:
    return owned(play, sheet, text, sheet.items + sheet.equipped, "item")
