"""When a battle's present orders close."""

from datetime import datetime, timedelta

from engine.turns.encounters import Encounter, TurnPlay, Waiting


def set_deadline(play: TurnPlay, battle: Encounter) -> None:
    """A turn that has been begun ends a while after its last roll (B4)."""
    house, battle.deadline = play.catalogue.house, None
    play.set_cut_off(battle, None if battle.together else house.turn_hours)
    if battle.fight.moved and not battle.together:
        battle.cut_off = play.now + timedelta(minutes=house.idle_minutes)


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
