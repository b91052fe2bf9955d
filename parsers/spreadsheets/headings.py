"""Which field a heading names, and so which row or column of a grid holds the headings."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice, pairwise

from engine.names import fold
from parsers.forms.labels import is_list, unpadded
from parsers.spreadsheets.workbooks import Grid

Line = dict[int, str]  # a row's or a column's filled cells, by their place in it
Lines = dict[int, Line]


class Headings:
    """The fields that headings name, however they are dressed: "Hit Points (HP):", "max_hp", "Primary Weapon"."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._fields = {self._bare(label): field for label, field in spellings.items()}
        self.field = cache(self._field)

    @staticmethod
    def _bare(label: str) -> str:
        return re.sub(r"[\W_]", "", fold(label))

    def _field(self, heading: str) -> str | None:
        if len(heading) > 60:
            return None
        tries = [heading, re.sub(r" ?#?\d+$", "", heading)]
        if glossed := re.fullmatch(r"(.+)\((.+)\)\W*", heading):
            both = {self._fields.get(self._bare(part)) for part in glossed.groups()}
            tries += [f"{glossed[2]} {glossed[1]}", glossed[1] if len(both) == 1 else ""]  # "HP (max)"
        padded = self._fields.get(self._bare(unpadded(heading)), "")  # but "Base HP" is not "HP"
        otherwise = padded if is_list(padded) or padded in ("name", "biography") else None
        return next((self._fields[bare] for bare in map(self._bare, tries) if bare in self._fields), otherwise)

    def count(self, line: Line) -> int:
        return len(set(filter(None, map(self.field, islice(line.values(), 300)))))

    def best(self, lines: Lines) -> int:
        return max(map(self.count, islice(lines.values(), 300)), default=0)

    def merit(self, grid: Grid) -> int:
        return max(self.best(lines_of(grid, turned)) for turned in (False, True))

    def has_name(self, grid: Grid) -> bool:
        lines = (line for turned in (False, True) for line in islice(lines_of(grid, turned).values(), 300))
        return any("name" in map(self.field, line.values()) and self.count(line) > 1 for line in lines)


def lines_of(grid: Grid, turned: bool) -> Lines:
    lines: Lines = {}
    for (line, place), value in sorted((at[::-1] if turned else at, value) for at, value in grid.items()):
        lines.setdefault(line, {})[place] = value
    return lines


def runs(places: list[int]) -> list[list[int]]:
    """Parted wherever one is skipped."""
    cuts = [cut for cut in range(1, len(places)) if places[cut] > places[cut - 1] + 1]
    return [places[start:end] for start, end in pairwise([0, *cuts, len(places)]) if places]
