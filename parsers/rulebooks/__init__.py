"""A rulebook file. Its short ways of writing are spelt out, and each fault is named by its line."""

import re
from collections.abc import Iterator, Mapping
from itertools import cycle
from pathlib import Path
from typing import Any

import msgspec
from rapidfuzz import fuzz, process

from engine import core
from engine.freeform.rules import Freeform
from engine.names import slug
from engine.turns.catalogue import TABLES
from engine.turns.characters import Character, own_fields
from engine.turns.entries import Move, Tables, Written
from engine.turns.options import WITH_A_SKILL
from engine.turns.orders import KINDS
from engine.turns.rulebook import LEVEL, Pool, Rulebook, Stat
from engine.turns.rules import RulebookRules
from parsers.catalogues import read_catalogue
from parsers.files import BadFile, convert, read_text, read_toml
from parsers.rulebooks.rank_tables import spell_out_tables
from parsers.rulebooks.slips import stray_keys, syntax_fault

CATALOGUE = [table for table in (*Tables.__struct_fields__, "weapons") if table != "house"]
LIKE: dict[str, str] = {
    **{str(kind): kind for kind in KINDS},
    **dict.fromkeys(("spell", "magic", "power", "move", "skill", "technique", "ability"), "cast"),
    **dict.fromkeys(("run", "escape", "retreat"), "flee"),
}
HARMFUL = re.compile(r"\b(deals?|inflicts?|strike|lowers?|target (?:loses|takes))\b", re.I)
OF_A_SKILL = re.compile(r"\b(?:move|skill|spell|power)['’]s\b", re.I)
WORKS_ALONE = {"effect", "action", "bonus", "triggers", "weak_to", "resists", "immune"}  # keys of a skill
MEANT = {
    "actions": "If it is another action, give it a heading of its own: [actions.{}]",
    "items": 'Use it, as in "the weapon\'s {}", or say what the item does: effect = "heal 1d6"',
    "skills": 'Use it, as in "the move\'s {}", or say what the skill does: effect = "deal 1d6"',
    "conditions": "A condition has such keys as bonus, triggers, hinders, turns and rounds.",
}
IN_EVERY_GAME = {"cast": {}, "use": {}, "yield": {"effect": "surrender"}, "end": {}}


def read_rulebook(path: Path) -> RulebookRules:
    try:
        file = {key.lower(): part for key, part in read_toml(path).items()}
    except BadFile as error:
        lines = read_text(path).splitlines() if "TOML" in str(error) else []
        raise BadFile(syntax_fault(str(error), str(path), lines)) from None
    try:
        if faults := list(stray_keys(file, CATALOGUE, str(path))):
            raise BadFile("\n".join(faults))
        source, catalogue = spelt_out({"name": path.stem.replace("-", " ").title()} | file, str(path))
        rulebook = check_shape(source, str(path))
        check_values_are_used(source, catalogue, str(path))
        kind = Freeform if rulebook.freeform else RulebookRules
        rules = kind(msgspec.to_builtins(rulebook), (str(path), catalogue))
        read_catalogue(rules, (str(path), {}), [])
    except BadFile as error:
        lines = read_text(path).splitlines()
        raise BadFile("\n".join(with_line(fault, str(path), lines) for fault in str(error).splitlines())) from None
    return rules


# Short ways of writing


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
                part.setdefault(usual, middling(str(part["roll"]), f'{where}, [{table}."{name}"], roll'))
    names = {slug(name) for name in (LEVEL, *source["stats"], *source["pools"], *file.get("derived", {}))}
    values = source["values"] = {name: value(given, names) for name, given in source["values"].items()}
    actions = {name.lower(): given for name, given in file.get("actions", {}).items()}
    actions |= {name: given for name, given in IN_EVERY_GAME.items() if name not in actions}
    of_skills = own_keys(catalogue, "skills") - own_keys(catalogue, "items") - names
    source["actions"] = {name: action(name, given, values, names, of_skills) for name, given in actions.items()}
    for entry in (entry for table in TABLES for entry in catalogue.get(table, {}).values()):
        own_values(entry if isinstance(entry, dict) else {}, Written, values, names)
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


def own_values(entry: dict[str, Any], kind: type[Written], values: dict[str, Any], names: set[str]) -> dict[str, Any]:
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
    return {slug(key) for entry in entries for key in entry} - {*Written.__struct_fields__}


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


# Faults


def check_shape(source: dict[str, Any], where: str) -> Rulebook:
    faults = []
    for table, kind in (("stats", Stat), ("pools", Pool), ("actions", Move), ("derived", int | str)):
        for name, entry in source.get(table, {}).items():
            try:
                convert(entry, kind, f'{where}, [{table}."{name}"]')  # type: ignore[arg-type]
            except BadFile as error:
                faults.append(str(error))
    if not source["pools"]:
        faults.append(f"{where}: a game needs health. Add a line [pools], and under it one such as HP = 20")
    if not faults:
        rulebook = convert(source, Rulebook, where)
        faults = [f'{where}, [{table}."{name}"]: {fault}' for table, name, fault in shape_faults(rulebook)]
    if faults:
        raise BadFile("\n".join(faults))
    return rulebook


def shape_faults(rules: Rulebook) -> Iterator[tuple[str, str, str]]:
    taken = {*dir(Character), *Character.__struct_fields__, "round", "weapons", "spells", "specials", ""} - {"hp"}
    taken |= {
        "money",
        "lifetime_xp",
        "unspent_points",
        *(["xp"] if rules.experience and "XP" not in rules.pools else []),
    }
    for table in ("pools", "stats", "derived"):
        for name in getattr(rules, table):
            fields = {rules.field(name), slug(name)} | ({rules.size_field(name)} if table == "pools" else set())
            if not taken.isdisjoint(fields) or not (slug(name).isidentifier() and slug(name)[0].isalpha()):
                has_it = 'Every sheet has a Level, which "!set" changes' if name == LEVEL else "Choose another"
                yield table, name, f"that name is taken, or does not begin with a letter. {has_it}"
            taken |= fields
    for name, (_, part) in rules.chosen.items():
        table = "stats" if isinstance(part, Stat) else "pools"
        if part.range and not (part.range[0] > 0 if name == rules.health else True):
            yield table, name, "health is at least 1"
        if part.roll:
            yield table, name, "it is either rolled or chosen on the form, so leave out the roll or the range"
        if part.range and part.range[0] > part.range[1]:
            yield table, name, f"a range has its lowest first: [{part.range[1]}, {part.range[0]}]"
        if isinstance(part, Stat) and part.choices and part.start not in (None, "", *part.choices):
            yield table, name, 'its start must be one of its choices, or "" for none'
        if isinstance(part, Stat) and part.range and (part.choices or isinstance(part.start, str)):
            yield table, name, "a stat with a range is a number, so it has no choices or dice"
    for name in [name for name, pool in rules.pools.items() if pool.refills == "turn"]:
        if name == rules.health or name != rules.points or not rules.pools[name].limited:
            yield "pools", name, "only one pool refills each turn, which has a size and is not the first"
    for field, kind, start in own_fields(rules):
        try:
            msgspec.convert(start, kind)
        except msgspec.ValidationError:
            name = next((name for name in rules.pools if field in (rules.field(name), rules.size_field(name))), field)
            yield "pools", name, f"its size cannot be {start}"


def check_values_are_used(source: dict[str, Any], catalogue: dict[str, Any], where: str) -> None:
    """A key that no formula uses is most likely a slip."""
    written = [("actions", name, move["values"]) for name, move in source["actions"].items()]
    written += [
        (t, name, entry) for t in TABLES for name, entry in catalogue.get(t, {}).items() if isinstance(entry, dict)
    ]
    said = f"_{slug(' '.join(texts([source, catalogue])))}_"
    unused = {slug(name) for name in source["values"] if f"_{slug(name)}_" not in said}
    fighters = {slug(name) for table in ("stats", "derived", "pools") for name in source.get(table, {})}
    for table, name, entry in written:
        place = f'{where}, [{table}."{name}"]'
        if table == "conditions" and "effect" in entry:
            raise BadFile(
                f'{place}, effect: a condition acts by its triggers, as in triggers = "each round: lose 1 HP"'
            )
        for key in (key for key in entry if slug(key) in fighters and slug(key) not in Move.__struct_fields__):
            if not re.search(rf"_(?:weapon|move|power|skill|spell|action|item)_(?:s_)?{slug(key)}_", said):
                raise BadFile(f"{place}, {key}: to add to a fighter's own, write bonus = {{ {key} = {entry[key]} }}")
        for key in (key for key in entry if isinstance(entry[key], float)):
            raise BadFile(f'{place}, {key}: must be a whole number. For a factor, write 150 and use "{key}% of ..."')
        for key in (key for key in entry if slug(key) in unused):
            known = [*Move.__struct_fields__, *(name for name in source["values"] if slug(name) not in unused)]
            near = process.extractOne(key, known, scorer=fuzz.ratio, processor=str.lower, score_cutoff=65)
            mend = f"Did you mean {near[0]}?" if near and near[0] != "action" else MEANT[table].format(key)
            raise BadFile(f"{place}, {key}: no formula uses it. {mend}")


def texts(part: object) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from texts(inner)


def with_line(fault: str, file: str, lines: list[str]) -> str:
    """Follows the fault's table, entry, key and marked word down the file, as far as they are there."""
    place = re.match(
        rf'{re.escape(file)}(?:, \[(\w+)\."(.*?)"\])?(?:, ([\w. ]+)[^:]*)?: (?:(\w+): |there is no key "(.*?)")?', fault
    )
    keys = [*place.groups()[:2], *(place[3] or "").split("."), *place.groups()[3:]] if place else []
    spelt = ("(?:items|weapons)" if key == "items" else re.escape(key) for key in keys if key)
    patterns = [rf"""(?:^|[\[.{{,])\s*["']?{key}["']?\s*[.\]=]""" for key in spelt]
    patterns += [re.escape(marked) for marked in re.findall(r'▸([^"…]{1,12})', fault)[:1]]
    found, end = None, len(lines)
    for depth, pattern in enumerate(patterns):
        found = next((at for at in range(found or 0, end) if re.search(pattern, lines[at], re.I)), found)
        if depth and found is not None:  # an entry ends at the next heading
            end = next((at for at in range(found + 1, end) if lines[at].startswith("[")), end)
    return fault if found is None else fault.replace(file, f"{file}, line {found + 1}", 1)
