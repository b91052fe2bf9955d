"""Reads a post's entries, one after another, into a battle list."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, Action, Condition
from engine.orders import Cast, Question
from parsers.orders import choices
from parsers.orders.anime_wars.actions import action, feat, verb_of
from parsers.orders.anime_wars.entries import acts, is_label
from parsers.orders.anime_wars.rounds import FARTHEST, span
from parsers.orders.anime_wars.schedule import Schedule, Slot, Weight
from parsers.orders.choices import Choice, combine, doubted, sure
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import Token

UNREAD: Choice[Action] = Choice((), "it holds no action that can be read")


class ListReader:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.schedule = Schedule()
        self.conditions: list[Condition] = []
        self.questions: list[Question] = []
        self._previous: Action | None = None
        self._last: Clause | None = None
        self._ending: Token | None = None  # "until he drops", which is the test of whatever comes next
        self._mending = False

    def read(self, entries: Sequence[Clause]) -> None:
        for group in _grouped(entries):
            entry = group[0]
            follows = self._last is not None and self._last.sentence == entry.sentence
            self._mending = (
                entry.has("edit", "instead")
                or entry.joint == "but"
                or (self._mending and bool(self._last and (self._last.row == entry.row or self._last.has("edit.mend"))))
            )
            if self._ending and not entry.has("test", "when") and (follows or entry.joint == "then"):
                entry.add(replace(self._ending, kind="test"))
            if entry.has("test", "if"):
                self._condition(group)
            elif (
                entry.has("same", "repeat")
                and (not verb_of(entry) or entry.has("repeat"))
                and not entry.has("foe", "ally")
            ):
                self._repeat(entry)
            elif acts(entry) or entry.has("foe", "ally", "stranger"):
                self._place(group)
            else:
                self._without_action(entry)
            self._last, self._ending = entry, entry.first("ending")

    def _action(self, entry: Clause) -> Choice[Action]:
        verb = verb_of(entry)
        mended = self.schedule.choices(when.numbers[:1]) if self._mending and (when := entry.first("when")) else []
        self._previous = next((option for choice in mended for option in choice.options), self._previous)
        if not verb and self._previous:
            verb = self._previous.verb
            if self._previous.using and verb != "attack":
                entry.add(Token("skill" if verb == "cast" else "item", "", "", 0, 0, names=self._previous.using))
            if self._previous.bonus and not entry.has("stat"):
                entry.add(Token("stat", "", "", 0, 0, sense=self._previous.bonus))
        choice = action(entry, verb, self.cast, self._previous) if verb else UNREAD
        if not choice.problem and (stray := entry.first("vague", "num", "usual")):
            choice = doubted([choice], f'"{stray.text}" is not exact enough')
        self._previous = next(iter(choice.options), self._previous)
        return choice

    def _pattern(self, group: list[Clause]) -> list[Choice[Action]]:
        if len(group) == 2 and group[0].has("light.ready") and verb_of(group[1]) in ("attack", "block"):
            group = group[1:]  # "draws his katana and attacks"
        pattern = [self._action(entry) for entry in group]
        if any(entry.joint == "or" for entry in group[1:]):
            return [doubted(pattern, "it offers a choice, and only you can make it")]
        if len(group) == 1 or any(entry.has("alternate") for entry in group):
            opening = group[-1].first("opening")
            fits = [
                any((t.names or t.sense) == (opening.names or opening.sense) for t in entry.tokens if t is not opening)
                for entry in group
                if opening
            ]
            start = fits.index(True) if any(fits) else 0
            return pattern[start:] + pattern[:start]
        sure_ones = {choice.options[0] for choice in pattern if not choice.problem}
        if len(sure_ones) == 1 and all(not choice.problem for choice in pattern):
            return pattern[:1]
        if all(one.verb == "equip" for one in sure_ones) and len(sure_ones) == len(pattern) == 2:
            return [sure(Action("equip", using=pattern[0].options[0].using + pattern[1].options[0].using))]
        return [doubted(pattern, "a round has room for only one action")]

    def _place(self, group: list[Clause]) -> None:
        pattern = self._pattern(group)
        timed = next((entry for entry in group if entry.has(*TIMING, "ending")), group[0])
        rounds, weight = self._rounds(timed, endless=len(pattern) > 1)
        times = timed.first("times")
        if times and group[0].has("alternate.group"):  # "(feint, attack) x3"
            rounds = span(rounds[0], rounds[0] + len(rounds) * len(pattern) - 1)
        if times and not 0 < times.numbers[0] <= FARTHEST:
            pattern = [doubted(pattern, f"a list has {ROUNDS} rounds, not {times.text}")]
        if (
            rounds
            and rounds[0] > ROUNDS
            and not timed.has("when")
            and self.schedule.slots.get(ROUNDS, Slot(UNREAD, "")).weight < Weight.STATED
        ):
            self.questions.append(Question(timed.line, "it does not say in which round"))
        else:
            self.schedule.fill(rounds, pattern, group[0].line, weight)

    def _rounds(self, entry: Clause, endless: bool = False) -> tuple[Sequence[int], Weight]:
        when, times, until = (entry.first(kind) for kind in TIMING)
        weight = Weight.MENDED if self._mending and when else Weight.STATED
        start = when.numbers[0] if when else self.schedule.next
        if when and len(when.numbers) > 1:
            rounds = when.numbers
            if when.form == "loose" and until and until.numbers[0] < ROUNDS:
                return span(start, until.numbers[0]), weight
            if len(rounds) == ROUNDS and when.form == "loose" and entry.joint == "then":
                return span(self.schedule.next), Weight.REST
            if times and when.form == "loose":
                return span(start, start + times.numbers[0] - 1), weight
            return rounds, Weight.LOOSE if when.form == "loose" and not (
                self._mending and entry.has("edit")
            ) else weight
        if times:
            return span(start, start + times.numbers[0] - 1), weight
        if until and until.numbers[0] < ROUNDS:
            return span(start, until.numbers[0]), weight
        if until or endless or entry.has("ending"):
            everywhere = until and until.sense == "others" and entry.joint != "then" and not (when or self._mending)
            return span(1 if everywhere else start), Weight.LOOSE if when else Weight.REST
        if not when and self._mending and self.schedule.latest and entry.has("edit", "instead"):
            return self.schedule.latest, Weight.MENDED
        return [start], weight

    def _repeat(self, entry: Clause) -> None:
        """ "ditto", "4-6: same as 1-3", "repeat until round 10" """
        word = entry.all("same", "repeat")[0]
        schedule, source, times = self.schedule, entry.first("source"), entry.first("times")
        when = entry.first("when")
        start = when.numbers[0] if when and len(when.numbers) < ROUNDS else schedule.next
        cycles = word.kind == "repeat" and not (when and len(when.numbers) == 1 and not entry.has("until", "times"))
        copied = source.numbers if source else range(1, start) if cycles else [start - 1]
        pattern = schedule.choices(copied)
        if not pattern or len(pattern) < len(copied):
            schedule.fill(
                self._rounds(entry)[0],
                [Choice((), "the rounds to repeat are not in this post")],
                entry.line,
                Weight.STATED,
            )
        elif times and (cycles or source):
            schedule.fill(
                span(start, start + len(pattern) * times.numbers[0] - 1)[: ROUNDS + 1 - start],
                pattern,
                entry.line,
                Weight.STATED,
            )
        elif start <= ROUNDS or when:
            rounds, weight = self._rounds(entry, endless=cycles and not source)
            if when and len(when.numbers) == ROUNDS:
                rounds, weight = span(start), Weight.REST
            elif source and len(rounds) == 1:
                rounds = span(start, start + len(pattern) - 1)
            if entry.has("feat"):
                pattern = [_with_feat(choice, entry) for choice in pattern]
            schedule.fill(rounds, pattern, entry.line, weight)

    def _without_action(self, entry: Clause) -> None:
        when = entry.first("when")
        stated = self.schedule.choices(when.numbers) if when else []
        if when and entry.has("feat") and len(stated) == len(when.numbers):
            self.schedule.fill(
                when.numbers, [_with_feat(choice, entry) for choice in stated], entry.line, Weight.MENDED
            )
        elif when and (not stated or (entry.mood == "order" and (self._mending or is_label(entry)))):
            self.schedule.fill(when.numbers, [UNREAD], entry.line, Weight.MENDED if self._mending else Weight.LOOSE)
        elif entry.has("feat") and not when:
            self.questions.append(Question(entry.line, "it does not say in which round to spend the Feat Point"))

    def _condition(self, group: list[Clause]) -> None:
        entry, tests = group[0], group[0].all("test")
        if entry.has("when") and not is_label(entry) and len(entry.all("when")[0].numbers) == ROUNDS:
            entry = entry.holding(*(token for token in entry.tokens if token.kind != "when"))
        if len(tests) == 1 and tests[0].names:
            mention = (replace(tests[0], kind="foe"),)
            entry.foes = mention if tests[0].names[0] in self.cast.enemies else entry.foes
            entry.friends = mention if tests[0].names[0] in self.cast.allies else entry.friends
        then = self._pattern(group)[0]
        if tests and tests[0].sense.startswith("it"):  # "if it drops under 3"
            stat = self.conditions[-1].test[:2] if self.conditions else "hp"
            tests[0] = replace(tests[0], sense=tests[0].sense.replace("it", stat))
        if len(tests) != 1 or entry.has("if") or tests[0].sense not in ("hp", "hp%", "pp", "down"):
            problem = 'a condition can test one thing: HP, PP or who is down, as in "if hp<5: flee"'
            choice: Choice[Condition] = Choice((), problem)
        else:
            choice = combine(
                Condition,
                test=sure(tests[0].sense),
                who=self._who(tests[0], entry),
                action=then,
                below=sure(tests[0].numbers[0]),
            )
        if entry.has("when") and not choice.problem:
            choice = doubted([choice], "a condition is tested in every round, not in some")
        if choice.problem:
            options = tuple(f"if {option}" for option in choice.options)
            self.questions.append(Question(entry.line, choice.problem, options, for_gm=then.for_gm))
        else:
            self.conditions += choice.options

    def _who(self, test: Token, entry: Clause) -> Choice[Any]:
        cast = self.cast
        if test.names:
            return choices.one_of(test, test.names)
        if test.form == "stranger":
            return Choice(cast.enemies + cast.allies, f'"{test.text}" names nobody in this battle')
        if test.form == "pronoun" and entry.has("ally"):
            return choices.recalled(entry, cast, cast.allies) or sure(None)
        if test.sense == "down":
            before = self._last and choices.recalled(self._last, cast, cast.enemies)
            return before or Choice(cast.enemies, "it does not say who must be down")
        return sure(None)


def _grouped(entries: Sequence[Clause]) -> list[list[Clause]]:
    """Entries that claim the same rounds: "block or dodge", "alternate feint and attack", "3: feint and attack"."""
    groups: list[list[Clause]] = []
    for entry in entries:
        first = groups[-1][0] if groups and groups[-1][-1].sentence == entry.sentence else None
        timed = any(other.has(*TIMING) for other in groups[-1][:9]) if first else False
        if (
            first
            and acts(first)
            and not entry.has("test", "if", "same", "repeat")
            and not (timed and entry.has(*TIMING))
            and (
                entry.joint == "or"
                or (first.has("alternate") and not (entry.joint == "then" and len(groups[-1]) > 1))
                or (entry.has("alternate") and not first.has(*TIMING) and entry.joint != "then")
                or (entry.joint in ("and", "slash", "") and first.has("when", "test") and not entry.has(*TIMING))
            )
        ):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def _with_feat(choice: Choice[Action], entry: Clause) -> Choice[Action]:
    return combine(lambda action, feat: replace(action, feat=feat), action=choice, feat=feat(entry))
