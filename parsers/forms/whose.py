"""Which part of a form is about its one character, and not about the player, a pet or a second character."""

from dataclasses import replace

from engine.names import fold, words
from parsers.forms.labels import (
    CHARACTER,
    FREE,
    HEADINGS,
    PLAYER,
    THE_CHARACTER,
    UNKNOWN,
    label_words,
)
from parsers.forms.layout import Labelled
from parsers.forms.posted import PostedForm


def name_in(entries: list[Labelled]) -> Labelled | None:
    return next((entry for entry in entries if entry.pair.field == "name" and entry.values), None)


def counts(entry: Labelled) -> bool:
    """Whether it fills a field of the game's."""
    return entry.pair.field not in (*FREE, *HEADINGS, "name") and bool(entry.values)


def is_the_characters(entry: Labelled) -> bool:
    return entry.pair.field == CHARACTER or not THE_CHARACTER.isdisjoint(label_words(entry.pair.label))


def without_the_player(entries: list[Labelled], form: PostedForm) -> list[Labelled]:
    """A part about the player runs from its heading to whatever must be the character's."""
    kept: list[Labelled] = []
    part: list[Labelled] | None = None
    for entry in entries:
        is_a_second_name = part and name_in(part) and name_in([entry])
        if entry.pair.field == PLAYER:
            part = []
        elif part is not None and (is_the_characters(entry) or entry.pair.is_list or is_a_second_name):
            part = None
        (kept if part is None else part).append(entry)
    if name_in(entries) and not name_in(kept) and not any(map(is_the_characters, kept)):
        return entries  # the heading only said that the post is out of character
    form.remarks.about_player = any(entry.values for entry in entries if entry not in kept)
    return kept


def one_character(entries: list[Labelled], form: PostedForm) -> list[Labelled]:
    own, others = with_named_things(*parted_at_names(entries))
    has_substance = any(counts(entry) or entry.pair.field == "biography" for entry in own)
    if others and not has_substance and not any(map(is_the_characters, own[:-1])):
        if is_the_characters(others[0][0]) or own[-1].pair.field == CHARACTER:
            form.remarks.about_player, (own, *others) = True, others
        elif any(map(counts, others[0])):
            return own + others[0]  # which names the clash
    form.remarks.other_names = [part[0].values[0][:60] for part in others]
    return own


def parted_at_names(entries: list[Labelled]) -> list[list[Labelled]]:
    """Each further Name begins another's form, unless it is the same name."""
    parts: list[list[Labelled]] = [[]]
    for entry in entries:
        earlier = name_in([entry]) and name_in(parts[-1])
        if earlier and fold(entry.pair.label) == "character" and entry.values[0][0].islower():
            entry.pair = replace(entry.pair, field=UNKNOWN)  # "Character: shy"
        elif earlier and not is_restated(entry.values[0], earlier.values[0], parts[-1]):
            parts.append([])
        parts[-1].append(entry)
    return parts


def with_named_things(own: list[Labelled], *parts: list[Labelled]) -> tuple[list[Labelled], list[list[Labelled]]]:
    """A Name under "Weapons" is a weapon's. Gives the character's part with those, and the parts that are left."""
    others, open_list = list(parts), None
    while others:
        open_list = own[-1].pair if own[-1].pair.is_list and not own[-1].values else open_list
        said = {fold(entry.pair.label) for entry in own if entry.values and not entry.pair.is_prose}
        if not open_list or any(fold(entry.pair.label) in said for entry in others[0][1:]):
            break
        thing, *rest = others.pop(0)
        own += [replace(thing, pair=replace(thing.pair, field=open_list.field)), *rest]
        open_list = None if any(map(counts, rest)) else open_list
    return own, others


def is_restated(name: str, earlier: str, between: list[Labelled]) -> bool:
    """Right below "Mira" stands her full name. Further down, "Mira Junior" is somebody else."""
    return fold(name) == fold(earlier) or (is_same_name(name, earlier) and not any(map(counts, between)))


def is_same_name(one: str, other: str) -> bool:
    shorter, longer = sorted((set(words(one)), set(words(other))), key=len)
    return shorter <= longer
