"""What `check` finds, as plain values."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from daemon.forums.protocol import Gone
from engine.errors import Fault, cause


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["ok", "note", "fail"]
    test: str
    text: str


@dataclass
class Report:
    tell: Callable[[Verdict], None] = lambda verdict: None  # as soon as it is known, since a board can be slow
    verdicts: list[Verdict] = field(default_factory=list)

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.outcome == "fail"]

    def ok(self, test: str, text: str) -> None:
        self._add(Verdict("ok", test, text))

    def note(self, test: str, text: str) -> None:
        self._add(Verdict("note", test, text))

    def fail(self, test: str, text: str) -> None:
        self._add(Verdict("fail", test, text))

    @contextmanager
    def trying(self, test: str) -> Iterator[None]:
        """A fault in the block fails that test, and the next one goes ahead."""
        try:
            yield
        except Gone as error:
            self.fail(test, f"{error} Correct the address, or ask the board's admin to let the bot in.")
        except (Fault, OSError) as error:
            self.fail(test, cause(error))

    def _add(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        self.tell(verdict)
