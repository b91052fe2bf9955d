"""A list's conditions (A23)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.anime_wars.orders import Action, Conditional
from engine.anime_wars.vocabulary import list_test
from engine.core import BadNotation
from engine.orders import Question
from parsers.orders.choices import UNREAD, Choice, combine, sure
from parsers.orders.lists.patches import outdates
from parsers.orders.lists.repairs import test_places
from parsers.orders.marks import Mark, Marks
from parsers.orders.meanings import Meanings
from parsers.orders.tokens import Token

TESTS = ("under", "atmost", "down", "if")

_NO_PART = ("ever", "still", "already", "either", "if")
_CLOSES = ("stop", "close", "colon", "comma", "line", "break", "filler")
_SHARES = {"half": 50, "quarter": 25}
_AS_MYSELF = {"he": "I", "she": "I", "his": "my", "her": "my"} | dict.fromkeys(
    ("im", "he's", "hes", "she's", "shes"), "I am"
)
_BECOMING = {
    *("was", "were", "get", "gets", "got", "become", "becomes", "became", "go", "goes", "went"),
    *("fall", "falls", "fell", "drop", "drops", "dropped", "dips", "dipped"),
}
_BEFORE_AN_ACTION = ("i", "me", "he", "light", "det", "my", "filler", "verb", "loose", "modal", "to")
UNTESTABLE = (
    "I cannot test that. A condition tests HP, PP, hull, the round, a state or who is down,"
    ' as in "if I am poisoned or under 5 HP: flee"'
)


class Conditions:
    def __init__(self, meanings: Meanings) -> None:
        self.stated: list[Conditional] = []
        self._meanings = meanings

    def read(self, entry: Marks, then: Choice[Action], rounds: Sequence[int]) -> Iterator[Question]:
        if then == UNREAD and entry.has("edit") and len(self.stated) == 1 and not self.stated[0].who:
            then = sure(self.stated[0].action)  # "make that under 8"
        test = entry.all(*TESTS)[0]
        choice = _condition(entry, test, then, self._meanings)
        options = [replace(option, once=_is_once(entry, test, self._meanings)) for option in choice.options]
        if rounds:
            options = [_confined(option, rounds, self._meanings) for option in options]
        return self._add(entry, replace(choice, options=tuple(options)))

    def once_down(self, entry: Marks, then: Choice[Action], until: Mark, enemy: str | None) -> Iterator[Question]:
        """As in "attack the orc until he drops, then the knight"."""
        subject = self._meanings.tokens[until.at : entry[0].at][:3]
        is_another = any(token.kind in ("i", "me") or (token.names and enemy not in token.names) for token in subject)
        who = sure(enemy) if enemy in self._meanings.scope.enemies and not is_another else Choice((), UNTESTABLE)
        return self._add(entry, combine(Conditional, test=sure("down"), who=who, action=then))

    def _add(self, entry: Marks, choice: Choice[Conditional]) -> Iterator[Question]:
        if choice.problem:
            yield entry.question(choice.problem, *(f"if {option}" for option in choice.options), for_gm=choice.for_gm)
            return
        new, stated = choice.options[0], self.stated
        if entry.has("edit") and stated and outdates(new, stated[-1]):
            stated.pop()
        rival = next((old for old in stated if old.action != new.action and old.trigger == new.trigger), None)
        can_run_out = rival and (rival.action.using or rival.action.feat or rival.once)  # so it may have a fallback
        if rival and not can_run_out:
            stated.remove(rival)
            yield entry.question("two conditions have the same test", f"if {rival}", f"if {new}")
        else:
            stated.append(new)


def _condition(entry: Marks, test: Mark, then: Choice[Action], meanings: Meanings) -> Choice[Conditional]:
    token, who = test.token, _who(entry, test, then, meanings)
    is_compound = entry.has("until") or any(mark.at > test.at and mark.pause for mark in entry.all("who"))
    if test.role == "if":
        return combine(Conditional, test=_in_the_notation(entry, test, meanings), action=then)
    if is_compound:
        return Choice((), UNTESTABLE)
    helped = [each for each in then.options if each.target in meanings.scope.allies]
    if test.role == "down" and who.problem and helped:  # "if anyone is down, heal them"
        return Choice(tuple(Conditional("down", each, who=each.target) for each in helped), who.problem)
    if test.role == "down":
        return combine(Conditional, test=sure("down"), who=who, action=then)
    none_left = token.kind in ("empty", "not", "down") or token.word in ("gone", "spend", "out")
    limit = 0 if none_left else _SHARES.get(token.kind, token.number)
    beside = {each.kind for each in meanings.tokens[test.at - 1 : test.at + 2]}
    is_a_share = token.kind in _SHARES or "percent" in beside
    if limit is None or token.kind == "ordinal" or "slash" in beside or (is_a_share and entry.has("pp")):
        return Choice((), UNTESTABLE)
    stat = "pp" if entry.has("pp") else "hp%" if is_a_share else "hp"
    below = limit + (test.role == "atmost" or none_left)
    return combine(Conditional, test=sure(stat), who=who, below=sure(below), action=then)


def _in_the_notation(entry: Marks, test: Mark, meanings: Meanings) -> Choice[str]:
    """All of the test is kept, or none of it. Only words that lead up to the action may be left out."""
    places = test_places(test.at, meanings.tokens, {mark.at: mark.role for mark in entry})
    tokens = [token for token in meanings.tokens[places.start : places.stop] if token.word not in _NO_PART]
    words = [_spelt(token, is_of_another=entry.has("target")) for token in tokens]
    if words and (words[0] in ("is", "asleep") or (tokens[0].kind == "word" and words[0].endswith("ed"))):
        words[0] = f"I am {words[0].removeprefix('is')}"  # "if poisoned"
    while words and test.token.kind == "if":
        with suppress(BadNotation):
            known = list_test(" ".join(words), meanings.scope)
            return sure(list_test(f"not ({known})", meanings.scope) if test.token.word == "unless" else known)
        if tokens[len(words) - 1].kind not in _BEFORE_AN_ACTION:
            break
        words.pop()
    return Choice((), UNTESTABLE)


def _spelt(token: Token, *, is_of_another: bool) -> str:
    """One who is told of as "she" is the fighter herself, unless the action has a target that she may be."""
    if token.word == "im" or (token.word in _AS_MYSELF and not is_of_another):
        return _AS_MYSELF[token.word]
    if len(token.names) == 1 and token.kind != "verb":
        return token.names[0] + "'s" * (token.form == "owner")
    if token.kind == "count":
        return str(token.number)
    return "is" if token.word in _BECOMING or token.text.lower() in _BECOMING else token.text


def _is_once(entry: Marks, test: Mark, meanings: Meanings) -> bool:
    """But "once he is down" is only an "if"."""
    line = [token for token in meanings.tokens[max(0, entry[0].at - 6) : entry[-1].at + 8] if token.line == entry.line]
    following = [*(token.kind for token in line[1:]), "stop"]
    return any(
        token.word == "the first time"
        or (token.word == "once" and (after in _CLOSES or before.word in ("only", "just")))
        for before, token, after in zip([line[0], *line], line, following, strict=False)
    )


def _confined(condition: Conditional, rounds: Sequence[int], meanings: Meanings) -> Conditional:
    """As in "round 4: flee if my HP is below 5"."""
    is_a_run = len(rounds) > 1 and [*rounds] == [*range(rounds[0], rounds[-1] + 1)]
    when = (
        f"round is between {rounds[0]} and {rounds[-1]}" if is_a_run else " or ".join(f"round is {n}" for n in rounds)
    )
    test = condition.written_out
    if condition.who:
        test = f"{condition.who} is down" if condition.test == "down" else f"{condition.who}'s {test}"
    return Conditional(list_test(f"({when}) and ({test})", meanings.scope), condition.action, once=condition.once)


def _who(entry: Marks, test: Mark, then: Choice[Action], meanings: Meanings) -> Choice[str | None]:
    """Nobody, for a test of the fighter's own HP or PP."""
    scope, named = meanings.scope, entry.first("who")
    if named and not named.token.names and then.options and then.options[0].target in scope.allies:
        return sure(then.options[0].target)  # "if she is under 5, guard Raven"
    who = meanings.fighter(named, scope.enemies + meanings.friends) if named else sure(scope.me)
    if who != sure(scope.me):
        return who
    return Choice(scope.enemies, "it does not say whom the test is about") if test.role == "down" else sure(None)
