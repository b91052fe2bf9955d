"""A thread's page to its posts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from bs4 import BeautifulSoup, Tag

from parsers.pages.json_threads import read_json
from parsers.pages.profiles import Profile
from parsers.pages.values import Page, Post
from parsers.pages.words import own_words

_POST_IDS = ("data-pk", "data-pid", "data-node-id", "data-content", "id", "name")


def read_page(html: bytes | str, profile: Profile) -> Page:
    """A page that is no thread, or whose skin the profile does not fit, has no posts."""
    if html.lstrip()[:1] in ("{", b"{"):
        return read_json(html, profile)
    soup = BeautifulSoup(html, "lxml")
    found = list(_find_posts(soup, profile))
    posts = [post for post, _ in found]
    for _, body in found:
        body.extract()  # a link or heading that a player wrote is not the page's
    links = (str(link.get("href", "")) for link in soup.css.iselect(profile.next_page))
    onward = next((link for link in links if link and not link.startswith(("#", "javascript:"))), None)
    title = soup.select_one(profile.title) or soup.title
    return Page(posts, onward, _text(title))


def read_posts(soup: Tag, profile: Profile) -> list[Post]:
    return [post for post, _ in _find_posts(soup, profile)]


def _find_posts(soup: Tag, profile: Profile) -> Iterator[tuple[Post, Tag]]:
    """Nothing inside a body counts as a post or an author: some boards let members write HTML."""
    pattern = re.compile(profile.post_id)
    starts = [(tag, number) for tag in soup.select(profile.post) if (number := _post_id(tag, pattern)) is not None]
    numbers = {id(tag): number for tag, number in starts}
    seen: set[str] = set()
    written: set[int] = set()  # the elements in the bodies so far
    for start, number in starts:
        if number in seen or id(start) in written:
            continue
        parts = _extent(start, numbers, profile)
        if body := next(_select(parts, profile.body), None):
            seen.add(number)
            written.update(map(id, body.descendants))
            names = (tag for tag in _select(parts, profile.author) if id(tag) not in written and _text(tag))
            name = next(names, None)
            links = (tag for tag in _select(parts, profile.author_link) if id(tag) not in written)
            account = _account(chain([start, name, name.a] if name else [start], links), profile)
            author = str(start.get("data-author") or start.get("data-username") or _text(name))
            yield Post(number, author, account, own_words(body, profile)), body


def _post_id(tag: Tag, pattern: re.Pattern[str]) -> str | None:
    values = (str(tag[key]) for key in _POST_IDS if key in tag.attrs)
    return next((found[1] for value in values if (found := pattern.fullmatch(value))), None)


def _extent(start: Tag, numbers: dict[int, str], profile: Profile) -> list[Tag]:
    """The elements that make up a post. Where an anchor marks it, they reach from there to the next post's."""
    if start.name != "a" and start.find():
        return [start]

    def is_ours(part: Tag) -> bool:
        return all(numbers.get(id(tag), own) == own for tag in (part, *part.descendants))

    own = numbers[id(start)]
    for first in takewhile(is_ours, (start, *start.parents)):
        parts = list(takewhile(is_ours, (tag for tag in (first, *first.next_siblings) if isinstance(tag, Tag))))
        for place, part in enumerate(parts):
            if any(_select([part], profile.body)):
                return parts[: place + 1]
    return []


def _select(parts: list[Tag], selector: str) -> Iterator[Tag]:
    for part in parts:
        if len(parts) > 1 and part.css.match(selector):
            yield part
        yield from part.css.iselect(selector)


def _account(elements: Iterable[Tag | None], profile: Profile) -> str | None:
    """The first account that these name. Guests have none, or number 0."""
    for tag in filter(None, elements):
        found = re.search(profile.author_id, str(tag.get("href") or tag.get("data-quotedata")))
        if number := tag.get("data-user-id") or tag.get("data-uid") or (found and found[1]):
            return None if number == "0" else str(number)
    return None


def _text(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""
