"""Whose turn it is, and what one input does to a fight. A battle on the forum, its replay and a scene all run here."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine.core import Moment, NotationScope, Pending
from engine.dice import Dice
from engine.turns import tactics
from engine.turns.acting import Acting
from engine.turns.arena import highest
from engine.turns.events import (
    Called,
    Dropped,
    Ended,
    Event,
    Input,
    Ordered,
    RoundEnded,
    Setup,
    Skipped,
    TurnBegan,
    TurnEnded,
)
from engine.turns.fighters import Fight, Fighter
from engine.turns.initiative import settle_order
from engine.turns.interventions import intervene
from engine.turns.options import Cannot, Needless, NoRoom
from engine.turns.orders import END, Turn
from engine.turns.targets import Aiming

Agenda = tuple[tuple[str, Ordered], ...]


class Moderator(Acting):
    last_round = 1000  # a scene stops sooner
    agenda: Agenda = ()  # where all order at once: who has yet to act in this round, and how

    @classmethod
    def play_through(cls, setup: Setup, dice: Dice, events: list[Event] | None) -> Fight:
        moderator = cls(setup.book, fight := setup.start.copy(), dice, events)
        if setup.tactics:
            while moderator.step(setup):
                pass
        else:
            moderator.start()
            for given in setup.log:
                if not fight.over:
                    moderator.give(given)
        moderator.note(moderator.ending())
        return fight

    def step(self, scene: Setup) -> bool:
        """A scene's opening, one whole turn, or what lies between two rounds. False once it is at an end."""
        fight, self.last_round = self.fight, scene.rounds
        if not fight.begun:
            self.open_battle()
        elif self.agenda:
            self.work_agenda()
        elif self.book.rules.together:
            self.call_round(scene.tactics)
        elif me := self.advance():
            self.act(me, tactics.drawn(self, me, orders_of(me, scene.tactics)), loose=True)
            self.end_turn(me)
        return bool(self.agenda) or (not fight.over and fight.round <= scene.rounds)

    def ending(self) -> Ended:
        fight, entered = self.fight, [one for one in self.fight.fighters.values() if not one.summoner]
        winners = [one.name for one in entered if one.side == fight.winner and not one.deserted]
        hp = {one.name: one.hp for one in entered}
        return Ended(winners, min(fight.round, self.last_round), fight.over, hp, self.book.health)

    def start(self) -> None:
        if not self.fight.begun:
            self.open_battle()
            self.next_turn()

    def open_battle(self) -> None:
        self.fight.begun = True
        self.fight.judge()
        self.for_all(Moment.BATTLE_START, "start")
        if not self.book.rules.together:
            self.open_round()

    def give(self, given: Input) -> None:
        fight = self.fight
        match given:
            case Ordered():
                self.take_turn(fight.actor, given)
            case Called(orders, withdrawn):
                for name in withdrawn:
                    self.depart(fight.fighters[name], "withdrawn")
                if not fight.over:
                    self.play_round(orders)
            case _:
                intervene(self, given)
                if not fight.actor.standing:
                    self.next_turn()

    def awaits_bonus(self, me: Fighter, actions: Turn) -> bool:
        """Whether these orders wait for the GM's verdict on their role-play."""
        return False

    def warnings(self, battle: int, thread: str) -> Iterator[tuple[str, object]]:
        """What the GM should hear of the events so far, each once for its key."""
        return iter(())

    # Rounds

    def for_all(self, moment: Moment, key: str) -> None:
        self.clashing = self.book.rules.turns.simultaneous
        fighters = self.fight.fighters
        if any(moment in one.kit.triggers for one in fighters.values()):
            for name in self.fight.order:
                self.pass_moment(moment, key, fighters[name])
        if self.clashing:
            self.end_clash(f"{key}.after")

    def end_clash(self, key: str) -> None:
        """Those who were brought down in it fall together."""
        self.clashing, fighters = False, self.fight.fighters
        for me in list(fighters.values()):
            by = fighters[me.last_attacker or me.name]
            self.weigh(NotationScope(self, self.take_dice(key, me), by, me, None, self.show), me)

    def open_round(self) -> None:
        fight, turns = self.fight, self.book.rules.turns
        if turns.order and (turns.each_round or self.book.rules.together or fight.round == 1):
            settle_order(self)
        self.for_all(Moment.ROUND_START, f"round{fight.round}.0")

    def close_round(self) -> None:
        fight = self.fight
        self.note(RoundEnded(fight.round))
        self.for_all(Moment.ROUND_END, f"round{fight.round}")
        self.wear_off("round end")
        fight.place = -1
        if fight.round >= self.book.rules.turns.most_rounds:
            fight.over = True
        elif not fight.over:
            fight.round += 1

    def play_round(self, orders: Mapping[str, Ordered]) -> None:
        self.call_round(orders)
        while self.agenda:
            self.work_agenda()

    def call_round(self, orders: Mapping[str, Ordered]) -> None:
        """An action's priority comes before its fighter's place in the order."""
        self.open_round()
        fighters, priorities = self.fight.fighters, {}
        chosen = {name: tactics.drawn(self, me, orders_of(me, orders)) for name, me in fighters.items()}
        for name, me in fighters.items():
            option = tactics.intended(self, me, chosen[name])
            me.chose, priorities[name] = (option.names, option.priority) if option else ((), 0)
        self.agenda = tuple([(name, chosen[name]) for name in sorted(self.fight.order, key=lambda n: -priorities[n])])

    def work_agenda(self) -> None:
        """Its first turn. The last ends the round."""
        fight, (name, order), self.agenda = self.fight, self.agenda[0], self.agenda[1:]
        self.clashing = self.book.rules.turns.simultaneous
        if not fight.over and self.begin_turn(me := fight.fighters[name]):
            self.act(me, order, loose=True)
            self.end_turn(me)
        if not self.agenda:
            if self.clashing:
                self.end_clash(f"round{fight.round}.clash")
            if not fight.over:
                self.close_round()

    # Turns

    def next_turn(self) -> None:
        """On to whoever next needs an order."""
        while not (self.book.rules.together or self.fight.over or self.advance()):
            pass

    def advance(self) -> Fighter | None:
        """By one place in the order, or else to the next round. Gives a fighter whose turn now needs an order."""
        fight = self.fight
        if fight.place + 1 < len(fight.order):
            fight.place += 1
            return me if self.begin_turn(me := fight.actor) else None
        self.close_round()
        if not fight.over and fight.round <= self.last_round:
            self.open_round()
        return None

    def begin_turn(self, me: Fighter) -> bool:
        """False if it passes without an order. The turn's points are their number plus what was saved (B3)."""
        fight, points = self.fight, self.book.points
        me.protecting = ""
        if me.modifiers:
            me.modifiers = tuple(modifier for modifier in me.modifiers if modifier.turns != 0)
            self.refit(me)
        self.wear_off("turn start", me.name)
        if not me.standing:
            self.wear_off("turn end", me.name)
            return False
        fight.turn, fight.part, fight.done, fight.spent = fight.turn + 1, 0, (), 0
        me.turns, self.in_turn = me.turns + 1, me.name
        if points:
            me.pools[points] = min(max(me.kit.values[f"max {points}"], 0) + me.pools[points], me.kit.sizes[points])
        self.note(TurnBegan(me.name, fight.turn, fight.round, me.pools.get(points, 0), points))
        self.pass_moment(Moment.TURN_START, f"{self.turn_key}.0", me, turn := Pending())
        if me.standing and not (turn.foiled or "actions" in me.kit.hindered):
            return True
        me.chose = ()
        if me.standing:
            causes = (name for name, _ in me.kit.triggers.get(Moment.TURN_START, ()) if name)
            self.note(Skipped(me.name, me.kit.hindered.get("actions") or next(causes, "the rules")))
        self.end_turn(me)
        return False

    def take_turn(self, me: Fighter, order: Ordered) -> None:
        self.act(me, tactics.drawn(self, me, order) if order.standing else order, loose=order.standing)
        if order.standing or order.absent or self.finished or not me.standing or self.has_nothing_left(me):
            self.end_turn(me)
            self.next_turn()

    def act(self, me: Fighter, order: Ordered, *, loose: bool) -> None:
        """A second order in one turn rolls with keys of its own, so that no roll is used twice."""
        fight = self.fight
        fight.part += 1
        self.in_turn, self.finished = me.name, False
        self.note(order)
        self.die = self.take_dice(f"{fight.turn}.{fight.part}" if fight.part > 1 else str(self.turn_key), me)
        if order.standing:
            tactics.follow(self, Aiming(fight, me, loose), order.actions)
        else:
            self.run_once(Aiming(fight, me, loose, fight.fallen), order.actions)
        if fight.done and not order.absent:
            me.acted = True

    def run_once(self, aiming: Aiming, actions: Turn) -> None:
        """In order, until one cannot be done. That and the rest are dropped and named (B4)."""
        me = aiming.me
        for place, action in enumerate(actions):
            if self.must_stop(me):
                return
            try:
                self.perform(aiming, action)
            except Needless as why:
                self.note(Dropped(me.name, (action,), str(why)))
            except Cannot as why:
                self.finished = isinstance(why, NoRoom) and END in actions
                self.note(Dropped(me.name, tuple(other for other in actions[place:] if other != END), str(why)))
                return

    def has_nothing_left(self, me: Fighter) -> bool:
        if self.is_spent(me) or not (points := self.book.points):
            return self.is_spent(me)
        options = (one for one in self.repertoire.options(me) if not (one.once and one.name in self.fight.done))
        costs = [self.costs(NotationScope(self, highest, me, me, one), one) for one in options if one.payments]
        return bool(costs) and all(cost.get(points, 0) > me.pools[points] for cost in costs)

    def end_turn(self, me: Fighter) -> None:
        self.pass_moment(Moment.TURN_END, f"{self.turn_key}.end", me)
        if me.modifiers:
            lasting = (modifier for modifier in me.modifiers if modifier.turns != 1)
            me.modifiers = tuple(replace(m, turns=m.turns - 1) if m.turns else m for m in lasting)
            self.refit(me)
        self.wear_off("turn end", me.name)
        self.in_turn = ""
        if me.standing and not self.fight.over:
            saves = (points := self.book.points) and self.book.rules.pools[points].saves > 1
            self.note(TurnEnded(me.name, me.pools[points] if saves else 0, points))


def orders_of(me: Fighter, orders: Mapping[str, Ordered]) -> Ordered:
    """One who has been summoned has tactics of its own."""
    return orders.get(me.name) or Ordered(me.profile.tactics, standing=True)
