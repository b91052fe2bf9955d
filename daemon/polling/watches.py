"""Which threads and sections are watched: those in config.toml, and the GM's later word on any."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from daemon.config import WatchSettings
from daemon.forums.protocol import Address
from daemon.memory import Memory
from daemon.memory.threads import Thread, Watch
from parsers.pages.values import Post

UNPLACED = "They could not be read at first, and the forum does not say which were written meanwhile, so none counted"


@dataclass(frozen=True)
class Start:
    """When reading should have begun: at a GM's post, or at a poll that failed. With neither, it begins now."""

    post: int | None = None
    moment: datetime | None = None

    def precedes(self, post: Post) -> bool:
        if self.post:
            return self.post < int(post.id)
        return bool(self.moment and post.at and self.moment <= post.at)

    def cannot_place(self, post: Post) -> bool:
        return bool(self.moment and not self.post and not post.at)


@dataclass(frozen=True)
class Watches:
    threads: Mapping[str, Watch]
    sections: Mapping[str, Watch]
    shunned: frozenset[str]  # threads that are unwatched, even within a watched section

    @classmethod
    def of(cls, configured: Iterable[WatchSettings], located: Mapping[str, Address], memory: Memory) -> "Watches":
        listed = [Watch(located[w.url], from_start=w.from_start) for w in configured if w.url in located]
        latest = {watch.address: watch for watch in (*listed, *memory.watches.values())}.values()
        return cls(
            threads={watch.address.id: watch for watch in latest if watch.on and watch.address.kind == "thread"},
            sections={watch.address.id: watch for watch in latest if watch.on and watch.address.kind == "section"},
            shunned=frozenset(watch.address.id for watch in latest if not watch.on and watch.address.kind == "thread"),
        )

    @property
    def all(self) -> dict[Address, Watch]:
        return {watch.address: watch for watch in (*self.threads.values(), *self.sections.values())}

    @property
    def names(self) -> set[str]:
        return set(map(str, self.all))

    def over(self, id: str, thread: Thread) -> Watch | None:
        return self.threads.get(id) or (None if id in self.shunned else self.sections.get(thread.section))

    def wants_backlog(self, id: str, thread: Thread) -> bool:
        watch = self.over(id, thread)
        return bool(watch and watch.from_start and thread.backlog)
