"""A poll in progress: what it has found so far, and how many requests it has left."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property

from daemon.forums.arrivals import Arrival, author
from daemon.forums.budget import MOST_REQUESTS, MOST_REQUESTS_FOR_ONE, budget
from daemon.forums.protocol import Forum, ForumError, OverBudget
from daemon.memory import Memory
from daemon.memory.threads import Thread
from daemon.polling.news import Wanted
from daemon.polling.watches import Start
from engine.members import Member
from parsers.pages.values import Post

MOST_SILENCES = 3  # requests in a row without an answer, before the poll gives up


class Scan:
    """It only reads `memory`. The threads and conversations that it learns more of are kept beside it."""

    def __init__(self, forum: Forum, memory: Memory, wanted: Wanted, now: datetime) -> None:
        self.forum, self.memory, self.wanted, self.now = forum, memory, wanted, now
        self.arrivals: list[Arrival] = []
        self.members: list[Member] = []
        self.troubles: dict[str, ForumError] = {}
        self.threads: dict[str, Thread] = {}
        self.conversations: dict[str, Thread] = {}
        self.baselines = dict(memory.baselines)
        self.awaited: dict[str, datetime] = {}
        self.listed: set[str] = set()  # the threads that a section has shown
        self.requests_left = MOST_REQUESTS
        self._silences = 0

    @property
    def can_go_on(self) -> bool:
        return self.requests_left >= MOST_REQUESTS_FOR_ONE and self._silences < MOST_SILENCES

    @contextmanager
    def trying(self, what: str, most: int = MOST_REQUESTS_FOR_ONE) -> Iterator[None]:
        """One thread's trouble is not another's."""
        before = self.forum.requests_made
        try:
            with budget(self.forum, most):
                yield
        except ForumError as error:
            self.troubles[what] = error
            self._silences += error.passing and not isinstance(error, OverBudget)
        else:
            self._silences = 0
        finally:
            self.requests_left -= min(self.forum.requests_made - before, MOST_REQUESTS_FOR_ONE)

    def thread(self, id: str) -> Thread | None:
        return self.threads.get(id) or self.memory.thread(id)

    def conversation(self, id: str) -> Thread:
        return self.conversations.get(id) or self.memory.conversations.get(id) or Thread()

    def meet(self, posts: Iterable[Post]) -> None:
        self.members += filter(None, map(author, posts))

    def start(self, what: str, post: int | None = None) -> Start:
        """When reading that watch, or the inbox, should have begun."""
        first_try = self.awaited.get(what, self.now)
        return Start(post, first_try if first_try < self.now else None)

    @cached_property
    def homes(self) -> dict[str, str]:
        """The thread that each remembered post was last seen in."""
        return {post: id for id, stored in self.memory.threads.table.items() for post in stored.get("posts", ())}
