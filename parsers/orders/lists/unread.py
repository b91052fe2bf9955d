"""Parts of a list that were not read, and so must be asked about."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.anime_wars.orders import ROUNDS
from engine.orders import Question
from parsers.orders.asides import sentences
from parsers.orders.choices import UNREAD
from parsers.orders.lists.aftermath import AFTER
from parsers.orders.lists.conditions import TESTS
from parsers.orders.lists.groups import TIMING
from parsers.orders.lists.rounds import SETS
from parsers.orders.marks import Mark, Marks, Pause, Roles
from parsers.orders.tokens import HIDDEN_NUMBER, Token

_HIDDEN = "the forum hides the numbers that you typed, so the rounds are not known"
_NUMBERS = ("num", "count")
_DEEDS = ("verb", "skill", "item", "feat", "foe")
_OF_A_REMARK = ("past", "ask", "query", "you", "your", "ally", "others", "elsewhen", "dice", "field")


def hidden_numbers(marks: Sequence[Mark]) -> Question | None:
    """A forum that numbers a list itself shows "1, 2, 5" as "1, 2, 3". Only ten items leave no room for a gap."""
    lines = [mark.token.line for mark in marks if mark.pause == Pause.LINE]
    items = [line for line in lines if line.startswith(HIDDEN_NUMBER)]
    if not items or len(items) == ROUNDS:
        return None
    if any(mark.role == "round" for mark in marks):
        placed = {mark.token.line for mark in marks if mark.role in (*TIMING, *SETS, *TESTS, *AFTER)}
        return next((Question(line, _HIDDEN) for line in items if line not in placed), None)
    numbered = "; ".join(f"{n}:{line.removeprefix(HIDDEN_NUMBER)}" for n, line in enumerate(items[:ROUNDS], 1))
    return Question(items[0], _HIDDEN, (numbered,))


def skipped_items(marks: Marks, tokens: Sequence[Token]) -> Iterator[Question]:
    """A numbered line that was not read, next to one that was and in step with it, is part of the same list."""
    rounds = {mark.at for mark in marks.all("round")}
    starts = [at for at, token in enumerate(tokens) if token.kind == "line"]
    labels = [next((at for at in range(start, len(tokens))[1:3] if tokens[at].kind == "num"), None) for start in starts]
    for above, below in pairwise(labels):
        if above and below and (above in rounds) != (below in rounds):
            is_in_step = (tokens[above].number or 0) < (tokens[below].number or 0) <= ROUNDS
            if is_in_step and tokens[above - 1].kind == tokens[below - 1].kind:
                yield Question(tokens[below if above in rounds else above].line, UNREAD.problem)


def skipped_bullets(marks: Marks, tokens: Sequence[Token]) -> Iterator[Question]:
    """An unread bullet between two that were read would move the rounds after it."""
    read = {mark.token.line for mark in marks}
    lines = [token.line for token in tokens if token.kind == "line"]
    for above, line, below in zip(lines, lines[1:], lines[2:], strict=False):
        if above[0] == line[0] == below[0] and line[0] in "-*•" and line not in read and {above, below} <= read:
            yield Question(line, UNREAD.problem)


def passed_over(tokens: Sequence[Token], roles: Roles, *, has_a_list: bool) -> str | None:
    """A line that gives the poster's own deed a round or a limit of HP, by a number that has no role."""
    if any(token.kind == "shown" for token in tokens):  # an example is meant to be passed over
        return None
    marked = {id(tokens[at]) for at in roles}
    for sentence in sentences(tokens):
        words = [token for token in sentence if not token.spoken]
        kinds = {token.kind for token in words}
        is_mine = not kinds.isdisjoint(("i", "my"))
        is_a_remark = not kinds.isdisjoint(_OF_A_REMARK) or any(token.form == "past" for token in words)
        is_an_order = not kinds.isdisjoint(_DEEDS) and (has_a_list or {"my", "foe"} <= kinds)
        numbers = [number for word, number in pairwise(words) if word.word in ("round", "rounds")]
        numbers += [number for number, word in pairwise(words) if is_mine and word.is_a("stat", "hp")]
        if is_an_order and not is_a_remark and any(n.kind in _NUMBERS and id(n) not in marked for n in numbers):
            return sentence[0].line
    return None
