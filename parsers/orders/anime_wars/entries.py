"""Gathers a post's clauses into the entries of a list: each an action, with its rounds, test and Feat Point."""

from itertools import groupby

from parsers.orders.anime_wars.actions import verb_of
from parsers.orders.clauses import TIMING, Clause

_LEADS = (*TIMING, "test", "if", "feat", "alternate", "edit", "vague")  # these may come before their action
_TRAILS = ("feat", "double", "stat", "amount", "casts", "style", "vague", "ending", "instead")
_WITH_A_FEAT = ("double", "stat", "amount")


def is_label(clause: Clause) -> bool:
    return clause.has("when.label")


def acts(clause: Clause) -> bool:
    return bool(verb_of(clause)) or clause.has("same", "repeat")


def entries(clauses: list[Clause]) -> list[Clause]:
    found: list[Clause] = []
    waiting: Clause | None = None  # rounds or a test, still without an action
    for _, group in groupby(clauses, lambda clause: clause.row):
        line = list(group)
        for at, clause in enumerate(line):
            if waiting and _supersedes(clause, waiting):
                _settle(waiting, found)
                waiting = None
            last = found[-1] if found and found[-1].row == clause.row else None
            coming = line[at + 1] if at + 1 < len(line) and line[at + 1].sentence == clause.sentence else None
            if clause.joint == "or" and clause.mood == "idle" and last:  # "or maybe dodge"
                clause.mood = "order"
            if clause.mood != "order":
                if is_label(clause) or (
                    clause.mood == "denied" and clause.has("when") and _takes_over(line[at + 1 : at + 4])
                ):
                    waiting = _only(clause, "when")
            elif last and not waiting and _is_remark(clause, coming):
                if clause.joint == "or" and acts(clause):
                    found.append(clause)
                elif clause.is_fragment and not last.has(*clause.kinds & {"foe", "ally"}):
                    last.add(*clause.all("foe", "ally", "stranger", "stat", "style", "casts"))
                elif verb_of(last) in ("aid", "lead") and not last.has("stat"):
                    last.add(*clause.all("stat"))
            elif clause.has("if"):
                waiting = _merged(waiting, _only(clause, "if", "when", "word"))
                if coming is None and last and last.sentence == clause.sentence:
                    last.add(*clause.all("if"))
                    waiting = None
            elif last and not waiting and _trails(clause, last, coming):
                last.add(*(clause.tokens if clause.is_fragment else clause.all(*_TRAILS, *TIMING, "test")))
            elif acts(clause) or _leans(clause, waiting, found):
                found.append(_merged(waiting, clause))
                waiting = None
            elif clause.has(*_LEADS):
                waiting = _merged(
                    waiting, clause if clause.is_fragment else _only(clause, *_LEADS, *_WITH_A_FEAT, "word")
                )
            elif waiting:
                waiting.add(*clause.all("word")[:1])
        if waiting and (
            waiting.unknown
            or waiting.mood != "order"
            or _follows(waiting, found)
            or waiting.has("if", "edit")
            and not waiting.line.endswith(":")
        ):
            _settle(waiting, found)
            waiting = None
    if waiting:
        _settle(waiting, found)
    return found


def _is_remark(clause: Clause, coming: Clause | None) -> bool:
    conditional = coming and coming.bracketed and coming.has("test")
    return clause.bracketed and not conditional and not clause.has("feat", "test", "if", "edit", "double")


def _takes_over(coming: list[Clause]) -> bool:
    """After "no potion in round 3" comes "dodge instead", or "dodge that round"."""
    return any(acts(clause) and (clause.has("instead", "round") or not clause.joint) for clause in coming)


def _supersedes(clause: Clause, waiting: Clause) -> bool:
    """The clause has rounds of its own, or the waiting words belong to a sentence that is over."""
    if clause.has("when") and waiting.has("when"):
        return True
    over = clause.sentence != waiting.sentence and clause.row == waiting.row
    return (
        over and not is_label(waiting) and bool(waiting.unknown or not waiting.has("when") or clause.has("test", "if"))
    )


def _trails(clause: Clause, last: Clause, coming: Clause | None) -> bool:
    """The clause only adds to the entry before it: "(FP for damage)", "if my HP is below 5", "x3"."""
    if acts(clause) and not (clause.head and clause.head.kind == "light" and clause.has("stat")) or clause.has("when"):
        return False
    if clause.has(*_TRAILS) and not clause.has("test"):
        return clause.has("feat") or clause.sentence == last.sentence
    if clause.sentence != last.sentence or clause.joint in ("then", "but"):
        return False
    if clause.has("test"):
        return not last.has("test") and (not coming or (clause.joint in ("", "open") and not last.has(*TIMING)))
    if not clause.is_fragment:
        return False
    if clause.has("foe", "ally", "stranger"):
        return not last.has("foe", "ally", "stranger") and verb_of(last) not in ("block", "dodge", "flee")
    return (
        clause.has("times", "until", "weapon")
        and clause.joint in ("", "open", "close")
        and not (coming and not coming.joint)
    )


def _leans(clause: Clause, waiting: Clause | None, found: list[Clause]) -> bool:
    """A new target for the verb before: "attack Goblin 1, then Goblin 2"."""
    switches = clause.has("light.switch", "light.do", "edit") and not clause.unknown
    if not (
        (found or clause.has(*TIMING)) and clause.has("foe", "ally", "stranger") and (clause.is_fragment or switches)
    ):
        return False
    return (
        bool(waiting) or clause.has(*TIMING, "test") or found[-1].sentence == clause.sentence or clause.joint == "then"
    )


def _follows(waiting: Clause, found: list[Clause]) -> bool:
    return bool(found) and found[-1].sentence == waiting.sentence


def _settle(waiting: Clause, found: list[Clause]) -> None:
    """Words that found no action after them belong to the one before, or else are an entry that cannot be read."""
    slots = [kind for kind in (*TIMING, "test") if waiting.has(kind)]
    if _follows(waiting, found) and not (is_label(waiting) or waiting.has("edit") or found[-1].has(*slots)):
        found[-1].add(*waiting.all(*TIMING, "test", "if", *_TRAILS, "alternate"))
    else:
        found.append(waiting)


def _only(clause: Clause, *terms: str) -> Clause:
    return clause.holding(*clause.all(*terms))


def _merged(waiting: Clause | None, clause: Clause) -> Clause:
    if not waiting:
        return clause
    merged = clause.holding(*waiting.all(*_LEADS, *_WITH_A_FEAT)[-20:], *clause.tokens)
    merged.joint = waiting.joint
    merged.line = clause.line if waiting.row == clause.row else f"{waiting.line[:80]} {clause.line}"
    return merged
