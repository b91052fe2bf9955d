"""The world that the notation acts on: what damage, healing, conditions and summons come to in a fight."""

from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar

from msgspec.structs import replace

from engine import core
from engine.core import Duration, Moment, NotationScope, Pending, Throw
from engine.core.limits import MOST_SUMMONS
from engine.dice import Dice, Die
from engine.turns.book import ELEMENT, Book
from engine.turns.events import (
    Applied,
    Changed,
    Cured,
    Damaged,
    Departed,
    Event,
    Fell,
    Missed,
    Rolled,
    Said,
    Summoned,
    Triggered,
)
from engine.turns.fighters import Exit, Fight, Fighter, FiredTriggers, Held, Modifier, with_modifier

MOST_CHANGES = 50  # to one fighter's values
MOST_FIGHTERS = 120  # with those who are summoned


class Arena:
    """A simulation passes no list for the events, and then none is kept, nor the working of any roll."""

    deeds: ClassVar[tuple[str, ...]] = ()  # each has a method, such as `do_strike`

    def __init__(self, book: Book, fight: Fight, dice: Dice, events: list[Event] | None) -> None:
        self.book, self.fight, self.dice, self.events = book, fight, dice, events
        self.show = None if events is None else self._show
        self.hand = ""  # how the keys of the next rolls begin
        self.in_turn = ""  # whose turn is under way
        self.clashing = False  # nobody falls until all have acted
        for fighter in fight.fighters.values():
            fighter.kit = book.kit(fighter, fight.modifiers)

    def note(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)

    def _show(self, throw: Throw) -> None:
        self.note(Rolled(throw))

    # What the notation asks

    def side(self, fighter: Fighter, friendly: bool) -> Sequence[Fighter]:
        return [one for one in self.fight.fighters.values() if (one.side == fighter.side) == friendly and not one.left]

    def standing(self, fighter: Fighter) -> bool:
        return fighter.standing

    def called(self, name: str) -> Fighter | None:
        return self.fight.fighters.get(name)

    def has(self, fighter: Fighter, name: str) -> bool:
        return name in fighter.kit.conditions

    def memory(self, fighter: Fighter) -> Any:
        return FiredTriggers(fighter)

    # What it does

    def damage(self, scope: NotationScope, target: Fighter, amount: int, element: str) -> int:
        if not target.standing:
            return 0
        blow = Pending(self.scaled(scope, target, amount, element))
        if target is not scope.user:
            self.fire(Moment.ATTACKED, scope, target, scope.user, blow.damage, blow)
        if blow.foiled:
            scope.hit = False
            self.note(Missed(target.name))
            self.after_miss(scope, target)
            return 0
        target.hp = max(target.hp - blow.damage, 0)
        self.note(Damaged(target.name, blow.damage, element, self.book.health, target.hp))
        self.after_hit(scope, target, blow.damage)
        return blow.damage

    def scaled(self, scope: NotationScope, target: Fighter, amount: int, element: str) -> int:
        """Damage of no stated element has that of the weapon or skill."""
        if not target.kit.vulnerabilities:
            return amount
        own = scope.weapon.values[ELEMENT] if scope.weapon and target is not scope.user else ()
        return core.scaled(amount, (element,) if element else own, target.kit.vulnerabilities)

    def after_hit(self, scope: NotationScope, target: Fighter, amount: int) -> None:
        self.review(scope, target)
        if target is not scope.user:
            self.fire(Moment.HITTING, scope, scope.user, target, amount)
            if target.standing:
                self.fire(Moment.HIT, scope, target, scope.user, amount)

    def miss(self, scope: NotationScope) -> None:
        if scope.target.standing:
            self.note(Missed(scope.target.name))
        self.after_miss(scope, scope.target)

    def after_miss(self, scope: NotationScope, target: Fighter) -> None:
        self.fire(Moment.MISSING, scope, scope.user, target)
        if target.standing and target is not scope.user:
            self.fire(Moment.MISSED, scope, target, scope.user)

    def change(self, scope: NotationScope, target: Fighter, pool: str, amount: int) -> None:
        if target.within_reach or (scope.weapon and scope.weapon.entry.revives and not target.left):
            if amount := target.shift(pool, amount):
                self.note(Changed(target.name, amount, pool, target.level(pool), target.hp))
            self.review(scope, target)

    def apply(self, scope: NotationScope, target: Fighter, condition: str, duration: Duration | None) -> None:
        if not target.standing:
            return
        if duration is None:
            entry = self.book.conditions[condition]
            lasts = Duration(entry.rounds, "round end") if entry.rounds else Duration(1, "battle end")
            duration = Duration(entry.turns, "turn end", target.name) if entry.turns else lasts
        held = Held(condition, duration.count, duration.moment, duration.whose)
        immune = any(condition in listed.immune for listed in target.kit.vulnerabilities)
        self.note(Applied(target.name, held, immune))
        if not (immune or Held(condition) in target.held):
            target.held = tuple([other for other in target.held if other.name != condition])
            self.hold(scope, target, held)

    def adjust(self, scope: NotationScope, target: Fighter, value: str, amount: int, duration: Duration | None) -> None:
        """Such changes add up."""
        if target.standing and amount and len(target.held) < MOST_CHANGES:
            lasts, amount = duration or Duration(1, "battle end"), int(amount)
            held = Held(f"{amount:+} {value}", lasts.count, lasts.moment, lasts.whose, (value, amount))
            self.note(Applied(target.name, held))
            self.hold(scope, target, held)

    def hold(self, scope: NotationScope, target: Fighter, held: Held) -> None:
        if held.moment == "turn end" and held.whose == self.in_turn:  # the turn under way does not count
            held = replace(held, count=held.count + 1)
        target.held += (held,)
        self.refit(target)
        self.review(scope, target)

    def cure(self, scope: NotationScope, target: Fighter, condition: str) -> None:
        if (kept := tuple(held for held in target.held if held.name != condition)) != target.held:
            target.held = kept
            self.note(Cured(target.name, condition))
            self.refit(target)
            self.review(scope, target)

    def summon(self, scope: NotationScope, creature: str) -> None:
        """It acts last. One who is summoned summons for the same master, within the same limit."""
        fight, master = self.fight, scope.user.summoner or scope.user.name
        summoned = sum(one.summoner == master for one in fight.fighters.values())
        if summoned < MOST_SUMMONS and len(fight.fighters) < MOST_FIGHTERS and not fight.over:
            names = (f"{master}'s {creature}" + (f" {number}" if number > 1 else "") for number in count(1))
            new = self.book.summons[creature].copy()
            new.name = next(name for name in names if name not in fight.fighters)
            new.side, new.summoner = scope.user.side, master
            self.enter(new)
            self.note(Summoned(scope.user.name, new.name, new.hp))

    def say(self, scope: NotationScope, words: str) -> None:
        self.note(Said(words))

    # What follows from it

    def enter(self, fighter: Fighter) -> None:
        self.fight.fighters[fighter.name] = fighter
        self.fight.order += (fighter.name,)
        self.refit(fighter)
        self.place(fighter)

    def leave(self, fighter: Fighter, how: Exit) -> None:
        fighter.left, fighter.standing, fighter.within_reach = how, False, False
        self.fight.judge()

    def depart(self, fighter: Fighter, how: Exit) -> None:
        self.note(Departed(fighter.name, how))
        self.leave(fighter, how)

    def modify(self, fighter: Fighter, modifier: Modifier) -> None:
        fighter.modifiers = with_modifier(fighter.modifiers, modifier)
        self.refit(fighter)

    def refit(self, fighter: Fighter) -> None:
        """Something that the fighter's values depend on has changed."""
        old, fighter.kit = getattr(fighter, "kit", None), self.book.kit(fighter, self.fight.modifiers)
        if old and old.sizes != fighter.kit.sizes:
            for pool in self.book.rules.pools.keys() - {self.book.points}:
                fighter.shift(pool, min(0, max(1, fighter.kit.sizes[pool]) - fighter.level(pool)))

    def is_up(self, fighter: Fighter) -> bool:
        if (out := self.book.out) is None:
            return fighter.hp > 0 and not fighter.left
        return not fighter.left and not out.holds(NotationScope(self, highest, fighter, fighter))

    def can_be_reached(self, fallen: Fighter) -> bool:
        return False

    def place(self, fighter: Fighter) -> None:
        fighter.standing = self.is_up(fighter)
        fighter.within_reach = fighter.standing or (not fighter.left and self.can_be_reached(fighter))

    def review(self, scope: NotationScope, fighter: Fighter) -> None:
        """After any change to a fighter: who falls, and the triggers that watch for that."""
        if not self.clashing:
            self.weigh(scope, fighter)
            if self.book.out:  # that test may be about others, as in "any enemy has 5 Points"
                for other in [one for one in self.fight.fighters.values() if one.standing and not self.is_up(one)]:
                    self.weigh(scope, other)

    def weigh(self, scope: NotationScope, fighter: Fighter) -> None:
        if fighter.standing and not self.is_up(fighter):
            self.fire(Moment.FALLING, scope, fighter, scope.user)
        if fighter.standing and self.is_up(fighter):
            self.fire(Moment.CHANGE, scope, fighter, fighter)
        stood = fighter.standing
        self.place(fighter)
        if stood and not fighter.standing:
            self.note(Fell(fighter.name, fighter.within_reach))
            if scope.user.side != fighter.side:
                self.fire(Moment.FELLING, scope, scope.user, fighter)
            self.fight.judge()

    def fire(
        self,
        moment: Moment,
        cause: NotationScope,
        holder: Fighter,
        other: Fighter,
        dealt: int = 0,
        pending: Pending | None = None,
    ) -> None:
        if waiting := holder.kit.triggers.get(moment):
            core.fire(moment, waiting, cause, holder, other, dealt=dealt, pending=pending, announce=self._announce)

    def _announce(self, scope: NotationScope, source: str) -> None:
        self.note(Triggered(scope.user.name, source, self.hand))

    @property
    def turn_key(self) -> int:
        """Where all order at once, mending one order must move nobody else's dice."""
        return self.fight.round if self.book.rules.together else self.fight.turn

    def take_dice(self, moment: str, fighter: Fighter) -> Die:
        """All that follows rolls under this key, whoever's trigger it is."""
        self.hand = f"{moment}:{fighter.name}"
        return self.dice.of(moment, fighter.name)

    def pass_moment(self, moment: Moment, key: str, fighter: Fighter, pending: Pending | None = None) -> None:
        """For a moment that is nobody's action."""
        if moment in fighter.kit.triggers and fighter.standing and not self.fight.over:
            scope = NotationScope(self, self.take_dice(key, fighter), fighter, fighter, None, self.show)
            self.fire(moment, scope, fighter, fighter, 0, pending)

    def wear_off(self, moment: str, whose: str = "") -> None:
        for one in self.fight.fighters.values():
            if one.held and (due := [held for held in one.held if held.moment == moment and held.whose == whose]):
                worn = (replace(held, count=held.count - 1) if held in due else held for held in one.held)
                one.held = tuple([held for held in worn if held.count])
                self.refit(one)
                for held in due:
                    if held.count == 1 and one.standing and not self.fight.over:
                        self.note(Cured(one.name, held.name, wore_off=True))


def highest(sides: int) -> int:
    return sides


def lowest(sides: int) -> int:
    return 1
