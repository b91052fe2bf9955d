"""A soup without a page's furniture. Making and searching elements is nearly all that reading a page costs."""

import re
from collections.abc import Mapping

from bs4 import BeautifulSoup, UnicodeDammit
from bs4.element import AttributeValueList, Comment, NavigableString, PageElement, Tag
from lxml import etree

MAX_DEPTH = 500  # about where browsers give up too
_LAYOUT = frozenset(("div", "dl", "dt", "dd", "ul", "li", "p", "h3", "head", "link", "meta"))


def lean_soup(html: bytes | str, clutter: str) -> BeautifulSoup:
    """`clutter` lists plain selectors, each a tag, a .class or an #id. A SoupStrainer cannot prune inside a post."""
    builder = _Builder(frozenset(["template", *re.findall(r"[.#]?[\w-]+", clutter)]))
    parser = etree.HTMLParser(target=builder, huge_tree=True)
    parser.feed(UnicodeDammit(html, is_html=True).unicode_markup or "" if isinstance(html, bytes) else html)
    parser.close()
    return builder.soup


class _Builder:
    """A parser target: lxml calls these methods as it reads."""

    def __init__(self, clutter: frozenset[str]) -> None:
        self.clutter = clutter
        self.classes = frozenset(name[1:] for name in clutter if name.startswith("."))
        self.soup = BeautifulSoup("", "lxml")
        self.open: list[Tag] = [self.soup]
        self.last: PageElement | None = None
        self.text = ""  # comes in pieces
        self.skipping = 0  # how deep inside clutter
        self.at_edge = False  # of a block, where indentation means nothing

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        if self.skipping or len(self.open) > MAX_DEPTH or self._is_clutter(name, attributes):
            self.skipping += 1
            return
        self._end_text()
        tag = Tag(name=name, parent=self.open[-1], previous=self.last, is_xml=False, can_be_empty_element=True)
        self.last = tag
        if attributes:
            tag.attrs = {**attributes}
            if "class" in attributes:
                tag.attrs["class"] = AttributeValueList(attributes["class"].split())
        self.open[-1].contents.append(tag)
        self.open.append(tag)
        self.at_edge = name in _LAYOUT

    def end(self, name: str) -> None:
        if self.skipping:
            self.skipping -= 1
        else:
            self._end_text()
            self.open.pop()
            self.at_edge = name in _LAYOUT

    def data(self, text: str) -> None:
        if not self.skipping and not (self.at_edge and text.isspace()):
            self.at_edge = False
            self.text += text

    def comment(self, text: str) -> None:
        if not self.skipping:
            self._end_text()
            self._add(Comment(text))

    def close(self) -> None:
        self._end_text()

    def _end_text(self) -> None:
        if self.text:
            self._add(NavigableString(self.text))
            self.text = ""

    def _add(self, string: NavigableString) -> None:
        string.setup(self.open[-1], self.last)
        self.open[-1].contents.append(string)
        self.last = string

    def _is_clutter(self, name: str, attributes: Mapping[str, str]) -> bool:
        if name in self.clutter or not attributes:  # lxml's empty attributes are slow to ask
            return name in self.clutter
        if f"#{attributes.get('id')}" in self.clutter:
            return True
        return name not in ("html", "body") and not self.classes.isdisjoint(attributes.get("class", "").split())
