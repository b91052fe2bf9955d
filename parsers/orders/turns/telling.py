"""Given that a post holds a move: the words that tell it.

A short post is the tagger's to read. In a long one most words are story, so a word counts only where the judge finds
the move, and only for what the vocabulary says that it can mean.
"""

from collections.abc import Sequence

import numpy as np

from parsers.orders.marks import Roles
from parsers.orders.tagger import Array, tagger
from parsers.orders.tokens import Token
from parsers.orders.turns.judge import Verdicts
from parsers.orders.turns.moves import HEADS, LONG, MAIN
from parsers.orders.turns.repertoire import ACTING, BLOWS, role_of
from parsers.orders.turns.weapons import suits

_SURE, _CLEAR, _FAINT = 0.8, 0.45, 0.1
_HINT = 0.02  # where the tagger sees no action at all, the vocabulary chooses
_OUT_OF_PLACE = 3.5  # how far below the best passage another is taken for story
_SHOWN_BY = {"cast": {"skill", "special", "heal"}, "use": {"item", "cure"}, "end": {"handover", "over", "turn"}}
_NOT_IN_USE = ("not", "stowed", "think")
_AROUND = 3  # words


class Telling:
    def __init__(self, tokens: Sequence[Token], odds: Array, verdicts: Verdicts) -> None:
        self._tokens, self._odds, self._roles = tokens, odds, tagger("turns").roles
        self._is_long = len(tokens) > LONG or any(token.kind == "dice" for token in tokens)
        self._has_damage = any(token.is_a("dice", "damage") and token.aside != "minor" for token in tokens)
        self._has_main = any(token.aside == "main" for token in tokens)
        self._limbs = {token.sense for token in tokens if token.kind == "limb"}
        best = max(score for _, score in verdicts)
        by_word = {id(token): best - score for passage, score in verdicts for token in passage}
        self._below = np.array([by_word.get(id(token), np.inf) for token in tokens])

    def roles(self) -> Roles:
        actions = self._actions()
        roles = self._details(actions) | actions
        return self._with_power(roles | self._weapon(roles))

    def _actions(self) -> Roles:
        """The likeliest action counts however faint. Any other must be clear."""
        allowed = [[role in HEADS and self._may_mean(token, role) for role in self._roles] for token in self._tokens]
        hinted = [[_HINT * (role == role_of(token)) for role in self._roles] for token in self._tokens]
        odds = (self._odds + hinted) * allowed
        acting = odds.sum(axis=1)
        acting[[self._has_main and token.aside == "minor" for token in self._tokens]] = 0  # "Swift: draw and aim"
        roles = [self._roles[role] for role in odds.argmax(axis=1)]
        ends = {at: "end" for at in np.flatnonzero(acting >= _CLEAR).tolist() if roles[at] == "end"}
        acting[[role == "end" for role in roles]] = 0
        return {at: roles[at] for at in self._clear(acting) or self._likeliest(acting, bool(ends))} | ends

    def _clear(self, acting: Array) -> list[int]:
        clear = [at for at in np.flatnonzero(acting >= _CLEAR).tolist() if self._is_in_place(at)]
        if any(self._tokens[at].aside == "main" for at in clear):  # then the other asides are only its dice
            clear = [at for at in clear if self._tokens[at].aside != "aside"]
        return [at for at in clear if acting[at] >= _SURE or self._tokens[at].kind in ACTING] or clear

    def _likeliest(self, acting: Array, ends: bool) -> list[int]:
        """A short post needs no verb if it only ends the turn, or is as terse as "pistol on Jeff"."""
        at = int((acting * np.exp(-self._below)).argmax())
        is_needed = not self._below[at] if self._is_long else not (ends or self._details({}))
        return [at] if acting[at] >= _FAINT or is_needed or (self._is_long and not ends) else []

    def _details(self, actions: Roles) -> Roles:
        likeliest = enumerate(self._roles[role] for role in self._odds.argmax(axis=1))
        return {at: role for at, role in likeliest if role and role not in HEADS and self._belongs(at, role, actions)}

    def _belongs(self, at: int, role: str, actions: Roles) -> bool:
        """A target or weapon may be named anywhere. A count, a range or a correction stands by its action."""
        token = self._tokens[at]
        if role == "with":
            return self._may_strike(at, actions)
        if not self._is_long:
            return True
        if role == "target":
            is_a_bystander = token.kind == "ally" and {*actions.values()} <= {*BLOWS}
            is_an_adjective = token.kind == "word" and any(each.names for each in self._tokens[at + 1 : at + 2])
            return not (is_a_bystander or is_an_adjective)
        is_a_bonus = role == "times" and self._tokens[at - 1].kind == "plus"
        return not is_a_bonus and token.aside != "minor" and self._below[at] in self._below[[*actions]]

    def _weapon(self, roles: Roles) -> Roles:
        """A weapon is often named sentences away from its blow, so the likeliest one counts even if it is faint."""
        blows = [self._tokens[at] for at, role in roles.items() if role == "attack"]
        odds = self._odds[:, self._roles.index("with")]
        named = [at for at, token in enumerate(self._tokens) if token.kind == "weapon" and not token.spoken]
        if not blows or any(roles.get(at) == "with" for at in named):
            return {}
        held = [at for at in named if odds[at] >= _FAINT or (self._is_long and self._is_in_use(at, blows))]
        held = [at for at in held if self._may_strike(at, roles)]
        return {max(held, key=lambda at: np.log(odds[at] + _FAINT) - self._below[at] / 2): "with"} if held else {}

    def _with_power(self, roles: Roles) -> Roles:
        """In "hurled a Flare at Moss", the blow is the power that is named in the summary or where the move is told."""
        blows = [at for at, role in roles.items() if role in BLOWS]
        if not self._is_long or "cast" in roles.values() or len(blows) != 1:
            return roles
        summary = "main" if self._has_main else "aside"
        end = blows[0] + 2 * _AROUND if self._tokens[blows[0]].aside else None  # what follows is the blow's arithmetic
        in_the_summary = [at for at, token in enumerate(self._tokens[:end]) if token.aside == summary]
        in_the_story = [at for at, token in enumerate(self._tokens) if not (self._below[at] or token.aside)]
        for told in (in_the_summary, in_the_story):
            if any(self._tokens[at].kind == "weapon" for at in told):
                break
            if powers := [at for at in told if self._tokens[at].kind == "skill" and self._is_named_in_full(at)]:
                return {at: role for at, role in roles.items() if role not in (*BLOWS, "with")} | {powers[0]: "cast"}
        return roles

    def _is_named_in_full(self, at: int) -> bool:
        token = self._tokens[at]
        return token.sense != "part" and (token.text.istitle() or " " in token.text)

    def _may_strike(self, at: int, actions: Roles) -> bool:
        """A pistol in another sentence is not what "slashes"."""
        weapon, blows = self._tokens[at], [place for place, role in actions.items() if role == "attack"]
        fits = (self._below[at] == self._below[blow] or suits(weapon.names[0], self._tokens[blow]) for blow in blows)
        return not (weapon.names and blows) or any(fits)

    def _is_in_use(self, at: int, blows: Sequence[Token]) -> bool:
        around = self._tokens[max(0, at - _AROUND) : at + _AROUND]
        is_put_away = any(token.kind in _NOT_IN_USE or token.is_a("light", "stow") for token in around)
        weapon = self._tokens[at]
        return not is_put_away and weapon.aside != "minor" and all(suits(weapon.names[0], blow) for blow in blows)

    def _is_in_place(self, at: int) -> bool:
        return not self._is_long or bool(self._below[at] < _OUT_OF_PLACE)

    def _may_mean(self, token: Token, role: str) -> bool:
        if not self._is_long:
            return True
        if (self._has_damage or token.word == "def") and role not in (*MAIN, "end"):  # "-2 def" is a modifier
            return False
        if role == "attack":
            return token.kind not in ("again", "range", "skill") and (token.kind != "verb" or role_of(token) in BLOWS)
        if token.is_a("skill", "part") and not token.text.istitle():
            return False  # "lightning" is seldom Force Lightning
        if role in self._limbs:  # "buries his fist"
            return True
        return not {token.kind, token.also, token.sense}.isdisjoint({role, *_SHOWN_BY.get(role, ())})
