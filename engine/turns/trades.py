"""Items and money that pass between two characters, once both have agreed."""

from collections import Counter

from msgspec import Struct

from engine.commands import Commands, Goods, Lot
from engine.errors import Refused
from engine.shared.lookup import check_active
from engine.shared.offers import open_duel, propose
from engine.turns.characters import Character
from engine.turns.encounters import TurnPlay
from engine.turns.lives import give, take
from engine.turns.sheets import check
from engine.turns.shop import check_at_leisure
from engine.values import Offer

command = Commands()


class HandedOver(Struct, frozen=True):
    offer: Offer


def purse(play: TurnPlay, sheet: Character) -> dict[str, int]:
    money = play.catalogue.rules.money
    return {money.name: sheet.money} if money else {}


def holdings(play: TurnPlay, sheet: Character, goods: list[Lot]) -> list[Lot]:
    """Spelled as on the sheet. Skills and conditions cannot be given."""
    has, wanted = Counter(sheet.items), Counter[str]()
    has.update(purse(play, sheet))
    for amount, text in goods:
        if amount < 1:
            raise Refused(f"give at least 1 of {text}")
        wanted[play.pick(text, has, f"possession of {sheet.name}'s")] += amount
    if short := [f"{sheet.name} has only {has[name]} of {name}" for name in wanted - has]:
        raise Refused(*short)
    return [Lot(amount, name) for name, amount in wanted.items()]


def check_parties(me: Character, other: Character) -> None:
    """Or a player could make characters for the sake of what they start with."""
    if me is other or me.has_same_owner(other):
        raise Refused("you cannot give to a character of your own")
    for sheet in (me, other):
        check_active(sheet)
        check_at_leisure(sheet)


@command("give|offer GOODS to WHO [for WANTS]", "give|offer GOODS for WANTS to WHO", battle_word=True)
def offer(play: TurnPlay, me: Character, goods: Goods, who: Character, wants: Goods | None = None) -> None:
    """Offer items or money between battles, as a gift or for something. The other must accept."""
    gives, asked = holdings(play, me, goods), holdings(play, who, wants or [])
    check_parties(me, who)
    propose(play, me, Offer(sender=me.name, receiver=who.name, day=play.day, gives=gives, wants=asked))


def agree(play: TurnPlay, offer: Offer) -> None:
    if offer.stakes:
        open_duel(play, offer)
    else:
        exchange(play, offer)


def exchange(play: TurnPlay, trade: Offer) -> None:
    sender, receiver = play.game.sheets[trade.sender], play.game.sheets[trade.receiver]
    check_parties(sender, receiver)
    gives, wants = holdings(play, sender, trade.gives), holdings(play, receiver, trade.wants)
    for giver, taker, lots in ((sender, receiver, gives), (receiver, sender, wants)):
        for amount, name in lots:
            if name in purse(play, giver):
                giver.gain("money", -amount)
                taker.gain("money", amount)
            else:
                take(play, giver, name, amount)
                give(play, taker, name, amount)
    for sheet in (sender, receiver):
        check(sheet, play.game.sheets.before(sheet.name), play.catalogue)
    play.announce(HandedOver(trade), receiver)
