"""A list's conditions as they are told in a story."""

import pytest

from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.orders import Action, After
from tests.table import Table


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Mira", "Ann", mec=4, vehicles=["Jeep"], aboard="Jeep")
    table.gm("!battle Mira vs Road Raider")
    return table


@pytest.mark.parametrize(
    ("told", "test"),
    [
        ("if im poisoned or under 5hp flee", "I have Poison or below 5 HP"),
        ("If she is poisoned, she flees.", "I have Poison"),
        ("If she was poisoned or dropped below 5 HP, she would flee.", "I have Poison or below 5 HP"),
        ("flee if poisoned and hp < 6", "I have Poison and HP is below 6"),
        ("If her hull fell below 5, flee", "my Hull is below 5"),
    ],
)
def test_a_condition_is_about_the_fighter_in_any_person_and_tense(table, told, test):
    [conditional] = table.post("Ann", f"1-10: attack\n{told}").one(ListRead).order.conditions
    assert (conditional.test, conditional.action) == (test, Action("flee"))


def test_a_changed_mind_takes_the_old_order_back(table):
    table.post("Ann", "1-10: attack\nAfter: loot, spare")
    order = table.post("Ann", "Changed my mind about sparing, kill them instead").one(ListRead).order
    assert order.after == (After("loot"), After("kill"))


def test_an_exception_to_one_round_leaves_the_other_conditions_standing(table):
    table.post("Ann", "1-10: attack\nIf my HP is below 4, flee")
    order = table.post("Ann", "In round 4 she dodges, unless HP is under 5, then flee").one(ListRead).order
    assert order.rounds[4] == Action("dodge")
    assert [each.written_out for each in order.conditions] == ["HP is below 4", "(round is 4) and (HP is below 5)"]
