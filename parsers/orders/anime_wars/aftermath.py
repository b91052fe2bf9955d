"""The orders for after the battle (A42)."""

from itertools import groupby
from typing import Literal, cast

from msgspec.structs import replace

from engine.anime_wars.orders import After
from engine.names import matches
from engine.orders import Cast, Question
from parsers.orders.anime_wars.entries import acts, is_label
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import Token

_OPTIONS = ("after: loot", "after: kill", "after: spare")


def aftermath(clauses: list[Clause], names: Cast) -> tuple[list[Clause], list[After], list[Question]]:
    """The clauses that are left for the battle itself, the orders for after it, and the doubts about those."""
    battle: list[Clause] = []
    orders: list[After] = []
    questions = []
    over = listed = False
    for _, group in groupby(clauses, lambda clause: clause.row):
        line, marked, read = list(group), None, False
        for clause in line:
            if clause.has("won") and clause.mood in ("order", "other") and not _is_mere_then(clause, line):
                over, marked = True, clause
            elif clause.has("test", *TIMING) and (acts(clause) or is_label(clause) or clause.has("test")):
                over = False
            spoils = clause.all("spoils")
            if not over and spoils and _is_attack(clause):
                clause = clause.holding(
                    *(replace(t, kind="loose", sense="attack") if t is spoils[0] else t for t in clause.tokens)
                )
            elif over or (spoils and listed and _is_plain_order(clause)):
                if spoils and (clause.mood == "order" or _we(clause)):
                    found = [_after(token, names) for token in spoils if token.sense != "stay"]
                    orders += [order for order in found if order.verb != "move" or order.place]
                    if clause.joint == "or" or clause.has("if", "vague"):
                        questions.append(Question(clause.line, "it leaves open what to do after the battle", _OPTIONS))
                read = read or bool(spoils) or clause.mood == "denied" or "nothing" in clause.line.casefold()
                continue
            listed = listed or (clause.mood == "order" and acts(clause))
            battle.append(clause)
        is_heading = bool(marked) and not read and line[-1].tokens[-1].kind in ("won", "colon", "list")
        if marked and not read and not is_heading and marked.has("colon") and marked.mood == "order":
            questions.append(
                Question(marked.line, "the rules have no such order for after a battle", _OPTIONS, for_gm=True)
            )
        over = is_heading or (over and read and not marked)
    return battle, list(dict.fromkeys(orders)), questions


def _is_mere_then(clause: Clause, line: list[Clause]) -> bool:
    """ "Afterwards" may only mean the next round."""
    later = [
        other for other in line if other.sentence == clause.sentence and other.tokens[0].start >= clause.tokens[0].start
    ]
    if clause.has("won.sure"):
        return False
    if any(other.has("spoils") for other in later[:3]) and not acts(clause):
        return bool(clause.unknown > 2)
    return acts(clause) or clause.has("when") or not (clause.has("colon") or len(clause.tokens) == 1 == len(line))


def _we(clause: Clause) -> bool:
    return clause.mood == "other" and any(token.word in ("we", "we'll", "let's") for token in clause.tokens)


def _is_attack(clause: Clause) -> bool:
    return clause.has("spoils.kill") and (clause.has(*TIMING) or (clause.has("foe") and clause.joint != "and"))


def _is_plain_order(clause: Clause) -> bool:
    first = next(
        token
        for token in clause.tokens
        if token.kind not in ("filler", "break", "i", "also", "colon") or token is clause.tokens[-1]
    )
    return first.kind == "spoils" and not first.form and not clause.has(*TIMING) and clause.unknown < 3


def _after(token: Token, names: Cast) -> After:
    place = token.names[0] if token.names else None
    known = matches(place, names.places, names.aliases) if place else []
    return After(cast(Literal["loot", "kill", "spare", "move"], token.sense), known[0] if len(known) == 1 else place)
