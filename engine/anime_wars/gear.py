"""Slots and the carry limit (A10)."""

from collections import Counter
from collections.abc import Iterable

from engine.anime_wars.book import Book
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.errors import Refused

SLOTS = Counter({"head": 1, "body": 1, "legs": 1, "hand": 2, "accessory": 2, "bag": 1})


def slots_filled(names: Iterable[str], book: Book) -> Counter[str]:
    filled = Counter[str](slot for name in names if (slot := book.item(name).worn))
    filled["hand"] += 2 * filled.pop("both hands", 0)
    return filled


def fit(names: Iterable[str], book: Book) -> bool:
    return slots_filled(names, book) <= SLOTS


def put_on(sheet: Sheet, name: str, book: Book) -> None:
    """Into its slot if that is free, or else into the pack."""
    wearable = book.item(name).worn and fit([*sheet.equipped, name], book)
    (sheet.equipped if wearable else sheet.items).append(name)


def receive(sheet: Sheet, name: str, book: Book) -> None:
    """A plain attack is with the first weapon, so a new one that hits harder takes that place."""
    worn = len(sheet.equipped)
    put_on(sheet, name, book)
    if len(sheet.equipped) > worn and book.item(name).weapon:
        force = [blow.score + (blow.damage or 0) for blow in Profile(sheet, book).blows]
        if force[-1] > force[0]:
            sheet.equipped.insert(0, sheet.equipped.pop())


def give_up(sheet: Sheet, name: str, amount: int = 1) -> None:
    """From the pack first, so that what is worn stays on."""
    if (owned := (sheet.items + sheet.equipped).count(name)) < amount:
        raise Refused(f"{sheet.name} has {f'only {owned}' if owned else 'no'} {name}")
    for _ in range(amount):
        (sheet.items if name in sheet.items else sheet.equipped).remove(name)


def reequip(sheet: Sheet, names: Iterable[str], book: Book) -> tuple[list[str], list[str]]:
    """What is equipped and what is in the pack once these are put on. A weapon takes a weapon's place if it can."""
    worn: list[str] = []
    old, pack = list(sheet.equipped), list(sheet.items)
    for name in names:
        if name in old + pack and book.item(name).worn and fit([*worn, name], book):
            (old if name in old else pack).remove(name)
            worn.append(name)
    armed = any(book.item(name).weapon for name in worn)
    for name in sorted(old, key=lambda name: book.item(name).weapon == armed):
        (worn if fit([*worn, name], book) else pack).append(name)
    return worn, pack


def load(sheet: Sheet) -> int:
    return len(sheet.items) + len(sheet.broken)


def overloaded(sheet: Sheet, book: Book) -> bool:
    return load(sheet) > Profile(sheet, book).carry


def check_load(sheet: Sheet, book: Book) -> None:
    if overloaded(sheet, book):
        limit = Profile(sheet, book).carry
        excess = f"{sheet.name} can carry {limit} besides what is equipped, and that would make {load(sheet)}"
        raise Refused(f"{excess}. Sell or drop something first, or get a bag")


def stow(sheet: Sheet, name: str, book: Book) -> bool:
    """Take an item if there is room for it."""
    carried = load(sheet)
    receive(sheet, name, book)
    if full := load(sheet) > carried and overloaded(sheet, book):
        sheet.items.pop()
    return not full
