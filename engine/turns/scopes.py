"""What a fighter's orders may name, for the reader."""

from msgspec.structs import replace

from engine.orders import ANY_ENEMY, Scope, meant
from engine.turns.catalogue import Catalogue
from engine.turns.characters import Character
from engine.turns.entries import several
from engine.turns.moderator import Moderator
from engine.turns.options import WITH_A_SKILL
from engine.turns.orders import KINDS, Turn


def scope_at_start(me: Character, sides: list[list[Character]], catalogue: Catalogue) -> Scope:
    named = Scope(me=me.name, aliases=catalogue.aliases | me.nicknames, words=catalogue.words)
    return scope_in(catalogue.moderator_of(catalogue.fight_between(sides)), named)


def scope_in(moderator: Moderator, scope: Scope) -> Scope:
    fight, moves = moderator.fight, moderator.book.rules.actions
    me = fight.fighters[scope.me]
    others = [other for other in fight.fighters.values() if other is not me]
    options = [option for option in moderator.repertoire.options(me) if option.using or option.name not in KINDS]
    verbs = {name: move.like if move.like in WITH_A_SKILL else name for name, move in moves.items()}
    kinds: dict[str, str] = {verbs[name]: move.like for name, move in moves.items()}
    if moderator.repertoire.plain_attack(me):  # the reader takes "attacks" for the first of that kind
        plain = move.name if (move := moderator.book.plain_attack) else "attack"
        kinds = {plain: "attack"} | {verb: kind for verb, kind in kinds.items() if verb != plain}
    return replace(
        scope,
        allies=tuple(other.name for other in others if other.side == me.side),
        enemies=tuple(other.name for other in others if other.side != me.side),
        fallen=tuple(other.name for other in others if not other.standing),
        weapons=tuple(me.kit.weapons),
        items=tuple(name for name in me.profile.items if name in me.items and name not in me.kit.weapons),
        skills=tuple(option.name for option in options if option.move.like == "cast"),
        specials=tuple(option.name for option in options if option.move.like == "special"),
        healing=tuple(option.name for option in options if option.aim == "ally"),
        untargeted=tuple(option.name for option in options if option.targets == "all" or option.aim == "self"),
        words={word: verbs[name] for name, move in moves.items() for word in several(move.words)}
        | {name: verb for name, verb in verbs.items() if name != verb}
        | scope.words,
        actions=kinds,
        last_target=me.last_target,
        last_attacker=me.last_attacker,
    )


def aimed(tactics: Turn | None, scope: Scope) -> Turn:
    """With their targets found among those who are here."""
    return tuple(
        replace(action, target=None if action.target == ANY_ENEMY else meant(action.target, scope))
        for action in tactics or ()
    )
