"""Sorts entries into groups, each of which fills one run of rounds."""

from collections.abc import Sequence
from itertools import pairwise

from engine.anime_wars.orders import ROUNDS
from parsers.orders.anime_wars.actions import acts
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import implied


def grouped(entries: Sequence[Clause]) -> list[list[Clause]]:
    groups: list[list[Clause]] = []
    for entry in _with_dittos(_without_step_numbers(entries)):
        if groups and _shares_rounds(entry, groups[-1]):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def opening(group: list[Clause]) -> int:
    """Which of the alternating entries is said to come first."""
    named = group[-1].first("opening")
    meanings = [[token.names or token.sense for token in entry.without("opening").tokens] for entry in group]
    return next((n for n, meant in enumerate(meanings) if named and (named.names or named.sense) in meant), 0)


def _shares_rounds(entry: Clause, group: list[Clause]) -> bool:
    """As in "block or dodge", "alternate feint and attack", "3: feint and attack"."""
    first = group[0]
    if entry.sentence != first.sentence or len(group) >= ROUNDS or entry.has("test", "if", "same", "repeat", "edit"):
        return False
    if not acts(first) or (entry.has(*TIMING) and any(other.has(*TIMING) for other in group)):
        return False
    if first.has("alternate"):
        return entry.joint != "then" or len(group) == 1
    if entry.joint == "or" or (entry.has("alternate") and not first.has(*TIMING) and entry.joint != "then"):
        return True
    joints = ("and", "slash", "", "comma", "break") if first.has("when.label") else ("and", "slash", "")
    return entry.joint in joints and first.has("when", "test") and not entry.has(*TIMING, "ending")


def _without_step_numbers(entries: Sequence[Clause]) -> Sequence[Clause]:
    """Numbers are not rounds in "1. attack x3, 2. dodge x2", or where Markdown was left to count from "1. 1. 1."."""
    labels = [(entry, when) for entry in entries for when in entry.all("when.label")]
    numbers = [when.numbers for _, when in labels if when.text.isdigit()]
    counted = numbers == [(n,) for n in range(1, len(labels) + 1)] and any(
        times.word != "twice" for entry, _ in labels[:-1] for times in entry.all("times")
    )
    if counted or (len(labels) > 2 and numbers == [(1,)] * len(labels)):
        return [entry.without("when") if entry.has("when.label") else entry for entry in entries]
    return entries


def _with_dittos(entries: Sequence[Clause]) -> Sequence[Clause]:
    """A bare "repeat" that has another line after it repeats one round, and not the whole list."""

    def is_ditto(entry: Clause, following: Clause) -> bool:
        untimed = not (entry.has(*TIMING, "source") or following.has(*TIMING, "test"))
        return entry.has("repeat") and untimed and acts(following)

    pairs = pairwise(entries)
    return [*(a.without("repeat").add(implied("same")) if is_ditto(a, b) else a for a, b in pairs), *entries[-1:]]
