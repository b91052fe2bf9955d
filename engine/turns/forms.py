"""A player's form: what the rulebook lets it choose, within its ranges, budget and purse."""

import re
from collections.abc import Collection, Iterator, Mapping

from engine.errors import OrderError, Refused, Unclear
from engine.fields import kinds, listed, value_of
from engine.names import either, fold, matches, pick
from engine.shared.corrections import LONGEST_KEEPSAKE, MOST_KEEPSAKES
from engine.turns.catalogue import Catalogue
from engine.turns.characters import Character
from engine.turns.encounters import TurnPlay
from engine.turns.entries import several
from engine.turns.news import PointsLeft, TemplateUsed
from engine.turns.rulebook import Pool, Rulebook, Stat
from engine.turns.sheets import gathered, spread, unglossed
from engine.turns.skills import add_proposal

OWN_GEAR = 'choose from !catalogue. To name a thing, write "Sword (Moonwhisper)". Anything else can go in your Bio'


def register(play: TurnPlay, form: Mapping[str, str], others: list[Character]) -> Character:
    """All else is the same for everybody (B1). Skills that the catalogue lacks become proposals."""
    catalogue, rules, form = play.catalogue, play.catalogue.rules, with_gear_listed(form, play.catalogue)
    asked = gathered(form)
    choices, faults = read_choices(play.game.rules.sheet_type, rules, form)
    left = points_left(rules, choices) if not faults else 0
    if left < 0:
        faults.append(
            f"that takes {(rules.creation.points or 0) - left:g} points, and there are {rules.creation.points}"
        )
    new = [idea for idea in asked["skills"] if not is_catalogued(idea, catalogue.skills, catalogue)]
    props = story_weapons(form, catalogue)
    lists = {table: [thing for thing in asked[table] if thing not in (*new, *props)] for table in ("items", "skills")}
    try:
        chosen = catalogue.make_sheet({"name": form["name"], **lists})
    except OrderError as error:
        raise Refused(*faults, *error.reasons, OWN_GEAR) from None
    if faults := [*faults, *outfit_faults(chosen, catalogue)]:
        raise Refused(*faults)
    for table, names in lists.items():
        names[:0] = lacking(chosen, table, catalogue)
    sheet = catalogue.make_sheet({"name": form["name"], **lists, **choices})
    sheet.keepsakes = [prop[:LONGEST_KEEPSAKE] for prop in props[:MOST_KEEPSAKES]]
    if rules.money:
        sheet.money -= price_of(chosen, catalogue)
    for idea in new:
        add_proposal(sheet, "special" if idea in form.get("specials", "") else "skill", idea)
    if overruled := dict(overrulings(sheet, form, choices, catalogue)):
        play.say(TemplateUsed(sheet.name, overruled))
    if left:
        play.say(PointsLeft(sheet.name, left))
    return sheet


def with_gear_listed(form: Mapping[str, str], catalogue: Catalogue) -> Mapping[str, str]:
    """ "Armor: Flak Vest" names an item, though Armor is also a stat."""
    numbers = {catalogue.rules.field(name) for name, stat in catalogue.rules.stats.items() if not stat.choices}
    worded = {field: text for field, text in form.items() if field in numbers and re.fullmatch(r"\D+", text)}
    gear = {field: text for field, text in worded.items() if is_catalogued(text, catalogue.items, catalogue)}
    rest = {field: text for field, text in form.items() if field not in gear}
    return rest | {"items": "\n".join(filter(None, [form.get("items"), *gear.values()]))} if gear else form


def lacking(sheet: Character, table: str, catalogue: Catalogue) -> list[str]:
    """The items or skills that every new character gets, and that this one has not chosen."""
    free = several(catalogue.rules.creation.starts_with)
    return [name for name in free if name in getattr(catalogue, table) and name not in getattr(sheet, table)]


def read_choices(
    kind: type[Character], rules: Rulebook, form: Mapping[str, str]
) -> tuple[dict[str, object], list[str]]:
    """By field, and every fault."""
    choices: dict[str, object] = {}
    faults = []
    for name, (field, part) in rules.chosen.items():
        typed = (form.get(field) or form.get(rules.field(name), "")).strip()
        words = part.choices if isinstance(part, Stat) else ()
        allowed = f"from {part.range[0]} to {part.range[1]}" if part.range else either(words)
        try:
            if isinstance(part, Stat) and part.start is not None and (not typed or typed.lower() in ("none", "-")):
                choices[field] = part.start
            elif not typed and isinstance(part, Pool) and isinstance(part.size, int):
                choices[field] = part.size
            elif not typed:
                faults.append(f"{name} is missing: it is {allowed}")
            elif not part.range:
                choices[field] = pick(typed if fold(typed) in map(fold, words) else without(name, typed), words, name)
            elif part.range[0] <= (number := value_of(kind, field, typed.split("/")[-1])) <= part.range[1]:
                choices[field] = number
            else:
                raise Unclear
        except Unclear:
            faults.append(f'{name} cannot be "{typed[:40]}": it is {allowed}')
    return choices, faults


def without(label: str, typed: str) -> str:
    """ "B" for "Rank: B-rank", and "Fire" for "Type: Fire type"."""
    return re.sub(rf"(?i)\W*\b{re.escape(label)}\b\W*", " ", typed).strip() or typed


def points_left(rules: Rulebook, choices: Mapping[str, object]) -> float:
    if rules.creation.points is None:
        return 0
    spent = (part.cost * int(str(choices[field])) for field, part in rules.chosen.values() if part.range)
    return round(rules.creation.points - sum(spent), 6)


def price_of(sheet: Character, catalogue: Catalogue) -> int:
    free = several(catalogue.rules.creation.starts_with)
    entries = [*(catalogue.items[name] for name in sheet.items), *sheet.known_skills(catalogue).values()]
    return sum(entry.price or 0 for entry in entries) - sum(
        entry.price or 0 for entry in {e.name: e for e in entries if e.name in free}.values()
    )


def outfit_faults(sheet: Character, catalogue: Catalogue) -> Iterator[str]:
    rules, free = catalogue.rules, several(catalogue.rules.creation.starts_with)
    for table in ("items", "skills"):
        most, count = getattr(rules.creation, table), sum(name not in free for name in getattr(sheet, table))
        if most is not None and count > most:
            yield f"a new character chooses {f'at most {most}' if most else 'none'} of the {table}, and that is {count}"
    if money := rules.money:
        yield from (
            f"{name} is not for sale"
            for name, item in sheet.gear(catalogue).items()
            if item.price is None and name not in free
        )
        if (price := price_of(sheet, catalogue)) > money.start:
            yield f"that costs {price} {money.name}, and a new character has {money.start}"


def overrulings(
    sheet: Character, form: Mapping[str, str], choices: Mapping[str, object], catalogue: Catalogue
) -> Iterator[tuple[str, object]]:
    """The numbers that a form gives in vain."""
    rules = catalogue.rules
    numbers: dict[str, object] = {field: getattr(sheet, field) for field in kinds(type(sheet))}
    numbers |= {rules.field(name): value for name, value in catalogue.shown(sheet).items()}
    numbers |= {rules.size_field(name): size for name, size in catalogue.sizes(sheet).items()}
    for field, number in numbers.items():
        typed = form.get(field, "").split("/")[0].strip().removeprefix("+")
        own = str(getattr(sheet, field, number))
        is_chosen = field in choices or f"max_{field}" in choices
        if type(number) is int and typed not in ("", str(number), own) and not is_chosen:
            yield field, number


def story_weapons(form: Mapping[str, str], catalogue: Catalogue) -> list[str]:
    """In a game that has no weapons, those of a form are only story."""
    if any(catalogue.entry(item).weapon for item in catalogue.items.values()):
        return []
    return [arm for arm in listed(form.get("weapons", "")) if not is_catalogued(arm, catalogue.items, catalogue)]


def is_catalogued(idea: str, entries: Collection[str], catalogue: Catalogue) -> bool:
    known = (unglossed(part, entries, catalogue) for part in spread(idea))
    return all(matches(part, entries, catalogue.aliases) for part in known)
