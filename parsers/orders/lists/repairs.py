"""Gives a role to words that must never be passed over: all of a test, and an attack's weapon and target."""

from collections.abc import Sequence
from itertools import takewhile

from engine.names import fold
from engine.orders import Scope
from parsers.orders.lists.actions import VERBS
from parsers.orders.marks import Roles
from parsers.orders.tokens import Token

_ENDS = ("line", "stop", "query", "comma", "colon", "then", "break", "dash", "open", "close", "but", "if")
_SHORT_TESTS = ("under", "atmost", "down")
_BEYOND_THEM = ("hull", "above", "over", "more", "higher", "greater", "least", "fp", "any", "every", "both", "all")
_LONGEST_TEST = 24  # tokens


def repaired(tokens: Sequence[Token], roles: Roles, scope: Scope) -> Roles:
    """A test that says more than one short test can is marked as a whole, by its "if"."""
    roles = dict(roles)
    for at, token in enumerate(tokens):
        if token.spoken:
            continue
        if token.kind == "if" and _says_more(tokens, test := test_places(at, tokens, roles), roles, scope):
            roles = {place: role for place, role in roles.items() if place not in test} | {at: "if"}
        elif token.kind in ("weapon", "gear") and at not in roles and _is_attacked_with(at, tokens, roles):
            roles[at] = "with"
        elif token.kind == "weapon" and roles.get(at) == "equip" and (verb := _wielding(at, tokens, roles)):
            roles |= {verb: "attack", at: "with"}
        elif token.kind in ("him", "it") and at not in roles and _is_struck_at(at, tokens, roles):
            roles[at] = "target"
        elif token.word == "one" and roles.get(at) == "target" and tokens[at - 1].kind == "word":
            roles[at - 1] = "target"  # "the ugly one" is not Goblin 1
    return roles


def test_places(at: int, tokens: Sequence[Token], roles: Roles) -> range:
    """From its "if" to a pause, or to the action."""

    def goes_on(n: int) -> bool:
        is_owned = tokens[n].kind == "item" and {"have", "has"} & {token.word for token in tokens[max(at, n - 2) : n]}
        is_joined = tokens[n].kind in ("comma", "if") and "or" in {token.kind for token in tokens[n - 1 : n + 2]}
        is_an_action = roles.get(n) in (*VERBS, "gm") and not is_owned and tokens[n - 1].kind not in ("or", "and", "be")
        return is_joined or not (tokens[n].kind in _ENDS or is_an_action)

    return range(at + 1, at + 1 + len([*takewhile(goes_on, range(at + 1, min(at + _LONGEST_TEST, len(tokens))))]))


def _says_more(tokens: Sequence[Token], test: range, roles: Roles, scope: Scope) -> bool:
    line = tokens[test.start - 1].line
    if not any(tokens[at].line is line and role in VERBS for at, role in roles.items() if at not in test):
        return False
    words = [tokens[at] for at in test]
    states = tuple(fold(name)[:5] for name in (*scope.conditions, "poison", "asleep", "stun", "paralysis"))
    if any(token.word == "hull" or (token.word.startswith(states) and not token.names) for token in words):
        return True
    is_joined = any(token.kind in ("or", "and") for token in words[:-1])
    is_beyond = any(token.word in _BEYOND_THEM for token in words) and not any(
        token.kind == "atmost" for token in words
    )
    return (is_joined or is_beyond) and any(roles.get(at) in _SHORT_TESTS for at in test)


def _is_struck_at(at: int, tokens: Sequence[Token], roles: Roles) -> bool:
    """As in "hacked at it"."""
    return roles.get(at - 2) == "attack" and tokens[at - 1].word == "at" and roles.get(at + 1) != "target"


def _wielding(at: int, tokens: Sequence[Token], roles: Roles) -> int | None:
    """Where the verb is in "shoot the pistol" and "swing my katana"."""
    verb = at - 2 if tokens[at - 1].kind in ("det", "my") else at - 1
    is_a_blow = tokens[verb].sense in ("shoot", "slash") and not tokens[verb].form
    return verb if roles.get(verb) == "attack" or (is_a_blow and verb not in roles) else None


def _is_attacked_with(at: int, tokens: Sequence[Token], roles: Roles) -> bool:
    clause = [*takewhile(lambda n: tokens[n].kind not in (*_ENDS, "not", "and"), range(at - 1, max(0, at - 10), -1))]
    said = {roles.get(n) for n in clause}
    is_after_with = any(tokens[n].kind == "with" for n in clause[:2])
    return is_after_with and "attack" in said and said.isdisjoint(("with", "dual", "unarmed", "cast"))
