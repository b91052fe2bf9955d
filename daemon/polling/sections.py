"""Which threads of a section have changed, and where a new watch begins."""

from collections.abc import Iterator

from msgspec.structs import replace

from daemon.forums.budget import MOST_REQUESTS, within_budget
from daemon.memory.threads import Baseline, Thread, Watch
from daemon.polling.news import Advice
from daemon.polling.scan import Scan
from daemon.polling.watches import UNPLACED, Watches
from parsers.pages.values import Post, Row


def list_section(scan: Scan, watches: Watches, watch: Watch) -> None:
    """Mark each thread that has changed as behind."""
    section, known = watch.address.id, str(watch.address) in scan.baselines
    rows, cut_short = within_budget(listed_rows(scan, section, whole=not known))
    scan.forum.limit_requests(MOST_REQUESTS)  # a baseline cannot be taken in part
    with_news = set() if known else take_baseline(scan, watch, rows)
    baseline, all_count = scan.baselines[str(watch.address)].post, known or watch.from_start
    for row in rows:
        if has_changed(scan, row):
            is_read_anyway = row.thread in watches.threads or row.thread in scan.wanted.battle_threads
            thread = begin(scan, row.thread, baseline, skip=not (all_count or is_read_anyway))
            shunned = row.thread in watches.shunned
            behind = not shunned and (all_count or row.thread in with_news)
            scan.threads[row.thread] = replace(
                thread, section="" if shunned else section, stamp=row.stamp, behind=behind
            )
    scan.listed.update(row.thread for row in rows)
    if cut_short:
        raise Advice(f"Only its {len(rows):,} latest threads could be listed. Others are read once they get a post.")


def listed_rows(scan: Scan, section: str, *, whole: bool) -> Iterator[Row]:
    """They come latest first, so a page that ends in an unchanged one is the last that is needed."""
    for listing in scan.forum.listing(section):
        yield from listing.rows
        if not whole and listing.rows and not (listing.rows[-1].pinned or has_changed(scan, listing.rows[-1])):
            return


def has_changed(scan: Scan, row: Row) -> bool:
    return (thread := scan.memory.thread(row.thread)) is None or thread.stamp != row.stamp


def take_baseline(scan: Scan, watch: Watch, rows: list[Row]) -> set[str]:
    """Ids grow across a board, so one number parts the past from the news. Gives the threads that have news."""
    start, past, with_news = scan.start(str(watch.address), watch.since), list[Post](), set[str]()
    for row in rows:
        posts = scan.forum.last_page(row.thread).posts
        if posts and start.precedes(posts[0]):
            posts = [post for page in scan.forum.read(row.thread) for post in page.posts]
        scan.meet(posts)
        past += [post for post in posts if not start.precedes(post)]
        if any(map(start.precedes, posts)):
            with_news.add(row.thread)
        elif not row.pinned:
            break  # those below it have been quiet for longer still
    if not watch.from_start and any(map(start.cannot_place, past)):
        remedy = 'Have them posted again, or use !watch with "from the start" to let every earlier post count.'
        scan.troubles[f"The first posts in {watch.address}"] = Advice(f"{UNPLACED}. {remedy}")
    scan.baselines[str(watch.address)] = Baseline(max((int(post.id) for post in past), default=0))
    return with_news


def begin(scan: Scan, id: str, baseline: int, *, skip: bool) -> Thread:
    """`skip` passes over what a known thread has gained while it was not watched."""
    thread = scan.thread(id) or Thread(backlog=baseline, floor=baseline)
    return replace(thread, floor=max(thread.floor, baseline)) if skip else thread
