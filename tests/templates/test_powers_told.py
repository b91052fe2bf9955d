"""How the powers and vehicles of Anime Wars are put into words."""

from tests.engine.anime_wars.cases import Fought, campaign, dummy, fighter


def test_a_gms_own_words_for_a_hit_stand_before_what_it_does():
    revan = fighter("Revan", "1: cast Life Drain\n2-10: dodge", skills=["Life Drain"], hp=5)
    story = Fought(revan, dummy(), rolls={"Revan": [6, 4]}).story
    assert "Black threads run from Dummy to Revan. Dummy takes 6. Revan regains 3 HP." in story


def test_what_a_trigger_does_is_told_under_its_name():
    revan = fighter("Revan", "1-10: block", abilities=["Counter"], items=["Katana"])
    assert "Counter: Revan hits Orc for 4." in Fought(revan, fighter("Orc"), rolls={"Revan": [30, 6, 2]}).story


def test_the_rolls_show_a_powers_own_dice_and_the_whole_sum():
    revan = fighter("Revan", "1: cast Wild Flame\n2-10: dodge", skills=["Wild Flame"])
    rolls = Fought(revan, dummy(), rolls={"Revan": [6, 5, 3, 2]}).rolls
    assert "Revan's Wild Flame: 2d6 [5, 3] = 8" in rolls
    assert "ENE 3 + Wild Flame 8 + d4 [2] - 3 = 10, leaving 901" in rolls


def test_an_entry_is_read_back_in_plain_words():
    assert "on a hit: with a 30% chance: inflict Stun on the target" in campaign().post("Ann", "!info Thunder Palm")


def test_an_undone_night_names_the_hull_that_comes_back_and_no_bookkeeping(monkeypatch):
    table = campaign()
    table.change("Revan", vehicles=["Jeep"], aboard="Jeep")
    table.gm("!battle Revan vs Road Raider")
    table.post("Ann", "1-10: dodge")
    table.force(monkeypatch, otherwise=6)
    table.night()
    said = table.gm("!undo")
    assert "Revan's Jeep: Hull back to 18" in said and "Busy" not in said
