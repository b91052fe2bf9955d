"""Everybody orders at once, and the cut-off resolves the round."""

import pytest

from engine.records import replay_fault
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
    assert "Ada and Ben, post your moves" in duel.opening
    assert "Rolls" not in duel.post("Ann", "attack Ben") + duel.post("Bo", "attack Ada")
    said = duel.night()
    assert said.index("Ben attacks") < said.index("Ada attacks") and "Round 2" in said


def test_priority_comes_before_speed_and_one_who_is_out_by_then_does_nothing(duel):
    duel.gm("!set Ben HP 1")
    duel.post("Bo", "attack Ada")
    duel.post("Ann", "jab Ben")
    assert "Ada wins" in duel.night()
    assert "Ben attacks" not in duel.game.archive[0].report


def test_a_private_move_shows_nowhere_public_until_it_is_resolved(duel):
    duel.post("Ann", "jab Ben", private=True)
    assert "jab Ben" in duel.heard["Ann"] and "jab" not in duel.heard["1"].lower()


def test_the_last_version_counts_and_an_edit_after_the_cut_off_does_not(duel):
    duel.post("Ann", "attack Ben")
    duel.edit(post := duel.last_post, "jab Ben")
    assert "Ada uses Jab" in duel.night()
    assert duel.edit(post, "attack Ben") == ""


def test_those_who_have_not_ordered_are_reminded_and_then_defend(duel):
    duel.post("Ann", "attack Ben")
    reminder, _, result = duel.night().partition("Ada attacks")
    assert "Ben gave no clear orders in time, and defends" in reminder + result and duel["Ben"].misses == 1


def test_story_read_at_the_last_minute_gets_its_time_to_mend(duel):
    duel.post("Bo", "attack Ada")
    duel.now = duel.game.battles["1"].cut_off
    assert "Ada attacks" not in duel.post("Ann", "Ada ran forward and struck Ben with all her might.")
    assert "Ada attacks" in duel.wait(hours=1 / 6)


def test_a_move_whose_target_has_fallen_finds_another(game):
    table = game(RULES, ben={"Speed": 2}, fight="Ada, Ben vs 2 Rats")
    table.gm("!set Rat 1 HP 1")
    table.post("Ann", "attack Rat 1")
    table.post("Bo", "attack Rat 1")
    assert "Ada attacks Rat 2" in table.night()


def test_a_replay_moves_nobody_elses_dice_and_every_record_verifies(duel, monkeypatch):
    monkeypatch.undo()
    duel.post("Ann", "attack Ben")
    duel.post("Bo", "attack Ada")
    duel.gm("!resolve")
    hurt = duel["Ada"].hp
    said = duel.gm("!replay Ada jab Ben")
    assert "Ada uses Jab" in said and "To change it" not in said
    assert (duel["Ada"].hp, duel["Ben"].hp) == (hurt, 19)
    duel.gm("!cancel")
    assert [replay_fault(record, duel.game.rules) for record in duel.game.archive] == [None, None]


def test_an_undo_keeps_the_orders_for_new_dice(duel):
    duel.post("Ann", "jab Ben")
    duel.gm("!resolve")
    duel.gm("!undo")
    assert duel["Ben"].hp == 20
    assert "Ada uses Jab" in duel.gm("!resolve")


def test_where_only_skills_do_harm_an_attack_is_the_first_of_them():
    table = Table("elements")
    table.add("Ada", "Ann", skills=["Flare", "Dart"])
    table.gm("!battle Ada vs Sprout")
    assert "cast Flare on Sprout" in table.post("Ann", "She attacked the sprout, snarling.")


def test_the_result_names_those_whose_orders_did_not_come(duel):
    assert "Ada gave no clear orders in time" in duel.night()


def test_two_who_are_withdrawn_in_one_night_draw(duel):
    assert "Battle 1: a draw" in duel.night(3)
    assert not replay_fault(duel.game.archive[0], duel.game.rules)


def test_one_who_has_just_fallen_is_not_warned_of_a_last_miss(game):
    table = game(RULES, fight="Ada, Ben vs Rat")
    table.night()
    table.gm("!set Ada HP 1")
    said = table.night()
    assert "Ada is out" in said and "takes Ben out" in said and "takes Ada out" not in said


def test_the_gm_is_quoted_a_move_that_the_rules_lack(duel):
    duel.post("Ann", "Ada sets a trap for Ben.")
    assert '"Ada sets a trap for Ben". To rule' in "".join(duel.heard.values())


def test_where_blows_land_at_once_so_does_what_each_round_brings(game):
    table = game(RULES.replace('order = "Speed"', 'simultaneous = true\ntriggers = "each round: lose 20 HP"'))
    assert "Battle 1: a draw" in table.night()


@pytest.mark.parametrize("test", ["the target chose attack", "my HP is below 30"])
def test_tactics_know_nothing_of_the_round_that_they_are_for(game, test):
    table = game(f'{RULES}orders = "defend if {test}; attack"', ada={"Speed": 2}, fight="Ada vs Rat")
    for move in ("Rat attacks", "Rat defends"):
        table.post("Ann", "attack Rat")
        assert move in table.night()
