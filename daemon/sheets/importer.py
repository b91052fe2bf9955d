"""A spreadsheet's characters as new sheets, or as changes to those that the game has."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from daemon.bot import Bot
from daemon.referee.referee import Referee
from daemon.referee.replies import Reply
from daemon.sheets.cells import LABELS, STAMP, cell_of, fields_named, in_game, read_cell
from daemon.sheets.stamps import stamp_from_history, was_exported
from engine.errors import Fault, OrderError, Refused, Unclear
from engine.fields import heading, kinds
from engine.journal import Edit
from engine.ledger import document
from engine.names import fold, matches
from engine.play import AnyPlay, Offstage, Origin
from engine.shared.registration import hand_over, name_faults
from engine.values import Sheet
from parsers.files import BadFile
from parsers.spreadsheets import read_spreadsheet
from parsers.spreadsheets.tables import Cells, Workbook

CONTROL = re.compile(r"[\x00-\x1f]")
ONLY_IN_EXPORTS = {"kind", "status", "away_until"}


@dataclass(frozen=True)
class Imported:
    """Sheets and changes are in the templates' HTML, each with its character's name."""

    notes: list[str]
    new: dict[str, str]
    changed: list[tuple[str, str]]
    replies: list[Reply]
    change: int | None  # the number by which `!undo` takes it back


def import_sheets(bot: Bot, path: Path, now: datetime, *, dry_run: bool) -> Imported:
    """All of the file or none of it, as one change."""
    workbook = read_spreadsheet(path, fields_named(bot.rules))
    with nullcontext(bot.snapshot(now)) if dry_run else bot.commit(now) as referee:
        importer = bring_in(referee, workbook, path)
    game, render, edits = referee.game, bot.wording.render, importer.edits
    return Imported(
        notes=[*workbook.notes, *importer.notes],
        new={edit.key: render("sheet", game.sheets[edit.key]) for edit in edits if edit.before is None},
        changed=[(edit.key, render("edit", edit)) for edit in edits if edit.before is not None],
        replies=[] if dry_run else referee.replies,
        change=game.progress.changes if edits and not dry_run else None,
    )


def bring_in(referee: Referee, workbook: Workbook, path: Path) -> "Importer":
    try:
        with referee.transaction(f"import of {path.name}", Origin(gm=True, reply_to=Offstage.TERMINAL)) as transaction:
            importer = Importer(transaction.play, list(workbook.faults))
            importer.run(workbook)
        if not transaction.kept:
            raise Fault("nightgm met a fault of its own, and nothing was imported. The log has the details.")
    except OrderError as error:
        lines = [f"Nothing was imported from {path}:", *dict.fromkeys(error.reasons)]
        raise BadFile("\n  ".join(lines)) from None
    return importer


@dataclass
class Importer:
    play: AnyPlay
    faults: list[str]
    edits: list[Edit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def kinds(self) -> dict[str, Any]:
        sheet_type: type[Sheet] = self.play.game.rules.sheet_type
        return kinds(sheet_type)

    @cached_property
    def catalogued(self) -> list[str]:
        names: list[str] = self.play.catalogue.names()
        return names

    def run(self, workbook: Workbook) -> None:
        """New sheets are all made before any is settled, since they may name each other."""
        game = self.play.game
        known = {fold(name): name for name in game.sheets}
        merged: dict[str, Cells] = {}
        for cells in workbook.characters:
            whole = merged.setdefault(fold(cells["name"][0].value), {"name": cells["name"][:1]})
            for name in cells.keys() - {"name"}:
                whole[name] = whole.get(name, []) + cells[name]
        new = [cells for key, cells in merged.items() if key not in known]
        old = [cells for key, cells in merged.items() if key in known]
        for step, characters in ((self.check_name, new), (self.make, new), (self.update, old), (self.settle, new)):
            for cells in characters:
                typed = " ".join(cells["name"][0].value.split())
                try:
                    step(known.get(fold(typed), typed), cells)
                except OrderError as error:
                    self.faults += [f"{self.blame(reason, cells)}: {reason}" for reason in error.reasons]
        if self.faults:
            raise Refused(*self.faults)

    def check_name(self, name: str, cells: Cells) -> None:
        faults = list(name_faults(self.play, name))
        if CONTROL.search(name):
            faults.append("the name holds control codes")
        if faults:
            raise Refused(*faults)

    def make(self, name: str, cells: Cells) -> None:
        play, values = self.play, self.values(cells)
        owner, hidden = values.pop("owner_name", ""), values.pop("hidden", None)
        sheet = play.game.sheets[name] = self.sheet_of(name, values)
        sheet.hidden = not owner and (sheet.kind != "player" if hidden is None else hidden)
        if owner:
            hand_over(play, sheet, owner.removeprefix("@"))

    def sheet_of(self, name: str, values: dict[str, Any]) -> Sheet:
        """What a player may invent is left for `settle` to spell."""
        rules = self.play.game.rules
        listed = {field: value for field, value in values.items() if field not in rules.home_made}
        sheet: Sheet = rules.make_sheet({**listed, "name": name}, self.play.catalogue)
        return replace(sheet, **{field: values[field] for field in values.keys() - listed.keys()})

    def restore(self, sheet: Sheet, values: dict[str, Any]) -> list[Edit]:
        """What the game keeps beside the sheet."""
        play, edits = self.play, []
        for name, value in values.items():
            kept = play.game.rules.beside_sheet[name]
            before = kept.read(play.game, sheet)
            kept.write(play.game, sheet, value)
            edits.append(Edit.between("sheets", sheet.name, {name: before}, {name: kept.read(play.game, sheet)}))
        return [edit for edit in edits if edit.shown]

    def settle(self, name: str, cells: Cells) -> None:
        if sheet := self.play.game.sheets.get(name):
            self.play.game.rules.settle(self.play, sheet)
            self.restore(sheet, self.values(cells, beside_sheet=True))
            self.edits.append(Edit("sheets", name, None, document(sheet)))

    def update(self, name: str, cells: Cells) -> None:
        play, values = self.play, self.values(cells)
        rules, sheet = play.game.rules, play.game.sheets[name]
        values.pop("hidden", None)  # an old export cannot hide one whom the players have met since
        before, own = document(sheet), {f: v for f, v in values.items() if f in self.kinds}
        own = self.edited(sheet, own | self.refiled(sheet, own, values), cells)
        beside = self.edited(sheet, self.values(cells, beside_sheet=True), cells)
        if own.get("status", sheet.status) != sheet.status:
            raise Refused(f"status is {sheet.status}, and only !approve or !retire changes it")
        if (owner := own.pop("owner_name", sheet.owner_name)).casefold() != sheet.owner_name.casefold():
            hand_over(play, sheet, owner.removeprefix("@"))
        for field_name, value in own.items():
            setattr(sheet, field_name, value)
        if document(sheet) != before:
            rules.settle(play, sheet)
            if (edit := Edit.between("sheets", name, before, document(sheet))).shown:
                self.edits.append(edit)
        self.edits += self.restore(sheet, beside)

    def edited(self, sheet: Sheet, values: dict[str, Any], cells: Cells) -> dict[str, Any]:
        """Of an exported row, only what the GM has changed counts, and only where play has not changed it too."""
        if STAMP not in cells and not cells.keys() >= ONLY_IN_EXPORTS:
            return values
        game, edited, kept = self.play.game, {}, []
        stamp = cells[STAMP][0].value if STAMP in cells else stamp_from_history(game, sheet)
        for name, value in values.items():
            now, label = in_game(game, sheet, name), heading(name, {**game.rules.labels, **LABELS})
            if cell_of(value) == cell_of(now):
                continue
            if was_exported(stamp, name, value):
                kept.append(label)
            elif was_exported(stamp, name, now):
                edited[name] = value
            else:
                self.faults.append(
                    f"{cells.get(name, cells['name'])[0].where}: {sheet.name}'s {label} has changed in the game since"
                    f' this export, and is now "{cell_of(now)}". Empty the cell, or export again and edit that file'
                )
        if kept:
            self.notes.append(f"{sheet.name} keeps what has changed in the game since this export: {', '.join(kept)}")
        return edited

    def refiled(self, sheet: Sheet, own: dict[str, Any], values: dict[str, Any]) -> dict[str, Any]:
        """A game files some of what a form lists under other fields, as it did when the sheet was first imported."""
        if own != values:  # such as "Weapons", which a sheet keeps among its items
            plain, full = self.sheet_of(sheet.name, own), self.sheet_of(sheet.name, values)
            return {f: getattr(full, f) for f in self.kinds if getattr(full, f) != getattr(plain, f)}
        lists = {f: value for f, value in own.items() if isinstance(value, list)}
        with suppress(OrderError):  # `settle` is the judge of that
            full = self.sheet_of(sheet.name, lists)
            for other in self.kinds.keys() - own.keys():  # such as "Equipped", which need not get a second Katana
                if isinstance(held := getattr(sheet, other), list):
                    strike_off(lists.values(), Counter(held) & Counter(getattr(full, other)))
        return lists

    def values(self, cells: Cells, beside_sheet: bool = False) -> dict[str, Any]:
        """Several cells for one field must agree, unless they make a list."""
        values: dict[str, Any] = {}
        rules = self.play.game.rules
        wanted = [
            name for name in cells if name not in ("name", STAMP) and (name in rules.beside_sheet) == beside_sheet
        ]
        for name, cell in ((each, cell) for each in wanted for cell in cells[each]):
            try:
                for key, value in read_cell(rules, name, cell.value, self.catalogued):
                    if key in values and key not in self.kinds and not beside_sheet:
                        value = f"{values[key]}, {value}"
                    elif isinstance(values.get(key), list):
                        value = values[key] + value
                    elif values.get(key, value) != value:
                        raise Unclear(f"{key} is {value} here, but {values[key]} in {cells[name][0].where}")
                    values[key] = value
            except Unclear as error:
                self.faults += [f"{cell.where}: {reason}" for reason in error.reasons]
        return values

    def blame(self, reason: str, cells: Cells) -> str:
        """The cell that holds what a refusal quotes, or else whose heading it begins with, or else the name's."""
        quoted, labels = re.findall(r'"([^"]+)"', reason)[:1], self.play.game.rules.labels
        free_last = sorted(cells, key=lambda name: name in ("name", "biography"))
        holding = (cell for name in free_last for cell in cells[name] if quoted and quoted[0] in cell.value)
        headed = (
            some[0] for f, some in cells.items() if fold(reason).startswith((f"{f} ", fold(heading(f, labels)) + " "))
        )
        return (next(holding, None) or next(headed, None) or cells["name"][0]).where


def strike_off(lists: Iterable[list[str]], held: Counter[str]) -> None:
    for names in lists:
        for typed in list(names):
            for name in matches(typed, +held)[:1]:
                names.remove(typed)
                held[name] -= 1
