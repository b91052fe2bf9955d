"""Taking battle lists, and echoing them as they will be fought."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.anime_wars.book import Book, Item
from engine.anime_wars.campaign.travel import route
from engine.anime_wars.combat.choices import ROLLED
from engine.anime_wars.gear import reequip
from engine.anime_wars.orders import Action, BattleList
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Battle, Play, Posted, ride_of
from engine.anime_wars.vehicle import crew_of
from engine.errors import OrderError
from engine.orders import Cast, Question, Reading


class ListRead(Struct, frozen=True):
    name: str
    order: BattleList
    questions: tuple[Question, ...]
    cautions: list[str]
    cut_off: datetime | None  # none once orders have closed, as in a replay


class ListReceived(Struct, frozen=True):
    name: str


class ListAwaited(Struct, frozen=True):
    name: str
    cut_off: datetime


def cast(me: Sheet, sides: list[list[Sheet]], book: Book) -> Cast:
    ours = next(side for side in sides if any(sheet.name == me.name for sheet in side))
    owned = [book.item(name) for name in dict.fromkeys(me.equipped + me.items)]
    skills = Profile(me, book).skills
    effects = [*(item for item in owned if item.usable), *skills.values()]
    models = [
        book.vehicles[name] for sheet in ours for name in (*sheet.vehicles, sheet.aboard) if name in book.vehicles
    ]
    forms = [book.vehicles[form] for model in models for form in (model.name, *model.transforms)]
    guns = [name for form in forms for name in form.weapons]
    if any(form.has_arms for form in forms):
        guns += [gun.name for gun in book.armaments.values() if gun.handheld]
    return Cast(
        me=me.name,
        allies=tuple(sheet.name for sheet in ours if sheet.name != me.name),
        enemies=tuple(sheet.name for side in sides if side is not ours for sheet in side),
        fallen=tuple(sheet.name for side in sides for sheet in side if sheet.hp <= 0),
        weapons=tuple(dict.fromkeys([*(item.name for item in owned if item.weapon), *guns])),
        items=tuple(item.name for item in owned if not item.weapon),
        skills=tuple(skills),
        healing=tuple(effect.name for effect in effects if effect.friendly),
        untargeted=tuple(effect.name for effect in effects if effect.area),
        vehicles=tuple(dict.fromkeys(form.name for form in forms)),
        places=tuple(book.places),
        aliases=book.aliases,
        words=book.words,
    )


def merged(posts: list[Posted]) -> BattleList:
    """A full list replaces all before it, and a patch changes only what it states (G2)."""
    whole = BattleList()
    for order in (posted.order for posted in posts):
        if order.patch:
            tests = {(c.who, c.test, c.below): c for c in (*whole.conditions, *order.conditions)}
            order = BattleList(whole.rounds | order.rounds, tuple(tests.values()), order.after or whole.after)
        whole = order
    return whole


def take_orders(play: Play, battle: Battle, me: Sheet, reading: Reading[BattleList] | None) -> None:
    origin, posts = play.origin, battle.lists.setdefault(me.name, [])
    place = next((n for n, posted in enumerate(posts) if origin.post and posted.post == origin.post), len(posts))
    said = [Posted(origin.post, reading.order or BattleList(patch=True), origin.private)] if reading else []
    posts[place : place + 1] = said
    if not posts:
        play.say(ListAwaited(me.name, battle.cut_off))
        return
    last_whole = max((n for n, posted in enumerate(posts) if not posted.order.patch), default=0)
    order = replace(merged(posts), overflow=bool(said and said[0].order.overflow))
    notes = list(dict.fromkeys(cautions(play, battle, me, order)))
    open_until = battle.cut_off if play.now <= battle.cut_off else None
    echo = ListRead(me.name, order, battle.asked.get(me.name, ()), notes, open_until)
    # A public change to a secret list must not show the rest of it (A22).
    secret = origin.private or any(posted.secret for posted in posts[last_whole:])
    if not secret or origin.private:
        play.say(echo)
    elif origin.by:
        play.tell(origin.by, echo)
    if secret:
        play.announce(ListReceived(me.name), battle)


def cautions(play: Play, battle: Battle, me: Sheet, order: BattleList) -> Iterator[str]:
    """Where the list asks for what the sheet cannot give, and what will be done instead."""
    book, most = play.book, play.book.house.conditionals
    plan, profile = order.plan(), Profile(me, book)
    if order.overflow:
        yield f"a list has {len(plan)} rounds, so the later ones are dropped"
    if len(order.conditions) > most:
        yield f"only the first {most} conditionals count"
    if me.aboard and all(action.verb != "disembark" for action in plan) and is_passenger(play, battle, me):
        yield f'{me.name} is a passenger, and does nothing until out of the {me.aboard}: "1: disembark"'
    holding = me
    for action in [*plan, *(conditional.action for conditional in order.conditions)]:
        yield from misfits(action, holding, book)
        if action.verb == "equip":
            equipped, items = reequip(holding, action.using, book)
            holding = replace(holding, equipped=equipped, items=items)
        elif action.verb in ("board", "disembark"):
            holding = replace(
                holding, aboard="".join(action.using or me.vehicles[:1]) if action.verb == "board" else ""
            )
    casts = [a for a in plan if a.verb == "cast" and a.using and a.using[0] in profile.skills]
    skills = [profile.skills[a.using[0]] for a in casts for _ in range(min(a.casts, profile.casts))]
    if (pp := sum(skill.pp for skill in skills)) > me.pp:
        yield f"the skills cost {pp} PP and {me.name} has {me.pp}, so one that cannot be paid for becomes an attack"
    if (fp := sum(bool(action.feat) for action in plan) + sum(skill.fp for skill in skills)) > me.fp:
        yield f"the list spends {fp} FP and {me.name} has {me.fp}, so the later ones are left out"
    used = [action.using[0] for action in plan if action.verb == "use" and action.using]
    for name in used:
        if used.count(name) > me.items.count(name) > 0:
            yield f"{me.name} has only {me.items.count(name)} {name}, and attacks once there is none"
    for after in order.after:
        if after.verb == "move":
            try:
                route(book, me.location, after.place or "")
            except OrderError as error:
                yield f"{error}, so {me.name} will stay"


def is_passenger(play: Play, battle: Battle, me: Sheet) -> bool:
    aboard = [sheet for sheet in play.game.fighters(battle) if sheet.ride == me.ride and sheet.hp > 0]
    ride = ride_of(play.game, me, battle)
    crew = crew_of(aboard, ride.make(play.book)) if ride else []
    return bool(crew) and me not in crew


def misfits(action: Action, me: Sheet, book: Book) -> Iterator[str]:
    profile = Profile(me, book)
    in_hand = [weapon.name for weapon in profile.weapons]
    things: list[Item] = [book.items[name] for name in action.using if name in book.items]
    make = book.vehicles.get(me.aboard)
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
        case "equip" if worn := [item.name for item in things if not item.held]:
            yield f"only what is held can be changed in battle, and the {worn[0]} is not"
        case "use" if things and not things[0].usable:
            yield f"the {things[0].name} has no use in battle, so {me.name} attacks instead"
        case "lead" if me.cha < 3 or profile.leadership <= 0:
            yield f"leading needs CHA 3 and some Leadership, so {me.name} attacks instead"
        case "cast" if action.casts > profile.casts:
            yield f"MIN {me.min} allows {profile.casts} a round, so the extra casts are left out"
    if action.feat == "damage" and action.verb not in ("attack", "ram"):
        yield "a Feat Point doubles only an attack's damage, never a skill's, so that one is kept"
    if action.feat == "check" and action.verb not in ROLLED:
        yield f"there is no roll in {action.verb} to add 4 to, so that Feat Point is kept"
    if action.feat == "evasion" and action.verb in ("block", "guard"):
        yield f"evasion is 3 in a {action.verb}, whatever is added, so that Feat Point is kept"
