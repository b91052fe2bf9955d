"""What the bot remembers of the forum between polls. All of it is bounded."""

from datetime import datetime

from msgspec import Struct

from engine.ledger import Ledger, Tables
from engine.members import Member


class Seen(Struct, omit_defaults=True):
    """A post that has been read. Edits often leave no mark, so they are found by the digest of its text."""

    digest: str
    at: datetime
    author: Member | None = None  # only of a post that was answered
    answered: dict[str, str] = {}
    doubtful: bool = False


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


class Section(Struct):
    backlog: int


class Watch(Struct):
    """The GM's word on a thread or section, which overrides config.toml."""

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
    addresses: dict[str, str] = {}  # in config.toml -> "thread 7"
    inbox: dict[str, str] | None = None
    troubles: dict[str, Snag] = {}
    polled_at: datetime | None = None
    next_post_at: datetime | None = None
    letters: int = 0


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
    failures: int = 0
    retry_at: datetime | None = None
    trouble: str = ""


class Memory:
    def __init__(self, tables: Tables) -> None:
        self.threads = Ledger(tables.setdefault("threads", {}), Thread)
        self.sections = Ledger(tables.setdefault("sections", {}), Section)
        self.watches = Ledger(tables.setdefault("watches", {}), Watch)
        self.speakers = Ledger(tables.setdefault("speakers", {}), Speaker)
        self.rosters = Ledger(tables.setdefault("rosters", {}), Roster)
        self.outbox = Ledger(tables.setdefault("outbox", {}), Letter)
        self._notes = Ledger(tables.setdefault("notes", {}), Notes)

    @property
    def notes(self) -> Notes:
        return self._notes.setdefault("bot", Notes())

    def save(self) -> None:
        for ledger in vars(self).values():
            ledger.save()
