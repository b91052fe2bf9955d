"""Lengths of time as people write them."""

import re
from datetime import timedelta
from typing import Self

UNITS = {"seconds": 1, "secs": 1, "minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86400, "weeks": 604800}
UNITS["nights"] = UNITS["days"]


class Duration(timedelta):
    @classmethod
    def parse(cls, text: str) -> Self:
        if found := re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?([a-z]+)", text.strip().lower()):
            for unit, seconds in UNITS.items():
                if unit.startswith(found[2]):
                    return cls(seconds=float(found[1]) * seconds)
        raise ValueError(f'"{text}" is not a length of time: write one like "15s", "2m", "12 hours" or "3 days"')
