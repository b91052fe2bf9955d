"""A rulebook's short ways of writing, spelt out."""

import re
from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Any

from engine import core
from engine.names import slug
from engine.turns.catalogue import TABLES
from engine.turns.entries import Entry, Move, Tables
from engine.turns.options import WITH_A_SKILL
from engine.turns.orders import KINDS
from engine.turns.rulebook import LEVEL
from parsers.files import BadFile, place_of
from parsers.rulebooks.rank_tables import spell_out_tables

CATALOGUE = [table for table in (*Tables.__struct_fields__, "weapons") if table != "house"]
LIKE: dict[str, str] = {
    **{str(kind): kind for kind in KINDS},
    **dict.fromkeys(("spell", "magic", "power", "move", "skill", "technique", "ability"), "cast"),
    **dict.fromkeys(("run", "escape", "retreat"), "flee"),
}
HARMFUL = re.compile(r"\b(deals?|inflicts?|strike|lowers?|target (?:loses|takes))\b", re.I)
OF_A_SKILL = re.compile(r"\b(?:move|skill|spell|power)['’]s\b", re.I)
WORKS_ALONE = {"effect", "action", "bonus", "triggers", "weak_to", "resists", "immune"}  # keys of a skill
IN_EVERY_GAME = {"cast": {}, "use": {}, "yield": {"effect": "surrender"}, "end": {}}


def spelt_out(file: Mapping[str, Any], where: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rules, and the catalogue."""
    tables = ("stats", "derived", "pools", "actions", "values", *CATALOGUE)
    for table in (table for table in tables if not isinstance(file.get(table, {}), dict)):
        raise BadFile(f"{where}, {table}: must be a table, under a line that says [{table}]")
    source = {key: value for key, value in file.items() if key not in CATALOGUE}
    catalogue = {table: dict(file[table]) for table in CATALOGUE if table in file}
    for name, weapon in catalogue.pop("weapons", {}).items():
        catalogue.setdefault("items", {})[name] = {**weapon, "weapon": True} if isinstance(weapon, dict) else weapon
    source["stats"] = {name: stat(given) for name, given in file.get("stats", {}).items()}
    source["pools"] = {name: pool(given) for name, given in file.get("pools", {}).items()}
    source |= {table: dict(file.get(table, {})) for table in ("derived", "values", "actions")}
    spell_out_tables(source, catalogue, where)
    catalogue["elements"] = {name: element(given) for name, given in catalogue.get("elements", {}).items()}
    for table, usual in (("stats", "start"), ("pools", "size")):
        for name, part in source[table].items():
            if "roll" in part:
                part.setdefault(usual, middling(str(part["roll"]), f"{place_of(where, table, name)}, roll"))
    names = {slug(name) for name in (LEVEL, *source["stats"], *source["pools"], *file.get("derived", {}))}
    values = source["values"] = {name: value(given, names) for name, given in source["values"].items()}
    actions = {name.lower(): given for name, given in file.get("actions", {}).items()}
    actions |= {name: given for name, given in IN_EVERY_GAME.items() if name not in actions}
    of_skills = own_keys(catalogue, "skills") - own_keys(catalogue, "items") - names
    source["actions"] = {name: action(name, given, values, names, of_skills) for name, given in actions.items()}
    for entry in (entry for table in TABLES for entry in catalogue.get(table, {}).values()):
        own_values(entry if isinstance(entry, dict) else {}, Entry, values, names)
    for name, move in source["actions"].items():
        written = actions[name] if isinstance(actions[name], dict) else {}
        if "like" not in map(slug, written) and stands_alone(move, catalogue, values):
            if name == "cast":
                mend = 'If it is a move by itself, call it spell. If skills are to come, add like = "cast"'
                raise BadFile(f'{where}, [actions."cast"]: it is only done with a skill, and none uses it. {mend}')
            move["like"] = kind_by_effect(move)
    return source, catalogue


def stat(given: object) -> object:
    if isinstance(given, str) and (ends := re.fullmatch(r"(\d+) ?(?:-|–|to) ?(\d+)", given)):
        given = [int(ends[1]), int(ends[2])]
    if isinstance(given, list):
        return {"choices" if given and isinstance(given[0], str) else "range": given}
    return given if isinstance(given, dict) else {"start": given}


def pool(given: object) -> object:
    return given if isinstance(given, dict) else {"range" if isinstance(given, list) else "size": given}


def element(given: object) -> object:
    return given if isinstance(given, dict) else {"beats": [given] * bool(given) if isinstance(given, str) else given}


def middling(roll: str, where: str) -> int:
    """What it comes to when the dice fall just below and just above their middle, in turn."""
    above = cycle((False, True))
    try:
        formula = core.formula(roll, core.Vocabulary())
    except core.BadNotation as fault:
        raise BadFile(f"{where}: it holds only dice and numbers, but {fault}") from None
    if not formula.has_dice:
        raise BadFile(f'{where}: it needs dice, such as "3d6"')
    return formula.roll(core.NotationScope(None, lambda sides: (sides + 1 + next(above)) // 2, None, None))


def value(given: Any, names: set[str]) -> Any:
    """A text that is no formula is a word, such as "physical"."""
    is_word = isinstance(given, str) and re.fullmatch(r"[^\W\d]*(?:[ -][^\W\d]+)*", given)
    if is_word and names.isdisjoint([slug(given), *slug(given).split("_")]):
        return [given] if given else []
    return given


def own_values(entry: dict[str, Any], kind: type[Entry], values: dict[str, Any], names: set[str]) -> dict[str, Any]:
    """Any key that an entry of its kind lacks is a value of this game's. Each joins `values`, if it is new."""
    own = {}
    for key in (key for key in entry if slug(key) not in kind.__struct_fields__):
        if isinstance(entry[key], str) and re.fullmatch(r"\d+ ?%", entry[key]):
            entry[key] = int(entry[key].strip("% "))
        name = next((name for name in values if slug(name) == slug(key)), key)
        is_words = isinstance(values.setdefault(name, [] if isinstance(value(entry[key], names), list) else 0), list)
        own[name] = [entry[key]] if is_words and isinstance(entry[key], str) else entry[key]
    return own


def own_keys(catalogue: Mapping[str, Any], table: str) -> set[str]:
    entries = (entry for entry in catalogue.get(table, {}).values() if isinstance(entry, dict))
    return {slug(key) for entry in entries for key in entry} - {*Entry.__struct_fields__}


def action(name: str, given: object, values: dict[str, Any], names: set[str], of_skills: set[str]) -> object:
    """One that works with a value that only skills have is the action that they are used with."""
    written = given if isinstance(given, dict) else {"effect": given}
    fields = {slug(key): part for key, part in written.items() if slug(key) in Move.__struct_fields__}
    like = LIKE.get(name, kind_by_effect(fields))
    said, given_here = f"_{slug(' '.join(texts(fields)))}_", {*map(slug, written)}
    if name not in IN_EVERY_GAME and any(f"_{key}_" in said for key in of_skills - given_here):
        like = "cast" if name not in KINDS or of_skills.isdisjoint(map(slug, values)) else like
    elif name not in LIKE and any(map(OF_A_SKILL.search, texts(fields))) and given_here <= fields.keys():
        like = like if "element" in fields else "cast"
    return {"like": like, **fields, "name": name, "values": own_values(written, Move, values, names)}


def kind_by_effect(move: Mapping[str, Any]) -> str:
    return "attack" if move.get("aims") == "enemy" or HARMFUL.search(str(move.get("effect"))) else "defend"


def stands_alone(move: Mapping[str, Any], catalogue: Mapping[str, Any], values: Mapping[str, Any]) -> bool:
    """Its name is that of an action for skills, but it takes nothing from one, and no skill needs it."""
    if move["like"] not in WITH_A_SKILL or not move.get("effect"):
        return False
    said = " ".join(texts(move))
    takes = OF_A_SKILL.search(said) or any(
        f"_{slug(name)}_" in f"_{slug(said)}_" for name in values if name not in move["values"]
    )
    skills = [
        {slug(key): part for key, part in skill.items()}
        for skill in catalogue.get("skills", {}).values()
        if isinstance(skill, dict)
    ]
    needed = any(skill.get("action") == move["name"] or WORKS_ALONE.isdisjoint(skill) for skill in skills)
    return not (takes or needed)


def texts(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from texts(inner)
