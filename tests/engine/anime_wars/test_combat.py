"""Everybody here has 3 in each stat unless a case says otherwise: HP 12, PP 6, Init 6, Acc 6 and Eva 9."""

from engine.anime_wars.combat.events import Afflicted, Contested, Fell
from engine.anime_wars.orders import STRONGEST, Action, BattleList
from tests.engine.anime_wars.cases import Fought, dummy, fighter


def test_a27_acc_and_a_d6_must_be_above_eva():
    fought = Fought(fighter("Revan"), dummy(), rolls={"Revan": [1, 2]})
    assert [(blow.acc + blow.roll, blow.eva, blow.hit) for blow in fought.blows("Revan")[:2]] == [
        (7, 7, False),
        (8, 7, True),
    ]


def test_a27_a_six_always_hits():
    assert Fought(fighter("Revan"), dummy(fig=30), rolls={"Revan": [6]}).blow("Revan").hit


def test_a29_damage_is_stat_weapon_and_d4_less_stat_and_armor():
    fought = Fought(fighter("Revan", items=["Katana"]), dummy(items=["Shield"]), rolls={"Revan": [6, 4]})
    harm = fought.blow("Revan").harm
    assert (harm.score, harm.weapon, harm.roll, harm.reduction, harm.dealt) == (3, 2, 4, 3 + 1, 5)


def test_a29_each_type_of_damage_has_its_own_stat():
    def dealt(weapon):
        revan = fighter("Revan", items=[weapon], bod=5, ene=6, min=7)
        return Fought(revan, dummy(bod=1, ene=3, min=5), rolls={"Revan": [6, 1]}).blow("Revan").harm.dealt

    assert (dealt("Katana"), dealt("Laser Pistol"), dealt("Psi Wand")) == (5 + 2 + 1 - 1, 6 + 2 + 1 - 3, 7 + 1 + 1 - 5)


def test_a29_a_hit_does_at_least_1_even_through_a_block():
    assert Fought(fighter("Revan"), fighter("Orc", "1-10: block")).blow("Revan").harm.dealt == 1


def test_a29_a_skill_rolls_to_hit_unless_its_entry_says_not():
    revan = fighter("Revan", "1: cast Fireball\n2: cast Magic Missile", skills=["Fireball", "Magic Missile"])
    fought = Fought(revan, dummy())
    assert (fought.blow("Revan", 1).hit, fought.blow("Revan", 2).hit, fought["Revan"].pp) == (False, True, 2)


def test_the_highest_init_acts_first():
    fought = Fought(fighter("Revan", hp=1), fighter("Orc", hp=1, min=4), otherwise=6)
    assert (fought.end.winner, fought.blows("Revan")) == (1, [])


def test_a25_equal_init_strikes_at_once_and_both_can_fall():
    fought = Fought(fighter("Revan", hp=1), fighter("Orc", hp=1), otherwise=6)
    assert (fought.end.over, fought.end.winner) == (True, None)


def test_a25_a_feint_does_not_help_a_blow_struck_at_the_same_time():
    fought = Fought([fighter("Revan", "1: feint Dummy"), fighter("Raven")], dummy(), rolls={"Revan": [6, 1]})
    assert [fought.blow("Raven", n).eva for n in (1, 2)] == [7, 3]


def test_a25_in_a_tie_spare_attacks_move_on_from_whom_ones_own_blows_have_felled():
    goblins = [fighter(f"Goblin {n}", "1: attack Revan", hp=1) for n in (1, 2)]
    fought = Fought(fighter("Revan", fig=4, min=2), goblins, otherwise=6)
    assert [blow.target for blow in fought.blows("Revan", 1)] == ["Goblin 1", "Goblin 2"]
    assert [len(fought.blows(f"Goblin {n}")) for n in (1, 2)] == [1, 1]


def test_a25_in_a_tie_nobody_sees_the_others_blows():
    fought = Fought([fighter("Revan"), fighter("Raven")], [dummy("Straw", hp=1), dummy()], otherwise=6)
    assert [fought.blow(name).target for name in ("Revan", "Raven")] == ["Straw", "Straw"]


def test_a25_in_a_tie_a_spare_attack_gets_past_the_guard_whom_it_has_felled():
    goblins = [fighter("Chief"), fighter("Goblin", "1: guard Chief", hp=1)]
    fought = Fought(fighter("Revan", fig=4, min=2), goblins, otherwise=6)
    assert [blow.target for blow in fought.blows("Revan", 1)] == ["Goblin", "Chief"]


def test_a28_every_4_fig_gives_another_attack():
    assert [len(Fought(fighter("Revan", fig=fig), dummy()).blows("Revan", 1)) for fig in (3, 4, 7, 8)] == [1, 2, 2, 3]


def test_a28_extra_casts_are_asked_for_and_paid_for():
    revan = fighter("Revan", "1: cast Fireball\n2: cast Fireball (3 casts)", skills=["Fireball"], min=4, fig=4, ene=9)
    fought = Fought(revan, dummy())
    assert ([len(fought.blows("Revan", n)) for n in (1, 2)], fought["Revan"].pp) == ([1, 2], 18 - 3 * 2)


def test_a26_a31_a_block_holds_from_the_rounds_start_with_eva_3_and_4_more_reduction():
    blow = Fought(fighter("Revan", "1: block"), fighter("Orc", min=9)).blow("Orc")
    assert (blow.eva, blow.harm.reduction) == (3, 7)


def test_a31_a_block_does_not_stop_mental_damage():
    assert Fought(fighter("Revan", "1: block"), fighter("Orc", items=["Psi Wand"])).blow("Orc").harm.reduction == 3


def test_a31_nothing_raises_a_fixed_3():
    assert (
        Fought([fighter("Revan", "1: block"), fighter("Raven", "1: aid Revan eva")], fighter("Orc")).blow("Orc").eva
        == 3
    )


def test_a31_the_floors_hold_after_all_modifiers():
    orc = fighter("Orc", "1: feint Revan\n2: intimidate Revan\n3: attack", min=9)
    fought = Fought(fighter("Revan", fig=1, min=1, level=50), [orc, fighter("Imp")], rolls={"Orc": [6, 1, 6, 1]})
    assert (fought.blow("Imp", 1).eva, fought.blow("Revan", 2).acc) == (3, 0)


def test_a_dodge_adds_4_to_evasion_for_its_round():
    fought = Fought(fighter("Revan", "1: dodge\n2: attack"), fighter("Orc", min=4))
    assert ([fought.blow("Orc", n).eva for n in (1, 2)], fought.blows("Revan", 1)) == ([13, 9], [])


def test_a32_a_feint_lasts_through_the_next_round_helps_allies_and_does_not_stack():
    revan = fighter("Revan", "1-2: feint Dummy\n3-10: dodge", min=4)
    fought = Fought([revan, fighter("Raven")], dummy(fig=9), rolls={"Revan": [6, 1, 6, 1]})
    assert [fought.blow("Raven", n).eva for n in (1, 2, 3, 4)] == [11, 11, 11, 15]


def test_g7_a_tied_contest_goes_to_the_defender():
    [feint] = Fought(fighter("Revan", "1: feint Dummy"), dummy()).all(Contested, 1)
    assert (feint.score, feint.roll, feint.against, feint.won) == (3, 1, [("Dummy", 3, 1)], False)


def test_a32_reputation_adds_to_intimidate_which_takes_4_off_acc():
    fought = Fought(fighter("Revan", "1: intimidate Orc", reputation=1, min=4), fighter("Orc"))
    assert [fought.blow("Orc", n).acc for n in (1, 2, 3)] == [2, 2, 6]


def test_a33_aid_stacks_and_lasts_one_round():
    helpers = [fighter(name, "1: aid Revan acc\n2: aid Revan eva\n3: dodge") for name in ("Raven", "Kira")]
    fought = Fought([fighter("Revan"), *helpers], fighter("Orc", "1-10: attack Revan", level=90))
    assert [(fought.blow("Revan", n).acc, fought.blow("Orc", n).eva) for n in (1, 2, 3)] == [(10, 9), (6, 13), (6, 9)]


def test_a33_aid_ends_when_the_helper_falls():
    heroes = [fighter("Revan"), fighter("Raven", "1: aid Revan acc", hp=1)]
    assert Fought(heroes, fighter("Orc", "1: attack Raven", min=4), rolls={"Orc": [6]}).blow("Revan").acc == 6


def test_a34_a_guard_takes_the_blow_at_eva_3_until_the_guard_falls():
    heroes = [fighter("Revan"), fighter("Raven", "1: guard Revan", hp=1, bod=4)]
    first, second = Fought(heroes, fighter("Orc", "1: attack Revan", fig=4)).blows("Orc", 1)
    assert (first.target, first.eva, first.harm.reduction, second.target) == ("Raven", 3, 4, "Revan")


def test_a34_the_faster_guard_goes_first_and_a_blow_is_redirected_once():
    heroes = [
        fighter("Revan"),
        fighter("Raven", "1: guard Revan"),
        fighter("Kira", "1: guard Revan", min=4),
        fighter("Lacus", "1: guard Kira"),
    ]
    assert Fought(heroes, fighter("Orc", "1: attack Revan")).blow("Orc").target == "Kira"


def test_a34_an_area_effect_is_not_redirected():
    witch = fighter("Witch", "1: cast Chain Lightning", skills=["Chain Lightning"])
    fought = Fought([fighter("Revan"), fighter("Raven", "1: guard Revan")], witch)
    assert [blow.target for blow in fought.blows("Witch", 1)] == ["Revan", "Raven"]


def test_a35_a_leader_lifts_as_many_allies_as_their_cha_but_not_themself():
    allies = [fighter(name) for name in ("Ai", "Bea", "Cy", "Dee")]
    fought = Fought([fighter("Revan", "1: lead acc\n2: attack"), *allies], dummy())
    assert [fought.blow(name, 2).acc for name in ("Revan", "Ai", "Bea", "Cy", "Dee")] == [6, 7, 7, 7, 6]


def test_a35_a_side_has_one_leader_the_highest_cha():
    heroes = [fighter("Revan", "1: lead acc"), fighter("Raven", "1: lead acc", cha=6), fighter("Kira")]
    assert Fought(heroes, dummy()).blow("Kira", 2).acc == 8


def test_a35_leading_needs_cha_3():
    fought = Fought([fighter("Revan", "1: lead acc", cha=2), fighter("Raven")], dummy())
    assert (len(fought.blows("Revan", 1)), fought.blow("Raven", 2).acc) == (1, 6)


def test_a35_a44_silence_ends_leadership_and_poison_does_not():
    def acc_after(skill):
        witch = fighter("Witch", f"1: dodge\n2: cast {skill} Revan\n3: dodge", skills=[skill])
        fought = Fought([fighter("Revan", "1: lead acc"), fighter("Raven")], witch, rolls={"Witch": [6]})
        return fought.blow("Raven", 3).acc

    assert (acc_after("Hush"), acc_after("Toxic Bite")) == (6, 7)


def test_a8_allies_suffer_the_worse_of_negative_leadership_and_followers_once():
    revan = fighter("Revan", cha=1, weaknesses=["Abrasive", "Loner"])
    fought = Fought([fighter("Raven"), revan], fighter("Orc"))
    assert (fought.blow("Raven").acc, fought.blow("Orc").eva, fought.blow("Revan").acc) == (4, 7, 6)


def test_a36_one_roll_must_beat_every_enemy_and_a_failure_costs_the_round():
    fought = Fought(
        fighter("Revan", "1-2: flee"), [dummy(fig=3), dummy("Doll", fig=3)], rolls={"Revan": [4, 1, 4, 4, 3, 3]}
    )
    assert [[flight.won for flight in fought.all(Contested, n)] for n in (1, 2)] == [[False], [True]]
    assert fought.end.winner == 1


def test_a30_two_weapons_give_one_more_attack_and_minus_4_on_all_only_when_ordered():
    revan = fighter("Revan", "1: attack with two weapons\n2: attack", items=["Katana", "Rusty Dagger"], fig=4)
    fought = Fought(revan, dummy())
    assert [(b.means, b.acc) for b in fought.blows("Revan", 1)] == [("Katana", 3), ("Katana", 3), ("Rusty Dagger", 3)]
    assert [b.acc for b in fought.blows("Revan", 2)] == [7, 7]


def test_a30_two_weapons_bonuses_do_not_stack():
    assert Fought(fighter("Revan", items=["Short Sword", "Short Sword"]), dummy())["Revan"].init == 7


def test_a30_a_shield_is_no_weapon():
    revan = fighter("Revan", "1: attack with two weapons", items=["Katana", "Shield"])
    assert [blow.acc for blow in Fought(revan, dummy()).blows("Revan", 1)] == [6]


def test_a37_changing_weapons_takes_a_round_and_until_then_the_held_one_is_used():
    orders = "1: attack with Laser Pistol\n2: equip Laser Pistol\n3: attack"
    fought = Fought(fighter("Revan", orders, items=["Katana", "Shield", "Laser Pistol"]), dummy())
    assert [[blow.means for blow in fought.blows("Revan", n)] for n in (1, 2, 3)] == [["Katana"], [], ["Laser Pistol"]]
    assert set(fought["Revan"].sheet.equipped) == {"Laser Pistol", "Shield"}


def test_a37_armor_cannot_be_changed_in_battle():
    fought = Fought(fighter("Revan", "1: equip Plate Armor", equipped=[], items=["Plate Armor"]), dummy())
    assert fought["Revan"].sheet.equipped == []


def test_a24_a37_an_item_takes_the_round_and_with_none_left_one_attacks():
    fought = Fought(fighter("Revan", "1-2: use Potion", items=["Potion"], hp=2), dummy())
    assert (fought["Revan"].hp, len(fought.blows("Revan", 1)), len(fought.blows("Revan", 2))) == (7, 0, 1)


def test_example_a38_a_feat_point_doubles_revans_damage_of_4_to_8_on_the_first_attack():
    fought = Fought(fighter("Revan", "1: attack +fp:damage", bod=4, fig=4), dummy(bod=0), rolls={"Revan": [6, 1, 6, 1]})
    assert [blow.harm.dealt for blow in fought.blows("Revan", 1)] == [8 + 1, 4 + 1]


def test_a38_it_is_spent_even_on_a_miss_and_never_with_a_skill():
    assert Fought(fighter("Revan", "1: attack +fp:damage"), dummy())["Revan"].fp == 0
    assert Fought(fighter("Revan", "1: cast Fireball +fp:damage", skills=["Fireball"]), dummy())["Revan"].fp == 1


def test_a39_a_feat_point_adds_4_to_one_roll():
    fought = Fought(fighter("Revan", "1-2: attack +fp:check", fig=4), dummy())
    assert [blow.acc for blow in fought.blows("Revan")[:3]] == [11, 7, 7]
    assert Fought(fighter("Revan", "1: flee +fp:check"), dummy(fig=6))["Revan"].fled


def test_example_a39_a_feat_point_doubles_revans_evasion_of_7_to_14_for_a_round():
    fought = Fought(fighter("Revan", "1: attack +fp:evasion", fig=2, min=2), fighter("Orc"))
    assert [fought.blow("Orc", n).eva for n in (1, 2)] == [14, 7]


def test_a39_gear_and_a_dodge_are_added_after_the_doubling():
    revan = fighter("Revan", "1: dodge +fp:evasion", fig=2, min=2, items=["Wooden Staff"])
    assert Fought(revan, fighter("Orc")).blow("Orc").eva == 14 + 1 + 4


def test_a40_a_feat_point_restores_the_level_up_to_half_the_maximum_once_a_day_beside_the_action():
    fought = Fought(fighter("Revan", "1: attack +fp:pp\n2: attack +fp:hp", level=8, hp=1, pp=0), dummy())
    assert (fought["Revan"].pp, fought["Revan"].hp, fought["Revan"].fp, len(fought.blows("Revan", 1))) == (3, 1, 2, 1)


def test_a3_a_mook_has_no_feat_points():
    assert Fought(fighter("Imp", "1: attack +fp:check", kind="mook"), dummy()).blow("Imp").acc == 6


def test_a41_minus_10_is_out_and_minus_11_is_dead():
    def fall(bod):
        return Fought(fighter("Orc", bod=bod, min=4), fighter("Revan", hp=1), rolls={"Orc": [6, 1]}).all(Fell)

    assert (fall(13), fall(14)) == ([Fell("Revan", "out")], [Fell("Revan", "dead")])


def test_a41_healing_wakes_the_fallen_for_the_next_round():
    heroes = [fighter("Revan", hp=-1), fighter("Raven", "1: cast Heal Revan", skills=["Heal"], min=4)]
    fought = Fought(heroes, dummy())
    assert (fought["Revan"].hp, len(fought.blows("Revan", 1)), len(fought.blows("Revan", 2))) == (4, 0, 1)


def test_a39_one_who_fell_with_doubled_evasion_wakes_without_it():
    revan = fighter("Revan", "1: attack +fp:evasion", hp=1)
    raven = fighter("Raven", "1: dodge\n2: cast Heal Revan", skills=["Heal"], min=9)
    fought = Fought([revan, raven], fighter("Orc", "1-10: attack Revan", min=4), rolls={"Orc": [6]})
    assert [(blow.target, blow.eva) for blow in fought.blows("Orc")[:2]] == [("Revan", 18), ("Revan", 9)]


def test_a24_with_no_target_named_the_last_one_else_the_first():
    fought = Fought(fighter("Revan", "1: attack\n2: attack Doll\n3: attack"), [dummy(), dummy("Doll")])
    assert [fought.blow("Revan", n).target for n in (1, 2, 3)] == ["Dummy", "Doll", "Doll"]


def test_a24_spare_attacks_go_to_the_first_standing_enemy():
    fought = Fought(fighter("Revan", "1: attack Doll", fig=4), [dummy(), dummy("Doll", hp=1)], otherwise=6)
    assert [blow.target for blow in fought.blows("Revan", 1)] == ["Doll", "Dummy"]


def test_a24_spare_attacks_stay_with_the_strongest_until_it_falls():
    revan = fighter("Revan", fig=4, abilities=["Regeneration"], tactics=BattleList({1: Action("attack", STRONGEST)}))
    fought = Fought(revan, [dummy(hp=20), dummy("Doll", hp=19)], otherwise=6)
    assert [blow.target for blow in fought.blows("Revan", 1)] == ["Dummy", "Dummy"]


def test_a24_without_pp_one_attacks_and_without_an_ally_one_blocks():
    revan = fighter("Revan", "1: cast Fireball\n2: guard Raven", skills=["Fireball"], pp=1)
    fought = Fought([revan, fighter("Raven", hp=0)], dummy())
    assert (fought.blow("Revan").means, fought.did("Revan", 2)) == ("", ["block"])


def test_a23_the_first_true_conditional_that_can_be_paid_for_replaces_the_action():
    orders = "1-10: attack\nif hp<5: use Potion\nif hp<9: dodge"
    fought = Fought(fighter("Revan", orders, items=["Potion"], hp=1), dummy())
    assert (fought.did("Revan", 1), fought.did("Revan", 2), fought["Revan"].sheet.items) == (["use"], ["dodge"], [])
    broke = fighter("Revan", "if hp<5: cast Heal Revan\nif hp<9: dodge", skills=["Heal"], pp=0, hp=1)
    assert Fought(broke, dummy()).did("Revan", 1) == ["dodge"]


def test_a23_below_5_is_strict():
    at_4, at_5 = (Fought(fighter("Revan", "if hp<5: dodge", hp=hp), dummy()) for hp in (4, 5))
    assert (at_4.did("Revan", 1), at_5.did("Revan")) == (["dodge"], [])


def test_a23_only_so_many_conditionals_count():
    assert Fought(fighter("Revan", "if pp<1: block\nif hp<99: dodge"), dummy(), conditionals=1).did("Revan") == []


def test_a3_an_npc_without_tactics_attacks_a_random_standing_enemy():
    fought = Fought(fighter("Orc", kind="npc"), [dummy(), dummy("Doll")], rolls={"Orc": [2, 1, 1, 1]})
    assert [fought.blow("Orc", n).target for n in (1, 2)] == ["Doll", "Dummy"]


def test_a15_a_follower_without_a_list_attacks_its_leaders_target():
    heroes = [fighter("Revan", "1-10: attack Doll"), fighter("Pip", kind="npc", leader="Revan", min=4)]
    assert Fought(heroes, [dummy(), dummy("Doll")]).blow("Pip").target == "Doll"


def test_a19_any_number_of_sides_fight_until_one_stands():
    sides = fighter("Revan", min=5), fighter("Orc", hp=1), fighter("Elf", hp=1, min=1)
    fought = Fought(*sides, rolls={"Revan": [6, 1, 6, 1]})
    assert (fought.end.winner, fought.end.round) == (0, 2)


def under(skill, orders="1-10: attack", **fields):
    witch = fighter("Witch", f"1: cast {skill} Revan\n2-10: dodge", skills=[skill], min=4)
    return Fought(fighter("Revan", orders, **fields), witch, rolls={"Witch": [6]})


def test_a44_poison_hurts_at_each_rounds_end_until_it_runs_out():
    assert under("Toxic Bite")["Revan"].hp == 12 - 1 - 3


def test_a44_sleep_and_paralysis_skip_actions():
    for skill in ("Lullaby", "Stun Bolt"):
        assert [len(under(skill).blows("Revan", n)) for n in (1, 2, 3)] == [0, 0, 1]


def test_a44_silence_bars_skills_and_rage_forces_attacks():
    assert under("Hush", "2: cast Fireball", skills=["Fireball"])["Revan"].pp == 6
    assert len(under("Provoke", "1-10: block").blows("Revan", 2)) == 1


def test_an_immunity_keeps_a_condition_off():
    assert under("Lullaby", items=["Jade Amulet"]).all(Afflicted) == [Afflicted("Revan", "Sleep", "resisted")]


def test_example_a7_ravens_plus_1_energy_counts_for_damage_but_leaves_pp_at_6():
    fought = Fought(fighter("Raven", items=["Spirit Ring", "Laser Pistol"]), dummy(), otherwise=6)
    assert (fought.blow("Raven").harm.score, fought["Raven"].sheet.max_pp, fought["Raven"].hp) == (4, 6, 12)


def test_a7_a_fig_bonus_counts_for_acc_and_gives_no_extra_attack():
    ring = '[items."Ring"]\nbonus = { fig = 1 }'
    fought = Fought(fighter("Revan", items=["Ring"]), dummy(), catalogue=ring)
    assert [blow.acc for blow in fought.blows("Revan", 1)] == [7]
