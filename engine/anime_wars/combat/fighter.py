"""A fighter and a vehicle while the fight lasts."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.anime_wars.catalogue import Bonuses, Catalogue, DamageType, Model
from engine.anime_wars.orders import ROUNDS, Action, After, BattleList, Bonus, Conditional, Feat
from engine.anime_wars.profile import LEAST_EVASION, Blow, Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.vehicle import Vehicle, crew_of
from engine.core import Test
from engine.dice import Die

ATTACK = Action("attack")
DODGE = BLOCK = 4
SHORT_HANDED = -2  # A48
EXPOSED = ("block", "guard")  # their evasion is 3, and nothing raises it (A31)


class Footing(Struct, kw_only=True, omit_defaults=True):
    """What a fighter carries from one night to the next that a sheet does not hold (A21)."""

    init: int | None = None
    acted: bool = False
    beaten: bool = False
    target: str | None = None
    feinted: int = 0  # through this round
    intimidated: int = 0
    leads: Bonus | None = None
    timers: dict[str, int] = {}  # the rounds that each condition has run
    lasts: dict[str, int] = {}  # the rounds that it was given for, if not its entry's. 0 is the whole battle
    used: dict[str, tuple[int, ...]] = {}  # the rounds in which each skill with a cooldown or uses was cast
    heeded: tuple[str, ...] = ()  # the list's conditions that were for once
    fired: tuple[str, ...] = ()  # what the triggers remember
    summoner: str = ""
    summoned: int = 0
    ruled: Bonuses = {}


class Entrant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    sheet: Sheet
    orders: BattleList | None = None
    source: Literal["posted", "secret", "standing"] = "posted"
    footing: Footing
    recovered: bool = False  # with a Feat Point, already today (A40)


def unrolled(sides: int) -> int:
    raise AssertionError("dice are handed out when a round begins")


class Fighter(Footing, kw_only=True, eq=False):
    """Fights are begun from shallow copies, so a sheet, list or table here is replaced and never changed."""

    name: str
    side: int
    sheet: Sheet
    profile: Profile
    profiles: dict[tuple[str, ...], Profile]  # each that it has had, by its gear and conditions. Copies share these
    plan: Sequence[Action]
    conditionals: tuple[tuple[Conditional, Test], ...]
    after: tuple[After, ...]
    unled: bool  # an NPC or follower with no list
    hp: int
    pp: int
    fp: int
    recovered: bool
    standing: bool
    fled: bool = False
    ride: "Craft | None" = None
    patients: tuple[str, ...] = ()
    struck_by: str = ""

    # This round's
    action: Action = ATTACK
    verb: str = ""  # none: the fighter does nothing
    feat: Feat | None = None
    die: Die = unrolled
    unseen: int = 0  # HP lost in this very moment to others than the one who now acts

    # As they were when stock was last taken, since nothing helps a blow that is struck at the same time (A25)
    defences: Profile
    edge: int = 0  # on every roll to hit
    cover: int = 0  # on evasion
    guards: tuple[str, ...] = ()  # the fastest first

    def alter(self, catalogue: Catalogue, **fields: object) -> None:
        sheet = self.sheet = replace(self.sheet, **fields)
        if (outfit := (*sheet.equipped, "", *sheet.conditions)) not in self.profiles:
            self.profiles[outfit] = Profile(sheet, catalogue, self.ruled)
        self.profile = self.profiles[outfit]

    @property
    def eva(self) -> int:
        return self.evasion(self.defences.eva, self.defences.natural_eva)

    def evasion(self, usual: int, natural: int) -> int:
        """A dodge adds 4, and a Feat Point doubles the natural evasion only (A39). It is never below 3 (A31)."""
        if self.verb in EXPOSED:
            return LEAST_EVASION
        eva = usual + self.cover + (DODGE if self.verb == "dodge" else 0) + (natural if self.feat == "evasion" else 0)
        return max(LEAST_EVASION, eva)

    def reduction(self, kind: DamageType) -> int:
        """A block adds 4, but not against mental damage (A31)."""
        return self.defences.reduction[kind] + (BLOCK if self.verb == "block" and kind != "mental" else 0)

    def footing(self, *, next_night: bool) -> Footing:
        """The next night's rounds count from 1 again."""
        footing = Footing(**{field: getattr(self, field) for field in Footing.__struct_fields__})
        if next_night:
            footing.feinted, footing.intimidated = max(0, self.feinted - ROUNDS), max(0, self.intimidated - ROUNDS)
            footing.used = {name: tuple(number - ROUNDS for number in rounds) for name, rounds in self.used.items()}
        return footing

    @property
    def upright(self) -> bool:
        """Standing, as far as the one who now acts can tell."""
        return self.standing and self.hp + self.unseen > 0

    @property
    def exposed(self) -> bool:
        """Nobody strikes the fallen, or a disabled vehicle (A24)."""
        if (ride := self.ride) and ride.hp + ride.unseen <= 0 and ride.revised:
            return False
        return self.upright

    @property
    def left(self) -> int:
        body = self.ride or self
        return body.hp + body.unseen

    @property
    def piloting(self) -> bool:
        return self.ride is not None and self.ride.pilot is self

    @property
    def can_punch(self) -> bool:
        """With a vehicle's own arms."""
        return self.ride is not None and self.ride.make.has_arms and self.piloting

    @property
    def agility(self) -> int:
        """What fleeing is rolled with (A52)."""
        return self.profile.stats["mec" if self.ride else "fig"]


class Craft:
    def __init__(self, vehicle: Vehicle, catalogue: Catalogue, revised: bool) -> None:
        self.vehicle, self.revised = vehicle.copy(), revised
        self.name = vehicle.name
        self.make: Model = vehicle.make(catalogue)
        self.working = vehicle.hull > 0
        self.aboard: list[Fighter] = []
        self.crew: list[Fighter] = []
        self.manned: set[str] = set()  # the weapons that have been fired this round
        self.eva = self.reduction = 0
        self.unseen = 0  # as a fighter's

    def take_seats(self) -> None:
        awake = {fighter.name: fighter for fighter in self.aboard if fighter.standing and self.working}
        self.crew = [awake[sheet.name] for sheet in crew_of([fighter.sheet for fighter in awake.values()], self.make)]

    def blow(self, acc: int) -> Blow:
        """A punch or a ram (A50)."""
        return Blow("", acc, stat="str", score=self.make.strength, damage=0)

    @property
    def hp(self) -> int:
        return self.vehicle.hull

    @property
    def pilot(self) -> Fighter | None:
        return self.crew[0] if self.crew else None

    @property
    def handling(self) -> int:
        """The penalty to hit, speed and evasion for missing crew."""
        return SHORT_HANDED * (self.make.crew - len(self.crew))
