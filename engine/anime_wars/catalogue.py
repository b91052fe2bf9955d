"""The catalogue's entries, and the house rules."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine import core, values
from engine.anime_wars.vocabulary import for_powers
from engine.values import Amount, Positive

Stat = Literal["bod", "fig", "min", "ene", "cha", "mec"]
Modifier = Literal[
    "bod", "fig", "min", "ene", "cha", "mec", "init", "acc", "eva", "vinit", "vacc", "veva", "damage",
    "armor", "resist_physical", "resist_energy", "resist_mental", "leadership", "barter", "followers", "carry",
]  # fmt: skip
Bonuses = dict[Modifier, int]
DamageType = Literal["physical", "energy", "mental"]
Slot = Literal["head", "body", "legs", "hand", "both hands", "accessory", "bag"]
Terrain = Literal["ground", "water", "underwater", "air", "space"]
Size = Literal["medium", "large", "huge", "gargantuan", "colossal", "awesome"]
Percent = Annotated[int, Meta(ge=0, le=100)]

CREDITS = "credits"
AFTERLIVES = HEAVEN, HELL = ("Heaven", "Hell")
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_OF: dict[DamageType, Stat] = {"physical": "bod", "energy": "ene", "mental": "min"}


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    text: str = ""
    gm: str = ""  # an effect that only the GM can apply (A2)

    @property
    def kind(self) -> str:
        return type(self).__name__


class Trait(Entry, frozen=True, kw_only=True):
    """What works for as long as one has it."""

    bonus: Bonuses = {}
    immune: tuple[str, ...] = ()  # conditions and elements
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    triggers: str = ""


class Condition(Trait, frozen=True, kw_only=True):
    rounds: Amount = 0  # with neither this nor turns, it lasts until it is cured
    turns: Amount = 0  # its holder's next ones
    damage: Amount | str = 0  # at each round's end
    hinders: Literal["actions", "skills", "all but attacks"] | None = None


class Element(Entry, frozen=True, kw_only=True):
    """What damage may be of, besides its type."""


class Lesson(Trait, frozen=True, kw_only=True):
    days: Positive = 1
    price: Amount = 0
    needs: dict[Stat, int] = {}
    repairs: bool = False


class Effect(Entry, frozen=True, kw_only=True):
    """What happens when it is used."""

    damage: int | str | None = None
    type: DamageType = "physical"
    element: str = ""
    stat: Stat | None = None  # added to damage in place of the type's own, or to healing
    inflicts: str = ""
    sure: bool = False  # it needs no roll to hit
    area: bool = False
    heal: Amount | str = 0
    restore: Amount | str = 0
    grants: str = ""
    cures: tuple[str, ...] = ()
    revives: bool = False
    effect: str = ""  # in the notation. If the fields above strike, it follows a hit
    hit: str = ""  # the GM's own words
    miss: str = ""

    @property
    def strikes(self) -> bool:
        return self.damage is not None or bool(self.inflicts)

    @property
    def scripted(self) -> bool:
        """It is more than one strike with a fixed damage, and so is written out in the notation."""
        return not isinstance(self.damage, int) or bool(self.inflicts or self.effect or self.hit or self.miss)

    @property
    def helps(self) -> bool:
        return bool(self.heal or self.restore or self.grants or self.cures or self.revives)

    @property
    def active(self) -> bool:
        return self.strikes or self.helps or bool(self.effect)


class Skill(Effect, frozen=True, kw_only=True):
    type: DamageType = "energy"
    pp: Amount = 0
    fp: Amount = 0
    cooldown: Amount = 0
    uses: Amount = 0  # in a battle
    days: Positive = 1
    price: Amount = 0
    needs: dict[Stat, int] = {}


class Item(Effect, frozen=True, kw_only=True):
    price: Amount = 0
    slot: Slot | None = None
    consumable: bool = False
    armor: int = 0
    bonus: Bonuses = {}
    immune: tuple[str, ...] = ()
    weak_to: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    triggers: str = ""
    repair_days: Positive = 2

    @property
    def worn(self) -> Slot | None:
        """Unless the entry says otherwise, what hurts is held and what protects is worn."""
        if self.slot or self.consumable:
            return self.slot
        return "hand" if self.strikes else "body" if self.armor else "accessory" if self.passive else None

    @property
    def passive(self) -> bool:
        return bool(self.bonus or self.immune or self.weak_to or self.resists or self.skills or self.triggers)

    @property
    def held(self) -> bool:
        return self.worn in ("hand", "both hands")

    @property
    def weapon(self) -> bool:
        return self.held and (self.strikes or bool(self.effect))

    @property
    def usable(self) -> bool:
        return not self.worn and self.active


class Recipe(Entry, frozen=True, kw_only=True):
    """Its name is that of the item or vehicle which it builds."""

    days: Positive
    price: Amount = 0
    training: str
    mec_per_day: Amount = 0  # each so many points of MEC save a day (A17)


class Armament(Entry, frozen=True, kw_only=True):
    """A vehicle's weapon."""

    damage: int
    type: DamageType = "physical"
    element: str = ""
    range: Literal["melee", "ranged"] = "ranged"
    handheld: bool = False
    fire_system: int = 0
    rapid_fire: Annotated[int, Meta(ge=1, le=20)] = 1
    ammo: Positive | None = None  # none: it never runs out
    ammo_price: Amount = 1
    price: Amount = 0


class Model(Entry, frozen=True, kw_only=True):
    """A make of vehicle."""

    type: tuple[Literal["ground", "sea", "flight", "mecha"], ...] = ("ground",)
    size: Size = "large"
    terrain: tuple[Terrain, ...] = ("ground",)
    life_support: bool = False
    hyper_engine: bool = False
    hull: Positive
    armor: Amount = 0
    force_shield: Amount = 0
    speed: int = 0
    strength: Amount = 0
    maneuver: int = 0
    crew: Positive = 1
    passengers: Amount = 0
    cargo: Amount = 0
    bay: bool = False  # it repairs and refills its cargo
    arms: bool = False
    weapons: tuple[str, ...] = ()
    transforms: tuple[str, ...] = ()
    price: Amount = 0

    @property
    def mecha(self) -> bool:
        return "mecha" in self.type

    @property
    def has_arms(self) -> bool:
        return self.arms or self.mecha

    @property
    def bulk(self) -> int:
        """What it counts for as cargo (A47)."""
        return get_args(Size).index(self.size) + 1

    @property
    def seats(self) -> int:
        return self.crew + self.passengers

    def moves_on(self, terrain: Terrain) -> bool:
        return terrain in self.terrain and (terrain != "space" or self.life_support)


class Fitting(Entry, frozen=True, kw_only=True):
    """What a garage adds to a vehicle."""

    life_support: bool = False
    hyper_engine: bool = False
    terrain: tuple[Terrain, ...] = ()
    price: Amount = 0

    def added_to(self, make: Model) -> Model:
        """With life support, whatever flies can go into space."""
        sealed, terrain = make.life_support or self.life_support, (*make.terrain, *self.terrain)
        if sealed and "air" in terrain and (self.life_support or "air" in self.terrain):
            terrain = (*terrain, "space")
        hyper = make.hyper_engine or self.hyper_engine
        return replace(make, life_support=sealed, hyper_engine=hyper, terrain=tuple(dict.fromkeys(terrain)))


def in_words(money: str, amount: int) -> str:
    return f"{amount}c" if money == CREDITS else f"{amount} {money}"


class Place(Entry, frozen=True, kw_only=True):
    planet: str = ""
    terrain: tuple[Terrain, ...] = ("ground", "air")  # what a vehicle can fight on here
    reached_by: tuple[Terrain, ...] = ("ground", "air")  # without "ground", nobody can walk here
    routes: dict[str, Amount] = {}  # days, both ways; 0 is the house rule's
    sells: tuple[str, ...] = ()
    barter: bool = True
    teaches: tuple[str, ...] = ()
    garage: bool = False
    cloning: bool = False
    money: str = CREDITS  # all that it takes
    rate: Positive = 1  # so many of its own money to a credit

    def price(self, credits: int) -> str:
        return in_words(self.money, credits * self.rate)

    def suits(self, make: Model) -> bool:
        return any(map(make.moves_on, self.terrain))


class HouseRules(values.HouseRules, frozen=True, kw_only=True):
    start: str = "Crossroads"  # A11
    sell_percent: Percent = 50  # A9
    travel_days: Positive = 1  # A13
    nights: Positive = 3  # A21
    conditionals: Amount = 3  # A23
    loot_percent: Percent = 50  # A42
    loot_items: Amount = 1  # A42
    revival_price: Amount = 50  # A43, for each level
    vehicle_evasion_plus_3: bool = False  # A45
    garage_hull: Positive = 5  # A53, a day
    garage_price: Amount = 1  # A53, a point of Hull


class Catalogue(values.Catalogue, frozen=True, kw_only=True, omit_defaults=True):
    house: HouseRules = HouseRules()
    items: dict[str, Item] = {}
    skills: dict[str, Skill] = {}
    abilities: dict[str, Trait] = {}
    weaknesses: dict[str, Trait] = {}
    trainings: dict[str, Lesson] = {}
    knowledge: dict[str, Lesson] = {}
    conditions: dict[str, Condition] = {}
    elements: dict[str, Element] = {}
    recipes: dict[str, Recipe] = {}
    vehicles: dict[str, Model] = {}
    armaments: dict[str, Armament] = {}
    fittings: dict[str, Fitting] = {}
    places: dict[str, Place] = {}

    @property
    def moneys(self) -> list[str]:
        return list(dict.fromkeys([CREDITS, *(place.money for place in self.places.values())]))

    def names(self) -> list[str]:
        """Without the afterlives, since "go to hell" is no command."""
        return [*(name for name in super().names() if name not in AFTERLIVES), *self.moneys[1:]]

    def entries(self) -> Iterator[tuple[str, str, Entry]]:
        """Table, name and entry, for all but the bestiary and the words."""
        for table in self.__struct_fields__:
            if table not in values.Catalogue.__struct_fields__:
                yield from ((table, name, entry) for name, entry in getattr(self, table).items())

    @property
    def vocabulary(self) -> core.Vocabulary:
        marks = (*self.abilities, *self.weaknesses, *self.trainings, *self.knowledge, *self.items)
        return for_powers(tuple(self.conditions), marks, tuple(self.elements), tuple(self.bestiary))

    def notation(self, entry: Entry) -> Iterator[tuple[str, core.Formula | core.Effects | core.Trigger]]:
        """Each field of the entry that is written in the notation, compiled."""
        for field in ("damage", "heal", "restore"):
            if isinstance(text := getattr(entry, field, None), str):
                yield field, core.formula(text, self.vocabulary)
        if text := getattr(entry, "effect", ""):
            yield "effect", core.effects(text, self.vocabulary)
        if text := getattr(entry, "triggers", ""):
            yield from (("triggers", trigger) for trigger in core.triggers(text, self.vocabulary))

    def item(self, name: str) -> Item:
        """One that the GM has struck from the catalogue is still a thing to carry."""
        return self.items.get(name) or Item(name=name)

    def roads(self, start: str) -> dict[str, int]:
        """The days to each neighbour. A route runs both ways, whichever end lists it."""
        inward = {place.name: place.routes[start] for place in self.places.values() if start in place.routes}
        return {name: days or self.house.travel_days for name, days in (inward | self.place(start).routes).items()}

    def place(self, name: str) -> Place:
        return self.places.get(name) or Place(name=name)
