import pytest

from parsers.commands.story import asides
from parsers.sections import sections
from parsers.text import MARKER, SIGIL, own_text, plain_line


def test_struck_out_words_are_unsaid():
    assert own_text("buy ~~3~~2 potions") == "buy 2 potions"


def test_the_bots_pasted_words_are_not_the_authors():
    assert own_text(f"Look:\n{SIGIL} Post\n\n!buy katana\n{MARKER} 1a2b\nThanks") == "Look:\nThanks"
    assert own_text(f"{SIGIL} Post\n!buy katana\n\n!buy potion") == "\n!buy potion"


@pytest.mark.parametrize(
    ("line", "plain", "aside"),
    [
        ("- [b]Buy[/b] :  it’s", "Buy: it's", False),
        ("[color=#ff0000]**rest**[/color]", "rest", False),
        ("(OOC: buy potion (x2))", "buy potion (x2)", True),
        ("OOC: buy potion (x2)", "buy potion (x2)", True),
        ("[OOC]rest[/OOC]", "rest", True),
        ("Oocyte", "Oocyte", False),
    ],
)
def test_plain_line(line, plain, aside):
    assert plain_line(line) == (plain, aside)


def test_asides_are_found_within_story():
    assert asides("He (slowly) nods ((one)) and goes. (OOC: two") == ["((one))", "(OOC: two"]


def test_a_post_is_parted_between_its_fighters():
    parts = sections("dodge\n[b]Raven's list[/b]\nblock\nRevan: attack", ["Revan", "Raven"], "Revan")
    assert {name: text.split() for name, text in parts.items()} == {"Revan": ["dodge", "attack"], "Raven": ["block"]}
