"""`odds` in each game that has dice, beside a script of the same duel."""

import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import tomlkit

from benchmarks.campaign import new_folder
from benchmarks.measure import HERE, Cost, Row, check, faster, nightgm, run, side_by_side
from benchmarks.writers import NAMES
from daemon.games import EXAMPLES
from engine.anime_wars.catalogue import STATS

D20 = Path(sys.prefix) / "d20"  # `make bench` keeps it apart, since it brings an old lark that would overwrite ours
DUELS = {
    "anime-wars": HERE / "duel.toml",
    "battle-point": HERE / "rifle-and-sword.toml",
    **{duel.parent.name: duel for duel in sorted(EXAMPLES.glob("*/duel.toml"))},
}


def simulate(game: str, battles: int, *options: object) -> Cost:
    return nightgm("odds", DUELS[game], "--battles", battles, "--json", *options)


def race(game: str, battles: int, target: float) -> Row:
    theirs = run("/usr/bin/env", f"PYTHONPATH={D20}", sys.executable, HERE / "d20_duels.py", game, battles)
    [ours] = side_by_side(partial(simulate, game, battles, "--jobs", 1), rounds=3)
    found, expected = json.loads(ours.output), json.loads(theirs.output)["wins"]
    same = all(abs(found["wins"][side] - share) < 3 * found["margin"] for side, share in expected.items())
    check(same, f"the odds of {game} differ: {ours.output} {expected}")
    return faster(f"`odds --jobs 1`, {battles:,} duels of {game}", ours, "d20 script", theirs, target)


def odds() -> Iterator[Row]:
    for battles, target in ((2000, 0), (20_000, 5)):
        yield from (race(game, battles, target) for game in DUELS)
    many = partial(simulate, "anime-wars", 50_000)
    spread, alone = side_by_side(many, partial(many, "--jobs", 1), rounds=2)
    check(spread.output == alone.output, f"the odds differ with the cores: {spread.output} {alone.output}")
    yield faster(f"50,000 of anime-wars on all {os.cpu_count()} cores", spread, "`--jobs 1`", alone, by_clock=True)


def group_odds() -> Iterator[Row]:
    """No script plays these, so each stands beside the duel."""
    duel, random = simulate("anime-wars", 20_000, "--jobs", 1), Random(1)
    poisoners = {"skills": ["Toxic Bite"], "orders": "1-3: cast Toxic Bite\n4-10: attack"}
    for work, a_side, more in (("Four a side", 4, {}), ("With poison", 4, poisoners), ("Ten a side", 10, {})):
        fighters = [
            {"name": name, "side": str(place % 2), **{stat: random.randint(2, 4) for stat in STATS}, **more}
            for place, name in enumerate(NAMES[: 2 * a_side])
        ]
        scene = new_folder() / "scene.toml"
        scene.write_text(tomlkit.dumps({"rules": "anime-wars", "fighter": fighters}))
        cost = nightgm("odds", scene, "--battles", 20_000, "--json", "--jobs", 1)
        yield Row(f"{work}, 20,000 battles", str(cost), f"the duel: {duel}", f"{cost.cpu / duel.cpu:.0f}x the time")
