"""What a fighter does when their Init comes. Stances have held since the round began (A26)."""

from collections.abc import Callable

from msgspec.structs import replace

from engine import core
from engine.anime_wars.catalogue import Effect, Skill
from engine.anime_wars.combat.arena import Arena, singled_out
from engine.anime_wars.combat.attacks import attack, deliver, ram
from engine.anime_wars.combat.events import Acted, Contested
from engine.anime_wars.combat.fighter import Craft, Fighter
from engine.anime_wars.combat.stances import allies
from engine.anime_wars.combat.stock import take_stock
from engine.anime_wars.gear import reequip
from engine.anime_wars.orders import STRONGEST, WEAKEST
from engine.anime_wars.powers import is_hostile, revives
from engine.anime_wars.sheet import DEAD
from engine.anime_wars.vehicle import PILOT_MEC


def contest(arena: Arena, me: Fighter, score: int, others: list[tuple[str, int]]) -> bool:
    """Score + 1d6 must beat each other's. The one who tries rolls for them all, so that nobody else's dice move."""
    score += arena.check_bonus(me)
    roll = me.die(6)
    against = [(name, theirs, me.die(6)) for name, theirs in others]
    won = all(score + roll > theirs + rolled for _, theirs, rolled in against)
    arena.note(Contested, me.name, me.verb, score, roll, against, won)
    return won


def outwit(arena: Arena, me: Fighter, score: int) -> Fighter | None:
    if target := arena.target_of(me):
        target = (target.ride and target.ride.pilot) or target
    return target if target and contest(arena, me, score, [(target.name, target.profile.stats["min"])]) else None


def feint(arena: Arena, me: Fighter) -> None:
    """CHA against MIN, for -4 Eva through the next round (A32)."""
    if target := outwit(arena, me, me.profile.stats["cha"]):
        target.feinted = arena.round + 1


def intimidate(arena: Arena, me: Fighter) -> None:
    """CHA and any good reputation against MIN, for -4 Acc through the next round (A32)."""
    fame = 0 if me.sheet.kind == "mook" else max(0, me.sheet.reputation)
    if target := outwit(arena, me, me.profile.stats["cha"] + fame):
        target.intimidated = arena.round + 1


def flee(arena: Arena, me: Fighter) -> None:
    """One roll against every standing enemy (A36). A pilot takes all aboard along."""
    pursuers = [(enemy.name, enemy.agility) for enemy in arena.enemies(me) if enemy.piloting or not enemy.ride]
    if contest(arena, me, me.agility, pursuers):
        for fighter in me.ride.aboard if me.ride else [me]:
            fighter.fled = True


def lead(arena: Arena, me: Fighter) -> None:
    """A side has one leader (A35)."""
    others = allies(me, arena.fighters)
    if not any(ally.leads and ally.sheet.cha >= me.sheet.cha for ally in others):
        for ally in others:
            ally.leads = None
        me.leads = me.action.bonus or "acc"
        done(arena, me, bonus=me.leads)


def equip(arena: Arena, me: Fighter) -> None:
    """One round changes both hands, and nothing that is worn (A37)."""
    if me.ride:
        me.ride.vehicle.handheld.sort(key=lambda name: name not in me.action.using)
    else:
        held = [name for name in me.action.using if arena.catalogue.item(name).held]
        equipped, items = reequip(me.sheet, held, arena.catalogue)
        me.alter(arena.catalogue, equipped=equipped, items=items)
    done(arena, me)


def use(arena: Arena, me: Fighter) -> None:
    items = list(me.sheet.items)
    items.remove(name := me.action.using[0])
    me.alter(arena.catalogue, items=items)
    work(arena, me, arena.catalogue.items[name])


def cast(arena: Arena, me: Fighter) -> None:
    """Once, or as often as was asked for, up to once more for every 4 MIN. Each is paid for (A28)."""
    skill = me.profile.skills.get(me.action.using[0])
    for _ in range(min(me.action.casts, me.profile.casts)):
        spare_fp = me.fp - 1 if me.feat else me.fp
        if not skill or skill.pp > me.pp or skill.fp > spare_fp or "skills" in me.profile.hindered:
            return
        if skill.cooldown or skill.uses:
            if unready(arena, me, skill):
                return
            me.used = {**me.used, skill.name: (*me.used.get(skill.name, ()), arena.round)}
        me.pp, me.fp = me.pp - skill.pp, me.fp - skill.fp
        work(arena, me, skill)
        take_stock(arena)
        if not (arena.enemies(me) and me.verb):
            return


def unready(arena: Arena, me: Fighter, skill: Skill) -> str | None:
    return core.unready(me.used.get(skill.name, ()), arena.round, cooldown=skill.cooldown, uses=skill.uses)


def work(arena: Arena, me: Fighter, effect: Effect) -> None:
    if is_hostile(effect, arena.catalogue):
        reached = arena.targets(me) if effect.area else list(filter(None, [arena.target_of(me)]))
        if not effect.strikes:
            done(arena, me, target=reached[0].name if reached and not effect.area else None, casts=1)
    else:
        patient = patient_of(arena, me, effect) or me
        done(arena, me, target=None if patient is me or effect.area else patient.name, casts=1)
        friends = [f for f in arena.fighters if f.side == me.side] if effect.area else [patient]
        reached = [friend for friend in friends if can_be_helped(arena, friend, effect)]
    for target in reached:
        deliver(arena, me, target, me.profile.blow(effect))


def patient_of(arena: Arena, me: Fighter, effect: Effect) -> Fighter | None:
    if me.action.target not in (WEAKEST, STRONGEST):
        return arena.named.get(me.action.target)
    return singled_out(
        me.action.target, [f for f in arena.fighters if f.side == me.side and can_be_helped(arena, f, effect)]
    )


def can_be_helped(arena: Arena, patient: Fighter, effect: Effect) -> bool:
    return not patient.fled and (patient.hp > DEAD or revives(effect, arena.catalogue))


def vacant(arena: Arena, me: Fighter) -> Craft | None:
    """The vehicle of their side that a fighter means, their own before an ally's, if it has room and will move."""

    def fits(craft: Craft) -> bool:
        owner = arena.named.get(craft.vehicle.owner)
        ours = owner is not None and owner.side == me.side and not owner.fled
        meant = {craft.vehicle.model, craft.vehicle.form}.issuperset(me.action.using)
        manned = craft.crew or me.sheet.mec >= PILOT_MEC
        here = craft.working and not any(rider.fled for rider in craft.aboard)
        return ours and meant and here and bool(manned) and len(craft.aboard) < craft.make.seats

    return min(filter(fits, arena.crafts.values()), key=lambda craft: craft.vehicle.owner != me.name, default=None)


def board(arena: Arena, me: Fighter) -> None:
    if craft := vacant(arena, me):
        me.ride, owner = craft, craft.vehicle.owner
        craft.aboard.append(me)
        me.alter(arena.catalogue, aboard=craft.vehicle.model, aboard_with="" if owner == me.name else owner)
        done(arena, me, using=(craft.name,))


def disembark(arena: Arena, me: Fighter) -> None:
    if craft := me.ride:
        done(arena, me, using=(craft.name,))
        craft.aboard.remove(me)
        me.ride = None
        me.alter(arena.catalogue, aboard="", aboard_with="", seat="crew")


def next_form(arena: Arena, me: Fighter) -> str | None:
    if not me.ride:
        return None
    vehicle, catalogue = me.ride.vehicle, arena.catalogue
    wanted = (form for form in vehicle.forms(catalogue) if me.action.using in ((), (form,)))
    return next((f for f in wanted if catalogue.place(arena.setup.place).suits(vehicle.make(catalogue, f))), None)


def transform(arena: Arena, me: Fighter) -> None:
    if me.ride and (form := next_form(arena, me)):
        me.ride.vehicle.form, me.ride.make = form, arena.catalogue.vehicles[form]
        done(arena, me, using=(form,))


def done(arena: Arena, me: Fighter, **as_done: object) -> None:
    arena.note(Acted, me.name, replace(me.action, **as_done))


ACTIONS: dict[str, Callable[[Arena, Fighter], None]] = {
    action.__name__: action
    for action in (attack, ram, feint, intimidate, flee, lead, equip, use, cast, board, disembark, transform)
}


def act(arena: Arena, me: Fighter) -> None:
    if action := ACTIONS.get(me.verb):
        me.acted = True
        action(arena, me)
        if action not in (attack, cast):  # they take stock after each blow or casting
            take_stock(arena)
