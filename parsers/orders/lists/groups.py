"""Cuts a list's marks into groups: the entries that share their rounds, as in "alternate feint and attack"."""

from collections.abc import Iterator, Sequence

from engine.anime_wars.orders import ROUNDS
from parsers.orders.entries import entries
from parsers.orders.lists.actions import AIMED, FEATS, RIDES, VERBS
from parsers.orders.lists.aftermath import AFTER
from parsers.orders.lists.conditions import TESTS
from parsers.orders.lists.rounds import LENGTHS, STARTS, spelt_out
from parsers.orders.marks import Mark, Marks, Pause

COPIES = ("same", "repeat")
TIMING = (*STARTS, *LENGTHS)

# A verb also fills each slot that it has no use for.
_SLOTS = {
    "action": {*VERBS, *COPIES, *AFTER, "gm"},
    "target": {*VERBS, *AFTER, "target", "repeat"} - {*AIMED},
    "means": {*VERBS, "with"} - {*RIDES, "attack", "equip", "ram"},
    "bonus": {*VERBS, "acc", "eva"} - {"aid", "lead"},
    "start": {*STARTS, *TESTS, *AFTER},
    "length": {*LENGTHS, *AFTER} - {"laps"},
    "feat": {*FEATS},
    "point": {"fp"},
    "who": {"who"},
}


def groups(marks: Sequence[Mark]) -> Iterator[list[Marks]]:
    group: list[Marks] = []
    for entry in entries([mark for mark in spelt_out(marks) if mark.role not in ("focus", "keep")], _SLOTS):
        if group and not _belongs(entry, group):
            yield _counted_out(group)
            group = []
        if group and not group[-1].has(*VERBS, *COPIES, "target", "gm") and entry[0].role != "or":
            group[-1] += entry  # "a Feat Point in round 3, as I dodge"
        elif not (group and _is_a_gloss(entry, group[0])):
            group.append(entry)
    if group:
        yield _counted_out(group)


def _belongs(entry: Marks, group: list[Marks]) -> bool:
    first = group[0]
    if entry[0].role == "or" or (entry[0].role == "except" and first[0].role == first[-1].role == "every"):
        return True
    if entry.has(*AFTER, *TESTS, "repeat", "edit", "except") or entry[0].role == "alternate":
        return False
    if first.has("alternate"):
        is_closed = len(group) > 1 and (group[-1].has(*TIMING) or entry.pause > max(Pause.COMMA, group[1].pause))
        return entry.has("laps") or not (is_closed or (entry.has(*STARTS) and first.has(*STARTS)))
    if entry.pause >= Pause.THEN or first.has(*LENGTHS):
        return False
    if entry.has("alternate"):  # "dodge and attack by turns"
        return not (entry.has(*STARTS) and first.has(*STARTS))
    label, head = first.first(*STARTS, *TESTS), first.first(*VERBS)
    return bool(label and (not head or label.at < head.at)) and not entry.has(*TIMING)


def _counted_out(group: list[Marks]) -> list[Marks]:
    """In "alternate attack twice and block", the count is one action's and not the whole pattern's."""
    counted: list[Marks] = []
    for entry in group:
        times, head = entry.first("times"), entry.first(*VERBS)
        is_inner = group[0].has("alternate") and (entry is not group[-1] or entry.has("laps"))
        if is_inner and times and head and head.at < times.at:
            counted += [Marks(mark for mark in entry if mark is not times)] * max(1, min(times.numbers[0], ROUNDS))
        else:
            counted.append(entry)
    return counted


def _is_a_gloss(entry: Marks, first: Marks) -> bool:
    """As in "stare him down (intimidate)"."""
    is_bare = len(entry) == 1 and entry[0].role in VERBS and not entry[0].token.names
    return is_bare and first.has(entry[0].role) and not first.has("alternate")
