"""Where a list asks for what the sheet cannot give, and what will be done instead."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from engine.anime_wars.campaign.travel import route
from engine.anime_wars.catalogue import Catalogue
from engine.anime_wars.combat.choices import DOUBLED, ROLLED
from engine.anime_wars.combat.fighter import EXPOSED
from engine.anime_wars.gear import reequip
from engine.anime_wars.orders import Action, BattleList
from engine.anime_wars.powers import skills_in_reach
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Battle, Play, ride_of
from engine.anime_wars.vehicle import Vehicle, crew_of
from engine.core import unready
from engine.errors import OrderError


def cautions(play: Play, battle: Battle, me: Sheet, order: BattleList) -> Iterator[str]:
    catalogue, most, plan = play.catalogue, play.catalogue.house.conditionals, order.plan()
    if order.overflow:
        yield f"a list has {len(plan)} rounds, so the later ones are dropped"
    if len(order.conditions) > most:
        yield f"only the first {most} conditionals count"
    crew = crew_beside(play, battle, me) if me.aboard else []
    if crew and me not in crew and all(action.verb != "disembark" for action in plan):
        yield f'{me.name} is a passenger, and does nothing until out of the {me.aboard}: "1: disembark"'
    actions = [*plan, *(conditional.action for conditional in order.conditions)]
    yield from gun_troubles(play, battle, me, actions)
    by_then = me
    for action in actions:
        yield from misfits(action, by_then, catalogue)
        by_then = having_done(action, by_then, catalogue)
    yield from shortages(plan, replace(me, skills=by_then.skills), catalogue)
    for after in order.after:
        if after.verb == "move":
            try:
                route(catalogue, me.location, after.place or "")
            except OrderError as error:
                yield f"{error}, so {me.name} will stay"


def having_done(action: Action, me: Sheet, catalogue: Catalogue) -> Sheet:
    match action.verb:
        case "equip":
            equipped, items = reequip(me, action.using, catalogue)
            return replace(me, equipped=equipped, items=items)
        case "board":
            return replace(me, aboard="".join(action.using or me.vehicles[:1]))
        case "disembark":
            return replace(me, aboard="")
        case "cast" | "use" if action.using:
            used = catalogue.skills.get(action.using[0]) or catalogue.item(action.using[0])
            return replace(me, skills=me.skills + skills_in_reach([used], catalogue))
    return me


def shortages(plan: list[Action], me: Sheet, catalogue: Catalogue) -> Iterator[str]:
    profile = Profile(me, catalogue)
    casts = [a for a in plan if a.verb == "cast" and a.using and a.using[0] in profile.skills]
    skills = [profile.skills[a.using[0]] for a in casts for _ in range(min(a.casts, profile.casts))]
    if (pp := sum(skill.pp for skill in skills)) > me.pp:
        yield f"the skills cost {pp} PP and {me.name} has {me.pp}, so one that cannot be paid for becomes an attack"
    if (fp := sum(bool(action.feat) for action in plan) + sum(skill.fp for skill in skills)) > me.fp:
        yield f"the list spends {fp} FP and {me.name} has {me.fp}, so the later ones are left out"
    for skill in dict.fromkeys(skill.name for skill in skills if skill.cooldown or skill.uses):
        entry, rounds = profile.skills[skill], list[int]()
        for number in (n for n, action in enumerate(plan, 1) if action.verb == "cast" and skill in action.using):
            if why := unready(rounds, number, cooldown=entry.cooldown, uses=entry.uses):
                yield f"{skill} {why} in round {number}, and then becomes an attack"
                break
            rounds.append(number)
    used = [action.using[0] for action in plan if action.verb == "use" and action.using]
    for name in used:
        if used.count(name) > me.items.count(name) > 0:
            yield f"{me.name} has only {me.items.count(name)} {name}, and attacks once there is none"


def crew_beside(play: Play, battle: Battle, me: Sheet) -> list[Sheet]:
    """Of the vehicle that the fighter is aboard."""
    aboard = [sheet for sheet in play.game.fighters(battle) if sheet.ride == me.ride and sheet.hp > 0]
    ride = ride_of(play.game, me, battle)
    return crew_of(aboard, ride.make(play.catalogue)) if ride else []


def gun_troubles(play: Play, battle: Battle, me: Sheet, actions: list[Action]) -> Iterator[str]:
    """Each of a crew fires one weapon, which must be built in or in hand, and loaded (A37, A48, A49)."""
    catalogue, stored = play.catalogue, ride_of(play.game, me, battle)
    if stored is None:
        return
    ride, crew = stored.copy(), crew_beside(play, battle, me)
    for action in takewhile(lambda action: action.verb != "disembark", actions if me in crew else []):
        named = action.using[0] if action.using else ""
        if action.verb == "equip":
            ride.handheld.sort(key=lambda name: name not in action.using)
        elif action.verb == "transform":
            ride.form = named or next(iter(ride.forms(catalogue)), ride.form)
        elif action.verb == "attack" and action.style != "unarmed":
            ready = [weapon.name for weapon in ride.weapons(catalogue, ready=True) if ride.shots(weapon) != 0]
            if named in catalogue.armaments and named not in ready:
                instead = f"fires the {ready[0]}" if ready else "has nothing to fire"
                yield f"{why_not_ready(ride, named, catalogue)}, so {me.name} {instead}"
            if len(ready) < len(crew) and (len(crew) > 1 or not ride.make(catalogue).has_arms):
                guns = f"only {len(ready)} ready to fire" if ready else "no weapon ready to fire"
                rule = "each of a crew needs a weapon of their own"
                yield f"{rule}, and the {ride.form} has {guns}, so {me.name} may have none"


def why_not_ready(ride: Vehicle, name: str, catalogue: Catalogue) -> str:
    if name not in (weapon.name for weapon in ride.weapons(catalogue)):
        return f"the {ride.form} has no {name}"
    if ride.shots(catalogue.armaments[name]) == 0:
        return f"the {name} has no ammo"
    return f'the {name} is not in hand ("equip {name}" takes a round)'


def misfits(action: Action, me: Sheet, catalogue: Catalogue) -> Iterator[str]:
    profile = Profile(me, catalogue)
    in_hand = [weapon.name for weapon in profile.weapons]
    things = [catalogue.items[name] for name in action.using if name in catalogue.items]
    make = catalogue.vehicles.get(me.aboard)
    match action.verb:
        case "attack" if make and (things or action.style == "two weapons"):
            yield f"aboard the {make.name}, {me.name} attacks with one of its weapons"
        case "block" | "guard" if make and not make.mecha:
            yield f"only a mecha can {action.verb}, so the {make.name} dodges instead"
        case "ram" | "transform" if not me.aboard:
            yield f"{me.name} is on foot and cannot {action.verb}, so attacks instead"
        case "attack" if action.style == "two weapons" and len(in_hand) < 2:
            yield f"{me.name} does not hold two weapons, so those are plain attacks"
        case "attack" if things and things[0].name not in in_hand:
            instead = f"the {in_hand[0]}" if in_hand else "bare hands"
            yield f'the {things[0].name} is not in hand, so {me.name} uses {instead}: "equip" takes a round'
        case "attack" if not make and action.using and action.using[0] in catalogue.armaments and not things:
            yield f"the {action.using[0]} is a vehicle's, so on foot {me.name} attacks without it"
        case "cast" if action.using and action.using[0] not in profile.skills:
            yield f"{me.name} has {action.using[0]} only under the condition that gives it, and else attacks"
        case "equip" if worn := [item.name for item in things if not item.held]:
            yield f"only what is held can be changed in battle, and the {worn[0]} is not"
        case "use" if things and not things[0].usable:
            yield f"the {things[0].name} has no use in battle, so {me.name} attacks instead"
        case "lead" if not profile.can_lead:
            yield f"leading needs CHA 3 and some Leadership, so {me.name} attacks instead"
        case "cast" if action.casts > profile.casts:
            yield f"MIN {me.min} allows {profile.casts} a round, so the extra casts are left out"
    if action.feat == "damage" and action.verb not in DOUBLED:
        yield "a Feat Point doubles only an attack's damage, never a skill's, so that one is kept"
    if action.feat == "check" and action.verb not in ROLLED:
        yield f"there is no roll in {action.verb} to add 4 to, so that Feat Point is kept"
    if action.feat == "evasion" and action.verb in EXPOSED:
        yield f"evasion is 3 in a {action.verb}, whatever is added, so that Feat Point is kept"
