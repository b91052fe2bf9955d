"""What the bot said, as events. A test of a rule asks for those, and only a test of wording reads the text."""

import re
from dataclasses import fields, is_dataclass

from msgspec import Struct
from msgspec.structs import astuple

from daemon.referee.posts import FormRefused
from engine.orders import Question
from engine.shared.events import NotDone


class Heard(str):
    """The plain text of some replies, and the events that they put into words.

    Approved in heard                           whether there is such an event, even inside another
    heard.one(Receipt).price                    the only one of its kind
    heard.all(Struck, actor="Bob")              all of them, or those with these fields
    heard.refused("Katana", 40)                 whether a refusal names these facts
    """

    def __new__(cls, text="", events=()):
        heard = super().__new__(cls, text)
        heard.events = list(events)
        return heard

    def __add__(self, other):
        return Heard(f"{self}{other}", self.events + getattr(other, "events", []))

    def __contains__(self, wanted):
        return super().__contains__(wanted) if isinstance(wanted, str) else bool(self.all(wanted))

    def all(self, kind, **wanted):
        found = (value for value in within(self.events, set()) if isinstance(value, kind))
        return [value for value in found if all(getattr(value, name) == wanted[name] for name in wanted)]

    def one(self, kind, **wanted):
        found = self.all(kind, **wanted)
        assert len(found) == 1, f"{len(found)} of {kind} with {wanted} in: {self}"
        return found[0]

    @property
    def kinds(self):
        """Of the events, in order, without those inside them."""
        return [type(event) for event in self.events]

    def refused(self, *facts):
        """An order was understood and not allowed, or a form was sent back.

        Its cause is pinned by facts that any wording must give: names, numbers, a term of the game, a line to post.
        """
        refusals = self.all(NotDone, understood=True) + self.all(FormRefused)
        return any(names(facts, *refusal.reasons, *refusal.options) for refusal in refusals)

    def unclear(self, *facts):
        """An order was not understood."""
        return any(names(facts, *doubt.reasons, *doubt.options) for doubt in self.all(NotDone, understood=False))

    def asked(self, *facts):
        """The reading of battle orders left a question."""
        return any(names(facts, doubt.line, doubt.problem, *doubt.options) for doubt in self.all(Question))


def within(value, seen):
    """The value and all that it holds, each once."""
    if id(value) in seen:
        return
    seen.add(id(value))
    yield value
    if isinstance(value, Struct):
        value = astuple(value)
    elif is_dataclass(value):
        value = [getattr(value, field.name, None) for field in fields(value)]
    if isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from within(part, seen)


def names(facts, *sentences):
    """5 is not named by 50, nor "Raven" by "Ravenna"."""
    text = "\n".join(sentences)
    patterns = (
        rf"(?<!\d){fact}(?!\d)" if isinstance(fact, int) else rf"(?<!\w){re.escape(fact)}(?!\w)" for fact in facts
    )
    return all(re.search(pattern, text) for pattern in patterns)
