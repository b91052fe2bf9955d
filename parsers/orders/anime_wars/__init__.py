"""Reads a post as an Anime Wars battle list."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, Action, BattleList
from engine.orders import Cast, Question, Reading
from parsers.orders import answers
from parsers.orders.anime_wars.aftermath import aftermath
from parsers.orders.anime_wars.entries import entries
from parsers.orders.anime_wars.grammar import ListReader
from parsers.orders.anime_wars.leftovers import overlooked
from parsers.orders.anime_wars.phrases import RULES
from parsers.orders.anime_wars.schedule import Schedule
from parsers.orders.anime_wars.story import listed
from parsers.orders.clauses import Clause, clauses
from parsers.orders.moods import judge
from parsers.orders.omissions import omission
from parsers.orders.tagging import Tagger
from parsers.orders.text import is_too_long
from parsers.orders.vocabulary import vocabulary

_MOST_ACTIONS = 500
_TOO_LONG = "the post holds far more than a list can, so post the list by itself"
_HIDDEN = "?. "  # in place of the number of a list's item


def read(text: str, cast: Cast) -> Reading[BattleList] | None:
    """None if the post is only story."""
    tagger = Tagger(vocabulary("anime_wars"), cast)
    chosen = answers.chosen(text, cast.asked, tagger)
    reading = _read("\n".join(chosen.values()) or text, cast, tagger)
    if not reading or not reading.order:
        return reading
    rounds = set(reading.order.rounds)
    answered = tuple(
        question
        for question in cast.asked
        if question in chosen or rounds.issuperset(question.rounds or [0]) or any(o in text for o in question.options)
    )
    only_answers = bool(answered) and rounds <= {number for question in answered for number in question.rounds}
    return Reading(replace(reading.order, patch=reading.order.patch or only_answers), reading.questions, answered)


def labelled(reading: Reading[BattleList] | None, cast: Cast) -> object:
    """The reading as plain data: "none", "ask", or the list in the words that it reads back from."""
    if not reading:
        return "none"
    if reading.questions or not reading.order:
        return "ask"

    def plain(action: Action) -> Action:
        if action.verb == "attack":
            return replace(action, using=(), style=None)
        return replace(action, target=None) if (action.verb, action.target) == ("use", cast.me) else action

    return {
        "rounds": {str(number): str(plain(action)) for number, action in reading.order.rounds.items()},
        "conditions": [str(replace(each, action=plain(each.action))) for each in reading.order.conditions],
        "after": [str(order) for order in reading.order.after],
    }


def _read(text: str, cast: Cast, tagger: Tagger) -> Reading[BattleList] | None:
    if is_too_long(text):
        return Reading(None, (Question(text[:80], _TOO_LONG),))
    post = clauses(text, tagger, RULES)
    if sum(clause.has("verb", "skill", "item", "same", "repeat") for clause in post) > _MOST_ACTIONS:
        return Reading(None, (Question(post[0].line, _TOO_LONG),))
    judge(post)
    battle, after, after_questions = aftermath(post, cast)
    orders = listed(entries(battle), post)
    if doubt := _hidden_numbers(orders):
        return Reading(None, (doubt,))
    reader = ListReader(cast, post)
    reader.read(orders)
    schedule = reader.schedule
    questions = [*schedule.questions(), *reader.questions, *after_questions]
    if (lost := overlooked(battle, orders, schedule.slots)) and (orders or not after):
        questions.append(Question(lost.line, 'it does not say what to do in which rounds, as in "1-10: attack"'))
    if schedule.overflow and not schedule.slots:
        questions.append(Question(orders[0].line, f"a list has only {ROUNDS} rounds"))
    order = None
    if (rounds := schedule.rounds()) or reader.conditions or after:
        order = BattleList(rounds, tuple(reader.conditions), tuple(after), _amends(post, schedule), schedule.overflow)
    if not questions and (doubt := omission(post, _stated(order) if order else ())):
        questions.append(doubt)
    return Reading(order, tuple(dict.fromkeys(questions))) if order or questions else None


def _stated(order: BattleList) -> Iterator[object]:
    yield from order.rounds
    yield from (each.verb for each in order.after)
    yield from (each.who for each in order.conditions)
    for action in (*order.rounds.values(), *(each.action for each in order.conditions)):
        yield from (action.verb, action.target, *action.using)


def _hidden_numbers(orders: list[Clause]) -> Question | None:
    """A forum that numbers a list itself shows "1, 2, 5" as "1, 2, 3". Only ten items leave no room for a gap."""
    items = list({entry.row: entry.line for entry in orders if entry.line.startswith(_HIDDEN)}.values())
    if not items or len(items) == ROUNDS or any(entry.has("when") for entry in orders):
        return None
    numbered = "; ".join(f"{n}: {line.removeprefix(_HIDDEN)}" for n, line in enumerate(items[:ROUNDS], 1))
    return Question(items[0], "the forum hides the numbers that you typed, so the rounds are not known", (numbered,))


def _amends(post: list[Clause], schedule: Schedule) -> bool:
    """G2. "EDIT:" under a list mends that list. Above one that is not whole, it mends an earlier post's."""
    meant = [clause for clause in post if clause.mood == "order"]
    start = next((n for n, clause in enumerate(meant) if clause.has("when", "verb")), 0)
    says_so = any(c.has("edit.mend", "instead") for c in meant[: start + 1]) or any(c.has("edit.keep") for c in meant)
    return 1 not in schedule.slots or (says_so and len(schedule.slots) < ROUNDS)
