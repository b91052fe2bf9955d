import re
from hashlib import sha256

import pytest

from engine import table_dice
from engine.shared.rolls import Attempt, DiceSealed, RolledInSecret, RollMade, Target
from tests.table import Table


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Mira", "anna", fig=4, min=3)
    table.add("Tam", "boris", fig=2, min=1)
    table.add("Troll", bod=9)
    return table


@pytest.fixture
def threes(monkeypatch):
    monkeypatch.setattr("engine.dice.face", lambda seed, key, sides: 3)


def digest(text):
    return sha256(text.encode()).hexdigest()


def total(said):
    return said.one(Attempt).throw.total


def hexes(said):
    return re.findall("[0-9a-f]{64}", said)


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("!roll 1d20+5 Perception", [("Perception", 8)]),
        ("!roll 2d6+FIG to leap the gap", [("to leap the gap", 10)]),
        ("roll d20 + Fighting", [("", 7)]),
        ("She listens. ((!roll Perception: 1d20+MIN))", [("Perception", 6)]),
        ("**!roll 2d6*2**", [("", 12)]),
        ("!roll 2 d6", [("", 6)]),
        ("!roll FIG d6", [("", 12)]),
        ("!roll half of 2d6", [("", 3)]),
        ("!roll 1d20 - Stealth", [("Stealth", 3)]),
        ("!roll 1d20 to see who has the advantage", [("to see who has the advantage", 3)]),
        ("!roll 1d20 to find what is hidden", [("to find what is hidden", 3)]),
        ("!roll 4d6kh3 6 times", [("", 9)] * 6),
        ("!roll 1d20 to hit, 1d8+1 damage vs 2 goblins", [("to hit", 3), ("damage vs 2 goblins", 4)]),
        ("!roll 1d20 Stealth, FIG + 1d4", [("Stealth", 3), ("", 7)]),
        ("!roll 1d20 to hit, and damage 1d8", [("to hit", 3), ("damage", 3)]),
        ("!roll Hide and seek, 1d20", [("Hide and seek", 3)]),
        ("!roll 1d20 to run, jump and climb", [("to run, jump and climb", 3)]),
        ("!roll 1d20 if FIG > 9, otherwise 2d6", [("", 6)]),
    ],
)
def test_a_roll_is_read_as_players_type_it(table, threes, typed, rolls):
    said = table.post("anna", typed)
    assert [(roll.label, roll.attempts[0].throw.total) for roll in said.all(RollMade, target=None)] == rolls
    assert list(table.heard) == ["1"] and {attempt.who for attempt in said.all(Attempt)} == {"Mira"}


@pytest.mark.parametrize(
    ("typed", "working"),
    [
        ("!roll 2d3!", "exploding"),
        ("/roll 1d20+5 with advantage (Stealth)", "1d20 advantage [3, (3)]+5"),
        ("!roll 1d20 to see who has the advantage", "1d20 [3]"),
    ],
)
def test_a_roll_shows_every_die(table, threes, typed, working):
    assert working in table.post("anna", typed).one(Attempt).throw.working


@pytest.mark.parametrize(
    ("typed", "number", "met"),
    [("1d20 vs AC 4", 4, False), ("1d20+9 DC 12", 12, True), ("1d100 vs 2 or less", 2, False)],
)
def test_a_roll_may_have_a_target(table, threes, typed, number, met):
    said = table.post("anna", f"!roll {typed}")
    assert said.one(Target, number=number).is_met(total(said)) == met


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("1d20 Stealth + 1d4", ["label"]),
        ("1d20 5", ["label"]),
        ("2d6+FGI", ["2d6+▸FGI", "FIG"]),
        ("1000d6", [100]),
        ("0d6", ["no die"]),
        ("1d6 if I am poisoned", ["poisoned", "named here"]),
    ],
)
def test_a_faulty_roll_is_not_made(table, typed, facts):
    assert table.post("anna", f"!roll {typed}").unclear(*facts)


def test_story_rolls_nothing(table):
    assert table.post("anna", "Roll the dice, she said.\nRoll with it\nI roll under the cart.") == ""
    assert table.post("anna", "*Roll: 12+5=17 Hit! 1d8+3\nRoll 1d20 = 17\nRoll: 2d6 [3, 4]") == ""


def test_a_stat_has_its_bonuses(table, threes):
    table.gm("!new item Ring: +2 FIG\n!grant Ring to Mira")
    assert total(table.post("anna", "!roll 1d6+FIG")) == 3 + 6


def test_every_game_rolls_with_its_own_stats(threes):
    table = Table("battle-point")
    table.add("Bob", "anna", strength=14)
    assert total(table.post("anna", "!roll 1d20+Strength")) == 3 + 14


def test_a_member_with_no_character_may_roll_but_not_for_another(table):
    assert table.post("cleo", "!roll 1d6").one(Attempt).who == "cleo"
    assert table.post("cleo", "Mira: !roll 1d6+FIG").refused("owner", "Mira")


def test_rolls_follow_from_the_commitment_by_the_manuals_recipe(table):
    earlier = hexes(table.post("anna", "!dice"))[0]
    said = table.post("anna", "!roll 2d20\n!roll 2d20\n!roll 0d6\n!roll 2d20")
    for number, (seed, attempt) in enumerate(zip(hexes(said), said.all(Attempt), strict=True), 1):
        assert digest(seed) == earlier
        faces = [int(digest(f"{seed}:roll:{number}:{place}"), 16) % 20 + 1 for place in (1, 2)]
        assert str(faces) in attempt.throw.working
        earlier = seed
    assert number == 3


def test_a_chain_that_runs_out_is_followed_by_a_new_one(table, monkeypatch):
    monkeypatch.setattr(table_dice, "CHAIN_LENGTH", 2)
    monkeypatch.setattr(table_dice, "seeds", table_dice.seeds.__wrapped__)
    table.post("anna", "!roll 1d6, 1d6")
    said = table.post("anna", "!dice")
    assert said.one(DiceSealed).first == 3
    assert digest(hexes(table.post("anna", "!roll 1d6"))[0]) == hexes(said)[0]


def test_no_edit_deletion_or_undo_rolls_again(table):
    table.gm("!grant 1c to Mira")
    table.post("anna", "!roll 1d20 Perception")
    post = table.last_post
    for text in ("She squints.\n!roll 1d20 Perception", "!roll 1d20+9 Perception", "", "!roll 1d20 Perception"):
        assert table.edit(post, text) == ""
    table.gm("!undo")
    table.wait(hours=0.1)
    again = table.post("anna", "!roll 1d20 Perception").one(RollMade)
    assert (again.seal.number, again.earlier.number) == (2, 1)


def test_a_secret_roll_cannot_be_worked_out_from_the_open_ones(table):
    commitment, secret_commitment = hexes(table.post("anna", "!dice"))
    table.post("anna", "!roll secret 1d20 Stealth")
    assert table.heard["1"].events == [RolledInSecret("anna", 1)]
    assert table.heard["anna"].one(RollMade).label == "Stealth" and not hexes(table.heard["anna"])
    assert digest(hexes(table.heard["GMs"])[0]) == secret_commitment
    assert digest(hexes(table.post("boris", "!roll 1d20"))[0]) == commitment
    assert "Stealth" not in table.post("boris", "!rolls") + table.gm("!rolls")
    assert "Stealth" in table.gm("!rolls", private=True)


def test_a_roll_by_message_reaches_the_gm(table):
    table.post("anna", "!roll 1d20", private=True)
    assert set(table.heard) == {"anna", "GMs"}
    table.gm("!roll 1d20", private=True)
    assert set(table.heard) == {"Pelle"}


def test_a_group_check(table, threes):
    check = table.gm("!check everyone 1d20+MIN vs 5 Perception").one(RollMade)
    assert [(one.who, one.throw.total) for one in check.attempts] == [("Mira", 6), ("Tam", 4)]
    assert (check.target, check.label) == (Target(5), "Perception")


@pytest.mark.parametrize(
    ("typed", "label", "leaders"),
    [
        ("Mira vs Troll 1d20+BOD arm wrestling", "arm wrestling", ["Troll"]),
        ("Mira and Tam 1d20+FIG against Troll 2d6", "", ["Mira"]),
        ("Mira vs Tam 1d20", "", ["Mira", "Tam"]),
    ],
)
def test_an_opposed_check(table, threes, typed, label, leaders):
    assert table.gm(f"!check {typed}").one(RollMade, label=label).leaders == leaders


def test_a_check_needs_everybody_that_it_names(table):
    assert table.gm("!check Mira and Zork 1d20").unclear("Zork")


def test_a_games_own_rolls_outside_battle_use_the_same_dice(table):
    earlier = hexes(table.gm("!dice\n!new item Tonic: heal 2d6\n!grant Tonic to Mira\n!check Mira FIG against 8"))[0]
    table.change("Mira", hp=1)
    for who, text in [("anna", "roll check"), ("anna", "use Tonic"), ("Pelle", "!kill Tam")]:
        [seed] = hexes(table.post(who, text))
        assert digest(seed) == earlier
        earlier = seed
