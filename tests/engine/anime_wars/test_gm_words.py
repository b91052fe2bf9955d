"""The GM's commands, in the words that come first to mind."""

import pytest

from engine.shared.events import Approved
from tests.table import Table

FORM = "Name: {}\nAlignment: Good\nBOD 3 FIG 4 MIN 3 ENE 3 CHA 2 MEC 1"


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Dregg Malone", "Bob", items=["Katana"])
    table.change("Dregg Malone", hp=1, pp=0)
    return table


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("!give 20c to Dregg", "credits", 70),
        ("!give everyone 3 exp", "exp", 3),
        ("!award 3 exp each to all", "exp", 3),
        ("!fight the party vs 2 goblins", "battle", 1),
        ("!heal everyone", "hp", 8),
        ("!move Dregg to neon city", "location", "Neon City"),
        ("!remove 5c from Dregg", "credits", 45),
    ],
)
def test_a_sheet_is_changed(table, line, field, value):
    table.change("Dregg Malone", credits=50)
    table.gm(line)
    assert getattr(table["Dregg Malone"], field) == value


def test_all_who_wait_are_approved_and_welcomed_once(table):
    table.post("Alice", FORM.format("Yuki"))
    table.post("Carol", FORM.format("Isa"))
    assert [approved.with_first_steps for approved in table.gm("!approve all").all(Approved)] == [False, True]
    assert table["Yuki"].status == table["Isa"].status == "active"


def test_a_flaw_is_defined_for_a_short_name(table):
    table.post("Alice", FORM.format("Lady Séraphine") + "\nAbilities: Keen Eye\nFlaws: Terrified of deep water")
    table.gm("!define Terrified of deep water for Seraphine as nothing")
    assert table["Lady Séraphine"].effects == {"Terrified of deep water": {}}


@pytest.mark.parametrize("form", ["Kagura, level 10, HP 80", "Kagura\nLevel: 10\nMax HP: 80"])
def test_a_boss_needs_no_label_for_her_name(table, form):
    table.gm(f"!npc {form}")
    assert (table["Kagura"].level, table["Kagura"].hp, table["Kagura"].max_hp) == (10, 80, 80)


def test_a_reason_is_not_taken_for_a_battle(table):
    table.gm("!battle Dregg vs Goblin\n!hold because it rains")
    assert table.game.battles["1"].held == "it rains"


def test_neutral_good_is_good(table):
    table.post("Alice", FORM.format("Yuki").replace("Good", "Neutral Good"))
    assert table["Yuki"].alignment == "good"
