"""How what a post states goes into the list that stands, and the patch that stores it (G2)."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.anime_wars.orders import After, BattleList, Conditional

OPPOSITES = {"kill": "spare", "spare": "kill"}


def applied(standing: BattleList, stated: BattleList, open_rounds: Collection[int] = ()) -> BattleList:
    """Gaps stay filled as they were, unless the post carries the list on or states only `open_rounds` (A20)."""
    if stated.dropped:
        return standing.amended(stated)
    rounds = standing.rounds | stated.rounds
    carries_on = min(stated.rounds, default=0) == max(standing.rounds, default=0) + 1
    if not (carries_on or {*stated.rounds} <= {*open_rounds}):
        before, after = standing.plan(), BattleList(rounds).plan()
        rounds = {n: old for n, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new} | rounds
    conditions = list(standing.conditions)
    for new in stated.conditions:
        outdated = (n for n, old in enumerate(conditions) if old in standing.conditions and outdates(new, old))
        place = next(outdated, len(conditions))
        conditions[place : place + 1] = [new]
    return with_after(BattleList(rounds, tuple(conditions), standing.after, overflow=stated.overflow), stated.after)


def with_after(order: BattleList, steps: Iterable[After]) -> BattleList:
    after = list(order.after)
    for new in steps:
        after = [*(new if old.verb == OPPOSITES.get(new.verb, new.verb) else old for old in after), new]
    return replace(order, after=tuple(dict.fromkeys(after)))


def patch(standing: BattleList, wanted: BattleList) -> BattleList:
    """No more than the difference, so that an edit to an earlier post still counts."""
    kept = len(standing.conditions) if wanted.conditions[: len(standing.conditions)] == standing.conditions else 0
    dropped = BattleList(
        {number: action for number, action in standing.rounds.items() if number not in wanted.rounds},
        standing.conditions[kept:],
        tuple(step for step in standing.after if step not in wanted.after),
    )
    return BattleList(
        {number: action for number, action in sorted(wanted.rounds.items()) if standing.rounds.get(number) != action},
        wanted.conditions[kept:],
        wanted.after if wanted.after != standing.after else (),
        patch=True,
        overflow=wanted.overflow,
        dropped=dropped if dropped != BattleList() else None,
    )


def outdates(new: Conditional, old: Conditional) -> bool:
    """It differs in its action or in its limit, but not in both."""
    does_the_same = (new.action, new.who) == (old.action, old.who)
    return new.trigger == old.trigger or (does_the_same and old.is_short and new.test[:2] == old.test[:2])
