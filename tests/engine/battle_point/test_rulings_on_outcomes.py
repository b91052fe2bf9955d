"""The rulings on falling, death and rewards, played through posts. A die that a test does not list rolls 1."""

import pytest

from engine.battle_point.events import Ran
from engine.courses import Ending
from engine.shared.death import Died, Dying, Revived
from engine.turns.events import Dragged, Fell, SteppedIn
from engine.turns.news import LevelGained, Mission, MissionsListed, Payout, Played, Rested, Spoils
from tests.fights import dropped, winners


def test_b15_the_hit_that_empties_hp_is_free_and_each_later_one_costs_1_lp(brawl):
    assert (brawl["Niko"].hp, brawl["Niko"].lp) == (0, 10)
    assert brawl.niko("kick Jeff").refused("Niko", "down")
    brawl.bob("end")
    brawl.jeff("attack Niko, kick Niko", 20, 10)
    assert (brawl["Niko"].hp, brawl["Niko"].lp) == (0, 8)


def test_b15_nobody_strikes_the_fallen_by_accident(yard):
    yard.change("Niko", hp=5)
    yard.gm("!battle Jeff vs Bob, Niko")
    assert dropped(yard.jeff("attack Niko, attack Niko", 20, 100, 20), "Niko", "down") == "attack Niko"
    assert yard["Niko"].lp == 10


def test_b15_healing_raises_the_fallen(brawl):
    brawl.bob("cast Heal Niko, end")
    assert brawl["Niko"].hp > 0 and brawl.turn == ("Niko", 10)


def test_b15_an_ordinary_npc_is_out_at_0_hp(yard):
    yard.gm("!battle Bob vs Thug, Ogre")
    assert yard.bob("attack Thug", 20, 100).one(Fell) == Fell("Thug", within_reach=False)
    assert dropped(yard.bob("attack Thug"), "Thug", "out") == "attack Thug"


def test_b16_dragging_needs_a_downed_ally_and_takes_both_out(brawl):
    assert brawl.bob("Bob drags Niko out of the battle.").one(Dragged) == Dragged("Bob", "Niko")
    assert brawl["Bob"].battle is None and brawl["Niko"].battle is None
    brawl.gm("!set Niko HP 9\n!battle Bob, Niko vs Ogre")
    assert dropped(brawl.bob("drag Niko"), "down") == "drag Niko"


def test_b16_a_protector_takes_the_attacks_until_the_next_turn(brawl):
    brawl.bob("protect Niko, end")
    assert brawl.jeff("attack Niko, end", 20, 50).one(SteppedIn) == SteppedIn("Bob", "Niko")
    assert (brawl["Bob"].hp, brawl["Niko"].lp) == (80, 10)
    brawl.bob("end")
    brawl.jeff("attack Niko", 20)
    assert brawl["Niko"].lp == 9


def test_b16_the_gm_can_make_protecting_a_skill(yard_with):
    yard = yard_with(protect_skill="Bodyguard")
    yard.gm("!battle Bob, Niko vs Ogre")
    assert dropped(yard.bob("protect Niko"), "Bodyguard") == "protect Niko"


@pytest.mark.parametrize(("ruthless", "lp"), [(False, 10), (True, 6)])
def test_b16_only_a_ruthless_npc_strikes_the_fallen(yard, ruthless, lp):
    yard.change("Ogre", ruthless=ruthless, orders="")
    yard.change("Niko", hp=1)
    yard.roll(otherwise=10)
    yard.gm("!battle Ogre vs Niko, Bob")
    assert (yard["Niko"].hp, yard["Niko"].lp) == (0, lp)


def test_b17_a_side_that_yields_loses(duel):
    assert duel.bob("Bob yields.").one(Played).ending == Ending("fought", ["Jeff"], round=1)


def test_b17_fleeing_takes_the_whole_turn_and_must_beat_the_best_enemy(yard):
    yard.gm("!battle Bob vs Ogre, Thug")
    assert dropped(yard.bob("kick Ogre, flee"), "whole turn") == "flee"
    yard.bob("end")
    said = yard.bob("flee", 15, 3, 15)
    assert not said.one(Ran).escaped and yard.turn == ("Bob", 10)
    assert yard.bob("flee", 16, 3, 15).one(Ran).escaped


def test_b17_hp_return_overnight_and_lp_one_a_week(yard):
    yard.change("Bob", hp=0, lp=8)
    assert Rested in yard.night() and (yard["Bob"].hp, yard["Bob"].lp) == (100, 8)
    yard.night(6)
    assert yard["Bob"].lp == 8
    yard.night()
    assert yard["Bob"].lp == 9


def test_b18_the_gm_confirms_a_players_death_or_spares_them(brawl):
    brawl.gm("!set Niko LP 1")
    brawl.bob("end")
    assert brawl.jeff("attack Niko", 20).all(Dying, name="Niko")
    assert not brawl["Niko"].dead
    brawl.gm("!spare Niko")
    assert brawl["Niko"].lp == 1
    brawl.jeff("attack Niko", 20)
    assert Died in brawl.gm("!kill Niko") and brawl["Niko"].dead


def test_b18_revival_takes_an_item_or_all_xp_and_restores_hp_and_lp(yard):
    yard.gm("!kill Niko\n!grant 99 XP to Bob")
    yard.night()
    assert yard.gm("!battle Niko vs Ogre").refused("Niko", "dead")
    assert yard.bob("revive Niko with XP").refused(100, 99)
    yard.gm("!grant 51 XP to Bob")
    yard.bob("revive Niko with XP")
    assert (yard["Niko"].hp, yard["Niko"].lp, yard["Bob"].xp) == (100, 10, 0)
    yard.gm("!kill Niko\n!grant Phoenix Feather to Niko")
    assert yard.niko("revive Niko with feather").one(Revived).means == "Phoenix Feather"
    assert yard["Niko"].items == ["Pistol"]


def test_b19_the_formula_stays_above_level_5(yard):
    yard.gm("!set Bob level 5")
    assert yard.gm("!grant 500 XP to Bob").one(LevelGained, since=5).sheet.level == 6
    yard.gm("!battle Bob vs Thug")
    assert yard.bob("attack Thug", 20, 100).one(Payout, pool="XP").throw.total == 2 and yard["Bob"].xp == 502


def test_b20_only_players_who_acted_count_the_downed_too(yard):
    yard.gm("!battle Bob, Niko, Jeff vs Ogre")
    yard.bob("kick Ogre, end")
    yard.niko("kick Ogre, end")
    yard.gm("!set Niko HP 0\n!victory Bob")
    assert [yard[name].xp for name in ("Bob", "Niko", "Jeff")] == [8, 8, 0]


def test_b20_yielding_is_no_safe_way_to_a_share(yard):
    yard.gm("!battle Bob, Niko vs Ogre")
    yard.bob("kick Ogre, yield")
    yard.niko("kick Ogre")
    assert winners(yard.gm("!victory Niko")) == ["Niko"]
    assert (yard["Bob"].xp, yard["Niko"].xp) == (0, 4)


def test_b20_one_account_counts_once(yard):
    yard.change("Niko", owner_id="Ann")
    yard.gm("!battle Bob, Niko vs Ogre")
    yard.bob("Bob: kick Ogre, end\nNiko: kick Ogre, end")
    yard.gm("!victory Bob")
    assert (yard["Bob"].xp, yard["Niko"].xp) == (4, 0)


def test_b20_a_duel_pays_only_if_the_gm_agrees(duel):
    duel.bob("kick Jeff, end")
    spoils = duel.jeff("yield").one(Spoils, payouts=[])
    assert ([sheet.name for sheet in spoils.players], [payout.throw.total for payout in spoils.withheld]) == (
        ["Bob"],
        [2],
    )
    assert duel["Bob"].xp == duel["Jeff"].xp == 0


def test_b21_a_level_takes_100_xp_more_than_the_last_and_brings_the_tables_gains(yard):
    yard.gm("!grant 299 XP to Bob")
    assert (yard["Bob"].level, yard["Bob"].max_hp) == (2, 110)
    assert LevelGained in yard.gm("!grant 1 XP to Bob") and yard["Bob"].level == 3


def test_b21_a_mission_pays_its_set_amount_to_each(yard):
    yard.gm("!mission Clear the Yard pays 60 XP")
    assert yard.bob("!missions").one(MissionsListed).missions == [Mission("Clear the Yard", 60)]
    yard.gm("!complete clear the yard by Bob and Niko")
    assert yard["Bob"].xp == yard["Niko"].lifetime_xp == 60
    assert yard.bob("!missions").one(MissionsListed).missions == []
