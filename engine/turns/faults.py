"""All that is wrong with a rulebook and its catalogue, found before anybody plays."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from engine import core
from engine.errors import OrderError
from engine.names import either, fold, matches
from engine.turns.book import BLOWS
from engine.turns.catalogue import LEVELS, TABLES, Catalogue
from engine.turns.entries import BookEntry, Move, several
from engine.turns.options import WITH_A_SKILL, move_for
from engine.turns.orders import Turn
from engine.turns.rulebook import ROLL_AGAIN

Finding = tuple[str, str, str]  # the table, the entry or key, and what is wrong
END_OF_SENTENCE = re.compile(r"[;\n](?![^(]*\))")  # but not within brackets
A_TEST = re.compile(r"\b(if|otherwise|chance)\b|(\d\+?|heads|tails) ?:")  # or a row of a table


def catalogue_faults(catalogue: Catalogue) -> Iterator[Finding]:
    if faults := [*notation_faults(catalogue), *name_faults(catalogue)]:
        yield from faults
    else:
        yield from trial_faults(catalogue)


def check_tactics(tactics: Turn, catalogue: Catalogue) -> None:
    for test in filter(None, (action.when for action in tactics)):
        core.test(test, catalogue.book.vocabulary)


def refusal(work: Callable[[], object]) -> Iterator[str]:
    try:
        work()
    except OrderError as error:
        yield str(error)


def entries(catalogue: Catalogue) -> Iterator[tuple[str, BookEntry]]:
    yield from (("actions", move) for move in catalogue.rules.actions.values())
    yield from ((table, catalogue.entry(entry)) for table in TABLES for entry in getattr(catalogue, table).values())


def notation_faults(catalogue: Catalogue) -> Iterator[Finding]:
    book, rules = catalogue.book, catalogue.rules
    for table, key, compile in book.notation_of_the_rules():
        yield from ((table, key, fault) for fault in refusal(compile))
    if rules.experience:
        levels = partial(core.formula, str(rules.experience.next_level), LEVELS)
        yield from (("experience", "next_level", fault) for fault in refusal(levels))
    for table, entry in entries(catalogue):
        yield from ((table, entry.name, fault) for fault in entry_faults(entry, catalogue))


def entry_faults(entry: BookEntry, catalogue: Catalogue) -> Iterator[str]:
    book, rules = catalogue.book, catalogue.rules
    for field, compile in book.notation(entry):
        yield from (f"{field}: {fault}" for fault in refusal(compile))
    if str(entry.cost).isdecimal() and int(str(entry.cost)) and len(rules.all_pools) == 1:
        yield f'cost: say what it costs, as in "{entry.cost} {rules.health}"'
    for field in ("success", "miss"):
        yield from (f"{field}: {fault}" for fault in refusal(partial(core.check_words, getattr(entry, field))))
    for name, value in entry.values.items():
        if isinstance(value, tuple) and not isinstance(rules.values.get(name, value), tuple):
            yield f"{name}: in this game that is a number or a formula, such as 1d6"
    sizes = [form.format(name) for name, pool in rules.pools.items() if pool.limited for form in ("{}", "max {}")]
    known = {
        "bonus": [name for name in (*rules.stats, *rules.derived, *sizes) if name not in rules.labels],
        "weak_to": [core.ALL, *book.elements],
        "resists": [core.ALL, *book.elements],
        "immune": [*dict.fromkeys([core.ALL, *book.elements, *book.conditions])],
        "skills": [*book.skills],
        "action": [name for name, move in rules.actions.items() if move.like in WITH_A_SKILL],
    }
    for field, names in known.items():
        for name in entry.bonus if field == "bonus" else several(getattr(entry, field)):
            if name not in names:
                yield f"{field}: {unknown(name, names)}"
    is_skill = entry.name in catalogue.skills and not isinstance(entry, Move) and not book.deals_own_damage
    only_has_values = is_skill and entry.values and not (entry.action or entry.effect)
    if only_has_values and (move := move_for(book, entry)) and not move.effect:
        yield 'it does nothing. Give it an effect, or add like = "cast" to the action that works with its values'
    if isinstance(entry, Move) and entry.unarmed and entry.unarmed not in rules.actions:
        yield f"unarmed: {unknown(entry.unarmed, [*rules.actions])}"
    if isinstance(entry, Move) and entry.like in BLOWS and not entry.effect:
        yield 'it does nothing. Give it an effect, such as effect = "deal 1d6"'


def unknown(name: str, names: list[str]) -> str:
    near = matches(name, names)
    return f'"{name}" is not known. ' + (
        f'Did you mean "{near[0]}"?' if near else f"It can be {either(names)}." if names else ""
    )


def name_faults(catalogue: Catalogue) -> Iterator[Finding]:
    rules = catalogue.rules
    for name in several(rules.creation.starts_with):
        if name not in catalogue.items and name not in catalogue.skills:
            yield "creation", "starts_with", unknown(name, [*catalogue.items, *catalogue.skills])
    growing = [name for name, stat in rules.stats.items() if isinstance(stat.default, int)]
    growing += [name for name, pool in rules.all_pools.items() if not isinstance(pool.size, str)]
    formulas = [*rules.derived, *(name for name, pool in rules.pools.items() if isinstance(pool.size, str))]
    for level, gains in catalogue.levels.items():
        if level != "default" and not level.isdecimal():
            yield "levels", level, 'a level is a number, or "default"'
        if not rules.experience:
            yield "levels", level, "the rulebook has no [experience]"
        for name in (name for name in gains if fold(name) not in map(fold, growing)):
            worked_out = f'{name} comes from a formula. To make it grow, add something like "+ 3 x Level" to that'
            yield "levels", level, worked_out if fold(name) in map(fold, formulas) else unknown(name, growing)
    if rules.turns.ties == ROLL_AGAIN and "d" not in rules.turns.order.lower():
        yield "turns", "ties", "the order has no dice to roll again"
    if rules.turns.simultaneous and not rules.together:
        yield "turns", "simultaneous", 'that needs pace = "together"'
    if (points := rules.creation.points) is not None:
        least = sum(part.cost * part.range[0] for _, part in rules.chosen.values() if part.range)
        if least > points or not any(part.range for _, part in rules.chosen.values()):
            problem = (
                f"the lowest stats already take {least:g}" if least else "no stat has a range, such as STR = [1, 5]"
            )
            yield "creation", "points", problem


def trial_faults(catalogue: Catalogue) -> Iterator[Finding]:
    """What shows only when values are worked out, such as two that are made of each other."""
    rules = catalogue.rules
    for fault in refusal(lambda: catalogue.shown(catalogue.make_sheet({"name": "Anybody"}))):
        yield "derived", next(iter(rules.derived), ""), fault
    attack = catalogue.book.plain_attack
    for table, entry in entries(catalogue):
        is_the_attack = entry is attack or (table == "items" and entry.weapon)
        if is_the_attack and not catalogue.book.deals_own_damage and always_strikes(entry, catalogue):
            mend = 'For two blows, use "twice:" in the action. Or give it a test, as in "25% chance to strike"'
            yield table, entry.name, f'effect: "strike" is this very attack, so it would never end. {mend}'


def always_strikes(entry: BookEntry, catalogue: Catalogue) -> bool:
    untested = (sentence for sentence in END_OF_SENTENCE.split(entry.effect.lower()) if not A_TEST.search(sentence))
    return any("strike" in sentence for sentence in untested) and "strike" in catalogue.book.mentions(entry)
