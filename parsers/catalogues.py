"""A game's catalogue, from its starter catalogue, the GM's own files and the house rules."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args, get_type_hints

from engine.errors import OrderError
from engine.names import slug
from engine.rules import AnyRules
from engine.values import Catalogue
from parsers.files import BadFile, convert, place_of
from parsers.reading import with_tactics

Source = tuple[str, Mapping[str, Any]]  # a file's name, and what it holds
STARTER = "the starter catalogue"


def starter(rules: AnyRules) -> Source:
    parts = sorted((Path(__file__).parents[1] / "engine" / rules.package / "starter").glob("*.toml"))
    return STARTER, tomllib.loads("\n".join(part.read_text("utf-8") for part in parts))


def read_catalogue(rules: AnyRules, house: Source, sources: Sequence[Source]) -> Catalogue:
    """A later entry replaces an earlier one of its name, and `false` removes it."""
    kinds = get_type_hints(rules.catalogue_type, include_extras=True)
    tables: dict[str, dict[str, Any]] = {
        table: {} for table in rules.catalogue_type.__struct_fields__ if table != "house"
    }
    origins: dict[tuple[str, str], str] = {}
    for file, source in (rules.own_catalogue, *sources):
        for table, entries in source.items():
            if table not in tables or not isinstance(entries, dict):
                raise BadFile(f"{file}: [{table}] is not a table of entries. The tables are {', '.join(tables)}")
            kind = get_args(kinds[table])[1]
            for name, entry in entries.items():
                where = origins[table, name] = place_of(file, table, name)
                if entry is False:
                    tables[table].pop(name, None)
                else:
                    named = "name" in getattr(kind, "__struct_fields__", ()) and isinstance(entry, dict)
                    fields = {slug(key): value for key, value in entry.items()} | {"name": name} if named else entry
                    tables[table][name] = convert(fields, kind, where)
    catalogue: Catalogue = rules.catalogue_type(
        house=convert(house[1], kinds["house"], f"{house[0]}, [house_rules]"), **tables
    )
    # The starter alone is sound, and compiling its powers only to see that would double the time to start.
    changed = house[1] or any(not where.startswith(STARTER) for where in origins.values())
    faults = list(rules.catalogue_faults(catalogue)) if changed or not origins else []

    def origin(table: str, name: str) -> str:
        return origins.get((table, name)) or (place_of(rules.file, table, name) if rules.file else house[0])

    if faults := faults or add_tactics(rules, catalogue):
        raise BadFile("\n".join(f"{origin(table, name)}: {fault}" for table, name, fault in faults))
    return catalogue


def add_tactics(rules: AnyRules, catalogue: Catalogue) -> list[tuple[str, str, str]]:
    """Read the standing orders in the bestiary. Gives the faults."""
    faults = []
    for name, fields in catalogue.bestiary.items():
        try:
            fields.update(with_tactics(rules, name, fields, catalogue))
        except OrderError as error:
            faults.append(("bestiary", name, str(error)))
    return faults
