"""A character. Its rulebook adds a field for each stat and pool, so forms, `!set` and spreadsheets need no more."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

import msgspec
from msgspec import Meta

from engine.fields import Labels, kinds
from engine.names import slug
from engine.turns.entries import Bonus, Entry, Tables, Value, several
from engine.turns.orders import Turn
from engine.turns.rulebook import LEVEL, XP, Rulebook
from engine.values import Amount, Positive, Sheet

Points = Annotated[int, Meta(ge=0, le=1000)]  # of one turn
LABELS: Labels = {
    "items": ("Items", "item", "equipment", "gear", "inventory"),
    "weapons": ("Weapons", "weapon", "weapon(s)", "weapon of choice"),
    "skills": ("Skills", "skill", "abilities", "skills and magic", "skills/magic", "skills/spells"),
    "spells": ("Spells", "spell", "magic", "powers", "power", "moves", "move", "techniques"),
    "specials": ("Specials", "special", "special move", "special moves", "special attack", "special attacks"),
    "conditions": ("Conditions", "condition"),
}
HIT_POINTS = ("HP", "hit points", "hitpoints", "health")
EXPERIENCE: Labels = {
    "xp": (XP, "exp", "experience", "experience points", "spendable xp"),
    "lifetime_xp": ("Lifetime XP", "total xp", "lifetime experience", "total experience"),
}


class Character(Sheet, kw_only=True):
    quiet: ClassVar[tuple[str, ...]] = ("proposed", "own_skills", "nicknames")

    tactics: Turn | None = None
    hp: Amount = 0  # the first pool, whatever it is called
    items: list[str] = []
    skills: list[str] = []
    conditions: list[str] = []
    own_skills: dict[str, Entry] = {}  # proposed by the player, on the terms that the GM allowed
    proposed: dict[str, str] = {}
    dead: bool = False
    nicknames: dict[str, str] = {}  # Moonwhisper -> Sword

    if TYPE_CHECKING:  # in a game that has them
        xp: int = 0  # what can be spent (B12)
        lifetime_xp: int = 0
        unspent_points: int = 0
        money: int = 0

    @property
    def lifeless(self) -> bool:
        return self.dead or self.dying

    def published(self) -> Self:
        return msgspec.structs.replace(self, proposed={})

    def values(self, rules: Rulebook) -> dict[str, Value]:
        stats = ((name, stat, getattr(self, rules.field(name))) for name, stat in rules.stats.items())
        return {LEVEL: self.level} | {name: several(value) if stat.choices else value for name, stat, value in stats}

    # What has since left the catalogue stays on the sheet, and does nothing.

    def gear(self, catalogue: Tables) -> dict[str, Any]:
        return {name: catalogue.items[name] for name in self.items if name in catalogue.items}

    def known_skills(self, catalogue: Tables) -> dict[str, Any]:
        return {name: catalogue.skills[name] for name in self.skills if name in catalogue.skills} | self.own_skills

    def gain(self, field: str, amount: int) -> None:
        """As much as the field can hold."""
        most = getattr(msgspec.inspect.type_info(kinds(type(self))[field]), "le", None) or 1_000_000
        setattr(self, field, min(getattr(self, field) + amount, most))


def own_fields(rules: Rulebook) -> Iterator[tuple[str, Any, Any]]:
    """Each that a rulebook adds to a sheet, its type, and its value at the start. None is left to a formula."""
    for name, pool in rules.all_pools.items():
        size = pool.size if isinstance(pool.size, int) else pool.range[0] if pool.range else None
        if name != rules.points:
            yield rules.field(name), Amount, (size or 0) if pool.start is None else pool.start
        if pool.limited:
            kind: Any = Points if name == rules.points else Positive if name == rules.health else Amount
            yield rules.size_field(name), (kind | None) if size is None else kind, size
    for name, stat in rules.stats.items():
        kind = Literal[(*stat.choices, "")] if stat.choices else str if isinstance(stat.default, str) else Bonus
        yield rules.field(name), kind, stat.default
    for name in map(slug, several(rules.retired)):
        yield from ((field, Any, None) for field in (name, f"max_{name}"))
    if rules.experience:
        yield "lifetime_xp", Amount, 0
        if rules.experience.points:
            yield "unspent_points", Amount, 0


def labels_of(rules: Rulebook) -> Labels:
    """The rulebook's own names come last, so that its Magic is a stat and no list of spells."""
    labels = dict(EXPERIENCE if rules.experience else {})
    for name, pool in rules.all_pools.items():
        field = rules.field(name)
        names = (name, *several(pool.also), *(HIT_POINTS if name == rules.health else labels.get(field, ())))
        labels[field] = (*dict.fromkeys(names), f"current {name}")
        if pool.limited:
            sizes = tuple(form.format(one) for one in names for form in ("Max {}", "maximum {}", "{} max"))
            labels[rules.size_field(name)] = (*labels[field], *sizes) if name == rules.points else sizes
    labels |= {rules.field(name): (name, *several(stat.also)) for name, stat in rules.stats.items()}
    taken = {name.casefold() for name in (*rules.stats, *rules.pools)}
    usual = {field: tuple(word for word in words if word.casefold() not in taken) for field, words in LABELS.items()}
    casting = [name for name, move in rules.actions.items() if move.like == "cast" and name not in ("cast", *taken)]
    usual["skills"] += tuple(form for name in casting for form in (name, f"{name}s") if form not in usual["spells"])
    return {field: words for field, words in usual.items() if field not in labels} | labels
