"""What is finished, in files of its own, so that a commit costs the same however long the campaign has run."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.journal import Change
from engine.records import Record
from state.database import StoreError
from state.files import write_atomically

T = TypeVar("T")


class Archive:
    """Written before the commit that lets go of the same things. A file's name makes writing it twice harmless."""

    def __init__(self, folder: Path) -> None:
        self._battles, self._history = folder / "battles", folder / "history"

    def add_record(self, record: Record) -> None:
        name = f"{stem(record.battle)}-{record.number:06}.json"
        write_atomically(self._battles / name, msgspec.json.encode(record))

    def add_changes(self, changes: list[Change]) -> None:
        """Oldest first."""
        if changes:
            write_atomically(self._history / f"{changes[0].number:09}.json", msgspec.json.encode(changes))

    def records(self, battle: int | None = None) -> Iterator[Record]:
        pattern = "*/*.json" if battle is None else f"{stem(battle)}-*.json"
        return (load(path, Record) for path in sorted(self._battles.glob(pattern)))

    def changes(self, about: str | None = None) -> Iterator[Change]:
        for path in sorted(self._history.glob("*.json"), reverse=True):
            if about is None or msgspec.json.encode(about) in path.read_bytes():
                yield from reversed(load(path, list[Change]))

    def newer_than(self, first_change: int, last_record: int) -> list[Path]:
        history = [path for path in self._history.glob("*.json") if int(path.stem) >= first_change]
        return history + [path for path in self._battles.glob("*/*.json") if int(path.stem.split("-")[1]) > last_record]


def stem(battle: int) -> str:
    """A hundred battles to a folder, so that finding one never lists them all."""
    return f"{battle // 100:04}xx/{battle:06}"


def load(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except ValueError as error:
        raise StoreError(f"{path} is damaged ({error}). Put back a copy of it, or move it away.") from None
