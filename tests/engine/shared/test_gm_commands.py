"""What a GM can do in either game."""

import re
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta

import pytest

from engine.commands import Command
from engine.dice import digest
from engine.records import dice_fault, replay_fault, unpack
from engine.shared.events import Away, CutOffMoved, Help, History, NotInBattle, Odds, Reminder, SheetEdited, Undone
from engine.shared.offers import Declined
from tests.table import Table

GAMES = {
    "anime-wars": ("Goblin", "1-10: attack", "1: dodge\n2-10: attack"),
    "battle-point": ("Escaped Prisoner", "Revan kicks the prisoner", "Revan punches the prisoner and defends"),
}


@pytest.fixture(params=GAMES)
def table(request):
    table = Table(request.param)
    table.foe, table.order, table.mended = GAMES[request.param]
    table.add("Revan", "Alice")
    return table


def fight(table):
    """Open a battle, and see its first dice."""
    opening = table.gm(f"!battle Revan vs {table.foe}")
    table.post("Alice", table.order)
    if not any(change.rolled for change in table.game.journal.values()):
        table.gm("!resolve")
    return opening


def test_a_grant_is_public_logged_and_can_be_undone(table):
    hp = table["Revan"].hp
    table.gm("!take 3 hp from Revan for a fall")
    edited = table.heard["1"].one(SheetEdited)
    assert (edited.reason, edited.edit.shown) == ("a fall", [("hp", hp, hp - 3)])
    [change] = table.post("Bob", "!history Revan").one(History).changes
    assert (change.by, change.what) == ("Pelle", "take 3 hp from Revan for a fall")
    assert table.gm("!undo").one(Undone).change.edits == [edited.edit]
    assert table["Revan"].hp == hp


def test_g5_undo_needs_the_sheet_unchanged_since(table):
    hp = table["Revan"].hp
    table.gm("!take 1 hp from Revan")
    table.gm("!take 2 hp from Revan")
    assert table.gm("!undo 1").refused(2, "take 2 hp from Revan")
    table.gm("!undo\n!undo")
    assert table["Revan"].hp == hp


def test_g5_a_nights_rest_does_not_stand_in_the_way_of_an_undo(table):
    hp = table["Revan"].hp
    table.gm("!grant 7 XP to Revan\n!take 3 hp from Revan")
    table.night()
    assert table["Revan"].hp > hp - 3
    assert table.gm("!undo").one(Undone).change.number == 2
    assert table["Revan"].hp == hp
    assert table.gm("!undo").one(Undone).change.number == 1


def test_g5_an_undo_costs_nobody_a_nights_rest(table):
    before = table["Revan"]
    table.gm("!set Revan hp to 1")
    table.gm("!set Revan level to 2")
    table.night()
    rested = table["Revan"].hp
    table.gm("!undo")
    assert (table["Revan"].level, table["Revan"].hp) == (1, rested) and rested > 1
    table.gm("!undo")
    assert table["Revan"] == before


def test_g5_a_new_character_can_be_undone_after_its_first_night(table):
    table.gm("!npc Name: Ferryman")
    table.change("Ferryman", hp=1)
    table.night()
    assert table["Ferryman"].hp > 1
    assert Undone in table.gm("!undo")
    assert "Ferryman" not in table.game.sheets


def test_g5_undo_ends_with_the_appeal_window(table):
    table.gm("!set Revan biography to A ferryman")
    table.wait(hours=49)
    assert table.gm("!undo").refused(48)


def test_an_undone_fight_reopens_under_a_new_seed(table):
    hp, opening = table["Revan"].hp, fight(table)
    said = table.gm("!undo")
    seed = table.game.battles["1"].seed
    assert digest(seed) in said
    assert digest(seed) not in opening
    assert table["Revan"].hp == hp


def test_a_reminder_does_not_stand_in_the_way_of_an_undo(table):
    table.gm(f"!battle Revan vs {table.foe}")
    table.now = table.game.battles["1"].cut_off - timedelta(hours=1)
    table.game.journal["1"].at = table.now
    table.game.save()
    assert Reminder in table.wait(hours=0)
    assert table.gm("!undo").one(Undone).change.number == 1
    assert table["Revan"].battle is None


def test_g5_a_replay_keeps_the_seed(table):
    opening = fight(table)
    assert table.gm(f"!replay Revan: {table.mended}").one(Undone).replayed
    table.gm("!cancel")
    mended = next(record for record in table.game.records(1) if re.search("dodge|defend", str(record.setup)))
    assert mended.commitment in opening


def test_g5_a_replay_keeps_the_seed_after_a_later_fight_was_undone():
    table = Table("battle-point")
    table.add("Bob", "Ann")
    table.add("Jeff", "Joe")
    opening = table.gm("!battle Bob vs Jeff")
    table.post("Ann", "kick Jeff, end")
    table.post("Joe", "kick Bob, end")
    table.gm("!undo\n!replay Bob: punch Jeff, end")
    mended = table.game.archive[-1]
    assert mended.commitment in opening
    assert [event.using for event in mended.events if event.kind == "Struck"] == ["punch"]


def test_a_replay_can_be_replayed_and_undone(table):
    fight(table)
    for _ in range(2):
        assert table.gm(f"!replay Revan: {table.mended}").one(Undone).replayed
    assert Undone in table.gm("!undo")
    assert table.game.battles["1"].commitment in table.heard["1"]


def test_a_replay_with_no_orders_in_it_changes_nothing(table):
    fight(table)
    before = deepcopy(table.game.tables)
    assert table.gm("!replay Revan: it rains").unclear("orders")
    assert {name: table.game.tables[name] for name in before} == before


def test_a_player_can_get_a_record_and_check_it(table):
    fight(table)
    table.gm("!cancel")
    table.post("Bob", "!record 1")
    [record] = unpack(table.heard["Bob"])
    assert record.rolls
    assert (dice_fault(record), replay_fault(record, table.game.rules)) == (None, None)


def test_a_record_whose_sides_were_swapped_does_not_check_out(table):
    fight(table)
    table.gm("!cancel")
    [record] = table.game.records(1)
    record.sides = record.sides[::-1]
    assert f"side 1 is recorded as ['{table.foe}']" in replay_fault(record, table.game.rules)


@pytest.mark.parametrize(("pause", "nights", "stands"), [(0, 7, True), (0, 8, False), (20, 7, True), (20, 8, False)])
def test_a_challenge_stands_for_a_week_of_play(table, pause, nights, stands):
    table.add("Raven", "Bob")
    table.post("Alice", "challenge Raven")
    table.night(3)
    table.gm("!pause")
    table.night(pause)
    table.gm("!pause\n!resume")
    table.night(nights - 3)
    said = table.post("Bob", "accept challenge")
    assert (bool(table.game.battles), said.refused("Raven", "challenge")) == (stands, not stands)


def test_a_challenge_can_be_answered_late_in_a_long_pause(table):
    table.add("Raven", "Bob")
    table.post("Alice", "challenge Raven")
    table.gm("!pause")
    table.night(20)
    assert table.post("Bob", "decline challenge").one(Declined).by == "Raven"


def test_an_open_battle_has_no_record_to_give(table):
    table.gm(f"!battle Revan vs {table.foe}")
    assert table.post("Bob", "!record 1").refused("battle 1", "record")


def test_a_held_battle_outlasts_its_cut_off_and_gets_a_new_one(table):
    table.gm(f"!battle Revan vs {table.foe}\n!hold")
    assert table.night(3) == ""
    assert table.gm("!release").one(CutOffMoved).cut_off == datetime(2027, 3, 5, 3, tzinfo=UTC)


def test_a_pause_stops_cut_offs_and_timers(table):
    table.add("Raven", "Bob", hp=1)
    table.gm(f"!battle Revan vs {table.foe}\n!pause for Easter")
    assert table.night(4) == ""
    assert table["Raven"].hp == 1
    assert table.gm("!resume").one(CutOffMoved).cut_off == datetime(2027, 3, 6, 3, tzinfo=UTC)


def test_undo_does_not_reach_past_a_pause_unless_given_a_number(table):
    table.gm("!take 1 hp from Revan\n!pause")
    assert table.gm("!undo").unclear("!undo 1")
    assert table.gm("!undo 0").refused("change 0")


def test_undoing_a_hold_after_the_cut_off_gives_new_notice(table):
    table.gm(f"!battle Revan vs {table.foe}")
    table.now = table.game.battles["1"].cut_off - timedelta(hours=7)
    table.gm("!hold")
    table.night()
    assert table.gm("!undo").one(CutOffMoved).cut_off > table.now


@pytest.mark.parametrize(("name", "fault"), [("REVAN", "taken"), ("{foe}s", "taken"), ("R\u0435van", "look-alike")])
def test_g8_a_name_must_not_pass_for_another(table, name, fault):
    assert table.gm(f"!npc Name: {name.format(foe=table.foe)}").refused(fault)


def test_a_cut_off_can_be_extended(table):
    table.gm(f"!battle Revan vs {table.foe}")
    cut_off = table.game.battles["1"].cut_off
    table.gm("!extend\n!extend by 2 days")
    assert (table.game.battles["1"].cut_off - cut_off).days == 3


def test_opening_a_battle_does_not_search_all_the_characters(table, monkeypatch):
    monkeypatch.setattr("engine.play.pick", lambda *_: pytest.fail("every name was searched"))
    table.gm(f"!battle Revan vs 2 {table.foe}s")
    assert table["Revan"].battle == 1


def test_fighters_from_the_bestiary_are_numbered(table):
    table.gm(f"!battle Revan vs 2 {table.foe}s\n!add {table.foe} beside {table.foe} 1")
    assert table.game.battles["1"].sides[1] == [f"{table.foe} {n}" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("!battle Revan", "two sides"),
        ("!battle Revan vs Revan", "once"),
        ("!battle Revan vs 500 {foe}s", "100"),
        ("!battle Revan vs Smaug", "Smaug"),
        ("!set Revan level to many", "many"),
        ("!set Revan luck to 3", "luck"),
        ("!aprove Revan", "!approve Revan"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(table, command, cause):
    said = table.gm(command.format(foe=table.foe))
    assert said.refused(cause) or said.unclear(cause)
    assert not table.game.journal


def test_help_shows_a_gms_commands_only_to_a_gm(table):
    assert table.gm("!help").all(Command, verb="approve")
    assert not table.post("Alice", "!help").all(Command, access="gm")
    assert [command.verb for command in table.post("Alice", "!help away").one(Help).commands] == ["away"]


def test_g6_an_absent_player_is_not_reminded(table):
    assert table.post("Alice", "away until Friday").one(Away).until == date(2027, 3, 5)
    table.gm(f"!battle Revan vs {table.foe}")
    assert Reminder not in table.night(3)


def test_a_sheet_can_be_assigned_to_another_account(table):
    table.post("Bob", "Hello.")
    table.gm("!assign Revan to bob")
    assert table["Revan"].owner_id == "Bob"


def test_odds_change_nothing(table):
    odds = table.gm(f"!odds Revan vs 2 {table.foe}s").one(Odds)
    assert odds.sides[0] == ["Revan"] and sum(odds.wins) + odds.draw + odds.unfinished == pytest.approx(1)
    assert not table.game.journal


def test_orders_outside_a_battle_are_answered(table):
    order = table.order.replace("the prisoner", table.foe)
    assert table.post("Alice", order).one(NotInBattle).thread == ""
    table.gm(f"!battle Revan vs {table.foe}")
    assert table.post("Alice", order, thread="2").one(NotInBattle).thread == "1"
