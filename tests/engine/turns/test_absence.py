"""A player who has said that they are away (G6)."""

from datetime import UTC, datetime

import pytest

from engine.turns.events import Ordered
from engine.turns.news import Played, ReturnAwaited
from tests.fights import called, done

AWAY = "away until 20 March"
HIT = '[actions]\nattack = "deal 3"\ndefend = "heal me by 1"\n[bestiary.Rat]\nHP = 99\n'
TOGETHER = f'{HIT}[turns]\npace = "together"\n'


def night(day):
    return datetime(2027, 3, day, 3, tzinfo=UTC)


def test_a_duel_waits_for_their_return_and_then_gives_them_the_usual_time(game):
    table = game(HIT)
    table.post("Bo", AWAY)
    said = table.post("Ann", "attack Ben")
    assert (called(said), said.one(ReturnAwaited)) == ("Ben", ReturnAwaited(1, ["Ben"], night(23)))
    assert Played not in table.post("Ann", "attack Ben") + table.night(21)
    assert done(table.night()) == ["defend", "attack"] and table["Ben"].misses == 1


@pytest.mark.parametrize("rules", [HIT, TOGETHER])
@pytest.mark.parametrize("fight", ["Ada vs Ben", "Ada vs Rat"])
def test_so_does_any_battle_in_which_a_whole_side_is_away(game, rules, fight):
    table = game(rules, fight=fight)
    assert table.post("Ann", AWAY).one(ReturnAwaited).names == ["Ada"]
    assert not table.night(10)


def test_an_early_return_ends_the_wait(game):
    table = game(HIT)
    table.post("Ann", AWAY)
    assert table.post("Ann", "!back").one(ReturnAwaited) == ReturnAwaited(1, [], night(4))


def test_so_does_a_move_where_all_order_at_once(game):
    table = game(TOGETHER)
    table.post("Ann", AWAY)
    table.post("Ann", "attack Ben")
    assert done(table.night(), "Ada") == ["attack"]


def test_one_who_was_never_away_gains_no_time_by_coming_back(game):
    table = game(HIT)
    table.night()
    table.post("Ann", "!back")
    assert table.game.battles["1"].cut_off == night(4)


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


def test_a_side_is_waited_for_until_the_first_of_it_is_back(game):
    table = game(HIT, fight="Ada, Ben vs Rat")
    table.post("Bo", "away until 10 March")
    assert table.post("Ann", AWAY).one(ReturnAwaited).cut_off == night(13)
    assert done(table.post("Bo", "!back"), "Ada") == ["defend"]


def test_orders_beside_a_declared_absence_are_played(game):
    table = game(HIT, fight="Ada, Ben vs Rat")
    assert done(table.post("Ann", f"{AWAY}\n\nattack Rat"), "Ada") == ["attack"]
