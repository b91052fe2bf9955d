import pytest

from daemon.referee.posts import FormRefused
from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.battles.night import Result
from engine.anime_wars.battles.opening import BattleOpened
from engine.anime_wars.campaign.enquiries import PlaceShown
from engine.anime_wars.campaign.followers import Parted, Recruited
from engine.anime_wars.campaign.levels import Levelled
from engine.anime_wars.characters import LeftOut
from engine.anime_wars.combat.events import RoundBegan
from engine.anime_wars.orders import Action
from engine.shared.events import SheetShown
from tests.engine.anime_wars.cases import campaign, form

STATS = ("bod", "fig", "min", "ene", "cha", "mec")


def stats(sheet):
    return [getattr(sheet, stat) for stat in STATS]


def profile(table, name):
    return table[name].profile(table.game.catalogue)


def test_a11_a_new_character_has_50c_nothing_else_and_every_derived_stat():
    table = campaign()
    said = table.post("Cy", form(Credits=900, Items="Katana", Level=9))
    assert said.one(LeftOut).fields == ["Level", "Credits", "Items"]
    kira, derived = table["Kira"], profile(table, "Kira")
    assert (kira.hp, kira.pp, kira.fp) == (kira.max_hp, kira.max_pp, kira.max_fp) == (12, 6, 1)
    assert (kira.level, kira.exp, kira.credits) == (1, 0, 50)
    assert (kira.items, kira.equipped, kira.location) == ([], [], "Crossroads")
    assert (derived.init, derived.acc, derived.eva, derived.attacks) == (7, 7, 10, 2)

    assert LeftOut not in table.post("Cy", form(BOD=1, MEC=3, Credits="50c", Items="none", Level=1))
    derived = profile(table, "Kira")
    assert (derived.vinit, derived.vacc, derived.veva) == (6, 3, 3)


def test_a_grant_of_mechanics_is_the_training_and_not_the_stat():
    table = campaign()
    table.gm("!grant Mechanics to Revan\n!grant 1 MEC to Raven")
    assert (table["Revan"].trainings, table["Revan"].mec, table["Raven"].mec) == (["Mechanics"], 3, 4)


def test_a1_a_sum_of_10_is_added_points():
    table = campaign()
    table.post("Cy", form(BOD="+2", FIG="+3", MIN=2, ENE=2, CHA=1, MEC=0))
    assert stats(table["Kira"]) == [3, 4, 3, 3, 2, 1]


@pytest.mark.parametrize("typed", ["3", "3 (+2)", "1+2", "1 + 2 = 3", "[3]", "3/4"])
def test_a1_a_stat_as_players_write_it(typed):
    table = campaign()
    table.post("Cy", form(BOD=typed))
    assert table["Kira"].bod == 3


def test_a1_every_fault_of_a_form_comes_in_one_reply():
    said = campaign().post("Cy", form(FIG=5, Alignment="?", Abilities="Keen Eye"))
    assert len(said.one(FormRefused).reasons) == 4
    assert said.refused("FIG", 5, 17, 16, "Alignment:", "weakness")


def test_a1_points_cannot_be_banked():
    assert campaign().post("Cy", form(FIG=3)).refused(15, 16, "add 1")


def test_a2_at_most_3_abilities():
    many = form(Abilities="Keen Eye, Psychic, Iron Skin, Ace Pilot", Weaknesses="Clumsy, Frail, Loner, Haunted")
    assert campaign().post("Cy", many).refused("abilities", 3, 4)


def test_a2_catalogue_abilities_and_weaknesses_take_effect():
    table = campaign()
    table.post("Cy", form(Abilities="keen eye (he sees far, very far)", Weaknesses="Clumsy - trips a lot"))
    assert (profile(table, "Kira").acc, profile(table, "Kira").eva) == (8, 9)


def test_a2_a_players_own_ability_is_for_the_gm_and_holds_a_battle():
    table = campaign()
    table.post("Cy", form(Abilities="Time Stop", Weaknesses="Clumsy"))
    assert list(table["Kira"].left_to_the_gm(table.game.catalogue)) == ["Time Stop"]
    table.gm("!approve Kira")
    assert "Kira's Time Stop" in table.gm("!battle Kira vs Goblin").one(BattleOpened).battle.held
    assert Result not in table.night()


def test_g8_orders_before_approval_are_refused():
    table = campaign()
    table.post("Cy", form())
    assert table.post("Cy", "buy a potion").refused("Kira", "approved")


def test_a16_a_second_character_comes_at_level_5_and_never_a_third():
    table = campaign()
    assert table.post("Ann", form()).refused("Revan", "level 5")
    table.change("Revan", level=5)
    table.post("Ann", form())
    table.gm("!approve Kira")
    assert table.post("Ann", form(Name="Lacus")).refused("two")
    assert table.post("Ann", "buy a potion").refused("Revan: buy a potion", "Kira: buy a potion")
    assert table.post("Ann", "Revan: give 5c to Kira").refused("Revan", "Kira", "player")
    assert table.gm("!battle Revan, Kira vs Goblin").refused("Revan", "Kira", "player")


def test_a3_a_mook_lacks_the_5_hp_and_feat_points():
    table = campaign()
    table.add("Imp", kind="mook", bod=2, ene=2)
    assert (table["Imp"].hp, table["Imp"].fp) == (5, 0)


def test_example_the_exp_table_and_a_feat_point_every_fourth_level():
    table = campaign()
    sheets = [table.game.rules.make_sheet({"name": "X", "level": n}, table.game.catalogue) for n in range(1, 9)]
    assert [sheet.next_level for sheet in sheets[:7]] == [5, 10, 15, 20, 25, 30, 35]
    assert [sheet.fp for sheet in sheets] == [1, 1, 1, 2, 2, 2, 2, 3]


def test_a4_a_level_costs_its_exp_keeps_the_surplus_and_lifts_hp_and_pp():
    table = campaign()
    table.change("Revan", exp=7, hp=5, pp=1)
    assert table.post("Ann", "level up BOD, ENE").one(Levelled).sheet.level == 2
    revan = table["Revan"]
    assert (revan.exp, revan.hp, revan.max_hp, revan.pp) == (2, 8, 15, 3)


@pytest.mark.parametrize("typed", ["FIG, FIG", "2 FIG", "fighting +2", "+1 fig and +1 fig"])
def test_a4_both_points_may_go_on_one_stat_up_to_level_plus_3(typed):
    table = campaign()
    table.change("Revan", exp=5)
    table.change("Raven", exp=5, fig=4)
    table.post("Ann", f"level up {typed}")
    assert table.post("Bo", f"level up {typed}").refused("FIG", 5)
    assert (table["Revan"].fig, table["Raven"].fig, table["Raven"].level) == (5, 4, 1)


def test_a4_no_level_without_the_exp_or_in_battle():
    table = campaign()
    assert table.post("Ann", "level up FIG, BOD").refused("5 EXP", 0)
    table.change("Revan", exp=5)
    table.gm("!battle Revan vs Goblin")
    assert table.post("Ann", "level up FIG, BOD").refused("battle 1")


def test_a14_alignment_reputation_and_affiliation_are_the_gms():
    table = campaign()
    assert table.post("Ann", "!set Revan alignment evil").refused("GM")
    table.gm(
        "!set Revan alignment evil\n!grant 2 reputation to Revan\n!set Revan clan Red Hand\n!set Revan clan Blue Fist"
    )
    assert (table["Revan"].alignment, table["Revan"].reputation, table["Revan"].affiliation) == ("evil", 2, "Blue Fist")


def test_the_gm_grants_and_takes_anything_in_the_catalogue_and_nothing_else():
    table = campaign()
    table.gm("!grant Katana, 2 potions, Fireball, Iaido, Curse, Jeep and 10c to Revan\n!take potion, curse from Revan")
    revan = table["Revan"]
    assert (revan.equipped, revan.items, revan.conditions, revan.credits) == (["Katana"], ["Potion"], [], 60)
    assert (revan.skills, revan.trainings, revan.vehicles) == (["Fireball"], ["Iaido"], ["Jeep"])
    assert table.gm("!set Revan items Excalibur").unclear("Excalibur")


def test_a_sheet_outlives_its_catalogue_entries():
    table = campaign()
    gone = {"equipped": ["Lost Sword"], "items": ["Lost Pill"], "skills": ["Lost Art"], "conditions": ["Lost Pox"]}
    table.change("Revan", **gone, vehicles=["Lost Car"], aboard="Lost Car", location="Atlantis", studying="Lost Lore")
    assert table.post("Ann", "!sheet\n!look\n!vehicles").kinds[:2] == [SheetShown, PlaceShown]
    table.gm("!grant 1c to Revan")
    assert (table["Revan"].credits, table["Revan"].equipped) == (51, ["Lost Sword"])
    table.gm("!battle Revan vs Goblin")
    assert RoundBegan in table.night(3)


def test_a15_followers_are_limited_by_cha_level_and_alignment():
    table = campaign()
    assert table.gm("!recruit Squire for Revan as Pip").refused("followers", 0)
    table.change("Revan", cha=3, alignment="evil")
    assert table.gm("!recruit Squire for Revan as Pip").refused("good", "evil")
    assert table.gm("!recruit Wolf for Revan as Fang").refused("level", 1)
    table.change("Revan", alignment="neutral")
    assert table.gm("!recruit Squire for Revan as Pip").one(Recruited).follower.leader == "Revan"


def with_follower():
    table = campaign()
    table.change("Revan", cha=3)
    table.gm("!recruit Squire for Revan as Pip")
    return table


def test_a15_a_follower_stops_at_the_leaders_level_and_leaves_once_ineligible():
    table = with_follower()
    table.change("Pip", exp=5)
    assert table.post("Ann", "Pip: level up FIG, BOD").refused("level", "Revan")
    assert table.gm("!set Revan alignment evil").one(Parted).follower == "Pip"
    assert (table["Pip"].owner_id, table["Revan"].followers) == (None, [])


def test_a15_the_leader_lists_for_a_follower_who_shares_the_exp_and_travels_along(monkeypatch):
    table = with_follower()
    table.force(monkeypatch, {"Revan": [6, 4] * 9})
    table.gm("!battle Revan, Pip vs Slime")
    said = table.post("Ann", "1-10: attack\nafter: move to Neon City\nPip:\n1-10: guard Revan")
    assert said.one(ListRead, name="Pip").order.rounds[1] == Action("guard", "Revan")
    table.night(2)
    assert (table["Pip"].exp, table["Pip"].location) == (1, "Neon City")
    assert table.post("Ann", "dismiss Pip").one(Parted).follower == "Pip"


def test_a55_beating_ones_own_follower_can_only_be_a_spar():
    assert with_follower().post("Ann", "challenge Pip").refused("spar")
