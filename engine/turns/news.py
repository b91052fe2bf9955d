"""What the bot says on the forum, beside a fight's own events."""

from datetime import datetime

from msgspec import Struct

from engine.core import Throw
from engine.courses import Ending
from engine.orders import Question
from engine.table_dice import Seal
from engine.turns.characters import Character
from engine.turns.entries import Entry
from engine.turns.events import Dropped, Event
from engine.turns.fighters import Fight
from engine.turns.orders import Turn
from engine.turns.rulebook import Rulebook


class BattleOpened(Struct, frozen=True):
    battle: int
    sides: list[list[Character]]
    order: tuple[str, ...]  # none, if the rules have yet to settle it
    commitment: str
    again: bool


class Played(Struct, frozen=True):
    """All that one post or night set going, and who is up next."""

    battle: int
    events: list[Event]
    fight: Fight
    rules: Rulebook
    cut_off: datetime
    held: str
    ending: Ending | None
    awaited: list[str]
    actor: str  # whose turn was under way before the events, if anybody's
    replayed: bool = False  # another report follows, with the new deadline
    spoils: list["Spoils"] = []  # added once they are rolled, so that they are told before the story


class RecordClosed(Struct, frozen=True):
    battle: int
    seed: str
    over: bool


class LastChance(Struct, frozen=True):
    """One more missed turn withdraws the character (G6)."""

    who: str


class TurnDoubted(Struct, frozen=True):
    who: str
    questions: tuple[Question, ...]
    took_back: bool = False  # orders that were waiting


class TurnKept(Struct, frozen=True):
    who: str
    actions: Turn  # none, if they have been taken back
    turn_of: str
    held: str
    needs_bonus: bool
    rolled_at: datetime | None = None  # if they were read out of story
    hitches: list[Dropped] = []


class MoveKept(Struct, frozen=True):
    """In a game where everybody orders at once."""

    who: str
    actions: Turn
    cut_off: datetime
    doubt: str  # why it could not be done as things stand
    held: str


class MoveReceived(Struct, frozen=True):
    who: str


class BonusAwaited(Struct, frozen=True):
    who: str
    thread: str


class Payout(Struct, frozen=True):
    enemy: str
    pool: str
    throw: Throw


class Spoils(Struct, frozen=True):
    players: list[Character]
    payouts: list[Payout]
    withheld: list[Payout]  # for players' characters, which pay only if the GM agrees


class LevelGained(Struct, frozen=True):
    sheet: Character
    gains: dict[str, int]  # by field
    since: int  # the level before


class StatsRaised(Struct, frozen=True):
    sheet: Character
    stats: list[str]


class Traded(Struct, frozen=True):
    sheet: Character
    goods: list[str]
    price: int  # less than nothing for a sale


class Rested(Struct, frozen=True):
    sheet: Character


class TemplateUsed(Struct, frozen=True):
    who: str
    fields: dict[str, object]


class PointsLeft(Struct, frozen=True):
    who: str
    points: float


class SkillProposed(Struct, frozen=True):
    who: str
    name: str
    line: str  # for the GM to adapt


class SkillAllowed(Struct, frozen=True):
    who: str
    skill: Entry


class SkillDenied(Struct, frozen=True):
    who: str
    name: str
    reason: str


class SkillUsed(Struct, frozen=True):
    """Outside battle."""

    sheet: Character
    skill: str
    target: str
    costs: dict[str, int]
    events: list[Event]
    seal: Seal | None


class Mission(Struct, frozen=True):
    name: str
    xp: int


class MissionsListed(Struct, frozen=True):
    missions: list[Mission]


class MissionDone(Struct, frozen=True):
    mission: Mission
    heroes: list[Character]


class CatalogueListed(Struct, frozen=True):
    pass
