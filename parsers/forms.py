"""Registration forms: which lines of a post are one, and what its fields hold."""

import re
from dataclasses import dataclass, field, replace

from engine.errors import Unclear
from engine.fields import Labels
from engine.names import fold
from parsers.form_lines import BULLET, DETAIL, GROUP, NUMBER, PROSE, UNKNOWN, Legend, Pair, clean
from parsers.text import BANG, plain_line

FREE = ("biography", PROSE, DETAIL, UNKNOWN)  # kept as typed, in the biography
# What a status line under a role-play post shows, in either game.
PASSING = {"hp", "max_hp", "pp", "fp", "lp", "bp", "exp", "xp", "level", "credits", "location", "conditions"}
FIELDS_TO_BE_SURE = 4

WIP = re.compile(r"(?<!not )(?<!not a )(?<!longer )(?<!longer a )\b(?:w\.?i\.?p\b\.?|work in progress)", re.I)
PLAY = re.compile(r"\W*(?:ooc|ic|bl|actions?|orders?|(?:my )?turn|(?:battle )?list|after[ \w]*)\W*(?::|$)", re.I)
EXAMPLE = re.compile(
    r"(?:for |here(?:'s| is) )?(?:an? )?(?:example|sample)(?: \w+){0,3}\W*|.*\bshould look like this\W*", re.I
)


@dataclass(frozen=True)
class PostedForm:
    fields: dict[str, str]
    faults: list[str]
    rest: str  # the post without the form

    def checked(self) -> dict[str, str]:
        if self.faults:
            raise Unclear(*self.faults)
        return self.fields


@dataclass
class Entry:
    """A label, and the lines under it."""

    pair: Pair
    bulleted: bool = False
    below: list[str] = field(default_factory=list)

    @property
    def is_prose(self) -> bool:
        return self.pair.field in ("biography", PROSE)

    @property
    def text(self) -> str:
        return "\n".join([self.pair.typed, *self.below]).strip()

    @property
    def values(self) -> list[str]:
        items = (BULLET.sub("", line, 1) if BULLET.match(line) else line for line in self.below)
        return [value for typed in (self.pair.typed, *items) if (value := replace(self.pair, typed=typed).value)]

    def takes(self, line: str, pairs: list[Pair], given: set[str]) -> bool:
        """Whether the next line goes on with this entry."""
        first = pairs[0] if pairs else None
        if self.is_prose:
            if not first or first.field == UNKNOWN:
                return True
            sentence = first.typed[:1].islower() and first.typed.count(" ") > 1 and first.typed.endswith(".")
            return not first.is_number and (first.field in given or sentence)
        filled = bool(self.pair.value) or any(map(clean, self.below[-2:]))
        if not line.strip():
            return not filled and not self.below
        if self.pair.is_list:
            item = BULLET.match(line) and not (self.bulleted and self.pair.value)
            if first:
                return first.field == UNKNOWN and bool(item or not self.pair.value)
            return bool(item) or not self.pair.value or not line.rstrip().endswith((".", "!", "?", '"'))
        return not first and not filled and self.pair.field != GROUP


def read_form(text: str, labels: Labels) -> PostedForm | None:
    """None unless the post holds a form that somebody has filled in."""
    entries, before, after = read_entries(text, Legend(labels))
    if not entries:
        return None
    form = gather(entries, before, after)
    title = next((plain_line(line)[0] for line in reversed(before) if line.strip()), "")
    example = EXAMPLE.fullmatch(title) or EXAMPLE.fullmatch(form.fields.get("name", ""))
    only_a_name = list(form.fields) == ["name"] and not form.rest.strip()
    return form if (only_a_name or is_registration(entries)) and not example else None


def read_fields(text: str, labels: Labels) -> dict[str, str]:
    """The fields that the game knows, and "wip" if the form says that it is unfinished."""
    return gather(*read_entries(text, Legend(labels))).checked()


def read_entries(text: str, legend: Legend) -> tuple[list[Entry], list[str], list[str]]:
    """The form's entries, the lines above it, and the other lines that are no part of it."""
    lines = [(line, legend.pairs(line)) for line in legend.rows(text.splitlines())]
    known = [place for place, (_, pairs) in enumerate(lines) if any(pair.field != UNKNOWN for pair in pairs)]
    start, last = (known[0], known[-1]) if known else (len(lines), 0)
    while known and start and lines[start - 1][1] and not PLAY.match(lines[start - 1][0]):
        start -= 1
    entries: list[Entry] = []
    given: set[str] = set()
    after: list[str] = []
    current, ended = None, False
    for place, (line, pairs) in enumerate(lines[start:], start):
        plain = plain_line(line)[0]
        playing = PLAY.match(line[:100]) and not (current and current.is_prose and place < len(lines) - 1)
        ended = ended or (place > last and bool(playing))
        if ended or playing or BANG.match(plain):
            after.append(line)
        elif current and current.takes(line, pairs, given):
            current.below.append(line)
        elif pairs and (place <= last or lines[place - 1][1] or not pairs[0].typed.startswith(('"', "“"))):
            entries += [Entry(pair, bool(BULLET.match(line))) for pair in pairs]
            given |= {pair.field for pair in pairs if pair.value and pair.field not in (*FREE, GROUP)}
            current = entries[-1]
        elif place < last and re.search(r"\w", line):
            entries.append(current := Entry(Pair(UNKNOWN, "", line)))
        else:
            after.append(line)
            current, ended = None, bool(plain) and place > last
    return entries, [line for line, _ in lines[:start]], after


def gather(entries: list[Entry], before: list[str], after: list[str]) -> PostedForm:
    values: dict[str, list[str]] = {}
    biography: list[str] = []
    wip = any(map(WIP.search, [*before, *after]))
    for entry in entries:
        pair = entry.pair
        if pair.field in FREE:
            *paragraphs, closing = entry.text.split("\n")
            unfinished = WIP.fullmatch(closing.strip("()[]*-–~!. ")) or (not pair.label and WIP.search(closing))
            wip = wip or bool(unfinished)
            text = "\n".join(paragraphs).strip() if unfinished else entry.text
            if clean(text):
                unlabelled = not pair.label or (pair.field == "biography" and "biography" not in values)
                biography.append(text if unlabelled else f"{pair.label}: {text}")
                values.setdefault(pair.field, [])
        elif pair.field != GROUP:
            wip = wip or any(map(WIP.search, entry.values))
            kept = (clean(WIP.sub("", value).replace("()", "").replace("[]", "")) for value in entry.values)
            values.setdefault(pair.field, []).extend(value.rstrip(" -") for value in kept if value)

    fields, faults = {}, []
    lists = {entry.pair.field for entry in entries if entry.pair.is_list}
    for name, found in values.items():
        different = list({fold(value): value for value in reversed(found)}.values())[::-1]
        if name in lists and not all(map(NUMBER.fullmatch, found)):
            fields[name] = "\n".join(found)
        elif different:
            fields[name] = different[0]
            if len(different) > 1:
                label = next(entry.pair.label for entry in entries if entry.pair.field == name)
                faults.append(f'{label} is given twice, as "{different[0][:60]}" and "{different[1][:60]}": keep one')
    extras = {"biography": "\n\n".join(biography), "wip": "yes" if wip else ""}
    return PostedForm(fields | {name: text for name, text in extras.items() if text}, faults, "\n".join(before + after))


def is_registration(entries: list[Entry]) -> bool:
    """A blank template is none, and nor is a status line such as "Name: Revan | HP 7/12"."""
    filled = [entry for entry in entries if entry.values and entry.pair.field not in (GROUP, UNKNOWN)]
    gauges = [
        (entry.pair.field, found["first"] != found["most"])
        for entry in filled
        if entry.pair.field in PASSING and (found := NUMBER.fullmatch(clean(entry.pair.typed))) and found["most"]
    ]
    lasting = [entry for entry in filled if entry.pair.field not in PASSING and entry.pair.label.lower() != "status"]
    if ("hp", True) in gauges:
        return False
    if any(entry.pair.field == "name" for entry in lasting) and not gauges:
        return len(lasting) > 1
    return len(lasting) >= FIELDS_TO_BE_SURE and len({entry.values[0] for entry in lasting}) > 2
