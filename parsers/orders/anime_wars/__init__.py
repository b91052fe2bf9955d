"""Reads a post as an Anime Wars battle list."""

from itertools import groupby

from msgspec.structs import replace

from engine.anime_wars.orders import Action, BattleList
from engine.orders import Cast, Question, Reading
from parsers.orders import answers
from parsers.orders.anime_wars.actions import NO_BONUS
from parsers.orders.anime_wars.aftermath import aftermath
from parsers.orders.anime_wars.entries import entries
from parsers.orders.anime_wars.grammar import UNREAD, ListReader
from parsers.orders.anime_wars.phrases import RULES
from parsers.orders.anime_wars.schedule import Schedule, written
from parsers.orders.anime_wars.story import listed, overlooked
from parsers.orders.clauses import clauses
from parsers.orders.moods import judge
from parsers.orders.tagging import Tagger
from parsers.orders.vocabulary import vocabulary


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
            return replace(action, using=())
        return replace(action, target=None) if (action.verb, action.target) == ("use", cast.me) else action

    return {
        "rounds": {str(number): str(plain(action)) for number, action in reading.order.rounds.items()},
        "conditions": [str(replace(each, action=plain(each.action))) for each in reading.order.conditions],
        "after": [str(order) for order in reading.order.after],
    }


def _read(text: str, cast: Cast, tagger: Tagger) -> Reading[BattleList] | None:
    post = judge(clauses(text, tagger, RULES))
    battle, after, after_questions = aftermath(post, cast)
    meant = [clause for clause in post if clause.mood == "order"]
    orders, maybes = listed(
        entries(battle),
        headed=any(c.has("list") and c.unknown < 3 for c in meant),
        told={c.row for c in post if c.mood in ("past", "idle")},
    )
    reader = ListReader(cast)
    reader.read(orders)
    rounds, questions = _rounds(reader.schedule)
    questions += reader.questions + after_questions
    questions += [Question(clause.line, UNREAD.problem) for clause in overlooked(battle, orders, reader.schedule)[:1]]
    if not (rounds or reader.conditions or after or questions):
        questions = [
            Question(entry.line, 'it does not say in which rounds, as in "1-10: attack"') for entry in maybes[:1]
        ]
        return Reading(None, tuple(questions)) if questions else None
    first = next((n for n, clause in enumerate(meant) if clause.has("when", "verb")), 0)
    amends = (
        any(clause.has("edit.mend", "edit.keep") for clause in meant[: first + 1]) and len(reader.schedule.slots) < 10
    )
    patch = amends or 1 not in reader.schedule.slots or any(clause.has("edit.keep") for clause in meant)
    order = BattleList(rounds, tuple(reader.conditions), tuple(after), patch, reader.schedule.overflow)
    return Reading(order if rounds or reader.conditions or after else None, tuple(dict.fromkeys(questions)))


def _rounds(schedule: Schedule) -> tuple[dict[int, Action], list[Question]]:
    """The clear rounds, and one question for all the rounds that share a doubt."""
    rounds, doubts = {}, []
    for number, slot in sorted(schedule.slots.items()):
        if slot.choice.problem:
            doubts.append(number)
        if slot.choice.problem in ("", NO_BONUS):
            action = slot.choice.options[0]
            if action.verb == "aid" or not slot.choice.problem:  # A33: accuracy, if no answer comes
                rounds[number] = replace(action, bonus=None) if slot.choice.problem else action
    questions = []
    shared = {schedule.slots[number].choice: number for number in reversed(doubts)}
    for _, group in groupby(
        sorted(doubts, key=lambda n: shared[schedule.slots[n].choice]), lambda n: schedule.slots[n].choice
    ):
        numbers = tuple(group)
        slot = schedule.slots[numbers[0]]
        options = tuple(f"{written(numbers)}: {option}" for option in slot.choice.options)
        questions.append(Question(slot.line, slot.choice.problem, options, numbers, slot.choice.for_gm))
    return rounds, questions
