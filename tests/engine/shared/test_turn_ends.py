"""A turn that ends after its post, by itself or by a later "end turn", is taken back with that post (G5)."""

import pytest

from engine.battle_point.events import Struck
from engine.shared.events import Undone
from tests.table import Table


@pytest.fixture(params=["by itself", "by a post"])
def table(request, monkeypatch):
    """Bob has hit the guard once, and the guard has then hit Bob."""
    table = Table("battle-point")
    table.add("Bob", "Bo", items=["Sword", "Pistol"])
    table.force(monkeypatch, otherwise=20)
    table.gm("!battle Bob vs Prison Guard")
    table.post("Bo", "attack Prison Guard with Sword")
    table.wait(hours=1) if request.param == "by itself" else table.post("Bo", "end turn")
    assert table["Bob"].hp < 100
    return table


def guards_hp(table):
    return table.game.battles["1"].fight.fighters["Prison Guard"].hp


def test_one_undo_takes_back_the_whole_turn(table):
    table.gm("!undo")
    assert (table["Bob"].hp, guards_hp(table)) == (100, 70)


def test_a_replay_takes_the_place_of_the_blow(table):
    blow = table.gm("!replay Bob attack Prison Guard with Pistol").one(Struck, who="Bob")
    assert (blow.using, guards_hp(table)) == ("Pistol", 70 - blow.amount)


def test_a_later_change_to_a_sheet_that_the_end_touched_bars_a_replay(table):
    table.gm("!grant Medkit to Bob")
    assert table.gm("!replay Bob defend").refused("later changes", f"!undo {table.game.progress.changes}")


def test_a_turn_that_the_gm_let_go_is_undone_by_its_own_name(table):
    table.post("Bo", "Bob swings his sword at the guard.")
    table.wait(hours=0.1)
    table.gm("!go")
    assert "Bob's turn in round 2" in table.gm("!undo").one(Undone).change.what
