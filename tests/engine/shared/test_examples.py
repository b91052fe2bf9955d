"""A command that is only shown is left alone."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from engine.anime_wars.battles.lists import ListRead
from engine.shared.events import Registered
from parsers.pages.profiles import PROFILES
from parsers.pages.words import words_in
from tests.table import Table

GRANT = "!grant 10c to Mira"


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Mira", "Ann", credits=50)
    return table


def from_page(html):
    return words_in(html, PROFILES["phpbb"])


@pytest.mark.parametrize(
    "post",
    [
        f"Like so:\n```\n{GRANT}\n```",
        f"[code]{GRANT}[/code]",
        f"[CODE=text]\n{GRANT}\n[/CODE]",
        f"`{GRANT}` gives her money.",
        f"- `{GRANT}`",
        f"It is easy. `{GRANT}`",
        from_page(f"<pre><code>{GRANT}</code></pre>"),
        from_page(f'<div class="codeblock"><div class="body"><code>{GRANT}</code></div></div>'),
        from_page(f'<code class="bbc_code">{GRANT}</code>'),
        from_page(f'<table><tr><td id="CODE">{GRANT}</td></tr></table>'),
        from_page(f"<table><tr><td><code>{GRANT}</code></td><td>Gives money</td></tr></table>"),
    ],
)
def test_an_example_is_left_alone(table, post):
    assert table.gm(post) == ""


@pytest.mark.parametrize(
    "post", [f"`{GRANT}`", from_page(f"<p><code>{GRANT}</code></p>"), f"```\n!sheet\n```\n{GRANT}"]
)
def test_a_copied_line_and_one_after_an_example_still_run(table, post):
    table.gm(post)
    assert table["Mira"].credits == 60


def test_a_list_or_a_form_in_a_code_block_is_still_read(table):
    table.gm("!battle Mira vs Goblin")
    assert table.post("Ann", from_page("<pre>1-10: dodge</pre>")).one(ListRead).order.rounds[10].verb == "dodge"
    form = "Name: Tam\nAlignment: Good\nBOD: 3\nFIG: 4\nMIN: 3\nENE: 3\nCHA: 2\nMEC: 1"
    assert table.post("Bo", from_page(f"<pre>{form}</pre>")).one(Registered).sheet.name == "Tam"


@pytest.mark.parametrize("game", ["anime-wars", "battle-point"])
@pytest.mark.parametrize("pasted", ["as it is written", "on a Markdown forum", "as plain text"])
def test_the_players_guide_can_be_pasted(game, pasted):
    guide = (Path(__file__).parents[3] / f"docs/{game}-player.md").read_text("utf-8")
    if pasted != "as it is written":
        guide = from_page(MarkdownIt().render(guide))
    if pasted == "as plain text":
        guide = re.sub(r"(?m)^- |`", "", guide)
    assert Table(game).gm(guide) == ""
