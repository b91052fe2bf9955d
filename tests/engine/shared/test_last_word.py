"""The GM's grants, undos and pauses."""

from datetime import timedelta

import pytest

from engine.orders import Question
from engine.shared.events import SheetEdited, Undone


def hit_points(table):
    return [table[name].max_hp - table[name].hp for name in ("Mira", "Tam", "Isa")]


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("!take 2 HP from Mira and Tam for the fall", [2, 2, 0]),
        ("!take 2 HP from Miraa, Tam, and Isa", [2, 2, 2]),
        ("!take 2 HP from everyone", [2, 2, 2]),
        ("!take 2 HP from everybody\n!grant Mira, Isa 1 HP", [1, 2, 1]),
        ("!take 2 HP from Mira and Nobody", [0, 0, 0]),
    ],
)
def test_one_command_changes_several_sheets(party, line, lost):
    party.gm(line)
    assert hit_points(party) == lost


def test_a_field_is_set_for_several_and_one_undo_takes_it_back(party):
    party.gm("!set Mira and Isa HP to 1")
    assert (party["Mira"].hp, party["Isa"].hp) == (1, 1)
    party.gm("!undo")
    assert hit_points(party) == [0, 0, 0]


def test_a_refusal_names_whose_sheet_it_concerns_and_changes_none(party):
    party.gm("!grant 5 XP to Mira and Isa")
    assert party.gm("!take 5 XP from everyone").unclear("Tam", "no sheet")


def test_a_keepsake_needs_no_entry(party):
    assert party.gm("!grant Silver Locket and 2 Love Letters to Mira").one(SheetEdited).keepsakes == [
        "Love Letters",
        "Silver Locket",
    ]
    assert party["Mira"].keepsakes == ["Silver Locket", "Love Letters", "Love Letters"]
    party.gm("!take the locket from Mira")
    assert party["Mira"].keepsakes == ["Love Letters"] * 2
    assert party.gm("!grant 500 gold to Mira").unclear("gold", "catalogue")


@pytest.fixture
def fought(party, monkeypatch):
    """Dice have been rolled in a battle that goes on, and then Ann's post has only drawn a question."""
    party.force(monkeypatch, {"Mira": [6 if party.lists else 10, 1 if party.lists else 10]})
    party.gm(f"!battle Mira vs {party.foe}")
    party.post("Ann", "1: attack\n2-10: dodge" if party.lists else party.order)
    party.gm("!resolve" * party.lists)
    assert Question in party.post("Ann", "1: attack the wizard" if party.lists else "cast Meteor on Thug")
    return party


def test_a_question_does_not_block_an_undo_which_says_what_came_back(fought):
    restored = fought.gm("!undo").one(Undone).change.edit_of(fought.foe)
    assert "hp" in restored.before


def test_a_question_does_not_block_a_replay(fought):
    assert fought.gm("!replay Mira: " + ("1-10: block" if fought.lists else "punch Thug")).one(Undone).replayed


def test_a_pause_does_not_count_toward_a_refill(party):
    pool, due = ("fp", "fp_refill") if party.lists else ("lp", "lp_due")
    party.gm(f"!take 1 {pool} from Mira")
    party.night(3)
    left, promised = getattr(party["Mira"], pool), getattr(party["Mira"], due)
    party.gm("!pause")
    party.night(10)
    party.gm("!resume")
    assert getattr(party["Mira"], due) == promised + timedelta(10)
    party.night(4)
    assert getattr(party["Mira"], pool) == left
    party.night()
    assert getattr(party["Mira"], pool) == left + 1
