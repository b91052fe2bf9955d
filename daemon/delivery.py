"""Emptying the outbox: each post at the forum's pace, and exactly once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from msgspec import Struct

from daemon import outbox, rosters
from daemon.clock import Clock
from daemon.desk import Desk
from daemon.forums.protocol import ForumError, Gone, Rejected, TooSoon
from daemon.memory import Letter, Memory, Thread
from engine.members import Member
from engine.play import Offstage

LONGEST_WAIT = timedelta(seconds=90)  # beyond the forum's usual gap; a longer one is left to a later cycle
MOST_SETBACKS = 3  # in a row, before the rest is left to a later cycle


class Undelivered(Struct, frozen=True):
    trouble: str
    thread: str


class Courier:
    def __init__(self, desk: Desk, clock: Clock, until: datetime) -> None:
        self.desk, self.forum, self.clock, self.until = desk, desk.forum, clock, until
        self.sent = self.waiting = 0
        self.out_of_time = False
        self.troubles: dict[str, ForumError] = {}
        self._failed: set[int] = set()
        self._setbacks = 0
        self._unsure = False  # an earlier try of this part may have arrived

    @contextmanager
    def commit(self) -> Iterator[Memory]:
        with self.desk.store.commit() as tables:
            yield (memory := Memory(tables))
            memory.save()
            self.waiting = len(memory.outbox.table)

    def deliver(self) -> None:
        """Stop when the next poll is due, so that the bot goes on reading while a long night drains."""
        rosters.refresh(self.desk, self.clock.now())
        while self._setbacks < MOST_SETBACKS:
            memory, now = Memory(self.desk.store.read()), self.clock.now()
            letter, ready_at = outbox.next_letter(memory, now, self._failed), memory.notes.next_post_at(now)
            self.waiting = len(memory.outbox.table)
            if letter is None or ready_at - now > self.forum.post_gap + LONGEST_WAIT:
                return
            if self.sent and max(now, ready_at) > self.until:
                self.out_of_time = True
                return
            if not self.clock.wait_until(ready_at):
                return
            try:
                self.send_part(str(letter.number))
            except ForumError as error:
                self.fail(letter, error)

    def send_part(self, number: str) -> None:
        """The try is committed before it is made. After a crash or a timeout, the forum is asked what became of it."""
        with self.commit() as memory:
            letter = memory.outbox[number]
            letter.parts = letter.parts or outbox.posts(letter.html, self.forum, f"{self.desk.entropy()}:{number}")
            unsure, letter.maybe_sent, letter.html = letter.maybe_sent, True, ""
            if not unsure and isinstance(letter.to, str):
                letter.after = memory.threads.get(letter.to, Thread()).last
        self._unsure = unsure
        (marker, text), post = letter.parts[0], None
        if isinstance(letter.to, Member):
            subject = f"From the referee, ref {marker}"
            if not (unsure and self.forum.has_sent(letter.to, subject)):
                self._unsure = False
                self.forum.send(letter.to, subject, text)
        elif not (post := self.find(letter.to, letter.after, marker) if unsure else None):
            self._unsure = False
            post = self.forum.reply(letter.to, text)
        with self.commit() as memory:
            letter = memory.outbox[number]
            rosters.note_post(memory, letter, post)
            letter.parts, letter.maybe_sent, letter.failures, letter.trouble = letter.parts[1:], False, 0, ""
            if not letter.parts:
                del memory.outbox[number]
            for earlier in memory.outbox.where(to=letter.to):
                earlier.overtaken |= earlier.number < letter.number
            memory.notes.pace(self.clock.now(), self.forum.post_gap)
        self.sent, self._setbacks = self.sent + 1, 0

    def find(self, thread: str, after: int, marker: str) -> str | None:
        """Only the bot's own post counts, so a player who copies a marker suppresses nothing."""
        posts = (post for page in self.forum.read(thread, str(after) if after else None) for post in page.posts)
        return next((post.id for post in posts if marker in post.text and post.author_id == self.forum.me().id), None)

    def fail(self, failed: Letter, error: ForumError) -> None:
        now = self.clock.now()
        what = (
            f"A message to {failed.to.name}"
            if isinstance(failed.to, Member)
            else f"A reply in {self.forum.link(failed.to)}"
        )
        self._setbacks += error.passing
        with self.desk.sitting(now) as sitting:
            letter = sitting.memory.outbox[str(failed.number)]
            letter.maybe_sent = self._unsure or not isinstance(error, TooSoon | Rejected | Gone)
            if isinstance(error, TooSoon):
                sitting.memory.notes.pace(now, error.wait)
                return
            self._failed.add(letter.number)
            self.troubles[what] = error
            letter.trouble = f"{what} waits: {error}"
            if not error.passing:
                letter.failures += 1
                letter.retry_at = now + timedelta(hours=1) if letter.failures >= outbox.PATIENCE else None
                refusals = sum(other.failures for other in sitting.memory.outbox.where(to=letter.to))
                if refusals == 1 and isinstance(letter.to, str):
                    sitting.referee.say(Offstage.GMS, Undelivered(letter.trouble, self.forum.link(letter.to)))
