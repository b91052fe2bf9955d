"""Every line that the bot offers is posted back, and must be carried out."""

import re
from copy import copy, deepcopy
from dataclasses import replace
from html import unescape

import pytest

from engine.orders import Question
from engine.shared.events import NotDone
from tests import table as tables
from tests.table import Table

NAMES = ["Mira", "Joan of Arc", "Salt and Pepper", "Unit 7", "Will for Hire", "D'Artagnan"]
STATS = "Alignment: Good\nBOD: 3\nFIG: 4\nMIN: 1\nENE: 3\nCHA: 2\nMEC: 3"
SHARED = [
    ("Ann", "challenge Tam"),
    ("Pelle", "!npc Name: Keeper of Keys, in private"),
    ("Bo", "challenge {me}"),
    ("Pelle", "!pause"),
    ("Pelle", "!undo"),
    ("Pelle", "!resume"),
    ("Ann", "away until tomorrow"),
    ("Ann", "!back"),
    ("Ann", "!shet"),
    ("Pelle", "!battle {me} vs {foe}\n!hold"),
    ("Pelle", "!cancel"),
]
STORIES = {
    "anime-wars": [
        ("Ann", f"Name: {{me}}\n{STATS}\nAbilities: Soft spot for cats\nWeaknesses: Afraid of geese"),
        ("Pelle", "!approve {me}\n!define Soft spot for cats for {me} as none"),
        ("Pelle", "!define Afraid of geese for {me} as lucky"),
        ("Pelle", "!define Afraid of geese for {me} as none\n!grant 300c, Lock of Hair and Packing to {me}"),
        *SHARED,
        ("Ann", "!look"),
        ("Ann", "buy Grenade"),
        ("Ann", "train Iaido"),
        ("Ann", "sell Lock of Hair"),
        ("Ann", "give 5c to Tam"),
        ("Pelle", "!check {me} fig 5"),
        ("Pelle", "!grant 5 EXP to {me}\n!sheet {me}"),
        ("Pelle", "!set {me} location to Hell\n!battle Tam vs {me}"),
        ("Ann", "buy Brimstone Club"),
        ("Pelle", "!set {me} HP to -11"),
        ("Pelle", "!kill {me}"),
    ],
    "battle-point": [
        ("Ann", "Name: {me}\nWeapons: Sword\nSpells: Rain of Frogs"),
        ("Pelle", "!approve {me}"),
        ("Ann", "propose skill Eye for Detail: sees all"),
        *SHARED,
        ("Pelle", "!npc Name: Jeff"),
        ("Ann", "challenge Jeff"),
        ("Pelle", "!grant 250 XP and Phoenix Feather to {me}\n!set {me} LP 0"),
        ("Pelle", "!set {me} HP 5"),
        ("Pelle", "!kill {me}"),
        ("Ann", "!revive {me}"),
    ],
}
NOT_A_LINE = re.compile(r"[0-9a-f]{64}|buy|.*\b(NAME|WHO)\b.*")  # a seed, a verb, or a usage to fill in


def twin(table):
    other = copy(table)
    other.game, other.heard = replace(table.game, tables=deepcopy(table.game.tables)), copy(table.heard)
    return other


def works(table, line):
    """For somebody: a line does not always say whom it is for."""
    answers = (twin(table).post(who, line) for who in ("Ann", "Bo", "Pelle"))
    return any(said and not said.all(NotDone | Question) for said in answers)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("game", STORIES)
def test_every_line_that_the_bot_offers_works(monkeypatch, game, name):
    table, shown, render = Table(game), [], tables.render
    table.add("Tam", "Bo")
    monkeypatch.setattr(tables, "render", lambda html, markup: shown.append(html) or render(html, markup))
    offered, failed = 0, []
    for who, text in STORIES[game]:
        text, private, _ = text.format(me=name, foe=next(iter(table.game.catalogue.bestiary))).partition(", in private")
        shown.clear()
        table.post(who, text, private=bool(private))
        for line in {unescape(line) for line in re.findall("<code>(.*?)</code>", "".join(shown))}:
            if not NOT_A_LINE.fullmatch(line):
                offered += 1
                failed += [] if works(table, line) else [(text, line)]
    assert offered >= 20
    assert not failed, str(failed)
