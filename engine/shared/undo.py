"""Taking a change back, and fighting a battle again (G5)."""

from collections.abc import Callable
from datetime import timedelta
from itertools import takewhile
from typing import Any

from engine.commands import Commands, Text
from engine.errors import Refused, Unclear
from engine.journal import Change
from engine.names import pick
from engine.play import AnyPlay
from engine.shared.battles import give_orders
from engine.shared.events import CutOffMoved, Undone

command = Commands()


def standing(play: AnyPlay) -> list[Change]:
    """The journal, newest first, without the changes and undos that cancel out."""
    earliest = play.now - timedelta(hours=play.book.house.appeal_hours)
    changes = (c for c in play.game.journal.values() if c.at >= earliest and not c.undone and not c.undoes)
    return sorted(changes, key=lambda change: -change.number)


def latest(play: AnyPlay, fits: Callable[[Change], Any], what: str) -> Change:
    if change := next(filter(fits, standing(play)), None):
        return change
    hours = play.book.house.appeal_hours
    raise Refused(f"there is no {what} from the last {hours} hours to take back: use !grant, !take or !set")


def take_back(play: AnyPlay, change: Change, *, replayed: bool) -> list[Any]:
    """Restore the stored values, and give the battles whose dice had been seen."""
    game = play.game
    later = takewhile(lambda other: other.number > change.number, standing(play))
    if since := [other for other in later if any(map(change.clashes, other.edits))]:
        listed = ", ".join(f"{other.number} ({other.what})" for other in since[:10])
        raise Refused(
            f"later changes touch the same sheets or battle: {listed}. Undo those first, or use !grant and !take"
        )
    play.announce(Undone(change, replayed), change)
    open_now = {str(number): game.battles.get(str(number)) for number in change.rolled}
    if not replayed:
        for battle in filter(None, open_now.values()):
            game.rules.interrupt(play, battle)
    for edit in change.edits:
        game.revert(edit)
    change.undone, play.undoes = True, change.number
    return [game.battles[number] for number in open_now if number in game.battles]


def change_seed(play: AnyPlay, battle: Any) -> None:
    """The battle goes on from where it stands."""
    play.game.rules.interrupt(play, battle)
    reopen(play, battle)


def reopen(play: AnyPlay, battle: Any) -> None:
    """A new choice never gets dice that anyone has seen."""
    play.seal(battle)
    play.set_cut_off(battle)
    play.game.rules.begin(play, battle)


@command("undo [change] [NUMBER]", access="gm")
def undo(play: AnyPlay, number: int | None = None) -> None:
    """Take back the last change here, or one by its number in !history. A battle reopens with new dice."""

    def last_here(change: Change) -> bool:
        notable = change.gm or change.rolled or (change.by and any(edit.shown for edit in change.edits))
        return bool(notable) and play.origin.thread in ("", change.thread)

    if number is not None:
        change = latest(play, lambda c: c.number == number, f"change {number}")
    elif (change := latest(play, last_here, "change here")).number <= play.game.progress.paused_after:
        raise Unclear(
            f'a pause is no change, and the last one was "{change.what}"', options=(f"!undo {change.number}",)
        )
    for battle in take_back(play, change, replayed=False):
        reopen(play, battle)
    for edit in change.edits:
        battle = play.game.battles.get(edit.key) if edit.table == "battles" else None
        if battle and not battle.held and battle.cut_off <= play.now:
            play.set_cut_off(battle)
            play.announce(CutOffMoved(battle.number, battle.cut_off), battle)


@command("replay [for] WHO ORDERS", access="gm")
def replay(play: AnyPlay, who: str, orders: Text) -> None:
    """Mend a fighter's misread orders, and fight the last night or turn again with the same dice."""
    here = [c for c in standing(play) if c.rolled and play.origin.thread in ("", c.thread)]
    sides = {change.number: fighters_in(play, change) for change in here}
    name = pick(who, {name for names in sides.values() for name in names}, "fighter in a recent battle")
    change = latest(play, lambda c: name in sides.get(c.number, ()), "fight")
    game, key = play.game, str(change.rolled[0])
    # Each step is logged apart, so that the new result can be taken back like the old, and the mend outlasts that.
    with game.all_or_nothing():
        [battle] = take_back(play, change, replayed=True)
        seed = battle.seed
        play.seal(battle)  # a record of its own, so that the first one is kept
        battle.seed = seed
        play.commit(f"change {change.number} taken back")
        give_orders(play, game.sheet(game.battles[key], name), orders)
        if not play.rolled:
            play.commit(f"{name}'s orders mended")
            game.rules.resolve(play, game.battles[key])


def fighters_in(play: AnyPlay, change: Change) -> list[str]:
    key = str(change.rolled[0])
    edit = next(edit for edit in change.edits if (edit.table, edit.key) == ("battles", key))
    stored = edit.reverted(play.game.battles.table.get(key)) or {}
    return [name for side in stored.get("sides", []) for name in side]
