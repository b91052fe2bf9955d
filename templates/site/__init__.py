"""The pages of the home page and the balance lab. What is particular to a game is in the file named after it."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, MemcachedBytecodeCache, StrictUndefined

from engine.chronicles import Chronicle
from engine.dice import digest
from engine.fields import heading
from engine.journal import Change, Edit
from engine.ledger import document, texts_in
from engine.names import fold
from engine.overlay import BESTIARY, entries_of
from engine.records import Record
from engine.rules import AnyRules
from engine.shared.entries import EntryShown
from engine.values import UNLISTED, Catalogue, Sheet
from templates.layout import Layout
from templates.markup.lines import Line, read_lines
from templates.site.charts import Axis, columns
from templates.wording import FILTERS, Wording

HERE = Path(__file__).parent
FOLDERS = ("battles", "characters", "records")
COMPILED: dict[str, bytes] = {}  # compiling the templates takes longer than most refreshes


def slug(name: str) -> str:
    """Safe on any file system. The hash parts names that differ only in what is dropped, and rules out "con"."""
    return "-".join([*re.findall("[a-z0-9]+", fold(name)[:30]), digest(name)[:12]])


def sheet_page(name: str) -> str:
    return f"characters/{slug(name)}.html"


def history_list(name: str) -> str:
    return f"characters/{slug(name)}-history"


def list_page(listed: str, page: int) -> str:
    return f"{listed}-{page}.html"


def battle_page(number: int) -> str:
    return f"battles/{number}.html"


def record_file(record: Record) -> str:
    return f"records/battle-{record.battle}-{record.number}.json"


def stylesheet() -> str:
    return (HERE / "style.css").read_text("utf-8")


def sections(report: str) -> list[tuple[str, list[Line]]]:
    """A report's lines, and the title of each run of them that is folded. Only a post's own few tags get through."""
    folded = groupby(read_lines(report), key=lambda line: next((b for b in line.blocks if b.tag == "details"), None))
    return [(block.title if block else "", list(lines)) for block, lines in folded]


def entries(catalogue: Catalogue) -> dict[str, list[EntryShown]]:
    """By table, without the bestiary, which has a page of its own."""
    tables = defaultdict[str, list[EntryShown]](list)
    for table, name in sorted(entries_of(catalogue)):
        if table != BESTIARY:
            tables[table].append(EntryShown(table, name, catalogue, getattr(catalogue, table)[name]))
    return tables


def entries_named_by(sheet: Sheet, among: Iterable[str], tables: dict[str, list[EntryShown]]) -> list[EntryShown]:
    """Those of some tables that it carries, knows or suffers from."""
    lists = {field: held for field, held in document(sheet).items() if isinstance(held, list)}
    names = texts_in([held for field, held in lists.items() if field not in {*UNLISTED, *sheet.quiet}])
    return [entry for table in among for entry in tables.get(table, ()) if entry.name in names]


def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        undefined=StrictUndefined,
        line_statement_prefix="%",
        trim_blocks=True,
        extensions=[Layout],
        auto_reload=False,
        bytecode_cache=MemcachedBytecodeCache(SimpleNamespace(get=COMPILED.get, set=COMPILED.__setitem__)),
    )
    jinja.globals |= {"Axis": Axis, "columns": columns, "stylesheet": stylesheet}
    jinja.filters |= FILTERS | {"hue": lambda name: crc32(name.encode()) % 360}
    return jinja


class Pages:
    """Every address is relative to the top of the site, which each page names as its base."""

    def __init__(
        self,
        rules: AnyRules,
        catalogue: Catalogue,
        wording: Wording,
        title: str,
        link: Callable[..., str],
        roster: Container[str],
    ) -> None:
        self._jinja = jinja = environment()
        self._at_hand = wording.about(lambda: catalogue).at_hand
        game = rules.title
        jinja.filters |= {"when": wording.when, "moment": datetime.fromisoformat, "sections": sections}
        jinja.globals |= {
            **{name.__name__: name for name in (sheet_page, history_list, list_page, battle_page, record_file)},
            "campaign": title or game,
            "game_name": game,
            "book": catalogue,
            "m": wording.macros,
            "words": lambda event: getattr(wording.macros, type(event).__name__)(event),
            "entries": (listed := cache(partial(entries, catalogue))),
            "entries_named_by": lambda sheet, among: entries_named_by(sheet, among, listed()),
            "link": link,
            "roster": roster,
            "heading": lambda field: heading(field, rules.labels),
            "beasts": lambda: [rules.spawn(kind, kind, catalogue) for kind in catalogue.bestiary],
        }
        jinja.globals["game"] = jinja.get_template(f"{rules.package}.jinja").module
        self._rows: Any = jinja.get_template("rows.jinja").module

    def render(self, template: str, name: str, **values: object) -> str:
        with self._at_hand():
            return self._jinja.get_template(f"pages/{template}.jinja").render(values, path=name)

    def history_row(self, change: Change, edit: Edit) -> str | None:
        with self._at_hand():
            return str(self._rows.change(change, edit)) if edit.shown or edit.before is None else None

    def battle_row(self, battle: Chronicle) -> str:
        with self._at_hand():
            return str(self._rows.battle(battle))
