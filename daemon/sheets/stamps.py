"""An exported row's stamp, by which an import tells the GM's edits from what play has changed since."""

from collections.abc import Mapping
from hashlib import blake2s

from daemon.sheets.cells import cell_of
from engine.game import AnyGame
from engine.ledger import document
from engine.values import Sheet


def stamp_of(values: Mapping[str, object], changes: int) -> str:
    """How far the game had got, and a fingerprint of each cell."""
    return f"Change {changes}: " + " ".join(fingerprint(field, value) for field, value in values.items())


def stamp_from_history(game: AnyGame, sheet: Sheet) -> str:
    """For an export that has lost its stamp, or is older than stamps: a cell may have held any earlier value."""
    edits = filter(None, (change.edit_of(sheet.name) for change in game.changes(sheet.name)))
    earlier = [(field, value) for edit in edits for field, value in (edit.before or {}).items()]
    changed = {field for field, _ in earlier}
    constant = [(field, value) for field, value in document(sheet).items() if field not in changed]
    return " ".join(fingerprint(field, value) for field, value in (*earlier, *constant))


def was_exported(stamp: str, field: str, value: object) -> bool:
    return fingerprint(field, value) in stamp


def fingerprint(field: str, value: object) -> str:
    """Spacing does not count, since a spreadsheet may not keep it."""
    words = str(cell_of(value)).split()
    return blake2s(" ".join([field, *words]).encode(), digest_size=4).hexdigest()
