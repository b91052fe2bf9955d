"""A post for several fighters, parted at lines that begin "Raven:" or "Raven's list"."""

import re
from collections.abc import Collection

from engine.names import matches
from parsers.text import plain_line

HEADING = re.compile(r"(?:for )?([^:]{1,60}?)(?:'s (?:battle )?(?:list|bl|orders|turn))?(?::(.*))?", re.I)


def sections(text: str, names: Collection[str], first: str | None) -> dict[str | None, str]:
    """What stands above any heading is for `first`."""
    parts: dict[str | None, list[str]] = {}
    speaker = first
    for line in text.splitlines():
        heading = HEADING.fullmatch(plain_line(line)[0])
        if heading and len(named := matches(heading[1], names)) == 1:
            speaker, line = named[0], heading[2] or ""
        parts.setdefault(speaker, []).append(line)
    return {name: "\n".join(lines) for name, lines in parts.items()}
