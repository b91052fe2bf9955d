"""What needs two players' consent: trades (A11) and challenges (A19)."""

from msgspec import Struct
from msgspec.structs import replace

from engine.anime_wars.campaign.belongings import check_bags, check_lots
from engine.anime_wars.campaign.garage import transfer_vehicle
from engine.anime_wars.campaign.requirements import check_strangers, check_together, owned, whereabouts
from engine.anime_wars.catalogue import in_words
from engine.anime_wars.gear import check_load, give_up, receive
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play
from engine.commands import Commands, Goods, Lot
from engine.errors import Refused
from engine.shared.offers import dare, open_duel, propose
from engine.values import Offer

command = Commands()


class Traded(Struct, frozen=True):
    offer: Offer
    parties: list[Sheet]


def check_meeting(play: Play, me: Sheet, other: Sheet) -> None:
    check_strangers(me, other)
    whereabouts(play, me)
    whereabouts(play, other)
    check_together(me, other)


def locked_gear(sheet: Sheet) -> list[str]:
    return sorted([*sheet.equipped, *sheet.items, *sheet.vehicles])


def holdings(play: Play, sheet: Sheet, goods: list[Lot]) -> list[Lot]:
    moneys, own = play.catalogue.moneys, [*sheet.items, *sheet.equipped, *sheet.vehicles, *sheet.keepsakes]
    lots = [Lot(amount, owned(play, sheet, name, moneys + own, "item")) for amount, name in goods]
    check_lots([lot for lot in lots if lot.name not in moneys])
    for name in {lot.name for lot in lots}:
        has = sheet.holding(name) if name in moneys else own.count(name)
        if sum(lot.amount for lot in lots if lot.name == name) > has:
            raise Refused(f"{sheet.name} has only {in_words(name, has)}")
    return lots


@command(
    "offer|give|trade GOODS to|with WHO [for WANTS]", "offer|give|trade GOODS for WANTS to|with WHO", battle_word=True
)
def offer(play: Play, me: Sheet, goods: Goods, who: Sheet, wants: Goods | None = None) -> None:
    """Offer items, vehicles or credits, as a gift or for something: "offer Katana to Raven for 30c"."""
    gives, asked = holdings(play, me, goods), holdings(play, who, wants or [])
    check_meeting(play, me, who)
    trade = Offer(sender=me.name, receiver=who.name, day=play.day, gives=gives, wants=asked)
    if me.has_same_owner(who):
        settle_trade(play, trade)
    else:
        propose(play, me, trade)


def settle_trade(play: Play, trade: Offer) -> None:
    sender, receiver = play.game.sheets[trade.sender], play.game.sheets[trade.receiver]
    legs = [(sender, receiver, trade.gives), (receiver, sender, trade.wants)]
    items = []  # both give theirs up first, so that a sword swapped for a sword goes into the hand
    for giver, taker, lots in legs:
        for amount, name in holdings(play, giver, lots):
            if name in play.catalogue.moneys:
                giver.earn(name, -amount)
                taker.earn(name, amount)
            elif name in giver.keepsakes:
                taker.keepsakes += [giver.keepsakes.pop(giver.keepsakes.index(name)) for _ in range(amount)]
            elif name in giver.vehicles:
                transfer_vehicle(play, giver, name, taker)
            else:
                give_up(giver, name, amount)
                items += [(taker, name)] * amount
    for taker, name in items:
        receive(taker, name, play.catalogue)
    for taker, _ in items:
        check_load(taker, play.catalogue)
    for giver, _, lots in legs:
        check_bags(giver, lots, play.catalogue)
    play.announce(Traded(trade, [sender, receiver]), receiver)


def vet_challenge(play: Play, challenge: Offer) -> Offer:
    me, who = play.game.sheets[challenge.sender], play.game.sheets[challenge.receiver]
    check_meeting(play, me, who)
    if me.has_same_owner(who) and challenge.stakes != "spar":  # or it would be EXP for nothing (A55)
        raise Refused(f"{me.name} and {who.name} have one player, so they can only spar")
    return replace(challenge, gear=locked_gear(me))


def agree(play: Play, offer: Offer) -> None:
    sender = play.game.sheets[offer.sender]
    check_meeting(play, play.game.sheets[offer.receiver], sender)
    if not offer.stakes:
        settle_trade(play, offer)
    elif locked_gear(sender) != offer.gear:
        raise Refused(f"{sender.name}'s gear has changed since the challenge, so it must be made again")
    else:
        open_duel(play, offer, stakes=offer.stakes)


@command("challenge WHO [to a fight|duel] to the death", battle_word=True)
def challenge_to_the_death(play: Play, me: Sheet, who: Sheet) -> None:
    """Challenge a character to a fight that can kill."""
    dare(play, me, who, "death")


@command("spar with WHO", "challenge WHO to [a] spar", battle_word=True)
def spar(play: Play, me: Sheet, who: Sheet) -> None:
    """Ask for one night's practice, which costs nothing and pays nothing."""
    dare(play, me, who, "spar")
