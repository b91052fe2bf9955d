"""Reads a post as a Battle Point turn."""

from itertools import islice, product

from engine.battle_point.orders import Turn
from engine.orders import Cast, Question, Reading
from parsers.orders import answers
from parsers.orders.battle_point.grammar import suspect, turn
from parsers.orders.battle_point.phrases import RULES
from parsers.orders.choices import MOST_OPTIONS
from parsers.orders.clauses import clauses
from parsers.orders.moods import judge
from parsers.orders.tagging import Tagger
from parsers.orders.vocabulary import vocabulary


def read(text: str, cast: Cast) -> Reading[Turn] | None:
    """None if the post is only story. A turn runs as a whole, so any doubt holds back all of it."""
    tagger = Tagger(vocabulary("battle_point"), cast)
    chosen = answers.chosen(text, cast.asked, tagger)
    post = judge(clauses(next(reversed(chosen.values()), text), tagger, RULES))
    steps = turn(post, cast)
    if not steps:
        unread = suspect(post)
        return Reading(None, (Question(unread.line, "it holds no action that can be read"),)) if unread else None
    doubt = next(((line, choice) for line, choice in steps if choice.problem), None)
    if not doubt:
        return Reading(tuple(choice.options[0] for _, choice in steps), answered=cast.asked)
    line, choice = doubt
    distinct = list(dict.fromkeys(each for _, each in steps))  # one doubt, repeated, has one answer
    picks = (dict(zip(distinct, pick, strict=True)) for pick in product(*(each.options for each in distinct)))
    options = tuple(", ".join(str(pick[each]) for _, each in steps) for pick in islice(picks, MOST_OPTIONS))
    return Reading(None, (Question(line, choice.problem, options, for_gm=choice.for_gm),))


def labelled(reading: Reading[Turn] | None, cast: Cast) -> object:
    """The reading as plain data: "none", "ask", or the actions in the words that they read back from."""
    if not reading:
        return "none"
    return [str(action) for action in reading.order] if reading.order else "ask"
