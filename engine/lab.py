"""Are a game's rules balanced? New characters fight it out. A win scores 1, and a draw or an escape a half."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

from msgspec import Struct

from engine.comparisons import Comparison, Estimate, Run, margin
from engine.dice import QuickDice

Build = tuple[int, ...]  # in the order of a lab's stats, and then whatever else a form chooses
Match = list[Build]  # the fighter on trial, then any ally, then the enemies

# Matches, and battles in each. The first stage gives an average; each later one tries the best so far, and their like.
# A battle in pairs takes far longer than a duel, so there are half as many.
STAGES = ((1000, 2), (120, 5), (36, 12), (14, 28), (5, 70), (1, 500))
SHOPPING_MATCHES = 15_000  # shared out, so that a big shop widens the margins and not the wait
FEWEST_DUELS = 350  # for each build, or in a small field luck would look like imbalance
FAIR_SPREAD = 20  # points of score, from the best build to the worst
HURT = 40  # per cent of health
NAMES = ("Me", "Foe"), ("Me", "Ally", "Foe", "Other foe")


class Trial(Struct, frozen=True):
    """A variant is how a fighter differs from a new character who only attacks, in the lab's own terms."""

    label: str
    variant: Any
    control: Any = None
    in_pairs: bool = False
    able: list[Build] | None = None  # if not every build


class Lab(ABC):
    """What one game brings to the study. It is sent to other processes, so it must pickle."""

    stats: Sequence[str]
    builds: list[Build]
    field: str  # which builds those are, as the subject of "fights"
    gear: str  # how they are armed
    caveat = ""  # of the stats
    shop: str  # the title of the purchases

    @abstractmethod
    def describe(self, build: Build) -> str: ...

    @abstractmethod
    def describe_match(self, match: Match) -> str: ...

    @abstractmethod
    def stage(self, match: Match, variant: Any = None) -> Any: ...

    @abstractmethod
    def score(self, setup: Any, dice: QuickDice) -> float:
        """The first side's."""

    @abstractmethod
    def raises(self) -> Iterable[Trial]:
        """One more point in each stat."""

    @abstractmethod
    def actions(self) -> Iterable[Trial]: ...

    @abstractmethod
    def purchases(self) -> Iterable[Trial]: ...


# Every build against every other


def challenge(lab: Lab, seed: str, build: Build, rivals: list[Build]) -> list[tuple[float, float]]:
    """Two duels at each meeting, since the difference between them measures the luck."""
    dice, setups = QuickDice(f"{seed}:{build}"), (lab.stage([build, rival]) for rival in rivals)
    return [(lab.score(setup, dice), lab.score(setup, dice)) for setup in setups]


def league(lab: Lab, seed: str, run: Run) -> Comparison:
    builds = lab.builds
    meetings = min(math.ceil(FEWEST_DUELS / 2 / (len(builds) - 1)), STAGES[0][0])
    tasks = [(build, builds[place + 1 :] * meetings) for place, build in enumerate(builds)]
    points, variance = dict.fromkeys(builds, 0.0), dict.fromkeys(builds, 0.0)
    for (build, rivals), results in zip(tasks, run(partial(challenge, lab, seed), tasks, "Builds"), strict=True):
        for rival, (first, second) in zip(rivals, results, strict=True):
            for who, won in ((build, first + second), (rival, 2 - first - second)):
                points[who] += won
                variance[who] += (first - second) ** 2
    duels = 2 * meetings * (len(builds) - 1)
    scores = {build: 100 * points[build] / duels for build in builds}
    margins = {build: margin(math.sqrt(variance[build]) / duels, duels) for build in builds}
    estimates = ranked([Estimate(lab.describe(build), scores[build], margins[build]) for build in builds])
    best, worst = estimates[0], estimates[-1]
    often = f"{2 * meetings} times" if meetings > 1 else "twice"
    levels = [sorted({build[place] for build in builds}) for place in range(len(lab.stats))]
    return Comparison(
        "Every starting build against the field",
        f"{lab.field} fights every other {often}, {lab.gear}, and only attacks.",
        estimates,
        even=50,
        finding=f"The starting builds are {'far from' if best.value - worst.value > FAIR_SPREAD else 'nearly'} equal. "
        f"The best, {best.label}, scores {best.value:.1f}% against all the others, and the worst {worst.value:.1f}%.",
        curves={
            stat: [round(fmean(scores[build] for build in builds if build[place] == level)) for level in levels[place]]
            for place, stat in enumerate(lab.stats)
            if levels[place] == list(range(1, len(levels[place]) + 1))
        },
    )


# One change at a time, beside the same match without it


def gains(lab: Lab, trial: Trial, match: Match, battles: int, dice: QuickDice) -> list[float]:
    """Each battle and its control have the same dice, so that less of the difference is luck."""
    changed, control = lab.stage(match, trial.variant), lab.stage(match, trial.control)
    twins = (dice.twins() for _ in range(math.ceil(battles / 2) if trial.in_pairs else battles))
    return [lab.score(changed, one) - lab.score(control, other) for one, other in twins]


def measure(lab: Lab, seed: str, trial: Trial, stages: tuple[tuple[int, int], ...]) -> list[Estimate]:
    """The average gain, and with more stages the gain in the best match found. Fresh dice keep luck out of that."""
    dice, random = QuickDice(f"{seed}:{trial.label}"), Random(f"{seed}:{trial.label}:matches")
    able, others = trial.able or lab.builds, 3 if trial.in_pairs else 1
    matches = [[random.choice(able), *random.choices(lab.builds, k=others)] for _ in range(stages[0][0])]
    results = []
    for kept, battles in stages:
        tried = [(gains(lab, trial, match, battles, dice), match) for match in matches[:kept]]
        results.append([samples for samples, _ in tried])
        best = [match for _, match in sorted(tried, key=lambda pair: -sum(pair[0]))]
        matches = [kin for match in best for kin in (match, nudged(match, able, lab.builds, random))]
    average = Estimate.of(trial.label, [fmean(samples) for samples in results[0]])
    at_best = [Estimate.of(trial.label, results[-1][0], lab.describe_match(matches[0]))] if stages[1:] else []
    return [average, *at_best]


def nudged(match: Match, able: list[Build], builds: list[Build], random: Random) -> Match:
    """The match with one fighter's build changed for a near one."""
    place = random.randrange(len(match))
    choices = random.choices(builds if place else able, k=30)
    near = min(choices, key=lambda build: math.dist(build, match[place]) or math.inf)
    return [*match[:place], near, *match[place + 1 :]]


def sides(names: list[str]) -> str:
    """Of a match's fighters."""
    size = len(names) // 2
    return f"{' + '.join(names[:size])} vs {' + '.join(names[size:])}"


def ranked(estimates: list[Estimate]) -> list[Estimate]:
    return sorted(estimates, key=lambda estimate: -estimate.value)


def paying(estimates: list[Estimate]) -> list[Estimate]:
    """Those that gain by more than their margin, best first."""
    return [estimate for estimate in ranked(estimates) if estimate.value > estimate.margin]


def in_brief(estimates: list[Estimate]) -> str:
    return "; ".join(f"{estimate.label} ({estimate.value:+.1f})" for estimate in estimates) or "none"


def study(lab: Lab, seed: str, run: Run) -> list[Comparison]:
    def tried(trials: Iterable[Trial], stages: tuple[tuple[int, int], ...], caption: str) -> list[list[Estimate]]:
        return list(run(partial(measure, lab, seed), [(trial, stages) for trial in trials], caption))

    builds = [league(lab, seed, run)] if lab.builds[1:] else []
    points, moves = tried(lab.raises(), STAGES[:1], "Stats"), tried(lab.actions(), STAGES, "Actions")
    goods, (count, battles) = list(lab.purchases()), STAGES[0]
    each = min(count, max(30, SHOPPING_MATCHES // max(1, len(goods))))
    bought = tried(goods, ((each, battles),), "Purchases")
    matches = f"{count:,} random matches"
    stats, purchased = ranked([average for [average] in points]), ranked([average for [average] in bought])
    averages, bests = ranked([average for average, _ in moves]), ranked([best for _, best in moves])
    comparisons = [
        *builds,
        Comparison(
            "What one more point in a stat is worth",
            f"The gain in score over {matches}, {lab.gear} and only attacking{lab.caveat}.",
            stats,
            finding=f"The stats that clearly help in a duel, {lab.gear}: {in_brief(paying(stats))}.",
        ),
        Comparison(
            "Actions, on average",
            f'The gain over simply attacking, in {matches} in which all others attack. "Hurt" is below {HURT}% of HP.',
            averages,
            finding=f"The actions that clearly beat simply attacking, on average: {in_brief(paying(averages))}.",
        ),
        Comparison(
            "Actions, at their best",
            "The gain in the best match that a search found, measured afresh. A better one may exist. "
            f"A build's numbers are its {', '.join(lab.stats)}, and the first build takes the action.",
            bests if builds else [],
            finding=f"In the right match, {len(paying(bests))} of the {len(bests)} actions that were tried do pay.",
        ),
        Comparison(
            lab.shop,
            f"The gain over going without, in {each:,} random matches, for builds that meet its needs. "
            "Attacks are used at once, and healing when hurt.",
            purchased,
            finding=f"The best first purchases: {in_brief(paying(purchased)[:3])}.",
        ),
    ]
    return [comparison for comparison in comparisons if comparison.estimates]
