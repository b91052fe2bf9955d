"""The one battle loop."""

from collections.abc import Iterator
from math import inf

from engine import core
from engine.anime_wars.catalogue import Item
from engine.anime_wars.combat.actions import act
from engine.anime_wars.combat.arena import Arena, Step
from engine.anime_wars.combat.choices import choose
from engine.anime_wars.combat.events import Ended, Event, RoundBegan
from engine.anime_wars.combat.fighter import Fighter
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.combat.stock import set_off, take_stock
from engine.anime_wars.combat.world import open_arena
from engine.core import Moment
from engine.dice import Dice

BEGUN = "the battle has begun"


def fight(setup: Setup, dice: Dice, events: list[Event] | None) -> Arena:
    return play_out(open_arena(setup, dice, events))


def play_out(arena: Arena) -> Arena:
    take_stock(arena)
    while arena.goes_on:
        step(arena)
    for name, memory in arena.memories.items():
        arena.named[name].fired = tuple(sorted(memory))
    arena.note(Ended, arena.round, arena.winner, arena.over, arena.hp)
    return arena


def step(arena: Arena) -> None:
    if arena.agenda:
        part, who = arena.agenda.pop(0)
        part(arena, who)
    else:
        begin_round(arena)


def begin_round(arena: Arena) -> None:
    """The last round's stances end."""
    arena.round, arena.pace = arena.round + 1, inf
    arena.note(RoundBegan, arena.round, arena.hp)
    for me in arena.fighters:
        if me.standing or arena.setup.revised:
            me.verb, me.feat = "", None
    set_off(arena, Moment.BATTLE_START, newcomers(arena))
    take_stock(arena)
    set_off(arena, Moment.ROUND_START, arena.fighters)
    arena.agenda = agenda(arena)


def newcomers(arena: Arena) -> Iterator[Fighter]:
    """The battle starts for each fighter in their own first round."""
    for me in arena.fighters:
        if BEGUN not in (memory := arena.world.memory(me)):
            memory.add(BEGUN)
            yield me


def agenda(arena: Arena) -> list[Step]:
    """All choose their actions, so that a stance holds from the round's start (A26). Then they act, fastest first."""
    steps: list[Step] = [(choose, me) for me in arena.fighters]
    steps.append((take_stances, None))
    for tied in arena.order:
        steps += (begin_turn, tied), *[(take_turn, me) for me in tied], (end_turn, tied)
    return [*steps, (end_round, None)]


def take_stances(arena: Arena, _: None) -> None:
    take_stock(arena)


def begin_turn(arena: Arena, tied: list[Fighter]) -> None:
    arena.pace = tied[0].init or 0
    set_off(arena, Moment.TURN_START, tied)
    arena.tied = len(tied) > 1 and sum(me.standing for me in tied) > 1


def take_turn(arena: Arena, me: Fighter) -> None:
    """With equal Init, each sees what their own blows do, and nothing of the others' (A25)."""
    before = [(body, body.hp) for body in arena.bodies] if arena.tied and me.verb else ()
    act(arena, me)
    for body, hp in before:
        body.unseen += hp - body.hp


def end_turn(arena: Arena, tied: list[Fighter]) -> None:
    if arena.tied:
        arena.tied = False
        for body in arena.bodies:
            body.unseen = 0
        take_stock(arena)
    set_off(arena, Moment.TURN_END, tied)


def end_round(arena: Arena, _: None) -> None:
    """Triggers fire. Then conditions do their damage, and run out (A44)."""
    arena.pace = -inf
    set_off(arena, Moment.ROUND_END, arena.fighters)
    if not arena.over and (ailing := [me for me in arena.fighters if me.sheet.conditions and me.standing]):
        for me in ailing:
            endure_conditions(arena, me)
        take_stock(arena)


def endure_conditions(arena: Arena, me: Fighter) -> None:
    for name in me.sheet.conditions:
        if condition := arena.catalogue.conditions.get(name):
            if condition.damage:
                losing = core.effects(f"lose ({condition.damage}) HP", arena.setup.vocabulary)
                losing.run(arena.scope(me, me, me.profile.blow(Item(name=name))))
            me.timers = {**me.timers, name: me.timers.get(name, 0) + 1}
            lasts = me.lasts.get(name, condition.rounds or condition.turns)
            if 0 < lasts <= me.timers[name]:
                arena.cure(me, name)


def hp_by_round(setup: Setup, events: list[Event]) -> dict[str, list[int]]:
    counts = [event.hp for event in events if isinstance(event, RoundBegan | Ended)]
    return {name: [count[place] for count in counts] for place, name in enumerate(setup.names)}
