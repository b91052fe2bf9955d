"""A rulebook made ready to play: its names as the notation's vocabulary, and what they come to for one fighter."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from engine import core
from engine.core import Formula, Moment, NotationScope, Trigger, Vocabulary
from engine.core.limits import LARGEST
from engine.turns.entries import BookEntry, Move, Value, amount_of, several
from engine.turns.fighters import Fighter, Modifier
from engine.turns.orders import Turn
from engine.turns.rulebook import LEVEL, ROLL_AGAIN, XP, Rulebook

ELEMENT, WINNERS = "Element", "the winners"
BLOWS = ("attack", "punch", "kick")
Compile = Callable[[], Iterable[Any]]


class Book(Struct, kw_only=True, omit_defaults=True, dict=True):
    """A battle keeps one of its own, so that a change to the rulebook or the catalogue never alters it."""

    rules: Rulebook
    deeds: tuple[str, ...]  # the verbs that the game adds to the notation
    elements: dict[str, tuple[str, ...]] = {}  # and those that each beats
    conditions: dict[str, BookEntry] = {}
    skills: dict[str, BookEntry] = {}  # those that an item or a condition grants
    creatures: tuple[str, ...] = ()
    summons: dict[str, Fighter] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        names = self.rules, self.deeds, self.elements, list(self.conditions), list(self.skills), self.creatures
        return _vocabulary(msgspec.json.encode(names))

    @cached_property
    def out(self) -> core.Test | None:
        return core.test(self.rules.turns.out, self.vocabulary) if self.rules.turns.out else None

    @property
    def deals_own_damage(self) -> bool:
        """As a game does whose own verbs roll to hit, such as Battle Point."""
        return "aim" in self.deeds

    @cached_property
    def health(self) -> str:
        return self.rules.health

    @cached_property
    def points(self) -> str:
        return self.rules.points

    @cached_property
    def most_actions(self) -> int | Formula:
        """In one turn. 0 is as many as its points pay for."""
        return self.number(self.rules.turns.actions or (0 if self.points else 1))

    @cached_property
    def plain_attack(self) -> Move | None:
        """What "attack" means: the action of that name, or else the blow that a fighter can go on dealing."""

        def drawbacks(move: Move) -> tuple[int, ...]:
            verbs = {verb for verb, _ in core.effects(move.effect, self.vocabulary).aimed} if move.effect else ()
            spends = {pool for pool, _ in self.cost(move.cost).payments} - {self.points} if move.cost else ()
            is_special = any((spends, move.cooldown, move.uses, move.needs, move.free)) and not self.takes_weapon(move)
            return move.name != "attack", "damage" not in verbs, is_special, BLOWS.index(move.like)

        return min((move for move in self.rules.actions.values() if move.like in BLOWS), key=drawbacks, default=None)

    def takes_weapon(self, move: Move) -> bool:
        return move.like == "attack" and bool(move.weapon or self.mentions(move) & self.rules.values.keys())

    def number(self, value: int | str) -> int | Formula:
        return value if isinstance(value, int) else core.formula(value, self.vocabulary)

    def kit(self, fighter: Fighter, everybodys: tuple[Modifier, ...] = ()) -> "Kit":
        held, modifiers = tuple([held.name for held in fighter.held]), fighter.modifiers + everybodys
        key, known = (id(self), held, modifiers, fighter.items), fighter.profile.kits
        kit: Kit = known.get(key) or known.setdefault(key, Kit(self, fighter, modifiers))
        return kit

    def notation(self, entry: BookEntry) -> Iterator[tuple[str, Compile]]:
        """Each of the entry's fields that is written in the notation, and how to compile it."""
        words = self.vocabulary
        if entry.effect:
            yield "effect", lambda: [core.effects(entry.effect, words)]
        if entry.triggers:
            yield "triggers", lambda: core.triggers(entry.triggers, words)
        if entry.needs:
            yield "needs", lambda: [core.test(entry.needs, words)]
        if entry.cost:
            yield "cost", lambda: [amount for _, amount in self.cost(entry.cost).payments]
        for name, value in entry.values.items():
            if isinstance(value, str):
                yield name, partial(_formula, value, words)

    def mentions(self, entry: BookEntry) -> set[str]:
        return {*several(entry.skills)} | mentioned(compile for _, compile in self.notation(entry))

    def mentions_of_fighter(self, fighter: Fighter) -> set[str]:
        profile = fighter.profile
        names = {held.name for held in fighter.held} | self.mentions_of_tactics(profile.tactics)
        names |= {word for value in profile.values.values() if isinstance(value, tuple) for word in value}
        return names.union(*map(self.mentions, (*profile.items.values(), *profile.skills.values())))

    def mentions_of_tactics(self, tactics: Turn) -> set[str]:
        return {name for action in tactics if action.when for name in core.test(action.when, self.vocabulary).mentions}

    def mentions_of_the_rules(self) -> set[str]:
        names = mentioned(compile for *_, compile in self.notation_of_the_rules())
        return names.union(*map(self.mentions, self.rules.actions.values()))

    def notation_of_the_rules(self) -> Iterator[tuple[str, str, Compile]]:
        """The table and key of each text that is no action's, and how to compile it."""
        rules, turns, words = self.rules, self.rules.turns, self.vocabulary
        formulas = [
            *(("stats", name, stat.default) for name, stat in rules.stats.items() if not stat.choices),
            *(("derived", name, value) for name, value in rules.derived.items()),
            *(("pools", name, text) for name, pool in rules.pools.items() for text in (pool.size, pool.rest)),
            *(("turns", key, getattr(turns, key)) for key in ("order", "ties", "actions")),
            *(("experience" if pool == XP else "money", "reward", text) for pool, text in rules.rewards.items()),
            *(("values", name, default) for name, default in rules.values.items()),
        ]
        for table, key, text in formulas:
            if isinstance(text, str) and text not in ("", ROLL_AGAIN):
                yield table, key, partial(_formula, text, words)
        if turns.out:
            yield "turns", "out", lambda: [core.test(turns.out, words)]
        if turns.triggers:
            yield "turns", "triggers", lambda: core.triggers(turns.triggers, words)

    def cost(self, cost: Any) -> core.Cost:
        """A bare number is of the turn's points, or else of the pool after health."""
        pool = self.points or [*self.rules.all_pools][:2][-1]
        return core.cost(cost if isinstance(cost, str) and not cost.isdecimal() else f"{cost} {pool}", self.vocabulary)


def _formula(text: str, words: Vocabulary) -> list[Formula]:
    return [core.formula(text, words)]


def mentioned(texts: Iterable[Compile]) -> set[str]:
    return {name for compile in texts for part in compile() for name in part.mentions}


class Vulnerability(NamedTuple):
    weak_to: tuple[str, ...]
    resists: tuple[str, ...]
    immune: tuple[str, ...]


class Kit:
    """A fighter's values, skills and triggers, with all that gear, conditions and modifiers add."""

    def __init__(self, book: Book, fighter: Fighter, modifiers: Iterable[Modifier]) -> None:
        self.book = book  # so that no other book gets its id
        self.health, profile = book.health, fighter.profile
        owned = [profile.items[name] for name in dict.fromkeys(fighter.items) if name in profile.items]
        self.gear = list({item.slot or f"\n{item.name}": item for item in owned}.values())
        self.weapons = {item.name: item for item in owned if item.weapon}
        chosen = [word for value in profile.values.values() if isinstance(value, tuple) for word in value]
        held = dict.fromkeys([*chosen, *(held.name for held in fighter.held)])
        self.conditions = {name: book.conditions[name] for name in held if name in book.conditions}
        worn = [*self.gear, *self.conditions.values()]
        granted = (name for entry in worn for name in several(entry.skills) if name in book.skills)
        self.skills = {name: book.skills[name] for name in granted} | profile.skills
        self.traits = [*worn, *self.skills.values()]
        self.hindered = {entry.hinders: entry.name for entry in self.traits if entry.hinders}
        listed = (Vulnerability(*map(several, (entry.weak_to, entry.resists, entry.immune))) for entry in self.traits)
        self.vulnerabilities = [found for found in listed if any(found)]
        texts = [("", book.rules.turns.triggers), *((entry.name, entry.triggers) for entry in self.traits)]
        self.triggers: dict[Moment, list[tuple[str, Trigger]]] = {}
        for name, text in texts:
            for trigger in core.triggers(text, book.vocabulary) if text else ():
                self.triggers.setdefault(trigger.moment, []).append((name, trigger))
        self.values = self._values(book, fighter, modifiers)
        self.sizes = {name: self._size(book, name) for name in book.rules.all_pools}
        self.plain_attack: Turn | None = None
        self.options: dict[object, Any] = {}  # what each order comes to

    def _size(self, book: Book, pool: str) -> int:
        """The turn's points have room for those that are saved (B3)."""
        size: int = max(self.values.get(f"max {pool}", LARGEST), 0)
        return size * book.rules.pools[pool].saves if pool == book.points else size

    def _values(self, book: Book, fighter: Fighter, modifiers: Iterable[Modifier]) -> dict[str, Any]:
        bonuses, percents = Counter[str](), Counter[str]()
        for name, amount in [
            *(bonus for entry in self.traits for bonus in entry.bonus.items()),
            *(held.change for held in fighter.held if held.change),
            *((modifier.value, modifier.amount) for modifier in modifiers),
        ]:
            totals = bonuses if isinstance(amount, int) else percents
            totals[f"max {name}" if name in book.rules.pools else name] += amount_of(amount)
        base: dict[str, Value] = {**book.rules.derived, **fighter.profile.values}
        return {name: worked_out(book, value, bonuses[name], percents[name]) for name, value in base.items()}


def worked_out(book: Book, value: Value, bonus: int = 0, percent: int = 0) -> int | Formula | tuple[str, ...]:
    """A percentage counts after the plain bonuses."""
    share = max(0, 100 + percent)
    if isinstance(value, str):
        value = f"({value}) {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else value
        return book.number(f"{share}% of ({value})" if percent else value)
    if isinstance(value, tuple):
        return value
    return (value + bonus) * share // 100 if percent else value + bonus


@lru_cache(maxsize=16)
def _vocabulary(names: bytes) -> Vocabulary:
    """Every battle under one rulebook shares it, and with it all that has been compiled."""
    kinds = tuple[Rulebook, list[str], dict[str, list[str]], list[str], list[str], list[str]]
    rules, deeds, elements, conditions, skills, creatures = msgspec.json.decode(names, type=kinds)
    pools = rules.all_pools
    labels = rules.labels
    sizes = [f"max {name}" for name, pool in pools.items() if pool.limited]
    numbers = [name for name in (LEVEL, *rules.stats, *rules.derived, *sizes) if name not in labels]
    words = [ELEMENT, *(name for name, default in rules.values.items() if isinstance(default, tuple))]
    return Vocabulary(
        values={name: _of_fighter(name) for name in numbers}
        | {name: _in_pool(name) for name in pools}
        | {rules.health: attrgetter("hp")},
        weapon_values={name: _of_weapon(name) for name in rules.values if name not in words},
        labels={name: _of_fighter(name) for name in labels},
        weapon_labels={name: _of_weapon(name) for name in words},
        ladders={name: rules.stats[name].choices for name in labels},
        adjustable={name: _adjust(name) for name in numbers},
        moves={name: _chose(name) for name in (*rules.actions, *skills)},
        interruptible=not Book(rules=rules, deeds=tuple(deeds)).deals_own_damage,
        facts={"round": attrgetter("world.fight.round"), WINNERS: lambda scope: scope.named.get(WINNERS, 1)},
        pools=list(pools),
        elements=list(elements),
        beats=elements,
        conditions=conditions,
        creatures=creatures,
        deeds={name: _deed(name) for name in deeds},
        aliases={other: name for name, part in (*rules.stats.items(), *pools.items()) for other in several(part.also)},
    )


def _of_fighter(name: str) -> Callable[[Fighter], Any]:
    return lambda fighter: fighter.kit.values[name]


def _in_pool(name: str) -> Callable[[Fighter], int]:
    return lambda fighter: fighter.pools[name]


def _of_weapon(name: str) -> Callable[[Any], Any]:
    return lambda option: option.values[name]


def _chose(name: str) -> Callable[[Fighter], bool]:
    return lambda fighter: name in fighter.chose


def _adjust(name: str) -> Callable[[Any, Fighter, int, core.Duration | None], None]:
    return lambda scope, fighter, amount, duration: scope.world.adjust(scope, fighter, name, amount, duration)


def _deed(name: str) -> core.Deed:
    def deed(scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        getattr(scope.world, f"do_{name}")(scope, target, amount, element)

    return deed
