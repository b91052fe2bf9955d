"""What every reader of a post does first: set aside what the author did not say, and how they dressed it."""

import re
from collections.abc import Collection

from engine.names import matches

LONGEST_POST = 60_000
SIGIL = "⚄"  # begins each of the bot's messages
MARKER = "nightgm ref"  # begins the last line of each of its posts

STYLE = "(?:b|i|u|color|size|font|center|centre|align|left|right|code|list|li|table|tr|td|th|spoiler|h[1-6r]|[*])"
MARKUP = re.compile(
    rf"\[/?{STYLE}(?:=[^\]\[]{{0,40}})?\]|</?[biu]>|\*+|__+|`"
    r"|[\[\]{(]/?[biu][\[\]}]|\[/[biu]\b|\[b(?= )|(?<!\w)/?[bu]\]",  # tags with a swapped or missing bracket
    re.I,
)
ASIDE = re.compile(r"(?:[(\[{]+\s*)?ooc\b\s*[:\-\])]*\s*|[(\[{]+|//", re.I)


def own_text(text: str) -> str:
    """Without struck-out words, or the bot's own output pasted back: to its marker, or else to its paragraph's end."""
    kept, skip_to = [], -1
    lines = re.sub(r"~~[^~]*~~", "", text).splitlines()
    markers = iter([place for place, line in enumerate(lines) if MARKER in line])
    pasted = False
    for place, line in enumerate(lines):
        if SIGIL in line and place > skip_to:
            skip_to = next((marker for marker in markers if marker >= place), -1)
            pasted = skip_to < 0
        pasted = pasted and bool(line.strip())
        if not pasted and place > skip_to:
            kept.append(line)
    return "\n".join(kept)


def plain_line(line: str) -> tuple[str, bool]:
    """Without markup, a bullet or OOC brackets; and whether it had those brackets."""
    line = " ".join(MARKUP.sub(" ", line).replace("’", "'").split())
    line = re.sub(r"^(?:[-•·>]|\d{1,2}[.)](?= !))\s*| (?=[:,.])", "", line)
    if aside := ASIDE.match(line):
        line = re.sub(r"\s*(?:\[/ooc\]|[)\]}]+)\.?$", "", line[aside.end() :], flags=re.I).strip()
    return line, bool(aside)


def sections(text: str, names: Collection[str], first: str | None) -> dict[str | None, str]:
    """A post for several fighters, parted at lines that begin "Raven:" or "Raven's list"."""
    parts: dict[str | None, list[str]] = {}
    speaker = first
    for line in text.splitlines():
        heading = re.fullmatch(
            r"(?:for )?([^:]{1,60}?)(?:'s (?:battle )?(?:list|bl|orders|turn))?(?::(.*))?", plain_line(line)[0], re.I
        )
        if heading and len(named := matches(heading[1], names)) == 1:
            speaker, line = named[0], heading[2] or ""
        parts.setdefault(speaker, []).append(line)
    return {name: "\n".join(lines) for name, lines in parts.items()}
