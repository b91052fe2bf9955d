"""Hitting and hurting, on foot and from a vehicle."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from engine import core
from engine.anime_wars.catalogue import Armament
from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.events import Acted, Harm, Improvised, Said, Struck, Suffered
from engine.anime_wars.combat.fighter import Craft, Fighter
from engine.anime_wars.combat.stock import take_stock
from engine.anime_wars.combat.triggers import after_blow
from engine.anime_wars.powers import compiled
from engine.anime_wars.profile import FISTS, Blow
from engine.anime_wars.vehicle import DESTROYED

TWO_WEAPONS = THROUGH_A_HULL = -4


def attack(arena: Arena, me: Fighter) -> None:
    """One attack, and another for every 4 FIG. Those to spare go to the next enemy (A24, A28)."""
    if not (target := arena.target_of(me)):
        return
    for blow in gunnery(arena, me, me.ride) if me.ride else flurry(me):
        deliver(arena, me, target, blow)
        take_stock(arena)
        if not (me.verb and me.upright):
            return
        if not (target := target if target.exposed else arena.target_of(me)):
            return


def flurry(me: Fighter) -> Iterator[Blow]:
    """With the weapon named if it is in hand (A37). Two weapons give one more attack, and -4 on all (A30).

    Each blow is worked out as it comes, since the one before may have changed a bonus.
    """
    action, weapons = me.action, me.profile.weapons
    if action.using:
        weapons = sorted(weapons, key=lambda weapon: weapon.name != action.using[0])
    main = weapons[0] if weapons and action.style != "unarmed" else FISTS
    second = weapons[1:] if action.style == "two weapons" else []
    for weapon in [main] * me.profile.attacks + second:
        blow = me.profile.blow_with[weapon.name]
        yield replace(blow, acc=blow.acc + TWO_WEAPONS) if second else blow


def loaded(arena: Arena, me: Fighter, craft: Craft, claimed: Collection[str] = ()) -> Armament | None:
    """The weapon named, else the next one that has ammo and no other gunner (A49)."""
    vehicle = craft.vehicle
    ready = [
        w
        for w in vehicle.weapons(arena.catalogue, ready=True)
        if vehicle.shots(w) != 0 and w.name not in (*craft.manned, *claimed)
    ]
    return min(ready, key=lambda weapon: weapon.name not in me.action.using, default=None)


def unclaimed(arena: Arena, me: Fighter, craft: Craft) -> Armament | None:
    """A weapon that another of the crew has named for this round is left to them (A48)."""
    claimed = {name for other in craft.crew if other.verb == "attack" for name in other.action.using[:1]}
    return loaded(arena, me, craft, claimed.difference(me.action.using) if craft.revised else ())


def gunnery(arena: Arena, me: Fighter, craft: Craft) -> Iterator[Blow]:
    """Rapid Fire counts the shots, 1 ammo each. Every 4 MEC adds a melee attack (A49)."""
    acc, melee = me.profile.vacc + craft.handling, 1 + me.sheet.mec // 4
    unarmed = me.can_punch and me.action.style == "unarmed"
    if not unarmed and (weapon := unclaimed(arena, me, craft)):
        craft.manned.add(weapon.name)
        for _ in range(melee if weapon.range == "melee" else weapon.rapid_fire):
            if craft.vehicle.shots(weapon) == 0:
                return
            if weapon.ammo:
                craft.vehicle.fired[weapon.name] = craft.vehicle.fired.get(weapon.name, 0) + 1
            yield Blow(weapon.name, acc + weapon.fire_system, weapon.type, damage=weapon.damage, element=weapon.element)
    elif me.can_punch:
        yield from [craft.blow(acc)] * melee
    elif craft.revised:
        arena.note(Improvised, me.name, me.action, "has no weapon left to man")


def ram(arena: Arena, me: Fighter) -> None:
    """A hit on another vehicle costs the rammer the higher Strength, less its own reduction (A50)."""
    if (craft := me.ride) and (target := arena.target_of(me)):
        arena.note(Acted, me.name, me.action)
        acc = me.profile.vacc + craft.handling + craft.make.maneuver
        struck = strike(arena, me, target, craft.blow(acc))
        if struck and struck.ride:
            recoil = max(0, max(craft.make.strength, struck.ride.make.strength) - craft.reduction)
            dent(arena, craft, recoil)
            arena.note(Suffered, craft.name, "the impact", recoil)


def deliver(arena: Arena, me: Fighter, target: Fighter, blow: Blow) -> None:
    if blow.entry.scripted:
        land(arena, me, target, blow)
    else:
        strike(arena, me, target, blow)


def land(arena: Arena, me: Fighter, target: Fighter, blow: Blow, scope: core.NotationScope | None = None) -> None:
    """Do to one fighter all that a weapon, an item or a skill does. The GM's own words for it come first."""
    scope, entry, since = scope or arena.scope(me, target, blow), blow.entry, len(arena.events or ())
    scope.weapon = blow
    compiled(entry, arena.setup.vocabulary).run(scope)
    if arena.events is not None and (words := entry.hit if scope.hit else entry.miss):
        arena.events.insert(since, Said(core.fill(words, me.name, scope.target.name, scope.dealt)))


def strike(
    arena: Arena,
    me: Fighter,
    aimed_at: Fighter,
    blow: Blow,
    scope: core.NotationScope | None = None,
    dice: core.Formula | None = None,
) -> Fighter | None:
    """Acc + 1d6 above Eva hits, and so does a 6 (A27). Gives whom it hit: a guard, if there is one (A34)."""
    target = guard_of(arena, aimed_at) if aimed_at.guards and not blow.entry.area else aimed_at
    acc, eva, sure, doubled = blow.acc + me.edge, (target.ride or target).eva, blow.entry.sure, False
    ward = "" if target is aimed_at else aimed_at.name
    if target.ride and blow.type == "mental":
        target, acc = target.ride.pilot or target, acc + THROUGH_A_HULL  # A51
    acc = max(0, acc)
    if me.feat and not (scope and scope.running):  # a Feat Point is for one's own action
        doubled = arena.spend(me, "damage")
        acc += 0 if sure else arena.check_bonus(me)
    die = scope.die if scope else me.die
    roll = 0 if sure else die(6)
    hit = sure or acc + roll > eva or roll == 6
    dealt, harm, since = 0, None, len(arena.events or ())
    if scope:
        scope.target, scope.hit = target, hit
    if hit and (weapon := blow.damage) is not None:
        weapon += dice.roll(scope) if dice and scope else 0
        harm = hurt(arena, target, blow, weapon, doubled, die(4))
        dealt = harm.dealt
    if arena.events is not None:
        name = target.ride.name if target.ride and blow.type != "mental" else target.name
        held = [blow] == me.profile.blows
        arena.events.insert(since, Struck(me.name, name, blow.name, acc, roll, eva, hit, harm, ward, held))
    if scope:
        scope.dealt += dealt
    after_blow(arena, me, target, dealt if hit else None, scope)
    return target if hit else None


def guard_of(arena: Arena, ward: Fighter) -> Fighter:
    return next((guard for name in ward.guards if (guard := arena.named[name]).exposed), ward)


def hurt(arena: Arena, target: Fighter, blow: Blow, weapon: int, doubled: bool, roll: int) -> Harm:
    """Stat + weapon + 1d4, less the reduction: at least 1 to a person, while a vehicle may take none (A29, A46)."""
    craft, force = target.ride, (blow.score + weapon) * (2 if doubled else 1) + roll
    if craft and blow.type != "mental":
        reduction = craft.reduction
        dealt = unscaled = max(0, force - reduction)
        left = dent(arena, craft, dealt)
    else:
        reduction = target.reduction(blow.type) + (craft.make.armor if craft else 0)
        unscaled = max(1, force - reduction)
        dealt = core.scaled(unscaled, (blow.type, blow.element), target.profile.traits)
        left = arena.wound(target, dealt)
    scaled = "" if dealt == unscaled else "doubled by a weakness" if dealt > unscaled else "resisted"
    return Harm(blow.stat, blow.score, weapon, doubled, roll, reduction, dealt, left, scaled)


def dent(arena: Arena, craft: Craft, damage: int) -> int:
    """Gives the Hull that is left."""
    hull = craft.vehicle.hull - damage
    craft.vehicle.hull = hull if arena.setup.lethal else max(hull, DESTROYED + 1)
    return craft.vehicle.hull
