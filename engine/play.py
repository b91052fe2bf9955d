"""One order being carried out: who gave it, when, and what is said in answer."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from enum import Enum
from typing import Any, ClassVar, Generic

from engine.courses import Ending, Finish
from engine.dice import SealedDice, digest
from engine.fields import heading, is_number, kinds
from engine.game import Game
from engine.journal import Change
from engine.members import Member
from engine.names import is_spelt_out, pick
from engine.orders import Reading
from engine.records import Record, make_record
from engine.rules import BattleT, CatalogueT, Errand, Rules
from engine.table_dice import Chain, TableDice
from engine.values import UNLISTED, Offer, Ruling, Sheet, SheetT


class Offstage(Enum):
    GMS = "every GM, in private"
    TERMINAL = "whoever ran the command"


Audience = str | Member | Offstage  # a str is a thread


@dataclass(frozen=True)
class Origin:
    """Where an order came from. The night's own work comes from nobody."""

    by: Member | None = None
    gm: bool = False
    thread: str = ""  # the one that the order is about
    reply_to: Audience = Offstage.GMS
    post: str = ""  # tells one post or message from all others
    link: str = ""
    battle: int | None = None  # where the order names one with "in battle 12"
    unveiled: frozenset[str] = field(default=frozenset(), compare=False)  # the hidden entries that it may use

    @property
    def private(self) -> bool:
        return not isinstance(self.reply_to, str)

    @property
    def in_confidence(self) -> bool:
        """Only a GM reads the answer, so it may hold the GM's secrets."""
        return self.gm and self.private


@dataclass(frozen=True)
class Notice:
    """An event is any value. The template macro that has its class's name puts it into words."""

    to: Audience
    event: object


@dataclass
class Play(Generic[SheetT, BattleT, CatalogueT]):
    game: Game["CampaignRules[SheetT, BattleT, CatalogueT]", SheetT, BattleT, CatalogueT]
    origin: Origin
    now: datetime
    day: date
    edited_forms: Collection[str] = ()  # the posts whose form has changed since the bot last spoke
    unanswered: Container[str] = ()  # the posts whose answer was not yet on the forum when this order was given
    notices: list[Notice] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    rolled: list[int] = field(default_factory=list)
    drawn_on: list[int] = field(default_factory=list)  # the records that it has added dice to
    opened: list[int] = field(default_factory=list)
    finished: list[Finish] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)  # each name that was not spelt out, and what was typed
    undoes: int | None = None
    called: str = ""  # what the change is to be called, where only carrying it out has shown that
    only_asked: bool = False  # the order came to nothing but a question
    only_ended: bool = False  # the order did nothing but end a turn that was under way

    @property
    def catalogue(self) -> CatalogueT:
        """Without the GM's secrets, unless the order names them or only a GM reads the answer."""
        return self.game.overlay.catalogue(None if self.origin.in_confidence else self.origin.unveiled)

    def pick(self, text: str, names: Iterable[str], what: str) -> str:
        """The one name that the text means, which may be by one of the catalogue's aliases."""
        name = pick(text, names, what, self.catalogue.aliases)
        if not is_spelt_out(text, name):
            self.guesses[name] = text.strip()
        return name

    def say(self, event: object) -> None:
        """Answer where the order was given, which may be in private."""
        self.tell(self.origin.reply_to, event)

    def announce(self, event: object, about: SheetT | BattleT | Change, *, first: bool = False) -> None:
        """Say in public: in the battle's thread, or else here, or where the character was last heard of.

        News of a hidden character is only an answer.
        """
        here = self.origin.thread if isinstance(about, self.game.rules.sheet_type) else ""
        hidden = isinstance(about, Sheet) and about.hidden
        notice = Notice((not hidden and (here or about.thread)) or self.origin.reply_to, event)
        self.notices.insert(0 if first else len(self.notices), notice)

    def tell(self, to: Audience, event: object) -> None:
        self.notices.append(Notice(to, event))

    def draw_seed(self) -> str:
        self.game.progress.seeds += 1
        return digest(f"{self.game.entropy}:{self.game.progress.seeds}")

    def seal(self, battle: BattleT) -> None:
        """Begin a record under a new seed. The post that says so must show `battle.commitment`."""
        battle.seed, battle.record, battle.since = self.draw_seed(), self.game.progress.seeds, self.now

    def dice(self, battle: BattleT, *, shown: bool = True) -> SealedDice:
        if shown:
            self.show_dice(battle)
        return SealedDice(battle.seed)

    def show_dice(self, battle: BattleT) -> None:
        self.rolled.append(battle.number)
        self.drawn_on.append(battle.record)

    def chain(self, *, secret: bool) -> Chain:
        """No change holds it, so no undo gives a roll again."""
        chain = self.game.ledger("dice", Chain).setdefault("secret" if secret else "open", Chain())
        if not chain.last_seed:
            chain.renew(self.draw_seed())
        return chain

    @property
    def chains(self) -> list[Chain]:
        return [self.chain(secret=False), self.chain(secret=True)]

    def table_dice(self, *, secret: bool = False) -> TableDice:
        """For one roll outside battle. The post that tells of it must show its `seal`."""
        return TableDice(lambda: self.chain(secret=secret).take(self.draw_seed, secret=secret))

    def close_record(self, battle: BattleT, setup: object, dice: SealedDice, events: list[Any]) -> Record:
        """Archive a fight. The post that says so must show its seed."""
        record = make_record(self.game.rules, battle.sides, setup, dice, events)
        record.battle, record.number, record.thread = battle.number, battle.record, battle.thread
        record.closed = self.now.isoformat(timespec="seconds")
        self.records.append(record)
        return record

    def set_cut_off(self, battle: BattleT, hours: float | None = None) -> None:
        """Orders close on the first night that is at least so far away."""
        notice = timedelta(hours=self.catalogue.house.notice_hours if hours is None else hours)
        battle.cut_off = self.game.calendar.cut_off(self.now + max(notice, timedelta(seconds=1)))
        battle.reminded = battle.hurried = False

    def night_after(self, days: int) -> datetime:
        return self.game.calendar.night(self.day + timedelta(days))

    def is_away(self, sheet: SheetT) -> bool:
        return sheet.away_until is not None and self.day <= sheet.away_until

    def miss(self, sheet: SheetT) -> bool:
        """Count an absence, and say whether it withdraws the character (G6)."""
        sheet.misses += 1
        return sheet.misses >= self.catalogue.house.misses

    def end(self, battle: BattleT, ending: Ending) -> None:
        self.finished.append(Finish(battle.number, battle.thread, battle.sides, ending))
        for sheet in self.game.fighters(battle):
            if sheet.battle == battle.number:
                sheet.leave_battle()
        del self.game.battles[str(battle.number)]

    def commit(self, what: str) -> bool:
        """Keep what was done, and log it. False if nothing changed."""
        game, origin = self.game, self.origin
        if edits := game.save():
            one_sheets_night = origin == Origin() and [edit.table for edit in edits] == ["sheets"]
            game.progress.changes += 1
            game.journal[str(game.progress.changes)] = Change(
                number=game.progress.changes,
                at=self.now,
                what=self.called or what,
                by=origin.by.name if origin.by else "",
                gm=origin.gm,
                thread=origin.thread or next((told.to for told in self.notices if isinstance(told.to, str)), ""),
                link=origin.link,
                edits=edits,
                rolled=sorted(set(self.rolled)),
                records=sorted(set(self.drawn_on)),
                opened=self.opened,
                finished=self.finished,
                undoes=self.undoes,
                idle=not self.rolled and (self.only_asked or all(edit.only_notes_a_post for edit in edits)),
                sequel=self.only_ended,
                night=self.day if one_sheets_night else None,
            )
            game.save()
        self.undoes, self.called, self.only_asked, self.only_ended = None, "", False, False
        self.drawn_on, self.opened, self.finished = [], [], []
        return bool(edits)


@dataclass(frozen=True)
class BesideSheet:
    """A spreadsheet's column for what a game keeps of a character elsewhere. Both take the game and the sheet."""

    read: Callable[[Any, Any], Any]
    write: Callable[[Any, Any, Any], None]


class CampaignRules(Rules[SheetT, BattleT, CatalogueT]):
    """What a game must provide to be played on a forum."""

    modifiable: Mapping[str, str]  # a word -> the value that the GM's modifier changes. The first is the roll to hit

    home_made: ClassVar[tuple[str, ...]] = ()  # a sheet's lists in which `settle` accepts what the catalogue lacks
    beside_sheet: ClassVar[Mapping[str, BesideSheet]] = {}

    # Characters

    @abstractmethod
    def register(
        self, play: Play[SheetT, BattleT, CatalogueT], form: Mapping[str, str], others: list[SheetT]
    ) -> SheetT:
        """A new player character, given its owner's others. A refusal lists every fault but those of the name."""

    @abstractmethod
    def give(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT, name: str, amount: int) -> None:
        """The GM grants something that is not a number on the sheet, or takes it if `amount` is negative."""

    @abstractmethod
    def settle(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT) -> None:
        """The GM has changed a sheet: refuse what cannot be, and carry out what follows."""

    @abstractmethod
    def pass_day(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT) -> None:
        """The night that begins `play.day`, for one active character, after the battles."""

    def write_line(self, sheet: SheetT, label: str, text: str) -> None:
        """In a game whose sheets hold lines of their own."""

    def count_line(self, sheet: SheetT, label: str, amount: int) -> bool:
        """False unless the sheet has a number of its own by that name."""
        return False

    def refills(self, catalogue: CatalogueT) -> Mapping[str, int]:
        """Each date on a sheet at which something comes back, and the most days that this takes. A pause moves them."""
        return {}

    def possessions(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT) -> Sequence[object]:
        """Events that show what a character has beside its sheet, such as vehicles."""
        return []

    def errands(self, game: Game[Any, SheetT, BattleT, CatalogueT]) -> Iterable[Errand]:
        """What waits for the GM in this game alone."""
        return ()

    def roll_values(self, sheet: SheetT, catalogue: CatalogueT) -> Mapping[str, int | str]:
        """The numbers, or formulas, that a name stands for in "!roll 2d6+FIG"."""
        numbers = (name for name in kinds(type(sheet)) if is_number(type(sheet), name) and name not in UNLISTED)
        return {heading(name, self.labels): getattr(sheet, name) for name in numbers}

    # A catalogue that the GM changes from the forum

    def names_in_notation(self, entry: Any, catalogue: CatalogueT) -> Iterable[str]:
        """Those that an entry's formulas, effects and triggers mention."""
        return ()

    def fought_with(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> object:
        """A value that holds all that an open battle has yet to take from the catalogue."""
        return self.stage(play.game.sides(battle), play.catalogue)

    def refit(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT, before: CatalogueT) -> None:
        """An entry that the sheet names has changed: mend whatever no longer fits."""

    def misfits(self, game: Game[Any, SheetT, BattleT, CatalogueT]) -> Iterable[str]:
        """What a stored game holds that these rules no longer allow, where the GM can edit them."""
        return ()

    # Death, which a sheet's `dying` and `dead` tell of

    @abstractmethod
    def die(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT) -> None:
        """Make a character dead, and announce it."""

    @abstractmethod
    def spare(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT) -> None:
        """Leave a dying character barely alive."""

    @abstractmethod
    def charge_revival(self, play: Play[SheetT, BattleT, CatalogueT], payer: SheetT, sheet: SheetT, means: str) -> str:
        """Take the price, by the means that the payer has named if any, and say what it was."""

    @abstractmethod
    def revive(self, play: Play[SheetT, BattleT, CatalogueT], sheet: SheetT, by: SheetT) -> None:
        """Make a character alive and whole."""

    # Consent

    @abstractmethod
    def vet_challenge(self, play: Play[SheetT, BattleT, CatalogueT], challenge: Offer) -> Offer:
        """Refuse one that this game forbids, or give it with the game's own terms."""

    @abstractmethod
    def agree(self, play: Play[SheetT, BattleT, CatalogueT], offer: Offer) -> None:
        """Carry out what has been accepted. `open_duel` does that for a challenge."""

    # A battle on the forum

    @abstractmethod
    def modify(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT, ruling: Ruling) -> None:
        """This has been added to `battle.rulings`, or lifted if its amount is 0: say so."""

    @abstractmethod
    def withdraw(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT, who: SheetT) -> None:
        """The GM takes a fighter out, unbeaten."""

    @abstractmethod
    def award_victory(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT, who: SheetT) -> None:
        """The GM ends the battle in favour of that fighter's side."""

    @abstractmethod
    def admit(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT, sheets: list[SheetT]) -> None:
        """These have just been added to the battle's sides. Refuse any who cannot fight."""

    @abstractmethod
    def begin(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """A battle has opened, or has a new seed after an undo: start its record, and call for orders."""

    @abstractmethod
    def take_orders(
        self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT, me: SheetT, reading: Reading[Any] | None
    ) -> None:
        """Answer a post, questions included. It replaces what the same post said before; None takes that back."""

    @abstractmethod
    def awaited(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> list[str]:
        """The players' characters who will be counted absent if the cut-off comes now."""

    @abstractmethod
    def ordered(self, battle: BattleT, name: str) -> tuple[Any, bool]:
        """The fighter's orders that have yet to run, or None, and whether they are secret."""

    @abstractmethod
    def resolve(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """The cut-off has come. End the battle, hold it, or give it a new cut-off."""

    def time_to_mend(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> timedelta | None:
        """Where the cut-off is that of an announced reading: how long its author must be able to see it (G10)."""
        return None

    def excuse(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """A fighter's absence has begun or ended: stop waiting for whoever need not be waited for (G6)."""

    def carry_on(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """The GM has released the battle: run whatever waited only for that."""

    def call_off(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """The battle is about to be cancelled."""
        self.interrupt(play, battle)

    def interrupt(self, play: Play[SheetT, BattleT, CatalogueT], battle: BattleT) -> None:
        """The battle is about to be cancelled or undone: close its record, if any of its dice have been seen."""


AnyCampaignRules = CampaignRules[Any, Any, Any]
AnyPlay = Play[Any, Any, Any]
