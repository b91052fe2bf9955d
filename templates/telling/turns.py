"""Turns, gathered into passages: each is a line of the story, and a turning point ends one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.battle_point.events import Ran, Struck
from engine.turns.events import Damaged, Event, Missed, Ordered, Performed, Triggered, TurnBegan

UNTOLD = ("Paid", "Rolled", "Ended", "Called")  # they show in the rolls, or in the outcome
TURNING_POINTS = ("Fell", "Departed", "Dragged", "Summoned", "Dropped")
EFFECTS = ("Damaged", "Changed", "Missed", "Applied", "Cured", "Said")


class Absent(Event, frozen=True):
    who: str


class LostLastLife(Event, frozen=True):
    who: str


@dataclass
class Move:
    """Something done, and what came of it."""

    events: list[Event]
    repeats: list["Move"] = field(default_factory=list)

    @property
    def times(self) -> int:
        return 1 + len(self.repeats)

    @property
    def is_blow(self) -> bool:
        """An action whose first effect is damage to its target."""
        match self.events:
            case [Performed(target=aimed_at), Damaged(target=hit), *_]:
                return aimed_at == hit
        return False

    @property
    def attempt(self) -> tuple[object, ...] | None:
        """Who went for whom with what, if a miss or plain damage is all that came of it."""
        match self.events:
            case [Performed() as deed, Missed()] if deed.target:
                return deed.who, deed.target, deed.using, deed.action
            case [Performed() as deed, Damaged(amount=amount)] if self.is_blow and amount:
                return deed.who, deed.target, deed.using, deed.action
            case [Struck(text="") as blow] if blow.roll.possible and not (blow.roll.hit and blow.was_down):
                return (blow.who, blow.target, blow.using, blow.range) if blow.amount or not blow.roll.hit else None
        return None

    def without_needless_name(self) -> "Move":
        """A trigger that everybody has goes by its holder's name, unless the next word is that name."""
        match self.events:
            case [Triggered(who=who, source=""), first, *_] if getattr(first, "target", "") == who:
                return Move(self.events[1:])
        return self

    @property
    def damages(self) -> list[int]:
        """Of each of a run of attempts that hit."""
        outcomes = (move.events[-1] for move in (self, *self.repeats))
        return [last.amount for last in outcomes if isinstance(last, Damaged | Struck) and last.amount]


@dataclass
class Passage:
    round: int = 0  # if it is the first of one
    moves: list[Move] = field(default_factory=list)
    turning_point: Event | None = None

    def add(self, event: Event) -> None:
        if self.moves and event.kind in EFFECTS and not getattr(event, "wore_off", False):
            self.moves[-1].events.append(event)
        else:
            self.moves.append(Move([event]))

    def summed_up(self) -> "Passage":
        """A run of like attempts is one move, and a trigger that did nothing is none."""
        moves: list[Move] = []
        for move in self.moves:
            if moves and move.attempt and move.attempt == moves[-1].attempt:
                moves[-1].repeats.append(move)
            elif not isinstance(move.events[-1], Triggered):
                moves.append(move.without_needless_name())
        return Passage(self.round, moves, self.turning_point)


def passages(events: list[Event], actor: str = "") -> Iterator[Passage]:
    """A round is named when it begins. `actor` is the one whose turn was under way before the events."""
    passage, standing, unnamed = Passage(), False, not actor
    for event in told(events, actor):
        if isinstance(event, Ordered):
            standing, unnamed = event.standing, False
        elif isinstance(event, TurnBegan):
            yield passage.summed_up()
            passage, unnamed = Passage(event.round if unnamed else 0), False
        elif event.kind == "RoundEnded":
            yield passage.summed_up()
            passage, unnamed = Passage(), True
        elif is_turning_point(event):
            passage.turning_point = event
            yield passage.summed_up()
            passage = Passage()
        elif event.kind not in UNTOLD and not (event.kind == "TurnEnded" and standing):
            passage.add(event)
    yield passage.summed_up()


def told(events: list[Event], actor: str) -> Iterator[Event]:
    """With the news that a record holds only as a detail of another event."""
    for event in events:
        yield event
        match event:
            case TurnBegan(who):
                actor = who
            case Ordered(absent=True):
                yield Absent(actor)
            case Struck(was_down=True, lp=0) if event.roll.hit:
                yield LostLastLife(event.target)


def is_turning_point(event: Event) -> bool:
    return event.kind in TURNING_POINTS or isinstance(event, LostLastLife) or (isinstance(event, Ran) and event.escaped)
