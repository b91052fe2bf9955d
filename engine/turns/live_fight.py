"""A stored fight at work: its inputs go in, and its news, sheets and record come out."""

from copy import copy

from engine.courses import Ending
from engine.orders import Question, Scope
from engine.play import Offstage
from engine.shared.death import Died, report_dying
from engine.turns.characters import Character
from engine.turns.encounters import Encounter, TurnPlay, Waiting
from engine.turns.events import Amended, Called, Entered, Event, Input, Ordered, Paid, RoundEnded, Setup, TurnBegan
from engine.turns.experience import earn, roll_spoils
from engine.turns.fighters import Fight, Fighter
from engine.turns.news import BattleOpened, Played, RecordClosed, Spoils, TurnDoubted
from engine.turns.orders import END, Action, written
from engine.turns.scopes import aimed, scope_in
from engine.turns.timers import passes_over, players, rolled_at, set_deadline, set_timer
from engine.turns.transfers import fitted, refill, write_sheet


class LiveFight:
    """All that one post or night sets going in a battle: its own input, and every turn that then needs nobody."""

    def __init__(self, play: TurnPlay, battle: Encounter) -> None:
        self.play, self.battle, self.fight = play, battle, battle.fight
        tactics = [sheet.tactics for sheet in play.game.fighters(battle) if sheet.tactics and not sheet.played]
        if any(action.when for turn in tactics for action in turn):
            battle.rulebook = play.catalogue.book_for((), tactics, battle.book)
        self.events: list[Event] = []
        self.dice = play.dice(battle, shown=False)
        self.moderator = play.catalogue.moderator(battle.book, self.fight, self.dice, self.events)
        self.doubts: list[TurnDoubted] = []
        self.ruled = False  # the GM is deciding it
        self.opener = self.fight.actor.name if self.fight.turn and not battle.together else ""

    def give(self, given: Input) -> None:
        """An order of which nothing could be done has shown no dice, so an edit may still mend it."""
        fight, actor = self.fight, self.fight.actor
        before = fight.turn, fight.done
        if given == Ordered((END,)) and fight.moved and not self.play.rolled:
            self.play.only_ended = True
        if isinstance(given, Ordered | Called):
            self.play.show_dice(self.battle)
        self.battle.log.append(given)
        self.moderator.give(given)
        if (fight.turn, fight.done) != before and not self.battle.together:
            self.battle.close_orders(actor.name)

    def run(self, *inputs: Input, hurried: bool = False) -> None:
        for given in inputs:
            if not self.fight.over:
                self.give(given)
        while not self.fight.over and not self.battle.held and (order := self.next_order(hurried=hurried)):
            self.give(order)
            hurried = False
        if self.dice.rolls:  # for the turn order, or by a trigger
            self.play.show_dice(self.battle)
        if self.events or self.doubts:
            self.report()
        else:
            set_timer(self.play, self.battle)

    def is_played(self, fighter: Fighter) -> bool:
        return not fighter.summoner and self.play.game.sheet(self.battle, fighter.name).played

    def next_order(self, *, hurried: bool) -> Ordered | Called | None:
        """Orders that were kept for this turn, or else an NPC's standing ones (B4)."""
        battle, me = self.battle, self.fight.actor
        if battle.together:
            return None if players(self.play, battle) else self.call()
        if not (waiting := battle.waiting.get(me.name)):
            if passes_over(self.play, battle):
                return self.absent(me.name)
            return None if self.is_played(me) or battle.book.rules.freeform else self.standing_orders(me)
        due = rolled_at(self.play, waiting)
        if (due and self.play.now < due) or (self.moderator.awaits_bonus(me, waiting.actions) and not hurried):
            return None
        del battle.waiting[me.name]
        if not self.is_played(me):
            return Ordered((*waiting.actions, END))
        if not (question := stale(waiting, self.fight)):
            return Ordered(waiting.actions)
        battle.asked[me.name] = (question,)
        self.doubts.append(TurnDoubted(me.name, (question,)))
        return None

    def standing_orders(self, me: Fighter) -> Ordered:
        tactics = me.profile.tactics if me.summoner else self.play.game.sheet(self.battle, me.name).tactics
        return Ordered(aimed(tactics, scope_in(self.moderator, Scope(me=me.name))) if tactics else (), standing=True)

    def absent(self, name: str) -> Ordered:
        """One who does not come defends, if the game has a way to (G6)."""
        defence = (Action("defend"),) if "defend" in self.battle.book.rules.actions else ()
        return Ordered(defence, absent=True, away=self.play.is_away(self.play.game.sheet(self.battle, name)))

    def call(self, withdrawn: tuple[str, ...] = ()) -> Called:
        """Everybody's orders for the round, which are closed from now on."""
        battle, orders = self.battle, {}
        for one in (one for one in self.fight.fighters.values() if one.standing):
            if waiting := battle.waiting.pop(one.name, None):
                orders[one.name] = Ordered(waiting.actions)
            else:
                orders[one.name] = self.absent(one.name) if self.is_played(one) else self.standing_orders(one)
            battle.close_orders(one.name)
        return Called(orders, withdrawn)

    def report(self) -> None:
        play, battle, fight = self.play, self.battle, self.fight
        if any(isinstance(event, TurnBegan | Paid | RoundEnded) for event in self.events):
            set_deadline(play, battle)
        set_timer(play, battle)
        end, spoils = self.ending() if fight.over else None, list[Spoils]()
        if end or {type(event) for event in self.events} != {Amended}:  # a sheet's change has its own notice
            played = Played(
                battle=battle.number,
                events=self.events,
                fight=fight.copy(),
                rules=battle.book.rules,
                cut_off=battle.cut_off,
                held=battle.held,
                ending=end,
                awaited=list(players(play, battle)),
                actor=self.opener,
                replayed=battle.replaying,
                spoils=spoils,
            )
            play.announce(played, battle)
        for doubt in self.doubts:
            play.announce(doubt, battle)
        for key, warning in self.moderator.warnings(battle.number, battle.thread):
            if key not in battle.warned:
                battle.warned.append(key)
                play.tell(Offstage.GMS, warning)
        self.write_sheets()
        if end:
            spoils.append(conclude(play, battle, end))
        elif battle.replaying:  # the old seed may have been shown, so the next choice needs a new one
            close_record(play, battle)
            play.seal(battle)
            begin(play, battle)

    def ending(self) -> Ending:
        end = self.moderator.ending()
        fled = [one.name for one in self.fight.fighters.values() if one.left == "fled" and not one.summoner]
        return Ending("ruled" if self.ruled else "fought", end.winners, fled, end.round)

    def write_sheets(self) -> None:
        """Whoever has left the battle is free of it. A player's character dies only when the GM says so (B18)."""
        play, battle = self.play, self.battle
        for name in battle.fighters:
            fighter = self.fight.fighters.get(name)
            if not fighter or (sheet := play.game.sheet(battle, name)).battle != battle.number:
                continue
            was_lifeless = sheet.lifeless
            write_sheet(play, sheet, fighter)
            if sheet.dying and not was_lifeless:
                if sheet.kind == "player":
                    report_dying(play, sheet)
                else:
                    sheet.dead = True
                    play.announce(Died(sheet), battle)
            if fighter.left:
                refill(play, sheet, "battle")
                sheet.leave_battle()
            if not fighter.standing:
                battle.waiting.pop(name, None)
                battle.close_orders(name)


def stale(waiting: Waiting, fight: Fight) -> Question | None:
    """A post out of turn is asked about if an enemy that it names has fallen since (B4)."""
    named = [name for action in waiting.actions for name in (action.target, *action.others) if name]
    fallen_since = [name for name in named if name in fight.fallen and name not in waiting.fallen]
    gone = next((name for name in fallen_since if fight.fighters[name].side != fight.actor.side), None)
    if gone is None:
        return None
    line = written(waiting.actions)
    others = tuple(line.replace(gone, enemy.name) for enemy in fight.enemies(fight.actor)[:3])
    return Question(line, f"{gone} has gone down or left since you posted that", others)


def begin(play: TurnPlay, battle: Encounter) -> None:
    """A battle that has a state already goes on from there, under a new record."""
    sides, again = play.game.sides(battle), battle.state is not None
    fight = battle.state = battle.state or play.catalogue.fight_between(sides)
    battle.rulebook = battle.rulebook or play.catalogue.book_for(fight.fighters.values())
    battle.start, battle.log, battle.begun = fight.copy(), [], battle.record
    shown, rules = [[copy(sheet) for sheet in side] for side in sides], battle.book.rules
    order = () if rules.turns.order else fight.order
    play.announce(BattleOpened(battle.number, shown, order, battle.commitment, again), battle)
    set_deadline(play, battle)
    live = LiveFight(play, battle)
    live.moderator.start()
    if again and not rules.together:
        battle.waiting.pop(fight.actor.name, None)
        battle.close_orders(fight.actor.name)
    live.run()
    if not live.events:
        live.report()


def enter(play: TurnPlay, battle: Encounter, sheets: list[Character]) -> None:
    fighters = [fitted(play, battle, sheet, battle.side_of(sheet.name)) for sheet in sheets]
    LiveFight(play, battle).run(*map(Entered, fighters))


def amend(play: TurnPlay, sheet: Character) -> None:
    """Carry a changed sheet into its battle."""
    if battle := play.game.battle_of(sheet):
        old = battle.fight.fighters[sheet.name]
        new = fitted(play, battle, sheet, old.side)
        lasting = tuple(held for held in old.held if held.moment == "never")
        pools = old.pools | {battle.book.points: 0} if battle.book.points else old.pools
        if (old.profile, old.hp, pools, old.items, lasting) != (new.profile, new.hp, new.pools, new.items, new.held):
            LiveFight(play, battle).run(Amended(new))


def close_record(play: TurnPlay, battle: Encounter) -> Spoils:
    """The record is the replay of the log. If the fight is over, the spoils' dice follow."""
    assert battle.start
    setup, dice = Setup(battle.book, battle.start, tuple(battle.log)), play.dice(battle, shown=battle.fight.over)
    play.rolled.append(battle.number)  # its seed is shown, even if nothing is added to the record
    events: list[Event] = []
    play.catalogue.moderator.play_through(setup, dice, events)
    spoils = roll_spoils(play, battle, dice)
    play.close_record(battle, setup, dice, events)
    play.announce(RecordClosed(battle.number, battle.seed, battle.fight.over), battle)
    return spoils


def conclude(play: TurnPlay, battle: Encounter, ending: Ending) -> Spoils:
    spoils = close_record(play, battle)
    for sheet in play.game.fighters(battle):
        if sheet.battle == battle.number:
            refill(play, sheet, "battle")
    play.end(battle, ending)
    for sheet in spoils.players:
        for pool in battle.book.rules.rewards:
            earn(play, sheet, pool, sum(payout.throw.total for payout in spoils.payouts if payout.pool == pool))
        amend(play, sheet)
    return spoils
