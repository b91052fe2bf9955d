"""Forms, sheets, levels and money, as they follow from a rulebook."""

import pytest

from engine.shared.events import Registered
from engine.turns.news import CatalogueListed, LevelGained, PointsLeft, Rested, Spoils, TemplateUsed
from tests.table import Table

FORM = "Name: Kira\nAttack: 4\nDexterity: +2\nCON: 2\n"


@pytest.fixture
def skirmish(monkeypatch):
    table = Table("skirmish")
    table.force(monkeypatch, {"Kira": [20] * 9})
    table.post("Kim", FORM + "Items: Potion")
    table.gm("!approve Kira")
    return table


def test_a_form_gives_a_sheet_with_all_that_follows_from_it(skirmish):
    kira, catalogue = skirmish["Kira"], skirmish.game.catalogue
    assert (kira.hp, catalogue.sizes(kira), kira.money) == (24, {"HP": 24}, 10)
    assert catalogue.shown(kira) == {"Attack": 4, "DEX": 2, "CON": 2, "AC": 16, "Damage": "1d8 + 3"}


@pytest.mark.parametrize(
    ("game", "form", "faults"),
    [
        ("skirmish", "Attack: 9\nDEX: lots", ["Attack", 9, 0, 5, "lots", "CON"]),
        ("skirmish", "Attack: 5\nDEX: 4\nCON: 4", [13, 8]),
        ("skirmish", "Attack: 4\nDEX: 2\nCON: 2\nItems: 3 Potions", [30, "Gold", 20]),
        (
            "five-dice",
            "Weakness: cake\nPowers: Tide, Gust, Flame Lash",
            ["cake", "fire", "water", "earth", "air", 2, 3],
        ),
    ],
)
def test_a_form_is_told_every_fault(game, form, faults):
    assert Table(game).post("Kim", f"Name: Kira\n{form}").refused(*faults)


def test_a_form_cannot_set_what_the_rulebook_fixes():
    table = Table("skirmish")
    assert table.post("Kim", FORM + "HP: 99\nAC: 30").one(TemplateUsed).fields == {"hp": 24, "ac": 16}


def test_a_stat_may_be_called_magic_and_health_may_be_chosen():
    table = Table("lance-and-tome")
    said = table.post("Kim", "Name: Kira\nHP: 30\nStr: 1\nMagic: 9\nSpd: 9\nSta: 4\nRes: 7\nAcc: 7\nEva: 9")
    assert (table["Kira"].max_hp, table["Kira"].magic) == (30, 9) and said.one(PointsLeft).points == 2


def test_a_name_is_enough_in_a_game_with_no_stats():
    assert Registered in Table("raid").post("Kim", "Name: Kira\nBio: A raider from the north.")


def test_a_victory_pays_xp_and_money_and_a_level_brings_points(skirmish):
    skirmish.gm("!grant 50 XP to Kira\n!battle Kira vs Goblin")
    said = skirmish.post("Kim", "attack Goblin")
    assert [(payout.throw.total, payout.pool) for payout in said.one(Spoils).payouts] == [(50, "XP"), (2, "Gold")]
    assert said.one(LevelGained).sheet.level == 2
    assert skirmish.post("Kim", "level up CON, DEX").refused("Kira", 1)
    skirmish.post("Kim", "level up CON")
    assert (skirmish["Kira"].con, skirmish["Kira"].hp, skirmish["Kira"].money) == (3, 30, 12)


def test_the_shop_sells_what_has_a_price_and_buys_for_half(skirmish):
    assert skirmish.post("Kim", "buy 2 potions").refused(20, 10)
    skirmish.post("Kim", "buy a potion\nsell 2 potions")
    assert (skirmish["Kira"].items, skirmish["Kira"].money) == ([], 10)


def test_outside_battle_an_item_heals_and_a_night_does_the_rest(skirmish):
    skirmish.gm("!set Kira HP 0\n!set Kira HP 1")
    skirmish.post("Kim", "use Potion")
    assert 5 <= skirmish["Kira"].hp <= 11 and not skirmish["Kira"].items
    assert skirmish.night().one(Rested).sheet.hp == 24


def test_a_pool_may_refill_when_the_battle_ends():
    table = Table("five-dice")
    table.add("Ada", "Ann", skills=["Tide"])
    table.gm("!battle Ada vs Golem")
    table.post("Ann", "cast Tide Golem")
    assert table["Ada"].stamina == 14
    table.gm("!victory Ada")
    assert table["Ada"].stamina == 20


@pytest.mark.parametrize("skills", ["Torrent / Sap", "Torrent/Sap"])
def test_a_slash_parts_the_things_on_a_form(skills):
    table = Table("elements")
    table.post("Kim", f"Name: Kira\nElement: water\nHP: 80\nAttack: 10\nDefence: 12\nSpeed: 10\nSkills: {skills}")
    assert table["Kira"].skills == ["Torrent", "Sap"]


def test_a_weapon_is_only_story_in_a_game_that_has_none():
    table = Table("skirmish")
    table.post("Kim", FORM + "Weapon: longbow\nItems: Potion")
    assert (table["Kira"].keepsakes, table["Kira"].items) == (["longbow"], ["Potion"])


def test_a_game_with_money_has_a_shop(skirmish):
    assert CatalogueListed in skirmish.post("Kim", "!shop")
