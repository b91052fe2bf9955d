"""The GM resolves a few rounds, steps in, and goes on."""

import pytest

from engine.anime_wars.battles.night import Result
from engine.anime_wars.combat.events import Acted, Contested, RoundBegan
from engine.anime_wars.rules import RULES
from engine.dice import SealedDice
from engine.ledger import document
from engine.records import replay_fault
from tests.engine.anime_wars.cases import campaign, dummy


@pytest.fixture
def table():
    table = campaign()
    table.add(**dummy())
    table.gm("!battle Revan, Raven vs Dummy")
    table.post("Ann", "1-3: attack\n4: feint\n5-10: block\nif hp < 2: flee", private=True)
    return table


def rounds(said):
    return [began.number for began in said.all(RoundBegan)]


def test_the_night_goes_on_where_it_stopped_with_the_gms_change_and_new_dice(table):
    first = table.gm("!resolve 3 rounds")
    assert (rounds(first), table.game.battles["1"].fought) == ([1, 2, 3], 3)
    assert Result not in table.night()

    table.gm("!set Dummy hp to 500")
    table.post("Ann", "change round 5 to dodge", private=True)
    rest = table.gm("!resolve")
    assert rounds(rest) == [4, 5, 6, 7, 8, 9, 10]
    assert rest.one(Contested, actor="Revan").verb == "feint"
    assert [acted.action.verb for acted in rest.all(Acted, actor="Revan")] == ["dodge"] + ["block"] * 5
    assert (table.game.battles["1"].night, table["Raven"].misses) == (2, 1)

    one, two = table.game.archive
    assert (two.hp["Dummy"][0], one.seed != two.seed) == (500, True)
    assert [replay_fault(record, RULES) for record in (one, two)] == [None, None]


def test_the_later_rounds_of_a_secret_list_stay_secret(table):
    public = table.gm("!resolve 3 rounds") + str(document(table.game.archive[0]))
    assert [word for word in ("feint'", "4: feint", "block", "flee") if word in public] == []


def test_no_more_rounds_than_the_night_has_left(table):
    table.gm("!resolve battle 1 for 8 rounds")
    assert table.gm("!resolve 3 rounds").refused("1 to 2")


@pytest.mark.parametrize("rounds", [1, 2, 3, 7])
def test_with_the_same_dice_a_night_in_two_parts_is_the_same_night(monkeypatch, rounds):
    monkeypatch.setattr("engine.play.SealedDice", lambda seed: SealedDice("the same"))

    def blows(*commands):
        table = campaign()
        table.change("Revan", level=50, hp=61, ene=9, pp=18, skills=["Ascend", "Thunder Palm"], abilities=["Counter"])
        table.gm("!battle Revan vs Demon King")
        table.post("Ann", "1: cast Ascend\n2: feint\n3-4: cast Nova Beam\n5-10: cast Thunder Palm")
        for command in commands:
            table.gm(command)
        return [event for record in table.game.archive for event in record.events if event.kind == "Struck"]

    assert blows(f"!resolve {rounds} rounds", "!resolve") == blows("!resolve") != []


def test_after_an_undo_the_whole_night_is_fought(table):
    table.gm("!resolve 2 rounds")
    table.gm("!undo")
    assert rounds(table.gm("!resolve")) == list(range(1, 11))


def test_a_form_ends_with_a_battle_that_is_cancelled_part_way(table):
    table.change("Raven", skills=["Ascend"])
    table.post("Bo", "1: cast Ascend\n2-10: attack")
    table.gm("!resolve 2 rounds")
    assert table["Raven"].conditions == ["Super Form"]
    table.gm("!cancel")
    assert table["Raven"].conditions == []
