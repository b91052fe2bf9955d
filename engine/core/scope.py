"""What a game gives the notation: its names, and a world to act on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from msgspec import Struct

from engine.core.limits import MOST_NESTING
from engine.dice import Die
from engine.errors import Refused

Fighter = Any  # the game's own, of which the core reads only `name`


class Throw(Struct, frozen=True, omit_defaults=True):
    """A formula or a test as it was worked out: "1d20 [7] + Attack 5"."""

    working: str
    total: int  # for a test, 1 if it held
    faces: tuple[int, ...] = ()
    test: bool = False
    name: str = ""  # of a named roll

    def __str__(self) -> str:
        if self.test:
            return f"{self.working}: {'yes' if self.total else 'no'}"
        return f"{self.name}{': ' if self.name else ''}{self.working} = {self.total}"


class Duration(Struct, frozen=True):
    """It ends when its moment has come `count` times. A round under way counts, and a turn under way does not."""

    count: int
    moment: Literal["round end", "turn start", "turn end", "battle end"]
    whose: str = ""  # turns


class Pending(Struct):
    """A blow or a turn that is about to come, and what triggers make of it."""

    damage: int = 0
    foiled: bool = False


class World(Protocol):
    """A fight. The core decides what is done to whom, and the game what that comes to and how it is told."""

    def side(self, fighter: Fighter, friendly: bool) -> Sequence[Fighter]:
        """The fighter's own side, or all its enemies, with the fallen."""

    def standing(self, fighter: Fighter) -> bool: ...

    def called(self, name: str) -> Fighter | None:
        """One of `Vocabulary.fighters`, if still there."""

    def has(self, fighter: Fighter, name: str) -> bool:
        """A condition, or one of `Vocabulary.marks`."""

    def damage(self, scope: "NotationScope", target: Fighter, amount: int, element: str) -> int:
        """Gives what was dealt, after weaknesses. The amount is never negative, and the element may be empty."""

    def change(self, scope: "NotationScope", target: Fighter, pool: str, amount: int) -> None:
        """Add to a pool, up to its maximum, or take from it. This is no hit."""

    def apply(self, scope: "NotationScope", target: Fighter, condition: str, duration: Duration | None) -> None: ...

    def cure(self, scope: "NotationScope", target: Fighter, condition: str) -> None: ...

    def summon(self, scope: "NotationScope", creature: str) -> None: ...

    def say(self, scope: "NotationScope", words: str) -> None: ...

    def miss(self, scope: "NotationScope") -> None: ...

    def memory(self, fighter: Fighter) -> set[str]:
        """Where the core notes which of the fighter's triggers have fired. Keep it for the battle."""


class NotationScope:
    """One use of a formula or of effects: who, on whom, with what, and what has come of it so far."""

    __slots__ = (
        "dealt", "depth", "dice_times", "die", "faces", "hit", "lookups", "named", "notes", "pending", "pips",
        "running", "show", "target", "user", "weapon", "world",
    )  # fmt: skip

    def __init__(
        self,
        world: Any,
        die: Die,
        user: Fighter,
        target: Fighter,
        weapon: Any = None,
        show: Callable[[Throw], None] | None = None,
    ) -> None:
        """The world may be None for plain formulas. Without `show`, no working is kept."""
        self.world: World = world
        self.die = die
        self.user = user
        self.target = target
        self.weapon = weapon
        self.show = show
        self.named: dict[str, Any] = {}  # numbers, and the faces of a roll
        self.dealt = 0
        self.hit = True
        self.pips = 0  # the dice alone, for a natural roll
        self.dice_times = 1
        self.depth = 0
        self.running: tuple[str, ...] = ()  # the triggers that this is the work of
        self.notes: list[tuple[int, str | int]] | None = None  # for the working: what to write in, or how much to cut
        self.faces: list[int]
        self.lookups: int
        self.pending: Pending | None  # in a trigger

    def within(self, user: Fighter, target: Fighter, weapon: Any = None, die: Die | None = None) -> "NotationScope":
        """For what this use sets off: a trigger, or another action."""
        if self.depth >= MOST_NESTING:
            raise Refused(f"actions or values use each other more than {MOST_NESTING} deep, so one must use itself")
        inner = NotationScope(self.world, die or self.die, user, target, weapon, self.show)
        inner.depth, inner.running = self.depth + 1, self.running
        return inner


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    roll: Callable[[NotationScope], int] = field(compare=False, repr=False)
    words: str = ""
    mentions: frozenset[str] = frozenset()  # the vocabulary's names in it
    has_dice: bool = False  # of its own, leaving aside those of its values


# A verb of the game's own, as in "strike the target for 1d6 fire damage". It rolls the amount if it needs it, and may
# set the scope's `hit` and add to its `dealt`.
Deed = Callable[[NotationScope, Fighter, Formula | None, str], None]
Adjust = Callable[[NotationScope, Fighter, int, Duration | None], None]  # adds to a value that is no pool
Reader = Callable[[Any], int | Formula]


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    """The names that a game's texts may use. Make it once, since what is compiled is cached by it."""

    values: Mapping[str, Reader] = field(default_factory=dict)  # a fighter's, with "max HP" for a pool "HP"
    weapon_values: Mapping[str, Reader] = field(default_factory=dict)
    labels: Mapping[str, Callable[[Any], Collection[str]]] = field(default_factory=dict)  # values that are elements
    weapon_labels: Mapping[str, Callable[[Any], Collection[str]]] = field(default_factory=dict)
    ladders: Mapping[str, Sequence[str]] = field(default_factory=dict)  # a label's words, lowest first
    adjustable: Mapping[str, Adjust] = field(default_factory=dict)
    facts: Mapping[str, Callable[[NotationScope], int]] = field(default_factory=dict)  # nobody's, such as "round"
    pools: Sequence[str] = ()  # the values that effects change. Healing goes to the first
    elements: Collection[str] = ()
    beats: Mapping[str, Collection[str]] = field(default_factory=dict)
    conditions: Collection[str] = ()
    marks: Collection[str] = ()  # whatever else a fighter can be or have
    creatures: Collection[str] = ()
    fighters: Collection[str] = ()
    deeds: Mapping[str, Deed] = field(default_factory=dict)
    moves: Mapping[str, Callable[[Fighter], bool]] = field(default_factory=dict)  # whether a fighter chose each
    interruptible: bool = False  # the game offers its triggers each `Pending` blow and turn
    aliases: Mapping[str, str] = field(default_factory=dict)  # another spelling of any of these names
