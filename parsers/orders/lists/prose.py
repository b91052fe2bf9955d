"""Reads a list out of a post in the player's own words."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from engine.anime_wars.orders import BattleList
from engine.orders import Question, Reading, Scope
from parsers.orders.lists.actions import VERBS
from parsers.orders.lists.aftermath import AFTER
from parsers.orders.lists.conditions import TESTS
from parsers.orders.lists.cues import says
from parsers.orders.lists.grammar import battle_list
from parsers.orders.lists.passages import Passages
from parsers.orders.lists.repairs import repaired
from parsers.orders.lists.schedule import written
from parsers.orders.lists.unread import passed_over
from parsers.orders.marks import Mark, Roles, marked
from parsers.orders.meanings import Meanings
from parsers.orders.tagger import taggings
from parsers.orders.text import too_long
from parsers.orders.tokens import Token

_UNSURE = "it is not clear what this line orders, if anything"
_STORY_OR_LIST = "this reads as story, which never changes a list: if it is your new list, post this line"
_ORDERING = (*VERBS, *AFTER, *TESTS, "gm", "unsure")
_MOST_MARKS, _MOST_RIVALS = 500, 8


def prose_list(tokens: Sequence[Token], scope: Scope) -> Reading[BattleList] | None:
    """The likeliest reading, unless a rival tagging gives another list: the bot never picks between two."""
    if not tokens:
        return None
    (_, roles), *rivals = islice(taggings(tokens, "lists"), 1 + _MOST_RIVALS)
    if len(roles) > _MOST_MARKS:
        return too_long(tokens[0].line)
    best = _reading(tokens, roles, scope)
    if best and (best.questions or best.told):
        return best
    if not scope.standing and (line := passed_over(tokens, roles, has_a_list=bool(best))):
        return Reading(best.order if best else None, (Question(line, _UNSURE),))
    for doubtful, roles in rivals:
        rival = _reading(tokens, roles, scope)
        # One doubtful word does not make story a question.
        is_stray = not best and rival and (rival.questions or rival.told)
        if rival != best and not is_stray:
            return _between(best.order if best else None, rival.order if rival else None, doubtful.line)
    return best


def _reading(tokens: Sequence[Token], roles: Roles, scope: Scope) -> Reading[BattleList] | None:
    passages = Passages(tokens, roles, list_stands=bool(scope.standing))
    marks = marked(tokens, repaired(tokens, passages.roles, scope))
    if not (reading := battle_list(marks, Meanings(tokens, scope))):
        return None
    is_a_remark = bool(marks) and (says(marks[0].token.line, "elsewhere") or marks[0].token.line.count("?"))
    telling = _ORDERING if is_a_remark else (*_ORDERING, "fp", *["round"] * passages.is_of_a_list)
    if not reading.order and all(mark.role not in telling for mark in marks):
        return None
    if passages.is_told:
        if passages.is_a_wish and not scope.standing and any(mark.role == "unsure" for mark in marks):
            return Reading(None, reading.questions or (Question(marks[0].token.line, _UNSURE),), told=True)
        is_clear = reading.order or all(question.options and question.rounds for question in reading.questions)
        return replace(reading, told=True) if _tells_of_a_fight(marks) and is_clear and not scope.standing else None
    if passages.is_past and scope.standing:
        is_whole = reading.order and not reading.order.patch
        offer = Question(marks[0].token.line, _STORY_OR_LIST, (_written(reading.order or BattleList()),))
        return Reading(None, (offer,), told=True) if is_whole else None
    return replace(reading, told=passages.is_past or passages.may_be_story)


def _tells_of_a_fight(marks: Sequence[Mark]) -> bool:
    """A verb that is known for a blow, and an enemy. "He rushes the knight" and "they take him down" are not enough."""
    is_mine = any(token.kind == "i" for mark in marks for token in mark.gap[-3:])
    blows = [mark.token for mark in marks if mark.role in ("attack", "punch", "cast", "feint", "ram")]
    is_a_blow = any(
        each.kind == "skill" or (each.kind in ("verb", "loose") and (each.form or is_mine)) for each in blows
    )
    return is_a_blow and any(mark.role == "target" and mark.token.kind in ("foe", "him", "ordinal") for mark in marks)


def _between(one: BattleList | None, other: BattleList | None, line: str) -> Reading[BattleList]:
    one, other = one or BattleList(), other or BattleList()
    both = _without(one, _without(one, other))
    rivals = [_without(each, both) for each in (one, other)]
    rounds = sorted({number for each in rivals for number in each.rounds})
    question = Question(line, _UNSURE, (*filter(None, map(_written, rivals)),), (*rounds,))
    return Reading(both if _written(both) else None, (question,))


def _without(one: BattleList, other: BattleList) -> BattleList:
    return replace(
        one,
        rounds={number: action for number, action in one.rounds.items() if other.rounds.get(number) != action},
        conditions=tuple(each for each in one.conditions if each not in other.conditions),
        after=tuple(each for each in one.after if each not in other.after),
    )


def _written(order: BattleList) -> str:
    rounds = {action: [n for n in order.rounds if order.rounds[n] == action] for action in order.rounds.values()}
    parts = [f"{written(numbers)}: {action}" for action, numbers in rounds.items()]
    return "; ".join(
        [*parts, *(f"if {each}" for each in order.conditions), *(f"after: {each}" for each in order.after)]
    )
