"""What a Battle Point fight adds to the turn engine: range, the roll to hit, Life Points and role-play."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.battle_point.events import CannotHit, Defended, Healed, HitRoll, Ran, Struck
from engine.core import Formula, NotationScope, Throw
from engine.dice import Die
from engine.turns.arena import highest
from engine.turns.entries import BookEntry
from engine.turns.events import Modified
from engine.turns.fighters import Fighter, Modifier
from engine.turns.manners import suited
from engine.turns.moderator import Moderator
from engine.turns.options import Cannot, Option
from engine.turns.orders import Action, Turn
from engine.turns.repertoire import Repertoire

OWN_DEEDS = ("aim", "mend", "sway", "brace", "outrun")


class Arms(Repertoire):
    def is_usable(self, item: BookEntry) -> bool:
        return super().is_usable(item) or item.effect.startswith("mend")

    def suitable(self, weapons: dict[str, BookEntry], action: Action) -> Sequence[str]:
        at = self.fight.range or action.range
        usable = [name for name, weapon in weapons.items() if not at or weapon.values[at]] or list(weapons)
        return suited(usable, action.manner, [name for name, weapon in weapons.items() if weapon.values["far"]])

    def make_option(self, me: Fighter, action: Action) -> Option:
        """The range is the one that the GM fixed, else the one stated, else the weapon's better one (B7, B8)."""
        option, needed = super().make_option(me, action), self.book.rules.settings["protect_skill"]
        if option.move.like == "protect" and needed and needed not in me.kit.skills:
            raise Cannot(f"protecting needs the skill {needed}")
        if option.move.like == "attack":
            values = option.values
            at = self.fight.range or action.range or ("far" if values["far"] > values["close"] else "close")
            if not values[at]:
                raise Cannot(f"the {option.name} does no damage at {at} range")
            values["range"], values["Damage"] = at, self.book.number(f"1d100% of {values[at]}")
        return option


class Yard(Moderator):
    deeds = (*Moderator.deeds, *OWN_DEEDS)
    repertoire_type = Arms
    bonus = 0  # for the role-play of the special under way (B13)

    def can_be_reached(self, fallen: Fighter) -> bool:
        return bool(fallen.profile.values.get("main")) and fallen.pools["LP"] > 0

    def needs_telling(self, option: Option) -> bool:
        return super().needs_telling(option) and not option.mentions & {"strike", "aim", "mend", "brace", "outrun"}

    def awaits_bonus(self, me: Fighter, actions: Turn) -> bool:
        specials = [name for name, skill in me.kit.skills.items() if skill.action == "special"]
        waits = self.book.rules.settings["specials_wait"] and me.bonus is None
        return bool(waits) and any(action.using in specials for action in actions)

    def pay(self, scope: NotationScope, option: Option) -> None:
        super().pay(scope, option)
        self.bonus = 0
        if option.move.like == "special":
            self.bonus, scope.user.bonus = scope.user.bonus or 0, None

    def warnings(self, battle: int, thread: str) -> Iterator[tuple[str, object]]:
        """Of each attack that no roll can land (B6)."""
        for blow in self.events or ():
            if isinstance(blow, Struck) and not blow.roll.possible:
                yield (
                    f"{blow.who}/{blow.using}/{blow.target}",
                    CannotHit(battle, thread, blow.who, blow.target, blow.using),
                )

    def throw(self, scope: NotationScope, formula: Formula, die: Die | None = None) -> Throw:
        shown: list[Throw] = []
        inner = scope.within(scope.user, scope.target, scope.weapon, die)
        inner.named, inner.dealt, inner.show = scope.named, scope.dealt, self.show and shown.append
        total = formula.roll(inner)
        return shown[-1] if shown else Throw(formula.text, total)

    def modifiers(self, scope: NotationScope, using: str) -> tuple[Modifier, ...]:
        """Those of gear, conditions, skills, the GM and role-play add up (B13, B14)."""
        me = scope.user
        worn = [e for e in me.kit.traits if "to hit" in e.values and using in (e.values.get("fits") or (using,))]
        given = [modifier for modifier in (*me.modifiers, *self.fight.modifiers) if not modifier.value]
        bonus = [Modifier("role-play", self.bonus)] if self.bonus and not scope.running else []
        return (*(Modifier(entry.name, entry.values["to hit"]) for entry in worn), *given, *bonus)

    def do_strike(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """With no damage of its own, it is with the weapon in hand."""
        with suppress(Cannot):
            own = scope.weapon and (amount or scope.weapon.values["Damage"])
            option = scope.weapon if own else self.repertoire.option(scope.user, Action("attack"))
            self.blow(scope, target, option, amount or option.values["Damage"], element)

    def do_aim(self, scope: NotationScope, target: Fighter, *_: object) -> None:
        self.blow(scope, target, scope.weapon or self.repertoire.option(scope.user, Action("punch")), None, "")

    def blow(self, scope: NotationScope, target: Fighter, option: Option, damage: Formula | None, element: str) -> None:
        """A hit takes HP, or from one who is down 1 LP (B15)."""
        me, was_down = scope.user, not target.hp
        if was_down and scope.dealt:  # only a deliberate blow strikes the fallen
            return
        roll, harm, amount = self.roll_to_hit(scope, target, option), None, 0
        scope.hit = roll.hit
        if roll.hit and damage and was_down:
            target.shift("LP", -1)
        elif roll.hit and damage:
            harm = self.throw(scope, damage)
            amount = self.scaled(scope, target, max(harm.total, 1), element or "".join(option.values["Element"][:1]))
            target.hp, scope.dealt = max(target.hp - amount, 0), scope.dealt + amount
        struck = Struck(
            who=me.name,
            target=target.name,
            using=option.name,
            range=option.values.get("range"),
            roll=roll,
            damage=harm,
            amount=amount,
            was_down=was_down,
            hp=target.hp,
            lp=target.pools["LP"],
            text="" if was_down else option.success if roll.hit else option.miss,
        )
        self.note(struck)
        if roll.hit:
            self.after_hit(scope, target, amount)
        else:
            self.after_miss(scope, target)

    def roll_to_hit(self, scope: NotationScope, target: Fighter, option: Option) -> HitRoll:
        """Accuracy + the die + modifiers must beat Armor (B5)."""
        accuracy = scope.user.kit.values["Accuracy"] + option.values.get("accuracy", 0)
        modifiers, armor = self.modifiers(scope, option.name), target.kit.values["Armor"]
        aim = accuracy + sum(modifier.amount for modifier in modifiers)
        needed = armor + (not self.book.rules.settings["ties_hit"]) - aim
        thrown = self.throw(scope, option.values["Roll"])
        hit = thrown.total >= needed
        possible = hit or self.throw(scope, option.values["Roll"], highest).total >= needed
        return HitRoll(accuracy, thrown, modifiers, aim + thrown.total, armor, hit, possible)

    def do_mend(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """It stops at maximum HP, and raises one who is down (B11, B15)."""
        if amount and target.side == scope.user.side:
            thrown, option = self.throw(scope, amount), scope.weapon
            healed = target.shift("HP", max(thrown.total + self.bonus, 1))
            words = {"who": scope.user.name, "target": target.name, "using": option.name if option else "a power"}
            text = option.success if option else ""
            self.note(Healed(**words, throw=thrown, bonus=self.bonus, amount=healed, hp=target.hp, text=text))
            self.review(scope, target)

    def do_sway(self, scope: NotationScope, target: Fighter, *_: object) -> None:
        """A skill's modifier to the target's hit rolls."""
        if scope.weapon and (amount := scope.weapon.values.get("modifier")):
            self.modify(target, modifier := Modifier(scope.weapon.name, amount, scope.weapon.entry.turns))
            self.note(Modified(target.name, modifier))

    def do_brace(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """More Armor until the next turn (B10)."""
        me = scope.user
        self.modify(me, Modifier("defending", self.throw(scope, amount).total if amount else 0, 0, "Armor"))
        self.note(Defended(me.name, me.kit.values["Armor"]))

    def do_outrun(self, scope: NotationScope, target: Fighter, amount: Formula | None, element: str) -> None:
        """It takes a roll above every enemy's (B17)."""
        me, sides = scope.user, max(1, self.throw(scope, amount).total) if amount else 20
        roll, pursuers = scope.die(sides), {enemy.name: scope.die(sides) for enemy in self.fight.enemies(me)}
        self.note(Ran(me.name, roll, pursuers, escaped := roll > max(pursuers.values(), default=0)))
        if escaped:
            self.leave(me, "fled")
