"""All that happens within one commit: posts are heard, time is kept, and what was said goes into the outbox."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from msgspec import Struct

from daemon import outbox
from daemon.desk_commands import DeskCommands
from daemon.forums.protocol import Address
from daemon.hearing import Hearing
from daemon.memory import Memory, Speaker
from daemon.referee import Referee
from daemon.threads import Arrival
from engine.ledger import Tables
from engine.members import Member
from engine.play import Desk as Private
from engine.play import Origin

if TYPE_CHECKING:
    from daemon.desk import Desk

HOUR = timedelta(hours=1)
MOST_ANSWERS_AN_HOUR = 200
MOST_FRUITLESS_ANSWERS = 40


class Muted(Struct, frozen=True):
    name: str
    until: datetime


class Sitting:
    def __init__(self, desk: Desk, tables: Tables, now: datetime) -> None:
        self.desk, self.now = desk, now
        self.game, self.memory = desk.game(tables), Memory(tables)
        self.addresses: dict[str, Address | str] = {}  # those in the posts to be heard, or why each is none
        self.commands = DeskCommands(self)
        self.game.commands = [*self.game.commands, *self.commands.all()]
        self.referee = Referee(self.game, desk.voice, now, self.commands.watched_thread)

    @property
    def gms(self) -> list[Member]:
        tied = self.memory.notes.gms
        return [self.game.members[tied[name]] for name in self.gm_names if name in tied]

    @property
    def gm_names(self) -> list[str]:
        return [name.casefold() for name in self.desk.config.game.gms]

    def meet(self, member: Member) -> None:
        """A name is tied to the account that first shows it, and after that only the id counts (G3)."""
        name = member.name.casefold()
        if name in self.gm_names:
            self.memory.notes.gms.setdefault(name, member.id)
        if self.game.members.get(member.id) != member:
            self.game.members[member.id] = member
            for key, stored in self.game.sheets.table.items():
                owner = stored["owner_id"]
                if owner == member.id or (not owner and stored["owner_name"].casefold() == name):
                    sheet = self.game.sheets[key]
                    sheet.owner_id, sheet.owner_name = member.id, member.name
        self.game.save()

    def hear(self, arrival: Arrival) -> None:
        member, thread, post, seen = arrival.author, arrival.thread, arrival.post, arrival.seen
        origin = Origin(
            by=member,
            gm=any(gm.id == member.id for gm in self.gms),
            thread=thread or "",
            reply_to=thread or member,
            post=f"post {post}" if thread else f"message {post}",
            link=self.desk.forum.link(thread, post) if thread else "",
        )
        speaker = self.memory.speakers.get(member.id) or Speaker()
        if speaker.muted_until and self.now < speaker.muted_until:
            return
        said, changes = len(self.referee.messages), self.referee.changes
        hearing = Hearing(self.referee, origin, seen.answered)
        try:
            hearing.hear(arrival.text)
        except Exception as fault:
            self.game.discard()
            self.referee.set_aside(f"a post by {member.name}", origin, fault)
        seen.author, seen.doubtful = member if seen.answered else None, hearing.doubtful
        if len(self.referee.messages) > said and not origin.gm:
            self.memory.speakers[member.id] = speaker
            self.count_answer(speaker, origin, fruitful=self.referee.changes > changes)

    def count_answer(self, speaker: Speaker, origin: Origin, *, fruitful: bool) -> None:
        """An hour's silence ends a flood, and an exchange with another bot."""
        speaker.answered = [*(at for at in speaker.answered if at > self.now - HOUR), self.now]
        speaker.fruitless = 0 if fruitful else speaker.fruitless + 1
        if origin.by and (len(speaker.answered) >= MOST_ANSWERS_AN_HOUR or speaker.fruitless >= MOST_FRUITLESS_ANSWERS):
            speaker.fruitless, speaker.muted_until = 0, self.now + HOUR
            self.referee.say(origin.reply_to, Muted(origin.by.name, speaker.muted_until))

    def file_journal(self) -> None:
        """Changes that are too old to appeal go to the archive, without what only an undo would need."""
        journal, appeal = self.game.journal, timedelta(hours=self.game.book.house.appeal_hours)
        if old := sorted((c for c in journal.values() if c.at < self.now - appeal), key=lambda change: change.number):
            for change in old:
                change.edits = [edit for edit in change.edits if change.edit_of(edit.key) is edit]
                del journal[str(change.number)]
            self.desk.archive.add_changes(old)
        self.game.save()

    def close(self) -> None:
        for record in self.referee.records:
            self.desk.archive.add_record(record)
        for message in self.referee.messages:
            if message.to is not Private.TERMINAL:
                for to in self.gms if message.to is Private.GMS else [message.to]:
                    outbox.add(self.memory, to, message.html, self.now, urgent=message.urgent)
        self.game.save()
        self.memory.save()
