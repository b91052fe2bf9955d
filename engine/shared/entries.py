"""Changing the catalogue of a running game, so that nothing in play is left without what it needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct, ValidationError, json
from msgspec.structs import replace

from engine.dice import digest
from engine.errors import Fault, OrderError, Refused, Unclear
from engine.journal import Change, Edit
from engine.ledger import document, texts_in
from engine.names import fold, matches
from engine.overlay import BESTIARY, ForumEntry, entries_of, entry_key, fields_of
from engine.play import AnyPlay
from engine.shared.lookup import known_names
from engine.shared.secrets import come_to_light, names_in, names_on
from engine.values import LONGEST_NAME, Catalogue

MOST_ENTRIES = 2000
MOST_REASONS = 8
NAMED_FOR_ANOTHER = ("recipes", "elements")  # as the element poison is for the condition
IN_PRIVATE = "something that is still hidden needs it as it is, so send the command in private"


class EntryShown(Struct, frozen=True):
    table: str
    name: str
    catalogue: Any  # one that has it
    entry: Any  # a sheet, if it is of the bestiary


class EntryWritten(Struct, frozen=True):
    shown: EntryShown
    new: bool
    hidden: bool
    revealed: list[str]


class EntryRemoved(Struct, frozen=True):
    name: str


class EntriesRevealed(Struct, frozen=True):
    shown: EntryShown
    others: list[str]


class EntryHistory(Struct, frozen=True):
    name: str  # none for the whole catalogue
    changes: list[tuple[Change, Edit]]


def shown(play: AnyPlay, catalogue: Catalogue, table: str, name: str) -> EntryShown:
    entry = play.game.rules.spawn(name, name, catalogue) if table == BESTIARY else getattr(catalogue, table)[name]
    return EntryShown(table, name, catalogue, entry)


def means_an_entry(play: AnyPlay, text: str) -> bool:
    """Rather than a character."""
    characters = known_names(play, text)
    best = matches(text, {*characters, *(name for _, name in entries_of(play.catalogue))})
    return bool(best) and set(best).isdisjoint(characters)


def find_entry(play: AnyPlay, text: str, tables: tuple[str, ...] = ()) -> tuple[str, str]:
    """Its table and name. Of an item and its recipe, the item is meant."""
    known = [(table, name) for table, name in entries_of(play.catalogue) if not tables or table in tables]
    name = play.pick(text, {name for _, name in known}, "catalogue entry")
    homes = [table for table, other in known if other == name]
    if len(own := [table for table in homes if table not in NAMED_FOR_ANOTHER] or homes) > 1:
        raise Unclear(f"{name} is among the {' and the '.join(own)}, so put its kind before its name")
    return own[0], name


def check_name(play: AnyPlay, catalogue: Catalogue, table: str, name: str) -> None:
    """Commands go by the name alone, so two kinds of thing cannot share one."""
    if len(name) > LONGEST_NAME or not any(letter.isalpha() for letter in name):
        raise Unclear(f"an entry needs a name of at most {LONGEST_NAME} letters, and then a colon")
    for home, other in entries_of(catalogue):
        if fold(other) == fold(name) and (home == table or not {home, table} & {*NAMED_FOR_ANOTHER}):
            mend = (f"!change {other}: FIELD VALUE",) if play.origin.gm and home == table else ()
            raise Refused(f"{other} is already among the {home}, so this needs another name", options=mend)
    if table == BESTIARY and fold(name) in map(fold, play.game.sheets):
        raise Refused(f"a character is called {name}")
    if len(play.game.overlay.entries) >= MOST_ENTRIES:
        raise Refused(f"at most {MOST_ENTRIES:,} entries can be made from the forum: move some to a catalogue file")


def faults_of(play: AnyPlay, catalogue: Catalogue) -> list[tuple[str, str, str]]:
    faults = list(play.game.rules.catalogue_faults(catalogue))
    for name in catalogue.bestiary:
        try:
            play.game.rules.spawn(name, name, catalogue)
        except OrderError as error:
            faults += [(BESTIARY, name, reason) for reason in error.reasons]
    return faults


def check_faults(play: AnyPlay, catalogue: Catalogue, subject: str, *, removing: bool = False) -> None:
    """`subject` is the key of the entry that is being written."""
    faults = faults_of(play, catalogue)
    if own := [fault.rstrip(".") for table, name, fault in faults if entry_key(table, name) == subject]:
        raise Unclear(*own)
    hidden = set() if play.origin.in_confidence else {entry.key for entry in play.game.overlay.secrets}

    def reason(table: str, name: str, fault: str) -> str:
        if entry_key(table, name) in hidden:
            return IN_PRIVATE
        return f"{name}, among the {table}, " + ("needs it" if removing else f"would be left faulty: {fault}")

    if faults:
        raise Refused(*list(dict.fromkeys(reason(*fault) for fault in faults))[:MOST_REASONS])


def check_files(play: AnyPlay) -> None:
    """Whenever the files have changed: they must still have all that the forum's entries need."""
    game = play.game
    if not game.overlay.entries or (files := digest(json.encode(game.from_files).decode())) == game.progress.files:
        return
    try:
        faults = [f"{name}: {fault}" for _, name, fault in faults_of(play, game.catalogue)]
    except ValidationError as error:
        faults = [str(error)]
    if faults:
        remedy = "Put the files back as they were, and first !change or !delete those entries."
        raise Fault("\n".join(["The catalogue's files no longer fit what was made from the forum.", *faults, remedy]))
    game.progress.files = files


def holders(play: AnyPlay, name: str) -> Iterator[str]:
    game = play.game
    for sheet in game.sheets.values():
        if name in names_on(sheet):
            secret = sheet.hidden and not play.origin.in_confidence
            yield IN_PRIVATE if secret else f"{name} is on {sheet.name}'s sheet: first use !take or !set"
    for battle in game.battles.values():
        if name in battle.spawned or any(name in names_on(fighter) for fighter in battle.spawned.values()):
            yield f"{name} is in battle {battle.number}"
    for table, kind in game.rules.ledgers.items():
        for key, value in game.ledger(table, kind).items():
            if name in texts_in([key, document(value)]):
                where = f"{table} ({key})" if play.origin.in_confidence else table
                yield f"{name} is still in play among the {where}"


@contextmanager
def vetted(play: AnyPlay, subject: str = "") -> Iterator[None]:
    """Refuse what the block does to the catalogue if it would break an entry, strand a sheet or alter a battle."""
    game, before = play.game, play.game.catalogue

    def fights() -> dict[int, object]:
        return {b.number: document(game.rules.fought_with(play, b)) for b in game.battles.values()}

    fought_with = fights()
    yield
    after = game.catalogue
    removed = {name for table, name in entries_of(before) if name not in getattr(after, table)}
    if held := [reason for name in sorted(removed) for reason in holders(play, name)]:
        raise Refused(*list(dict.fromkeys(held))[:MOST_REASONS])
    check_faults(play, after, subject, removing=bool(removed))
    for number, setup in fights().items():
        if setup != fought_with.get(number, setup):
            raise Refused(f"that would alter battle {number}, which is open: do it once the battle is over")
    changed = {n for table, n in entries_of(after) if getattr(after, table)[n] != getattr(before, table).get(n)}
    for sheet in game.sheets.values():
        if not changed.isdisjoint(names_on(sheet)):
            game.rules.refit(play, sheet, before)


def write(play: AnyPlay, entry: ForumEntry) -> list[str]:
    """Gives the hidden entries that come to light, since a public one now needs them."""
    with vetted(play, entry.key):
        play.game.overlay.write(entry)
    return [] if entry.hidden else come_to_light(play.game, names_in(play.game, entry))


def put(play: AnyPlay, table: str, name: str, fields: dict[str, Any] | None) -> None:
    """What was public stays so, wherever it is changed."""
    game = play.game
    new = name not in getattr(game.catalogue, table)
    earlier = game.overlay.entries.get(entry_key(table, name))
    hidden = play.origin.private and (earlier.hidden if earlier else new)
    revealed = write(play, ForumEntry(table, name, fields, hidden))
    if fields is None:
        play.say(EntryRemoved(name))
    else:
        play.say(EntryWritten(shown(play, game.catalogue, table, name), new, hidden, revealed))


def reveal(play: AnyPlay, text: str) -> None:
    table, name = find_entry(play, text)
    if not (revealed := come_to_light(play.game, [name])):
        raise Refused(f"{name} is not hidden")
    others = [other for other in revealed if other != name]
    play.tell(
        play.origin.thread or play.origin.reply_to,
        EntriesRevealed(shown(play, play.game.catalogue, table, name), others),
    )


def history(play: AnyPlay, table: str, name: str) -> Iterator[tuple[Change, Edit]]:
    """Of one entry or of all, newest first. What was done to one while it was hidden stays private."""
    key, trusted = name and entry_key(table, name), play.origin.in_confidence
    hidden = {entry.key for entry in play.game.overlay.secrets}
    from_files = play.game.from_files
    for change in play.game.changes(key or "entries"):
        for edit in (edit for edit in change.edits if edit.name and key in ("", edit.key)):
            was_hidden = (edit.before or {}).get("hidden")
            if edit.before is None and edit.name in getattr(from_files, home := edit.key.partition("\n")[0]):
                edit = replace(edit, before={"fields": fields_of(from_files, home, edit.name)})
            if trusted:
                yield change, edit
            elif edit.key not in hidden and not (was_hidden and edit.after is None):
                yield change.in_public(), replace(edit, before=None) if was_hidden else edit
            if was_hidden:
                hidden.add(edit.key)
