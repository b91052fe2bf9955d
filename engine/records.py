"""A fight is a seed and its inputs. Anyone who has the record can check it."""

import re
import zlib
from base64 import b64decode, encodebytes
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from engine.dice import Roll, SealedDice, digest, face
from engine.ledger import document
from engine.rules import AnyRules

RELEASE = "0.2.0"
LARGEST_RECORD = 50_000_000


class Record(Struct, kw_only=True):
    seed: str
    commitment: str
    rules: str
    rules_version: int
    release: str = RELEASE  # one that can replay it
    battle: int = 0
    number: int = 0
    thread: str = ""
    closed: str = ""
    sides: list[list[str]]
    setup: Any  # the fighters, their orders, and the catalogue entries and house rules that they use
    rolls: list[Roll]  # those of the fight, then any for its spoils
    events: list[Any]
    hp: dict[str, list[int]] = {}  # each fighter's, at the start and after each round
    report: str = ""  # as it was rendered, so that it can be read under any later rules


def make_record(rules: AnyRules, sides: list[list[str]], setup: object, dice: SealedDice, events: list[Any]) -> Record:
    return Record(
        seed=dice.seed,
        commitment=digest(dice.seed),
        rules=rules.name,
        rules_version=rules.version,
        sides=sides,
        setup=setup,
        rolls=dice.rolls,
        events=events,
        hp=rules.hp_by_round(setup, events),
    )


def fight_once(rules: AnyRules, setup: object, seed: str) -> Record:
    """Outside any game."""
    dice, events = SealedDice(seed), list[Any]()
    return make_record(rules, rules.fight(setup, dice, events).sides, setup, dice, events)


def pack(record: Record) -> str:
    """As lines that survive a private message, however it is split."""
    squeezed = zlib.compress(msgspec.json.encode(msgspec.structs.replace(record, report="")), 9)
    return "\n".join(f"record {line}" for line in encodebytes(squeezed).decode().split())


def unpack(text: str) -> Iterator[Record]:
    """From one's JSON, or from text that holds what `pack` gave for one or several."""
    lines = re.findall(r"^\s*record ([A-Za-z0-9+/=]+)\s*$", text, re.MULTILINE)
    if not (squeezed := b"".join(map(b64decode, lines))):
        yield msgspec.json.decode(text, type=Record)
    while squeezed:
        stream = zlib.decompressobj()
        yield msgspec.json.decode(stream.decompress(squeezed, LARGEST_RECORD), type=Record)
        squeezed = stream.unused_data


def dice_fault(record: Record) -> str | None:
    """What is wrong with the commitment or the rolls. This needs no rules, so it holds for a record of any age."""
    if digest(record.seed) != record.commitment:
        return f"the seed's SHA-256 is {digest(record.seed)}, not the commitment {record.commitment}"
    for roll in record.rolls:
        true = face(record.seed, roll.key, roll.sides) if roll.sides > 0 else "nothing"
        if true != roll.face:
            return f"roll {roll.key} is recorded as {roll.face}, but the seed gives {true} on a d{roll.sides}"
    return None


def replay_fault(record: Record, rules: AnyRules) -> str | None:
    """The first difference between the record and the fight that its seed and setup give."""
    dice = SealedDice(record.seed)
    events: list[Any] = []
    setup = msgspec.convert(document(record.setup), rules.setup_type, str_keys=True)
    outcome = rules.fight(setup, dice, events)
    return first_difference(
        ("side", record.sides, outcome.sides),
        ("event", record.events, events),
        ("roll", record.rolls[: len(dice.rolls)], dice.rolls),
        ("HP line", sorted(record.hp.items()), sorted(rules.hp_by_round(setup, events).items())),
    )


def first_difference(*parts: tuple[str, object, object]) -> str | None:
    for what, recorded, replayed in parts:
        for place, (old, new) in enumerate(zip_longest(document(recorded), document(replayed)), 1):
            if old != new:
                return f"{what} {place} is recorded as {old}, but the replay gives {new}"
    return None
