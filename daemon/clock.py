"""The one place that knows the time, so that a test can play a month in a second."""

from datetime import UTC, datetime
from threading import Event


class Clock:
    def __init__(self) -> None:
        self.stopping = Event()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def wait_until(self, moment: datetime) -> bool:
        """False if the program is stopping instead."""
        return not self.stopping.wait(max(0, (moment - self.now()).total_seconds()))
