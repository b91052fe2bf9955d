"""Registration forms: `Field: value`, a line each."""

import re

from engine.fields import Labels
from engine.names import fold
from parsers.text import plain_line

SHARED: Labels = {
    "name": ("Name", "character name"),
    "biography": ("Biography", "bio"),
    "level": ("Level", "lv"),
    "kind": ("Kind",),
}


def read_fields(text: str, labels: Labels) -> dict[str, str]:
    """The fields that the game knows, and "wip" if the form says that it is unfinished."""
    named = {fold(label): field for field, words in {**SHARED, **labels}.items() for label in (field, *words)}
    label = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    fields: dict[str, str] = {}
    for line in text.splitlines():
        parts = re.split(rf"(?:^|[,;|]\s*)({label})\s*(?:[:=]\s*|\s(?=\d))", plain_line(line)[0], flags=re.I)
        if not parts[0]:
            fields |= {named[fold(key)]: value.strip() for key, value in zip(parts[1::2], parts[2::2], strict=True)}
    return fields


def read_form(text: str, labels: Labels) -> dict[str, str] | None:
    """None unless the post is a form."""
    fields = read_fields(text, labels)
    return fields if len(fields) >= (2 if "name" in fields else 4) else None
