"""A forum's pages in, posts out."""

from parsers.pages.profiles import PROFILES, Profile
from parsers.pages.threads import read_page, read_posts
from parsers.pages.words import own_words

__all__ = ["PROFILES", "Profile", "own_words", "read_page", "read_posts"]
