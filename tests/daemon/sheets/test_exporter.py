import csv
import io

import pytest
from openpyxl import load_workbook

from daemon.clock import Clock
from engine.anime_wars.state import fleet
from engine.errors import Fault
from tests.daemon.sheets.office import PARTY, RONIN, Office


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
@pytest.mark.parametrize(
    ("rules", "party", "commands"),
    [
        ("battle-point", PARTY, ["!allow Zap for Bob: BP 2, heal 1d6", "!kill Zoë"]),
        (
            "anime-wars",
            RONIN,
            [
                "!set Revan abilities Cat Whisperer",
                "!set Revan reputation -3",
                "!grant 2 Potions to Raven",
                "!retire Raven",
            ],
        ),
    ],
)
def test_an_export_reads_back_to_the_same_sheets_in_an_empty_game(tmp_path, rules, party, commands, name):
    old, new = Office(tmp_path / "old", rules), Office(tmp_path / "new", rules)
    old.bring(party)
    old.bring('Name,Kind,Biography\n=SUM(A1),npc,"@home, ""quoted""\n- and 007"\n-Dash 👩\u200d🚀,npc,007')
    for command in commands:
        old.command(command)
    new.bring(old.export(name).read_bytes(), name)
    assert new.sheets == old.sheets


def test_an_export_holds_no_formula_and_no_secret(office):
    office.bring("Name,Biography,Kind\n=1+cmd,@SUM(A1),npc\nBob,+1,npc")
    office.command("!tactics Bob kick Thug")
    text = office.export("all.csv").read_text("utf-8-sig")
    cells = [cell for row in load_workbook(office.export("all.xlsx")).active for cell in row]
    assert {"'=1+cmd", "'@SUM(A1)", "'+1"} <= {cell for row in csv.reader(io.StringIO(text)) for cell in row}
    assert {cell.data_type for cell in cells} == {"s", "n"} and "=1+cmd" in [cell.value for cell in cells]
    assert "kick" not in text + str([cell.value for cell in cells])


def test_an_export_replaces_only_an_earlier_export(office):
    office.bring(PARTY)
    with pytest.raises(Fault, match="not an earlier export"):
        office.export("party.csv")
    assert office.export("all.xlsx") == office.export("all.xlsx")
    (office.config.parent / "old.csv").write_text("Name,Owner,Kind,Level,Luck,Biography,Status,Away until\nEd")
    assert "Bob" in office.export("old.csv").read_text("utf-8-sig")


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_an_export_holds_the_state_of_vehicles(tmp_path, name):
    old, new = Office(tmp_path / "old", "anime-wars"), Office(tmp_path / "new", "anime-wars")
    old.bring("Name,Owner,Credits,Vehicles\nRevan,Ann,5,Scout Mecha")
    with old.bot.commit(Clock().now()) as referee:
        [mecha] = fleet(referee.game, referee.game.sheets["Revan"])
        mecha.hull, mecha.handheld, mecha.fired, mecha.left_at = 1, [], {"Missiles": 2}, "Starport"
        referee.game.save()
    export = old.export(name).read_bytes()
    old.command("!set Revan credits 9")
    old.command("!hull Revan Scout Mecha 7")
    for office, credits, hull in ((old, 9, 7), (new, 5, 1)):
        office.bring(export, name)
        mecha.hull = hull
        game = office.bot.snapshot(Clock().now()).game
        assert (game.sheets["Revan"].credits, fleet(game, game.sheets["Revan"])) == (credits, [mecha])


def test_an_imported_npc_is_hidden_until_it_enters_play_even_after_an_export(tmp_path):
    first, second = Office(tmp_path / "first", "anime-wars"), Office(tmp_path / "second", "anime-wars")
    first.bring("Name,Kind,Hidden\nRevan,,\nTraitor,npc,\nInnkeeper,npc,no\nGuard,npc,\n")
    early = first.export("early.csv").read_bytes()
    first.command("!reveal Guard")
    first.bring(early)
    second.bring(first.export("all.csv").read_bytes())
    for office in (first, second):
        assert [name for name, sheet in office.sheets.items() if sheet.hidden] == ["Traitor"]


def edited(export, **changes):
    """With these cells of its first character changed. None deletes the column."""
    rows = list(csv.DictReader(io.StringIO(export.read_text("utf-8-sig"))))
    rows[0] |= changes
    writer = csv.DictWriter(content := io.StringIO(), [h for h in rows[0] if rows[0][h]], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return content.getvalue()


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
@pytest.mark.parametrize(
    ("rules", "party", "item"), [("battle-point", PARTY, "Scope"), ("anime-wars", RONIN, "Potion")]
)
def test_an_old_export_undoes_nothing_that_has_happened_since(tmp_path, capsys, rules, party, item, name):
    office = Office(tmp_path, rules)
    office.bring(party)
    first, second = office.sheets
    office.command(f"!kill {first}")
    export = office.export(name).read_bytes()
    for command in (f"!raise {first}", f"!grant {item} to {first}", f"!retire {second}"):
        office.command(command)
    since = office.sheets
    office.bring(export, name)
    assert office.sheets == since and not since[first].dead
    assert f"{first} keeps what has changed in the game since this export" in capsys.readouterr().out


def test_only_the_cells_that_the_gm_changed_in_an_export_count(office):
    office.bring(PARTY)
    export = edited(office.export("all.csv"), HP="60")
    office.command("!grant Scope to Bob")
    for _ in range(2):
        office.bring(export)
        assert (office.sheets["Bob"].hp, office.sheets["Bob"].items) == (60, ["Sword", "Rifle", "Scope"])


def test_a_cell_that_both_the_gm_and_the_game_have_changed_is_refused(office):
    office.bring(PARTY)
    export = edited(office.export("all.csv"), HP="60", Items="Sword")
    office.command("!grant Scope to Bob")
    with pytest.raises(Fault, match=r"cell \w+2: Bob's Items has changed.*Sword, Rifle, Scope.*export again"):
        office.bring(export)
    assert office.sheets["Bob"].hp == 120


def test_an_export_from_before_stamps_undoes_nothing_either(office):
    office.bring(PARTY)
    export = edited(office.export("all.csv"), XP="9", **{"Export stamp": None})
    office.command("!set Bob hp 7")
    office.bring(export)
    assert (office.sheets["Bob"].hp, office.sheets["Bob"].xp) == (7, 9)
    with pytest.raises(Fault, match="Bob's HP has changed"):
        office.bring(export.replace(",120,", ",60,"))
