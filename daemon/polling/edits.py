"""Edits often leave no mark, so they are found by reading posts again and comparing their text."""

from collections.abc import Callable, Collection, Container, Iterator, Mapping
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from daemon.forums.arrivals import Arrival, author
from daemon.memory.threads import Seen, Thread
from engine.dice import digest
from engine.members import Member
from parsers.pages.values import Post

REREADS = 3  # threads a poll, taken in turn, and as many conversations
FRESH_DOUBT = timedelta(hours=1)
LONG_AGO = datetime.min.replace(tzinfo=UTC)


def fingerprint(post: Post) -> str:
    return digest(post.text)[:12]


def worth_rereading(
    thread: Thread, open_orders: Collection[str], key: Callable[[str], str], now: datetime
) -> list[int]:
    """The posts with an open order or a refused one. The older a refusal is, the more seldom it is reread."""

    def may_be_mended(seen: Seen) -> bool:
        age, unread_for = now - seen.at, now - (thread.reread_at or LONG_AGO)
        return seen.doubtful and (age < FRESH_DOUBT or unread_for > age / 50)

    present = ((id, seen) for id, seen in thread.posts.items() if seen.digest)
    return [int(id) for id, seen in present if key(id) in open_orders or may_be_mended(seen)]


def whose_turn(waiting: Mapping[str, Thread]) -> list[str]:
    """Those that have gone longest without being reread."""
    return sorted(waiting, key=lambda id: (waiting[id].reread_at or LONG_AGO, id))[:REREADS]


def find_edits(
    remembered: Mapping[str, Seen], posts: Mapping[str, Post], covered: Container[int]
) -> Iterator[tuple[str, Seen, Arrival | None]]:
    """Each post that has changed, how to remember it now, and its arrival. `covered` are the ids that were read."""
    for id, seen in remembered.items():
        post = posts.get(id)
        if post and fingerprint(post) != seen.digest:
            yield id, replace(seen, digest=fingerprint(post)), edit(id, author(post), post.text)
        elif not post and seen.digest and int(id) in covered:
            yield id, replace(seen, digest=""), edit(id, seen.author, "")


def edit(id: str, member: Member | None, text: str) -> Arrival | None:
    return Arrival(id, member, text, edited=True) if member else None
