"""Cuts a post into clauses, each of which holds one action at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from typing import Self

from parsers.orders.rules import Rule, rewrite
from parsers.orders.tagging import Tagger
from parsers.orders.text import lines
from parsers.orders.tokens import Token

# What may stand between two clauses. Of several in a row, the first here is the one that counts.
JOINTS = (
    "not",
    "or",
    "but",
    "after",
    "before",
    "then",
    "open",
    "so",
    "while",
    "who",
    "break",
    "and",
    "close",
    "comma",
    "slash",
)
VERBS = ("verb", "loose")
TIMING = ("when", "times", "until")
FIGHTERS = ("foe", "ally", "stranger")  # other than the poster
SUBJECTS = ("i", "he", "others", "you")
UNKNOWN = ("word", "place", "cure", "body", "glance", "scenery", "person", "gear", "mention")
_LONGEST = 200  # tokens in a clause, so that what is done for each of them stays linear
_OTHER_VERBS = ("be", "modal", "past", "think", "down", "gesture")
_TAKES_A_THING = ("with", "det", "my", "verb", "loose", "light", "colon", "dash", "prep", "filler", "times", "of")


@dataclass
class Clause:
    """Its tokens are asked for as in a rule: by `kind`, `kind.sense` or `kind:form`."""

    line: str
    row: int
    sentence: int
    joint: str  # what ties it to the clause before: one of JOINTS, "start", "purpose" or nothing at all
    asks: bool  # its sentence ends in a question mark
    bracketed: bool
    mood: str = "order"  # or why it is not one: see moods.py
    foes: tuple[Token, ...] = ()  # those last spoken of, whom "him" may mean
    friends: tuple[Token, ...] = ()
    tokens: list[Token] = field(default_factory=list, init=False)
    kinds: set[str] = field(default_factory=set, init=False)
    _places: dict[str, list[int]] = field(default_factory=dict, init=False)

    def add(self, *tokens: Token) -> Self:
        for token in tokens[: _LONGEST - len(self.tokens)]:
            self.kinds.add(token.kind)
            for term in _terms(token.kind, token.sense, token.form):
                self._places.setdefault(term, []).append(len(self.tokens))
            self.tokens.append(token)
        vars(self).pop("head", None)
        return self

    def holding(self, *tokens: Token) -> Self:
        """A copy with other tokens."""
        place = self.line, self.row, self.sentence, self.joint, self.asks, self.bracketed
        return type(self)(*place, self.mood, self.foes, self.friends).add(*tokens)

    def only(self, *terms: str) -> Self:
        return self.holding(*self.all(*terms))

    def without(self, *kinds: str) -> Self:
        return self.holding(*(token for token in self.tokens if token.kind not in kinds))

    def has(self, *terms: str) -> bool:
        return not self._places.keys().isdisjoint(terms)

    def all(self, *terms: str) -> list[Token]:
        if not self.has(*terms):
            return []
        return [self.tokens[at] for at in sorted({at for term in terms for at in self._places.get(term, ())})]

    def first(self, *terms: str) -> Token | None:
        return next(iter(self.all(*terms)), None)

    @cached_property
    def head(self) -> Token | None:
        """The word that says what is done. In "hits him with a kick", that is the kick."""
        verbs = self.all("verb")
        return verbs[-1] if verbs else self.first("loose") or self.first("skill", "item") or self.first("light")

    @property
    def before(self) -> list[Token]:
        """What comes before the first word of action, or all if there is none."""
        start = self.first(*VERBS) or self.head
        return self.tokens[: self.tokens.index(start)] if start else self.tokens

    @property
    def after(self) -> list[Token]:
        return self.tokens[len(self.before) + 1 :]

    @property
    def unknown(self) -> int:
        return len(self.all(*UNKNOWN))

    @property
    def is_fragment(self) -> bool:
        """It has no verb of its own, and leans on the clause before: "then Goblin 2", "at close range"."""
        return not self.has(*VERBS, "skill", "item", "light", *UNKNOWN, *_OTHER_VERBS, "you", "others")


@cache
def _terms(kind: str, sense: str, form: str) -> tuple[str, str, str]:
    return kind, f"{kind}.{sense}", f"{kind}:{form}"


def clauses(text: str, tagger: Tagger, rules: Sequence[Rule]) -> list[Clause]:
    found: list[Clause] = []
    for row, line in enumerate(lines(text)):
        for sentence, asks in _sentences(rewrite(tagger.tag(line), rules)):
            number = len(found)
            for joint, bracketed, tokens in _cut(sentence):
                found.append(Clause(line, row, number, joint, asks, bracketed).add(*tokens))
    _recall(found)
    return found


def by_line(found: list[Clause]) -> list[list[Clause]]:
    return [list(line) for _, line in groupby(found, lambda clause: clause.row)]


def _sentences(tokens: list[Token]) -> Iterator[tuple[list[Token], bool]]:
    """A question in brackets is a sentence of its own, and leaves the one around it whole."""
    sentence: list[Token] = []
    opened = None
    for token in tokens:
        if token.kind == "query" and opened is not None:
            yield sentence[opened:], True
            del sentence[opened:]
            opened = None
        elif token.kind == "query" or (token.kind == "stop" and opened is None):
            yield sentence, token.kind == "query"
            sentence = []
        elif token.kind == "stop":
            sentence.append(Token("break", token.text, token.word, token.start, token.end))
        else:
            opened = {"open": len(sentence), "close": None}.get(token.kind, opened)
            sentence.append(token)
    yield sentence, False


def _cut(sentence: list[Token]) -> Iterator[tuple[str, bool, list[Token]]]:
    joint, bracketed, tokens, filled = "start", False, list[Token](), dict[str, Token]()
    for token in sentence:
        joins = token.kind in JOINTS and token.sense != "bullet"
        if tokens and (
            joins or _is_introduction(tokens[-1], filled, joint) or _is_second(token, tokens[-1], filled, joint)
        ):
            yield joint, bracketed, tokens
            purpose = tokens[-1].kind == "to" and token.kind in VERBS and "verb" in filled
            joint = "purpose" if purpose else "break" if _is_introduction(tokens[-1], filled, joint) else ""
            tokens, filled = [], {}
        if token.kind == "edit" and joint == "not":  # "no, actually dodge"
            joint = "break"
        if not joins:
            tokens.append(token)
            filled[token.kind] = token
        elif joint not in JOINTS or JOINTS.index(token.kind) < JOINTS.index(joint):
            joint = token.kind
        bracketed = {"open": token is not sentence[0], "close": False}.get(token.kind, bracketed)
    if tokens:
        yield joint, bracketed, tokens


def _is_introduction(last: Token, filled: dict[str, Token], joint: str) -> bool:
    """Prose that ends in a colon or a dash: "one change to what I posted:"."""
    is_prose = joint == "not" or not filled.keys().isdisjoint((*_OTHER_VERBS, "elsewhen", "others"))
    return last.kind in ("colon", "dash") and is_prose


def _is_second(token: Token, previous: Token, filled: dict[str, Token], joint: str) -> bool:
    """Without any punctuation, a clause ends where a second action, time or subject begins."""
    verb = filled.get("verb") or filled.get("loose")
    acts = bool(verb or "skill" in filled or "item" in filled)
    match token.kind:
        case "verb" | "loose":
            echoes = verb is previous and previous.sense == token.sense and previous.word != token.word
            aimed_thing = acts and ("foe" in filled or "item" in filled) and previous.kind != "to"
            return token.form != "noun" and not echoes and bool(verb or aimed_thing)
        case "skill" | "item":
            return acts and previous.kind not in _TAKES_A_THING and previous.kind not in ("weapon", "item")
        case "when" | "times" | "until":
            return "when" in filled or (token.kind in filled) or (acts and "times" in filled)
        case "if" | "test" | "won" | "edit" | "aside":
            return True
        case "think" | "ask":
            return acts
        case "be" | "modal" | "past" if verb:  # "Bob kicks Jeff as hard as he can", but not "kicking Jeff is fun"
            told = verb.form != "ing" or "be" in filled or "i" in filled
            return (told and not filled.keys().isdisjoint(("me", "i", "he"))) or (
                not verb.form and not filled.keys().isdisjoint(("foe", "anyone"))
            )
        case "me" | "i" if joint == "while" and "be" in filled:  # "since Jeff is down I heal"
            return previous.kind not in ("prep", "to", "be")
        case "me":
            return joint == "not" and not acts
    return token.kind in SUBJECTS and (acts or joint == "not" or ("if" in filled and "word" in filled))


def _recall(found: list[Clause]) -> None:
    foes = friends = tuple[Token, ...]()
    for last, clause in zip([None, *found], found, strict=False):
        together = last and last.is_fragment and clause.joint == "and"  # "Jeff and the orc close in"
        foes = (*(foes[-1:] if together else ()), *clause.all("foe", "stranger", "spoken.foe")) or foes
        friends = tuple(clause.all("ally", "spoken.ally")) or friends
        clause.foes, clause.friends = foes, friends
