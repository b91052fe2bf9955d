"""A simulation's shortcuts give the very same battles as playing each one through."""

import pytest

from daemon.games import EXAMPLES, find_game
from engine.dice import QuickDice
from engine.turns.odds import SceneShortcuts
from parsers.scenes import read_scene

EVERYTHING = """
[pools]
HP = 24
Mana = { size = 6, start = 2 }
[stats]
Power = 3
[derived]
Guard = "Power - 1"
[turns]
order = "1d6"
ties = "roll again"
each_round = true
out = "HP is 0 or Mana is 6"
triggers = "at the start of my turn: gain 1d2 - 1 Mana"
[actions]
attack = "deal (4d6 keep highest 2) x 1.5 / Power; 30% chance to inflict Dazed for 1d2 turns"
storm = { effect = "a random number from 1 to 3 times: deal 1d4! to a random enemy", cost = "2 Mana", cooldown = 1 }
drain = { effect = "deal 20% of the target's HP; heal the weakest ally by half of the damage dealt", uses = 2 }
hex = "roll 3d6; if doubles: lower the target's Guard by 1d3 for 1d2 turns; deal the lowest die + the target's Guard"
gamble = "roll 2d6; if roll is even: raise my Power by 1d2; deal the number of 4s or more"
swap = { effect = "set my HP to the target's HP; flip 2 coins; heads: heal 25%; deal 1", uses = 1 }
[elements]
fire = []
[conditions]
Dazed = { bonus = { Power = 2, HP = -4 }, weak_to = "fire" }
Thorny = { triggers = "when attacked: block 1d2. when hit: deal 1d3 fire damage. once, on falling: set my HP to 3" }
"""
MELEE = """
rules = "{rules}"
fighter = [
  {{ name = "Ann", side = "a", {0} }},
  {{ name = "Bo", side = "a", {1} }},
  {{ name = "Cy", side = "b", {2} }},
]
"""
RULEBOOK_FIGHTERS = (
    'HP = 9, orders = "storm; hex if 1 in 2; gamble if 1 in 2; attack"',
    'HP = 9, orders = "swap if my HP is below half; drain, attack"',
    'HP = 40, conditions = ["Thorny"]',
)
BATTLE_POINT_FIGHTERS = (
    'hp = 30, items = ["Pistol", "Medkit"], orders = "use Medkit, attack"',
    'hp = 30, skills = ["Flash", "Fire Bolt"], orders = "cast Flash, cast Fire Bolt, defend"',
    'items = ["Rifle"], ruthless = true',
)


def assert_same_battles(path, battles):
    scene = read_scene(path, find_game)
    setup, played, quick = scene.setup, QuickDice("seed"), QuickDice("seed")
    shortcuts = SceneShortcuts(scene.catalogue.moderator, setup)
    for shortcut in shortcuts.outcomes(quick, battles):
        end = scene.rules.fight(setup, played, None)
        assert (end.winner, end.over, played.random()) == (shortcut.winner, shortcut.over, quick.random())
    return shortcuts


@pytest.fixture(autouse=True)
def learning_at_any_cost(monkeypatch):
    monkeypatch.setattr("engine.shortcuts.STAKE", 100)


@pytest.mark.parametrize("duel", sorted(EXAMPLES.glob("*/duel.toml")), ids=lambda path: path.parent.name)
def test_a_duel_soon_needs_no_playing(duel):
    assert assert_same_battles(duel, 300).lessons < 300


@pytest.mark.parametrize("pace", ["one at a time", "together"])
def test_all_of_the_notation_takes_the_shortcuts(tmp_path, rulebook, pace):
    rules = rulebook(EVERYTHING.replace("[turns]", f'[turns]\npace = "{pace}"'))
    (scene := tmp_path / "melee.toml").write_text(MELEE.format(*RULEBOOK_FIGHTERS, rules=rules.name))
    assert_same_battles(scene, 60)


def test_so_do_battle_points_own_verbs(tmp_path):
    (scene := tmp_path / "melee.toml").write_text(MELEE.format(*BATTLE_POINT_FIGHTERS, rules="battle-point"))
    assert_same_battles(scene, 60)


def test_so_does_a_crowd_that_rolls_for_its_order_and_summons_more(tmp_path, rulebook):
    rules = rulebook("""
        pools = { HP = 9 }
        turns = { order = "1d6" }
        actions = { attack = "deal 1d6", howl = { effect = "summon Wolf", uses = 1 } }
        bestiary = { Wolf = { HP = 2 } }
    """)
    (scene := tmp_path / "melee.toml").write_text(MELEE.format("HP = 5", "HP = 6", 'orders = "howl"', rules=rules.name))
    assert assert_same_battles(scene, 150).order_varies
