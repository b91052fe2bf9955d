"""The daemon. APScheduler only wakes the cycle: what is due is in the store, so a late start loses nothing."""

import gc
import logging
from contextlib import suppress
from datetime import UTC, timedelta
from pathlib import Path

from apscheduler.schedulers.background import BackgroundScheduler

from daemon.clock import Clock
from daemon.cycle import Trouble, cycle
from daemon.desk import Desk
from daemon.forums.protocol import ForumError, PasswordRefused
from daemon.lockout import guarding_password
from daemon.memory import Memory
from engine.errors import Fault
from engine.play import Offstage
from state.store import StoreError

log = logging.getLogger(__name__)


def stamps(desk: Desk) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in desk.sources if path.exists()}


def vet(desk: Desk) -> None:
    desk.config.check_board(Memory(desk.store.read()).notes.board)
    with guarding_password(desk):
        for watch in desk.config.watch:
            with suppress(ForumError):  # a wrong address is a fault in the config, but a forum that is down is not
                desk.locate(watch.url)


class Daemon:
    def __init__(self, desk: Desk, clock: Clock) -> None:
        self.desk, self.clock = desk, clock
        self._stamps = stamps(desk)
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._fatal: Exception | None = None

    def run(self) -> None:
        """Until the clock is stopped, or the password is refused."""
        with self.desk.store.polling():
            vet(self.desk)
            self._scheduler.start()
            try:
                self._wake_in(timedelta())
                while not self.clock.stopping.wait(1):  # Windows delivers Ctrl-C only between waits
                    pass
            finally:
                self.clock.stopping.set()
                self._scheduler.shutdown()
        if self._fatal:
            raise self._fatal

    def _wake_in(self, delay: timedelta) -> None:
        # Unless told otherwise, APScheduler drops a job that is a second late.
        self._scheduler.add_job(self._wake, "date", run_date=Clock().now() + delay, misfire_grace_time=None)

    def _wake(self) -> None:
        began = self.clock.now()
        try:
            self._reload()
            cycle(self.desk, self.clock)
        except PasswordRefused as error:
            self._fatal = error
            self.clock.stopping.set()
        except (Fault, OSError) as error:
            log.error("%s", error)
        except Exception:
            log.exception("This cycle failed, and will be tried again")
        gc.collect(1)  # this cycle's parsed pages, which would otherwise pile up for hundreds of polls
        night = self.desk.calendar.cut_off(began + timedelta(microseconds=1))
        if not self.clock.stopping.is_set():
            self._wake_in(min(night, began + self.desk.config.game.poll_every) - self.clock.now())

    def _reload(self) -> None:
        """A changed config or catalogue takes effect, unless it is faulty."""
        if (changed := stamps(self.desk)) == self._stamps:
            return
        self._stamps = changed
        try:
            desk = Desk(self.desk.path)
            if desk.folder != self.desk.folder:
                raise StoreError("game.folder can change only while nightgm is stopped.")
            vet(desk)
        except (Fault, OSError) as error:
            log.error("The old settings stay in force. %s", error)
            with self.desk.sitting(self.clock.now()) as sitting:
                sitting.referee.say(Offstage.GMS, Trouble(f"The old settings stay in force. {error}"))
        else:
            self.desk, self._stamps = desk, stamps(desk)
            log.info("The new settings are in force.")
