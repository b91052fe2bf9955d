"""What waits to be said, and what has lately been."""

from datetime import datetime

from msgspec import Struct

from daemon.forums.arrivals import Arrival
from engine.members import Member


class Letter(Struct, kw_only=True):
    """What waits to be said in one thread or to one member. More may be added until it is split into parts."""

    number: int
    to: str | Member
    at: datetime
    html: str
    urgent: bool = False
    roster: bool = False
    ended: bool = False  # what follows must come in a later post
    parts: list[tuple[str, str]] = []  # the marker and text of each that is still to go
    maybe_sent: bool = False  # the first part, so look for its marker before sending it
    after: int = 0  # the thread's last post before that try
    maybe_queued: bool = False  # where the bot could not see it, so a missing marker proves nothing
    sounded: bool = False  # a short post has shown that the bot's are not held
    refusal: str = ""  # the forum's answer to the last try
    failures: int = 0
    retry_at: datetime | None = None
    overtaken: bool = False  # the forum took a later letter, so it is this one's text that it refuses
    trouble: str = ""
    trouble_told: bool = False
    answers: list[str] = []  # the keys of the posts and messages that it answers
    conversation: str = ""


class Announcement(Struct, frozen=True):
    """A letter that has reached its thread since the last poll."""

    post: int
    at: datetime
    one_sequence: bool  # of ids for posts and messages
    answers: list[str]

    def came_before(self, arrival: Arrival) -> bool:
        """Only where the forum shows that, which it never does for an edit."""
        if arrival.edited:
            return False
        if arrival.thread or self.one_sequence:
            return self.post < int(arrival.id)
        return arrival.made is not None and self.at <= arrival.made


class Roster(Struct):
    digest: str = ""
    posts: list[str] = []  # those that may be edited
    latest: str = ""  # the bot's last post in the thread, to notice a board that merges the next into it
