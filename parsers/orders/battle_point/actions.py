"""What one clause of a turn tells a fighter to do."""

from engine.battle_point.orders import Action, Verb
from engine.names import words
from engine.orders import Cast
from parsers.orders import meanings
from parsers.orders.choices import UNREAD, Choice, combine, for_gm, sure, together
from parsers.orders.clauses import FIGHTERS, Clause
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

BLOWS = ("attack", "punch", "kick")
_ARMED = ("attack", "shoot", "slash")
_AIMED = ("foe", "him", "stranger", "anyone", "other")
_FORCEFUL = ("light.use", "light.land", "light.throw", "light.rush")
_TO_SAFETY = {"out", "away", "safety", "outta", "off", "clear"}


def verb_of(clause: Clause) -> str | None:
    """The verb of the rules that the clause means, if it means any. A skill or a special is "cast"."""
    head = clause.head
    if not head:
        return _verbless(clause)
    if head.kind in ("skill", "item") or (clause.has("skill") and head.sense in (*_ARMED, "heal")):
        return ("cast" if clause.has("skill") else "use") if _is_used(clause) else None
    if _hits_scenery(clause, head):
        return None
    limb = clause.first("limb")
    if limb and clause.has(*_AIMED) and not clause.has("weapon") and (head.sense in _ARMED or clause.has(*_FORCEFUL)):
        return limb.sense
    if head.kind == "light":
        return _light_verb(clause, head)
    if head.sense in ("defend", "protect"):
        return _defence(clause, head)
    if head.sense in ("flee", "yield") and _has_an_object(clause):
        return None
    if head.kind == "loose" and not _is_aimed(clause, head):
        return None
    return "attack" if head.sense in _ARMED else "cast" if head.sense == "heal" else head.sense


def is_unread(clause: Clause) -> bool:
    """It does something to an enemy in words that are not known, and must not be dropped in silence."""
    if clause.has("gesture", "glance", "think", "light.ready", "light.stow") or not clause.has("foe"):
        return False
    if clause.has("be") and not (clause.has("with") and clause.has("me", "i")):
        return False
    if clause.has("light.rush", "light.throw"):
        return not clause.has("self")
    if (
        clause.has("light.land")
        and clause.has("my")
        and clause.has("prep")
        and clause.has("word", "body", "loose:noun")
    ):
        return True  # "drives his knee into Jeff"
    if clause.has("word") and clause.has("weapon", "limb"):
        return not clause.has("light") or clause.has("with")
    kinds = [token.kind for token in clause.without("filler", "det").tokens]
    if kinds[:3] not in (["me", "word", "foe"], ["i", "word", "foe"]) or clause.has("foe:owner", "to"):
        return False
    return not clause.all("word")[0].word.endswith("ed")


def _verbless(clause: Clause) -> str | None:
    """As in "Pistol on Jeff", "special on Jeff"."""
    if clause.has("foe") and clause.has("special") and (clause.is_fragment or clause.has("with")):
        return "cast"
    if not clause.has("foe") or not clause.is_fragment:
        return None
    return "attack" if clause.has("weapon") and not clause.has("me", "my", "he", "i", "with") else None


def _is_used(clause: Clause) -> bool:
    """A skill or an item is named as something done, and not only spoken of."""
    if clause.has(*FIGHTERS, "him", "self", "light.use", "light.cast", "light.throw", "skill:s"):
        return True
    if (
        clause.foes and (clause.has("to") or clause.tokens[0].kind == "skill") and not clause.has("be")
    ) or meanings.unknown_object(clause).istitle():
        return True
    return not (clause.unknown or clause.has("be") or (clause.has("special") and clause.has("colon")))


def _light_verb(clause: Clause, head: Token) -> str | None:
    if clause.has("special") and clause.has("light.use", "light.cast", "light.do"):
        return "cast"
    if clause.has("usual"):
        return "gm"
    if head.sense == "use" and (clause.has("cure") or meanings.unknown_object(clause).istitle()):
        return "use" if clause.has("cure") else "cast"
    if head.sense != "ready" and clause.has(*_FORCEFUL):
        if clause.has("gear") or (clause.has("weapon", "ammo") and clause.has(*_AIMED)):
            return "attack"
        return (
            "use" if head.sense == "use" and clause.has(*FIGHTERS, "self") and meanings.unknown_object(clause) else None
        )
    aimed = clause.has(*FIGHTERS, "self") or head.word.startswith("cast")
    return "cast" if head.sense == "cast" and aimed and meanings.unknown_object(clause) else None


def _defence(clause: Clause, head: Token) -> str | None:
    named = head.kind == "verb" and (clause.has("foe") or meanings.unknown_object(clause).istitle())
    if clause.has("ally") or (head.sense == "protect" and (named or clause.has("him", "anyone", "stranger"))):
        return "protect"
    plainly = head.kind == "verb" and head.sense == "defend"
    against = bool(clause.after) and clause.after[0].word == "against"
    return "defend" if plainly or against or (_is_bare(clause) and not clause.unknown) else None


def _hits_scenery(clause: Clause, head: Token) -> bool:
    """As in "kicks the door", but not "shoots through the door at Jeff"."""
    first = clause.holding(*clause.after).first("scenery", "foe", "ally", "him", "weapon", "self")
    if not first or first.kind != "scenery" or head.sense in ("defend", "end", "flee"):
        return False
    return not (clause.after[0].word in ("through", "across", "over", "from", "past") and clause.has("foe"))


def _has_an_object(clause: Clause) -> bool:
    """As in "escapes Jeff's grip" and "gives up on talking", but not "flees the battle"."""
    objects = clause.holding(*clause.after).all("word", "scenery", "weapon", "foe:owner", "think")
    return bool(objects) and objects[-1].word not in ("battle", "fight", "scene", "field", "room", "exit", "door")


def _is_bare(clause: Clause) -> bool:
    return all(token.kind in ("filler", "self", "instead", "again", "stat", "also") for token in clause.after)


def _is_aimed(clause: Clause, head: Token) -> bool:
    """A loose verb counts when it has the object that the move needs."""
    later = {token.word for token in clause.after}
    direct = next((token.kind for token in clause.after if token.kind not in ("det", "my", "filler")), None)
    if head.sense == "drag":
        return (
            clause.has(*FIGHTERS, "him", "anyone")
            if head.word.startswith("drag")
            else (clause.has("ally", "him") and not later.isdisjoint(_TO_SAFETY))
        )
    if head.sense in ("end", "flee"):
        return (
            _is_bare(clause) and not clause.has("word", "be", "det") and later.isdisjoint(("up", "out", "back", "down"))
        )
    if head.sense == "gm":
        return direct in ("foe", "him")
    if direct in ("word", "mention", "body") and not meanings.unknown_object(clause).istitle():
        return clause.has("foe") and clause.has("weapon", "ammo", "prep")
    if clause.has(*_AIMED, "ally", "person", "weapon", "range", "times"):
        return True
    return head.sense in _ARMED and (
        meanings.unknown_object(clause).istitle() or (_is_bare(clause) and not clause.unknown)
    )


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
