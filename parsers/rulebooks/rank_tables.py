"""A value given rank by rank in a rulebook, as in `HP = { Genin = 100, Jounin = 200 }`, spelt out as a formula."""

from collections.abc import Mapping
from typing import Any

from engine.names import either, fold, slug
from engine.turns.catalogue import TABLES
from engine.turns.entries import Move
from engine.turns.rulebook import Pool
from parsers.files import BadFile, place_of

Ladders = dict[str, list[str]]  # the words of each value that is a word, by how a formula names it


def spell_out_tables(source: dict[str, Any], catalogue: dict[str, Any], where: str) -> None:
    """The keys are a stat's choices, or under [values] the words that weapons and skills have for some value."""
    stats = {
        name: list(map(str, stat["choices"]))
        for name, stat in source["stats"].items()
        if isinstance(stat.get("choices"), list)
    }
    entries = [
        (table, name, entry)
        for table, written in {"actions": source["actions"], **catalogue}.items()
        for name, entry in written.items()
        if table in ("actions", *TABLES) and isinstance(entry, dict)
    ]
    of_moves: Ladders = {}
    for key, word in (part for *_, entry in entries for part in entry.items() if is_own(part[0])):
        if isinstance(word, str):
            of_moves.setdefault(f"the move's {key}", []).append(word)

    for name, pool in source["pools"].items():
        if not pool.keys() & Pool.__struct_fields__ and any(fits(pool, words) for words in stats.values()):
            pool = source["pools"][name] = {"size": pool}
        if isinstance(pool.get("size"), dict):
            pool["size"] = formula(pool["size"], stats, f'{where}, [pools."{name}"]')
    for table, ladders in (("derived", stats), ("values", of_moves | stats)):
        for name, rows in source[table].items():
            if isinstance(rows, dict):
                source[table][name] = formula(rows, ladders, place_of(where, table, name))
                if table == "values":  # a rank that nothing has yet is a word all the same
                    source["ranks"] = [*source.get("ranks", ()), *rows]
    for table, name, entry in entries:
        for key in (key for key in entry if is_own(key) and isinstance(entry[key], dict)):
            entry[key] = formula(entry[key], stats, f"{place_of(where, table, name)}, {key}")


def is_own(key: str) -> bool:
    return slug(key) not in Move.__struct_fields__


def fits(rows: Mapping[str, object], words: list[str]) -> int:
    return len({*map(fold, rows)} & {*map(fold, words)})


def formula(rows: Mapping[str, object], ladders: Ladders, where: str) -> str:
    """The first row also serves for one who has none of the words."""
    label = max(ladders, key=lambda label: fits(rows, ladders[label]), default="")
    if not label or not fits(rows, ladders[label]):
        raise BadFile(f"{where}: must be a number or a formula, or a table by the choices of a stat: {{ Knight = 5 }}")
    if missing := [word for word in dict.fromkeys(ladders[label]) if not fits(rows, [word])]:
        raise BadFile(f"{where}: it goes by {label}, and has nothing for {either(missing)}")
    cases = [f"{amount} if {label} is {word}" for word, amount in rows.items()]
    first = next(iter(rows.values()))
    return f"{', '.join(cases[1:])}, otherwise {first}" if cases[1:] else str(first)
