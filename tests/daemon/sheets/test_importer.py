import re

import pytest

from engine.errors import Fault
from tests.daemon.sheets.office import PARTY, RONIN, Office, ods, patched, text, xlsx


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
    assert "Bob: HP 120 → 60\nZoë: Items −Pistol" in said and '"Remarks" is no field' in said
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


def test_names_match_however_their_accents_are_stored(office):
    office.reconfigure('"Pelle"', '"Pelle", "A\u030asa"')
    office.bring("Name,Owner\nBob,Zoe\u0308\n")
    assert "Bob" in office.post("Zoë", "!sheet")
    assert "changed Bob's sheet" in office.post("Åsa", "!set Bob hp 7")
