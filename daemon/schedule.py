"""The daemon. APScheduler only wakes it: what is due is in the store, so a late start loses nothing."""

import gc
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event, Lock

from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from daemon.bot import Bot
from daemon.clock import Clock
from daemon.cycle import cycle
from daemon.forums.protocol import ForumError, PasswordRefused
from daemon.memory import Memory
from daemon.polling.threads import has_news
from daemon.referee.troubles import Trouble
from engine.errors import Fault, cause
from engine.play import Offstage
from parsers.files import BadFile
from state.database import StoreError

LIVELY_FOR = timedelta(minutes=10)  # after the bot has answered in a thread, since somebody may be waiting to go on
MOST_LIVELY = 2  # threads
LEAST_GLANCE_GAP = timedelta(seconds=10)
GLANCES_A_POLL = 12  # at most, so that a GM who polls seldom to spare the board is not overruled
log = logging.getLogger(__name__)


def stamps(bot: Bot) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in bot.sources if path.exists()}


def vet(bot: Bot) -> None:
    bot.config.check_board(Memory(bot.store.read()).notes.board)
    with bot.guarding_password():
        for watch in bot.config.watch:
            with suppress(ForumError):  # a wrong address is a fault in the config, but a forum that is down is not
                bot.locate(watch.url)


def successor(bot: Bot, now: datetime) -> Bot:
    """The same game as its files now describe it, unless it could not go on so."""
    changed = Bot(bot.path)
    if changed.folder != bot.folder:
        raise StoreError("game.folder can change only while nightgm is stopped.")
    known = changed.snapshot(now)
    changed.config.check_board(known.memory.notes.board)
    if bot.snapshot(now).gms and not known.gms:
        raise BadFile(
            "game.gms would leave the game with no GM whose account is known. Check the spelling. To hand the"
            " game over, add the new name, have that account post, and then remove the old."
        )
    return changed


class Daemon:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self.bot, self.clock = bot, clock
        self.failure = ""  # of the latest waking
        self.hurried = Event()  # set it to have a cycle as soon as may be
        self._stamps = stamps(bot)
        self._scheduler = BackgroundScheduler(timezone=UTC)
        self._waking = Lock()  # held until the next waking is set
        self._fatal: Exception | None = None
        self._lively: dict[str, datetime] = {}  # by thread, when the bot last answered there
        self._glancing = False  # the next waking comes before a poll is due
        self._next_poll = clock.now()

    def run(self) -> None:
        """Until the clock is stopped, or the password is refused."""
        with self.bot.store.polling():
            vet(self.bot)
            self._scheduler.start()
            try:
                self._wake_in(timedelta())
                while not self.clock.stopping.wait(1):  # Windows delivers Ctrl-C only between waits
                    self._keep_time()
            finally:
                self.clock.stopping.set()
                with self._waking:  # a job that adds another during the shutdown would wait for it for ever
                    pass
                self._scheduler.shutdown()
        if self._fatal:
            raise self._fatal

    def _keep_time(self) -> None:
        """The scheduler's own timer stands still while a laptop sleeps, so it is made to look at the clock."""
        for job in self._scheduler.get_jobs() if self.hurried.is_set() else ():
            with suppress(JobLookupError):  # it has just begun
                job.modify(next_run_time=Clock().now())
        self._scheduler.wakeup()

    def _wake_in(self, delay: timedelta) -> None:
        def wake() -> None:
            with self._waking:
                delay = timedelta() if self.clock.stopping.is_set() else self.wake()
                if not self.clock.stopping.is_set():
                    self._wake_in(delay)

        # Unless told otherwise, APScheduler drops a job that is a second late.
        self._scheduler.add_job(wake, "date", run_date=Clock().now() + delay, misfire_grace_time=None)

    def wake(self) -> timedelta:
        """Run a cycle if one is due, or if a lively thread has news. Gives how long to sleep."""
        try:
            if self.hurried.is_set() or not self._glancing or self._glance():
                self.hurried.clear()
                self._cycle()
            self.failure = ""
        except PasswordRefused as error:
            self._fatal = error
            self.clock.stopping.set()
        except (Fault, OSError) as error:
            self.failure = cause(error)
            log.error("%s", self.failure)
        except Exception as error:
            self.failure = f"nightgm met a fault of its own ({type(error).__name__}), and will try again."
            log.exception("This cycle failed, and will be tried again")
        gc.collect(1)  # this cycle's parsed pages, which would otherwise pile up for hundreds of polls
        now, poll_every = self.clock.now(), self.bot.config.game.poll_every
        self._lively = {thread: at for thread, at in self._lively.items() if abs(now - at) < LIVELY_FOR}
        until_poll = min(self._next_poll - now, poll_every)
        glance_gap = max(LEAST_GLANCE_GAP, poll_every / GLANCES_A_POLL)
        self._glancing = bool(self._lively) and glance_gap < until_poll
        return glance_gap if self._glancing else until_poll

    def _cycle(self) -> None:
        began = self.clock.now()
        self._next_poll = began + self.bot.config.game.poll_every
        self._reload()
        report = cycle(self.bot, self.clock)
        night = self.bot.calendar.cut_off(began + timedelta(microseconds=1))
        self._next_poll = began if report.unfinished else min(night, report.next_poll)
        if not report.night:
            self._lively |= dict.fromkeys(report.sent.threads, self.clock.now())

    def _glance(self) -> bool:
        """A page of each lively thread. What it finds is left to a whole cycle, which keeps arrivals in order."""
        lively, self._lively = self._lively, {}  # a board that fails is left alone until the next poll
        threads, latest = Memory(self.bot.store.read()).threads, sorted(lively, key=lively.__getitem__)[-MOST_LIVELY:]
        with self.bot.guarding_password():
            found = any(has_news(self.bot.forum, id, threads[id]) for id in latest if id in threads)
        self._lively = lively
        return found

    def _reload(self) -> None:
        """A changed config or catalogue takes effect, unless it is faulty."""
        if (changed := stamps(self.bot)) == self._stamps:
            return
        self._stamps, now = changed, self.clock.now()
        try:
            vet(bot := successor(self.bot, now))
        except (Fault, OSError) as error:
            log.error("The old settings stay in force. %s", error)
            with self.bot.commit(now) as referee:
                referee.say(Offstage.GMS, Trouble(f"The old settings stay in force. {error}"))
        else:
            self.bot, self._stamps = bot, stamps(bot)
            log.info("The new settings are in force.")
