"""One look at the forum. It holds no lock and changes nothing."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from msgspec.structs import replace

from daemon.config import Config
from daemon.forums.addresses import addresses_in
from daemon.forums.arrivals import in_order, post_key
from daemon.forums.budget import MOST_REQUESTS, MOST_REQUESTS_FOR_ONE
from daemon.forums.protocol import Address, Gone
from daemon.memory import Bookmarks
from daemon.memory.threads import Thread, Watch
from daemon.polling.edits import LONG_AGO, whose_turn, worth_rereading
from daemon.polling.inbox import conversations_to_reread, read_inbox, reread_conversation
from daemon.polling.news import INBOX, Advice, News, section_trouble, thread_trouble
from daemon.polling.scan import Scan
from daemon.polling.sections import begin, list_section, take_baseline
from daemon.polling.threads import last_before, read_thread
from daemon.polling.watches import Watches
from parsers.pages.values import Row

LOOK_IN_EVERY = timedelta(hours=1)  # on a battle whose thread its section has not shown
SEED = re.compile("[0-9a-f]{64}")


def poll(scan: Scan, config: Config, locate: Callable[[str], Address]) -> News:
    """`locate` finds an address that the config gives."""
    forum, memory, wanted = scan.forum, scan.memory, scan.wanted
    located = locate_watches(scan, config, locate)
    watches = Watches.of(config.watch, located, memory)
    if not scan.troubles:  # a watch that has ended loses its baseline, so posts made before its return give no orders
        scan.baselines = {name: baseline for name, baseline in scan.baselines.items() if name in watches.names}
    scan.awaited = first_tries(scan, watches, located)

    cursor = memory.notes.inbox
    with scan.trying(INBOX, MOST_REQUESTS):  # it cannot be read in part
        cursor = read_inbox(scan)
    for id, since in conversations_to_reread(scan).items():
        if INBOX not in scan.troubles:
            with scan.trying(INBOX):
                reread_conversation(scan, id, since)
    for id, watch in watches.sections.items():
        with scan.trying(section_trouble(id)):
            list_section(scan, watches, watch)
    reread, unread = set(), threads_to_read(scan, watches)
    for id, again in list(unread.items()):
        if scan.can_go_on:
            del unread[id]
            with scan.trying(thread_trouble(id)):
                if visit_thread(scan, watches, id, again=again) and id in wanted.closing_threads:
                    reread.add(id)

    arrivals = [arrival for arrival in scan.arrivals if arrival.author.id != forum.me().id]
    return News(
        wanted=wanted,
        watches=watches,
        arrivals=in_order(arrivals, one_sequence=forum.one_sequence),
        members=tuple(dict.fromkeys(scan.members)),
        seeds=frozenset(seed for arrival in scan.arrivals for seed in SEED.findall(arrival.text)),
        addresses={url: found for arrival in arrivals for url, found in addresses_in(forum, arrival.text).items()},
        reread=frozenset(reread),
        troubles=scan.troubles,
        bookmarks=Bookmarks(
            config.forum.url, scan.threads, scan.conversations, scan.baselines, cursor, located, scan.awaited
        ),
        one_sequence=forum.one_sequence,
        unfinished=bool(unread) and scan.requests_left < MOST_REQUESTS_FOR_ONE,
    )


def locate_watches(scan: Scan, config: Config, locate: Callable[[str], Address]) -> dict[str, Address]:
    """What each address in config.toml points at."""
    located = {}
    for watch in config.watch:
        with scan.trying(watch.url):
            located[watch.url] = scan.memory.notes.addresses.get(watch.url) or locate(watch.url)
    return located


def first_tries(scan: Scan, watches: Watches, located: dict[str, Address]) -> dict[str, datetime]:
    """For each watch that is yet to be read, and the inbox: the first poll that tried."""
    notes = scan.memory.notes
    unlocated = {str(address): notes.troubles[url].since for url, address in located.items() if url in notes.troubles}
    unread = sorted(watches.names - scan.baselines.keys()) + ([INBOX] if notes.inbox is None else [])
    return {what: (unlocated | notes.awaited).get(what, scan.now) for what in unread}


def threads_to_read(scan: Scan, watches: Watches) -> dict[str, bool]:
    """Each with whether its open orders are to be reread too. An old campaign's dormant threads cost nothing."""
    wanted, from_start = scan.wanted, any(watch.from_start for watch in watches.all.values())
    awake = dict(scan.memory.threads) | (scan.memory.with_backlog() if from_start else {})
    awake |= scan.threads | {id: scan.thread(id) or Thread() for id in sorted(wanted.battle_threads)}
    changed, live = list(watches.threads), {}
    for id, thread in awake.items():
        fought_in, watched = id in wanted.battle_threads, watches.over(id, thread)
        if not (watched or fought_in):
            continue
        no_listing_tells = fought_in and (thread.unlisted or not watched)
        if thread.behind or no_listing_tells or watches.wants_backlog(id, thread):
            changed.append(id)
        unseen = fought_in and id not in scan.listed and scan.now - (thread.read_at or LONG_AGO) > LOOK_IN_EVERY
        if unseen or thread.merging_until or worth_rereading(thread, wanted.open_orders, post_key, scan.now):
            live[id] = thread
    return dict.fromkeys(changed, False) | dict.fromkeys([*wanted.closing_threads, *whose_turn(live)], True)


def begin_thread(scan: Scan, watches: Watches, id: str) -> Thread:
    """Take the baseline of a thread that is newly watched by its own address, or that a battle has opened in."""
    known, watch = scan.thread(id), watches.threads.get(id) or Watch(Address("thread", id))
    if known and (id not in watches.threads or str(watch.address) in scan.baselines):
        return known
    take_baseline(scan, watch, [] if watch.from_start else [Row(id, title="", stamp="")])
    baseline = scan.baselines[str(watch.address)].post
    was_read = bool(known and (known.section in watches.sections or id in scan.wanted.battle_threads))
    thread = begin(scan, id, baseline, skip=not was_read)
    scan.threads[id] = thread if was_read else replace(thread, last=thread.last or baseline)
    return scan.threads[id]


def visit_thread(scan: Scan, watches: Watches, id: str, *, again: bool) -> bool:
    """Read it from as far back as is needed. False if it has merely left its section."""
    thread, wanted = begin_thread(scan, watches, id), scan.wanted
    starts = [thread.last]
    if again:
        starts += worth_rereading(thread, wanted.open_orders, post_key, scan.now)
        thread = scan.threads[id] = replace(thread, reread_at=scan.now)
    if id in wanted.closing_threads:
        starts.append(last_before(thread, wanted.closing_threads[id]))
    in_section = id not in watches.threads and thread.section in watches.sections
    try:
        read = read_thread(scan, id, thread, min(starts), backlog=watches.wants_backlog(id, thread))
    except Gone:
        if id in wanted.battle_threads or not in_section:
            raise
        scan.threads[id] = replace(thread, section="", stamp="", behind=False)
        return False
    if section_trouble(thread.section) in scan.troubles:
        return True
    unannounced = in_section and not thread.behind and id not in scan.listed
    if thread.unlisted and unannounced:
        advice = "Its battle goes on, but to have it read after that, post !watch in it."
        scan.troubles[thread_trouble(id)] = Advice(f"{scan.forum.link(id)} has left its section. {advice}")
    scan.threads[id] = replace(read, unlisted=unannounced and (thread.unlisted or read.last > thread.last))
    return True
