"""A thread's page to its posts."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag

from parsers.pages.profiles import Profile
from parsers.pages.values import Page, Post
from parsers.pages.words import own_words

_POST_IDS = ("data-pk", "data-pid", "data-node-id", "data-content", "id", "name")


def read_page(html: bytes | str, profile: Profile) -> Page:
    """A page that is no thread, or whose skin the profile does not fit, has no posts."""
    soup = BeautifulSoup(html, "lxml")
    link, title = soup.select_one(profile.next_page), soup.select_one(profile.title)
    return Page(read_posts(soup, profile), str(link["href"]) if link else None, _text(title) if title else "")


def read_posts(soup: Tag, profile: Profile) -> list[Post]:
    posts: dict[str, Post] = {}
    for start in soup.select(profile.post):
        found = next(filter(None, (re.fullmatch(profile.post_id, str(start.get(key))) for key in _POST_IDS)), None)
        if found and (body := start.select_one(profile.body)):
            name = start.select_one(profile.author)
            posts.setdefault(
                found[1],
                Post(found[1], _text(name) if name else "", next(_ids(name, profile), None), own_words(body, profile)),
            )
    return list(posts.values())


def _ids(name: Tag | None, profile: Profile) -> Iterator[str]:
    for link in [name, *name.select("a")] if name else []:
        if found := re.search(profile.author_id, str(link.get("href"))):
            yield found[1]


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
