"""A character between battles: coming into the game, missions, rest, death and revival."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from engine.battle_point.battles import amend
from engine.battle_point.encounters import BPGame, BPPlay
from engine.battle_point.experience import MOST_XP, earn, level_up
from engine.battle_point.news import (
    Died,
    Mission,
    MissionDone,
    MissionsListed,
    Rested,
    Revived,
    SkillProposed,
    TemplateUsed,
)
from engine.battle_point.sheets import LONGEST_LIST, TEMPLATE, Character, check, gathered, make_sheet, spread, threshold
from engine.battle_point.skills import add_proposal, allow_line
from engine.commands import Commands, Goods
from engine.errors import Refused, Unclear
from engine.names import fold, matches, pick
from engine.rules import Errand
from engine.shared.corrections import editing
from engine.shared.lookup import find_sheet

command = Commands()


def register(play: BPPlay, form: Mapping[str, str]) -> Character:
    """The numbers are the GM's template's (B1). Skills that the catalogue lacks become proposals."""
    book, asked = play.book, gathered(form)
    new = [
        idea for idea in asked["skills"] if not all(matches(part, book.skills, book.aliases) for part in spread(idea))
    ]
    skills = [skill for skill in asked["skills"] if skill not in new]
    sheet = make_sheet({"name": form["name"], "items": asked["items"], "skills": skills}, book)
    for idea in new:
        add_proposal(sheet, "special" if idea in form.get("specials", "") else "skill", idea)
    numbers = {field: getattr(sheet, field) for field in ("level", "max_hp", *TEMPLATE)}
    numbers["unarmed"] = sheet.unarmed_damage(book.house)
    if other := {f: n for f, n in numbers.items() if form.get(f) and form[f].split("/")[0].strip() != str(n)}:
        play.say(TemplateUsed(sheet.name, other))
    return sheet


def give(play: BPPlay, sheet: Character, name: str, amount: int) -> None:
    book = play.book
    held = {"items": sheet.items, "skills": sheet.skills, "conditions": sheet.conditions}
    if amount < 0:
        name = pick(
            name,
            {*sheet.own_skills, *sheet.items, *sheet.skills, *sheet.conditions},
            "thing on that sheet",
            book.aliases,
        )
        if not sheet.own_skills.pop(name, None):
            names = next(names for names in held.values() if name in names)
            if names.count(name) < -amount:
                raise Refused(f"{sheet.name} has only {names.count(name)} of {name}")
            for _ in range(-amount):
                names.remove(name)
        return
    name = pick(name, {*book.items, *book.skills, *book.conditions}, "item, skill or condition", book.aliases)
    table = next(table for table in held if name in getattr(book, table))
    held[table] += [name] * min(amount, LONGEST_LIST + 1)  # `settle` refuses too many


def settle(play: BPPlay, sheet: Character) -> None:
    """XP that the GM adds count toward levels, and a level that the GM sets brings its lifetime XP."""
    battle = sheet.name not in play.game.sheets and play.game.battles.before(str(sheet.battle))
    before = battle.spawned.get(sheet.name) if battle else play.game.sheets.before(sheet.name)
    if before and sheet.lifetime_xp == before.lifetime_xp:
        if sheet.level != before.level:
            sheet.lifetime_xp = threshold(sheet.level, play.book.house)
        else:
            sheet.lifetime_xp = min(sheet.lifetime_xp + max(sheet.xp - before.xp, 0), MOST_XP)
    if before and (before.dead or before.dying) and sheet.hp and (sheet.dead or sheet.dying):
        raise Refused(f"{sheet.name} has no Life Points left", options=(f"!raise {sheet.name}",))
    check(sheet, before, play.book)
    level_up(play, sheet)
    amend(play, sheet)
    if before and before.status == "pending" and sheet.status == "active":
        for name in sheet.proposed:
            play.announce(SkillProposed(sheet.name, name, allow_line(sheet, name)), sheet)


def rest(play: BPPlay, sheet: Character) -> None:
    """HP return overnight, and LP one a week (B17)."""
    house, before = play.book.house, (sheet.hp, sheet.lp)
    if sheet.battle or sheet.dead or sheet.dying:
        return
    sheet.hp = min(sheet.hp + -(-sheet.max_hp * house.rest_percent // 100), sheet.max_hp)
    if sheet.lp_due and sheet.lp_due <= play.day:
        sheet.lp, sheet.lp_due = sheet.lp + (sheet.lp < house.lp), None
    wounded = sheet.has_lp and sheet.lp < house.lp
    sheet.lp_due = (sheet.lp_due or play.day + timedelta(days=house.days_per_lp)) if wounded else None
    if sheet.thread and not sheet.automatic and (sheet.lp > before[1] or before[0] < sheet.hp == sheet.max_hp):
        play.announce(Rested(sheet), sheet)


def errands(game: BPGame) -> Iterator[Errand]:
    for sheet in game.sheets.where(status="active"):
        if sheet.dying:
            yield Errand(f"{sheet.name} has no Life Points left", (f"!kill {sheet.name}", f"!spare {sheet.name}"))
        for name, idea in sheet.proposed.items():
            lines = (allow_line(sheet, name), f"!deny {name} for {sheet.name}")
            yield Errand(f"{sheet.name} proposes {name} ({idea})", lines)


@command("kill WHO", access="gm")
def kill(play: BPPlay, who: Character) -> None:
    """Confirm a death."""
    if who.dead:
        raise Refused(f"{who.name} is already dead")
    who.dead, who.hp, who.lp, who.lp_due = True, 0, 0, None
    play.announce(Died(who), who)
    amend(play, who)


@command("spare WHO", access="gm")
def spare(play: BPPlay, who: Character) -> None:
    """Let a character who has lost the last Life Point be lucky, and keep it."""
    if not who.dying:
        raise Refused(f"{who.name} is not dying")
    with editing(play, who, "luck"):
        who.lp = 1


def check_dead(sheet: Character) -> None:
    if not sheet.dead:
        raise Refused(f"{sheet.name} is not dead" + " until the GM confirms it" * sheet.dying)


def bring_back(play: BPPlay, sheet: Character, by: str = "", price: str = "") -> None:
    sheet.dead, sheet.hp, sheet.lp, sheet.lp_due = False, sheet.max_hp, play.book.house.lp, None
    play.announce(Revived(sheet, by, price), sheet)
    amend(play, sheet)


@command("revive WHO [with|using MEANS]")
def revive(play: BPPlay, me: Character, who: Character, means: str = "") -> None:
    """Bring the dead back, yourself included: with an item, or with all your XP."""
    check_dead(who)
    if me.battle or who.battle:
        raise Refused("nobody is revived until the battle is over")
    least = play.book.house.revival_xp * who.level
    relics = [name for name, item in me.gear(play.book).items() if item.revives]
    if not means:
        lines = tuple(f"revive {who.name} with {way}" for way in (*relics, "XP"))
        raise Refused(f"say what pays for it: an item, or all your XP (at least {least})", options=lines)
    if fold(means).split()[-1] in ("xp", "exp", "experience"):
        if me.xp < least:
            raise Refused(f"reviving {who.name} takes all your XP, at least {least}, and {me.name} has {me.xp}")
        price, me.xp = f"{me.xp} XP", 0
    else:
        me.items.remove(price := pick(means, relics, f"reviving item of {me.name}'s", play.book.aliases))
    bring_back(play, who, me.name, price)


@command("raise WHO", access="gm")
def raise_dead(play: BPPlay, who: Character) -> None:
    """Revive a character at no price."""
    if not who.dying:
        check_dead(who)
    bring_back(play, who)


@command("mission NAME pays|for XP [xp]", access="gm")
def mission(play: BPPlay, name: str, xp: int) -> None:
    """Offer a mission, as in "!mission Clear the Yard pays 100 XP". One that pays 0 is called off."""
    missions = play.game.ledger("missions", Mission)
    if xp > 0:
        missions[fold(name)] = Mission(name, xp)
    elif not missions.pop(fold(name), None):
        raise Unclear(f'there is no mission called "{name}" to call off')
    list_missions(play)


@command("missions", access="anyone")
def list_missions(play: BPPlay) -> None:
    """List the missions on offer."""
    play.say(MissionsListed(list(play.game.ledger("missions", Mission).values())))


@command("complete NAME by HEROES", access="gm")
def complete(play: BPPlay, name: str, heroes: Goods) -> None:
    """Pay a mission's XP to each of those who accomplished it."""
    missions = play.game.ledger("missions", Mission)
    done = missions.pop(pick(name, missions, "mission"))
    sheets = list({sheet.name: sheet for sheet in (find_sheet(play, hero.name) for hero in heroes)}.values())
    play.announce(MissionDone(done, sheets), sheets[0])
    for sheet in sheets:
        earn(sheet, done.xp)
        level_up(play, sheet)
        amend(play, sheet)
