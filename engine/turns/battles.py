"""A battle on the forum: each turn is rolled as soon as its orders are clear, or all of a round at its cut-off."""

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Die
from engine.errors import Refused, Unclear
from engine.orders import Question, Reading
from engine.play import Offstage
from engine.turns.arena import highest, lowest
from engine.turns.characters import Character
from engine.turns.encounters import Encounter, TurnPlay, Waiting
from engine.turns.events import Departed, Dropped, Event, Ordered
from engine.turns.fighters import Fighter
from engine.turns.live_fight import LiveFight, enter
from engine.turns.news import BonusAwaited, LastChance, MoveKept, MoveReceived, TurnDoubted, TurnKept
from engine.turns.orders import END, Turn
from engine.turns.timers import awaited, rolled_at, set_timer
from engine.values import Offer

NO_ACTION = Question(
    "end turn", "no action was found before it, and skipping a turn needs a plain order", ("end turn",)
)


def check_standing(play: TurnPlay, sheets: list[Character]) -> None:
    fallen, health = play.catalogue.fight_between([sheets]).fallen, play.catalogue.rules.health
    if down := [sheet for sheet in sheets if sheet.dead or sheet.name in fallen]:
        raise Refused(*(f"{one.name} is {'dead' if one.dead else f'down, at {one.hp} {health}'}" for one in down))


def vet_challenge(play: TurnPlay, challenge: Offer) -> Offer:
    """A duel is between two players' characters who are on their feet."""
    me, who = play.game.sheets[challenge.sender], play.game.sheets[challenge.receiver]
    if not who.played:
        raise Refused("only a GM opens a battle with an NPC", options=(f"!battle {me.name} vs {who.name}",))
    if me.has_same_owner(who):
        raise Refused("you cannot challenge a character of your own")
    check_standing(play, [me, who])
    return challenge


def admit(play: TurnPlay, battle: Encounter, sheets: list[Character]) -> None:
    check_standing(play, sheets)
    if battle.state:
        enter(play, battle, sheets)


def take_orders(play: TurnPlay, battle: Encounter, me: Character, reading: Reading[Turn] | None) -> None:
    fight, fighter = battle.fight, battle.fight.fighters[me.name]
    kept = battle.waiting.get(me.name)
    if battle.replaying and reading:
        check_replay(battle, me.name, reading)
    if reading is None:
        if kept and kept.post == play.origin.post:
            del battle.waiting[me.name]
            play.say(TurnKept(me.name, (), fight.actor.name, "", needs_bonus=False))
    elif not fighter.standing:
        raise Refused(f"{me.name} is down, and cannot act until healed")
    elif kept and reading.agrees:
        seen = kept.read_at != play.now  # else the reading is one that its author has yet to be shown
        kept = replace(kept, read_at=None) if seen else kept
        keep(play, battle, fighter, ended(kept) if reading.order else kept)
    elif reading.questions or not reading.order:
        battle.waiting.pop(me.name, None)
        play.say(TurnDoubted(me.name, reading.questions, took_back=kept is not None))
    elif reading.order == (END,) and kept and kept.post != play.origin.post:
        keep(play, battle, fighter, ended(kept))
    elif reading.order == (END,) and fight.actor is not fighter and not (play.origin.gm or battle.together):
        raise Refused(f"it is already {fight.actor.name}'s turn, so there is nothing to end")
    elif reading.order == (END,) and not (reading.plain or (fight.moved and not battle.together) or battle.replaying):
        battle.waiting.pop(me.name, None)
        battle.asked[me.name] = (NO_ACTION,)
        play.only_asked = not kept
        play.say(TurnDoubted(me.name, (NO_ACTION,), took_back=kept is not None))
    else:
        at_once = reading.plain or battle.replaying or not play.catalogue.house.mend_minutes
        moderator = play.catalogue.idle_moderator(battle.book, fight)
        actions = tuple(moderator.repertoire.armed(fighter, action) for action in reading.order)
        keep(play, battle, fighter, Waiting(play.origin.post, actions, fight.fallen, None if at_once else play.now))
    if not fight.over:
        set_timer(play, battle)


def ended(kept: Waiting) -> Waiting:
    """A later "end turn" adds to the post that waits."""
    return replace(kept, actions=(*(action for action in kept.actions if action != END), END))


def keep(play: TurnPlay, battle: Encounter, fighter: Fighter, orders: Waiting) -> None:
    """Roll the orders, or say what they wait for."""
    name, actor = fighter.name, battle.fight.actor
    battle.waiting[name] = replace(orders, private=orders.private or play.origin.private)
    moderator = play.catalogue.idle_moderator(battle.book, battle.fight)
    judged = moderator.awaits_bonus(fighter, orders.actions) and not battle.replaying
    if battle.together:
        set_timer(play, battle)
        if battle.replaying:  # the round follows at once, so there is no time to change it
            return
        doubt = moderator.obstacle(fighter, orders.actions)
        play.say(MoveKept(name, orders.actions, battle.cut_off, doubt, battle.held))
        if play.origin.private and play.game.sheet(battle, name).played:
            play.announce(MoveReceived(name), battle)
    elif judged or battle.held or actor is not fighter or orders.read_at:
        play.only_asked = bool(orders.read_at) and actor is fighter  # so that it bars no undo
        turn_of = "" if actor is fighter else actor.name
        doomed = hitches(play, battle, fighter, orders.actions)
        play.say(TurnKept(name, orders.actions, turn_of, battle.held, judged, rolled_at(play, orders), doomed))
        if judged:
            play.tell(Offstage.GMS, BonusAwaited(name, battle.thread))
    else:
        LiveFight(play, battle).run(hurried=True)


def hitches(play: TurnPlay, battle: Encounter, me: Fighter, actions: Turn) -> list[Dropped]:
    """What would be dropped with the lowest dice and with the highest, so that its author can mend it in time."""
    if battle.fight.actor is not me:
        why = play.catalogue.idle_moderator(battle.book, battle.fight).obstacle(me, actions)
        return [Dropped(me.name, actions[:1], why)] if why else []
    unlucky, lucky = list[Event](), list[Event]()
    for dice, events in ((LoadedDice(lowest), unlucky), (LoadedDice(highest), lucky)):
        rehearsal = play.catalogue.moderator(battle.book, battle.fight.copy(), dice, events)
        rehearsal.act(rehearsal.fight.actor, Ordered(actions), loose=False)
    return [event for event in unlucky if isinstance(event, Dropped) and event in lucky]


class LoadedDice(Struct):
    die: Die

    def of(self, moment: int | str, actor: str) -> Die:
        return self.die


def roll_reading(play: TurnPlay, battle: Encounter) -> bool:
    """Stop waiting for a mend to the present turn. False if none was waited for."""
    name = battle.fight.actor.name
    if battle.together or not (waiting := battle.waiting.get(name)) or not waiting.read_at:
        return False
    battle.waiting[name] = replace(waiting, read_at=None)
    LiveFight(play, battle).run()
    return True


def check_replay(battle: Encounter, name: str, reading: Reading[Turn]) -> None:
    """The old dice are for the mended turn alone, so it must run at once."""
    if battle.fight.actor.name != name and not battle.together:
        raise Refused(f"the turn to mend is {battle.fight.actor.name}'s", options=("!undo",))
    if battle.held:
        raise Refused("the battle was on hold when that turn was played", options=("!undo",))
    if reading.questions:
        question = reading.questions[0]
        raise Unclear(question.problem, options=tuple(f"!replay {name}: {line}" for line in question.options))


def ordered(battle: Encounter, name: str) -> tuple[Turn | None, bool]:
    waiting = battle.waiting.get(name)
    return (waiting.actions, waiting.private) if waiting else (None, False)


def resolve(play: TurnPlay, battle: Encounter) -> None:
    """A turn that has been begun ends. One that has not is spent defending, and counts as a miss (B4, G6)."""
    if roll_reading(play, battle):
        return
    live, absent = LiveFight(play, battle), [play.game.sheet(battle, name) for name in awaited(play, battle)]
    unexcused = [sheet for sheet in absent if not (play.is_away(sheet) or battle.asked.get(sheet.name))]
    withdrawn = tuple(sheet.name for sheet in unexcused if play.miss(sheet))
    if battle.together:
        live.run(live.call(withdrawn))
    elif absent:
        live.run(Departed(withdrawn[0], "withdrawn") if withdrawn else live.absent(absent[0].name))
    elif battle.fight.moved and battle.fight.actor.name not in battle.waiting:
        live.run(Ordered((END,)))
    else:
        live.run(hurried=True)
    for sheet in absent:
        fights_on = sheet.battle and battle.fight.fighters[sheet.name].standing
        if fights_on and not play.is_away(sheet) and 0 < sheet.misses == play.catalogue.house.misses - 1:
            play.announce(LastChance(sheet.name), battle)
