"""How a character comes into the game, and leaves it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import partial

from engine.commands import EVERYONE, Commands, Form
from engine.errors import OrderError, Refused, Unclear
from engine.game import AnyGame
from engine.members import Member
from engine.names import fold, matches
from engine.play import AnyPlay, Offstage
from engine.rules import Errand
from engine.shared import entries, proposals
from engine.shared.battles import drop_orders
from engine.shared.corrections import editing
from engine.shared.events import (
    Approved,
    FormWithdrawn,
    OrdersDropped,
    Registered,
    Rejected,
    Retired,
    Revealed,
    SheetShown,
)
from engine.shared.lookup import characters, check_out_of_battle, find_sheet
from engine.shared.offers import withdraw_offers
from engine.values import LONGEST_NAME, Sheet

UNAPPROVED = ("draft", "pending")

command = Commands()


def name_faults(play: AnyPlay, name: str) -> Iterator[str]:
    bestiary = play.catalogue.bestiary
    taken = (*play.game.sheets, *bestiary, *(f"{kind}s" for kind in bestiary))
    if not any(letter.isalpha() for letter in name):
        yield 'the form needs a name, on a line such as "Name: Revan"'
    elif len(name) > LONGEST_NAME:
        yield f"a name has at most {LONGEST_NAME} letters"
    elif fold(name) in map(fold, taken):
        yield f"the name {name} is taken"
    elif any(len(alphabets(word)) > 1 for word in name.split()):
        yield f"the name {name} mixes look-alike letters of several alphabets"


def alphabets(word: str) -> set[str]:
    return {unicodedata.name(letter, "?").split()[0] for letter in word} & {"LATIN", "CYRILLIC", "GREEK"}


def enrol(play: AnyPlay, owner: Member, form: Mapping[str, str], post: str, thread: str) -> Sheet:
    """Make a sheet that waits for approval, or refuse with every fault at once."""
    faults = list(name_faults(play, form.get("name", "")))
    others = [sheet for sheet in play.game.sheets.where(owner_id=owner.id, kind="player") if sheet.status != "retired"]
    try:
        sheet: Sheet = play.game.rules.register(play, {"name": "", **form}, others)
    except OrderError as error:
        raise Refused(*faults, *error.reasons, options=error.options) from None
    if faults:
        raise Refused(*faults)
    sheet.status = "draft" if "wip" in form else "pending"
    sheet.owner_id, sheet.owner_name, sheet.biography = owner.id, owner.name, form.get("biography", "")
    sheet.form, sheet.form_post, sheet.thread = dict(form), post, thread
    similar = [name for name in matches(sheet.name, play.game.sheets) if not play.game.sheets[name].hidden]
    play.game.sheets[sheet.name] = sheet
    play.announce(Registered(sheet, similar), sheet, first=True)  # ahead of the game's remarks on the form
    return sheet


def register(play: AnyPlay, form: Mapping[str, str]) -> None:
    """A new form takes the place of its owner's unapproved one. An approved sheet, posted again, is only story (G8)."""
    origin, owned = play.origin, characters(play)
    approved = [sheet for sheet in owned if sheet.status == "active"]
    name = form.get("name", "")

    def repeats(sheet: Sheet) -> bool:
        return not name or fold(name) == fold(sheet.name) or sheet.form_post == origin.post

    if not origin.by or any(map(repeats, approved)):
        return
    earlier = [sheet for sheet in owned if sheet.status in UNAPPROVED]
    for old in earlier:
        if old.thread and not origin.thread:
            raise Refused(f"the GM is reading the form that you posted for {old.name}, so change it in that thread")
        del play.game.sheets[old.name]
    try:
        sheet = enrol(play, origin.by, form, origin.post, origin.thread)
    except Refused:
        if not matches(name, [sheet.name for sheet in approved]):  # else it is that sheet, under a short name
            raise
        play.game.discard()
        return
    # The GM approves what they were shown, so the new form goes wherever they may have read of the old one.
    sheet.form_unseen = bool(earlier) or not origin.thread
    for thread in {old.thread for old in earlier} - {origin.thread, ""}:
        play.tell(thread, Registered(sheet, []))
    if not origin.thread or any(not old.thread for old in earlier):
        play.tell(Offstage.GMS, Registered(sheet, []))


def withdraw(play: AnyPlay) -> None:
    """A form that is deleted before its approval."""
    for sheet in characters(play):
        if sheet.status in UNAPPROVED and sheet.form_post == play.origin.post:
            del play.game.sheets[sheet.name]
            play.announce(FormWithdrawn(sheet.name), sheet)


def check_unapproved(sheet: Sheet) -> None:
    if sheet.status not in UNAPPROVED:
        raise Refused(f"{sheet.name} has already been approved")


def errands(game: AnyGame) -> Iterator[Errand]:
    for sheet in game.sheets.where(status="pending"):
        commands = f"!approve {sheet.name}", f"!reject {sheet.name}"
        yield Errand(f"{sheet.name} waits for approval", commands, partial(SheetShown, sheet))


def named_for_approval(play: AnyPlay, names: str) -> list[str]:
    if fold(names) in map(fold, (*play.game.sheets, *proposals.names(play.game))):
        return [names]
    if fold(names) not in ("both", "them all", *EVERYONE):
        return re.split(r",? (?:and|&) |,", names)
    waiting = play.game.sheets.where(status="pending")
    if not (shown := [sheet.name for sheet in waiting if sheet.form_post not in play.unanswered]):
        raise Refused("no form waits that I have already answered, so name the character")
    return shown


@command("approve NAMES", access="gm")
def approve(play: AnyPlay, names: str) -> None:
    """Let a character play, or accept a player's proposal. It takes several, or "all" for every form that waits."""
    meant = named_for_approval(play, names)
    for name in meant:
        if proposal := proposals.find_proposal(play, name.strip()):
            proposals.approve(play, proposal, name)
            continue
        sheet = find_sheet(play, name.strip())
        check_unapproved(sheet)
        unseen = sheet.form_unseen and sheet.form_post in play.unanswered
        if unseen or sheet.form_post in play.edited_forms:  # perhaps after the GM posted, to get more past them
            raise Refused(
                f"{sheet.name}'s form has just been edited, so look at it again", options=(f"!approve {names}",)
            )
        sheet.status, sheet.form, sheet.form_unseen = "active", {}, False
        play.announce(Approved(sheet, with_first_steps=name == meant[-1]), sheet)
        play.game.rules.settle(play, sheet)


@command("reject WHO [because] [WHY]", access="gm")
def reject(play: AnyPlay, who: str, why: str = "") -> None:
    """Turn a form or a proposal down. Its player may post another."""
    if proposal := proposals.find_proposal(play, who):
        proposals.reject(play, proposal, why)
        return
    check_unapproved(sheet := find_sheet(play, who))
    del play.game.sheets[sheet.name]
    play.announce(Rejected(sheet.name, "" if play.origin.private else why), sheet)
    if why and play.origin.private and sheet.owner:
        play.tell(sheet.owner, Rejected(sheet.name, why))


@command("amend WHO FORM", access="gm")
def amend(play: AnyPlay, who: Sheet, form: Form) -> None:
    """Change some fields of a form that waits, as in "!amend Revan Name: Revan Kai"."""
    check_unapproved(who)
    del play.game.sheets[who.name]
    enrol(play, who.owner or Member("", who.owner_name), who.form | form, who.form_post, who.thread)


@command("register FORM", access="gm")
def register_own(play: AnyPlay, form: Form) -> None:
    """Register a character of your own, since a form in a GM's post is otherwise taken for an example."""
    if not play.origin.by:
        raise Refused("a character needs an account, so post this on the forum")
    register(play, form)


@command("npc FORM", access="gm")
def npc(play: AnyPlay, form: Form) -> None:
    """Make a lasting character of the GM's, with no point budget. One made in private stays hidden."""
    if faults := list(name_faults(play, form.get("name", ""))):
        raise Refused(*faults)
    fields: dict[str, object] = {**form, "thread": play.origin.thread}
    fields.pop("wip", None)
    sheet = play.game.sheets[form["name"]] = play.game.rules.make_npc(fields, play.catalogue)
    sheet.hidden = play.origin.private
    play.say(SheetShown(sheet))


@command("reveal WHO", access="gm")
def reveal(play: AnyPlay, who: str) -> None:
    """Let the players know of a character or a catalogue's entry that you made in private."""
    if entries.means_an_entry(play, who):
        entries.reveal(play, who)
        return
    if not (sheet := find_sheet(play, who)).hidden:
        raise Refused(f"{sheet.name} is not hidden")
    sheet.hidden = False
    play.announce(Revealed(sheet), sheet)


def hand_over(play: AnyPlay, sheet: Sheet, member: str) -> None:
    """An account that has not been seen yet gets the sheet when it first posts."""
    former = sheet.owner_name
    known = [account for account in play.game.members.values() if account.name.casefold() == member.casefold()]
    if len(known) > 1:
        raise Unclear(f"several accounts have been called {member}: ask the right one to post, then try again")
    sheet.owner_id, sheet.owner_name = (known[0].id, known[0].name) if known else (None, member)
    if former and former != sheet.owner_name:
        for theirs in filter(None, map(play.game.sheets.get, (sheet.name, *sheet.retinue))):
            withdraw_offers(play.game, theirs)
            if drop_orders(play, theirs):
                play.announce(OrdersDropped(theirs.name), play.game.battle_of(theirs) or theirs)


@command("assign WHO to MEMBER", access="gm")
def assign(play: AnyPlay, who: Sheet, member: str) -> None:
    """Tie a sheet to a forum account. The orders and offers of its former player are dropped."""
    who.hidden = False
    with editing(play, who, ""):
        hand_over(play, who, member.removeprefix("@"))


@command("retire WHO", access="gm")
def retire(play: AnyPlay, who: Sheet) -> None:
    """Take a character out of the game. Nothing is passed on."""
    check_out_of_battle(who)
    who.status = "retired"
    play.announce(Retired(who.name), who)
    play.game.rules.settle(play, who)
