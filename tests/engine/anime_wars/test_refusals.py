"""What the rules forbid. Each case is what the GM prepares, the order, and the facts that its refusal must name."""

import pytest

from engine.shared.events import NotDone
from tests.engine.anime_wars.cases import campaign

JEEP = "!grant Jeep to Revan"
DRIVING = f"{JEEP}\n!as Revan board Jeep as pilot"
BATTLE = "!battle Revan vs Goblin"


def answer(before, order, who="Ann"):
    table = campaign()
    assert NotDone not in table.gm(before)
    return table.post(who, order)


@pytest.mark.parametrize(
    ("before", "order", "facts"),
    [
        ("", "buy 1001 potions", [1000]),
        ("!grant Potion to Revan", "!equip potion", ["Potion", "equip"]),
        ("!grant Potion to Raven\n!as Raven drop potion", "!pick up 2 potions", [1, "Potion"]),
        ("!grant Iaido to Revan", "train Iaido", ["Revan", "Iaido"]),
        ("", "!abandon task", ["Revan", "task"]),
        ("", "travel to Crossroads", ["Crossroads"]),
        ("", "give 5c to Revan", ["Revan", "else"]),
        ("", "dismiss Raven", ["Raven", "follow"]),
        ("!set Revan HP -11", "buy a potion", ["Revan", "dying"]),
        ("!move Revan to Hell", "exchange 60c", ["50c"]),
        ("!move Revan to Hell\n!grant 2 Obols to Revan", "exchange 2 Obols", ["3 Obols"]),
        # Healing
        ("", "recover hp", ["HP"]),
        ("!set Revan HP 1\n!set Revan FP 0", "recover hp", ["1 FP", 0]),
        ("!grant Katana to Revan", "!use katana", ["Katana", "use"]),
        ("!grant Heal to Revan\n!set Revan HP 1\n!set Revan PP 0", "!cast Heal", ["PP", 0]),
        ("!grant Fireball to Revan", "!cast Fireball on Raven", ["Fireball", "battle list"]),
        ("!new skill Mend: heal 3, cooldown 2\n!grant Mend to Revan\n!set Revan HP 1", "!cast Mend", ["uses"]),
        ("!kill Raven\n" + BATTLE, "!revive Raven", ["revived", "battle"]),
        # Vehicles
        ("", "!vehicles", ["vehicle"]),
        ("", "!disembark", ["Revan", "on foot"]),
        (f"{JEEP}\n!grant Motorbike to Revan", "buy ammo", ["Jeep", "Motorbike"]),
        (f"{JEEP}\n!move Revan to Starport", "buy ammo", ["Revan's Jeep", "ammo"]),
        ("!grant Light Tank and 900c to Revan\n!move Revan to Starport", "buy a light tank", ["Revan", "Light Tank"]),
        (f"{JEEP}\n!grant Mechanics to Revan", "repair jeep", ["Revan's Jeep", "repair"]),
        (f"{JEEP}\n!hull Revan Jeep 0", "board jeep", ["disabled"]),
        (f"{DRIVING}\n!hull Revan Jeep 0", "travel to Neon City", ["disabled", "disembark"]),
        (f"{DRIVING}\n!grant Star Freighter to Revan", "load jeep onto freighter", ["cargo", "empty"]),
        (f"{DRIVING}\n!as Raven board Jeep\n!battle Raven vs Goblin", "!disembark", ["Revan's Jeep", "battle"]),
        ("!grant Jeep to Raven\n!as Raven board Jeep as pilot", "board Raven's Jeep as pilot", ["Raven", "pilot"]),
        ("!grant Jeep to everyone\n!as Raven give Jeep to Revan", "accept", ["Revan", "Jeep"]),
    ],
)
def test_a_players_order_is_refused(before, order, facts):
    assert answer(before, order).refused(*facts)


@pytest.mark.parametrize(
    ("before", "order", "facts"),
    [
        ("", "!heal everyone", ["HP", "PP"]),
        ("!grant Iaido to Revan", "!grant Iaido to Revan", ["Revan", "Iaido"]),
        ("!grant Scout Mecha to Revan", "!grant 2 Bazookas to Revan", ["one", "Bazooka"]),
        (f"{JEEP}\n!grant Life Support to Revan", "!grant Life Support to Revan", ["Life Support"]),
        ("", "!recruit Squire for Revan", ["!recruit Squire for Revan as NAME"]),
        ("!set Revan CHA 3", "!recruit Squire for Revan as Raven", ["Raven", "taken"]),
        ("!set Revan CHA 3", "!recruit Raven for Revan", ["Raven", "free"]),
        ("", "!set Revan followers to Raven", ["!recruit"]),
        (BATTLE, "!kill Revan", ["battle 1"]),
        (f"{BATTLE}\n!stakes spar", "!resolve 2 rounds", ["spar"]),
    ],
)
def test_a_gms_order_is_refused(before, order, facts):
    assert answer(before, order, "Pelle").refused(*facts)


@pytest.mark.parametrize(
    ("before", "order", "facts"),
    [
        ("", "buy a scale", ["Dragon Scale", '"scale"']),
        ("", "train sense", ["Spirit Sense", '"sense"']),
        ("!move Raven to Neon City", "give 5c to Ravne", ["Raven", '"Ravne"']),
    ],
)
def test_g4_a_refusal_says_what_was_typed_for_a_name_that_it_guessed(before, order, facts):
    assert answer(before, f"!{order}").refused(*facts)


def test_g4_a_name_that_was_spelt_out_needs_no_such_remark():
    assert '"' not in answer("", "buy 2 grenades").one(NotDone).reasons[0]


def test_g4_asking_for_a_dragon_buys_no_dragon_scale():
    before = "!change Crossroads: also sells Dragon Scale\n!grant 900c to Revan"
    assert answer(before, "buy a dragon").refused('"dragon"', "buy Dragon Scale")
