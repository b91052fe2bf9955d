"""Skills that players propose and the GM approves, and their use outside battle."""

import re
from typing import Literal

from msgspec.structs import replace

from engine.commands import Commands
from engine.core import NotationScope
from engine.errors import Refused, Unclear
from engine.names import fold, matches, pick
from engine.shared.proposals import put_to_the_gm, turn_down
from engine.turns.arena import lowest
from engine.turns.battles import check_standing
from engine.turns.catalogue import Catalogue
from engine.turns.characters import Character
from engine.turns.encounters import TurnPlay
from engine.turns.entries import Entry
from engine.turns.events import Applied, Event, Modified, Performed
from engine.turns.faults import entry_faults
from engine.turns.live_fight import amend
from engine.turns.news import CatalogueListed, SkillAllowed, SkillDenied, SkillProposed, SkillUsed
from engine.turns.options import WITH_A_SKILL, Option
from engine.turns.transfers import write_sheet

LONGEST_NAME = 40
MOST_PROPOSALS = 10

command = Commands()


def allow_line(catalogue: Catalogue, sheet: Character, name: str) -> str:
    return f"!allow {name} for {sheet.name}: {catalogue.sample_terms(sheet.proposed.get(name, '').partition(':')[0])}"


def add_proposal(sheet: Character, kind: str, idea: str) -> str:
    """From "Ice Spear: a lance of ice", or with a dash or brackets. Gives the name."""
    name, *description = re.split(r"\s*(?::|\s[-–—]\s|\()\s*", idea, maxsplit=1)
    check_name(name := name.strip('"“” '))
    sheet.proposed[name] = ": ".join([kind, *(part.rstrip(")")[:500] for part in description)])
    if len(sheet.proposed) > MOST_PROPOSALS:
        raise Refused(f"at most {MOST_PROPOSALS} proposals can wait for the GM")
    return name


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME or "," in name or not any(letter.isalpha() for letter in name):
        raise Unclear('give a skill a short name and then say what it does, as in "Ice Spear: a lance of ice"')


@command("propose|suggest [a] [new] KIND IDEA")
def propose(play: TurnPlay, me: Character, kind: Literal["skill", "spell", "special"], idea: str) -> None:
    """Ask the GM for a skill, spell or special, as in "propose spell Ice Spear: a lance of ice"."""
    name = add_proposal(me, kind, idea)
    put_to_the_gm(play, SkillProposed(me.name, name, allow_line(play.catalogue, me, name)))


def name_meant(play: TurnPlay, who: Character, skill: str) -> str:
    same = [known for known in (*who.proposed, *who.own_skills, *play.catalogue.skills) if fold(known) == fold(skill)]
    name = same[0] if same else pick(skill, who.proposed, "proposal") if matches(skill, who.proposed) else skill
    check_name(name)
    return name


def allow(play: TurnPlay, who: Character, name: str, terms: Entry | None) -> None:
    """With no terms, it is the catalogue's skill of that name."""
    if terms:
        if faults := list(entry_faults(play.catalogue.entry(terms), play.catalogue)):
            raise Unclear(*faults)
        idea = who.proposed.get(name, "").partition(": ")[2]
        who.own_skills[name] = replace(terms, description=terms.description or idea)
    elif name in play.catalogue.skills:
        who.skills = list(dict.fromkeys([*who.skills, name]))
    else:
        raise Unclear(f"{name} needs its terms, such as these", options=(allow_line(play.catalogue, who, name),))
    who.proposed.pop(name, None)
    play.announce(SkillAllowed(who.name, who.known_skills(play.catalogue)[name]), who)
    amend(play, who)


@command("deny SKILL for WHO [because WHY]", access="gm")
def deny(play: TurnPlay, skill: str, who: Character, why: str = "") -> None:
    """Turn a proposed skill down."""
    del who.proposed[name := pick(skill, who.proposed, f"proposal of {who.name}'s")]
    turn_down(play, who, SkillDenied(who.name, name, why))


@command("cast|use SKILL [on WHO]", battle_word=True)
def cast(play: TurnPlay, me: Character, skill: str, who: Character | None = None) -> None:
    """Outside battle, use a skill or an item."""
    catalogue = play.catalogue
    moderator = catalogue.moderator_of(catalogue.fight_between([[me]]))
    every = moderator.repertoire.options(moderator.fight.actor)
    options = {option.name: option for option in every if option.move.like in (*WITH_A_SKILL, "use")}
    option = options[play.pick(skill, options, f"skill or remedy of {me.name}'s")]
    if me.battle:
        line = f"use {option.name} on {who.name}" if who else f"use {option.name}"
        raise Refused('in a battle that is an action, so post it without the "!"', options=(line,))
    check_standing(play, [me])
    if option.limits:
        raise Refused(f"{option.name} is counted by the turn or the battle, so it is only for battle")
    sheets = patients(play, me, who, option) if option.aim != "enemy" else []
    fight, events = catalogue.fight_between([list({one.name: one for one in (me, *sheets)}.values())]), list[Event]()
    dice = play.table_dice()
    moderator = catalogue.moderator(catalogue.book_for(fight.fighters.values()), fight, dice, events)
    user = fight.fighters[me.name]
    costs = moderator.costs(NotationScope(moderator, lowest, user, user, option), option)
    costs = {} if option.move.like == "use" else catalogue.price_outside(costs)
    for pool, cost in costs.items():
        if cost > (held := user.level(pool)):
            raise Refused(f"outside battle {option.name} costs {cost} {pool}, and {me.name} has {held}")
        user.shift(pool, -cost)
    moderator.take_up(user, option)
    for patient in (fight.fighters[sheet.name] for sheet in sheets):
        patient.within_reach = True
        die = moderator.take_dice("1", user)
        moderator.run(NotationScope(moderator, die, user, patient, option, moderator.show), option)
    for sheet in (me, *sheets):
        write_sheet(play, sheet, fight.fighters[sheet.name])
    lasting = [event for event in events if not isinstance(event, Performed | Applied | Modified)]
    play.announce(SkillUsed(me, option.name, who.name if who else "", costs, lasting, dice.seal), me)


def patients(play: TurnPlay, me: Character, who: Character | None, option: Option) -> list[Character]:
    """A group heal reaches the players' characters who were last heard of in this thread."""
    group = play.game.sheets.where(thread=me.thread, kind="player", status="active") if option.targets == "all" else []
    meant = [me] if option.aim == "self" else list({sheet.name: sheet for sheet in (who or me, *group)}.values())
    health, sizes = play.catalogue.rules.health, play.catalogue.sizes
    needy = (one for one in meant if not option.only_heals or one.hp < sizes(one).get(health, one.hp + 1))
    if found := [one for one in needy if not (one.battle or one.lifeless)]:
        return found
    states = (
        (one.name, "in a battle" if one.battle else "past healing" if one.lifeless else "unhurt") for one in meant
    )
    raise Refused(f"{' and '.join(f'{name} is {state}' for name, state in states)}, so nothing was spent")


@command("catalogue|catalog", access="anyone")
def show_catalogue(play: TurnPlay) -> None:
    """List the weapons, gear and skills that a form may name."""
    play.say(CatalogueListed())
