import csv
import io
import re
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from daemon.cli.running import give_command
from daemon.cli.sheets import show_import
from daemon.clock import Clock
from daemon.sheets.exporter import export_sheets
from engine.anime_wars.state import fleet
from engine.errors import Fault
from tests.daemon.stage import Stage

PARTY = 'Name,Owner,HP,XP,Weapons\nBob,Ann,120,1250,"Sword, Rifle"\nZoë,Ned,90,0,Pistol\n'
RONIN = 'Name,Owner,Body,Fighting,Hit Points,Credits,Items\nRevan,Ann,4,4,7,0,"Katana, Potion"\nRaven,Ned,2,2,5,9,\n'


class Office(Stage):
    def bring(self, content, name="party.csv", dry_run=False):
        path = self.config.parent / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        show_import(self.bot, path, dry_run)

    def export(self, name):
        export_sheets(self.bot, path := self.config.parent / name)
        return path

    def command(self, text):
        give_command(self.bot, text)

    @property
    def sheets(self):
        return dict(self.bot.snapshot(Clock().now()).game.sheets)


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path / "game", "battle-point")


def xlsx(**tabs):
    workbook = Workbook()
    for title, rows in tabs.items():
        tab = workbook.create_sheet(title)
        for row in rows:
            tab.append(row)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def zipped(parts):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return content.getvalue()


def patched(workbook, part, old, new):
    """As another program writes it."""
    archive = ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def text(value):
    return f'<t:table-cell office:value-type="string"><text:p>{value}</text:p></t:table-cell>'


def ods(*rows):
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
    blank = (
        '<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="999"/></t:table-row>'
    )
    table = f'<t:table t:name="Party">{body}{blank}</t:table>'.replace("<t:", "<table:").replace("</t:", "</table:")
    content = f"<office:document-content {' '.join(spaces)}>{table.replace(' t:', ' table:')}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


@pytest.mark.parametrize(
    "content",
    [
        PARTY,
        PARTY.encode("utf-8-sig"),
        PARTY.encode("utf-16"),
        "Name;Owner;HP;XP;Weapons\r\nBob;Ann;120,0;1 250;Sword, Rifle\r\nZoë;Ned;90;0;Pistol\r\n",
        "Our party\n\nNAME:,player,Hit Points (HP),Experience,Weapon 1,Weapon 2\n\n"
        'Bob,@Ann, 120 ,"1,250",sword,rifle\n,,,,,\nZoë,Ned,90/90,0,Pistol,\nTotal,,210,,,\n',
        PARTY.replace("Name", "Full name"),
        ',Bob,Zoë\nOwner,Ann,Ned\nHP,120,90\nXP,1250,0\nWeapons,"Sword, Rifle",Pistol\n',
        'Name,Owner,HP,XP,Weapons,,Name,Owner,HP,Weapons\nBob,Ann,120,1250,"Sword, Rifle",,Zoë,Ned,90,Pistol',
        'Owner,Name,HP,XP,Weapons,Owner,Name,HP,Weapons\nAnn,Bob,120,1250,"Sword, Rifle",Ned,Zoë,90,Pistol',
        'Name,Owner,HP,XP,Weapons\nBob,Ann,120,1250,"Sword, Rifle",,Name,Owner,HP,Weapons\n,,,,,,Zoë,Ned,90,Pistol',
        'Name,Owner,HP,XP,Weapons\nBob,Ann,120,1250,"Sword, Rifle"\nAllies\nOwner,HP,Name,Weapons\nNed,90,Zoë,Pistol',
        'Name,Bob\nOwner,Ann\nHP,120\nXP,1250\nWeapons,"Sword, Rifle"\n\nName,Zoë\nHP,90\nOwner,Ned\nWeapons,Pistol',
        'Name,Bob,,Name,Zoë\nOwner,Ann,,HP,90\nHP,120,,Owner,Ned\nXP,1250,,Weapons,Pistol\nWeapons,"Sword, Rifle"',
        PARTY.replace("\nBob", "\n(your name),,100,0,\nExample,You,100,0,Club\nBob") + ",,,0,\n,,100,0,-\n,,100,0,-\n",
        f"{PARTY}\nItem,Price\nMedkit,Free\n",
        'Name,Owner,HP,XP,Weapons,,Item,Price\nBob,Ann,120,1250,"Sword, Rifle",,Scope,5\nZoë,Ned,90,0,Pistol',
        'Name,Character,Owner,HP,XP,Main Weapon\nAnn B,Bob,Ann,120 HP,"1,250 xp","Sword, Rifle"\nN,Zoë,Ned,90,0,Pistol',
    ],
    ids=[
        "plain",
        "byte-order mark",
        "utf-16",
        "semicolons",
        "as people keep it",
        "a form's label",
        "a column each",
        "side by side",
        "side by side with no gap",
        "side by side at different heights",
        "one below another",
        "a card each",
        "cards side by side",
        "template and filler rows",
        "a shop below",
        "a shop beside",
        "the player's name first, and units",
    ],
)
def test_files_as_people_save_them_give_the_same_sheets(office, content):
    office.bring(content)
    assert [(s.name, s.owner_name, s.hp, s.max_hp, s.xp, s.items) for s in office.sheets.values()] == [
        ("Bob", "Ann", 120, 120, 1250, ["Sword", "Rifle"]),
        ("Zoë", "Ned", 90, 90, 0, ["Pistol"]),
    ]


def test_tabs_may_share_out_the_characters_or_their_fields(office):
    stats, gear = [["Name", "HP"], ["Bob", 120.0]], [["Name", "Items"], ["bob", "Scope"]]
    office.bring(xlsx(Stats=stats, Gear=gear, Jeff=[["Name", "Jeff"], ["HP", "80"], ["BP", 12]]), "party.xlsx")
    assert [(s.name, s.hp, s.items) for s in office.sheets.values()] == [("Bob", 120, ["Scope"]), ("Jeff", 80, [])]


BOB = xlsx(Party=[["Name", "HP"], ["Bob", 80]])
TAB = "xl/worksheets/sheet2.xml"
FORMATTED = "".join(f'<row r="{row}"><c r="AZ{row}" s="0"/></row>' for row in range(3, 80_000))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (patched(BOB, "xl/styles.xml", '<family val="2"', '<family val="34"'), "odd style.xlsx"),
        (patched(BOB, TAB, "</sheetData>", f"{FORMATTED}</sheetData>"), "empty formatted rows.xlsx"),
        (patched(BOB, TAB, "<v>80</v>", "<f>40*2</f><v>80</v>"), "saved formula.xlsx"),
        (ods(text("Name") + text("HP"), text("Bob") + text("80")), "party.ods"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_workbook_holds_beside_its_values_is_no_reason_to_refuse_it(office, content, name):
    office.bring(content, name)
    assert office.sheets["Bob"].hp == 80


def test_a_formula_that_was_saved_as_0_without_being_worked_out_is_refused(office):
    with pytest.raises(Fault, match="B2: its formula has no saved value"):
        office.bring(patched(BOB, TAB, "<v>80</v>", "<f>40*2</f><v>0</v>"), "party.xlsx")


def test_a_cell_may_be_written_as_on_a_form(tmp_path):
    office = Office(tmp_path, "anime-wars")
    party = 'Name,Level,Credits,Items,Abilities\nRevan,Lv 2,120c,"3 Katana, Potion x2","pyromancer, Cat Whisperer"'
    for _ in range(2):
        office.bring(party)
        revan = office.sheets["Revan"]
        assert (revan.level, revan.credits, revan.abilities) == (2, 120, ["Pyromancer", "Cat Whisperer"])
        assert sorted(revan.items + revan.equipped) == ["Katana"] * 3 + ["Potion"] * 2


def test_every_bad_cell_of_one_row_is_named_at_once(tmp_path):
    with pytest.raises(Fault) as refusal:
        Office(tmp_path, "anime-wars").bring("Name,BOD,FIG,Items,Skills,Location\nRevan,#REF!,x,Zzz,Qqq,Www")
    assert sorted(re.findall(r"cell (\w+):", str(refusal.value))) == ["B2", "C2", "D2", "E2", "F2"]


def test_every_bad_cell_is_named_and_nothing_is_imported(office):
    rows = [
        ["Name", "HP", "Items"],
        ["Bob", 90],
        ["Jeff", "lots"],
        ["Niko", 9, "Bazooka"],
        ["Ed", "#REF!"],
        ["Bob", 91],
    ]
    with pytest.raises(Fault) as refusal:
        office.bring(xlsx(Party=rows), "party.xlsx")
    for fault in (
        'B3: hp cannot be "lots"',
        'C4: there is no item called "Bazooka"',
        "B5: its formula",
        "B6: hp is 91",
    ):
        assert f'tab "Party", cell {fault}' in str(refusal.value)
    assert not office.sheets


@pytest.mark.parametrize(
    ("content", "name", "fault"),
    [
        ("Name,XP\nBob,1.250", "party.csv", "cell B2.*in digits alone"),
        ("HP,XP\n1,2", "party.csv", 'lack "Name"'),
        ("Who,Class,HP,XP\nBob,Gunner,1,2", "party.csv", 'lack "Name"'),
        ("Name,Away until\nBob,02.01.2027", "party.csv", "cell B2.*write a date as 2027-05-12"),
        ("Name,XP\nBob,5k", "party.csv", 'cell B2: xp cannot be "5k"'),
        ("Name,HP\nŁukasz,2".encode("cp1250"), "party.csv", 'line 2.*"CSV UTF-8"'),
        ('Name,Bio,HP\nBob,"Tall,2\nEd,Short,3', "party.csv", "cell B2.*quotation mark"),
        (xlsx(Party=[["Name", "Level", "HP"], ["Bob", 2, "=40*2"]]), "party.xlsx", "C2: its formula has no saved"),
        (xlsx(Party=[["Name", "HP", "XP"], ["Bob", 2], {"A": 1, "ZZ": 1}, *[[]] * 3000, [1]]), "party.xlsx", "A3004"),
        (
            ods(text("Name") + text("HP"), text("Bob") + '<t:table-cell t:formula="of:=2"/>'),
            "party.ods",
            "B2: its form",
        ),
        (
            ods(text("Name"), '<t:table-cell t:number-columns-repeated="9999999"/>' + text("x")),
            "party.ods",
            "2,000,000",
        ),
        ("Name,HP\n,2", "party.csv", "the name is empty"),
        ("", "party.csv", "holds no characters"),
        ("Name,HP", "party.xlsx", "cannot be read as a spreadsheet"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_one_way_is_refused_with_its_cause(office, content, name, fault):
    with pytest.raises(Fault, match=fault):
        office.bring(content, name)


def test_an_import_says_what_it_changes_and_an_empty_cell_changes_nothing(office, capsys):
    office.bring(PARTY)
    office.bring("Name,HP,Items,Remarks\nBob,60,,brave\nZoë,,-,")
    said = capsys.readouterr().out
    assert "Bob: HP 120 → 60\nZoë: Items Pistol → none" in said and '"Remarks" is no field' in said
    assert office.sheets["Bob"].items == ["Sword", "Rifle"]


def test_a_dry_run_only_says_so(office, capsys):
    office.bring(PARTY, dry_run=True)
    assert "New: Bob" in capsys.readouterr().out and not office.sheets


def test_an_import_is_one_change_that_can_be_undone(office):
    office.bring(PARTY)
    office.command("!undo 1")
    assert not office.sheets


def test_the_owner_commands_the_sheet_from_their_first_post(office):
    office.bring(PARTY)
    assert "Bob, level 1, played by Ann" in office.post("Ann", "!sheet")


def test_a_new_owner_from_an_import_does_not_inherit_the_former_ones_orders(tmp_path):
    office = Office(tmp_path, "anime-wars")
    office.bring(RONIN)
    office.post("Pelle", "!battle Revan vs Bandit")
    office.post("Ann", "1-10: flee\n\nstanding list: 1-10: flee")
    assert office.sheets["Revan"].tactics
    office.bring("Name,Owner\nRevan,Di")
    assert "former player gave are dropped" in office.cycle()
    assert office.sheets["Revan"].tactics is None
    assert "Revan gave no list" in office.post("Pelle", "!resolve")


def test_an_import_reaches_a_fighter_in_mid_battle(office):
    office.bring(PARTY)
    office.post("Pelle", "!battle Bob vs Zoë")
    office.bring("Name,HP\nZoë,0")
    assert "Bob wins" in office.cycle()


@pytest.mark.parametrize(("rules", "party"), [("battle-point", PARTY), ("anime-wars", RONIN)])
def test_importing_a_file_twice_changes_nothing_more(tmp_path, rules, party):
    office = Office(tmp_path, rules)
    office.bring(party)
    before = office.sheets
    office.bring(party)
    assert office.sheets == before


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


def test_names_match_however_their_accents_are_stored(office):
    office.reconfigure('"Pelle"', '"Pelle", "A\u030asa"')
    office.bring("Name,Owner\nBob,Zoe\u0308\n")
    assert "Bob" in office.post("Zoë", "!sheet")
    assert "changed Bob's sheet" in office.post("Åsa", "!set Bob hp 7")
