"""The action that a move stands for: its target, and the weapon or skill that it uses."""

from engine.battle_point.orders import Action, Verb
from engine.orders import Cast
from parsers.orders import meanings
from parsers.orders.battle_point.moves import Move
from parsers.orders.battle_point.verbs import BLOWS, suited
from parsers.orders.choices import EITHER, UNREAD, Choice, combine, doubted, for_gm, sure, together
from parsers.orders.clauses import FIGHTERS, Clause


def action(move: Move, cast: Cast, last: str | None) -> Choice[Action]:
    """`last` is the target of the action before."""
    choice, vague = _stated(move, cast, last), move.clause.first("vague")
    if move.rival:
        return doubted([choice, action(move.rival, cast, last)], EITHER)
    doubt = move.doubt or (vague and f'"{vague.text}" is not exact enough')
    return doubted([choice], doubt) if doubt else choice


def _stated(move: Move, cast: Cast, last: str | None) -> Choice[Action]:
    clause, verb = move.clause, sure(move.verb)
    match move.verb:
        case "unread":
            return UNREAD
        case "gm":
            return for_gm(clause.first("usual") or clause.head or clause.tokens[0])
        case "cast" | "use":
            return _skill(clause, move.verb, cast, last)
        case "drag" | "protect" | "punch" | "kick":
            side = cast.enemies if move.verb in BLOWS else cast.allies
            return combine(Action, verb=verb, target=_aim(clause, cast, side, last))
        case "attack":
            reach = sure(stated.sense if (stated := clause.first("range")) else None)
            using, target = _weapon(move, cast), _aim(clause, cast, cast.enemies, last)
            return combine(Action, verb=verb, using=using, target=target, range=reach)
    return combine(Action, verb=verb)


def _aim(clause: Clause, cast: Cast, side: tuple[str, ...], last: str | None) -> Choice[str]:
    if side != cast.enemies and clause.has("him") and clause.foes and not (clause.friends or clause.has("self")):
        return Choice(side, "it is not clear who is meant")
    stated = meanings.target(clause, cast, side, last) or meanings.recalled(clause, cast, side)
    return stated or meanings.anyone(meanings.pool(side, cast))


def _weapon(move: Move, cast: Cast) -> Choice[str | None]:
    named = move.clause.all("weapon", "gear")
    weapon = named[-1] if named else move.held
    if not weapon:
        return meanings.unknown_weapon(move.clause, cast) or sure(None)
    if names := suited(weapon, move.clause):
        return meanings.one_of(weapon, names)
    return meanings.weapon(weapon, cast) if named or not weapon.names else sure(None)


def _skill(clause: Clause, verb: str, cast: Cast, last: str | None) -> Choice[Action]:
    means = meanings.thing(clause, ("item",), cast.items, "item") if verb == "use" else _which_skill(clause, cast)
    name = means.options[0] if len(means.options) == 1 else None
    friendly = name in cast.healing or (verb == "use" and not clause.has("foe"))
    side = (*cast.allies, cast.me) if friendly else cast.enemies
    named = [token for token in meanings.named(clause) if set(token.names) & set(side)]
    names = list(dict.fromkeys(token.names for token in named + clause.all("self")))
    if len(names) > 1:
        targets = together([meanings.one_of(named[0], each or (cast.me,)) for each in names])
    elif friendly and not named and any(token.word == "up" for token in clause.after) and not clause.has("him"):
        targets = sure((cast.me,))  # "Bob heals up"
    elif (verb == "use" or name in cast.untargeted) and not (named or clause.has(*FIGHTERS, "self", "him")):
        targets = sure(())
    else:
        targets = together([_aim(clause, cast, side, last)])

    def build(using: str, targets: tuple[str, ...]) -> Action:
        kind: Verb = "use" if verb == "use" else "special" if using in cast.specials else "cast"
        return Action(kind, next(iter(targets), None), using, others=targets[1:])

    return combine(build, using=means, targets=targets)


def _which_skill(clause: Clause, cast: Cast) -> Choice[str]:
    """For a fighter who has only one, "his special" is enough."""
    owned = cast.skills + cast.specials
    if clause.has("verb.heal"):
        return meanings.thing(clause.only("skill"), ("skill",), cast.healing, "healing skill")
    if special := clause.first("special"):
        owned = cast.specials if "special" in special.word else cast.skills
    return meanings.thing(clause, ("skill",), owned, "skill")
