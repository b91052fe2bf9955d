"""A copy of the store for each of the last nights."""

from datetime import date, datetime
from pathlib import Path

from state.archive import Archive
from state.database import FORMAT, Database, StoreError
from state.files import once_free, write_atomically
from state.store import Store

KEPT = 14


def backups(store: Store) -> list[Path]:
    """Oldest first."""
    return sorted(store.backups.glob("*.json"))


def back_up(store: Store, day: date) -> None:
    """The first call of a day counts."""
    if not (path := store.backups / f"{day}.json").exists():
        with store.writing():
            write_atomically(path, once_free(store.path.read_bytes))
        for old in backups(store)[:-KEPT]:
            once_free(old.unlink)


def restore(store: Store, backup: Path, now: datetime) -> Path:
    """Go back to a backup. What it replaces is moved to a folder of its own, which is returned."""
    if not (tables := Database(backup).load()):
        raise StoreError(f"There is no backup {backup}. Run `nightgm restore --list`.")
    if tables["about"]["store"]["format"] == FORMAT:  # an older one is checked when it is migrated
        store.check(backup, tables)
    progress = tables["progress"]["game"]
    first_change = min(map(int, tables.get("journal", ())), default=progress["changes"] + 1)
    aside = store.folder / f"replaced-{now:%Y%m%d-%H%M%S}"
    with store.writing():
        aside.mkdir(mode=0o700, exist_ok=True)
        for path in [store.path, store.amendments, *Archive(store.folder).newer_than(first_change, progress["seeds"])]:
            if path.exists():
                once_free(path.replace, aside / path.name)
        write_atomically(store.path, backup.read_bytes())
    return aside
