"""Whom and what a clause means. Where that is in doubt, a choice keeps every candidate, to offer to the player."""

from collections.abc import Callable, Iterable, Sequence
from itertools import dropwhile, islice, product, takewhile
from typing import Any, Generic, Never, TypeVar

from msgspec import Struct
from rapidfuzz.distance import OSA

from engine.names import either, fold, matches, words
from engine.orders import Cast
from parsers.orders.clauses import UNKNOWN, Clause
from parsers.orders.tokens import Token, join

T = TypeVar("T", covariant=True)
MOST_OPTIONS = 6
_BEFORE_AN_OBJECT = ("det", "my", "prep", "to", "colon", "dash", "filler", "skill", "special", "times", "other")


class Choice(Struct, Generic[T], frozen=True):
    options: tuple[T, ...]
    problem: str = ""  # empty if the one option is sure
    for_gm: bool = False


UNREAD: Choice[Never] = Choice((), "it holds no action that can be read")
EITHER = "it offers a choice, and only you can make it"


def sure(value: T) -> Choice[T]:  # type: ignore[misc]
    return Choice((value,))


def together(parts: Sequence[Choice[T]]) -> Choice[tuple[T, ...]]:
    """Every way to pick one option of each part, in doubt if any part is."""
    options = islice(product(*(part.options for part in parts)), MOST_OPTIONS)
    doubt = next((part for part in parts if part.problem), Choice(()))
    return Choice(tuple(options), doubt.problem, doubt.for_gm)


def combine(build: Callable[..., T], **parts: Choice[object]) -> Choice[T]:
    picks = together(list(parts.values()))
    options = tuple(build(**dict(zip(parts, pick, strict=True))) for pick in picks.options)
    return Choice(options, picks.problem, picks.for_gm)


def doubted(choices: Iterable[Choice[T]], problem: str) -> Choice[T]:
    options = dict.fromkeys(option for choice in choices for option in choice.options)
    return Choice(tuple(options)[:MOST_OPTIONS], problem)


def for_gm(what: Token) -> Choice[Any]:
    return Choice((), f'the rules have no move for "{what.text}", so the GM decides', for_gm=True)


def standing(names: Iterable[str], cast: Cast) -> tuple[str, ...]:
    """Those who are still up, or all if none is."""
    names = tuple(names)
    return tuple(name for name in names if name not in cast.fallen) or names


def one_of(token: Token, names: Sequence[str]) -> Choice[str]:
    return Choice(tuple(names), f'"{token.text}" could be {either(names)}' if len(names) > 1 else "")


def weapon(token: Token, cast: Cast) -> Choice[str]:
    return (
        one_of(token, token.names) if token.names else Choice(cast.weapons, f'you have no weapon called "{token.text}"')
    )


def unknown_weapon(clause: Clause, cast: Cast) -> Choice[str] | None:
    """ "with his pistle" is a slip, "with his hammer" a weapon that he lacks, and "with a roar" neither."""
    means = clause.holding(*dropwhile(lambda token: token.kind != "with", clause.tokens))
    typed = means.all("word", "loose:noun")[:3]
    meant = [name for token in typed for name in resembling(token.text, cast.weapons)]
    if len(meant) == 1:
        return sure(meant[0])
    is_his = bool(typed) and means.tokens[1].kind == "my" and means.tokens.index(typed[0]) == 2
    return weapon(join(typed, "gear"), cast) if is_his else None


def thing(clause: Clause, kinds: Sequence[str], owned: Sequence[str], what: str) -> Choice[str]:
    """The item, skill or vehicle that the clause names, or the only one there is."""
    if token := clause.first(*kinds):
        return one_of(token, token.names)
    if text := unknown_object(clause):
        found = resembling(text, owned)
        return sure(found[0]) if len(found) == 1 else Choice(tuple(owned), f'you have no {what} called "{text}"')
    return sure(owned[0]) if len(owned) == 1 else Choice(tuple(owned), f"it does not say which {what}")


def resembling(text: str, names: Sequence[str]) -> list[str]:
    """Where only a name can stand, a worse slip is forgiven than in prose: "the ork", "with his pistle"."""
    typed = fold(text)
    near = {
        part
        for name in names
        for part in words(name)
        if part[:2] == typed[:2] and OSA.distance(part, typed) <= len(part) // 3
    }
    return matches(text, names) or [name for part in near for name in matches(part, names)]


def unknown_object(clause: Clause) -> str:
    """The unknown words that stand where the verb's object should."""
    rest = clause.after
    start = next((n for n, token in enumerate(rest) if token.kind not in _BEFORE_AN_OBJECT), len(rest))
    return " ".join(
        token.text
        for token in takewhile(lambda token: token.kind in UNKNOWN and token.kind != "body", rest[start : start + 4])
    )


def named(clause: Clause) -> list[Token]:
    """The fighters named in a clause, other than as its subject or as the owner of a thing used."""
    start = len(clause.before) if clause.head else 0
    found = [t for n, t in enumerate(clause.tokens) if t.kind in ("foe", "ally", "stranger") or (
        t.kind == "me" and n >= start and t.form != "owner")]  # fmt: skip
    late = [token for token in found if token in clause.after]
    return [token for token in late if token.form != "owner"] or late or found


def target(clause: Clause, cast: Cast, side: Sequence[str], last: str | None = None) -> Choice[str] | None:
    """Which of `side` the clause is aimed at, or None if it does not say. `last` was the target before."""
    pool = standing(side, cast) if side == cast.enemies else tuple(side)
    tokens = named(clause)
    if fitting := [token for token in tokens if set(token.names) & set(side)]:
        return _among(fitting, clause, cast, side, last)
    if tokens and not (tokens[0].form == "owner" and clause.has("him")):
        token = tokens[0]
        problem = f"{token.names[0]} cannot be the target of that" if token.names else _nobody(token.text)
        if set(token.names) & set(cast.allies):
            problem = f"{token.names[0]} is on your side"
        return Choice(pool, problem)
    if clause.has("self"):
        return sure(cast.me) if cast.me in side else Choice(pool, "you cannot be the target of that")
    if clause.has("other") and len(others := [name for name in pool if name != (last or _spoken_of(clause))]) == 1:
        return sure(others[0])
    if clause.has("again", "same") and not (last or clause.foes or clause.has("him")):
        return None
    if clause.has("him", "again", "same") or (clause.has("it") and not clause.has("weapon", "prep")):
        meant = recalled(clause, cast, side) or anyone(pool)
        return (
            sure(last)
            if last and last in meant.options and len(clause.foes) == 1 and clause.foes[0].sense == "part"
            else meant
        )
    if clause.has("vague", "other", "anyone"):
        return anyone(pool)
    if (text := unknown_object(clause)) and not (
        clause.has("skill") and text.islower() and not clause.has("prep", "det")
    ):
        found = resembling(text, side)
        return sure(found[0]) if len(found) == 1 else Choice(tuple(found) or pool, _nobody(text))
    return None


def recalled(clause: Clause, cast: Cast, side: Sequence[str]) -> Choice[str] | None:
    """Whoever of `side` was last spoken of."""
    tokens = clause.foes if side == cast.enemies else clause.friends
    if not tokens:
        return None
    names = standing(dict.fromkeys(name for token in tokens for name in token.names if name in side), cast)
    return sure(names[0]) if len(names) == 1 else Choice(names or tuple(side), "it is not clear who is meant")


def anyone(pool: Sequence[str]) -> Choice[str]:
    return sure(pool[0]) if len(pool) == 1 else Choice(tuple(pool), "it does not say who the target is")


def _among(tokens: list[Token], clause: Clause, cast: Cast, side: Sequence[str], last: str | None) -> Choice[str]:
    groups = [standing((name for name in token.names if name in side), cast) for token in tokens]
    names = tuple(dict.fromkeys(name for group in groups for name in group))
    if clause.has("other") and last in names and len(names) > 1:
        names = tuple(name for name in names if name != last)
    elif clause.has("same") and last in names:
        names = (str(last),)
    if len(tokens) > 1 and len(names) > 1:
        return Choice(names, f"it names more than one target: {either(names)}")
    return one_of(tokens[0], names)


def _spoken_of(clause: Clause) -> str | None:
    return next((name for token in clause.foes for name in token.names), None)


def _nobody(text: str) -> str:
    return f'nobody in this battle is called "{text}"'
