"""A table that wants only dice."""

import re
from functools import reduce
from operator import add

import pytest

from daemon.games import EXAMPLES
from engine.shared.events import Reminder
from engine.shared.rolls import Attempt, RollMade
from engine.turns.events import TurnBegan
from engine.turns.news import Played
from tests.fights import called, winners
from tests.table import Table

FORM, FIGHT = re.findall(r"```\n(.+?)```", (EXAMPLES.parent / "freeform.md").read_text("utf-8"), re.S)


@pytest.fixture
def table():
    table = Table("freeform")
    table.post("Ann", FORM)
    table.post("Bo", "Name: Tor\nSTR 3\nDEX +2, Luck 4\nAppearance: tall")
    table.gm("!approve Mira, Tor")
    return table


@pytest.fixture
def fight(table):
    table.gm("!set Mira Initiative 100\n!set Tor Initiative 50")
    assert called(table.gm(FIGHT)) == "Mira"
    return table


def test_a_sheet_is_whatever_the_form_says(table):
    mira, tor = table["Mira"], table["Tor"]
    assert (mira.hp, mira.gold, mira.written["Class"], mira.written["Skills"]) == (12, 30, "Rogue", "juggling")
    assert mira.numbers() == {"STR": 0, "DEX": 3, "Mana": 5, "Sneak Attack": "1d6", "Stealth": 5}
    assert (tor.hp, tor.numbers(), tor.biography) == (10, {"STR": 3, "DEX": 2, "Luck": 4}, "Appearance: tall")


def test_a_roll_takes_a_number_by_its_name(table):
    throw = table.post("Ann", "!roll 1d20+DEX").one(Attempt).throw
    assert throw.total == throw.faces[0] + 3


def test_counters_keep_within_their_bounds(table):
    said = table.post("Ann", "lose 30 HP\ngain 9 mana\nspend 31 gold\nspend 5 gold")
    assert said.refused("Mira", 30, "Gold")
    assert (table["Mira"].hp, table["Mira"].gold, table["Mira"].written["Mana"]) == (0, 25, "8/8")


def test_the_gm_writes_counts_and_takes_back_a_line(table):
    table.gm("!set Mira Luck to 3\n!take 2 Mana from Mira")
    assert (table["Mira"].written["Luck"], table["Mira"].written["Mana"]) == ("3", "3/8")
    table.gm("!undo")
    assert table["Mira"].written["Mana"] == "5/8"
    table.gm("!set Mira Class none")
    assert "Class" not in table["Mira"].written


def test_story_ends_its_authors_turn_and_nothing_else_does(fight):
    assert fight.post("Bo", "Tor attacks the goblin.") == ""
    assert fight.post("Ann", "!roll 1d20+DEX\n(OOC: does that hit?)").kinds == [RollMade]
    assert fight.post("Bo", "end turn").refused("Mira")
    assert called(fight.post("Ann", "Mira darts in, and stabs low.")) == "Tor"
    assert fight["Goblin"].hp == 7


def test_an_npcs_turn_waits_for_the_gm(fight):
    fight.gm("!next")
    assert fight.post("Bo", "end turn").one(TurnBegan, who="Goblin", round=1)
    assert fight.gm("It bites.\n!as Goblin roll 1d20+DEX\n!hurt Mira 2\n!next").one(TurnBegan, who="Mira", round=2)
    assert winners(fight.gm("!hurt Goblin 9")) == ["Mira", "Tor"]


def test_a_late_player_is_reminded_and_then_passed_over(fight):
    said = reduce(add, (fight.wait(hours=3) for _ in range(24)))
    assert (said.kinds, said.one(Reminder).names, called(said)) == ([Reminder, Played], ["Mira"], "Tor")


def test_a_turn_order_needs_no_enemy(table):
    table.gm("!set Mira Initiative 100\n!set Tor Initiative 50")
    assert called(table.gm("!turns Mira, Tor")) == "Mira"
    assert called(table.post("Ann", "Mira vaults the cart and keeps running.")) == "Tor"
    assert table.gm("!next").one(TurnBegan, who="Mira", round=2)
    assert table.gm("!victory Tor").refused("Tor", "enemy")
    table.gm("!cancel")
    assert not table.game.battles


def test_there_are_no_odds(table):
    assert table.gm("!odds Mira vs Tor").refused("odds")
