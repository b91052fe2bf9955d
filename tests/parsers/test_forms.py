import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.games import find_game
from engine.errors import Unclear
from parsers.forms import read_fields, read_form
from parsers.forms.posted import FormRemarks

LABELS = {
    "bod": ("BOD", "body"),
    "fig": ("FIG", "fighting"),
    "min": ("MIN", "mind"),
    "ene": ("ENE", "energy"),
    "hp": ("HP",),
    "pp": ("PP",),
    "exp": ("EXP",),
    "credits": ("Credits",),
    "alignment": ("Alignment",),
    "location": ("Location",),
    "abilities": ("Special Abilities", "ability"),
    "weaknesses": ("Weaknesses", "weakness"),
}
REVAN = {"name": "Revan", "alignment": "Good", "bod": "3", "fig": "4"}
CLEAN = "Name: Revan\nAlignment: Good\nBOD: 3\nFIG: 4"


def fields(text):
    return read_form(text, LABELS).checked()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "NAME: Revan\r\n\r\nalignment : Good.\r\n\r\nbody=3\r\nFighting:4",
        "Name\tRevan\nAlignment\tGood\nStat\tValue\nBody\t3\nFighting\t4",
        "Field\tValue\nName:\tRevan\tAlignment:\tGood\nBody\tBOD\t3\nFIG\t4\tHow well you fight",
        "Name\tAlignment\tBOD\tFIG\nRevan\tGood\t3\t4",
        "Name\tAlignment\nRevan\tGood\nBody (BOD)\tFighting (FIG)\n3\t4",
        "| Name | Alignment | BOD | FIG |\n|---|---|:-:|---|\n| Revan | Good | 3 | 4 |",
        "| **Name** | Revan |\n|---|---|\n| Alignment | Good |\n| BOD | 3 |\n| FIG | 4 |",
        "[b]Name:[/b] Revan\n**Alignment**: Good\n[color=red][b]BOD[/b][/color]: 3\n__FIG:__ **4**",
        "- Name: Revan\n• Alignment: Good\n* BOD: 3\n4. FIG: 4",
        "Name - Revan\nAlignment – Good\nBody (BOD) - 3\nFighting/FIG....4",
        "Name: Revan\nAlignment: Good\nBOD 3, FIG 4",
        "Name: Revan\nAlignment: Good\nBOD3 FIG-4",
        "Name: Revan\nAlignment: Good\nBOD 3 and FIG 4.",
        "Name: Revan\nAlignment: Good\nStats: BOD 3 / FIG 4",
        "Name: Revan\nAlignment: Good\n\n--- Stats (10 points) ---\n[BOD] 3\nFIG (4)",
        "Name: Revan | Alignment: Good | BOD: 3 | FIG: 4",
        "Name: Revan Alignment: Good BOD: 3 FIG: 4",
        "[/b]Name:[b] Revan\n[b]Alignment:[/b Good\nBody )BOD(: 3\nFighting (FIG: 4",
        "]b[Name: Revan\nb]Alignment:[/b] Good\nBody (BOD] 3\nFighting FIG): 4",
        "Name：Revan\nAlignment：\u3000Good\nBody（BOD）：3\nFIG：４",
        "Name:\nRevan\n\n[b]Alignment[/b]\n\nGood\nBOD\n3\nFIG:\n4",
        "Name: (your name here) Revan\nAlignment (Good/Evil/Neutral): Good\nBody: 3 (max 4)\nFIG (max: 4): 4/4",
        "Name: [Revan]\nAlignment: Good (good, evil or neutral)\nBody: 1+2\nFIG: 1 + 3 = 4",
        f"{CLEAN}\nLocation:\nWeakness: ___\nAge: ???\nBiography: (write your story here)",
        f"Character Registration\n=====\n{CLEAN}",
        f"Used the template, following the example above.\n\n{CLEAN}\n\nRevan walks in.\nHe is late.",
        f"{CLEAN}\nBody: 3\nName: revan",
        "⚔️ Name ⚔️: Revan\n➤ Alignment → Good\nStat\tBase\tAdded\tTotal\nBOD\t1\t2\t3\nFIG\t1\t+3\t4",
        f"No longer a WIP!\n\n{CLEAN}",
        f"Hello there! {CLEAN}",
        "Name: Revan\nAlignment: Good\nBOD/FIG: 3/4",
        "Name: Revan\nAlignment: Good\nMy stats are BOD 3, FIG 4",
        "Name {Revan}\nAlignment [Good]\n[BOD 3] {FIG 4}",
        ".:🅽🅰🅼🅴:. ★彡 Revan 彡★\nAlignment << Good >>\nBOD: 3\nFIG: 4",
    ],
)
def test_a_form_reads_the_same_however_it_is_laid_out(text):
    assert fields(text) == REVAN


APPLICATIONS = tomllib.loads(Path(__file__).with_name("applications.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("game", "case"),
    [pytest.param(game, case, id=case["style"]) for game in APPLICATIONS for case in APPLICATIONS[game]],
)
def test_an_application_in_any_style_is_read_whole(game, case):
    form = read_form(case["text"], find_game(game).labels, newcomer=True)
    biography = form.checked().pop("biography", "")
    assert form.fields == case["fields"]
    assert [phrase for phrase in case.get("biography", []) if phrase not in biography] == []
    assert form.remarks == FormRemarks(**case.get("remarks", {}))


@pytest.mark.parametrize("mark", [*" -.,;?!~*+@#^&=>/\\|»→☆♥⇨・—", "::", "//", "->", "...", "🌸"])
@pytest.mark.parametrize("spacing", ["{} ", " {} "])
def test_any_mark_may_part_a_label_from_its_value(mark, spacing):
    assert fields(CLEAN.replace(": ", spacing.format(mark))) == REVAN


@pytest.mark.parametrize("label", ["Real Name:", "What is your name?", "Nmae:"])
def test_a_form_may_begin_with_a_name_of_some_kind(label):
    assert read_form(f"{label} Revan\nBOD: 3", LABELS, newcomer=True).fields["name"] == "Revan"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Name: Sam\nAge: 30\n\nName: Revan\nBOD: 3", 'Name is given twice, as "Sam" and "Revan"'),
        ("Name: Revan\nWeaknesses: Frail\nBio: Old.\n\nHis dog\nWeaknesses: Cats", '"weaknesses" is given twice'),
    ],
)
def test_what_may_be_somebody_elses_is_asked_about(text, fault):
    with pytest.raises(Unclear, match=fault):
        fields(text)


def test_scores_may_come_before_their_labels():
    assert read_fields("Stats: 3 BOD, 4 FIG, 2 MIN", LABELS) == {"bod": "3", "fig": "4", "min": "2"}


@pytest.mark.parametrize("name", ["Unit 7", "Kira, the Red", "Mind Flayer", "R2-D2", "Sam Jr.", "Zoë O’Hara", "X-23"])
def test_a_name_is_kept_whole(name):
    assert fields(f"Name: {name}\nBOD 3")["name"] == name


BIOGRAPHY = """*sigh* He was [b]bold[/b] <i>once</i> :) 🐉  (your guess is as good as mine)

Name: that was all they left him.
Ability
He found his at ten.
Level 3 was where he lived, and his life is a WIP.
  Motto: never again
Weakness: he never knew any.
buy 2 potions

1. attack the goblin"""


@pytest.mark.parametrize("label", ["Biography: ", "[b]Bio:[/b] ", "**History:**\n", "Background\n\n"])
def test_a_biography_is_kept_as_typed(label):
    form = read_form(f"{CLEAN}\n{label}{BIOGRAPHY}", LABELS)
    assert form.checked() == REVAN | {"biography": BIOGRAPHY}
    assert not form.rest


def test_fields_may_follow_the_biography():
    assert fields(f"Name: Revan\nBio: {BIOGRAPHY}\n\nAlignment: Good\nBOD 3 FIG 4") == REVAN | {"biography": BIOGRAPHY}


def test_unknown_fields_go_into_the_biography():
    text = "Name: Revan, Age: 19\nEye colour: grey\nAppearance:\nTall.\n\nThin.\nBOD: 3\nBio: An orphan."
    assert fields(text)["biography"] == "Age: 19\n\nEye colour: grey\n\nAppearance: Tall.\n\nThin.\n\nAn orphan."


@pytest.mark.parametrize(
    "lines",
    [
        "Special Abilities:\n- Energy Blast\n- Mind Control",
        "Special Abilities (up to 3):\n\n1. Energy Blast\n2. Mind Control\n3.",
        "Special Abilities: Energy Blast,\nMind Control",
        "Ability 1: Energy Blast\nAbility 2: Mind Control",
    ],
)
def test_a_list_may_run_over_several_lines(lines):
    found = fields(f"Name: Revan\n{lines}\nWeakness: Frail, BOD -1\n\nHe bows.")
    assert found == {"name": "Revan", "abilities": "Energy Blast\nMind Control", "weaknesses": "Frail, BOD -1"}


@pytest.mark.parametrize(
    "text",
    [
        f"[WIP] My character\n{CLEAN}",
        f"{CLEAN}\n\nStill a work in progress, sorry",
        f"{CLEAN}\nStatus: W.I.P.",
        f"{CLEAN}\nBiography: WIP",
        CLEAN.replace("Revan", "Revan (WIP)"),
    ],
)
def test_an_unfinished_form_says_so(text):
    assert fields(text) == REVAN | {"wip": "yes"}


def test_a_field_given_twice_is_never_guessed():
    with pytest.raises(Unclear, match='BOD is given twice, as "3" and "2"'):
        fields(f"{CLEAN}\nBody: 2")


@pytest.mark.parametrize(
    "text",
    [
        "Name:\nAlignment:\nBOD:\nFIG:\nBiography:",
        "Name: (your name here)\nAlignment: Good/Evil/Neutral\nBOD: 1\nFIG: 1\nMIN: 1\nENE: 1\nCredits: 50",
        f"Here's an example:\n{CLEAN}",
        f"Your form should look like this:\n\n{CLEAN}",
        CLEAN.replace("Revan", "Example Character"),
        "He rests.\n\nName: Revan | HP: 12/12 | PP: 4/6 | Location: Inn | Mood: sour",
        "He rests.\n\nName: Revan\nLevel: 2\nHP: 9\nCredits: 50\nStatus: fine",
        "He bleeds.\nName: Revan\nHP 7/12, BOD 3, FIG 4, MIN 2, ENE 1",
        "Name: Revan\nAction: I attack the goblin",
        "Name your price.\nBody and mind were one.",
    ],
)
def test_these_are_no_forms(text):
    assert read_form(text, LABELS) is None


def test_a_form_without_its_name_is_still_answered():
    assert fields("Alignment: Good\nBOD 3, FIG 4, MIN 2") == {"alignment": "Good", "bod": "3", "fig": "4", "min": "2"}


def test_what_is_no_part_of_the_form_is_left_to_be_read():
    assert read_form(f"Hello!\n{CLEAN}\nBio: Born.\n!help\nOOC: hi", LABELS).rest == "Hello!\n!help\nOOC: hi"
    assert read_form(f"{CLEAN}\nBattle list:\n1. dodge", LABELS).rest == "Battle list:\n1. dodge"


def test_a_remark_in_brackets_is_no_hint():
    assert (
        fields("Name: Revan\nWeakness: Water (max damage to your HP)")["weaknesses"] == "Water (max damage to your HP)"
    )


def test_a_form_on_one_line():
    assert read_fields("Name: Troll, Level 3, BOD 6", LABELS) == {"name": "Troll", "level": "3", "bod": "6"}
    assert read_fields("BOD 3", LABELS) == {"bod": "3"}


PIECES = [*"\n\t :|()[]-*,/3x", "Name", "BOD", "Bio", "Ability", "Age", "WIP", "[b]", "Stats", "İ", "²", "٣"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_a_form_or_none(text):
    form = read_form(f"Name: Revan\nBOD 3\n{text}", LABELS)
    assert form is None or all(form.fields.values())


def test_a_game_with_no_labels_of_its_own_keeps_the_whole_form():
    form = read_form("Name ~ Revan\nHouse ~ Raven\nWand ~ oak", {}, newcomer=True)
    assert form.checked() == {"name": "Revan", "biography": "House: Raven\n\nWand: oak"}


@pytest.mark.parametrize(
    "above",
    [
        "Mira Voss",
        "Hi all!! First time doing this, sorry\n\n# ~*~ Mira Voss ~*~\n",
        "[center][b]✦ 𝐌𝐢𝐫𝐚 𝐕𝐨𝐬𝐬 ✦[/b][/center]\n“Nobody Outruns The Tide”\n──────",
        "Mira Voss\nThe Silver Flame",
        "Mira Voss, the Silver Flame",
        "Hello Everyone\n\nCharacter Sheet\n\nMira Voss",
        "Mira Voss's character sheet",
        "Introducing... Mira Voss!",
    ],
)
def test_a_newcomers_title_is_the_name(above):
    form = read_form(f"{above}\nAlignment: Good\nBOD: 3\nFIG: 4", LABELS, newcomer=True)
    assert (form.fields["name"], form.remarks.named_by_title) == ("Mira Voss", True)


@pytest.mark.parametrize("above", ["Hello Everyone", "My Character", "here she is", "Done.", "Application", "Ready!"])
def test_a_greeting_or_a_heading_is_no_name(above):
    assert "name" not in read_form(f"{above}\nAlignment: Good\nBOD: 3\nFIG: 4", LABELS, newcomer=True).fields


@pytest.mark.parametrize(
    "text",
    [
        "My name is Revan\nAlignment: Good\nBOD: 3\nFIG: 4\nMIN: 1",
        "Name: Revan\nAlignment: Good\nBOD ●●●○\nFIG: ★★★★\n**MIN** ■ □ □ □",
        "Name: Revan\nAlignment: Good\nStats (16 pts): 3 BOD, 4 FIG, 1 MIN",
    ],
)
def test_a_name_in_a_sentence_and_stats_in_dots(text):
    assert fields(text) == REVAN | {"min": "1"}


def test_a_label_of_two_halves_keeps_its_value():
    read = fields(f"{CLEAN}\nAbilities & Powers: Pyromancer\nWeaknesses & Flaws: Clumsy")
    assert (read["abilities"], read["weaknesses"]) == ("Pyromancer", "Clumsy")


def test_what_is_in_each_hand_is_a_weapon():
    form = read_form(
        "Name: Mira\nMain Hand: Sword\nOff-hand: Knife\nSidearm: Pistol", {"weapons": ("Weapons", "weapon")}
    )
    assert form.fields["weapons"] == "Sword\nKnife\nPistol"
