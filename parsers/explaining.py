"""Why a value does not fit its type, in words for whoever wrote it. msgspec gives that only as a message."""

import re

from msgspec import ValidationError, inspect
from rapidfuzz import fuzz, process

PLAIN_WORDS = {
    "Expected": "must be",
    ", got": ", not",
    "`": "",
    " | null": "",
    " | ": " or ",
    "str": 'text in "quotes"',
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
    "of length": "with a length",
    ">=": "of at least",
    "<=": "of at most",
}
JARGON = re.compile("|".join(rf"\b{word}\b" if word.isalpha() else re.escape(word) for word in PLAIN_WORDS))


def explain(error: ValidationError, kind: type, where: str = "") -> str:
    fault, path = re.split(r" - at (?:`key` in )?`\$|$", str(error), maxsplit=1)
    key = re.sub(r"\[(\d+)\]", lambda at: f" (number {int(at[1]) + 1})", path.strip(".`"))
    place = ", ".join(filter(None, [where, key]))
    return ": ".join(filter(None, [place, reworded(fault, type_at(inspect.type_info(kind), path))]))


def reworded(fault: str, wanted: inspect.Type | None) -> str:
    """A message of our own stays as it is."""
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.S):
        keys = [field.name for field in getattr(wanted, "fields", ())]
        near = process.extractOne(found[1].lower(), keys, scorer=fuzz.ratio, score_cutoff=65)
        remedy = f"Did you mean {near[0]}?" if near else f"The keys here are {', '.join(keys)}."
        return f'there is no key "{found[1]}". {remedy}'
    if found := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f"{found[1]} is missing. Add it."
    if found := re.fullmatch(r"Invalid enum value (.*)", fault, re.S):
        choices = getattr(getattr(wanted, "key_type", wanted), "values", ())
        return f"cannot be {found[1]}" + (f": choose one of {', '.join(map(str, choices))}" if choices else "")
    return JARGON.sub(lambda word: PLAIN_WORDS[word[0]], fault) if fault.startswith("Expected `") else fault


def type_at(kind: inspect.Type | None, path: str) -> inspect.Type | None:
    """What belongs at a path such as ".watch[0].url"."""
    for step in re.findall(r"\.\w+|\[.*?\]", path):
        fields = {f".{field.name}": field.type for field in getattr(kind, "fields", ())}
        kind = fields.get(step) or getattr(kind, "item_type", None) or getattr(kind, "value_type", None)
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
    return kind
