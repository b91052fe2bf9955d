from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.combat.events import Acted, Fell, Improvised, Struck
from tests.engine.anime_wars.cases import Fought, campaign, dummy, fighter, noted

TOYS = """
[vehicles.Cart]
hull = 500
armor = 2
force_shield = 1
speed = 2
strength = 5
maneuver = 1
passengers = 1

[vehicles.Gunboat]
hull = 500
crew = 2
speed = 4
maneuver = 4
weapons = ["Popgun", "Cannon"]

[vehicles.Robot]
type = ["mecha"]
hull = 500
armor = 1
strength = 8
weapons = ["Heat Saber", "Bazooka"]

[armaments.Popgun]
damage = 2
fire_system = 1
rapid_fire = 3
ammo = 4
"""


def fought(*sides, **options):
    return Fought(*sides, catalogue=TOYS, **options)


def driver(name, vehicle, orders="1-10: attack", **fields):
    return fighter(name, orders, aboard=vehicle, **fields)


def test_init_is_vinit_plus_speed_in_one_order_with_people():
    battle = fought(driver("Kira", "Cart"), fighter("Orc"))
    assert (battle["Kira"].init, battle["Orc"].init) == (3 + 3 + 2, 6)


def test_a45_evasion_is_mec_plus_maneuver_with_a_switch_for_3_more():
    def eva(**house):
        return fought(driver("Kira", "Cart", "1: ram"), fighter("Orc"), **house).blow("Orc").eva

    assert (eva(), eva(vehicle_evasion_plus_3=True)) == (4, 7)


def test_a45_piloting_needs_natural_mec_3():
    assert fought(driver("Kira", "Cart", mec=2), dummy()).did("Kira", 1) == ["disembark"]


def test_a46_armor_and_force_shield_stack_and_damage_may_be_0():
    battle = fought(driver("Kira", "Cart", "1-10: ram"), fighter("Orc", bod=1, level=900), rolls={"Orc": [6, 1, 6, 4]})
    assert [blow.harm.dealt for blow in battle.blows("Orc")[:2]] == [0, 2]


def test_a46_at_0_hull_the_crew_bails_out_next_round():
    battle = fought(driver("Kira", "Motorbike", "1: ram"), fighter("Orc", bod=11, level=90), rolls={"Orc": [6, 1]})
    assert battle.all(Fell, 1) == [Fell("Kira's Motorbike", "disabled")]
    assert (battle.did("Kira", 2), battle.blow("Orc", 2).target) == (["disembark"], "Kira")


def test_a46_below_minus_20_hull_all_aboard_are_killed():
    riders = [driver("Kira", "Motorbike", "1: ram"), driver("Lacus", "Motorbike", aboard_with="Kira")]
    battle = fought(riders, fighter("Orc", bod=32), rolls={"Orc": [6, 1]})
    assert (battle.hull("Kira's Motorbike"), battle["Kira"].hp, battle["Lacus"].hp) == (-21, -11, -11)


def test_a48_each_missing_crew_member_costs_2_to_hit_speed_and_evasion():
    battle = fought(driver("Kira", "Gunboat"), fighter("Orc", level=90))
    assert (battle.blow("Kira").acc, battle["Kira"].init, battle.blow("Orc").eva) == (3 + 1 - 2, 10 - 2, 7 - 2)


def test_a48_the_highest_mec_flies_and_a_gunner_fires_another_weapon_with_their_own():
    crew = [driver("Kira", "Gunboat", mec=2), driver("Mu", "Gunboat", aboard_with="Kira", mec=5)]
    battle = fought(crew, dummy())
    assert (battle["Mu"].piloting, battle["Kira"].init) == (True, 3 + 5 + 4)
    assert [(battle.blow(name).means, battle.blow(name).acc) for name in ("Kira", "Mu")] == [
        ("Popgun", 3),
        ("Cannon", 6),
    ]


def test_a48_the_named_pilot_flies_and_a_passenger_does_not_act():
    riders = [driver("Kira", "Jeep", seat="pilot"), driver("Mu", "Jeep", aboard_with="Kira", mec=5)]
    battle = fought(riders, dummy())
    assert (battle["Kira"].piloting, battle.blows("Mu")) == (True, [])


def test_a49_rapid_fire_spends_ammo_hit_or_miss_and_then_the_next_weapon_fires():
    battle = fought(driver("Kira", "Gunboat"), dummy())
    fired = [[blow.means for blow in battle.blows("Kira", n)] for n in (1, 2, 3)]
    assert fired == [["Popgun"] * 3, ["Popgun"], ["Cannon"]]


def test_a49_with_nothing_to_fire_a_vehicle_without_arms_dodges():
    assert fought(driver("Kira", "Cart"), fighter("Orc")).blow("Orc").eva == 4 + 4


def test_a49_mec_adds_melee_attacks_only_and_a_swap_takes_a_round():
    battle = fought(driver("Kira", "Robot", "1: attack\n2: equip Bazooka\n3-10: attack", mec=4), dummy())
    fired = [[blow.means for blow in battle.blows("Kira", n)] for n in (1, 2, 3, 7)]
    assert fired == [["Heat Saber"] * 2, [], ["Bazooka"], ["", ""]]


def test_a50_a_mecha_strikes_unarmed_with_its_strength_and_a_d4():
    battle = fought(driver("Kira", "Robot", "1: attack unarmed"), dummy(), rolls={"Kira": [6, 2]})
    assert battle.blow("Kira").harm.dealt == 8 + 2 - 3


def test_a50_a_ram_adds_maneuver_and_recoils_by_the_higher_strength_only_on_a_hit():
    battle = fought(
        driver("Kira", "Cart", "1-2: ram\n3-10: dodge"), driver("Mu", "Robot", "1-10: dodge"), rolls={"Kira": [1, 6, 2]}
    )
    assert (battle.blow("Kira").acc, battle.hull("Mu's Robot"), battle.hull("Kira's Cart")) == (4, 500 - 6, 500 - 5)


def test_a50_ramming_a_person_has_no_recoil():
    assert fought(driver("Kira", "Cart", "1-10: ram"), dummy(), otherwise=6).hull("Kira's Cart") == 500


def test_a51_a_mental_attack_goes_to_the_pilot_at_minus_4_against_min_and_armor():
    blow = fought(driver("Kira", "Cart", "1: ram"), fighter("Witch", items=["Psi Wand"]), rolls={"Witch": [6]}).blow(
        "Witch"
    )
    assert (blow.target, blow.acc, blow.eva, blow.harm.reduction) == ("Kira", 2, 4, 3 + 2)


def test_a52_only_a_mecha_blocks():
    assert fought(driver("Kira", "Robot", "1: block"), fighter("Orc")).blow("Orc").harm.reduction == 1 + 4
    assert fought(driver("Kira", "Cart", "1: block"), fighter("Orc")).did("Kira", 1) == ["dodge"]


def test_a52_a_pilot_flees_with_mec_and_takes_all_aboard():
    riders = [driver("Kira", "Cart", "1: flee", mec=4, fig=1), driver("Mu", "Cart", aboard_with="Kira")]
    battle = fought(riders, dummy(fig=3))
    assert (battle["Kira"].fled, battle["Mu"].fled) == (True, True)


def test_a52_a_feat_point_works_for_a_pilot():
    assert fought(driver("Kira", "Cart", "1: ram +fp:evasion"), fighter("Orc")).blow("Orc").eva == 2 * 3 + 1


def test_a52_boarding_and_transforming_each_take_a_round():
    kira = fighter("Kira", "1: board Strike Mecha\n2: transform\n3: attack", vehicles=["Strike Mecha"])
    battle = fought(kira, dummy())
    assert [[blow.means for blow in battle.blows("Kira", n)] for n in (1, 2, 3)] == [[], [], ["Missile Pod"] * 2]
    assert [(acted.action.verb, *acted.action.using) for acted in battle.all(Acted, 2)] == [("transform", "Strike Jet")]


def test_a25_a_vehicle_that_is_boarded_in_the_moment_of_a_blow_has_its_armor_and_the_least_evasion():
    blow = fought(fighter("Kira", "1: board Cart", vehicles=["Cart"]), fighter("Orc")).blow("Orc")
    assert (blow.target, blow.eva, blow.harm.reduction) == ("Kira's Cart", 3, 2 + 1)


def test_a24_spare_attacks_leave_a_disabled_vehicle_and_its_crew_alone():
    giant = fighter("Giant", "1: attack Kira", bod=510, fig=12, min=9)
    alone = fought(driver("Kira", "Cart"), giant)
    assert len(alone.blows("Giant", 1)) == 1
    assert "destroyed" not in [fall.how for fall in alone.all(Fell)]
    escorted = fought([driver("Kira", "Cart"), dummy()], giant)
    assert [blow.target for blow in escorted.blows("Giant", 1)[:2]] == ["Kira's Cart", "Dummy"]


def gunner(orders="1-10: attack", vehicle="Gunboat"):
    return fighter("Mu", orders, aboard=vehicle, aboard_with="Kira")


def test_a48_a_weapon_that_a_gunner_names_is_left_to_her():
    battle = fought([driver("Kira", "Gunboat"), gunner("1: attack with Popgun")], dummy())
    assert [battle.blow(name).means for name in ("Kira", "Mu")] == ["Cannon", "Popgun"]


def test_a48_a_gunner_with_no_gun_of_her_own_is_told_so_in_the_echo_and_the_result():
    table = campaign(TOYS + '[vehicles.Skiff]\nhull = 99\ncrew = 2\nweapons = ["Cannon"]')
    table.change("Revan", vehicles=["Skiff"], aboard="Skiff")
    table.change("Raven", aboard="Skiff", aboard_with="Revan")
    table.gm("!battle Revan, Raven vs Dragon")
    assert noted(table.post("Bo", "1-10: attack"), "Skiff", 1, "Raven")
    night = table.night()
    assert night.all(Improvised, actor="Raven") and not night.all(Struck, actor="Raven")


def test_a37_the_echo_says_when_a_named_vehicle_weapon_will_not_be_the_one_used():
    table = campaign(TOYS)
    table.change("Revan", vehicles=["Robot"], aboard="Robot")
    table.gm("!battle Revan vs Dragon")
    assert noted(table.post("Ann", "1-10: attack with Bazooka"), "equip Bazooka", "Heat Saber")
    assert noted(table.post("Ann", "1-10: attack with Beam Rifle"), "Robot", "Beam Rifle")
    assert table.post("Ann", "1: equip Bazooka\n2-10: attack with Bazooka").one(ListRead).cautions == []
