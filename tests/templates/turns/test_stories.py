"""What a player reads when turns have been played."""

import pytest

from tests.table import Table

PIRATES = """
[pools]
HP = 20
[stats]
Parry = 3
[turns]
pace = "together"
[actions]
attack = "if 1d6 is below the target's Parry: miss; deal 2"
defend = "become Guarded until the end of the round"
[conditions]
Guarded = { bonus = { Parry = 3 } }
[skills]
Squall = { targets = "all", effect = "if 1d6 is 1: miss; deal 4" }
Wail = { targets = "all", effect = "deal 1", success = "{target} reels, for {amount}." }
Flourish = { effect = "strike twice" }
[bestiary.Marine]
"""


@pytest.fixture
def round_of(tmp_path, monkeypatch):
    """Isabel's move against two marines, who miss her. Gives the story's lines."""

    def play(move, *faces):
        (rules := tmp_path / "pirates.toml").write_text(PIRATES)
        table = Table(str(rules))
        table.add("Isabel", "Alice", skills=["Squall", "Wail", "Flourish"])
        table.force(monkeypatch, {"Isabel": faces})
        table.gm("!battle Isabel vs 2 Marines")
        table.post("Alice", move)
        story = table.gm("!resolve").partition("Round 1\n")[2]
        return [line for line in story.partition("Round 2")[0].splitlines() if line and line[0] != "•"]

    return play


@pytest.mark.parametrize(
    ("move", "faces", "told"),
    [
        ("cast Squall", (6, 1), "Isabel uses Squall. Marine 1 takes 4 damage. Marine 2 is untouched."),
        ("cast Wail", (), "Isabel uses Wail. Marine 1 reels, for 1. Marine 2 reels, for 1."),
        ("cast Flourish on Marine 1", (1, 6), "Isabel uses Flourish on Marine 1, and hits once for 2."),
        ("defend", (), "Isabel defends, and is Guarded for this round."),
        ("Isabel sighs.", (), "Isabel gave no clear orders in time, and defends. Isabel is Guarded for this round."),
    ],
)
def test_a_move_is_named_once_and_misses_are_summed_up(round_of, move, faces, told):
    assert round_of(move, *faces) == [told, "Marine 1 and Marine 2 miss Isabel."]


def test_a_skill_on_every_enemy_is_named_once_in_battle_point(monkeypatch):
    table = Table("battle-point", '[skills.Glare]\nbp = 6\ntargets = "all"\ndamage = "5"')
    table.add("Ilya", "Cleo", skills=["Glare"])
    table.force(monkeypatch, {"Ilya": [1, 20]})
    table.gm("!battle Ilya vs 2 Thugs")
    assert "Ilya uses Glare. Thug 1 is untouched. Thug 2 takes 5 damage.\n" in table.post("Cleo", "cast Glare")


def test_blows_at_the_fallen_are_summed_up(monkeypatch):
    table = Table("battle-point")
    table.add("Ilya", "Cleo", hp=1)
    table.add("Wren", "Dev")
    table.force(monkeypatch, otherwise=20)
    said = table.gm("!battle Assassin vs Ilya and Wren")
    assert "Assassin attacks Ilya twice with the Knife, and hits each time. Ilya has 8 LP left.\n" in said


def test_a_winner_who_gets_no_share_is_told_why():
    table = Table("battle-point")
    table.add("Mara", "Alice")
    table.add("Wren", "Dev")
    table.gm("!battle Mara and Wren vs Thug")
    table.post("Alice", "defend")
    assert "Wren had not acted, and so gets no share." in table.gm("!victory Mara")


def test_the_dead_are_not_shown_as_merely_down():
    table = Table("battle-point")
    table.add("Mara", "Alice")
    table.add("Wren", "Dev")
    table.gm("!battle Mara and Wren vs Thug\n!kill Wren")
    assert "Wren (HP 0/100, dead)" in table.gm("!turn")
