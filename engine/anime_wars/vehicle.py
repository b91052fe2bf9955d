"""One vehicle: its make is in the catalogue, and this is its wear."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from engine.anime_wars.catalogue import Armament, Catalogue, Fitting, Model
from engine.anime_wars.sheet import Sheet, vehicle_name

PILOT_MEC = 3  # A45
DESTROYED = -21  # A46
MOST_HANDHELD = 4


class Vehicle(Struct, kw_only=True):
    owner: str
    model: str
    form: str
    hull: int
    handheld: list[str] = []  # the first is in hand
    fired: dict[str, int] = {}  # ammo used, by weapon
    fittings: tuple[Fitting, ...] = ()  # whole, so that a record needs no entry for them
    left_at: str = ""  # where it stands, if not with its owner
    carrier: str = ""
    garaged: date | None = None  # since when a garage has been repairing it

    @classmethod
    def new(cls, owner: str, model: Model, catalogue: Catalogue) -> "Vehicle":
        handheld = [name for name in model.weapons if catalogue.armaments[name].handheld]
        return cls(owner=owner, model=model.name, form=model.name, hull=model.hull, handheld=handheld)

    def copy(self) -> "Vehicle":
        return replace(self, fired=dict(self.fired), handheld=list(self.handheld))

    @property
    def name(self) -> str:
        return vehicle_name(self.owner, self.model)

    @property
    def wrecked(self) -> bool:
        return self.hull <= DESTROYED

    @property
    def gear(self) -> list[str]:
        """All that can be taken off it."""
        return [*self.handheld, *(fitting.name for fitting in self.fittings)]

    def full_hull(self, catalogue: Catalogue) -> int:
        return catalogue.vehicles[self.model].hull

    def mend(self, hull: int, catalogue: Catalogue) -> int:
        """Gives the damage that is left."""
        self.hull = min(self.full_hull(catalogue), self.hull + hull)
        return self.full_hull(catalogue) - self.hull

    def strip(self, name: str) -> None:
        self.handheld = [weapon for weapon in self.handheld if weapon != name]
        self.fittings = tuple(fitting for fitting in self.fittings if fitting.name != name)
        self.fired.pop(name, None)

    def make(self, catalogue: Catalogue, form: str = "") -> Model:
        """That of its present form or another, with its fittings."""
        make = catalogue.vehicles.get(form or self.form) or catalogue.vehicles[self.model]
        for fitting in self.fittings:
            make = fitting.added_to(make)
        return make

    def forms(self, catalogue: Catalogue) -> list[str]:
        """Those that it can change into."""
        return [form for form in (self.model, *catalogue.vehicles[self.model].transforms) if form != self.form]

    def weapons(self, catalogue: Catalogue, *, ready: bool = False) -> list[Armament]:
        make = self.make(catalogue)
        held = self.handheld[: int(make.has_arms)] if ready else self.handheld
        built_in = [name for name in make.weapons if not catalogue.armaments[name].handheld]
        return [catalogue.armaments[name] for name in (*held, *built_in) if name in catalogue.armaments]

    def shots(self, weapon: Armament) -> int | None:
        return None if weapon.ammo is None else max(0, weapon.ammo - self.fired.get(weapon.name, 0))


def crew_of(aboard: Sequence[Sheet], make: Model) -> list[Sheet]:
    """The pilot first: the one named, else the highest MEC (A48). Without a pilot there is no crew."""
    hands = [sheet for sheet in aboard if sheet.seat != "passenger"]
    hands.sort(key=lambda sheet: (sheet.mec < PILOT_MEC, sheet.seat != "pilot", -sheet.mec))
    return hands[: make.crew] if hands and hands[0].mec >= PILOT_MEC else []
