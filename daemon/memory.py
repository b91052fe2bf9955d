"""What the bot remembers of the forum between polls. All of it is bounded."""

from datetime import datetime, timedelta

from msgspec import Struct

from daemon.forums.protocol import Address
from engine.ledger import Ledger, Tables
from engine.members import Member


class Said(Struct, frozen=True, array_like=True):
    """One command of a post, told apart from any others."""

    verb: str
    content: str
    copy: int


class Answers(Struct, omit_defaults=True):
    """What came of a post."""

    ran: list[Said] = []
    refused: list[Said] = []
    read: dict[str, str] = {}  # its form, or a fighter's orders -> a fingerprint of how they were read


class Seen(Struct, omit_defaults=True):
    """A post that has been read. Edits often leave no mark, so they are found by the digest of its text."""

    digest: str
    at: datetime
    author: Member | None = None  # only of a post that was answered
    answers: Answers | None = None
    doubtful: bool = False  # something in it was refused


class Thread(Struct, omit_defaults=True):
    section: str = ""
    stamp: str = ""  # as its section last listed it
    behind: bool = False  # it has changed since it was read
    backlog: int = 0  # posts up to this id are from before it was watched
    floor: int = 0  # posts up to this id are forgotten, unless still in `posts`
    last: int = 0
    top: str = ""  # the first post of its last page, which moves when an earlier post comes or goes
    posts: dict[str, Seen] = {}
    read_at: datetime | None = None
    reread_at: datetime | None = None
    merging_until: datetime | None = None  # its last post may still grow
    unlisted: bool = False  # it has new posts that its section did not show


class Baseline(Struct):
    post: int  # the newest when a watch began


class Watch(Struct):
    address: Address
    on: bool = True
    from_start: bool = False
    since: int | None = None  # the post that asked for it


class Speaker(Struct):
    answered: list[datetime] = []  # in the last hour
    fruitless: int = 0  # answers in a row that changed nothing
    muted_until: datetime | None = None


class Roster(Struct):
    digest: str = ""
    posts: list[str] = []  # those that may be edited
    latest: str = ""  # the bot's last post in the thread, to notice a board that merges the next into it


class Snag(Struct):
    text: str
    since: datetime
    told: bool = False  # a timeout is worth the GM's time only once it has lasted


class Notes(Struct):
    gms: dict[str, str] = {}  # a name in config.toml -> the account that first had it
    board: str = ""  # whose accounts and posts all these ids are
    addresses: dict[str, Address] = {}  # those in config.toml
    awaited: dict[str, datetime] = {}  # a watch, or the inbox, that is yet to be read -> the first poll that tried
    forgotten: int = 0  # the newest post that has been forgotten for its age
    inbox: dict[str, str] | None = None
    troubles: dict[str, Snag] = {}
    polled_at: datetime | None = None
    pause: tuple[datetime, datetime] | None = None  # from the last post or flood refusal to the next post
    letters: int = 0
    queued: bool = False  # the bot's last post had to wait for a moderator

    def pace(self, now: datetime, gap: timedelta) -> None:
        self.pause = now, now + gap

    def next_post_at(self, now: datetime) -> datetime:
        """Never further off than the pause is long, even if the clock has been set back."""
        began, ends = self.pause or (now, now)
        return min(ends, now + (ends - began))


class Letter(Struct, kw_only=True):
    """What waits to be said in one thread or to one member. More may be added until it is split into parts."""

    number: int
    to: str | Member
    at: datetime
    html: str
    urgent: bool = False
    roster: bool = False
    parts: list[tuple[str, str]] = []  # the marker and text of each that is still to go
    maybe_sent: bool = False  # the first part, so look for its marker before sending it
    after: int = 0  # the thread's last post before that try
    maybe_queued: bool = False  # where the bot cannot see it, so a missing marker proves nothing
    failures: int = 0
    retry_at: datetime | None = None
    overtaken: bool = False  # the forum took a later letter, so it is this one's text that it refuses
    trouble: str = ""


class Memory:
    def __init__(self, tables: Tables) -> None:
        self.threads = Ledger(tables.setdefault("threads", {}), Thread)
        self.baselines = Ledger(tables.setdefault("baselines", {}), Baseline)
        self.watches = Ledger(tables.setdefault("watches", {}), Watch)
        self.speakers = Ledger(tables.setdefault("speakers", {}), Speaker)
        self.rosters = Ledger(tables.setdefault("rosters", {}), Roster)
        self.outbox = Ledger(tables.setdefault("outbox", {}), Letter)
        self._notes = Ledger(tables.setdefault("notes", {}), Notes)

    @property
    def notes(self) -> Notes:
        return self._notes.setdefault("bot", Notes())

    def learn(self, polled: "Memory") -> None:
        """Take over the parts that only a poll changes."""
        polled.save()
        for kept, learnt in ((self.threads, polled.threads), (self.baselines, polled.baselines)):
            kept.discard()
            kept.table.clear()
            kept.table.update(learnt.table)
        notes, new = self.notes, polled.notes
        notes.inbox, notes.addresses = new.inbox, new.addresses
        notes.awaited, notes.forgotten = new.awaited, new.forgotten

    def save(self) -> None:
        for ledger in vars(self).values():
            ledger.save()
