"""TinyDB, on a file that is replaced whole, with documents that are found by name."""

from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.table import Document, Table

from engine.errors import Fault
from engine.ledger import Tables
from state.files import once_free, write_atomically

FORMAT = 2
decode_table = msgspec.json.Decoder(dict[str, dict[str, Any]]).decode


class StoreError(Fault):
    pass


class Damaged(StoreError):
    def __init__(self, path: Path, fault: object) -> None:
        super().__init__(f"{path} is damaged ({fault}), and has been left as it is. Run `nightgm restore`.")


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, which a crash leaves half done."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._encoded: dict[str, tuple[object, msgspec.Raw]] = {}  # by name: a table, and its JSON

    def read(self) -> Tables | None:
        try:
            encoded = msgspec.json.decode(once_free(self.path.read_bytes), type=dict[str, msgspec.Raw])
            # This one table is all that a store of any format is sure to hold.
            if (stored := decode_table(encoded["about"])["store"]["format"]) not in range(1, FORMAT + 1):
                raise StoreError(f"{self.path} has format {stored}, from a newer nightgm than this. Upgrade nightgm.")
            tables = {name: decode_table(json) for name, json in encoded.items()}
        except FileNotFoundError:
            return None
        except (ValueError, KeyError) as error:
            raise Damaged(self.path, error) from None
        self._encoded = {name: (tables[name], json) for name, json in encoded.items()}
        return tables

    def write(self, data: Tables) -> None:
        """TinyDB replaces a table that it changes, so one that is still the same object needs no encoding."""
        for name, table in data.items():
            if name not in self._encoded or self._encoded[name][0] is not table:
                self._encoded[name] = table, msgspec.Raw(msgspec.json.encode(table))
        write_atomically(self.path, msgspec.json.encode({name: self._encoded[name][1] for name in data}))


class NamedTable(Table):
    document_id_class = str  # type: ignore[assignment]


class Database(TinyDB):
    table_class = NamedTable

    def __init__(self, path: Path) -> None:
        super().__init__(path, storage=CachingMiddleware(AtomicStorage))  # type: ignore[no-untyped-call]

    def load(self) -> Tables:
        return {name: {str(doc.doc_id): doc for doc in self.table(name)} for name in self.tables()}

    def replace(self, tables: Tables) -> None:
        """In one write."""
        for name, table in tables.items():
            self.drop_table(name)
            self.table(name).insert_multiple(Document(doc, key) for key, doc in table.items())  # type: ignore[arg-type]
        self.storage.flush()  # type: ignore[attr-defined]
