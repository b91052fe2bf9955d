"""A character between battles: changes by the GM, rest and death."""

from collections.abc import Iterator

from engine import core
from engine.errors import Refused
from engine.rules import Errand
from engine.shared import rolls
from engine.shared.death import Died
from engine.turns.characters import Character
from engine.turns.encounters import TurnGame, TurnPlay
from engine.turns.events import Departed
from engine.turns.experience import level_up
from engine.turns.live_fight import LiveFight, amend
from engine.turns.news import Rested, SkillProposed
from engine.turns.sheets import LISTS, LONGEST_LIST, check
from engine.turns.skills import allow_line
from engine.turns.transfers import refill


def give(play: TurnPlay, sheet: Character, name: str, amount: int) -> None:
    catalogue = play.catalogue
    if amount < 0:
        take(play, sheet, name, -amount)
        return
    name = play.pick(name, {*catalogue.items, *catalogue.skills, *catalogue.conditions}, "item, skill or condition")
    table = next(table for table in LISTS if name in getattr(catalogue, table))
    getattr(sheet, table).extend([name] * min(amount, LONGEST_LIST + 1))  # `settle` refuses too many


def take(play: TurnPlay, sheet: Character, name: str, amount: int) -> None:
    lists = (sheet.items, sheet.skills, sheet.conditions)
    name = play.pick(name, set(sheet.own_skills).union(*lists), "thing on that sheet")
    if sheet.own_skills.pop(name, None):
        return
    held = next(names for names in lists if name in names)
    if held.count(name) < amount:
        raise Refused(f"{sheet.name} has only {held.count(name)} of {name}")
    for _ in range(amount):
        held.remove(name)


def as_stored(game: TurnGame, sheet: Character) -> Character | None:
    if sheet.name in game.sheets:
        return game.sheets.before(sheet.name)
    battle = game.battles.before(str(sheet.battle))
    return battle.spawned.get(sheet.name) if battle else None


def settle(play: TurnPlay, sheet: Character) -> None:
    """XP that the GM adds count toward levels, and a level that the GM sets brings its lifetime XP."""
    before = as_stored(play.game, sheet)
    if before and play.catalogue.rules.experience and sheet.lifetime_xp == before.lifetime_xp:
        if sheet.level != before.level:
            sheet.lifetime_xp = 0
        sheet.gain(
            "lifetime_xp",
            play.catalogue.threshold(sheet.level) if sheet.level != before.level else max(sheet.xp - before.xp, 0),
        )
    if before and before.lifeless and sheet.lifeless and sheet.hp:
        raise Refused(f"{sheet.name} is {'dead' if sheet.dead else 'dying'}", options=(f"!raise {sheet.name}",))
    check(sheet, before, play.catalogue)
    level_up(play, sheet)
    amend(play, sheet)
    if before and before.status == "pending" and sheet.status == "active":
        roll_up(play, sheet)
        for name in sheet.proposed:
            play.announce(SkillProposed(sheet.name, name, allow_line(play.catalogue, sheet, name)), sheet)


def roll_up(play: TurnPlay, sheet: Character) -> None:
    """Only on approval, so that nobody gets new dice by posting the form again."""
    rules, dice, attempts = play.catalogue.rules, play.table_dice(), []
    for name, (field, roll) in rules.rolled.items():
        throw = rolls.attempt(play, None, core.formula(roll, core.Vocabulary()), dice.die).throw
        least = 1 if name == rules.health else 0 if name in rules.pools else throw.total
        setattr(sheet, field, max(throw.total, least))
        attempts.append(rolls.Attempt(name, throw))
    if not dice.seal:
        return
    for name, size in play.catalogue.sizes(sheet).items():
        if name != rules.points:
            start = rules.pools[name].start
            setattr(sheet, rules.field(name), size if start is None else min(start, size))
    play.announce(rolls.RollMade([attempts], f"{sheet.name}'s numbers", None, dice.seal, None), sheet)


def rest(play: TurnPlay, sheet: Character) -> None:
    """Its player is told when a character is whole again."""
    if sheet.battle or sheet.lifeless:
        return
    before = sheet.hp
    refill(play, sheet, "night")
    if sheet.hp != before and sheet.thread and sheet.played:
        health = play.catalogue.rules.pools[name := play.catalogue.rules.health]
        if sheet.hp == (play.catalogue.sizes(sheet).get(name) if health.start is None else health.start):
            play.announce(Rested(sheet), sheet)


def die(play: TurnPlay, sheet: Character) -> None:
    sheet.dead, sheet.hp = True, 0
    play.announce(Died(sheet), sheet)
    amend(play, sheet)
    if (battle := play.game.battle_of(sheet)) and battle.fight.fighters[sheet.name].standing:
        LiveFight(play, battle).run(Departed(sheet.name, "withdrawn"))


def spare(play: TurnPlay, sheet: Character) -> None:
    amend(play, sheet)


def revive(play: TurnPlay, sheet: Character, by: Character) -> None:
    rules = play.catalogue.rules
    start = rules.pools[rules.health].start
    sheet.dead, sheet.hp = False, play.catalogue.sizes(sheet).get(rules.health, 1) if start is None else start
    amend(play, sheet)


def charge_revival(play: TurnPlay, payer: Character, sheet: Character, means: str) -> str:
    """An item that revives."""
    if not (relics := [name for name, item in payer.gear(play.catalogue).items() if item.revives]):
        raise Refused(f"{payer.name} has nothing that revives, so ask the GM")
    payer.items.remove(relic := play.pick(means or relics[0], relics, f"reviving item of {payer.name}'s"))
    return relic


def errands(game: TurnGame) -> Iterator[Errand]:
    for sheet in game.sheets.where(status="active"):
        for name, idea in sheet.proposed.items():
            lines = (allow_line(game.catalogue, sheet, name), f"!deny {name} for {sheet.name}")
            yield Errand(f"{sheet.name} proposes {name} ({idea})", lines)
