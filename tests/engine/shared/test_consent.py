"""Challenges, death and the GM's modifiers are the same in every game."""

import pytest

from engine.anime_wars.battles.night import Result
from engine.battle_point.yard import Struck
from engine.shared.death import Reprieved, Revived
from engine.shared.events import OrdersDropped
from engine.shared.offers import Declined


def sides(table):
    return [battle.sides for battle in table.game.battles.values()]


def test_a_second_challenger_does_not_replace_the_first(party):
    party.post("Ann", "challenge Tam")
    party.post("Cy", "challenge Tam")
    said = party.post("Bo", "accept")
    assert said.refused("accept Mira", "accept Isa") and not sides(party)
    party.post("Bo", "accept Mira")
    assert sides(party) == [[["Mira"], ["Tam"]]]


def test_a_duel_is_fought_where_the_challenge_was_made(party):
    party.post("Ann", "challenge Tam", thread="2")
    party.post("Bo", "accept challenge", private=True)
    assert [battle.thread for battle in party.game.battles.values()] == ["2"]


def test_a_challenge_can_be_taken_back(party):
    party.post("Ann", "challenge Tam")
    assert party.post("Ann", "decline Tam").one(Declined).by == "Mira"
    assert party.post("Bo", "!accept").refused("Tam", "offer") and not sides(party)


@pytest.mark.parametrize("verb", ["raise", "resurrect"])
def test_the_gm_kills_and_raises(party, verb):
    party.gm("!kill Mira")
    assert party["Mira"].dead and party.gm("!kill Mira").refused("Mira", "dead")
    assert Revived in party.gm(f"!{verb} Mira")
    assert not party["Mira"].dead and party["Mira"].hp == party["Mira"].max_hp


def test_the_gm_spares_the_dying(party):
    party.gm("!set Mira HP -11" if party.lists else "!set Mira LP 0")
    assert party.post("Bo", "!revive Mira").refused("Mira", "GM")
    assert Reprieved in party.gm("!spare Mira")
    assert not party["Mira"].dying


@pytest.mark.parametrize("verb", ["modify", "modifier"])
def test_modifiers_add_up_and_the_same_reason_replaces(party, verb):
    party.gm(f"!battle Mira vs 2 {party.foe}s")
    party.gm(f"!{verb} Mira +2 for 3 good reasons\n!{verb} Mira accuracy +1 for a tip\n!scene -1 for rain")
    party.gm(f"!{verb} Mira by +4 for a tip\n!{verb} {party.foe} 1 -3")

    def rulings():
        return [(ruling.who, ruling.amount) for ruling in party.game.battles["1"].rulings]

    assert rulings() == [("Mira", 2), ("", -1), ("Mira", 4), (f"{party.foe} 1", -3)]
    party.gm(f"!{verb} Mira 0\n!scene 0 for rain")
    assert rulings() == [(f"{party.foe} 1", -3)]


def test_a_new_player_does_not_inherit_the_former_ones_orders_or_offers(party):
    party.post("Ann", "challenge Isa")
    party.gm("!battle Tam, Mira vs " + party.foe)
    party.post("Ann", "1-10: flee\n\nstanding list: 1-10: flee" if party.lists else party.order, private=True)
    assert party.game.battles["1"].posts["Mira"]
    assert party.gm("!assign Mira to Di").one(OrdersDropped).name == "Mira"
    assert not party.game.battles["1"].posts["Mira"] and party["Mira"].tactics is None
    assert party.post("Cy", "!accept").refused("Isa", "offer")
    if party.lists:
        _, mira, _ = party.gm("!resolve").one(Result).entrants
        assert (mira.source, mira.orders) == ("standing", None)
    else:
        assert not party.post("Bo", "end turn").all(Struck, who="Mira")
