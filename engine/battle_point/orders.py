"""A turn as its player meant it. Each action prints as a line that reads back as itself."""

from typing import Literal

from msgspec import Struct

Verb = Literal["attack", "punch", "kick", "defend", "cast", "special", "drag", "protect", "use", "flee", "yield", "end"]
Range = Literal["close", "far"]


class Action(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    target: str | None = None
    using: str | None = None  # the weapon, if named, or the skill, special or item
    range: Range | None = None  # only if stated
    others: tuple[str, ...] = ()  # further targets of a skill or special

    def __str__(self) -> str:
        targets = " and ".join(filter(None, [self.target, *self.others]))
        words = [targets, self.using and f"with {self.using}"] if self.verb == "attack" else [self.using, targets]
        return " ".join(filter(None, [self.verb, *words, self.range and f"@{self.range}"]))


Turn = tuple[Action, ...]
