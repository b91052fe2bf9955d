"""The file: its faults, the games that come with nightgm, the manual's example, and a change in mid-game."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.cli import app
from daemon.games import EXAMPLES, RULEBOOKS, find_game
from engine.errors import Fault
from engine.turns import rulebook as parts
from engine.turns.entries import Move
from tests.daemon.stage import Stage
from tests.fights import done, kept
from tests.table import Table

GUIDE, REFERENCE = ((EXAMPLES.parent / f"{page}.md").read_text("utf-8") for page in ("rulebooks", "rulebook-reference"))
BRAWL, DUEL = re.findall(r"```toml\n(.+?)```", GUIDE, re.S)


def nightgm(*words):
    result = CliRunner().invoke(app, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("old", "new", "line", "fault"),
    [
        ("deal Brawn", "deal Brwan", "deal Brwan", 'Did you mean "Brawn"?'),
        ('1d6 + Wits"  ', '1d6 + Wit5"  ', "order =", "Wit"),
        ("order =", "ordr =", "ordr =", "Did you mean order?"),
        ("[stats]", "[stat]", "[stat]", "Did you mean stats?"),
        ("Wits = [1, 5]", "Wits = [5, 1]", "Wits = [5", "lowest first"),
        ("Grit = [1, 5]", "Grit = [1, 5]\nName = 3", "Name = 3", "that name is taken"),
        ("cost = ", "cots = ", "cots =", "Did you mean cost?"),
        ("{ Wits = 3 }", "{ Wist = 3 }", "Braced =", 'Did you mean "Wits"?'),
        ("inflict Floored", "inflict Flored", 'effect = "if', 'Did you mean "Floored"?'),
        ('items = ["Stool"]', 'items = ["Chair"]', "[bestiary.Bouncer]", '"Chair"'),
        ("points = 8", "points = 2", "points =", "already take 3"),
        ("[turns]", '[derived]\nA = "B"\nB = "A"\n[turns]', 'A = "B"', "itself"),
        ("deal Brawn +", "strike; deal Brawn +", "attack =", "never end"),
    ],
)
def test_a_fault_is_named_by_its_line_with_a_likely_mend(rulebook, old, new, line, fault):
    text = BRAWL.replace(old, new)
    number = next(at for at, written in enumerate(text.splitlines(), 1) if written.startswith(line))
    with pytest.raises(Fault) as error:
        find_game(str(rulebook(text)))
    assert f"line {number}," in str(error.value) or f"line {number}:" in str(error.value)
    assert fault in str(error.value)


ODD = [
    "0",
    "-1",
    "2000000",
    "true",
    '""',
    '"x"',
    '"1d6"',
    "[]",
    "[1]",
    '["a", 1]',
    "{}",
    "{ a = 1 }",
    "1.5",
    "2020-01-01",
]


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.sampled_from(list(re.finditer(r'(?<== )(?:\[.*?\]|"[^"\n]+"|\d+|\{.*\})', BRAWL))), st.sampled_from(ODD))
def test_any_value_gives_a_game_or_a_named_fault(tmp_path_factory, place, odd):
    path = tmp_path_factory.getbasetemp() / "odd.toml"
    path.write_text(BRAWL[: place.start()] + odd + BRAWL[place.end() :])
    try:
        assert find_game(str(path)).title is not None
    except Fault as error:
        assert "odd.toml" in str(error)


@pytest.mark.parametrize("duel", sorted(EXAMPLES.glob("*/duel.toml")), ids=lambda path: path.parent.name)
def test_each_games_duel_is_fought_recorded_and_verified(duel, tmp_path):
    assert nightgm("fight", duel, "--seed", "1", "--record", tmp_path / "record.json")
    assert json.loads((tmp_path / "record.json").read_bytes())["events"][-1]["type"] == "Ended"
    assert "A replay gives the same" in nightgm("verify", tmp_path / "record.json")


def test_the_guide_goes_from_nothing_to_a_first_fight(tmp_path):
    (tmp_path / "brawl.toml").write_text(BRAWL)
    (tmp_path / "duel.toml").write_text(DUEL)
    assert 0.1 < json.loads(nightgm("odds", tmp_path / "duel.toml", "--battles", 200, "--json"))["wins"]["red"] < 0.99
    table = Table(str(tmp_path / "brawl.toml"))
    table.post("Ann", re.search(r"```\n(Name: .+?)```", GUIDE, re.S)[1])
    table.gm("!approve Mira\n!battle Mira vs Bouncer")
    [swing] = re.findall(r'"((?:Mira|She) .+?)"', " ".join(GUIDE.split()))
    assert kept(table.post("Ann", swing)) == "attack Bouncer with Bottle"
    assert done(table.post("Ann", "trip Bouncer"), "Mira") == ["trip"]


def test_the_manual_has_every_key_and_every_game():
    kinds = (parts.Rulebook, parts.Stat, parts.Pool, parts.Turns, parts.Creation, parts.Experience, parts.Money, Move)
    keys = {key for kind in kinds for key in kind.__struct_fields__} - {"settings"}
    assert keys <= set(re.findall(r"`\[?(\w+)", REFERENCE))
    assert all(f"[{name}]" in GUIDE for name in RULEBOOKS)


class Brawl(Stage):
    """Mira is in a battle with the Bouncer, and it is her turn."""

    def __init__(self, folder: Path):
        (folder / "brawl.toml").write_text(BRAWL.replace('order = "1d6 + Wits"', ""))
        super().__init__(folder, "brawl.toml")
        self.post("Ann", "Name: Mira\nBrawn: 2\nWits: 4\nGrit: 2\nWeapon: Bottle")
        self.post("Pelle", "!approve Mira\n!battle Mira vs Bouncer")

    def rewrite(self, old, new):
        path = self.config.with_name("brawl.toml")
        path.write_text(path.read_text().replace(old, new))
        self.reconfigure("", "")


def test_an_open_battle_keeps_its_rules_and_its_record_verifies(tmp_path):
    stage = Brawl(tmp_path)
    stage.rewrite('cost = "1 Luck"', 'cost = "3 Luck"')
    stage.rewrite("Grit = [1, 5]", "Grit = [1, 5]\nCharm = 2")
    stage.post("Pelle", "!set Mira Wits 5")
    stage.post("Ann", "trip Bouncer")
    assert stage.game.sheets["Mira"].luck == 2
    stage.post("Pelle", "!cancel")
    assert stage.game.sheets["Mira"].charm == 2
    assert "A replay gives the same" in nightgm("verify", next(tmp_path.glob("game/battles/*/*.json")))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [("Grit", "Guts", 'Mira has "grit"'), ('Bottle = { Damage = "1d4 + 1" }', "", "Mira has Bottle")],
)
def test_a_change_that_would_strand_a_sheet_is_refused(tmp_path, old, new, reason):
    stage = Brawl(tmp_path)
    stored = stage.bot.store.path.read_bytes()
    with pytest.raises(Fault, match=f"strand.*{reason}"):
        stage.rewrite(old, new)
        stage.cycle()
    assert stage.bot.store.path.read_bytes() == stored


def test_a_stat_can_be_renamed_and_a_pool_retired(tmp_path):
    stage = Brawl(tmp_path)
    stage.post("Pelle", "!cancel")
    text = BRAWL.replace("Grit", "Guts").replace("Guts = [1, 5]", 'Guts = { range = [1, 5], was = "Grit" }')
    (tmp_path / "brawl.toml").write_text('retired = ["Luck"]\n' + re.sub(r"(?m)^.*Luck.*\n", "", text))
    stage.reconfigure("", "")
    said = stage.post("Ann", "!sheet")
    assert "Guts" in said and "Luck" not in said
    assert stage.game.catalogue.shown(stage.game.sheets["Mira"])["Guts"] == 2
