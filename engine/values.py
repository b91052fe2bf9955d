"""What a sheet, a battle and a catalogue are in every game. Each game adds its own fields."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from msgspec import Meta, Struct

from engine.commands import Lot
from engine.dice import digest
from engine.members import Member
from engine.orders import Question

LONGEST_NAME = 60

Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Hours = Annotated[int, Meta(ge=0, le=1_000_000)]  # which the calendar can hold
Amount = Annotated[int, Meta(ge=0, le=1_000_000_000)]


class Sheet(Struct, kw_only=True, forbid_unknown_fields=True):
    quiet: ClassVar[tuple[str, ...]] = ()  # a game's own bookkeeping, which a history leaves out

    name: str
    kind: Literal["player", "npc", "mook"] = "player"
    level: Annotated[int, Meta(ge=1, le=1000)] = 1
    biography: str = ""
    status: Literal["draft", "pending", "active", "retired"] = "active"
    owner_id: str | None = None  # none until the account is first seen, for a sheet that was assigned by name
    owner_name: str = ""
    thread: str = ""  # where news of this character is posted
    battle: int | None = None
    orders: str = ""  # the standing orders, as they were worded. They are secret
    tactics: Any = None  # and as they were read, which is what counts
    misses: int = 0
    away_until: date | None = None
    form: dict[str, str] = {}  # as posted, kept until it is approved
    form_post: str = ""
    form_unseen: bool = False  # a GM may know this form only from the bot's answer to it
    hidden: bool = False  # the GM made it in private, and it has not entered play
    keepsakes: list[str] = []  # things that are only story, and need no entry in the catalogue

    @property
    def owner(self) -> Member | None:
        return Member(self.owner_id, self.owner_name) if self.owner_id else None

    @property
    def played(self) -> bool:
        """Whether a player decides for it."""
        return self.kind == "player" or bool(self.owner_name)

    @property
    def retinue(self) -> list[str]:
        """The characters who obey this one's player."""
        return []

    @property
    def dying(self) -> bool:
        """Whether it waits for the GM to confirm its death. Each game says when that is."""
        return False

    @property
    def dead(self) -> bool:
        return False

    def published(self) -> Self:
        """As the home page may show it."""
        return self

    def has_same_owner(self, other: "Sheet") -> bool:
        return bool(self.owner_id) and self.owner_id == other.owner_id

    def leave_battle(self) -> None:
        self.battle, self.misses = None, 0


# The bot's own bookkeeping: neither shown in a history nor set by hand.
UNLISTED = frozenset(
    {"owner_id", "thread", "battle", "orders", "tactics", "misses", "form", "form_post", "form_unseen", "hidden"}
)

SheetT = TypeVar("SheetT", bound=Sheet)


class Offer(Struct, frozen=True, kw_only=True):
    """A trade or, with stakes, a challenge."""

    sender: str
    receiver: str
    day: date
    post: str = ""
    thread: str = ""  # where it was announced
    gives: list[Lot] = []
    wants: list[Lot] = []
    stakes: str | None = None
    gear: list[str] = []  # the challenger's, in a game where that locks at the challenge
    revised: bool = False  # an "accept" may have been meant for the terms before these
    withdrawn: bool = False

    @property
    def key(self) -> str:
        return f"{self.sender}\n{self.receiver}"

    @property
    def terms(self) -> object:
        return self.gives, self.wants, self.stakes, self.gear


class Ruling(Struct, frozen=True):
    """A modifier of the GM's."""

    who: str  # nobody's name means everybody
    value: str
    amount: int
    reason: str = ""


class Battle(Struct, Generic[SheetT], kw_only=True):
    number: int
    thread: str
    sides: list[list[str]]
    spawned: dict[str, SheetT] = {}  # fighters from the bestiary, who exist only here
    cut_off: datetime
    since: datetime  # when the present record began
    record: int = 0
    seed: str = ""
    reminded: bool = False
    hurried: bool = False  # the GM has closed its orders early
    held: str = ""  # why it must not be resolved
    rulings: list[Ruling] = []
    asked: dict[str, tuple[Question, ...]] = {}
    posts: dict[str, list[str]] = {}  # by fighter: the posts whose orders an edit can still change

    @property
    def commitment(self) -> str:
        return digest(self.seed)

    @property
    def fighters(self) -> list[str]:
        return [name for side in self.sides for name in side]

    @property
    def due(self) -> str:
        """What its next cut-off plays, as `!history` and an undo name it."""
        return f"battle {self.number}"

    def side_of(self, name: str) -> int:
        return next(place for place, side in enumerate(self.sides) if name in side)

    def close_orders(self, name: str) -> None:
        """From now on, editing or deleting what this fighter has posted changes nothing."""
        self.asked.pop(name, None)
        self.posts.pop(name, None)


def from_bestiary(entry: Mapping[str, object], name: str) -> dict[str, object]:
    """The fields of the sheet that an entry gives. It is a mook, unless it says otherwise."""
    return {"kind": "mook", **entry, "name": name}


class HouseRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    notice_hours: Hours = 12  # the least time from a battle's opening to its cut-off
    reminder_hours: Hours = 6
    appeal_hours: Positive = 48  # G5
    misses: Positive = 3  # G6


class Catalogue(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The house rules and the catalogue. A game adds a `dict[str, Entry]` for each of its catalogue's tables."""

    house: HouseRules = HouseRules()
    bestiary: dict[str, dict[str, object]] = {}  # entries are a scene's fighters
    aliases: dict[str, str] = {}
    words: dict[str, str] = {}

    def names(self) -> list[str]:
        """An element is a common word, such as "light", and nothing that an order could be about."""
        tables = (getattr(self, table) for table in self.__struct_fields__ if table != "elements")
        return [name for table in tables if isinstance(table, dict) for name in table]
