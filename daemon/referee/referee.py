"""The game within one commit: every change is a transaction, and what happens is put into words."""

import logging
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime

from msgspec import Struct

from daemon.memory import Memory
from daemon.referee.replies import Reply, add_to_outbox
from engine.errors import OrderError, Unclear
from engine.game import AnyGame
from engine.members import Member
from engine.play import AnyPlay, Audience, Offstage, Origin, Play
from engine.records import Record
from engine.shared import rolls
from engine.shared.entries import check_files
from engine.shared.events import NotDone
from engine.shared.secrets import reveal_what_has_entered_play
from templates.wording import Wording

NOBODY = Origin()
log = logging.getLogger(__name__)


class SetAside(Struct, frozen=True):
    what: str
    fault: str
    link: str
    for_gm: bool


class Done(Struct, frozen=True):
    thread: str  # where the answer is, unless it went by private message


@dataclass
class Transaction:
    play: AnyPlay
    kept: bool = False


@dataclass
class Referee:
    game: AnyGame
    memory: Memory
    wording: Wording
    now: datetime
    gm_names: Sequence[str] = ()
    locate: Callable[[str], str] = str  # an address -> its thread, or an OrderError
    name: str = "nightgm"  # of the bot's account
    replies: list[Reply] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    edited_forms: set[str] = field(default_factory=set)
    unanswered: Container[str] = ()  # the posts whose answer the present arrival's author cannot have seen
    changes: int = 0
    resolved: int = 0

    def __post_init__(self) -> None:
        self.wording = self.wording.about(lambda: self.game.catalogue)
        with self.bookkeeping():
            check_files(self.view())

    @property
    def gms(self) -> list[Member]:
        tied = self.memory.notes.gms
        return [self.game.members[tied[name]] for name in self.gm_names if name in tied]

    def is_gm(self, member: Member) -> bool:
        return any(self.memory.notes.gms.get(name) == member.id for name in self.gm_names)

    def view(self, origin: Origin = NOBODY, day: date | None = None) -> AnyPlay:
        return Play(
            self.game, origin, self.now, day or self.game.calendar.day(self.now), self.edited_forms, self.unanswered
        )

    def say(self, to: Audience, event: object, *, roster: bool = False) -> None:
        self.replies.append(Reply(to, self.wording(event), roster=roster))

    def refuse(self, origin: Origin, line: str, error: OrderError) -> None:
        who = origin.by.name if origin.by else ""
        self.say(origin.reply_to, NotDone(who, line, not isinstance(error, Unclear), error.reasons, error.options))

    @contextmanager
    def transaction(self, what: str, origin: Origin = NOBODY, day: date | None = None) -> Iterator[Transaction]:
        """What the block does is kept, logged as `what` and said, or else none of it is.

        An OrderError goes on to the caller, who answers it. Any other fault sets this one thing aside, and so does a
        refusal in the night's own work, which has nobody to answer.
        """
        transaction = Transaction(self.view(origin, day))
        try:
            yield transaction
            self._keep(what, transaction.play)
            transaction.kept = True
        except Exception as fault:
            if isinstance(fault, OrderError) and (origin.by or origin.gm):
                raise
            log.error("Set aside: %s", what, exc_info=fault)
            for to in dict.fromkeys([Offstage.GMS, origin.reply_to]):
                self.say(to, SetAside(what, type(fault).__name__, origin.link, for_gm=to is Offstage.GMS))
        finally:
            self.game.discard()

    @contextmanager
    def bookkeeping(self) -> Iterator[None]:
        """What the block does is kept, but is no change that `!history` shows or `!undo` takes back."""
        yield
        self.game.save()

    def _keep(self, what: str, play: AnyPlay) -> None:
        reveal_what_has_entered_play(play)
        told = [notice.to for notice in play.notices]
        answered_elsewhere = play.origin.reply_to not in told and any(to is not Offstage.GMS for to in told)
        if play.origin.by and answered_elsewhere:
            play.say(Done(next((to for to in told if isinstance(to, str)), "")))
        replies = [
            Reply(notice.to, self.wording(notice.event), urgent=bool(play.rolled), answers=play.origin.post)
            for notice in play.notices
        ]
        for record in play.records:
            record.report = self.wording.render("report", record)
        has_rolled = any(isinstance(notice.event, rolls.RollMade) for notice in play.notices)
        self.changes += play.commit(what) or has_rolled
        self.replies += replies
        self.records += play.records

    def _commit_to_dice(self) -> None:
        """With the first public answer once there is a character. A roll that comes sooner waits for the next post."""
        thread = next((reply.to for reply in self.replies if isinstance(reply.to, str) and not reply.roster), None)
        begun = thread and any(self.game.sheets.stored(status="active"))
        if thread and (sealed := rolls.news_of_dice(self.view(), wanted=bool(begun))):
            in_use = any(chain.is_begun for chain in self.view().chains)
            # Ahead of any roll that it vouches for, but after the news of a restore, which answers nothing.
            first_answer = next((at for at, reply in enumerate(self.replies) if reply.answers), 0)
            commitment = Reply(thread, self.wording(sealed), ends_post=in_use)
            self.replies.insert(first_answer if in_use else len(self.replies), commitment)

    def close(self) -> None:
        """Put the replies in the outbox."""
        with self.bookkeeping():
            self._commit_to_dice()
            for reply in self.replies:
                if reply.to is not Offstage.TERMINAL:
                    for to in self.gms if reply.to is Offstage.GMS else [reply.to]:
                        add_to_outbox(self.memory, to, reply, self.now)
        self.memory.save()
