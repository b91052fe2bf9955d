"""A character, and what follows from natural stats alone (A7)."""

from collections import Counter
from datetime import date
from typing import Literal

from engine.anime_wars.catalogue import CREDITS, Catalogue, Place, in_words
from engine.anime_wars.orders import BattleList
from engine.anime_wars.profile import Makeup, Profile
from engine.values import Amount

Alignment = Literal["good", "neutral", "evil"]
Seat = Literal["crew", "pilot", "passenger"]

DEAD = -11  # A41

# Each list on a sheet, and the catalogue's table that its names come from.
TABLES = {
    "items": "items",
    "equipped": "items",
    "broken": "items",
    "skills": "skills",
    "abilities": "abilities",
    "weaknesses": "weaknesses",
    "trainings": "trainings",
    "knowledge": "knowledge",
    "conditions": "conditions",
    "vehicles": "vehicles",
}


class Sheet(Makeup, kw_only=True):
    quiet = (
        *("work_exp", "busy_through", "safe_through", "fp_refill", "fp_recovery", "healed_on", "patients"),
        *("travel_days", "study_days", "work_days"),
    )

    tactics: BattleList | None = None
    hp: int = 0
    pp: Amount = 0
    fp: Amount = 0
    extra_hp: int = 0  # what the GM adds to the maximum
    extra_pp: Amount = 0
    exp: Amount = 0
    credits: Amount = 0
    purse: dict[str, Amount] = {}  # the money of places that have their own
    alignment: Alignment = "neutral"
    reputation: int = 0
    affiliation: str = ""
    location: str = ""
    life: Literal["alive", "dying", "dead"] = "alive"  # the dying wait for the GM's word

    items: list[str] = []
    broken: list[str] = []
    followers: list[str] = []
    leader: str = ""

    vehicles: list[str] = []
    aboard: str = ""
    aboard_with: str = ""  # the vehicle's owner, if that is somebody else
    seat: Seat = "crew"

    destination: str = ""
    travel_days: Amount = 0
    studying: str = ""
    study_days: Amount = 0
    building: str = ""
    repairing: str = ""
    repairing_for: str = ""  # its owner, if that is somebody else
    work_days: Amount = 0
    work_exp: Amount = 0
    busy_through: date | None = None  # nights up to this day's move no timer and bring no rest
    safe_through: date | None = None  # after fleeing
    fp_refill: date | None = None
    fp_recovery: date | None = None  # when a Feat Point last restored HP or PP
    healed_on: date | None = None
    patients: list[str] = []  # those whose healing paid EXP that day

    @property
    def max_hp(self) -> int:
        return max(1, self.bod + self.ene + self.level + (0 if self.kind == "mook" else 5) + self.extra_hp)

    @property
    def max_pp(self) -> int:
        return 2 * self.ene + self.extra_pp

    @property
    def max_fp(self) -> int:
        return 0 if self.kind == "mook" else 1 + self.level // 4

    @property
    def next_level(self) -> int:
        return 5 * self.level

    @property
    def may_level(self) -> bool:
        return self.exp >= self.next_level

    @property
    def ride(self) -> str:
        """The name of the vehicle that the character is in."""
        return self.aboard and vehicle_name(self.aboard_with or self.name, self.aboard)

    @property
    def played(self) -> bool:
        """A player's character, or a follower of one."""
        return self.kind == "player" or bool(self.leader)

    @property
    def retinue(self) -> list[str]:
        return self.followers

    @property
    def knocked_out(self) -> bool:
        return DEAD < self.hp <= 0

    @property
    def mortally_wounded(self) -> bool:
        return self.hp <= DEAD

    @property
    def dying(self) -> bool:
        return self.life == "dying"

    @property
    def dead(self) -> bool:
        return self.life == "dead"

    @property
    def where(self) -> str:
        return f"on the road to {self.destination}" if self.destination else f"at {self.location}"

    @property
    def task(self) -> str:
        mended = f"{self.repairing_for}'s {self.repairing}" if self.repairing_for else self.repairing
        return self.studying or self.building or mended

    def holding(self, money: str) -> int:
        return self.credits if money == CREDITS else self.purse.get(money, 0)

    def funds(self, place: Place) -> str:
        """In the money that the place takes."""
        return in_words(place.money, self.holding(place.money))

    def earn(self, money: str, amount: int) -> None:
        if money == CREDITS:
            self.credits += amount
        else:
            purse = self.purse | {money: self.holding(money) + amount}
            self.purse = {name: held for name, held in purse.items() if held}

    def left_to_the_gm(self, catalogue: Catalogue) -> dict[str, str]:
        """Effects that the engine cannot run, a player's own abilities among them, with any note on each (A2)."""
        left = {}
        for field, table in TABLES.items():
            for name in getattr(self, field) if field != "broken" else ():
                entry = getattr(catalogue, table).get(name)
                if entry and entry.gm:
                    left[name] = entry.gm
                elif not entry and field in ("abilities", "weaknesses"):
                    left[name] = ""
        return {name: note for name, note in left.items() if name not in self.effects}

    def shares_player_with(self, other: "Sheet") -> bool:
        """One account's two characters never meet, nor through their followers (A16)."""
        apart = (self.leader or self.name) != (other.leader or other.name)
        return apart and self.has_same_owner(other)

    def profile(self, catalogue: Catalogue) -> Profile:
        return Profile(self, catalogue)

    def gained_since(self, old: "Sheet") -> list[str]:
        return list((Counter(self.items + self.equipped) - Counter(old.items + old.equipped)).elements())

    def end_task(self) -> None:
        self.studying = self.building = self.repairing = self.repairing_for = ""
        self.study_days = self.work_days = self.work_exp = 0

    def alight(self) -> None:
        self.aboard, self.aboard_with, self.seat = "", "", "crew"


def vehicle_name(owner: str, model: str) -> str:
    return f"{owner}'s {model}"


def topping_up(has: int, offered: int, most: int) -> int:
    """As much of what is offered as there is room for."""
    return max(0, min(offered, most - has))
