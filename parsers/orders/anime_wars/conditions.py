"""The test of a condition (A23)."""

from engine.anime_wars.orders import ROUNDS, Action, Condition
from engine.orders import Cast
from parsers.orders import meanings
from parsers.orders.choices import Choice, combine, doubted, sure
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token

_UNTESTABLE = 'a condition can test one thing: HP, PP or who is down, as in "if hp<5: flee"'


def condition(
    entry: Clause, then: Choice[Action], cast: Cast, last: Clause | None, previous: Condition | None
) -> Choice[Condition]:
    tests = entry.all("test")
    if len(tests) != 1 or entry.has("if"):
        return Choice((), _UNTESTABLE)
    test = tests[0].sense.replace(
        "it", previous.test[:2] if previous and previous.below else "hp"
    )  # "if it is below 3"
    if test not in ("hp", "hp%", "pp", "down"):
        return Choice((), _UNTESTABLE)
    who = _who(tests[0], entry, cast, last)
    choice = combine(Condition, test=sure(test), who=who, below=sure(tests[0].numbers[0]), action=then)
    if any(len(when.numbers) < ROUNDS or when.sense == "label" for when in entry.all("when")):
        return doubted([choice], choice.problem or "a condition is tested in every round, not in some")
    return choice


def _who(test: Token, entry: Clause, cast: Cast, last: Clause | None) -> Choice[str | None]:
    if test.names:
        return meanings.one_of(test, test.names)
    if test.form == "stranger":
        return Choice(cast.enemies + cast.allies, f'"{test.text}" names nobody in this battle')
    if test.form == "pronoun" and entry.has("ally"):
        return meanings.recalled(entry, cast, cast.allies) or sure(None)
    if test.sense == "down" or (test.form == "pronoun" and entry.has("him") and not entry.has("he", "me")):
        meant = last and meanings.recalled(last, cast, cast.allies if last.has("ally") else cast.enemies)
        return meant or Choice(cast.enemies, "it does not say whom the test is about")
    return sure(None)
