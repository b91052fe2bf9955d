"""The daemon in a thread, started again whenever it may be able to run."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from daemon.bot import Bot
from daemon.clock import Clock
from daemon.gm.overview import is_overdue
from daemon.memory import Memory
from daemon.schedule import Daemon
from engine.errors import Fault, cause
from state.store import InUse

RETRY = 60  # seconds
log = logging.getLogger(__name__)


class Keeper:
    def __init__(self, config: Path) -> None:
        self.config = config
        self.stopped_by = ""  # why there is no daemon
        self.elsewhere = False  # another nightgm polls this game
        self.daemon: Daemon | None = None
        self._tasks: deque[Callable[[], None]] = deque()
        self._clock, self._stirred, self._closing = Clock(), Event(), False

    @property
    def failure(self) -> str:
        """Of the running daemon's latest cycle."""
        return daemon.failure if (daemon := self.daemon) else ""

    @contextmanager
    def running(self) -> Iterator[None]:
        (thread := Thread(target=self._keep, daemon=True)).start()
        try:
            yield
        finally:
            self._closing = True
            self.restart()
            thread.join()

    def hurry(self) -> None:
        """Have a cycle soon."""
        if daemon := self.daemon:
            daemon.hurried.set()
        elif not self.elsewhere:
            self._stirred.set()

    def restart(self, *tasks: Callable[[], None]) -> None:
        """The tasks run while the daemon is stopped, so that a wrong password is not tried by both."""
        self._tasks.extend(tasks)
        self._clock.stopping.set()
        self._stirred.set()

    def _keep(self) -> None:
        while True:
            self._stirred.clear()
            self._clock = Clock()
            if self._closing:
                return
            try:
                self._take_turn()
            except (Fault, OSError) as error:
                self._rest(cause(error))
            except Exception as error:
                log.exception("The daemon could not start")
                self._rest(f"nightgm met a fault of its own ({type(error).__name__}), and will try again.")

    def _take_turn(self) -> None:
        if self._tasks:
            self._tasks.popleft()()
        elif self.config.exists():
            self._referee(Bot(self.config))
        else:
            self._stirred.wait(RETRY)

    def _referee(self, bot: Bot) -> None:
        self.daemon, self.stopped_by, self.elsewhere = Daemon(bot, self._clock), "", False
        try:
            self.daemon.run()
        except InUse:
            self.daemon, self.elsewhere = None, True
            self._stand_by(bot)
        finally:
            self.daemon = None

    def _stand_by(self, bot: Bot) -> None:
        """The other keeps the game for as long as it polls, so that one that is only restarting finds it free."""
        while not self._stirred.wait(RETRY):
            if is_overdue(bot, Memory(bot.store.read()).notes.polled_at, self._clock.now()):
                return

    def _rest(self, why: str) -> None:
        self.stopped_by = why
        log.error("%s", why)
        self._stirred.wait(RETRY)
