"""Whom a move is aimed at, as a human referee would take it."""

from collections.abc import Sequence

from parsers.orders.choices import Choice, sure, surest
from parsers.orders.marks import Mark
from parsers.orders.meanings import Meanings
from parsers.orders.turns.moves import LONG

_NEAR = ("nearest", "closest")
_UNKNOWABLE = ("weakest", "strongest", "biggest")
_AROUND, _TERSE, _SHORT = 3, 7, 25  # words


def target(stated: Sequence[Mark], head: Mark, side: Sequence[str], meanings: Meanings) -> Choice[str]:
    """A name settles it, above all one in a summary or after the verb. Else it is the likeliest, if any is."""
    if len(meanings.tokens) > LONG:  # a story names those who stand by, too
        stated = [mark for mark in stated if not _is_off_side(mark, side)]
    marks = sorted(stated, key=lambda mark: (_is_vague(mark), not mark.token.aside, mark.at < head.at))
    choices = [meanings.fighter(mark, side) for mark in marks] or [meanings.spoken_of(head, side)]
    choice = surest(choices)
    if not choice.problem or (marks and _is_a_slip(marks[0], side, meanings)):
        return choice
    likeliest = _likeliest(next(iter(marks), None), head, choice.options, meanings)
    return next((sure(name) for name in likeliest if name and name in choice.options), choice)


def _is_a_slip(mark: Mark, side: Sequence[str], meanings: Meanings) -> bool:
    """Somebody on the wrong side, or a bare "attack the wizard", where a story's "the beast" is a figure of speech."""
    is_bare = len(meanings.tokens) < (_SHORT if mark.token.text.istitle() else _TERSE)
    return _is_off_side(mark, side) or (is_bare and _is_unknown(mark))


def _likeliest(stated: Mark | None, head: Mark, names: Sequence[str], meanings: Meanings) -> Sequence[str | None]:
    """Whom the post, or the fight so far, points to."""
    scope, at = meanings.scope, (stated or head).at
    are_enemies = {*names} <= {*scope.enemies}
    if are_enemies and len(names) == 1:
        return names
    if any(token.word in _NEAR for token in meanings.tokens[max(0, at - _AROUND) : at + _AROUND]):
        return scope.last_attacker, scope.last_target, *names
    if stated and (stated.token.word in _UNKNOWABLE or (_is_unknown(stated) and stated.token.text.istitle())):
        return ()
    mentioned = meanings.mentioned(names, before=at) if stated and _is_unknown(stated) and are_enemies else []
    return mentioned if len(mentioned) == 1 else (scope.last_target, scope.last_attacker)  # "the brute"


def _is_off_side(mark: Mark, side: Sequence[str]) -> bool:
    return any(token.names and {*token.names}.isdisjoint(side) for token in mark.tokens)


def _is_vague(mark: Mark) -> bool:
    return not any(token.names or token.kind == "self" for token in mark.tokens)


def _is_unknown(mark: Mark) -> bool:
    return any(token.kind in ("word", "person", "stranger") for token in mark.tokens)
