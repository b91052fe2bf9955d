"""A game's book, from its starter catalogue, the GM's own files and the house rules."""

import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, get_args, get_type_hints

from engine.errors import OrderError
from engine.rules import AnyRules
from engine.values import Book
from parsers.files import BadFile, convert

Source = tuple[str, Mapping[str, Any]]  # a file's name, and what it holds


def starter(rules: AnyRules) -> Source:
    folder = files(f"engine.{rules.package}") / "catalogue"
    parts = sorted((part for part in folder.iterdir() if part.name.endswith(".toml")), key=lambda part: part.name)
    return "the starter catalogue", tomllib.loads("\n".join(part.read_text("utf-8") for part in parts))


def read_book(rules: AnyRules, house: Source, catalogues: Sequence[Source]) -> Book:
    """A later entry replaces an earlier one of its name, and `false` removes it."""
    kinds = get_type_hints(rules.book_type, include_extras=True)
    tables: dict[str, dict[str, Any]] = {table: {} for table in kinds if table != "house"}
    origins = {}
    for file, catalogue in catalogues:
        for table, entries in catalogue.items():
            if table not in tables or not isinstance(entries, dict):
                raise BadFile(f"{file}: [{table}] is not a table of entries. The tables are {', '.join(tables)}")
            kind = get_args(kinds[table])[1]
            for name, entry in entries.items():
                where = origins[table, name] = f'{file}, [{table}."{name}"]'
                if entry is False:
                    tables[table].pop(name, None)
                else:
                    named = "name" in getattr(kind, "__struct_fields__", ()) and isinstance(entry, dict)
                    tables[table][name] = convert({**entry, "name": name} if named else entry, kind, where)
    book: Book = rules.book_type(house=convert(house[1], kinds["house"], f"{house[0]}, [house_rules]"), **tables)
    faults = list(rules.book_faults(book))
    for name, fields in book.bestiary.items():
        try:
            rules.make_sheet({"kind": "mook", **fields, "name": name}, book)
        except OrderError as error:
            faults.append(("bestiary", name, str(error)))
    if faults:
        raise BadFile("\n".join(f"{origins.get((table, name), house[0])}: {fault}" for table, name, fault in faults))
    return book
