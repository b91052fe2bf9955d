"""Taking stock: what has been done takes hold. Only here does anybody fall, or the battle end."""

from collections.abc import Iterable

from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.events import Fell
from engine.anime_wars.combat.fighter import Craft, Fighter
from engine.anime_wars.combat.stances import reckon
from engine.anime_wars.combat.triggers import cross_thresholds, fire_each
from engine.anime_wars.sheet import DEAD
from engine.core import Moment
from engine.core.limits import MOST_NESTING


def take_stock(arena: Arena, depth: int = 1) -> None:
    """It waits until all who act at the same time have acted (A25)."""
    if arena.tied or arena.over:
        return
    crossed = arena.round >= arena.setup.first_round and cross_thresholds(arena)
    for craft in arena.crafts.values():
        inspect(arena, craft)
    if len(sides := count_the_fallen(arena)) < 2:
        arena.over, arena.winner = True, sides.pop() if sides else None
        return
    reckon(arena.fighters, arena.crafts.values(), arena.round)
    if crossed and depth < MOST_NESTING:  # what one trigger did may cross another's threshold
        take_stock(arena, depth + 1)


def set_off(arena: Arena, moment: Moment, fighters: Iterable[Fighter]) -> None:
    """Their triggers for a moment of the round."""
    if not arena.over and fire_each(arena, moment, fighters):
        take_stock(arena)


def count_the_fallen(arena: Arena) -> set[int]:
    """Out at 0 HP, and dead below -10 (A41). Gives the sides that still stand."""
    sides = set()
    for me in arena.fighters:
        if me.summoner and not me.fled and (me.hp <= 0 or not arena.named.get(me.summoner, me).standing):
            me.standing, me.fled = False, True
            arena.note(Fell, me.name, "gone")
        if me.standing and me.hp <= 0:
            me.beaten, me.fled = True, False
            arena.note(Fell, me.name, "dead" if me.hp <= DEAD else "out")
        me.standing = me.hp > 0 and not me.fled
        if me.standing:
            sides.add(me.side)
        if not me.standing or me.profile.hindered:  # that ends leadership (A44)
            me.leads = None
            me.verb = me.verb if me.standing and "actions" not in me.profile.hindered else ""
    return sides


def inspect(arena: Arena, craft: Craft) -> None:
    """Disabled at 0 Hull, and destroyed below -20 with all aboard (A46)."""
    doomed = [me for me in craft.aboard if me.hp > DEAD] if craft.vehicle.wrecked else []
    if craft.vehicle.hull <= 0 and (craft.working or doomed):
        arena.note(Fell, craft.name, "destroyed" if craft.vehicle.wrecked else "disabled")
        craft.working = False
        if craft.pilot:
            craft.pilot.beaten = True  # A54
        for me in craft.aboard:
            me.verb = ""
        for me in doomed:
            me.hp = DEAD
