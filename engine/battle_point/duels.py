"""A duel between players, which needs the consent of both."""

from engine.battle_point.battles import check_standing
from engine.battle_point.encounters import BPPlay
from engine.battle_point.news import Challenge, ChallengeDeclined
from engine.battle_point.sheets import Character
from engine.commands import Commands
from engine.errors import Refused, Unclear
from engine.shared.lookup import check_active
from engine.shared.offers import check_present, has_lapsed, open_duel

command = Commands()


@command("challenge WHO", battle_word=True)
def challenge(play: BPPlay, me: Character, who: Character) -> None:
    """Offer another player's character a duel in this thread. You go first."""
    check_active(who)
    if who.automatic:
        raise Refused("only a GM opens a battle with an NPC", options=(f"!battle {me.name} vs {who.name}",))
    if who.name == me.name or me.has_same_owner(who):
        raise Refused("you cannot challenge a character of your own")
    check_present(play, who)
    if busy := [f"{sheet.name} is in battle {sheet.battle}" for sheet in (me, who) if sheet.battle]:
        raise Refused(*busy)
    check_standing([me, who])
    if not play.origin.thread:
        raise Refused("a duel needs a thread, so post the challenge in one")
    offer = Challenge(me.name, who.name, play.origin.thread, play.day)
    play.game.ledger("challenges", Challenge)[who.name] = offer
    play.announce(offer, me)


def answered(play: BPPlay, me: Character) -> Challenge:
    offer = play.game.ledger("challenges", Challenge).pop(me.name, None)
    if offer is None or offer.by not in play.game.sheets:
        raise Unclear(f"nobody has challenged {me.name}")
    if offer.day and has_lapsed(play.game, offer.day, play.day):
        raise Refused(f"{offer.by}'s challenge has lapsed", options=(f"challenge {offer.by}",))
    return offer


@command("accept [the] challenge|duel", "accept")
def accept(play: BPPlay, me: Character) -> None:
    """Take up the latest challenge to you, in its thread."""
    offer = answered(play, me)
    if offer.thread != play.origin.thread:
        raise Refused("a challenge is accepted in the thread where it was made")
    open_duel(play, play.game.sheets[offer.by], me)


@command("decline [the] challenge|duel", "decline")
def decline(play: BPPlay, me: Character) -> None:
    """Turn a challenge down."""
    play.announce(ChallengeDeclined(answered(play, me)), me)
