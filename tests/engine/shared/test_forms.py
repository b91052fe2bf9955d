import pytest

from engine.shared.events import NotDone, Registered
from parsers.forms.posted import FormRemarks
from tests.table import Table

MIRA = "Name: Mira Voss\nWeapons: Sword\nBio: A drifter."


@pytest.fixture
def table():
    return Table("battle-point")


def test_a_status_line_is_a_form_only_from_somebody_who_has_no_character(table):
    assert table.post("Ann", MIRA.replace("\n", "\nHP: 100/100\n", 1)).one(Registered).sheet.name == "Mira Voss"
    assert not table.post("Ann", "She waits.\n\nName: Mira Voss | HP: 100/100")
    assert table["Mira Voss"].items == ["Sword"]


def test_a_title_is_taken_for_the_name_and_the_reply_says_so(table):
    said = table.post("Ann", "Mira Voss\nSpecies: Human\nOccupation: Scout\nSkills: Heal")
    assert said.one(Registered).sheet.name == "Mira Voss" and said.one(FormRemarks).named_by_title


def test_a_newcomer_who_gives_no_name_is_told_so(table):
    assert table.post("Ann", "Species: Human\nOccupation: Scout\nSkills: Heal").refused("Name:")


def test_the_reply_says_what_was_left_out(table):
    post = f"About the player\nName: Sam\n\n{MIRA}\nPowers: flight\n\nName: Tam Orr\nSpells: Heal"
    remarks = table.post("Ann", post.replace("Weapons", "Hometown: Hull\nWeapons")).one(FormRemarks)
    assert remarks.other_names == ["Tam Orr"] and remarks.about_player
    assert "Hometown" in remarks.in_biography
    assert list(table.game.sheets) == ["Mira Voss"] and not table["Mira Voss"].skills


def test_an_approved_sheet_that_is_posted_again_gets_no_remarks(table):
    table.post("Ann", MIRA)
    table.gm("!approve Mira Voss")
    assert not table.post("Ann", f"Hometown: Hull\n{MIRA}")


@pytest.mark.parametrize(
    ("game", "form", "first_step"),
    [
        ("battle-point", MIRA, "!missions"),
        ("anime-wars", "Name: Mira Voss\nAlignment: Good\nBOD 3 FIG 4 MIN 3 ENE 3 CHA 2 MEC 1", "!look"),
    ],
)
def test_an_approval_points_to_a_first_step_that_works(game, form, first_step):
    table = Table(game)
    table.post("Ann", form)
    assert first_step in table.gm("!approve Mira Voss")
    assert (said := table.post("Ann", first_step)) and NotDone not in said
