"""What msgspec has against a TOML file, in words for whoever wrote the file."""

import re

from msgspec import ValidationError, inspect
from rapidfuzz import fuzz, process

KINDS = {
    "str": 'text in "quotes"',
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}


def explain(error: ValidationError, kind: type) -> tuple[str, str]:
    """The key at fault, and the fault with its remedy."""
    fault, path = re.split(r" - at (?:`key` in )?`\$|$", str(error), maxsplit=1)
    wanted = type_at(inspect.type_info(kind), path)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.S):
        keys = [field.name for field in getattr(wanted, "fields", ())]
        near = process.extractOne(found[1].lower(), keys, scorer=fuzz.ratio, score_cutoff=65)
        remedy = f"Did you mean {near[0]}?" if near else f"The keys here are {', '.join(keys)}."
        fault = f'there is no key "{found[1]}". {remedy}'
    elif found := re.fullmatch(r"Object missing required field `(.*)`", fault):
        fault = f"{found[1]} is missing. Add it."
    elif found := re.fullmatch(r"Invalid enum value (.*)", fault, re.S):
        choices = getattr(getattr(wanted, "key_type", wanted), "values", ())
        fault = f"cannot be {found[1]}" + (f": choose one of {', '.join(map(str, choices))}" if choices else "")
    elif found := re.fullmatch(r"Expected `(.*?)`(?:, got `(.*)`|(.*))", fault):
        kinds = " or ".join(KINDS[word] for word in found[1].split(" | ") if word in KINDS)
        limit = (found[3] or "").replace(">=", "of at least").replace("<=", "of at most")
        limit = limit.replace("of length of", "with a length of")
        fault = f"must be {kinds or found[1]}{limit}" + (f", not {KINDS.get(found[2], found[2])}" if found[2] else "")
    return re.sub(r"\[(\d+)\]", lambda at: f" (number {int(at[1]) + 1})", path.strip(".`")), fault


def type_at(kind: inspect.Type | None, path: str) -> inspect.Type | None:
    """What belongs at a path such as ".watch[0].url"."""
    for step in re.findall(r"\.\w+|\[.*?\]", path):
        fields = {f".{field.name}": field.type for field in getattr(kind, "fields", ())}
        kind = fields.get(step) or getattr(kind, "item_type", None) or getattr(kind, "value_type", None)
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
    return kind
