"""The docs keep up with the game: every example in them can be posted as it stands."""

import re
from pathlib import Path

import pytest

from daemon.games import find_game
from engine.battle_point.catalogue import House
from engine.battle_point.events import Defended, Struck
from engine.orders import Question
from engine.shared.events import NotDone, NotInBattle
from engine.turns.events import Dropped, Paid
from engine.values import HouseRules
from tests.fights import called, done, kept
from tests.table import Table

RULES = find_game("battle-point")
PLAYER, REFERENCE = (
    (Path(__file__).parents[3] / "docs" / f"battle-point-{topic}.md").read_text("utf-8")
    for topic in ("player", "rules")
)
DUEL, DEATH = ("Pelle", "!battle Bob vs Jeff"), ("Pelle", "!kill Niko\n!grant 100 XP, Phoenix Feather to Bob")
# What must have been posted before an example that begins so.
BEFORE = {
    "end|attack|!bonus|!modifier|!scene|!range|!withdraw|!victory": [DUEL],
    "cast|use": [("Pelle", "!set Niko HP 9\n!set Bob HP 9\n!grant 5 XP, Medkit to Bob")],
    "accept|decline": [("Joe", "challenge Bob")],
    "revive": [DEATH],
    "!record": [("Pelle", "!battle Bob vs Jeff\n!cancel")] * 12,
    "!deny": [("Ann", "propose spell Ice Spear")],
    "!take": [("Pelle", "!grant Blind to Bob")],
    "!spare|!raise": [("Pelle", "!set Bob LP 0")],
    "!complete": [("Pelle", "!mission Clear the Yard pays 5 XP")],
    "!replay": [DUEL, ("Ann", "kick Jeff")],
}


def quoted(page):
    return re.findall(r"`([^`\n]+)`", page)


@pytest.mark.parametrize(
    ("who", "example"),
    [("Ann", example) for example in dict.fromkeys(quoted(PLAYER)) if example != "yes"]
    + [("Pelle", example) for example in quoted(REFERENCE) if re.match(r"!\w+ ", example)],
)
def test_every_example_is_carried_out(yard, who, example):
    for post in next((posts for starts, posts in BEFORE.items() if re.match(starts, example)), []):
        yard.post(*post)
    said = yard.post(who, example)
    assert said and not said.all(NotDone | Question | Dropped | NotInBattle)


def test_the_players_form_and_turn_can_be_played_as_written():
    form, turn = re.findall(r"```\n(.+?)```", PLAYER, re.DOTALL)
    table = Table("battle-point")
    table.add("Jeff", "Joe")
    table.post("Ann", form)
    assert (table["Bob"].items, table["Bob"].skills) == (["Sword", "Pistol", "Medkit", "Medkit"], ["Heal", "Combust"])
    table.gm("!approve Bob\n!battle Bob vs Jeff")
    assert kept(table.post("Ann", turn)) == "attack Jeff with Pistol, defend, end"
    said = table.wait(hours=1)
    assert (done(said), called(said)) == (["Pistol", "defend"], "Jeff")


def test_the_example_catalogue_can_be_fought_with(yard_with):
    yard = yard_with(re.search(r"```toml\n(.+?)```", REFERENCE, re.DOTALL)[1])
    said = yard.gm("!grant Chain Lightning, 12 XP to Bob\n!battle Warden vs Bob")
    assert said.one(Defended).who == "Warden" and said.all(Paid, what="Crossbow", costs={"BP": 5})
    assert yard.bob("Bob casts Chain Lightning at the warden.", 20).one(Struck).text.startswith("Lightning leaps")


def test_every_command_and_house_rule_is_documented():
    for command in RULES.commands:
        assert re.search(rf"`!?{command.verb}\b", REFERENCE if command.access == "gm" else PLAYER), command.verb
    assert set(House.__struct_fields__) - set(HouseRules.__struct_fields__) <= set(quoted(REFERENCE))
