"""Which verb of the rules a clause means. The weaker its own word is, the better its object has to fit."""

from itertools import takewhile

from engine.names import words
from parsers.orders.clauses import FIGHTERS, UNKNOWN, Clause
from parsers.orders.meanings import unknown_object
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

BLOWS = ("attack", "punch", "kick")
AIMED = ("foe", "him", "stranger", "anyone", "other")
MEANS = ("weapon", "gear", "ammo", "limb")
_FORCEFUL = ("light.use", "light.land", "light.throw", "light.rush")
_ARMED = ("attack", "shoot", "slash")
_AWAY = ("away", "filler.away", "prep.by", "scenery")
_PREPOSITIONS = ("prep", "with", "to", "for", "from", "of")


def verb_of(clause: Clause) -> str | None:
    """None for story. A skill or a special is "cast", and what may or may not be a move is "unread"."""
    head = clause.head
    if not head:
        return _verbless(clause)
    if (clause.has("your") and not clause.has("me", "i")) or (head.kind == "loose" and clause.has("glance")):
        return None  # "attack him with your sword", "hits Jeff with a question"
    if head.kind in ("skill", "item") or (clause.has("skill") and head.sense in (*_ARMED, "heal")):
        return ("cast" if clause.has("skill") else "use") if _is_used(clause) else None
    if head.kind == "light" or head.sense == "heal":
        return _light(clause, head)
    strong, rest = head.kind == "verb", clause.holding(*clause.after)
    thing = clause.holding(*takewhile(lambda token: token.kind not in _PREPOSITIONS, rest.tokens))  # the direct object
    match head.sense:
        case "defend" | "protect":
            return _guard(clause, head, thing)
        case "drag":
            fits = thing.has(*FIGHTERS, "him", "anyone") if strong else clause.has("ally", "him") and clause.has(*_AWAY)
            fits = fits or _is_a_name(clause)
        case "end":
            fits = strong or (_is_bare(clause) and not clause.has("be", "det", "filler.away"))
        case "flee" | "yield":
            fits = _is_bare(clause) or (strong and not rest.has(*UNKNOWN, "weapon", "foe:owner"))
        case "gm":
            fits = strong or thing.has("foe", "him") or (head.form == "noun" and clause.has("foe"))
        case _:
            return _blow(clause, head, rest, thing)
    return head.sense if fits else None


def suited(weapon: Token, clause: Clause) -> list[str]:
    """The names that the weapon may have here: nobody slashes with a pistol."""
    opposite = {"shoot": "slash", "slash": "shoot"}.get(clause.head.sense, "") if clause.head else ""
    unsuited = vocabulary("battle_point").arms.get(opposite, set())
    return [name for name in weapon.names if unsuited.isdisjoint(words(name))]


def _is_bare(clause: Clause) -> bool:
    """Nothing is said but the verb."""
    idle = ("filler", "away", "self", "instead", "again", "stat", "also", "mine", "dash")
    return all(token.kind in idle for token in clause.after) and not clause.unknown


def _is_a_name(clause: Clause) -> bool:
    return unknown_object(clause).istitle()


def _blow(clause: Clause, head: Token, rest: Clause, thing: Clause) -> str | None:
    verb = _struck_with(clause) if head.sense in _ARMED else head.sense
    if thing.has(*AIMED, "ally", "person") or _is_a_name(clause):
        return verb
    if thing.unknown and not thing.has(*MEANS):
        if not clause.has("foe"):  # "kicks the door" is story, and "kicks the ork" needs a name
            return verb if head.kind == "verb" and not clause.has("scenery") else None
        figurative = thing.has("det", "my", "scenery") and not clause.has(*MEANS, "mention")  # "kicks sand at Jeff"
        return "unread" if figurative else verb
    lifeless = clause.has("scenery") or (head.sense in ("punch", "kick") and thing.has("weapon", "gear"))
    if lifeless and not clause.has("foe", "him"):  # "fires into the air", "kicks the gun away"
        return None
    if head.kind == "verb" or rest.has(*AIMED, "ally", "person") or clause.has("weapon", "range", "times"):
        return verb
    return verb if head.sense in _ARMED and _is_bare(clause) else None


def _struck_with(clause: Clause) -> str:
    limb = clause.first("limb")
    return limb.sense if limb and not clause.has("weapon") else "attack"


def _guard(clause: Clause, head: Token, thing: Clause) -> str | None:
    strong = head.kind == "verb"
    if thing.has(*UNKNOWN, "my") and not (thing.has("ally", "anyone", "mention") or _is_a_name(clause)):
        return None  # "shields his eyes", "defends his honour"
    if clause.has("ally") or (head.sense == "protect" and not thing.has("self") and (strong or thing.has("him"))):
        return "protect"
    against = not thing.tokens and clause.has("mention", "prep.against", "weapon")  # "braces for the next blow"
    return "defend" if (strong and head.sense == "defend") or against or _is_bare(clause) else None


def _light(clause: Clause, head: Token) -> str | None:
    """The verb is in the object: "uses his special", "sinks his fist into Jeff"."""
    if head.sense == "heal" or (clause.has("special") and clause.has("light.use", "light.cast", "light.do")):
        return "cast"
    if clause.has("usual"):
        return "gm"
    if head.sense == "use" and (clause.has("cure") or _is_a_name(clause)):
        return "use" if clause.has("cure") else "cast"
    dealt = head.sense == "do" and clause.has("times") and clause.has("ammo")  # "takes two shots at Jeff"
    if dealt or (clause.has(*_FORCEFUL) and head.sense != "ready" and clause.has(*MEANS)):
        return _struck_with(clause) if clause.has(*AIMED, "gear") else None
    aimed = clause.has(*FIGHTERS, "self") or head.word.startswith("cast")
    return (
        head.sense if head.sense in ("use", "cast") and aimed and (unknown_object(clause) or clause.unknown) else None
    )


def _verbless(clause: Clause) -> str | None:
    """As in "Pistol on Jeff", "special on Jeff"."""
    if clause.has("foe") and clause.has("special") and (clause.is_fragment or clause.has("with")):
        return "cast"
    terse = clause.has("ammo") or (clause.has("weapon") and not clause.has("me", "my", "he", "i", "with"))
    return "attack" if terse and clause.is_fragment and clause.has("foe") else None


def _is_used(clause: Clause) -> bool:
    """A skill or an item is named as something done, and not only spoken of."""
    if clause.has(*FIGHTERS, "him", "self", *_FORCEFUL, "light.cast", "skill:s") or _is_a_name(clause):
        return not clause.has("light.stow")
    aimed = clause.tokens[-1].kind == "me" or (clause.foes and (clause.has("to") or clause.tokens[0].kind == "skill"))
    bare = not (clause.unknown or (clause.has("special") and clause.has("colon")))
    return bool(aimed or bare) and not clause.has("be", "light.stow")
