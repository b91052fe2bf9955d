"""Cuts a post's marks into entries, which hold one action each."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter

from parsers.orders.marks import Mark, Marks, Pause

_OPENERS = ("edit", "except", "or", "alternate", "earlier")  # these belong with what follows them
_LABELS = ("round", "who", "pp", "under", "atmost")  # and so do these, as a rule
_DETAILS = ("acc", "eva", "close", "far", "rest", "down", "fp", "fp-damage", "fp-check", "fp-eva", "fp-hp", "fp-pp")
_LONGEST = 24  # marks

# Costs, in the units of a Pause that is left inside an entry.
_IMPLIED_ACTION = 10  # "then the orc"
_NO_ACTION = 13
_OPENER_INSIDE = 4
_ROUND_INSIDE = 1.5
_TARGET_FIRST = 1
_WORD_BETWEEN = 0.1  # of two like pauses, the longer is the firmer


def entries(marks: Sequence[Mark], slots: Mapping[str, Collection[str]]) -> list[Marks]:
    """No entry fills a slot twice, and the cuts fall at the firmest pauses. `slots` gives the roles that fill each."""
    if len(marks) > 1 and _is_a_footnote(marks[-1]):
        marks = marks[:-1]
    fills = [{slot for slot, roles in slots.items() if mark.role in roles} for mark in marks]
    for last, mark, filled in zip(fills, marks[1:], fills[1:], strict=False):
        if mark.role == "same" and not mark.pause and last & {"action", "target"}:  # "block again"
            mark.role = "again"
            filled.clear()
    best = [(0.0, 0)]  # for each number of marks: the least cost, and where the last entry then begins
    for end in range(1, len(marks) + 1):
        cuts = [(round(best[start][0] + cost, 3), start) for start, cost in _endings(marks, fills, end)]
        best.append(min(cuts, key=itemgetter(0)))  # of equal cuts, the latest
    found, end = [], len(marks)
    while end:
        found.append(Marks(marks[best[end][1] : end]))
        end = best[end][1]
    return found[::-1]


def _is_a_footnote(mark: Mark) -> bool:
    """A closing "Edit: typo" changes nothing, but "Ignore that" does."""
    return mark.role == "edit" and mark.pause >= Pause.STOP and not mark.token.is_a("edit", "undo")


def _endings(marks: Sequence[Mark], fills: Sequence[set[str]], end: int) -> Iterator[tuple[int, float]]:
    """Each entry that may end there: where it begins, and what it costs."""
    filled: dict[str, Mark] = {}
    inside = 0.0
    for start in reversed(range(max(0, end - _LONGEST), end)):
        mark = marks[start]
        if not all(_may_share(mark, filled[slot], marks[start + 1]) for slot in fills[start] & filled.keys()):
            return
        if mark.role == "target" and "action" in filled:
            is_a_ditto = filled["action"].role == "same" and filled["action"].pause
            inside += _IMPLIED_ACTION if is_a_ditto else _TARGET_FIRST
        filled |= dict.fromkeys(fills[start], mark)
        yield start, inside + _lack(filled)
        inside += _firmness(marks[start - 1], mark)


def _may_share(mark: Mark, later: Mark, following: Mark) -> bool:
    """Rounds may be listed, and a detail or a name said twice: "draws his sword and swings it"."""
    if mark.role != later.role:
        return False
    if mark.role == "round":
        return later is following and later.pause < Pause.THEN
    if mark.role in ("target", "with"):
        return later.token.kind in ("him", "her", "it", "my") or later.token.names == mark.token.names != ()
    return mark.role in _DETAILS and following.pause < Pause.STOP


def _lack(filled: Mapping[str, Mark]) -> float:
    if "action" in filled:
        return 0
    if filled.keys() - {"feat"} == {"point", "start"} and filled["point"].at < filled["start"].at:
        return Pause.AND  # "..., and use my Feat Point in round 10"
    return _IMPLIED_ACTION if filled.keys() & {"target", "means", "point"} else _NO_ACTION


def _firmness(last: Mark, mark: Mark) -> float:
    """What it costs not to cut between two marks."""
    if last.role in _OPENERS and last.pause >= Pause.THEN:
        return 0
    if last.role == mark.role == "round" and len(mark.gap) < 2 and mark.pause < Pause.THEN:  # "1, 3 and 5"
        return Pause.AND - _WORD_BETWEEN
    if mark.role in _OPENERS or (mark.role in _LABELS and mark.pause >= Pause.THEN):
        return mark.pause + _OPENER_INSIDE
    if not mark.pause:
        return _ROUND_INSIDE if mark.role == "round" else 0
    leans_back = mark.role == "fp"  # a Feat Point mostly follows its action
    return mark.pause - leans_back + min(len(mark.gap), 9) * _WORD_BETWEEN
