"""What needs two players' consent, in every game: a challenge, or a game's own kind of offer."""

import dataclasses
from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from engine.commands import Commands
from engine.errors import Refused
from engine.game import AnyGame
from engine.play import AnyPlay
from engine.rules import Errand
from engine.shared.battles import open_battle
from engine.shared.lookup import check_active, check_out_of_battle, check_two
from engine.values import Offer, Sheet

OFFER_DAYS = 7

command = Commands()


class Offered(Struct, frozen=True):
    offer: Offer


class OfferRevised(Struct, frozen=True):
    """It is shown again, since an "accept" may have been meant for other terms."""

    offer: Offer


class Declined(Struct, frozen=True):
    offer: Offer
    by: str


def has_lapsed(game: AnyGame, offer: Offer, today: date) -> bool:
    """An offer stands for a week, and the days of a pause do not count."""
    return game.progress.days_played(offer.day, today) > OFFER_DAYS


def is_open(game: AnyGame, offer: Offer, today: date) -> bool:
    both_play = offer.sender in game.sheets and offer.receiver in game.sheets
    return both_play and not offer.withdrawn and not has_lapsed(game, offer, today)


def propose(play: AnyPlay, me: Sheet, offer: Offer) -> None:
    """A new offer takes the place of the same sender's last one to that character."""
    if not (thread := play.origin.thread or me.thread):
        raise Refused(f"{offer.receiver} must be able to see that, so post it in a thread")
    last = play.game.offers.get(offer.key)
    revised = False
    if last and not has_lapsed(play.game, last, play.day):
        revised = last.revised or last.terms != offer.terms
    play.game.offers[offer.key] = replace(offer, revised=revised, post=play.origin.post, thread=thread)
    play.announce(Offered(offer), me)


def check_ready(play: AnyPlay, sheet: Sheet) -> None:
    """A declared absence bars new challenges (G6)."""
    check_active(sheet)
    if play.is_away(sheet):
        raise Refused(f"{sheet.name} is away, and cannot be challenged")
    check_out_of_battle(sheet)


def dare(play: AnyPlay, me: Sheet, who: Sheet, stakes: str) -> None:
    check_two(me, who)
    check_ready(play, who)
    check_out_of_battle(me)
    offer = Offer(sender=me.name, receiver=who.name, day=play.day, stakes=stakes)
    propose(play, me, play.game.rules.vet_challenge(play, offer))


def open_duel(play: AnyPlay, challenge: Offer, **terms: object) -> None:
    """In the thread where the challenge was made. The challenger's side is the first."""
    challenger, rival = play.game.sheets[challenge.sender], play.game.sheets[challenge.receiver]
    check_ready(play, challenger)
    play.origin = dataclasses.replace(play.origin, thread=challenge.thread or play.origin.thread)
    open_battle(play, [[challenger], [rival]], **terms)


def take_offer(play: AnyPlay, me: Sheet, who: Sheet | None, verb: str) -> Offer:
    offers = play.game.offers
    found = offers.where(receiver=me.name) + (offers.where(sender=me.name) if verb == "decline" else [])
    others = {offer.key: offer.receiver if offer.sender == me.name else offer.sender for offer in found}
    found = [o for o in found if is_open(play.game, o, play.day) and (who is None or who.name == others[o.key])]
    if not found:
        raise Refused(f"{me.name} has no open offer or challenge" + (f" from {who.name}" if who else ""))
    if len(found) > 1 and not who:
        raise Refused("several are open, so say whose", options=tuple(f"{verb} {others[o.key]}" for o in found))
    return offers.pop(found[0].key)


def owes_an_answer(play: AnyPlay, sheet: Sheet) -> bool:
    return any(is_open(play.game, offer, play.day) for offer in play.game.offers.where(receiver=sheet.name))


def withdraw_offers(game: AnyGame, sheet: Sheet) -> None:
    for offer in game.offers.where(sender=sheet.name):
        game.offers[offer.key] = replace(offer, withdrawn=True)


def errands(game: AnyGame) -> Iterator[Errand]:
    """What has been offered to the GM's own characters."""
    for offer in game.offers.values():
        if is_open(game, offer, game.progress.day or offer.day) and not game.sheets[offer.receiver].played:
            what = f"{offer.sender} has made {offer.receiver} {'a challenge' if offer.stakes else 'an offer'}"
            yield Errand(what, tuple(f"!as {offer.receiver}: {verb} {offer.sender}" for verb in ("accept", "decline")))


@command("challenge WHO [to a fight|duel]", battle_word=True)
def challenge(play: AnyPlay, me: Sheet, who: Sheet) -> None:
    """Challenge a character to a duel in this thread."""
    dare(play, me, who, "knockout")


@command("accept [the|your] [offer|challenge|duel] [from] [WHO]")
def accept(play: AnyPlay, me: Sheet, who: Sheet | None = None) -> None:
    """Accept an offer or a challenge that the bot has announced."""
    offer = take_offer(play, me, who, "accept")
    if offer.revised or offer.post in play.unanswered:
        play.game.offers[offer.key] = replace(offer, revised=False)
        play.announce(OfferRevised(offer), me)
    else:
        play.game.rules.agree(play, offer)


@command("decline [the|your] [offer|challenge|duel] [from] [WHO]")
def decline(play: AnyPlay, me: Sheet, who: Sheet | None = None) -> None:
    """Turn down an offer or a challenge, or take back your own."""
    offer = take_offer(play, me, who, "decline")
    if offer.sender == me.name:  # it is remembered, so that a new one is known to change its terms
        play.game.offers[offer.key] = replace(offer, withdrawn=True)
    play.announce(Declined(offer, me.name), me)
