"""What goes into a fight, and what comes of it. A record holds both."""

from msgspec import Struct

from engine.core import Throw
from engine.turns.book import Book
from engine.turns.fighters import Exit, Fight, Fighter, Held, Modifier
from engine.turns.orders import Range, Turn


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    @property
    def kind(self) -> str:
        return type(self).__name__


# Inputs. Each is also the first event of what it causes.


class Ordered(Event, frozen=True):
    """Actions for the fighter whose turn it is."""

    actions: Turn
    standing: bool = False  # repeated while they can be paid for, and then the turn ends
    absent: bool = False  # given for a player who did not come (G6)
    away: bool = False  # and who had said so


class Called(Event, frozen=True):
    """A whole round, in a game where everybody orders at once."""

    orders: dict[str, Ordered]
    withdrawn: tuple[str, ...] = ()  # they leave together, so that none wins by being the last to go


class Entered(Event, frozen=True):
    fighter: Fighter


class Amended(Event, frozen=True):
    """A sheet was changed in the middle of the fight."""

    fighter: Fighter


class Departed(Event, frozen=True):
    who: str
    how: Exit


class Modified(Event, frozen=True):
    who: str | None  # none is everybody
    modifier: Modifier


class RangeFixed(Event, frozen=True):
    range: Range | None


class BonusGiven(Event, frozen=True):
    who: str
    bonus: int


Intervention = Entered | Amended | Departed | Modified | RangeFixed | BonusGiven
Input = Ordered | Called | Intervention


class Setup(Struct, frozen=True):
    book: Book
    start: Fight
    log: tuple[Input, ...] = ()
    tactics: dict[str, Ordered] = {}  # a scene's, which then runs by itself
    rounds: int = 10  # at most


# Results. An `hp` is what the `target` has left.


class Ranked(Event, frozen=True):
    order: tuple[str, ...]
    dice: str  # how the keys of its rolls begin
    throws: tuple[tuple[str, Throw], ...]


class TurnBegan(Event, frozen=True):
    who: str
    turn: int
    round: int
    points: int = 0
    pool: str = ""


class Paid(Event, frozen=True):
    who: str
    what: str
    costs: dict[str, int]
    left: dict[str, int]
    dice: str


class Performed(Event, frozen=True):
    who: str
    action: str
    like: str
    using: str = ""
    target: str = ""


class Triggered(Event, frozen=True):
    who: str
    source: str
    dice: str


class Rolled(Event, frozen=True):
    throw: Throw


class Damaged(Event, frozen=True):
    target: str
    amount: int
    element: str
    pool: str
    hp: int


class Changed(Event, frozen=True):
    target: str
    amount: int
    pool: str
    now: int
    hp: int


class Missed(Event, frozen=True):
    target: str


class Applied(Event, frozen=True):
    target: str
    held: Held
    immune: bool = False


class Cured(Event, frozen=True):
    target: str
    condition: str
    wore_off: bool = False


class Said(Event, frozen=True):
    text: str


class Summoned(Event, frozen=True):
    who: str
    target: str
    hp: int


class Fell(Event, frozen=True):
    who: str
    within_reach: bool


class Skipped(Event, frozen=True):
    who: str
    reason: str


class Protected(Event, frozen=True):
    who: str
    target: str


class SteppedIn(Event, frozen=True):
    who: str
    target: str


class Dragged(Event, frozen=True):
    who: str
    target: str


class Dropped(Event, frozen=True):
    who: str
    actions: Turn
    reason: str


class TurnEnded(Event, frozen=True):
    who: str
    points: int = 0  # that are saved
    pool: str = ""


class RoundEnded(Event, frozen=True):
    round: int


class Ended(Event, frozen=True):
    winners: list[str]
    round: int
    over: bool  # else a scene has run out of rounds
    hp: dict[str, int]
    pool: str
