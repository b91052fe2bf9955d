"""Numbers that the players and the GM count up and down by hand."""

from msgspec import Struct

from engine.commands import Commands, Goods, Names
from engine.errors import Refused, Unclear
from engine.fields import spellings
from engine.freeform.sheets import Character
from engine.names import either, fold
from engine.play import AnyPlay
from engine.shared.lookup import find_party

command = Commands()


class Counted(Struct, frozen=True):
    who: str
    counter: str
    amount: int
    now: str


def count(play: AnyPlay, sheet: Character, name: str, amount: int) -> None:
    """Health stops at 0, but nobody spends what they lack."""
    rules = play.catalogue.rules
    field = spellings(type(sheet), play.game.rules.labels).get(fold(name))
    if pool := next((pool for pool in rules.all_pools if rules.field(pool) == field), None):
        level, size = getattr(sheet, rules.field(pool)), play.catalogue.sizes(sheet).get(pool)
        if level + amount < 0 and pool != rules.health:
            raise Refused(f"{sheet.name} has only {level} {pool}")
        amount = amount if size is None else min(amount, size - level)
        sheet.gain(rules.field(pool), max(-level, amount))
        name, now = pool, f"{getattr(sheet, rules.field(pool))}{'' if size is None else f'/{size}'}"
    elif label := sheet.count(name, amount):
        name, now = label, sheet.written[label]
    else:
        raise Unclear(
            f'{sheet.name} has no number called "{name}": it can be {either([*rules.all_pools, *sheet.numbers()])}'
        )
    play.announce(Counted(sheet.name, name, amount, now), sheet)
    play.game.rules.settle(play, sheet)


@command("gain|heal|regain|recover GOODS")
def gain(play: AnyPlay, me: Character, goods: Goods) -> None:
    """Add to any number on your sheet, as in "gain 5 gold"."""
    for amount, name in goods:
        count(play, me, name, amount)


@command("lose|spend|pay GOODS")
def lose(play: AnyPlay, me: Character, goods: Goods) -> None:
    """Take from any number on your sheet, as in "lose 3 HP"."""
    for amount, name in goods:
        count(play, me, name, -amount)


@command("hurt|damage WHO for|by AMOUNT [hp|damage]", "hurt|damage WHO AMOUNT [hp|damage]", access="gm")
def hurt(play: AnyPlay, who: Names, amount: int) -> None:
    """Take health from one character or several. At 0 a fighter is out."""
    for sheet in find_party(play, who):
        count(play, sheet, play.catalogue.rules.health, -abs(amount))


@command("restore|mend WHO for|by AMOUNT [hp]", "restore|mend WHO AMOUNT [hp]", access="gm")
def restore(play: AnyPlay, who: Names, amount: int) -> None:
    """Give health back to one character or several, up to their maximum."""
    for sheet in find_party(play, who):
        count(play, sheet, play.catalogue.rules.health, abs(amount))
