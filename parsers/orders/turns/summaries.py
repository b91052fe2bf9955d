"""A summary under the story settles what the story means, and takes from it whatever it leaves unsaid."""

from parsers.orders.marks import Mark, Marks
from parsers.orders.turns.moves import HEADS, MAIN, VERBS, kinds


def settled(told: list[Marks], *, has_dice: bool) -> list[Marks]:
    summary = [move for move in told if _is_summary(move)]
    story = [move for move in told if not _is_summary(move)]
    for move in summary:
        if telling := _telling_of(move, story):
            story.remove(telling)
            move[:] = _fuller(move, telling, is_counted=has_dice or len(summary) > 1 or move.has("times"))
    if any(kinds(move) & MAIN for move in summary):
        story = [move for move in story if move.has("end")]
    return [move for move in told if move in summary or move in story]


def _is_summary(move: Marks) -> bool:
    head = move.first(*HEADS)
    return bool(head and head.token.aside) and not move.has("edit")


def _telling_of(move: Marks, story: list[Marks]) -> Marks | None:
    alike = [each for each in story if kinds(each) & kinds(move)]
    related = [each for each in story if kinds(each) <= MAIN and kinds(move) & MAIN]
    return next(iter(alike + related), None)


def _fuller(move: Marks, telling: Marks, *, is_counted: bool) -> list[Mark]:
    says_only_attack = all(mark.token.sense == "attack" for mark in move.all(*HEADS, "with"))
    if says_only_attack and kinds(telling) <= {"punch", "kick"}:  # which any blow is
        move = Marks(telling.all(*HEADS) + [mark for mark in move if mark.role != "attack"])
    lent = ["target"] if is_counted else ["target", "times"]
    if kinds(telling) <= kinds(move):
        lent += ["with", "close", "far", *VERBS]
    return move + telling.all(*lent)
