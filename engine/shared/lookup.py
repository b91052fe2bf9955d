"""From what a command says to the characters and battles that it means."""

from typing import Any, get_origin

from engine.commands import Call
from engine.errors import Refused, Unclear
from engine.names import fold, pick
from engine.play import AnyPlay, Play
from engine.rules import BattleT
from engine.values import Battle, Sheet, SheetT


def battles_here(play: Play[Any, BattleT, Any]) -> list[BattleT]:
    """Those of this thread, or all of them for an order that came from no thread."""
    thread = play.origin.thread
    if play.origin.battle:
        return play.game.battles.where(number=play.origin.battle)
    return play.game.battles.where(thread=thread) if thread else list(play.game.battles.values())


def find_sheet(play: Play[SheetT, Any, Any], text: str) -> SheetT:
    """A character, or a fighter from the bestiary in a battle here."""
    spawned: list[SheetT] = [sheet for battle in battles_here(play) for sheet in battle.spawned.values()]
    name = pick(text, {*play.game.sheets, *(sheet.name for sheet in spawned)}, "character", play.book.aliases)
    found = [sheet for sheet in spawned if sheet.name == name]
    if len(found) > 1:
        raise Unclear(f'several battles have a {name}: end the command with "in battle" and its number')
    return found[0] if found else play.game.sheets[name]


def find_battle(play: Play[Any, BattleT, Any], text: str | None) -> BattleT:
    """By its number or one of its fighters, or else the only one here."""
    if text is None:
        battles = battles_here(play)
        if len(battles) != 1:
            numbers = ", ".join(str(battle.number) for battle in battles[:20])
            raise Unclear(f"say which battle is meant: {numbers}" if battles else "no battle is open here")
        return battles[0]
    number = fold(text).removeprefix("battle").strip(" #")
    battle = play.game.battles.get(number) if number.isdigit() else play.game.battle_of(find_sheet(play, text))
    if battle is None:
        raise Refused(f"battle {number} is not open" if number.isdigit() else f"{text} is not in a battle")
    return battle


def characters(play: Play[SheetT, Any, Any]) -> list[SheetT]:
    """Those that the sender owns."""
    owned = play.game.sheets.where(owner_id=play.origin.by.id) if play.origin.by else []
    return [sheet for sheet in owned if sheet.status != "retired"]


def check_active(sheet: Sheet) -> None:
    if sheet.status == "retired":
        raise Refused(f"{sheet.name} has retired")
    if sheet.status != "active":
        raise Refused(f"{sheet.name} cannot play until a GM has approved the sheet")


def find_actor(play: Play[SheetT, Any, Any], call: Call) -> SheetT:
    """Only its owner or a GM commands a character (G3), and an owner of two must say which acts (A16)."""
    owned = characters(play)
    if call.actor:
        sheet = find_sheet(play, call.actor)
        if not play.origin.gm and sheet not in owned:
            raise (Refused if call.sure else Unclear)(f"only the owner of {sheet.name} or a GM can order that")
    else:
        mine = [sheet for sheet in owned if sheet.kind == "player"]
        mine = [sheet for sheet in mine if sheet.status == "active"] or mine
        if not mine:
            remedy = f'name one, as in "!as NAME {call.line}"' if play.origin.gm else "post a registration form first"
            raise Unclear(f"you have no character: {remedy}")
        if len(mine) > 1:
            lines = tuple(f"{'!as ' if play.origin.gm else ''}{sheet.name}: {call.line}" for sheet in mine)
            raise Refused("you have several characters, so say which one acts", options=lines)
        sheet = mine[0]
    check_active(sheet)
    sheet.thread = play.origin.thread or sheet.thread
    return sheet


def bind(play: AnyPlay, call: Call) -> dict[str, Any]:
    arguments = dict(call.arguments)
    for name, hint in call.command.parameters.items():
        kind = get_origin(hint) or hint
        if name == "me":
            arguments[name] = find_actor(play, call)
        elif isinstance(kind, type) and issubclass(kind, Sheet) and name in arguments:
            arguments[name] = find_sheet(play, arguments[name])
        elif (
            isinstance(kind, type)
            and issubclass(kind, Battle)
            and (name in arguments or name not in call.command.optional)
        ):
            arguments[name] = find_battle(play, arguments.get(name))
    return arguments
