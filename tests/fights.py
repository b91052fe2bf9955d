"""Questions to put to what was `Heard` in a game of turns."""

from engine.turns.events import Dropped, Paid
from engine.turns.news import MoveKept, Played, TurnKept
from engine.turns.orders import written
from tests.heard import names


def called(said):
    """Whose new turn the last report calls for, if anybody's."""
    reports = said.all(Played)[-1:]
    return next((one.fight.actor.name for one in reports if not (one.ending or one.fight.moved)), None)


def still(said):
    """Whose turn the report leaves under way."""
    fight = said.one(Played).fight
    return fight.actor.name if fight.moved else None


def points(said):
    """The fighter who is up, and what is left of the turn's points."""
    report = said.all(Played)[-1]
    return report.fight.actor.name, report.fight.actor.pools[report.rules.points]


def winners(said):
    [ending] = [report.ending for report in said.all(Played) if report.ending]
    return ending.winners


def done(said, who=None):
    """The name of each action, weapon or skill that was paid for."""
    return [paid.what for paid in said.all(Paid) if who in (None, paid.who)]


def dropped(said, *facts):
    """The actions that were not done, for a reason that names these facts."""
    return "; ".join(written(event.actions) for event in said.all(Dropped) if names(facts, event.reason))


def kept(said):
    """The orders that wait to be rolled."""
    return written(said.one(TurnKept | MoveKept).actions)
