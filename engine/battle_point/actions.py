"""What each action does. Each checks that it can be done, then pays, then rolls."""

from dataclasses import dataclass

from engine.battle_point.book import Item, Skill
from engine.battle_point.events import (
    Defended,
    Departed,
    Dragged,
    Event,
    Healed,
    HitRoll,
    Modified,
    Paid,
    Performed,
    Protected,
    Ran,
    Struck,
)
from engine.battle_point.fighters import Fight, Fighter, Modifier, with_modifier
from engine.battle_point.formulas import throw
from engine.battle_point.orders import Action, Range
from engine.dice import Die


class Cannot(Exception):
    """The action is not allowed, and has cost nothing."""


class ShortOfBP(Cannot):
    pass


class Needless(Cannot):
    """The action has lost its point, which is no reason to drop those after it."""


@dataclass(slots=True)
class Acting:
    fight: Fight
    me: Fighter
    die: Die
    events: list[Event] | None
    moment: str
    standing_orders: bool  # these choose a new target when theirs is gone
    fallen: tuple[str, ...]  # those who were down before the order was given
    finished: bool = False

    def do(self, action: Action) -> None:
        match action.verb:
            case "attack":
                self.attack(action)
            case "punch" | "kick":
                self.attack_unarmed(action.verb, action.target)
            case "cast" | "special" | "use":
                self.cast(action)
            case "defend":
                self.defend()
            case "protect":
                self.protect(self.ally(action.target))
            case "drag":
                self.drag(self.ally(action.target))
            case "flee":
                self.flee()
            case "yield":
                self.me.left, self.finished = "yielded", True
                self.note(Departed(self.me.name, "yielded"))
            case "end":
                self.finished = True

    def note(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)

    def pay(self, what: str, bp: int, xp: int = 0) -> None:
        """A miss costs the same as a hit (B2, B12)."""
        me = self.me
        if xp > me.xp:
            raise Cannot(f"{what} costs {xp} XP, and {me.name} has {me.xp}")
        if bp > me.bp:
            raise ShortOfBP(f"it costs {bp} BP, and {me.bp} {'is' if me.bp == 1 else 'are'} left")
        me.bp, me.xp, self.fight.moved = me.bp - bp, me.xp - xp, True
        if self.events is not None:
            self.events.append(Paid(me.name, what, bp, xp, me.bp, f"{self.moment}:{me.name}"))

    # Targets

    def enemy(self, name: str | None) -> Fighter:
        """Only a deliberate order, or a ruthless fighter, strikes the fallen (B16)."""
        me, named = self.me, self.fight.fighters.get(name or "")
        if named and named.side != me.side:
            merciless = me.profile.ruthless if self.standing_orders else name in self.fallen
            if named.standing or (named.within_reach and merciless):
                return named
        if name and not self.standing_orders:
            if not named or named.side == me.side:
                raise Cannot(f"{name} is not an enemy")
            raise Needless(f"{name} is {'down' if named.within_reach else 'out of the fight'}")
        reached = [other for other in self.fight.fighters.values() if other.side != me.side and other.within_reach]
        prey = self.standing_orders and me.profile.ruthless
        return next((other for other in reached if (not other.hp) == prey), reached[0])

    def ally(self, name: str | None) -> Fighter:
        ally = self.fight.fighters.get(name or self.me.name)
        if not ally or ally.side != self.me.side:
            raise Cannot(f"{name} is not an ally")
        if ally.left:
            raise Cannot(f"{name} has left the battle")
        return ally

    def targets(self, skill: Skill, action: Action) -> list[Fighter]:
        names = dict.fromkeys((action.target, *action.others))
        if skill.targets == "all":
            allies = [other for other in self.fight.fighters.values() if other.side == self.me.side]
            chosen = self.fight.enemies(self.me) if skill.hostile else allies
        elif len(names) > skill.targets:
            raise Cannot(f"{skill.name} reaches only {skill.targets}")
        else:
            chosen = list({one.name: one for one in map(self.enemy if skill.hostile else self.ally, names)}.values())
        if not (reached := [one for one in chosen if one.within_reach]):
            raise Cannot(f"{chosen[0].name} is past healing")
        if skill.heal and not skill.modifier and all(one.hp == one.profile.max_hp for one in reached):
            raise Needless(f"{reached[0].name} is unhurt" if len(reached) == 1 else "nobody is hurt")
        return reached

    def shield(self, target: Fighter) -> Fighter:
        """A protector takes the ally's attacks (B16)."""
        for other in self.fight.fighters.values():
            if other.protecting == target.profile.name and other.standing:
                return other
        return target

    # Attacks

    def weapon(self, name: str | None, at: Range | None) -> Item | None:
        """The one named, else the last used, else the first on the sheet (B7)."""
        weapons = self.me.profile.weapons
        if name and name not in weapons:
            raise Cannot(f"{self.me.name} has no weapon called {name}")
        if name:
            return weapons[name]
        usable = [weapon for weapon in weapons.values() if not at or weapon.total(at)] or list(weapons.values())
        return next((weapon for weapon in usable if weapon.name == self.me.weapon), usable[0] if usable else None)

    def attack(self, action: Action) -> None:
        at = self.fight.range or action.range
        if (weapon := self.weapon(action.using, at)) is None:
            return self.attack_unarmed("punch", action.target)
        at = at or ("far" if weapon.far > weapon.close else "close")
        if not (total := weapon.total(at)):
            raise Cannot(f"the {weapon.name} does no damage at {at} range")
        target = self.enemy(action.target)
        self.pay(weapon.name, weapon.cost or self.fight.house.weapon_cost)
        self.me.weapon = weapon.name
        self.strike(target, weapon.name, "1d20", f"1d100% of {total}", accuracy=weapon.accuracy, at=at)
        return None

    def attack_unarmed(self, blow: str, name: str | None) -> None:
        """A d10 takes the place of the d20 (B9)."""
        target = self.enemy(name)
        self.pay(blow, self.fight.house.unarmed_cost)
        self.strike(target, blow, "1d10", f"1d100% of {self.me.profile.unarmed}")

    def strike(
        self,
        aimed_at: Fighter,
        using: str,
        roll: str,
        damage: str,
        *,
        accuracy: int = 0,
        at: Range | None = None,
        skill: Skill | None = None,
        bonus: int = 0,
    ) -> None:
        """Accuracy + the die + modifiers must beat Armor (B5). A hit takes HP, or from one who is down 1 LP (B15)."""
        me, house = self.me, self.fight.house
        target = aimed_at if skill and skill.targets == "all" else self.shield(aimed_at)
        modifiers = (*me.profile.modifiers, *me.modifiers, *self.fight.modifiers)
        if modifiers or bonus:
            modifiers = (*modifiers, Modifier("role-play", bonus))
            modifiers = tuple(m for m in modifiers if m.amount and (not m.fits or using in m.fits))
        accuracy += me.profile.accuracy
        aim = accuracy + sum(modifier.amount for modifier in modifiers) if modifiers else accuracy
        armor = target.profile.armor + house.defend_armor * target.defending
        needed = armor + (not house.ties_hit) - aim
        thrown = throw(roll, self.die, me.profile)
        hit, was_down = thrown.total >= needed, not target.hp
        harm = throw(damage, self.die, me.profile) if hit and damage and not was_down else None
        amount = max(harm.total, 1) if harm else 0
        target.hp = max(target.hp - amount, 0)
        target.lp -= bool(hit and damage and was_down and target.lp)
        if self.events is not None:
            possible = hit or throw(roll, lambda sides: sides, me.profile).total >= needed
            self.events.append(
                Struck(
                    who=me.name,
                    target=target.name,
                    using=using,
                    range=at,
                    instead_of="" if target is aimed_at else aimed_at.name,
                    roll=HitRoll(accuracy, thrown, modifiers, aim + thrown.total, armor, hit, possible),
                    damage=harm,
                    amount=amount,
                    was_down=was_down,
                    has_lp=target.profile.has_lp,
                    hp=target.hp,
                    lp=target.lp,
                    text=(skill.success if hit else skill.miss) if skill and not was_down else "",
                )
            )
        if hit and skill:
            self.affect(target, skill)
        if not target.hp:
            self.fight.judge()

    # Skills, specials and items

    def cast(self, action: Action) -> None:
        """Each target is rolled for alone, and healing needs no hit roll (B11)."""
        me, name = self.me, action.using or ""
        if action.verb != "use":
            skill = me.profile.skills.get(name)
        else:
            skill = me.profile.remedies.get(name) if name in me.items else None
        if skill is None:
            raise Cannot(f"{me.name} has no {name} that can be used in battle")
        targets = self.targets(skill, action) if skill.hostile or skill.friendly else []
        self.pay(name, skill.bp, skill.xp)
        bonus = 0
        if skill.xp:
            bonus, me.bonus = me.bonus or 0, None
        if action.verb == "use":
            place = me.items.index(name)
            me.items = me.items[:place] + me.items[place + 1 :]
        if not (skill.hostile or skill.heal):
            self.note(Performed(me.name, name, action.target or me.name, skill.success))
        for target in targets:
            if skill.hostile:
                self.strike(target, name, skill.roll, skill.damage, skill=skill, bonus=bonus)
                continue
            if skill.heal:
                self.note(heal(me, target, skill, self.die, bonus))
            self.affect(target, skill)

    def affect(self, target: Fighter, skill: Skill) -> None:
        if skill.modifier:
            modifier = Modifier(skill.name, skill.modifier, skill.turns)
            target.modifiers = with_modifier(target.modifiers, modifier)
            self.note(Modified(target.name, modifier))

    # Defence and escape

    def defend(self) -> None:
        me, house = self.me, self.fight.house
        if me.defending:
            raise Needless(f"{me.name} is already defending")
        self.pay("defend", house.defend_cost)
        me.defending = True
        self.note(Defended(me.name, me.profile.armor + house.defend_armor))

    def protect(self, ally: Fighter) -> None:
        me, house = self.me, self.fight.house
        if house.protect_skill and house.protect_skill not in me.profile.skills:
            raise Cannot(f"protecting needs the skill {house.protect_skill}")
        if ally is me:
            raise Cannot("name the ally to protect")
        if me.protecting == ally.name:
            raise Needless(f"{me.name} is already protecting {ally.name}")
        self.pay("protect", house.protect_cost)
        me.protecting = ally.name
        self.note(Protected(me.name, ally.name))

    def drag(self, ally: Fighter) -> None:
        if ally.hp:
            raise Cannot("only an ally who is down can be dragged")
        self.pay("drag", self.fight.house.drag_cost)
        self.me.left, ally.left, self.finished = "dragging", "dragged", True
        self.note(Dragged(self.me.name, ally.name))

    def flee(self) -> None:
        """It takes the whole turn, and a roll above every enemy's (B17)."""
        me, sides = self.me, self.fight.house.flee_die
        if self.fight.moved:
            raise Cannot("fleeing takes a whole turn")
        self.pay("flee", me.bp)
        roll = self.die(sides)
        pursuers = {enemy.name: self.die(sides) for enemy in self.fight.enemies(me)}
        me.left, self.finished = "fled" if roll > max(pursuers.values()) else None, True
        self.note(Ran(me.name, roll, pursuers, bool(me.left)))


def heal(me: Fighter, target: Fighter, skill: Skill, die: Die, bonus: int = 0) -> Healed:
    """It stops at maximum HP, and raises one who is down (B11, B15)."""
    thrown = throw(skill.heal, die, me.profile)
    amount = min(max(thrown.total + bonus, 1), target.profile.max_hp - target.hp)
    target.hp += amount
    return Healed(
        who=me.name,
        target=target.name,
        using=skill.name,
        throw=thrown,
        bonus=bonus,
        amount=amount,
        hp=target.hp,
        text=skill.success,
    )
