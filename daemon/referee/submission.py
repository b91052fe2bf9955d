"""One post or message while the referee works through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from daemon.memory.threads import Answers
from daemon.referee.referee import Referee
from engine.dice import digest
from engine.errors import OrderError
from engine.play import AnyPlay, Origin


def fingerprint(content: object) -> str:
    return digest(repr(content))[:12]


@dataclass
class Submission:
    referee: Referee
    origin: Origin
    answers: Answers = field(default_factory=Answers)  # to its earlier versions too, so that an edit repeats nothing
    refused: bool = False  # something in it was, so an edit may mend it

    def __post_init__(self) -> None:
        self.game, self.view = self.referee.game, self.referee.view(self.origin)

    def is_new(self, part: str, content: object) -> bool:
        """Whether that part of the post reads otherwise than when this was last asked."""
        before, self.answers.read[part] = self.answers.read.get(part), fingerprint(content)
        return before != self.answers.read[part]

    @contextmanager
    def transaction(self, what: str) -> Iterator[AnyPlay]:
        with self.referee.transaction(what, self.origin) as transaction:
            yield transaction.play
        self.refused |= not transaction.kept

    def refuse(self, line: str, error: OrderError) -> None:
        self.refused = True
        self.referee.refuse(self.origin, line, error)
