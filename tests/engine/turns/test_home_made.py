"""The kinds of rule that home-made forum games are made of."""

import re

import pytest

from daemon.games import find_game
from engine.dice import QuickDice
from engine.errors import Fault
from engine.shared.entries import EntryShown
from engine.shared.rolls import Attempt, RollMade
from engine.turns.events import Skipped
from parsers.scenes import read_scene
from tests.fights import called, dropped, winners

RANKS = """
[stats]
Rank = ["D", "B", "A", "S"]
[derived]
Fist = { D = "1d4", B = "2d6", A = "3d6", S = "4d6" }
[values]
Drain = { D = 1, B = 3, A = 5, S = 9 }
[actions]
attack = "if 1D6 is at least 1: deal Fist"
art = { like = "cast", cost = "Drain Mana", needs = "my Rank is at least the move's Rank", effect = "deal 2 x Drain" }
[skills]
Spark = { Rank = "B" }
Storm = { Rank = "A" }
[pools]
HP = { D = 10, B = 20, A = 30, S = 40 }
Mana = 10
"""


def test_ranks_give_values_by_a_table_and_bar_what_is_above_them(game):
    table = game(RANKS, {"rank": "B", "skills": ["Spark", "Storm"]}, {"rank": "S"}, pools="")
    assert (table["Ada"].hp, table["Ben"].hp) == (20, 40)
    assert dropped(table.post("Ann", "cast Storm Ben"), "Rank") == "cast Storm Ben"
    table.post("Ann", "cast Spark Ben")
    table.post("Bo", "attack Ada")
    assert (table["Ada"].hp, table["Ada"].mana, table["Ben"].hp) == (16, 7, 34)


def test_a_table_that_lacks_a_rank_is_refused(rulebook):
    with pytest.raises(Fault, match=re.escape('line 5, [derived."Fist"]: it goes by Rank, and has nothing for B')):
        find_game(str(rulebook(RANKS.replace(' B = "2d6",', ""))))


def test_changes_to_a_stat_add_up_and_wear_off(game):
    rules = """
[stats]
Power = 5
[actions]
attack = "deal Power"
growl = "lower the target's Power by 1"
flex = "raise my Power by 4 for 1 turn"
"""
    table = game(rules)
    for order in ("flex", "attack Ada", "attack Ada"):
        table.post("Ann", "growl Ben")
        table.post("Bo", order)
    assert table["Ada"].hp == 20 - (5 - 2 + 4) - (5 - 3)


@pytest.mark.parametrize(
    ("guard", "hp"),
    [
        ('triggers = "when attacked: take half damage"', 15),
        ('triggers = "when attacked: block 3"', 14),
        ('triggers = "when attacked: take 50% more damage"', 7),
        ('triggers = "when attacked: I take 25% less damage"', 13),
        ('triggers = "when attacked: 50% chance to dodge"', 20),
        ('resists = "all"', 15),
    ],
)
def test_a_guard_softens_a_blow_and_a_dodge_ends_it(game, guard, hp):
    rules = f'[actions]\nattack = "deal 8, the target loses 1 HP"\n[conditions.Wary]\n{guard}\n'
    table = game(rules, ben={"conditions": ["Wary"]})
    table.post("Ann", "attack Ben")
    assert table["Ben"].hp == hp


def test_a_trigger_may_take_the_turn(game):
    rules = '[conditions.Numb]\ntriggers = "each turn: 25% chance to lose my turn"\n'
    assert game(rules, ben={"conditions": ["Numb"]}).post("Ann", "end").one(Skipped) == Skipped("Ben", "Numb")


def test_the_first_to_so_many_points_wins(game):
    rules = '[turns]\nout = "any enemy has 1 Point or more"\n[actions]\nattack = "gain 1 Point"\n'
    assert winners(game(rules, pools="[pools]\nHP = 1\nPoints = { start = 0 }").post("Ann", "attack Ben")) == ["Ada"]


STANCES = """
[turns]
pace = "together"
simultaneous = true
[actions]
lunge = "if the target chose parry: miss; deal 20"
parry = "if the target chose lunge: deal 5"
"""


@pytest.mark.parametrize(("answer", "left"), [("parry Ada", (15, 20)), ("lunge Ada", (0, 0))])
def test_secret_choices_meet_whoever_is_first_and_both_may_fall(game, answer, left):
    table = game(STANCES)
    table.post("Ann", "lunge Ben")
    table.post("Bo", answer)
    table.gm("!resolve")
    assert (table["Ada"].hp, table["Ben"].hp) == left


@pytest.mark.parametrize(("face", "hp"), [(1, 15), (2, 20)])
def test_tactics_may_choose_by_chance(game, face, hp):
    table = game(STANCES + '[bestiary.Rogue]\norders = "parry if 1 in 2; end"\n', fight="Ada vs Rogue")
    table.roll(Rogue=[face])
    table.post("Ann", "lunge Rogue")
    table.gm("!resolve")
    assert table["Ada"].hp == hp


def test_a_form_may_call_skills_by_the_games_own_word(game):
    table = game(RANKS.replace('like = "cast", ', ""), pools="", fight="")
    table.post("Cy", "Name: Kai\nRank: B-rank\nArts: Spark")
    assert (table["Kai"].rank, table["Kai"].skills) == ("B", ["Spark"])
    assert table.game.catalogue.shown(table["Kai"])["Fist"] == "2d6"


def test_tactics_may_be_a_list_of_bare_names(game):
    rules = '[actions]\nsmash = { effect = "deal 5", needs = "Mana is 0" }\ncharge = "lose all Mana"\n'
    table = game(rules + '[bestiary.Ogre]\norders = "smash, charge"\n', fight="Ogre vs Ada")
    table.post("Ann", "end")
    assert table["Ada"].hp == 15


@pytest.mark.parametrize(
    ("written", "mend"),
    [
        ("[derived]\nDodge = 10 + Level", 'Did you mean: Dodge = "10 + Level"'),
        ("[stats]\nSixth Sense: 1-5", 'Did you mean: "Sixth Sense" = [1, 5]'),
        ("[weapons]\nAxe = { Damage = 1d6 }", 'Did you mean: Axe = { Damage = "1d6" }'),
        ('[actions]\nattack = "deal 2-7"', 'Did you mean "1d6 + 1"?'),
        ("[items]\nMail = { Mana = 2 }", "write bonus = { Mana = 2 }"),
        ('[conditions]\nBurn = { effect = "lose 1 HP" }', "acts by its triggers"),
        ('name = "A"\npoints = 5', "It goes under [creation]"),
    ],
)
def test_an_authors_slip_is_shown_mended(rulebook, written, mend):
    with pytest.raises(Fault, match=f"line 2\\b.*{re.escape(mend)}"):
        find_game(str(rulebook(f"{written}\n[pools]\nHP = 9\nMana = 3")))


@pytest.mark.parametrize(("line", "winner"), [("", None), ("rounds = 12", 0)])
def test_a_scene_may_last_longer_than_ten_rounds(rulebook, line, winner):
    rules = rulebook('[pools]\nHP = 12\n[actions]\nattack = "deal 1"')
    fighters = '[{ name = "Ada", side = "red" }, { name = "Ben", side = "blue" }]'
    scene = read_scene(rulebook(f'rules = "{rules.name}"\n{line}\nfighter = {fighters}'), find_game)
    assert scene.rules.fight(scene.setup, QuickDice("1"), None).winner == winner


BOOSTS = """
[stats]
STR = 10
[derived]
Guard = "STR + 10"
[actions]
attack = "deal STR"
rage = "raise my STR by 50% for 2 turns"
mend = "heal 25%"
blast = "deal a random number between 2 and 5 extra damage"
[conditions]
Giant = { bonus = { STR = "+50%", HP = "100%", Guard = "-10%" } }
Fed = { bonus = { STR = 2 } }
Plated = { triggers = "when attacked: reduce the damage by 30%" }
Disarmed = { hinders = "attacks" }
"""


def test_a_percentage_bonus_counts_after_the_plain_ones(game):
    table = game(BOOSTS, {"conditions": ["Giant", "Fed"]}, fight="")
    catalogue, ada = table.game.catalogue, table["Ada"]
    assert (ada.hp, catalogue.sizes(ada)["HP"], catalogue.shown(ada)) == (40, 40, {"STR": 18, "Guard": 25})


@pytest.mark.parametrize("fields", ["+50% STR", "STR +50%", "bonus: 50% STR"])
def test_a_percentage_bonus_can_be_made_from_the_forum(game, fields):
    table = game(BOOSTS, fight="")
    table.gm(f"!new item Belt: {fields}\n!grant Belt to Ada")
    assert table.game.catalogue.shown(table["Ada"])["STR"] == 15


def test_a_bare_percentage_is_of_the_stat_the_maximum_or_the_blow(game):
    table = game(BOOSTS, ben={"conditions": ["Plated"]})
    for who, order in [("Ann", "rage"), ("Bo", "end turn"), ("Ann", "attack Ben"), ("Bo", "mend")]:
        table.post(who, order)
    assert table["Ben"].hp == 20 - (15 - 4) + 5


def test_a_random_number_runs_from_its_lowest(game):
    table = game(BOOSTS)
    table.roll(Ada=[4])
    table.post("Ann", "blast Ben")
    assert table["Ben"].hp == 15


def test_a_condition_may_bar_attacks_alone(game):
    table = game(BOOSTS, {"conditions": ["Disarmed"]})
    assert dropped(table.post("Ann", "attack Ben"), "Disarmed") == "attack Ben"
    assert called(table.post("Ann", "rage")) == "Ben"


def test_stats_are_rolled_once_when_the_form_is_approved(game, monkeypatch):
    rules = '[stats]\nCON = { roll = "3d6" }\n[pools]\nHP = "2 x CON"\nMana = { roll = "1d8 + 1" }'
    table = game(rules, pools="", fight="")
    monkeypatch.setattr("engine.dice.face", lambda seed, key, sides: 6)
    assert RollMade not in table.post("Cy", "Name: Cleo\nAge: 20\nBio: A thief.")
    assert table.gm("!approve Cleo").one(Attempt, who="CON").throw.faces == (6, 6, 6)
    assert (table["Cleo"].con, table["Cleo"].hp, table["Cleo"].mana, table["Ada"].con) == (18, 36, 7, 10)


@pytest.mark.parametrize("stat", ['{ roll = "1d6 + Luck" }', '{ roll = "7" }', '{ roll = "1d6", range = [1, 6] }'])
def test_a_roll_that_cannot_be_made_is_refused(rulebook, stat):
    with pytest.raises(Fault, match=r"line 4.*roll"):
        find_game(str(rulebook(f"[pools]\nHP = 5\n[stats]\nCON = {stat}")))


def test_an_element_can_be_made_from_the_forum(game):
    rules = """
[elements]
fire = "grass"
[actions]
cast = "if the move's Element beats fire: deal 9, otherwise deal 1"
"""
    table = game(rules, fight="")
    assert table.gm("!new element Ice: beats Fire").one(EntryShown).entry.beats == ("fire",)
    table.gm("!new skill Ice: element Ice\n!grant Ice to Ada\n!battle Ada vs Ben")
    table.post("Ann", "cast Ice on Ben")
    assert table["Ben"].hp == 11


def test_a_scenes_fighters_have_what_every_new_character_starts_with(rulebook):
    rules = """
[pools]
HP = 10
[creation]
starts_with = ["Mail", "Zap"]
[items]
Mail = { bonus = { HP = 5 } }
Ale = { effect = "heal 1" }
[skills]
Zap = { effect = "deal 1" }
"""
    scene = f"""
rules = "{rulebook(rules).name}"
fighter = [{{ name = "Ada", side = "red", Items = ["Ale"] }}, {{ name = "Rat", side = "blue", kind = "mook" }}]
"""
    [ada], [rat] = read_scene(rulebook(scene), find_game).sides.values()
    assert (ada.items, ada.skills, ada.hp, rat.items) == (["Mail", "Ale"], ["Zap"], 15, [])


def test_a_bare_damage_is_mended_to_the_damage_dealt(rulebook):
    rules = '[pools]\nHP = 5\n[conditions]\nMirror = { triggers = "when hit: deal the damage to the attacker" }'
    with pytest.raises(Fault, match='Did you mean "damage dealt"'):
        find_game(str(rulebook(rules)))


def test_tactics_use_an_action_point_that_is_won_back(game):
    rules = """
[pools]
HP = 20
AP = { size = 1, refills = "turn" }
[actions]
attack = { cost = 1, effect = "deal 5; if the target's HP is 15: gain 1 AP" }
[bestiary.Rat]
"""
    assert game(rules, pools="", fight="Rat vs Ada")["Ada"].hp == 10
