"""A player who has said that they are away (G6)."""

import pytest

from engine.turns.events import Ordered
from engine.turns.news import Played
from tests.fights import called, done

AWAY = "away until 20 March"
HIT = '[actions]\nattack = "deal 3"\ndefend = "heal me by 1"\n[bestiary.Rat]\nHP = 99\n'
TOGETHER = f'{HIT}[turns]\npace = "together"\n'


def test_a_duellist_has_the_usual_time_so_that_neither_side_gains_by_an_absence(game):
    table = game(HIT)
    table.post("Bo", AWAY)
    assert called(table.post("Ann", "attack Ben")) == "Ben"
    assert Played not in table.wait(hours=47)
    assert (done(table.night(2), "Ben"), table["Ben"].misses) == (["defend"], 0)


@pytest.mark.parametrize("rules", [HIT, TOGETHER])
@pytest.mark.parametrize("fight", ["Ada vs Ben", "Ada vs Rat"])
def test_a_side_that_is_all_away_neither_loses_time_nor_gains_it(game, rules, fight):
    table = game(rules, fight=fight)
    cut_off = table.game.battles["1"].cut_off
    assert Played not in table.post("Ann", AWAY)
    assert table.game.battles["1"].cut_off == cut_off


def test_the_gm_can_move_the_battle_on_and_that_is_no_miss(game):
    table = game(HIT)
    table.post("Ann", AWAY)
    said = table.gm("!resolve")
    assert (done(said), said.one(Ordered).away, table["Ada"].misses) == (["defend"], True, 0)


def test_no_ally_is_kept_waiting(game):
    table = game(HIT, fight="Ada, Ben vs Rat")
    assert done(table.post("Ann", AWAY), "Ada") == ["defend"]
    said = table.post("Bo", "attack Rat")
    assert (done(said, "Ada"), called(said), table["Ada"].misses) == (["defend"], "Ben", 0)
    table.post("Ann", "!back")
    assert called(table.post("Bo", "attack Rat")) == "Ada"


def test_an_ally_who_comes_back_need_not_wait(game):
    table = game(HIT, fight="Ada, Ben vs Rat")
    table.post("Bo", "away until 10 March")
    assert Played not in table.post("Ann", AWAY)
    assert done(table.post("Bo", "!back"), "Ada") == ["defend"]


def test_orders_beside_a_declared_absence_are_played(game):
    table = game(HIT, fight="Ada, Ben vs Rat")
    assert done(table.post("Ann", f"{AWAY}\n\nattack Rat"), "Ada") == ["attack"]
