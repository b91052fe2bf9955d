"""Everybody's evasion, reduction and edge to hit, worked out afresh whenever something may have moved them."""

from engine.anime_wars.combat.fighter import Craft, Fighter
from engine.anime_wars.profile import LEAST_EVASION

DODGE = BLOCK = 4
FEINTED = INTIMIDATED = -4
AID = 2
EXPOSED = ("block", "guard")  # their evasion is 3, and nothing raises it (A31)


def reckon(fighters: list[Fighter], by_speed: list[Fighter], now: int) -> None:
    boosts = {fighter.name: {"acc": 0, "eva": 0} for fighter in fighters}
    guards: dict[str | None, tuple[Fighter, ...]] = {}
    for helper in (fighter for fighter in by_speed if fighter.standing):
        if helper.verb == "aid" and helper.action.target:
            boosts[helper.action.target][helper.action.bonus or "acc"] += AID
        elif helper.verb == "guard":
            guards[helper.action.target] = (*guards.get(helper.action.target, ()), helper)
        if helper.leads:
            for ally in allies(helper, fighters)[: helper.sheet.cha]:
                boosts[ally.name][helper.leads] += helper.profile.leadership
    dismal = [f for f in fighters if f.standing and (f.profile.leadership < 0 or f.profile.followers < 0)]

    for me in fighters:
        gloom = min((dismay(ally) for ally in allies(me, dismal)), default=0) if dismal else 0
        me.guards = guards.get(me.name, ())
        me.edge = boosts[me.name]["acc"] + gloom + INTIMIDATED * (me.intimidated >= now)
        shift = boosts[me.name]["eva"] + gloom + FEINTED * (me.feinted >= now) + DODGE * (me.verb == "dodge")
        take_stance(me, shift)
        if me.ride and (me.piloting or not me.ride.crew):
            steer(me.ride, shift)


def allies(me: Fighter, fighters: list[Fighter]) -> list[Fighter]:
    return [other for other in fighters if other.side == me.side and other is not me and other.standing]


def dismay(fighter: Fighter) -> int:
    """Allies suffer the worse of a negative leadership and a negative followers (A8)."""
    return min(fighter.profile.leadership, fighter.profile.followers)


def evasion(me: Fighter, modified: int, natural: int) -> int:
    """A Feat Point doubles the natural evasion only (A39)."""
    return LEAST_EVASION if me.verb in EXPOSED else max(LEAST_EVASION, modified + natural * (me.feat == "evasion"))


def take_stance(me: Fighter, shift: int) -> None:
    me.eva = evasion(me, me.profile.eva + shift, me.profile.natural_eva)
    me.reduction = me.profile.reduction
    if me.verb == "block":
        me.reduction = {kind: stops + BLOCK * (kind != "mental") for kind, stops in me.reduction.items()}


def steer(craft: Craft, shift: int) -> None:
    make, pilot = craft.make, craft.pilot
    craft.eva, craft.reduction = LEAST_EVASION, make.armor + make.force_shield
    if pilot:
        modified = pilot.profile.veva + make.maneuver + craft.handling + shift
        craft.eva = evasion(pilot, modified, pilot.profile.natural_veva)
        craft.reduction += BLOCK * (pilot.verb == "block")
