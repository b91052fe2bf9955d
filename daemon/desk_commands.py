"""The GM's commands that concern the forum rather than the game."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from types import MethodType
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from daemon.forums.protocol import Address
from daemon.memory import Letter, Roster, Watch
from engine.commands import Command, Commands
from engine.errors import Refused, Unclear
from engine.play import AnyPlay, Origin
from engine.rules import Errand
from engine.shared.clock import missing

if TYPE_CHECKING:
    from daemon.sitting import Sitting

command = Commands()


class Watched(Struct, frozen=True):
    kind: str
    on: bool


class RosterPromised(Struct, frozen=True):
    on: bool


class Forwarded(Struct, frozen=True):
    battles: list[int]


class Status(Struct, frozen=True):
    errands: list[Errand]
    troubles: list[str]
    battles: list[tuple[Any, list[str]]]  # each with those whose orders are missing
    paused: bool
    polled_at: datetime | None
    outbox: list[Letter]


class DeskCommands:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.memory = sitting, sitting.memory

    def all(self) -> list[Command]:
        return [replace(known, run=MethodType(known.run, self)) for known in command]

    def locate(self, url: str | None, play: AnyPlay | None = None) -> Address:
        if url is None and play and play.origin.thread:
            return Address("thread", play.origin.thread)
        found = self.sitting.addresses.get(
            (url or "").strip("<>"), "give the address of a thread, as a browser shows it"
        )
        if isinstance(found, str):
            raise Unclear(found)
        return found

    def watched_thread(self, url: str) -> str:
        address = self.locate(url)
        watch = self.memory.watches.get(str(address))
        if address.kind != "thread":
            raise Unclear("that address is of a section, not of a thread")
        if not (watch.on if watch else address.id in self.memory.threads):
            raise Refused("that thread is not watched", options=(f"!watch {url}",))
        return address.id

    @command("watch [from the START]", "watch URL [from the START]", access="gm")
    def watch(self, play: AnyPlay, url: str | None = None, start: Literal["start", "beginning"] | None = None) -> None:
        """Watch a thread or section. Its earlier posts give no orders, unless you add "from the start"."""
        address, (kind, _, post) = self.locate(url, play), play.origin.post.partition(" ")
        self.memory.watches[str(address)] = Watch(True, bool(start), int(post) if kind == "post" else None)
        play.say(Watched(address.kind, on=True))

    @command("unwatch [URL]", access="gm")
    def unwatch(self, play: AnyPlay, url: str | None = None) -> None:
        """Stop reading a thread or section."""
        address = self.locate(url, play)
        if address.kind == "thread" and (battles := play.game.battles.where(thread=address.id)):
            raise Refused(f"battle {battles[0].number} is fought there: !cancel it, or !forward it to another thread")
        self.memory.watches[str(address)] = Watch(on=False)
        play.say(Watched(address.kind, on=False))

    @command("forward [from] URL", access="gm")
    def forward(self, play: AnyPlay, url: str) -> None:
        """Bring the battles and unsent replies of a locked or deleted thread here."""
        old, here = self.locate(url).id, self.locate(None, play).id
        battles = play.game.battles.where(thread=old)
        for homeless in (*battles, *play.game.sheets.where(thread=old)):
            homeless.thread = here
        for letter in self.memory.outbox.where(to=old, roster=False):
            letter.to, letter.maybe_sent, letter.retry_at = here, False, None
        play.tell(here, Forwarded([battle.number for battle in battles]))

    @command("roster [OFF]", access="gm")
    def roster(self, play: AnyPlay, off: Literal["off"] | None = None) -> None:
        """Post all sheets here, and keep that post current."""
        thread = self.locate(None, play).id
        if off:
            del self.memory.rosters[thread]
        else:
            self.memory.rosters[thread] = Roster()
        if off or play.origin.private:
            play.say(RosterPromised(on=not off))

    @command("status", access="gm")
    def show_status(self, play: AnyPlay) -> None:
        """Show what waits for you, and how the bot is doing."""
        play.tell(play.origin.by or play.origin.reply_to, self.status())

    def status(self, *, passing_troubles: bool = True) -> Status:
        game, notes = self.sitting.game, self.memory.notes
        play = self.sitting.referee.view(Origin())
        battles, letters = list(game.battles.values()), list(self.memory.outbox.values())
        errands = [
            *(
                Errand(f"{s.name} waits for approval", (f"!approve {s.name}",))
                for s in game.sheets.where(status="pending")
            ),
            *(Errand(f"battle {b.number} is held: {b.held}", (f"!release {b.number}",)) for b in battles if b.held),
            *(
                Errand(f'{name} tries "{question.line}" in battle {battle.number}, which the rules lack')
                for battle in battles
                for name, questions in battle.asked.items()
                for question in questions
                if question.for_gm
            ),
            *game.rules.errands(game),
        ]
        troubles = [snag.text for snag in notes.troubles.values() if snag.told or passing_troubles]
        troubles += [letter.trouble for letter in letters if letter.trouble and (letter.failures or passing_troubles)]
        waiting = [(battle, missing(play, battle)) for battle in battles]
        return Status(errands, list(dict.fromkeys(troubles)), waiting, game.progress.paused, notes.polled_at, letters)
