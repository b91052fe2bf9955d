"""What the GM makes or writes in private stays private until it enters play."""

import pytest

from engine.journal import Change
from engine.shared.events import RecordSent, Rejected, SheetEdited, Undone
from tests.table import Table


@pytest.fixture
def table(party):
    party.gm("!npc Name: Old Monk, Level: 9", private=True)
    party.gm("!grant 5 XP to Old Monk for the ambush", private=True)
    assert list(party.heard) == ["Pelle"]
    return party


@pytest.mark.parametrize("line", ["!sheet Old Mon", "!history Monk", "!sheet Old Man", "!challenge Monk", "!look"])
def test_no_player_learns_of_a_hidden_character(table, line):
    assert "Old Monk" not in table.post("Ann", line)


def test_nor_does_a_gms_slip_in_a_thread_suggest_it(table):
    assert "Monk" not in table.gm("!sheet Old Man\n!battle Mira vs Old Man")


def test_an_undo_in_a_thread_does_not_show_it(table):
    table.gm("!undo 2")
    assert "Monk" not in table.heard["1"] and "ambush" in table.heard["Pelle"]


@pytest.mark.parametrize("line", ["!reveal Old Monk", "!battle Mira vs Old Monk", "!assign Old Monk to Di"])
def test_it_comes_to_light_without_the_gms_words(table, line):
    table.gm(line)
    history = table.post("Ann", "!history Old Monk")
    assert history.all(Change, private=True) and "ambush" not in history
    assert "ambush" in table.gm("!history Old Monk", private=True)


def test_a_private_reason_is_not_repeated(table):
    table.gm("!take 1 HP from Mira for the slow poison", private=True)
    public = table.heard["1"] + table.gm("!history Mira\n!take 1 HP from Mira\n!undo 3\n!undo\n!undo")
    assert SheetEdited in public and 3 in [undone.change.number for undone in public.all(Undone)]
    assert "poison" not in public


def test_a_record_is_given_out_once_its_battle_is_over(party):
    party.gm(f"!battle Mira vs {party.foe}")
    party.post("Ann", party.order)
    party.gm("!resolve\n" * party.lists)
    party.gm("!undo")
    assert party.post("Bo", "!record 1").refused("battle 1", "over")
    assert RecordSent in party.gm("!record 1")
    party.gm("!cancel")
    assert RecordSent in party.post("Bo", "!record 1")


@pytest.mark.parametrize(
    "line", ["!modify Mira +2 for", "!scene -1 for", "!hold because", "!cancel because", "!pause because"]
)
def test_no_command_repeats_its_private_reason(party, line):
    party.gm(f"!battle Mira vs {party.foe}")
    party.gm(f"{line} the mayor is a vampire", private=True)
    assert party.heard["1"] and "vampire" not in party.heard["1"] + party.post("Ann", "!turn\n!sheet\n!history")


def test_private_modifiers_still_add_up_and_lift_by_their_reasons(party):
    party.gm(f"!battle Mira vs {party.foe}")
    party.gm("!modify Mira +2 for the curse\n!modify Mira +1 for the ring\n!modify Mira 0 for the curse", private=True)
    assert [ruling.amount for ruling in party.game.battles["1"].rulings] == [1]


def test_a_private_reason_for_a_rejection_goes_to_its_player_alone(party):
    party.post("Di", "Name: Zed\nAlignment: Good\nBOD 3 FIG 4 MIN 3 ENE 3 CHA 2 MEC 1" if party.lists else "Name: Zed")
    party.gm("!reject Zed because it is copied from a novel", private=True)
    assert Rejected in party.heard["1"] and "novel" not in party.heard["1"] and "novel" in party.heard["Di"]


def test_a_wish_does_not_show_which_hidden_names_exist(table):
    assert table.post("Ann", "OOC: Mira challenges Old Monk") == table.post("Ann", "OOC: Mira challenges Young Nun")


@pytest.mark.parametrize(
    ("game", "proposal", "refusal"),
    [
        ("battle-point", "propose spell Frost Needle: a lance of ice", "!deny Frost Needle for Mira"),
        ("anime-wars", "propose skill Frost Needle: damage 2", "!reject Frost Needle"),
    ],
)
def test_a_private_proposal_and_its_refusal_stay_between_the_player_and_the_gm(game, proposal, refusal):
    table = Table(game)
    table.add("Mira", "Ann")
    table.post("Ann", proposal, private=True)
    assert {to for to, said in table.heard.items() if "Frost Needle" in said} == {"Ann", "GMs"}
    for who, private in [("Bo", False), ("Bo", True), ("Ann", False), ("Pelle", False)]:
        assert "Frost" not in table.post(who, "!sheet Mira\n!history Mira", private=private)
    table.gm(f"{refusal} because it is too cheap", private=True)
    assert set(table.heard) == {"Ann", "Pelle"} and "it is too cheap" in table.heard["Ann"]


def test_its_player_and_the_gm_see_a_proposal_on_the_sheet_in_private():
    table = Table("battle-point")
    table.add("Mira", "Ann")
    table.post("Ann", "propose spell Frost Needle")
    assert all("Frost Needle" in table.post(who, "!sheet Mira", private=True) for who in ("Ann", "Pelle"))
