"""What the numbers of a list's items leave in doubt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.anime_wars.orders import ROUNDS
from engine.orders import Question
from parsers.orders.choices import UNREAD
from parsers.orders.marks import Mark, Marks, Pause
from parsers.orders.tokens import HIDDEN_NUMBER, Token


def hidden_numbers(marks: Sequence[Mark]) -> Question | None:
    """A forum that numbers a list itself shows "1, 2, 5" as "1, 2, 3". Only ten items leave no room for a gap."""
    lines = [mark.token.line for mark in marks if mark.pause == Pause.LINE]
    items = [line for line in lines if line.startswith(HIDDEN_NUMBER)]
    if not items or len(items) == ROUNDS or any(mark.role == "round" for mark in marks):
        return None
    numbered = "; ".join(f"{n}:{line.removeprefix(HIDDEN_NUMBER)}" for n, line in enumerate(items[:ROUNDS], 1))
    return Question(items[0], "the forum hides the numbers that you typed, so the rounds are not known", (numbered,))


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
