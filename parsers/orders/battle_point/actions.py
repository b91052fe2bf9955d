"""The action that a move stands for: its target, and the weapon or skill that it uses."""

from engine.battle_point.orders import Action, Verb
from engine.names import words
from engine.orders import Cast
from parsers.orders import meanings
from parsers.orders.battle_point.verbs import BLOWS
from parsers.orders.choices import UNREAD, Choice, combine, for_gm, sure, together
from parsers.orders.clauses import FIGHTERS, Clause
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary


def action(clause: Clause, verb: str, cast: Cast, held: Token | None, last: str | None) -> Choice[Action]:
    """`held` is the weapon that the post has just put in the fighter's hand, and `last` the target before."""
    if verb == "unread":
        return UNREAD
    if verb == "gm":
        return for_gm(clause.first("usual") or clause.head or clause.tokens[0])
    if verb in ("cast", "use"):
        return _skill(clause, verb, cast, last)
    if verb in ("drag", "protect"):
        return combine(Action, verb=sure(verb), target=_aim(clause, cast, cast.allies, last))
    if verb not in BLOWS:
        return combine(Action, verb=sure(verb))
    reach = clause.first("range")
    return combine(
        Action,
        verb=sure(verb),
        using=_weapon(clause, cast, held) if verb == "attack" else sure(None),
        target=_aim(clause, cast, cast.enemies, last),
        range=sure(reach.sense if reach and verb == "attack" else None),
    )


def _aim(clause: Clause, cast: Cast, side: tuple[str, ...], last: str | None) -> Choice[str]:
    if side != cast.enemies and clause.has("him") and clause.foes and not (clause.friends or clause.has("self")):
        return Choice(side, "it is not clear who is meant")
    stated = meanings.target(clause, cast, side, last) or meanings.recalled(clause, cast, side)
    return stated or meanings.anyone(meanings.pool(side, cast))


def _weapon(clause: Clause, cast: Cast, held: Token | None) -> Choice[str | None]:
    named = clause.all("weapon", "gear")
    weapon = named[-1] if named else held
    if not weapon:
        return meanings.unknown_weapon(clause, cast) or sure(None)
    sense = clause.head.sense if clause.head else ""
    unsuited = vocabulary("battle_point").arms.get({"shoot": "slash", "slash": "shoot"}.get(sense, ""), set())
    if suited := [name for name in weapon.names if unsuited.isdisjoint(words(name))]:
        return meanings.one_of(weapon, suited)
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
