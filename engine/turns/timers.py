"""Whose orders a battle waits for, and for how long."""

from datetime import datetime, timedelta

from engine.turns.characters import Character
from engine.turns.encounters import Encounter, TurnPlay, Waiting


def players(play: TurnPlay, battle: Encounter, side: int | None = None) -> dict[str, Character]:
    """The players' characters who are standing."""
    standing = (one for one in battle.fight.fighters.values() if one.standing and not one.summoner)
    sheets = (play.game.sheet(battle, one.name) for one in standing if side in (None, one.side))
    return {sheet.name: sheet for sheet in sheets if sheet.played}


def awaited(play: TurnPlay, battle: Encounter) -> list[str]:
    fight = battle.fight
    due = fight.fighters if battle.together else [] if fight.moved else [fight.actor.name]
    return [name for name in players(play, battle) if name in due and name not in battle.waiting]


def passes_over(play: TurnPlay, battle: Encounter) -> bool:
    """One who is away keeps no ally waiting. With none to spare the wait, they have the usual time (G6)."""
    actor = battle.fight.actor
    if battle.together or play.game.progress.paused or actor.name not in awaited(play, battle):
        return False
    side = players(play, battle, actor.side)
    return play.is_away(side[actor.name]) and not all(map(play.is_away, side.values()))


def set_deadline(play: TurnPlay, battle: Encounter) -> None:
    """A turn that has been begun ends a while after its last roll (B4)."""
    house, battle.deadline = play.catalogue.house, None
    play.set_cut_off(battle, house.notice_hours if battle.together else house.turn_hours)
    if battle.fight.moved and not battle.together:
        battle.cut_off = play.now + timedelta(minutes=house.idle_minutes)


def excuse(play: TurnPlay, battle: Encounter) -> None:
    """No turn is played here and now, since the post that declares an absence may go on to give orders."""
    if passes_over(play, battle):
        battle.cut_off, battle.reminded = play.now, False


def rolled_at(play: TurnPlay, waiting: Waiting) -> datetime | None:
    return waiting.read_at and waiting.read_at + timedelta(minutes=play.catalogue.house.mend_minutes)


def set_timer(play: TurnPlay, battle: Encounter) -> None:
    """While a reading waits to be rolled, that moment is the cut-off, and so the post is reread first (G10).

    A round for which everybody orders waits once for a reading that comes at the last minute.
    """
    if battle.together:
        last = max(filter(None, (rolled_at(play, waiting) for waiting in battle.waiting.values())), default=None)
        if last and last > battle.cut_off and not (battle.deadline or battle.hurried):
            battle.deadline, battle.cut_off = battle.cut_off, last
    elif (waiting := battle.waiting.get(battle.fight.actor.name)) and (due := rolled_at(play, waiting)):
        battle.deadline, battle.cut_off = battle.deadline or battle.cut_off, due
    elif battle.deadline:
        time_to_mend = timedelta(minutes=play.catalogue.house.idle_minutes)
        battle.cut_off, battle.deadline = max(battle.deadline, play.now + time_to_mend), None
