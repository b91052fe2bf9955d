"""The state of a fight, and the changes to it that many rules share."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from engine import core
from engine.anime_wars.combat.events import Afflicted, Event, FeatSpent, Recovered, Rolled
from engine.anime_wars.combat.fighter import Craft, Fighter
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.orders import STRONGEST, WEAKEST, Feat
from engine.anime_wars.profile import Blow
from engine.anime_wars.sheet import DEAD, topping_up
from engine.core import NotationScope
from engine.dice import Dice

CHECK = 4
Step = tuple[Callable[["Arena", Any], None], object]  # a part of a round, and whom it is for


def singled_out(name: str | None, among: list[Fighter]) -> Fighter | None:
    """The weakest or the strongest, by the HP or Hull that they have left."""
    return (min if name == WEAKEST else max)(among, key=lambda fighter: fighter.left, default=None)


class Arena:
    dice: Dice
    world: core.World

    def __init__(self, setup: Setup, events: list[Event] | None, fighters: Iterable[Fighter] = ()) -> None:
        """With the setup's own fighters, unless others are given."""
        self.setup, self.catalogue, self.triggers, self.events = setup, setup.catalogue, setup.triggers, events
        self.fighters: list[Fighter] = list(map(replace, fighters or setup.fighters))
        self.crafts = setup.man(self.fighters)
        self.muster()
        self.agenda: list[Step] = []  # the rest of this round
        self.memories: dict[str, set[str]] = {}  # of triggers
        self.round = setup.first_round - 1
        self.pace: float = inf  # those with at least this Init have had their turn in this round
        self.winner: int | None = None
        self.over = self.tied = False

    def muster(self) -> None:
        """The highest Init acts first, and those with equal Init act together (A25)."""
        self.named: dict[str | None, Fighter] = {me.name: me for me in self.fighters}
        self.bodies: list[Fighter | Craft] = [*self.fighters, *self.crafts.values()]
        self.roster = sorted(self.fighters, key=attrgetter("side"))  # as a summons will stand on the next night too
        fastest_first = sorted(self.fighters, key=attrgetter("init"), reverse=True)
        self.order = [list(tied) for _, tied in groupby(fastest_first, attrgetter("init"))]

    @property
    def goes_on(self) -> bool:
        return not self.over and (bool(self.agenda) or self.round < self.setup.last_round)

    @property
    def hp(self) -> list[int]:
        return [me.hp for me in self.fighters]

    @property
    def sides(self) -> list[list[str]]:
        return [[entrant.sheet.name for entrant in side] for side in self.setup.sides]

    def note(self, kind: type[Event], *fields: object) -> None:
        if self.events is not None:
            self.events.append(kind(*fields))

    def enemies(self, me: Fighter) -> list[Fighter]:
        return [other for other in self.roster if other.side != me.side and other.upright]

    def targets(self, me: Fighter) -> list[Fighter]:
        """One for each enemy on foot and each vehicle that can be struck."""
        return list({enemy.ride or enemy: enemy for enemy in self.enemies(me) if enemy.exposed}.values())

    def target_of(self, me: Fighter) -> Fighter | None:
        """The one named, else the last one, else the first standing enemy (A24)."""
        target = self.named.get(name := me.action.target or me.target)
        if target is None and name in (WEAKEST, STRONGEST):
            target = singled_out(name, self.targets(me))
        if target is None or target.side == me.side or not target.exposed:
            target = next((other for other in self.fighters if other.side != me.side and other.exposed), None)
        if target:
            me.target = target.name
        return target

    def spend(self, me: Fighter, feat: Feat) -> bool:
        """Use the Feat Point declared for this round, if it is for this."""
        if me.feat != feat:
            return False
        me.fp, me.feat = me.fp - 1, None
        self.note(FeatSpent, me.name, feat)
        return True

    def check_bonus(self, me: Fighter) -> int:
        return CHECK * self.spend(me, "check")

    def wound(self, target: Fighter, damage: int) -> int:
        """Gives the HP that are left."""
        target.hp = target.hp - damage if self.setup.lethal else max(target.hp - damage, DEAD + 1)
        return target.hp

    def recover(self, target: Fighter, hp: int, pp: int) -> int:
        hp, pp = topping_up(target.hp, hp, target.sheet.max_hp), topping_up(target.pp, pp, target.sheet.max_pp)
        target.hp, target.pp = target.hp + hp, target.pp + pp
        self.note(Recovered, target.name, hp, pp)
        return hp

    def afflict(self, target: Fighter, name: str, rounds: int | None = None) -> None:
        """A second dose starts the count again. `rounds` takes the place of the entry's, and 0 is the battle."""
        if name in target.profile.immune:
            self.note(Afflicted, target.name, name, "resisted")
            return
        target.timers = {**target.timers, name: 0}
        target.lasts = _without(target.lasts, name) | ({} if rounds is None else {name: rounds})
        target.alter(self.catalogue, conditions=list(dict.fromkeys([*target.sheet.conditions, name])))
        self.note(Afflicted, target.name, name, "began")

    def cure(self, target: Fighter, name: str) -> None:
        if name in target.sheet.conditions:
            target.timers, target.lasts = _without(target.timers, name), _without(target.lasts, name)
            target.alter(self.catalogue, conditions=[other for other in target.sheet.conditions if other != name])
            self.note(Afflicted, target.name, name, "ended")

    def scope(self, me: Fighter, target: Fighter, means: Blow | None = None) -> NotationScope:
        show = None if self.events is None else partial(self._show, f"{me.name}'s {means.name}" if means else me.name)
        return NotationScope(self.world, self.dice.of(self.round, me.name), me, target, means, show)

    def _show(self, roller: str, throw: core.Throw) -> None:
        if throw.faces:
            self.note(Rolled, roller, str(throw))


def _without(table: dict[str, int], name: str) -> dict[str, int]:
    return {other: number for other, number in table.items() if other != name}
