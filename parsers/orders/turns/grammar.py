"""Puts a post's moves in order, as a turn. It runs as a whole, so any doubt holds back all of it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.orders import Question, Reading
from engine.turns.orders import Action, Turn, written
from parsers.orders.choices import EITHER, UNREAD, Choice, as_worded, doubted, together
from parsers.orders.marks import Mark, Marks, Pause
from parsers.orders.meanings import Meanings
from parsers.orders.turns.actions import action
from parsers.orders.turns.moves import LONG, VERBS, moves
from parsers.orders.turns.repertoire import MOST_ACTIONS, Repertoire
from parsers.orders.turns.summaries import settled


class _Step(Struct, frozen=True):
    choice: Choice[Action]
    move: Marks
    count: int


def turn(marks: Sequence[Mark], meanings: Meanings) -> Reading[Turn] | None:
    repertoire, steps = Repertoire(meanings.scope), list[_Step]()
    before: Choice[Action] = UNREAD
    has_dice = not meanings.kinds.isdisjoint(("dice", "slot", "harm"))
    for move in settled(moves(marks, is_wordy=has_dice or len(meanings.tokens) > LONG), has_dice=has_dice):
        if any(mark.role not in ("edit", "again", "earlier") for mark in move):
            before = as_worded(action(move, meanings, repertoire, before), move)
            meanings.remember(before)
            times = move.first("times")
            _add(steps, _Step(before, move, sum(times.numbers) if times and times.numbers else 1))
    counts = [step.count for step in steps]
    if any(count < 1 for count in counts) or sum(counts) > MOST_ACTIONS:
        return Reading(None, (Question(marks[-1].token.line, f"a turn has from 1 to {MOST_ACTIONS} actions"),))
    ends = [step for step in steps if step.move.has("end") and not step.choice.problem]
    deeds = [step for step in steps if step not in ends for _ in range(step.count)]
    return _reading(deeds + ends[:1]) if steps else None


def _add(steps: list[_Step], step: _Step) -> None:
    move, last = step.move, steps[-1] if steps else None
    if move.has("or"):
        steps[-1:] = [replace(step, choice=doubted([last.choice if last else UNREAD, step.choice], EITHER))]
    elif move.has("edit") and (earlier := [at for at, told in enumerate(steps) if not told.move.has("end")]):
        at = max(earlier, key=lambda at: (_verbs(steps[at]) == _verbs(step), at))
        steps[at] = step if move.has("times", *VERBS) else replace(step, count=steps[at].count)
    elif last and _comes_first(move, last.move):
        steps.insert(-1, step)
    else:
        steps.append(step)


def _comes_first(move: Marks, last: Marks) -> bool:
    """As in "shoots after kicking him", or "Before defending, Bob shoots"."""
    return _opens_with(last, "before") or (move.has("earlier") and not _opens_with(move, "before", "after"))


def _opens_with(move: Marks, *kinds: str) -> bool:
    """The word opens a sentence and governs the move's own verb, unlike in "Before that, he heals"."""
    if len(move) < 2 or move[0].role != "earlier" or move.pause < Pause.STOP:
        return False
    return move[0].token.kind in kinds and not any(token.kind in ("det", "comma") for token in move[1].gap)


def _verbs(step: _Step) -> set[str]:
    return {option.verb for option in step.choice.options}


def _reading(steps: list[_Step]) -> Reading[Turn]:
    choices = list(dict.fromkeys(step.choice for step in steps))  # a doubt that is repeated has one answer
    picks = together(choices)
    turns = [tuple(pick[choices.index(step.choice)] for step in steps) for pick in picks.options]
    if not picks.problem:
        return Reading(turns[0])
    line = next(step.move.line for step in steps if step.choice.problem)
    return Reading(None, (Question(line, picks.problem, (*map(written, turns),), for_gm=picks.for_gm),))
