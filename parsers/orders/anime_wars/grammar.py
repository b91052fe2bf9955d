"""Reads a post's entries, one after another, into a battle list."""

from collections.abc import Sequence
from math import inf
from string import digits

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, Action, Condition
from engine.names import matches
from engine.orders import Cast, Question
from parsers.orders.anime_wars.actions import action, acts, verb_of, with_feat
from parsers.orders.anime_wars.conditions import condition
from parsers.orders.anime_wars.groups import grouped, opening
from parsers.orders.anime_wars.rounds import FARTHEST, span
from parsers.orders.anime_wars.schedule import Schedule, Weight
from parsers.orders.choices import EITHER, UNREAD, Choice, doubted
from parsers.orders.clauses import FIGHTERS, TIMING, Clause
from parsers.orders.tokens import Token, implied, numbers

# Left over in an entry, these are a time that was not understood.
_OF_TIME = ("count", "till", "between", "parity", "half", "rest", "every", "onward", "round")
_GOES_ON = ("keep", "continu", "still", "another", "finish him", "finish her")
Pattern = list[Choice[Action]]  # one action, or several that take turns


class ListReader:
    def __init__(self, cast: Cast, post: Sequence[Clause]) -> None:
        self.schedule = Schedule()
        self.conditions: list[Condition] = []
        self.questions: list[Question] = []
        self._cast = cast
        self._foci = [clause for clause in post if clause.has("focus")][:ROUNDS]
        self._previous: Action | None = None
        self._target: str | None = None
        self._edits = {clause.row: edit.start for clause in reversed(post) for edit in clause.all("edit.mend")}
        self._mending = False

    def read(self, entries: Sequence[Clause]) -> None:
        last = None
        for group in grouped(entries):
            entry = group[0]
            still = self._mending and last is not None and (last.row == entry.row or last.has("edit.mend"))
            announced = any(token.start > self._edits.get(entry.row, inf) for token in entry.tokens[:1])
            self._mending = still or announced or entry.has("edit", "instead") or entry.joint == "but"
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
        if verb in ("attack", "feint", "intimidate", "cast") and not entry.has(*FIGHTERS, "self"):
            entry.add(*self._implied_enemy(entry))
        goes_on = any(token.word.startswith(_GOES_ON) for token in entry.tokens)
        if before and verb == before.verb and goes_on:
            entry.add(implied("again"))  # "keep guarding"
        if before and before.bonus and not entry.has("stat") and (not verb_of(entry) or entry.has("again", "same")):
            entry.add(implied("stat", sense=before.bonus))
        choice = action(entry, verb, self._cast, self._target) if verb else UNREAD
        stray = entry.first("vague", "num", "usual", *(() if entry.has(*TIMING, "test", "ending") else _OF_TIME))
        if stray and not choice.problem:
            choice = doubted([choice], f'"{stray.text}" is not exact enough')
        self._previous = next(iter(choice.options), before)
        self._target = (self._previous and self._previous.target) or self._target
        return choice

    def _implied_enemy(self, entry: Clause) -> list[Token]:
        """That of "the second one", or of the nearest line such as "Target: Orc"."""
        if nth := entry.first("nth"):
            meant = matches(f"{(self._target or '').rstrip(digits)} {nth.numbers[0]}", self._cast.enemies)
            return [replace(nth, kind="foe" if meant else "stranger", names=tuple(meant))]
        above = [clause for clause in self._foci if clause.row <= entry.row] or self._foci[:1]
        return [replace(clause.all("focus")[0], kind="foe") for clause in above[-1:]]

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
        if group[0].has("alternate") and group[0].has("verb.feint", "verb.intimidate") and not group[0].has("foe"):
            group[0].add(*group[-1].all("foe"))  # "alternate feint and attack on the orc"
        pattern = [self._action(entry) for entry in group]
        if any(entry.joint == "or" and (entry is not group[0] or not entry.has("test")) for entry in group):
            return [doubted(pattern, EITHER)]
        if any(entry.has("alternate") for entry in group):
            start = opening(group)
            return pattern[start:] + pattern[:start]
        if len(set(pattern)) == 1:
            return pattern[:1]
        if len(numbers(group[0].all("when.label"))) == len(group) and group[1].joint == "comma":  # "1-2: feint, attack"
            return pattern
        return [doubted(pattern, "a round has room for only one action")]

    def _place(self, group: list[Clause], last: Clause | None) -> None:
        pattern, line = self._pattern(group), group[0].line
        timed = next((entry for entry in group if entry.has(*TIMING, "ending")), group[0])
        if line.endswith(":") and not timed.has(*TIMING):  # a heading, which gives its verb to the lines below
            return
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
            if last and not last.has(*TIMING, "test", "ending") and rounds[0] > self.schedule.next > 1:
                self.questions.append(Question(last.line, "it does not say how many rounds an action lasts"))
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
        elif (times and cycles and not (when and when.numbers[1:] and when.form != "loose")) or (
            source and (times or len(rounds) == 1)
        ):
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
            return
        new = choice.options[0]
        if entry.has("edit") and self.conditions and _differ_in_one_way(self.conditions[-1], new):
            self.conditions.pop()
        rivals = [old for old in self.conditions if old != new == replace(old, action=new.action)]
        if rivals and not (rivals[-1].action.using or rivals[-1].action.feat):  # what runs out has a fallback (A23)
            self.conditions.remove(rivals[-1])
            options = (f"if {rivals[-1]}", f"if {new}")
            self.questions.append(Question(entry.line, "two conditions have the same test", options))
        else:
            self.conditions.append(new)


def _differ_in_one_way(old: Condition, new: Condition) -> bool:
    return new in (replace(old, below=new.below), replace(old, action=new.action))
