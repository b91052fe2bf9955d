"""Any rulebook, as the rest of nightgm sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import Any, ClassVar

from msgspec import defstruct
from msgspec.structs import replace

from engine.commands import Command
from engine.dice import Dice, QuickDice
from engine.fields import Labels
from engine.names import slug
from engine.orders import Scope
from engine.play import CampaignRules
from engine.turns import (
    battles,
    faults,
    forms,
    live_fight,
    lives,
    missions,
    moderation,
    odds,
    shop,
    skills,
    timers,
    trades,
)
from engine.turns.catalogue import TABLES, Catalogue
from engine.turns.characters import Character, labels_of, own_fields
from engine.turns.course import course, hp_by_round
from engine.turns.encounters import Encounter, TurnGame, TurnPlay
from engine.turns.entries import Element, Entry, Value
from engine.turns.events import Event, Ordered, Setup
from engine.turns.fighters import Fight
from engine.turns.news import Mission
from engine.turns.orders import Turn
from engine.turns.rulebook import Rulebook, filled
from engine.turns.scopes import aimed, scope_at_start, scope_in
from engine.turns.sheets import make_sheet
from engine.turns.stranding import stranded
from engine.turns.transfers import refill

MOST_STAGED_ROUNDS = 30  # which keeps !odds quick in a game whose battles may last longer


class RulebookRules(CampaignRules[Character, Encounter, Catalogue]):
    name = "rulebook"
    style = "turns"
    version = 1
    setup_type = Setup
    ledgers: ClassVar[Mapping[str, type[Any]]] = {"missions": Mission}
    base_sheet: ClassVar[type[Character]] = Character
    base_catalogue: ClassVar[type[Catalogue]] = Catalogue
    own_labels: ClassVar[Labels] = {}
    own_commands: ClassVar[Sequence[Command]] = ()
    to_hit: ClassVar[tuple[str, ...]] = ()  # the words for a modifier that the game's own verbs apply

    def __init__(self, source: Mapping[str, Any], own_catalogue: tuple[str, Mapping[str, Any]] = ("", {})) -> None:
        """A record holds its rulebook, so any of these can replay it."""
        self.source, self.own_catalogue = source, own_catalogue
        rules = self.rulebook = filled(source, self.base_catalogue().house)
        entry = self.entry_type(rules)
        tables: list[Any] = [(table, dict[str, entry], {}) for table in TABLES] if entry else []  # type: ignore[valid-type]
        own = [field for field in own_fields(rules) if field[0] not in self.base_sheet.__struct_fields__]
        own += [("own_skills", dict[str, entry], {})] if entry else []  # type: ignore[valid-type]
        self.sheet_type = sheet = self.extend(self.base_sheet, own)
        self.battle_type = self.extend(Encounter, [("spawned", dict[str, sheet], {})])  # type: ignore[valid-type]
        makes = {"source": source, "make_sheet": lambda catalogue, fields: self.make_sheet(fields, catalogue)}
        self.catalogue_type = self.extend(self.base_catalogue, tables, makes)
        self.labels = {**labels_of(rules), **self.own_labels}
        numbers = [name for name in (*rules.stats, *rules.derived) if name not in rules.labels]
        first = dict.fromkeys(self.to_hit, "hit") or {"": ""}
        self.modifiable = first | {name: name for name in numbers if name.lower() not in first}
        self.commands = (
            *skills.command,
            *moderation.command,
            *(() if rules.freeform else trades.command),
            *(missions.command if rules.experience else ()),
            *(shop.with_money if rules.money else ()),
            *(shop.with_points if rules.experience and rules.experience.points else ()),
            *self.own_commands,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.own_catalogue)

    @staticmethod
    def extend(base: type[Any], fields: list[Any], namespace: dict[str, Any] | None = None) -> Any:
        return defstruct(base.__name__, fields, bases=(base,), namespace=namespace, kw_only=True)

    def entry_type(self, rules: Rulebook) -> Any:
        """With a field for each of the rulebook's values."""
        return self.extend(Entry, [(slug(name), Value | None, None) for name in rules.values])

    @property
    def title(self) -> str:
        return self.rulebook.name

    @property
    def packages(self) -> tuple[str, ...]:
        return ("turns",)

    register = staticmethod(forms.register)
    give = staticmethod(lives.give)
    settle = staticmethod(lives.settle)
    pass_day = staticmethod(lives.rest)
    errands = staticmethod(lives.errands)
    catalogue_faults = staticmethod(faults.catalogue_faults)
    check_tactics = staticmethod(faults.check_tactics)
    scope = staticmethod(scope_at_start)
    hp_by_round = staticmethod(hp_by_round)
    course = staticmethod(course)

    die = staticmethod(lives.die)
    spare = staticmethod(lives.spare)
    charge_revival = staticmethod(lives.charge_revival)
    revive = staticmethod(lives.revive)
    agree = staticmethod(trades.agree)
    vet_challenge = staticmethod(battles.vet_challenge)

    modify = staticmethod(moderation.modify)
    withdraw = staticmethod(moderation.withdraw)
    award_victory = staticmethod(moderation.award_victory)
    admit = staticmethod(battles.admit)
    begin = staticmethod(live_fight.begin)
    take_orders = staticmethod(battles.take_orders)
    awaited = staticmethod(timers.awaited)
    excuse = staticmethod(timers.excuse)
    ordered = staticmethod(battles.ordered)
    resolve = staticmethod(battles.resolve)

    def make_sheet(self, fields: Mapping[str, Any], catalogue: Catalogue) -> Character:
        return make_sheet(self.sheet_type, self.labels, fields, catalogue)

    def make_fighter(self, fields: Mapping[str, Any], catalogue: Catalogue) -> Character:
        sheet = self.make_sheet(fields, catalogue)
        if sheet.kind != "player" or not catalogue.rules.creation.starts_with:
            return sheet
        lists = {t: [*forms.lacking(sheet, t, catalogue), *getattr(sheet, t)] for t in ("items", "skills")}
        return self.make_sheet({**fields, **lists}, catalogue)

    def recall(self, battle: Encounter, scope: Scope) -> Scope:
        waiting = battle.waiting.get(scope.me)
        announced = waiting.actions if waiting and (waiting.read_at or battle.together) else ()
        fight = battle.fight
        awaited = not waiting and (battle.together or (fight.actor.name == scope.me and not fight.moved))
        scope = scope_in(self.base_catalogue.idle_moderator(battle.book, fight), scope)
        return replace(scope, announced=announced, awaited=awaited)

    def stage(self, sides: list[list[Character]], catalogue: Catalogue) -> Setup:
        fight = catalogue.fight_between(sides)
        idle, sheets = catalogue.moderator_of(fight), [sheet for side in sides for sheet in side]
        tactics = {s.name: aimed(s.tactics, scope_in(idle, Scope(me=s.name))) for s in sheets}
        book = catalogue.book_for(fight.fighters.values(), tactics.values())
        orders = {name: Ordered(turn, standing=True) for name, turn in tactics.items()}
        return Setup(book, fight, tactics=orders, rounds=min(catalogue.rules.turns.most_rounds, MOST_STAGED_ROUNDS))

    def fight(self, setup: Setup, dice: Dice, events: list[Event] | None) -> Fight:
        return self.base_catalogue.moderator.play_through(setup, dice, events)

    def fights(self, setup: Setup, dice: QuickDice, battles: int) -> Iterator[Fight]:
        return odds.fights(self.base_catalogue.moderator, setup, dice, battles)

    def roll_values(self, sheet: Character, catalogue: Catalogue) -> dict[str, int | str]:
        """With their bonuses, as in a battle."""
        shown = {name: value for name, value in catalogue.shown(sheet).items() if name not in catalogue.rules.labels}
        sizes = {f"Max {name}": size for name, size in catalogue.sizes(sheet).items()}
        return {**super().roll_values(sheet, catalogue), **sizes, **shown}

    def names_in_notation(self, entry: Entry | Element, catalogue: Catalogue) -> set[str]:
        return set() if isinstance(entry, Element) else catalogue.book.mentions(catalogue.entry(entry))

    def fought_with(self, play: TurnPlay, battle: Encounter) -> None:
        """A battle has a book of its own."""

    def refit(self, play: TurnPlay, sheet: Character, before: Catalogue) -> None:
        if not sheet.battle:
            refill(play, sheet, "")

    def misfits(self, game: TurnGame) -> Iterable[str]:
        return stranded(game) if self.file else ()

    def time_to_mend(self, play: TurnPlay, battle: Encounter) -> timedelta | None:
        return timedelta(minutes=play.catalogue.house.mend_minutes) if battle.deadline else None

    def interrupt(self, play: TurnPlay, battle: Encounter) -> None:
        live_fight.close_record(play, battle)

    def carry_on(self, play: TurnPlay, battle: Encounter) -> None:
        live_fight.LiveFight(play, battle).run()

    def is_unmistakable(self, order: Turn) -> bool:
        return any(action.target for action in order)
