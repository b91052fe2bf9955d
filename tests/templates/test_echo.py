"""The echo is in plain words, and a player can still copy it and post it back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.anime_wars.orders import After, BattleList
from templates.markup import render
from tests.engine.anime_wars.cases import campaign
from tests.parsers.orders.test_read_back import actions, afters, conditions, listed_in, seeded

WORDING = campaign().wording


def test_an_echo_reads_as_a_player_would_write_it():
    table = campaign()
    table.gm("!battle Revan, Raven vs Goblin")
    echo = table.post("Ann", "1 aid raven eva\n2-10 atk\nif hp<3 flee\nafter move neon city")
    assert "1: aid Raven for evasion\n" in echo
    assert "If HP is below 3: flee\nAfter: move to Neon City\n" in echo


@seeded
@given(
    st.lists(actions, min_size=1, max_size=3),
    st.lists(conditions, max_size=2),
    st.lists(afters, unique=True, max_size=3).filter(lambda after: not {After("kill"), After("spare")} <= {*after}),
)
def test_an_echo_reads_back_as_the_same_list(listed, tests, after):
    order = BattleList(dict(enumerate(listed, 1)), tuple(tests), tuple(after))
    assert listed_in(render(WORDING.render("orders", order), "plain")) == order


LIST = "1: feint Goblin 1\n2: block\n3-4: attack Goblin 2\nIf my HP is below 4, flee\nAfter: loot"


@pytest.fixture
def table():
    table = campaign()
    table.gm("!battle Revan, Raven vs 2 Goblins")
    table.echo = "⚄ " + table.post("Ann", LIST) + "nightgm ref 1a2b"
    return table


def test_the_echo_marks_what_changed(table):
    echo = table.post("Ann", "Swap rounds 1 and 2, and drop the condition.")
    assert "1: block (changed)\n2: feint Goblin 1 (changed)\n3-4: attack Goblin 2\n" in echo
    assert "After: loot\nRemoved: If HP is below 4: flee\n" in echo


def test_a_pasted_echo_counts_once_its_owner_has_altered_it(table):
    altered = table.echo.replace("2: block", "2: dodge").replace("If HP is below 4: flee\n", "")
    assert table.post("Ann", table.echo) == table.post("Bob", altered) == ""
    echo = table.post("Ann", altered)
    assert "2: dodge (changed)\n3-4: attack Goblin 2\n5-10: attack Goblin 2 (filled in)\nAfter: loot\nRemoved" in echo


def test_an_edit_to_a_change_is_read_against_the_list_before_it(table):
    table.post("Ann", "swap rounds 1 and 2")
    assert "1: block\n2: feint Goblin 1\n" in table.edit(
        table.last_post, "swap rounds 1 and 2, and spare them afterwards"
    )


def test_a_change_outlasts_an_edit_to_the_list_before_it(table):
    first = table.last_post
    table.post("Ann", "drop the condition")
    echo = table.edit(first, LIST.replace("block", "dodge"))
    assert "2: dodge (changed)" in echo
    assert "flee" not in echo


def test_a_round_picked_out_of_a_gap_leaves_the_rounds_after_it(table):
    assert "7: dodge (changed)\n8-10: attack Goblin 2\n" in table.post("Ann", "make round 7 a dodge")


def test_so_does_a_change_to_the_round_that_fills_them(table):
    assert "4: dodge (changed)\n5-10: attack Goblin 2\n" in table.post("Ann", "Actually, dodge in the fourth round")


def test_a_list_may_be_changed_in_its_own_post(table):
    assert "Removed: If HP" in table.edit(table.last_post, f"{LIST}\n\nEDIT: drop the condition")


def test_a_new_public_list_does_not_show_the_secret_one_that_it_replaces(table):
    table.post("Ann", "1-10: dodge\nIf my HP is below 7, block", private=True)
    table.post("Ann", "1-10: attack Goblin 1")
    assert "below 7" not in table.heard["1"]
    assert "changed" not in table.heard["1"]
