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
from msgspec import ValidationError

from engine.errors import Fault, cause
from parsers.explaining import explain

T = TypeVar("T")
LARGEST_FILE = 20_000_000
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
        raise BadFile(explain(error, kind, where)) from None


def place_of(file: str, table: str, name: str) -> str:
    """An entry's, for a fault to begin with."""
    return f'{file}, [{table}."{name}"]'
