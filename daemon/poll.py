"""One look at the forum. It decides nothing about the game, and holds no lock."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from daemon.desk import Desk
from daemon.forums.protocol import Address, ForumError, Gone, Rejected
from daemon.memory import Baseline, Memory, Seen, Thread, Watch
from daemon.threads import LONG_AGO, Arrival, ThreadReader, author, last_before, live_posts, open_orders
from daemon.watches import Watches
from engine.game import AnyGame
from engine.members import Member
from engine.values import Battle
from parsers.pages.values import Post, Row

REREADS = 3  # threads a poll, taken in turn, for edits to open orders
LOOK_IN_EVERY = timedelta(hours=1)  # on a battle whose thread its section has not shown
MOST_SILENCES = 3  # requests in a row without an answer, before the poll gives up
INBOX = "Private messages"


class Moved(ForumError):
    pass


class Poll:
    """It learns into a copy of the bot's memory, which the commit takes over along with what has arrived."""

    def __init__(self, desk: Desk, memory: Memory, game: AnyGame, due: Iterable[Battle[Any]], now: datetime) -> None:
        self.desk, self.forum, self.memory, self.now = desk, desk.forum, memory, now
        self.arrivals: list[Arrival] = []
        self.members: list[Member] = []
        self.addresses: dict[str, Address | str] = {}
        self.troubles: dict[str, ForumError] = {}
        self.due = {battle.thread: battle.since for battle in sorted(due, key=lambda b: b.since, reverse=True)}
        self.reread: set[str] = set()  # those of `due` whose orders may now close
        self._reader = ThreadReader(self.forum, memory, now)
        self._open_orders = open_orders(game)
        self._fought_in = {battle["thread"] for battle in game.battles.table.values()}
        self._listed: set[str] = set()
        self._silences = 0
        self.watches = self._find_watches()

    def look(self) -> None:
        with self._trying(INBOX):
            self._read_inbox()
        for id, watch in self.watches.sections.items():
            with self._trying(f"Section {id}"):
                self._list_section(id, watch)
        for id, again in self._threads_to_read().items():
            if self._silences < MOST_SILENCES:
                with self._trying(f"Thread {id}"):
                    self._begin_thread(id)
                    self._read_thread(id, again=again)
        if INBOX in self.troubles and not isinstance(self.troubles[INBOX], Rejected):
            self.reread.clear()  # a private list may be waiting, unless the board has no messages at all
        self.arrivals = [arrival for arrival in self.arrivals if arrival.author.id != self.forum.me().id]
        self.arrivals.sort(key=lambda arrival: int(arrival.post))
        if not self.forum.one_sequence:
            self.arrivals.sort(key=lambda arrival: arrival.thread is None)
        for arrival in self.arrivals:
            self.addresses |= self.desk.addresses_in(arrival.text)

    @contextmanager
    def _trying(self, what: str) -> Iterator[None]:
        """One thread's trouble is not another's."""
        try:
            yield
        except ForumError as error:
            self.troubles[what] = error
            self._silences += error.passing
        else:
            self._silences = 0

    def _meet(self, posts: Iterable[Post]) -> None:
        self.members += filter(None, map(author, posts))

    def _find_watches(self) -> Watches:
        """A watch that has ended loses its baseline, so that posts made before its return give no orders."""
        notes, configured = self.memory.notes, self.desk.config.watch
        known, notes.addresses = notes.addresses, {}
        for watch in configured:
            with self._trying(watch.url):
                notes.addresses[watch.url] = known.get(watch.url) or self.desk.locate(watch.url)
        watches = Watches.of(configured, self.memory)
        for ended in self.memory.baselines.keys() - map(str, watches.all) if not self.troubles else ():
            del self.memory.baselines[ended]
        return watches

    def _read_inbox(self) -> None:
        notes = self.memory.notes
        inbox = self.forum.inbox(notes.inbox or {})
        self._meet(inbox.messages)
        for post in inbox.messages if notes.inbox is not None else ():
            if member := author(post):
                self.arrivals.append(Arrival(None, post.id, member, post.text, Seen("", self.now)))
        notes.inbox = inbox.cursor

    def _has_changed(self, row: Row) -> bool:
        return self.memory.threads.table.get(row.thread, {}).get("stamp") != row.stamp

    def _list_section(self, id: str, watch: Watch) -> None:
        """Rows come latest first, so a page that ends in an unchanged one is the last that is needed."""
        known = self.memory.baselines.get(str(watch.address))
        rows: list[Row] = []
        for listing in self.forum.listing(id):
            rows += listing.rows
            if known and rows and not (rows[-1].pinned or self._has_changed(rows[-1])):
                break
        latest = [row for row in rows if row.pinned] + [row for row in rows if not row.pinned][:1]
        baseline = known or Baseline(watch.since or self._newest_post(row.thread for row in latest))
        self.memory.baselines[str(watch.address)] = baseline
        for row in filter(self._has_changed, rows):
            is_read_anyway = row.thread in self.watches.threads or row.thread in self._fought_in
            thread = self._thread(row.thread, baseline.post, skip=not (known or watch.from_start or is_read_anyway))
            thread.section, thread.stamp = "" if row.thread in self.watches.shunned else id, row.stamp
            thread.behind = bool(thread.section and (known or watch.from_start or (watch.since and row in latest)))
        self._listed.update(row.thread for row in rows)

    def _newest_post(self, threads: Iterable[str]) -> int:
        """Ids grow across a board, so this one number parts a watch's past from its future."""
        posts = [post for thread in threads for post in self.forum.last_page(thread).posts]
        self._meet(posts)
        return max((int(post.id) for post in posts), default=0)

    def _thread(self, id: str, baseline: int, *, skip: bool) -> Thread:
        """`skip` passes over what a known thread has gained while it was not watched."""
        thread = self.memory.threads.setdefault(id, Thread(backlog=baseline, floor=baseline))
        thread.floor = max(thread.floor, baseline * skip)
        return thread

    def _threads_to_read(self) -> dict[str, bool]:
        """Each with whether its open orders are to be reread too. An old campaign's dormant threads cost nothing."""
        threads, watches = self.memory.threads, self.watches
        from_start = any(watch.from_start for watch in watches.all.values())
        awake = threads.having("posts", "behind", "merging_until", *["backlog"] * from_start)
        changed, live = list(watches.threads), []
        for id, thread in (awake | {id: threads.get(id, Thread()) for id in sorted(self._fought_in)}).items():
            fought_in, watched = id in self._fought_in, watches.over(id, thread)
            if not (watched or fought_in):
                continue
            if thread.behind or watches.wants_backlog(id, thread) or (fought_in and (thread.unlisted or not watched)):
                changed.append(id)
            unseen = fought_in and id not in self._listed and self.now - (thread.read_at or LONG_AGO) > LOOK_IN_EVERY
            if unseen or thread.merging_until or live_posts(thread, self._open_orders, self.now):
                live.append((thread.reread_at or LONG_AGO, id))
        turns = [id for _, id in sorted(live)[:REREADS]]
        return dict.fromkeys(changed, False) | dict.fromkeys([*self.due, *turns], True)

    def _begin_thread(self, id: str) -> None:
        """Take the baseline of a thread that is newly watched by its own address, or that a battle has opened in."""
        known = self.memory.threads.get(id)
        watch = self.watches.threads.get(id) or Watch(Address("thread", id))
        if known and (id not in self.watches.threads or str(watch.address) in self.memory.baselines):
            return
        newest = 0 if watch.from_start else self._newest_post([id])
        baseline = self.memory.baselines[str(watch.address)] = Baseline(min(newest, watch.since or newest))
        was_read = bool(known and (known.section in self.watches.sections or id in self._fought_in))
        thread = self._thread(id, baseline.post, skip=not was_read)
        thread.last = thread.last if was_read else thread.last or newest

    def _read_thread(self, id: str, *, again: bool) -> None:
        thread = self.memory.threads[id]
        starts = [thread.last, *(live_posts(thread, self._open_orders, self.now) if again else ())]
        starts += [last_before(thread, self.due[id])] if id in self.due else []
        thread.reread_at = self.now if again else thread.reread_at
        in_section = id not in self.watches.threads and thread.section in self.watches.sections
        unannounced, last = in_section and not thread.behind and id not in self._listed, thread.last
        try:
            arrivals, posts = self._reader.read(id, min(starts), backlog=self.watches.wants_backlog(id, thread))
        except Gone:
            if id in self._fought_in or not in_section:
                raise
            thread.section, thread.stamp, thread.behind = "", "", False
            return
        self.arrivals += arrivals
        self._meet(posts)
        if id in self.due:
            self.reread.add(id)
        if thread.unlisted and unannounced:
            advice = "Its battle goes on, but to have it read after that, post !watch in it."
            self.troubles[f"Thread {id}"] = Moved(f"{self.forum.link(id)} has left its section. {advice}")
        thread.unlisted = unannounced and (thread.unlisted or thread.last > last)
