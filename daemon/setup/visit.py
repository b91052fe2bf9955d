"""What the bot's account can see and do on the board, found without posting."""

from contextlib import suppress
from itertools import islice

from daemon.bot import Bot
from daemon.forums.protocol import Address, Gone, Rejected
from daemon.memory import Memory
from daemon.polling.watches import Watches
from daemon.setup.report import Report
from engine.names import either, matches
from parsers.pages.values import Page

SAMPLED = 5  # threads of a section


class Visit:
    def __init__(self, bot: Bot, memory: Memory, report: Report) -> None:
        self.bot, self.forum, self.memory, self.report = bot, bot.forum, memory, report
        self.threads: list[str] = []
        self.sections: list[str] = []
        self.accounts: dict[str, str] = {}  # of those who have posted, by name
        self.cursor: dict[str, str] | None = None

    def make(self) -> None:
        for address in self.watched():
            with self.report.trying(f"Reading {address}"):
                threads = self.read(address)
                if not self.bot.config.forum.paste:
                    with self.report.trying(f"Posting in {address}"):
                        self.open_reply_form(address, threads)
        if not self.bot.config.forum.paste:
            with self.report.trying("Messages"):
                self.forum.check_messaging()
                self.report.ok("Messages", "the bot may send them")
            with self.report.trying("Inbox"):
                self.read_inbox()
        with self.report.trying("GMs"):
            self.find_gms()

    def watched(self) -> list[Address]:
        """Those of the config, and those that a GM has since asked for by post."""
        configured, located = self.bot.config.watch, self.memory.notes.addresses
        located.clear()
        for watch in configured:
            with self.report.trying("Watching"):
                located[watch.url] = self.bot.locate(watch.url)
        watched = list(Watches.of(configured, located, self.memory).all)
        if not configured and not watched:
            self.report.fail("Watching", "nothing is watched. Add a [[watch]] block with the url of the game's thread.")
        return watched

    def read(self, address: Address) -> list[str]:
        if address.kind == "thread":
            threads, seen = [address.id], f'"{self.meet(address.id)}"'
        else:
            rows = [row for listing in islice(self.forum.listing(address.id), 1) for row in listing.rows]
            threads = [row.thread for row in sorted(rows, key=lambda row: row.pinned)[:SAMPLED]]
            seen = f"{len(rows)} threads on its first page"
            self.sections.append(address.id)
            for thread in threads:
                self.meet(thread)
        self.threads += threads
        self.report.ok(f"Reading {address}", seen)
        return threads

    def meet(self, thread: str) -> str:
        """Note who has posted lately, and give the thread's title."""
        page = self.forum.last_page(thread)
        self.note_authors(page)
        return page.title or self.forum.link(thread)

    def note_authors(self, page: Page) -> None:
        self.accounts |= {post.author: post.author_id for post in page.posts if post.author_id}

    def read_inbox(self) -> None:
        """From where the game has got to. The game still reads these messages, though the board now shows them read."""
        inbox = self.forum.inbox(self.memory.notes.inbox or {})
        if inbox.messages and not any(message.author_id for message in inbox.messages):
            self.report.note(
                "Inbox", "no sender of its messages is known. If members wrote them, try the default skin."
            )
        else:
            self.report.ok("Inbox", "the bot can read it")
        self.cursor = inbox.cursor

    def open_reply_form(self, address: Address, threads: list[str]) -> None:
        """Some of a section's threads may be locked, so one that takes a reply is enough."""
        if not threads:
            self.report.note(f"Posting in {address}", "it has no thread to try. Start one, then check again.")
            return
        for thread in threads[:-1]:
            with suppress(Rejected, Gone):
                self.forum.check_rights(thread)
                break
        else:
            self.forum.check_rights(threads[-1])
        self.report.ok(f"Posting in {address}", "the bot may reply")

    def has_seen(self, name: str) -> bool:
        return name in {*self.memory.notes.gms, *self.accounts}

    def find_gms(self) -> None:
        """One who has not posted yet is no fault, unless it looks like a typo or leaves the game with no GM."""
        gms = self.bot.config.game.gms
        for thread in self.threads:
            if not all(map(self.has_seen, gms)):
                for page in islice(self.forum.read(thread), 1):
                    self.note_authors(page)
        for name in gms:
            test = f"GM {name}"
            if name in self.memory.notes.gms:
                self.report.ok(test, f"tied to account {self.memory.notes.gms[name]}")
            elif self.has_seen(name):
                self.report.ok(test, "has posted in a watched thread")
            elif near := matches(name, self.accounts.keys() - gms):
                self.report.fail(
                    test, f"not seen yet, though {either(near)} has posted. Check game.gms, or have {name} post."
                )
            else:
                say = self.report.note if not self.threads or any(map(self.has_seen, gms)) else self.report.fail
                say(test, "not seen yet in a watched thread. Post there once from that account, or correct game.gms.")
