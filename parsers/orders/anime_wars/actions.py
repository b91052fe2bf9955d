"""What one clause of a battle list tells a fighter to do."""

from typing import get_args

from engine.anime_wars.orders import Action, Feat
from engine.orders import Cast
from parsers.orders import choices
from parsers.orders.choices import Choice, combine, sure
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token

_ATTACKS = ("attack", "shoot", "slash")
_FEATS = {"acc": "check", "eva": "evasion", "heal": "hp", "dodge": "evasion"}
_STYLES = {"two": "two weapons", "unarmed": "unarmed"}


def verb_of(clause: Clause) -> str | None:
    """The verb of the rules that the clause means, if it means any."""
    head = clause.head
    if not head:
        if clause.has("weapon") and clause.has("foe"):  # "pistol on the orc"
            return "attack" if clause.has("prep") and clause.has("when", "times", "until") else None
        return "equip" if clause.has("weapon") and not clause.unknown and not clause.has("with") else None
    if clause.has("skill") and head.sense in (*_ATTACKS, "heal") or head.kind == "skill":
        return "cast"
    if head.kind == "item" or (head.sense == "heal" and clause.has("item")):
        return "equip" if clause.has("light.ready", "light.switch") else "use"
    if head.kind == "light":
        return _light_verb(clause, head)
    if head.sense in ("defend", "guard"):
        wards = clause.has("ally", "stranger", "him", "anyone") or (head.sense == "guard" and not clause.has("self"))
        return "guard" if wards and (head.word != "shield" or clause.after) else "block"
    return "attack" if head.sense in _ATTACKS else head.sense


def _light_verb(clause: Clause, head: Token) -> str | None:
    if clause.has("weapon"):
        return "attack" if clause.has("foe") else None if head.sense == "stow" else "equip"
    if clause.has("ally") and clause.has("stat.acc", "stat.eva"):
        return "aid"
    if clause.has("foe") and clause.has("stat.damage") and not clause.has("test"):
        return "attack"
    if clause.has("feat", "spoils") or head.sense in ("do", "stow", "land"):
        return None
    if head.sense == "rush":
        return "attack" if clause.has("foe") else None
    if head.sense in ("ready", "switch"):
        return "equip" if clause.has("gear") else None
    return "use" if head.sense == "use" and not clause.has("special") else "cast"


def action(clause: Clause, verb: str, cast: Cast, previous: Action | None) -> Choice[Action]:
    if verb in ("gm", "yield"):
        return choices.for_gm(clause.head or clause.tokens[0])
    if verb == "wait":
        return Choice((Action("block"), Action("dodge")), "a round cannot be skipped")
    if verb == "heal":
        cures = [Action("use" if name in cast.items else "cast", using=(name,)) for name in cast.healing]
        if len(cures) != 1:
            return Choice(tuple(cures), "it does not say what to heal with")
        clause.add(Token("item" if cures[0].verb == "use" else "skill", "", "", 0, 0, names=cures[0].using))
        verb = cures[0].verb
    stats = clause.all("stat")
    chosen = feat(clause)
    if len(stats) > 1 or verb not in ("aid", "lead"):
        stats = [stat for stat in stats if stat is not _feat_word(clause)]
    using = _using(clause, verb, cast)
    style = clause.first("style")
    casts = clause.first("casts")
    return combine(
        Action,
        verb=sure(verb),
        using=using,
        target=_target(clause, verb, cast, using, previous),
        bonus=_bonus(clause, stats) if verb in ("aid", "lead") else sure(None),
        feat=chosen,
        style=sure(_STYLES[style.sense] if style and verb == "attack" else None),
        casts=sure(casts.numbers[0] if casts and casts.numbers and verb == "cast" else 1),
    )


def feat(clause: Clause) -> Choice[str | None]:
    word = _feat_word(clause)
    if word and (clause.has("feat") or word.sense == "damage" and clause.has("double")):
        return sure("check" if word.kind == "amount" else _FEATS.get(word.sense, word.sense))
    return Choice(get_args(Feat), "it does not say what the Feat Point is for") if clause.has("feat") else sure(None)


def _feat_word(clause: Clause) -> Token | None:
    """What the Feat Point buys: named after it, or else before it."""
    point = clause.first("feat")
    if not point:
        return next((stat for stat in clause.all("stat") if stat.sense == "damage"), None)
    at = clause.tokens.index(point)
    nearest = clause.tokens[at:] + clause.tokens[:at][::-1]
    words = [t for t in nearest if t.kind == "stat" or (t.kind == "amount" and t.numbers == (4,))]
    return next((word for word in words if word.kind == "stat" and word.start > point.start), next(iter(words), None))


def _using(clause: Clause, verb: str, cast: Cast) -> Choice[tuple[str, ...]]:
    match verb:
        case "attack" if not clause.has("style") and (clause.has("weapon") or clause.has("gear")):
            gear = clause.first("weapon", "gear")
            named = choices.one_of(gear, gear.names) if gear and gear.names else _not_owned(clause, cast.weapons)
        case "equip" if len(held := clause.all("weapon", "item")) > 1:
            return combine(
                lambda **hands: tuple(hands.values()),
                **{str(n): choices.one_of(token, token.names) for n, token in enumerate(held[-2:])},
            )
        case "equip":
            named = choices.thing(clause, ("weapon", "item"), cast.weapons + cast.items, "item")
        case "use":
            named = choices.thing(clause, ("item",), cast.items, "item")
        case "cast":
            named = choices.thing(clause, ("skill",), cast.skills + cast.specials, "skill")
        case "board" | "transform" | "disembark" if clause.has("vehicle") or verb == "board":
            named = choices.thing(clause, ("vehicle",), cast.vehicles, "vehicle")
        case _:
            return sure(())
    return combine(lambda name: (name,), name=named)


def _not_owned(clause: Clause, weapons: tuple[str, ...]) -> Choice[str]:
    return Choice(weapons, f'you have no weapon called "{clause.all("gear")[0].text}"')


def _target(
    clause: Clause, verb: str, cast: Cast, using: Choice[tuple[str, ...]], previous: Action | None
) -> Choice[str | None]:
    last = previous.target if previous else None
    means = {name for option in using.options for name in option}
    if verb in ("attack", "ram"):
        return choices.target(clause, cast, cast.enemies, last) or sure(None)
    if verb in ("aid", "guard"):
        return choices.target(clause, cast, cast.allies, last) or choices.anyone(cast.allies)
    if verb == "use" or (verb == "cast" and means & {*cast.healing, *cast.untargeted}):
        if clause.has("foe") and not means & set(cast.healing):
            return choices.target(clause, cast, cast.enemies, last) or sure(None)
        if clause.has("ally", "stranger", "him", "anyone", "foe") or any(t.kind == "me" for t in choices.named(clause)):
            return choices.target(clause, cast, (*cast.allies, cast.me), last) or sure(None)
        return sure(cast.me if verb == "cast" and clause.has("self") else None)
    if verb in ("feint", "intimidate", "cast"):
        return choices.target(clause, cast, cast.enemies, last) or choices.anyone(choices.standing(cast.enemies, cast))
    return sure(None)


def _bonus(clause: Clause, stats: list[Token]) -> Choice[str | None]:
    named = {stat.sense for stat in stats} & {"acc", "eva"}
    return sure(named.pop()) if len(named) == 1 else Choice(("acc", "eva"), NO_BONUS)


NO_BONUS = "it does not say whether the bonus is to accuracy or to evasion"
