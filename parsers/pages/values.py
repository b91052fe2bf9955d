"""What a forum's pages hold, whatever its engine."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Post:
    id: str  # digits, which grow with time across the whole board
    author: str
    author_id: str | None  # a guest has none
    text: str  # the author's own words as typed: no quotes, no signature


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
