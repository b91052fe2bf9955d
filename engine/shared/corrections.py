"""The GM's last word on a sheet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.commands import Commands, Goods, Names
from engine.errors import OrderError, Refused, Unclear
from engine.fields import OWN_LINES, is_number, kinds, spellings, value_of
from engine.journal import Edit
from engine.ledger import document
from engine.names import fold, matches
from engine.play import AnyPlay
from engine.shared.events import SheetEdited
from engine.shared.lookup import find_party
from engine.values import Sheet

FIXED = ("name", "status", "owner_name")  # each has a command of its own
MOST_KEEPSAKES, LONGEST_KEEPSAKE = 9, 60  # more at once is likelier a mistyped number of something

command = Commands()


@contextmanager
def editing(play: AnyPlay, sheet: Sheet, reason: str, *, first: bool = True) -> Iterator[None]:
    """Show in public what the GM changes, ahead of whatever follows from it."""
    before, kept, told = document(sheet), set(sheet.keepsakes), len(play.notices)
    yield
    play.game.rules.settle(play, sheet)
    edit, new = Edit.between("sheets", sheet.name, before, document(sheet)), sorted(set(sheet.keepsakes) - kept)
    if edit.shown or len(play.notices) == told:  # else what changed is kept beside the sheet, and has its own news
        play.announce(SheetEdited(edit, reason, new), sheet, first=first)


def settable_fields(play: AnyPlay) -> dict[str, str]:
    kind: type[Sheet] = play.game.rules.sheet_type
    named = spellings(kind, play.game.rules.labels)
    return {label: field for label, field in named.items() if field in kinds(kind) and field not in FIXED}


def transfer_keepsake(play: AnyPlay, sheet: Sheet, text: str, amount: int) -> bool:
    """Whatever the catalogue lacks is a keepsake. False if this is none."""
    held = [name for name in sheet.keepsakes if fold(name) == fold(text)]
    if not held and matches(text, play.catalogue.names(), play.catalogue.aliases):
        return False
    name = next(iter(held or matches(text, sheet.keepsakes)), None) if amount < 0 else [*held, text][0]
    if name is None:
        return False
    if amount > MOST_KEEPSAKES or len(name) > LONGEST_KEEPSAKE:
        limits = f"at most {MOST_KEEPSAKES} at a time, with a name of at most {LONGEST_KEEPSAKE} letters"
        raise Unclear(f'"{name[:LONGEST_KEEPSAKE]}" is not in the catalogue, and keepsakes come {limits}')
    if -amount > sheet.keepsakes.count(name):
        raise Refused(f"{sheet.name} has only {sheet.keepsakes.count(name)} of {name}")
    sheet.keepsakes += [name] * amount
    for _ in range(-amount):
        sheet.keepsakes.remove(name)
    return True


def transfer(play: AnyPlay, sheet: Sheet, goods: Goods, sign: int, reason: str) -> None:
    """A catalogue's entry comes before a field's other spelling: "Mechanics" is a training before it is MEC."""
    fields, entries = settable_fields(play), set(map(fold, play.catalogue.names()))
    with editing(play, sheet, reason):
        for amount, name in goods:
            field = fields.get(fold(name)) or fields.get(fold(name).removesuffix("s"))
            catalogued = fold(name) in entries and fold(name) != field
            if field and is_number(type(sheet), field) and not catalogued:
                setattr(sheet, field, value_of(type(sheet), field, getattr(sheet, field) + sign * amount))
            elif play.game.rules.count_line(sheet, name, sign * amount):
                continue
            elif not transfer_keepsake(play, sheet, name, sign * amount):
                play.game.rules.give(play, sheet, name, sign * amount)


def for_each(play: AnyPlay, who: Names, change: Callable[[Sheet], None]) -> None:
    """All or none, so a refusal says whose sheet it concerns. Each is announced first, so the last goes first."""
    party = find_party(play, who)
    for sheet in reversed(party):
        try:
            change(sheet)
        except OrderError as error:
            if len(party) > 1:
                reasons = (why if sheet.name in why else f"for {sheet.name}, {why}" for why in error.reasons)
                error.reasons = (*reasons, "no sheet was changed")
            raise


@command("grant|award GOODS to WHO [for|because REASON]", "grant|award WHO GOODS [for|because REASON]", access="gm")
def grant(play: AnyPlay, who: Names, goods: Goods, reason: str = "") -> None:
    """Give anything to one character, several or everyone. What the catalogue lacks is a keepsake."""
    for_each(play, who, lambda sheet: transfer(play, sheet, goods, +1, reason))


@command("take|remove GOODS from WHO [for|because REASON]", access="gm")
def take(play: AnyPlay, who: Names, goods: Goods, reason: str = "") -> None:
    """Take anything from one character, several or everyone."""
    for_each(play, who, lambda sheet: transfer(play, sheet, goods, -1, reason))


@command("set WHO FIELD to|= VALUE [because REASON]", "set WHO FIELD VALUE [because REASON]", access="gm")
def set_field(play: AnyPlay, who: Names, field: str, value: str, reason: str = "") -> None:
    """Write one field of one sheet, several or everyone's."""
    if fold(field) in FIXED:
        raise Refused(f"a sheet's {field} cannot be set")
    fields = settable_fields(play)
    if (name := fields.get(fold(field))) is None and OWN_LINES not in fields.values():
        raise Unclear(f'a sheet has no "{field}": it has {", ".join(dict.fromkeys(fields.values()))}')

    def write(sheet: Sheet) -> None:
        with editing(play, sheet, reason):
            if name is None:
                play.game.rules.write_line(sheet, field, value)
            else:
                setattr(sheet, name, value_of(type(sheet), name, value))

    for_each(play, who, write)
