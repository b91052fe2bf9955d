"""What a rulebook and its catalogue are made of: actions, items, skills and conditions, all in the notation."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from engine import values
from engine.turns.orders import Kind
from engine.values import Amount, HouseRules, Positive

Few = Annotated[int, Meta(ge=1, le=100)]
Bonus = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Percent = Annotated[str, Meta(pattern=r"^[+-]?\d{1,4} ?%$")]
Minutes = Annotated[int, Meta(ge=0, le=10_080)]
Prose = Annotated[str, Meta(max_length=1000)]
Words = str | tuple[str, ...]
Value = int | str | tuple[str, ...]  # a number, a formula, or words such as elements


def several(words: Words) -> tuple[str, ...]:
    return words if isinstance(words, tuple) else (words,) if words else ()


def amount_of(bonus: int | str) -> int:
    """The number in 2 or in "+25%"."""
    return bonus if isinstance(bonus, int) else int(bonus.strip("% "))


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """As a GM writes it. Each game adds the values that its formulas use, such as a weapon's Might."""

    name: str
    description: Prose = ""
    price: Amount | None = None

    # When it is used
    effect: str = ""
    cost: int | str | None = None
    cooldown: Amount = 0
    uses: Amount = 0  # in a battle
    needs: str = ""  # a test
    targets: Few | Literal["all"] = 1
    aims: Literal["enemy", "ally", "self"] | None = None  # if its effect does not show that
    revives: bool = False
    priority: Bonus = 0
    free: bool = False  # it is none of the turn's actions
    action: str = ""  # the one that a skill is used with
    element: Words = ""
    weapon: bool = False
    success: Prose = ""
    miss: Prose = ""

    # While it is had
    bonus: dict[str, Bonus | Percent] = {}
    weak_to: Words = ""
    resists: Words = ""
    immune: Words = ""
    triggers: str = ""
    skills: Words = ""
    slot: str = ""  # of several items in one slot, only the newest counts
    hinders: Literal["actions", "attacks", "skills"] | None = None
    rounds: Amount = 0
    turns: Amount = 0

    def written(self) -> dict[str, object]:
        return {field: value for field, value in asdict(self).items() if field in Entry.__struct_fields__}


class BookEntry(Entry, frozen=True, kw_only=True):
    """As a fight's `Book` holds it, with the game's own values gathered."""

    values: dict[str, Value] = {}


class Move(BookEntry, frozen=True, kw_only=True):
    """One of a rulebook's actions."""

    like: Kind = "attack"
    words: Words = ""  # that players may use for it
    unarmed: str = ""  # the action that takes its place for one who has no weapon
    once_a_turn: bool = False
    whole_turn: bool = False


class Element(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    description: Prose = ""
    beats: tuple[str, ...] = ()


class House(HouseRules, frozen=True, kw_only=True):
    turn_hours: Positive = 48  # G6
    mend_minutes: Minutes = 10  # G10
    idle_minutes: Minutes = 30  # B4


class Tables(values.Catalogue, frozen=True, kw_only=True):
    house: House = House()
    items: dict[str, Entry] = {}
    skills: dict[str, Entry] = {}
    conditions: dict[str, Entry] = {}
    elements: dict[str, Element] = {}
    levels: dict[str, dict[str, Amount]] = {}  # what is gained, by the level reached, or "default"
