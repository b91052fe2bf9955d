import pytest

from tests.engine.anime_wars.cases import campaign


@pytest.fixture
def table():
    table = campaign()
    for name in ("Revan", "Raven"):
        table.change(name, location="Starport", credits=9000)
    return table


def test_a_vehicle_is_bought_boarded_shown_and_sold(table):
    table.post("Ann", "buy a light tank")
    assert "short of crew: -2" in table.post("Ann", "board light tank")
    assert "Aboard: Revan (pilot), Raven (gunner)" in table.post("Bo", "board Revan's Light Tank")
    assert "for 450c" in table.post("Ann", "sell light tank")
    assert (table["Revan"].aboard, table["Raven"].aboard) == ("", "")


def test_a45_a_pilot_needs_mec_3(table):
    table.change("Revan", mec=2, vehicles=["Jeep"])
    assert "needs natural MEC 3" in table.post("Ann", "board jeep as pilot")
    assert "nobody aboard has the MEC 3" in table.post("Ann", "board jeep\ntravel to Neon City")


def test_a_vehicle_has_only_its_seats_and_its_owner_boards_first(table):
    table.change("Revan", vehicles=["Scout Mecha"])
    assert "must be aboard first" in table.post("Bo", "board Revan's Scout Mecha")
    table.post("Ann", "board scout mecha")
    assert "has room for 1" in table.post("Bo", "board Revan's Scout Mecha as passenger")
    assert "Revan gets out" in table.post("Ann", "disembark")


def test_a13_another_planet_needs_a_hyper_engine_and_takes_passengers_and_cargo_along(table):
    table.change("Revan", vehicles=["Star Freighter", "Jeep", "Motorbike"])
    assert "hyper engine" in table.post("Ann", "travel to Red Colony")
    table.post("Ann", "load jeep onto freighter\nboard freighter")
    table.post("Bo", "board Revan's Star Freighter as passenger")
    assert "Left at Starport: Revan's Motorbike." in table.post("Ann", "travel to Red Colony")
    table.night(3)
    assert (table["Revan"].location, table["Raven"].location) == ("Red Colony", "Red Colony")
    assert "Revan's Motorbike is at Starport" in table.post("Ann", "board motorbike")
    assert "Revan unloads it" in table.post("Ann", "unload jeep")


def test_a47_cargo_counts_by_size_and_nothing_larger_than_its_carrier_fits(table):
    table.change("Revan", vehicles=["Jeep", "Motorbike", "Speedboat", "Light Tank"])
    assert "larger than the Jeep" in table.post("Ann", "load light tank onto jeep")
    assert "that would make 2" in table.post("Ann", "load speedboat onto jeep")
    assert "Cargo: Revan's Motorbike" in table.post("Ann", "load motorbike onto jeep")


def test_a52_the_wrong_terrain_is_refused(table):
    table.change("Revan", location="Gull Harbor", vehicles=["Speedboat"])
    assert "reached only by water or air" in table.post("Ann", "travel to Dragon Isle")
    assert "sets out" in table.post("Ann", "board speedboat\ntravel to Dragon Isle")
    table.change("Raven", vehicles=["Speedboat"], aboard="Speedboat")
    assert "cannot move on the terrain" in table.gm("!battle Raven vs Goblin")


def test_a_mecha_transforms_between_battles(table):
    table.change("Revan", vehicles=["Strike Mecha"])
    assert "as Strike Jet" in table.post("Ann", "transform into Strike Jet")


def test_a49_a_handheld_weapon_needs_arms_and_moves_between_mecha(table):
    assert "needs a mecha" in table.post("Ann", "buy a bazooka")
    table.post("Ann", "buy a scout mecha, a strike mecha and a bazooka")
    assert "Bazooka (in hand)" in table.post("Ann", "mount bazooka on strike mecha")


def test_a49_at_most_4_handheld_weapons():
    clubs = "".join(f'[armaments."Club {n}"]\ndamage = 1\nhandheld = true\n' for n in range(4))
    table = campaign(clubs + '[places.Crossroads]\nsells = ["Club 0", "Club 1", "Club 2", "Club 3"]')
    table.change("Revan", vehicles=["Scout Mecha"])
    assert "buys" in table.post("Ann", "buy Club 0, Club 1, Club 2")
    assert "at most 4" in table.post("Ann", "buy Club 3")


def test_a53_a_trained_character_repairs_mec_over_3_a_day(table):
    table.change("Revan", vehicles=["Jeep"], mec=2)
    table.gm("!hull Revan Jeep 14")
    assert "needs a training" in table.post("Ann", "repair jeep")
    table.change("Revan", trainings=["Mechanics"])
    assert "which is 0" in table.post("Ann", "repair jeep")
    table.change("Revan", mec=6)
    table.post("Ann", "repair jeep")
    assert "has repaired the Jeep · EXP 2/5" in table.night(2)
    assert "Hull 18/18" in table.post("Ann", "!vehicles")


def test_a53_a_garage_repairs_5_hull_a_day_at_1c_each_and_a_wreck_stays_a_wreck(table):
    table.change("Revan", vehicles=["Jeep", "Motorbike"])
    table.gm("!hull Revan Jeep 11\n!hull Revan Motorbike -21")
    assert "for 7c" in table.post("Ann", "repair jeep at the garage")
    assert "is a wreck" in table.post("Ann", "repair motorbike at the garage")
    assert table.night() == ""
    assert "has repaired Revan's Jeep" in table.night()


def test_a53_ammo_spent_in_battle_is_bought_again_at_a_garage(table, monkeypatch):
    table.force(monkeypatch, otherwise=6)
    table.change("Revan", vehicles=["Jeep"], aboard="Jeep")
    table.gm("!battle Revan vs Slime")
    assert "Machine Gun 28/30" in table.night()
    assert "buys ammo for 2c" in table.post("Ann", "buy ammo")


def with_a_dented_jeep():
    table = campaign()
    table.gm("!grant Jeep to Revan\n!hull Revan Jeep 15\n!grant Mechanics to Revan\n!grant Mechanics to Raven")
    return table


def test_a53_a_mechanic_repairs_a_friends_vehicle_while_they_are_together():
    table = with_a_dented_jeep()
    assert "begins to repair Revan's Jeep" in table.post("Bo", "repair Revan's Jeep")
    assert "Raven is repairing the Jeep" in table.post("Ann", "repair Jeep")
    assert "Raven has repaired Revan's Jeep" in table.night(3)
    assert "Hull 18/18" in table.post("Ann", "!vehicles")


def test_a11_a_vehicle_is_traded_with_its_wear():
    table = with_a_dented_jeep()
    table.post("Ann", "repair Jeep\noffer Jeep to Raven for 50c")
    table.post("Bo", "accept")
    assert "Raven's Jeep Hull 15/18" in table.post("Bo", "!vehicles")
    assert (table["Revan"].vehicles, table["Revan"].task, table["Revan"].credits) == ([], "", 100)


def test_a48_a_guest_neither_takes_the_wheel_unasked_nor_drives_off():
    table = with_a_dented_jeep()
    table.change("Raven", mec=4)
    table.post("Ann", "board Jeep")
    assert "Raven (passenger)" in table.post("Bo", "board Jeep")
    assert "only its owner says where" in table.post("Bo", "board Jeep as pilot\ntravel to Neon City")
    table.post("Ann", "disembark")
    assert not table["Raven"].aboard


def test_a48_a_passenger_is_told_that_their_list_does_nothing():
    table = with_a_dented_jeep()
    table.post("Ann", "board Jeep")
    table.post("Bo", "board Jeep")
    assert "passenger in Revan's Jeep" in table.gm("!battle Revan, Raven vs Goblin")
    assert "Raven is a passenger" in table.post("Bo", "1-10: attack")
    assert "passenger" not in table.post("Bo", "1: disembark\n2-10: attack")


def test_a52_a_guest_who_fights_the_owner_gets_out_first():
    table = with_a_dented_jeep()
    table.post("Ann", "board Jeep")
    table.post("Bo", "board Jeep\nchallenge Revan")
    table.post("Ann", "accept")
    assert (table["Revan"].aboard, table["Raven"].aboard) == ("Jeep", "")
