"""Of a post and a private message with orders for one fighter, the later counts. Where that is unknown, ask."""

from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from daemon.forums.arrivals import Arrival, message_key, post_key
from daemon.memory import Memory
from daemon.memory.threads import Seen
from daemon.polling.news import INBOX, News, section_trouble, thread_trouble
from daemon.referee.battle_orders import orders_of
from daemon.referee.deadlines import at_battle
from daemon.referee.referee import Referee
from engine.shared.events import CutOffMoved
from engine.values import Battle

TIME_TO_ANSWER = timedelta(hours=1)


class OrdersCrossed(Struct, frozen=True):
    name: str
    private_stands: bool


def query_crossed_orders(referee: Referee, news: News) -> None:
    """To be called before the troubles of the last poll are forgotten."""
    new = {arrival.key: arrival for arrival in news.arrivals if not arrival.edited}
    for key, stored in list(referee.game.battles.table.items()):
        for name, given in stored["posts"].items():
            last = new.get(given[-1]) if given else None
            if last and any(may_be_later(referee, news, name, stored["thread"], other, last) for other in given):
                referee.say(last.author, OrdersCrossed(name, private_stands=not last.thread))
                give_time_to_answer(referee, referee.game.battles[key])


def may_be_later(referee: Referee, news: News, name: str, thread: str, other: str, last: Arrival) -> bool:
    """Whether the order in `other`, which was taken before that in `last`, may have been written after it."""
    memory, id = referee.memory, other.split()[-1]
    if other != (message_key(id) if last.thread else post_key(id)):
        return False  # two posts, or two messages, are in the order of their ids
    rival = remembered_message(memory, id) if last.thread else remembered_post(memory, thread, id)
    if not rival or rival.author != last.author:
        return False
    if reading(rival, name) == reading(memory.posts_beside(last)[last.id], name):
        return False
    if news.one_sequence:
        return int(id) > int(last.id)
    if rival.made and last.made:
        return rival.made >= last.made
    return rival.at >= unread_since(referee, last)


def unread_since(referee: Referee, arrival: Arrival) -> datetime:
    """The first poll that could have found it: this one, unless earlier ones failed to read where it was."""
    troubles = referee.memory.notes.troubles
    in_section = section_trouble(referee.memory.threads[arrival.thread].section) if arrival.thread else INBOX
    places = {thread_trouble(arrival.thread), in_section} & troubles.keys()
    return min((troubles[place].since for place in places), default=referee.now)


def remembered_post(memory: Memory, thread: str, id: str) -> Seen | None:
    return memory.threads[thread].posts.get(id) if thread in memory.threads else None


def remembered_message(memory: Memory, id: str) -> Seen | None:
    return next((known.posts[id] for known in memory.conversations.values() if id in known.posts), None)


def reading(seen: Seen, name: str) -> str | None:
    return seen.answers.read.get(orders_of(name)) if seen.answers else None


def give_time_to_answer(referee: Referee, near: Battle[Any]) -> None:
    """Only once for each record, so that nobody can put a battle off for ever."""
    notes, open_records = referee.memory.notes, {stored["record"] for stored in referee.game.battles.table.values()}
    if near.cut_off - referee.now < TIME_TO_ANSWER and near.record not in notes.order_queried:
        notes.order_queried = [record for record in notes.order_queried if record in open_records] + [near.record]
        with at_battle(referee, near) as (play, battle):
            play.set_cut_off(battle)
            play.announce(CutOffMoved(battle.number, battle.cut_off), battle)
