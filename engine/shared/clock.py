"""Reminders, cut-offs, holidays and absence (G1, G6)."""

from datetime import date, timedelta
from typing import Any

from engine.calendar import DAY
from engine.commands import Commands
from engine.durations import Duration
from engine.errors import Refused, Unclear
from engine.play import AnyPlay
from engine.shared.events import Away, CutOffMoved, Paused, Reminder, Resumed
from engine.shared.lookup import characters
from engine.values import Battle

LEAST_WARNING = timedelta(minutes=30)
LONGEST_ABSENCE = timedelta(days=366)

command = Commands()


def missing(play: AnyPlay, battle: Battle[Any]) -> list[str]:
    awaited = play.game.rules.awaited(play, battle)
    return [name for name in awaited if not play.is_away(play.game.sheet(battle, name))]


def remind(play: AnyPlay, battle: Battle[Any]) -> None:
    """A reminder that would come too late to act on is left out, so the cut-off will move instead."""
    in_time = battle.cut_off - play.now >= LEAST_WARNING or play.now - battle.since < LEAST_WARNING
    if in_time and (names := missing(play, battle)):
        battle.reminded, play.called = True, f"the reminder of {battle.due}"
        play.announce(Reminder(battle.number, names, battle.cut_off), battle)


def cut_off(play: AnyPlay, battle: Battle[Any], *, heard: bool) -> None:
    """Nobody is counted absent who could not have known: `heard` says that the bot's posts have reached the thread."""
    warned = heard and (battle.reminded or not play.catalogue.house.reminder_hours)
    if battle.hurried or warned or not missing(play, battle):
        battle.hurried, play.called = False, battle.due
        play.game.rules.resolve(play, battle)
    else:
        play.set_cut_off(battle)
        battle.reminded, play.called = True, f"more time for {battle.due}"
        play.announce(CutOffMoved(battle.number, battle.cut_off, missing(play, battle)), battle)


def set_pause(play: AnyPlay, event: Paused | Resumed) -> None:
    progress = play.game.progress
    progress.paused, progress.paused_after = isinstance(event, Paused), progress.changes
    progress.pauses = [(start, min(end, play.day)) for start, end in progress.pauses]
    if progress.paused:
        progress.pauses.append((play.day, date.max))
    for to in dict.fromkeys([play.origin.reply_to, *(battle.thread for battle in play.game.battles.values())]):
        play.tell(to, event)


def postpone_refills(play: AnyPlay, since: date) -> None:
    """Each has as many days left as when the pause began. Like the pause itself, this is no change to undo."""
    game = play.game
    for field, longest in game.rules.refills(play.catalogue).items():
        for name in [name for name, stored in game.sheets.table.items() if stored.get(field)]:
            left = min(getattr(game.sheets[name], field) - since, timedelta(longest))
            setattr(game.sheets[name], field, play.day + left)
    game.sheets.save()


@command("pause [for|because] [REASON]", access="gm")
def pause(play: AnyPlay, reason: str = "") -> None:
    """Stop every cut-off and timer, as for a holiday."""
    set_pause(play, Paused(reason))


@command("resume|unpause", access="gm")
def resume(play: AnyPlay) -> None:
    """End a pause. Every battle gets fair notice."""
    progress = play.game.progress
    if clock_was_ahead := progress.day and progress.day > play.day + DAY:
        progress.day = play.day
    elif not progress.paused:
        raise Refused("the game is not paused")
    if progress.paused:
        postpone_refills(play, since=progress.pauses[-1][0] if progress.pauses else play.day)
    set_pause(play, Resumed())
    for battle in play.game.battles.values():
        promised = battle.cut_off
        play.set_cut_off(battle)
        battle.cut_off = battle.cut_off if clock_was_ahead else max(battle.cut_off, promised)
        play.announce(CutOffMoved(battle.number, battle.cut_off), battle)


def set_absence(play: AnyPlay, until: date | None) -> None:
    if not (owned := characters(play)):
        raise Unclear("you have no character")
    for sheet in owned:
        sheet.away_until = until
    for battle in filter(None, map(play.game.battle_of, owned)):
        play.game.rules.excuse(play, battle)
    play.say(Away([sheet.name for sheet in owned], until))


@command("away until|till|til DAY", "away [for] TIME")
def away(play: AnyPlay, day: date | None = None, time: Duration | None = None) -> None:
    """Declare an absence. Nobody can challenge you, you are not reminded, and no ally has to wait for you."""
    until = day or play.day + (time or timedelta())
    if not play.day <= until <= play.day + LONGEST_ABSENCE:
        raise Refused("an absence must end within the coming year")
    set_absence(play, until)


@command("back", access="anyone")
def back(play: AnyPlay) -> None:
    """End your absence early."""
    set_absence(play, None)
