"""A soup without a page's furniture. Making and searching elements is nearly all that reading a page costs."""

import re
from typing import Any

from bs4 import BeautifulSoup
from bs4.builder._lxml import LXMLTreeBuilder

MAX_DEPTH = 500  # about where browsers give up too
_LAYOUT = frozenset(("div", "dl", "dt", "dd", "ul", "li", "p", "h3", "head", "link", "meta"))


def lean_soup(html: bytes | str, clutter: str) -> BeautifulSoup:
    """`clutter` lists plain selectors, each a tag, a .class or an #id. A SoupStrainer cannot prune inside a post."""
    return BeautifulSoup(html, builder=_Pruner(frozenset(["template", *re.findall(r"[.#]?[\w-]+", clutter)])))


class _Pruner(LXMLTreeBuilder):
    def __init__(self, clutter: frozenset[str]) -> None:
        super().__init__(multi_valued_attributes={"*": {"class"}})
        self.clutter = clutter
        self.classes = frozenset(name[1:] for name in clutter if name.startswith("."))
        self.skipping = 0  # how deep inside clutter
        self.at_edge = False  # of a block, where indentation means nothing

    def start(self, tag: Any, attrib: Any, nsmap: Any = None) -> None:
        assert self.soup is not None
        if self.skipping or len(self.soup.tagStack) > MAX_DEPTH or self._is_clutter(tag, attrib):
            self.skipping += 1
        else:
            self.at_edge = tag in _LAYOUT
            self.soup.handle_starttag(tag, None, None, attrib or {})

    def end(self, tag: Any) -> None:
        assert self.soup is not None
        if self.skipping:
            self.skipping -= 1
        else:
            self.at_edge = tag in _LAYOUT
            self.soup.handle_endtag(tag)

    def data(self, data: Any) -> None:
        if not self.skipping and not (self.at_edge and data.isspace()):
            self.at_edge = False
            super().data(data)

    def comment(self, text: Any) -> None:
        if not self.skipping:
            super().comment(text)

    def _is_clutter(self, tag: str, attrib: dict[str, str]) -> bool:
        if tag in self.clutter or not attrib:  # lxml's empty attributes are slow to ask
            return tag in self.clutter
        if f"#{attrib.get('id')}" in self.clutter:
            return True
        return tag not in ("html", "body") and not self.classes.isdisjoint(attrib.get("class", "").split())
