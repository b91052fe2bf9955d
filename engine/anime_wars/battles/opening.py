"""Who may fight, on what terms, and the call for lists (A19)."""

from collections.abc import Iterator

from msgspec import Struct

from engine.anime_wars.battles.staging import stage_night
from engine.anime_wars.book import Book
from engine.anime_wars.campaign.requirements import check_awake
from engine.anime_wars.combat.fighter import Fighter
from engine.anime_wars.sheet import TABLES, Sheet
from engine.anime_wars.state import Battle, Play, ride_of
from engine.errors import Refused
from engine.shared.events import Held


class BattleOpened(Struct, frozen=True):
    battle: Battle
    fighters: list[Fighter]
    awaited: list[str]


def admit(play: Play, battle: Battle, sheets: list[Sheet]) -> None:
    game = play.game
    everyone = [sheet for side in game.sides(battle) for sheet in side]
    hosts = sorted(everyone, key=lambda sheet: (not sheet.played, sheet.name in battle.spawned))
    battle.place = battle.place or hosts[0].location
    for sheet in sheets:
        check_awake(sheet)
        if sheet.safe_through and play.day <= sheet.safe_through:
            raise Refused(f"{sheet.name} has just fled, and can neither attack nor be attacked until tomorrow")
        if sheet.played and sheet.location != battle.place:
            raise Refused(f"{sheet.name} is at {sheet.location}, and the battle is at {battle.place}")
        sheet.location = battle.place
        if (ride := ride_of(game, sheet, battle)) and not play.book.place(battle.place).suits(ride.make(play.book)):
            raise Refused(f"{ride.name} cannot move on the terrain of {battle.place}")
    players = [sheet for sheet in everyone if sheet.kind == "player" and sheet.owner_id]
    for sheet in players:
        if twin := next((s for s in players if s.owner_id == sheet.owner_id and s is not sheet), None):
            raise Refused(f"{sheet.name} and {twin.name} have one player, so they never share a battle")
    rivals = sum(any(sheet.kind == "player" for sheet in side) for side in game.sides(battle)) > 1
    battle.stakes = battle.stakes or ("knockout" if rivals else "death")
    if unrun := [f"{sheet.name}'s {name}" for sheet in sheets for name in left_to_the_gm(sheet, play.book)]:
        battle.held = f"the GM applies {', '.join(unrun)}"
        if len(sheets) < len(everyone):
            play.announce(Held(battle.number, battle.held), battle)


def left_to_the_gm(sheet: Sheet, book: Book) -> Iterator[str]:
    """Effects that the engine cannot run, a player's own abilities among them (A2)."""
    for field, table in TABLES.items():
        for name in getattr(sheet, field) if field != "broken" else ():
            entry = getattr(book, table).get(name)
            if entry.gm if entry else field in ("abilities", "weaknesses"):
                yield f"{name} ({entry.gm})" if entry else name


def awaited(play: Play, battle: Battle) -> list[str]:
    sheets = (play.game.sheet(battle, name) for name in battle.fighters if not battle.lists.get(name))
    return [sheet.name for sheet in sheets if sheet.kind == "player" and sheet.hp > 0]


def begin(play: Play, battle: Battle) -> None:
    fighters = stage_night(play, battle, play.day).fighters
    play.announce(BattleOpened(battle, fighters, awaited(play, battle)), battle)
