"""The filled cells of a workbook or a csv file, as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from pathlib import Path
from typing import IO
from unicodedata import normalize
from zipfile import ZipFile, is_zipfile

from lxml import etree
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from python_calamine import CellError, load_workbook

from parsers.files import LARGEST_FILE, BadFile, read_bytes, read_text

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 2_000_000  # from each tab's A1 to its last filled row and column
LAST_COLUMN = 18_278  # that letters can name
WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
SEPARATORS = ",;\t|"
GUARDED = re.compile(r"'*[=+\-@\t\r]")  # text that a CSV holds behind an apostrophe, lest it run as a formula
ERROR = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|ERROR!)|Err:\d{3}")
END = "end of the file"  # a last row, which an open quotation would swallow
UNSAVED = "its formula has no saved value. Open the file in a spreadsheet program, and save it again"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"

Place = tuple[int, int]  # row and column, from 0
Grid = dict[Place, str]


class Broken(str):
    """In place of a cell's value, why it has none."""


@dataclass
class Survey:
    """What calamine does not tell: how far each tab reaches, before it is laid out in memory, and unsaved formulas."""

    reach: dict[str, Place] = field(default_factory=dict)
    unsaved: dict[str, Grid] = field(default_factory=dict)

    def add(self, tab: str, place: Place, is_unsaved: bool = False) -> None:
        rows, columns = self.reach.get(tab, (0, 0))
        if place[0] >= rows or place[1] >= columns:
            self.reach[tab] = max(rows, place[0] + 1), max(columns, place[1] + 1)
            if sum(rows * columns for rows, columns in self.reach.values()) > MOST_CELLS:
                raise TooFar(tab, place)
        if is_unsaved:
            self.unsaved.setdefault(tab, {})[place] = Broken(UNSAVED)


class TooFar(Exception):
    pass


def where(tab: str, place: Place) -> str:
    cell = f"cell {get_column_letter(min(place[1] + 1, LAST_COLUMN))}{place[0] + 1}"
    return f'tab "{tab}", {cell}' if tab else cell


def read_tabs(path: Path, merit: Callable[[Grid], int]) -> dict[str, Grid]:
    """A csv has one tab, with no title. Its separator is the one whose first rows have most merit."""
    try:
        if path.suffix.lower() in WORKBOOKS or is_zipfile(path):
            return dict(workbook_tabs(io.BytesIO(read_bytes(path))))
        return {"": csv_grid(read_text(path, save_as='"CSV UTF-8"'), merit)}
    except BadFile:
        raise
    except TooFar as far:
        raise BadFile(
            f"{path}, {where(*far.args)}: out to here the file spans more than {MOST_CELLS:,} cells. "
            "Delete what stands so far out, or copy the characters to a new file."
        ) from None
    except Exception as error:  # the libraries have many kinds for a damaged file
        raise BadFile(f"{path} cannot be read as a spreadsheet ({error}). Save it as xlsx, ods or csv.") from None


def workbook_tabs(content: io.BytesIO) -> Iterator[tuple[str, Grid]]:
    survey = Survey()
    if is_zipfile(content):
        parts = ZipFile(content)
        if sum(part.file_size for part in parts.infolist()) > LARGEST_UNPACKED:
            raise ValueError(f"unpacked, it is larger than {LARGEST_UNPACKED // 1_000_000} MB")
        (survey_ods if "content.xml" in parts.namelist() else survey_xlsx)(parts, survey)
    content.seek(0)
    workbook = load_workbook(content)
    for tab in workbook.sheet_names:
        sheet = workbook.get_sheet_by_name(tab, load_merged_cells=False)
        survey.add(tab, sheet.end or (0, 0))
        yield tab, grid(sheet.to_python(skip_empty_area=False, preserve_errors=True)) | survey.unsaved.get(tab, {})


def elements(part: IO[bytes], *tags: str) -> Iterator[etree._Element]:
    """Each is forgotten once it has been seen."""
    for _, element in etree.iterparse(part, tag=tags, resolve_entities=False):
        yield element
        element.clear()


def survey_xlsx(parts: ZipFile, survey: Survey) -> None:
    """A program that cannot work out formulas saves nothing or 0 for them, and asks for a calculation on opening."""
    links = elements(parts.open("xl/_rels/workbook.xml.rels"), "{*}Relationship")
    files = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/").removeprefix("xl/") for link in links}
    book = [dict(element.attrib) for element in elements(parts.open("xl/workbook.xml"), "{*}sheet", "{*}calcPr")]
    no_value = ("", "0") if any(said.get("fullCalcOnLoad") in ("1", "true") for said in book) else ("",)
    tabs = {said["name"]: files[link] for said in book for key, link in said.items() if key.endswith("}id")}
    for tab, file in tabs.items():
        number = 0
        for row in elements(parts.open(file), "{*}row"):
            number = int(row.get("r", number + 1))
            for cell in row.iterfind("{*}c") if next(row.iter("{*}v", "{*}is", "{*}f"), None) is not None else ():
                if len(cell):
                    line, column = coordinate_to_tuple(at) if (at := cell.get("r")) else (number, row.index(cell) + 1)
                    is_formula = cell.find("{*}f") is not None and cell.get("t", "n") == "n"
                    survey.add(tab, (line - 1, column - 1), is_formula and cell.findtext("{*}v", "") in no_value)


def survey_ods(parts: ZipFile, survey: Survey) -> None:
    """One cell or row may stand for any number of the same."""
    rows: dict[str, int] = {}
    for row in elements(parts.open("content.xml"), f"{TABLE}table-row"):
        tab, columns = next(row.iterancestors(f"{TABLE}table")).get(f"{TABLE}name", ""), 0
        rows[tab] = rows.get(tab, 0) + int(row.get(f"{TABLE}number-rows-repeated", 1))
        for cell in row:
            columns += int(cell.get(f"{TABLE}number-columns-repeated", 1))
            has_value = len(cell) > 0 or any(str(key).startswith(OFFICE) for key in cell.attrib)
            if has_value or cell.get(f"{TABLE}formula"):
                survey.add(tab, (rows[tab] - 1, columns - 1), not has_value)


def csv_grid(text: str, merit: Callable[[Grid], int]) -> Grid:
    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(f"{text}\n{END}", newline=""), delimiter=separator, skipinitialspace=True)

    csv.field_size_limit(LARGEST_FILE)
    best = max(SEPARATORS, key=lambda separator: merit(grid(row[:300] for row in islice(rows(separator), 300))))
    if len(cells := grid(rows(best))) > MOST_CELLS:
        raise TooFar("", max(cells))
    if (last := cells.popitem())[1] != END:
        raise ValueError(f"in {where('', last[0])}, a quotation mark is never closed")
    for place, value in cells.items():
        if value[0] == "'" and GUARDED.match(value):
            cells[place] = value[1:]
    return cells


def grid(rows: Iterable[Sequence[object]]) -> Grid:
    cells = (((row, column), value) for row, line in enumerate(rows) for column, value in enumerate(line))
    filled = ((place, text) for place, value in cells if value != "" and (text := plain(value)))
    return dict(islice(filled, MOST_CELLS + 1))


def plain(value: object) -> str:
    match value:
        case CellError():
            return Broken(f"its formula gives {value.value}")
        case bool():
            return "yes" if value else "no"
        case float() if abs(value - round(value)) < 1e-9:
            return str(round(value))
        case date():
            return value.isoformat()[:10]
    text = re.sub(r"\r\n?", "\n", normalize("NFC", str(value))).strip().strip("\ufeff\u200b")
    return Broken(f"its formula gives {text}") if ERROR.fullmatch(text) else text
