"""Turns, gathered into passages: each is a line of the story, and a turning point ends one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import replace

from engine.battle_point.events import Ran, Struck
from engine.turns.events import (
    Applied,
    Cured,
    Damaged,
    Event,
    Missed,
    Ordered,
    Paid,
    Performed,
    Said,
    Triggered,
    TurnBegan,
)

UNTOLD = ("Paid", "Rolled", "Ended", "Called")  # they show in the rolls, or in the outcome
TURNING_POINTS = ("Fell", "Departed", "Dragged", "Summoned", "Dropped")
EFFECTS = ("Damaged", "Changed", "Missed", "Untouched", "Applied", "Cured", "Said")


class Absent(Event, frozen=True):
    who: str
    away: bool


class LostLastLife(Event, frozen=True):
    who: str


class Untouched(Event, frozen=True):
    """Missed by something that was aimed at several."""

    target: str


@dataclass
class Move:
    """Something done, and what came of it."""

    events: list[Event]
    repeats: list["Move"] = field(default_factory=list)

    @property
    def times(self) -> int:
        return 1 + len(self.repeats)

    @property
    def last(self) -> Event:
        return (self, *self.repeats)[-1].events[-1]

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
            case [Performed() as deed, *results] if results and all(hits_or_misses(e, deed.target) for e in results):
                return deed.who, deed.target, deed.using, deed.action
            case [Struck(text="") as blow] if blow.roll.possible and (
                blow.amount or blow.was_down or not blow.roll.hit
            ):
                return blow.who, blow.target, blow.using, blow.range, blow.was_down
        return None

    @property
    def blows(self) -> list[Event]:
        """Of a run of attempts."""
        return [e for move in (self, *self.repeats) for e in move.events if not isinstance(e, Performed)]

    @property
    def lives_taken(self) -> int:
        return sum(isinstance(e, Struck) and e.was_down and e.roll.hit for e in self.blows)

    def without_needless_name(self) -> "Move":
        """A trigger that everybody has goes by its holder's name, unless the next word is that name."""
        match self.events:
            case [Triggered(who=who, source=""), first, *_] if getattr(first, "target", "") == who:
                return Move(self.events[1:])
        return self

    @property
    def damages(self) -> list[int]:
        return [e.amount for e in self.blows if isinstance(e, Damaged | Struck) and e.amount]

    @property
    def missed(self) -> bool:
        return bool(self.attempt) and not (self.damages or self.lives_taken)


def hits_or_misses(event: Event, target: str) -> bool:
    if isinstance(event, Damaged):
        return event.target == target and event.amount > 0
    return bool(target) and isinstance(event, Missed)


@dataclass
class Passage:
    round: int = 0  # if it is the first of one
    moves: list[Move] = field(default_factory=list)
    turning_point: Event | None = None
    missers: list[str] = field(default_factory=list)  # if it stands for several turns that all missed one fighter

    @property
    def wasted_on(self) -> object:
        """The fighter whom it missed, if that is all that happened."""
        match self.moves:
            case [Move(events=[Performed(like="attack") | Struck() as deed, *_]) as move] if move.missed:
                return None if self.turning_point else deed.target
        return None

    @property
    def actor(self) -> str:
        return getattr(self.moves[0].events[0], "who", "")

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


def passages(events: list[Event], actor: str = "") -> list[Passage]:
    """Turns that follow each other, and only miss the same fighter, are told as one."""
    kept: list[Passage] = []
    for passage in turn_by_turn(events, actor):
        if kept and passage.wasted_on and passage.wasted_on == kept[-1].wasted_on and not passage.round:
            kept[-1].missers = [*(kept[-1].missers or [kept[-1].actor]), passage.actor]
        elif passage.round or passage.moves or passage.turning_point:
            kept.append(passage)
    return kept


def turn_by_turn(events: list[Event], actor: str) -> Iterator[Passage]:
    """A round is named when it begins. `actor` is the one whose turn was under way before the events."""
    passage, standing, unnamed = Passage(), False, not actor
    for event in in_own_words(list(spread(without_passing_conditions(told(events, actor))))):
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
                yield Absent(actor, event.away)
            case Struck(was_down=True, lp=0) if event.roll.hit:
                yield LostLastLife(event.target)


def without_passing_conditions(events: Iterator[Event]) -> Iterator[Event]:
    """That one ends is no news if it was given for this round only."""
    passing: set[tuple[str, str]] = set()
    for event in events:
        if isinstance(event, Applied) and (event.held.moment, event.held.count) == ("round end", 1):
            passing.add((event.target, event.held.name))
        if isinstance(event, Cured) and event.wore_off and (event.target, event.condition) in passing:
            passing.remove((event.target, event.condition))
        else:
            yield event


def spread(events: Iterator[Event]) -> Iterator[Event]:
    """An action on several fighters is named once, and then comes what it did to each."""
    for action in by_action(events):
        user = action[0].who if isinstance(action[0], Paid) else None
        deeds = [e for e in action if isinstance(e, Performed | Struck) and e.who == user]
        if len({(e.using, e.target) for e in deeds}) < 2 or len({e.using for e in deeds}) > 1:
            yield from action
            continue
        first = deeds[0]
        yield (
            replace(first, target="") if isinstance(first, Performed) else Performed(first.who, "", "cast", first.using)
        )
        for event in action:
            if isinstance(event, Struck) and event in deeds and not (event.text or event.was_down):
                yield from outcome_of(event)
            elif not (isinstance(event, Performed) and event in deeds):
                yield Untouched(event.target) if isinstance(event, Missed) else event


def by_action(events: Iterator[Event]) -> Iterator[list[Event]]:
    action: list[Event] = []
    for event in events:
        if action and isinstance(event, Paid | TurnBegan | Triggered):
            yield action
            action = []
        action.append(event)
    yield from filter(None, [action])


def outcome_of(blow: Struck) -> Iterator[Event]:
    if not blow.roll.hit:
        yield Untouched(blow.target)
    elif blow.amount:
        yield Damaged(blow.target, blow.amount, "", "HP", blow.hp)


def in_own_words(events: list[Event]) -> Iterator[Event]:
    """What a power's own words tell is not told twice."""
    for event, after in zip_longest(events, events[1:]):
        match event, after:
            case Damaged(target, amount), Said(text) if str(amount) in re.findall(r"\d+", text.replace(target, "")):
                pass
            case _:
                yield event


def is_turning_point(event: Event) -> bool:
    return event.kind in TURNING_POINTS or isinstance(event, LostLastLife) or (isinstance(event, Ran) and event.escaped)
