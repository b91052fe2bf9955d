"""Reading the GM's files, and saying what is wrong with one in words for whoever wrote it."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from json import detect_encoding
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import ValidationError, inspect
from rapidfuzz import fuzz, process

from engine.errors import Fault, cause

T = TypeVar("T")
LARGEST_FILE = 20_000_000
KINDS = {
    "str": 'text in "quotes"',
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}
QUOTES = 'Each key comes once, and text, times and names with spaces go in straight quotes: key = "value".'
BACKSLASHES = r"""A \ means something else between double quotes, so write "C:/games/site" or 'C:\games\site'."""

_drafts: ContextVar[Mapping[Path, str] | None] = ContextVar("drafts", default=None)


class BadFile(Fault):
    """Its message names the file, the place in it and the fault."""


@contextmanager
def as_if_saved(drafts: Mapping[Path, str]) -> Iterator[None]:
    """Within it, and in this thread alone, those files read as their drafts."""
    token = _drafts.set({path.resolve(): text for path, text in drafts.items()})
    try:
        yield
    finally:
        _drafts.reset(token)


def read_bytes(path: Path) -> bytes:
    if (drafts := _drafts.get()) and path.resolve() in drafts:
        return drafts[path.resolve()].encode()
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile(cause(error)) from None
    if len(data) > LARGEST_FILE:
        raise BadFile(f"{path} is larger than {LARGEST_FILE // 1_000_000} MB. Is it the right file?")
    return data


def read_text(path: Path, save_as: str = "UTF-8") -> str:
    """Any other encoding would be a guess: the same byte is "Ł" in Warsaw and "£" in London."""
    data = read_bytes(path)
    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadFile(
            f"{path} is not in UTF-8, so a letter on line {line} could be any of several. Save it again as {save_as}."
        ) from None


def toml_text(path: Path) -> str:
    """What a web page or a chat leaves in a pasted file means nothing: no-break spaces and a code fence."""
    text = re.sub(r"\r\n?", "\n", read_text(path)).replace("\xa0", " ")
    return re.sub(r"\A\s*```\w*|(?<=\n)```\s*\Z", "", text)


def read_toml(path: Path) -> dict[str, Any]:
    text = toml_text(path)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = BACKSLASHES if has_stray_backslash(text) else QUOTES
        raise BadFile(f"{path} is not valid TOML: {error}. {advice}") from None


def has_stray_backslash(text: str) -> bool:
    """Between double quotes, where it starts an escape: one that TOML lacks, or one that eats the closing quote."""
    escape = r'\\(?:[btnfr\\]|"(?!\s*$)|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\s*$)'
    return any(re.match(r"""[^#']*"[^"]*\\""", re.sub(escape, "", line)) for line in text.split("\n"))


def convert(value: object, kind: type[T], where: str, dec_hook: Callable[[type, Any], Any] | None = None) -> T:
    try:
        return msgspec.convert(value, kind, dec_hook=dec_hook)
    except ValidationError as error:
        place, fault = explain(error, kind)
        raise BadFile(f"{', '.join(filter(None, [where, place]))}: {fault}") from None


def explain(error: ValidationError, kind: type) -> tuple[str, str]:
    """The key at fault, and the fault with its remedy."""
    fault, path = re.split(r" - at (?:`key` in )?`\$|$", str(error), maxsplit=1)
    wanted = type_at(inspect.type_info(kind), path)
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.S):
        keys = [field.name for field in getattr(wanted, "fields", ())]
        near = process.extractOne(found[1].lower(), keys, scorer=fuzz.ratio, score_cutoff=65)
        remedy = f"Did you mean {near[0]}?" if near else f"The keys here are {', '.join(keys)}."
        fault = f'there is no key "{found[1]}". {remedy}'
    elif found := re.fullmatch(r"Object missing required field `(.*)`", fault):
        fault = f"{found[1]} is missing. Add it."
    elif found := re.fullmatch(r"Invalid enum value (.*)", fault, re.S):
        choices = getattr(getattr(wanted, "key_type", wanted), "values", ())
        fault = f"cannot be {found[1]}" + (f": choose one of {', '.join(map(str, choices))}" if choices else "")
    elif found := re.fullmatch(r"Expected `(.*?)`(?:, got `(.*)`|(.*))", fault):
        kinds = " or ".join(KINDS[word] for word in found[1].split(" | ") if word in KINDS)
        limit = (found[3] or "").replace(">=", "of at least").replace("<=", "of at most")
        limit = limit.replace("of length of", "with a length of")
        fault = f"must be {kinds or found[1]}{limit}" + (f", not {KINDS.get(found[2], found[2])}" if found[2] else "")
    return re.sub(r"\[(\d+)\]", lambda at: f" (number {int(at[1]) + 1})", path.strip(".`")), fault


def type_at(kind: inspect.Type | None, path: str) -> inspect.Type | None:
    """What belongs at a path such as ".watch[0].url"."""
    for step in re.findall(r"\.\w+|\[.*?\]", path):
        fields = {f".{field.name}": field.type for field in getattr(kind, "fields", ())}
        kind = fields.get(step) or getattr(kind, "item_type", None) or getattr(kind, "value_type", None)
        if isinstance(kind, inspect.UnionType):
            kind = kind.types[0]
    return kind
