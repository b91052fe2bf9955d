"""What one clause of a turn tells a fighter to do."""

from itertools import takewhile

from engine.battle_point.orders import Action
from engine.names import words
from engine.orders import Cast
from parsers.orders import choices
from parsers.orders.choices import Choice, combine, sure
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

BLOWS = ("attack", "punch", "kick")
_ARMED = ("attack", "shoot", "slash")
_AIMED = ("foe", "him", "stranger", "anyone", "other")


def verb_of(clause: Clause) -> str | None:
    """The verb of the rules that the clause means, if it means any. A skill or a special is "cast"."""
    head = clause.head
    if not head:
        if (
            clause.has("weapon")
            and clause.has("foe")
            and clause.is_fragment
            and not clause.has("me", "my", "he", "i", "with")
        ):
            return "attack"  # "Pistol on Jeff"
        return "cast" if clause.has("special") and clause.has("foe") and not clause.unknown else None
    if head.kind in ("skill", "item") or (clause.has("skill") and head.sense in (*_ARMED, "heal")):
        return _thing_verb(clause)
    if _is_scenery(clause):
        return None
    if head.kind == "light" or head.sense in _ARMED:
        limb = next((limb for limb in clause.all("limb") if limb.word != "foot" or head.kind == "light"), None)
        if limb and clause.has(*_AIMED) and not clause.has("weapon") and head.sense not in ("do", "stow", "ready"):
            return limb.sense
    if head.kind == "light":
        return _light_verb(clause, head)
    if head.sense in ("defend", "protect"):
        if clause.has("ally") or (head.sense == "protect" and clause.has("him", "anyone", "stranger")):
            return "protect"
        return (
            "defend"
            if head.kind == "verb"
            and not clause.has("foe")
            and head.word != "shield"
            or (_is_bare(clause) and not clause.unknown)
            or head.word.startswith("defend")
            else None
        )
    if head.kind == "loose" and not _is_aimed(clause, head):
        return None
    return "attack" if head.sense in _ARMED else "cast" if head.sense == "heal" else head.sense


def _thing_verb(clause: Clause) -> str | None:
    aimed = clause.has("foe", "ally", "him", "self", "stranger") or clause.has("light.use", "light.cast", "light.throw")
    aimed = (
        aimed
        or (clause.has("to") and bool(clause.foes))
        or clause.has("skill:s")
        or choices.unknown_object(clause).istitle()
    )
    if not aimed and (clause.unknown or clause.has("special", "be")):
        return None
    return "cast" if clause.has("skill") else "use"


def _light_verb(clause: Clause, head: Token) -> str | None:
    senses = {token.sense for token in clause.all("light")}
    if clause.has("special") and senses & {"use", "cast", "do"}:
        return "cast"
    if (
        clause.has("weapon", "ammo", "times")
        and clause.has(*_AIMED)
        and senses & {"use", "land", "throw", "rush", "cast"}
    ):
        return "attack"
    if head.sense == "ready":
        return None
    if clause.has("usual") or (clause.has("gear") and senses & {"use", "land", "throw", "rush"}):
        return "gm" if clause.has("usual") else "attack"
    if (
        "cast" in senses
        and (clause.has("foe", "ally", "self") or head.word.startswith("cast"))
        and choices.unknown_object(clause)
    ):
        return "cast"
    return (
        "use"
        if senses & {"use", "throw"} and clause.has("foe", "ally", "self") and choices.unknown_object(clause)
        else None
    )


def _is_scenery(clause: Clause) -> bool:
    """ "kicks the door" """
    objects = [t for t in clause.after if t.kind in ("scenery", "foe", "ally", "him", "weapon", "self")]
    if not objects or objects[0].kind != "scenery" or (clause.head and clause.head.sense in ("defend", "end", "flee")):
        return False
    return not (clause.after[0].word in ("through", "across", "over", "from", "past") and clause.has("foe"))


def _is_bare(clause: Clause) -> bool:
    return all(token.kind in ("filler", "self", "instead", "again", "stat", "also") for token in clause.after)


def _is_aimed(clause: Clause, head: Token) -> bool:
    """A loose verb counts when it has the object that the move needs."""
    if head.word.startswith("drag"):
        return clause.has("ally", "foe", "him", "anyone", "stranger")
    if head.sense == "drag":
        return clause.has("ally", "him") and any(
            t.word in ("out", "away", "safety", "outta", "off", "clear") for t in clause.after
        )
    if head.sense in ("end", "flee"):
        return (
            _is_bare(clause)
            and not any(t.kind in ("word", "be") for t in clause.before)
            and not any(t.word in ("up", "out", "back", "down") for t in clause.after)
        )
    direct = next((t for t in clause.after if t.kind not in ("det", "my", "filler")), None)
    if direct and direct.kind in ("word", "mention") and not direct.text.istitle():
        return clause.has("foe") and clause.has("weapon", "ammo", "prep") and head.sense != "gm"
    if head.sense == "gm":
        return clause.has("foe", "him") and bool(direct and direct.kind in ("foe", "him"))
    if direct and direct.kind == "body":
        return False
    return clause.has(*_AIMED, "ally", "person", "weapon", "range", "times") or (
        head.sense in _ARMED and ((_is_bare(clause) and not clause.unknown) or bool(choices.unknown_object(clause)))
    )


def action(clause: Clause, verb: str, cast: Cast, held: Token | None, previous: Action | None) -> Choice[Action]:
    """`held` is the weapon that the post has just put in the fighter's hand."""
    last = previous.target if previous else None
    if verb == "gm":
        return choices.for_gm(clause.first("usual") or clause.head or clause.tokens[0])
    if verb in ("cast", "use"):
        return _skill(clause, verb, cast, last)
    if verb in ("drag", "protect"):
        ally = choices.target(clause, cast, cast.allies, last) or choices.anyone(cast.allies)
        return combine(Action, verb=sure(verb), target=ally)
    if verb not in BLOWS:
        return combine(Action, verb=sure(verb))
    reach = clause.first("range")
    return combine(
        Action,
        verb=sure(verb),
        using=_weapon(clause, cast, held) if verb == "attack" else sure(None),
        target=_enemy(clause, cast, last),
        range=sure(reach.sense if reach and verb == "attack" else None),
    )


def _enemy(clause: Clause, cast: Cast, last: str | None) -> Choice[str]:
    return (
        choices.target(clause, cast, cast.enemies, last)
        or choices.recalled(clause, cast, cast.enemies)
        or choices.anyone(choices.standing(cast.enemies, cast))
    )


def _weapon(clause: Clause, cast: Cast, held: Token | None) -> Choice[str | None]:
    sense = clause.head.sense if clause.head else ""
    named = clause.all("weapon", "gear")
    weapon = named[-1] if named else held
    if not weapon:
        means = takewhile(lambda token: token.kind != "with", reversed(clause.tokens)) if clause.has("with") else ()
        meant = [
            name for token in means if token.kind == "word" for name in choices.resembling(token.text, cast.weapons)
        ]
        return sure(meant[0] if len(meant) == 1 else None)
    if not weapon.names:
        return Choice(cast.weapons, f'you have no weapon called "{weapon.text}"')
    unsuited = {
        word
        for kind, arms in vocabulary("battle_point").arms.items()
        if sense in ("shoot", "slash") and kind != sense
        for word in arms
    }
    suited = [name for name in weapon.names if unsuited.isdisjoint(words(name))]
    return choices.one_of(weapon, suited or weapon.names) if suited or named else sure(None)


def _skill(clause: Clause, verb: str, cast: Cast, last: str | None) -> Choice[Action]:
    if verb == "use":
        means = choices.thing(clause, ("item",), cast.items, "item")
    elif (
        clause.has("skill") or choices.unknown_object(clause) or not (clause.has("special") or clause.has("verb.heal"))
    ):
        means = choices.thing(clause, ("skill",), cast.skills + cast.specials, "skill")
    else:
        kind = (
            cast.healing
            if clause.has("verb.heal")
            else cast.specials
            if "special" in clause.all("special")[0].word
            else cast.skills
        )
        means = Choice(kind, "" if len(kind) == 1 else "it does not say which skill")
    name = means.options[0] if len(means.options) == 1 else None
    friends = (*cast.allies, cast.me)
    side = friends if name in cast.healing or (verb == "use" and not clause.has("foe")) else cast.enemies
    named = [token for token in choices.named(clause) if set(token.names) & set(side)]
    others = tuple(token.names[0] for token in named[1:] if len(token.names) == 1 and token.names != named[0].names)
    aim: Choice[str | None]
    if others and len(named[0].names) == 1:
        aim = sure(named[0].names[0])
    elif not (named or clause.has("self", "him", "stranger", "foe", "ally")) and (
        verb == "use" or name in cast.untargeted
    ):
        aim = sure(None)
    elif side is friends:
        aim = (
            choices.target(clause, cast, friends, last)
            or choices.recalled(clause, cast, friends)
            or choices.anyone(friends)
        )
    else:
        aim = _enemy(clause, cast, last)

    def build(using: str, target: str | None) -> Action:
        return Action(
            "use" if verb == "use" else "special" if using in cast.specials else "cast", target, using, others=others
        )

    return combine(build, using=means, target=aim)
