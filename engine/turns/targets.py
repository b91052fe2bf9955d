"""Whom an action is done to."""

from msgspec import Struct

from engine.turns.fighters import Fight, Fighter
from engine.turns.options import Cannot, Needless, Option
from engine.turns.orders import Action


class Aiming(Struct):
    """One fighter's orders, as they find their targets."""

    fight: Fight
    me: Fighter
    loose: bool  # they choose a new target when theirs is gone
    fallen: tuple[str, ...] = ()  # those who were down before they were given

    def targets(self, option: Option, action: Action) -> list[Fighter]:
        if option.aim == "self":
            return [self.me]
        names, hostile = dict.fromkeys((action.target, *action.others)), option.aim == "enemy"
        if option.targets == "all":
            chosen = self.fight.enemies(self.me) if hostile else self.fight.allies(self.me)
        elif len(names) > option.targets:
            raise Cannot(f"{option.name} reaches only {option.targets}")
        else:
            chosen = list(dict.fromkeys(map(self.enemy if hostile else self.ally, names)))
        return chosen if hostile else self.helped(option, chosen)

    def enemy(self, name: str | None) -> Fighter:
        """Only a deliberate order, or a ruthless fighter, strikes the fallen (B16)."""
        named = self.fight.fighters.get(name or "")
        if named and named.side != self.me.side:
            if named.standing or (named.within_reach and (self.me.ruthless if self.loose else name in self.fallen)):
                return named
            if not self.loose:
                raise Needless(f"{name} is {'down' if named.within_reach else 'out of the fight'}")
        elif name and not self.loose:
            raise Cannot(f"{name} is not an enemy")
        return self.any_enemy()

    def any_enemy(self) -> Fighter:
        if self.loose and self.me.ruthless:
            for other in self.fight.fighters.values():
                if other.side != self.me.side and other.within_reach and not other.standing:
                    return other
        if not (enemies := self.fight.enemies(self.me)):
            raise Needless("no enemy is left")
        return enemies[0]

    def ally(self, name: str | None) -> Fighter:
        ally = self.fight.fighters.get(name or self.me.name)
        if not ally or ally.side != self.me.side:
            raise Cannot(f"{name} is not an ally")
        if ally.left:
            raise Cannot(f"{name} has left the battle")
        return ally

    def helped(self, option: Option, chosen: list[Fighter]) -> list[Fighter]:
        me, first = self.me, chosen[0]
        if option.move.like == "drag":
            if first.standing:
                raise Cannot("only an ally who is down can be dragged")
            return chosen
        if option.move.like == "protect":
            if first is me:
                raise Cannot("name the ally to protect")
            if me.protecting == first.name:
                raise Needless(f"{me.name} is already protecting {first.name}")
            return chosen
        if not (reached := [one for one in chosen if one.within_reach or (option.entry.revives and not one.left)]):
            raise Cannot(f"{first.name} is past healing")
        if option.only_heals and all(one.hp >= one.kit.sizes[one.kit.health] for one in reached):
            raise Needless(f"{reached[0].name} is unhurt" if len(reached) == 1 else "nobody is hurt")
        return reached
