"""What must be true of a character before they can do something, and the names that their commands use."""

import re
from collections.abc import Iterable

from engine.anime_wars.book import Place
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play
from engine.errors import Refused
from engine.names import pick
from engine.shared.lookup import check_active


def check_awake(sheet: Sheet) -> None:
    if sheet.life != "alive":
        raise Refused(f"{sheet.name} is {'dead' if sheet.life == 'dead' else 'dying, and waits for the GM'}")
    if sheet.hp <= 0:
        raise Refused(f"{sheet.name} is unconscious at {sheet.hp} HP, and wakes at 1")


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
    return play.book.place(sheet.location)


def check_together(me: Sheet, other: Sheet) -> None:
    check_active(other)
    check_peace(other)
    if (me.location, me.destination) != (other.location, other.destination):
        raise Refused(f"{me.name} is {me.where}, and {other.name} is {other.where}")


def check_strangers(me: Sheet, other: Sheet) -> None:
    """One player's two characters never deal with each other, nor through their followers (A16)."""
    if me is other:
        raise Refused(f"{me.name} needs somebody else for that")
    if me.owner_id and me.owner_id == other.owner_id and (me.leader or me.name) != (other.leader or other.name):
        raise Refused(f"{me.name} and {other.name} have one player, so they never trade or fight")


def pay(sheet: Sheet, price: int, what: str) -> None:
    if price > sheet.credits:
        raise Refused(f"{what} costs {price}c and you have {sheet.credits}c")
    sheet.credits -= price


def named(play: Play, text: str, names: Iterable[str], what: str) -> str:
    return pick(re.sub(r"(?i)^my\s+", "", text), dict.fromkeys(names), what, play.book.aliases)


def owned_item(play: Play, sheet: Sheet, text: str) -> str:
    return named(play, text, sheet.items + sheet.equipped, f"item of {sheet.name}'s")
