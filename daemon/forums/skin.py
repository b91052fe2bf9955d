"""An engine's selectors, with the GM's own for a custom skin laid over them."""

import re
from dataclasses import fields, replace
from typing import Any

import soupsieve

from parsers.pages.listings import SECTIONS, Layout
from parsers.pages.profiles import PROFILES, Profile

LISTING = "listing_"


def skin(engine: str, selectors: dict[str, str]) -> tuple[Profile, Layout | None]:
    """The selectors for threads and for sections. Keys for the latter start with `listing_`."""
    layout = SECTIONS.get(engine)
    thread_keys = [field.name for field in fields(Profile)]
    section_keys = [LISTING + field.name for field in fields(Layout)] if layout else []
    for key, selector in selectors.items():
        if key not in thread_keys + section_keys:
            raise ValueError(f'selectors has no key "{key}": the keys are {", ".join(thread_keys + section_keys)}')
        _check(key, selector)
    for_threads: dict[str, Any] = {key: selectors[key] for key in thread_keys if key in selectors}
    for_sections = {key.removeprefix(LISTING): selectors[key] for key in section_keys if key in selectors}
    return replace(PROFILES[engine], **for_threads), layout and replace(layout, **for_sections)


def _check(key: str, selector: str) -> None:
    try:
        if not key.endswith("_id"):
            soupsieve.compile(selector)
        elif not re.compile(selector).groups:
            raise re.error("it needs a group around the number")
    except (soupsieve.SelectorSyntaxError, NotImplementedError, re.error) as error:
        kind = "regular expression" if key.endswith("_id") else "CSS selector"
        raise ValueError(f"selectors.{key} is not a usable {kind}: {str(error).splitlines()[0]}") from None
