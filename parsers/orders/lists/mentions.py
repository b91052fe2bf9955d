"""The parts of a list that a few words speak of: "the flee condition", "my Feat Point", "attacks on the orc"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from engine.anime_wars.orders import Action, After, BattleList, Conditional
from engine.names import fold, words
from engine.orders import Scope
from parsers.orders.choices import Choice
from parsers.orders.lexicon import Lexicon
from parsers.orders.lists.actions import AIMED, VERBS, action, ranked
from parsers.orders.lists.cues import says
from parsers.orders.lists.rounds import span, spelt_out
from parsers.orders.marks import Mark, Marks, marked
from parsers.orders.meanings import Meanings
from parsers.orders.tokens import Token

MEANS = ("with", "dual", "unarmed")
BONUSES = ("acc", "eva")

_LIKE = {"shoot": "attack", "slash": "attack", "defend": "block", "heal": "use"}
_PURPOSES = {"damage": "damage", "check": "check", "acc": "check", "eva": "eva", "hp": "hp", "pp": "pp"}
_THINGS = {"skill": "cast", "item": "use", "cure": "use", "weapon": "with", "gear": "with", "vehicle": "with"}
_DEEDS = ("verb", "loose", "skill", "item", "heading")
_STEM = 5  # letters, so that "poisoned" finds Poison


class Mention:
    """Each word is taken at its face, since the change around it has already said that these words are no story."""

    def __init__(self, text: str, lexicon: Lexicon, scope: Scope) -> None:
        self.text, self.tokens, self._scope = text, lexicon.tokens(text), scope
        self.kinds = {token.kind for token in self.tokens}
        self._meanings = Meanings(self.tokens, scope)
        roles = {at: role for at in range(1, len(self.tokens)) if (role := self._role(at))}
        marks = Marks(spelt_out(marked(self.tokens, roles)))
        head = marks.first("equip") or marks.first("cast", "use") or marks.first(*VERBS)
        self.entry = Marks(mark for mark in marks if mark is head or mark.role not in VERBS)
        self.verb = head.role.replace("punch", "attack") if head else None
        self.is_a_condition = says(text, "condition") or marks.has("under", "down")

    def has(self, *roles: str) -> bool:
        return self.entry.has(*roles)

    @property
    def rounds(self) -> list[int]:
        stated = self.entry.numbers("round")
        goes_on = self.kinds & {"onward", "until"} or re.search(r"\bfrom .* on\W*$|\bfrom .* on,", self.text, re.I)
        return [*span(stated[0])] if len(stated) == 1 and goes_on else stated

    @property
    def is_an_action(self) -> bool:
        return bool(self.verb) or self.has("target", *MEANS, *BONUSES)

    @property
    def nth(self) -> int | None:
        """The index of "the second block" or "my last attack" among its like."""
        picks = (one for one, deed in pairwise(self.tokens) if one.kind in ("ordinal", "last") and deed.kind in _DEEDS)
        return next(((pick.number or 0) - 1 for pick in picks), None)

    def fits(self, known: Action) -> bool:
        """Whether all that it says of an action holds of this one. An attack that names no weapon may use any."""
        things = [mark.token.names for mark in self.entry.all("cast", "use", "equip", "with") if mark.token.names]
        target, bonus = self.entry.first("target"), self.entry.first(*BONUSES)
        return (
            self.verb in (None, known.verb)
            and all({*names} & {*known.using} or (known.verb, known.using) == ("attack", ()) for names in things)
            and (not target or known.target in self._whom(target))
            and (not bonus or bonus.role == known.bonus)
        )

    def suits(self, known: Action) -> bool:
        """Whether the action has a use for its target, weapon or bonus."""
        if self.has(*MEANS):
            return known.verb == "attack"
        if self.has(*BONUSES):
            return known.verb in ("aid", "lead")
        is_aimed = known.verb in AIMED and (known.verb != "use" or bool(known.target))
        return is_aimed and self._helps(known.verb, known.using) == ("ally" in self.kinds)

    def conditions(self, order: BattleList) -> list[Conditional]:
        """By their place, by what they do, or by what they test."""
        if self.nth is not None and self.is_a_condition:
            return list(order.conditions[self.nth :][:1])
        said = {word[:_STEM] for token in self.tokens for name in token.names or [token.word] for word in words(name)}
        said |= {token.sense for token in self.tokens if token.kind == "stat"}
        doing = [each for each in order.conditions if self.fits(each.action)]
        among = doing if self.verb else doing or list(order.conditions)
        shared = {each: len(said & _tested(each)) for each in among}
        return [each for each in among if shared[each] == max(shared.values()) and (shared[each] or doing)]

    def after(self) -> list[After]:
        """A move has its place only if that is a known one."""
        steps = [After(verb) for verb in ("loot", "kill", "spare") if self.has(verb)]
        places = [place for place in self._scope.places if re.search(rf"\b{re.escape(fold(place))}\b", fold(self.text))]
        return [*steps, After("move", places[0] if places else None)] if places or self.has("move") else steps

    def in_place_of(self, old: Action) -> Choice[Action]:
        """What it leaves unsaid stays as it was."""
        scope, like = self._scope, old
        if self.verb and (self.verb != old.verb or self.has("cast", "use")):
            helps = self._helps(self.verb, [name for token in self.tokens for name in token.names])
            carries = self.verb in AIMED and old.target in (scope.allies if helps else scope.enemies)
            feat = None if old.feat in ("damage", "check") else old.feat  # those two are spent on the action
            like = Action("attack", old.target if carries else None, feat=feat)
        entry = Marks(self._of_its_kind(mark, old) for mark in self.entry if mark.role != "round")
        self._meanings.last = old.target
        return action(entry, self._meanings, like)

    def _of_its_kind(self, mark: Mark, old: Action) -> Mark:
        """After Goblin 1, "the other one" is a goblin."""
        if mark.role != "target" or [token.kind for token in mark.tokens] != ["other"]:
            return mark
        everyone = (*self._scope.enemies, *self._scope.allies)
        alike = tuple(name for name in everyone if words(name)[:-1] == words(old.target or "")[:-1] != ())
        return replace(mark, tokens=[*mark.tokens, replace(mark.token, kind="foe", names=alike or everyone)])

    def _helps(self, verb: str, means: Sequence[str]) -> bool:
        return verb in ("aid", "guard") or any(name in self._scope.healing for name in means)

    def _whom(self, target: Mark) -> Sequence[str]:
        if rank := ranked(target):
            return (rank,)
        choice = self._meanings.fighter(target, self._scope.enemies + self._scope.allies)
        return choice.options if any(token.names for token in target.tokens) else ()

    def _role(self, at: int) -> str | None:
        before, token, after = (*self.tokens[at - 1 : at + 2], self.tokens[0])[:3]
        match token.kind:
            case "foe" | "ally" | "stranger":
                return "target"
            case "other" if after.kind in ("foe", "ally", "line", "stop", "instead", "not") or " " in token.word:
                return "target"
            case "anyone" if token.sense in ("weakest", "strongest"):
                return "target"
            case "below" | "atmost" if after.number is not None or after.kind == "half":
                return "under"
            case "num" | "count" | "ordinal":
                return _of_a_number(before, token, after)
            case "verb" | "loose" if token.sense != "equip" and not token.word.startswith("focus"):
                return verb if (verb := _LIKE.get(token.sense, token.sense)) in VERBS else None
            case "stat" if "feat" in self.kinds or "double" in self.kinds:
                return f"fp-{_PURPOSES[token.sense]}"
            case "stat" | "spoils" if token.sense in (*BONUSES, "loot", "kill", "spare", "move"):
                return token.sense
            case "style" if "with" in self.kinds or token.sense == "unarmed":
                return "dual" if token.sense == "two" else "unarmed"
            case "parity":
                return "odd" if token.number == 1 else "even"
            case "last" if after.kind not in _DEEDS:
                return "last"
            case "down" if token.word != "is out" and not says(token.text, "remove"):
                return "down"
            case "feat":
                return "fp"
            case kind if kind in _THINGS:
                holds = kind != "skill" and any(each.sense in ("equip", "ready") for each in self.tokens)
                return "equip" if holds else _THINGS[kind]
        return None


def _of_a_number(before: Token, token: Token, after: Token) -> str | None:
    if after.kind == "foe" and token.kind == "ordinal":
        return "target"
    if before.kind == "plus":
        return "fp-check"
    if after.kind == "percent" or after.sense in ("hp", "pp"):
        return "under"
    if before.kind == "last" or before.word == "first":
        return "times"
    if token.word == "first" and after.kind in ("count", "num"):
        return "first"
    is_a_place = token.kind == "ordinal" and (after.kind in _DEEDS or after.word == "one")
    if is_a_place or before.kind in ("below", "atmost") or (token.word == "one" and before.kind != "round"):
        return None
    return "upto" if before.kind in ("dash", "till", "to") and before.start else "round"


def _tested(condition: Conditional) -> set[str]:
    return {word[:_STEM] for word in words(f"{condition.who or ''} {condition.written_out}")} - {"i", "am", "is", "my"}
