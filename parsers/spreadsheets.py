"""Characters in a spreadsheet, with a row or a column for each, wherever on a tab the table begins."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import islice, zip_longest
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from python_calamine import load_workbook as load_other_workbook

from engine.names import fold
from parsers.files import BadFile, read_text

LARGEST_FILE = 20_000_000
MOST_CELLS = 2_000_000
DEEPEST_HEADING = 50  # rows or columns of titles that may come before the headings
SEPARATORS = ",;\t|"
SUMS = {"total", "totals", "grand total", "subtotal", "sum", "average"}
GUARDED = re.compile(r"'*[=+\-@\t\r]")  # text that a CSV holds behind an apostrophe, lest it run as a formula
ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!)|Err:\d{3}")

Value = str | float  # a float has a fraction: whole numbers are text
Grid = Sequence[Sequence[Value]]


@dataclass(frozen=True)
class Cell:
    value: Value
    where: str


@dataclass
class Workbook:
    characters: list[dict[str, list[Cell]]] = field(default_factory=list)  # each field's filled cells
    notes: list[str] = field(default_factory=list)  # what was left out
    faults: list[str] = field(default_factory=list)


class Headings:
    """The fields that headings name, however they are dressed: "Hit Points (HP):", "max_hp", "Item 2"."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._fields = {self._bare(label): field for label, field in spellings.items()}

    @staticmethod
    def _bare(label: str) -> str:
        return re.sub(r"[\W_]", "", fold(label))

    def field(self, heading: Value) -> str | None:
        if not isinstance(heading, str) or not 0 < len(heading) <= 60:
            return None
        tries = [heading, re.sub(r" ?#?\d+$", "", heading)]
        if glossed := re.fullmatch(r"(.+)\((.+)\)\W*", heading):
            both = {self._fields.get(self._bare(part)) for part in glossed.groups()}
            tries += [f"{glossed[2]} {glossed[1]}", glossed[1] if len(both) == 1 else ""]  # "HP (max)"
        return next((self._fields[bare] for bare in map(self._bare, tries) if bare in self._fields), None)

    def find(self, grid: Grid) -> tuple[int, int]:
        """How many fields the best line names, and its place."""
        counts = [len(set(filter(None, map(self.field, line[:300])))) for line in grid[:DEEPEST_HEADING]] or [0]
        return max(counts), counts.index(max(counts))


def read_spreadsheet(path: Path, spellings: Mapping[str, str]) -> Workbook:
    headings, book = Headings(spellings), Workbook()
    for tab, rows in tabs(path, headings):
        columns = list(zip_longest(*(row[: MOST_CELLS // len(rows)] for row in rows), fillvalue=""))
        (across, row), (down, column) = headings.find(rows), headings.find(columns)
        if across >= max(down, 2):
            Table(tab, rows, headings, turned=False).read(row, book)
        elif down >= 2:
            Table(tab, columns, headings, turned=True).read(column, book)
        elif any(map(any, rows)):
            book.notes.append(f'{tab or "It"} has no headings such as "Name" and "HP", and is left out')
    if not book.characters and not book.faults:
        raise BadFile(
            f'{path} holds no characters. It needs headings such as "Name" and "HP", and a row or a column for each.'
        )
    return book


@dataclass(frozen=True)
class Table:
    tab: str
    lines: Grid  # rows, or columns if it is turned
    headings: Headings
    turned: bool

    def where(self, line: int, place: int) -> str:
        row, column = (place, line) if self.turned else (line, place)
        return ", ".join(filter(None, [self.tab, f"cell {get_column_letter(min(column + 1, 18278))}{row + 1}"]))

    def read(self, top: int, book: Workbook) -> None:
        head = self.lines[top]
        fields = {place: field for place, heading in enumerate(head) if (field := self.headings.field(heading))}
        if "name" not in fields.values():
            if not min(fields):
                book.faults.append(f'{self.where(top, 0)}: these headings lack "Name"')
                return
            fields[min(fields) - 1] = "name"  # the corner of a table is often left empty
        unread: dict[int, None] = {}
        for number, line in enumerate(self.lines[top + 1 :], top + 1):
            cells: dict[str, list[Cell]] = {}
            for place, value in enumerate(line):
                if value != "" and place in fields:
                    cells.setdefault(fields[place], []).append(Cell(value, self.where(number, place)))
                elif value != "":
                    unread[place] = None
            if cells and list(line) != list(head) and any(letter.isalnum() for letter in "".join(map(str, line))):
                self.add(cells, book)
        for place in unread:
            title = f'"{head[place]}" is no field of a sheet' if place < len(head) and head[place] else "no heading"
            book.notes.append(
                f"{self.where(top, place)}: {title}, so its {'row' if self.turned else 'column'} is left out"
            )

    def add(self, cells: dict[str, list[Cell]], book: Workbook) -> None:
        first = cells.get("name", next(iter(cells.values())))[0]
        if broken := [cell for some in cells.values() for cell in some if ERROR.fullmatch(str(cell.value))]:
            book.faults += [f"{cell.where}: its formula gives {cell.value}" for cell in broken]
        elif "name" not in cells:
            book.faults.append(f'{first.where}: "{first.value}" belongs to no character, since the name is empty')
        elif len(cells) == 1 or fold(str(first.value)).rstrip(":") in SUMS:
            book.notes.append(f'{first.where}: "{first.value}" is not taken for a character')
        else:
            book.characters.append(cells)


def tabs(path: Path, headings: Headings) -> list[tuple[str, Grid]]:
    if not path.is_file():
        raise BadFile(f"There is no file {path}.")
    if path.stat().st_size > LARGEST_FILE:
        raise BadFile(f"{path} is larger than {LARGEST_FILE // 1_000_000} MB.")
    try:
        if path.suffix.lower() not in (".xlsx", ".xlsm", ".ods", ".xls"):
            return [("", csv_grid(read_text(path), headings))]
        return [(f'tab "{name}"', grid(rows)) for name, rows in worksheets(path)]
    except Exception as error:  # each library has many kinds for a damaged file
        raise BadFile(f"{path} cannot be read as a spreadsheet ({error}). Save it as xlsx, ods or csv.") from None


def worksheets(path: Path) -> Iterator[tuple[str, Iterable[Sequence[object]]]]:
    """openpyxl reads xlsx, since calamine would give a formula's error as an empty cell."""
    content = io.BytesIO(path.read_bytes())
    if path.suffix.lower() in (".ods", ".xls"):
        other = load_other_workbook(content)
        yield from (
            (name, other.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in other.sheet_names
        )
        return
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        for sheet in load_workbook(content, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            yield sheet.title, sheet.iter_rows(values_only=True)


def csv_grid(text: str, headings: Headings) -> Grid:
    """The separator is the one that makes most headings."""

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def fields_named(separator: str) -> int:
        top = grid(islice(rows(separator), 300))
        return max(headings.find(top)[0], headings.find(list(zip_longest(*top, fillvalue="")))[0])

    best = rows(max(SEPARATORS, key=fields_named))
    return grid([cell[1:] if cell[:1] == "'" and GUARDED.match(cell) else cell for cell in row] for row in best)


def grid(rows: Iterable[Sequence[object]]) -> Grid:
    found, cells = [], 0
    for row in rows:
        if (cells := cells + len(row)) > MOST_CELLS:
            raise ValueError(f"a tab has more than {MOST_CELLS:,} cells")
        found.append([plain(value) for value in row])
    while found and not any(found[-1]):
        found.pop()
    return found


def plain(value: object) -> Value:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return str(round(value)) if abs(value - round(value)) < 1e-9 else value
        case datetime() | date():
            return value.isoformat()[:10]
    return re.sub(r"\r\n?", "\n", str(value)).strip().strip("\ufeff\u200b")
