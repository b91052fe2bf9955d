"""A form's labelled lines, gathered into its fields and its biography."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine.fields import OWN_LINES, Labels
from engine.names import fold
from parsers.forms.labels import (
    DETAIL,
    FIRST_NAME,
    FREE,
    HEADINGS,
    LAST_NAME,
    SOME_NAME,
    UNKNOWN,
    is_list,
)
from parsers.forms.layout import PLAY, Labelled, Layout
from parsers.forms.lines import Pair
from parsers.forms.own_lines import own_lines
from parsers.forms.posted import PostedForm
from parsers.forms.values import BRACKETED, NUMBER, clean
from parsers.forms.whose import is_same_name, name_in, one_character, without_the_player
from parsers.text import BANG, plain_line

WORDS_WORTH_A_MENTION = 20  # fewer are a greeting

WIP = re.compile(r"(?<!not )(?<!not a )(?<!longer )(?<!longer a )\b(?:w\.?i\.?p\b\.?|work in progress)", re.I)
REMARKED = re.compile(rf"(?P<name>.{{1,100}}?)(?: ?{BRACKETED}|\W+a\.?k\.?a\W.*)", re.I)


def gather(layout: Layout, labels: Labels) -> PostedForm:
    form = PostedForm(rest="\n".join(layout.before + layout.after))
    entries = one_character(without_the_player(layout.entries, form), form)
    entries = list(set_remarks_aside(entries))
    if OWN_LINES in labels and (lines := [line for entry in entries for line in own_lines(entry)]):
        form.fields[OWN_LINES] = "\n".join(f"{label}: {text}" for label, text in lines)
        entries = [entry for entry in entries if not own_lines(entry)]
    gather_fields([entry for entry in entries if entry.pair.field not in (*FREE, *HEADINGS)], form)
    free = [entry for entry in entries if entry.pair.field in FREE]
    gather_biography(free, form)
    if "name" not in form.fields and (name := other_name(entries)):
        form.fields["name"] = name
    form.remarks.in_biography = list(dict.fromkeys(label for entry in free for label in doubtful_labels(entry)))
    form.remarks.stray = [*stray(layout.before), *stray(layout.after)]
    if any(map(WIP.search, [*layout.before, *layout.after])):
        form.fields["wip"] = "yes"
    return form


def other_name(entries: list[Labelled]) -> str:
    """A first and a last name, or else the "Real Name" or "Hero Name" with which the form begins."""
    halves = [entry for half in (FIRST_NAME, LAST_NAME) for entry in entries if entry.pair.field == half]
    opening = [entry for entry in entries if entry.values and entry.pair.label][:1]
    named = halves or [entry for entry in opening if entry.pair.field == SOME_NAME]
    return " ".join(value for entry in named for value in entry.values[:1])


def set_remarks_aside(entries: list[Labelled]) -> Iterator[Labelled]:
    """Into the biography go "Body: slim" beside "Body: 3", and a remark or an alias after the name."""
    numbers = {entry.pair.field for entry in entries if entry.pair.is_number and not is_list(entry.pair.field)}
    for entry in entries:
        if entry.pair.field in numbers - {"name"} and not re.search(r"\d", entry.text):
            yield replace(entry, pair=replace(entry.pair, field=DETAIL))
        elif name_in([entry]) and (named := REMARKED.fullmatch(entry.values[0])) and not WIP.search(entry.text):
            yield Labelled(replace(entry.pair, typed=named["name"]))
            yield replace(entry, pair=replace(entry.pair, field=DETAIL))
        else:
            yield entry


def gather_fields(entries: list[Labelled], form: PostedForm) -> None:
    values: dict[str, list[str]] = {}
    for entry in entries:
        if any(map(WIP.search, entry.values)):
            form.fields["wip"] = "yes"
        kept = (clean(WIP.sub("", value).replace("()", "").replace("[]", "")) for value in entry.values)
        values.setdefault(entry.pair.field, []).extend(value.rstrip(" -") for value in kept if value)
    for name, found in values.items():
        given = [entry for entry in entries if entry.pair.field == name]
        if given[0].pair.is_list and not all(map(NUMBER.fullmatch, found)):
            form.fields[name] = "\n".join(found)
            form.faults += repeated_list(given)
        elif found:
            form.fields[name] = max(found, key=len) if name == "name" else found[0]
            form.faults += clash(given[0].pair, form.fields[name], found)


def repeated_list(given: list[Labelled]) -> list[str]:
    """A form may have "Weapon" twice, but a second "Weapons" may be another character's."""
    labels = Counter(fold(entry.pair.label) for entry in given if entry.values)
    twice = [label for label, times in labels.items() if times > 1 and label.endswith("s")]
    advice = "make one list of them, if both are this character's"
    return [f'the label "{label}" is given twice: {advice}' for label in twice[:1]]


def clash(pair: Pair, kept: str, found: list[str]) -> list[str]:
    for value in found:
        if not (is_same_name(value, kept) if pair.field == "name" else fold(value) == fold(kept)):
            one, other = sorted((kept, value), key=found.index)
            return [f'{pair.label} is given twice, as "{one[:60]}" and "{other[:60]}": keep one']
    return []


def gather_biography(entries: list[Labelled], form: PostedForm) -> None:
    paragraphs: list[str] = []
    first = next((entry for entry in entries if entry.pair.field == "biography"), None)
    for entry in entries:
        *above, closing = entry.text.split("\n")
        unfinished = WIP.fullmatch(closing.strip("()[]*-–~!. ")) or (not entry.pair.label and WIP.search(closing))
        if unfinished:
            form.fields["wip"] = "yes"
        if clean(text := "\n".join(above).strip() if unfinished else entry.text):
            paragraphs.append(text if entry is first or not entry.pair.label else f"{entry.pair.label}: {text}")
    if paragraphs:
        form.fields["biography"] = "\n\n".join(paragraphs)


def doubtful_labels(entry: Labelled) -> list[str]:
    """Those whose writer may have meant them to count: an unknown one, or one of the game's within a story."""
    within = [pairs[0] for _, pairs in entry.below if pairs and pairs[0].value and not pairs[0].is_unmarked]
    labels = [pair.label for pair in within if pair.field not in (*FREE, *HEADINGS, "name")]
    return [entry.pair.label, *labels] if entry.pair.field == UNKNOWN and entry.pair.label and entry.values else labels


def stray(lines: list[str]) -> list[str]:
    """The first words of a passage that is too long for a greeting, and may be a history without its label."""
    plain = [plain_line(line)[0] for line in lines if not PLAY.match(line[:100])]
    passage = " ".join(line for line in plain if not BANG.match(line)).split()
    return [" ".join(passage[:6])] if len(passage) >= WORDS_WORTH_A_MENTION else []
