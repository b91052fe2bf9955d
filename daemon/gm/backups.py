"""Going back to a nightly backup."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from daemon.bot import Bot
from daemon.referee.restores import go_back
from engine.errors import Fault
from state.backups import backups, restore
from state.database import StoreError


def restore_backup(bot: Bot, day: str | None, now: datetime) -> tuple[Path, Path]:
    """That day's, or the latest. Gives the backup, and the folder that holds what it has replaced."""
    if not (kept := backups(bot.store)):
        raise Fault(f"There are no backups in {bot.store.backups}.")
    past = [path for path in kept if path.stem <= str(bot.calendar.day(now))]  # any others are from a wrong clock
    backup = bot.store.backups / f"{day}.json" if day else (past or kept)[-1]
    with bot.store.polling():
        last_changes = last_change_by_thread(bot, now)
        aside = restore(bot.store, backup, now)
        with bot.commit(now) as referee:
            affected = [thread for thread, last in last_changes.items() if last > referee.game.progress.changes]
            go_back(referee, day_of(backup) or bot.calendar.day(referee.now), affected)
    return backup, aside


def last_change_by_thread(bot: Bot, now: datetime) -> dict[str, int]:
    """As far as the store that is to be replaced can still be read."""
    with suppress(StoreError):
        changes = sorted(bot.snapshot(now).game.journal.values(), key=lambda change: change.number)
        return {change.thread: change.number for change in changes if change.thread}
    return {}


def day_of(backup: Path) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(backup.stem)
    return None
