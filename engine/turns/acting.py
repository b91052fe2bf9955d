"""One action being carried out. It is checked, then paid for, and only then rolled."""

from typing import ClassVar

from engine import core
from engine.core import Formula, NotationScope
from engine.dice import Dice, Die
from engine.turns.arena import Arena, lowest
from engine.turns.book import BLOWS, Book
from engine.turns.events import Dragged, Event, Paid, Performed, Protected, Said, SteppedIn
from engine.turns.fighters import Fight, Fighter
from engine.turns.options import THE_TARGET, WITH_A_SKILL, Cannot, Needless, NoRoom, Option
from engine.turns.orders import Action, Turn
from engine.turns.repertoire import Repertoire
from engine.turns.targets import Aiming

MOST_ACTIONS = 10_000  # in a turn, however many points it has
MOST_STRIKES = 10  # in one chain


class Acting(Arena):
    deeds: ClassVar[tuple[str, ...]] = ("strike", "guard", "drag", "escape", "surrender")
    repertoire_type: ClassVar[type[Repertoire]] = Repertoire

    die: Die

    def __init__(self, book: Book, fight: Fight, dice: Dice, events: list[Event] | None) -> None:
        super().__init__(book, fight, dice, events)
        self.repertoire = self.repertoire_type(book, fight)
        self.finished = False  # the turn has been given up, or taken whole
        self.strikes = 0  # in a chain of which each led to the next
        self.paid = 0  # action points so far, even those that an effect gave back

    def perform(self, aiming: Aiming, action: Action) -> None:
        me = aiming.me
        option = self.repertoire.option(me, action)
        if option.move.like == "end":
            self.finished = True
            return
        self.check_room(me, option)
        self.check_limits(me, option, me.turns)
        targets = aiming.targets(option, action)
        scope = NotationScope(self, self.die, me, targets[0], option, self.show)
        self.check_needs(scope, option, option.needs)
        self.pay(scope, option)
        for target in targets:
            self.run(NotationScope(self, self.die, me, target, option, self.show), option)
        if option.payments:
            self.review(scope, me)

    # Whether it can be done

    def check_room(self, me: Fighter, option: Option) -> None:
        fight, move = self.fight, option.move
        if option.once and option.name in fight.done:
            raise Needless(f"{option.name} is only once a turn")
        if move.whole_turn and fight.done:
            raise Cannot("that takes a whole turn")
        if not (option.free or move.like == "yield") and self.is_spent(me):
            raise NoRoom(f"a turn holds {fight.spent} action{'s' * (fight.spent > 1)}")

    def check_limits(self, me: Fighter, option: Option, turn: int) -> None:
        if option.move.like in WITH_A_SKILL and "skills" in me.kit.hindered:
            raise Cannot(f"{me.kit.hindered['skills']} bars skills")
        if option.move.like in BLOWS and "attacks" in me.kit.hindered:
            raise Cannot(f"{me.kit.hindered['attacks']} bars attacks")
        for part in option.limits:
            if why := core.unready(me.used.get(part.name, ()), turn, cooldown=part.cooldown, uses=part.uses):
                raise Cannot(f"{part.name} {why}")

    def check_needs(self, scope: NotationScope, option: Option, needs: list[core.Test]) -> None:
        for test in needs:
            if not test.holds(scope):
                raise Cannot(f"{option.name} needs that {test.words}")

    def check_means(self, me: Fighter, option: Option, costs: dict[str, int]) -> None:
        points = self.book.points
        for pool, cost in costs.items():
            if pool != points and cost > me.level(pool):
                raise Cannot(f"{option.name} costs {cost} {pool}, and {me.name} has {me.level(pool)}")
        if points in costs and costs[points] > (left := me.pools[points]):
            raise NoRoom(f"it costs {costs[points]} {points}, and {left} {'is' if left == 1 else 'are'} left")

    def foresee(self, me: Fighter, action: Action) -> Option:
        """Check an action as far as can be, as if the fighter's next turn began as things stand."""
        option = self.repertoire.option(me, action)
        scope = NotationScope(self, lowest, me, me, option)
        self.check_limits(me, option, me.turns + 1)
        self.check_needs(scope, option, [t for t in option.needs if not (t.has_dice or t.mentions & THE_TARGET)])
        costs = self.costs(scope, option)
        costs.pop(self.book.points, None)
        self.check_means(me, option, costs)
        return option

    def obstacle(self, me: Fighter, actions: Turn) -> str:
        """Why the first of these could not be done then."""
        if (target := self.called(actions[0].target or "")) and target.side != me.side and not target.within_reach:
            return f"{target.name} is out of the battle"
        try:
            self.foresee(me, actions[0])
        except Cannot as why:
            return str(why)
        return ""

    def is_spent(self, me: Fighter) -> bool:
        most = self.book.most_actions
        if not isinstance(most, int):
            most = max(1, most.roll(NotationScope(self, lowest, me, me)))
        return (most or MOST_ACTIONS) <= self.fight.spent

    def must_stop(self, me: Fighter) -> bool:
        return self.fight.over or self.finished or not me.standing

    # Doing it

    def costs(self, scope: NotationScope, option: Option) -> dict[str, int]:
        """Their working is not shown."""
        shown, scope.show, costs = scope.show, None, {}
        for pool, amount in option.payments:
            costs[pool] = max(0, amount.roll(scope))
        scope.show = shown
        if option.move.whole_turn and (points := self.book.points):
            costs[points] = scope.user.pools[points]
        return costs

    def pay(self, scope: NotationScope, option: Option) -> None:
        """A miss costs the same as a hit (B2, B12)."""
        me, fight = scope.user, self.fight
        costs, left = self.costs(scope, option), {}
        self.check_means(me, option, costs)
        for pool, cost in costs.items():
            me.shift(pool, -cost)
            left[pool] = me.level(pool)
        for part in option.limits:
            me.used[part.name] = (*(me.used.get(part.name, ()) if part.uses else ()), me.turns)
        self.take_up(me, option)
        self.paid += costs.get(self.book.points, 0)
        fight.spent += not option.free
        me.chose, self.finished = option.names, option.move.whole_turn
        if option.move.like != "yield":
            fight.done += (option.name,)
            self.note(Paid(me.name, option.name, costs, left, self.hand))

    def take_up(self, me: Fighter, option: Option) -> None:
        """A weapon stays in hand, and any other item is used up."""
        if option.move.like in BLOWS and option.using:
            me.weapon = option.using
        elif option.move.like == "use":
            place = me.items.index(option.name)
            me.items = me.items[:place] + me.items[place + 1 :]
            self.refit(me)

    def run(self, scope: NotationScope, option: Option) -> None:
        """On one target. The entry's effect follows the action's, unless that has missed."""
        me = scope.user
        if option.aim == "enemy":
            me.last_target = scope.target.name
            if option.targets != "all":
                scope.target = self.shield(scope.target)
            scope.target.last_attacker = me.name
        if told := self.needs_telling(option):
            target = "" if scope.target is me else scope.target.name
            self.note(Performed(me.name, option.move.name, option.move.like, option.using, target))
        for effects in option.effects:
            if effects.run(scope) or not scope.hit:
                break
        if told and (words := option.success if scope.hit else option.miss):
            self.note(Said(core.fill(words, me.name, scope.target.name, scope.dealt)))

    def needs_telling(self, option: Option) -> bool:
        """False where its own events say all."""
        return option.move.like not in ("protect", "drag", "yield")

    def shield(self, target: Fighter) -> Fighter:
        """A protector takes the ally's attacks (B16)."""
        for other in self.fight.fighters.values():
            if other.protecting == target.name and other.standing:
                self.note(SteppedIn(other.name, target.name))
                return other
        return target

    # The verbs that every rulebook adds to the notation

    def do_strike(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """The game's plain attack, for nothing. An amount is dealt on top of a hit."""
        move, earlier = self.book.plain_attack, self.strikes
        if move and target.standing and target is not scope.user and earlier < MOST_STRIKES:
            option = self.repertoire.option(scope.user, Action(move.name))
            blow = scope.within(scope.user, target, option)
            self.strikes += 1
            any(effects.run(blow) for effects in option.effects)
            if not earlier:
                self.strikes = 0
            if not (scope.weapon and scope.weapon.move is move):  # a further blow's miss does not undo the first
                scope.hit = blow.hit
            scope.dealt += blow.dealt
            if blow.hit and amount:
                scope.dealt += self.damage(scope, target, max(0, amount.roll(scope)), element)

    def do_guard(self, scope: NotationScope, target: Fighter, *_: object) -> None:
        if target.side == scope.user.side and target is not scope.user:
            scope.user.protecting = target.name
            self.note(Protected(scope.user.name, target.name))

    def do_drag(self, scope: NotationScope, target: Fighter, *_: object) -> None:
        self.note(Dragged(scope.user.name, target.name))
        self.leave(target, "dragged")
        self.leave(scope.user, "dragging")

    def do_escape(self, scope: NotationScope, *_: object) -> None:
        self.depart(scope.user, "fled")

    def do_surrender(self, scope: NotationScope, *_: object) -> None:
        self.depart(scope.user, "yielded")
