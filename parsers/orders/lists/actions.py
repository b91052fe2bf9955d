"""What one entry of a battle list tells a fighter to do."""

import re
from typing import get_args

from engine.anime_wars.orders import STRONGEST, WEAKEST, Action, Feat, Verb
from parsers.orders.choices import UNREAD, Choice, combine, sure, together
from parsers.orders.marks import Mark, Marks
from parsers.orders.meanings import Meanings

VERBS = (*get_args(Verb), "punch")
AIMED = ("attack", "punch", "ram", "feint", "intimidate", "aid", "guard", "cast", "use")
RIDES = ("board", "disembark", "transform")
FEATS = {
    "fp-damage": "damage", "fp-check": "check", "fp-eva": "evasion", "fp-hp": "hp", "fp-pp": "pp", "fp-none": None,
}  # fmt: skip
NO_BONUS = "it does not say whether the bonus is to accuracy or to evasion"
_OPENS_UP = re.compile(r"\bopen(?:s|ed|ing)? up with (?:[\w']+ ){0,2}$", re.I)


def action(entry: Marks, meanings: Meanings, like: Action, focus: Mark | None = None) -> Choice[Action]:
    """What the entry leaves unsaid is as in `like`. `focus` names the enemy of a whole list."""
    head, casts = entry.first(*VERBS), entry.numbers("casts")
    verb = head.role if head else like.verb
    if verb == "equip" and head and _opens_fire(head):
        verb = "attack"
    if (entry.has("target") and verb not in AIMED) or (entry.has("dual") and verb == "equip"):
        return UNREAD
    style = _style(entry, like) if verb in ("attack", "punch") else None
    using = _using(entry, verb, meanings) or sure(like.using)
    keeps_target = like.target and not entry.has("target")
    return combine(
        Action,
        verb=sure("attack" if verb == "punch" else verb),
        using=sure(()) if style else using,
        target=sure(like.target) if keeps_target else _target(entry, verb, using, meanings, focus),
        feat=_feat(entry, meanings) or sure(like.feat),
        bonus=_bonus(entry, like) if verb in ("aid", "lead") else sure(None),
        style=sure(style),
        casts=sure(max(1, *casts) if casts and verb == "cast" else like.casts),
    )


def ranked(target: Mark) -> str | None:
    """As in "the weakest enemy"."""
    senses = {token.sense for token in (*target.gap[-1:], *target.tokens)}
    is_named = any(token.names for token in target.tokens)  # "the weakest goblin" is one of the goblins
    return None if is_named else WEAKEST if "weakest" in senses else STRONGEST if "strongest" in senses else None


def _style(entry: Marks, like: Action) -> str | None:
    if entry.has("punch", "unarmed"):
        return "unarmed"
    return "two weapons" if entry.has("dual") else None if entry.has("with") else like.style


def _opens_fire(head: Mark) -> bool:
    """A weapon alone is taken for one to equip, but "opened up with the machine gun" fires it."""
    token = head.token
    return token.kind == "weapon" and bool(_OPENS_UP.search(token.line, 0, token.start))


def _using(entry: Marks, verb: str, meanings: Meanings) -> Choice[tuple[str, ...]] | None:
    scope = meanings.scope
    owned, what = {
        "attack": (scope.weapons, "weapon"),
        "equip": (scope.weapons + scope.items, "item"),
        "use": (scope.items, "item"),
        "cast": (scope.skills + scope.specials, "skill"),
    }.get(verb, (scope.vehicles, "vehicle"))
    as_verbs = [mark for mark in entry.all("attack") if mark.token.kind == "weapon"]  # "missile pod at the orc"
    if marks := entry.all("equip", "use", "cast", "with") or as_verbs:
        named = together([meanings.thing(mark, owned, what) for mark in marks])
        return sure(()) if verb == "ram" and not named.problem else named
    if verb == "board":
        return Choice(tuple((name,) for name in owned), "" if len(owned) == 1 else "it does not say which vehicle")
    return None


def _target(
    entry: Marks, verb: str, using: Choice[tuple[str, ...]], meanings: Meanings, focus: Mark | None
) -> Choice[str | None]:
    scope, stated = meanings.scope, entry.first("target")
    means = {name for option in using.options for name in option}
    if verb in AIMED and (named := stated or focus) and (rank := ranked(named)):
        return sure(rank)
    if verb in ("aid", "guard"):
        return meanings.fighter(stated, scope.allies) if stated else meanings.anyone(scope.allies)
    if verb not in AIMED or verb == "use" or means & {*scope.healing, *scope.untargeted}:
        return meanings.fighter(stated, meanings.side_for(means, stated)) if stated else sure(None)
    if stated := stated or focus:
        return meanings.fighter(stated, scope.enemies)
    if entry.has("again") and meanings.last in scope.enemies:
        return sure(meanings.last)
    return sure(None) if verb in ("attack", "punch", "ram") else meanings.named_next(entry[-1], scope.enemies)


def _feat(entry: Marks, meanings: Meanings) -> Choice[str | None] | None:
    if purpose := entry.first(*FEATS):
        choice = sure(FEATS[purpose.role])
        return (
            choice if entry.has("fp") or "feat" in meanings.kinds else Choice(choice.options, "it names no Feat Point")
        )
    return Choice(get_args(Feat), "it does not say what the Feat Point is for") if entry.has("fp") else None


def _bonus(entry: Marks, like: Action) -> Choice[str]:
    named = entry.first("acc", "eva")
    bonus = named.role if named else like.bonus
    return sure(bonus) if bonus else Choice(("acc", "eva"), NO_BONUS)
