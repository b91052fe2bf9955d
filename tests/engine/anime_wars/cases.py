"""Tiny battles with forced dice, and small campaigns, for tests that a player could read."""

from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.combat.events import Acted, Event, Struck
from engine.anime_wars.rules import RULES
from parsers.reading import read_tactics
from templates.markup import render
from tests.heard import names
from tests.table import ForcedDice, Table

ORDINARY = {"bod": 3, "fig": 3, "min": 3, "ene": 3, "cha": 3, "mec": 3}  # HP 12, PP 6, Init 6, Acc 6, Eva 9


def fighter(name, orders="", **fields):
    return {"name": name, **ORDINARY, "orders": orders, **fields}


def dummy(name="Dummy", **fields):
    """Eva 7 and reduction 3. It never falls, and never hurts anybody."""
    return fighter(name, **{"level": 900, "fig": 1, "conditions": ["Stuffed"], **fields})


CATALOGUE = """
[conditions.Stuffed]
hinders = "actions"
"""


class Fought:
    """A night's fight. Each fighter rolls the faces listed for them, and after those always `otherwise`."""

    def __init__(self, *sides, rolls=None, otherwise=1, catalogue="", **house):
        table = Table("anime-wars", CATALOGUE + catalogue, **house)
        catalogue = table.game.catalogue
        sheets = [
            [RULES.make_sheet(f, catalogue) for f in (side if isinstance(side, list) else [side])] for side in sides
        ]
        for sheet in (sheet for side in sheets for sheet in side if sheet.orders):
            sheet.tactics = read_tactics(RULES, sheet.orders, catalogue, RULES.scope(sheet, sheets, catalogue))
        self.events = []
        self.end = RULES.fight(RULES.stage(sheets, catalogue), ForcedDice(rolls, otherwise), self.events)
        self.story = render(table.wording.render("story", self.events), "plain")
        self.rolls = render(table.wording.render("rolls", self.events), "plain")

    def __getitem__(self, name):
        return self.end.named[name]

    def all(self, kind, number=None):
        """The events of that kind, in one round or in all."""
        now, found = 0, []
        for event in self.events:
            now = getattr(event, "number", now)
            if isinstance(event, kind) and number in (None, now):
                found.append(event)
        return found

    def round(self, number):
        return self.all(Event, number)[1:]

    def did(self, actor, number=None):
        """Those of their actions that need no dice."""
        return [acted.action.verb for acted in self.all(Acted, number) if acted.actor == actor]

    def blows(self, actor, number=None):
        return [blow for blow in self.all(Struck, number) if blow.actor == actor]

    def blow(self, actor, number=1):
        return self.blows(actor, number)[0]

    def hull(self, name):
        return self.end.crafts[name].vehicle.hull


def noted(heard, *facts):
    """Whether a caution in the echo of a list names these facts."""
    return any(names(facts, caution) for caution in heard.one(ListRead).cautions)


def campaign(catalogue="", **house):
    """Ann plays Revan, and Bo plays Raven. Both are ordinary but for CHA 2, and have 50c."""
    table = Table("anime-wars", CATALOGUE + catalogue, **house)
    for name, owner in (("Revan", "Ann"), ("Raven", "Bo")):
        table.add(name, owner, **{**ORDINARY, "cha": 2, "credits": 50})
    return table


def form(**changes):
    fields = {"Name": "Kira", "Alignment": "Good", "BOD": 3, "FIG": 4, "MIN": 3, "ENE": 3, "CHA": 2, "MEC": 1}
    return "\n".join(f"{label}: {value}" for label, value in (fields | changes).items())
