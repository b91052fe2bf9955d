"""Reads a post as a turn: in the exact grammar if it can, and else out of its story."""

import re

from msgspec.structs import replace

from engine.orders import Question, Reading, Scope
from engine.turns.orders import Turn, written
from parsers.orders import answers
from parsers.orders.choices import UNREAD
from parsers.orders.lexicon import Lexicon
from parsers.orders.text import is_too_long, lines, too_long
from parsers.orders.turns.corrections import corrected
from parsers.orders.turns.plain import plain_turn
from parsers.orders.turns.repertoire import Repertoire
from parsers.orders.vocabulary import vocabulary

_BRIEF = 80  # characters
_ENDS_THE_TURN = re.compile(r"(?:^|[.!?(\[] ?)(?:end(?: of| my)? turn|that['’]?s my turn)[.!)\] ]*$", re.I)


def read(text: str, scope: Scope) -> Reading[Turn] | None:
    """None if the post is only story."""
    reading = _read(text, scope)
    if reading and scope.asked and any(question.problem == UNREAD.problem for question in reading.questions):
        return Reading(None, scope.asked)  # an answer that fits no option
    return replace(reading, answered=scope.asked) if reading and reading.order else reading


def is_set_out(text: str, scope: Scope) -> bool:
    """It ends with a plain order, or is little more than a verb and an enemy. That takes no tagger to see."""
    kinds = {token.kind for token in lexicon(scope).tokens(text)} if len(text) <= _BRIEF else set()
    return ("foe" in kinds and not kinds.isdisjoint(("verb", "skill"))) or bool(plain_turn(lines(text)[-1:], scope))


def labelled(reading: Reading[Turn] | None, scope: Scope) -> object:
    """The reading as plain data: "none", "ask", or the actions in the words that they read back from."""
    if not reading:
        return "none"
    return [str(each) for each in reading.order] if reading.order else "ask"


def lexicon(scope: Scope) -> Lexicon:
    return Lexicon(vocabulary("turns"), Repertoire(scope).as_prose_names_them())


def _read(text: str, scope: Scope) -> Reading[Turn] | None:
    if is_too_long(text):
        return too_long(text)
    if not (own := lines(text)):
        return None
    if order := plain_turn(own, scope):
        return Reading(order, plain=True)
    words = lexicon(scope)
    if chosen := answers.chosen(text, scope.asked, words):
        return _read([*chosen.values()][-1], replace(scope, asked=()))
    tokens = words.tokens(text)
    if scope.asked and {token.kind for token in tokens} - {"line", "stop", "filler"} == {"yes"}:
        return Reading(None, scope.asked)  # which of its lines is not said
    if scope.announced and (order := corrected(scope.announced, tokens, scope)):
        return Reading(order)
    from parsers.orders.turns.prose import prose_turn  # only prose needs numpy

    reading = prose_turn(tokens, replace(scope, last_target=_last_target(scope)))
    if not reading and _ENDS_THE_TURN.search(own[-1]):
        return Reading(None, (Question(own[-1], UNREAD.problem, ("end",)),))  # its move has been missed
    return _over_a_plain_order(reading, plain_turn(own[-1:], scope), scope)


def _over_a_plain_order(reading: Reading[Turn] | None, last: Turn | None, scope: Scope) -> Reading[Turn] | None:
    """A plain order under a story spares the announcing, or settles the doubt, of a reading that says the same."""
    if not last or all(Repertoire(scope).kinds[action.verb] == "end" for action in last):
        return reading  # "End turn" may follow a move that was missed
    if reading and reading.order:
        return replace(reading, plain=written(reading.order) == written(last))
    return reading if reading and written(last) not in reading.questions[0].options else Reading(last)


def _last_target(scope: Scope) -> str | None:
    """In "no, kick him", that is the target of the announced turn."""
    announced: Turn = scope.announced or ()
    return next((action.target for action in announced if action.target in scope.enemies), scope.last_target)
