"""Life between battles."""

import pytest

from engine.anime_wars.campaign.belongings import Receipt
from engine.anime_wars.campaign.days import FeatsRefilled, Rested
from engine.anime_wars.campaign.enquiries import PlaceShown
from engine.anime_wars.campaign.feats import CheckRolled
from engine.anime_wars.campaign.healing import Tended
from engine.anime_wars.campaign.training import Enrolled, Learnt
from engine.anime_wars.campaign.travel import Arrived, SetOut
from engine.anime_wars.campaign.workshop import WorkBegun, WorkDone
from engine.dice import face
from engine.shared.death import Revived
from engine.shared.offers import OfferRevised
from engine.table_dice import Seal
from tests.engine.anime_wars.cases import campaign


@pytest.fixture
def table():
    return campaign()


def test_a_refusal_gives_the_rule_and_changes_nothing(table):
    table.change("Revan", credits=35)
    assert table.post("Ann", "buy a katana").refused("Katana", "40c", "35c")
    assert (table["Revan"].credits, table["Revan"].equipped) == (35, [])


@pytest.mark.parametrize(
    "story",
    [
        "Revan thinks about buying a katana.",
        "I buy some time with a well-placed joke.",
        "I train my eyes on the horizon.",
        "I travel light, as I always have.",
        "Drop it!",
        "Look at that!",
        '"I accept," he says.',
        "I use the last of my strength to stand.",
    ],
)
def test_story_is_left_alone(table, story):
    assert table.post("Ann", story) == ""


def test_a9_barter_is_5_credits_for_each_3_cha_with_a_floor_that_raises_nothing(table):
    table.change("Revan", cha=6)
    assert table.post("Ann", "buy a katana, a potion and a rice ball").one(Receipt).credits == 38  # 30 + 5 + 3


def test_a9_selling_gives_half_plus_barter_and_never_more_than_buying_costs(table):
    table.change("Revan", cha=3, items=["Katana", "Potion"])
    assert table.post("Ann", "sell my katana").one(Receipt).credits == 25
    assert table.post("Ann", "sell potion").one(Receipt).credits == 5


def test_a8_a9_negative_barter_works_against_you_and_a_shop_can_opt_out(table):
    table.change("Revan", weaknesses=["Gullible"])
    assert table.post("Ann", "buy a potion").one(Receipt).credits == 20
    table.change("Revan", location="Whispering Woods")
    assert table.post("Ann", "buy a potion").one(Receipt).credits == 10


def test_a10_equipped_items_are_free_the_rest_count_against_bod_and_a_bag_adds_room(table):
    table.change("Revan", bod=1, credits=200)
    table.post("Ann", "buy a katana, a leather jacket and a potion")
    assert table.post("Ann", "buy a potion").refused("carry", 1)
    table.post("Ann", "buy a satchel and 2 potions")
    assert (table["Revan"].items, table["Revan"].profile(table.game.catalogue).carry) == (["Potion"] * 3, 3)
    assert table.post("Ann", "sell satchel").refused("carry", 1)


def test_a10_a_two_handed_weapon_fills_both_hands_and_gloves_fill_one(table):
    table.change("Revan", equipped=["Katana", "Duelling Gloves"], items=["Battle Axe"])
    table.post("Ann", "equip battle axe")
    assert (table["Revan"].equipped, sorted(table["Revan"].items)) == (["Battle Axe"], ["Duelling Gloves", "Katana"])
    assert table.post("Ann", "equip katana and battle axe").refused("slot")
    table.post("Ann", "unequip axe")
    assert table["Revan"].equipped == []


def test_a_shop_sells_only_its_stock_and_says_where_to_go(table):
    assert table.post("Ann", "buy a grenade").refused("Grenade", "travel to Neon City")
    assert (table.game.catalogue.items["Katana"], 40) in table.post("Ann", "!shop").one(PlaceShown).stock


def test_a11_a_trade_needs_both_players_in_one_place(table):
    table.change("Revan", equipped=["Katana"])
    table.post("Ann", "offer Katana to Raven for 30c")
    assert table["Raven"].equipped == []
    table.post("Bo", "accept")
    assert (table["Raven"].equipped, table["Raven"].credits, table["Revan"].credits) == (["Katana"], 20, 80)
    table.change("Raven", location="Neon City")
    assert table.post("Ann", "give 5c to Raven").refused("Raven", "Neon City")


@pytest.mark.parametrize("withdrawal", ["", "decline Raven\n"])
def test_an_offer_cannot_be_swapped_under_an_acceptance(table, withdrawal):
    table.post("Ann", "offer 5c to Raven")
    table.post("Ann", f"{withdrawal}offer 1c to Raven for 40c")
    credits = table["Raven"].credits
    assert table.post("Bo", "accept Revan").one(OfferRevised).offer.revised
    assert table["Raven"].credits == credits
    table.post("Bo", "accept Revan")
    assert table["Raven"].credits == credits - 39


def test_a19_a_challengers_gear_locks_at_the_challenge(table):
    table.post("Ann", "challenge Raven\nbuy a katana")
    assert table.post("Bo", "accept Revan").refused("Revan", "gear")


def test_credits_that_were_offered_and_then_spent_cannot_be_had_twice(table):
    table.post("Ann", "give 50c to Raven\nbuy a katana")
    assert table.post("Bo", "accept Revan").refused("Revan", "10c")


def test_a12_a_training_is_paid_first_takes_real_days_and_is_announced(table):
    table.post("Ann", "train Iaido")
    assert table["Revan"].credits == 20
    assert table.post("Ann", "study Packing").refused("Iaido", "abandon task")
    assert table.night(4) == ""
    assert table.night().one(Learnt, name="Revan").lesson.name == "Iaido"
    profile = table["Revan"].profile(table.game.catalogue)
    assert (profile.init, profile.acc) == (8, 7)


def test_a12_leaving_or_fighting_pauses_a_training(table):
    table.post("Ann", "train Iaido\ntravel to Toll Bridge")
    table.post("Bo", "train Iaido")
    table.gm("!battle Raven vs Slime")
    table.night()
    assert table["Raven"].study_days == 5
    table.night(2)
    assert table["Revan"].study_days == 5


def test_a12_trainings_are_capped_at_min_and_knowledge_is_not(table):
    table.change("Revan", min=1, trainings=["Footwork"])
    assert table.post("Ann", "train Iaido").refused("unlearn Footwork")
    assert table.post("Ann", "study Packing").one(Enrolled).lesson.name == "Packing"
    assert table.post("Ann", "abandon task\nunlearn Footwork\ntrain Iaido").one(Enrolled).lesson.name == "Iaido"


def test_a7_a_prerequisite_needs_the_natural_stat(table):
    table.change("Revan", ene=2, equipped=["Spirit Ring"])
    assert table.post("Ann", "learn Fireball").refused("ENE 3")


def test_a13_a_journey_takes_its_routes_days_with_no_shopping_on_the_road(table):
    assert table.post("Ann", "travel to Starport").one(SetOut).way == ["Crossroads", "Neon City", "Starport"]
    assert table.post("Ann", "buy a potion").refused("road", "Starport")
    assert table.night() == ""
    assert table.night().one(Arrived).place.name == "Starport"


def test_g1_after_an_outage_a_timer_counts_no_day_from_before_it_began(table):
    table.post("Bo", "train Iaido")
    table.now = table.now.replace(day=4)
    table.post("Ann", "train Iaido")
    assert (table["Raven"].study_days, table["Revan"].study_days) == (2, 5)


def test_a6_a_quiet_day_restores_bod_hp_and_ene_pp_and_a_busy_one_does_not(table):
    for name in ("Revan", "Raven"):
        table.change(name, hp=1, pp=0, ene=2)
    table.post("Bo", "train Iaido")
    table.night()
    assert [(table[name].hp, table[name].pp) for name in ("Revan", "Raven")] == [(4, 2), (1, 0)]


def test_a41_the_fallen_rest_up_from_below_0_and_wake_at_1(table):
    table.change("Revan", hp=-3)
    table.night()
    assert table.post("Ann", "buy a potion").refused("unconscious")
    assert table.night().one(Rested).woke


def test_a5_a40_feat_points_refill_7_days_after_the_first_is_spent(table):
    table.change("Revan", level=4, fp=2, hp=1)
    assert table.post("Ann", "recover hp").one(Tended).hp == 4
    assert table.post("Ann", "recover hp").refused("Feat Point", "today")
    table.night()
    table.post("Ann", "spend an FP on HP")
    table.night(5)
    assert table["Revan"].fp == 0
    assert table.night().one(FeatsRefilled).sheet.fp == 2


def test_a39_outside_battle_a_check_is_stat_and_d6_against_the_gms_number(table):
    table.gm("!check Revan BOD against 7")
    rolled = table.post("Ann", "roll check with fp").one(CheckRolled)
    assert (rolled.score, rolled.feat, rolled.check.against) == (3, 4, 7)
    assert rolled.roll == face(rolled.seal.seed, "roll:1:1", 6)
    assert table.post("Ann", "roll check").refused("Revan", "check")


def test_a17_a55_healing_costs_its_pp_and_pays_1_exp_a_patient_and_day_never_for_oneself(table):
    table.change("Revan", skills=["Heal"], ene=9, pp=18, hp=1)
    table.change("Raven", hp=-10, level=30)
    table.post("Ann", "cast Heal on Raven\ncast Heal on Raven\ncast Heal")
    assert (table["Revan"].exp, table["Revan"].pp, table["Raven"].hp) == (1, 9, 12)
    table.night()
    table.post("Ann", "cast Heal on Raven")
    assert table["Revan"].exp == 2


def test_a17_an_item_is_not_wasted_on_somebody_who_is_whole(table):
    table.change("Revan", items=["Potion"])
    assert table.post("Ann", "use potion on Raven").refused("Potion", "Raven", "nothing")
    assert (table["Revan"].items, table["Revan"].exp) == (["Potion"], 0)


def test_a17_building_pays_a_third_of_the_listed_days_however_mec_shortens_them(table):
    assert table.post("Ann", "build a shield").refused("Smithing")
    table.change("Revan", trainings=["Smithing"], mec=4)
    table.post("Ann", "build a shield")
    assert table.night(2).one(WorkDone, built=True).thing == "Shield"
    assert (table["Revan"].equipped, table["Revan"].exp, table["Revan"].credits) == (["Shield"], 2, 35)


def test_a55_only_the_gm_breaks_an_item_and_a_trained_character_repairs_it(table):
    table.change("Revan", equipped=["Katana"])
    table.gm("!break Katana of Revan")
    assert table.post("Ann", "repair katana").refused("Smithing")
    table.change("Revan", trainings=["Smithing"])
    table.post("Ann", "repair katana")
    table.night(2)
    assert (table["Revan"].equipped, table["Revan"].broken, table["Revan"].exp) == (["Katana"], [], 1)


@pytest.mark.parametrize(("alignment", "place"), [("good", "Heaven"), ("evil", "Hell")])
def test_a43_the_dead_go_by_alignment_keep_their_gear_and_lose_their_training(table, alignment, place):
    table.change("Revan", alignment=alignment, equipped=["Katana"], studying="Iaido")
    table.gm("!kill Revan")
    assert (table["Revan"].location, table["Revan"].equipped, table["Revan"].studying) == (place, ["Katana"], "")
    assert table.post("Ann", "give Katana to Raven").refused("Revan", "dead")


def test_a43_a_neutral_soul_is_rolled_for_in_the_open(table):
    seed = table.gm("!kill Revan").one(Seal).seed
    assert table["Revan"].location == ("Heaven", "Hell")[face(seed, "roll:1:1", 2) - 1]


def test_a43_cloning_costs_50c_a_level_and_anyone_may_pay(table):
    table.change("Revan", level=2)
    table.gm("!kill Revan")
    assert table.post("Ann", "revive me").refused("100c", "50c")
    table.change("Raven", credits=100)
    table.post("Bo", "revive Revan")
    assert (table["Revan"].hp, table["Revan"].location, table["Raven"].credits) == (13, "Crossroads", 0)


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Bo", "use Phoenix Feather on Revan"),
        ("Bo", "revive Revan with Phoenix Feather"),
        ("Pelle", "!resurrect Revan"),
    ],
)
def test_a43_an_item_or_the_gm_revives(table, who, line):
    table.change("Raven", items=["Phoenix Feather"])
    table.gm("!kill Revan")
    assert Revived in table.post(who, line) and table["Revan"].life == "alive"


def test_a9_buying_cheap_for_a_friend_to_sell_dear_prints_no_money():
    table = campaign()
    table.change("Revan", cha=6)
    table.change("Raven", cha=3)
    table.post("Ann", "buy a wooden staff\ngive wooden staff to Raven")
    assert table.post("Bo", "accept\nsell wooden staff").one(Receipt).credits == 5
    table.night(8)
    table.gm("!grant wooden staff to Raven")
    assert table.post("Bo", "sell wooden staff").one(Receipt).credits == 10


def test_a16_one_players_characters_cannot_trade_by_way_of_the_ground():
    table = campaign()
    table.add("Kira", "Ann")
    table.post("Ann", "Revan: buy a katana\n!Revan: drop katana")
    assert table.post("Ann", "!Kira: pick up katana").refused("Kira", "Revan", "player")
    assert table.post("Bo", "!pick up katana").one(Receipt).sheet.equipped == ["Katana"]


def test_a17_a_smith_repairs_a_friends_item_and_it_goes_back_to_the_friend():
    table = campaign()
    table.gm("!grant Smithing to Raven\n!grant Katana to Revan\n!break Katana of Revan")
    assert table.post("Bo", "repair Revan's Katana").one(WorkBegun).sheet.task == "Revan's Katana"
    assert table.night(2).one(WorkDone, thing="Katana").owner == "Revan"
    assert (table["Revan"].equipped, table["Raven"].exp) == (["Katana"], 1)


def test_a_new_weapon_that_hits_harder_becomes_the_one_that_plain_attacks_use():
    table = campaign()
    table.post("Ann", "buy a rusty dagger\nbuy a katana")
    table.post("Bo", "buy a katana\nbuy a rusty dagger")
    assert table["Revan"].equipped == table["Raven"].equipped == ["Katana", "Rusty Dagger"]
    assert table.post("Ann", "equip dagger").one(Receipt).verb == "equips"
    assert table["Revan"].equipped == ["Rusty Dagger", "Katana"]


def test_g5_a_journey_can_be_undone_after_the_arrival(table):
    table.post("Ann", "travel to Neon City")
    assert Arrived in table.night()
    table.gm("!undo")
    assert table["Revan"].where == "at Crossroads"


def test_g5_an_undo_costs_no_day_of_a_lesson(table):
    table.post("Ann", "train Iaido")
    table.gm("!grant 5c to Revan")
    table.night()
    table.gm("!undo")
    assert (table["Revan"].credits, table["Revan"].study_days) == (20, 4)
