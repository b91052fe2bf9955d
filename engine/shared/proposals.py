"""A player's own power: proposed as the GM would write it, and approved in a line."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from engine.errors import Refused, Unclear
from engine.game import AnyGame
from engine.names import fold, matches
from engine.overlay import ForumEntry, Proposal, overlaid
from engine.play import AnyPlay, Offstage
from engine.rules import Errand
from engine.shared import entries
from engine.shared.corrections import editing
from engine.shared.entries import EntryShown
from engine.shared.lookup import check_active
from engine.values import Catalogue, Sheet

MOST_WAITING = 5
ONLY_PART_OF_A_POWER = ("conditions",)  # so whoever proposed it is not given it


class Proposed(Struct, frozen=True):
    proposal: Proposal
    shown: EntryShown


class ProposalApproved(Struct, frozen=True):
    character: str
    shown: EntryShown


class ProposalRejected(Struct, frozen=True):
    character: str
    name: str
    reason: str


def with_waiting(play: AnyPlay, me: Sheet) -> Catalogue:
    """A power may need a condition that its player has proposed just before."""
    catalogue: Catalogue = play.catalogue
    waiting = (proposal.entry for proposal in play.game.proposals.where(character=me.name))
    return overlaid(catalogue, (entry for entry in waiting if entry.table in ONLY_PART_OF_A_POWER))


def propose(play: AnyPlay, me: Sheet, table: str, name: str, fields: dict[str, Any]) -> None:
    game, entry = play.game, ForumEntry(table, name, fields)
    entries.check_name(play, play.catalogue, table, name)
    mine = game.proposals.where(character=me.name)
    replaced = [old for old in mine if fold(old.entry.name) == fold(name)]
    if len(mine) - len(replaced) >= MOST_WAITING:
        raise Refused(f"at most {MOST_WAITING} proposals of {me.name}'s can wait for the GM")
    entries.check_faults(play, after := overlaid(with_waiting(play, me), [entry]), entry.key)
    for old in replaced:
        del game.proposals[str(old.number)]
    number = game.progress.proposals = game.progress.proposals + 1
    proposal = game.proposals[str(number)] = Proposal(number, me.name, entry, play.origin.post, bool(replaced))
    put_to_the_gm(play, Proposed(proposal, entries.shown(play, after, table, name)))


def put_to_the_gm(play: AnyPlay, event: object) -> None:
    """What is proposed in private stays between its player and the GM."""
    play.say(event)
    if play.origin.private and not play.origin.gm:
        play.tell(Offstage.GMS, event)


def turn_down(play: AnyPlay, sheet: Sheet, event: object) -> None:
    """And so does a private refusal, with its reason."""
    if play.origin.private:
        play.tell(sheet.owner or play.origin.reply_to, event)
    else:
        play.announce(event, sheet)


def ways_to_name(proposal: Proposal) -> tuple[str, ...]:
    return f"proposal {proposal.number}", proposal.entry.name, f"{proposal.character}'s {proposal.entry.name}"


def names(game: AnyGame) -> list[str]:
    return [name for proposal in game.proposals.values() for name in ways_to_name(proposal)]


def find_proposal(play: AnyPlay, text: str) -> Proposal | None:
    """None if a character's name fits better."""
    waiting = list(play.game.proposals.values())
    best = matches(text, {*play.game.sheets, *names(play.game)})
    found = [proposal for proposal in waiting if not set(best).isdisjoint(ways_to_name(proposal))]
    if len(found) > 1:
        raise Unclear(f"say which is meant: {', '.join(f'{ways_to_name(p)[0]} ({ways_to_name(p)[2]})' for p in found)}")
    if not found and fold(text).startswith("proposal "):
        raise Refused(f"{text} no longer waits: it has been answered, or its player has changed it")
    return found[0] if found else None


def approve(play: AnyPlay, proposal: Proposal, text: str) -> None:
    """Only a number tells one version from another, and the GM has it only from the bot's reading."""
    game, entry, by_number = play.game, proposal.entry, f"proposal {proposal.number}"
    if proposal.post in play.unanswered or (proposal.revised and fold(text) != by_number):
        raise Refused(
            f"{entry.name} may have changed since you saw it, so look at how {by_number} was read",
            options=(f"!approve {by_number}",),
        )
    check_active(sheet := game.sheets[proposal.character])
    entries.check_name(play, game.catalogue, entry.table, entry.name)
    entries.write(play, entry)
    del game.proposals[str(proposal.number)]
    play.announce(ProposalApproved(sheet.name, entries.shown(play, game.catalogue, entry.table, entry.name)), sheet)
    if entry.table not in ONLY_PART_OF_A_POWER:
        with editing(play, sheet, "", first=False):
            game.rules.give(play, sheet, entry.name, 1)


def reject(play: AnyPlay, proposal: Proposal, reason: str) -> None:
    del play.game.proposals[str(proposal.number)]
    sheet = play.game.sheets[proposal.character]
    turn_down(play, sheet, ProposalRejected(sheet.name, proposal.entry.name, reason))


def reading(play: AnyPlay, proposal: Proposal) -> EntryShown:
    entry, catalogue = proposal.entry, with_waiting(play, play.game.sheets[proposal.character])
    return entries.shown(play, overlaid(catalogue, [entry]), entry.table, entry.name)


def errands(play: AnyPlay) -> Iterator[Errand]:
    for proposal in play.game.proposals.values():
        number, _, name = ways_to_name(proposal)
        commands = f"!approve {number}", f"!reject {number}"
        yield Errand(f"{name} waits for your approval", commands, partial(reading, play, proposal))
