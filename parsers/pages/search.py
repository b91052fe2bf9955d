"""Searching by a CSS selector. The matcher is slow to turn a tag down, so it is asked only about likely ones."""

import re
from collections.abc import Iterator
from functools import cache

import soupsieve
from bs4 import Tag

_CONDITION = re.compile(r"\[[^\[\]]*\]|:(?:not|has)\([^()]*\)")
_PLAIN = re.compile(r"[\w\s.#>+~,%-]*")  # with % in place of each condition
_LAST_NAME = re.compile(r"(\.[\w-]+|(?<![\w#-])[a-z][a-z\d]*)%*\s*$")


def select(element: Tag, selector: str) -> Iterator[Tag]:
    """The tags that `element.css.iselect(selector)` gives, in a soup without <template> elements."""
    if not (names := _last_names(selector)):
        return element.css.iselect(selector)
    classes = {name[1:] for name in names if name.startswith(".")}
    tags = (tag for tag in element.descendants if isinstance(tag, Tag))
    likely = (tag for tag in tags if tag.name in names or not classes.isdisjoint(tag.attrs.get("class", ())))
    return filter(soupsieve.compile(selector).match, likely)


@cache
def _last_names(selector: str) -> frozenset[str]:
    """The tag or class that each alternative ends in: "a" and ".c" for "p > a[href], b.c". Empty unless all do."""
    while _CONDITION.search(selector):
        selector = _CONDITION.sub("%", selector)
    names = [found[1] if (found := _LAST_NAME.search(each)) else "" for each in selector.split(",")]
    return frozenset(names if all(names) and _PLAIN.fullmatch(selector) else ())
