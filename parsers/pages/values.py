"""What a forum's pages hold, whatever its engine."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Post:
    id: str  # digits, which grow with time across the whole board
    author: str
    author_id: str | None  # a guest has none
    text: str  # the author's own words as typed: no quotes, no signature
    at: datetime | None = field(default=None, compare=False)  # when it was made, where the page says so exactly


def read_moment(iso: object) -> datetime | None:
    """A time without its zone could be a day off, and is no use."""
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(str(iso))).tzinfo:
            return moment
    return None


@dataclass(frozen=True)
class Page:
    """One page of a thread, oldest post first."""

    posts: list[Post]
    next_url: str | None = None
    title: str = ""
    # The posts that only their source gives as typed, each with a mark that changes when it is edited.
    rewritten: dict[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Row:
    """A thread as its section lists it."""

    thread: str
    title: str
    stamp: str  # differs once a post has come or gone
    replies: int | None = None
    pinned: bool = False


@dataclass(frozen=True)
class Listing:
    """One page of a section, latest activity first."""

    rows: list[Row]
    next_url: str | None = None
