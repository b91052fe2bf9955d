"""Levels, Feat Points, healing and checks outside battle."""

import re
from datetime import date, timedelta
from typing import Literal

from msgspec import Struct

from engine.anime_wars.book import STATS, Effect, Stat
from engine.anime_wars.campaign.death import open_roll, restore_to_life
from engine.anime_wars.campaign.requirements import check_awake, check_free, check_together, named, owned_item
from engine.anime_wars.characters import LABELS
from engine.anime_wars.combat.arena import CHECK
from engine.anime_wars.combat.choices import second_wind
from engine.anime_wars.gear import give_up
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet, topping_up
from engine.anime_wars.state import Check, Play
from engine.commands import Commands
from engine.errors import Refused, Unclear
from engine.names import pick

FP_REFILL = timedelta(days=7)
STAT_WORDS = {word: stat for stat in STATS for word in LABELS[stat]}

command = Commands()


class Levelled(Struct, frozen=True):
    sheet: Sheet
    raised: list[str]


class Tended(Struct, frozen=True):
    healer: Sheet
    patient: Sheet
    means: str
    hp: int
    pp: int
    cured: list[str] = []
    granted: str = ""
    exp: bool = False


class CheckAsked(Struct, frozen=True):
    name: str
    check: Check


class CheckRolled(Struct, frozen=True):
    name: str
    check: Check
    score: int
    feat: int
    roll: int
    seed: str


def spend_fp(sheet: Sheet, amount: int, day: date) -> None:
    """The pool refills 7 days after the first point is spent (A5)."""
    if amount > sheet.fp:
        raise Refused(f"that takes {amount} FP and {sheet.name} has {sheet.fp}")
    if amount:
        sheet.fp, sheet.fp_refill = sheet.fp - amount, sheet.fp_refill or day + FP_REFILL


def reward_healing(healer: Sheet, patient: str, day: date) -> bool:
    """1 EXP for each patient and day, and none for oneself (A17)."""
    if healer.healed_on != day:
        healer.healed_on, healer.patients = day, []
    if first := patient not in (healer.name, *healer.patients):
        healer.patients.append(patient)
        healer.exp += 1
    return first


def read_points(text: str) -> list[str]:
    """From "FIG, BOD", "+1 fig and +1 bod", "2 FIG" or "FIG +2"."""
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if word not in ("and", "x", "to", "in", "twice")]
    stats = [pick(word, STATS, "stat", STAT_WORDS) for word in words]
    numbers = set(re.findall(r"\d+", text))
    if len(stats) == 1 and (numbers == {"2"} or "twice" in text.lower()):
        return stats * 2
    if len(stats) == 2 and numbers <= {"1"}:
        return stats
    raise Unclear("a level gives two points, so name two stats or one twice", options=("level up FIG, BOD",))


@command("level up [STATS]", "levelup|level-up [STATS]")
def level_up(play: Play, me: Sheet, stats: str = "") -> None:
    """Spend your EXP on a level, and name the two stats that rise: "level up FIG, BOD"."""
    raised = read_points(stats)
    check_free(me)
    if not me.may_level:
        raise Refused(f"level {me.level + 1} takes {me.next_level} EXP and {me.name} has {me.exp}")
    if (leader := play.game.sheets.get(me.leader)) and me.level >= leader.level:
        raise Refused(f"a follower cannot pass the level of {me.leader}")
    hp, pp, fp = me.max_hp, me.max_pp, me.max_fp
    me.exp, me.level = me.exp - me.next_level, me.level + 1
    for stat in raised:
        setattr(me, stat, getattr(me, stat) + 1)
        if getattr(me, stat) > me.level + 3:
            raise Refused(f"at level {me.level} no stat can be above {me.level + 3}, and {stat.upper()} would be")
    me.hp, me.pp, me.fp = me.hp + me.max_hp - hp, me.pp + me.max_pp - pp, me.fp + me.max_fp - fp  # A4
    play.announce(Levelled(me, raised), me)


@command("recover POOL", "recover POOL with [an|a] fp", "spend [an|a|1] fp on|for POOL", battle_word=True)
def recover(play: Play, me: Sheet, pool: Literal["hp", "pp"]) -> None:
    """Spend a Feat Point to get back HP or PP, once a day: "recover hp"."""
    check_free(me)
    if me.fp_recovery == play.day:
        raise Refused(f"{me.name} has already recovered with a Feat Point today")
    hp, pp = replenish(me, *second_wind(me, pool))
    if not hp + pp:
        raise Refused(f"{me.name} has no {pool.upper()} to recover")
    spend_fp(me, 1, play.day)
    me.fp_recovery = play.day
    play.announce(Tended(me, me, "a Feat Point", hp, pp), me)


def replenish(sheet: Sheet, hp: int, pp: int) -> tuple[int, int]:
    hp, pp = topping_up(sheet.hp, hp, sheet.max_hp), topping_up(sheet.pp, pp, sheet.max_pp)
    sheet.hp, sheet.pp = sheet.hp + hp, sheet.pp + pp
    return hp, pp


@command("use ITEM [on WHO]", battle_word=True)
def use(play: Play, me: Sheet, item: str, who: Sheet | None = None) -> None:
    """Use an item outside battle."""
    effect = play.book.item(owned_item(play, me, item))
    if not effect.usable:
        raise Refused(f"the {effect.name} has no use of its own")
    give_up(me, effect.name)
    tend(play, me, who or me, effect)


@command("cast SKILL [on WHO]", battle_word=True)
def cast(play: Play, me: Sheet, skill: str, who: Sheet | None = None) -> None:
    """Use a skill outside battle, at its usual cost."""
    profile = Profile(me, play.book)
    effect = profile.skills[named(play, skill, profile.skills, f"skill of {me.name}'s")]
    if "skills" in profile.hindered:
        raise Refused(f"{me.name}'s condition bars skills")
    if effect.pp > me.pp:
        raise Refused(f"{effect.name} takes {effect.pp} PP and {me.name} has {me.pp}")
    me.pp -= effect.pp
    spend_fp(me, effect.fp, play.day)
    tend(play, me, who or me, effect)


def tend(play: Play, me: Sheet, patient: Sheet, effect: Effect) -> None:
    check_free(me)
    if not effect.friendly:
        raise Refused(f"{effect.name} is for a battle list")
    if effect.revives and patient.life != "alive":
        restore_to_life(play, patient, me, effect.name)
        return
    if patient.life != "alive":
        check_awake(patient)
    check_together(me, patient)
    hp, pp = replenish(patient, Profile(me, play.book).healing(effect), effect.restore)
    cured = [name for name in patient.conditions if name in effect.cures]
    granted = "" if effect.grants in patient.conditions else effect.grants
    if not (hp or pp or cured or granted):
        raise Refused(f"{effect.name} would do nothing for {patient.name}")
    patient.conditions = [name for name in (*patient.conditions, granted) if name and name not in cured]
    earned = hp > 0 and reward_healing(me, patient.name, play.day)
    play.announce(Tended(me, patient, effect.name, hp, pp, cured, granted, earned), me)


@command("check WHO STAT [against|vs] NUMBER", access="gm")
def ask_check(play: Play, who: Sheet, stat: Stat, number: int) -> None:
    """Call for a check outside battle: the stat + 1d6 must beat the number."""
    check = play.game.ledger("checks", Check)[who.name] = Check(stat, number)
    play.announce(CheckAsked(who.name, check), who)


@command("roll check [with FEAT]", "roll [the|my] check [with] [an|a] [FEAT]")
def roll_check(play: Play, me: Sheet, feat: Literal["fp", "+fp"] | None = None) -> None:
    """Roll the check that the GM has called for. "roll check with fp" adds 4."""
    if (check := play.game.ledger("checks", Check).pop(me.name, None)) is None:
        raise Refused(f"the GM has called for no check from {me.name}")
    spend_fp(me, bool(feat), play.day)
    seed, roll = open_roll(play, 6)
    score = Profile(me, play.book).stats[check.stat]
    play.announce(CheckRolled(me.name, check, score, CHECK * bool(feat), roll, seed), me)
