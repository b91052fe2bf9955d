"""What fighters do for and against one another's rolls, worked out afresh whenever stock is taken."""

from collections.abc import Iterable
from operator import attrgetter

from engine.anime_wars.combat.fighter import BLOCK, Craft, Fighter
from engine.anime_wars.orders import Bonus
from engine.anime_wars.profile import LEAST_EVASION

FEINTED = INTIMIDATED = -4
AID = 2


def reckon(fighters: list[Fighter], crafts: Iterable[Craft], now: int) -> None:
    leaders, helpers, dismal = [], [], []
    for me in fighters:
        me.defences, me.guards = me.profile, ()
        me.edge = INTIMIDATED if me.intimidated and me.intimidated >= now else 0
        me.cover = FEINTED if me.feinted and me.feinted >= now else 0
        if me.leads:
            leaders.append(me)
        if me.verb in ("aid", "guard"):
            helpers.append(me)
        if me.profile.dismay < 0 and me.standing:
            dismal.append(me)
    for me in leaders:
        inspire(me, allies(me, fighters))
    for me in sorted(helpers, key=attrgetter("init"), reverse=True) if helpers else ():
        support(me, next(ward for ward in fighters if ward.name == me.action.target))
    for me in fighters if dismal else ():
        dishearten(me, allies(me, dismal))
    for craft in crafts:
        craft.take_seats()
        if craft.aboard or craft.revised:
            steer(craft)


def inspire(leader: Fighter, allies: list[Fighter]) -> None:
    """Leadership is for as many allies as the leader has CHA (A35)."""
    for ally in allies[: leader.sheet.cha]:
        boost(ally, leader.leads, leader.profile.leadership)


def support(me: Fighter, ward: Fighter) -> None:
    """Aid stacks (A33). Of two guards, the faster comes first (A34)."""
    if me.verb == "aid":
        boost(ward, me.action.bonus, AID)
    else:
        ward.guards += (me.name,)


def dishearten(me: Fighter, dismal: list[Fighter]) -> None:
    """Leadership or followers below 0 count against an ally's hit and evasion, and only the worst does (A8)."""
    gloom = min((ally.profile.dismay for ally in dismal), default=0)
    me.edge, me.cover = me.edge + gloom, me.cover + gloom


def boost(me: Fighter, bonus: Bonus | None, amount: int) -> None:
    if bonus == "eva":
        me.cover += amount
    else:
        me.edge += amount


def allies(me: Fighter, fighters: list[Fighter]) -> list[Fighter]:
    return [other for other in fighters if other.side == me.side and other is not me and other.standing]


def steer(craft: Craft) -> None:
    """VEva and Maneuverable are a vehicle's evasion, and Armor and Force Shield its reduction."""
    make, pilot = craft.make, craft.pilot
    craft.eva, craft.reduction = LEAST_EVASION, make.armor + make.force_shield
    if pilot:
        craft.eva = pilot.evasion(pilot.profile.veva + make.maneuver + craft.handling, pilot.profile.natural_veva)
        craft.reduction += BLOCK * (pilot.verb == "block")
