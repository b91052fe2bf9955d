"""Characters in a spreadsheet, with a row or a column for each, in as many tables as its tabs hold."""

from collections.abc import Mapping
from pathlib import Path

from parsers.files import BadFile
from parsers.spreadsheets.headings import Headings, lines_of, runs
from parsers.spreadsheets.tables import Region, Workbook
from parsers.spreadsheets.workbooks import Grid, read_tabs


def read_spreadsheet(path: Path, spellings: Mapping[str, str]) -> Workbook:
    headings, book = Headings(spellings), Workbook()
    for tab, grid in read_tabs(path, headings.merit).items():
        for region in regions(grid, headings):
            turned = headings.best(lines_of(region, turned=True)) > headings.best(lines_of(region, turned=False))
            Region(tab, lines_of(region, turned), turned, headings, book).read()
    if not book.characters and not book.faults:
        needs = 'It needs headings such as "Name" and "HP", and a row or a column for each.'
        raise BadFile("\n  ".join([f"{path} holds no characters. {needs}", *book.notes]))
    return book


def regions(grid: Grid, headings: Headings) -> list[Grid]:
    """Beyond an empty column, what has a Name of its own stands by itself."""
    columns = lines_of(grid, turned=True)
    found: list[Grid] = []
    is_named = False
    for run in runs(list(columns)):
        band = {(row, column): value for column in run for row, value in columns[column].items()}
        has_name = headings.has_name(band)
        if not found or (has_name and is_named):
            found.append({})
        found[-1] |= band
        is_named = is_named or has_name
    return found
