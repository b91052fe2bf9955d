"""The whole trip: forum, posts, orders, events, replies, one commit, forum."""

import logging
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from msgspec import Struct

from daemon import threads
from daemon.clock import Clock
from daemon.delivery import Courier
from daemon.desk import Desk
from daemon.forums.protocol import ForumError
from daemon.lockout import guarding_password
from daemon.memory import Snag
from daemon.poll import Poll
from daemon.sitting import Sitting
from engine.play import Desk as Private
from state.backups import back_up

STALE = timedelta(hours=1)  # a reply that has waited this long may hold a cut-off that nobody has seen
log = logging.getLogger(__name__)


class Trouble(Struct, frozen=True):
    text: str


class Digest(Struct, frozen=True):
    status: object


@dataclass
class Report:
    new: int = 0
    edited: int = 0
    changes: int = 0
    resolved: int = 0
    sent: int = 0
    waiting: int = 0
    night: bool = False
    more_to_send: bool = False
    troubles: dict[str, ForumError] = field(default_factory=dict)

    def __str__(self) -> str:
        read = f"read {self.new} new and {self.edited} edited posts"
        return (
            f"{read}; {self.changes} changes, {self.resolved} battles closed; sent {self.sent}, {self.waiting} waiting"
        )


def cycle(desk: Desk, clock: Clock, *, resolve: bool = False) -> Report:
    """`resolve` closes the orders of every battle that is not held, whatever its cut-off."""
    report = Report()
    with guarding_password(desk):
        for _ in range(2):  # again for a battle that a GM has just closed, whose thread must be reread first
            poll = look(desk, clock.now(), resolve=resolve)
            with desk.sitting(poll.now) as sitting:
                referee(sitting, poll, report, resolve=resolve)
                if report.night:
                    sitting.file_journal()
                again = any(b.hurried and b.thread not in poll.due for b in sitting.referee.running())
            if resolve or not again:
                break
        courier = Courier(desk, clock, until=clock.now() + desk.config.game.poll_every)
        courier.deliver()
    back_up(desk.store, desk.calendar.day(poll.now))
    report.sent, report.waiting, report.more_to_send = courier.sent, courier.waiting, courier.out_of_time
    report.troubles |= courier.troubles
    if desk.config.game.site:
        from daemon.site import refresh

        refresh(desk, clock.now())
    for what, error in report.troubles.items():
        log.warning("%s: %s", what, error)
    log.info("%s", report)
    return report


def look(desk: Desk, now: datetime, *, resolve: bool) -> Poll:
    known = desk.look(now)
    poll = Poll(known, known.game.battles.where(held="") if resolve else known.referee.running())
    poll.look()
    bot = desk.forum.me().id if poll.arrivals else None
    poll.arrivals = [arrival for arrival in poll.arrivals if arrival.author.id != bot]
    for arrival in poll.arrivals:
        known.addresses |= desk.addresses_in(arrival.text)
    return poll


def referee(sitting: Sitting, poll: Poll, report: Report, *, resolve: bool) -> None:
    game, memory, now = sitting.game, sitting.memory, sitting.now
    sitting.addresses = poll.known.addresses
    for member in dict.fromkeys(poll.members):
        sitting.meet(member)
    for arrival in poll.arrivals:
        sitting.hear(arrival)

    if resolve:
        for battle in game.battles.where(held=""):
            if battle.thread in poll.reread or battle.since == now:
                battle.cut_off, battle.hurried = now, True
        game.save()
    unheard = {letter.to for letter in memory.outbox.values() if now - letter.at > STALE}
    yesterday = game.progress.day
    sitting.referee.keep_time(
        reread=lambda battle: battle.thread in poll.reread or battle.since == now,
        heard=lambda thread: thread not in unheard,
    )
    if not any(error.passing for error in poll.troubles.values()):
        memory.notes.polled_at = now
        sitting.referee.replace_doubted_seeds()
    remember(sitting, poll)
    if yesterday != game.progress.day:
        report.night = True
        status = sitting.commands.status(passing_troubles=False)
        if yesterday and (status.errands or status.troubles):
            sitting.referee.say(Private.GMS, Digest(status))

    report.edited += sum(arrival.edited for arrival in poll.arrivals)
    report.new += sum(not arrival.edited for arrival in poll.arrivals)
    report.changes += sitting.referee.changes
    report.resolved += sitting.referee.resolved
    report.troubles |= poll.troubles


def remember(sitting: Sitting, poll: Poll) -> None:
    """Take over what the poll has learnt, and tell the GM of each lasting trouble once."""
    memory, notes, open_orders = sitting.memory, sitting.memory.notes, threads.open_orders(sitting.game)
    for thread in poll.threads.having("posts").values():
        threads.forget(thread, open_orders, sitting.now)
    poll.known.memory.save()
    for kept, learnt in ((memory.threads, poll.threads), (memory.sections, poll.sections)):
        kept.discard()
        kept.table.clear()
        kept.table.update(learnt.table)
    notes.troubles = {what: notes.troubles.get(what) or Snag("", sitting.now) for what in poll.troubles}
    for what, snag in notes.troubles.items():
        snag.text = f"{what}: {poll.troubles[what]}"
        if not snag.told and (not poll.troubles[what].passing or sitting.now - snag.since > STALE):
            snag.told = True
            sitting.referee.say(Private.GMS, Trouble(snag.text))
    notes.inbox, notes.addresses = poll.notes.inbox, poll.notes.addresses
