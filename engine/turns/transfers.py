"""What passes between a sheet and its fighter."""

from msgspec.structs import replace

from engine.errors import Refused, Unclear
from engine.turns.book import Kit
from engine.turns.characters import Character
from engine.turns.encounters import Encounter, TurnPlay
from engine.turns.fighters import Fighter


def fitted(play: TurnPlay, battle: Encounter, sheet: Character, side: int) -> Fighter:
    """The battle keeps the rules and the entries that it has, whatever has become of them since."""
    catalogue, rules = play.catalogue, battle.book.rules
    new, old = catalogue.fighter(sheet, side), battle.fight.fighters.get(sheet.name)
    if old:
        items = {name: old.profile.items.get(name, item) for name, item in new.profile.items.items()}
        kept = {name: skill for name, skill in old.profile.skills.items() if name in sheet.skills}
        own = {name: skill for name, skill in new.profile.skills.items() if name in sheet.own_skills}
        values, skills = old.profile.values | new.profile.values, new.profile.skills | kept | own
        new.profile, new.pools = replace(new.profile, values=values, items=items, skills=skills), old.pools | new.pools
    battle.rulebook = book = catalogue.book_for([new], old=battle.book)
    try:
        book.mentions_of_fighter(new)
        names = Kit(book, new, ()).values.keys() | new.pools.keys() | {rules.health}
    except Unclear:
        names = set()
    if rules != catalogue.rules and not names >= {*rules.stats, *rules.all_pools}:
        raise Refused(
            f"battle {battle.number} keeps the rules that it began with, and {sheet.name} no longer fits them"
        )
    return new


def write_sheet(play: TurnPlay, sheet: Character, fighter: Fighter) -> None:
    rules, held = play.catalogue.rules, {held.name for held in fighter.held}
    sheet.hp, sheet.items = fighter.hp, list(fighter.items)
    sheet.conditions = [name for name in sheet.conditions if name in held or name not in play.catalogue.conditions]
    for name in fighter.pools.keys() & rules.all_pools.keys() - {rules.points, rules.health}:
        setattr(sheet, rules.field(name), fighter.pools[name])


def refill(play: TurnPlay, sheet: Character, when: str) -> None:
    """No pool stays fuller than it can be without the battle's conditions."""
    catalogue, rules = play.catalogue, play.catalogue.rules
    sizes = catalogue.sizes(sheet)
    for name, pool in rules.pools.items():
        if name != rules.points and not sheet.lifeless:
            level = getattr(sheet, field := rules.field(name))
            full = sizes.get(name, level) if pool.start is None else pool.start
            if pool.refills == when:
                step = abs(full - level)
                if pool.rest:
                    step = max(0, catalogue.work_out(pool.rest, catalogue.fighter(sheet)))
                level = min(level + step, full) if level < full else max(level - step, full)
            setattr(sheet, field, min(level, sizes.get(name, level)))
