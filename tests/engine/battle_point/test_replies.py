"""What a player sees: the main thing first, air between the parts, and no noise."""


def test_a_result_has_the_story_then_each_side_then_the_call(yard):
    yard.gm("!grant Blind to Niko\n!battle Bob, Niko vs 2 Thugs, Ogre\n!scene -1 for rain")
    story, sides, call, rolls = yard.bob("attack Thug 1, end", 20, 100).split("\n\n")
    assert story.endswith("Thug 1 is out!\nBob saves 6 BP.")
    assert sides == "• Bob 100/100 HP · Niko 100/100 HP\n• Thug 2 40/40 HP · Ogre 100/100 HP"
    assert call.startswith("Niko's turn") and call.endswith("In force: -2 Blind, -1 rain.")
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
