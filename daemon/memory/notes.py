"""What the bot notes of itself, and of each member whom it answers."""

from datetime import date, datetime, timedelta

from msgspec import Struct

from daemon.forums.arrivals import Arrival
from daemon.forums.protocol import Address

LONGEST_LEAP = timedelta(weeks=4)


class Speaker(Struct):
    answered: list[datetime] = []  # in the last hour
    fruitless: int = 0  # answers in a row that changed nothing
    muted_until: datetime | None = None
    postponed: list[Arrival] = []  # what came while they were muted
    conversation: str = ""  # the last in which they wrote to the bot


class OpenTrouble(Struct):
    text: str
    since: datetime
    told: bool = False  # a timeout is worth the GM's time only once it has lasted
    told_at: datetime | None = None
    threads_told: list[str] = []  # those whose battle it holds up


class Restore(Struct):
    """A backup that the game has gone back to, and is still catching up from."""

    day: date
    threads_told: list[str] = []


class Notes(Struct):
    gms: dict[str, str] = {}  # a name in config.toml -> the account that first had exactly that name
    board: str = ""  # whose accounts and posts all these ids are
    addresses: dict[str, Address] = {}  # those in config.toml
    awaited: dict[str, datetime] = {}  # a watch, or the inbox, that is yet to be read -> the first poll that tried
    forgotten: int = 0  # the newest post that has been forgotten for its age
    inbox: dict[str, str] | None = None
    troubles: dict[str, OpenTrouble] = {}
    polled_at: datetime | None = None
    pause: tuple[datetime, datetime] | None = None  # from the last post or flood refusal to the next post
    letters: int = 0
    queued: bool = False  # the bot's last post had to wait for a moderator
    clock: datetime | None = None  # at the last cycle
    without_messages: bool = False  # the GM lets battles close while the inbox cannot be read
    order_queried: list[int] = []  # the open battles' records whose cut-off has moved to ask which order was later
    restore: Restore | None = None

    def trusted(self, clock: datetime) -> datetime:
        """The game's time. It stands still after a leap that may be the machine's fault, until a GM confirms it."""
        last = self.clock or self.polled_at or clock
        return clock if abs(clock - last) < LONGEST_LEAP else last

    def pace(self, now: datetime, gap: timedelta) -> None:
        self.pause = now, now + gap

    def next_post_at(self, now: datetime) -> datetime:
        """Never further off than the pause is long, even if the clock has been set back."""
        began, ends = self.pause or (now, now)
        return min(ends, now + (ends - began))
