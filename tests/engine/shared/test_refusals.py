"""What no game allows. Each case is what the GM prepares, the order, and the facts that its refusal must name."""

import pytest

from engine.shared.events import NotDone

BATTLE = "!battle Mira vs {foe}"


@pytest.mark.parametrize(
    ("before", "order", "facts"),
    [
        ("", "!spare Mira", ["Mira", "dying"]),
        ("", "!raise Mira", ["Mira", "dead"]),
        ("", "!resume", ["paused"]),
        ("", "!approve Mira", ["Mira", "approved"]),
        ("", "!approve all", ["form"]),
        ("", "!reveal Mira", ["Mira", "hidden"]),
        ("", "!set Mira name to Myra", ["name"]),
        ("", "!withdraw Mira", ["Mira", "battle"]),
        ("", "!hold battle 7", ["battle 7"]),
        ("", "!add Tam beside Mira", ["battle"]),
        ("", "!new enemy Mira: level 2", ["character", "Mira"]),
        ("!grant Locket to Mira", "!take 2 Locket from Mira", [1, "Locket"]),
        ("!retire Mira", BATTLE, ["Mira", "retired"]),
        (BATTLE, "!retire Mira", ["Mira", "battle 1"]),
        (BATTLE, "!as Tam challenge Mira", ["Mira", "battle 1"]),
        (BATTLE, "!as Mira challenge Tam", ["Mira", "battle 1"]),
        (BATTLE, "!release", ["battle 1", "held"]),
        (BATTLE, "!modify Mira +101", [100]),
    ],
)
def test_a_gms_order_is_refused(party, before, order, facts):
    assert NotDone not in party.gm(before.format(foe=party.foe))
    assert party.gm(order.format(foe=party.foe)).refused(*facts)


def test_nobody_challenges_their_own_character(party):
    assert party.post("Ann", "!challenge Mira").refused("Mira", "else")


def test_an_absence_ends_within_a_year(party):
    assert party.post("Ann", "away for 400 days").refused("year")


@pytest.mark.parametrize("order", ["!sheet", "!challenge Mira", "!away for 2 days"])
def test_a_visitor_has_no_character_to_command(party, order):
    assert party.post("Di", order).unclear("character")


def test_a_battle_needs_a_thread(party):
    assert party.gm(BATTLE.format(foe=party.foe), private=True).unclear("thread")
