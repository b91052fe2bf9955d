"""A sheet's fields, as people name them and type their values."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from engine.errors import Unclear
from engine.names import fold
from engine.values import UNLISTED, Sheet, SheetT

Labels = Mapping[str, tuple[str, ...]]
OWN_LINES = "own_lines"  # a game with this field keeps whatever else a form says
NOTHING = {"", "-", "none", "n/a", "nothing"}
YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTED = re.compile(
    rf"(?:(\d\d?|{'|'.join(NUMBER_WORDS[1:])}) ?[x×]? )?(.+?)(?: ?(?:[ (][x×] ?|\()(\d\d?)[x×]?\)?)?", re.I | re.S
)


@cache
def kinds(sheet_type: type[Sheet]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(sheet_type)}


def by_label(own_lines: Iterable[str]) -> dict[str, str]:
    """The text of each, as in "DEX: 16 (+3)"."""
    return {label: text for label, _, text in (line.partition(": ") for line in own_lines)}


def heading(field: str, labels: Labels) -> str:
    return labels[field][0] if field in labels else field[:1].upper() + field[1:].replace("_", " ")


def spellings(sheet_type: type[Sheet], labels: Labels) -> dict[str, str]:
    """Each way to name a field, folded, and the field that it names."""
    named = {fold(heading(field, labels)): field for field in kinds(sheet_type) if field not in UNLISTED}
    return named | {fold(label): field for field, words in labels.items() for label in (field, *words)}


def is_number(sheet_type: type[Sheet], field: str) -> bool:
    return isinstance(inspect.type_info(kinds(sheet_type).get(field, str)), inspect.IntType)


def listed(text: str) -> list[str]:
    """A comma inside brackets parts nothing."""
    parts = re.findall(r"(?:\([^()\n]*\)|[^,;\n])+", text)
    return [part.strip() for part in parts if fold(part) not in NOTHING]


def counted(entry: str) -> tuple[str, int]:
    """The thing, and how many of it, in "2 Kunai", "two Kunai", "Kunai x2" or "Kunai (2)"."""
    if not (found := COUNTED.fullmatch(entry)):
        return entry, 0
    count = (found[1] or found[3] or "1").lower()
    return found[2], NUMBER_WORDS.index(count) if count in NUMBER_WORDS else int(count)


def value_of(sheet_type: type[Sheet], field: str, value: object) -> Any:
    """A typed or stored value as the field holds it."""
    if field not in kinds(sheet_type):
        raise Unclear(f'a sheet has no "{field}"')
    kind, given = kinds(sheet_type)[field], value
    if isinstance(value, str):
        match inspect.type_info(kind):
            case inspect.ListType() | inspect.VarTupleType():
                value = listed(value)
            case inspect.LiteralType(values=words):
                value = next((word for word in words if fold(str(word)) == fold(str(given))), value)
                if value not in words:
                    raise Unclear(f'{field} cannot be "{given}": it is one of {", ".join(map(str, words))}')
            case inspect.BoolType():
                value = YES_OR_NO.get(fold(value), value)
            case inspect.IntType():
                value = re.sub(r"(?<=\d),(?=\d{3}\b)", "", value.strip().removeprefix("+"))
            case inspect.UnionType(includes_none=True) if fold(value) in NOTHING:
                value = None
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`int`", "a whole number").replace("`", "").split(", got")[0].lower()
        reason = reason.replace("invalid rfc3339 encoded date", "write a date as 2027-05-12")
        raise Unclear(f'{field} cannot be "{given}": {reason}') from None


def build(sheet_type: type[SheetT], fields: Mapping[str, object]) -> SheetT:
    """A sheet from loosely typed fields, or every fault in them."""
    values = {}
    faults: list[str] = []
    for field, value in fields.items():
        try:
            values[field] = value_of(sheet_type, field, value)
        except Unclear as error:
            faults += error.reasons
    required = [field.name for field in msgspec.structs.fields(sheet_type) if field.required]
    if faults := faults + [f"{field} is missing" for field in required if field not in fields]:
        raise Unclear(*faults)
    return sheet_type(**values)
