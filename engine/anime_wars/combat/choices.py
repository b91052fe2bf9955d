"""The start of a round: what each fighter will do, and what they do instead when that cannot be done."""

from msgspec.structs import replace

from engine.anime_wars.combat.actions import can_be_helped, disembark, next_form, unready, vacant
from engine.anime_wars.combat.arena import Arena, singled_out
from engine.anime_wars.combat.attacks import loaded
from engine.anime_wars.combat.events import Acted, Improvised, Triggered
from engine.anime_wars.combat.fighter import ATTACK, EXPOSED, Fighter
from engine.anime_wars.combat.stances import allies
from engine.anime_wars.orders import STRONGEST, WEAKEST, Action, Conditional
from engine.anime_wars.powers import is_hostile
from engine.anime_wars.sheet import Sheet
from engine.core import Test

STANCES = ("block", "dodge", "aid", "guard")
ROLLED = ("attack", "ram", "cast", "use", "feint", "intimidate", "flee")
DOUBLED = ("attack", "ram")  # a Feat Point never doubles a skill (A38)
PILOTS_ONLY = ("block", "guard", "flee", "ram", "transform", "equip")


def choose(arena: Arena, me: Fighter) -> None:
    """The list's action for this round, unless a conditional takes its place or it cannot be done."""
    if not me.standing:
        return
    me.action, me.die = me.plan[arena.round - 1], arena.dice.of(arena.round, me.name)
    if me.unled:
        follow_instinct(arena, me)
    if me.ride:
        me.ride.manned = set()
    if "actions" in me.profile.hindered:
        return
    if me.ride and not me.ride.crew:  # the crew bails out of a vehicle that nobody can drive (A46)
        me.action = Action("disembark")
        disembark(arena, me)
        return
    heed_conditionals(arena, me)
    if me.ride and me not in me.ride.crew and me.action.verb != "disembark":  # passengers do not act (A48)
        return
    if why := obstacle(arena, me):
        arena.note(Improvised, me.name, me.action, why)
        me.action = fallback(arena, me)
    elif me.action.verb in ("aid", "guard"):
        me.action = replace(me.action, target=ward_of(arena, me).name)
    me.verb = me.action.verb
    if me.action.feat:
        declare_feat(arena, me)
    if me.verb in STANCES:
        me.acted = True
        arena.note(Acted, me.name, me.action)


def heed_conditionals(arena: Arena, me: Fighter) -> None:
    """The first that is true and can be paid for replaces the round's action (A23)."""
    listed = me.action
    for conditional, test in me.conditionals:
        me.action = conditional.action
        if holds(arena, me, conditional, test) and is_possible(arena, me):
            me.heeded += (str(conditional),) * conditional.once
            arena.note(Triggered, me.name, conditional)
            return
    me.action = listed


def holds(arena: Arena, me: Fighter, conditional: Conditional, test: Test) -> bool:
    """In a list's test, the target is that of its action, or else the fighter's last."""
    who = arena.named.get(conditional.who or me.name)
    if who is None or (conditional.once and str(conditional) in me.heeded):
        return False
    last = me.target
    target, me.target = arena.named.get(me.action.target) or arena.target_of(me), last
    return test.holds(arena.scope(who, target or me))


def ward_of(arena: Arena, me: Fighter) -> Fighter:
    """The ally to aid or guard: the one meant, or else the first who stands (A24)."""
    friends, name = allies(me, arena.fighters), me.action.target
    meant = singled_out(name, friends) if name in (WEAKEST, STRONGEST) else arena.named.get(name)
    return meant if meant and meant in friends else friends[0]


def is_possible(arena: Arena, me: Fighter) -> bool:
    return not obstacle(arena, me) and (not me.action.feat or has_feat(me))


def obstacle(arena: Arena, me: Fighter) -> str | None:
    """Why the action cannot be done."""
    action, profile, craft = me.action, me.profile, me.ride
    thing = action.using[0] if action.using else ""
    if "all but attacks" in profile.hindered and action.verb != "attack":
        return "can only attack"
    if craft and action.verb in PILOTS_ONLY and not me.piloting:
        return "is not the pilot"
    match action.verb:
        case "attack":
            return "has nothing to fire" if craft and not (loaded(arena, me, craft) or me.can_punch) else None
        case "block" | "guard" if craft and not craft.make.mecha:
            return "is not in a mecha"
        case "aid" | "guard" if not allies(me, arena.fighters):
            return "has no ally left"
        case "lead" if not profile.can_lead or profile.hindered:
            return "has no leadership"
        case "lead" if any(f.leads and f.side == me.side and f.sheet.cha >= me.sheet.cha for f in arena.fighters):
            return "is on a side that has its leader"
        case "use" if thing not in me.sheet.items or not arena.catalogue.item(thing).usable:
            return f"has no {thing} to use"
        case "cast" if thing not in profile.skills or "skills" in profile.hindered:
            return f"cannot use {thing}"
        case "cast" if profile.skills[thing].pp > me.pp or profile.skills[thing].fp > me.fp:
            return f"cannot pay for {thing}"
        case "cast" if why := unready(arena, me, profile.skills[thing]):
            return f"finds that {thing} {why}"
        case "use" | "cast" if beyond_help(arena, me, thing):
            return f"cannot help {action.target}"
        case "equip" if not set(action.using) & set(within_reach(arena, me)):
            return "cannot change that in battle"
        case "ram" | "disembark" if not craft:
            return "is on foot"
        case "board" if craft or not vacant(arena, me):
            return "has no vehicle to board"
        case "transform" if not next_form(arena, me):
            return "cannot transform"
    return None


def beyond_help(arena: Arena, me: Fighter, thing: str) -> bool:
    effect = me.profile.skills[thing] if me.action.verb == "cast" else arena.catalogue.items[thing]
    patient = arena.named.get(me.action.target)
    return patient is not None and not is_hostile(effect, arena.catalogue) and not can_be_helped(arena, patient, effect)


def within_reach(arena: Arena, me: Fighter) -> list[str]:
    if me.ride:
        return me.ride.vehicle.handheld
    return [name for name in me.sheet.items + me.sheet.equipped if arena.catalogue.item(name).held]


def fallback(arena: Arena, me: Fighter) -> Action:
    """With no ally to guard or aid, block; otherwise attack (A24). A vehicle that can do neither dodges (A49)."""
    wanted = me.action
    feat = wanted.feat if wanted.feat in ("hp", "pp", "evasion") else None
    defending = wanted.verb in ("aid", "guard", "block")
    foe = wanted.target if (named := arena.named.get(wanted.target)) and named.side != me.side else None
    foe = wanted.target if wanted.target in (WEAKEST, STRONGEST) else foe
    me.action = Action("block", feat=feat) if defending else replace(ATTACK, target=foe, feat=feat)
    if not obstacle(arena, me):
        return me.action
    return Action("attack" if "all but attacks" in me.profile.hindered else "dodge", feat=feat)


def has_feat(me: Fighter) -> bool:
    """Whether the Feat Point asked for can be paid, and would do something."""
    action = me.action
    skill = me.profile.skills.get(action.using[0]) if action.verb == "cast" and action.using else None
    if me.fp < 1 + (skill.fp if skill else 0):
        return False
    match action.feat:
        case "damage":
            return action.verb in DOUBLED
        case "check":
            return action.verb in ROLLED
        case "evasion":
            return action.verb not in EXPOSED and (me.piloting or not me.ride)
        case "hp":
            return not me.recovered and me.hp < me.sheet.max_hp
    return not me.recovered and me.pp < me.sheet.max_pp


def declare_feat(arena: Arena, me: Fighter) -> None:
    """One a round, beside the action (A39). Those for damage and checks are spent with the roll."""
    if not has_feat(me):
        return
    feat = me.feat = me.action.feat
    if feat == "evasion":
        arena.spend(me, feat)
        me.feat = feat  # it holds for the whole round
    elif feat in ("hp", "pp"):
        arena.spend(me, feat)
        me.recovered = True
        arena.recover(me, *second_wind(me.sheet, feat))


def second_wind(sheet: Sheet, pool: str) -> tuple[int, int]:
    """The HP or PP that a Feat Point restores: the level, but at most half the maximum (A40)."""
    return (min(sheet.level, sheet.max_hp // 2), 0) if pool == "hp" else (0, min(sheet.level, sheet.max_pp // 2))


def follow_instinct(arena: Arena, me: Fighter) -> None:
    """With no list, a follower attacks its leader's target (A15), as does a summons, and an NPC a random enemy (A3)."""
    if (leader := arena.named.get(me.summoner or me.sheet.leader)) and leader.side == me.side:
        listed = arena.named.get(leader.plan[arena.round - 1].target)
        me.target = listed.name if listed and listed.side != me.side else leader.target
    elif len(enemies := arena.enemies(me)) > 1:
        me.target = enemies[me.die(len(enemies)) - 1].name
