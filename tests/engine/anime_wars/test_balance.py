from itertools import chain, repeat, starmap

import pytest
from msgspec.msgpack import encode

from engine.anime_wars.balance import BUILDS, BalanceLab, opening
from engine.anime_wars.catalogue import Catalogue, HouseRules
from engine.anime_wars.combat.fight import play_out
from engine.anime_wars.combat.world import open_arena
from engine.anime_wars.orders import Action
from engine.anime_wars.ring import Variant, ring_of, score
from engine.comparisons import Estimate
from engine.dice import QuickDice
from engine.lab import Trial, league, measure
from tests.engine.anime_wars.cases import campaign

BRUTE, WEAKLING = (4, 4, 4, 2, 1, 1), (1, 1, 2, 4, 4, 4)
LAB = BalanceLab(None, Catalogue())
STARTER = BalanceLab(None, campaign().game.catalogue)


def d6s(*faces, then):
    return QuickDice((face - 0.5) / 6 for face in chain(faces, repeat(then)))


def test_there_are_546_legal_builds():
    assert len(set(BUILDS)) == 546
    assert {(sum(build), min(build) >= 1, max(build) <= 4) for build in BUILDS} == {(16, True, True)}


@pytest.mark.parametrize(("nights", "result"), [(1, 0.5), (2, 1)])
def test_wounds_carry_over_for_as_many_nights_as_the_house_allows(nights, result):
    """One damage a round needs 12 rounds against 12 HP."""
    lab = BalanceLab(None, Catalogue(house=HouseRules(nights=nights)))
    assert lab.score(lab.stage([(1, 3, 4, 4, 2, 2), (4, 1, 1, 2, 4, 4)]), d6s(then=1)) == result


def test_an_escape_counts_as_a_draw():
    running = Variant(opening(Action("flee")))
    match = [(1, 4, 4, 1, 3, 3), (4, 2, 4, 2, 2, 2)]
    assert LAB.score(LAB.stage(match, running), d6s(6, 1, then=1)) == 0.5
    assert LAB.score(LAB.stage(match, running), d6s(1, 6, then=6)) == 0


def test_the_league_ranks_a_brute_over_a_weakling(monkeypatch):
    monkeypatch.setattr(LAB, "builds", [WEAKLING, BRUTE])
    best, worst = league(LAB, "1", lambda work, tasks, _: starmap(work, tasks)).estimates
    assert (best.label, best.value, worst.value) == ("BOD 4 FIG 4 MIN 4 ENE 2 CHA 1 MEC 1", 100, 0)


def test_a_point_of_fighting_pays():
    [gain] = measure(LAB, "1", Trial("FIG", Variant(raised="fig")), ((200, 2),))
    assert gain.value > gain.margin


@pytest.mark.parametrize("trial", [*STARTER.actions(), *STARTER.purchases()][::3], ids=lambda trial: trial.label)
def test_what_one_duel_teaches_holds_for_other_builds(trial):
    ring, quick, played = ring_of(STARTER.packed, encode(trial.variant)), QuickDice("1"), QuickDice("1")
    for me, foe in zip(BUILDS[::19], BUILDS[::-17], strict=False):
        end = play_out(open_arena(ring.setup, played, None, [ring.fighter("Me", me), ring.fighter("Foe", foe)]))
        assert (ring.bout([me, foe])(quick), quick.random()) == (score(end), played.random())


def test_a_change_that_does_nothing_gains_nothing_since_its_control_has_the_same_dice():
    assert measure(LAB, "1", Trial("MEC", Variant(raised="mec")), ((50, 2),))[0].value == 0


def test_the_margins_hold_the_truth_for_a_change_that_only_moves_the_luck(monkeypatch):
    """Even the best of many matches, which would look good if its own dice were counted."""
    monkeypatch.setattr(LAB, "stage", lambda match, coin: lambda dice: [dice.random(), dice.random()][coin] < 0.5)
    trials = [measure(LAB, str(seed), Trial("", 0, control=1), ((40, 2), (1, 60))) for seed in range(20)]
    for estimates in zip(*trials, strict=True):
        assert sum(abs(estimate.value) <= estimate.margin for estimate in estimates) >= 17


def test_what_never_happened_still_has_a_margin():
    assert Estimate.of("", [0] * 100).margin == pytest.approx(3)
