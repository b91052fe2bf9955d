"""Game days, each of which ends at a cut-off in the GM's time zone (G1)."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    zone: tzinfo = UTC
    resolve_at: time = time(3)

    def night(self, day: date) -> datetime:
        """When `day` begins. In UTC, so that an hour which a clock change skips or repeats still comes once."""
        return datetime.combine(day, self.resolve_at, self.zone).astimezone(UTC)

    def day(self, now: datetime) -> date:
        today = now.astimezone(self.zone).date()
        return today if self.night(today) <= now else today - DAY

    def cut_off(self, earliest: datetime) -> datetime:
        """The first night that is not before `earliest`."""
        day = self.day(earliest)
        return earliest if self.night(day) == earliest else self.night(day + DAY)
