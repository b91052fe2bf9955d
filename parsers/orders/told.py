"""Where the GM tells what happens, a post is a turn whatever its story says."""

import re

from engine.orders import Reading, Scope
from engine.turns.orders import Action, Turn
from parsers.orders.text import lines

PASSES = re.compile(r"\W*(?:ooc\W+)?(?:i )?(?:end(?: my)?(?: turn)?|pass|skip(?: my turn)?|done)\W*", re.I)
OUT_OF_CHARACTER = re.compile(
    r"\(\(.*?\)\)|\[ooc\].*?\[/ooc\]|(?m:^[^\w\n]*(?:ooc\b|//)[^\n]*|^[(\[][^\n]*[)\]]$)", re.I | re.S
)


def read(text: str, scope: Scope) -> Reading[Turn] | None:
    """None if it holds no story."""
    own = lines(text)
    plain = any(map(PASSES.fullmatch, own))
    has_story = any(map(str.isalpha, OUT_OF_CHARACTER.sub("", "\n".join(own))))
    return Reading((Action("end"),), plain=plain) if plain or has_story else None


def is_set_out(text: str, scope: Scope) -> bool:
    return False


def labelled(reading: Reading[Turn] | None, scope: Scope) -> object:
    return ["end"] if reading else "none"
