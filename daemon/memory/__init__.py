"""What the bot remembers of the forum between polls. Only the shelves grow, by a short entry a thread."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from daemon.forums.arrivals import Arrival, message_key, post_key
from daemon.forums.protocol import Address
from daemon.memory.letters import Announcement, Letter, Roster
from daemon.memory.notes import Notes, Speaker
from daemon.memory.threads import REMEMBERED_FOR, Baseline, Seen, Shelf, Thread, Watch, thinned, unpack
from engine.ledger import Document, Ledger, Tables

LOOSE_MESSAGES = "inbox"  # stands for the conversation of those that are in none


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
