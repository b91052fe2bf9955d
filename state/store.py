"""The stored game: one writer at a time, and one atomic write for each commit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from filelock import FileLock, Timeout

from engine.ledger import Tables
from state.database import FORMAT, Damaged, Database, StoreError
from state.files import once_free, write_atomically
from state.migration import STEPS, Step

LONGEST_WAIT = 120  # seconds, for another process's commit
Changed = dict[str, dict[str, dict[str, Any] | None]]  # documents by table and key; None for one that is removed
Check = Callable[[Path, Tables], None]


class InUse(StoreError):
    pass


class Amendments(msgspec.Struct):
    """What small commits have changed since the store was last written whole."""

    store: str = ""  # the SHA-256 of the file that they amend
    documents: Changed = {}


class Opened(NamedTuple):
    contents: tuple[bytes, bytes]  # of the store's file, and of its amendments
    stamp: object
    database: Database
    tables: Tables
    amendments: Amendments


class Store:
    def __init__(
        self, folder: Path, rules: str, steps: Sequence[Step] = (), check: Check = lambda path, tables: None
    ) -> None:
        """`steps` end the migration. They are those that need more than the documents, such as the catalogue.

        `check` refuses a file's tables, before anything is built on them or written beside them.
        """
        self.folder, self.rules, self._steps, self.check = folder, rules, (*STEPS, *steps), check
        self.path = folder / "game.json"
        self.amendments = folder / "game-amendments.json"
        self.backups = folder / "backups"
        self._last: Opened | None = None

    def read(self) -> Tables:
        """A copy to look at. Changes to it go nowhere. Here and in a commit, replace a document: never change one."""
        with self.writing():
            return self._copy(self._open())

    @contextmanager
    def commit(self) -> Iterator[Tables]:
        """Lock, reload, and write whatever the block changes, unless it raises. Hold it across no request or wait."""
        with self.writing():
            opened = self._open()
            yield (tables := self._copy(opened))
            amended = opened.amendments.documents
            changed = {
                name: dict(table)
                for name, table in tables.items()
                if name in amended or table != opened.tables.get(name, {})
            }
            if changed:
                self._last = None  # in case the write fails
                opened.database.replace(changed)
                once_free(self.amendments.unlink, missing_ok=True)
                tables = opened.tables | changed
                self._last = Opened(self._contents(), self._stamp(), opened.database, tables, Amendments())

    @contextmanager
    def small_commit(self) -> Iterator[tuple[Tables, Changed]]:
        """A commit that costs the same however large the game is. Only the holder of the polling lock may make one.

        The block changes the tables and lists what it has changed, which is written to a file beside the store.
        """
        with self.writing():
            opened = self._last if self._last and self._last.stamp == self._stamp() else self._open()
            self._last, changed = None, Changed()  # in case the block or the write fails
            yield opened.tables, changed
            if changed:
                (contents, _), amendments = opened.contents, opened.amendments
                amendments.store = amendments.store or sha256(contents).hexdigest()
                for name, documents in changed.items():
                    amendments.documents.setdefault(name, {}).update(documents)
                write_atomically(self.amendments, written := msgspec.json.encode(amendments))
                opened = opened._replace(contents=(contents, written))
            self._last = opened

    def fold_in(self) -> None:
        """Make the store's own file whole again after small commits."""
        if self.amendments.exists():
            with self.commit():
                pass

    def writing(self) -> AbstractContextManager[None]:
        return self._lock("write", LONGEST_WAIT, "Another nightgm has been writing to it for minutes. Stop that one.")

    def polling(self) -> AbstractContextManager[None]:
        return self._lock("poll", 0, "Another nightgm is already running this game. Stop that one first.")

    @contextmanager
    def _lock(self, name: str, wait: int, advice: str) -> Iterator[None]:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(self.folder / f"{name}.lock", mode=0o600)
        try:
            lock.acquire(wait)
        except Timeout:
            raise InUse(f"{self.folder} is in use. {advice}") from None
        try:
            yield
        finally:
            lock.release()

    def _contents(self) -> tuple[bytes, bytes]:
        whole, amendments = (
            once_free(path.read_bytes) if path.exists() else b"" for path in (self.path, self.amendments)
        )
        return whole, amendments

    def _stamp(self) -> object:
        """It differs once the file has been replaced."""
        status = self.path.stat() if self.path.exists() else None
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)

    def _open(self) -> Opened:
        """Reading the file costs far less than decoding it, so it is decoded only if someone else has changed it."""
        contents = whole, _ = self._contents()
        if not (self._last and whole and contents == self._last.contents):
            database = Database(self.path)
            opened = Opened(contents, self._stamp(), database, database.load(), self._read_amendments(*contents))
            if opened.tables and self._copy(opened)["about"]["store"]["format"] < FORMAT:
                self._migrate(whole)
                return self._open()
            for name, documents in opened.amendments.documents.items():
                amended = opened.tables.get(name, {}) | documents
                opened.tables[name] = {key: document for key, document in amended.items() if document is not None}
            self.check(self.path, opened.tables)
            self._last = opened
        return self._last

    def _read_amendments(self, whole: bytes, written: bytes) -> Amendments:
        """Those of an earlier version of the file are in it already: a crash has left them behind."""
        try:
            amendments = msgspec.json.decode(written or b"{}", type=Amendments)
        except ValueError as error:
            raise Damaged(self.amendments, error) from None
        return amendments if written and amendments.store == sha256(whole).hexdigest() else Amendments()

    def _migrate(self, contents: bytes) -> None:
        """In one write, so that a failure leaves the old store as it was."""
        write_atomically(self.folder / "game-before-upgrade.json", contents)
        tables: Tables = msgspec.json.decode(contents)
        try:
            for step in self._steps:
                step(tables)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise Damaged(self.path, repr(error)) from error
        self.check(self.path, tables)
        tables["about"]["store"]["format"] = FORMAT
        write_atomically(self.path, msgspec.json.encode(tables))

    def _copy(self, opened: Opened) -> Tables:
        tables = {name: dict(table) for name, table in opened.tables.items()}
        if not tables and any(self.backups.glob("*.json")):
            raise StoreError(f"{self.path} is missing, though there are backups. Run `nightgm restore`.")
        about = tables.setdefault("about", {"store": {"format": FORMAT, "rules": self.rules}})["store"]
        if about.get("rules") != self.rules:
            advice = "Set game.rules back, or give the new game its own game.folder."
            raise StoreError(f"{self.path} holds a game of {about.get('rules')}, not of {self.rules}. {advice}")
        return tables
