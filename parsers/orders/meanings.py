"""Whom and what a mark means: a fighter, or a weapon, item or skill."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from string import digits
from typing import Protocol

from rapidfuzz.distance import OSA

from engine.names import either, fold, matches, words
from engine.orders import Scope
from parsers.orders.choices import Choice, sure
from parsers.orders.marks import Mark
from parsers.orders.tokens import Token

_POINTING = ("him", "her", "he", "it", "you", "same", "other", "my", "det")  # words that stand for a name
_GENERAL = ("special", "verb", "loose", "light")  # "his special", "heals", "drinks"
_APART = ("line", "stop", "query", "break", "round", "num", "colon", "dash", "close", "if")
_BACK, _AHEAD = 400, 12  # how many tokens away a name is looked for


class Aimed(Protocol):
    @property
    def target(self) -> str | None: ...


class Meanings:
    def __init__(self, tokens: Sequence[Token], scope: Scope) -> None:
        self.tokens = tokens
        self.kinds = {token.kind for token in tokens}
        self.scope = scope
        self.friends = (*scope.allies, scope.me)
        self.last: str | None = None  # the target of the action before

    def remember(self, choice: Choice[Aimed]) -> None:
        self.last = next((each.target for each in choice.options if each.target), self.last)

    def fighter(self, mark: Mark, side: Sequence[str]) -> Choice[str]:
        """The one of `side` whom the mark names or points to."""
        me, kinds = self.scope.me, {token.kind for token in mark.tokens}
        if kinds & {"self", "i"} or mark.tokens[-1].word == "own":
            return sure(me) if me in side else Choice(self._able(side), "you cannot be the target of that")
        if "anyone" in kinds:
            return self.anyone(name for name in side if name != me or mark.tokens[-1].sense != "friend")
        spelt = [t for t in mark.tokens if t.names or not (t.kind in _POINTING or t.number or len(t.word) == 1)]
        if not (spelt or "other" in kinds or any(token.number for token in mark.tokens)):
            return self.spoken_of(mark, side)
        names = self._picked(mark, _named(spelt, side) if spelt else list(side))
        return _one_of(mark, self._able(names)) if names else Choice(self._able(side), self._unfit(mark, spelt))

    def spoken_of(self, mark: Mark, side: Sequence[str]) -> Choice[str]:
        """Whoever of `side` was last named, for a pronoun or for a verb that has no target."""
        if names := self._named_before(mark, side):
            return sure(self.last) if self.last and self.last in names else self.anyone(names)
        if self.last and self.last in side and self.last != self.scope.me:
            return sure(self.last)
        if self.scope.me in side and (mark.token.kind == "my" or mark.token.word in ("heal up", "self heal")):
            return sure(self.scope.me)
        if mark.token.kind == "him" and self._named_before(mark, self.scope.enemies):
            return Choice(self._able(side), "it is not clear who is meant")
        return self.named_next(mark, side)

    def named_next(self, mark: Mark, side: Sequence[str]) -> Choice[str]:
        """In "feint and attack the orc", one name serves two verbs. Without any, it is the only one of `side`."""
        ahead = takewhile(lambda token: token.kind not in _APART, self.tokens[mark.at + 1 : mark.at + _AHEAD])
        return self.anyone(_first_named(ahead, side) or side)

    def mentioned(self, names: Sequence[str], before: int | None = None) -> list[str]:
        return [name for name in names if any(name in token.names for token in self.tokens[:before])]

    def anyone(self, names: Iterable[str]) -> Choice[str]:
        able = self._able(names)
        return sure(able[0]) if len(able) == 1 else Choice(able, "it does not say who the target is")

    def side_for(self, means: set[str], target: Mark) -> tuple[str, ...]:
        """Healing is for friends. Any other item is for an enemy, unless a friend is named."""
        is_friendly = any(token.kind in ("ally", "me", "self") for token in target.tokens)
        return self.friends if is_friendly or not means.isdisjoint(self.scope.healing) else self.scope.enemies

    def thing(self, mark: Mark, owned: Sequence[str], what: str) -> Choice[str]:
        """The one of `owned` that the mark names, or that it can only mean: "his special", "it"."""
        token = mark.token
        if any(each.names or each.kind not in (*_POINTING, *_GENERAL) for each in mark.tokens):
            spelt = [each for each in mark.tokens if each.kind not in (*_POINTING, "special")]
            names = _named(spelt, owned)
            return _one_of(mark, names) if names else Choice(tuple(owned), f'you have no {what} called "{mark.text}"')
        if token.sense == "heal" or token.word == "drink":
            owned = [name for name in owned if name in self.scope.healing]
        elif token.kind == "special":
            owned = [name for name in owned if (name in self.scope.specials) == ("special" in token.word)]
        elif token.kind in _POINTING:
            owned = _first_named(self._earlier(mark), owned) or owned
        return sure(owned[0]) if len(owned) == 1 else Choice(tuple(owned), f"it does not say which {what}")

    def _picked(self, mark: Mark, names: list[str]) -> list[str]:
        """Those that "second", "other" or "same" leaves of them."""
        kinds = {token.kind for token in mark.tokens}
        if number := next((token.number for token in mark.tokens if token.number), None):
            stem = "" if any(token.names for token in mark.tokens) else (self.last or "").rstrip(digits)  # "then 2"
            return [name for name in _numbered(names, number) if name.startswith(stem)]
        if "other" in kinds:
            before = (self.last,) if self.last in names else self._named_before(mark, names)
            return [name for name in names if name not in before] or names
        return [name for name in names if name == self.last and "same" in kinds] or names

    def _earlier(self, mark: Mark) -> list[Token]:
        """The words before the mark, the nearest first."""
        return [token for token in reversed(self.tokens[max(0, mark.at - _BACK) : mark.at]) if token.kind != "det"]

    def _named_before(self, mark: Mark, side: Sequence[str]) -> tuple[str, ...]:
        """After "Jeff and the orc close in", that is both."""
        earlier = self._earlier(mark)
        for at, token in enumerate(earlier):
            if token.kind in ("foe", "ally") and _named([token], side):
                kinds = [each.kind for each in earlier[at + 1 : at + 4]]
                is_a_pair = kinds[:2] == ["and", token.kind] and {*kinds[2:]} <= {"line", "stop", "while", "comma"}
                names = _named([token], side)
                picked = _numbered(names, earlier[at + 1].number) if kinds[:1] == ["ordinal"] else []  # "first guard"
                return (*(earlier[at + 2].names if is_a_pair else ()), *(picked or names))
        return ()

    def _able(self, names: Iterable[str]) -> tuple[str, ...]:
        """Nobody strikes the fallen while others stand, but a fallen friend may be helped."""
        names = tuple(dict.fromkeys(names))
        return tuple(name for name in names if name not in self.scope.fallen or name in self.friends) or names

    def _unfit(self, mark: Mark, spelt: list[Token]) -> str:
        known = _named(spelt, self.friends + self.scope.enemies) if spelt == mark.tokens else []
        if not known:
            return f'nobody in this battle is called "{mark.text}"'
        return f"{known[0]} {'is on your side' if known[0] in self.scope.allies else 'cannot be the target of that'}"


def _one_of(mark: Mark, names: Sequence[str]) -> Choice[str]:
    return Choice(tuple(names), f'"{mark.text}" could be {either(names)}' if len(names) > 1 else "")


def _numbered(names: Iterable[str], number: int | None) -> list[str]:
    return [name for name in names if str(number) in words(name)[-1:]]


def _first_named(tokens: Iterable[Token], names: Sequence[str]) -> list[str]:
    return next(filter(None, (_named([token], names) for token in tokens if token.names)), [])


def _named(tokens: Sequence[Token], names: Sequence[str]) -> list[str]:
    """Where only a name can stand, a worse slip is forgiven than in prose: "the ork", "with his pistle"."""
    if all(token.names for token in tokens):
        return [name for name in names if all(name in token.names for token in tokens)]
    typed = fold(" ".join(token.text for token in tokens)).removesuffix("'s")
    is_careful = tokens[0].text.istitle()  # "Firebolt" is no slip for Fireball
    alike = sorted({part for name in names for part in words(name) if part[:1] == typed[:1] and not is_careful})
    near = [part for part in alike if OSA.distance(part, typed) <= len(part) // 3]
    near = near or [part for name in names for part in words(name) if len(typed) > 3 and part.endswith(typed)]
    return matches(typed, names) or [name for part in near for name in matches(part, names)]
