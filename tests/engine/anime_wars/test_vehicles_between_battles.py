import pytest

from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.campaign.belongings import Receipt
from engine.anime_wars.campaign.garage import VehicleShown
from engine.anime_wars.campaign.travel import SetOut
from engine.anime_wars.campaign.workshop import Collected, Garaged, WorkBegun, WorkDone
from engine.anime_wars.state import fleet
from engine.anime_wars.vehicle import Vehicle
from tests.engine.anime_wars.cases import campaign


@pytest.fixture
def table():
    table = campaign()
    for name in ("Revan", "Raven"):
        table.change(name, location="Starport", credits=9000)
    return table


def names(sheets):
    return [sheet.name for sheet in sheets]


def vehicle(table, owner):
    [only] = fleet(table.game, table[owner])
    return only


def test_a_vehicle_is_bought_boarded_shown_and_sold(table):
    table.post("Ann", "buy a light tank")
    assert names(table.post("Ann", "board light tank").one(VehicleShown).crew) == ["Revan"]
    assert names(table.post("Bo", "board Revan's Light Tank").one(VehicleShown).crew) == ["Revan", "Raven"]
    assert table.post("Ann", "sell light tank").one(Receipt).credits == 450
    assert (table["Revan"].aboard, table["Raven"].aboard) == ("", "")


def test_a45_a_pilot_needs_mec_3(table):
    table.change("Revan", mec=2, vehicles=["Jeep"])
    assert table.post("Ann", "board jeep as pilot").refused("MEC 3", 2)
    assert table.post("Ann", "board jeep\ntravel to Neon City").refused("MEC 3", "Revan's Jeep")


def test_a_vehicle_has_only_its_seats_and_its_owner_boards_first(table):
    table.change("Revan", vehicles=["Scout Mecha"])
    assert table.post("Bo", "board Revan's Scout Mecha").refused("Revan", "aboard")
    table.post("Ann", "board scout mecha")
    assert table.post("Bo", "board Revan's Scout Mecha as passenger").refused("room", 1)
    assert table.post("Ann", "disembark").one(VehicleShown).aboard == []


def test_a13_another_planet_needs_a_hyper_engine_and_takes_passengers_and_cargo_along(table):
    table.change("Revan", vehicles=["Star Freighter", "Jeep", "Motorbike"])
    assert table.post("Ann", "travel to Red Colony").refused("hyper engine")
    table.post("Ann", "load jeep onto freighter\nboard freighter")
    table.post("Bo", "board Revan's Star Freighter as passenger")
    assert table.post("Ann", "travel to Red Colony").one(SetOut).left == ["Revan's Motorbike"]
    table.night(3)
    assert (table["Revan"].location, table["Raven"].location) == ("Red Colony", "Red Colony")
    assert table.post("Ann", "board motorbike").refused("Revan's Motorbike", "Starport")
    assert table.post("Ann", "unload jeep").one(Vehicle, model="Jeep").carrier == ""


def test_a47_cargo_counts_by_size_and_nothing_larger_than_its_carrier_fits(table):
    table.change("Revan", vehicles=["Jeep", "Motorbike", "Speedboat", "Light Tank"])
    assert table.post("Ann", "load light tank onto jeep").refused("Light Tank", "Jeep")
    assert table.post("Ann", "load speedboat onto jeep").refused("cargo", 2)
    assert table.post("Ann", "load motorbike onto jeep").one(VehicleShown).cargo == ["Revan's Motorbike"]


def test_a52_the_wrong_terrain_is_refused(table):
    table.change("Revan", location="Gull Harbor", vehicles=["Speedboat"])
    assert table.post("Ann", "travel to Dragon Isle").refused("Dragon Isle", "water", "air")
    assert SetOut in table.post("Ann", "board speedboat\ntravel to Dragon Isle")
    table.change("Raven", vehicles=["Speedboat"], aboard="Speedboat")
    assert table.gm("!battle Raven vs Goblin").refused("Raven's Speedboat", "terrain")


def test_a_mecha_transforms_between_battles(table):
    table.change("Revan", vehicles=["Strike Mecha"])
    assert table.post("Ann", "transform into Strike Jet").one(Vehicle).form == "Strike Jet"


def test_a49_a_handheld_weapon_needs_arms_and_moves_between_mecha(table):
    assert table.post("Ann", "buy a bazooka").refused("Bazooka", "mecha")
    table.post("Ann", "buy a scout mecha, a strike mecha and a bazooka")
    assert (
        table.post("Ann", "mount bazooka on strike mecha").one(Vehicle, model="Strike Mecha").handheld[0] == "Bazooka"
    )


def test_a49_at_most_4_handheld_weapons():
    clubs = "".join(f'[armaments."Club {n}"]\ndamage = 1\nhandheld = true\n' for n in range(4))
    table = campaign(clubs + '[places.Crossroads]\nsells = ["Club 0", "Club 1", "Club 2", "Club 3"]')
    table.change("Revan", vehicles=["Scout Mecha"])
    assert Receipt in table.post("Ann", "buy Club 0, Club 1, Club 2")
    assert table.post("Ann", "buy Club 3").refused("handheld", 4)


def test_a53_a_trained_character_repairs_mec_over_3_a_day(table):
    table.change("Revan", vehicles=["Jeep"], mec=2)
    table.gm("!hull Revan Jeep 14")
    assert table.post("Ann", "repair jeep").refused("Mechanics")
    table.change("Revan", trainings=["Mechanics"])
    assert table.post("Ann", "repair jeep").refused("MEC", 0)
    table.change("Revan", mec=6)
    table.post("Ann", "repair jeep")
    assert table.night(2).one(WorkDone, thing="Jeep").sheet.exp == 2
    assert vehicle(table, "Revan").hull == 18


def test_a53_a_garage_repairs_5_hull_a_day_at_1c_each_and_a_wreck_stays_a_wreck(table):
    table.change("Revan", vehicles=["Jeep", "Motorbike"])
    table.gm("!hull Revan Jeep 11\n!hull Revan Motorbike -21")
    assert table.post("Ann", "repair jeep at the garage").one(Garaged).price == 7
    assert table.post("Ann", "repair motorbike at the garage").refused("wreck")
    assert table.night() == ""
    assert table.night().one(Collected).vehicle.hull == 18


def test_a53_ammo_spent_in_battle_is_bought_again_at_a_garage(table, monkeypatch):
    table.force(monkeypatch, otherwise=6)
    table.change("Revan", vehicles=["Jeep"], aboard="Jeep")
    table.gm("!battle Revan vs Slime")
    table.night()
    assert vehicle(table, "Revan").fired == {"Machine Gun": 2}
    credits = table["Revan"].credits
    table.post("Ann", "buy ammo")
    assert (vehicle(table, "Revan").fired, table["Revan"].credits) == ({}, credits - 2)


def with_a_dented_jeep():
    table = campaign()
    table.gm("!grant Jeep to Revan\n!hull Revan Jeep 15\n!grant Mechanics to Revan\n!grant Mechanics to Raven")
    return table


def test_a53_a_mechanic_repairs_a_friends_vehicle_while_they_are_together():
    table = with_a_dented_jeep()
    assert table.post("Bo", "repair Revan's Jeep").one(WorkBegun).sheet.task == "Revan's Jeep"
    assert table.post("Ann", "repair Jeep").refused("Raven", "Jeep")
    assert table.night(3).one(WorkDone, owner="Revan").sheet.name == "Raven"
    assert vehicle(table, "Revan").hull == 18


def test_a11_a_vehicle_is_traded_with_its_wear():
    table = with_a_dented_jeep()
    table.post("Ann", "repair Jeep\noffer Jeep to Raven for 50c")
    table.post("Bo", "accept")
    assert table.post("Bo", "!vehicles").one(Vehicle, name="Raven's Jeep").hull == 15
    assert (table["Revan"].vehicles, table["Revan"].task, table["Revan"].credits) == ([], "", 100)


def test_a48_a_guest_neither_takes_the_wheel_unasked_nor_drives_off():
    table = with_a_dented_jeep()
    table.change("Raven", mec=4)
    table.post("Ann", "board Jeep")
    shown = table.post("Bo", "board Jeep").one(VehicleShown)
    assert (names(shown.aboard), names(shown.crew)) == (["Revan", "Raven"], ["Revan"])
    assert table.post("Bo", "board Jeep as pilot\ntravel to Neon City").refused("owner", "disembark")
    table.post("Ann", "disembark")
    assert not table["Raven"].aboard


def test_a48_a_passenger_is_told_that_their_list_does_nothing():
    table = with_a_dented_jeep()
    table.post("Ann", "board Jeep")
    table.post("Bo", "board Jeep")
    table.gm("!battle Revan, Raven vs Goblin")
    assert (table["Raven"].ride, table["Raven"].seat) == ("Revan's Jeep", "passenger")
    [caution] = table.post("Bo", "1-10: attack").one(ListRead).cautions
    assert "passenger" in caution
    assert table.post("Bo", "1: disembark\n2-10: attack").one(ListRead).cautions == []


def test_a52_a_guest_who_fights_the_owner_gets_out_first():
    table = with_a_dented_jeep()
    table.post("Ann", "board Jeep")
    table.post("Bo", "board Jeep\nchallenge Revan")
    table.post("Ann", "accept")
    assert (table["Revan"].aboard, table["Raven"].aboard) == ("Jeep", "")
