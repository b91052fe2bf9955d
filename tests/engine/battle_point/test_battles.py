"""Edits, absence, the GM's hand and the dice, in a battle on the forum."""

import re

import pytest

from daemon.cli.fights import verify
from daemon.games import find_game
from engine.battle_point.events import Defended, Struck
from engine.courses import Ending
from engine.records import dice_fault, replay_fault
from engine.shared.events import NotDone, SheetShown, Undone
from engine.turns.events import Departed, Paid
from engine.turns.news import (
    LastChance,
    Played,
    RecordClosed,
    Rested,
    SkillAllowed,
    SkillDenied,
    SkillProposed,
    TurnDoubted,
)
from tests.fights import called, done, kept, points, winners
from tests.table import Table

RULES = find_game("battle-point")


@pytest.fixture
def real():
    """With dice that follow from the seed."""
    table = Table("battle-point")
    table.add("Bob", "Ann", items=["Sword", "Pistol"])
    table.add("Jeff", "Joe", items=["Sword"])
    table.gm("!battle Bob vs Jeff")
    return table


def test_editing_or_deleting_a_rolled_post_buys_no_new_roll(duel):
    duel.bob("attack Jeff")
    assert duel.edit(duel.last_post, "attack Jeff with Pistol") == duel.edit(duel.last_post, "") == ""


def test_a_waiting_post_can_be_edited_and_deleted(duel):
    duel.jeff("kick Bob")
    assert kept(duel.edit(duel.last_post, "punch Bob")) == "punch Bob"
    assert kept(duel.edit(duel.last_post, "")) == ""
    assert points(duel.bob("end")) == ("Jeff", 10)


def test_a_doubtful_post_says_that_it_takes_back_the_one_that_waits(duel):
    duel.jeff("kick Bob")
    assert duel.jeff("attack Bob with Rifle").one(TurnDoubted).took_back
    assert points(duel.bob("end")) == ("Jeff", 10)


def test_doubt_rolls_nothing_until_an_edit_settles_it(yard):
    yard.gm("!battle Bob vs Jeff, Ogre")
    assert Paid not in yard.bob("Bob attacks.")
    assert done(yard.edit(yard.last_post, "Bob attacks the ogre.")) == ["Sword"]


def test_an_impossible_order_buys_no_time_and_an_edit_may_mend_it(duel):
    cut_off = duel.game.battles["1"].cut_off
    duel.night()
    duel.bob("special Combust Jeff")
    assert duel.game.battles["1"].cut_off == cut_off
    assert done(duel.edit(duel.last_post, "kick Jeff")) == ["kick"]


def test_a_late_end_turn_does_not_waste_the_next_one(duel):
    duel.bob("attack Jeff, attack Jeff, kick Jeff")
    assert duel.bob("End turn.").refused("Jeff")
    assert called(duel.jeff("end")) == "Bob"


def test_end_turn_in_a_post_of_its_own_adds_to_the_post_that_waits(duel):
    duel.jeff("kick Bob")
    assert kept(duel.jeff("end turn")) == "kick Bob, end"
    said = duel.bob("end")
    assert said.one(Struck, who="Jeff", using="kick", target="Bob") and points(said) == ("Bob", 20)


def test_a_held_battle_keeps_the_order_until_it_is_released(duel):
    duel.gm("!hold")
    assert Paid not in duel.bob("attack Jeff") + duel.night(4)
    assert done(duel.gm("!release")) == ["Sword"]


def test_g6_an_absent_player_defends_and_the_third_miss_withdraws(yard):
    yard.gm("!battle Bob vs Ogre")
    first, second, third = yard.night(3), yard.night(2), yard.night(2)
    assert first.one(Defended, who="Bob") and LastChance not in first
    assert second.one(LastChance).who == "Bob"
    assert third.one(Departed) == Departed("Bob", "withdrawn")
    assert yard["Bob"].battle is None


def test_g6_a_declared_absence_bars_challenges(yard):
    yard.bob("away for 20 days")
    assert yard.jeff("challenge Bob").refused("Bob", "away")


def test_a_duel_opens_when_the_challenge_is_accepted(yard):
    yard.jeff("challenge Bob")
    assert called(yard.bob("accept challenge")) == "Jeff"


def test_g6_a_challenge_cannot_be_taken_up_while_its_maker_is_away(yard):
    yard.jeff("challenge Bob\naway for 5 days")
    assert yard.bob("accept challenge").refused("Jeff", "away")


def test_the_fallen_neither_challenge_nor_are_challenged(yard):
    yard.change("Bob", hp=0)
    assert yard.jeff("challenge Bob").refused("Bob", "down") and yard.bob("challenge Jeff").refused("Bob", "down")


def test_the_gm_can_give_an_npc_one_turns_orders(yard):
    yard.gm("!battle Bob vs Ogre\n!orders Ogre kick Bob")
    assert yard.bob("end").one(Struck, who="Ogre", using="kick", target="Bob")
    assert done(yard.bob("end"), "Ogre") == ["defend"]


def test_tactics_that_name_no_target_take_the_first_enemy(yard):
    yard.change("Ogre", orders="defend, kick")
    said = yard.gm("!battle Ogre vs Bob, Niko")
    assert done(said) == ["defend", "kick", "kick", "kick"]
    assert [blow.target for blow in said.all(Struck)] == ["Bob"] * 3


def test_the_gm_can_make_a_ruthless_npc_with_life_points(yard):
    yard.gm("!npc Name: Rex\nHP: 50\nWeapons: Club\nRuthless: yes\nMain character: yes")
    assert (yard["Rex"].max_hp, yard["Rex"].items, yard["Rex"].ruthless, yard["Rex"].has_lp) == (
        50,
        ["Club"],
        True,
        True,
    )


def test_a_battle_in_which_nobody_can_hit_ends_in_a_draw(yard):
    yard.add("Wall", armor=99)
    assert yard.gm("!battle Ogre vs Wall").one(Played).ending == Ending("fought", round=30)


def test_a_healing_item_is_used_up_in_battle_or_out(duel):
    duel.gm("!grant 2 Medkits to Bob\n!set Bob HP 10")
    duel.bob("use Medkit", 1, 2, 3)
    assert (duel["Bob"].hp, duel["Bob"].items.count("Medkit")) == (16, 1)
    duel.gm("!cancel")
    duel.bob("use Medkit")
    assert duel["Bob"].hp > 16 and "Medkit" not in duel["Bob"].items


@pytest.mark.parametrize(
    "story",
    [
        "Cast iron pots hang from every beam.",
        "I accept the mug and drink deeply.",
        "Revive the old customs, he thinks to himself.",
        "I suggest we leave before dawn",
        "Use your head, boy, his father always said.",
    ],
)
def test_story_fires_no_command(yard, story):
    assert yard.bob(story) == ""


def test_an_entry_that_left_the_catalogue_breaks_nothing(yard_with):
    yard = yard_with("[items]\nClub = false\n[bestiary]\nThug = false")
    yard.change("Bob", items=["Club"], skills=["Gone"], conditions=["Gone"])
    assert yard.gm("!grant 5 XP to Bob\n!sheet Bob\n!battle Bob vs Jeff").one(SheetShown).sheet.items == ["Club"]
    assert done(yard.bob("attack Jeff")) == ["punch"]
    assert yard.gm("!set Jeff items Club").refused("item", "Club")


def test_a_forms_unknown_special_waits_for_the_gm(yard):
    yard.post("Eve", "Name: Ebian\nWeapon: Sword\nSpecial: Meteor")
    assert yard.gm("!approve Ebian").one(SkillProposed).line.startswith("!allow Meteor for Ebian: BP 8, XP 10")
    assert [errand.what for errand in RULES.errands(yard.game)] == ["Ebian proposes Meteor (special)"]
    assert yard.gm("!deny Meteor for Ebian because too much").all(SkillDenied, name="Meteor", reason="too much")
    assert not yard["Ebian"].proposed


@pytest.mark.parametrize(
    ("terms", "fault"),
    [
        ("damage 2d6", "bp is missing"),
        ("BP 4, damage lots", '"lots" is not known'),
        ("BP 4, damage 101d6", "from 0 to 100"),
        ("BP 4, damage 1d0", "sides are from 1 to 1000"),
        ("BP 4, damage 1d6, heal 1d6", "either heals or harms"),
        ("BP many", "whole number"),
        ("BP 4, colour: red", "colour"),
    ],
)
def test_bad_terms_for_a_skill_are_named(yard, terms, fault):
    assert fault in " ".join(yard.gm(f"!allow Zap for Bob: {terms}").one(NotDone).reasons)
    assert not yard["Bob"].own_skills


@pytest.mark.parametrize(
    "terms", ["BP 4, damage 3d10 + 2", "4 BP, 3d10 + 2 damage", "4bp; damage: 3d10 + 2", "3d10 + 2 Damage\nBP = 4"]
)
def test_a_skills_terms_are_read_either_way_round(yard, terms):
    skill = yard.gm(f"!allow Zap for Bob: {terms}").one(SkillAllowed, who="Bob").skill
    assert (skill.name, skill.bp, skill.damage) == ("Zap", 4, "3d10 + 2")


def test_a_proposal_is_allowed_by_its_short_name_and_not_without_terms(yard):
    yard.bob("propose special Eclipse of Sorrows")
    assert yard.gm("!allow Eclipse for Bob").unclear("!allow Eclipse of Sorrows for Bob: BP 8")
    yard.gm("!allow Eclipse for Bob: 8 BP, 5 XP, -2 modifier, 2 turns")
    assert (list(yard["Bob"].own_skills), yard["Bob"].proposed) == (["Eclipse of Sorrows"], {})


def test_a_second_post_in_a_turn_uses_no_roll_twice(real):
    real.post("Ann", "attack Jeff")
    real.post("Ann", "attack Jeff")
    real.gm("!cancel")
    keys = [roll.key for roll in real.game.archive[0].rolls]
    assert len(keys) == len(set(keys)) and {"1:Bob:1", "1.2:Bob:1"} <= set(keys)


def test_undo_restores_the_turn_under_a_new_seed(real):
    seed = real.game.battles["1"].seed
    real.post("Ann", "attack Jeff, attack Jeff, end")
    said = real.gm("!undo")
    assert said.one(RecordClosed).seed == seed and points(said) == ("Bob", 10)
    assert real["Jeff"].hp == 100 and real.game.battles["1"].seed != seed


def test_replay_mends_a_turn_with_the_same_dice_and_then_changes_them(real):
    seed = real.game.battles["1"].seed
    first = real.post("Ann", "attack Jeff with Sword, end").one(Struck, using="Sword")
    again = real.gm("!replay Bob attack Jeff with Pistol, end").one(Struck, using="Pistol")
    assert again.roll.throw == first.roll.throw
    assert real.game.battles["1"].seed != seed
    assert [(dice_fault(record), replay_fault(record, RULES)) for record in real.game.archive] == [(None, None)]


def test_a_replay_gives_one_deadline(real):
    real.post("Ann", "punch Jeff")
    assert [report.replayed for report in real.gm("!replay Bob: kick Jeff").all(Played)] == [True, False]


def test_replay_is_refused_for_anybody_but_the_last_to_act(real):
    real.post("Ann", "attack Jeff, end")
    assert real.gm("!replay Jeff kick Bob").refused("Bob", "!undo")


def test_an_unclear_replay_offers_lines_to_post(yard):
    yard.gm("!battle Bob vs Jeff, Ogre")
    yard.bob("kick Jeff")
    assert yard.gm("!replay Bob punch").one(NotDone).options == ("!replay Bob: punch Jeff", "!replay Bob: punch Ogre")


def test_verify_checks_every_record_of_a_battle(real, tmp_path, capsys):
    opened = real.game.battles["1"].commitment
    real.post("Ann", "attack Jeff, end")
    real.gm("!undo")
    reopened = real.game.battles["1"].commitment
    real.gm("!cancel")
    real.post("Ann", "!record 1")
    (saved := tmp_path / "saved.txt").write_text(real.heard["Ann"], "utf-8")
    verify(saved)
    assert re.findall("[0-9a-f]{64}", capsys.readouterr().out) == [opened, reopened]


def test_g5_a_finished_battle_can_be_replayed_after_a_nights_rest(yard):
    yard.change("Jeff", hp=5)
    yard.gm("!battle Bob vs Jeff")
    assert winners(yard.bob("attack Jeff", 20, 100)) == ["Bob"]
    assert yard.night().one(Rested).sheet.name == "Jeff"
    yard.roll()
    assert yard.gm("!replay Bob: defend, end").all(Undone, replayed=True)
    assert (yard["Jeff"].hp, yard["Jeff"].battle) == (5, 1)


def test_g5_a_record_holds_nothing_that_was_undone_under_an_earlier_seed(duel):
    duel.gm("!add Ogre beside Jeff")
    duel.bob("kick Jeff")
    duel.gm("!undo\n!undo\n!cancel")
    record = duel.game.archive[-1]
    assert record.sides == [["Bob"], ["Jeff"]] and list(record.hp) == ["Bob", "Jeff"]
