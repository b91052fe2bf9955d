"""What holds for an offer or a challenge in every game. Each game has its own terms."""

from datetime import date

from engine.errors import Refused
from engine.game import AnyGame
from engine.play import AnyPlay
from engine.shared.battles import open_battle
from engine.values import Sheet

OFFER_DAYS = 7


def has_lapsed(game: AnyGame, made: date, today: date) -> bool:
    """An offer stands for a week, and the days of a pause do not count."""
    return game.progress.days_played(made, today) > OFFER_DAYS


def check_present(play: AnyPlay, sheet: Sheet) -> None:
    """A declared absence bars new challenges (G6)."""
    if play.is_away(sheet):
        raise Refused(f"{sheet.name} is away, and cannot be challenged")


def open_duel(play: AnyPlay, challenger: Sheet, rival: Sheet, **terms: object) -> None:
    check_present(play, challenger)
    open_battle(play, [[challenger], [rival]], **terms)
