"""Who goes first."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine import core
from engine.core import NotationScope, Throw
from engine.turns.arena import Arena
from engine.turns.events import Ranked
from engine.turns.fighters import Fighter
from engine.turns.rulebook import ROLL_AGAIN

MOST_REROLLS = 20


def settle_order(arena: Arena) -> None:
    """The highest goes first, and the fallen last."""
    fight, turns = arena.fight, arena.book.rules.turns
    key, throws = f"order{fight.round}", list[tuple[str, Throw]]()

    def score(fighter: Fighter, formula: str) -> int:
        show = arena.show and (lambda throw: throws.append((fighter.name, throw)))
        scope = NotationScope(arena, arena.dice.of(key, fighter.name), fighter, fighter, None, show)
        return core.formula(formula, arena.book.vocabulary).roll(scope)

    def ranked(names: list[str], formulas: Sequence[str]) -> Iterator[str]:
        """Each later formula settles the ties of the one before, and then the order so far does."""
        if len(names) < 2 or not formulas:
            yield from names
            return
        scores = {name: score(fight.fighters[name], formulas[0]) for name in names}
        for _, tied in groupby(sorted(names, key=scores.__getitem__, reverse=True), scores.__getitem__):
            yield from ranked(list(tied), formulas[1:])

    ties = [turns.order] * MOST_REROLLS if turns.ties == ROLL_AGAIN else [turns.ties] if turns.ties else []
    standing = tuple(ranked([name for name in fight.order if fight.fighters[name].standing], [turns.order, *ties]))
    fight.order = (*standing, *(name for name in fight.order if name not in standing))
    arena.note(Ranked(standing, key, tuple(throws)))
