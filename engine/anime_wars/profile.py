"""What a sheet comes to with its gear, traits and conditions counted in."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from engine import values
from engine.anime_wars.catalogue import (
    STAT_OF,
    STATS,
    Bonuses,
    Catalogue,
    DamageType,
    Effect,
    Item,
    Modifier,
    Stat,
    Trait,
)

Score = Annotated[int, Meta(ge=0, le=1003)]

LEAST_EVASION = 3
FISTS = Item(name="", damage=0)


class Blow(Struct, frozen=True):
    """One attack's numbers, before the dice and the moment."""

    name: str
    acc: int
    type: DamageType = "physical"
    stat: str = ""
    score: int = 0
    damage: int | None = None  # none: it only inflicts a condition
    element: str = ""
    entry: Effect = FISTS

    def __str__(self) -> str:
        entry = self.entry
        if self.damage is None or entry.damage is None:
            return entry.inflicts or "by its effect"
        dice = f" + {entry.damage}" if isinstance(entry.damage, str) else ""
        return " ".join(filter(None, [f"{self.score + self.damage}{dice} + 1d4", self.element, self.type]))


class Makeup(values.Sheet, kw_only=True):
    """The part of a sheet that its profile follows from."""

    bod: Score = 1
    fig: Score = 1
    min: Score = 1
    ene: Score = 1
    cha: Score = 1
    mec: Score = 1
    equipped: list[str] = []
    skills: list[str] = []
    abilities: list[str] = []
    weaknesses: list[str] = []
    trainings: list[str] = []
    knowledge: list[str] = []
    conditions: list[str] = []
    effects: dict[str, Bonuses] = {}  # what the GM has said that an ability of the player's own does (A2)

    def natural(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score


def traits(sheet: Makeup, catalogue: Catalogue) -> list[Trait | Item]:
    tables = (
        (sheet.abilities, catalogue.abilities),
        (sheet.weaknesses, catalogue.weaknesses),
        (sheet.trainings, catalogue.trainings),
        (sheet.knowledge, catalogue.knowledge),
        (sheet.conditions, catalogue.conditions),
        (sheet.equipped, catalogue.items),
    )
    return [table[name] for names, table in tables for name in names if name in table]


class Profile:
    def __init__(self, sheet: Makeup, catalogue: Catalogue, ruled: Bonuses | None = None) -> None:
        """`ruled` is the GM's modifier for one battle (G9)."""
        self.sheet, self.house = sheet, catalogue.house
        active = self.traits = traits(sheet, catalogue)
        self.weapons = [item for item in active if isinstance(item, Item) and item.weapon]
        bonus = self.bonus = Counter[Modifier](ruled)
        for name in sheet.effects.keys() & {*sheet.abilities, *sheet.weaknesses}:
            bonus.update(sheet.effects[name])
        for trait in active:
            if trait not in self.weapons:
                bonus.update(trait.bonus)
        for modifier in {modifier for weapon in self.weapons for modifier in weapon.bonus}:
            bonus[modifier] += max(weapon.bonus.get(modifier, 0) for weapon in self.weapons)  # A30

        stats = self.stats = {stat: max(0, sheet.natural(stat) + bonus[stat]) for stat in STATS}
        self.init = max(0, stats["fig"] + stats["min"] + bonus["init"])
        self.acc = stats["fig"] + stats["min"] + bonus["acc"]  # its floor, like Eva's, comes after all modifiers (A31)
        self.eva = stats["fig"] + stats["min"] + 3 + bonus["eva"]
        self.vinit = max(0, stats["min"] + stats["mec"] + bonus["vinit"])
        self.vacc = stats["mec"] + bonus["vacc"]
        self.natural_eva = sheet.fig + sheet.min + 3
        armor = bonus["armor"] + sum(item.armor for item in active if isinstance(item, Item))
        self.reduction: dict[DamageType, int] = {
            "physical": stats["bod"] + armor + bonus["resist_physical"],
            "energy": stats["ene"] + armor + bonus["resist_energy"],
            "mental": stats["min"] + armor + bonus["resist_mental"],
        }

        charm = sheet.cha // 3
        self.leadership = 0 if sheet.kind == "mook" else charm + bonus["leadership"]
        self.followers = charm + bonus["followers"] if sheet.kind == "player" else 0
        self.dismay = min(self.leadership, self.followers)  # allies suffer the worse of the two, if below 0 (A8)
        self.barter = 5 * charm + bonus["barter"]
        self.carry = max(0, sheet.bod + bonus["carry"])
        self.attacks = 1 + sheet.fig // 4
        self.casts = 1 + sheet.min // 4

        known = [*sheet.skills, *(skill for trait in active for skill in trait.skills)]
        self.skills = {name: catalogue.skills[name] for name in known if name in catalogue.skills}
        self.immune = {condition for trait in active for condition in trait.immune}
        self.reactive = [trait for trait in active if trait.triggers]
        conditions = filter(None, map(catalogue.conditions.get, sheet.conditions))
        self.hindered = {condition.hinders for condition in conditions if condition.hinders}
        self.blows = [self.blow(weapon) for weapon in self.weapons or [FISTS]]
        self.blow_with = {blow.name: blow for blow in (self.blow(FISTS), *self.blows)}

    def floored(self, score: str, edge: int = 0) -> int:
        """An accuracy or an evasion, once nothing more modifies it (A31)."""
        return max(LEAST_EVASION if score in ("eva", "veva") else 0, int(getattr(self, score)) + edge)

    @property
    def natural_veva(self) -> int:
        return max(LEAST_EVASION, self.sheet.mec + 3 * self.house.vehicle_evasion_plus_3)

    @property
    def veva(self) -> int:
        return self.natural_veva + self.bonus["mec"] + self.bonus["veva"]

    @property
    def can_lead(self) -> bool:
        return self.sheet.cha >= 3 and self.leadership > 0

    def blow(self, effect: Effect) -> Blow:
        """The item or skill names its type of damage, and the type names its stat (A29)."""
        stat: Stat = effect.stat or STAT_OF[effect.type]
        own = 0 if isinstance(effect.damage, str) else effect.damage
        damage = None if own is None else own + self.bonus["damage"]
        return Blow(effect.name, self.acc, effect.type, stat, self.stats[stat], damage, effect.element, effect)
