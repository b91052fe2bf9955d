"""These rest on the wording of msgspec's messages, so each kind is pinned here."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from parsers.files import BadFile, convert


class Item(Struct, forbid_unknown_fields=True):
    name: str
    price: Annotated[int, Meta(ge=0, le=99)] = 0
    damage: int | str | None = None
    slot: Literal["hand", "body"] | None = None
    bonus: dict[Literal["acc", "eva"], int] = {}
    parts: "list[Item]" = []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"prise": 1}, 'mine.toml: there is no key "prise". Did you mean price?'),
        ({"x": 1}, 'mine.toml: there is no key "x". The keys here are name, price, damage, slot, bonus, parts.'),
        ({"parts": [{}]}, "mine.toml, parts (number 1): name is missing. Add it."),
        ({"price": "5"}, 'mine.toml, price: must be a whole number, not text in "quotes"'),
        ({"price": -1}, "mine.toml, price: must be a whole number of at least 0"),
        ({"price": 100}, "mine.toml, price: must be a whole number of at most 99"),
        ({"damage": 1.5}, 'mine.toml, damage: must be a whole number or text in "quotes", not a number'),
        ({"parts": {}}, "mine.toml, parts: must be a list in [brackets], not a table"),
        ({"slot": "foot"}, "mine.toml, slot: cannot be 'foot': choose one of body, hand"),
        ({"bonus": {"luck": 1}}, "mine.toml, bonus: cannot be 'luck': choose one of acc, eva"),
    ],
)
def test_a_fault_is_told_with_its_place_and_without_jargon(fields, message):
    with pytest.raises(BadFile) as fault:
        convert({"name": "Rope", **fields}, Item, "mine.toml")
    assert str(fault.value) == message
