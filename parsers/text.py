"""What every reader of a post does first: set aside what the author did not say, and how they dressed it."""

import re
from collections.abc import Callable

LONGEST_POST = 60_000
SIGIL = "⚄"  # begins each of the bot's messages
MARKER = "nightgm ref"  # begins the last line of each of its posts
PASTED_LIST = re.compile(rf"\W*{SIGIL}\W*(?:\[b\])?(?P<name>[^:\n]{{1,80}}?)['’]s list(?:\[/b\])?\W*")

# Tildes that only trail a word are a sing-song voice.
STRUCK = re.compile(r"~~(?=[\w(\[#*+-])(?:[^~\n]|\n(?!\n))*+~~")
STYLE = "(?:b|i|u|color|size|font|center|centre|align|left|right|code|list|li|table|tr|td|th|spoiler|h[1-6r]|[*])"
MARKUP = re.compile(
    rf"\[/?{STYLE}(?:=[^\]\[]{{0,40}})?\]|</?[biu]>|\*+|__+|`"
    r"|[\[\]{(]/?[biu][\[\]}]|\[/[biu]\b|\[b(?= )|(?<!\w)/?[bu]\]",  # tags with a swapped or missing bracket
    re.I,
)
MARKUP_SIGN = re.compile(r"[\[\]}<*_`]")  # story seldom has one, which spares it the search

STRAIGHT = str.maketrans("‘’“”„！：（）［］，", '\'\'"""!:()[],', "\u200b\ufeff")
BULLET = re.compile(r"(?:[-•·]|\d{1,2}[.)](?= !))\s*")  # a number only before a "!", since it may be a round
LOOSE_SPACE = re.compile(r" (?=[,.]|:(?: |$))")  # where markup stood
TIMES = re.compile(r"(?<=[\w)])(?:\*| \* )(?=[\d(])|(?<=[\d)])(?:\*| \* )(?=\w)")
EXPLODING = re.compile(r"(\b\d*d\d+)!(?!!)", re.I)
BANG = re.compile(r"![a-z]{2}", re.I)

OOC = r"[()\[\]{}]{0,3} ?\booc\b[ :\-–—()\[\]{}]*+"
OPENS_ASIDE = re.compile(rf"{OOC}|[()\[\]{{}}]+ ?|// ?", re.I)
CLOSES_ASIDE = re.compile(r"(?<![:;])([()\[\]{}]{1,4})[.!]?$")
END_OF_OOC = re.compile(r"[(\[]/ ?(?i:ooc)[)\]]$")
STORY_AFTER = re.compile(r"(?:[^()\[\]{}]|\([^()]*+\))++(?<![:;])[)\]}]++ (?=[\w\"])")  # "(sighs) Fine."


def own_text(text: str) -> str:
    """Without struck-out words, or the bot's own output pasted back: to its marker, or else to its paragraph's end.

    The echo of a list stays, with its heading, since its owner may have altered it.
    """
    kept, skip_to = [], -1
    lines = STRUCK.sub("", text).splitlines()
    markers = iter([place for place, line in enumerate(lines) if MARKER in line])
    pasted = is_a_list = False
    for place, line in enumerate(lines):
        if line.count(SIGIL) == 1 and place > skip_to:
            skip_to = next((marker for marker in markers if marker >= place), -1)
            pasted = skip_to < 0
        pasted = pasted and bool(line.strip())
        is_a_list = bool(PASTED_LIST.fullmatch(line) if SIGIL in line else is_a_list and line.strip())
        if is_a_list or (not pasted and place > skip_to):
            kept.append(line)
    return "\n".join(kept)


def straight(text: str) -> str:
    """With the quotes and brackets of a plain keyboard."""
    return text if text.isascii() else text.translate(STRAIGHT)


def unmarked(text: str, filler: str | Callable[[re.Match[str]], str] = " ") -> str:
    """With the filler in place of each piece of markup."""
    return MARKUP.sub(filler, text) if MARKUP_SIGN.search(text) else text


def with_plain_dice(line: str) -> str:
    """Lest the signs in "2d6*2" and "3d6!" be taken for markup and punctuation."""
    line = TIMES.sub(" × ", line) if "*" in line else line
    return EXPLODING.sub(r"\1 exploding", line) if "!" in line else line


def without_markup(line: str) -> str:
    """Or a bullet."""
    line = " ".join(unmarked(straight(line)).split()).strip("_")
    bullet = BULLET.match(line)
    return LOOSE_SPACE.sub("", line[bullet.end() :] if bullet else line)


def plain_line(line: str) -> tuple[str, bool]:
    """Without markup, a bullet or brackets; and whether it is out of character, as single brackets need not be."""
    line = without_markup(line)
    aside = OPENS_ASIDE.match(line)
    if aside and STORY_AFTER.match(line, aside.end()):
        return line, False
    line = line[aside.end() :] if aside else line
    unpaired = abs(sum(map(line.count, "([{")) - sum(map(line.count, ")]}")))
    if unpaired and (closing := CLOSES_ASIDE.search(line)):
        line = (line[: closing.start()] + closing[1][:-unpaired]).rstrip()
    return END_OF_OOC.sub("", line).rstrip(), bool(aside and len(aside[0].strip()) > 1)
