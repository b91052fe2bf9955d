"""A rulebook means what its author would take it to mean."""

import pytest

from daemon.games import find_game
from engine.errors import Fault
from engine.turns.events import Changed


@pytest.mark.parametrize("name", ["magic", "spell", "special", "power"])
@pytest.mark.parametrize("skills", ["", '[skills]\nMend = { effect = "heal 1" }'])
def test_an_action_that_no_skill_needs_is_a_move_by_itself(game, name, skills):
    table = game(f'[actions]\nattack = "deal 1"\n{name} = "deal 7"\n{skills}')
    table.post("Ann", f"{name} Ben")
    assert table["Ben"].hp == 13


@pytest.mark.parametrize("name", ["magic", "special"])
def test_such_a_move_is_read_out_of_story(game, name):
    table = game(f'[actions]\nattack = "deal 1"\n{name} = "deal 7"')
    table.post("Ann", f"Ada took a breath and used her {name} on Ben.")
    table.wait(1)
    assert table["Ben"].hp == 13


def test_an_action_that_a_skill_needs_is_used_with_it(game):
    rules = '[actions]\nattack = "deal 1"\nmagic = "deal 7"\n[skills]\nSpark = { cost = "2 Mana" }'
    table = game(rules, {"skills": ["Spark"]})
    table.post("Ann", "cast Spark on Ben")
    assert (table["Ben"].hp, table["Ada"].mana) == (13, 3)


def test_a_cast_that_nobody_could_do_is_refused(rulebook):
    with pytest.raises(Fault, match=r"line 4.*call it spell"):
        find_game(str(rulebook('[pools]\nHP = 5\n[actions]\ncast = "deal 7"')))


def test_an_attack_may_strike_again(game):
    rules = """
[actions]
attack = "roll 1d6; if roll is below 3: miss; deal Edge; if roll is 6: strike"
[weapons]
Fang = { Edge = 2, effect = "the target loses 1 Mana" }
"""
    table = game(rules, {"items": ["Fang"]})
    table.roll(Ada=[6, 1])
    table.post("Ann", "attack Ben")
    assert (table["Ben"].hp, table["Ben"].mana) == (18, 4)


@pytest.mark.parametrize("again", ["strike", "strike twice"])
def test_a_chain_of_strikes_ends(game, again):
    table = game(f'[actions]\nattack = "deal 1; if 1d6 is 1: {again}"', pools="\n[pools]\nHP = 500")
    table.post("Ann", "attack Ben")
    assert table["Ben"].hp >= 479


def test_a_weapon_that_always_strikes_again_is_refused(rulebook):
    rules = '[pools]\nHP = 5\n[actions]\nattack = "deal Edge"\n[weapons]\nTwins = { Edge = 1, effect = "strike" }'
    with pytest.raises(Fault, match=r"line 6.*never end"):
        find_game(str(rulebook(rules)))


def test_a_pool_serves_as_a_condition_with_a_strength(game):
    rules = """
[pools]
HP = 20
Poison = { start = 0, refills = "battle" }
[turns]
triggers = "at the start of my turn: lose Poison HP, lose 1 Poison"
[actions]
sting = { effect = "the target gains 2 Poison", aims = "enemy" }
"""
    table = game(rules, pools="")
    result = table.post("Ann", "sting Ben")
    assert table["Ben"].hp == 18
    assert [(change.pool, change.amount) for change in result.all(Changed)] == [
        ("Poison", 2),
        ("HP", -2),
        ("Poison", -1),
    ]


OUTSHONE = [
    'fireball = { effect = "deal 7", cost = "2 Mana" }\npunch = "deal 1"',
    'blast = { effect = "deal 7", cooldown = 2 }\njab = "deal 1"',
    'growl = "the target loses 1 Mana"\ntackle = { effect = "deal 1", cost = "1 Mana" }',
    'smash = "deal 7"\nattack = "deal 1"',
]


@pytest.mark.parametrize("actions", OUTSHONE)
@pytest.mark.parametrize("post", ["Ada darted in and attacked Ben.", "Ada kicked Ben in the shin."])
def test_a_story_of_an_attack_spends_no_special_move(game, actions, post):
    table = game(f"[actions]\n{actions}")
    table.post("Ann", post)
    table.wait(1)
    assert table["Ben"].hp == 19


@pytest.mark.parametrize("actions", OUTSHONE)
def test_nor_does_an_enemy_with_no_orders(game, actions):
    table = game(f"[actions]\n{actions}\n[bestiary.Rat]", fight="Rat vs Ada")
    assert table["Ada"].hp == 19


def test_an_attack_with_a_weapon_is_plain_even_if_it_tires(game):
    actions = '[actions]\npunch = "deal 1"\nswing = { effect = "deal Edge", cost = "1 Mana" }'
    table = game(f"{actions}\n[weapons]\nAxe = {{ Edge = 4 }}", {"items": ["Axe"]})
    table.post("Ann", "Ada attacked Ben with her axe.")
    table.wait(1)
    assert table["Ben"].hp == 16
