"""A rulebook file. Its short ways of writing are spelt out, and each fault is named by its line."""

import re
from pathlib import Path

import msgspec

from engine.freeform.rules import Freeform
from engine.turns.rules import RulebookRules
from parsers.catalogues import read_catalogue
from parsers.files import BadFile, read_text, read_toml
from parsers.rulebooks.checks import check_shape, check_values_are_used
from parsers.rulebooks.short_forms import CATALOGUE, spelt_out
from parsers.rulebooks.slips import stray_keys, syntax_fault


def read_rulebook(path: Path) -> RulebookRules:
    try:
        file = {key.lower(): part for key, part in read_toml(path).items()}
    except BadFile as error:
        lines = read_text(path).splitlines() if "TOML" in str(error) else []
        raise BadFile(syntax_fault(str(error), str(path), lines)) from None
    try:
        if faults := list(stray_keys(file, CATALOGUE, str(path))):
            raise BadFile("\n".join(faults))
        source, catalogue = spelt_out({"name": path.stem.replace("-", " ").title()} | file, str(path))
        rulebook = check_shape(source, str(path))
        check_values_are_used(source, catalogue, str(path))
        kind = Freeform if rulebook.freeform else RulebookRules
        rules = kind(msgspec.to_builtins(rulebook), (str(path), catalogue))
        read_catalogue(rules, (str(path), {}), [])
    except BadFile as error:
        lines = read_text(path).splitlines()
        raise BadFile("\n".join(with_line(fault, str(path), lines) for fault in str(error).splitlines())) from None
    return rules


def with_line(fault: str, file: str, lines: list[str]) -> str:
    """Follows the fault's table, entry, key and marked word down the file, as far as they are there."""
    place = re.match(
        rf'{re.escape(file)}(?:, \[(\w+)\."(.*?)"\])?(?:, ([\w. ]+)[^:]*)?: (?:(\w+): |there is no key "(.*?)")?', fault
    )
    keys = [*place.groups()[:2], *(place[3] or "").split("."), *place.groups()[3:]] if place else []
    spelt = ("(?:items|weapons)" if key == "items" else re.escape(key) for key in keys if key)
    patterns = [rf"""(?:^|[\[.{{,])\s*["']?{key}["']?\s*[.\]=]""" for key in spelt]
    patterns += [re.escape(marked) for marked in re.findall(r'▸([^"…]{1,12})', fault)[:1]]
    found, end = None, len(lines)
    for depth, pattern in enumerate(patterns):
        found = next((at for at in range(found or 0, end) if re.search(pattern, lines[at], re.I)), found)
        if depth and found is not None:  # an entry ends at the next heading
            end = next((at for at in range(found + 1, end) if lines[at].startswith("[")), end)
    return fault if found is None else fault.replace(file, f"{file}, line {found + 1}", 1)
