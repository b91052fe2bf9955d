"""A game's book, from its starter catalogue, the GM's own files and the house rules."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from json import detect_encoding
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from engine.errors import Fault, OrderError
from engine.rules import AnyRules
from engine.values import Book
from parsers.file_faults import explain

T = TypeVar("T")
Source = tuple[str, Mapping[str, Any]]  # a file's name, and what it holds


class BadFile(Fault):
    """Its message names the file, the place in it and the fault."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadFile(f"{path} cannot be read: {error.strerror}") from None


def read_text(path: Path) -> str:
    """Excel's csv is windows-1252. Left to guess, a detector takes a short file's "Åsa" for "Ĺsa"."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(read_bytes(path), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_toml(path: Path) -> dict[str, Any]:
    data = read_bytes(path)
    try:
        return tomllib.loads(data.decode(detect_encoding(data)))
    except UnicodeError:
        raise BadFile(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        advice = 'Each key comes once, and text, times and names with spaces go in straight quotes: key = "value".'
        raise BadFile(f"{path} is not valid TOML: {error}. {advice}") from None


def convert(value: object, kind: type[T], where: str, dec_hook: Callable[[type, Any], Any] | None = None) -> T:
    try:
        return msgspec.convert(value, kind, dec_hook=dec_hook)
    except msgspec.ValidationError as error:
        place, fault = explain(error, kind)
        raise BadFile(f"{', '.join(filter(None, [where, place]))}: {fault}") from None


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
