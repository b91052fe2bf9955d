"""Cuts a post into clauses, each of which holds one action at most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from parsers.orders.tagging import Tagger
from parsers.orders.text import lines
from parsers.orders.tokens import Rule, Token, rewrite

# What may stand between two clauses. Of several in a row, the first here is the one that counts.
JOINTS = ("not", "or", "but", "after", "then", "open", "while", "who", "break", "and", "close", "comma", "slash")
VERBS = ("verb", "loose")
TIMING = ("when", "times", "until")
SUBJECTS = ("i", "he", "others", "you")
UNKNOWN = ("word", "scenery", "person", "gear", "mention")
_TAKES_A_THING = ("with", "det", "my", "verb", "loose", "light", "colon", "dash", "prep", "filler", "times", "of")


@dataclass
class Clause:
    line: str
    row: int
    sentence: int
    joint: str  # what ties it to the clause before; "start" for the first of a sentence
    tokens: list[Token] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    asks: bool = False  # its sentence ends in a question mark
    mood: str = "order"  # or why it is not one: see moods.py
    foes: tuple[Token, ...] = ()  # those last spoken of, whom "him" may mean
    friends: tuple[Token, ...] = ()

    def add(self, *tokens: Token) -> None:
        self.tokens += tokens
        self.kinds.update(token.kind for token in tokens)

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def all(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds] if self.has(*kinds) else []

    def first(self, *kinds: str) -> Token | None:
        return next(iter(self.all(*kinds)), None)

    def says(self, kind: str, *senses: str) -> bool:
        return any(token.sense in senses for token in self.all(kind))

    @property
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


def clauses(text: str, tagger: Tagger, rules: Sequence[Rule]) -> list[Clause]:
    found: list[Clause] = []
    for row, line in enumerate(lines(text)):
        for sentence, asks in _sentences(rewrite(tagger.tag(line), rules)):
            number = len(found)
            for joint, tokens in _cut(sentence):
                found.append(Clause(line, row, number, joint, asks=asks))
                found[-1].add(*tokens)
    _recall(found)
    return found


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


def _cut(sentence: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    joint, tokens, filled = "start", list[Token](), dict[str, Token]()
    for token in sentence:
        joins = token.kind in JOINTS and token.sense != "bullet"
        if tokens and (joins or _is_second(token, tokens[-1], filled, joint)):
            yield joint, tokens
            purpose = tokens[-1].kind == "to" and token.kind in VERBS and "verb" in filled
            joint, tokens, filled = "purpose" if purpose else "", [], {}
        if not joins:
            tokens.append(token)
            filled[token.kind] = token
        elif joint not in JOINTS or JOINTS.index(token.kind) < JOINTS.index(joint):
            joint = token.kind
    if tokens:
        yield joint, tokens


def _is_second(token: Token, previous: Token, filled: dict[str, Token], joint: str) -> bool:
    """Without any punctuation, a clause ends where a second action, time or subject begins."""
    verb = filled.get("verb") or filled.get("loose")
    acts = bool(verb or "skill" in filled or "item" in filled)
    match token.kind:
        case "verb" | "loose":
            echoes = verb is previous and previous.sense == token.sense and previous.word != token.word
            aimed_thing = acts and ("foe" in filled or previous.kind == "item") and previous.kind != "to"
            return token.form != "noun" and not echoes and bool(verb or aimed_thing)
        case "skill" | "item":
            return acts and previous.kind not in _TAKES_A_THING and previous.kind not in ("weapon", "item")
        case "when" | "times" | "until":
            return "when" in filled or (token.kind in filled) or (acts and "times" in filled)
        case "if" | "test" | "won" | "edit" | "aside":
            return True
        case "think" | "ask":
            return acts
        case "me":
            return joint == "not" and not acts
    return token.kind in SUBJECTS and (acts or joint == "not" or "if" in filled and "word" in filled)


def _recall(found: list[Clause]) -> None:
    foes = friends = tuple[Token, ...]()
    for clause in found:
        spoken = clause.all("spoken")
        foes = tuple(clause.all("foe", "stranger") or [t for t in spoken if t.sense == "foe"]) or foes
        friends = tuple(clause.all("ally") or [t for t in spoken if t.sense == "ally"]) or friends
        clause.foes, clause.friends = foes, friends
