"""The afterlife, local money, vehicle bays and fittings, and what only the GM's word makes."""

import pytest

from engine.anime_wars.battles.opening import BattleOpened
from engine.anime_wars.campaign.garage import VehicleShown
from engine.anime_wars.campaign.training import Enrolled
from engine.anime_wars.campaign.travel import SetOut
from engine.anime_wars.campaign.workshop import WorkDone
from engine.anime_wars.state import fleet
from engine.records import replay_fault
from engine.shared.events import SheetEdited
from parsers.files import BadFile
from tests.engine.anime_wars.cases import campaign


@pytest.fixture
def table():
    return campaign()


def vehicle(table, model):
    return next(each for each in fleet(table.game, table["Revan"]) if each.model == model)


@pytest.mark.parametrize("hp", [80, 5])
def test_an_npc_has_the_hp_that_was_written(table, hp):
    table.gm(f"!npc Name: Kagura, Level: 10, HP: {hp}")
    assert table["Kagura"].hp == table["Kagura"].max_hp == hp
    table.gm("!take 3 HP from Kagura")
    table.night(5)
    _, kagura = table.gm("!battle Revan vs Kagura").one(BattleOpened).fighters
    assert kagura.hp == kagura.sheet.max_hp == hp


def test_the_dead_train_and_fight_in_the_afterlife_and_do_not_die_twice(table, monkeypatch):
    table.gm("!set Revan alignment to good\n!kill Revan")
    assert Enrolled in table.post("Ann", "train Spirit Sense")
    table.night(8)
    assert table["Revan"].trainings == ["Spirit Sense"]
    table.force(monkeypatch, otherwise=6)
    table.gm("!battle Revan vs Dragon\n!orders Dragon: 1-10 attack Revan\nafter: kill\n\n!resolve")
    revan = table["Revan"]
    assert (revan.life, revan.location, revan.hp, revan.battle) == ("dead", "Heaven", -10, None)
    table.gm("!raise Revan")
    assert (table["Revan"].location, table["Revan"].trainings) == ("Crossroads", ["Spirit Sense"])


def test_nothing_leads_between_the_living_and_the_dead(table):
    table.gm("!set Revan alignment to evil\n!kill Revan")
    assert table.post("Ann", "travel to Crossroads").refused("route", "Hell", "Crossroads")
    assert table.post("Ann", "give 5c to Raven").refused("Revan", "dead")
    assert table.gm("!battle Raven vs Revan").refused("Revan", "dead", "Hell")
    assert table.post("Bo", "Go to hell.") == ""


def test_a_place_with_its_own_money_takes_no_credits(table):
    table.gm("!set Revan and Raven location to Hell")
    assert table.post("Ann", "buy Brimstone Club").refused("135 Obols", "0 Obols", "exchange 45c")
    table.post("Ann", "exchange 50c\nbuy Brimstone Club")
    assert table["Revan"].purse == {"Obols": 150 - 135}
    table.post("Ann", "sell club\ngive 5 Obols to Raven")
    table.post("Bo", "accept")
    table.gm("!grant 10 obols to Raven")
    table.post("Ann", "exchange 76 Obols")
    assert (table["Revan"].credits, table["Revan"].purse, table["Raven"].purse) == (25, {"Obols": 1}, {"Obols": 15})


def test_one_money_has_one_rate():
    with pytest.raises(BadFile, match="a credit is worth 3 Obols elsewhere"):
        campaign('[places.Styx]\nmoney = "Obols"\nrate = 9')


def test_selling_what_has_no_price_asks_first():
    table = campaign("[items.Fang]")
    table.gm("!grant Fang to Revan")
    assert table.post("Ann", "sell Fang").refused("sell Fang for nothing") and table["Revan"].items == ["Fang"]
    table.post("Ann", "sell Fang for nothing")
    assert table["Revan"].items == []


def test_a_keepsake_can_be_given_away(table):
    table.gm("!grant Silver Locket to Revan")
    table.post("Ann", "give the locket to Raven")
    table.post("Bo", "accept")
    assert (table["Revan"].keepsakes, table["Raven"].keepsakes) == ([], ["Silver Locket"])


@pytest.mark.parametrize(("carrier", "hull", "fired"), [("Star Freighter", 10, 0), ("Jeep", 2, 4)])
def test_a_vehicle_bay_repairs_and_refills(table, carrier, hull, fired):
    table.gm(f"!grant Motorbike and {carrier} to Revan\n!hull Revan Motorbike 2")
    vehicle(table, "Motorbike").fired = {"Machine Gun": 4}
    table.game.save()
    table.post("Ann", f"load Motorbike onto {carrier}")
    table.night(2)
    assert (vehicle(table, "Motorbike").hull, sum(vehicle(table, "Motorbike").fired.values())) == (hull, fired)


def test_a_vehicle_can_be_built(table):
    table.gm("!grant Engineering and 100c to Revan\n!set Revan MEC to 4")
    table.post("Ann", "build a Dune Buggy")
    assert table.night(9).one(WorkDone, built=True).thing == "Dune Buggy"
    assert (table["Revan"].vehicles, table["Revan"].items, table["Revan"].exp) == (["Dune Buggy"], [], 4)


def test_fittings_take_a_jeep_to_another_planet(table):
    table.gm("!grant Jeep and 1200c to Revan\n!set Revan location to Starport\n!set Revan MEC to 3")
    assert table.post("Ann", "board Jeep\nfit Hyper Engine to Jeep").refused("space")
    assert table.post("Ann", "travel to Red Colony").refused("hyper engine")
    table.post("Ann", "fit Life Support to Jeep\nfit my Jeep with Flight Gear\nbuy Hyper Engine")
    assert SetOut in table.post("Ann", "travel to Red Colony") and table["Revan"].credits == 0
    table.night(4)
    table.gm("!battle Revan vs Goblin\n!resolve")
    assert replay_fault(table.game.archive[-1], table.game.rules) is None


def test_a_handheld_weapon_can_be_granted_and_taken(table):
    assert table.gm("!grant Bazooka to Revan").refused("Bazooka", "mecha")
    said = table.gm("!grant Scout Mecha to Revan\n!grant Bazooka to Revan")
    assert said.kinds == [SheetEdited, VehicleShown]
    table.gm("!take Beam Rifle from Revan")
    assert vehicle(table, "Scout Mecha").handheld == ["Bazooka"]


def test_nobody_joins_a_night_that_is_part_fought(table):
    table.gm("!battle Revan vs Goblin\n!orders Revan: 1-10 dodge\n!orders Goblin: 1-10 dodge\n!resolve 3 rounds")
    assert table.post("Bo", "join the battle").refused("begun")
