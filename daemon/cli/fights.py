"""One fight with no forum, and the check of a fight's record."""

import secrets
import zlib
from contextlib import suppress
from datetime import UTC
from pathlib import Path

import msgspec

from daemon.games import find_game, rules_of_record
from engine.errors import Fault
from engine.records import Record, dice_fault, fight_once, replay_fault, unpack
from parsers.files import read_text
from parsers.scenes import read_scene
from state import first_fights


def fight(path: Path, seed: str | None, record_file: Path | None) -> None:
    from templates.markup import render
    from templates.wording import Wording

    if record_file and record_file.is_file() and record_file.stat().st_size and not is_record(record_file):
        raise Fault(f"{record_file} exists, and is not an earlier record. Choose another name, or remove it first.")
    scene = read_scene(path, find_game)
    record = fight_once(scene.rules, scene.setup, secrets.token_hex(32) if seed is None else seed)
    print(render(Wording(scene.rules, scene.catalogue, UTC).render("report", record), "plain"))
    if record_file:
        record_file.write_bytes(msgspec.json.format(msgspec.json.encode(record), indent=1))


def is_record(path: Path) -> bool:
    with suppress(Fault, ValueError):
        return bool(msgspec.json.decode(read_text(path), type=Record))
    return False


def verify(path: Path) -> None:
    """A battle that took several nights or seeds has a record for each."""
    try:
        for record in unpack(read_text(path)):
            verify_record(record, path)
    except (ValueError, LookupError, zlib.error) as error:
        raise Fault(f"{path} is not a whole battle record ({error}). Fetch it again, and save all of it.") from None


def verify_record(record: Record, path: Path) -> None:
    rules = rules_of_record(record.rules)
    replays = {
        (rules.name, rules.version): replay_fault,
        (first_fights.GAME, first_fights.RULES_VERSION): first_fights.replay_fault,
    }
    replayable = replays.get((record.rules, record.rules_version))
    if fault := dice_fault(record) or (replayable and replayable(record, rules)):
        raise Fault(f"{path} does not check out: {fault}")
    print(f"The seed gives the commitment {record.commitment}. Compare that with the post that opened the battle.")
    print(f"All {len(record.rolls)} rolls follow from the seed.")
    if replayable:
        print(f"A replay gives the same {len(record.events)} events.")
    else:
        print(f"It was fought under rules version {record.rules_version}. To replay it, use nightgm {record.release}.")
