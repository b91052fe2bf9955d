"""A battle list as its player meant it. Each value prints as a line that reads back as itself."""

from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

ROUNDS = 10
WEAKEST, STRONGEST = "the weakest", "the strongest"  # as a target: an enemy, or for help an ally
REPEATED = ("attack", "block", "dodge", "guard")

Verb = Literal[
    "attack", "block", "dodge", "feint", "intimidate", "aid", "guard", "flee", "equip", "use", "cast", "lead",
    "ram", "board", "disembark", "transform",
]  # fmt: skip
Bonus = Literal["acc", "eva"]
Feat = Literal["damage", "check", "evasion", "hp", "pp"]


class Action(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    target: str | None = None
    using: tuple[str, ...] = ()  # the weapon named, the gear to equip, or the item, skill or vehicle
    bonus: Bonus | None = None  # of aid and lead
    feat: Feat | None = None
    style: Literal["two weapons", "unarmed"] | None = None  # of an attack (A30, A50)
    casts: int = 1  # more must be asked for (A28)

    def __str__(self) -> str:
        things = " and ".join(self.using)
        if self.verb == "attack":
            means = self.style or things
            words = [self.target, means and (means if means == "unarmed" else f"with {means}")]
        else:
            words = [things, self.target, self.bonus, f"({self.casts} casts)" if self.casts > 1 else None]
        return " ".join(filter(None, [self.verb, *words, self.feat and f"+fp:{self.feat}"]))


class Conditional(Struct, frozen=True, omit_defaults=True):
    test: str  # in the notation, or one of the short "hp", "hp%", "pp" and "down"
    action: Action
    below: int = 0  # of a short test
    who: str | None = None  # whom a short test is about: oneself, unless named
    once: bool = False

    @property
    def is_short(self) -> bool:
        return self.test in ("hp", "hp%", "pp", "down")

    @property
    def trigger(self) -> tuple[str | None, str, int]:
        return self.who, self.test, self.below

    @property
    def written_out(self) -> str:
        """The test in the notation. Below 5 leaves out 5 (A23)."""
        if self.test == "down":
            return "I am down"
        return f"{self.test[:2].upper()} is below {self.below}{self.test[2:]}" if self.is_short else self.test

    def __str__(self) -> str:
        short = {"hp": f"hp<{self.below}", "hp%": f"hp<{self.below}%", "pp": f"pp<{self.below}"}
        return " ".join(
            filter(None, ["once" * self.once, self.who, f"{short.get(self.test, self.test)}: {self.action}"])
        )


class After(Struct, frozen=True, omit_defaults=True):
    verb: Literal["loot", "kill", "spare", "move"]
    place: str | None = None

    def __str__(self) -> str:
        return f"{self.verb} {self.place}" if self.place else self.verb


class BattleList(Struct, frozen=True, omit_defaults=True):
    rounds: dict[int, Action] = {}  # only those that the post states
    conditions: tuple[Conditional, ...] = ()
    after: tuple[After, ...] = ()
    patch: bool = False  # it amends the fighter's list, rather than replace it (G2)
    overflow: bool = False  # it went past the last round, and those rounds were dropped (A20)
    dropped: "BattleList | None" = None  # of a patch: what it takes out of the fighter's list

    def amended(self, patch: "BattleList") -> "BattleList":
        """A condition takes the place of one with the same test, and after-orders take the place of them all."""
        gone = patch.dropped or BattleList()
        rounds = {number: action for number, action in self.rounds.items() if number not in gone.rounds}
        kept = [each for each in self.conditions if each not in gone.conditions]
        new, tested = {each.trigger: each for each in patch.conditions}, {each.trigger for each in kept}
        return BattleList(
            rounds | patch.rounds,
            (*(new.get(c.trigger, c) for c in kept), *(c for c in patch.conditions if c.trigger not in tested)),
            patch.after or tuple(step for step in self.after if step not in gone.after),
        )

    def plan(self) -> list[Action]:
        """Every round. A gap repeats the last stated attack, block, dodge or guard, without its Feat Point (A20)."""
        plan, filler = [], Action("attack")
        for number in range(1, ROUNDS + 1):
            plan.append(action := self.rounds.get(number, filler))
            if action.verb in REPEATED:
                filler = replace(action, feat=None)
        return plan

    def spans(self, before: "BattleList | None" = None) -> list[tuple[int, int, Action, bool, bool]]:
        """Each run of like rounds: its first and last, its action, whether that was stated, and whether it is new."""
        plan, old = self.plan(), (before or self).plan()
        runs = groupby(range(1, ROUNDS + 1), key=lambda n: (plan[n - 1], n in self.rounds, plan[n - 1] != old[n - 1]))
        numbered = [(list(run), kind) for kind, run in runs]
        return [(numbers[0], numbers[-1], *kind) for numbers, kind in numbered]
