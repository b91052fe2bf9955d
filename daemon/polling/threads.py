"""Reading one thread: where to begin, and what is new, edited or gone."""

import sys
from collections.abc import Iterable
from datetime import datetime

from msgspec.structs import replace

from daemon.forums.arrivals import Arrival, author
from daemon.forums.budget import budget, within_budget
from daemon.forums.protocol import Forum, OverBudget
from daemon.memory.threads import REMEMBERED_FOR, Seen, Thread
from daemon.polling.edits import find_edits, fingerprint
from daemon.polling.news import Advice
from daemon.polling.scan import Scan
from parsers.pages.values import Page, Post


def last_before(thread: Thread, moment: datetime) -> int:
    """The last post that had been seen by then, or else the first that is remembered."""
    present = {int(post): seen for post, seen in thread.posts.items() if seen.digest}
    return max((post for post, seen in present.items() if seen.at < moment), default=min(present, default=thread.last))


def read_thread(scan: Scan, id: str, thread: Thread, since: int, *, backlog: bool) -> Thread:
    """From post `since` on, or from the start for a `backlog`. One that is too long goes on in the next poll."""
    since = thread.resume or (0 if backlog else since)
    pages, since, cut_short = fetch(scan, id, thread, since)
    posts = {post.id: post for page in pages for post in page.posts}
    if cut_short and not posts:
        raise cut_short
    last = max(map(int, posts), default=thread.last)
    covered = range(since, last + 1 if cut_short else sys.maxsize)
    scan.meet(posts.values())
    remembered = compare(scan, id, thread, posts, covered, backlog=backlog)
    strays = report_strays(scan, id, thread, [post for post in posts.values() if post.id not in remembered])
    thread = replace(thread, posts=remembered, forgotten=[*thread.forgotten, *strays], read_at=scan.now)
    if cut_short:
        scan.threads[id] = replace(thread, last=max(last, thread.last), top="", behind=True, resume=last)
        raise cut_short
    scan.threads[id] = replace(
        thread,
        last=last,
        top=next((page.posts[0].id for page in reversed(pages) if page.posts), ""),
        behind=False,
        resume=0,
        backlog=0 if backlog else thread.backlog,
        merging_until=merging_until(scan, thread, posts[str(last)] if last > thread.last else None),
    )
    return scan.threads[id]


def fetch(scan: Scan, id: str, thread: Thread, since: int) -> tuple[list[Page], int, OverBudget | None]:
    """From further back if the pages have shifted, as they do when a post is approved late."""
    pages, cut_short = within_budget(scan.forum.read(id, str(since) if since else None))
    shifted = thread.top and all(page.posts[0].id != thread.top for page in pages if page.posts)
    oldest = min([last_before(thread, scan.now - REMEMBERED_FOR), *thread.forgotten])
    if shifted and not cut_short and oldest < since:
        since = oldest
        pages, cut_short = within_budget(scan.forum.read(id, str(since)))
    return pages, since, cut_short


def compare(
    scan: Scan, id: str, thread: Thread, posts: dict[str, Post], covered: range, *, backlog: bool
) -> dict[str, Seen]:
    """Note the arrivals, and give the posts to remember."""
    remembered = thread.posts | moved_here(scan, id, posts.keys() - thread.posts.keys())
    arrivals = []
    for post_id, seen, arrival in list(find_edits(remembered, posts, covered)):
        remembered[post_id] = seen
        arrivals.append(arrival)
    for post in posts.values():
        if post.id not in remembered and is_new(scan, thread, int(post.id), backlog=backlog):
            remembered[post.id] = Seen(fingerprint(post), scan.now, made=post.at)
            if member := author(post):
                arrivals.append(Arrival(post.id, member, post.text, made=post.at))
    scan.arrivals += [replace(found, thread=id, link=scan.forum.link(id, found.id)) for found in arrivals if found]
    return remembered


def moved_here(scan: Scan, id: str, strangers: Iterable[str]) -> dict[str, Seen]:
    """A post is known by its id, so one that a moderator has moved is neither deleted there nor new here."""
    moved = {}
    for post in strangers:
        if (home := scan.homes.get(post, id)) != id and (old := scan.thread(home)) and post in old.posts:
            moved[post] = old.posts[post]
            scan.threads[home] = replace(old, posts={key: seen for key, seen in old.posts.items() if key != post})
            scan.arrivals = [arrival for arrival in scan.arrivals if (arrival.thread, arrival.id) != (home, post)]
    return moved


def is_new(scan: Scan, thread: Thread, post: int, *, backlog: bool) -> bool:
    """Of a post that is not remembered: it may be from before the watch, or have been answered and forgotten."""
    if backlog and post <= thread.backlog:
        return True
    moved_in = post <= scan.memory.notes.forgotten and not 0 < thread.last < post
    return post > thread.floor and not moved_in and post not in thread.forgotten


def report_strays(scan: Scan, id: str, thread: Thread, passed_over: list[Post]) -> list[int]:
    """An old post that turns up may have waited for a moderator, or have been obeyed in another thread."""
    strays = [post for post in passed_over if int(post.id) > thread.floor and int(post.id) not in thread.forgotten]
    if first := next((post for post in strays if post.author_id != scan.forum.me().id), None):
        scan.troubles[f"Old posts in thread {id}"] = Advice(
            f"They have only now appeared, from {scan.forum.link(id, first.id)} on, and give no orders, since they may"
            " have been obeyed elsewhere. If they were waiting for a moderator, have them posted again."
        )
    return [int(post.id) for post in strays]


def merging_until(scan: Scan, thread: Thread, new_last_post: Post | None) -> datetime | None:
    """On some boards a member's next post is added to their last, and no listing shows that."""
    if new_last_post is None:
        return thread.merging_until if thread.merging_until and thread.merging_until >= scan.now else None
    may_grow = scan.forum.merge_window and new_last_post.author_id != scan.forum.me().id
    return scan.now + scan.forum.merge_window if may_grow else None


def has_news(forum: Forum, id: str, thread: Thread) -> bool:
    """Whether a member has posted or edited at the thread's end. It learns nothing."""

    def is_news(post: Post) -> bool:
        seen = thread.posts.get(post.id)
        return fingerprint(post) != seen.digest if seen else int(post.id) > thread.last

    with budget(forum):
        posts = (post for page in forum.read(id, str(thread.last)) for post in page.posts)
        return any(is_news(post) for post in posts if post.author_id != forum.me().id)
