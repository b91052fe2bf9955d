"""Telling the GM, once, of each thing that has gone wrong and will not mend itself."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from daemon.forums.protocol import ForumError
from daemon.memory.notes import OpenTrouble
from daemon.polling.news import INBOX, Advice
from daemon.referee.referee import Referee
from engine.calendar import DAY
from engine.play import Offstage
from engine.values import Battle

LASTING = timedelta(hours=1)  # a timeout that has gone on this long is no mere hiccup


class Trouble(Struct, frozen=True):
    text: str


class Undelivered(Struct, frozen=True):
    trouble: str
    thread: str


class AwaitsMessages(Struct, frozen=True):
    battle: int


class ClosesWithoutMessages(Struct, frozen=True):
    battle: int


def leap_advice(referee: Referee, clock: datetime) -> str | None:
    if (trusted := referee.memory.notes.trusted(clock)) == clock:
        return None
    return (
        f"It has leapt from {referee.wording.when(trusted)} to {referee.wording.when(clock)}, so the game's time stands"
        " still. Mend the clock of the machine that runs nightgm, or if it is right, say: !clock is right"
    )


def own_troubles(referee: Referee, clock: datetime) -> dict[str, ForumError]:
    """Those that are no fault of the forum's."""
    game, tied, found = referee.game, referee.memory.notes.gms, {}
    if advice := leap_advice(referee, clock):
        found["The clock"] = advice
    elif (day := game.progress.day) and day > game.calendar.day(clock) + DAY:
        found["The nights"] = f"They have run through {day}, ahead of the clock. If the clock is right, say: !resume"
    for name in (name for name in referee.gm_names if name not in tied):
        alike = [known["name"] for known in game.members.table.values() if known["name"].casefold() == name.casefold()]
        if alike and name not in alike:
            found[f"GM {name}"] = (
                f'No account has exactly that name, and "{alike[0]}" is not taken for it. If that is the GM, correct'
                " game.gms."
            )
    if tied and not referee.gms:
        found["The GMs"] = "The game has none, since nobody in game.gms has been seen. Check how they are spelt."
    return {what: Advice(text) for what, text in found.items()}


def note_troubles(referee: Referee, troubles: Mapping[str, ForumError]) -> None:
    notes, now = referee.memory.notes, referee.now
    if not any(error.passing for error in troubles.values()):
        notes.polled_at = now
    notes.without_messages &= INBOX in troubles
    notes.troubles = {what: notes.troubles.get(what) or OpenTrouble("", now) for what in troubles}
    for what, trouble in notes.troubles.items():
        trouble.text = f"{what}: {troubles[what]}"
        lasting = not troubles[what].passing or now - trouble.since > LASTING
        if lasting and referee.gms and not trouble.told:
            trouble.told, trouble.told_at = True, now
            referee.say(Offstage.GMS, Trouble(trouble.text))


def note_undelivered(referee: Referee) -> None:
    """Of a thread that refuses the bot's replies."""
    refused = [letter for letter in referee.memory.outbox.values() if letter.failures and isinstance(letter.to, str)]
    told = {letter.to for letter in refused if letter.trouble_told}
    for letter in refused:
        if letter.to not in told:
            told.add(letter.to)
            referee.say(Offstage.GMS, Undelivered(letter.trouble, referee.wording.link(str(letter.to))))
        letter.trouble_told = True


def may_close_without_messages(referee: Referee, battle: Battle[Any]) -> bool:
    """A private list may wait in an inbox that cannot be read, so only a GM who knows that can close the orders.

    The thread is told, since a message may not reach the GM either.
    """
    notes = referee.memory.notes
    trouble = notes.troubles[INBOX]
    if notes.without_messages or (battle.hurried and trouble.told_at and trouble.told_at < battle.cut_off):
        referee.say(battle.thread, ClosesWithoutMessages(battle.number))
        return True
    if (trouble.told or battle.hurried) and battle.thread not in trouble.threads_told:
        trouble.threads_told.append(battle.thread)
        trouble.told_at = trouble.told_at or referee.now
        referee.say(battle.thread, AwaitsMessages(battle.number))
    return False
