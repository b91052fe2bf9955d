from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.games import GAMES, find_game
from engine.commands import Call
from parsers.commands import read_commands
from parsers.commands.collected import commands_of
from parsers.commands.context import Context
from parsers.commands.mistakes import Mistake
from tests.table import Table

NAMES = [
    "Revan",
    "Raven",
    "Kira Yamato",
    "Unit 7",
    "Salt and Pepper",
    "Zoë O’Hara",
    "Jo, the Bold",
    "Orc",
    "Orc Captain",
]
NAMES += ["Goblin", "Potion", "Katana", "Iaido", "Neon City"]
FORM = "Name: Kai\nAlignment: good\nBOD 3, FIG 4, MIN 3, ENE 2, CHA 2, MEC 2"


def lines_of(file):
    return Path(__file__).with_name(file).read_text("utf-8").splitlines()


def read(text, game="anime-wars", gm=False, fighting=False):
    rules = find_game(game)
    commands = commands_of(rules)
    return read_commands(text, Context(commands, rules.labels, lambda: NAMES, date(2027, 3, 1), gm, fighting))


def one(text, **who):
    [heard], _ = read(text, **who)
    return heard


def table(game="anime-wars"):
    table = Table(game)
    table.add("Revan", "Alice", **({"credits": 50, "items": ["Potion", "Katana"]} if game == "anime-wars" else {}))
    table.add("Raven", "Bob")
    return table


@pytest.mark.parametrize("line", lines_of("two_potions.txt"))
def test_a_command_is_the_same_however_it_is_dressed(line):
    calls, _ = read(f"The shop is dark.\n{line}\nHe leaves.")
    assert {call.command.verb for call in calls} == {"buy"}
    lots = [lot for call in calls for lot in call.arguments["goods"]]
    assert sum(lot.amount for lot in lots) == 2
    assert {lot.name.strip('"').lower().removesuffix("s") for lot in lots} == {"potion"}


@pytest.mark.parametrize("game", GAMES)
def test_story_is_taken_for_no_command(game):
    played = table(game)
    before = played["Revan"]
    replies = [played.post("Alice", line) for line in lines_of("story.txt")]
    # Whether a line is a battle order is for the reader of orders to say.
    assert [said for said in replies if said and "not taken as an order" not in said] == []
    assert played["Revan"] == before


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("!biy 2 potions", "!buy 2 potions"),
        ("byu 2 potions", "!buy 2 potions"),
        ("lvl up FIG BOD", "!level up FIG BOD"),
        ("I want to buy 2 potions.", "!buy 2 potions"),
        ("Sell the katana!", "!Sell the katana"),
        ("drop potion", "!drop potion"),
        ("Give 2 potions.", "!give GOODS to WHO"),
        ("Buy a lightsaber.", '"lightsaber"'),
        ("Travel to Mordor.", '"Mordor"'),
        ("buy 2.5 potions", "whole number"),
        ("away until 3/4", "only one way"),
        ("!xyzzy", "!help"),
        ("!as Revan", "a name and then a command"),
        ("!approve Revan", "only a GM"),
        ("Raven: buy potion", "only the owner"),
        ("!buy " + "potion " * 100, "at most 500"),
    ],
)
def test_a_line_that_is_plainly_a_command_is_answered(line, answer):
    played = table()
    assert answer in played.post("Alice", line)
    assert played["Revan"].credits == 50


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("go to neon city", "sets out for Neon City"),
        ("revan buy potion", "buys a Potion"),
        ("I want buy shield please", "Post !buy shield"),
    ],
)
def test_a_terse_line_is_understood(line, answer):
    played = table()
    played.change("Revan", items=[], location="Crossroads")
    assert answer in played.post("Alice", line)


def test_commands_run_in_order_and_leave_the_story():
    calls, story = read("He nods. (OOC: buy katana, then equip katana) He goes.\ntrain Iaido\n1&2 dodge")
    assert [call.command.verb for call in calls] == ["buy", "equip", "train"]
    assert story.split() == ["He", "nods.", "He", "goes.", "1&2", "dodge"]


@pytest.mark.parametrize("name", ["Kira Yamato", "Unit 7", "Salt and Pepper", "Jo, the Bold", "zoë o'hara"])
def test_a_name_may_hold_anything(name):
    assert one(f"!as {name} buy potion", gm=True).actor == name
    assert one(f"{name}: buy potion").actor == name
    assert one(f"!grant {name} 2 potions", gm=True).arguments == {"who": [name], "goods": [(2, "potions")]}
    sides = one(f"!battle Revan and {name} vs 2 Goblins", gm=True).arguments["sides"]
    assert sides == [[(1, "Revan"), (1, name)], [(2, "Goblins")]]


def test_a_command_may_say_where():
    url = "https://forum.example.org/viewtopic.php?t=7#p9"
    assert one(f"!battle Revan vs Goblin in {url}.", gm=True).address == url
    assert one("!hold in battle #3", gm=True).battle == 3
    call = one("!orders Goblin in battle 3: dodge, then attack Revan", gm=True)
    assert (call.battle, call.arguments) == (3, {"who": "Goblin", "orders": "dodge, then attack Revan"})
    call = one(f"!orders Goblin in {url}:\n\n1. dodge\n2. attack\n\nThe wind howls.", gm=True)
    assert (call.address, call.arguments["orders"]) == (url, "1. dodge\n2. attack")


def test_a_mistyped_name_is_not_cut_down_to_another():
    assert one("!orders Orc Captian: dodge", gm=True).arguments == {"who": "Orc Captian", "orders": "dodge"}


def test_a_form_within_a_command():
    form = one("!npc Name: Troll, Level 3, BOD 6", gm=True).arguments["form"]
    assert form == {"name": "Troll", "level": "3", "bod": "6"}
    assert one("!amend Kira Yamato BOD 3", gm=True).arguments == {"who": "Kira Yamato", "form": {"bod": "3"}}
    assert "names no field" in str(one("!amend Revan stronger", gm=True).error)


def test_a_speech_over_several_lines_holds_no_commands():
    assert read("He reads: “Milk,\nbuy 2 potions,\nbread.”")[0] == []
    assert one('"A quote left open, he says.\nbuy 2 potions\n"Thanks').command.verb == "buy"


def test_a_gm_needs_the_bang():
    assert read("buy 2 potions\nExample: !approve Revan\nType !help to see more.\nKill the Goblin.", gm=True)[0] == []
    assert one("approve Revan", gm=True).error.options == ("!approve Revan",)
    assert one("Welcome aboard! !approve Revan", gm=True).arguments == {"names": "Revan"}


def test_a_battle_list_holds_no_commands():
    assert read("1. use potion\n2. attack")[0] == []
    assert read("use potion\nequip katana", fighting=True)[0] == []
    assert one("!use potion", fighting=True).command.verb == "use"


def test_a_forms_lines_are_neither_commands_nor_orders():
    played = table()
    said = played.post("Carol", f"{FORM}\nBiography: He had one rule.\nbuy 2 potions\n1. attack the goblin")
    assert played["Kai"].biography.endswith("buy 2 potions\n1. attack the goblin")
    assert "cannot" not in said
    played.gm("!battle Revan vs Goblin")
    assert played.post("Alice", "Name: Revan\nBiography: A list of his.\n1. attack the goblin\n2. dodge") == ""
    assert "dodge" in played.post("Alice", "Name: Revan\nAlignment: good\nBattle list:\n1. attack\n2. dodge")


def test_a_field_given_twice_is_answered_and_can_be_mended():
    played = table()
    assert "BOD is given twice" in played.post("Carol", f"{FORM}\nBody: 2")
    played.edit(played.last_post, FORM)
    assert played["Kai"].bod == 3


WORDS = ["!", "buy", "away", "until", "for", "as", "Revan", "orders", "battle", "in", "vs", "npc", "range", "recover"]
WORDS += [*" \n:,.()[]\"'-x2", "OOC", "and", "set", "grant", "sıx", "ſix", "²", "٣", "9" * 12, "İ"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=12), st.sampled_from(["", " "]), st.booleans())
def test_any_text_is_read(words, gap, gm):
    heard, story = read(gap.join(words), gm=gm)
    assert all(isinstance(each, Call | Mistake) for each in heard)
    assert len(story) <= len(gap.join(words))


@pytest.mark.parametrize("unit", [" ", "(", "[b", "a ", "buy ", "OOC ", ". ", "1,"])
def test_a_line_of_sixty_thousand_characters_is_story_or_refused(unit):
    line = unit * (60_000 // len(unit)) + "x"
    assert read(f"He {line}")[0] == []
    assert "at most 500" in str(one(f"!buy {line}").error)


def test_a_command_goes_through_the_names_once():
    rules = find_game("anime-wars")
    names = Mock(return_value=NAMES)
    context = Context(commands_of(rules), rules.labels, names, date(2027, 3, 1), gm=True, fighting=False)
    [call], _ = read_commands("!battle Salt and Pepper vs Orc in https://forum.test/7", context)
    assert call.arguments["sides"] == [[(1, "Salt and Pepper")], [(1, "Orc")]]
    names.assert_called_once()
