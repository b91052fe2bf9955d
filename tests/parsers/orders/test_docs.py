"""The examples in docs/reading.md, each set in a post."""

import re
from pathlib import Path

import pytest

from parsers.orders import lists, turns
from tests.parsers.orders.test_changes import CASES, SCOPE, difference
from training.scopes import BOB, REVAN

PAGE = (Path(__file__).parents[3] / "docs" / "reading.md").read_text(encoding="utf-8")
SETTINGS = {
    "Which round": "{} attack the orc",
    "Several rounds": "{}: attack the orc",
    "How many": "Attack the orc {}",
    "A Feat Point": "1: attack the orc, {}",
    'An "if" line': "1-10: attack the orc\n{}",
    "After the battle": "1-10: attack the orc\n{}",
    "A target": "1: attack {}",
}


def examples(row):
    return re.findall("`(.+?)`", re.search(rf"\| {re.escape(row)} \|.*", PAGE)[0])


@pytest.mark.parametrize("post", re.findall("`(.+?)`", re.search(r"\| To change \|.*?\n\n", PAGE, re.DOTALL)[0]))
def test_each_way_to_change_a_list_is_read(post):
    assert difference(CASES[0][0], post) not in ("none", "ask", "")


@pytest.mark.parametrize("post", [post.format(each) for row, post in SETTINGS.items() for each in examples(row)])
def test_each_way_to_write_a_list_is_read(post):
    reading = lists.read(post, SCOPE)
    assert reading.order and not reading.questions


@pytest.mark.parametrize(
    "post",
    [
        *examples("Dialogue, quotes, struck-out text"),
        *examples("The past"),
        examples("Questions")[0],
        *examples("Thoughts and denials"),
        *examples("Other people's actions, and advice"),
        *examples("Examples and forms"),
        *examples("Figures of speech"),
    ],
)
def test_what_is_not_an_order_is_left_alone(post):
    assert (lists.read(post, REVAN), turns.read(post, BOB)) == (None, None)


def test_the_turn_is_read():
    post = " ".join(re.search(r'any tense and person: "(.+?)"', PAGE, re.DOTALL)[1].split())
    assert turns.labelled(turns.read(post, BOB), BOB) == [*["attack Jeff with Pistol @close"] * 2, "end"]
