"""Taking a change back, and fighting a battle again (G5)."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from itertools import chain, takewhile
from typing import Any

from msgspec.structs import replace

from engine.commands import Commands
from engine.courses import Ending, Finish
from engine.errors import Refused, Unclear
from engine.journal import Change, Edit
from engine.names import pick
from engine.play import AnyPlay, Origin, Play
from engine.shared.entries import vetted
from engine.shared.events import CutOffMoved, Undone
from engine.shared.secrets import keep_known_what_is_in_play
from engine.values import Battle, Sheet

command = Commands()


def in_force(play: AnyPlay) -> list[Change]:
    """The journal, newest first, without the changes and undos that cancel out."""
    earliest = play.now - timedelta(hours=play.catalogue.house.appeal_hours)
    changes = (c for c in play.game.journal.values() if c.at >= earliest and not c.undone and not c.undoes)
    return sorted(changes, key=lambda change: -change.number)


def latest(play: AnyPlay, fits: Callable[[Change], bool], what: str) -> Change:
    if change := next(filter(fits, in_force(play)), None):
        return change
    hours = play.catalogue.house.appeal_hours
    raise Refused(f"there is no {what} from the last {hours} hours to take back: use !grant, !take or !set")


def is_notable(change: Change) -> bool:
    """A GM's command, a roll, or a player's change to a sheet. The night's own work is none of these."""
    by_a_player = change.by and any(edit.shown for edit in change.edits)
    return bool(change.gm or change.rolled or by_a_player) and not change.idle


def last_here(play: AnyPlay) -> Change:
    change = latest(play, lambda c: is_notable(c) and play.origin.thread in ("", c.thread), "change here")
    if not barring(play, start := start_of(play, change)):
        change = start
    if change.number <= play.game.progress.paused_after:
        check_way_back(play, change)  # or the line below could only be refused
        raise Unclear(
            f'a pause is no change, and the last one was "{change.in_public().what}"',
            options=(f"!undo {change.number}",),
        )
    return change


def start_of(play: AnyPlay, change: Change) -> Change:
    """The end of a turn goes with the post that played it."""
    if not change.sequel:
        return change
    earlier = (other for other in in_force(play) if other.number < change.number and other.rolled == change.rolled)
    return next(earlier, change)


def with_sequel(play: AnyPlay, change: Change) -> Change:
    """As if the turn had ended with its post."""
    sequels = (other for other in in_force(play) if other.sequel and other is not change)
    edits = (edit for sequel in sequels if start_of(play, sequel) is change for edit in sequel.edits)
    return replace(change, edits=[*edits, *change.edits])


def changes_since(play: AnyPlay, change: Change) -> list[Change]:
    """The later ones of the same sheets or battle, newest first."""
    later, whole = takewhile(lambda other: other.number > change.number, in_force(play)), with_sequel(play, change)
    return [other for other in later if any(map(whole.clashes, other.edits))]


def barring(play: AnyPlay, change: Change) -> list[Change]:
    """A night, a question and the end of its own turn are taken back with it. Any other later change bars that."""
    since = changes_since(play, change)
    return [other for other in since if not (other.night or other.idle or start_of(play, other) is change)]


def check_way_back(play: AnyPlay, change: Change) -> None:
    if in_the_way := barring(play, change):
        listed = ", ".join(f"{other.number} ({other.in_public().what})" for other in in_the_way[:10])
        raise Refused(
            f"later changes touch the same sheets or battle: {listed}. Undo those first, or use !grant and !take",
            options=(f"!undo {in_the_way[0].number}",),
        )


def resealed_since(play: AnyPlay, change: Change) -> dict[str, list[Edit]]:
    """An undo leaves a battle under a new seed, and so does not quite cancel out. By battle, its edits since."""
    later = (other for other in play.game.journal.values() if other.number > change.number)
    cancelled = sorted((other for other in later if other.undone or other.undoes), key=lambda other: -other.number)
    edits = [edit for other in cancelled for edit in other.edits if edit.table == "battles"]
    touched = {edit.key for edit in change.edits if edit.table == "battles" and not edit.is_housekeeping}
    resealed = touched & {edit.key for edit in edits if "seed" in (edit.after or ())}
    return {key: [edit for edit in edits if edit.key == key] for key in sorted(resealed)}


def spawned_edits(edit: Edit, quiet: Collection[str]) -> Iterator[Edit]:
    """What a battle's edit did to its fighters from the bestiary, as if they had sheets of their own."""
    after = (edit.after or {}).get("spawned", {})
    for name, before in (edit.before or {}).get("spawned", {}).items():
        yield Edit.between("sheets", name, before, after.get(name) or before | {"hp": None}, quiet)


def announce_undoing(play: AnyPlay, change: Change, *, replayed: bool) -> None:
    """With all that comes back. What concerns hidden characters is told to the GM alone."""
    hidden = {("sheets", name) for name in play.game.sheets.stored(hidden=True)}
    hidden |= {("entries", entry.key) for entry in play.game.overlay.secrets}
    removed = (edit for edit in change.edits if edit.after is None)
    hidden |= {(edit.table, edit.key) for edit in removed if (edit.before or {}).get("hidden")}
    known = [edit for edit in change.edits if (edit.table, edit.key) not in hidden]
    battles, quiet = (edit for edit in known if edit.table == "battles"), play.game.rules.sheet_type.quiet
    edits = [*known, *(fighter for edit in battles for fighter in spawned_edits(edit, quiet))]
    if known:
        play.announce(Undone(replace(change.in_public(), edits=edits), replayed), change)
    else:
        play.tell(play.origin.by or play.origin.reply_to, Undone(change, replayed))


@contextmanager
def taking_back(play: AnyPlay, change: Change, what: str, *, replayed: bool) -> Iterator[list[Battle[Any]]]:
    """Restore the stored values, and give the battles whose dice have been seen.

    Afterwards the sheets spend again the nights that they had spent since.
    """
    check_way_back(play, change)
    game, whole = play.game, with_sequel(play, change)
    since, resealed = changes_since(play, change), resealed_since(play, change)
    nights = [other for other in since if other.night]
    seen = dict.fromkeys([*map(str, change.rolled), *resealed])
    with game.all_or_nothing():
        announce_undoing(play, whole, replayed=replayed)
        if not replayed:
            for battle in filter(None, map(game.battles.get, seen)):
                game.rules.interrupt(play, battle)
        for battle in filter(None, (game.battles.get(str(number)) for number in change.opened)):
            play.finished.append(Finish(battle.number, battle.thread, battle.sides, Ending("undone")))
        later = (edit for other in since for edit in other.edits if whole.clashes(edit))
        with vetted(play) if any(edit.rewrites_an_entry for edit in change.edits) else nullcontext():
            game.revert(chain(*resealed.values(), later, change.edits))
        keep_known_what_is_in_play(game)
        for undone in (*since, change):
            undone.undone = True
        play.undoes = change.number
        yield [game.battles[key] for key in seen if key in game.battles]
        if nights:
            play.commit(what)
        for night in reversed(nights):
            spend_again(play, night)


def spend_again(play: AnyPlay, night: Change) -> None:
    """As a change of its own, so that the next undo can take it back too."""
    [edit] = night.edits
    if night.night and (sheet := play.game.sheets.get(edit.key)) and sheet.status == "active":
        again = Play(play.game, Origin(), play.now, night.night, notices=play.notices)
        play.game.rules.pass_day(again, sheet)
        again.commit(night.what)


def change_seed(play: AnyPlay, battle: Battle[Any]) -> None:
    """The battle goes on from where it stands."""
    play.game.rules.interrupt(play, battle)
    reopen(play, battle)


def reopen(play: AnyPlay, battle: Battle[Any]) -> None:
    """A new choice never gets dice that anyone has seen."""
    play.seal(battle)
    play.set_cut_off(battle)
    play.game.rules.begin(play, battle)


@command("undo [change|that|last] [NUMBER]", access="gm")
def undo(play: AnyPlay, number: int | None = None) -> None:
    """Take back the last change here, or one by its number in !history. A battle reopens with new dice."""
    change = last_here(play) if number is None else latest(play, lambda c: c.number == number, f"change {number}")
    with taking_back(play, change, "undo", replayed=False) as seen:
        for battle in seen:
            reopen(play, battle)
        restored = (play.game.battles.get(edit.key) for edit in change.edits if edit.table == "battles")
        for battle in filter(None, restored):
            if not battle.held and battle.cut_off <= play.now:
                play.set_cut_off(battle)
                play.announce(CutOffMoved(battle.number, battle.cut_off), battle)


@contextmanager
def replaying(play: AnyPlay, who: str) -> Iterator[Sheet]:
    """Take back a fighter's last night or turn. Once the block has mended it, it is fought with the same dice."""
    here = [c for c in in_force(play) if c.rolled and play.origin.thread in ("", c.thread)]
    sides = {change.number: fighters_in(play, change) for change in here}
    name = pick(who, {name for names in sides.values() for name in names}, "fighter in a recent battle")
    change = start_of(play, latest(play, lambda c: name in sides.get(c.number, ()), "fight"))
    game, key = play.game, str(change.rolled[0])
    # Each step is logged apart, so that the new result can be taken back like the old, and the mend outlasts that.
    with taking_back(play, change, "replay", replayed=True):
        battle = game.battles[key]
        seed = battle.seed
        play.seal(battle)  # a record of its own, so that the first one is kept
        battle.seed = seed
        play.commit(f"change {change.number} taken back")
        yield game.sheet(game.battles[key], name)
        if not play.rolled:
            play.commit(f"{name}'s orders mended")
            game.rules.resolve(play, game.battles[key])


def fighters_in(play: AnyPlay, change: Change) -> list[str]:
    """Of the battle whose dice it showed, which may have ended since."""
    key = str(change.rolled[0])
    edit = next(edit for edit in change.edits if (edit.table, edit.key) == ("battles", key))
    stored = edit.reverted(play.game.battles.table.get(key)) or {}
    return [name for side in stored.get("sides", []) for name in side]
