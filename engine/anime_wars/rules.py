"""Anime Wars, as the rest of nightgm sees it."""

from typing import get_args

from engine.anime_wars import characters
from engine.anime_wars.battles import interludes, lists, night, opening, rulings, staging
from engine.anime_wars.campaign import (
    belongings,
    days,
    death,
    enquiries,
    feats,
    followers,
    garage,
    healing,
    levels,
    money,
    offers,
    oversight,
    refitting,
    shops,
    training,
    travel,
    wear,
    workshop,
)
from engine.anime_wars.catalogue import Catalogue, Modifier
from engine.anime_wars.combat.course import course
from engine.anime_wars.combat.fight import fight, hp_by_round
from engine.anime_wars.combat.odds import fights
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.powers import names_in
from engine.anime_wars.references import catalogue_faults
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import LEDGERS, Battle, Play
from engine.play import BesideSheet, CampaignRules

PARTS = (
    enquiries, shops, money, belongings, levels, training, travel, healing, feats, offers, opening, interludes, rulings,
    workshop, garage, followers, oversight,
)  # fmt: skip


class AnimeWars(CampaignRules[Sheet, Battle, Catalogue]):
    name = "anime-wars"
    style = "lists"
    version = 1
    labels = characters.LABELS
    commands = tuple(command for part in PARTS for command in part.command)
    sheet_type, battle_type, catalogue_type, setup_type = Sheet, Battle, Catalogue, Setup
    ledgers = LEDGERS
    modifiable = {name: name for name in ("acc", *get_args(Modifier))} | oversight.BONUS_WORDS
    home_made = characters.HOME_MADE
    beside_sheet = {"vehicle_state": BesideSheet(wear.read, wear.write)}

    register = staticmethod(characters.register)
    make_sheet = staticmethod(characters.make_sheet)
    make_npc = staticmethod(characters.make_npc)
    spawn = staticmethod(staging.spawn)
    give = staticmethod(oversight.give)
    settle = staticmethod(oversight.settle)
    pass_day = staticmethod(days.pass_day)
    catalogue_faults = staticmethod(catalogue_faults)
    names_in_notation = staticmethod(names_in)
    possessions = staticmethod(garage.vehicles_of)
    refit = staticmethod(refitting.refit)

    scope = staticmethod(staging.scope)
    stage = staticmethod(staging.stage)
    fight = staticmethod(fight)
    fights = staticmethod(fights)
    hp_by_round = staticmethod(hp_by_round)
    course = staticmethod(course)

    die = staticmethod(death.die)
    spare = staticmethod(death.spare)
    charge_revival = staticmethod(healing.charge_revival)
    revive = staticmethod(death.revive)
    vet_challenge = staticmethod(offers.vet_challenge)
    agree = staticmethod(offers.agree)

    modify = staticmethod(rulings.modify)
    withdraw = staticmethod(rulings.withdraw)
    award_victory = staticmethod(rulings.award_victory)
    admit = staticmethod(opening.admit)
    begin = staticmethod(opening.begin)
    versions = staticmethod(lists.versions)
    take_orders = staticmethod(lists.take_orders)
    awaited = staticmethod(opening.awaited)
    ordered = staticmethod(lists.ordered)
    resolve = staticmethod(night.resolve)
    call_off = staticmethod(night.call_off)

    def roll_values(self, sheet: Sheet, catalogue: Catalogue) -> dict[str, int | str]:
        """With their bonuses, as in a battle."""
        profile = sheet.profile(catalogue)
        stats = {stat.upper(): value for stat, value in profile.stats.items()}
        derived = {"Init": profile.init, "Acc": profile.acc, "Eva": profile.eva, "max HP": sheet.max_hp}
        return {**super().roll_values(sheet, catalogue), **stats, **derived}

    def fought_with(self, play: Play, battle: Battle) -> Setup:
        return staging.stage_night(play, battle, play.day)

    def refills(self, catalogue: Catalogue) -> dict[str, int]:
        return {"fp_refill": feats.FP_REFILL.days}


RULES = AnimeWars()
