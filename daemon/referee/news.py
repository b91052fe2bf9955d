"""The referee's part of a cycle: what it wants read, and what it does with the news."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from msgspec import Struct

from daemon.forums.protocol import ForumError
from daemon.polling.news import News, Wanted
from daemon.referee.arrivals import take_arrival, take_postponed
from daemon.referee.crossed_orders import query_crossed_orders
from daemon.referee.deadlines import due_battles, hurry_all, keep_time, note_results
from daemon.referee.forum_commands import Status, status
from daemon.referee.members import meet
from daemon.referee.referee import Referee
from daemon.referee.restores import notice_old_copy, tell_of_restore
from daemon.referee.rosters import renew_rosters
from daemon.referee.troubles import may_close_without_messages, note_troubles, note_undelivered, own_troubles
from engine.game import AnyGame
from engine.play import Offstage
from engine.shared.registration import UNAPPROVED
from engine.values import Battle


class Digest(Struct, frozen=True):
    status: Status


def open_orders(game: AnyGame) -> frozenset[str]:
    """The keys of the posts and messages whose form, proposal or battle order an edit can still change."""
    forms = (sheet["form_post"] for sheet in game.sheets.table.values() if sheet["status"] in UNAPPROVED)
    proposals = (proposal["post"] for proposal in game.proposals.table.values())
    orders = (post for battle in game.battles.table.values() for posts in battle["posts"].values() for post in posts)
    return frozenset({*forms, *proposals, *orders})


def wanted(referee: Referee, *, resolve: bool) -> Wanted:
    game = referee.game
    closing = game.battles.where(held="") if resolve else due_battles(game, referee.now)
    latest_first = sorted(closing, key=lambda battle: battle.since, reverse=True)  # so a thread's earliest counts
    return Wanted(
        battle_threads=frozenset(battle["thread"] for battle in game.battles.table.values()),
        open_orders=open_orders(game),
        closing_threads={battle.thread: battle.since for battle in latest_first},
        closing_orders=frozenset(post for battle in closing for posts in battle.posts.values() for post in posts),
    )


def take_news(referee: Referee, news: News, clock: datetime, *, resolve: bool) -> Mapping[str, ForumError]:
    """Each arrival in turn, then the deadlines. Gives the troubles. `resolve` closes every battle that is not held."""
    game, memory, yesterday = referee.game, referee.memory, referee.game.progress.day
    memory.keep(news.bookmarks)
    memory.notes.clock = referee.now
    meet(referee, news.members)
    notice_old_copy(referee, news.seeds)

    referee.edited_forms.update(arrival.key for arrival in news.arrivals if arrival.edited)
    take_postponed(referee)
    for arrival in news.arrivals:
        take_arrival(referee, arrival)
    if resolve:
        hurry_all(referee)
    take_postponed(referee, cannot_wait=owners_in_closing_battles(referee))
    query_crossed_orders(referee, news)

    troubles = {**news.troubles, **own_troubles(referee, clock)}
    note_troubles(referee, troubles)
    note_undelivered(referee)
    keep_time(referee, may_close=lambda battle: may_close(referee, news, battle))
    if yesterday and yesterday != game.progress.day:
        send_digest(referee)

    renew_rosters(referee)
    tell_of_restore(referee)
    caught_up = not news.unfinished and not any(error.passing for error in troubles.values())
    if caught_up:
        memory.notes.restore = None
        with referee.bookkeeping():
            note_results(referee)
        memory.announcements.clear()
    memory.forget(open_orders(game), referee.now)
    return troubles


def owners_in_closing_battles(referee: Referee) -> list[str]:
    sheets = referee.game.sheets.table
    names = (name for battle in due_battles(referee.game, referee.now) for name in battle.fighters if name in sheets)
    return [owner for name in names if (owner := sheets[name]["owner_id"])]


def may_close(referee: Referee, news: News, battle: Battle[Any]) -> bool:
    """Only once all that was written for it has been read again. One that has only just opened has no past."""
    reread = battle.thread in news.reread or battle.since == referee.now
    return reread and (not news.messages_may_wait or may_close_without_messages(referee, battle))


def send_digest(referee: Referee) -> None:
    waiting = status(referee.view(), referee.memory, passing_troubles=False)
    if waiting.errands or waiting.troubles:
        referee.say(Offstage.GMS, Digest(waiting))
