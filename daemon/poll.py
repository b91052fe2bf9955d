"""One look at the forum. It decides nothing about the game, and holds no lock."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from daemon import threads
from daemon.forums.protocol import ForumError, Gone, PasswordRefused
from daemon.memory import Section, Seen, Thread, Watch
from daemon.sitting import Sitting
from daemon.threads import Arrival
from engine.members import Member
from engine.values import Battle

if TYPE_CHECKING:  # that package loads the HTML parser
    from parsers.pages.values import Post, Row

REREADS = 3  # threads a poll, taken in turn, for edits to open orders
LOOK_IN_EVERY = timedelta(hours=1)  # on a battle whose thread its section has not shown
MOST_SILENCES = 3  # requests in a row without an answer, before the poll gives up
LONG_AGO = datetime.min.replace(tzinfo=UTC)
INBOX = "Private messages"


class Moved(ForumError):
    pass


class Poll:
    """It works on a copy of the game. The commit takes over `threads`, `sections`, `notes` and what has arrived."""

    def __init__(self, known: Sitting, due: Iterable[Battle[Any]]) -> None:
        self.known, self.forum, self.now = known, known.desk.forum, known.now
        self.threads, self.sections, self.notes = known.memory.threads, known.memory.sections, known.memory.notes
        self.arrivals: list[Arrival] = []
        self.members: list[Member] = []
        self.troubles: dict[str, ForumError] = {}
        self.reread: set[str] = set()  # the threads whose orders may close
        self.due = {battle.thread: battle.since for battle in sorted(due, key=lambda b: b.since, reverse=True)}
        self._open_orders = threads.open_orders(known.game)
        self._fought_in = {battle["thread"] for battle in known.game.battles.table.values()}
        self._watches: dict[str, Watch] = {}
        self._listed: set[str] = set()
        self._silences = 0

    def look(self) -> None:
        with self.trying(INBOX):
            self.read_inbox()
        self.find_watches()
        for section in self.watched("section"):
            with self.trying(f"Section {section}"):
                self.list_section(section)
        for id, again in self.threads_to_read().items():
            if self._silences < MOST_SILENCES:
                with self.trying(f"Thread {id}"):
                    self.read_thread(id, again=again)
        if INBOX in self.troubles and self.troubles[INBOX].passing:
            self.reread.clear()  # a private list may be waiting
        self.arrivals.sort(key=lambda arrival: (arrival.thread is None, int(arrival.post)))

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        """One thread's trouble is not another's."""
        try:
            yield
        except PasswordRefused:
            raise
        except ForumError as error:
            self.troubles[what] = error
            self._silences += error.passing
        else:
            self._silences = 0

    def meet(self, posts: Iterable[Post]) -> None:
        self.members += [Member(post.author_id, post.author) for post in posts if post.author_id]

    def read_inbox(self) -> None:
        inbox = self.forum.inbox(self.notes.inbox or {})
        self.meet(inbox.messages)
        if self.notes.inbox is not None:
            self.arrivals += [
                Arrival(None, post.id, Member(post.author_id, post.author), post.text, Seen("", self.now))
                for post in inbox.messages
                if post.author_id
            ]
        self.notes.inbox = inbox.cursor

    def find_watches(self) -> None:
        desk, found = self.known.desk, self.notes.addresses
        self.notes.addresses = {}
        for watch in desk.config.watch:
            with self.trying(watch.url):
                name = self.notes.addresses[watch.url] = found.get(watch.url) or str(desk.locate(watch.url))
                self._watches[name] = Watch(from_start=watch.from_start)
        self._watches |= self.known.memory.watches
        for name in (name for name, watch in self._watches.items() if not watch.on):
            kind, id = name.split()
            if kind == "thread" or self.sections.pop(id, None) is not None:
                lapsed = (
                    [id]
                    if kind == "thread"
                    else [t for t, stored in self.threads.table.items() if stored.get("section") == id]
                )
                for thread in set(lapsed) - set(self.watched("thread")):
                    self.threads.pop(thread, None)

    def watched(self, kind: str) -> list[str]:
        return [name.split()[1] for name, watch in self._watches.items() if watch.on and name.startswith(kind)]

    def changed(self, row: Row) -> bool:
        wanted = self._watches.get(f"thread {row.thread}", Watch()).on
        return wanted and self.threads.table.get(row.thread, {}).get("stamp") != row.stamp

    def list_section(self, id: str) -> None:
        """Rows come latest first, so a page that ends in an unchanged one is the last that is needed."""
        rows: list[Row] = []
        for listing in self.forum.listing(id):
            rows += listing.rows
            if id in self.sections and rows and not (rows[-1].pinned or self.changed(rows[-1])):
                break
        asked_at, known = self._watches[f"section {id}"].since, id in self.sections
        backlog = self.sections[id].backlog if known else asked_at or self.newest_post(rows)
        self.sections[id] = Section(backlog)
        for row in filter(self.changed, rows):
            thread = self.threads.setdefault(row.thread, Thread(backlog=backlog, floor=backlog))
            thread.section, thread.stamp = id, row.stamp
            thread.behind = known or bool(asked_at and row in rows[:REREADS])
        self._listed.update(row.thread for row in rows)

    def newest_post(self, rows: list[Row]) -> int:
        """Ids grow across a board, so this one number parts a section's past from its future."""
        latest = [row for row in rows if row.pinned] + [row for row in rows if not row.pinned][:1]
        posts = [post for row in latest for post in self.forum.last_page(row.thread).posts]
        self.meet(posts)
        return max((int(post.id) for post in posts), default=0)

    def wants_backlog(self, id: str, thread: Thread) -> bool:
        watch = self._watches.get(f"thread {id}") or self._watches.get(f"section {thread.section}")
        return bool(watch and watch.from_start and thread.backlog)

    def awake(self) -> dict[str, Thread]:
        """Those that could need reading. Most of an old campaign's threads lie dormant, and cost a poll nothing."""
        from_start = any(watch.from_start for watch in self._watches.values())
        fought_in = {id: self.threads[id] for id in sorted(self._fought_in) if id in self.threads}
        return self.threads.having("posts", "behind", "merging_until", *["backlog"] * from_start) | fought_in

    def threads_to_read(self) -> dict[str, bool]:
        """Each with whether its open orders are to be reread too."""
        direct, sections = self.watched("thread"), self.watched("section")
        changed, live = list(direct), []
        for id, thread in self.awake().items():
            if thread.section in sections or id in direct:
                fought_in = id in self._fought_in
                if thread.behind or self.wants_backlog(id, thread) or (fought_in and thread.unlisted):
                    changed.append(id)
                unseen = (
                    fought_in and id not in self._listed and self.now - (thread.read_at or LONG_AGO) > LOOK_IN_EVERY
                )
                if unseen or thread.merging_until or threads.live_posts(thread, self._open_orders, self.now):
                    live.append((thread.reread_at or LONG_AGO, id))
        return dict.fromkeys(changed, False) | dict.fromkeys(
            [*self.due, *(id for _, id in sorted(live)[:REREADS])], True
        )

    def read_thread(self, id: str, *, again: bool) -> None:
        if id not in self.threads:
            watch = self._watches.get(f"thread {id}", Watch())
            posts = [] if watch.from_start else self.forum.last_page(id).posts
            last = max((int(post.id) for post in posts), default=0)
            backlog = min(last, watch.since or last)
            self.threads[id] = Thread(backlog=backlog, floor=backlog, last=last)
        thread = self.threads[id]
        starts = [thread.last]
        if again:
            thread.reread_at = self.now
            starts += threads.live_posts(thread, self._open_orders, self.now)
        if id in self.due:
            starts.append(threads.last_before(thread, self.due[id]))
        with_backlog = self.wants_backlog(id, thread)
        try:
            pages, since = threads.fetch(self.forum, id, thread, 0 if with_backlog else min(starts), self.now)
        except Gone:
            if id in self._fought_in or id in self.watched("thread"):
                raise
            thread.behind, thread.backlog = False, 0
            threads.forget(thread, (), self.now + threads.REMEMBERED_FOR * 2)
            return
        expected, last = thread.behind or id in self._listed or id in self.watched("thread"), thread.last
        self.arrivals += threads.compare(id, thread, pages, since, self.now, backlog=with_backlog)
        self.meet(posts := [post for page in pages for post in page.posts])
        if thread.last > last and self.forum.merge_window:
            thread.merging_until = (
                None if posts[-1].author_id == self.forum.me().id else self.now + self.forum.merge_window
            )
        elif thread.merging_until and thread.merging_until < self.now:
            thread.merging_until = None
        if thread.unlisted and not expected:
            advice = "Its battle goes on, but to have it read after that, post !watch in it."
            self.troubles[f"Thread {id}"] = Moved(f"{self.forum.link(id)} has left its section. {advice}")
        thread.unlisted = not expected and (thread.unlisted or thread.last > last)
        if id in self.due:
            self.reread.add(id)
