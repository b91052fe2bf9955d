"""Gifts and trades between players."""

import pytest

from engine.shared.offers import Offered
from engine.turns.trades import HandedOver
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
    assert table.post("Ann", line).one(Offered).offer.gives == [(1, "Potion"), (4, "Gold")]
    assert belongings(table) == [(["Potion", "Potion"], 10), ([], 30)]
    assert HandedOver in table.post("Bo", "accept")
    assert belongings(table) == [(["Potion"], 6), (["Potion"], 34)]


def test_a_trade_goes_both_ways(table):
    table.post("Ann", "offer 2 potions to Ben for 25 gold")
    assert HandedOver in table.post("Bo", "accept")
    assert belongings(table) == [([], 35), (["Potion", "Potion"], 5)]


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("!give 2 potions and a potion to Ben", ("Ada", 2, "Potion")),
        ("!give 11 gold to Ben", ("Ada", 10, "Gold")),
        ("!give a potion to Ben for 31 gold", ("Ben", 30, "Gold")),
        ("!give a potion to Ada", ("own",)),
    ],
)
def test_what_cannot_be_given_is_refused(table, line, refusal):
    assert table.post("Ann", line).refused(*refusal)
    assert not table.game.offers


@pytest.mark.parametrize(
    ("meanwhile", "refusal"),
    [("!take Potion from Ada", ("Ada", 1, "Potion")), ("!battle Ada vs Goblin", ("Ada", "battle 1"))],
)
def test_an_offer_is_checked_again_when_it_is_accepted(table, monkeypatch, meanwhile, refusal):
    table.force(monkeypatch)
    table.post("Ann", "give 2 potions to Ben")
    table.gm(meanwhile)
    assert table.post("Bo", "accept").refused(*refusal)
    assert table["Ben"].items == []


def test_a_game_without_money_has_gifts_and_story_makes_none():
    table = Table("battle-point")
    table.add("Bob", "Ann", items=["Sword"])
    table.add("Jeff", "Joe")
    assert not table.post("Ann", "Give my regards to Jeff.")
    table.post("Ann", "give my sword to Jeff")
    table.post("Joe", "accept")
    assert (table["Bob"].items, table["Jeff"].items) == ([], ["Sword"])
