"""What is different in a trigger: it has no weapon, and may change a blow or a turn that is about to come."""

from collections.abc import Callable, Mapping

from lark import Token, Tree

from engine.core.checks import ME
from engine.core.faults import Node, span
from engine.core.formulas import WEAPON, Number, T
from engine.core.lexicon import DEALT
from engine.core.limits import LARGEST
from engine.core.scope import NotationScope, Pending
from engine.core.steps import Step, Steps
from engine.core.traits import Moment

_HALVES = {"halve the damage": 1, "double the damage": 4, "take no damage": 0}


class Compiler(Steps):
    """The whole notation's."""

    moment: Moment | None = None  # of a trigger

    def holder(
        self, whose: Token | None, name: Token, own: Mapping[str, T], weapons: Mapping[str, T]
    ) -> tuple[Number, T]:
        if self.moment and name in weapons and (whose == WEAPON or name not in own):
            problem = f'a trigger knows no weapon or move, and so no {name}. Write a number, a stat or "{DEALT}"'
            raise self.fault(name, problem)
        return super().holder(whose, name, own, weapons)

    def interrupt(self, node: Node, moment: Moment, change: Callable[[NotationScope, Pending], Pending]) -> Step:
        if not self.vocabulary.interruptible:
            raise self.fault(node, "this game has no such effect")
        if self.moment is not moment:
            raise self.fault(node, f'this belongs in a condition\'s triggers, after "{moment}:"')

        def interrupt(s: NotationScope) -> None:
            if pending := s.pending:
                new = change(s, pending)
                pending.damage, pending.foiled = max(0, min(new.damage, LARGEST)), pending.foiled or new.foiled

        return interrupt

    def soften(self, node: Node, verb: Token, amount: Node) -> Step:
        is_a_part, sign = amount.data == "part", -1 if verb.startswith("reduce") else 1
        whole = self.whole(amount.children[0] if is_a_part else amount)  # type: ignore[arg-type]

        def soften(s: NotationScope, blow: Pending) -> Pending:
            return Pending(blow.damage + sign * (blow.damage * whole(s) // 100 if is_a_part else whole(s)))

        return self.interrupt(node, Moment.ATTACKED, soften)

    def suffer(self, node: Node, who: Token | None, amount: Node, how: Token) -> Step:
        if not self.vocabulary.interruptible:
            raise self.fault(
                node, 'this game changes no blow by a percentage: use a condition\'s "weak to" or "resists"'
            )
        if self.moment is not Moment.ATTACKED or (who and who != ME):
            line = f"when attacked: take {self.text[slice(*span(amount))]}{how}"
            raise self.fault(node, f'give whoever takes it a condition, and write in its triggers "{line}"')
        verb = Token("SOFTEN", "reduce" if "less" in how else "increase")
        return self.soften(node, verb, Tree("part", [amount]))

    def scale(self, node: Node, how: Token) -> Step:
        return self.interrupt(node, Moment.ATTACKED, lambda s, blow: Pending(blow.damage * _HALVES[how] // 2))

    def foil(self, node: Node, what: Token) -> Step:
        if what == "dodge" and not self.moment and "miss" in self.text[slice(*span(what))].lower():
            return self.halt(node, Token("HALT", "miss"))  # the user's own attack
        moment = Moment.ATTACKED if what == "dodge" else Moment.TURN_START
        return self.interrupt(node, moment, lambda s, pending: Pending(foiled=True))
