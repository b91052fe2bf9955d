"""Registration forms, and whether a post holds one."""

import re
from itertools import takewhile

from engine.errors import Unclear
from engine.fields import OWN_LINES, Labels
from engine.names import fold
from parsers.forms.gathering import gather
from parsers.forms.labels import FIRST_NAME, HEADINGS, SOME_NAME, UNKNOWN
from parsers.forms.layout import Labelled, Layout, lay_out
from parsers.forms.own_lines import with_colons
from parsers.forms.posted import PostedForm
from parsers.forms.titles import name_in_title
from parsers.forms.values import NUMBER, clean
from parsers.forms.whose import counts
from parsers.text import plain_line

# What a status line under a role-play post shows, in any game.
PASSING = {"hp", "max_hp", "pp", "fp", "lp", "bp", "exp", "xp", "level", "credits", "location", "conditions"}
FIELDS_TO_BE_SURE = 3
UNLABELLED = re.compile(r"([^\W\d][^\n,:=]{0,60})[,\n]")  # as in "!npc Kagura, level 10"
EXAMPLE = re.compile(
    r"(?:for |here(?:'s| is) )?(?:an? )?(?:example|sample)(?: \w+){0,3}\W*|.*\bshould look like this\W*", re.I
)


def read_form(text: str, labels: Labels, newcomer: bool = False) -> PostedForm | None:
    """None unless the post holds a form that somebody has filled in. A newcomer has no status line to post."""
    layout = lay_out(with_colons(text) if OWN_LINES in labels else text, labels)
    if not layout.entries:
        return None
    form = gather(layout, labels)
    if newcomer and "name" not in form.fields and (name := name_in_title(lines_above(layout))):
        form.fields["name"], form.remarks.named_by_title = name, True
    title = next((plain_line(line)[0] for line in reversed(layout.before) if line.strip()), "")
    example = EXAMPLE.fullmatch(title) or EXAMPLE.fullmatch(form.fields.get("name", ""))
    only_a_name = list(form.fields) == ["name"] and not form.rest.strip() and not layout.entries[0].pair.is_unmarked
    of_its_own = len(form.fields.get(OWN_LINES, "").splitlines()) >= (1 if newcomer else FIELDS_TO_BE_SURE)
    is_form = only_a_name or (of_its_own and "name" in form.fields) or is_registration(layout.entries, newcomer)
    return form if is_form and not example else None


def lines_above(layout: Layout) -> list[str]:
    """Those before the first field, even under a heading such as "Character sheet"."""
    opening = takewhile(lambda entry: entry.pair.field in HEADINGS or not entry.pair.label, layout.entries)
    return [*layout.before, *(line for entry in opening for line in entry.lines)]


def read_fields(text: str, labels: Labels) -> dict[str, str]:
    """The fields that the game knows, and "wip" if the form says that it is unfinished."""
    if OWN_LINES in labels and ":" not in text:
        text = re.sub(r"(?:, |\n)([^\W\d][^,\d]*?) (?=[+-]?\d)", r"\n\1: ", text)  # "Goblin, HP 7, DEX 2"
    if (first := UNLABELLED.match(text)) and not lay_out(first[1], labels).entries:
        text = f"Name: {text}"
    form = gather(lay_out(text, labels), labels)
    if others := form.remarks.other_names:
        raise Unclear(f"a form holds one character, so give {others[0]} another")
    return form.checked()


def is_registration(entries: list[Labelled], newcomer: bool) -> bool:
    """A blank template is none, and nor is a status line such as "Name: Revan | HP 7/12"."""
    filled = [entry for entry in entries if entry.values and entry.pair.label and entry.pair.field not in HEADINGS]
    named = any(entry.pair.field in ("name", FIRST_NAME, SOME_NAME) for entry in filled)
    if named and newcomer:
        return len(filled) > 1
    known = [entry for entry in filled if entry.pair.field != UNKNOWN]
    lasting = [entry for entry in known if entry.pair.field not in PASSING and entry.pair.label.lower() != "status"]
    gauges = [
        (entry.pair.field, found["first"] != found["most"])
        for entry in known
        if entry.pair.field in PASSING and (found := NUMBER.fullmatch(clean(entry.pair.typed))) and found["most"]
    ]
    if ("hp", True) in gauges and not newcomer:
        return False
    if named:
        return len(lasting) >= (FIELDS_TO_BE_SURE if gauges else 2)
    sure = [entry for entry in lasting if not entry.pair.guessed and not entry.pair.is_unmarked]
    answers = min(len({fold(entry.pair.label) for entry in sure}), len({entry.values[0] for entry in sure}))
    if newcomer:
        return answers >= FIELDS_TO_BE_SURE - any(map(counts, sure))
    return len(sure) > FIELDS_TO_BE_SURE and answers >= FIELDS_TO_BE_SURE
