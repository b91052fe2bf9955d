"""What Battle Point's own verbs come to."""

from msgspec import Struct

from engine.core import Throw
from engine.turns.events import Event
from engine.turns.fighters import Modifier
from engine.turns.orders import Range


class HitRoll(Struct, frozen=True):
    accuracy: int
    throw: Throw
    modifiers: tuple[Modifier, ...]
    total: int
    armor: int
    hit: bool
    possible: bool


class Struck(Event, frozen=True, kw_only=True):
    """A hit or a miss. `hp` and `lp` are what the target has left."""

    who: str
    target: str
    using: str  # a weapon, a skill, "punch" or "kick"
    range: Range | None = None
    roll: HitRoll
    damage: Throw | None = None
    amount: int = 0
    was_down: bool = False
    hp: int
    lp: int
    text: str = ""


class Healed(Event, frozen=True, kw_only=True):
    who: str
    target: str
    using: str
    throw: Throw
    bonus: int = 0
    amount: int
    hp: int
    text: str = ""


class Defended(Event, frozen=True):
    who: str
    armor: int


class Ran(Event, frozen=True):
    who: str
    roll: int
    pursuers: dict[str, int]
    escaped: bool


class CannotHit(Struct, frozen=True):
    battle: int
    thread: str
    who: str
    target: str
    using: str
