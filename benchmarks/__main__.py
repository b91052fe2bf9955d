"""python -m benchmarks [NAME...] prints the table of docs/benchmarks.md."""

import multiprocessing
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from benchmarks import commands, console, crashes, growth, odds, playing, reading
from benchmarks.campaign import veteran
from benchmarks.measure import Row

TIMED = [
    *(reading.thread, reading.idle, reading.new_post, odds.odds, odds.group_odds),
    *(growth.history, growth.night),
    *(commands.site, commands.sheets, commands.verify, commands.balance, commands.start_up),
    *(playing.turns, playing.rolls, playing.read_orders, playing.memory, console.console),
]
UNTIMED = [growth.daemon, crashes.crashes]  # long, and indifferent to a busy machine
BENCHMARKS = {benchmark.__name__.replace("_", "-"): benchmark for benchmark in TIMED + UNTIMED}


def rows(name: str) -> list[Row]:
    return list(BENCHMARKS[name]())


def show(rows: Iterable[Row]) -> None:
    for row in rows:
        print(row, flush=True)


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"There is no benchmark {unknown[0]}. Choose from {', '.join(BENCHMARKS)}.")
    untimed = [name for name in names if BENCHMARKS[name] in UNTIMED]
    print("| Work | nightgm | Beside | Result | Target |\n|---|---|---|---|---|", flush=True)
    with ProcessPoolExecutor(len(UNTIMED), multiprocessing.get_context("fork")) as pool:
        results = pool.map(rows, untimed)
        if {"history", "site", "console"} & set(names):
            veteran(10_000)  # played meanwhile
        show(chain.from_iterable(results))
    show(row for name in names if name not in untimed for row in BENCHMARKS[name]())


main(sys.argv[1:] or list(BENCHMARKS))
