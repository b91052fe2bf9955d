import pickle
from itertools import starmap

import pytest

from daemon.games import find_game
from engine.dice import QuickDice
from engine.lab import study
from engine.turns.balance import BalanceLab
from engine.turns.builds import MOST_BUILDS, Axis, builds_within
from parsers.catalogues import read_catalogue

GAME = """
[creation]
points = 6
[pools]
HP = 14
[stats]
Might = [1, 4]
Charm = [1, 4]
[actions]
attack = "deal 1d2 + Might + the weapon's Edge"
sulk = "lose 1 HP"
smite = { effect = "deal 9", uses = 1 }
[weapons]
Twig = { Edge = 0 }
Axe = { Edge = 2 }
"""


def lab_for(name):
    rules = find_game(str(name))
    return BalanceLab(rules, read_catalogue(rules, ("", {}), []))


def test_every_way_to_spend_the_points_is_a_build():
    assert builds_within(5, [Axis(1, 4, 1), Axis(0, 2, 2)]) == ([(1, 2), (3, 1), (4, 0)], True)


def test_too_many_builds_are_sampled_within_the_budget():
    builds, every = builds_within(3000, [Axis(0, 1000, 1)] * 6)
    assert (len(builds), every, {sum(build) for build in builds}) == (MOST_BUILDS, False, {3000})


def test_it_finds_the_stat_the_action_and_the_weapon_that_pay(rulebook, monkeypatch):
    monkeypatch.setattr("engine.lab.STAGES", ((80, 2), (1, 10)))
    lab = pickle.loads(pickle.dumps(lab_for(rulebook(GAME))))
    builds, stats, actions, _, goods = study(lab, "1", lambda work, tasks, _: starmap(work, tasks))
    assert (builds.estimates[0].label, builds.estimates[-1].label) == ("Might 4 Charm 2, Axe", "Might 2 Charm 4, Twig")
    assert "Might" in stats.finding and "Charm" not in stats.finding
    assert "Smite" in actions.finding and "Sulk" not in actions.finding
    assert "Axe" in goods.finding and "Twig" not in goods.finding


@pytest.mark.parametrize("game", ["skirmish", "lance-and-tome", "elements", "five-dice", "raid"])
def test_each_shipped_game_can_be_studied(game, monkeypatch):
    monkeypatch.setattr("engine.lab.STAGES", ((2, 1), (1, 2)))
    lab = lab_for(game)
    lab.builds = lab.builds[:3]
    assert study(lab, "1", lambda work, tasks, _: starmap(work, tasks))


@pytest.mark.parametrize("game", ["skirmish", "lance-and-tome", "elements"])
def test_what_is_learnt_from_some_builds_holds_for_the_others(game):
    lab, played, quick = lab_for(game), QuickDice("seed"), QuickDice("seed")
    for match in zip(lab.builds[:40], reversed(lab.builds), strict=False):
        [setup, _] = lab.stage(match)
        winner = lab.rules.fight(setup, played, None).winner
        assert (lab.score([setup], quick), quick.random()) == ({0: 1, 1: 0, None: 0.5}[winner], played.random())
