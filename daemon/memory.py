"""What the bot remembers of the forum between polls. Only the shelves grow, by a few bytes a thread."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any

from msgspec import Struct, convert, json
from msgspec.structs import replace

from daemon.forums.arrivals import Arrival, message_key, post_key
from daemon.forums.protocol import Address
from engine.ledger import Document, Ledger, Tables
from engine.members import Member

MOST_FORGOTTEN = 100  # posts of a thread whose ids are still known
REMEMBERED_FOR = timedelta(days=14)
LOOSE_MESSAGES = "inbox"  # stands for the conversation of those that are in none
LONGEST_LEAP = timedelta(weeks=4)


class CommandLine(Struct, frozen=True, array_like=True):
    """One command of a post, told apart from any others."""

    verb: str
    content: str
    copy: int


class Answers(Struct, omit_defaults=True):
    """What came of a post."""

    ran: list[CommandLine] = []
    refused: list[CommandLine] = []
    read: dict[str, str] = {}  # its form, or a fighter's orders -> a fingerprint of how they were read


class Seen(Struct, frozen=True, omit_defaults=True):
    """A post that has been read. Edits often leave no mark, so they are found by the digest of its text."""

    digest: str  # none once it is deleted
    at: datetime
    author: Member | None = None  # only of a post that was answered
    answers: Answers | None = None
    doubtful: bool = False  # something in it was refused
    made: datetime | None = None  # where the forum says so exactly


class Thread(Struct, frozen=True, omit_defaults=True):
    """Or a private conversation, of which only `posts` and `reread_at` are kept."""

    section: str = ""
    stamp: str = ""  # as its section last listed it
    behind: bool = False  # it has changed since it was read
    backlog: int = 0  # posts up to this id are from before it was watched
    floor: int = 0  # posts up to this id are past, unless still in `posts`
    forgotten: list[int] = []  # and so are these
    last: int = 0
    resume: int = 0  # where a reading goes on that was too long for one poll
    top: str = ""  # the first post of its last page, which moves when an earlier post comes or goes
    posts: dict[str, Seen] = {}
    read_at: datetime | None = None
    reread_at: datetime | None = None
    merging_until: datetime | None = None  # its last post may still grow
    unlisted: bool = False  # it has new posts that its section did not show

    def is_dormant(self, now: datetime) -> bool:
        """Nothing is pending, and it was read so long ago that the moment no longer matters."""
        pending = self.posts or self.behind or self.resume or self.merging_until or self.unlisted
        return not pending and (self.read_at is None or now - self.read_at > REMEMBERED_FOR)


class Dormant(Struct, frozen=True, array_like=True):
    """All that is left of a dormant `Thread`."""

    section: str
    stamp: str
    backlog: int
    floor: int
    last: int
    top: str
    forgotten: list[int] = []


class Shelf(Struct, frozen=True):
    """Up to a hundred dormant threads, packed into one text, so that opening the store decodes none of them."""

    packed: str = "{}"
    has_backlog: bool = False

    @staticmethod
    def key(thread: str) -> str:
        return f"{thread[:-2]}xx"

    def get(self, id: str) -> Thread | None:
        dormant = unpack(self.packed).get(id)
        return convert(dormant, Thread, from_attributes=True) if dormant else None

    def holding(self, id: str, thread: Thread) -> "Shelf":
        threads = unpack(self.packed) | {id: convert(thread, Dormant, from_attributes=True)}
        return Shelf(json.encode(threads).decode(), any(each.backlog for each in threads.values()))


@lru_cache(maxsize=8)
def unpack(packed: str) -> dict[str, Dormant]:
    return json.decode(packed, type=dict[str, Dormant])


class Baseline(Struct, frozen=True):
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
    postponed: list[Arrival] = []  # what came while they were muted
    conversation: str = ""  # the last in which they wrote to the bot


class Roster(Struct):
    digest: str = ""
    posts: list[str] = []  # those that may be edited
    latest: str = ""  # the bot's last post in the thread, to notice a board that merges the next into it


class OpenTrouble(Struct):
    text: str
    since: datetime
    told: bool = False  # a timeout is worth the GM's time only once it has lasted
    told_at: datetime | None = None
    threads_told: list[str] = []  # those whose battle it holds up


class Restore(Struct):
    """A backup that the game has gone back to, and is still catching up from."""

    day: date
    threads_told: list[str] = []


class Notes(Struct):
    gms: dict[str, str] = {}  # a name in config.toml -> the account that first had exactly that name
    board: str = ""  # whose accounts and posts all these ids are
    addresses: dict[str, Address] = {}  # those in config.toml
    awaited: dict[str, datetime] = {}  # a watch, or the inbox, that is yet to be read -> the first poll that tried
    forgotten: int = 0  # the newest post that has been forgotten for its age
    inbox: dict[str, str] | None = None
    troubles: dict[str, OpenTrouble] = {}
    polled_at: datetime | None = None
    pause: tuple[datetime, datetime] | None = None  # from the last post or flood refusal to the next post
    letters: int = 0
    queued: bool = False  # the bot's last post had to wait for a moderator
    clock: datetime | None = None  # at the last cycle
    without_messages: bool = False  # the GM lets battles close while the inbox cannot be read
    order_queried: list[int] = []  # the open battles' records whose cut-off has moved to ask which order was later
    restore: Restore | None = None

    def trusted(self, clock: datetime) -> datetime:
        """The game's time. It stands still after a leap that may be the machine's fault, until a GM confirms it."""
        last = self.clock or self.polled_at or clock
        return clock if abs(clock - last) < LONGEST_LEAP else last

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
    ended: bool = False  # what follows must come in a later post
    parts: list[tuple[str, str]] = []  # the marker and text of each that is still to go
    maybe_sent: bool = False  # the first part, so look for its marker before sending it
    after: int = 0  # the thread's last post before that try
    maybe_queued: bool = False  # where the bot could not see it, so a missing marker proves nothing
    refusal: str = ""  # the forum's answer to the last try
    failures: int = 0
    retry_at: datetime | None = None
    overtaken: bool = False  # the forum took a later letter, so it is this one's text that it refuses
    trouble: str = ""
    trouble_told: bool = False
    answers: list[str] = []  # the keys of the posts and messages that it answers
    conversation: str = ""


class Announcement(Struct, frozen=True):
    """A letter that has reached its thread since the last poll."""

    post: int
    at: datetime
    one_sequence: bool  # of ids for posts and messages
    answers: list[str]

    def came_before(self, arrival: Arrival) -> bool:
        """Only where the forum shows that, which it never does for an edit."""
        if arrival.edited:
            return False
        if arrival.thread or self.one_sequence:
            return self.post < int(arrival.id)
        return arrival.made is not None and self.at <= arrival.made


@dataclass(frozen=True)
class Bookmarks:
    """How far a poll has read. Of threads and conversations, it holds only those that have changed."""

    board: str
    threads: Mapping[str, Thread]
    conversations: Mapping[str, Thread]
    baselines: Mapping[str, Baseline]
    inbox: dict[str, str] | None
    addresses: dict[str, Address]
    awaited: dict[str, datetime]


class Memory:
    def __init__(self, tables: Tables) -> None:
        self.ledgers: dict[str, Ledger[Any]] = {
            name: Ledger(tables.setdefault(name, {}), kind) for name, kind in TABLES.items()
        }
        self.threads: Ledger[Thread] = self.ledgers["threads"]
        self.shelves: Ledger[Shelf] = self.ledgers["shelves"]
        self.conversations: Ledger[Thread] = self.ledgers["conversations"]
        self.baselines: Ledger[Baseline] = self.ledgers["baselines"]
        self.watches: Ledger[Watch] = self.ledgers["watches"]
        self.speakers: Ledger[Speaker] = self.ledgers["speakers"]
        self.rosters: Ledger[Roster] = self.ledgers["rosters"]
        self.outbox: Ledger[Letter] = self.ledgers["outbox"]
        self.announcements: Ledger[Announcement] = self.ledgers["announcements"]

    @property
    def notes(self) -> Notes:
        notes: Notes = self.ledgers["notes"].setdefault("bot", Notes())
        return notes

    def thread(self, id: str) -> Thread | None:
        """One that has woken is in `threads` again, and what its shelf says is out of date."""
        return self.threads.get(id) or self.shelves.get(Shelf.key(id), Shelf()).get(id)

    def with_backlog(self) -> dict[str, Thread]:
        """The threads with posts from before they were watched, dormant or not."""
        shelved = (id for shelf in self.shelves.where(has_backlog=True) for id in unpack(shelf.packed))
        return {id: thread for id in (*self.threads, *shelved) if (thread := self.thread(id)) and thread.backlog}

    def posts_beside(self, arrival: Arrival) -> dict[str, Seen]:
        """What is remembered of its thread or conversation."""
        if arrival.thread:
            return self.threads.get(arrival.thread, Thread()).posts
        return self.conversations[arrival.conversation or LOOSE_MESSAGES].posts

    def keep(self, bookmarks: Bookmarks) -> None:
        for ledger, read in ((self.threads, bookmarks.threads), (self.conversations, bookmarks.conversations)):
            ledger.update({id: replace(thread, posts=dict(thread.posts)) for id, thread in read.items()})
        self.baselines.clear()
        self.baselines.update(bookmarks.baselines)
        notes = self.notes
        notes.board, notes.inbox = bookmarks.board, bookmarks.inbox
        notes.addresses, notes.awaited = bookmarks.addresses, bookmarks.awaited

    def forget(self, open_orders: Collection[str], now: datetime) -> None:
        """Keep only recent posts, and those that still hold an open order, and shelve the threads that are dormant."""
        for id, thread in self.threads.items():
            aged = [int(post) for post, seen in thread.posts.items() if now - seen.at > REMEMBERED_FOR]
            self.notes.forgotten = max([self.notes.forgotten, *aged])
            self.threads[id] = thinned(thread, open_orders, post_key, now)
            if self.threads[id].is_dormant(now):
                self.shelves[Shelf.key(id)] = self.shelves.get(Shelf.key(id), Shelf()).holding(id, self.threads.pop(id))
        for id, conversation in self.conversations.having("posts").items():
            self.conversations[id] = thinned(conversation, open_orders, message_key, now)
            if not self.conversations[id].posts:
                del self.conversations[id]

    def save(self) -> dict[str, dict[str, Document | None]]:
        """Gives the documents that have changed, by table and key."""
        saved = {name: ledger.save() for name, ledger in self.ledgers.items()}
        return {name: {key: after for key, (_, after) in pairs.items()} for name, pairs in saved.items() if pairs}


TABLES: dict[str, type] = {
    "threads": Thread,
    "shelves": Shelf,
    "conversations": Thread,
    "baselines": Baseline,
    "watches": Watch,
    "speakers": Speaker,
    "rosters": Roster,
    "outbox": Letter,
    "announcements": Announcement,
    "notes": Notes,
}


def thinned(thread: Thread, open_orders: Collection[str], key: Callable[[str], str], now: datetime) -> Thread:
    """Of its old posts only the latest ids are left, so that a stranger among them is noticed."""
    if not (aged := {post for post, seen in thread.posts.items() if now - seen.at > REMEMBERED_FOR}):
        return thread
    kept = {post: seen for post, seen in thread.posts.items() if post not in aged or key(post) in open_orders}
    ids = sorted({*thread.forgotten, *map(int, aged)})
    return replace(
        thread, posts=kept, forgotten=ids[-MOST_FORGOTTEN:], floor=max([thread.floor, *ids[:-MOST_FORGOTTEN]])
    )
