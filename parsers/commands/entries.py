"""The commands that hold a catalogue entry."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, get_args

import msgspec
from msgspec import inspect

from engine.commands import Commands, Lines
from engine.errors import Unclear
from engine.names import fold
from engine.overlay import BESTIARY, entries_of, entry_types, fields_of
from engine.play import AnyPlay
from engine.shared import entries, proposals
from engine.values import UNLISTED, Catalogue, Sheet
from parsers.commands.entry_fields import DESCRIBING, PROSE, FieldReader
from parsers.explaining import explain
from parsers.reading import with_tactics
from parsers.text import with_plain_dice, without_markup

LONGEST_ENTRY = 4000
# What a GM calls an entry, and the tables that it may go in. The first that the game has, and that fits it, is taken.
KINDS = {
    "item|weapon|armor|armour": ("items",),
    "skill|spell|technique|special": ("skills",),
    "power": ("skills", "abilities"),
    "ability|trait": ("abilities", "skills"),
    "weakness": ("weaknesses",),
    "condition|form|status": ("conditions",),
    "element": ("elements",),
    "enemy|monster|creature|boss": (BESTIARY,),
    "place|shop|town": ("places",),
    "vehicle weapon|armament": ("armaments",),
    "vehicle": ("vehicles",),
    "fitting": ("fittings",),
    "training": ("trainings",),
    "knowledge": ("knowledge",),
    "recipe": ("recipes",),
}
NAME_END = re.compile(r" ?[:,\n] ?| [-–—] ")
Proposable = Literal[
    "power", "skill", "spell", "technique", "ability", "weakness", "item", "weapon", "condition", "form"
]

command = Commands()


def tidied(text: str) -> str:
    if len(text) > LONGEST_ENTRY:
        raise Unclear(f"an entry has at most {LONGEST_ENTRY:,} characters")
    return "\n".join(without_markup(with_plain_dice(line)) for line in text.splitlines())


def kinds_of(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    known = entry_types(type(catalogue))
    kinds = {words: tuple(table for table in tables if table in known) for words, tables in KINDS.items()}
    return {words: tables for words, tables in kinds.items() if tables}


def after_kind(catalogue: Catalogue, text: str) -> tuple[tuple[str, ...], str]:
    """The tables that its first word stands for, if any, and the rest."""
    for words, tables in kinds_of(catalogue).items():
        if found := re.match(rf"(?:an? |the )?(?:{words})(?::? (?:called |named )?|:?\n|$)", text, re.I):
            return tables, text[found.end() :]
    return (), text


def after_name(text: str) -> tuple[str, str]:
    name, *rest = NAME_END.split(re.sub(r"^\s*name: ?", "", text, flags=re.I).strip(), maxsplit=1)
    return name.strip('" '), "".join(rest)


def reader_of(play: AnyPlay, catalogue: Catalogue, table: str) -> FieldReader:
    rules, names = play.game.rules, sorted({name for _, name in entries_of(catalogue)})
    kind = inspect.type_info(rules.sheet_type if table == BESTIARY else entry_types(type(catalogue))[table])
    assert isinstance(kind, inspect.StructType)
    unwritten = {"name", "status", "owner_name", "away_until", *rules.sheet_type.quiet, *UNLISTED} - {"orders"}
    fields = {field.encode_name: field.type for field in kind.fields if field.name not in unwritten}
    return FieldReader(fields, names, rules.labels if table == BESTIARY else {}, rules.modifiable)


def read_entry(play: AnyPlay, catalogue: Catalogue, table: str, name: str, text: str) -> dict[str, Any]:
    """Its fields: those that it has, if any, with what the text changes."""
    reader = reader_of(play, catalogue, table)
    if stray := next((word for word in re.findall(r" (\w+) \d", name) if fold(word) in reader.spellings), None):
        raise Unclear(f'put a colon after the name, before "{stray}"')
    fields = reader.read(text, fields_of(catalogue, table, name) if name in getattr(catalogue, table) else {})
    if table == BESTIARY:
        return with_tactics(play.game.rules, name, without(fields, "tactics"), catalogue)
    try:
        msgspec.convert({**fields, "name": name}, kind := entry_types(type(catalogue))[table])
    except msgspec.ValidationError as error:
        raise Unclear(re.sub(r', not text in "quotes"|\.$', "", explain(error, kind))) from None
    return fields


def read_new(play: AnyPlay, catalogue: Catalogue, text: str) -> tuple[str, str, dict[str, Any]]:
    """Its table, name and fields."""
    tables, text = after_kind(catalogue, tidied(text))
    if not tables:
        kinds = ", ".join(words.split("|")[0] for words in kinds_of(catalogue))
        raise Unclear(f"begin with its kind, which is one of {kinds}", options=("!new item Rope: price 5",))
    name, text = after_name(text)
    faults = []
    for table in tables:
        entries.check_name(play, play.catalogue, table, name)
        without_it = msgspec.structs.replace(catalogue, **{table: without(getattr(catalogue, table), name)})
        try:
            return table, name, read_entry(play, without_it, table, name, text)
        except Unclear as fault:
            faults.append(fault)
    raise faults[0]


def without(table: dict[str, Any], name: str) -> dict[str, Any]:
    return {other: entry for other, entry in table.items() if other != name}


def read_known(play: AnyPlay, text: str) -> tuple[str, str, str]:
    """Its table and name, and the rest. Its kind may stand first, and the colon may be left out."""
    names = sorted((name for _, name in entries_of(play.catalogue)), key=len, reverse=True)

    def leading_name(text: str) -> str | None:
        return next((name for name in names if re.match(rf"{re.escape(name)}(?!\w)", text, re.I)), None)

    tables, text = ((), text) if leading_name(text) else after_kind(play.catalogue, text)
    name, rest = after_name(text)
    if (known := leading_name(text)) and re.search(r"\d| (?:also|no longer|sells) ", name[len(known) :]):
        name, rest = known, text[len(known) :].strip()
    return *entries.find_entry(play, name, tables), rest


@contextmanager
def perhaps_story(fields: dict[str, Any]) -> Iterator[None]:
    """An effect that cannot be read, and has no number in it, may have been meant as a description."""
    try:
        yield
    except Unclear as fault:
        if re.search(r"^$|\d", fields.get("effect", "")):
            raise
        raise Unclear(*fault.reasons, DESCRIBING) from None


@command("new|create ENTRY", access="gm")
def new(play: AnyPlay, entry: Lines) -> None:
    """Add to the catalogue, as in "!new item Frost Spear: price 90, damage 2". One made in private stays hidden."""
    table, name, fields = read_new(play, play.catalogue, entry)
    entries.check_name(play, play.game.catalogue, table, name)
    with perhaps_story(fields):
        entries.put(play, table, name, fields)


@command("change ENTRY", access="gm")
def change(play: AnyPlay, entry: Lines) -> None:
    """Change some of an entry's fields, as in "!change Crossroads: also sells Frost Spear". "none" clears one."""
    table, name, text = read_known(play, tidied(entry))
    if not text:
        raise Unclear("say what changes", options=(f"!change {name}: FIELD VALUE",))
    entries.put(play, table, name, read_entry(play, play.catalogue, table, name, text))


@command("delete ENTRY", access="gm")
def delete(play: AnyPlay, entry: str) -> None:
    """Take an entry out of the catalogue, if nothing needs it."""
    table, name, rest = read_known(play, entry)
    if rest:
        raise Unclear("one command deletes one whole entry", options=(f"!delete {name}", f"!change {name}: {rest}"))
    entries.put(play, table, name, None)


@command("propose|suggest [a|an] [new] KIND ENTRY")
def propose(play: AnyPlay, me: Sheet, kind: Proposable, entry: Lines) -> None:
    """Ask the GM for a power of your own, as in "propose skill Ice Lance: 2d6 ice damage, 3 PP"."""
    # A game may have a command of its own that takes a plain idea, for the GM to put numbers to.
    own = (known for known in play.game.rules.commands if known.verb == "propose")
    for_ideas = next((known for known in own if kind in get_args(known.parameters["kind"])), None)
    try:
        table, name, fields = read_new(play, proposals.with_waiting(play, me), f"{kind} {entry}")
        if not for_ideas or fields.keys() - {*PROSE}:
            with perhaps_story(fields):
                proposals.propose(play, me, table, name, fields)
            return
    except Unclear as fault:
        if not for_ideas or "▸" in str(fault):  # a slip in a formula is no idea
            raise
    for_ideas.run(play, me, kind, entry.partition("\n")[0])
