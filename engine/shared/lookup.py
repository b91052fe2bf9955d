"""From what a command says to the characters and battles that it means."""

from collections.abc import Mapping
from typing import Any, get_origin

from engine.commands import EVERYONE, Call, Names
from engine.errors import OrderError, Refused, Unclear
from engine.names import fold, matches
from engine.play import AnyPlay, Play
from engine.rules import BattleT
from engine.values import Battle, Sheet, SheetT


def battles_here(play: Play[Any, BattleT, Any]) -> list[BattleT]:
    """Those of this thread, or all of them for an order that came from no thread."""
    thread = play.origin.thread
    if play.origin.battle:
        return play.game.battles.where(number=play.origin.battle)
    return play.game.battles.where(thread=thread) if thread else list(play.game.battles.values())


def known_names(play: AnyPlay, text: str) -> list[str]:
    """Of the characters that the text may mean. A GM can name a hidden one in public, but no answer suggests it."""
    hidden = set() if play.origin.in_confidence else set(play.game.sheets.stored(hidden=True))
    named = matches(text, hidden) if play.origin.gm else []
    return [name for name in play.game.sheets if name not in hidden] + named


def find_sheet(play: Play[SheetT, Any, Any], text: str) -> SheetT:
    """A character, or a fighter from the bestiary in a battle here."""
    spawned: list[SheetT] = [sheet for battle in battles_here(play) for sheet in battle.spawned.values()]
    name = play.pick(text, {*known_names(play, text), *(sheet.name for sheet in spawned)}, "character")
    found = [sheet for sheet in spawned if sheet.name == name]
    if len(found) > 1:
        raise Unclear(f'several battles have a {name}: end the command with "in battle" and its number')
    return found[0] if found else play.game.sheets[name]


def find_party(play: Play[SheetT, Any, Any], names: Names) -> list[SheetT]:
    """Each of them once. "Everyone" is every player's character."""
    found: dict[str, SheetT] = {}
    for name in names:
        everyone = fold(name) in EVERYONE and name not in play.game.sheets
        sheets = play.game.sheets.where(status="active", kind="player") if everyone else [find_sheet(play, name)]
        found |= {sheet.name: sheet for sheet in sheets}
    if not found:
        raise Refused("no player has a character yet")
    return list(found.values())


def find_battle(play: Play[Any, BattleT, Any], text: str | None) -> BattleT:
    """By its number or one of its fighters, or else the only one here."""
    if text is None:
        battles = battles_here(play)
        if len(battles) != 1:
            numbers = ", ".join(str(battle.number) for battle in battles[:20])
            raise Unclear(f"say which battle is meant: {numbers}" if battles else "no battle is open here")
        return battles[0]
    number = fold(text).removeprefix("battle").strip(" #")
    if not number.isdigit():
        return battle_of(play, find_sheet(play, text))
    if number not in play.game.battles:
        raise Refused(f"battle {number} is not open")
    return play.game.battles[number]


def battle_of(play: Play[SheetT, BattleT, Any], sheet: SheetT) -> BattleT:
    if battle := play.game.battle_of(sheet):
        return battle
    raise Refused(f"{sheet.name} is not in a battle")


def characters(play: Play[SheetT, Any, Any]) -> list[SheetT]:
    """Those that the sender owns."""
    owned = play.game.sheets.where(owner_id=play.origin.by.id) if play.origin.by else []
    return [sheet for sheet in owned if sheet.status != "retired"]


def check_active(sheet: Sheet) -> None:
    if sheet.status == "retired":
        raise Refused(f"{sheet.name} has retired")
    if sheet.status != "active":
        raise Refused(f"{sheet.name} cannot play until a GM has approved the sheet")


def check_out_of_battle(sheet: Sheet) -> None:
    if sheet.battle:
        raise Refused(f"{sheet.name} is in battle {sheet.battle}")


def check_two(me: Sheet, other: Sheet) -> None:
    if me is other:
        raise Refused(f"{me.name} needs somebody else for that")


def sole_character(play: Play[SheetT, Any, Any], line: str) -> SheetT:
    """An owner of two must say which acts (A16)."""
    players = [sheet for sheet in characters(play) if sheet.kind == "player"]
    players = [sheet for sheet in players if sheet.status == "active"] or players
    if not players:
        remedy = f'name one, as in "!as NAME {line}"' if play.origin.gm else "post a registration form first"
        raise Unclear(f"you have no character: {remedy}")
    if len(players) > 1:
        lines = tuple(f"{'!as ' if play.origin.gm else ''}{sheet.name}: {line}" for sheet in players)
        raise Refused("you have several characters, so say which one acts", options=lines)
    return players[0]


def find_actor(play: Play[SheetT, Any, Any], call: Call) -> SheetT:
    """Only its owner or a GM commands a character (G3)."""
    sheet = find_sheet(play, call.actor) if call.actor else sole_character(play, call.line)
    if not play.origin.gm and sheet not in characters(play):
        raise (Refused if call.sure else Unclear)(f"only the owner of {sheet.name} or a GM can order that")
    check_active(sheet)
    sheet.thread = play.origin.thread or sheet.thread
    return sheet


def is_a(hint: object, base: type) -> bool:
    kind = get_origin(hint) or hint
    return isinstance(kind, type) and issubclass(kind, base)


def obey(play: AnyPlay, call: Call) -> None:
    """A refusal that names something which was only guessed at says what was typed."""
    try:
        call.command.run(play, **bind(play, call))
    except OrderError as error:
        error.reasons = tuple(with_guesses(reason, play.guesses) for reason in error.reasons)
        raise


def with_guesses(reason: str, guesses: Mapping[str, str]) -> str:
    return reason + "".join(f' (I took "{typed}" to mean {name})' for name, typed in guesses.items() if name in reason)


def bind(play: AnyPlay, call: Call) -> dict[str, object]:
    """A `reason` is for all to read, so one that is given in private is left out."""
    arguments = {name: value for name, value in call.arguments.items() if name != "reason" or not play.origin.private}
    for name, hint in call.command.parameters.items():
        if name == "me":
            if call.actor or name not in call.command.optional:
                arguments[name] = find_actor(play, call)
        elif is_a(hint, Sheet) and name in arguments:
            arguments[name] = find_sheet(play, arguments[name])
        elif is_a(hint, Battle) and (name in arguments or name not in call.command.optional):
            arguments[name] = find_battle(play, arguments.get(name))
    if "me" in arguments:
        enter_play(play, [sheet for sheet in arguments.values() if isinstance(sheet, Sheet)])
    return arguments


def enter_play(play: AnyPlay, sheets: list[Sheet]) -> None:
    """A hidden character comes to light by acting in a thread, or by dealing with one that is known."""
    if not (play.origin.private and all(sheet.hidden for sheet in sheets)):
        for sheet in sheets:
            sheet.hidden = False
