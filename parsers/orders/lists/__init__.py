"""Reads a post as a battle list: in the exact grammar if it can, else as changes to a list, else out of its prose."""

import re

from msgspec.structs import replace

from engine.anime_wars.orders import Action, BattleList
from engine.orders import Question, Reading, Scope
from parsers.orders import answers
from parsers.orders.lexicon import Lexicon
from parsers.orders.lists.echo import unpasted
from parsers.orders.lists.patches import applied, patch
from parsers.orders.lists.plain import plain_list
from parsers.orders.text import is_too_long, lines, too_long
from parsers.orders.vocabulary import vocabulary

_A_ROUND = re.compile(r"^\W*\d\d?\b|\b(?:rounds?|r) ?\d|\b(?:every|each|all|all ten|all 10) rounds?\b", re.I | re.M)


def read(text: str, scope: Scope) -> Reading[BattleList] | None:
    """None if the post is only story. A change to the list that stands is given as a patch."""
    if is_too_long(text):
        return too_long(text)
    text, was_pasted = unpasted(text, scope.me)
    standing = scope.standing
    chosen = answers.chosen(text, scope.asked, lexicon(scope)) if scope.asked else {}
    reading = _read("\n".join(chosen.values()) or text, scope)
    if not reading or not (order := reading.order):
        return reading
    if was_pasted and any(_is_the_echo(order, old) for old in (standing, *scope.superseded) if old):
        return None
    rounds = set(order.rounds)
    changed = _changed_rounds(standing, order) if standing and order.patch and not reading.plain else rounds
    answered = tuple(
        question
        for question in scope.asked
        if question in chosen or _settles(order, changed, question) or any(o in text for o in question.options)
    )
    open_rounds = {number for question in answered for number in question.rounds}
    order = replace(order, patch=order.patch or (bool(answered) and rounds <= open_rounds))
    if standing and order.patch:
        restated = rounds.intersection(standing.rounds if reading.plain else ())
        order = patch(standing, applied(standing, order, open_rounds | restated))
    return replace(reading, order=order, answered=answered, amends=order.patch)


def is_set_out(text: str, scope: Scope) -> bool:
    """It has the look of a list, which takes no tagger to see."""
    return bool(_A_ROUND.search(text) or plain_list(lines(text), scope))


def lexicon(scope: Scope) -> Lexicon:
    return Lexicon(vocabulary("lists"), scope)


def labelled(reading: Reading[BattleList] | None, scope: Scope) -> object:
    """The reading as plain data: "none", "ask", or the list in the words that it reads back from."""
    if not reading:
        return "none"
    if reading.questions or not reading.order:
        return "ask"

    def plain(action: Action) -> Action:
        if action.verb == "attack":
            return replace(action, using=(), style=None)
        return replace(action, target=None) if (action.verb, action.target) == ("use", scope.me) else action

    return {
        "rounds": {str(number): str(plain(action)) for number, action in reading.order.rounds.items()},
        "conditions": [str(replace(each, action=plain(each.action))) for each in reading.order.conditions],
        "after": [str(order) for order in reading.order.after],
    }


def _changed_rounds(standing: BattleList, change: BattleList) -> set[int]:
    """A change also states the gaps after it, only to keep them filled as they were."""
    plan = standing.plan()
    return {number for number, action in change.rounds.items() if action != plan[number - 1]} or set(change.rounds)


def _settles(order: BattleList, changed: set[int], question: Question) -> bool:
    return order.rounds.keys() >= set(question.rounds) and not changed.isdisjoint(question.rounds)


def _is_the_echo(order: BattleList, old: BattleList) -> bool:
    return (order.plan(), order.conditions, order.after) == (old.plan(), old.conditions, old.after)


def _read(text: str, scope: Scope) -> Reading[BattleList] | None:
    if order := plain_list(lines(text), scope):
        return Reading(order, plain=True)
    from parsers.orders.lists.amending import list_or_change  # only prose needs numpy

    return list_or_change(text, scope, lexicon(scope))
