"""The words for what any rulebook may bring about."""

import pytest

from tests.table import Table

HIT = '[actions]\nattack = "deal 3"\ndefend = "heal me by 1"\n'
TOGETHER = f'{HIT}[turns]\npace = "together"\n'


def test_a_sheet_shows_all_that_follows_from_its_form():
    table = Table("skirmish")
    table.post("Kim", "Name: Kira\nAttack: 4\nDexterity: +2\nCON: 2\nItems: Potion")
    assert "HP 24/24 · Gold 10\nAttack 4 · DEX 2 · CON 2 · AC 16 · Damage 1d8 + 3" in table.post("Kim", "!sheet")
    assert "Potion (10 Gold)" in table.post("Kim", "!shop")


def test_a_sheet_shows_a_bonus_and_what_it_comes_to(game):
    rules = '[stats]\nSTR = 10\n[conditions]\nGiant = { bonus = { STR = "+50%" } }'
    said = game(rules, {"conditions": ["Giant"]}, fight="").gm("!sheet Ada")
    assert "STR 15" in said and "+50% STR" in said


def test_a_line_of_a_sheets_own_is_shown_as_it_was_and_is():
    table = Table("freeform")
    table.post("Ann", "Name: Mira\nHP: 9\nMana: 5/8")
    assert "Luck none → 3\n" in table.gm("!set Mira Luck to 3")
    assert "Mana 5/8 → 3/8\n" in table.gm("!take 2 Mana from Mira")
    assert "Mana back to 5/8" in table.gm("!undo")


def test_the_guide_follows_from_the_rulebook():
    said = Table("elements").gm("!rules")
    assert "Element: fire, water or grass" in said and "48 points" in said and "before the cut-off" in said


def test_a_change_to_a_stat_is_told_in_words(game):
    table = game('[stats]\nPower = 5\n[actions]\nattack = "lower the target\'s Power by 1 for 1 turn"')
    assert "Ben's Power is lowered by 1" in table.post("Ann", "attack Ben")
    assert "Ben's Power is no longer lowered by 1" in table.post("Bo", "attack Ada")


def test_a_trigger_that_everybody_has_does_not_name_its_holder_twice(game):
    said = game(f'{HIT}[turns]\ntriggers = "at the start of my turn: lose 1 HP"').post("Ann", "attack Ben")
    assert "Ben loses" in said and "Ben: Ben" not in said


@pytest.mark.parametrize("rules", [HIT, TOGETHER])
def test_one_who_is_away_is_not_called_late(game, rules):
    table = game(rules)
    table.post("Ann", "away for 9 days")
    said = table.gm("!resolve")
    assert "Ada is away, and defends" in said and "Ada gave no" not in said


def test_the_result_names_those_whose_orders_did_not_come(game):
    assert "Ada gave no clear orders in time, and defends" in game(TOGETHER).night()


@pytest.mark.parametrize(
    ("wants", "told"), [("", "Potion to Ben as a gift"), ("for 5 gold", "Potion to Ben for 5 Gold")]
)
def test_an_offer_says_what_is_asked_for_it(wants, told):
    table = Table("skirmish")
    table.add("Ada", "Ann", items=["Potion"])
    table.add("Ben", "Bo")
    assert f"Ada offers {told}" in table.post("Ann", f"give a potion to Ben {wants}")
    assert "Ada gives Potion to Ben" in table.post("Bo", "accept")
