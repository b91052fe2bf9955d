"""Whom and what a clause means: its target, and the weapon, item or skill that it uses."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile, takewhile

from rapidfuzz.distance import OSA

from engine.names import either, fold, matches, words
from engine.orders import Cast
from parsers.orders.choices import Choice, sure
from parsers.orders.clauses import FIGHTERS, UNKNOWN, Clause
from parsers.orders.tokens import Token, join

_BEFORE_AN_OBJECT = ("det", "my", "prep", "to", "colon", "dash", "filler", "skill", "special", "times", "other")


def target(clause: Clause, cast: Cast, side: Sequence[str], last: str | None) -> Choice[str] | None:
    """Which of `side` the clause is aimed at, or None if it does not say. `last` was the target before."""
    tokens, able = named(clause), pool(side, cast)
    if fitting := [token for token in tokens if set(token.names) & set(side)]:
        return _among(fitting, clause, cast, side, last)
    if tokens and not (tokens[0].form == "owner" and clause.has("him")):
        return Choice(able, _unfit(tokens[0], cast))
    if clause.has("self"):
        return sure(cast.me) if cast.me in side else Choice(able, "you cannot be the target of that")
    if clause.has("other"):
        spoken_of = [last] if last else [name for token in clause.foes for name in token.names]
        return anyone([name for name in able if name not in spoken_of] or able)
    points_back = clause.has("again", "same") and bool(last or clause.foes)
    if points_back or clause.has("him") or (clause.has("it") and not clause.has("weapon", "prep")):
        meant = recalled(clause, cast, side) or anyone(able)
        settled = len(clause.foes) == 1 and clause.foes[0].sense == "part"  # "the other goblin", then "him"
        return sure(last) if last and settled and last in meant.options else meant
    if clause.has("vague", "anyone"):
        return anyone([name for name in able if name != cast.me] if clause.has("anyone") else able)
    text = unknown_object(clause)
    if not text or (text.islower() and clause.has("skill") and not clause.has("prep", "det")):  # "Combust erupts"
        return None
    found = _resembling(text, side)
    return sure(found[0]) if len(found) == 1 else Choice(tuple(found) or able, _nobody(text))


def named(clause: Clause) -> list[Token]:
    """The fighters that a clause names, and of those the likeliest to be its object."""
    late = [
        token
        for token in clause.holding(*clause.after).all(*FIGHTERS, "me")
        if (token.kind, token.form) != ("me", "owner")
    ]
    return [token for token in late if token.form != "owner"] or late or clause.all(*FIGHTERS)


def recalled(clause: Clause, cast: Cast, side: Sequence[str]) -> Choice[str] | None:
    """Whoever of `side` was last spoken of."""
    tokens = clause.foes if side == cast.enemies else clause.friends
    if not tokens:
        return None
    names = _standing(dict.fromkeys(name for token in tokens for name in token.names if name in side), cast)
    return sure(names[0]) if len(names) == 1 else Choice(names or tuple(side), "it is not clear who is meant")


def pool(side: Sequence[str], cast: Cast) -> tuple[str, ...]:
    """Nobody strikes the fallen, but a fallen friend may be helped."""
    return _standing(side, cast) if side == cast.enemies else tuple(side)


def anyone(names: Sequence[str]) -> Choice[str]:
    return sure(names[0]) if len(names) == 1 else Choice(tuple(names), "it does not say who the target is")


def one_of(token: Token, names: Sequence[str]) -> Choice[str]:
    return Choice(tuple(names), f'"{token.text}" could be {either(names)}' if len(names) > 1 else "")


def thing(clause: Clause, kinds: Sequence[str], owned: Sequence[str], what: str) -> Choice[str]:
    """The item, skill or vehicle that the clause names, or the only one there is."""
    if token := clause.first(*kinds):
        return one_of(token, token.names)
    if text := unknown_object(clause):
        found = _resembling(text, owned)
        return sure(found[0]) if len(found) == 1 else Choice(tuple(owned), f'you have no {what} called "{text}"')
    return sure(owned[0]) if len(owned) == 1 else Choice(tuple(owned), f"it does not say which {what}")


def weapon(token: Token, cast: Cast) -> Choice[str]:
    if token.names:
        return one_of(token, token.names)
    return Choice(cast.weapons, f'you have no weapon called "{token.text}"')


def unknown_weapon(clause: Clause, cast: Cast) -> Choice[str] | None:
    """Of "with his pistle", "with his hammer" and "with a roar", one is a slip, one a weapon he lacks, one neither."""
    means = clause.holding(*dropwhile(lambda token: token.kind != "with", clause.tokens))
    typed = means.all("word", "loose:noun")[:3]
    meant = [name for token in typed for name in _resembling(token.text, cast.weapons)]
    if len(meant) == 1:
        return sure(meant[0])
    is_his = bool(typed) and means.tokens[1].kind == "my" and means.tokens.index(typed[0]) == 2
    return weapon(join(typed, "gear"), cast) if is_his else None


def unknown_object(clause: Clause) -> str:
    """The unknown words that stand where the verb's object should."""
    rest = list(dropwhile(lambda token: token.kind in _BEFORE_AN_OBJECT, clause.after))
    unknown = takewhile(lambda token: token.kind in UNKNOWN and token.kind != "body", rest[:4])
    return " ".join(token.text for token in unknown)


def _resembling(text: str, names: Sequence[str]) -> list[str]:
    """Where only a name can stand, a worse slip is forgiven than in prose: "the ork", "with his pistle"."""
    typed = fold(text)
    alike = {part for name in names for part in words(name) if part[:2] == typed[:2]}
    near = sorted(part for part in alike if OSA.distance(part, typed) <= len(part) // 3)
    return matches(text, names) or [name for part in near for name in matches(part, names)]


def _among(tokens: list[Token], clause: Clause, cast: Cast, side: Sequence[str], last: str | None) -> Choice[str]:
    groups = [_standing((name for name in token.names if name in side), cast) for token in tokens]
    names = tuple(dict.fromkeys(name for group in groups for name in group))
    if last and last in names and len(names) > 1 and clause.has("other", "same"):
        names = tuple(name for name in names if (name == last) == clause.has("same"))
    if len(tokens) > 1 and len(names) > 1:
        return Choice(names, f"it names more than one target: {either(names)}")
    return one_of(tokens[0], names)


def _standing(names: Iterable[str], cast: Cast) -> tuple[str, ...]:
    """Those who are still up, or all if none is."""
    names = tuple(names)
    return tuple(name for name in names if name not in cast.fallen) or names


def _unfit(token: Token, cast: Cast) -> str:
    if not token.names:
        return _nobody(token.text)
    name = token.names[0]
    return f"{name} is on your side" if name in cast.allies else f"{name} cannot be the target of that"


def _nobody(text: str) -> str:
    return f'nobody in this battle is called "{text}"'
