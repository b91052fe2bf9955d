"""The game in TinyDB: one writer at a time, and one atomic write for each commit."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.table import Document, Table

from engine.errors import Fault
from engine.ledger import Tables
from state.files import write_atomically

FORMAT = 1
LONGEST_WAIT = 120  # seconds, for another process's commit


class StoreError(Fault):
    pass


class Damaged(StoreError):
    def __init__(self, path: Path, fault: object) -> None:
        super().__init__(f"{path} is damaged ({fault}), and has been left as it is. Run `nightgm restore`.")


class Header(msgspec.Struct):
    """All that a store of any format is sure to hold."""

    about: dict[str, dict[str, object]]


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, which a crash leaves half done."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Tables | None:
        try:
            data = self.path.read_bytes()
            stored = msgspec.json.decode(data, type=Header).about["store"]["format"]
            if stored != FORMAT:
                raise StoreError(f"{self.path} has format {stored}, from a newer nightgm than this. Upgrade nightgm.")
            return msgspec.json.decode(data, type=Tables)
        except FileNotFoundError:
            return None
        except (ValueError, KeyError) as error:
            raise Damaged(self.path, error) from None

    def write(self, data: Tables) -> None:
        write_atomically(self.path, msgspec.json.encode(data))


class NamedTable(Table):
    document_id_class = str  # type: ignore[assignment]


class Database(TinyDB):
    table_class = NamedTable

    def __init__(self, path: Path) -> None:
        super().__init__(path, storage=CachingMiddleware(AtomicStorage))  # type: ignore[no-untyped-call]

    def load(self) -> Tables:
        return {name: {str(doc.doc_id): doc for doc in self.table(name)} for name in self.tables()}


class Store:
    def __init__(self, folder: Path, rules: str) -> None:
        self.folder, self.rules = folder, rules
        self.path = folder / "game.json"
        self.backups = folder / "backups"

    def read(self) -> Tables:
        """A copy to look at. Changes to it go nowhere."""
        with self.writing():
            return self._load(Database(self.path))

    @contextmanager
    def commit(self) -> Iterator[Tables]:
        """Lock, reload, and write whatever the block changes, unless it raises. Hold it across no request or wait."""
        with self.writing():
            database = Database(self.path)
            tables = self._load(database)
            before = {name: dict(tables[name]) for name in database.tables()}
            yield tables
            for name, table in tables.items():
                if table != before.get(name, {}):
                    database.drop_table(name)
                    database.table(name).insert_multiple(Document(doc, key) for key, doc in table.items())  # type: ignore[arg-type]
            database.close()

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
            raise StoreError(f"{self.folder} is in use. {advice}") from None
        try:
            yield
        finally:
            lock.release()

    def _load(self, database: Database) -> Tables:
        tables = database.load()
        if not tables and any(self.backups.glob("*.json")):
            raise StoreError(f"{self.path} is missing, though there are backups. Run `nightgm restore`.")
        about = tables.setdefault("about", {"store": {"format": FORMAT, "rules": self.rules}})["store"]
        if about.get("rules") != self.rules:
            advice = "Set game.rules back, or give the new game its own game.folder."
            raise StoreError(f"{self.path} holds a game of {about.get('rules')}, not of {self.rules}. {advice}")
        return tables
