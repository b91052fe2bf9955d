"""The starter catalogue's powers, as a player would check them. Unforced dice show 1, and everybody's stats are 3."""

import pytest

from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.battles.night import Result
from engine.anime_wars.campaign.healing import Tended
from engine.anime_wars.combat.events import Afflicted, Contested, Fell, Reacted, Recovered, Rolled, Said, Struck
from engine.anime_wars.orders import WEAKEST, Action, BattleList, Conditional
from engine.anime_wars.rules import RULES
from engine.anime_wars.vocabulary import list_test
from tests.engine.anime_wars.cases import Fought, campaign, dummy, fighter, noted

IDLE = "2-10: dodge"


def caster(skill, orders=None, **fields):
    return fighter("Revan", orders or f"1: cast {skill}\n{IDLE}", skills=[skill], **fields)


def test_lifesteal_heals_half_of_the_damage_and_has_the_gms_words_for_a_hit_and_a_miss():
    fought = Fought(caster("Life Drain", "1-2: cast Life Drain", hp=5), dummy(), rolls={"Revan": [6, 4, 1]})
    words, blow, healing = fought.round(1)
    assert (words, blow.harm.dealt, healing) == (
        Said("Black threads run from Dummy to Revan."),
        6,
        Recovered("Revan", 3, 0),
    )
    words, blow = fought.round(2)
    assert (words, blow.hit) == (Said("The black threads grope for Dummy, and find nothing."), False)
    assert fought["Revan"].hp == 8


def test_regeneration_heals_each_round_until_there_is_no_wound():
    fought = Fought(fighter("Revan", hp=10, abilities=["Regeneration"]), dummy())
    assert [[healing.hp for healing in fought.all(Recovered, n)] for n in (1, 2, 3)] == [[1], [1], []]
    assert fought.round(1)[-2:] == [Reacted("Revan", "Regeneration"), Recovered("Revan", 1, 0)]


def test_dice_damage_adds_its_dice_and_shows_them():
    fought = Fought(caster("Wild Flame"), dummy(), rolls={"Revan": [6, 5, 3, 2]})
    harm = fought.blow("Revan").harm
    assert (harm.weapon, harm.dealt) == (5 + 3, 3 + 8 + 2 - 3)
    assert fought.all(Rolled) == [Rolled("Revan's Wild Flame", "2d6 [5, 3] = 8")]


def test_a_weakness_doubles_its_element_and_no_other():
    def dealt(skill):
        return Fought(caster(skill), dummy(weaknesses=["Flammable"]), rolls={"Revan": [6]}).blow("Revan").harm.dealt

    assert (dealt("Wild Flame"), dealt("Frost Lance")) == (2 * (3 + 2 + 1 - 3), 3 + 2 + 1 - 3)


def test_a_stun_costs_one_turn_whether_the_enemy_is_faster_or_slower():
    def blows(mind, d100):
        fought = Fought(caster("Thunder Palm"), fighter("Orc", min=mind), rolls={"Revan": [6, 1, d100]})
        return [len(fought.blows("Orc", n)) for n in (1, 2, 3)]

    assert blows(mind=5, d100=30) == [1, 0, 1]
    assert blows(mind=1, d100=30) == [0, 1, 1]
    assert blows(mind=5, d100=31) == [1, 1, 1]


def test_each_blow_of_a_multi_hit_is_rolled_alone_and_spare_ones_go_to_the_next_enemy():
    enemies = [fighter("Imp", "1: dodge", hp=1), dummy()]
    fought = Fought(caster("Hundred Fists", "1: cast Hundred Fists Imp"), enemies, rolls={"Revan": [1, 6, 1, 6, 1]})
    assert [(blow.target, blow.hit) for blow in fought.blows("Revan", 1)] == [
        ("Imp", False),
        ("Imp", True),
        ("Dummy", True),
    ]


def test_a_counter_attack_uses_the_weapon_in_hand_and_is_not_countered():
    revan = fighter("Revan", "1-10: block", abilities=["Counter"], items=["Katana"])
    fought = Fought(revan, fighter("Orc", abilities=["Counter"]), rolls={"Revan": [30, 6, 2]})
    assert [(blow.actor, blow.means, blow.hit) for blow in fought.all(Struck, 1)] == [
        ("Orc", "", True),
        ("Revan", "Katana", True),
    ]
    assert fought.all(Reacted, 1) == [Reacted("Revan", "Counter")]


def test_one_who_is_felled_by_a_counter_attack_strikes_no_more():
    fought = Fought(
        fighter("Revan", "1: block", abilities=["Counter"]), fighter("Orc", fig=8, hp=1), rolls={"Revan": [1, 6]}
    )
    assert (len(fought.blows("Orc")), fought.end.winner) == (1, 0)


def test_a_charge_up_strengthens_the_next_hit_only():
    fought = Fought(caster("Gather Power", "1: cast Gather Power\n2: attack", fig=4), dummy(), otherwise=6)
    assert [blow.harm.dealt for blow in fought.blows("Revan", 2)] == [6 + 4, 4]


def test_a_summons_fights_from_the_next_round_and_leaves_when_its_summoner_falls():
    orc = fighter("Orc", "1-2: dodge\n3: attack Revan", bod=20, min=1)
    fought = Fought(caster("Call Spirit Wolf", "1: cast Call Spirit Wolf\n2-10: block"), orc)
    assert [len(fought.blows("Revan's Spirit Wolf", n)) for n in (1, 2)] == [0, 1]
    assert (fought.end.round, fought.end.winner) == (3, 1)
    assert Fell("Revan's Spirit Wolf", "gone") in fought.all(Fell, 3)


def test_a_third_side_sees_a_summons_where_it_will_stand_on_the_next_night():
    troll = fighter("Troll", "1: dodge\n2: flee", bod=40)
    fought = Fought(caster("Call Spirit Wolf", bod=40), fighter("Orc", "1-10: dodge", bod=40), troll)
    [flight] = fought.all(Contested)
    assert [name for name, _, _ in flight.against] == ["Revan", "Revan's Spirit Wolf", "Orc"]


def test_a_summons_stays_for_the_next_night_and_takes_no_share_of_the_exp(monkeypatch):
    table = campaign()
    table.change("Revan", skills=["Call Spirit Wolf"])
    table.add("Sage", level=4, fig=1, min=20, conditions=["Stuffed"])
    table.gm("!battle Revan vs Sage")
    table.post("Ann", f"1: cast Call Spirit Wolf\n{IDLE}")
    table.force(monkeypatch)
    table.night()
    assert table.game.battles["1"].sides == [["Revan", "Revan's Spirit Wolf"], ["Sage"]]
    table.post("Ann", "1-10: dodge")
    table.force(monkeypatch, otherwise=6)
    assert table.night(2).one(Result).winners == ["Revan"]
    assert table["Revan"].exp == 4


def test_a_super_form_gives_a_skill_that_the_same_list_uses_and_ends_with_the_battle(monkeypatch):
    table = campaign()
    table.change("Revan", skills=["Ascend"])
    table.gm("!battle Revan vs Goblin")
    echo = table.post("Ann", "1: cast Ascend\n2: cast Nova Beam on Goblin").one(ListRead)
    assert (echo.order.rounds[2], echo.cautions) == (Action("cast", "Goblin", ("Nova Beam",)), [])
    table.force(monkeypatch, {"Revan": [6, 6, 6, 6]})
    assert table.night().one(Struck, means="Nova Beam").harm.dealt == 22
    assert (table["Revan"].conditions, table["Revan"].skills) == ([], ["Ascend"])


def test_a_cooldown_skips_rounds_and_the_echo_says_so():
    fought = Fought(caster("Nova Beam", "1-10: cast Nova Beam", ene=9), dummy())
    assert [fought.blow("Revan", n).means for n in (1, 2, 3, 4)] == ["Nova Beam", "", "", "Nova Beam"]
    table = campaign()
    table.change("Revan", skills=["Nova Beam"])
    table.gm("!battle Revan vs Goblin")
    assert noted(table.post("Ann", "1-2: cast Nova Beam"), "Nova Beam", 2)


@pytest.mark.parametrize("allies", [[], [fighter("Raven", hp=0)]])
def test_a_blow_at_the_start_of_the_battle_has_the_usual_acc_and_eva(allies):
    ambush = '[abilities.Ambush]\ntriggers = "at the start of the battle: attack each enemy"'
    blow = Fought([fighter("Revan", abilities=["Ambush"]), *allies], dummy(), catalogue=ambush).blow("Revan")
    assert (blow.acc, blow.eva) == (6, 7)


def test_a_boss_changes_phase_once_at_half():
    king = campaign().game.catalogue.bestiary["Demon King"] | {
        "name": "King",
        "abilities": ["True Form", "Regeneration"],
    }
    fought = Fought(fighter("Revan", "1-3: attack\n4-10: dodge", bod=22, level=500), king, otherwise=6)
    assert fought.blow("Revan", 2).harm.left == 80 - 20 + 1 - 20
    assert fought.all(Afflicted) == fought.all(Afflicted, 3) == [Afflicted("King", "Unbound", "began")]
    assert [fought.blow("King", n).means for n in (3, 4)] == ["", "Wild Flame"]


def test_a_threshold_that_a_dying_blast_crosses_fires_before_the_next_blow():
    blast = '[abilities.Blast]\ntriggers = "on falling: deal 7 damage to each enemy"'
    revan = fighter("Revan", "1: attack Imp", abilities=["True Form"], fig=4)
    fought = Fought(revan, [fighter("Imp", abilities=["Blast"], hp=1), dummy()], catalogue=blast, otherwise=6)
    assert [type(event) for event in fought.all(Struck | Afflicted, 1)] == [Struck, Afflicted, Struck]


def test_a_last_stand_averts_one_fall():
    stand = '[abilities.Stand]\ntriggers = "once, on falling: set my HP to 1"'
    fought = Fought(fighter("Revan", "1-10: block", abilities=["Stand"]), fighter("Orc", bod=99), catalogue=stand)
    assert (fought.end.round, fought.end.winner) == (2, 1)


def test_a_remedy_in_the_notation_works_outside_battle_too():
    table = campaign('[items.Tea]\neffect = "heal 2d4, cure Poison"')
    table.change("Revan", hp=1, items=["Tea"], conditions=["Poison"])
    tended = table.post("Ann", "use Tea").one(Tended)
    assert (2 <= tended.hp <= 8, tended.cured) == (True, ["Poison"])
    assert (table["Revan"].hp, table["Revan"].items, table["Revan"].conditions) == (1 + tended.hp, [], [])


def listed(name, *conditions, rounds=None, **fields):
    return fighter(name, **fields, tactics=BattleList(rounds or {1: Action("attack")}, conditions))


def test_a_lists_condition_is_any_test_and_may_be_for_once():
    hurt = Conditional("I am poisoned or under 5 HP", Action("block"))
    opening = Conditional("round is above 2", Action("dodge"), once=True)
    fought = Fought(listed("Revan", opening, hurt, conditions=["Poison"]), dummy())
    assert [fought.did("Revan", 2), fought.did("Revan", 3), len(fought.blows("Revan", 4))] == [["block"], ["dodge"], 1]


def test_a_low_hull_is_a_test_that_never_holds_on_foot():
    low = Conditional("my hull is below 100", Action("disembark"))
    fought = Fought(listed("Kira", low, Conditional("hull < 100", Action("dodge")), aboard="Jeep"), dummy())
    assert (fought.did("Kira", 1), len(fought.blows("Kira", 2))) == (["disembark"], 1)


def test_a_players_own_words_for_a_test_are_stored_plainly():
    table = campaign()
    revan = table["Revan"]
    scope = RULES.scope(revan, [[revan], [table["Raven"]]], table.game.catalogue)
    assert list_test("i'm poisoned or raven's hp<5", scope) == "I have Poison or Raven's HP is below 5"


def test_the_weakest_is_an_enemy_to_strike_and_an_ally_to_help():
    revan = listed(
        "Revan", rounds={1: Action("attack", WEAKEST), 2: Action("use", WEAKEST, ("Potion",))}, items=["Potion"]
    )
    fought = Fought([revan, dummy("Raven", hp=50), dummy("Kira", hp=3)], [dummy(), dummy("Doll", hp=40)])
    assert (fought.blow("Revan").target, fought["Kira"].hp) == ("Doll", 8)
