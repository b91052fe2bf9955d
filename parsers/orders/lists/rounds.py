"""Which rounds an entry is for."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS
from parsers.orders.lists.schedule import Weight
from parsers.orders.marks import Mark, Marks, Pause

STARTS = ("round", "every")
SETS = ("first", "last", "odd", "even", "step", "after")  # each stands for its rounds
LENGTHS = ("times", "laps", "upto", "rest", "others", "until")

_NUMBERED = ("round", "copy", "upto", "times", "laps", "after", "step")
_WORDS = {
    "again": 1,
    "i": 1,
    "half": ROUNDS // 2,
    "last": ROUNDS,
    "end": ROUNDS,
    "until": ROUNDS,
}  # by kind: "to the end"


def span(first: int, last: int = ROUNDS) -> range:
    """Cut short a little past the last round. One that runs backwards holds round 0, which no list has."""
    return range(first, min(last, max(first, 3 * ROUNDS)) + 1) if first <= last else range(1)


def spelt_out(marks: Sequence[Mark]) -> list[Mark]:
    """With each phrase for a set of rounds as one mark that lists them: "1-5", "the last two", "odd rounds"."""
    phrases: list[Mark] = []
    for mark in map(_numbered, marks):
        while phrases and (whole := _joined(phrases[-1], mark)):
            mark = replace(phrases.pop(), role=whole[0], numbers=whole[1])
        phrases.append(mark)
    phrases = [replace(mark, role=alone[0], numbers=alone[1]) if (alone := _alone(mark)) else mark for mark in phrases]
    for last, mark in pairwise(phrases):
        between = {token.word for token in mark.gap} - {"round", "rounds", "the"}
        is_an_object = (last.role, between) in (("same", {"as"}), ("repeat", set()))
        if mark.role == "round" and (is_an_object or (last.role == "copy" and mark.pause == Pause.AND)):
            mark.role = "copy"
    return phrases


def rounds_of(entry: Marks, following: int, length: int, endless: bool) -> tuple[Sequence[int], Weight]:
    """`following` is the round after the entry before. Its pattern of `length` actions may go on of itself."""
    stated, count = entry.numbers(*STARTS), entry.numbers("laps") or entry.numbers("times")
    start = stated[0] if stated else following
    if [mark.role for mark in entry.all("every", "except", "round")][:3] == ["every", "except", "round"]:
        return [number for number in span(1) if number not in entry.numbers("round")], Weight.STATED
    if stated == [ROUNDS] and any(mark.token.is_a("until", "end") for mark in entry):  # "to the end (round 10)"
        return span(min(following, ROUNDS)), Weight.REST
    if entry.has("round") and len(stated) > 1:
        rounds = [*stated, *(span(stated[-1])[1:] if entry.has("rest") else ())]
        return [number for number in rounds if all(number <= end for end in entry.numbers("upto"))], Weight.STATED
    if count and len(stated) < ROUNDS:
        return span(start, start + count[0] * (length if entry.has("laps") else 1) - 1), Weight.STATED
    if (end := entry.numbers("upto")) and end[0] != ROUNDS:
        return span(start if stated or start <= end[0] else 1, end[0]), Weight.STATED
    if entry.has("every"):
        return (span(following), Weight.REST) if entry.pause == Pause.THEN and start == 1 else (stated, Weight.LOOSE)
    if entry.has("others"):
        return span(1), Weight.REST
    if entry.has(*LENGTHS) or endless:
        return span(start, max(start, ROUNDS)), Weight.LOOSE if stated else Weight.REST
    return span(start, start + length - 1), Weight.STATED


def _numbered(mark: Mark) -> Mark:
    """A count in which no number is found is too vague."""
    if mark.role not in _NUMBERED or mark.numbers:
        return mark
    number = _WORDS.get(mark.token.kind)
    return replace(mark, numbers=[number]) if number else replace(mark, role="unsure")


def _joined(one: Mark, other: Mark) -> tuple[str, Sequence[int]] | None:
    """The role and numbers of the phrase that two marks make, if they make one."""
    if other.pause >= (Pause.THEN if other.role == "upto" else Pause.AND):
        return None
    match one.role, other.role:
        case "round" | "copy", "upto" if len(one.numbers) == 1:
            return one.role, span(one.numbers[0], other.numbers[0])
        case ("first", "times") | ("times", "first"):
            return "round", span(1, (other if one.role == "first" else one).numbers[0])
        case ("last", "times") | ("times", "last"):
            return "round", span(max(0, ROUNDS + 1 - (other if one.role == "last" else one).numbers[0]))
        case ("every", "odd" | "even" | "step") | ("until", "upto"):
            return other.role, other.numbers
        case "rest", "round" if len(other.numbers) > 1:  # "from 1 to 7"
            return other.role, other.numbers
        case ("rest" | "others" | "every", "times") | ("until", "down"):  # "the remaining seven"
            return one.role, ()
    return None


def _alone(mark: Mark) -> tuple[str, Sequence[int]] | None:
    match mark.role:
        case "first" | "last":
            return "round", [1 if mark.role == "first" else ROUNDS]
        case "odd" | "even":
            return "round", span(1 if mark.role == "odd" else 2)[::2]
        case "step":
            return "round", span(mark.numbers[0])[:: max(1, mark.numbers[0])]
        case "every" | "after":
            return "every", span(1 if mark.role == "every" else mark.numbers[0] + 1)
    return None
