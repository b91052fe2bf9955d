"""Battles as they are posted and resolved."""

import pytest

from engine.anime_wars.battles.lists import ListAwaited, ListRead, ListReceived
from engine.anime_wars.battles.night import Result
from engine.anime_wars.battles.opening import BattleOpened
from engine.anime_wars.battles.rulings import StakesSet
from engine.anime_wars.battles.spoils import Finished, Looted, Spared
from engine.anime_wars.campaign.belongings import Receipt
from engine.anime_wars.combat.events import Acted, Contested, FeatSpent, Fell, Struck
from engine.anime_wars.orders import Action
from engine.courses import Ending
from engine.dice import digest
from engine.records import dice_fault, replay_fault
from engine.shared.death import Dying, errands
from engine.shared.events import Joined, NotInBattle, StandingOrdersSet, Undone
from engine.shared.offers import Declined
from tests.engine.anime_wars.cases import ORDINARY, campaign, form
from tests.table import Table

HITS = [6, 4] * 40


@pytest.fixture
def table(monkeypatch):
    """The players always hit for all they can, and everybody else rolls 1s."""
    table = campaign()
    table.force(monkeypatch, {"Revan": HITS, "Raven": HITS})
    return table


def foe(table, **fields):
    table.add("Ogre", **{**ORDINARY, "min": 1, **fields})


def fight(table, sides, revan="1-10: attack", raven=None):
    table.gm(f"!battle {sides}")
    table.post("Ann", revan)
    if raven:
        table.post("Bo", raven)
    return table.night()


def verbs(said):
    """Each round of the list that was read."""
    return [action.verb for action in said.one(ListRead).order.plan()]


def did(said, actor):
    """Those of their actions that need no dice."""
    return {acted.action.verb for acted in said.all(Acted, actor=actor)}


def test_a_night_leaves_a_record_that_checks_out_against_the_opening():
    table = campaign()
    table.change("Revan", bod=9, fig=9)
    opening = table.gm("!battle Revan vs Goblin")
    table.post("Ann", "1-10: attack")
    said, [record] = table.night(), table.game.archive
    assert (said.one(Result).winners, table["Revan"].exp) == (["Revan"], 1)
    assert record.seed in said and digest(record.seed) in opening
    assert (dice_fault(record), replay_fault(record, table.game.rules)) == (None, None)


def test_a20_a_gap_repeats_the_last_attack_or_defence_without_its_feat_point(table):
    table.gm("!battle Revan vs Goblin")
    read = table.post("Ann", "2: attack Goblin +fp:damage\n4: block\n5: flee\n11: dodge").one(ListRead)
    first_five = ["attack", "attack Goblin +fp:damage", "attack Goblin", "block", "flee"]
    assert list(map(str, read.order.plan())) == first_five + ["block"] * 5
    assert read.order.overflow and len(read.cautions) == 1


def test_a37_the_echo_says_what_the_sheet_cannot_give(table):
    table.change("Revan", equipped=["Katana"], items=["Laser Pistol"], skills=["Fireball"])
    table.gm("!battle Revan vs Goblin")
    said = table.post(
        "Ann",
        "1: attack with Laser Pistol\n2: lead acc\n3-6: cast Fireball\n7-8: attack +fp:damage\nafter: move to Narnia",
    )
    facts = ["Laser Pistol", "CHA 3", "8 PP", "2 FP", "Narnia"]
    assert all(fact in caution for fact, caution in zip(facts, said.one(ListRead).cautions, strict=True))


def test_g2_a_patch_changes_a_round_a_full_list_replaces_and_an_edit_keeps_its_place(table):
    table.gm("!battle Revan vs Goblin")
    table.post("Ann", "1-10: attack")
    first = table.last_post
    assert verbs(table.post("Ann", "Change round 4 to dodge")) == ["attack"] * 3 + ["dodge"] + ["attack"] * 6
    assert verbs(table.edit(first, "1-10: block")) == ["block"] * 3 + ["dodge"] + ["block"] * 6
    assert verbs(table.post("Ann", "1-10: feint Goblin")) == ["feint"] * 10


def test_g2_a_deleted_list_is_no_list_and_an_edit_after_the_result_changes_nothing(table):
    table.gm("!battle Revan, Raven vs Dragon")
    table.post("Ann", "1-10: attack")
    assert table.edit(table.last_post, "").kinds == [ListAwaited]
    table.post("Bo", "1-10: dodge")
    table.night()
    assert table.edit(table.last_post, "1-10: flee") == ""


def test_a22_a_private_list_is_acknowledged_without_content_and_revealed_with_the_result(table):
    table.gm("!battle Revan vs Goblin")
    table.post("Ann", "1: intimidate Goblin\n2-10: attack", private=True)
    assert verbs(table.heard["Ann"])[0] == "intimidate"
    assert table.heard["1"].events == [ListReceived("Revan")] and "intimidate" not in table.heard["1"]
    table.post("Ann", "Change round 4 to dodge")
    assert "intimidate" not in table.heard["1"]
    said = table.night()
    assert said.one(Result).entrants[0].source == "secret" and "1: intimidate Goblin" in said


def test_a22_a_public_list_that_replaces_a_secret_one_is_not_called_secret(table):
    table.gm("!battle Revan vs Goblin")
    table.post("Ann", "1-10: block", private=True)
    table.post("Ann", "1-10: dodge")
    table.night()
    assert table.game.archive[0].setup.sides[0][0].source == "posted"


def test_a22_an_npcs_list_stays_secret(table):
    table.gm("!battle Revan vs Goblin")
    table.gm("!orders Goblin 1-10: block", private=True)
    assert "block" not in table.heard["1"]
    assert did(table.night(), "Goblin") == {"block"}


def test_a33_aid_without_a_bonus_is_asked_about_and_then_goes_to_accuracy(table):
    table.gm("!battle Revan, Raven vs Goblin")
    assert table.post("Ann", "1-10: aid Raven").asked("aid Raven")
    table.post("Bo", "1-10: attack")
    assert {acted.action.bonus or "acc" for acted in table.night().all(Acted, actor="Revan")} == {"acc"}


def test_a21_an_undecided_battle_carries_over_and_is_a_draw_after_three_nights(table):
    foe(table, level=900, orders="1-10: dodge")
    said = fight(table, "Revan vs Ogre", "1-9: attack\n10: feint Ogre")
    assert said.one(Ending, round=10).how == "undecided"
    assert table.game.battles["1"].commitment in said
    wounded = table["Ogre"].hp
    table.post("Ann", "1-10: attack")
    assert table.night().all(Struck, actor="Revan")[0].eva == 7  # the feint lasts into round 1
    assert table["Ogre"].hp < wounded < table["Ogre"].max_hp
    table.post("Ann", "1-10: attack")
    assert table.night().one(Ending, how="timed out", night=3).winners == []
    assert (table["Revan"].battle, table["Revan"].exp) == (None, 0)


def test_g6_the_standing_list_runs_without_feat_points_or_items_and_three_misses_withdraw(table):
    foe(table, level=900, orders="1-10: dodge")
    table.change("Revan", items=["Potion"], hp=5)
    table.post("Ann", "standing list:\n1: attack +fp:damage\n2: use Potion\n3-10: block")
    table.gm("!battle Revan vs Ogre")
    said = table.night()
    assert (said.one(Result).entrants[0].source, did(said, "Revan")) == ("standing", {"block"})
    assert (table["Revan"].fp, table["Revan"].items) == (1, ["Potion"])
    table.night()
    said = table.night()
    assert (said.one(Result).withdrawn, did(said, "Revan"), table["Revan"].battle) == (["Revan"], set(), None)


def test_g6_choosing_the_default_is_not_absence(table):
    foe(table, level=900, orders="1-10: dodge")
    fight(table, "Revan vs Ogre")
    assert table["Revan"].misses == 0


def test_a18_exp_is_split_rounding_up_among_all_who_acted(table):
    foe(table, level=3, hp=1)
    fight(table, "Revan, Raven vs Ogre", raven="1-10: aid Revan acc")
    assert (table["Revan"].exp, table["Raven"].exp) == (2, 2)


@pytest.mark.parametrize(
    ("kind", "level", "mine", "exp"),
    [("npc", 4, 1, 4), ("mook", 5, 1, 3), ("mook", 1, 1, 1), ("npc", 2, 6, 2), ("npc", 1, 6, 0), ("mook", 1, 6, 0)],
)
def test_a18_a_mook_pays_2_less_and_a_gap_of_5_levels_pays_nothing(table, kind, level, mine, exp):
    foe(table, kind=kind, level=level, hp=1)
    table.change("Revan", level=mine)
    fight(table, "Revan vs Ogre")
    assert table["Revan"].exp == exp


def test_a36_who_flees_earns_nothing_and_cannot_be_attacked_through_the_next_cut_off(table):
    table.change("Revan", fig=7)
    fight(table, "Revan, Raven vs Goblin", "1: flee", "1-10: attack")
    assert (table["Revan"].exp, table["Raven"].exp) == (0, 1)
    assert table.gm("!battle Revan vs Goblin").refused("Revan", "fled")
    table.night()
    assert BattleOpened in table.gm("!battle Revan vs Goblin")


def test_a42_by_default_there_is_no_loot_and_no_killing(table):
    foe(table, hp=1, credits=9)
    fight(table, "Revan vs Ogre")
    assert (table["Ogre"].credits, table["Ogre"].life) == (9, "alive")


def test_a42_a54_credits_split_evenly_and_items_go_by_turns_in_init_order(table):
    foe(table, hp=1, credits=9, items=["Potion", "Ether", "Antidote"])
    table.change("Raven", min=4)
    fight(table, "Revan, Raven vs Ogre", "1-10: attack\nafter: loot", "1-10: attack\nafter: loot")
    assert (table["Raven"].credits, table["Raven"].items) == (55, ["Potion", "Antidote"])
    assert (table["Revan"].credits, table["Revan"].items) == (54, ["Ether"])


def test_a42_what_nobody_can_carry_stays_at_the_place(table):
    foe(table, hp=1, items=["Potion"] * 4)
    assert fight(table, "Revan vs Ogre", "1-10: attack\nafter: loot").one(Looted).left == ["Potion"]
    assert table.post("Bo", "!pick up potion").one(Receipt).sheet.items == ["Potion"]


def test_a42_spare_beats_kill(table):
    foe(table, hp=1)
    said = fight(table, "Revan, Raven vs Ogre", "1-10: attack\nafter: kill", "1-10: attack\nafter: spare")
    assert (said.one(Spared).by, table["Ogre"].life) == (["Raven"], "alive")


def test_a14_a_killing_of_the_helpless_is_flagged(table):
    foe(table, hp=1, alignment="evil")
    assert fight(table, "Revan vs Ogre", "1-10: attack\nafter: kill").one(Finished) == Finished(
        killers=["Revan"], victims=["Ogre"]
    )
    assert (table["Ogre"].life, table["Ogre"].location) == ("dead", "Hell")


def duel(table, challenge):
    table.change("Revan", bod=40, min=4)
    table.change("Raven", items=["Potion", "Ether"])
    table.post("Ann", challenge)
    table.post("Bo", "accept")
    table.post("Ann", "1-10: attack\nafter: loot, kill")
    table.post("Bo", "1-10: attack")
    return table.night()


def test_a19_a42_a_challenge_is_not_lethal_and_a_player_loses_half_the_credits_and_one_item(table):
    duel(table, "challenge Raven")
    raven = table["Raven"]
    assert (raven.hp, raven.life, raven.credits, raven.items) == (-10, "alive", 25, ["Ether"])


def test_a42_a_players_death_waits_for_the_gm(table):
    assert duel(table, "challenge Raven to the death").all(Dying, name="Raven")
    assert [errand.what for errand in errands(table.game)] == ["Raven is dying"]
    table.gm("!spare Raven")
    assert (table["Raven"].life, table["Raven"].hp) == ("alive", -10)


def test_a55_sparring_pays_nothing_and_leaves_no_wound_to_heal(table):
    assert duel(table, "spar with Raven").one(Result).winners == ["Revan"]
    assert (table["Revan"].exp, table["Raven"].hp, table["Raven"].credits) == (0, 12, 50)


def test_a19_g6_a_challenge_needs_consent_presence_and_one_place(table):
    table.post("Ann", "challenge Raven")
    assert Declined in table.post("Bo", "decline")
    assert not table.game.battles
    table.post("Bo", "away for 3 days")
    assert table.post("Ann", "challenge Raven").refused("Raven", "away")
    table.change("Raven", location="Neon City")
    assert table.gm("!battle Revan vs Raven").refused("Raven", "Neon City")


def test_a19_one_battle_at_a_time_and_gear_and_shopping_lock(table):
    table.change("Revan", items=["Katana"])
    table.gm("!battle Revan vs Goblin")
    assert table.gm("!battle Revan vs Slime").refused("Revan", "battle 1")
    for line in ("buy a potion", "!equip Katana"):
        assert table.post("Ann", line).refused("Revan", "battle 1")


def test_a17_healing_an_ally_in_battle_pays_1_exp(table):
    foe(table, level=900, orders="1-10: dodge")
    table.change("Revan", skills=["Heal"])
    table.change("Raven", hp=1)
    fight(table, "Revan, Raven vs Ogre", "1-2: cast Heal Raven")
    assert (table["Revan"].exp, table["Revan"].pp, table["Raven"].hp) == (1, 0, 11)


def test_a54_a_disabled_vehicle_pays_its_pilots_level_once(table):
    table.change("Revan", bod=20, fig=9)
    assert (
        fight(table, "Revan vs Road Raider", "1-10: attack\nafter: loot").one(Fell, target="Road Raider's Jeep").how
        == "disabled"
    )
    assert (table["Revan"].exp, table["Revan"].vehicles, dict(table.game.tables.get("vehicles", {}))) == (1, [], {})


def test_g9_the_gm_may_set_a_modifier_or_an_outcome(table):
    table.gm("!battle Revan vs Goblin\n!modify Revan acc +2 for the ambush")
    assert table.night().all(Struck, actor="Revan")[0].acc == 6 + 2
    table.gm("!battle Raven vs Orc Captain")
    assert table.gm("!victory Raven").one(Result).ending == Ending("ruled", ["Raven"])
    assert table["Raven"].exp == 3


def test_the_gm_may_change_the_stakes_and_withdraw_a_fighter(table):
    table.gm("!battle Revan, Raven vs Goblin")
    assert table.gm("!stakes knockout").one(StakesSet).battle.stakes == "knockout"
    table.gm("!withdraw Raven")
    assert (table.game.battles["1"].sides, table["Raven"].battle) == ([["Revan"], ["Goblin"]], None)


def test_g5_undo_reopens_a_battle_with_its_lists_and_new_dice():
    table = campaign()
    table.change("Revan", bod=9, fig=9)
    fight(table, "Revan vs Goblin", "1: attack +fp:damage\nafter: loot")
    [first] = table.game.archive
    assert list(table.gm("!undo").one(BattleOpened).battle.lists) == ["Revan"]
    assert (table["Revan"].exp, table["Revan"].fp, table["Revan"].credits) == (0, 1, 50)
    assert first.seed not in table.night()
    assert table["Revan"].credits == 56


def test_g5_a_replay_mends_one_list_and_moves_nobody_elses_dice():
    table = campaign()
    fight(table, "Revan vs Skeleton", "1-10: dodge")
    said = table.gm("!replay Revan 1-10: block")
    first, second = table.game.archive
    assert first.seed == second.seed
    assert first.rolls[0] == second.rolls[0]
    assert did(said, "Revan") == {"block"}


def test_a_record_holds_no_secret_and_only_the_entries_used():
    table = campaign()
    table.change("Revan", biography="a dark past", orders="1-10: flee", equipped=["Katana"])
    fight(table, "Revan vs Goblin")
    [record] = table.game.archive
    assert not any(secret in repr(record.setup) for secret in ("dark past", "flee", "Ann"))
    assert set(record.setup.catalogue.items) == {"Katana", "Rusty Dagger"}


def test_a24_tactics_that_name_no_target_go_for_the_first_standing_enemy(table):
    table.change("Revan", fig=1)
    contest = fight(table, "Revan, Raven vs Dark Knight").all(Contested, actor="Dark Knight")[0]
    assert (contest.verb, contest.against[0][0]) == ("intimidate", "Revan")


def test_a_standing_list_need_not_name_a_target(table):
    assert (
        table.post("Ann", "standing list:\n1: feint\n2-10: attack").one(StandingOrdersSet).order.rounds[1].verb
        == "feint"
    )
    table.gm("!battle Revan vs Goblin, Slime")
    contest = table.night().one(Contested, actor="Revan")
    assert (contest.verb, contest.against[0][0]) == ("feint", "Goblin")


def test_g5_a_replayed_battle_does_not_stand_in_the_way_of_replaying_another(table):
    fight(table, "Revan vs Slime")
    table.gm("!replay Revan 1-10: attack +fp:damage")
    fight(table, "Raven vs Slime", raven="1-10: attack")
    assert table.gm("!replay Raven 1-10: attack +fp:damage").one(FeatSpent).actor == "Raven"


def test_a19_a_player_who_is_there_can_join_before_the_first_night():
    table = campaign()
    assert table.gm("!battle Revan vs 2 Goblins").one(BattleOpened).onlookers
    assert NotInBattle in table.post("Bo", "1-10: attack goblin 2")
    assert table.post("Bo", "join the battle").one(Joined) == Joined(1, ["Raven"], beside=["Revan"])
    assert table.post("Bo", "1-10: attack goblin 2").one(ListRead).order.plan() == [Action("attack", "Goblin 2")] * 10


def test_a19_nobody_joins_from_afar_against_a_player_or_after_the_first_night():
    table = campaign()
    table.add("Kira", "Cy", location="Neon City")
    table.gm("!battle Revan vs Dark Knight")
    assert table.post("Cy", "join Revan").refused("Neon City", "Crossroads")
    assert table.post("Bo", "join Dark Knight").refused("GM", "NPCs")
    table.gm("!orders Dark Knight: 1-10 block")
    table.post("Ann", "1-10: block")
    table.night()
    assert table.post("Bo", "join Revan").refused("GM", "begun")


def test_g6_a_challenge_cannot_be_taken_up_while_the_challenger_is_away():
    table = campaign()
    table.post("Ann", "challenge Raven\naway until 20 March")
    assert table.post("Bo", "accept").refused("Revan", "away")


def test_a2_the_gm_says_what_a_players_own_ability_does_and_it_holds_no_more_battles():
    table = campaign()
    registered = table.post("Cy", form(Abilities="Shadow Step", Weaknesses="Sunlight"))
    assert "!define Shadow Step for Kira as none" in registered
    assert table.gm("!define shadow step for Kira as sneaky").unclear("sneaky", "number")
    table.gm("!define shadow step for Kira as +2 evasion and -1 acc\n!define Sunlight for Kira as none\n!approve Kira")
    assert table["Kira"].effects == {"Shadow Step": {"eva": 2, "acc": -1}, "Sunlight": {}}
    opening = table.gm("!battle Kira vs Goblin").one(BattleOpened)
    kira = opening.fighters[0].profile
    assert (kira.acc, kira.eva) == (6, 12)
    assert not opening.battle.held


def test_a15_a_follower_cannot_be_let_go_in_mid_battle():
    table = campaign()
    table.change("Revan", cha=3)
    table.gm("!recruit Squire for Revan as Pip\n!battle Pip vs Goblin")
    assert table.post("Ann", "dismiss Pip").refused("Pip", "battle 1")


def test_a16_a_follower_cannot_join_its_players_other_character():
    table = campaign()
    table.add("Kira", "Ann", cha=3)
    table.gm("!recruit Squire for Kira as Pip\n!battle Revan vs Goblin")
    assert table.post("Ann", "!Pip: join Revan").refused("Pip", "Revan", "player")


def test_g9_a_modifier_for_the_scene_reaches_a_latecomer(table):
    table.gm("!battle Revan vs Goblin\n!scene eva -1 for mud\n!modify Revan eva +3 for cover\n!add Raven beside Revan")
    footing = table.game.battles["1"].footing
    assert (footing["Revan"].ruled, footing["Raven"].ruled) == ({"eva": 2}, {"eva": -1})


def test_undoing_a_cut_off_names_the_night():
    table = Table("anime-wars")
    table.add("Revan", "Ann")
    table.gm("!battle Revan vs Bandit")
    table.post("Ann", "1-10: attack")
    table.night()
    assert table.gm("!undo").one(Undone).change.what == "night 1 of battle 1"


def test_a_question_about_some_rounds_outlasts_a_change_to_another(table):
    table.gm("!battle Revan vs 2 Goblins")
    table.post("Ann", "1: block\n2: dodge\n3-10: attack the goblin")
    [question] = table.post("Ann", "make round 2 a block").one(ListRead).questions
    assert question.rounds == tuple(range(3, 11))
    assert not table.post("Ann", "Goblin 2").one(ListRead).questions
