import pytest

from parsers.pages.markdown import as_html
from parsers.pages.profiles import PROFILES
from parsers.pages.words import words_in


def words(source, tags):
    return words_in(as_html(source, tags=tags), PROFILES["discourse"])


@pytest.mark.parametrize("tags", [True, False])
@pytest.mark.parametrize(
    "source",
    [
        "4. block\n7. flee",
        "1) dodge\n4) flee",
        "1. - attack\n* 2: block",
        "1-3: attack x3, 2*3 or attack*3",
        "#1 attack",
        "1: attack [FP: damage]\n2: attack [FP](damage)\n\n[FP]: damage",
        "<5 hp: flee\n<if hurt> block",
        "Story\n-----\n1: attack",
    ],
)
def test_orders_stay_as_typed(source, tags):
    assert words(source, tags) == source


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("List:\n\n    4. **block**\n      7. *flee*", "List:\n\n4. block\n7. flee"),
        ("| R | Do |\n|---|---|\n| 4 | block |", "R\tDo\n4\tblock"),
        ("> theirs\nand theirs\n4. <b>mine</b> `2*3`", "4. mine 2*3"),
    ],
)
def test_styles_tables_and_quotes_are_read_as_shown(source, text):
    assert words(source, tags=True) == text
