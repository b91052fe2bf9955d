"""What an action comes to with one weapon, skill or item: its cost, whom it is for, and what it does."""

from typing import Any, Literal

from engine import core
from engine.turns.book import BLOWS, ELEMENT, Book, worked_out
from engine.turns.entries import BookEntry, Move, amount_of, several

Aim = Literal["enemy", "ally", "self"]

WITH_A_SKILL = ("cast", "special")
THE_TARGET = {"the target", "the target's"}
HARMS = {"damage", "lose", "inflict", "strike", "aim"}
HELPS = {"gain", "grant", "cure", "guard", "drag", "mend"}


class Cannot(Exception):
    """The action is not allowed, and has cost nothing."""


class NoRoom(Cannot):
    """Too little is left of the turn."""


class Needless(Cannot):
    """The action has lost its point, which is no reason to drop those after it."""


class Option:
    """The notation calls it "the weapon" or "the move". What the entry says takes the place of the action's own."""

    def __init__(self, book: Book, move: Move, entry: BookEntry | None = None) -> None:
        self.move, self.entry = move, entry or move
        self.name, words = self.entry.name, book.vocabulary
        self.using = entry.name if entry else ""
        self.names = move.name, self.name
        parts = [move, entry] if entry else [move]
        values = book.rules.values | move.values | self.entry.values
        self.values: dict[str, Any] = {name: worked_out(book, value) for name, value in values.items()}
        self.values[ELEMENT] = several(self.entry.element or move.element)
        self.effects = [core.effects(part.effect, words) for part in parts if part.effect]
        self.aimed = {deed for effects in self.effects for deed in effects.aimed}
        self.mentions = {name for effects in self.effects for name in effects.mentions}
        cost = move.cost if self.entry.cost is None else self.entry.cost
        self.payments = book.cost(cost).payments if cost else ()
        self.needs = [core.test(part.needs, words) for part in parts if part.needs]
        self.limits = [part for part in parts if part.cooldown or part.uses]
        self.free = move.free or self.entry.free
        self.once = move.once_a_turn or self.free
        self.targets = move.targets if self.entry.targets == 1 else self.entry.targets
        self.priority = self.entry.priority or move.priority
        self.success, self.miss = self.entry.success or move.success, self.entry.miss or move.miss
        self.aim: Aim = self.entry.aims or move.aims or self._aim(book)
        self.only_heals = self.aimed in ({("gain", book.health)}, {("mend", "")})

    def _aim(self, book: Book) -> Aim:
        verbs = {verb for verb, _ in self.aimed}
        applied = [book.conditions[name] for verb, name in self.aimed if verb == "apply"]
        about_a_foe = bool(self.mentions & THE_TARGET)
        if self.move.like in ("defend", "flee", "yield", "end") and not (about_a_foe and not verbs & HELPS):
            return "ally" if self.move.like == "defend" and verbs & {"gain", "cure"} else "self"
        if verbs & HARMS or (self.move.like in BLOWS and verbs) or not all(map(is_a_boon, applied)):
            return "enemy"
        return "ally" if verbs & HELPS or applied else "enemy" if "set" in verbs or about_a_foe else "self"


def is_a_boon(condition: BookEntry) -> bool:
    gain = sum(map(amount_of, condition.bonus.values()))
    helps = gain > 0 or condition.resists or condition.immune or condition.skills
    return bool(helps) and not condition.hinders


def move_for(book: Book, skill: BookEntry) -> Move | None:
    """A skill with values of its own is used with the action that works them out. None if it cannot be used at all."""
    moves = [move for move in book.rules.actions.values() if move.like in WITH_A_SKILL]
    if skill.action:
        return book.rules.actions[skill.action]
    working = next((move for move in moves if move.effect), None)
    passive = skill.bonus or skill.triggers or skill.weak_to or skill.resists or skill.immune
    if working and (skill.values or not (skill.effect or passive)):
        return working
    return None if passive and not skill.effect else next((move for move in moves if not move.effect), CAST)


CAST = Move(name="cast", like="cast")
