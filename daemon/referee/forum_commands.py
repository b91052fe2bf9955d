"""The GM's commands that concern the forum rather than the game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from types import MethodType
from typing import Any, Literal

from msgspec import Struct

from daemon.forums.protocol import Address
from daemon.memory import Memory
from daemon.memory.letters import Letter, Roster
from daemon.memory.threads import Watch
from daemon.polling.news import INBOX
from engine.commands import Command, Commands
from engine.errors import Refused, Unclear
from engine.play import AnyPlay
from engine.rules import Errand
from engine.shared import everywhere
from engine.shared.clock import missing
from engine.values import Battle

command = Commands()


class Watched(Struct, frozen=True):
    kind: str
    on: bool


class RosterPromised(Struct, frozen=True):
    on: bool


class Forwarded(Struct, frozen=True):
    battles: list[int]


class WithoutMessages(Struct, frozen=True):
    pass


class ClockConfirmed(Struct, frozen=True):
    now: datetime


class Status(Struct, frozen=True):
    errands: list[Errand]
    troubles: list[str]
    battles: list[tuple[Battle[Any], list[str]]]  # each with those whose orders are missing
    paused: bool
    polled_at: datetime | None
    outbox: list[Letter]


@dataclass(eq=False)
class ForumCommands:
    memory: Memory
    addresses: Mapping[str, Address | str]
    clock: datetime  # which the game does not go by after a leap

    def all(self) -> list[Command]:
        return [replace(known, run=MethodType(known.run, self)) for known in command]

    def locate(self, url: str) -> Address:
        found = self.addresses.get(url.strip("<>"), "give an address as a browser shows it")
        if isinstance(found, str):
            raise Unclear(found)
        return found

    def thread_at(self, url: str) -> str:
        if (address := self.locate(url)).kind != "thread":
            raise Unclear("that address is of a section, not of a thread")
        return address.id

    @command("watch [from the START]", "watch URL [from the START]", access="gm")
    def watch(self, play: AnyPlay, url: str | None = None, start: Literal["start", "beginning"] | None = None) -> None:
        """Watch a thread or section. Its earlier posts give no orders, unless you add "from the start"."""
        address = self.locate(url) if url else here(play)
        since = None if play.origin.private else int(play.origin.post.split()[-1])
        self.memory.watches[str(address)] = Watch(address, from_start=bool(start), since=since)
        play.say(Watched(address.kind, on=True))

    @command("unwatch [URL]", access="gm")
    def unwatch(self, play: AnyPlay, url: str | None = None) -> None:
        """Stop reading a thread or section."""
        address = self.locate(url) if url else here(play)
        if address.kind == "thread" and (battles := play.game.battles.where(thread=address.id)):
            raise Refused(f"battle {battles[0].number} is fought there: !cancel it, or !forward it to another thread")
        self.memory.watches[str(address)] = Watch(address, on=False)
        play.say(Watched(address.kind, on=False))

    @command("forward [from] URL", access="gm")
    def forward(self, play: AnyPlay, url: str) -> None:
        """Bring the battles and unsent replies of a locked or deleted thread here."""
        old, new = self.thread_at(url), here(play).id
        battles = play.game.battles.where(thread=old)
        for homeless in (*battles, *play.game.sheets.where(thread=old)):
            homeless.thread = new
        for letter in self.memory.outbox.where(to=old, roster=False):
            letter.to, letter.maybe_sent, letter.retry_at, letter.trouble_told = new, False, None, False
        play.tell(new, Forwarded([battle.number for battle in battles]))

    @command("roster [OFF]", access="gm")
    def roster(self, play: AnyPlay, off: Literal["off"] | None = None) -> None:
        """Post all sheets here, and keep that post current."""
        thread = here(play).id
        if off:
            del self.memory.rosters[thread]
        else:
            self.memory.rosters[thread] = Roster()
        if off or play.origin.private:
            play.say(RosterPromised(on=not off))

    @command("without [private] messages", access="gm")
    def without_messages(self, play: AnyPlay) -> None:
        """Let battles close while the bot cannot read its private messages."""
        if INBOX not in self.memory.notes.troubles:
            raise Refused("the bot can read its private messages, and no battle waits for them")
        self.memory.notes.without_messages = True
        play.say(WithoutMessages())

    @command("clock is right", access="gm")
    def confirm_clock(self, play: AnyPlay) -> None:
        """Let the game's time follow a clock that has leapt by four weeks or more."""
        self.memory.notes.clock = self.clock
        play.say(ClockConfirmed(self.clock))

    @command("status", access="gm")
    def show_status(self, play: AnyPlay) -> None:
        """Show what waits for you, and how the bot is doing."""
        play.tell(play.origin.by or play.origin.reply_to, status(play, self.memory))


def here(play: AnyPlay) -> Address:
    if not play.origin.thread:
        raise Unclear('that needs a thread: end the command with "in" and its address')
    return Address("thread", play.origin.thread)


def status(play: AnyPlay, memory: Memory, *, passing_troubles: bool = True) -> Status:
    game, notes = play.game, memory.notes
    battles, letters = list(game.battles.values()), list(memory.outbox.values())
    errands = everywhere.errands(play)
    troubles = [trouble.text for trouble in notes.troubles.values() if trouble.told or passing_troubles]
    troubles += [letter.trouble for letter in letters if letter.trouble and (letter.failures or passing_troubles)]
    waiting = [(battle, missing(play, battle)) for battle in battles]
    return Status(errands, list(dict.fromkeys(troubles)), waiting, game.progress.paused, notes.polled_at, letters)
