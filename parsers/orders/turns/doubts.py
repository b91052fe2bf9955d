"""What speaks against announcing a reading. A wrong one is worse than a question."""

from collections.abc import Iterator, Sequence

from parsers.orders.marks import Roles
from parsers.orders.tagger import Array, tagger
from parsers.orders.tokens import Token
from parsers.orders.turns.judge import Verdicts
from parsers.orders.turns.moves import HEADS, LONG, MAIN, VERBS
from parsers.orders.turns.repertoire import ACTING, role_of
from parsers.orders.turns.signs import stance
from parsers.orders.turns.summaries import has_a_summary

_WIND_UPS = ("aim", "take aim", "point", "level", "keep")
_READY = ("ready to", "get ready to", "prepare to", "about to")
_DETAILS = {"same": "same", "or": "or", "foe": "target"}  # the role of each kind of word
_AMBIGUOUS = ("loose", "foe")
_BRIEF = 60  # words
_LIKELY, _FAINT, _TRACE = 0.5, 0.15, 0.01  # how likely the tagger finds it that a word has a role


class Doubts:
    def __init__(self, tokens: Sequence[Token], odds: Array, verdicts: Verdicts, roles: Roles) -> None:
        self._tokens, self._odds, self._roles = tokens, odds, roles
        self._marked = 1 - odds[:, 0]
        self._heads = [at for at, role in roles.items() if role in HEADS]
        self._told = {roles[at] for at in self._heads}
        self._places = {id(token): (passage, at) for passage, _ in verdicts for at, token in enumerate(passage)}

    @property
    def is_far_fetched(self) -> bool:
        """No word of a long story tells a deed of the poster's own. Beside a check or a step, it must name one."""
        tokens = self._tokens
        has_mechanics = any(token.kind in ("slot", "check") and not token.spoken for token in tokens)
        deeds = (at for at in self._heads if self._is_done(at) and self._marked[at] > _FAINT)
        is_told = any(tokens[at].kind in ACTING or (self._marked[at] > _LIKELY and not has_mechanics) for at in deeds)
        is_told |= any(tokens[at].kind == "skill" and tokens[at].aside for at in self._heads)
        return len(tokens) > LONG and not (is_told or (self._told - {"end"} <= MAIN and has_a_summary(tokens)))

    @property
    def is_only_poised(self) -> bool:
        """As in "ready an action to fire" and, with no dice, "ready to strike" or "keeps the pistol on Jeff"."""
        tokens, blows = self._tokens, [at for at in self._heads if self._roles[at] in MAIN]
        if not any(token.aside for token in tokens):
            return bool(blows) and all(tokens[at].word in _WIND_UPS or tokens[at - 1].word in _READY for at in blows)
        waits = [at for at, token in enumerate(tokens) if token.is_a("modal", "waits") and not token.spoken]
        declared = (at for at in waits if tokens[at].aside or tokens[at - 1].kind == "line")
        return bool(waits and blows) and not has_a_summary(tokens[: next(declared, None)])

    @property
    def is_a_regret(self) -> bool:
        """As in "I meant to shoot the warden"."""
        return any(self._tokens[at - 2].word.endswith("meant") and not self._tokens[at].spoken for at in self._heads)

    def fuller_roles(self) -> Iterator[Roles]:
        """The roles with each action that they leave out. In a long post the tagger must find it likely."""
        is_brief = len(self._tokens) <= _BRIEF and all(token.kind != "dice" for token in self._tokens)
        for at, token in enumerate(self._tokens):
            least = _LIKELY if not is_brief else _FAINT if token.kind in _AMBIGUOUS else _TRACE
            if at in self._roles or self._marked[at] <= least or not (role := self._role(at)):
                continue
            if (is_brief or (role in MAIN and not token.aside)) and self._is_news(at, role) and self._is_done(at):
                yield self._roles | {at: role}

    def _role(self, at: int) -> str | None:
        token = self._tokens[at]
        if token.kind == "weapon" and self._told == {"end"}:
            return "attack"
        role = tagger("turns").roles[self._odds[at, 1:].argmax() + 1] if token.kind == "loose" else role_of(token)
        return role if role in VERBS else _DETAILS.get(token.kind)

    def _is_news(self, at: int, role: str) -> bool:
        """Unlike a blow that is told again, "blocks the next attack" and "kicks the door"."""
        if role == "attack" and (self._told & MAIN or self._tokens[at - 1].kind in ("det", "then")):
            return False
        following = {token.kind for token in self._tokens[at + 1 : at + 3]}
        return role not in self._told and following.isdisjoint(("scenery", "glance"))

    def _is_done(self, at: int) -> bool:
        """It is not spoken, denied, only wished or another's deed."""
        place = self._places.get(id(self._tokens[at]))
        return place is not None and stance(*place) in ("own", "noun")
