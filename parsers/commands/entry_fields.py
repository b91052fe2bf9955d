"""A catalogue entry's fields, as a GM types them: "Price: 90" on a line, or "90c, damage 2, inflicts Chill"."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import inspect

from engine.errors import Unclear
from engine.fields import NOTHING, YES_OR_NO, Labels, counted
from engine.names import fold, matches, pick
from parsers.commands.phrases import split
from parsers.commands.usages import AND, DIE

NOTATION = ("effect", "triggers")
PROSE = ("text", "description", "gm", "hit", "success", "miss", "biography", "orders")
DESCRIBING = "a description goes in quotation marks"
SYNONYMS = [
    ("text", "description", "biography", "desc", "about"),
    ("hit", "success"),
    ("triggers", "trigger", "passive"),
    ("effect", "effects"),
    ("bonus", "bonuses"),
    ("orders", "tactics"),
    ("armor", "armour"),
    ("rounds", "round"),
    ("turns", "turn"),
    ("days", "day"),
    ("uses", "use"),
    ("routes", "route", "roads"),
    ("needs", "requires"),
    ("immune", "immune to"),
    ("resists", "resistant to"),
    ("skills", "skill", "gives"),
    ("heal", "heals"),
    ("restore", "restores"),
    ("price", "c", "credits", "gold"),
    ("cost", "costs"),
]
PART = re.compile(r'(?:"[^"]*"|\([^()]*\)|[,.](?=\d)|[^,;.])+[,;.]*')
LABELLED = re.compile(r"(?P<label>[^\W\d][\w ]{0,24}?) ?[:=] ?(?P<value>.*)")
LEAD_IN = re.compile(r"(?:costs?|lasts?|duration|takes)(?: for)?:? (?=\d)", re.I)
AMOUNT = rf"[+-]?(?:{DIE}|\d+(?:,\d{{3}})*)(?: ?[-+×] ?\w+)*"
TRIGGER = re.compile(r"(?:once|when(?:ever)?|(?:each|every) (?:round|turn)|at the|below|on (?!a hit|a miss))\b", re.I)
EACH_ROUND = r"([^:]+) (?:each|every|per|a) round"
GOVERNS = re.compile(r"(?:if|on|for|twice|thrice|otherwise|else)\b", re.I)  # the notation's own colons
# Everyday ways to say a field, each of which counts only for an entry that has that field.
SAYINGS = [
    (r"once (?:a|per|each) (?:battle|fight)", "uses", "1"),
    (r"twice (?:a|per|each) (?:battle|fight)", "uses", "2"),
    (r"(\d+) (?:times|uses) (?:a|per|each) (?:battle|fight)", "uses", r"\1"),
    (r"never misses|always hits|can(?:not|'t) miss", "sure", "yes"),
    (r"(?:hits |on |to )?(?:all enemies|every enemy|each enemy)|aoe", "area", "yes"),
    (r"(?:lasts )?until cured", "rounds", "none"),
    (r"two[- ]handed", "slot", "both hands"),
    (r"([a-z]+ ?[+-]\d+%?)", "bonus", r"\1"),
    (EACH_ROUND, "triggers", r"each round: \1"),
]


@dataclass
class Typed:
    """One field's text."""

    name: str
    text: str
    change: str = ""  # "also" adds to a list, and "no longer" takes from it


@dataclass
class FieldReader:
    fields: Mapping[str, inspect.Type]
    names: Collection[str]  # the catalogue's
    labels: Labels = field(default_factory=dict)
    bonus_words: Mapping[str, str] = field(default_factory=dict)

    def read(self, text: str, old: Mapping[str, Any]) -> dict[str, Any]:
        """The old fields, with what the text changes."""
        values, seen = dict(old), set[str]()
        for typed in self._typed(text):
            name, text = typed.name, typed.text.strip(" ,;" if typed.name in PROSE else " ,;.")
            if fold(text) in NOTHING:
                values.pop(name, None)
                continue
            value, again = self._value(name, text), name in seen
            if name in values and (typed.change or again):
                value = combined(name, values[name], value, less=typed.change == "no longer")
            elif typed.change == "no longer":
                raise Unclear(f"it has no {name} to take from")
            values[name] = value
            seen.add(name)
        return values

    @cached_property
    def spellings(self) -> dict[str, str]:
        spellings = {word: name for group in SYNONYMS for name in group if name in self.fields for word in group}
        spellings |= {fold(word): name for name in self.fields for word in self.labels.get(name, ())}
        return spellings | {name.replace("_", " "): name for name in self.fields} | {name: name for name in self.fields}

    def _typed(self, text: str) -> list[Typed]:
        """A part between commas opens a field, or else goes on with the one before."""
        found: list[Typed] = []
        for line in text.splitlines():
            for place, part in enumerate(PART.findall(line)):
                current = found[-1].name if found else ""
                words = part.strip(" ,;.")
                if opened := list(self._opened(words, current if place else "")) if words else []:
                    opened[-1].text += part[len(part.rstrip(",;.")) :]
                    found += opened
                elif words and not self._goes_on(words, current, new_line=not place):
                    found.append(Typed(self._unlabelled(words), part))
                elif found:
                    found[-1].text += part if place else f"\n{part}"
        return found

    def _opened(self, words: str, current: str) -> Iterator[Typed]:
        change = re.match(r"(?:(also|no longer) )?", words, re.I)
        assert change
        words, how = words[change.end() :], fold(change[1] or "")
        labelled = LABELLED.fullmatch(words)
        if labelled and (name := self.spellings.get(fold(labelled["label"]))):
            yield Typed(name, labelled["value"], how)
        elif current in PROSE or self._is_a_key(current, words):
            return
        elif (lead_in := LEAD_IN.match(words)) and fold(lead_in[0].strip(": ")) not in self.spellings:
            for amount in re.split(AND, words[lead_in.end() :]):
                if amount.isdecimal() and fold(words).startswith("cost"):
                    amount += "c"
                yield from list(self._amount_first(amount)) or [Typed(self._unknown(amount), "")]
        else:
            yield from (
                list(self._amount_first(words))
                or self._label_first(words, how, current in NOTATION)
                or self._saying(words, current)
            )

    def _saying(self, words: str, current: str) -> list[Typed]:
        """Or one of a field's choices, alone: "mecha"."""
        for pattern, name, value in SAYINGS:
            if name in self.fields and (found := re.fullmatch(pattern, words, re.I)):
                return [Typed(name, found.expand(value))]
        if current and self._takes(current, inspect.CollectionType):
            return []
        offered = {name: choices(getattr(kind, "item_type", members(kind)[0])) for name, kind in self.fields.items()}
        return [Typed(name, words) for name in offered if fold(words) in offered[name]][:1]

    def _amount_first(self, words: str) -> Iterator[Typed]:
        """As in "3 PP", "2d6 fire damage" and "+2 Eva"."""
        if not (found := re.fullmatch(rf"({AMOUNT}|[+-]\d+%) ?([^\W\d][\w ]*)", words, re.I)):
            return
        amount, label = found[1], fold(found[2])
        name, signed = self.spellings.get(label), amount[0] in "+-"
        if signed and "bonus" in self.fields and not (name and "effect" in self.fields):
            yield Typed("bonus", words)
        elif name and name not in (*PROSE, *NOTATION) and self._takes(name, inspect.IntType | inspect.StrType):
            yield Typed(name, amount)
        elif label.endswith(" damage") and {"damage", "element"} <= self.fields.keys():
            yield Typed("damage", amount)
            kind = label.removesuffix(" damage")
            yield Typed("type" if kind in choices(self.fields.get("type")) else "element", kind)

    def _label_first(self, words: str, how: str, in_notation: bool) -> list[Typed]:
        """With no colon. "Heal 2" and "inflicts Stun for 2 rounds" could be effects, so the value must be plain."""
        parts = words.split(" ")
        for length in (3, 2, 1):
            if name := self.spellings.get(fold(" ".join(parts[:length]))):
                value = " ".join(parts[length:])
                break
        else:
            return []
        if self._takes(name, inspect.BoolType):
            answer = "no" if how == "no longer" else fold(value or "yes")
            return [Typed(name, answer)] if answer in YES_OR_NO else []
        if value.startswith(("+", "-")) and "bonus" in self.fields and "effect" not in self.fields:
            return []
        if in_notation and self._takes(name, inspect.StrType) and name != "cost":
            return []
        plain = re.fullmatch(rf"{AMOUNT} ?\w*", value, re.I) or matches(value, self.names) or fold(value) in NOTHING
        could_be_an_effect = "effect" in self.fields and name in ("heal", "restore", "inflicts", "grants", "cures")
        return [Typed(name, value, how)] if value and (plain or not could_be_an_effect) else []

    def _is_a_key(self, name: str, words: str) -> bool:
        """As "damage +3" is, after "Bonus: Acc +2"."""
        kind = self.fields.get(name)
        keys = {*choices(kind.key_type), *self.bonus_words} if isinstance(kind, inspect.DictType) else set()
        return fold(re.sub(r"[+-]?\d+", "", words)) in keys and (name != "bonus" or bool(re.search("[+-]", words)))

    def _goes_on(self, words: str, current: str, *, new_line: bool) -> bool:
        labelled = LABELLED.fullmatch(words)
        is_notation = TRIGGER.match(words) or GOVERNS.match(words)
        if current == "orders" or (current in PROSE and not (new_line and (labelled or is_notation))):
            return True
        if labelled and not is_notation and labelled["label"].count(" ") < 2:
            self._unknown(labelled["label"])
        if current in NOTATION:
            return current == "triggers" or not TRIGGER.match(words)
        listing = current and self._takes(current, inspect.CollectionType | inspect.DictType)
        return bool(listing) and not is_notation and not (new_line and "effect" in self.fields)

    def _unlabelled(self, words: str) -> str:
        """Words in quotation marks describe it, and any others say what it does."""
        if words.startswith('"'):
            return self.spellings.get("description") or self._unknown(words)
        name = "triggers" if TRIGGER.match(words) or re.fullmatch(EACH_ROUND, words, re.I) else "effect"
        if name == "triggers" and name not in self.fields:
            raise Unclear(f'"{words[:60]}" acts by itself, as only an ability, a condition or gear can')
        return name if name in self.fields else self._unknown(words)

    def _unknown(self, words: str) -> str:
        known = [name.replace("_", " ") for name in self.fields]
        mend = f"{DESCRIBING.capitalize()}. " if words.count(" ") > 1 else ""
        if near := matches(words.split(" ")[0], known):
            mend = f'Did you mean "{near[0]}"? '
        raise Unclear(f'"{words[:60]}" is none of its fields. {mend}It can have {", ".join(known)}')

    def _takes(self, name: str, wanted: Any) -> bool:
        return any(isinstance(kind, wanted) for kind in members(self.fields[name]))

    def _value(self, name: str, text: str) -> Any:
        if name not in self.fields:
            self._unknown(name)
        if name in PROSE or name in NOTATION:
            return re.sub(r'^"([^"]*)"\.?$', r"\1", text)
        kinds = members(self.fields[name])
        if self._takes(name, inspect.IntType):
            units = "" if name == "cost" else r"(?: ?(?:c|credits|gold|hp|pp|fp|damage|rounds?|turns?|days?))?"
            text = re.sub(rf"(?<=\d),(?=\d{{3}})|(?<=\d){units}$|^\+", "", text, flags=re.I)
            if re.fullmatch(r"-?\d{1,10}", text):
                return int(text)
            if re.search(r"[\d+*/]", text) and self._takes(name, inspect.StrType):
                return text  # a formula, though the field could also hold a list of words
        for kind in kinds:
            match kind:
                case inspect.BoolType():
                    return YES_OR_NO.get(fold(text), text)
                case inspect.CollectionType(item_type=item):
                    lots = (
                        counted(p) if name == "items" and p not in self.names else (p, 1) for p in self._parts(text)
                    )
                    return [self._word(part, item, name) for part, count in lots for _ in range(count)]
                case inspect.DictType(key_type=key):
                    return dict(self._pair(part, key, name) for part in self._parts(text))
        return text if self._takes(name, inspect.IntType) else self._word(text, kinds[0], name)

    def _parts(self, text: str) -> list[str]:
        return split(text, rf"{AND}|[;\n]", self.names)

    def _pair(self, text: str, key: inspect.Type, name: str) -> tuple[str, int | str]:
        """From "+2 Eva", "+25% STR", "ENE 3" or "Crossroads (2 days)". A name alone has 0."""
        if text in self.names:
            return text, 0
        if share := re.search(r"[+-]?\d{1,4}%", text):
            return self._word(text.replace(share[0], "").strip(" :").removeprefix("to "), key, name), share[0]
        amount = re.search(
            r"^[+-]?\d{1,9} (?:days? )?(?:to )?|(?::? \(?(?:in )?[+-]?|[+-])\d{1,9}(?: days?)?\)?$", text, re.I
        )
        if not amount and choices(key):
            raise Unclear(f'{name}: "{text}" has no number')
        rest = text.replace(amount[0], "", 1) if amount else text
        return self._word(rest.removeprefix("to "), key, name), int(re.sub(r"[^\d-]", "", amount[0])) if amount else 0

    def _word(self, text: str, kind: inspect.Type, name: str) -> str:
        """As the game spells it. A name that it lacks is left for the catalogue's own check to report."""
        if words := choices(kind):
            return pick(text, words, name.replace("_", " "), self.bonus_words)
        same = [known for known in self.names if fold(known) == fold(text)]
        near = [known for known in same or matches(text, self.names) if len(known.split()) == len(text.split())]
        return text if text in near or len(near) != 1 else near[0]


def members(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    return kind.types if isinstance(kind, inspect.UnionType) else (kind,)


def choices(kind: inspect.Type | None) -> list[str]:
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else []


def combined(name: str, old: Any, new: Any, *, less: bool) -> Any:
    if less and isinstance(new, list | dict):
        if missing := [part for part in new if part not in old]:
            raise Unclear(f"{missing[0]} is not in its {name}")
        kept = [part for part in old if part not in new]
        return kept if isinstance(old, list) else {key: old[key] for key in kept}
    if isinstance(new, dict):
        return old | new
    if isinstance(new, list):
        return [*([old] if isinstance(old, str) else old), *(part for part in new if part not in old)]
    if name in NOTATION and not less:
        return f"{old}\n{new}"
    raise Unclear(f"it can have only one {name}")
