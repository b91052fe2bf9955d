"""What one clause of a battle list tells a fighter to do."""

from typing import get_args

from msgspec.structs import replace

from engine.anime_wars.orders import Action, Feat
from engine.names import matches
from engine.orders import Cast
from parsers.orders import meanings
from parsers.orders.choices import Choice, combine, for_gm, sure, together
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import Token, implied

NO_BONUS = "it does not say whether the bonus is to accuracy or to evasion"

_ATTACKS = ("attack", "shoot", "slash", "punch")
_FEATS = {"acc": "check", "eva": "evasion", "": "check"}  # "+4" names no stat
_STYLES = {"two": "two weapons", "unarmed": "unarmed", "punch": "unarmed"}


def acts(clause: Clause) -> bool:
    return bool(verb_of(clause)) or clause.has("same", "repeat")


def verb_of(clause: Clause) -> str | None:
    """The verb of the rules that the clause means, if it means any."""
    head = clause.head
    if not head:
        return _verbless(clause)
    if head.kind == "skill" or (clause.has("skill") and head.sense in (*_ATTACKS, "heal")):
        return "cast"
    if head.kind == "item" or (clause.has("item") and head.sense == "heal"):
        return "equip" if clause.has("light.ready", "light.switch") and not clause.has("light.use") else "use"
    if head.kind == "light":
        return _light_verb(clause, head)
    if head.sense in ("defend", "guard"):
        alone = clause.has("self") or head.sense == "defend" or head.word == "shield"
        return "block" if alone and not clause.has("ally", "stranger", "him", "anyone") else "guard"
    return "attack" if head.sense in _ATTACKS else head.sense


def _verbless(clause: Clause) -> str | None:
    if not clause.has("weapon"):
        return None
    if clause.has("foe"):  # "pistol on the orc"
        return "attack" if clause.has(*TIMING) or clause.kinds <= {"weapon", "prep", "det", "foe"} else None
    return None if clause.unknown or clause.has("with") else "equip"


def _light_verb(clause: Clause, head: Token) -> str | None:
    if clause.has("foe") and (clause.has("weapon", "stat.damage") or head.sense == "rush"):
        return "attack"
    if clause.has("weapon"):
        return None if head.sense == "stow" else "equip"
    if clause.has("ally") and clause.has("stat.acc", "stat.eva"):
        return "aid"
    if clause.has("feat", "spoils") or head.sense in ("do", "stow", "land", "rush"):
        return None
    if head.sense == "throw" and clause.has("scenery"):  # sand in the eyes
        return "gm"
    if head.sense in ("ready", "switch"):
        return "equip" if clause.has("gear") else None
    return "use" if head.sense == "use" and not clause.has("special") else "cast"


def action(clause: Clause, verb: str, cast: Cast, last: str | None) -> Choice[Action]:
    """`last` is the target last named."""
    if verb in ("gm", "yield"):
        return for_gm(clause.head or clause.tokens[0])
    if verb == "wait":
        return Choice((Action("block"), Action("dodge")), "a round cannot be skipped")
    if verb == "block" and clause.head and clause.head.word == "shield" and (shields := matches("shield", cast.items)):
        return Choice((Action("block"), Action("equip", using=(shields[0],))), '"shield" could mean either')
    if verb == "heal":
        cures = tuple(Action("use" if name in cast.items else "cast", using=(name,)) for name in cast.healing)
        if len(cures) != 1 or (clause.has("special") and cures[0].verb == "use"):
            return Choice(cures, "it does not say what to heal with")
        verb = cures[0].verb
        clause.add(implied("item" if verb == "use" else "skill", names=cures[0].using))
    using, casts = _using(clause, verb, cast), clause.first("casts")
    style = clause.first("style") or (None if clause.has("weapon", "verb") else clause.first("loose.punch"))
    return combine(
        Action,
        verb=sure(verb),
        using=using,
        target=_target(clause, verb, cast, using, last) or sure(None),
        feat=_feat(clause),
        bonus=_bonus(clause) if verb in ("aid", "lead") else sure(None),
        style=sure(_STYLES[style.sense] if style and verb == "attack" else None),
        casts=sure(max(1, *casts.numbers) if casts and verb == "cast" else 1),
    )


def with_feat(choice: Choice[Action], clause: Clause) -> Choice[Action]:
    return combine(lambda action, feat: replace(action, feat=feat), action=choice, feat=_feat(clause))


def _feat(clause: Clause) -> Choice[str | None]:
    if word := _feat_word(clause):
        return sure(_FEATS.get(word.sense, word.sense))
    return Choice(get_args(Feat), "it does not say what the Feat Point is for") if clause.has("feat") else sure(None)


def _feat_word(clause: Clause) -> Token | None:
    """What the Feat Point buys: named after it, or else before it. Only a Feat Point can double damage."""
    point = clause.first("feat")
    if not point:
        return clause.first("stat.damage") if clause.has("double") else None
    at = clause.tokens.index(point)
    later, earlier = clause.holding(*clause.tokens[at:]), clause.holding(*reversed(clause.tokens[:at]))
    four = next((amount for amount in clause.all("amount") if amount.numbers == (4,)), None)
    return later.first("stat") or four or earlier.first("stat")


def _bonus(clause: Clause) -> Choice[str]:
    stats = clause.all("stat")
    named = {stat.sense for stat in stats if len(stats) == 1 or stat is not _feat_word(clause)} & {"acc", "eva"}
    return sure(named.pop()) if len(named) == 1 else Choice(("acc", "eva"), NO_BONUS)


def _using(clause: Clause, verb: str, cast: Cast) -> Choice[tuple[str, ...]]:
    match verb:
        case "attack" if (weapon := clause.first("weapon", "gear")) and not clause.has("style"):
            named = [meanings.weapon(weapon, cast)]
        case "attack" if unknown := meanings.unknown_weapon(clause, cast):
            named = [unknown]
        case "equip" if len(held := clause.all("weapon", "item")) > 1:
            named = [meanings.one_of(token, token.names) for token in held[-2:]]
        case "equip":
            named = [meanings.thing(clause, ("weapon", "item"), cast.weapons + cast.items, "item")]
        case "use":
            named = [meanings.thing(clause, ("item",), cast.items, "item")]
        case "cast":
            named = [meanings.thing(clause, ("skill",), cast.skills + cast.specials, "skill")]
        case "board" | "transform" | "disembark" if clause.has("vehicle") or verb == "board":
            named = [meanings.thing(clause, ("vehicle",), cast.vehicles, "vehicle")]
        case _:
            named = []
    return together(named)


def _target(
    clause: Clause, verb: str, cast: Cast, using: Choice[tuple[str, ...]], last: str | None
) -> Choice[str] | None:
    means = {name for option in using.options for name in option}
    if verb in ("attack", "ram"):
        return meanings.target(clause, cast, cast.enemies, last)
    if verb in ("aid", "guard"):
        return meanings.target(clause, cast, cast.allies, last) or meanings.anyone(cast.allies)
    if verb == "use" or (verb == "cast" and means & {*cast.healing, *cast.untargeted}):
        if clause.has("foe") and means.isdisjoint(cast.healing):
            return meanings.target(clause, cast, cast.enemies, last)
        aimed = meanings.named(clause) or clause.has("him", "anyone") or (verb == "cast" and clause.has("self"))
        return meanings.target(clause, cast, (*cast.allies, cast.me), last) if aimed else None
    if verb in ("feint", "intimidate", "cast"):
        return meanings.target(clause, cast, cast.enemies, last) or meanings.anyone(meanings.pool(cast.enemies, cast))
    return None
