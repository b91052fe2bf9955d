"""What is wrong with a rulebook's shape, before any of its notation is read."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from rapidfuzz import fuzz, process

from engine.names import slug
from engine.turns.catalogue import TABLES
from engine.turns.characters import Character, own_fields
from engine.turns.entries import Move
from engine.turns.rulebook import LEVEL, Pool, Rulebook, Stat
from parsers.files import BadFile, convert, place_of
from parsers.rulebooks.short_forms import texts

MEANT = {
    "actions": "If it is another action, give it a heading of its own: [actions.{}]",
    "items": 'Use it, as in "the weapon\'s {}", or say what the item does: effect = "heal 1d6"',
    "skills": 'Use it, as in "the move\'s {}", or say what the skill does: effect = "deal 1d6"',
    "conditions": "A condition has such keys as bonus, triggers, hinders, turns and rounds.",
}


def check_shape(source: dict[str, Any], where: str) -> Rulebook:
    faults = []
    for table, kind in (("stats", Stat), ("pools", Pool), ("actions", Move), ("derived", int | str)):
        for name, entry in source.get(table, {}).items():
            try:
                convert(entry, kind, place_of(where, table, name))  # type: ignore[arg-type]
            except BadFile as error:
                faults.append(str(error))
    if not source["pools"]:
        faults.append(f"{where}: a game needs health. Add a line [pools], and under it one such as HP = 20")
    if not faults:
        rulebook = convert(source, Rulebook, where)
        faults = [f"{place_of(where, table, name)}: {fault}" for table, name, fault in shape_faults(rulebook)]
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
        if part.range and name == rules.health and part.range[0] < 1:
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
        place = place_of(where, table, name)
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
