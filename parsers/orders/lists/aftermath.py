"""The orders for after the battle (A42)."""

from collections.abc import Iterator

from msgspec import convert

from engine.anime_wars.orders import After
from engine.names import matches
from engine.orders import Question, Scope
from parsers.orders.lists.patches import OPPOSITES
from parsers.orders.marks import Mark, Marks

AFTER = ("loot", "kill", "spare", "move")


class Aftermath:
    def __init__(self, scope: Scope) -> None:
        self.orders: list[After] = []
        self._scope = scope

    def read(self, entry: Marks) -> Iterator[Question]:
        new, *others = map(self._order, entry.all(*AFTER))
        undone = OPPOSITES.get(new.verb, new.verb if entry.has("edit") else None)
        kept = [old for old in self.orders if old.verb != undone]
        if entry.has("or", "unsure"):
            yield entry.question("it leaves open what to do after the battle", *(f"after: {o}" for o in (new, *others)))
        elif kept != self.orders and not entry.has("edit"):
            self.orders = kept
            yield entry.question("the fallen are all killed or all spared", "after: kill", "after: spare")
        else:
            self.orders = list(dict.fromkeys([*kept, new]))

    def _order(self, mark: Mark) -> After:
        if mark.role != "move":
            return convert({"verb": mark.role}, After)
        typed = mark.text.removeprefix("to ").removeprefix("2 ")  # "to the end" is a phrase of its own
        known = matches(typed, self._scope.places, self._scope.aliases)
        return After("move", known[0] if len(known) == 1 else typed)
