"""A GM's own macro may be laid out as the stock ones are."""

from datetime import UTC
from types import SimpleNamespace

import pytest

from daemon.games import find_game
from templates.layout import run_on
from templates.wording import Wording


@pytest.fixture
def rendered(tmp_path):
    def render(body, value=None):
        (tmp_path / "mine.jinja").write_text(f"% macro Retired(e)\n{body}\n% endmacro\n")
        return Wording(find_game("anime-wars"), None, UTC, own=tmp_path).render("Retired", value)

    return render


def test_a_line_that_ends_in_a_backslash_goes_on(rendered):
    assert rendered("  One, \\\n    two\\\n  % if true\n    .\n  % endif\n\n  Three.") == "One, two.\n\nThree."


def test_a_backslash_in_a_players_text_stays(rendered):
    assert rendered("{{ e }}", "one\\\ntwo") == "one\\\ntwo"


def test_lines_become_a_list_without_the_empty_ones(rendered):
    body = """
      % filter joined(", ", " and ")
        <b>Rope</b>
        {{ "Lamp" if false }}
        Map
        {{ e }}
      % endfilter
    """
    assert rendered(body, "<Key>") == "<b>Rope</b>, Map and &lt;Key&gt;"


def test_lines_become_one_with_stops_closed_up(rendered):
    assert rendered("% filter line\n Revan\n , who fled\n .\n% endfilter\nNext") == "Revan, who fled.\nNext"


def test_what_a_fighter_does_next_is_not_put_down_to_a_trigger():
    told = run_on("Burn:\nMira takes 2 damage.\nMira defends.\nMira is Braced.", [SimpleNamespace(who="Mira")])
    assert told == "Burn:\nMira takes 2 damage.\nMira defends, and is Braced."
