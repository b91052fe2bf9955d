"""One line of a form: the labels on it, and their values without a template's hints."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.fields import Labels
from engine.names import fold
from parsers.text import unmarked

PROSE, DETAIL, UNKNOWN, GROUP = "(prose)", "(detail)", "(unknown)", "(group)"  # labels that are no field of a sheet
SHEET_LABELS: Labels = {  # the fields that every game has
    "name": ("Name", "character name", "character's name", "char name", "full name", "character"),
    "biography": ("Biography", "bio", "history", "background", "backstory", "back story"),
    "level": ("Level", "lv", "lvl"),
    "kind": ("Kind",),
}
OTHER_LABELS: Labels = {
    PROSE: ("appearance", "personality", "description", "looks", "notes", "story", "motivation", "goals", "other"),
    DETAIL: ("age", "gender", "sex", "race", "species", "class", "height", "weight", "occupation", "player", "status"),
    GROUP: ("stats", "stat", "base stats", "sub stats", "derived stats", "attributes", "attribute", "field"),
}
SCANNED = 400  # how far into a line labels are sought

KEYBOARD = str.maketrans("|→：＝（）［］，’\u3000\xa0", "\t::=()[],'  ")
BULLET = re.compile(r"\s*+(?:[-–—•·+>]\s*+|\d{1,2}[.)](?:\s++|$)|\*\s++|\[\*\]\s*+)")
ORNAMENT = re.compile(r"[^\w\"“'‘!]*+(?:\d{1,2}[.)]\s++)?")
BRACKETED = r"[(\[{<][^()\[\]{}<>]{0,100}+[)\]}>]"
NUMBER = re.compile(
    r"[(\[]?(?:\d+ ?\+ ?\d+ ?= ?)?(?P<first>[+-]?\d{1,9})(?: ?\+ ?(?P<added>\d{1,9}))?[)\]]?"
    r"(?: ?(?:/|out of) ?(?P<most>\d+))?(?: ?(?:c|cr|credits|points?|pts?))?(?:\.|,? and)?(?: ?[(\[{)].*| [-–—] \D*)?",
    re.I,
)
HINT = re.compile(
    r".(?:(?:your|insert|write|optional|required|if any|choose|pick|up to|at least|at most|leave|e\.g)\b.*|.*\bhere"
    r"|(?:max\w*\W*\d|\d+ max).*|\d+ ?(?:-|–|to) ?\d+|\w+(?: ?/ ?\w+){2}"
    r"|\w+, \w+,? or \w+|(?:character )?name|number).",
    re.I,
)
BLANK = re.compile(r"[-–—_.…?#x ]*|n/a|tb[ad]|(?:your|insert|enter|put) .*\b(?:name|here)|.* goes here|name here", re.I)


@dataclass(frozen=True)
class Pair:
    field: str
    label: str
    typed: str  # the value, letter for letter

    @property
    def value(self) -> str:
        value = clean(self.typed)
        found = None if self.field == "name" else NUMBER.fullmatch(value)
        return str(int(found["first"]) + int(found["added"] or 0)) if found else value

    @property
    def is_number(self) -> bool:
        return bool(NUMBER.fullmatch(clean(self.typed)))

    @property
    def is_list(self) -> bool:
        return self.field.endswith("s") and not self.is_number


def clean(typed: str) -> str:
    if (row := re.fullmatch(r"(\d)[\t| ]+\+?(\d)[\t| ]+(\d)", typed)) and int(row[1]) + int(row[2]) == int(row[3]):
        return row[3]  # a table's columns for base, added and total
    typed = re.sub(r"(?<=\d) *+[\t|].*", "", typed)  # a table's column of remarks
    value = " ".join(unmarked(typed).split()).strip(" ,;|/:")
    value = re.sub(BRACKETED, lambda found: "" if HINT.fullmatch(found[0]) else found[0], value).strip(" ,;:")
    if re.fullmatch(rf'{BRACKETED}|["“][^"“”]*["”]', value):
        value = value[1:-1].strip()
    return "" if BLANK.fullmatch(value[:SCANNED]) else re.sub(r"(?<=\w{3})\.$", "", value)


@lru_cache(maxsize=8)
def head_pattern(spellings: tuple[str, ...]) -> re.Pattern[str]:
    """A label, its hints, and what parts it from its value: "Body (BOD) - ", "Age: ", or the "BOD " of "BOD 3"."""
    label = "|".join(re.escape(word).replace(r"\ ", " ++") for word in sorted(spellings, key=len, reverse=True))
    hint = rf"(?![(\[]\d+[)\]]){BRACKETED}|[/(\[)\]]? *+(?:{label}) *+[)\]}}(\[]?|[(\[][^:)\]]{{0,60}}+(?=:)|#?\d(?=:)"
    return re.compile(
        rf"\b(?:(?P<known>{label})(?![a-z])[)\]]?(?: *+(?:{hint})){{0,2}} *+"
        r"(?:(?P<colon>[:=](?:-(?!\d))?|\t)|[-–—]+(?=\s|\d)|\.{2,}|(?=[(\[]?\+?\d)|(?P<alone>(?=[^\w.!?]*+$)))"
        rf"|(?P<unknown>[^\W\d_]++(?:[ '/&]++[^\W\d_]++){{0,2}}+) *+(?:{BRACKETED} *+)?(?::(?![/)(\w])|\t))",
        re.I,
    )


@lru_cache(maxsize=8)
def fields_by_label(labels: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    return {fold(word): field for field, words in labels for word in (field.replace("_", " "), *words)}


class Legend:
    """Reads lines by a game's labels."""

    def __init__(self, labels: Labels) -> None:
        self.fields = fields_by_label((*SHEET_LABELS.items(), *OTHER_LABELS.items(), *labels.items()))
        self.head = head_pattern(tuple(self.fields))

    def pairs(self, line: str) -> list[Pair]:
        """Nothing unless the line begins with a label."""
        bare = masked(line)
        start = ORNAMENT.match(bare)
        head = self.head.match(bare, start.end() if start else 0)
        pairs: list[Pair] = []
        while head:
            after = self._next_head(bare, head)
            label, typed = head["known"] or head["unknown"], line[head.end() : after.start() if after else None]
            typed = "" if head["alone"] is not None else re.sub(r"^(?:[*_]+(?=\s|$)|\[/\w+\])*+\s*", "", typed)
            pairs.append(Pair(self._field(head), label, typed.rstrip(",;/| \t" if after or "|" in line else None)))
            if re.match(r"[(\[]?\+?\d", typed) and re.search(r"\w *$", head[0]) and not pairs[-1].is_number:
                return []  # "Level 3 was where he lived"
            head = after
        return pairs

    def _field(self, head: re.Match[str]) -> str:
        """A list's label may bear a slip, as in "Itens", or its things would be lost in the biography."""
        if head["known"]:
            return self.fields.get(fold(head["known"]), UNKNOWN)
        label = fold(head["unknown"])
        lists = [known for known, field in self.fields.items() if field.endswith("s") and known[0] == label[:1]]
        near = len(label) > 4 and process.extractOne(label, lists, scorer=OSA.distance, score_cutoff=1)
        return self.fields[near[0]] if near else UNKNOWN

    def _next_head(self, bare: str, head: re.Match[str]) -> re.Match[str] | None:
        """A label further along the line, and not just a word in this one's value."""
        field = self._field(head)
        if field in ("biography", PROSE):
            return None
        for word in re.compile(r"\b[^\W\d]").finditer(bare, head.end()):
            if not (after := self.head.match(bare, word.start())) or after["alone"] is not None:
                continue
            value = bare[head.end() : after.start()].strip(" ")
            if value.count("(") > value.count(")"):
                continue
            if self._may_follow(Pair(field, "", value), after):
                return after
        return None

    @staticmethod
    def _may_follow(so_far: Pair, after: re.Match[str]) -> bool:
        parted, colon = so_far.typed.endswith((",", ";", "/", "\t", " and")), bool(after["colon"])
        if after["unknown"]:
            return parted and bool(so_far.value) and not so_far.is_list and so_far.field != GROUP
        if not re.match(r" *[(\[]?\+?\d", after.string[after.end() :]):
            return colon and (parted or so_far.is_number or not so_far.typed or so_far.field == "name")
        if so_far.is_list and not colon and (after[0].endswith("-") or not parted):
            return False  # an item's bonus or penalty, as in "Plate Mail FIG -1"
        return parted or colon or so_far.is_number or not so_far.value

    def rows(self, lines: list[str]) -> Iterator[str]:
        """The lines, with a table under a heading row turned on its side, and "3 BOD, 4 FIG" turned round."""
        place = 0
        while place < len(lines):
            line, place = lines[place], place + 1
            headings = cells(line)
            if len(headings) > 1 and self._are_headings(headings):
                body = list(takewhile(lambda row: "\t" in row or "|" in row, lines[place : place + 20]))
                body = list(takewhile(lambda row: not self._are_headings(cells(row)), body))
                place += len(body)
                for row in body:
                    yield from (f"{label}: {cell}" for label, cell in zip(headings, cells(row), strict=False))
                if body:
                    continue
            if re.fullmatch(r"(?:\w+:)?(?:\W*+\d+ [a-z]++)++\W*", line, re.I):
                scores = re.findall(r"(\d+) ([a-z]+)", line[:SCANNED], re.I)
                if len(scores) > 2 and all(fold(label) in self.fields for _, label in scores):
                    line = ", ".join(f"{label} {score}" for score, label in scores)
            yield line

    def _are_headings(self, row: list[str]) -> bool:
        found = [self.pairs(cell) for cell in row[:20] if cell]
        fields = {pairs[0].field for pairs in found if pairs}
        return len(fields) > max(1, len(found) // 2) and not any(pair.value for pairs in found for pair in pairs)


def masked(line: str) -> str:
    """The start of a line with its markup blanked out, so that a place in one is the same place in the other."""
    bare = unmarked(line[:SCANNED], lambda tag: " " * len(tag[0])).translate(KEYBOARD)
    ornaments = "[\u2500-\u2bff\ufe0f\U0001f300-\U0001faff]"  # and emoji
    return bare if bare.isascii() else re.sub(ornaments, " ", bare)


def cells(line: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"[\t|]", line.strip(" ").strip("|"))]
