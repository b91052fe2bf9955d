"""Reads a turn out of story. Whether the post holds a move is decided once, so one doubtful word cannot sink it."""

from collections.abc import Sequence
from itertools import islice
from math import inf

import numpy as np

from engine.orders import Question, Reading, Scope
from engine.turns.orders import Turn, written
from parsers.orders.marks import Roles, marked
from parsers.orders.meanings import Meanings
from parsers.orders.tagger import Array, tagger
from parsers.orders.tokens import Token
from parsers.orders.turns.doubts import Doubts
from parsers.orders.turns.grammar import turn
from parsers.orders.turns.judge import Verdicts, judge
from parsers.orders.turns.moves import LONG
from parsers.orders.turns.summaries import has_a_summary
from parsers.orders.turns.telling import Telling

# The log-odds from which a move is announced, and from which one is asked about.
_A_MOVE = 1.35
_MAYBE_A_MOVE, _MAYBE_IF_LONG, _MAYBE_IF_AWAITED = 0.35, 0.1, -0.6
_SUMMED_UP = 0.6  # what a summary adds to them
# Up to each length in words: the tagger's say beside the judge's 1, and the most that it may count against a move.
_SAYS = {10: (0.5, -4.0), LONG: (0.35, -1.0), inf: (0.12, -1.0)}
_CHANCE = 0.3  # the more passages there are, the likelier that one of them sounds like a move by chance
_MOST_RIVALS = 8
_UNSURE = "it may be a move, or only story"
_POISED = "it may only wait or take aim, and a turn cannot hold an action back for later"
_REGRET = "it may be about a turn that has been rolled, which only the GM can mend"
_LEFT_OUT = "it is not clear which of the actions that it tells are meant"


def prose_turn(tokens: Sequence[Token], scope: Scope) -> Reading[Turn] | None:
    def read(roles: Roles) -> Reading[Turn] | None:
        return turn(marked(tokens, roles), Meanings(tokens, scope))

    odds, verdicts = tagger("turns").odds(tokens), judge().verdicts(tokens)
    certainty = _certainty(odds, verdicts) + _SUMMED_UP * has_a_summary(tokens)
    if certainty < _MAYBE_IF_AWAITED or not verdicts:
        return None
    roles = Telling(tokens, odds, verdicts).roles()
    doubts = Doubts(tokens, odds, verdicts, roles)
    if doubts.is_far_fetched:  # an order becomes a question, and a question silence
        certainty = _MAYBE_A_MOVE if certainty >= _A_MOVE else _MAYBE_IF_AWAITED
    least = _MAYBE_IF_AWAITED if scope.awaited else _MAYBE_IF_LONG if len(tokens) > LONG else _MAYBE_A_MOVE
    if certainty < least or not (reading := read(roles)):
        return None
    if not reading.order:
        return reading
    if certainty < _A_MOVE and {*roles.values()} == {"end"} and not scope.awaited:
        return None  # a turn ends by itself (B4), so a doubtful end is not worth a post
    line = tokens[min(roles)].line
    for fuller in map(read, islice(doubts.fuller_roles(), _MOST_RIVALS)):
        if fuller and fuller != reading:
            return _offer(line, _LEFT_OUT, fuller.order, reading.order)
    if doubts.is_a_regret and not (scope.announced or scope.asked):
        return _offer(line, _REGRET, reading.order)
    if doubts.is_only_poised:
        return _offer(line, _POISED, reading.order)
    return reading if certainty >= _A_MOVE else _offer(line, _UNSURE, reading.order)


def _offer(line: str, problem: str, *turns: Turn | None) -> Reading[Turn]:
    return Reading(None, (Question(line, problem, tuple(dict.fromkeys(written(each) for each in turns if each))),))


def _certainty(odds: Array, verdicts: Verdicts) -> float:
    """The judge and the tagger go wrong on different posts, so both have a say."""
    doubt = np.clip(odds[:, 0].min(), 1e-4, 1 - 1e-4)
    say, least = next(weights for length, weights in _SAYS.items() if len(odds) <= length)
    judged = np.logaddexp.reduce([score for _, score in verdicts]) - _CHANCE * np.log(len(verdicts) or 1)
    return float(judged + max(least, say * np.log((1 - doubt) / doubt)))
