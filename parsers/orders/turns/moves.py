"""Gathers a post's marks into moves. Real posts tell one blow several times: the aim, the trigger, and the dice."""

from collections.abc import Sequence

from parsers.orders.entries import entries
from parsers.orders.marks import Mark, Marks, Pause
from parsers.orders.tokens import Token
from parsers.orders.turns.repertoire import BLOWS, UNAIMED

VERBS = (*BLOWS, *UNAIMED, "drag", "protect", "cast", "use")
HEADS = (*VERBS, "gm")
MAIN = {*BLOWS, "cast", "use", "gm"}  # what a turn is spent on, as against how it is rounded off
LONG = 40  # words. A longer post is mostly story

# A verb also fills each slot that it has no use for.
_SLOTS = {
    "action": {*HEADS, "same"},
    "target": {*UNAIMED, "target"},
    "means": {*VERBS, "with"} - {"attack"},
    "reach": {*UNAIMED, "close", "far"},
    "count": {"end", "times"},
}
_SETS_APART = ("again", "same", "or", "edit", "earlier")
_NEARBY = 6  # words
_FAR = 25


def moves(marks: Sequence[Mark], *, is_wordy: bool) -> list[Marks]:
    told: list[Marks] = []
    for entry in entries(marks, _SLOTS):
        if len(told) == 1 and not told[0].has(*HEADS, "same"):
            is_the_same = _winds_up(told[0], entry)
        else:
            is_the_same = bool(told) and _retells(entry, told[-1], is_wordy)
        told.append(_joined(told.pop(), entry) if is_the_same else entry)
    return told


def kinds(move: Marks) -> set[str]:
    return {mark.role for mark in move.all(*HEADS)} or {"attack"}


def _joined(move: Marks, more: Marks) -> Marks:
    """What an aside says comes first, since it settles what the story says."""
    return Marks(sorted(move + more, key=lambda mark: not mark.token.aside))


def _winds_up(first: Marks, entry: Marks) -> bool:
    """A weapon or target named before the blow. But "pistol on Jeff" may be a move of its own."""
    is_terse = first.has("with") and first.has("target", "times")
    return not (is_terse and (kinds(entry) != {"attack"} or _clashes(entry, first) or _is_listed(entry)))


def _retells(entry: Marks, last: Marks, is_wordy: bool) -> bool:
    """It says more about the last move, rather than add another."""
    head, first = entry.first(*HEADS), last.first(*HEADS) or last[0]
    if entry.has(*_SETS_APART) and not (entry.has("again") and _is_far(entry)):
        return False
    if not head:
        is_armed = entry.has("with") and entry.has("target", "times")
        clashes = _clashes(entry, last) or (is_armed and kinds(last) != {"attack"})
        is_terse = _is_listed(entry) or (entry.has("with") and entry.has("target") and not is_wordy)
        return not (is_terse and (clashes or _follows_then(entry)))
    if bool(head.token.aside) != bool(first.token.aside):
        return False  # a summary is matched with its story later
    if kinds(entry) != kinds(last):
        return last.has("use") and head.token.is_a("verb", "heal") and entry.pause < Pause.THEN
    if head.token.kind == "verb" and first.token.kind == "skill" and entry.pause < Pause.AND:  # "casts Heal to heal"
        return True
    if _clashes(entry, last) or _follows_then(entry):
        return False
    is_repeated = head.token.word == first.token.word or head.role in BLOWS
    return is_wordy or not (is_repeated and _is_listed(entry))


def _clashes(entry: Marks, last: Marks) -> bool:
    """They name different fighters or things."""
    if last.has("target") and any(
        token.kind in ("other", "num") for mark in entry.all("target") for token in mark.tokens
    ):
        return True
    pairs = ((_names(entry, role), _names(last, role)) for role in ("target", "with", "cast", "use"))
    return any(one and other and one.isdisjoint(other) for one, other in pairs)


def _names(entry: Marks, role: str) -> set[str]:
    return {name for mark in entry.all(role) for name in (["self"] if mark.token.kind == "self" else mark.token.names)}


def _follows_then(entry: Marks) -> bool:
    return not _is_far(entry) and any(
        token.kind == "then" and token.word != "next" for token in entry[0].gap[-_NEARBY:]
    )


def _is_listed(entry: Marks) -> bool:
    """It stands right after the one before, with no story between."""
    return len(entry[0].gap) <= _NEARBY and not any(map(_is_story, entry[0].gap))


def _is_story(token: Token) -> bool:
    return token.kind == "word" or (token.kind == "light" and token.sense not in ("use", "cast", "throw"))


def _is_far(entry: Marks) -> bool:
    return len(entry[0].gap) > _FAR
