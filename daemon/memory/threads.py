"""What has been read of each thread and conversation, and what is watched."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import lru_cache

from msgspec import Struct, convert, json
from msgspec.structs import replace

from daemon.forums.protocol import Address
from engine.members import Member

MOST_FORGOTTEN = 100  # posts of a thread whose ids are still known
REMEMBERED_FOR = timedelta(days=14)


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


def thinned(thread: Thread, open_orders: Collection[str], key: Callable[[str], str], now: datetime) -> Thread:
    """Of its old posts only the latest ids are left, so that a stranger among them is noticed."""
    aged = {post for post, seen in thread.posts.items() if now - seen.at > REMEMBERED_FOR}
    if not aged and len(thread.forgotten) <= MOST_FORGOTTEN:
        return thread
    kept = {post: seen for post, seen in thread.posts.items() if post not in aged or key(post) in open_orders}
    ids = sorted({*thread.forgotten, *map(int, aged)})
    return replace(
        thread, posts=kept, forgotten=ids[-MOST_FORGOTTEN:], floor=max([thread.floor, *ids[:-MOST_FORGOTTEN]])
    )
