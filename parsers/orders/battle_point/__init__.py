"""Reads a post as a Battle Point turn."""

from engine.battle_point.orders import Action, Turn
from engine.orders import Cast, Question, Reading
from parsers.orders import answers
from parsers.orders.battle_point.actions import action
from parsers.orders.battle_point.doubts import overlooked
from parsers.orders.battle_point.moves import MOST_MOVES, Move, moves
from parsers.orders.battle_point.phrases import RULES
from parsers.orders.choices import Choice, together
from parsers.orders.clauses import clauses
from parsers.orders.moods import judge
from parsers.orders.omissions import omission
from parsers.orders.tagging import Tagger
from parsers.orders.text import is_too_long
from parsers.orders.vocabulary import vocabulary


def read(text: str, cast: Cast) -> Reading[Turn] | None:
    """None if the post is only story. A turn runs as a whole, so any doubt holds back all of it."""
    if is_too_long(text):
        return Reading(None, (Question(text[:80], "the post is too long to read, so post the turn by itself"),))
    tagger = Tagger(vocabulary("battle_point"), cast)
    chosen = answers.chosen(text, cast.asked, tagger)
    post = judge(clauses(next(reversed(chosen.values()), text), tagger, RULES))
    found = moves(post)
    if all(move.verb == "end" for move in found) and (doubt := overlooked(post)):
        return Reading(None, (doubt,))
    if cast.asked and not found and any(clause.has("foe") and clause.is_fragment for clause in post):
        return Reading(None, cast.asked)  # an answer that fits no option
    reading = _reading(found, cast) if found else None
    if reading and not reading.order:
        return reading
    turn = (reading and reading.order) or ()
    doubt = omission(post, (word for each in turn for word in (each.verb, each.target, each.using, *each.others)))
    return Reading(None, (doubt,)) if doubt else reading


def labelled(reading: Reading[Turn] | None, cast: Cast) -> object:
    """The reading as plain data: "none", "ask", or the actions in the words that they read back from."""
    if not reading:
        return "none"
    return [str(each) for each in reading.order] if reading.order else "ask"


def _reading(found: list[Move], cast: Cast) -> Reading[Turn]:
    steps: list[Choice[Action]] = []
    origins: dict[Choice[Action], str] = {}  # a doubt that is repeated has one answer
    for move in found:
        choice = action(move, cast, steps[-1].options[0].target if steps and steps[-1].options else None)
        count = times.numbers[0] if (times := move.clause.first("times")) else 1
        if not 0 < count <= MOST_MOVES - len(steps):
            return Reading(None, (Question(move.clause.line, f"a turn has from 1 to {MOST_MOVES} actions"),))
        if move.verb != "end" or choice not in steps[-1:]:
            steps += [choice] * count
        origins.setdefault(choice, move.clause.line)
    picks = together(list(origins))
    turns = [tuple(dict(zip(origins, pick, strict=True))[step] for step in steps) for pick in picks.options]
    if not picks.problem:
        return Reading(turns[0], answered=cast.asked)
    line = next(line for choice, line in origins.items() if choice.problem)
    options = tuple(", ".join(map(str, turn)) for turn in turns)
    return Reading(None, (Question(line, picks.problem, options, for_gm=picks.for_gm),))
