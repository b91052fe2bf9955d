"""A summary under the story settles what the story means, and takes from it whatever it leaves unsaid."""

from collections.abc import Sequence
from itertools import groupby

from parsers.orders.asides import has_a_bonus
from parsers.orders.marks import Mark, Marks
from parsers.orders.tokens import Token
from parsers.orders.turns.moves import HEADS, MAIN, VERBS, kinds
from parsers.orders.turns.repertoire import BLOWS, role_of

_OF_AN_ATTACK = ("weapon", "gear", "mode", "harm")
_BARE = ("unarmed", "martial arts")


def has_a_summary(tokens: Sequence[Token]) -> bool:
    """A line of the player's own mechanics is about a move, and not about steps and checks."""
    said = (token for token in tokens if token.aside not in ("", "minor") and not token.spoken)
    return any(_sums_up([*line]) for _, line in groupby(said, key=lambda token: token.line))


def settled(told: list[Marks], *, has_dice: bool) -> list[Marks]:
    summary = [move for move in told if _is_summary(move)]
    story = [move for move in told if not _is_summary(move)]
    for move in summary:
        if telling := _telling_of(move, story):
            story.remove(telling)
            move[:] = _fuller(move, telling, is_counted=has_dice or len(summary) > 1 or move.has("times"))
    if any(kinds(move) & MAIN for move in summary):
        story = [move for move in story if move.has("end")]
    elif any(mark.token.word.startswith(("total ", "full ")) for move in summary for mark in move.all("defend")):
        story = [move for move in story if not kinds(move) & MAIN]  # "total defense" is the whole turn
    return [move for move in told if move in summary or move in story]


def _sums_up(line: Sequence[Token]) -> bool:
    """Several dice of a kind are for damage. A single one may be a bonus to any roll."""
    said = {token.kind for token in line}
    is_damage = any(token.is_a("dice", "damage") and token.word[0] not in "d1" for token in line)
    is_a_deed = any(role_of(token) in MAIN - {"gm"} for token in line) and "check" not in said
    has_numbers = has_a_bonus(line) or not said.isdisjoint(("dice", "slot"))
    return is_damage or (has_numbers and (is_a_deed or not said.isdisjoint(_OF_AN_ATTACK)))


def _is_summary(move: Marks) -> bool:
    head = move.first(*HEADS)
    return bool(head and head.token.aside) and not move.has("edit")


def _telling_of(move: Marks, story: list[Marks]) -> Marks | None:
    alike = [each for each in story if kinds(each) & kinds(move)]
    related = [each for each in story if kinds(each) <= MAIN and kinds(move) & MAIN]
    return next(iter(alike + related), None)


def _fuller(move: Marks, telling: Marks, *, is_counted: bool) -> list[Mark]:
    is_general = all(mark.token.sense == "attack" or mark.token.word in _BARE for mark in move.all(*HEADS, "with"))
    if is_general and kinds(telling) <= {"punch", "kick"}:  # an "attack" or "unarmed" may be either
        move = Marks(telling.all(*HEADS) + [mark for mark in move if mark.role not in BLOWS])
    lent = ["target"] if is_counted else ["target", "times"]
    if kinds(telling) <= kinds(move):
        lent += ["with", "close", "far", *VERBS]
    return move + telling.all(*lent)
