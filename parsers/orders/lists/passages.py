"""Tells the sentences of a post that give a list from the story around them (G2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from engine.anime_wars.orders import ROUNDS
from parsers.orders.asides import sentences
from parsers.orders.lists.actions import VERBS
from parsers.orders.lists.aftermath import AFTER
from parsers.orders.lists.cues import says
from parsers.orders.marks import Roles
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import STRANGE

_ROUND_WORDS = ("round", "rounds", "rnd", "rnds", "rd", "rds")
_COUNTS = ("round", "upto", "times", "laps", "first", "last", "every", "odd", "even", "step", "after", "copy")
_OF_A_LIST = ("feat", "won", "list", "round", "if")
_LENGTHS = ("always", "rest", "until")
_ON_A_CONDITION = ("if", "down", "under", "atmost", *AFTER)
_SHORT = 30  # tokens of a post
_BULLETS = ("dash", "break", "num", "hash")


@dataclass
class Sentence:
    tokens: Sequence[Token]
    roles: Roles  # by the place in the sentence
    start: int
    line: int

    @cached_property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.text[:1].isalnum() and not token.spoken]

    @cached_property
    def acts(self) -> int:
        return sum(role in VERBS for role in self.roles.values())

    @cached_property
    def is_past(self) -> bool:
        return any(self.tokens[at].form == "past" for at, role in self.roles.items() if role in VERBS)

    @cached_property
    def narrates(self) -> bool:
        """It has somebody for its subject, as story has and a line of a list has not."""
        acting = min((at for at, role in self.roles.items() if role in (*VERBS, "move")), default=len(self.tokens))
        return self.is_past or any(token.kind in ("me", "he", "i") for token in self.tokens[:acting])

    @cached_property
    def is_of_another(self) -> bool:
        """It is told in the third person or in the past."""
        return self.is_past or any(token.kind in ("me", "he") or token.form == "s" for token in self.words)

    @property
    def asks(self) -> bool:
        """It is a question, and no polite request."""
        ends_so = self.tokens[-1].kind == "query" and not self.is_terse
        return ends_so and not says(" ".join(token.text for token in self.tokens), "request")

    @property
    def is_an_item(self) -> bool:
        """It begins a line with a number or a bullet, and goes on."""
        return len(self.tokens) > 3 and self.tokens[0].kind == "line" and self.tokens[1].kind in _BULLETS

    @cached_property
    def is_terse(self) -> bool:
        """Little but an order's own words, or an item of a list."""
        strange = sum(token.kind in STRANGE and at not in self.roles for at, token in enumerate(self.tokens))
        return self.is_an_item or (not self.narrates and strange <= len(self.roles))

    @cached_property
    def is_firm(self) -> bool:
        """It speaks of what only a list has: rounds, Feat Points, HP, the list itself."""
        return all(token.kind != "dice" for token in self.tokens) and any(map(self._is_firm, range(len(self.tokens))))

    @cached_property
    def opens_the_list(self) -> bool:
        starts = any(role == "round" and self.tokens[at].number == 1 for at, role in self.roles.items())
        return starts or any(token.kind == "list" and not token.spoken for token in self.tokens if not self.narrates)

    def _is_firm(self, at: int) -> bool:
        token, role = self.tokens[at], self.roles.get(at)
        if token.spoken or not (role or token.kind in _OF_A_LIST):
            return False
        roles, kinds = {*self.roles.values()}, {each.kind for each in self.tokens[max(0, at - 2) : at + 3]}
        if "slot" in kinds:
            return False
        if token.kind == "feat" or token.is_a("won", "sure") or (token.kind == "list" and _names_the_list(token)):
            return True
        if token.kind == "round":
            return token.word in _ROUND_WORDS and not roles.isdisjoint((*_COUNTS, "rest", "unsure"))
        if token.kind in _LENGTHS or role in ("keep", "focus", "alternate"):
            return True
        if role in _COUNTS:
            return self._counts_rounds(at, kinds)
        if role in ("under", "atmost", "pp"):
            return token.number is not None or any(each.kind == "stat" for each in self.tokens)
        if token.kind == "won" and self.is_of_another:  # not "his victory", nor "after paying, he leaves"
            is_a_deed = any(each.word.endswith("ing") or each.form == "ing" for each in self.tokens[at + 1 : at + 2])
            if is_a_deed or token not in self.words[:2]:
                return False
        if token.kind in ("if", "won") or role in ("if", "down"):
            return not self.is_past and len(self.roles) > 1 and not roles.isdisjoint(_ON_A_CONDITION)
        is_a_length = role in ("rest", "others", "repeat", "until", "edit")
        return is_a_length and not self.narrates and len(self.roles) > 1

    def _counts_rounds(self, at: int, kinds_near: set[str]) -> bool:
        """As "3:", "the third round", "all ten" and "odds" do, and "twice" and the 1 of "VS1" do not."""
        token, before = self.tokens[at], self.tokens[max(0, at - 1)]
        if token.kind == "num":
            return before.kind == "round" or not (before.end == token.start and before.text[1:].isupper())
        is_of_all_ten = self.roles[at] == "every" and any(each.number == ROUNDS for each in self.tokens[at : at + 2])
        is_a_set = self.roles[at] in ("odd", "even") and (
            {"odd", "even"} <= {*self.roles.values()} or not self.narrates
        )
        return bool(self.acts) and ("round" in kinds_near or is_of_all_ten or is_a_set)


def _names_the_list(token: Token) -> bool:
    return token.word not in ("plan", "orders", "strategy")


class Passages:
    def __init__(self, tokens: Sequence[Token], roles: Roles, *, list_stands: bool) -> None:
        self._all = list(_sentences(tokens, roles))
        self._lines = {line: list(own) for line, own in groupby(self._all, key=lambda each: each.line)}
        self._firm = [each for each in self._all if each.is_firm]
        self._openers = [each for each in self._firm if each.opens_the_list]
        self._set_out = [each for each in self._firm if each.acts and not each.narrates]  # as a list's lines are
        self._list_stands = list_stands
        self.kept = [each for each in self._all if each.roles and self._counts(each)]

    @property
    def roles(self) -> Roles:
        """Without those of the story."""
        return {each.start + at: role for each in self.kept for at, role in each.roles.items()}

    @property
    def is_told(self) -> bool:
        """Nothing but its verbs sets it apart from story."""
        if self._firm:
            return False
        if sum(each.acts for each in self.kept if each.is_terse) > 1:
            return False
        is_short = sum(len(each.tokens) for each in self._all) <= _SHORT
        return not is_short or any(each.is_of_another or (each.narrates and self._list_stands) for each in self._all)

    @property
    def is_a_wish(self) -> bool:
        """It is brief, and nobody tells it of another: "hit whoever needs hitting"."""
        return len(self._all) <= 2 and not any(each.is_past or each.narrates for each in self.kept)

    @property
    def is_of_a_list(self) -> bool:
        """It names a round, so that even without an action it is more than a sum or a remark."""
        kept = [token for each in self.kept for token in each.tokens]
        is_an_item = any([token.kind for token in each.tokens[:3]] == ["line", "num", "colon"] for each in self.kept)
        return is_an_item or any(token.word in _ROUND_WORDS or token.word == "r" for token in kept)

    @property
    def may_be_story(self) -> bool:
        """It names no round, and is told in the third person or is one remark among others."""
        is_a_remark = len(self._all) > len(self.kept) and not any(each.acts for each in self.kept)
        is_of_another = all(each.is_of_another for each in self.kept)
        return not self.is_of_a_list and (is_of_another or is_a_remark)

    @property
    def is_past(self) -> bool:
        return any(each.is_past for each in self.kept)

    def _counts(self, sentence: Sentence) -> bool:
        if self._list_stands and sentence.asks:
            return False
        beside = self._lines[sentence.line]
        comes_before_the_list = any(each.acts and each.start > sentence.start for each in self._openers)
        if sentence.is_firm:
            is_a_note = sentence.is_an_item and {*sentence.roles.values()} <= {"round", "unsure", "edit"}
            is_a_memory = sentence.is_past and not sentence.is_an_item and bool(self._set_out)
            is_beside_the_list = comes_before_the_list or (is_a_memory and self._list_stands)
            return not ((is_a_note or is_a_memory) and is_beside_the_list)
        follows = any(each.is_firm and each.start < sentence.start for each in beside)
        if sentence.is_terse and (follows or not any(each.narrates for each in beside)):
            return True
        adds_to_a_list = not sentence.acts or any(token.kind == "if" for token in sentence.words)
        if adds_to_a_list and self._firm and not sentence.is_past:  # its enemy, a condition, or what comes after
            is_below_the_list = any(each.start < sentence.start for each in self._set_out)
            is_a_walk = "move" in sentence.roles.values() and sentence.is_of_another
            return (
                (is_below_the_list and not is_a_walk)
                or any(each.is_firm for each in beside)
                or not (self._set_out or self._list_stands)
            )
        if comes_before_the_list:
            return False
        if follows and not (self._list_stands and sentence.is_past):
            return True
        if any(not each.acts and each.start < sentence.start for each in self._openers):  # under "My list:"
            return True
        if self._list_stands:
            return not self._firm and not sentence.narrates
        return not self._set_out or not sentence.narrates or any(each.is_firm for each in beside)


def _sentences(tokens: Sequence[Token], roles: Roles) -> Iterator[Sentence]:
    start = line = 0
    for own in sentences(tokens):
        line += own[0].kind == "line"
        yield Sentence(own, {at: roles[start + at] for at in range(len(own)) if start + at in roles}, start, line)
        start += len(own)
