"""The course of a fight, for its chart."""

from engine.courses import Course, Ending, Track
from engine.ledger import Document
from engine.turns.events import Amended, Entered, Event, Setup, TurnBegan

FATES = {"fled": "fled", "yielded": "yielded", "withdrawn": "withdrawn", "dragged": "dragged away", "dragging": "left"}


def course(record: Document) -> Course:
    """It is read from the record as stored, so that one of any age can be shown."""
    start, events, end = record["setup"]["start"], record["events"], record["events"][-1]
    first = round = start.get("round", 1)
    sides = {name: place for place, side in enumerate(record["sides"]) for name in side}
    tracks = {
        name: Track(name, sides[name], end.get("pool", "HP"), levels, "down" if levels[-1] <= 0 else "")
        for name, levels in record["hp"].items()
        if name in sides
    }
    for name, fighter in start["fighters"].items():
        if fighter.get("left") and name in tracks:
            tracks[name].leave(FATES[fighter["left"]], 0)
    for event in events:
        match event:
            case {"type": "TurnBegan"}:
                round = event["round"]
            case {"type": "Departed", "who": who} if who in tracks:
                tracks[who].leave(FATES[event["how"]], round - first + 1)
            case {"type": "Ran", "escaped": True, "who": who} if who in tracks:
                tracks[who].leave("fled", round - first + 1)
            case {"type": "Dragged", "who": who, "target": target} if who in tracks and target in tracks:
                tracks[who].leave(FATES["dragging"], round - first + 1)
                tracks[target].leave(FATES["dragged"], round - first + 1)

    fled = [name for name, track in tracks.items() if track.fate == "fled"]
    ending = Ending("fought" if end["over"] else "undecided", end["winners"], fled, end["round"])
    return Course(first, list(tracks.values()), ending)


def hp_by_round(setup: Setup, events: list[Event]) -> dict[str, list[int]]:
    lines = {name: [fighter.hp] * 2 for name, fighter in setup.start.fighters.items() if not fighter.summoner}
    points = 2
    for event in events:
        match event:
            case TurnBegan(round=reached) if reached - setup.start.round + 2 > points:
                points += 1
                for line in lines.values():
                    line.append(line[-1])
            case Entered(fighter) | Amended(fighter):
                lines.setdefault(fighter.name, [fighter.hp] * points)[-1] = fighter.hp
            case _ if hasattr(event, "hp") and (target := getattr(event, "target", None)) in lines:
                lines[target][-1] = event.hp
    return lines
