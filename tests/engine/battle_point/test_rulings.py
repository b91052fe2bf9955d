"""The rulings on characters, turns and actions, played through posts. A die that a test does not list rolls 1."""

import pytest

from engine.battle_point.events import CannotHit, HitRoll, Struck
from engine.turns.events import Paid
from engine.turns.news import BattleOpened, BonusAwaited, Played, SkillProposed, TemplateUsed, TurnDoubted
from tests.fights import done, dropped, still


def modifiers(said):
    return {modifier.reason: modifier.amount for modifier in said.one(HitRoll).modifiers}


def test_b1_a_new_character_has_the_templates_numbers_whatever_the_form_says(yard_with):
    yard = yard_with(hp=80)
    said = yard.post("Eve", "Name: Ebian\nHP: 500\nWeapons: sword and pistol\nItems: 2 Medkits\nSpell: Heal")
    sheet = yard["Ebian"]
    assert (sheet.hp, sheet.accuracy, sheet.armor, sheet.strength, sheet.bp, sheet.lp) == (80, 5, 12, 10, 10, 10)
    assert (sheet.items, sheet.skills) == (["Sword", "Pistol", "Medkit", "Medkit"], ["Heal"])
    assert said.one(TemplateUsed).fields == {"hp": 80}


def test_b1_a_form_is_told_of_every_item_that_the_catalogue_lacks(yard):
    said = yard.post("Eve", "Name: Ebian\nWeapons: Bazooka, Trident")
    assert said.refused("Bazooka", "Trident", "!catalogue") and yard["Ebian"] is None


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("a rifle and one knife", ["Rifle", "Knife"]),
        ("Two medkits + club", ["Medkit", "Medkit", "Club"]),
        ("medkit (2), 2x knife", ["Medkit", "Medkit", "Knife", "Knife"]),
        ("Medkit ×2", ["Medkit", "Medkit"]),
        ("Sword (Moonwhisper, old and sharp), Pistol", ["Sword", "Pistol"]),
        ("Moonwhisper (a sword)", ["Sword"]),
        ("Rifle - his father's", ["Rifle"]),
    ],
)
def test_b1_gear_is_read_as_players_list_it(yard, typed, items):
    yard.post("Eve", f"Name: Ebian\nWeapons: {typed}")
    assert yard["Ebian"].items == items


def test_b1_a_weapon_is_known_in_battle_by_its_own_name(yard):
    yard.post("Eve", "Name: Ebian\nWeapons: Pistol (Long range), Sword (Widow's Kiss)")
    yard.gm("!approve Ebian\n!battle Ebian vs Ogre")
    assert yard["Ebian"].nicknames == {"Widow's Kiss": "Sword"}
    assert done(yard.post("Eve", "Ebian attacks the Ogre with Widow's Kiss.")) == ["Sword"]


def test_b1_a_slip_in_a_lists_label_loses_nothing(yard):
    yard.post("Eve", "Name: Ebian\nWeapon: Club\nItens: medkit\nSpels: heal")
    assert (yard["Ebian"].items, yard["Ebian"].skills) == (["Club", "Medkit"], ["Heal"])


def test_b1_a_skill_may_be_described_in_brackets(yard):
    yard.post("Eve", "Name: Ebian\nSpells: Heal (moonlight, mostly), Lance (a spear of night, thrown)")
    assert (yard["Ebian"].skills, yard["Ebian"].proposed) == (["Heal"], {"Lance": "skill: a spear of night, thrown"})


@pytest.mark.parametrize(
    ("action", "left"), [("attack Jeff", 6), ("attack Jeff with Rifle", 4), ("kick Jeff", 8), ("defend", 7)]
)
def test_b2_each_action_has_its_cost_even_on_a_miss(duel, action, left):
    duel.bob(action)
    assert duel.turn == ("Bob", left)


def test_b3_unspent_bp_carry_over_up_to_twice_the_maximum(duel):
    duel.bob("kick Jeff, end")
    duel.jeff("end")
    assert duel.turn == ("Bob", 18)
    duel.bob("end")
    duel.jeff("end")
    assert duel.turn == ("Bob", 20)
    duel.gm("!cancel")
    duel.gm("!battle Bob vs Jeff")
    assert duel.turn == ("Bob", 10)


def test_b4_the_opener_is_first_and_sides_alternate(yard):
    assert yard.gm("!battle Bob, Niko vs Jeff, Ogre").one(BattleOpened).order == ("Bob", "Jeff", "Niko", "Ogre")


def test_b4_what_cannot_be_paid_is_dropped_and_named(duel):
    said = duel.bob("attack Jeff, attack Jeff, attack Jeff, kick Jeff")
    assert dropped(said, 4, "BP", 2) == "attack Jeff, kick Jeff"
    assert still(said) == "Bob"


def test_b4_a_turn_ends_when_nothing_more_can_be_paid(duel):
    duel.bob("attack Jeff, attack Jeff, kick Jeff")
    assert duel.turn == ("Jeff", 10)


def test_b4_a_turn_that_was_begun_ends_at_night(duel):
    duel.bob("kick Jeff")
    duel.night()
    assert duel.turn == ("Jeff", 10)
    assert duel["Bob"].misses == 0


def test_b4_an_npc_acts_at_once_and_repeats_its_order_while_it_can_pay(yard):
    yard.gm("!tactics Ogre punch Bob")
    assert len(yard.gm("!battle Ogre vs Bob").all(Paid, what="punch", costs={"BP": 2})) == 5


def test_b4_a_post_out_of_turn_waits_for_that_turn(duel):
    assert Paid not in duel.jeff("Jeff kicks Bob.")
    assert duel.bob("end").one(Struck, who="Jeff", using="kick", target="Bob")


def test_b4_a_waiting_post_is_asked_about_if_its_target_has_fallen(yard):
    yard.gm("!battle Bob, Niko vs Thug, Ogre")
    yard.niko("attack Thug")
    said = yard.bob("attack Thug, end", 20, 100)
    assert said.one(TurnDoubted, who="Niko") and said.asked("Thug", "attack Ogre")
    assert yard.turn == ("Niko", 10)


def test_b5_a_tie_with_armor_misses(duel):
    assert duel.bob("attack Jeff", 6).one(HitRoll, total=12, armor=12, hit=False)


def test_b5_a_house_rule_lets_ties_hit(yard_with):
    yard = yard_with(ties_hit=True)
    yard.gm("!battle Bob vs Jeff")
    assert yard.bob("attack Jeff", 6).one(HitRoll, total=12, armor=12, hit=True)


def test_b6_accuracy_is_the_characters_and_the_weapons(duel):
    assert duel.bob("attack Jeff with Rifle", 20).one(HitRoll, accuracy=5 + 2, total=27)


def test_b6_a_20_is_no_sure_hit_and_the_gm_is_warned_once(duel):
    duel.gm("!set Jeff armor 26")
    assert duel.bob("attack Jeff", 20).one(HitRoll, hit=False, possible=False)
    assert duel.heard["GMs"].one(CannotHit, who="Bob", target="Jeff")
    duel.bob("attack Jeff", 20)
    assert not duel.heard["GMs"]


def test_b7_the_range_is_the_scenes_else_the_stated_else_the_better(duel):
    duel.gm("!set Bob BP 30")
    duel.bob("end")
    duel.jeff("end")
    assert duel.bob("attack Jeff with Rifle", 20, 10).one(Struck, range="far", amount=5)
    assert duel.bob("attack Jeff with Rifle @close", 20, 10).one(Struck, range="close", amount=3)
    duel.gm("!range far")
    assert duel.bob("attack Jeff with Rifle @close", 20, 10).one(Struck, range="far", amount=5)
    assert dropped(duel.bob("attack Jeff with Sword"), "Sword", "far") == "attack Jeff with Sword"


def test_b7_no_weapon_named_is_the_last_used_else_the_first(duel):
    duel.bob("attack Jeff")
    assert (duel.fight.done, duel.turn) == (("Sword",), ("Bob", 6))
    duel.bob("attack Jeff with Pistol, end")
    duel.jeff("end")
    duel.bob("attack Jeff")
    assert (duel.fight.done, duel.turn) == (("Pistol",), ("Bob", 2 + 10 - 4))


@pytest.mark.parametrize(("percent", "damage"), [(99, 39), (1, 1), (100, 40)])
def test_b8_damage_rounds_down_and_is_at_least_1(duel, percent, damage):
    duel.bob("attack Jeff with Sword", 20, percent)
    assert duel["Jeff"].hp == 100 - damage


def test_b9_unarmed_rolls_a_d10_and_deals_a_share_of_twice_strength_or_of_the_box(duel):
    blow = duel.bob("punch Jeff", 8, 50).one(Struck)
    assert (blow.roll.throw.working, blow.roll.total, blow.amount) == ("1d10 [8]", 13, 10)
    duel.gm("!set Bob unarmed 30")
    assert duel.bob("kick Jeff", 8, 50).one(Struck).damage.working == "1d100 [50]% of Unarmed 30"
    assert duel["Jeff"].hp == 100 - 10 - 15


def test_b10_defending_adds_4_armor_once_until_the_next_turn(duel):
    assert dropped(duel.bob("defend, kick Jeff, defend, end"), "once") == "defend"
    assert duel.jeff("kick Bob, end").one(HitRoll).armor == 16
    duel.bob("end")
    assert duel.jeff("kick Bob").one(HitRoll).armor == 12


def test_b11_a_proposed_skill_is_a_question_until_the_gm_allows_it(duel):
    assert duel.bob("propose spell Ice Spear: a lance of ice").all(SkillProposed, who="Bob", name="Ice Spear")
    assert TurnDoubted in (said := duel.bob("Bob casts Ice Spear at Jeff.")) and Played not in said
    duel.gm("!allow Ice Spear for Bob: BP 3, damage 2d6+level, success: {target} freezes, for {amount}")
    assert duel.bob("Bob casts Ice Spear at Jeff.", 20, 3, 4).one(
        Struck, amount=8, text="{target} freezes, for {amount}"
    )
    assert (duel.turn, duel["Bob"].own_skills["Ice Spear"].description) == (("Bob", 7), "a lance of ice")


def test_b11_each_target_is_rolled_for_alone(yard):
    yard.gm("!allow Sweep for Bob: 4 BP, targets 2, damage 10\n!battle Bob vs Jeff, Ogre")
    yard.bob("cast Sweep Jeff and Ogre", 1, 20)
    assert (yard["Jeff"].hp, yard["Ogre"].hp) == (100, 90)


def test_b11_healing_needs_no_hit_roll_and_stops_at_maximum(duel):
    duel.gm("!set Bob HP 95")
    assert HitRoll not in duel.bob("I cast Heal on myself.", 10, 10)
    assert duel["Bob"].hp == 100


def test_b11_a_special_can_heal_the_group(yard):
    yard.gm("!grant Rally, 10 XP to Bob\n!set Bob HP 50\n!set Niko HP 60\n!battle Bob, Niko vs Ogre")
    yard.bob("Bob uses Rally.", 1, 2, 3, 4, 5, 6)
    assert (yard["Bob"].hp, yard["Niko"].hp, yard["Ogre"].hp) == (56, 75, 100)


def test_b12_a_special_costs_xp_on_a_miss_and_never_a_level(duel):
    duel.gm("!grant 100 XP to Bob")
    duel.bob("special Combust Jeff", 1)
    assert (duel["Bob"].xp, duel["Bob"].lifetime_xp, duel["Bob"].level) == (90, 100, 2)


def test_b12_a_special_is_refused_if_xp_are_short(duel):
    said = duel.bob("special Combust Jeff")
    assert dropped(said, 10, "XP", 0) == "special Combust Jeff"
    assert duel.turn == ("Bob", 10)


def test_b12_outside_battle_a_skill_costs_its_bp_in_xp(yard):
    yard.gm("!set Niko HP 50")
    assert yard.bob("cast Heal on Niko").refused("Heal", 5, "XP", 0)
    yard.gm("!grant 7 XP to Bob")
    yard.bob("cast Heal on Niko")
    assert yard["Bob"].xp == 2 and 54 <= yard["Niko"].hp <= 72


def test_b13_only_the_gm_gives_a_bonus_of_up_to_2_for_one_special(duel):
    duel.gm("!grant 20 XP to Bob")
    assert duel.bob("!bonus Bob +2").refused("GM")
    assert duel.gm("!bonus Bob +3").refused(0, 2)
    duel.gm("!bonus Bob +2")
    assert modifiers(duel.bob("special Combust Jeff, end")) == {"role-play": 2}
    duel.jeff("end")
    assert modifiers(duel.bob("special Combust Jeff")) == {}


def test_b13_specials_may_wait_for_the_bonus_until_the_cut_off(yard_with):
    yard = yard_with(specials_wait=True)
    yard.gm("!grant 20 XP to Bob\n!battle Bob vs Ogre")
    assert Paid not in yard.bob("special Combust Ogre, end")
    assert yard.heard["GMs"].one(BonusAwaited).who == "Bob"
    assert modifiers(yard.gm("!bonus Bob +1")) == {"role-play": 1}
    yard.bob("special Combust Ogre, end")
    assert yard.night(3).one(Paid, what="Combust", costs={"BP": 8, "XP": 10})


def test_b14_modifiers_from_gear_conditions_and_the_scene_add_up_but_prose_adds_nothing(duel):
    duel.gm("!grant Scope, Blurry Vision to Bob\n!scene -2 for dark room\n!modifier Bob +3 for high ground")
    said = duel.bob("Bob attacks Jeff with his rifle (+5 for my lucky hat)", 10, 100)
    assert modifiers(said) == {"Scope": 2, "Blurry Vision": -1, "high ground": 3, "dark room": -2}
    assert said.one(HitRoll).total == 7 + 10 + 2 - 1 + 3 - 2
    assert duel["Jeff"].hp == 50
    duel.gm("!scene 0 for dark room")
    assert modifiers(duel.bob("attack Jeff with Sword", 10)) == {"Blurry Vision": -1, "high ground": 3}


def test_b14_a_skills_modifier_wears_off(duel):
    duel.gm("!grant Flash to Bob")
    duel.bob("cast Flash Jeff, end", 20)
    for dazzled in ({"Flash": -2}, {"Flash": -2}, {}):
        assert modifiers(duel.jeff("kick Bob, end")) == dazzled
        duel.bob("end")
