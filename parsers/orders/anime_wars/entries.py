"""Gathers a post's clauses into the entries of a list: each an action, with its rounds, test and Feat Point."""

from itertools import takewhile

from parsers.orders.anime_wars.actions import acts, verb_of
from parsers.orders.clauses import FIGHTERS, TIMING, Clause, by_line
from parsers.orders.rules import only_last
from parsers.orders.tokens import Token, implied, numbers

_FEAT = ("feat", "double", "stat", "amount")
_LEADS = (*TIMING, "test", "if", "feat", "alternate", "edit", "vague")  # these may come before their action
_TRAILS = (*_FEAT, "casts", "style", "vague", "ending", "instead")  # and these after it
_MOST_LEADS = 20


def entries(clauses: list[Clause]) -> list[Clause]:
    """An entry without an action is one that looked like an order and could not be read."""
    gatherer = _Gatherer()
    for line in by_line(clauses):
        gatherer.read(line)
    gatherer.settle()
    return gatherer.found


class _Gatherer:
    def __init__(self) -> None:
        self.found: list[Clause] = []
        self._waiting: Clause | None = None  # rounds or a test, still without an action

    def read(self, line: list[Clause]) -> None:
        before = len(self.found)
        for at, clause in enumerate(line):
            if self._waiting and self._supersedes(clause, self._waiting):
                self.settle()
            self._take(clause, [later for later in line[at + 1 : at + 4] if later.sentence == clause.sentence])
        if self._waiting and not self._is_a_heading(self._waiting):
            self.settle()
        elif not self._waiting and len(self.found) == before and len(line) == 1 and line[0].mood == "order":
            self.found.append(line[0].only("break.bullet", "word"))  # it may be an item of an unnumbered list

    def settle(self) -> None:
        """Words that found no action after them belong to the one before, or else stand alone."""
        waiting, self._waiting = self._waiting, None
        if not waiting:
            return
        last = self._last_in(waiting)
        own = waiting.has("when.label", "edit", "foe") or (waiting.unknown and waiting.has("until"))
        clashing = TIMING if waiting.has("feat") and waiting.has("when") else waiting.kinds & {*TIMING, "test"}
        if last and not own and not last.has(*clashing):
            last.add(*waiting.all(*_LEADS, *_TRAILS))
        else:
            self.found.append(waiting)

    def _take(self, clause: Clause, coming: list[Clause]) -> None:
        last = self.found[-1] if self.found and self.found[-1].row == clause.row and not self._waiting else None
        if last and self._leans_back(clause, last, coming):
            return
        above = self.found[-1] if self.found and self.found[-1].row == clause.row - 1 else None
        alone = clause.kinds == {"focus"} and not clause.line[clause.tokens[0].end :].strip(".")
        if above and alone and not above.has(*FIGHTERS):  # "Attack", and under it "Target: Orc"
            above.add(*only_last("foe")(clause.tokens))
        if not _is_meant(clause):
            if clause.has("when.label") or (clause.has("when") and _takes_over(clause, coming)):
                self._waiting = clause.only("when")
        elif _is_an_unread_test(clause):
            self._wait(clause.only("if", "when", "word"))
        elif clause.bracketed and self._waiting and self._waiting.mood != "order":
            return  # a remark on a recap
        elif acts(clause) or self._is_a_new_target(clause):
            self.found.append(_merged(self._waiting, clause))
            self._waiting = None
        elif clause.has(*_LEADS) or (self._waiting and self._waiting.has("feat") and clause.has("stat")):
            self._wait(clause if clause.is_fragment else clause.only(*_LEADS, *_FEAT, "word", "light.switch"))
        elif self._waiting:
            self._waiting.add(*clause.all("word")[:1])

    def _leans_back(self, clause: Clause, last: Clause, coming: list[Clause]) -> bool:
        """Takes the clause if it means something only beside the entry before it."""
        names = clause.has(*FIGHTERS)
        if clause.joint == "or" and (names or acts(clause)) and clause.mood in ("order", "idle"):
            self.found.append(clause)
        elif _gives_the_bonus(clause, last):
            last.add(*clause.all("stat"))
        elif not _is_meant(clause):
            return False
        elif clause.has("edit.mend") and names and not (acts(clause) or clause.has("when")):  # "I mean the knight"
            self.found[-1] = last.without(*FIGHTERS, "him").add(*clause.all(*FIGHTERS))
        elif clause.kinds == {"also", "when"} and not coming:  # "and also in round 2"
            self.found.append(clause.add(implied("same")))
        elif _places_the_feat(clause, last):
            at = last.tokens.index(last.all("feat")[0])
            self.found[-1:] = last.holding(*last.tokens[:at]), clause.add(*last.tokens[at:])
        elif _restates(clause, last, coming):
            lacking = takewhile(lambda entry: not acts(entry), reversed(self.found[-_MOST_LEADS:-1]))
            for entry in (last, *(entry for entry in lacking if entry.sentence == last.sentence)):
                entry.add(*clause.tokens)
        elif _is_a_remark(clause, last, coming):
            last.add(*_worth_keeping(clause, last))
        elif not _is_an_unread_test(clause) and _trails(clause, last, coming):
            last.add(*(clause.tokens if clause.is_fragment else clause.all(*_TRAILS, *TIMING, "test")))
        else:
            return False
        return True

    def _wait(self, clause: Clause) -> None:
        self._waiting = _merged(self._waiting, clause)

    def _last_in(self, clause: Clause) -> Clause | None:
        """The entry before, if it is in the clause's sentence."""
        return self.found[-1] if self.found and self.found[-1].sentence == clause.sentence else None

    def _supersedes(self, clause: Clause, waiting: Clause) -> bool:
        """The clause has rounds of its own, or the waiting words belong to a sentence that is over."""
        if clause.has("when") and waiting.has("when"):
            return True
        if clause.sentence == waiting.sentence or clause.row != waiting.row or waiting.has("when.label"):
            return False
        wanted = (last := self._last_in(waiting)) and not last.has(*TIMING)  # "Dodge, rounds 5-10."
        return bool(wanted or waiting.unknown) or not waiting.has("when") or clause.has("test", "if")

    def _is_a_new_target(self, clause: Clause) -> bool:
        """For the verb before: "attack Goblin 1, then Goblin 2"."""
        verbless = clause.is_fragment or (clause.has("light.switch", "light.do", "edit") and not clause.unknown)
        placed = (
            self._waiting
            or clause.has(*TIMING, "test", "light.switch")
            or self._last_in(clause)
            or clause.joint == "then"
        )
        return bool(verbless and placed) and clause.has(*FIGHTERS)

    def _is_a_heading(self, waiting: Clause) -> bool:
        """Its action is on the next line."""
        if waiting.unknown or waiting.mood != "order" or self._last_in(waiting):
            return False
        leads = waiting.has(*TIMING, "test", "alternate", "edit") and not waiting.has("if")
        return leads or waiting.line.endswith(":")


def _is_meant(clause: Clause) -> bool:
    """A test counts whoever it is about, and an enemy's name alone is a target."""
    anothers = clause.mood in ("other", "unsure")
    return clause.mood == "order" or (anothers and (clause.has("if", "test") or clause.kinds == {"foe"}))


def _is_an_unread_test(clause: Clause) -> bool:
    """Its verb, if any, is part of the test: "if he attacks"."""
    return clause.has("if") and not (clause.has("foe", "ally", "stat") and acts(clause))


def _takes_over(clause: Clause, coming: list[Clause]) -> bool:
    """After "no potion in round 3" comes "dodge instead", or "dodge that round"."""
    return any(
        later.has("instead", "round") or (clause.mood == "denied" and (later.has("he", "i") or not later.joint))
        for later in filter(acts, coming)
    )


def _gives_the_bonus(clause: Clause, last: Clause) -> bool:
    """As in "I lead the party, so that they get evasion"."""
    lacking = verb_of(last) in ("aid", "lead") and not last.has("stat") and clause.sentence == last.sentence
    return lacking and clause.mood in ("other", "past", "idle") and clause.has("stat.acc", "stat.eva")


def _places_the_feat(clause: Clause, last: Clause) -> bool:
    """As in "4-10: attack, with my FP in round 4"."""
    rounds = set(numbers(clause.all("when")))
    return bool(rounds) and last.has("feat") and clause.is_fragment and rounds < set(numbers(last.all("when")))


def _restates(clause: Clause, last: Clause, coming: list[Clause]) -> bool:
    """It gives the entry its verb, or the same verb again: "orc 1-5, basic attacks", "1: rally with Leadership"."""
    if clause.sentence != last.sentence or clause.has("test", "if") or (clause.has(*FIGHTERS) and last.has(*FIGHTERS)):
        return False
    echoes = clause.has("verb", "loose") and verb_of(clause) == verb_of(last)
    if clause.has(*TIMING):  # "turtle up and block for 4 rounds"
        joints = ("and", "comma") if last.has("loose") else ("and",)
        leads_in = clause.joint in joints or last.tokens[-1].kind == "with"
        return echoes and leads_in and not (last.has(*TIMING) or clause.has("again"))
    follows = not clause.joint or (clause.joint == "comma" and not coming) or (clause.bracketed and not acts(last))
    names_it = last.has(*FIGHTERS) and clause.has("verb", "skill")
    return follows and (echoes and last.has("when") if acts(last) else names_it)


def _is_a_remark(clause: Clause, last: Clause, coming: list[Clause]) -> bool:
    conditional = any(later.bracketed and later.has("test") for later in (clause, *coming[:1]))
    return (
        clause.bracketed
        and not conditional
        and not clause.has("feat", "if", "edit", "double", "when.label", "until")
        and not (last.bracketed and acts(clause))
    )


def _worth_keeping(remark: Clause, last: Clause) -> list[Token]:
    needs_a_stat = last.has("feat") or (verb_of(last) in ("aid", "lead") and not last.has("stat"))
    bonus = remark.all("stat", "amount") if needs_a_stat else []
    details = remark.all(*FIGHTERS, "style") if remark.is_fragment and not last.has(*FIGHTERS) else []
    return bonus + details + remark.all("casts")


def _trails(clause: Clause, last: Clause, coming: list[Clause]) -> bool:
    """The clause only adds to the entry before it: "FP for damage", "if my HP is below 5", "x3"."""
    if clause.sentence != last.sentence and clause.kinds <= {*TIMING, "filler"}:  # "Hit the orc. Ten times."
        several = clause.has("times", "until") or len(numbers(clause.tokens)) > 1
        return several and not (coming or last.has(*TIMING) or clause.has("when.label"))
    if (when := clause.first("when")) and clause.is_fragment and not last.has("when"):  # "six attacks (rounds 1-6)"
        return numbers(last.all("times")) == (len(when.numbers),) and clause.joint in ("", "open")
    if when or (acts(clause) and not (clause.has("feat") and verb_of(clause) == verb_of(last))):
        return False
    if clause.has(*_TRAILS) and not clause.has("test"):
        return clause.has("feat") or clause.sentence == last.sentence
    aims = clause.is_fragment and clause.has(*FIGHTERS, "him") and not clause.has("test")
    if aims and clause.joint not in ("then", "but"):
        return not last.has(*FIGHTERS) and verb_of(last) not in ("block", "dodge", "flee")
    if clause.sentence != last.sentence or clause.joint in ("then", "but"):
        return False
    attached = clause.joint in ("", "open", "close")
    if clause.has("test"):
        return not last.has("test") and (not coming or (attached and not last.has(*TIMING)))
    runs_on = bool(coming) and not coming[0].joint  # "3x attack 2x dodge"
    return clause.is_fragment and clause.has("times", "until", "weapon") and attached and not runs_on


def _merged(waiting: Clause | None, clause: Clause) -> Clause:
    if not waiting:
        return clause
    carried = waiting.without("vague") if clause.joint == "but" else waiting
    merged = clause.holding(*carried.all(*_LEADS, *_FEAT)[-_MOST_LEADS:], *clause.tokens)
    merged.joint = "or" if clause.joint == "or" else waiting.joint
    if waiting.row != clause.row:
        merged.line = f"{waiting.line[-80:]} {clause.line}"
    return merged
