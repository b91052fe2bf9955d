"""What a rulebook can say of a fight, played through posts."""

import pytest

from engine.records import replay_fault
from engine.turns.events import Applied, Fell, Performed, Skipped
from engine.turns.news import TurnKept
from tests.fights import called, done, dropped, kept, points, still, winners

HIT = '[actions]\nattack = "deal 3"\n'


def test_a_turn_holds_one_action_unless_the_rulebook_says_more(game):
    said = game(HIT).post("Ann", "attack Ben, attack Ben")
    assert dropped(said, 1) == "attack Ben" and called(said) == "Ben"
    table = game(HIT + '[turns]\nactions = "1 + Level"\n')
    assert still(table.post("Ann", "attack Ben")) == "Ada"
    assert called(table.post("Ann", "attack Ben")) == "Ben"


def test_action_points_pay_for_a_turn(game):
    pools = '[pools]\nHP = 20\nAP = { size = 5, refills = "turn" }'
    table = game('[actions]\nattack = { effect = "deal 3", cost = 2 }\n', pools=pools)
    assert points(table.post("Ann", "attack Ben x2")) == ("Ben", 5)
    assert points(table.post("Bo", "end")) == ("Ada", 5)


def test_a_free_action_comes_beside_the_turns_own(game):
    table = game(HIT + 'focus = { effect = "heal me by 1", free = true }\n', {"hp": 5, "max_hp": 20})
    table.post("Ann", "focus, focus, attack Ben")
    assert (table["Ada"].hp, table["Ben"].hp) == (6, 17)


def test_the_highest_goes_first_and_a_tie_is_rolled_again(game):
    table = game(HIT + '[turns]\norder = "1d10"\nties = "roll again"\n', fight="")
    table.roll(Ada=[7, 2], Ben=[7, 3])
    assert called(table.gm("!battle Ada vs Ben")) == "Ben"


def test_costs_cooldowns_uses_and_needs_each_bar_an_action(game):
    rules = """
[actions]
attack = "deal 1"
blast = { effect = "deal 2", cost = "4 Mana" }
smash = { effect = "deal 2", cooldown = 1 }
finish = { effect = "deal 9", needs = "the target is below half HP" }
"""
    table = game(rules)
    assert dropped(table.post("Ann", "finish Ben"), "needs", "HP") == "finish Ben"
    for action, why in (("blast", (4, "Mana", 1)), ("smash", ("ready",))):
        table.post("Ann", f"{action} Ben")
        table.post("Bo", "end")
        assert dropped(table.post("Ann", f"{action} Ben"), *why) == f"{action} Ben"
    table.post("Ann", "end")
    table.post("Bo", "end")
    assert table.post("Ann", "smash Ben").one(Performed, who="Ada", action="smash", target="Ben")


def test_a_stun_takes_its_holders_next_turn_and_no_more(game):
    table = game(HIT + 'trip = "inflict Floored"\n[conditions]\nFloored = { hinders = "actions", turns = 1 }\n')
    said = table.post("Ann", "trip Ben")
    assert said.one(Skipped).who == "Ben" and called(said) == "Ada"
    assert called(table.post("Ann", "attack Ben")) == "Ben"


def test_a_class_brings_the_condition_of_its_name(game):
    rules = """
[stats]
Class = ["Knight", "Mage"]
Power = 1
[actions]
attack = "deal Power"
[conditions]
Knight = { bonus = { Power = 2, HP = 10 }, weak_to = "fire" }
Mage = { skills = "Spark" }
[skills]
Spark = { effect = "deal 4", element = "fire" }
"""
    table = game(rules, {"Class": "Knight"}, {"Class": "Mage"})
    table.post("Ann", "attack Ben")
    table.post("Bo", "cast Spark Ada")
    assert (table["Ada"].hp, table["Ben"].hp) == (30 - 8, 20 - 3)


def test_a_counter_attack_is_not_countered(game):
    thorny = {"conditions": ["Thorny"]}
    table = game(HIT + '[conditions]\nThorny = { triggers = "when hit: strike" }\n', thorny, thorny)
    table.post("Ann", "attack Ben")
    assert (table["Ada"].hp, table["Ben"].hp) == (17, 17)


def test_a_boss_changes_phase_once(game):
    rules = """
[conditions]
Boss = { triggers = "once, below half HP: heal 100, become Furious" }
Furious = {}
"""
    table = game('[actions]\nattack = "deal 11"\n' + rules, ben={"conditions": ["Boss"]})
    assert table.post("Ann", "attack Ben").one(Applied).held.name == "Furious"
    table.post("Bo", "end")
    table.post("Ann", "attack Ben")
    assert table["Ben"].hp == 9


def test_a_summoned_creature_fights_can_be_fought_and_replays(game):
    table = game(HIT + '[skills.Howl]\neffect = "summon Wolf"\n[bestiary.Wolf]\nHP = 3\n', {"skills": ["Howl"]})
    table.post("Ann", "cast Howl")
    assert table.post("Bo", "end").one(Performed, who="Ada's Wolf", action="attack", target="Ben")
    table.post("Ann", "end")
    assert table.post("Bo", "attack Ada's Wolf").one(Fell) == Fell("Ada's Wolf", within_reach=False)
    table.post("Ann", "yield")
    assert replay_fault(table.game.archive[0], table.game.rules) is None


def test_a_game_may_count_wounds_up(game):
    pools = '[pools]\nWounds = { size = 3, start = 0, rest = "1" }'
    table = game(
        '[turns]\nout = "Wounds is 3"\n[actions]\nattack = { effect = "the target gains 3 Wounds" }\n', pools=pools
    )
    assert winners(table.post("Ann", "attack Ben")) == ["Ada"]
    table.night()
    assert table["Ben"].hp == 2


def test_only_what_revives_reaches_an_ally_who_is_out(game):
    rules = HIT + '[items]\nSalve = { effect = "heal 5" }\nFeather = { effect = "heal 5", revives = true }\n'
    table = game(rules + "[bestiary.Rat]\norders = 'end'\n", {"items": ["Salve", "Feather"]}, fight="Ada, Ben vs Rat")
    table.gm("!set Ben HP 0")
    assert dropped(table.post("Ann", "use Salve Ben"), "Ben", "healing") == "use Salve Ben"
    assert called(table.post("Ann", "use Feather Ben")) == "Ben"
    assert (table["Ada"].items, table["Ben"].hp) == (["Salve"], 5)


def test_tactics_take_the_first_order_whose_test_holds(game):
    rules = HIT + '[skills.Mend]\neffect = "heal me by 2"\n[bestiary.Troll]\nHP = 8\nskills = ["Mend"]\n'
    table = game(rules + 'orders = "cast Mend if my HP is below half; attack"\n', fight="Ada vs Troll")
    assert table.post("Ann", "attack Troll").one(Performed, who="Troll", action="attack", target="Ada")
    assert done(table.post("Ann", "attack Troll"), "Troll") == ["Mend"]
    assert table.gm("!tactics Troll attack if my PH is below 3").unclear('"PH"')


def test_the_gms_modifier_changes_the_value_that_it_names(game):
    table = game('[stats]\nPower = 1\n[actions]\nattack = "deal Power"\n')
    assert table.gm("!modify Ada +2").unclear("Power")
    table.gm("!modify Ada Power +2 for high ground")
    table.post("Ann", "attack Ben")
    assert table["Ben"].hp == 17


@pytest.mark.parametrize(
    ("story", "line"),
    [
        ("Ada planted her feet and threw a haymaker at Ben.", "haymaker Ben"),
        ("She grinned, and walloped Ben across the jaw.", "haymaker Ben"),
        ("Ada charged at Ben and struck him as hard as she could.", "attack Ben"),
    ],
)
def test_story_is_read_by_the_rulebooks_own_actions_and_words(game, story, line):
    table = game(HIT + 'haymaker = { effect = "deal 9", words = ["wallop"] }\n')
    assert kept(said := table.post("Ann", story)) == line and said.one(TurnKept).rolled_at
