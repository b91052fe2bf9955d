"""A turn as its player meant it. Each action prints as a line that reads back as itself."""

from typing import Literal, get_args

from msgspec import Struct

# What the reader of prose knows. Each of a game's own actions says which of these it is like.
Kind = Literal["attack", "punch", "kick", "defend", "cast", "special", "drag", "protect", "use", "flee", "yield", "end"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Range = Literal["close", "far"]
Manner = Literal["shoot", "slash", "throw"]


class Action(Struct, frozen=True, omit_defaults=True):
    verb: str  # the name of one of the game's actions
    target: str | None = None
    using: str | None = None  # the weapon, if named, or the skill, special or item
    range: Range | None = None  # only if stated
    others: tuple[str, ...] = ()  # further targets of a skill or special
    manner: Manner | None = None  # how the blow was told, which chooses among the weapons if none is named (B7)
    when: str | None = None  # in tactics: a test, without which it is passed over

    def __str__(self) -> str:
        return self._line("")

    @property
    def echo(self) -> str:
        """As players are shown it, with a word between a skill and its target: "cast Fire Bolt on Guard Dog"."""
        return self._line("on ")

    def _line(self, on: str) -> str:
        targets = " and ".join(filter(None, [self.target, *self.others]))
        if self.verb in ("cast", "special", "use"):
            words = [self.using, targets and on + targets]
        else:
            words = [targets, self.using and f"with {self.using}"]
        return " ".join(
            filter(None, [self.verb, *words, self.range and f"@{self.range}", self.when and f"if {self.when}"])
        )


Turn = tuple[Action, ...]
END = Action("end")


def written(turn: Turn) -> str:
    return ", ".join(map(str, turn))
