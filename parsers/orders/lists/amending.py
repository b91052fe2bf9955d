"""Makes a post's changes to a list, and adds whatever else the post states."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.anime_wars.orders import BattleList
from engine.orders import Question, Reading, Scope
from parsers.orders.lexicon import Lexicon
from parsers.orders.lists.changes import Changes
from parsers.orders.lists.clauses import Clause, hinted_change, pieces
from parsers.orders.lists.cues import cue
from parsers.orders.lists.patches import applied, patch
from parsers.orders.lists.prose import prose_list
from parsers.orders.tokens import Token

_UNMADE = 'I cannot tell what is to change. Post the rounds as they should be, or a line such as "drop the condition"'
_A_SENTENCE = r"(?<![^.!?\n])[^.!?\n]{1,200}?"
_SECOND_THOUGHTS = r"[.!?,;(…\n–—-][.!?,;(…\s–—-]{0,8}(?:(?:edit|ooc|actually|oh|no|wait|sorry|oops)[:,.! ]{1,4}){0,3}"


def list_or_change(text: str, scope: Scope, lexicon: Lexicon) -> Reading[BattleList] | None:
    tokens = lexicon.tokens(text)
    if (standing := scope.standing) and (reading := _changed(standing, tokens, scope, lexicon)):
        return replace(reading, order=reading.order and patch(standing, reading.order))
    reading = _with_its_own_edit(tokens, scope, lexicon) or prose_list(tokens, scope)
    if reading or not standing:
        return reading
    return _unmade(pieces(tokens)) or _asked(hinted_change(tokens))


def _changed(order: BattleList, tokens: Sequence[Token], scope: Scope, lexicon: Lexicon) -> Reading[BattleList] | None:
    """The whole list as the post leaves it. None if the post has no such change, or is a new list."""
    changes, parts = Changes(order, lexicon, scope), list(pieces(tokens))
    left = [changes.make(part) if isinstance(part, Clause) else part for part in parts]
    untouched = [part for part, text in zip(parts, left, strict=True) if isinstance(part, str) or part.text == text]
    if len(untouched) == len(parts):
        return None
    text = "".join(part if isinstance(part, str) else part.text for part in parts)
    if (meant := _without_retracted(text)) != text:
        tokens = lexicon.tokens(meant)
        return _changed(order, tokens, scope, lexicon) or (None if prose_list(tokens, scope) else Reading(order))
    tokens = lexicon.tokens(cue("same").sub("", "".join(left)))
    rest = prose_list(tokens, replace(scope, standing=changes.order)) or _unmade(untouched) or Reading(None)
    if rest.order and not rest.order.patch:
        return None
    return Reading(applied(changes.order, rest.order or BattleList()), (*changes.questions, *rest.questions))


def _without_retracted(text: str) -> str:
    """Without each sentence that its author takes back: "swap 1 and 2... no wait, never mind"."""
    retraction = rf"{_SECOND_THOUGHTS}{cue('retract').pattern}(?= ?(?:[.!?,;)…\n–—-]|$))"
    return re.sub(rf"{_A_SENTENCE}(?:{retraction})+[,;)]?", " ", text, flags=re.I)


def _with_its_own_edit(tokens: Sequence[Token], scope: Scope, lexicon: Lexicon) -> Reading[BattleList] | None:
    """A list, and below it "EDIT: drop the condition"."""
    kinds = pairwise(token.kind for token in tokens)
    at = next((at for at, pair in enumerate(kinds) if at and pair == ("line", "edit")), 0)
    above = prose_list(tokens[:at], scope)
    if not above or not above.order or not (below := _changed(above.order, tokens[at:], scope, lexicon)):
        return None
    order, before = below.order or above.order, above.order
    filled = {number for number, action in enumerate(before.plan(), 1) if order.rounds.get(number) == action}
    rounds = {number: action for number, action in order.rounds.items() if number not in filled - {*before.rounds}}
    return Reading(replace(order, rounds=rounds, patch=before.patch), above.questions + below.questions)


def _unmade(parts: Iterable[Clause | str]) -> Reading[BattleList] | None:
    """A change that nothing could read is asked about, so that its author does not take it for done."""
    asking = (part.text.strip(" ,;") for part in parts if isinstance(part, Clause) and part.asks_for_a_change)
    return _asked(next(asking, None))


def _asked(line: str | None) -> Reading[BattleList] | None:
    return Reading(None, (Question(line, _UNMADE),)) if line else None
