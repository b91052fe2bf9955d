"""Emptying the outbox: each post at the forum's pace, and exactly once."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from daemon.bot import Bot
from daemon.clock import Clock
from daemon.forums.budget import budget
from daemon.forums.protocol import ForumError, Gone, Rejected, TooSoon
from daemon.memory import Memory
from daemon.memory.letters import Announcement, Letter
from daemon.memory.threads import Thread
from daemon.sending import outbox, rosters
from engine.members import Member
from parsers.text import SIGIL

SUBJECT = "From the referee, ref {}"
LONGEST_WAIT = timedelta(seconds=90)  # beyond the forum's usual gap; a longer one is left to a later cycle
MOST_SETBACKS = 3  # in a row, before the rest is left to a later cycle
PATIENCE = 5  # refusals of one letter, before it is tried only hourly
HOUR = timedelta(hours=1)


@dataclass
class Sent:
    posts: int = 0
    threads: list[str] = field(default_factory=list)
    waiting: int = 0
    out_of_time: bool = False
    troubles: dict[str, ForumError] = field(default_factory=dict)


class Sender:
    """It stops at `until`, so that the bot goes on reading while a long night's results go out."""

    def __init__(self, bot: Bot, clock: Clock, until: datetime) -> None:
        self.bot, self.forum, self.clock, self.until = bot, bot.forum, clock, until
        self.sent = Sent()
        self._stopped = False
        self._setbacks = 0
        self._passed_over: dict[str, list[str]] = defaultdict(list)  # by audience, the letters that gave way

    @contextmanager
    def commit(self) -> Iterator[Memory]:
        with self.bot.store.small_commit() as (tables, changed):
            yield (memory := Memory(tables))
            changed.update(memory.save())
            self.sent.waiting = len(memory.outbox.table)

    def send_all(self) -> Sent:
        """A thread's letters go in order. One that the forum keeps refusing, perhaps for its words, gives way."""
        with self.commit() as memory:
            letters = outbox.in_order(memory)
        blocked = set()
        for letter in letters:
            number, to = str(letter.number), outbox.audience(letter.to)
            if to in blocked or self._stopped:
                continue
            due = not letter.retry_at or not timedelta() < letter.retry_at - self.clock.now() <= HOUR
            if unsent := self.send_letter(number) if due else letter:
                if unsent.overtaken or (due and unsent.failures >= PATIENCE):
                    self._passed_over[to].append(number)
                else:
                    blocked.add(to)
        self.bot.store.fold_in()
        return self.sent

    def send_letter(self, number: str) -> Letter | None:
        """Gives what is left of it."""
        while True:
            with self.commit() as memory:
                letter, ready_at = memory.outbox.get(number), memory.notes.next_post_at(self.clock.now())
                editable = rosters.posts_to_edit(memory, letter) if letter else []
            try:
                if letter and editable:
                    self.edit_roster(letter, editable)
                elif letter and self.wait_until(ready_at):
                    self.send_part(letter)
                else:
                    return letter
            except TooSoon as error:
                self._setbacks += 1
                with self.commit() as memory:
                    memory.notes.pace(self.clock.now(), error.wait)
                if editable:
                    return letter
            except ForumError as error:
                return self.note_failure(number, error)

    def wait_until(self, ready_at: datetime) -> bool:
        """False if the rest is left to a later cycle instead."""
        now = self.clock.now()
        if self._setbacks >= MOST_SETBACKS or ready_at - now > self.forum.post_gap + LONGEST_WAIT:
            self._stopped = True
        elif self.sent.posts and max(now, ready_at) > self.until:
            self._stopped = self.sent.out_of_time = True
        else:
            self._stopped = not self.clock.wait_until(ready_at)
        return not self._stopped

    def edit_roster(self, letter: Letter, posts: list[str]) -> None:
        """An edit may be made twice, so it needs no marker. Where it cannot be made, the letter goes as a new post."""
        edited = rosters.edit(self.bot, letter, posts)
        with self.commit() as memory:
            if edited:
                del memory.outbox[str(letter.number)]
            elif roster := memory.rosters.get(str(letter.to)):
                roster.posts = []

    def send_part(self, letter: Letter) -> None:
        """The try is committed before it is made. After any failure, the forum is asked what became of it."""
        number = str(letter.number)
        if letter.maybe_sent:
            arrived, post = self.look_for(letter)
            if arrived:
                return self.note_delivery(number, post)
            if letter.maybe_queued:
                return self.sound_out(letter)
        letter = self.note_try(number)
        try:
            post = self.send(letter)
        except TooSoon:
            with self.commit() as memory:
                memory.outbox[number].maybe_queued = False
            raise
        except (Rejected, Gone) as refusal:  # a board can take a post, and then fail to show the page that says so
            with self.commit() as memory:
                letter = memory.outbox[number]
                letter.maybe_queued, letter.refusal = False, str(refusal)
            arrived, post = self.look_for(letter)
            if not arrived:
                raise
        return self.note_delivery(number, post)

    def sound_out(self, letter: Letter) -> None:
        """A try that is not to be seen may be in a moderator's queue. A short post shows whether the bot's go there."""
        forum, thread = self.forum, str(letter.to)
        with self.commit() as memory:
            known_to_queue = memory.notes.queued
        if known_to_queue:
            raise Rejected(
                "It got no answer, and may be in the moderation queue. Have it approved."
                f" If it is not there, post this in the same thread: !forward {forum.link(thread)}"
            )
        html = f"{SIGIL} {self.bot.wording.render('sounding')}"
        marker, text = outbox.posts(html, forum.markup, forum.post_limit, letter.parts[0][0])[0]
        post = self.look_for(letter, marker)[1] or forum.reply(thread, text)
        with self.commit() as memory:
            letter = memory.outbox[str(letter.number)]
            memory.notes.queued = letter.maybe_queued = not post
            letter.sounded = bool(post)
            rosters.note_post(memory, letter, post)
            memory.notes.pace(self.clock.now(), forum.post_gap)

    def look_for(self, letter: Letter, marker: str = "") -> tuple[bool, str | None]:
        """Whether a try has arrived, and in which post. A player who copies a marker suppresses nothing."""
        marker = marker or letter.parts[0][0]
        try:
            with budget(self.forum):
                if isinstance(letter.to, Member):
                    return self.forum.has_sent(letter.to, marker, letter.conversation), None
                for page in self.forum.read(letter.to, str(letter.after) if letter.after else None):
                    for post in page.posts:
                        if marker in post.text and post.author_id == self.forum.me().id:
                            return True, post.id
        except ForumError as error:
            if letter.refusal and not isinstance(error, TooSoon):
                raise Rejected(letter.refusal) from error  # it says more: that messages are switched off, say
            raise
        return False, None

    def note_try(self, number: str) -> Letter:
        with self.commit() as memory:
            letter = memory.outbox[number]
            if not letter.parts:
                limit = self.forum.post_limit if isinstance(letter.to, str) else self.forum.message_limit
                letter.parts = outbox.posts(letter.html, self.forum.markup, limit, f"{self.bot.entropy()}:{number}")
            if isinstance(letter.to, str):
                letter.after = (memory.thread(letter.to) or Thread()).last
                in_doubt = self.forum.hides_queued_posts and not letter.sounded
                letter.maybe_queued = (in_doubt or memory.notes.queued) and not letter.roster
            letter.maybe_sent, letter.html, letter.refusal = True, "", ""
        return letter

    def send(self, letter: Letter) -> str | None:
        marker, text = letter.parts[0]
        if isinstance(letter.to, str):
            return self.forum.reply(letter.to, text)
        self.forum.send(letter.to, SUBJECT.format(marker), text, letter.conversation)
        return None

    def note_delivery(self, number: str, post: str | None) -> None:
        with self.commit() as memory:
            letter = memory.outbox[number]
            if isinstance(letter.to, str):
                memory.notes.queued = not (post or self.bot.config.forum.paste)
                rosters.note_post(memory, letter, post)
                self.sent.threads.append(letter.to)
                if post and letter.answers:
                    landed = Announcement(int(post), self.clock.now(), self.forum.one_sequence, letter.answers)
                    memory.announcements[number] = landed
            letter.parts, letter.failures, letter.trouble = letter.parts[1:], 0, ""
            letter.maybe_sent = letter.sounded = False
            if not letter.parts:
                del memory.outbox[number]
            for earlier in self._passed_over[outbox.audience(letter.to)]:
                memory.outbox[earlier].overtaken = True
            memory.notes.pace(self.clock.now(), self.forum.post_gap)
        self.sent.posts, self._setbacks = self.sent.posts + 1, 0

    def note_failure(self, number: str, error: ForumError) -> Letter:
        self._setbacks += error.passing
        with self.commit() as memory:
            letter = memory.outbox[number]
            to = letter.to
            what = f"A message to {to.name}" if isinstance(to, Member) else f"A reply in {self.forum.link(to)}"
            self.sent.troubles[what], letter.trouble = error, f"{what} waits: {error}"
            if not error.passing:
                letter.failures += 1
                letter.retry_at = self.clock.now() + HOUR if letter.failures >= PATIENCE else None
        return letter
