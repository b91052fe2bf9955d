"""What a poll is asked for, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from daemon.forums.addresses import Addresses
from daemon.forums.arrivals import Arrival
from daemon.forums.protocol import ForumError, Rejected
from daemon.memory import Bookmarks
from daemon.polling.watches import Watches
from engine.members import Member

INBOX = "Private messages"


class Advice(ForumError):
    """Nothing has failed, but the GM should know."""


@dataclass(frozen=True)
class Wanted:
    """What the game needs read besides new posts. Orders are named by their arrivals' keys."""

    battle_threads: frozenset[str]
    open_orders: frozenset[str]  # those that an edit can still change
    closing_threads: Mapping[str, datetime]  # those whose battle is due, each to be reread from that moment on
    closing_orders: frozenset[str]


@dataclass(frozen=True)
class News:
    wanted: Wanted
    watches: Watches
    arrivals: tuple[Arrival, ...]
    members: tuple[Member, ...]  # everybody who was seen, under their present name
    seeds: frozenset[str]  # all that may be one, in the bot's own posts too
    addresses: Addresses  # those that the arrivals name
    reread: frozenset[str]  # those of the closing threads that were read to their end
    troubles: Mapping[str, ForumError]  # by what could not be read
    bookmarks: Bookmarks
    one_sequence: bool  # of ids for posts and messages, so that the arrivals' order is certain
    unfinished: bool  # the poll's requests ran out before its threads did

    @property
    def messages_may_wait(self) -> bool:
        """The inbox could not be read. A board that rejects the attempt has no private messages at all."""
        return INBOX in self.troubles and not isinstance(self.troubles[INBOX], Rejected)


def thread_trouble(id: str) -> str:
    return f"Thread {id}"


def section_trouble(id: str) -> str:
    return f"Section {id}"
