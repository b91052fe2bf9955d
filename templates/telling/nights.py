"""A night of Anime Wars, gathered into passages: what is told together, what is summed up, and what stands out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from msgspec import structs

from engine.anime_wars.catalogue import Catalogue, Effect
from engine.anime_wars.combat.events import (
    Acted,
    Afflicted,
    Contested,
    Ended,
    Event,
    Fell,
    Harm,
    Improvised,
    Reacted,
    Recovered,
    Rolled,
    RoundBegan,
    Said,
    Struck,
    Suffered,
    Summoned,
    Triggered,
)

Pace = Literal["rounds", "stretches", "turning points"]
STANCES = ("block", "dodge", "guard", "aid")


class KeptUp(Event, frozen=True):
    """The same stance, round after round."""

    actor: str
    first: Acted
    through: int  # the last of those rounds


@dataclass
class Beat:
    """One sentence: an event, and those like it that followed."""

    events: list[Event]
    trigger: Reacted | None = None
    power: Effect | None = None  # that of a blow, unless it is a weapon's
    voiced: bool = False  # the power's own words have just told of the blow

    @property
    def missed(self) -> bool:
        return isinstance(first := self.events[0], Struck) and not first.hit

    def hurts(self, name: str) -> bool:
        return isinstance(first := self.events[0], Struck | Suffered) and first.target == name and not self.missed

    @property
    def subject(self) -> object:
        """Beats with the same one are told as one."""
        match first := self.events[0]:
            case Struck() if self.missed:
                return (first.actor, first.target, first.means, "misses") if self.power else "misses"
            case Struck(harm=Harm(scaled=""), ward="") if not (self.power or self.trigger or self.voiced):
                return "blows", first.target, "" if first.held else first.means
            case Struck():
                return first.actor, first.target, first.means, self.trigger
            case Suffered():
                return structs.replace(first, dealt=0)
            case Recovered():
                return first.target, self.trigger
            case Contested():
                return first.actor, first.verb, first.won, *(name for name, _, _ in first.against[:1])
        return first

    @property
    def damage(self) -> dict[str, int]:
        """By attacker."""
        dealt = Counter[str]()
        for blow in self.events:
            if isinstance(blow, Struck):
                dealt[blow.actor] += blow.harm.dealt if blow.harm else 0
        return dealt

    @property
    def total(self) -> Event:
        first = self.events[0]
        summed = ("dealt",) if isinstance(first, Suffered) else ("hp", "pp") if isinstance(first, Recovered) else ()
        return structs.replace(first, **{name: sum(getattr(e, name) for e in self.events) for name in summed})


@dataclass
class Passage:
    """What led up to some turning points, or to a round's end."""

    first: int
    last: int
    beats: list[Beat] = field(default_factory=list)
    turning_points: list[Event] = field(default_factory=list)

    @property
    def quiet(self) -> bool:
        """Nobody's health has changed."""
        moved = (isinstance(b.events[0], Struck | Suffered | Recovered) and not b.missed for b in self.beats)
        return not (self.turning_points or any(moved))

    @property
    def missers(self) -> list[str]:
        """Those who struck at somebody, and hit nobody. A power that misses is told by its name."""
        plain = (beat for beat in self.beats if not (beat.missed and beat.power))
        blows = [event for beat in plain for event in beat.events if isinstance(event, Struck)]
        hitters = {blow.actor for blow in blows if blow.hit}
        return list(dict.fromkeys(blow.actor for blow in blows if blow.actor not in hitters))

    def add(self, beat: Beat) -> None:
        """A beat that grows moves to the end, but misses stay put: whoever made them may not be able to act by now."""
        like = next((other for other in self.beats if other.subject == beat.subject), None)
        if like and beat.missed:
            like.events += beat.events
        elif like:
            self.beats.remove(like)
            self.beats.append(replace(beat, events=like.events + beat.events))
        else:
            self.beats.append(beat)

    def turn(self, event: Event) -> None:
        """A felling blow is told just before the fall, whatever others did in the same moment."""
        blows = [beat for beat in self.beats if isinstance(event, Fell) and beat.hurts(event.target)]
        if blows and not blows[-1].voiced:
            at, striker = self.beats.index(blows[-1]), blows[-1].damage.keys()
            self.beats[at:] = sorted(self.beats[at:], key=lambda beat: beat.damage.keys() == striker)
        self.turning_points.append(event)

    def extend(self, later: "Passage") -> None:
        for beat in later.beats:
            self.add(beat)
        self.last, self.turning_points = later.last, later.turning_points


def passages(events: list[Event], book: Catalogue, pace: Pace = "rounds") -> list[Passage]:
    """Quiet rounds always run together. At a faster pace, so do all between two turning points."""
    told: list[Passage] = []
    for passage in round_by_round(events, book):
        if told and not told[-1].turning_points and (pace != "rounds" or (told[-1].quiet and passage.quiet)):
            told[-1].extend(passage)
        else:
            told.append(passage)
    if pace != "turning points":
        return told
    return [Passage(p.last, p.last, cause_of(p), p.turning_points) for p in told if p.turning_points]


def cause_of(passage: Passage) -> list[Beat]:
    """The last word or blow before its turning points."""
    fallen = [event.target for event in passage.turning_points if isinstance(event, Fell)]
    causes = [
        replace(beat, events=beat.events[-1:], voiced=False)
        for beat in passage.beats
        if (any(map(beat.hurts, fallen)) if fallen else isinstance(beat.events[0], Said))
    ]
    return causes[-1:]


def worth_telling(events: list[Event]) -> Iterator[Event]:
    """A change of plan is news only when it differs from that fighter's last."""
    last: dict[tuple[str, str], Event] = {}
    for event in events:
        if isinstance(event, Triggered | Improvised):
            if last.get(key := (event.actor, event.kind)) != event:
                yield event
            last[key] = event
        elif not isinstance(event, Rolled | Ended):
            yield event


def with_stances_summed_up(events: list[Event]) -> list[Event]:
    told: list[Event] = []
    runs: dict[str, tuple[int, KeptUp]] = {}  # by fighter: where their latest stance is told, and how long it has held
    round = 0
    for event in events:
        round = event.number if isinstance(event, RoundBegan) else round
        if isinstance(event, Acted) and event.action.verb in STANCES:
            place, run = runs.get(event.actor, (0, None))
            if run and (run.first, run.through) == (event, round - 1):
                told[place] = run = structs.replace(run, through=round)
                runs[event.actor] = place, run
                continue
            runs[event.actor] = len(told), KeptUp(event.actor, event, round)
        told.append(event)
    return told


def round_by_round(events: list[Event], book: Catalogue) -> Iterator[Passage]:
    passage = Passage(0, 0)
    for before, event in pairwise([RoundBegan(0, []), *worth_telling(with_stances_summed_up(events))]):
        if isinstance(event, RoundBegan):
            yield from [passage] if passage.first or passage.turning_points else []
            passage = Passage(event.number, event.number)
        elif is_turning_point(event, book):
            passage.turn(event)
        elif beat := beat_of(event, before, book):
            if passage.turning_points:
                yield passage
                passage = Passage(passage.last, passage.last)
            passage.add(beat)
    yield from [passage] if passage.first or passage.turning_points else []


def is_turning_point(event: Event, book: Catalogue) -> bool:
    """A fall, an escape, a summons, or a change of form: a condition that brings new powers."""
    match event:
        case Contested(verb="flee"):
            return event.won
        case Summoned():
            return bool(event.creature)
        case Afflicted(change="began"):
            return event.condition in book.conditions and bool(book.conditions[event.condition].skills)
    return isinstance(event, Fell)


def beat_of(event: Event, before: Event, book: Catalogue) -> Beat | None:
    """A power's own words stand for its name, and for its miss."""
    trigger = before if isinstance(before, Reacted) and not isinstance(event, Said) else None
    if not isinstance(event, Struck):
        return None if isinstance(event, Reacted) else Beat([event], trigger)
    entry = book.skills.get(event.means) or book.items.get(event.means)
    voiced = isinstance(before, Said) and entry is not None and bool(entry.hit if event.hit else entry.miss)
    power = None if getattr(entry, "weapon", False) else entry
    return None if voiced and not event.hit else Beat([event], trigger if event.hit else None, power, voiced)
