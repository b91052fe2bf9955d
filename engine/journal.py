"""The log of every change, with what is needed to take it back (G5)."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.courses import Finish
from engine.fields import OWN_LINES, by_label
from engine.ledger import Document, texts_in
from engine.values import UNLISTED

HOUSEKEEPING = {"thread", "reminded", "cut_off", "hurried", "held"}  # no result rests on these
POST_NOTES = {"asked", "posts", "misses"}  # what even a post without an order changes


class Edit(Struct, frozen=True):
    """One document's changed fields. No `before` means that it was made, and no `after` that it was removed."""

    table: str
    key: str
    before: Document | None
    after: Document | None
    quiet: tuple[str, ...] = ()  # those of its fields that are not worth a mention

    @classmethod
    def between(
        cls, table: str, key: str, before: Document | None, after: Document | None, quiet: Collection[str] = ()
    ) -> "Edit":
        if before is None or after is None:
            return cls(table, key, before, after)
        fields = [field for field in after if before.get(field) != after[field]]
        old, new = {f: before[f] for f in fields if f in before}, {f: after[f] for f in fields}
        return cls(table, key, old, new, tuple(field for field in fields if field in quiet))

    def reverted(self, current: Document | None) -> Document | None:
        return None if self.before is None else (current or {}) | self.before

    @property
    def name(self) -> str:
        """That of the catalogue's entry, if it is the edit of one."""
        return self.key.partition("\n")[2] if self.table == "entries" else ""

    @property
    def rewrites_an_entry(self) -> bool:
        return bool(self.name) and (self.after is None or "fields" in self.after)

    @property
    def is_housekeeping(self) -> bool:
        return self.before is not None and self.after is not None and self.after.keys() <= HOUSEKEEPING

    @property
    def only_notes_a_post(self) -> bool:
        return self.before is not None and self.after is not None and self.after.keys() <= POST_NOTES

    @property
    def battles(self) -> set[int]:
        """The one that it is of, or that its sheet joined or left."""
        if self.table == "battles":
            return {int(self.key)}
        numbers = ((fields or {}).get("battle") for fields in (self.before, self.after) if self.table == "sheets")
        return {number for number in numbers if number}

    @property
    def shown(self) -> list[tuple[str, Any, Any]]:
        """Field, old value and new value, for those of a sheet that anyone may see."""
        if self.table != "sheets" or self.before is None or self.after is None:
            return []
        hidden = UNLISTED.union(self.quiet, [OWN_LINES])
        fields = [(field, self.before.get(field), new) for field, new in self.after.items() if field not in hidden]
        was, now = by_label(self.before.get(OWN_LINES) or ()), by_label(self.after.get(OWN_LINES) or ())
        lines = [(label, was.get(label), now.get(label)) for label in was | now if was.get(label) != now.get(label)]
        return fields + lines


class Change(Struct, kw_only=True):
    number: int
    at: datetime
    what: str
    by: str = ""
    gm: bool = False
    thread: str = ""
    link: str = ""  # to the post that caused it
    result: str = ""  # the id of the bot's post that told of it, if a cut-off caused it
    edits: list[Edit]
    rolled: list[int] = []  # the battles whose dice it showed
    records: list[int] | None = None  # and the numbers of those dice's records. Release 0.1.0 did not note them
    opened: list[int] = []  # battles
    finished: list[Finish] = []
    idle: bool = False  # it was only a question, which no undo waits for
    sequel: bool = False  # it only ended a turn that an earlier change had played, and is taken back with that
    undone: bool = False
    undoes: int | None = None
    night: date | None = None  # the day that it began, if it is one character's rest, journey or lesson

    @property
    def private(self) -> bool:
        """Whether a GM ordered it by private message or from the terminal."""
        return self.gm and not self.link

    @property
    def battles(self) -> set[int]:
        """All that it concerns."""
        finished = (finish.battle for finish in self.finished)
        return {*self.rolled, *self.opened, *finished}.union(*(edit.battles for edit in self.edits))

    def begins(self, battle: int) -> bool:
        return battle in self.opened or any(edit.before is None and battle in edit.battles for edit in self.edits)

    def ends(self, battle: int) -> bool:
        """Whether it removed the battle or, where that edit is no longer kept, took a sheet out of it."""
        removed = any(edit.after is None and battle in edit.battles for edit in self.edits)
        return removed or any((edit.before or {}).get("battle") == battle for edit in self.edits)

    def in_public(self) -> "Change":
        return replace(self, what="an order given in private") if self.private else self

    def clashes(self, later: Edit) -> bool:
        """Whether a later edit stands in the way of taking this back."""
        same_document = any((edit.table, edit.key) == (later.table, later.key) for edit in self.edits)
        needed = later.rewrites_an_entry and later.name in texts_in([edit.before for edit in self.edits])
        return needed or (same_document and not later.is_housekeeping)

    def edit_of(self, name: str) -> Edit | None:
        """What it did to that sheet, if anyone may see it."""
        visible = (edit for edit in self.edits if edit.table == "sheets" and (edit.shown or edit.before is None))
        return next((edit for edit in visible if edit.key == name), None)
