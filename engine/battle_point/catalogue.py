"""The numbers that the handbook leaves to the GM, and the catalogue's short ways to write an effect."""

import re
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from engine.battle_point.yard import Yard
from engine.turns import catalogue, characters, entries
from engine.turns.entries import BookEntry, Entry, Few, Value
from engine.turns.rulebook import Rulebook
from engine.values import Amount, Positive

Points = Annotated[int, Meta(ge=1, le=1000)]  # of BP
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]


class House(entries.House, frozen=True, kw_only=True):
    hp: Positive = 100  # B1
    accuracy: Bonus = 5
    armor: Bonus = 12
    strength: Amount = 10
    bp: Points = 10
    lp: Few = 10
    xp: Amount = 0
    weapon_cost: Points = 4  # B2
    unarmed_cost: Points = 2
    defend_cost: Points = 3
    protect_cost: Points = 4
    drag_cost: Points = 6
    item_cost: Points = 4
    largest_pool: Annotated[int, Meta(ge=1, le=10)] = 2  # B3, in times the maximum
    ties_hit: bool = False  # B5
    unarmed_per_strength: Few = 2  # B9
    defend_armor: Bonus = 4  # B10
    xp_per_bp: Amount = 1  # B12
    best_bonus: Amount = 2  # B13
    specials_wait: bool = False
    protect_skill: str = ""  # B16
    flee_die: Few = 20  # B17
    rest_percent: Annotated[int, Meta(ge=0, le=100)] = 100
    days_per_lp: Few = 7
    most_rounds: Few = 30
    revival_xp: Amount = 100  # B18, a level
    level_xp: Positive = 100  # B21, a level


class Item(Entry, frozen=True, kw_only=True):
    bonus: dict[str, entries.Bonus] = {}  # type: ignore[assignment]  # no percentage, since its armor is added in
    accuracy: Bonus = 0  # a weapon's own; that of other gear is a modifier (B14)
    close: Amount = 0
    far: Amount = 0
    armor: Bonus = 0
    fits: tuple[str, ...] = ()  # the weapons that this gear helps, if not every attack
    heal: str = ""

    @property
    def is_weapon(self) -> bool:
        return bool(self.close or self.far)

    def spelt_out(self) -> dict[str, Any]:
        values: dict[str, Value] = {"to hit": self.accuracy, "fits": self.fits} if self.accuracy else {}
        return {
            "values": {"accuracy": self.accuracy, "close": self.close, "far": self.far} if self.is_weapon else values,
            "weapon": self.is_weapon,
            "bonus": self.bonus | ({"Armor": self.armor + self.bonus.get("Armor", 0)} if self.armor else {}),
            "effect": steps(self.heal and f"mend for {bracketed(self.heal)}", self.effect),
        }


class Skill(Entry, frozen=True, kw_only=True):
    """A skill, a spell or, if it costs XP, a special (B11)."""

    bp: Points
    xp: Amount = 0
    roll: str = "1d20"
    damage: str = ""
    heal: str = ""
    modifier: Bonus = 0  # to the target's hit rolls
    turns: Few = 1

    def __post_init__(self) -> None:
        if self.heal and self.hostile:
            raise ValueError('a skill either heals or harms. For both, add effect = "heal me by the damage dealt"')

    @property
    def hostile(self) -> bool:
        return bool(self.damage) or self.modifier < 0

    def spelt_out(self) -> dict[str, Any]:
        blow = self.hostile and f"{'strike' if self.damage else 'aim'}; if it misses: stop"
        damage = {"Damage": bracketed(self.damage)} if self.damage else {}
        return {
            "values": {"Roll": bracketed(self.roll), **damage, "modifier": self.modifier},
            "action": "special" if self.xp else "cast",
            "cost": " and ".join(
                filter(None, [f"{self.bp} BP", f"{self.xp} XP" if self.xp else "", str(self.cost or "")])
            ),
            "aims": "enemy" if self.hostile else "ally" if self.heal or self.modifier else self.aims,
            "effect": steps(
                blow, self.heal and f"mend for {bracketed(self.heal)}", self.modifier and "sway", self.effect
            ),
        }


class Condition(Entry, frozen=True, kw_only=True):
    modifier: Bonus = 0

    def spelt_out(self) -> dict[str, Any]:
        return {"values": {"to hit": self.modifier} if self.modifier else {}}


def steps(*given: object) -> str:
    return "; ".join(str(step) for step in given if step)


def bracketed(formula: str) -> str:
    """In these fields, "1d100% of 60+level" takes a share of the whole sum."""
    parts = re.split(r"%\s*of", formula, maxsplit=1, flags=re.I)
    return "% of ".join(
        f"({part.strip()})" if parts[1:] and re.search(r"[-+*×]", part) else part.strip() for part in parts
    )


class Character(characters.Character, kw_only=True):
    quiet = (*characters.Character.quiet, "lp_due")

    own_skills: dict[str, Skill] = {}  # type: ignore[assignment]
    unarmed: Amount | None = None  # none goes by Strength (B9)
    main: bool = False  # an NPC who has Life Points (B15)
    ruthless: bool = False
    lp_due: date | None = None

    if TYPE_CHECKING:
        lp: int = 0
        armor: int = 0

    @property
    def has_lp(self) -> bool:
        return self.main or self.kind == "player"

    @property
    def dying(self) -> bool:
        return self.has_lp and not self.lp and not self.dead

    def values(self, rules: Rulebook) -> dict[str, Value]:
        values = super().values(rules) | {"main": int(self.has_lp), "ruthless": int(self.ruthless)}
        if self.unarmed is None:
            values["Unarmed"] = int(rules.settings["unarmed_per_strength"]) * max(getattr(self, "strength"), 0)  # noqa: B009
        return values


class Catalogue(catalogue.Catalogue, frozen=True, kw_only=True):
    moderator = Yard

    house: House = House()
    items: dict[str, Item] = {}  # type: ignore[assignment]
    skills: dict[str, Skill] = {}  # type: ignore[assignment]
    conditions: dict[str, Condition] = {}  # type: ignore[assignment]

    def entry(self, written: Any) -> BookEntry:
        return BookEntry(**written.written() | written.spelt_out())

    def price_outside(self, costs: dict[str, int]) -> dict[str, int]:
        """XP take the place of BP (B12)."""
        return {"XP": costs["BP"] * self.house.xp_per_bp + costs.get("XP", 0)}

    def sample_terms(self, kind: str) -> str:
        return "BP 8, XP 10, damage 6d10" if kind == "special" else "BP 4, damage 3d10"
