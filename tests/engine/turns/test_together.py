"""Everybody orders at once, and the cut-off resolves the round."""

import pytest

from engine.records import replay_fault
from engine.shared.events import Referred, Reminder
from engine.turns.events import Fell, Ordered, Paid, Performed
from engine.turns.news import LastChance, MoveKept, MoveReceived, Played
from tests.fights import done, kept, winners
from tests.table import Table

RULES = """
[stats]
Speed = 1
[turns]
pace = "together"
order = "Speed"
[actions]
attack = "deal 1d6 + 5"
jab = { effect = "deal 1", priority = 1 }
defend = "heal me by 1"
[bestiary.Rat]
HP = 30
"""


@pytest.fixture
def duel(game):
    return game(RULES, ben={"Speed": 2})


def test_nothing_is_rolled_before_the_cut_off_and_then_the_faster_goes_first(duel):
    assert duel.opening.one(Played).awaited == ["Ada", "Ben"]
    assert Paid not in duel.post("Ann", "attack Ben") + duel.post("Bo", "attack Ada")
    said = duel.night()
    assert [deed.who for deed in said.all(Performed, action="attack")] == ["Ben", "Ada"]
    assert said.one(Played).fight.round == 2


def test_priority_comes_before_speed_and_one_who_is_out_by_then_does_nothing(duel):
    duel.gm("!set Ben HP 1")
    duel.post("Bo", "attack Ada")
    duel.post("Ann", "jab Ben")
    said = duel.night()
    assert winners(said) == ["Ada"] and not done(said, "Ben")


def test_a_private_move_shows_nowhere_public_until_it_is_resolved(duel):
    duel.post("Ann", "jab Ben", private=True)
    assert kept(duel.heard["Ann"]) == "jab Ben" and duel.heard["1"].kinds == [MoveReceived]
    assert "jab" not in duel.heard["1"].lower()


def test_the_last_version_counts_and_an_edit_after_the_cut_off_does_not(duel):
    duel.post("Ann", "attack Ben")
    duel.edit(post := duel.last_post, "jab Ben")
    assert done(duel.night(), "Ada") == ["jab"]
    assert duel.edit(post, "attack Ben") == ""


def test_those_who_have_not_ordered_are_reminded_and_then_defend(duel):
    duel.post("Ann", "attack Ben")
    said = duel.night()
    assert said.one(Reminder).names == ["Ben"] and said.one(Ordered, absent=True)
    assert done(said, "Ben") == ["defend"] and duel["Ben"].misses == 1


def test_story_read_at_the_last_minute_gets_its_time_to_mend(duel):
    duel.post("Bo", "attack Ada")
    duel.now = duel.game.battles["1"].cut_off
    assert Played not in duel.post("Ann", "Ada ran forward and struck Ben with all her might.")
    assert done(duel.wait(hours=1 / 6), "Ada") == ["attack"]


def test_a_move_whose_target_has_fallen_finds_another(game):
    table = game(RULES, ben={"Speed": 2}, fight="Ada, Ben vs 2 Rats")
    table.gm("!set Rat 1 HP 1")
    table.post("Ann", "attack Rat 1")
    table.post("Bo", "attack Rat 1")
    assert table.night().one(Performed, who="Ada", action="attack").target == "Rat 2"


def test_a_replay_moves_nobody_elses_dice_and_every_record_verifies(duel, monkeypatch):
    monkeypatch.undo()
    duel.post("Ann", "attack Ben")
    duel.post("Bo", "attack Ada")
    duel.gm("!resolve")
    hurt = duel["Ada"].hp
    said = duel.gm("!replay Ada jab Ben")
    assert done(said, "Ada") == ["jab"] and MoveKept not in said
    assert (duel["Ada"].hp, duel["Ben"].hp) == (hurt, 19)
    duel.gm("!cancel")
    assert [replay_fault(record, duel.game.rules) for record in duel.game.archive] == [None, None]


def test_an_undo_keeps_the_orders_for_new_dice(duel):
    duel.post("Ann", "jab Ben")
    duel.gm("!resolve")
    duel.gm("!undo")
    assert duel["Ben"].hp == 20
    assert done(duel.gm("!resolve"), "Ada") == ["jab"]


def test_where_only_skills_do_harm_an_attack_is_the_first_of_them():
    table = Table("elements")
    table.add("Ada", "Ann", skills=["Flare", "Dart"])
    table.gm("!battle Ada vs Sprout")
    assert kept(table.post("Ann", "She attacked the sprout, snarling.")) == "cast Flare Sprout"


def test_two_who_are_withdrawn_in_one_night_draw(duel):
    assert winners(duel.night(3)) == []
    assert not replay_fault(duel.game.archive[0], duel.game.rules)


def test_one_who_has_just_fallen_is_not_warned_of_a_last_miss(game):
    table = game(RULES, fight="Ada, Ben vs Rat")
    table.night()
    table.gm("!set Ada HP 1")
    said = table.night()
    assert said.one(Fell).who == "Ada" and said.all(LastChance) == [LastChance("Ben")]


def test_the_gm_is_quoted_a_move_that_the_rules_lack(duel):
    assert "Ada sets a trap for Ben" in duel.post("Ann", "Ada sets a trap for Ben.").one(Referred).question.line


def test_where_blows_land_at_once_so_does_what_each_round_brings(game):
    table = game(RULES.replace('order = "Speed"', 'simultaneous = true\ntriggers = "each round: lose 20 HP"'))
    assert winners(table.night()) == []


@pytest.mark.parametrize("test", ["the target chose attack", "my HP is below 30"])
def test_tactics_know_nothing_of_the_round_that_they_are_for(game, test):
    table = game(f'{RULES}orders = "defend if {test}; attack"', ada={"Speed": 2}, fight="Ada vs Rat")
    for move in ("attack", "defend"):
        table.post("Ann", "attack Rat")
        assert done(table.night(), "Rat") == [move]
