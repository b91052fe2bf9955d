"""Reads a post's marks, a group at a time, into a battle list."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, BattleList
from engine.orders import Question, Reading
from parsers.orders.choices import doubted
from parsers.orders.lists.actions import FEATS, VERBS
from parsers.orders.lists.aftermath import AFTER, Aftermath
from parsers.orders.lists.conditions import TESTS, UNTESTABLE, Conditions
from parsers.orders.lists.groups import COPIES, TIMING, groups
from parsers.orders.lists.patterns import Pattern, Patterns
from parsers.orders.lists.rounds import SETS, STARTS, rounds_of, span
from parsers.orders.lists.schedule import Schedule, Weight
from parsers.orders.lists.unread import hidden_numbers, skipped_bullets, skipped_items
from parsers.orders.marks import Mark, Marks, Pause
from parsers.orders.meanings import Meanings

_CHANGING = ("change", "make", "instead", "instead of", "switch", "switch to", "swap", "replace", "actually", "edit")
_FARTHEST = 100  # a count past this is a slip


def battle_list(marks: Sequence[Mark], meanings: Meanings) -> Reading[BattleList] | None:
    if doubt := hidden_numbers(marks):
        return Reading(None, (doubt,))
    post = Marks(marks)
    reader = _ListReader(post, meanings)
    doubts = [*skipped_items(post, meanings.tokens), *skipped_bullets(post, meanings.tokens)]
    for group, following in pairwise([*groups(marks), None]):
        doubts += reader.read(group or [], following[0] if following else None)
    order, questions = reader.order(), (*dict.fromkeys([*reader.schedule.questions(), *doubts]),)
    return Reading(order, questions) if order or questions else None


class _ListReader:
    def __init__(self, post: Marks, meanings: Meanings) -> None:
        self.schedule = Schedule()
        self._post = post
        self._meanings = meanings
        self._patterns = Patterns(meanings, self.schedule, post.all("focus"))
        self._conditions = Conditions(meanings)
        self._aftermath = Aftermath(meanings.scope)
        self._last = Marks()
        self._mending = False
        self._confined: Sequence[int] = ()  # the rounds of "round 4: if hp<5, flee", for an "otherwise" after it

    def read(self, group: list[Marks], following: Marks | None) -> Iterator[Question]:
        entry, last, enemy = Marks(mark for each in group for mark in each), self._last, self._meanings.last
        self._mending |= entry.has("except") or (entry.has("edit") and bool(last))
        confined, self._confined = self._confined, ()
        if entry.has(*AFTER):
            yield from self._aftermath.read(entry)
        elif entry.has(*TESTS) and self._meanings.scope.standing and _is_an_exception(entry, last):
            yield from self._conditions.read(entry, self._patterns.of(group, entry)[0], last.numbers("round"))
        elif entry.has(*TESTS):
            self._confined = (
                confined if last and not last.has(*VERBS) else [n for n in entry.numbers("round") if 1 <= n <= ROUNDS]
            )
            yield from self._conditions.read(entry, self._patterns.of(group, entry)[0], self._confined)
        elif confined and entry.has("others"):
            self.schedule.fill(confined, self._patterns.of(group, entry), entry.line, Weight.STATED)
        elif following and _heads_a_test(entry, following):
            self._confined = entry.numbers("round")
        elif (until := last.first("until")) and _goes_on(entry) and not entry.has(*STARTS):
            yield from self._conditions.once_down(entry, self._patterns.of(group, entry)[0], until, enemy)
        elif last.has(*TESTS) and entry.has(*VERBS) and entry.pause < Pause.STOP and not entry.has(*TIMING):
            yield entry.question("a condition has room for only one action")
        elif entry.has("fp", *FEATS) and not entry.has(*VERBS, *COPIES, "target", "gm"):
            yield from self._spend(entry)
        elif not (last and all(mark.role in ("edit", "again", "every") for mark in entry)):
            yield from self._place(entry, self._patterns.of(group, entry))
        self._last = entry

    def order(self) -> BattleList | None:
        parts = self.schedule.rounds(), (*self._conditions.stated,), (*self._aftermath.orders,)
        return BattleList(*parts, self._amends(), self.schedule.overflow) if any(parts) else None

    def _amends(self) -> bool:
        """G2. A list from round 1 replaces the old one, unless it is only a line or two or calls itself a change."""
        slots, opening = self.schedule.slots, self._post.first("edit", *VERBS)
        starts_afresh = any(
            token.is_a("edit", "undo") or (token.kind, token.word[:3]) == ("mine", "new")
            for token in self._meanings.tokens
        )
        if 1 not in slots:
            return True
        if self._meanings.scope.standing and not starts_afresh and self._calls_itself_a_change():
            return True
        if len(slots) == ROUNDS or starts_afresh:
            return False
        is_short = len(self._post.all(*VERBS, *COPIES)) < 3
        return is_short or self._post.has("keep") or (opening is not None and opening.role == "edit")

    def _calls_itself_a_change(self) -> bool:
        """Of the rounds alone, however many: "make every round a dodge", "same list, but ..."."""
        is_one_action = len(self._post.all(*VERBS)) == 1 and not self._post.has(*TESTS, *AFTER)
        words = {token.word for token in self._meanings.tokens}
        return self._post.has("keep") or "same list" in words or (is_one_action and not words.isdisjoint(_CHANGING))

    def _place(self, entry: Marks, pattern: Pattern) -> Iterator[Question]:
        last, schedule = self._last, self.schedule
        if entry.line.endswith(":") and not entry.has(*TIMING):  # a heading, which gives its verb to the lines below
            return
        rounds, weight = self._rounds(entry, pattern)
        if (count := entry.first("times", "laps")) and count.numbers[0] > _FARTHEST:
            pattern = [doubted(pattern, f'a list has {ROUNDS} rounds, so "{count.text[:20]}" cannot be meant')]
        if entry.has("who", "pp"):
            pattern = [doubted(pattern, UNTESTABLE)]
        start = min(rounds, default=None)
        is_adrift = start is None or (start > ROUNDS and last.has(*STARTS, "rest"))
        if self._meanings.scope.standing and not self._post.has(*TIMING, *SETS) and len(self._post.all(*VERBS)) < 3:
            offers = [f"{label}: {option}" for label in (1, f"1-{ROUNDS}") for option in pattern[0].options[:3]]
            yield entry.question(
                pattern[0].problem or "it does not say in which round", *offers, for_gm=pattern[0].for_gm
            )
        elif start == 0 or (start and start > ROUNDS and not schedule.slots):
            yield entry.question(f"rounds run upwards from 1 to {ROUNDS}")
        elif is_adrift and not entry.has(*STARTS, "repeat"):
            yield entry.question("it does not say in which round")
        else:
            if last.has(*VERBS) and not last.has(*TIMING, *TESTS) and start and start > schedule.next > 1:
                yield last.question("it does not say how many rounds an action lasts")
            schedule.fill(rounds, self._spent_once(entry, pattern, len(rounds)), entry.line, weight)

    def _spent_once(self, entry: Marks, pattern: Pattern, length: int) -> Pattern:
        """As in "attack every round, with my Feat Point on the first one"."""
        point = entry.first("fp")
        after = self._meanings.tokens[point.at + 1 : point.at + 4] if point else ()
        picks = [token for token in after if token.word in ("first", "last", "final") and token.line == entry.line]
        if not picks or len(pattern) > 1 or not 1 < length <= ROUNDS:
            return pattern
        plain = replace(pattern[0], options=tuple(replace(each, feat=None) for each in pattern[0].options))
        return [*pattern, *[plain] * (length - 1)][:: 1 if picks[0].word == "first" else -1]

    def _rounds(self, entry: Marks, pattern: Pattern) -> tuple[Sequence[int], Weight]:
        schedule = self.schedule
        if entry.has("edit") and not entry.has(*TIMING):  # "no wait, dodge"
            is_plain = entry.pause < Pause.LINE or len(schedule.latest) == len(schedule.slots)
            return schedule.latest if is_plain and not self._last.has(*TESTS, *AFTER) else (), Weight.MENDED
        loops = entry.has("repeat") and not entry.has("copy", "round")
        rounds, weight = rounds_of(entry, schedule.next, len(pattern), endless=loops or entry.has("alternate"))
        if self._mending and (entry.has("round") or (entry.has("edit") and entry.has("every"))):
            return rounds, Weight.MENDED
        if entry.has("repeat") and not entry.has("round"):
            return [number for number in rounds if schedule.next <= number <= ROUNDS], weight
        standing = self._meanings.scope.standing
        if standing and weight == Weight.REST and not schedule.slots and len(standing.rounds) < ROUNDS:
            return [number for number in span(1) if number not in standing.rounds], weight
        is_the_rest = any(mark.token.kind == "rest" for mark in entry) and entry.pause != Pause.THEN
        fills_gaps = is_the_rest and weight == Weight.REST and 1 in schedule.slots and len(pattern) == 1
        return span(1) if fills_gaps else rounds, weight

    def _spend(self, entry: Marks) -> Iterator[Question]:
        """A Feat Point for a round whose action is stated elsewhere."""
        rounds = entry.numbers("round")
        pattern = [self._patterns.changed(choice, entry) for choice in self.schedule.choices(rounds)]
        if rounds and len(pattern) == len(rounds):
            self.schedule.fill(rounds, pattern, entry.line, Weight.MENDED)
        else:
            yield entry.question(
                'a Feat Point goes with a round and its action, as in "3: attack, FP for double damage"'
            )


def _heads_a_test(entry: Marks, following: Marks) -> bool:
    is_a_label = all(mark.role == "round" and max(mark.numbers) <= ROUNDS for mark in entry)
    return is_a_label and following.has(*TESTS) and following.pause < Pause.STOP


def _is_an_exception(entry: Marks, last: Marks) -> bool:
    """To one round's action, as in "round 4: dodge, unless my HP is below 5, then flee"."""
    is_excepted = any(token.word == "unless" for token in (*entry[0].gap, entry[0].token))
    return is_excepted and entry.pause < Pause.STOP and len(last.numbers("round")) == 1 and last.has(*VERBS)


def _goes_on(entry: Marks) -> bool:
    return entry.pause < Pause.LINE or any(token.kind == "then" for token in entry[0].gap)
