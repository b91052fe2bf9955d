"""Gifts and trades between players."""

import pytest

from tests.table import Table


@pytest.fixture
def table():
    table = Table("skirmish")
    table.add("Ada", "Ann", items=["Potion", "Potion"], money=10)
    table.add("Ben", "Bo", money=30)
    return table


def belongings(table):
    return [(table[name].items, table[name].money) for name in ("Ada", "Ben")]


@pytest.mark.parametrize("line", ["give a potion and 4 gold to Ben", "!give 1 Potion, 4 Gold to ben"])
def test_a_gift_passes_once_it_is_accepted(table, line):
    assert "Ada offers Potion and 4 Gold to Ben as a gift" in table.post("Ann", line)
    assert belongings(table) == [(["Potion", "Potion"], 10), ([], 30)]
    assert "Ada gives Potion and 4 Gold to Ben" in table.post("Bo", "accept")
    assert belongings(table) == [(["Potion"], 6), (["Potion"], 34)]


def test_a_trade_goes_both_ways(table):
    table.post("Ann", "offer 2 potions to Ben for 25 gold")
    assert "Ada gives 2 × Potion to Ben for 25 Gold" in table.post("Bo", "accept")
    assert belongings(table) == [([], 35), (["Potion", "Potion"], 5)]


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("!give 2 potions and a potion to Ben", "Ada has only 2 of Potion"),
        ("!give 11 gold to Ben", "Ada has only 10 of Gold"),
        ("!give a potion to Ben for 31 gold", "Ben has only 30 of Gold"),
        ("!give a potion to Ada", "a character of your own"),
    ],
)
def test_what_cannot_be_given_is_refused(table, line, refusal):
    assert refusal in table.post("Ann", line)
    assert not table.game.offers


@pytest.mark.parametrize(
    ("meanwhile", "refusal"), [("!take Potion from Ada", "has only 1"), ("!battle Ada vs Goblin", "is in battle 1")]
)
def test_an_offer_is_checked_again_when_it_is_accepted(table, monkeypatch, meanwhile, refusal):
    table.force(monkeypatch)
    table.post("Ann", "give 2 potions to Ben")
    table.gm(meanwhile)
    assert refusal in table.post("Bo", "accept")
    assert table["Ben"].items == []


def test_a_game_without_money_has_gifts_and_story_makes_none():
    table = Table("battle-point")
    table.add("Bob", "Ann", items=["Sword"])
    table.add("Jeff", "Joe")
    assert not table.post("Ann", "Give my regards to Jeff.")
    table.post("Ann", "give my sword to Jeff")
    table.post("Joe", "accept")
    assert (table["Bob"].items, table["Jeff"].items) == ([], ["Sword"])
