"""Opening a battle, and giving orders in it."""

from collections import Counter
from collections.abc import Collection
from itertools import count
from typing import Any

from msgspec.structs import replace

from engine.commands import EVERYONE, Commands, Goods, Lot, Names, Sides
from engine.errors import Refused, Unclear
from engine.names import fold, unnumbered
from engine.orders import Reading, Scope
from engine.play import AnyPlay, Offstage, Origin, Play
from engine.shared.events import Joined, Referred
from engine.shared.lookup import check_active, find_party, known_names
from engine.values import Battle, Sheet, SheetT

MOST_FIGHTERS = 100

command = Commands()


def fighter_named(play: AnyPlay, text: str) -> str:
    """A character or an entry of the bestiary. The usual spellings need no search among all the characters."""
    sheets, bestiary = play.game.sheets, play.catalogue.bestiary
    if text in sheets:
        return text
    for kind in bestiary:
        if text in (kind, f"{kind}s"):
            return str(kind)
    return play.pick(text, [*known_names(play, text), *bestiary], "fighter")


def with_everyone_named(play: AnyPlay, side: Goods) -> Goods:
    def spelt_out(lot: Lot) -> list[Lot]:
        if fold(lot.name) not in EVERYONE:
            return [lot]
        return [Lot(1, sheet.name) for sheet in find_party(play, Names([lot.name]))]

    return Goods([each for lot in side for each in spelt_out(lot)])


def muster(play: Play[SheetT, Any, Any], sides: Sides, present: Collection[str] = ()) -> list[list[SheetT]]:
    """The characters named, and new fighters from the bestiary, numbered where there are several of a kind."""
    game, sides = play.game, Sides([with_everyone_named(play, side) for side in sides])
    if len(present) + sum(lot.amount for side in sides for lot in side) > MOST_FIGHTERS:
        raise Refused(f"a battle has at most {MOST_FIGHTERS} fighters")
    names = [[name for amount, text in side for name in [fighter_named(play, text)] * amount] for side in sides]
    if not all(names):
        raise Unclear("every side needs a fighter")
    kinds = Counter([*(name for side in names for name in side), *map(unnumbered, present)])
    taken = set(present)

    def call_up(name: str) -> SheetT:
        if name in game.sheets:
            if kinds[name] > 1:
                raise Refused(f"{name} can be in a battle only once")
            return game.sheets[name]
        numbered = (f"{name} {number}" for number in count(2 if name in present else 1))
        own = name if kinds[name] == 1 else next(n for n in numbered if n not in taken and n not in game.sheets)
        taken.add(own)
        return game.rules.spawn(name, own, play.catalogue)

    return [[call_up(name) for name in side] for side in names]


def enlist(play: AnyPlay, battle: Battle[Any], sides: dict[int, list[Sheet]]) -> None:
    """Add fighters to the sides in those places. The place after the last is a new side."""
    for place, sheets in sides.items():
        if place == len(battle.sides):
            battle.sides.append([])
        for sheet in sheets:
            check_active(sheet)
            if sheet.battle or sheet.name in battle.fighters:
                raise Refused(f"{sheet.name} is already in battle {sheet.battle or battle.number}")
            if sheet.name not in play.game.sheets:
                battle.spawned[sheet.name] = sheet
            sheet.battle, sheet.thread, sheet.hidden = battle.number, battle.thread, False
            battle.sides[place].append(sheet.name)
    play.game.rules.admit(play, battle, [sheet for sheets in sides.values() for sheet in sheets])


def open_battle(play: AnyPlay, sides: list[list[Sheet]], **terms: object) -> None:
    """`terms` are fields of the game's own kind of battle."""
    game = play.game
    if not play.origin.thread:
        raise Unclear('a battle needs a thread: end the command with "in" and its address')
    game.progress.battles += 1
    number = game.progress.battles
    battle = game.battles[str(number)] = game.rules.battle_type(
        number=number, thread=play.origin.thread, sides=[], cut_off=play.now, since=play.now, **terms
    )
    play.opened.append(number)
    play.seal(battle)
    play.set_cut_off(battle)
    enlist(play, battle, dict(enumerate(sides)))
    game.rules.begin(play, battle)


def scope_of(play: AnyPlay, battle: Battle[Any], sheet: Sheet) -> Scope:
    scope = play.game.rules.scope(sheet, play.game.sides(battle), play.catalogue)
    *superseded, standing = play.game.rules.versions(battle, sheet.name, play.origin.post) or [None]
    asked = battle.asked.get(sheet.name, ())
    return play.game.rules.recall(battle, replace(scope, standing=standing, superseded=(*superseded,), asked=asked))


def scope_at_large(play: AnyPlay, sheet: Sheet) -> Scope:
    """Outside a battle, anyone nearby or in the bestiary may be meant."""
    nearby = [
        other.name
        for other in play.game.sheets.where(thread=sheet.thread)
        if other.name != sheet.name and not other.hidden
    ]
    spawned = [name for battle in play.game.battles.where(thread=play.origin.thread) for name in battle.spawned]
    enemies = tuple(dict.fromkeys([*nearby, *spawned, *play.catalogue.bestiary]))
    return replace(play.game.rules.scope(sheet, [[sheet]], play.catalogue), enemies=enemies)


def take_orders(play: AnyPlay, battle: Battle[Any], sheet: Sheet, reading: Reading[Any] | None) -> None:
    """Orders stay open to edits until the game closes them. No reading means that their post has taken them back."""
    name, post = sheet.name, play.origin.post
    is_an_edit = post in battle.posts.get(name, ())
    battle.posts[name] = [other for other in battle.posts.get(name, []) if other != post]
    asked = battle.asked.pop(name, ())
    if reading:
        battle.posts[name].append(post)
        sheet.misses, play.only_asked = 0, bool(reading.questions and not reading.order)
        adds_to_them = reading.amends and not is_an_edit
        still_open = (question for question in asked if reading.answered or (adds_to_them and question.rounds))
        unanswered = (question for question in still_open if question not in reading.answered)
        battle.asked[name] = (*unanswered, *reading.questions)
        for question in reading.questions:
            if question.for_gm and not play.origin.gm:
                play.tell(Offstage.GMS, Referred(battle.number, battle.thread, name, question))
    play.game.rules.take_orders(play, battle, sheet, reading)


def drop_orders(play: AnyPlay, sheet: Sheet) -> bool:
    """As if every post that gave them had been deleted, but without a word. False if there were none."""
    had_orders, sheet.orders, sheet.tactics = bool(sheet.orders), "", None
    if battle := play.game.battle_of(sheet):
        for post in list(battle.posts.get(sheet.name, ())):
            take_orders(Play(play.game, Origin(post=post), play.now, play.day), battle, sheet, None)
            had_orders = True
    return had_orders


@command("battle|fight SIDES", access="gm")
def battle(play: AnyPlay, sides: Sides) -> None:
    """Open a battle in this thread, as in "!battle Revan, Raven vs 2 Goblins"."""
    open_battle(play, muster(play, sides))


@command("add FIGHTERS to battle BATTLE", "add FIGHTERS beside|to|with ALLY", access="gm")
def add(play: AnyPlay, fighters: Goods, ally: Sheet | None = None, battle: Battle[Any] | None = None) -> None:
    """Bring more fighters into a battle: as a side of their own, or beside an ally."""
    if (battle := play.game.battle_of(ally) if ally else battle) is None:
        raise Refused("name a fighter who is in a battle, or the battle's number")
    [sheets] = muster(play, Sides([fighters]), battle.fighters)
    place = battle.side_of(ally.name) if ally else len(battle.sides)
    beside = list(battle.sides[place]) if ally else []
    play.announce(Joined(battle.number, [sheet.name for sheet in sheets], beside), battle)
    enlist(play, battle, {place: sheets})
