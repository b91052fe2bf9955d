"""A battle as it is stored between posts."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from engine.game import Game
from engine.play import Play
from engine.turns.book import Book
from engine.turns.catalogue import Catalogue
from engine.turns.characters import Character
from engine.turns.events import Input
from engine.turns.fighters import Fight
from engine.turns.orders import Turn
from engine.values import Battle


class Waiting(Struct, frozen=True):
    """Orders that have not been rolled yet."""

    post: str
    actions: Turn
    fallen: tuple[str, ...]  # when they were given
    read_at: datetime | None = None  # out of story, so that its author has time to mend it (G10)
    private: bool = False


class Encounter(Battle[Character], kw_only=True):
    rulebook: Book | None = None
    start: Fight | None = None  # with the book and the log, the present record's setup
    log: list[Input] = []
    state: Fight | None = None
    begun: int = 0  # the record that `start` was taken for
    waiting: dict[str, Waiting] = {}
    deadline: datetime | None = None  # the turn's own, while the cut-off is that of a reading
    warned: list[str] = []  # what the GM has been told once

    @property
    def fight(self) -> Fight:
        assert self.state, "the battle has not begun"
        return self.state

    @property
    def book(self) -> Book:
        assert self.rulebook, "the battle has not begun"
        return self.rulebook

    @property
    def together(self) -> bool:
        return self.book.rules.together

    @property
    def due(self) -> str:
        if self.together:
            return f"round {self.fight.round} of battle {self.number}"
        actor = self.fight.actor.name
        part = "the end of " if self.fight.moved and actor not in self.waiting else ""
        return f"{part}{actor}'s turn in round {self.fight.round} of battle {self.number}"

    @property
    def replaying(self) -> bool:
        """The GM is mending the last turn, under its old seed."""
        return self.record != self.begun


TurnGame = Game[Any, Character, Encounter, Catalogue]
TurnPlay = Play[Character, Encounter, Catalogue]
