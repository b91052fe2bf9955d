"""What the GM and the players of a home-made game are told."""

import pytest

from engine.errors import Fault
from engine.shared.events import Odds
from engine.turns.events import Damaged
from tests.table import Table

RULES = """
[pools]
HP = "10 + Level"
[stats]
Armour = 0
[turns]
pace = "together"
[actions]
attack = "deal the weapon's Damage + 1"
[weapons]
Cutlass = { Damage = "1d6" }
[items]
"Buff Coat" = { bonus = { Armour = 1 } }
[experience]
reward = "10"
[bestiary]
Rat = { HP = 1 }
Whale = { HP = 20 }
"""


@pytest.fixture
def table(tmp_path):
    (rules := tmp_path / "pirates.toml").write_text(RULES)
    table = Table(str(rules))
    table.add("Tom", "Bob", HP=50)
    return table


def test_a_weapon_that_is_made_in_a_post_may_roll_dice(table, monkeypatch):
    table.force(monkeypatch, otherwise=3)
    table.gm("!new item Harpoon: Damage 2d6\n!grant Harpoon to Tom\n!battle Tom vs Whale")
    table.post("Bob", "attack Whale with Harpoon")
    assert table.gm("!resolve").one(Damaged, target="Whale").amount == 7


def test_words_are_refused_for_a_value_that_is_a_number(table):
    assert "a number or a formula" in table.gm("!new item Harpoon: Damage sharp")


def test_armour_that_a_form_gives_under_the_stats_name_is_an_item(table):
    table.post("Alice", "Name: Isabel\nWeapon: cutlass\nArmour: buff coat")
    assert sorted(table["Isabel"].items) == ["Buff Coat", "Cutlass"]


def test_the_odds_are_of_a_whole_battle(table):
    assert table.gm("!odds Tom vs Whale").one(Odds).wins == [1, 0]


def test_a_move_at_an_enemy_who_is_out_is_questioned(table):
    table.gm("!battle Tom vs Rat and Whale")
    table.post("Bob", "attack Rat")
    table.gm("!resolve")
    assert "Rat is out of the battle" in table.post("Bob", "attack Rat")


def test_a_held_battle_names_no_deadline(table):
    table.gm("!battle Tom vs Whale\n!hold")
    assert "while the battle is on hold" in table.post("Bob", "attack Whale")


def test_a_level_cannot_add_to_a_formula_and_the_mend_is_named(tmp_path):
    (rules := tmp_path / "levels.toml").write_text(f"{RULES}[levels.default]\nHP = 3")
    with pytest.raises(Fault, match="HP comes from a formula"):
        Table(str(rules))
