"""The actions of a group of entries: one, or several that take turns."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, Action
from parsers.orders.choices import EITHER, UNREAD, Choice, as_worded, doubted, sure
from parsers.orders.lists.actions import FEATS, VERBS, action
from parsers.orders.lists.conditions import TESTS
from parsers.orders.lists.groups import COPIES
from parsers.orders.lists.rounds import LENGTHS
from parsers.orders.lists.schedule import Schedule
from parsers.orders.marks import Mark, Marks, Pause
from parsers.orders.meanings import Meanings

Pattern = list[Choice[Action]]

_ATTACK = Action("attack")


class Patterns:
    def __init__(self, meanings: Meanings, schedule: Schedule, foci: Sequence[Mark]) -> None:
        self._meanings = meanings
        self._schedule = schedule
        self._foci = foci
        self._previous: Choice[Action] = UNREAD

    def of(self, group: list[Marks], whole: Marks) -> Pattern:
        """`whole` holds the marks of all the group's entries."""
        alternates = whole.has("alternate")
        shared = group[-1].first("target") if alternates else None  # "feint and attack on the orc"
        pattern = [choice for entry in group for choice in self._actions(entry, shared)]
        if whole.has("or"):
            return [doubted(pattern, EITHER)]
        if len(group) == 1 or alternates:
            return pattern
        if len(whole.numbers("round")) == len(group) and group[1].pause == Pause.COMMA:  # "1-2: feint, attack"
            return pattern
        return pattern[:1] if len({*pattern}) == 1 else [doubted(pattern, "a round has room for only one action")]

    def changed(self, choice: Choice[Action], entry: Marks) -> Choice[Action]:
        """An earlier action, with the target, weapon, bonus or Feat Point that an entry without a verb gives."""
        if entry.has("target") and entry.has("with", "fp-damage") and not entry.has(*COPIES):  # "pistol on the orc"
            return action(entry, self._meanings, _ATTACK)
        if not entry.has("target", "with", "acc", "eva", "fp", *FEATS):
            return choice
        if not choice.options:
            return doubted([action(entry, self._meanings, _ATTACK)], choice.problem)
        like = choice.options[0]
        return action(entry, self._meanings, like if entry.has(*COPIES, "edit") else replace(like, feat=None))

    def _actions(self, entry: Marks, shared: Mark | None) -> Pattern:
        if head := entry.first(*VERBS):
            goes_on = [each for each in self._previous.options[:1] if each.verb == head.role and entry.has("again")]
            foci = [shared] if shared else [mark for mark in self._foci if mark.at < head.at] or self._foci[:1]
            like = replace(goes_on[0], feat=None) if goes_on else _ATTACK
            pattern = [action(entry, self._meanings, like, foci[-1] if foci else None)]
        else:
            pattern = [self.changed(choice, entry) for choice in self._copied(entry)]
        self._previous = pattern[-1]
        self._meanings.remember(pattern[-1])
        return [as_worded(choice, entry) for choice in pattern]

    def _copied(self, entry: Marks) -> Pattern:
        """A "ditto" copies the round before, "same as 1-3" those rounds, and "repeat" the list so far (A20)."""
        stated, slots = entry.numbers("round"), self._schedule.slots
        start = stated[0] if stated else self._schedule.next
        if entry.has("copy"):
            rounds = entry.numbers("copy")
        elif entry.has("repeat") and (len(stated) != 1 or entry.has(*LENGTHS)):
            rounds = [*range(1, min(start, ROUNDS + 1))]
        elif (
            entry.has(*COPIES)
            and (start - 1 in slots or (stated and self._meanings.scope.standing))
            and not entry.has(*TESTS)
        ):
            rounds = [start - 1]
        elif entry.has("edit") and entry.leans_back and stated and start in slots:  # "make 3 the orc"
            rounds = [start]
        else:
            return [self._previous if entry.leans_back else UNREAD]
        pattern, standing = self._schedule.choices(rounds), self._meanings.scope.standing
        if standing and not pattern:
            pattern = [sure(standing.plan()[number - 1]) for number in rounds if 1 <= number <= ROUNDS]
        return pattern if 0 < len(rounds) == len(pattern) else [Choice((), "the rounds to repeat are not in this post")]
