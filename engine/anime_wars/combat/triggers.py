"""When the triggers of abilities, items and conditions fire."""

from collections.abc import Iterable
from functools import partial

from engine import core
from engine.anime_wars.catalogue import Item
from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.events import Afflicted, Reacted, Rolled, Suffered
from engine.anime_wars.combat.fighter import Fighter
from engine.anime_wars.profile import Blow
from engine.core import Moment, NotationScope


def fire(
    arena: Arena, moment: Moment, me: Fighter, other: Fighter, cause: NotationScope | None = None, dealt: int = 0
) -> bool:
    """Gives whether any ran. One is announced only if something comes of it that does not already name it."""
    ran, events = False, arena.events or []
    for trait in me.profile.reactive:
        if triggers := arena.triggers.get(moment, {}).get(trait.triggers):
            since, own = len(events), arena.scope(me, me, me.profile.blow(Item(name=trait.name)))
            own.running = cause.running if cause else ()
            named = [(trait.name, trigger) for trigger in triggers]
            ran |= core.fire(moment, named, own, me, other, dealt=dealt, announce=partial(_arm, own.weapon))
            told = next((event for event in events[since:] if not isinstance(event, Rolled)), None)
            if told and not isinstance(told, Suffered | Afflicted):
                events.insert(since, Reacted(me.name, trait.name))
    return ran


def _arm(means: Blow, scope: NotationScope, trait: str) -> None:
    scope.weapon = means


def fire_each(arena: Arena, moment: Moment, fighters: Iterable[Fighter]) -> bool:
    ran = False
    for me in list(fighters) if moment in arena.triggers else ():
        if me.profile.reactive and me.upright:
            ran |= fire(arena, moment, me, me)
    return ran


def after_blow(arena: Arena, me: Fighter, target: Fighter, dealt: int | None, cause: NotationScope | None) -> None:
    """What a hit sets off, or with None a miss."""
    target.struck_by = me.name
    if me.profile.reactive:
        fire(arena, Moment.MISSING if dealt is None else Moment.HITTING, me, target, cause, dealt or 0)
    if target.profile.reactive and target.upright:
        fire(arena, Moment.MISSED if dealt is None else Moment.HIT, target, me, cause, dealt or 0)
    elif me.profile.reactive and not target.upright:
        fire(arena, Moment.FELLING, me, target, cause, dealt or 0)


def cross_thresholds(arena: Arena) -> bool:
    """Each who is about to fall has one chance to act on it, even if another's fall is the cause."""
    ran = fire_each(arena, Moment.CHANGE, arena.fighters)
    if Moment.FALLING in arena.triggers:
        waiting = [me for me in arena.fighters if me.standing]
        while falling := next((me for me in waiting if me.hp <= 0), None):
            waiting.remove(falling)
            ran |= fire(arena, Moment.FALLING, falling, arena.named.get(falling.struck_by) or falling)
    return ran
