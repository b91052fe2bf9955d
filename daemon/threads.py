"""Reading one thread: where to begin, and what is new, edited or gone."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from daemon.forums.protocol import Forum
from daemon.memory import Seen, Thread
from engine.dice import digest
from engine.game import AnyGame
from engine.members import Member
from engine.shared.registration import UNAPPROVED

if TYPE_CHECKING:  # that package loads the HTML parser
    from parsers.pages.values import Page

REMEMBERED_POSTS = 100
REMEMBERED_FOR = timedelta(days=14)
DOUBT_LASTS = timedelta(days=2)


@dataclass(frozen=True)
class Arrival:
    """A post to be heard. One that was deleted has no text."""

    thread: str | None  # none for a private message
    post: str
    author: Member
    text: str
    seen: Seen
    edited: bool = False


def live_posts(thread: Thread, open_orders: Collection[str], now: datetime) -> list[int]:
    """Those in which an edit would change something."""
    return [
        int(post)
        for post, seen in thread.posts.items()
        if seen.digest and (post in open_orders or (seen.doubtful and now - seen.at < DOUBT_LASTS))
    ]


def last_before(thread: Thread, moment: datetime) -> int:
    """The last post that had been seen by then, or else the first that is remembered."""
    present = {int(post): seen for post, seen in thread.posts.items() if seen.digest}
    return max((post for post, seen in present.items() if seen.at < moment), default=min(present, default=thread.last))


def fetch(forum: Forum, id: str, thread: Thread, since: int, now: datetime) -> tuple[list[Page], int]:
    """The pages from post `since` on, or from further back if they have shifted, and the post that they start at."""
    pages = list(forum.read(id, str(since) if since else None))
    shifted = thread.top and all(page.posts[0].id != thread.top for page in pages if page.posts)
    if shifted and (oldest := last_before(thread, now - REMEMBERED_FOR)) < since:
        return list(forum.read(id, str(oldest))), oldest
    return pages, since


def compare(id: str, thread: Thread, pages: list[Page], since: int, now: datetime, *, backlog: bool) -> list[Arrival]:
    """A post that is approved late appears behind newer ones, so each is known by its id, not by its place."""
    arrivals, present = [], {post.id: post for page in pages for post in page.posts}
    for post in present.values():
        known, fingerprint = thread.posts.get(post.id), digest(post.text)[:12]
        unheard = int(post.id) > thread.floor or (backlog and int(post.id) <= thread.backlog)
        if known.digest != fingerprint if known else unheard:
            seen = thread.posts[post.id] = known or Seen(fingerprint, now)
            seen.digest = fingerprint
            if post.author_id:
                arrivals.append(Arrival(id, post.id, Member(post.author_id, post.author), post.text, seen, bool(known)))
    for post_id, seen in thread.posts.items():
        if seen.digest and int(post_id) >= since and post_id not in present:
            seen.digest = ""
            if seen.author:
                arrivals.append(Arrival(id, post_id, seen.author, "", seen, edited=True))
    thread.last = max(map(int, present), default=thread.last)
    thread.top = next((page.posts[0].id for page in reversed(pages) if page.posts), "")
    thread.backlog, thread.behind, thread.read_at = 0 if backlog else thread.backlog, False, now
    return arrivals


def forget(thread: Thread, open_orders: Collection[str], now: datetime) -> None:
    """Keep only recent posts, and those that still hold an open order."""
    recent = set(sorted(thread.posts, key=int)[-REMEMBERED_POSTS:])
    old = {post for post, seen in thread.posts.items() if post not in recent or now - seen.at > REMEMBERED_FOR}
    thread.floor = max([thread.floor, *map(int, old)])
    for post in old.difference(open_orders):
        del thread.posts[post]


def open_orders(game: AnyGame) -> set[str]:
    """The posts that hold a form or a battle order which an edit can still change."""
    forms = (sheet["form_post"] for sheet in game.sheets.table.values() if sheet["status"] in UNAPPROVED)
    orders = (post for battle in game.battles.table.values() for posts in battle["posts"].values() for post in posts)
    return {post.removeprefix("post ") for post in (*forms, *orders)}
