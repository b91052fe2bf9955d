"""Standing orders: which of their actions a fighter takes."""

from contextlib import suppress

from msgspec.structs import replace

from engine import core
from engine.core import NotationScope
from engine.dice import Die
from engine.turns.acting import Acting
from engine.turns.arena import highest
from engine.turns.events import Ordered
from engine.turns.fighters import Fighter
from engine.turns.options import Cannot, NoRoom, Option
from engine.turns.orders import Turn
from engine.turns.targets import Aiming


def follow(acting: Acting, aiming: Aiming, tactics: Turn) -> None:
    """One who has none, or can do nothing that they say, simply attacks."""
    attack = acting.repertoire.plain_attack(aiming.me)
    if not repeat(acting, aiming, tactics or attack) and not acting.fight.done:
        repeat(acting, aiming, attack)


def repeat(acting: Acting, aiming: Aiming, actions: Turn) -> bool:
    """Each that can be done, over and over. False if they give out before the turn does."""
    me, before = aiming.me, None
    while (now := progress(acting, me)) != before:
        before = now
        for action in actions:
            if action.when and not holds(acting, me, action.when, highest):
                continue
            try:
                acting.perform(aiming, action)
            except NoRoom:
                return True
            except Cannot:
                continue
            if acting.must_stop(me) or acting.is_spent(me):
                return True
    return False


def progress(acting: Acting, me: Fighter) -> object:
    """It changes whenever some of the turn is used up."""
    return acting.fight.spent if acting.book.most_actions else (me.pools[acting.book.points], acting.paid)


def holds(acting: Acting, me: Fighter, test: str, die: Die) -> bool:
    """A test's target is the first enemy."""
    foe = next(iter(acting.fight.enemies(me)), me)
    return core.test(test, acting.book.vocabulary).holds(NotationScope(acting, die, me, foe))


def drawn(acting: Acting, me: Fighter, order: Ordered) -> Ordered:
    """With each test that rolls dice settled for this turn. Those dice are not shown.

    Where all order at once every test is settled, so that no tactics see another's secret order.
    """
    book, actions = acting.book, []
    for action in order.actions:
        if not (action.when and (book.rules.together or core.test(action.when, book.vocabulary).has_dice)):
            actions.append(action)
        elif holds(acting, me, action.when, acting.dice.of(f"{acting.turn_key}.choice", me.name)):
            actions.append(replace(action, when=None))
    return replace(order, actions=tuple(actions))


def intended(acting: Acting, me: Fighter, order: Ordered) -> Option | None:
    """The first of the orders that can be done."""
    if me.standing and "actions" not in me.kit.hindered:
        for action in (*order.actions, *(acting.repertoire.plain_attack(me) if order.standing else ())):
            with suppress(Cannot):
                return acting.foresee(me, action)
    return None
