"""What the notation's effects come to in Anime Wars."""

from collections.abc import Iterable
from itertools import count

from msgspec.structs import replace

from engine import core
from engine.anime_wars.catalogue import Effect
from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.attacks import dent, land, strike
from engine.anime_wars.combat.events import Event, Recovered, Said, Suffered, Summoned
from engine.anime_wars.combat.fighter import Entrant, Fighter, Footing
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.combat.stances import reckon
from engine.anime_wars.combat.triggers import after_blow
from engine.anime_wars.sheet import DEAD
from engine.anime_wars.vocabulary import TYPES
from engine.core import Duration, Formula, NotationScope
from engine.core.limits import MOST_SUMMONS
from engine.dice import Dice

MOST_IN_A_FIGHT = 200


def open_arena(setup: Setup, dice: Dice, events: list[Event] | None, fighters: Iterable[Fighter] = ()) -> Arena:
    arena = Arena(setup, events, fighters)
    arena.dice, arena.world = dice, World(arena)
    return arena


class World:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    @property
    def round(self) -> int:
        return self.arena.round

    def side(self, fighter: Fighter, friendly: bool) -> list[Fighter]:
        """A vehicle is one enemy, however many are aboard."""
        if friendly:
            return [other for other in self.arena.fighters if other.side == fighter.side and not other.fled]
        fallen = [other for other in self.arena.fighters if other.side != fighter.side and other.hp + other.unseen <= 0]
        return self.arena.targets(fighter) + fallen

    def standing(self, fighter: Fighter) -> bool:
        return fighter.hp + fighter.unseen > 0

    def called(self, name: str) -> Fighter | None:
        return self.arena.named.get(name)

    def has(self, fighter: Fighter, name: str) -> bool:
        return name in fighter.sheet.items or any(trait.name == name for trait in fighter.profile.traits)

    def memory(self, fighter: Fighter) -> set[str]:
        return self.arena.memories.setdefault(fighter.name, set(fighter.fired))

    def strike(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """A blow by the rules (A27, A29). What follows it is done to whom it hit, who may be a guard."""
        arena, me, entry = self.arena, scope.user, scope.weapon.entry
        scope.hit = False
        if not target.exposed:  # spare blows go to the next enemy (A24)
            target = arena.target_of(me)  # type: ignore[assignment]
        if target is None or target is me or not (me.upright or scope.running):
            return
        if isinstance(entry.damage, str):
            amount = amount or core.formula(entry.damage, arena.setup.vocabulary)
        if amount or (entry.damage is None and not entry.inflicts):
            entry = replace(entry, damage=0)
        if element:
            entry = replace(entry, **{"type" if element in TYPES else "element": element})
        scope.target = target
        strike(arena, me, target, replace(me.profile.blow(entry), acc=scope.weapon.acc), scope, amount)

    def attack(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """One blow with what is in hand, by one who is on foot and free to act."""
        me = scope.user
        is_free = me.upright and not me.ride and "actions" not in me.profile.hindered
        if amount or me.profile.blows[0].entry is scope.weapon.entry:  # a weapon's own effect cannot set itself off
            self.strike(scope, target, amount, element)
        elif is_free and target.exposed and target is not me:
            inner = scope.within(me, target)
            land(self.arena, me, target, me.profile.blows[0], inner)
            scope.target, scope.hit, scope.dealt = inner.target, inner.hit, scope.dealt + inner.dealt
        else:
            scope.hit = False

    def revive(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        hp = target.sheet.max_hp if amount is None else max(1, amount.roll(scope))
        if hp > target.hp:
            self._recover(scope, target, hp - target.hp, 0)

    def damage(self, scope: NotationScope, target: Fighter, amount: int, element: str) -> int:
        """With no roll to hit and no reduction. A vehicle takes it for those aboard, unless it is mental."""
        arena, me = self.arena, scope.user
        if target is not me and not target.exposed:
            return 0
        if target.ride and target is not me and element != "mental":
            dent(arena, target.ride, amount)
            arena.note(Suffered, target.ride.name, scope.weapon.name, amount)
        else:
            amount = core.scaled(amount, (element or scope.weapon.entry.element,), target.profile.traits)
            arena.wound(target, amount)
            arena.note(Suffered, target.name, scope.weapon.name, amount)
        if target is not me:
            after_blow(arena, me, target, amount, scope)
        return amount

    def change(self, scope: NotationScope, target: Fighter, pool: str, amount: int) -> None:
        arena = self.arena
        if amount >= 0:
            if target.hp > DEAD or (target.standing and target is scope.user):  # a fall may yet be averted
                self._recover(scope, target, *((amount, 0) if pool == "HP" else (0, amount)))
        elif pool == "HP":
            arena.wound(target, -amount)
            arena.note(Suffered, target.name, scope.weapon.name, -amount)
        elif lost := min(-amount, target.pp):
            target.pp -= lost
            arena.note(Suffered, target.name, scope.weapon.name, lost, "PP")

    def _recover(self, scope: NotationScope, target: Fighter, hp: int, pp: int) -> None:
        """HP and PP from one remedy are told together. That a side effect gave nothing is not told."""
        events, entry = self.arena.events, scope.weapon.entry
        if self.arena.recover(target, hp, pp) and target is not scope.user and not target.summoner:
            scope.user.patients += (target.name,)
        if not events or not isinstance(last := events[-1], Recovered):
            return
        if pp and len(events) > 1 and isinstance(before := events[-2], Recovered) and before.target == target.name:
            events[-2:] = [Recovered(target.name, before.hp, before.pp + last.pp)]
        elif not (last.hp or last.pp or entry.helps):
            events.pop()

    def apply(self, scope: NotationScope, target: Fighter, condition: str, duration: Duration | None) -> None:
        """An enemy who has fallen is left alone, and a hull keeps out all that is not mental (A51)."""
        arena, me, entry = self.arena, scope.user, scope.weapon.entry
        out_of_reach = target.hp <= 0 or (target.ride and entry.type != "mental")
        if out_of_reach and target.side != me.side and condition != entry.grants:
            return
        known = arena.catalogue.conditions[condition]
        if duration is None and known.turns:
            duration = Duration(known.turns, "turn end", target.name)
        elif duration is None and not known.rounds and target is me and condition != entry.grants:
            duration = Duration(1, "battle end")  # a form is not for life
        arena.afflict(target, condition, self._rounds(duration) if duration else None)

    def _rounds(self, duration: Duration) -> int:
        """Conditions end with a round, so it is the one in which the last of those turns falls."""
        if duration.moment == "battle end":
            return 0
        whose = self.arena.named.get(duration.whose)
        return duration.count + (whose is not None and (whose.init or 0) >= self.arena.pace)

    def cure(self, scope: NotationScope, target: Fighter, condition: str) -> None:
        self.arena.cure(target, condition)

    def summon(self, scope: NotationScope, creature: str) -> None:
        """It acts from the next round. One that is summoned summons nothing."""
        arena, me = self.arena, scope.user
        if me.summoner or me.summoned >= MOST_SUMMONS or len(arena.fighters) >= MOST_IN_A_FIGHT:
            arena.note(Summoned, me.name, "")
            return
        names = (f"{me.name}'s {creature}{f' {number}' if number > 1 else ''}" for number in count(me.summoned + 1))
        sheet = replace(arena.setup.creatures[creature], name=next(n for n in names if n not in arena.named))
        entrant = Entrant(sheet=sheet, orders=sheet.tactics, footing=Footing(summoner=me.name))
        fighter = arena.setup.fighter(entrant, me.side)
        fighter.init, me.summoned = fighter.profile.init, me.summoned + 1
        arena.fighters.append(fighter)
        arena.muster()
        arena.note(Summoned, me.name, fighter.name)
        reckon(arena.fighters, arena.crafts.values(), arena.round)

    def say(self, scope: NotationScope, words: str) -> None:
        self.arena.note(Said, words)

    def miss(self, scope: NotationScope) -> None:
        entry: Effect = scope.weapon.entry
        if not entry.miss:
            self.say(scope, f"{scope.user.name}'s {entry.name} misses.")
