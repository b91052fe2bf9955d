"""The cut-off: a night's fight, and what it leaves on the sheets."""

from copy import copy
from datetime import date, timedelta

from msgspec import Struct

from engine.anime_wars.battles.interludes import as_far_as_fought, stop_part_way
from engine.anime_wars.battles.opening import awaited
from engine.anime_wars.battles.spoils import share_spoils
from engine.anime_wars.battles.staging import stage_night
from engine.anime_wars.campaign.death import meet_fate
from engine.anime_wars.campaign.feats import spend_fp
from engine.anime_wars.campaign.healing import reward_healing
from engine.anime_wars.combat.arena import Arena
from engine.anime_wars.combat.events import Event
from engine.anime_wars.combat.fight import fight
from engine.anime_wars.combat.fighter import Entrant, Fighter
from engine.anime_wars.orders import ROUNDS
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Battle, Play, all_vehicles, ride_of
from engine.anime_wars.vehicle import Vehicle
from engine.calendar import DAY
from engine.courses import Ending, How
from engine.records import Record

FOUGHT_OVER = ("equipped", "items", "conditions", "aboard", "aboard_with", "seat")


class Result(Struct):
    """It is announced first and completed afterwards, so that it is read before all that follows from it."""

    battle: Battle
    sheets: list[tuple[Sheet, Sheet]]  # before and after
    ending: Ending
    record: Record | None = None  # none if the GM has decided it
    withdrawn: list[str] = []
    vehicles: list[Vehicle] = []
    spoils: list[Event] = []
    awaited: list[str] = []

    @property
    def over(self) -> bool:
        return self.ending.how != "undecided"

    @property
    def winners(self) -> list[str]:
        return self.ending.winners

    @property
    def fled(self) -> list[str]:
        return self.ending.fled

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for side in self.record.setup.sides for entrant in side] if self.record else []


def resolve(play: Play, battle: Battle) -> None:
    game = play.game
    day = game.calendar.day(min(play.now, battle.cut_off) - timedelta(seconds=1))
    absent = [game.sheet(battle, name) for name in awaited(play, battle)]
    withdrawn = [sheet.name for sheet in absent if not (battle.fought or play.is_away(sheet)) and play.miss(sheet)]
    for name in withdrawn:
        leave(play, battle, name)
    shown = changes(play, battle)

    setup, dice, events = stage_night(play, battle, day), play.dice(battle), list[Event]()
    arena = fight(setup, dice, events)
    part_way = setup.last_round < ROUNDS and not arena.over
    record = play.close_record(battle, as_far_as_fought(setup, events) if part_way else setup, dice, events)
    sparring = battle.stakes == "spar"
    if not sparring:
        write_down(play, battle, arena, day)

    out_of_time = sparring or (battle.night >= play.catalogue.house.nights and not part_way)
    how: How = "fought" if arena.over else "timed out" if out_of_time else "undecided"
    stayed = [fighter for fighter in arena.fighters if not (fighter.fled or fighter.summoner)]
    winners = [fighter.name for fighter in stayed if fighter.side == arena.winner]
    fled = [fighter.name for fighter in arena.fighters if fighter.fled and not fighter.summoner]
    result = Result(battle, shown, Ending(how, winners, fled, arena.round, battle.night), record, withdrawn)
    result.vehicles = [] if sparring else [craft.vehicle for craft in arena.crafts.values()]
    play.announce(result, battle)
    if result.over:
        result.spoils = conclude(play, battle, result.ending, arena.winner, arena.fighters)
    elif part_way:
        stop_part_way(play, battle)
    else:
        carry_over(play, battle)
        result.awaited = awaited(play, battle)


def changes(play: Play, battle: Battle) -> list[tuple[Sheet, Sheet]]:
    """Each sheet as it was, and the one that the rest of this order will change."""
    stored = {name: play.game.sheets.before(name) for name in battle.fighters if name not in battle.spawned}
    return [(stored.get(sheet.name) or sheet, sheet) for sheet in play.game.fighters(battle)]


def write_down(play: Play, battle: Battle, arena: Arena, day: date) -> None:
    for craft in arena.crafts.values():
        stored = battle.vehicles if craft.name in battle.vehicles else all_vehicles(play.game)
        stored[craft.name] = craft.vehicle
    for fighter in arena.fighters:
        if fighter.name not in battle.fighters:
            if arena.over or not fighter.standing:
                continue  # summoned, and gone again
            battle.spawned[fighter.name] = copy(fighter.sheet)
            battle.sides = [[*side, fighter.name] if fighter.summoner in side else side for side in battle.sides]
        sheet = play.game.sheet(battle, fighter.name)
        spend_fp(sheet, sheet.fp - fighter.fp, day)
        sheet.hp, sheet.pp, sheet.busy_through = fighter.hp, fighter.pp, max(day + DAY, play.day)
        sheet.fp_recovery = day if fighter.recovered else sheet.fp_recovery
        for field in FOUGHT_OVER:
            setattr(sheet, field, copy(getattr(fighter.sheet, field)))
        for patient in fighter.patients:
            reward_healing(sheet, patient, day)
        battle.footing[fighter.name] = fighter.footing(next_night=arena.round == ROUNDS)
        if fighter.fled:
            sheet.safe_through = play.day
            leave(play, battle, fighter.name)


def leave(play: Play, battle: Battle, name: str) -> None:
    sheet = play.game.sheet(battle, name)
    sheet.leave_battle()
    recover_from_battle(play, battle, sheet)
    battle.sides = [[other for other in side if other != name] for side in battle.sides]
    battle.close_orders(name)
    for table in (battle.spawned, battle.lists, battle.footing):
        table.pop(name, None)


def recover_from_battle(play: Play, battle: Battle, sheet: Sheet) -> None:
    """Conditions that are counted in rounds end with the fight, and nobody stays in a vehicle that cannot move."""
    timed = {name for name, entry in play.catalogue.conditions.items() if entry.rounds or entry.turns}
    timed.update(battle.footing[sheet.name].lasts if sheet.name in battle.footing else ())
    sheet.conditions = [name for name in sheet.conditions if name not in timed]
    if (ride := ride_of(play.game, sheet, battle)) and (ride.hull <= 0 or ride.owner in battle.spawned):
        sheet.alight()


def call_off(play: Play, battle: Battle) -> None:
    for sheet in play.game.fighters(battle):
        recover_from_battle(play, battle, sheet)


def carry_over(play: Play, battle: Battle) -> None:
    """Both sides still stand, so there are new lists and new dice (A21)."""
    for name in battle.fighters:
        battle.close_orders(name)
    for name in battle.lists.keys() & battle.footing.keys():
        battle.footing[name].heeded = ()
    battle.lists, battle.fought = {}, 0
    battle.night += 1
    play.seal(battle)
    play.set_cut_off(battle)


def conclude(play: Play, battle: Battle, ending: Ending, winner: int | None, fighters: list[Fighter]) -> list[Event]:
    sheets, fighters = play.game.fighters(battle), [fighter for fighter in fighters if not fighter.summoner]
    play.end(battle, ending)
    for sheet in sheets:
        recover_from_battle(play, battle, sheet)
    spoils = [] if winner is None or battle.stakes == "spar" else list(share_spoils(play, battle, winner, fighters))
    for sheet in sheets:
        if sheet.name not in battle.spawned:
            meet_fate(play, sheet)
    return spoils
