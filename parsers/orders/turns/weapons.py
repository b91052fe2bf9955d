"""Which weapon a blow is struck with, and in what manner (B7)."""

from collections.abc import Iterable
from typing import get_args

from engine.names import words
from engine.turns.orders import Manner
from parsers.orders.choices import Choice, sure
from parsers.orders.marks import Mark, Marks
from parsers.orders.meanings import Meanings
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

_ANY_OF_ITS_KIND = ("gun", "guns", "blade", "blades", "blaster", "sidearm", "steel", "weapon", "weapons")


def weapon(move: Marks, meanings: Meanings) -> Choice[str | None]:
    """The one that the post names, if any."""
    owned, marks = meanings.scope.weapons, move.all("with")
    choices = [_named(mark, meanings) for mark in marks]
    if named := next((choice for choice in choices if not choice.problem), None):
        return named
    verbs = {mark.token.word for mark in move.all("attack")}
    if implied := next((name for name in owned if verbs & {*words(name)[-1:]}), None):  # "clubs Jeff"
        return sure(implied)
    unknown = (choice for mark, choice in zip(marks, choices, strict=True) if any(map(_is_insisted_on, mark.tokens)))
    return next(unknown, sure(None))


def manner(move: Marks) -> Manner | None:
    senses = (token.sense for mark in move.all("attack", "with") for token in mark.tokens)
    return _first_manner(senses)


def suits(weapon: str, verb: Token) -> bool:
    """Nobody shoots with a sword."""
    told, its_own = _first_manner([verb.sense]), _manner_of(weapon)
    return not (told and its_own) or told == its_own


def _named(mark: Mark, meanings: Meanings) -> Choice[str]:
    """With only one gun, "his gun" names it."""
    owned, word = meanings.scope.weapons, mark.tokens[-1]
    exact = meanings.thing(mark, owned, "weapon")
    if not exact.problem or word.word not in _ANY_OF_ITS_KIND:
        return exact
    alike = [name for name in owned if _manner_of(name) == word.sense]
    return sure(alike[0]) if len(alike) == 1 else exact


def _is_insisted_on(word: Token) -> bool:
    """A weapon that the fighter lacks is a question. But "his gun" may be any, and "a bolt" is none."""
    return word.word not in _ANY_OF_ITS_KIND and word.kind in ("gear", "item", "scenery", "stranger", "word")


def _manner_of(name: str) -> Manner | None:
    """By the last word of its name that tells: a Vibroblade is a blade, and a Grenade Launcher shoots."""
    endings = (part[start:] for part in reversed(words(name)) for start in range(len(part) - 2))
    return _first_manner(each.sense for each in map(vocabulary("turns").meaning, endings) if each.kind == "gear")


def _first_manner(senses: Iterable[str]) -> Manner | None:
    return next((manner for sense in senses for manner in get_args(Manner) if sense == manner), None)
