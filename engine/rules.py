"""What a game must provide for a fight. `engine.play` adds what a campaign needs. Nothing asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from engine.commands import Command
from engine.courses import Course
from engine.dice import Dice, QuickDice
from engine.ledger import Document
from engine.orders import Scope
from engine.values import Battle, Catalogue, SheetT, from_bestiary

BattleT = TypeVar("BattleT", bound=Battle[Any])
CatalogueT = TypeVar("CatalogueT", bound=Catalogue)


class Outcome(Protocol):
    @property
    def sides(self) -> list[list[str]]:
        """Everybody who took part."""

    @property
    def winner(self) -> int | None:
        """The place of the winning side."""

    @property
    def over(self) -> bool:
        """With no winner, this is a draw."""


class Errand(Struct, frozen=True):
    """Something that waits for the GM."""

    what: str
    commands: tuple[str, ...] = ()  # one that ends in "…" is for the GM to finish
    details: Callable[[], object] | None = None  # gives an event that shows what would be approved


class Rules(ABC, Generic[SheetT, BattleT, CatalogueT]):
    name: ClassVar[str]
    style: ClassVar[str]  # of its orders: "turns" or "lists"
    version: ClassVar[int]  # raised whenever `fight` would give other events for a stored record
    labels: Mapping[str, tuple[str, ...]]  # a field of forms and sheets -> its heading, then other spellings
    commands: Sequence[Command]
    sheet_type: type[SheetT]
    battle_type: type[BattleT]
    catalogue_type: type[CatalogueT]
    setup_type: ClassVar[type[Any]]
    ledgers: ClassVar[Mapping[str, type[Any]]] = {}  # its own tables, beside sheets and battles
    own_catalogue: tuple[str, Mapping[str, Any]] = ("", {})  # a rulebook's file, and the entries in it

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").title()

    @property
    def file(self) -> str:
        """The rulebook that a GM may edit, if the game has one."""
        return self.own_catalogue[0]

    @property
    def packages(self) -> tuple[str, ...]:
        """Its folders under engine and templates/posts. A later one builds on an earlier."""
        return (self.name.replace("-", "_"),)

    @property
    def package(self) -> str:
        return self.packages[-1]

    # Characters

    @abstractmethod
    def make_sheet(self, fields: Mapping[str, Any], catalogue: CatalogueT) -> SheetT:
        """A rested sheet from a scene's fighter, a bestiary entry or a GM's form. No point budget applies."""

    def make_npc(self, form: Mapping[str, Any], catalogue: CatalogueT) -> SheetT:
        """A lasting character of the GM's."""
        return self.make_sheet({"kind": "npc", **form}, catalogue)

    def make_fighter(self, fields: Mapping[str, Any], catalogue: CatalogueT) -> SheetT:
        """A scene's, with whatever the game gives every new character."""
        return self.make_sheet(fields, catalogue)

    def spawn(self, kind: str, name: str, catalogue: CatalogueT) -> SheetT:
        """A fighter from the bestiary."""
        return self.make_sheet(from_bestiary(catalogue.bestiary[kind], name), catalogue)

    @abstractmethod
    def catalogue_faults(self, catalogue: CatalogueT) -> Iterator[tuple[str, str, str]]:
        """Table, entry and fault, wherever the catalogue names something that it lacks."""

    # A fight, which is pure

    @abstractmethod
    def scope(self, me: SheetT, sides: list[list[SheetT]], catalogue: CatalogueT) -> Scope: ...

    def recall(self, battle: BattleT, scope: Scope) -> Scope:
        """The scope, with what has happened in the battle so far."""
        return scope

    def versions(self, battle: BattleT, name: str, post: str) -> tuple[Any, ...]:
        """The fighter's orders as each post before that one left them, in a game where a post may change them."""
        return ()

    @abstractmethod
    def stage(self, sides: list[list[SheetT]], catalogue: CatalogueT) -> Any:
        """The setup of ten rounds in which everybody keeps to their standing orders."""

    @abstractmethod
    def fight(self, setup: Any, dice: Dice, events: list[Any] | None) -> Outcome:
        """Play a setup through, without changing it. A simulation passes no list for the events."""

    @abstractmethod
    def fights(self, setup: Any, dice: QuickDice, battles: int) -> Iterator[Outcome]:
        """For a simulation, which asks only who has won."""

    @abstractmethod
    def hp_by_round(self, setup: Any, events: list[Any]) -> dict[str, list[int]]: ...

    def check_tactics(self, tactics: Any, catalogue: CatalogueT) -> None:
        """Refuse what the reader cannot know to be wrong."""

    @abstractmethod
    def course(self, record: Document) -> Course:
        """What a record shows. It is given as stored, since it may be of any release."""

    def is_unmistakable(self, order: Any) -> bool:
        """Whether an order would be one even outside a battle, where "Take cover!" is only story."""
        return True


AnyRules = Rules[Any, Any, Any]
