"""What a player sees: the main thing first, air between the parts, and no noise."""

import pytest


def test_a_result_has_the_story_then_each_side_then_the_call(yard):
    yard.gm("!grant Blind to Niko\n!battle Bob, Niko vs 2 Thugs, Ogre\n!scene -1 for rain")
    story, sides, call, rolls = yard.bob("attack Thug 1, end", 20, 100).split("\n\n")
    assert story.endswith("Thug 1 is out!\nBob saves 6 BP.")
    assert sides == "• Bob 100/100 HP · Niko 100/100 HP\n• Thug 2 40/40 HP · Ogre 100/100 HP"
    assert call.startswith("Niko's turn") and call.endswith("In force: -2 to hit (Blind), -1 to hit (rain).")
    assert rolls.startswith("Rolls")


def test_a_turn_without_dice_has_no_rolls_and_an_npc_keeps_its_savings_to_itself(yard):
    yard.gm("!battle Bob vs Ogre")
    said = yard.bob("defend, end")
    assert "Bob saves 7 BP" in said and "Ogre saves" not in said and "Rolls" not in said


def test_a_change_to_a_fighters_sheet_is_told_once(duel):
    assert duel.gm("!set Bob HP 7") == "The GM changed Bob's sheet: HP 100 → 7\n"


def test_the_reply_to_a_form_opens_with_its_outcome(yard):
    assert yard.post("Eve", "Name: Ebian\nHP: 500\nWeapon: Club").startswith("Ebian is registered")


def test_the_gm_can_list_the_bestiary(yard):
    assert "• Thug, level 1: HP 40/40" in yard.gm("!bestiary")


def test_a_run_of_blows_is_one_sentence(duel):
    said = duel.bob("punch Jeff, punch Jeff, punch Jeff", 10, 50, 1, 10, 100)
    assert "Bob punches at Jeff three times, and hits for 10 and 20." in said


def test_a_round_is_named_only_where_it_begins(yard):
    yard.gm("!battle Bob vs Ogre, Jeff")
    assert "Round 1" not in yard.bob("end turn")


def test_the_last_life_point_has_a_line_of_its_own(brawl):
    brawl.gm("!set Niko LP 1")
    brawl.bob("end turn")
    said = brawl.jeff("attack Niko, attack Bob", 20, 100)
    assert "\n» Niko has 0 LP left!\n" in said and "!kill Niko" in said


def test_a_result_names_those_who_are_out(yard):
    yard.change("Ogre", hp=1)
    yard.gm("!battle Bob vs Ogre")
    assert "• Out: Ogre" in yard.bob("attack Ogre", 20, 100)


def test_a_heal_outside_battle_is_told_once(yard):
    yard.change("Bob", hp=5, items=["Medkit"])
    assert yard.bob("use Medkit").count("uses Medkit") == 1


def test_a_record_is_not_offered_before_it_can_be_had(duel):
    duel.bob("attack Jeff")
    assert "once the battle is over, post !record 1" in duel.gm("!undo")


def test_a_sheet_shows_what_its_player_calls_a_thing(yard):
    assert "• Sword (Moonwhisper): 4 BP" in yard.post("Kim", "Name: Kira\nWeapons: Sword (Moonwhisper)")


def test_a_mission_may_be_completed_by_everyone(yard):
    yard.gm("!mission Clear the Yard pays 50 XP\n!complete Clear the Yard by everyone")
    assert [yard[name].xp for name in ("Bob", "Niko", "Jeff", "Ogre")] == [50, 50, 50, 0]


def test_the_rolls_show_every_part_of_a_blow(duel):
    duel.gm("!grant Scope to Bob\n!scene -2 for dark room")
    said = duel.bob("attack Jeff with Rifle, punch Jeff", 10, 100, 1)
    assert "Rifle: 6 BP" in said and "Still Bob's turn: 2 BP left" in said
    assert "Accuracy 7 + 1d20 [10] +2 Scope -2 dark room = 17 against Armor 12, a hit" in said
    assert "Far damage 1d100 [100]% of 50 = 50" in said and "= 4 against Armor 12, a miss" in said


def test_a_special_speaks_in_its_own_words(duel):
    duel.gm("!grant 20 XP to Bob")
    said = duel.bob("special Combust Jeff, end", 20, 5, 5, 5, 5, 5, 5)
    assert "Jeff bursts into flame under the stare of Bob, and loses 31 HP!" in said
    duel.jeff("end")
    assert "Jeff feels the heat gather, and dives clear" in duel.bob("special Combust Jeff", 1)


def test_what_is_not_done_is_named_with_its_reason(duel):
    said = duel.bob("attack Jeff, attack Jeff, attack Jeff, kick Jeff")
    assert "Not done: attack Jeff, kick Jeff (it costs 4 BP, and 2 are left)" in said


def test_a_reading_is_shown_with_what_cannot_be_done(yard_with):
    yard = yard_with(mend_minutes=10)
    yard.gm("!battle Bob vs Jeff")
    said = yard.bob("Bob unleashed Combust on Jeff.")
    assert "I read Bob's turn as special Combust on Jeff" in said and "cannot be done: Combust costs 10 XP" in said


@pytest.mark.parametrize(
    ("posts", "told"),
    [
        ("!set Bob level 5\n!grant 500 XP to Bob", "written for levels 1 to 5"),
        ("!allow Zap for Bob: 4 BP, 3d10 + 2 damage", "Bob learns Zap: 4 BP, damage 3d10 + 2"),
        ("!mission Clear the Yard pays 60 XP", "Clear the Yard: 60 XP"),
        ("!battle Bob, Niko vs Jeff, Ogre", "Turn order: Bob, Jeff, Niko, Ogre"),
    ],
)
def test_the_gm_is_told_what_follows(yard, posts, told):
    assert told in yard.gm(posts)


def test_a_duels_winner_is_given_the_line_that_would_pay(duel):
    duel.bob("kick Jeff, end")
    assert "!grant 2 XP to Bob" in duel.jeff("yield")


def test_a_sheet_says_what_has_left_the_catalogue(yard):
    yard.change("Bob", items=["Gone"])
    assert "Gone: no longer in the catalogue" in yard.bob("!sheet")


def test_b22_the_rules_post_credits_the_authors(yard):
    said = yard.bob("!rules")
    assert "Natooken and Insyder/Ebian Akushitsu" in said and "free to be used by all" in said
