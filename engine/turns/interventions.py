"""The inputs that are nobody's orders: who joins or leaves a fight, and what the GM changes in it."""

from engine.turns.arena import Arena
from engine.turns.events import Amended, BonusGiven, Departed, Entered, Intervention, Modified, RangeFixed
from engine.turns.fighters import Fighter, with_modifier


def intervene(arena: Arena, given: Intervention) -> None:
    fight = arena.fight
    arena.note(given)
    match given:
        case Entered(fighter):
            arena.enter(fighter.copy())
        case Amended(new):
            amend(arena, fight.fighters[new.name], new)
        case Departed(who, how):
            arena.leave(fight.fighters[who], how)
        case Modified(None, modifier):
            fight.modifiers = with_modifier(fight.modifiers, modifier)
            for fighter in fight.fighters.values():
                arena.refit(fighter)
        case Modified(str(who), modifier):
            arena.modify(fight.fighters[who], modifier)
        case RangeFixed(at):
            fight.range = at
        case BonusGiven(who, bonus):
            fight.fighters[who].bonus = bonus
    fight.judge()


def amend(arena: Arena, old: Fighter, new: Fighter) -> None:
    """What the battle itself has brought about stays."""
    old.profile, old.hp, old.items = new.profile, new.hp, new.items
    old.pools |= {pool: level for pool, level in new.pools.items() if pool != arena.book.points}
    old.held = (*new.held, *(held for held in old.held if held.moment != "never"))
    arena.refit(old)
    arena.place(old)
