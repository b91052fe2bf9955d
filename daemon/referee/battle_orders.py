"""The battle orders in a player's story."""

from typing import Any

from daemon.referee.submission import Submission
from engine.errors import OrderError, Unclear
from engine.orders import Reading
from engine.shared import battles
from engine.shared.events import NotInBattle
from engine.shared.lookup import characters
from engine.values import Sheet
from parsers.reading import read, read_in_peace
from parsers.sections import sections

NO_BATTLE = "no battle"


def orders_of(name: str) -> str:
    """The part of a post that holds them."""
    return f"orders of {name}"


def take_battle_orders(post: Submission, story: str, *, has_business: bool) -> None:
    """Beside a form or a command, which is `business`, nothing but a fighter's orders is remarked on."""
    owned = characters(post.view)
    if not owned or NO_BATTLE in post.answers.read:
        return
    here = [sheet.name for sheet in owned if fights_here(post, sheet)]
    leaders = [name for name in here if post.game.sheets[name].kind == "player"] or here
    if post.origin.gm:
        if here and not has_business:
            ask_whose(post, story, leaders, "a GM's orders need a command", "!orders {}:")
    elif here:
        first = leaders[0] if len(leaders) == 1 else None
        parts = sections(story, here, first) if len(here) > 1 else {first: story}
        if None in parts:
            ask_whose(post, parts[None], leaders, "name the character who acts", "{}:")
        for name in here:
            give_orders(post, name, parts.get(name, ""))
    elif not has_business:
        explain_no_battle(post, story, owned[0])


def fights_here(post: Submission, sheet: Sheet) -> bool:
    battle = post.game.battle_of(sheet)
    return battle is not None and (post.origin.private or battle.thread == post.origin.thread)


def read_orders(post: Submission, name: str, text: str) -> Reading[Any] | None:
    battle = post.game.battle_of(sheet := post.game.sheets[name])
    return read(post.game.rules, text, battles.scope_of(post.view, battle, sheet)) if battle else None


def ask_whose(post: Submission, text: str, names: list[str], how: str, heading: str) -> None:
    if read_orders(post, names[0], text) and post.is_new("unnamed", text):
        post.refuse("your order", Unclear(f"{how} on the line above it", options=tuple(map(heading.format, names))))


def give_orders(post: Submission, name: str, text: str) -> None:
    """Orders that the game has closed ignore edits."""
    battle, part = post.game.battle_of(post.game.sheets[name]), orders_of(name)
    still_open = battle and post.origin.post in battle.posts.get(name, ())
    if not battle or (part in post.answers.read and not still_open):
        return
    reading = read_orders(post, name, text)
    if (reading or still_open) and post.is_new(part, reading):
        try:
            with post.transaction(f"{name}'s orders") as play:
                battles.take_orders(play, battle, post.game.sheets[name], reading)
        except OrderError as error:
            post.refuse(f"{name}'s order", error)
            reading = None
        if reading is None:
            del post.answers.read[part]


def explain_no_battle(post: Submission, story: str, sheet: Sheet) -> None:
    if any(part.startswith(orders_of("")) for part in post.answers.read):
        return
    battle = post.game.battle_of(sheet)
    reading = (read if battle else read_in_peace)(post.game.rules, story, battles.scope_at_large(post.view, sheet))
    unmistakable = reading and reading.order and not reading.told and post.game.rules.is_unmistakable(reading.order)
    if unmistakable and post.is_new(NO_BATTLE, None):
        post.referee.say(post.origin.reply_to, NotInBattle(sheet, battle.thread if battle else ""))
