"""A game as its GM has set it up: the rulebook, the house rules and the catalogue. It makes sheets into fighters."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate, zip_longest
from typing import Any, ClassVar

from msgspec.structs import asdict, replace

from engine import core
from engine.core import Formula, NotationScope, Vocabulary
from engine.dice import NO_DICE
from engine.names import slug
from engine.orders import ANY_ENEMY
from engine.turns.arena import highest, lowest
from engine.turns.book import Book, Kit
from engine.turns.characters import Character
from engine.turns.entries import BookEntry, Entry, Tables, several
from engine.turns.fighters import Fight, Fighter, Held, Profile
from engine.turns.moderator import Moderator
from engine.turns.orders import Turn
from engine.turns.rulebook import LEVEL, Rulebook, filled
from engine.values import from_bestiary

LEVELS = Vocabulary(values={LEVEL: lambda level: level})


class Catalogue(Tables, frozen=True, kw_only=True, dict=True):
    source: ClassVar[Mapping[str, Any]]  # the rulebook, in which $name stands for a house rule
    moderator: ClassVar[type[Moderator]] = Moderator

    @cached_property
    def rules(self) -> Rulebook:
        return filled(self.source, self.house)

    @cached_property
    def book(self) -> Book:
        """With all that the catalogue has. A battle keeps only what it needs of that."""
        entries = {table: [self.entry(entry) for entry in getattr(self, table).values()] for table in TABLES}
        used = [*self.rules.actions.values(), *(entry for table in entries.values() for entry in table)]
        words = [
            *self.rules.ranks,
            *(word for stat in self.rules.stats.values() for word in stat.choices),
            *(word for element in self.elements.values() for word in element.beats),
            *(word for entry in used for word in several(entry.element)),
            *(
                word
                for values in (self.rules.values, *(entry.values for entry in used))
                for name, value in values.items()
                if isinstance(value, tuple) and name in self.rules.values
                for word in value
            ),
        ]
        return Book(
            rules=self.rules,
            deeds=self.moderator.deeds,
            elements=dict.fromkeys([*self.elements, *words], ())
            | {name: one.beats for name, one in self.elements.items()},
            conditions={entry.name: entry for entry in entries["conditions"]},
            skills={entry.name: entry for entry in entries["skills"]},
            creatures=tuple(self.bestiary),
        )

    def entry(self, written: Entry) -> BookEntry:
        """An item with values of its own and no effect is a weapon."""
        given = {name: getattr(written, slug(name), None) for name in self.rules.values}
        values = {name: self.rules.value(name, value) for name, value in given.items() if value is not None}
        weapon = written.weapon or (bool(values) and not written.effect and written.name in self.items)
        return BookEntry(**written.written() | {"weapon": weapon}, values=values)  # type: ignore[arg-type]

    def price_outside(self, costs: dict[str, int]) -> dict[str, int]:
        """Of a skill outside battle, where there are no turns."""
        return {pool: cost for pool, cost in costs.items() if pool != self.rules.points}

    def sample_terms(self, kind: str) -> str:
        """Of a skill that has been proposed, for the GM to adapt."""
        like = next((self.entry(skill) for skill in self.skills.values() if self.entry(skill).values), None)
        values = like.values.items() if like else ()
        terms = [f"{name} {' '.join(value) if isinstance(value, tuple) else value}" for name, value in values]
        return ", ".join(terms) or "cooldown 2, effect deal 2d6"

    # Sheets

    def fighter(self, sheet: Character, side: int = 0) -> Fighter:
        rules, pools = self.rules, self.rules.all_pools
        sizes = {name: getattr(sheet, rules.size_field(name)) for name, pool in pools.items() if pool.limited}
        profile = Profile(
            name=sheet.name,
            values=sheet.values(rules) | {f"max {name}": size or 0 for name, size in sizes.items()},
            items={name: self.entry(item) for name, item in sheet.gear(self).items()},
            skills={name: self.entry(skill) for name, skill in sheet.known_skills(self).items()},
        )
        kept = {name: getattr(sheet, rules.field(name)) for name in pools if name not in (rules.health, rules.points)}
        fighter = Fighter(
            profile=profile,
            name=sheet.name,
            side=side,
            hp=sheet.hp,
            pools=kept | ({rules.points: 0} if rules.points else {}),
            items=tuple(sheet.items),
            held=tuple(Held(name) for name in sheet.conditions if name in self.conditions),
        )
        fighter.kit = Kit(self.book, fighter, ())
        if open_sizes := [name for name, size in sizes.items() if size is None]:
            for name in open_sizes:
                profile.values[f"max {name}"] = max(0, self.work_out(pools[name].size or 0, fighter))
            fighter.kit = Kit(self.book, fighter, ())
        return fighter

    def work_out(self, value: int | str | Formula, fighter: Fighter) -> int:
        """Outside battle, where any die counts as its highest face."""
        number = self.book.number(value) if isinstance(value, str) else value
        if isinstance(number, int):
            return number
        return number.roll(NotationScope(self.outside_battle(), highest, fighter, fighter))

    def sizes(self, sheet: Character) -> dict[str, int]:
        """Of each pool that has one, with what gear and conditions add."""
        values = self.fighter(sheet).kit.values
        return {name: max(values[f"max {name}"], 0) for name, pool in self.rules.pools.items() if pool.limited}

    def shown(self, sheet: Character) -> dict[str, int | str]:
        """Each stat and derived value as it counts. One with dice stays a formula."""
        fighter = self.fighter(sheet)

        def shown(value: int | Formula | tuple[str, ...]) -> int | str:
            if isinstance(value, tuple):
                return ", ".join(value)
            return (isinstance(value, Formula) and self.dice_of(value, fighter)) or self.work_out(value, fighter)

        return {name: shown(fighter.kit.values[name]) for name in (*self.rules.stats, *self.rules.derived)}

    def dice_of(self, formula: Formula, fighter: Fighter) -> str:
        """Its text, or of a table by rank the fighter's own row. Nothing if it rolls no dice."""
        throws: list[core.Throw] = []
        formula.roll(NotationScope(self.outside_battle(), lowest, fighter, fighter, None, throws.append))
        if not any(throw.faces for throw in throws):
            return ""
        by_rank = formula.mentions and formula.mentions <= {*self.rules.labels, *self.book.elements}
        return re.sub(r" \[.*?\]", "", throws[-1].working) if by_rank else formula.text

    def threshold(self, level: int) -> int:
        """The lifetime XP at which a level is reached (B21)."""
        experience = self.rules.experience
        return _thresholds(str(experience.next_level))[level - 1] if experience and level > 1 else 0

    # Fights

    @classmethod
    def idle_moderator(cls, book: Book, fight: Fight) -> Moderator:
        """For asking what a fight allows. Nothing is rolled."""
        return cls.moderator(book, fight, NO_DICE, None)

    def moderator_of(self, fight: Fight) -> Moderator:
        return self.idle_moderator(self.book, fight)

    def outside_battle(self) -> Moderator:
        return self.moderator_of(Fight(fighters={}, order=()))

    def fight_between(self, sides: list[list[Character]]) -> Fight:
        """The opener goes first, and then the sides alternate (B4)."""
        fighters = {sheet.name: self.fighter(sheet, place) for place, side in enumerate(sides) for sheet in side}
        order = tuple(sheet.name for rank in zip_longest(*sides) for sheet in rank if sheet)
        moderator = self.moderator_of(fight := Fight(fighters=fighters, order=order))
        for fighter in fighters.values():
            moderator.place(fighter)
        return fight

    def book_for(self, fighters: Iterable[Fighter], tactics: Iterable[Turn] = (), old: Book | None = None) -> Book:
        """With the conditions, skills and creatures that these can bring into play, beside all that `old` has."""
        whole = self.book
        book = Book(**asdict(old)) if old else Book(rules=whole.rules, deeds=whole.deeds)
        book.conditions, book.skills, book.summons = dict(book.conditions), dict(book.skills), dict(book.summons)
        book.elements = whole.elements | book.elements
        names = set() if old else whole.mentions_of_the_rules()
        for turn in tactics:
            names |= whole.mentions_of_tactics(turn)
        for fighter in fighters:
            names |= whole.mentions_of_fighter(fighter)
        for name in (queue := sorted(names)):
            found = set[str]()
            for table in ("conditions", "skills"):
                if name in getattr(whole, table) and name not in getattr(book, table):
                    found |= whole.mentions(getattr(book, table).setdefault(name, getattr(whole, table)[name]))
            if name in self.bestiary and name not in book.summons:
                found |= whole.mentions_of_fighter(book.summons.setdefault(name, self.creature(name)))
            queue += sorted(found)
        book.creatures = tuple(book.summons)
        return book

    def creature(self, name: str) -> Fighter:
        sheet = self.make_sheet(from_bestiary(self.bestiary[name], name))
        fighter = self.fighter(sheet)
        tactics = tuple(replace(act, target=None) if act.target == ANY_ENEMY else act for act in sheet.tactics or ())
        fighter.profile = replace(fighter.profile, tactics=tactics)
        return fighter

    def make_sheet(self, fields: Mapping[str, Any]) -> Character:
        """Each game's own catalogue is given this, which knows its kind of sheet."""
        raise NotImplementedError


TABLES = ("items", "skills", "conditions")


@lru_cache(maxsize=8)
def _thresholds(next_level: str) -> list[int]:
    step = core.formula(next_level, LEVELS)
    return [0, *accumulate(max(1, step.roll(NotationScope(None, highest, level, level))) for level in range(1, 1001))]
