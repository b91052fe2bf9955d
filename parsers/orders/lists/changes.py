"""Changes that only the list before them gives a meaning: "swap rounds 1 and 2", "drop the flee condition"."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from engine.anime_wars.orders import Action, After, BattleList, Conditional
from engine.errors import Unclear
from engine.orders import Question, Scope
from parsers.orders.lexicon import Lexicon
from parsers.orders.lists.actions import VERBS
from parsers.orders.lists.clauses import Clause
from parsers.orders.lists.cues import cue, old_and_new, says
from parsers.orders.lists.feats import respent
from parsers.orders.lists.mentions import BONUSES, MEANS, Mention
from parsers.orders.lists.patches import with_after
from parsers.orders.lists.schedule import written

_NOTHING_INSTEAD = 'it does not say what you do instead, as in "{}: dodge"'
_PAIR = re.compile(r"(?P<one>.+?) ?(?P<joint>\b(?:and|with|for|to|into|before)\b|[&/]) ?(?P<other>.+)", re.I)
_A_TEST = re.compile(r"(?<!even )\b(?:if|when|whenever|unless)\b(?!\W{0,2}(?:line|statement|bit|part|thing)|\")", re.I)
_IT = re.compile(r"\b(?:it|that)(?: (?:line|bit|part|one))?(?: (?:out|off|back|please))*\W*$", re.I)
_ALL_OF_THEM = re.compile(r"\b(?:all|both|every|any|conditions|conditionals|ifs|lines)\b", re.I)
_TIMING = {"round", "rest", "always", "until", "till", "x", "occasions", "times"}


class Changes:
    """Each kind of change is a method, which gives None for a clause of another kind, or the words that it leaves."""

    def __init__(self, order: BattleList, lexicon: Lexicon, scope: Scope) -> None:
        self.order = order
        self.questions: list[Question] = []
        self._mention = partial(Mention, lexicon=lexicon, scope=scope)
        self._dropped: tuple[BattleList, Mention] | None = None  # for "Don't block. Dodge instead."

    def make(self, clause: Clause) -> str:
        """Gives back what is left of the clause, for the reader of prose."""
        is_of_it = _IT.search(clause.text) and says(clause.text, "remove")
        said = self._mention(clause.text)
        if is_of_it and not (said.entry or says(clause.text, "condition", "aftermath")):  # "take that out"
            if self._dropped:
                return ""
            said = self._mention(f"remove {cue('remove', 'deny').sub('', clause.before)}")
        kinds = (self._feat, self._swap, self._limit, self._contrast, self._drop, self._fill, self._after, self._aim)
        try:
            return next((left for kind in kinds if (left := kind(said, clause)) is not None), clause.text)
        except Unclear as doubt:
            self.questions.append(Question(clause.text.strip(" ,;"), doubt.reasons[0], doubt.options))
            return ""

    @property
    def _plan(self) -> dict[int, Action]:
        return dict(enumerate(self.order.plan(), 1))

    def _feat(self, said: Mention, _: Clause) -> str | None:
        is_a_tally = re.search(r"\bfp:? \d", said.text, re.I)  # "HP 9, FP 1"
        is_about_a_feat = said.has("fp") or "double" in said.kinds
        if not is_about_a_feat or is_a_tally or said.is_a_condition or _A_TEST.search(said.text):
            return None
        if not said.rounds and re.search(r"\b(?:on (?:it|that)|there)\b", said.text):  # the round stated beside it
            return None
        contrast = old_and_new(said.text)
        rounds = respent(self._plan, said, self._mention(f"FP {contrast[1]}") if contrast else said)
        return None if rounds is None else self._set(rounds)

    def _swap(self, said: Mention, _: Clause) -> str | None:
        """Two rounds change places. So they do when one's action is moved to the other."""
        if not (word := cue("swap").search(said.text) or cue("move").search(said.text)):
            return None
        start = word.start() if word[0].endswith("before") else word.end()
        pair = _PAIR.fullmatch(said.text[start:]) or _PAIR.fullmatch(said.text[: word.start()])
        sides = [self._mention(text) for text in pair.group("one", "other")] if pair else []
        if says(said.text, "swap") and not said.is_an_action and len(said.rounds) == 2:
            one, other = ([number] for number in said.rounds)
        elif pair and all(side.rounds or (side.verb and not re.search(r"\ban?\b", side.text)) for side in sides):
            one, other = map(self._rounds, sides)
            is_a_new_action = not sides[1].rounds and pair["joint"] in ("for", "to", "into")
            if is_a_new_action or not (one and other) or (pair["joint"] == "before" and one < other):
                return None
        else:
            return None
        if len(one) != len(other) or {*one} & {*other} or not {*one, *other} <= self._plan.keys():
            raise Unclear('it does not say which two rounds change places, as in "swap rounds 1 and 2"')
        plan = self._plan
        swapped = {here: plan[there] for here, there in zip(one + other, other + one, strict=True)}
        self._set(swapped)
        return self._set({n: old for n, old in plan.items() if n not in swapped and self._plan[n] != old})

    def _limit(self, said: Mention, clause: Clause) -> str | None:
        """A condition gets another number. One that is stated whole is left to the reader of prose."""
        contrast = old_and_new(said.text)
        old, new = map(self._mention, contrast) if contrast else (said, said)
        numbers = [token.number or 0 for token in new.tokens if token.kind in ("num", "count")]
        if not numbers and "half" in new.kinds:
            numbers = [50]
        is_a_change = says(said.text, "change", "instead") or contrast or clause.is_announced
        if not numbers or said.kinds & {"round", "or", "and"} or not is_a_change:
            return None
        if not contrast and (says(said.text, "remove", "deny", "as_well") or (said.verb and _A_TEST.search(said.text))):
            return None
        is_about_one = says(said.text, "condition") or (said.verb and not self._rounds(self._mention(said.verb)))
        limits = [each for each in said.conditions(self.order) if each.below]
        is_about_one = is_about_one or (said.has("under") and says(said.text, "change") and not said.verb)
        if not (is_about_one and limits) or (old.verb and new.verb and old.verb != new.verb):
            return None
        condition = _the_one(limits)
        test = (
            "hp%" if new.kinds & {"percent", "half"} else condition.test[:2] if "stat" in new.kinds else condition.test
        )
        is_inclusive = bool(new.kinds & {"orless", "atmost"} or re.search(r"\bat \d", new.text))
        return self._put(condition, replace(condition, test=test, below=numbers[-1] + is_inclusive))

    def _contrast(self, said: Mention, clause: Clause) -> str | None:
        """One thing takes the place of another, wherever the list has it."""
        if not (contrast := old_and_new(said.text)):
            return None
        old, new = map(self._mention, contrast)
        if gone := self._steps(old):
            self._drop_after(gone)
            verb = "move to " if gone[0].verb == "move" and not new.after() else ""
            return (
                ""
                if self._after(new, replace(clause, is_announced=True)) == ""
                else f" after the battle {verb}{new.text}"
            )
        if _A_TEST.search(new.text) or (new.is_a_condition and new.has("under", "down")):
            if not old.is_a_condition:
                return None
            condition = _the_one(old.conditions(self.order))
            self._put(condition, None)
            return f" {'if ' * (not _A_TEST.search(new.text))}{new.text}{f': {condition.action}' * (not new.verb)}"
        is_restated = not (old.is_an_action or old.is_a_condition or says(said.text, "change"))  # "round 1 => dodge"
        return None if is_restated else self._substitute(old, new)

    def _substitute(self, old: Mention, new: Mention) -> str | None:
        if not (old.is_an_action or old.is_a_condition):
            is_simple = new.verb and not (new.rounds or new.kinds & {*_TIMING, "feat", "or", "and", "word", "vague"})
            rounds = [number for number in old.rounds if number in self._plan]
            return self._alter(new, rounds, []) if is_simple and rounds and rounds == old.rounds else None
        if not new.is_an_action:
            return None
        if new.verb and not old.verb and not old.is_a_condition:
            old.verb = new.verb  # "attack the orc instead of the knight" leaves a feint alone
        named = old.rounds or new.rounds
        rounds = [] if old.is_a_condition else [n for n in self._rounds(old) if n in named or not named]
        tests = [] if named else old.conditions(self.order)
        tests = [_the_one(tests)] if old.is_a_condition else [each for each in tests if old.fits(each.action)]
        if not new.verb:
            rounds, tests = [n for n in rounds if new.suits(self._plan[n])], [c for c in tests if new.suits(c.action)]
        if not (rounds or tests):
            if named:
                return None
            raise Unclear(f'your list has nothing like "{old.text.strip()}"')
        if re.search(r"\b(?:one|two|some|a few) of\b", old.text):
            raise Unclear("it does not say in which round")
        return self._alter(new, rounds, tests)

    def _drop(self, said: Mention, _: Clause) -> str | None:
        word = cue("remove").search(said.text) or cue("deny").search(said.text)
        if not word or "no mercy" in said.text.lower() or (said.rounds and old_and_new(said.text)):
            return None
        is_a_removal = says(said.text, "remove")
        old = self._mention(said.text.replace(word[0], word[0].partition(" ")[2], 1))  # "take the block out"
        is_qualified = "unless" in said.text or (_A_TEST.search(said.text) and not old.has("under", "down"))
        is_a_remark = self._mention(said.text[: word.start()]).has(*VERBS, "under", "target")
        runs_the_list = re.search(r"\brun(?:ning)? (?:it|the|this)\b", said.text)
        if runs_the_list or (not is_a_removal and (is_qualified or is_a_remark)):
            return None
        steps, tests, rounds = self._steps(old), old.conditions(self.order), self._rounds(old)
        before = self.order
        only_a_condition_fits = old.verb and tests and not (rounds or steps or old.rounds)
        if old.is_a_condition or says(said.text, "condition") or only_a_condition_fits:
            for condition in tests if tests and _ALL_OF_THEM.search(said.text) else [_the_one(tests)]:
                self._put(condition, None)
        elif steps or (says(old.text, "aftermath") and not old.after()):
            self._drop_after(steps or self.order.after)
        elif rounds and old.rounds and is_a_removal:
            self.order = replace(self.order, rounds={n: each for n, each in before.rounds.items() if n not in rounds})
        elif rounds and old.verb:
            self._dropped = before, old
            raise Unclear(_NOTHING_INSTEAD.format(written(rounds)))
        elif is_a_removal and (old.verb or old.after()):
            raise Unclear(f'your list has nothing like "{old.text.strip(" .")}"')
        else:
            return "" if old.after() else None
        self._dropped = before, old
        return ""

    def _fill(self, said: Mention, _: Clause) -> str | None:
        """An action with no round of its own goes where one has just been dropped."""
        if not (self._dropped and said.verb) or said.rounds or said.kinds & _TIMING or _A_TEST.search(said.text):
            return None
        (before, old), self._dropped = self._dropped, None
        if not (old.verb or old.rounds) or (said.verb == old.verb and not said.has("target")):
            return None
        self.order = before
        self.questions = [each for each in self.questions if not each.problem.startswith(_NOTHING_INSTEAD[:30])]
        return self._substitute(old, said) if old.verb else self._alter(said, self._rounds(old), [])

    def _after(self, said: Mention, clause: Clause) -> str | None:
        if any(token.is_a("spoils", "stay") for token in said.tokens) and "edit" not in said.kinds and not said.verb:
            stays = says(said.text, "aftermath") or re.search(r"\bstay (?:put|here|where)", said.text)
            return self._drop_after([step for step in self.order.after if step.verb == "move"]) if stays else None
        steps = said.after()
        is_meant = clause.is_announced or self._dropped or says(said.text, "aftermath", "instead", "as_well")
        is_an_attack = said.has("target") and steps == [After("kill")] and not says(said.text, "aftermath")
        is_open = After("move") in steps or {After("kill"), After("spare")} <= {*steps} or said.kinds & {"or", "if"}
        if not (steps and is_meant) or is_an_attack or is_open or said.rounds or said.verb:
            return None
        if re.search(r"\b(?:just|only)\b", said.text, re.I) and {*steps} <= {*self.order.after}:
            self._drop_after(self.order.after)
        self.order = with_after(self.order, steps)
        return ""

    def _aim(self, said: Mention, _: Clause) -> str | None:
        """Actions keep their verb, and get another target, weapon or bonus: "all my attacks on the orc"."""
        new = self._mention(contrast[1]) if (contrast := old_and_new(said.text)) else said
        if not new.has("target", *MEANS, *BONUSES) or _A_TEST.search(said.text) or says(said.text, "remove", "deny"):
            return None
        is_timed, is_of_all = said.rounds or said.kinds & _TIMING, says(said.text, "attacks")
        is_asked_for = (
            says(said.text, "change", "instead")
            or (says(said.text, "announce") and said.verb)
            or "aiming" in said.kinds
        )
        if (said.verb and is_timed and not is_of_all) or not (is_of_all or is_asked_for):
            return None
        things = {name for mark in said.entry.all("cast", "use") for name in mark.token.names}

        is_for_some = said.has(*MEANS) and said.has("target") and any(map(said.fits, self._plan.values()))

        def is_meant(action: Action) -> bool:
            fits = said.fits(action) if is_for_some else said.verb in (None, action.verb) and things <= {*action.using}
            return fits and new.suits(action)

        rounds = [n for n, action in self._plan.items() if is_meant(action) and (n in said.rounds or not said.rounds)]
        if said.nth is not None:
            rounds = rounds[said.nth :][:1]
        tests = [] if said.rounds else [each for each in self.order.conditions if is_meant(each.action)]
        return self._alter(new, rounds, [each for each in tests if not each.who]) if rounds else None

    def _rounds(self, mention: Mention) -> list[int]:
        """Those that it names or describes."""
        fitting = [number for number, action in self._plan.items() if mention.fits(action)]
        if mention.nth is not None:
            return fitting[mention.nth :][:1]
        return [n for n in mention.rounds if n in fitting] if mention.rounds else fitting * mention.is_an_action

    def _steps(self, mention: Mention) -> list[After]:
        return [step for step in self.order.after if step.verb in {each.verb for each in mention.after()}]

    def _drop_after(self, gone: Sequence[After]) -> str:
        self.order = replace(self.order, after=tuple(step for step in self.order.after if step not in gone))
        return ""

    def _alter(self, new: Mention, rounds: Sequence[int], tests: Sequence[Conditional]) -> str:
        plan = self._plan

        def altered(old: Action, label: str) -> Action:
            choice = new.in_place_of(old)
            if choice.problem:
                raise Unclear(choice.problem, options=tuple(f"{label}: {option}" for option in choice.options))
            return choice.options[0]

        wanted = {n: altered(plan[n], written(m for m in rounds if plan[m] == plan[n])) for n in rounds}
        for each in tests:
            self._put(each, replace(each, action=altered(each.action, f"if {each}".removesuffix(f": {each.action}"))))
        self._set({number: action for number, action in wanted.items() if number in self.order.rounds})
        return self._set({n: action for n, action in (plan | wanted).items() if self._plan[n] != action})

    def _set(self, rounds: Mapping[int, Action]) -> str:
        self.order = replace(self.order, rounds=self.order.rounds | dict(rounds))
        return ""

    def _put(self, old: Conditional, new: Conditional | None) -> str:
        conditions = (new if each == old else each for each in self.order.conditions)
        self.order = replace(self.order, conditions=tuple(filter(None, conditions)))
        return ""


def _the_one(conditions: Sequence[Conditional]) -> Conditional:
    if len(conditions) != 1:
        raise Unclear("it does not say which condition" if conditions else "your list has no such condition")
    return conditions[0]
