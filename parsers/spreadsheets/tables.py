"""The tables in one part of a tab, and the characters in them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from sys import maxsize

from engine.fields import NOTHING
from engine.names import fold
from parsers.forms.labels import THE_CHARACTER, label_words
from parsers.forms.values import BLANK, BRACKETED
from parsers.spreadsheets.headings import Headings, Line, Lines, runs
from parsers.spreadsheets.workbooks import Broken, where

SUMS = r"(?:grand |sub|party )?totals?|sum|average"
NO_CHARACTER = re.compile(rf"(?:{SUMS}):?|(?:example|sample|template|e\.g)\b.*|{BRACKETED}|{BLANK.pattern}", re.I)
FILLER = re.compile(r"[0.,/ ]+|no|false", re.I)
NUMERIC = re.compile(r"[\d\W]+")


@dataclass(frozen=True)
class Cell:
    value: str
    where: str


Cells = dict[str, list[Cell]]  # a character's filled cells, by field


@dataclass
class Workbook:
    characters: list[Cells] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was left out
    faults: list[str] = field(default_factory=list)


@dataclass
class Region:
    """Tables that run the same way, one below another or side by side."""

    tab: str
    lines: Lines
    turned: bool
    headings: Headings
    book: Workbook

    def where(self, line: int, place: int) -> str:
        return where(self.tab, (place, line) if self.turned else (line, place))

    def leave_out(self, line: int, place: int, why: str) -> None:
        self.book.notes.append(f"{self.where(line, place)}: {why}")

    def read(self) -> None:
        tables: dict[int, list[int]] = {}
        above = body = list[int]()
        for number in self.lines:
            if self.is_head(number, is_first=not tables):
                body = tables[number] = []
            else:
                body.append(number)
        more_than_a_title = (number for number in above if not tables or len(self.lines[number]) > 2)
        if (first := next(more_than_a_title, None)) is not None:
            self.leave_out(
                first, min(self.lines[first]), 'this has no headings such as "Name" and "HP", and is left out'
            )
        for top, body in tables.items():
            for start, end in pairwise([0, *self.cuts(self.lines[top]), maxsize]):
                parts = {number: part for number in body if (part := within(self.lines[number], range(start, end)))}
                self.read_table(top, within(self.lines[top], range(start, end)), parts)

    def is_head(self, number: int, is_first: bool) -> bool:
        """Further down, headings must be plainer than a character called Hero who knows Magic."""
        line = self.lines[number]
        count, filled = self.headings.count(line), len(line)
        if is_first:
            return count > 1
        if not count or any(NUMERIC.fullmatch(value) and value not in NOTHING for value in line.values()):
            return False
        after_a_gap = number - 1 not in self.lines
        return 2 * count >= filled > 1 and (
            count > 1 or (after_a_gap and self.headings.field(line[min(line)]) is not None)
        )

    def cuts(self, head: Line) -> list[int]:
        """Where the same Name comes again, another table has begun, with the headings that stood before the first."""
        names = [place for place, heading in head.items() if self.headings.field(heading) == "name"]
        again = [place for place in names[1:] if fold(head[place]) == fold(head[names[0]])]
        before = {fold(heading) for place, heading in head.items() if names and place < names[0]}
        return [
            place - len(list(takewhile(lambda at: fold(head.get(at, "")) in before, range(place - 1, 0, -1))))
            for place in again
        ]

    def read_table(self, top: int, head: Line, body: Lines) -> None:
        fields = self.fields(head, body)
        if "name" not in fields.values():
            if body:
                self.leave_out(top, min(head), 'these headings lack "Name", so their table is left out')
            return
        self.book.faults += [
            f"{self.where(top, at)}: {value}" for at, value in head.items() if isinstance(value, Broken)
        ]
        for place in sorted({place for line in body.values() for place in line} - fields.keys()):
            title = f'"{head[place]}" is no field of these sheets' if place in head else "no heading"
            self.leave_out(top, place, f"{title}, so its {'row' if self.turned else 'column'} is left out")
        rows = [row for number, line in body.items() if (row := self.cells(number, line, fields))]
        if spare := spare_rows(rows):
            more = f", like {len(spare) - 1} more" * (len(spare) > 1)
            self.book.notes.append(f"{next(every(rows[min(spare)])).where}: this has no name, and is left out{more}")
        for place, row in enumerate(rows):
            if place not in spare:
                self.add(row)

    def fields(self, head: Line, body: Lines) -> dict[int, str]:
        named = {place: field for place, heading in head.items() if (field := self.headings.field(heading))}
        name = self.name_place(head, named, body)
        fields = {} if name is None else {name: "name"}
        for run in runs(sorted({*head, *fields})):  # beyond a gap may stand a table of something else
            if name in run or self.turned or 2 * len(named.keys() & run) > len(run):
                fields |= {place: named[place] for place in run if named.get(place, "name") != "name"}
        return dict(sorted(fields.items()))

    def name_place(self, head: Line, named: dict[int, str], body: Lines) -> int | None:
        """Beside "Character", a plain "Name" is the player's. The corner of a table is often left empty."""
        if names := [place for place, field in named.items() if field == "name"]:
            return min(names, key=lambda place: {*THE_CHARACTER, "pc", "hero"}.isdisjoint(label_words(head[place])))
        first = min((min(line) for line in body.values()), default=None)
        return first if first == min(head) - 1 else None

    def cells(self, number: int, line: Line, fields: dict[int, str]) -> Cells:
        """Nothing for a line that only rules off, or that a formula or a default has filled."""
        cells: Cells = {}
        for place in sorted(line.keys() & fields.keys()):
            cells.setdefault(fields[place], []).append(Cell(line[place], self.where(number, place)))
        is_named = any(re.search(r"[^\W\d]", cell.value) for cell in cells.get("name", ()))
        said = (cell.value for cell in every(cells) if not isinstance(cell.value, Broken))
        return cells if is_named or any(re.search(r"\w", text) and not FILLER.fullmatch(text) for text in said) else {}

    def add(self, cells: Cells) -> None:
        book, first = self.book, cells["name"][0] if "name" in cells else next(every(cells))
        if "name" not in cells:
            book.faults.append(f'{first.where}: "{first.value}" belongs to no character, since the name is empty')
        elif NO_CHARACTER.fullmatch(first.value) or (len(cells) == 1 and not isinstance(first.value, Broken)):
            book.notes.append(f'{first.where}: "{first.value}" is not taken for a character')
        else:
            book.faults += [f"{cell.where}: {cell.value}" for cell in every(cells) if isinstance(cell.value, Broken)]
            sound = {
                name: [cell for cell in some if not isinstance(cell.value, Broken)] for name, some in cells.items()
            }
            if sound["name"]:
                book.characters.append({name: some for name, some in sound.items() if some})


def spare_rows(rows: list[Cells]) -> set[int]:
    """The nameless that are copies of a template, or numbers below the last character."""
    last = max((place for place, row in enumerate(rows) if "name" in row), default=len(rows))
    nameless = {place: tuple(cell.value for cell in every(row)) for place, row in enumerate(rows) if "name" not in row}
    copies = Counter(nameless.values())
    return {
        place
        for place, values in nameless.items()
        if copies[values] > 1 or (place > last and all(map(NUMERIC.fullmatch, values)))
    }


def within(line: Line, places: range) -> Line:
    return {place: value for place, value in line.items() if place in places}


def every(cells: Cells) -> Iterator[Cell]:
    return (cell for some in cells.values() for cell in some)
