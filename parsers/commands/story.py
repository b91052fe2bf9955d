"""Where in a story a command does not count, and where one may hide."""

import re

from parsers.text import OOC, straight, unmarked

CODE_BLOCK = re.compile(r"```.*?```|\[code\b(?:(?!\[code\b).)*?\[/code\]", re.I | re.S)
COPIED = re.compile(r"[\s*(\[]*+(?:ooc:? )?`[^`]++`(?:\W|please|thanks|thank you)*+", re.I)
INLINE_EXAMPLE = re.compile(r"^[^\w`]*+(?:\d\d?[.)] )?`[^`]++`|`![^`]*+`")

INSIDE = r"(?:[^()\[\]{}]|\([^()]{0,40}\)){1,500}+[()\[\]{}]{0,3}"
ASIDE_SIGNS = (*"()[{!", "//", "ooc")  # most lines have none, which spares them the search
INNER_ASIDE = re.compile(
    rf"(?:{OOC}|\(\(|\)\)|[\[{{]|\((?=!)|^\(){INSIDE}"
    rf"|(?<=[.!?\"”…] )(?:\({INSIDE}\W{{0,2}}$|(?:// ?|!)[a-z].{{0,500}}$)",  # after the story's last sentence
    re.I,
)


def spoken_lines(text: str) -> set[int]:
    """The places of the lines that begin within a speech, which a later line of their paragraph closes."""
    spoken: set[int] = set()
    speech: list[int] | None = None
    for place, line in enumerate(straight(text).splitlines()):
        if speech is not None:
            speech.append(place)
        if line.count('"') % 2:
            closes = speech is not None and not line.lstrip().startswith('"')
            spoken.update(speech or () if closes else ())
            speech = None if closes else []
        elif not line.strip():
            speech = None
    return spoken


def example_lines(text: str) -> set[int]:
    """The places of the lines that a code block touches. A command there is only an example."""
    text = "\n".join(text.splitlines())
    places: set[int] = set()
    place = start = 0
    for block in CODE_BLOCK.finditer(text):
        place += text.count("\n", start, start := block.start())
        places.update(range(place, place + block[0].count("\n") + 1))
    return places


def without_examples(line: str) -> str:
    """A command in backticks is talked about, unless it stands alone, as one copied from the bot's answer does."""
    return line if "`" not in line or COPIED.fullmatch(line) else INLINE_EXAMPLE.sub(" … ", line)


def asides(line: str) -> list[str]:
    """What stands apart within a line of story, each with its brackets."""
    bare = unmarked(line, "")
    lower = bare.lower()
    return INNER_ASIDE.findall(bare) if any(sign in lower for sign in ASIDE_SIGNS) else []
