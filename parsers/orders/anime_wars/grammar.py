"""Reads a post's entries, one after another, into a battle list."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, Action, Condition
from engine.orders import Cast, Question
from parsers.orders.anime_wars.actions import action, acts, verb_of, with_feat
from parsers.orders.anime_wars.conditions import condition
from parsers.orders.anime_wars.rounds import FARTHEST, span
from parsers.orders.anime_wars.schedule import Schedule, Weight
from parsers.orders.choices import EITHER, UNREAD, Choice, doubted
from parsers.orders.clauses import FIGHTERS, TIMING, Clause
from parsers.orders.tokens import Token, implied

# Left over in an entry, these are a time that was not understood.
_OF_TIME = ("count", "till", "between", "parity", "half", "rest", "every", "onward")
Pattern = list[Choice[Action]]  # one action, or several that take turns


class ListReader:
    def __init__(self, cast: Cast, focus: Token | None) -> None:
        """`focus` is the enemy of a line such as "Target: Orc", for every entry that names none."""
        self.schedule = Schedule()
        self.conditions: list[Condition] = []
        self.questions: list[Question] = []
        self._cast = cast
        self._focus = focus
        self._previous: Action | None = None
        self._target: str | None = None
        self._mending = False

    def read(self, entries: Sequence[Clause]) -> None:
        last = None
        entries = _with_dittos(_without_step_numbers(entries))
        for group in _grouped(entries):
            entry = group[0]
            still = self._mending and last is not None and (last.row == entry.row or last.has("edit.mend"))
            self._mending = still or entry.has("edit", "instead") or entry.joint == "but"
            if last and last.has("ending") and not entry.has("test", "when") and entry.joint != "start":
                entry.add(replace(last.all("ending")[0], kind="test"))  # "until he drops, then the knight"
            if entry.has("test", "if"):
                self._condition(group, last)
            elif entry.has("repeat") or (entry.has("same") and not verb_of(entry) and not entry.has(*FIGHTERS)):
                self._repeat(entry)
            elif acts(entry) or entry.has(*FIGHTERS):
                self._place(group, last)
            else:
                self._without_action(entry)
            last = entry

    def _action(self, entry: Clause) -> Choice[Action]:
        if self._mending and (when := entry.first("when")) and (old := self.schedule.choices(when.numbers[:1])):
            self._previous = next(iter(old[0].options), self._previous)
        verb, before = verb_of(entry), self._previous
        if not verb and before:  # only the target is new
            verb = before.verb
            entry.add(*(implied("skill" if verb == "cast" else "item", names=(name,)) for name in before.using))
            entry.add(*([implied("stat", sense=before.bonus)] if before.bonus and not entry.has("stat") else []))
        if self._focus and verb in ("attack", "feint", "intimidate", "cast") and not entry.has(*FIGHTERS, "self"):
            entry.add(self._focus)
        goes_on = entry.has("light.do") or any(token.word in ("still", "another") for token in entry.tokens)
        if before and verb == before.verb != "attack" and goes_on:
            entry.add(implied("again"))  # "keep guarding"
        choice = action(entry, verb, self._cast, self._target) if verb else UNREAD
        if not choice.problem and (
            stray := entry.first("vague", "num", "usual", *(() if entry.has(*TIMING, "test", "ending") else _OF_TIME))
        ):
            choice = doubted([choice], f'"{stray.text}" is not exact enough')
        self._previous = next(iter(choice.options), before)
        self._target = (self._previous and self._previous.target) or self._target
        return choice

    def _pattern(self, group: list[Clause]) -> Pattern:
        winds_up = group[0].has("light.ready") or (group[0].has("loose") and not group[0].has("verb", *FIGHTERS))
        if (
            len(group) == 2
            and winds_up
            and group[1].joint == "and"
            and not group[0].has("alternate")
            and verb_of(group[1]) in ("attack", "block")
        ):
            group = group[1:]  # "draws his katana and attacks"
        pattern = [self._action(entry) for entry in group]
        if any(entry.joint == "or" for entry in group[1:]):
            return [doubted(pattern, EITHER)]
        if any(entry.has("alternate") for entry in group):
            start = _opening(group)
            return pattern[start:] + pattern[:start]
        if len(set(pattern)) == 1:
            return pattern[:1]
        return [doubted(pattern, "a round has room for only one action")]

    def _place(self, group: list[Clause], last: Clause | None) -> None:
        pattern, line = self._pattern(group), group[0].line
        timed = next((entry for entry in group if entry.has(*TIMING, "ending")), group[0])
        rounds, weight = self._rounds(timed, endless=len(pattern) > 1)
        if group[0].has("alternate.group"):  # "(feint, attack) x3"
            rounds = span(rounds[0], rounds[0] + len(rounds) * len(pattern) - 1)
        if (times := timed.first("times")) and not 0 < times.numbers[0] <= FARTHEST:
            pattern = [doubted(pattern, f'a list has {ROUNDS} rounds, so "{times.text[:20]}" cannot be meant')]
        if 0 in rounds:
            self.questions.append(Question(line, f"rounds run upwards from 1 to {ROUNDS}"))
        elif rounds[0] > ROUNDS and not timed.has("when") and last and last.has("when", "until"):
            self.questions.append(Question(line, "it does not say in which round"))
        else:
            self.schedule.fill(rounds, pattern, line, weight)

    def _rounds(self, entry: Clause, endless: bool = False) -> tuple[Sequence[int], Weight]:
        when, times, until = (entry.first(kind) for kind in TIMING)
        weight = Weight.MENDED if self._mending and when else Weight.STATED
        start = when.numbers[0] if when and when.numbers else self.schedule.next
        if when and len(when.numbers) > 1 and when.form != "loose":
            return when.numbers, weight
        if times:
            return span(start, start + times.numbers[0] - 1), weight
        if until and until.numbers[0] < ROUNDS:
            return span(start, until.numbers[0]), weight
        if when and len(when.numbers) == ROUNDS and entry.joint == "then":
            return span(self.schedule.next), Weight.REST
        if when and len(when.numbers) > 1:
            return when.numbers, weight if entry.has("edit") else Weight.LOOSE
        if entry.has("until.others") and entry.joint != "then" and not (when or self._mending):
            return span(1), Weight.REST
        if until or endless or entry.has("ending"):
            return span(start), Weight.LOOSE if when else Weight.REST
        if not when and self.schedule.latest and entry.has("edit", "instead"):
            return self.schedule.latest, Weight.MENDED
        return [start], weight

    def _repeat(self, entry: Clause) -> None:
        """A "ditto" copies the round before, "same as 1-3" those rounds, and "repeat" the list so far (A20)."""
        if (when := entry.first("when")) and len(when.numbers) == ROUNDS:  # "repeat for all ten"
            entry, when = entry.without("when").add(implied("until", numbers=(ROUNDS,))), None
        source, times = entry.first("source"), entry.first("times")
        cycles = entry.has("repeat") and not (when and len(when.numbers) == 1 and not entry.has("until", "times"))
        start = when.numbers[0] if when and when.numbers else self.schedule.next
        copied = source.numbers if source else range(1, min(start, ROUNDS + 1)) if cycles else [start - 1]
        pattern = [
            with_feat(each, entry) if entry.has("feat", "same.plain") else each
            for each in self.schedule.choices(copied)
        ]
        rounds, weight = self._rounds(entry, endless=cycles and not source)
        if start > ROUNDS and not when:
            return
        if not pattern or len(pattern) < len(copied):
            pattern = [Choice((), "the rounds to repeat are not in this post")]
        elif (times and cycles) or (source and (times or len(rounds) == 1)):
            rounds = span(start, start + len(rounds) * len(pattern) - 1)[: ROUNDS + 1 - start]
        self.schedule.fill([n for n in rounds if n >= start], pattern, entry.line, weight)

    def _without_action(self, entry: Clause) -> None:
        when = entry.first("when")
        stated = self.schedule.choices(when.numbers) if when else []
        if not when and entry.has("feat"):
            self.questions.append(Question(entry.line, "it does not say in which round to spend the Feat Point"))
        elif not when:
            self.schedule.fill([] if entry.has("test") else [self.schedule.next], [UNREAD], entry.line, Weight.LOOSE)
        elif stated and entry.has("feat"):
            self.schedule.fill(when.numbers, [with_feat(each, entry) for each in stated], entry.line, Weight.MENDED)
        elif entry.mood == "order" or not stated:
            self.schedule.fill(when.numbers, [UNREAD], entry.line, Weight.MENDED if self._mending else Weight.LOOSE)

    def _condition(self, group: list[Clause], last: Clause | None) -> None:
        entry = group[0]
        for test in entry.all("test:ally"):  # "if Raven is down, guard her"
            entry.friends = (test,)
        for test in entry.all("test:foe"):
            entry.foes = (test,)
        then = self._pattern(group)[0] if acts(entry) or entry.has(*FIGHTERS) else UNREAD
        choice = condition(entry, then, self._cast, last, self.conditions[-1] if self.conditions else None)
        if choice.problem:
            options = tuple(f"if {option}" for option in choice.options)
            self.questions.append(Question(entry.line, choice.problem, options, for_gm=then.for_gm))
        else:
            new = choice.options[0]
            if entry.has("edit") and self.conditions and _differ_in_one_way(self.conditions[-1], new):
                self.conditions.pop()
            self.conditions.append(new)


def _without_step_numbers(entries: Sequence[Clause]) -> Sequence[Clause]:
    """Numbers are not rounds in "1. attack x3, 2. dodge x2", or where Markdown was left to count from "1. 1. 1."."""
    labels = [(entry, when) for entry in entries for when in entry.all("when.label")]
    numbers = [when.numbers for _, when in labels if when.text.isdigit()]
    counted = numbers == [(n,) for n in range(1, len(labels) + 1)] and any(
        times.word != "twice" for entry, _ in labels[:-1] for times in entry.all("times")
    )
    if counted or (len(labels) > 2 and numbers == [(1,)] * len(labels)):
        return [entry.without("when") if entry.has("when.label") else entry for entry in entries]
    return entries


def _with_dittos(entries: Sequence[Clause]) -> Sequence[Clause]:
    """A bare "repeat" that has another line after it repeats one round, and not the whole list."""

    def is_ditto(entry: Clause, following: Clause) -> bool:
        untimed = not (entry.has(*TIMING, "source") or following.has(*TIMING, "test"))
        return entry.has("repeat") and untimed and acts(following)

    pairs = pairwise(entries)
    return [*(a.without("repeat").add(implied("same")) if is_ditto(a, b) else a for a, b in pairs), *entries[-1:]]


def _grouped(entries: Sequence[Clause]) -> list[list[Clause]]:
    groups: list[list[Clause]] = []
    for entry in entries:
        if groups and _shares_rounds(entry, groups[-1]):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _shares_rounds(entry: Clause, group: list[Clause]) -> bool:
    """As in "block or dodge", "alternate feint and attack", "3: feint and attack"."""
    first = group[0]
    if entry.sentence != first.sentence or len(group) >= ROUNDS or entry.has("test", "if", "same", "repeat", "edit"):
        return False
    if not acts(first) or (entry.has(*TIMING) and any(other.has(*TIMING) for other in group)):
        return False
    if first.has("alternate"):
        return entry.joint != "then" or len(group) == 1
    if entry.joint == "or" or (entry.has("alternate") and not first.has(*TIMING) and entry.joint != "then"):
        return True
    joints = ("and", "slash", "", "comma", "break") if first.has("when.label") else ("and", "slash", "")
    return entry.joint in joints and first.has("when", "test") and not entry.has(*TIMING, "ending")


def _differ_in_one_way(old: Condition, new: Condition) -> bool:
    return new in (replace(old, below=new.below), replace(old, action=new.action))


def _opening(group: list[Clause]) -> int:
    """Which of the alternating entries is said to come first."""
    opening = group[-1].first("opening")
    meanings = [[token.names or token.sense for token in entry.without("opening").tokens] for entry in group]
    return next((n for n, meant in enumerate(meanings) if opening and (opening.names or opening.sense) in meant), 0)
