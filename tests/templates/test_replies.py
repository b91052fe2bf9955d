"""A reply gives the facts of its event. The rules behind them are tested in tests/engine."""

import pytest

from tests.engine.anime_wars.cases import campaign, form
from tests.table import Table

SPEAR = "!new item Frost Spear: 90c, damage 2, inflicts Poison"
JEEP = "!grant Jeep and Mechanics to Revan\n!hull Revan Jeep 16"
TANK = "!grant Light Tank to Revan\n!as Revan board Light Tank"
BATTLE = "!battle Revan vs Goblin"
WON = f"!set Revan BOD 9\n!set Revan FIG 9\n{BATTLE}\n!orders Revan: 1-10 attack"
STALEMATE = f"{BATTLE}\n!orders Revan: 1-10 dodge\n!orders Goblin: 1-10 dodge"


def answer(before, post):
    """The GM prepares. Then Ann posts, or the GM if the post starts with "GM", or so many nights pass."""
    table = campaign()
    table.gm(before)
    if isinstance(post, int):
        return table.night(post)
    return table.gm(post.removeprefix("GM ")) if post.startswith("GM ") else table.post("Ann", post)


@pytest.mark.parametrize(
    ("before", "post", "words"),
    [
        ("", "buy a katana and an antidote", "Revan buys a Katana and an Antidote for 48c, and has 2c left."),
        ("", "buy a satchel and 2 potions", "Pack (2/5): Potion ×2"),
        ("!grant Katana to Revan", "sell katana", "Revan sells a Katana for 20c, and has 70c."),
        ("!grant Katana to Revan", "equip katana", "Revan already has the Katana equipped.\n"),
        ("!move Revan to Hell", "exchange 50c\nbuy Brimstone Club", "for 135 Obols, and has 15 Obols left"),
        ("", "buy a grenade", "cannot be done: no Grenade is sold at Crossroads.\nPost travel to Neon City"),
        ("", "!shop", "Katana 40c"),
        ("", "!look", "Neon City (1 day)"),
        ("", "travel to Starport", "Revan sets out for Starport by way of Neon City, to arrive Wed 3 Mar 2027"),
        ("!as Revan travel to Neon City", 1, "Revan arrives at Neon City"),
        ("!as Revan train Iaido", 5, "Revan has learnt Iaido"),
        ("!grant Smithing to Revan\n!as Revan build a shield", 4, "Revan has built a Shield"),
        ("!set Revan HP 0", 1, "Revan wakes up"),
        ("!set Revan HP 1", "recover hp", "1 HP back"),
        ("!check Revan BOD against 7", "roll check with fp", "Revan succeeds: BOD 3 + Feat Point 4 + d6 ["),
        ("!check Revan BOD against 9", "roll check", "Revan fails"),
        ("!grant 5 EXP to Revan", "level up FIG, BOD", "Revan reaches level 2, and raises FIG and BOD."),
        ("!as Revan challenge Raven", "decline Raven", "Revan takes back the challenge"),
        ("!as Raven challenge Revan", "decline", "Revan declines Raven's challenge"),
        ("!as Raven give 5c to Revan\n!as Raven give 1c to Revan", "accept", "the terms have changed"),
        ("", "away until Friday", "away through Fri 5 Mar"),
        # Sheets
        ("", "!sheet", "HP 12/12 · PP 6/6 · FP 1/1 · EXP 0/5 · 50c"),
        ("!set Revan FIG 4", "!sheet", "Init 7 · Acc 7 · Eva 10 · 2 attacks\nVInit 6 · VAcc 3 · VEva 3"),
        ("!grant Locket and 2 Letters to Revan", "!sheet", "Keepsakes: Locket, Letters ×2"),
        ("!set Revan abilities Time Stop", "!sheet", "Time Stop (GM applies)"),
        ("!set Revan abilities Blur\n!define Blur for Revan as +2 eva, -1 acc", "!sheet", "Blur (+2 Eva, -1 Acc)"),
        ("", "GM !take 3 hp from Revan for a fall", "(a fall): HP 12 → 9"),
        ("", "GM !grant Silver Locket to Revan", "a keepsake does nothing in the rules"),
        ("!take 3 hp from Revan", "!history", "Pelle: take 3 hp from Revan. HP 12 → 9"),
        ("!take 3 hp from Revan", "GM !undo", "undone change 1 (take 3 hp from Revan).\nRevan: HP back to 12"),
        # Vehicles
        ("!grant Light Tank to Revan", "board light tank", "short of crew: -2"),
        (TANK, "GM !as Raven board Revan's Light Tank", "Aboard: Revan (pilot), Raven (gunner)"),
        ("!grant Scout Mecha to Revan", "!vehicles", "Beam Rifle (in hand)"),
        (JEEP, "!vehicles", "Revan's Jeep Hull 16/18"),
        (f"{JEEP}\n!as Revan repair Jeep", 2, "Revan has repaired the Jeep · EXP 1/5 (+1)"),
        # The catalogue
        ("", f"GM {SPEAR}", "Frost Spear (90c): +2 physical damage, inflicts Poison, hand"),
        ("!new condition Doom: damage 2", "!catalogue Doom", "Doom: 2 damage a round"),
        ("!change Katana: price 55", "!history Katana", "Katana: price 40 → 55"),
        ("!delete enemy Slime", "!history catalogue", "Slime: removed"),
        ("", 'propose skill Ice Beam: "Freezes them"', "does nothing yet. Freezes them"),
        # Battles
        (BATTLE, "2: attack Goblin +fp:damage", "1: attack (filled in)\n2: attack Goblin, FP for double damage\n"),
        (BATTLE, "1-10: attack\n11: dodge", "Note: a list has 10 rounds, so the later ones are dropped."),
        ("", f"GM {BATTLE}", "may post join the battle"),
        ("", f"GM {BATTLE}", "Revan level 1 · HP 12/12 · Init 6 · Acc 6 · Eva 9"),
        (f"{BATTLE}\n!hold", "GM !release", "orders now close Tue 2 Mar 2027, 03:00 UTC"),
        (BATTLE, "GM !victory Revan", "Revan wins, by the GM's ruling"),
        (BATTLE, 1, "Revan gave no list, and simply attacked"),
        (f"{WON}\nafter: move to Red Colony", 1, "Revan stays: another planet needs"),
        (STALEMATE, 1, "undecided after round 10\nNight 2 of 3 follows."),
        (STALEMATE, "GM !resolve 3 rounds", "The GM steps in after round 3"),
        ("", "1-10: attack", "Revan is not in a battle"),
        ("", "GM !odds Revan vs Slime", "% to win"),
    ],
)
def test_a_reply_in_anime_wars(before, post, words):
    assert words in answer(before, post)


@pytest.mark.parametrize(
    ("post", "words"),
    [
        ("!roll 1d20+FIG Perception", "Roll 1, Revan, Perception: 1d20 [3]+FIG 3 = 6\n"),
        ("!roll 1d20+9 DC 12", "= 12, a success (it takes 12 or more)"),
        ("!roll 1d100 vs 2 or less", "= 3, a failure (it takes 2 or less)"),
        ("!roll secret 1d20", "Ann made secret roll 1. The GM has the result.\n"),
        ("GM !check everyone 1d20+MIN vs 7", "Revan: 1d20 [3]+MIN 3 = 6, a failure\nRaven: 1d20 [3]+MIN 3 = 6"),
        ("GM !check Revan 2d6 vs Raven 1d6 arm wrestling", "arm wrestling: Revan wins"),
        ("GM !check Revan vs Raven 1d20", "Revan and Raven tie"),
    ],
)
def test_a_roll(monkeypatch, post, words):
    monkeypatch.setattr("engine.dice.face", lambda seed, key, sides: 3)
    assert words in answer("", post)


def test_a_result_gives_the_outcome_then_the_sheets_the_rounds_the_rolls_and_the_seed():
    said = answer(WON, 1)
    places = [said.index(part) for part in ("Revan wins in round 1", "EXP 1/5 (+1)", "Round 1", "Rolls", "Seed")]
    assert places == sorted(places)


def test_a_form_is_told_what_was_left_out():
    post = f"About the player\nName: Sam\n\n{form(Credits=900, Hometown='Hull', Level=9)}\n\nName: Tam Orr\nBOD: 2"
    said = campaign().post("Cy", post)
    assert "part about Tam Orr was left out" in said and "part about you, the player, was left out" in said
    assert "no effect on the sheet: Hometown" in said and "Level and Credits lines were left out" in said


def test_several_are_welcomed_once():
    table = Table("battle-point")
    table.post("Ann", "Name: Mira")
    table.post("Bo", "Name: Tam")
    assert table.gm("!approve all").count("To begin") == 1


def test_every_entry_and_place_of_the_catalogue_can_be_shown():
    table = campaign()
    catalogue = table.game.catalogue
    for name in {table for table, _, _ in catalogue.entries()}:
        said = table.post("Ann", f"!catalogue {name}")
        assert all(entry in said for entry in getattr(catalogue, name))
    for place in catalogue.places.values():
        assert all(ware in table.post("Ann", f"!look {place.name}") for ware in place.sells[:1])
    assert "Master Pelle" in table.post("Ann", "!rules")
