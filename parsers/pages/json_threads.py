"""The threads that Discourse and NodeBB send as JSON."""

import re
from typing import Any

import msgspec
from bs4 import BeautifulSoup

from parsers.pages.profiles import Profile
from parsers.pages.values import Page, Post
from parsers.pages.words import own_words

_CODE_OR_BBCODE = re.compile(
    r"^```.*?(?:^```|\Z)|`[^`\n]+`|\[(?P<end>/?)(?P<tag>quote|details|spoiler|[bius])(?:[= ][^\]\n]{0,300})?\]",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)


def read_json(text: bytes | str, profile: Profile) -> Page:
    try:
        topic = msgspec.json.decode(text)
        return _discourse(topic, profile) if "post_stream" in topic else _nodebb(topic, profile)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Page([])  # an error message, or JSON of some other shape


def _discourse(topic: Any, profile: Profile) -> Page:
    """Notices such as "closed this topic" are posts too, with no text."""
    entries = sorted(topic["post_stream"]["posts"], key=lambda entry: entry["post_number"])
    posts = [
        Post(str(entry["id"]), entry["username"] or "", _account(entry.get("user_id")), _words(_html(entry), profile))
        for entry in entries
    ]
    last = entries[-1]
    if stream := topic["post_stream"].get("stream"):
        more = last["id"] != stream[-1]
    else:  # a batch from the middle of a topic does not list the rest
        more = last["post_number"] < last.get("posts_count", 0)
    onward = f"/t/{last['topic_id']}/{last['post_number'] + 1}.json" if more else None
    return Page(posts, onward, topic.get("title", ""))


def _html(entry: Any) -> str:
    """From the source where Discourse sent it, since its typographer rewrites punctuation."""
    if entry.get("hidden") or entry.get("user_deleted") or entry.get("deleted_at"):
        return ""
    if not entry.get("raw"):
        return str(entry["cooked"])
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100}).enable(["table", "strikethrough"])
    tokens = markdown.parse(_CODE_OR_BBCODE.sub(_as_html, entry["raw"]))
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # the number that was typed
    return str(markdown.renderer.render(tokens, markdown.options, {}))


def _as_html(found: re.Match[str]) -> str:
    if not found["tag"]:
        return found[0]
    tag = found["tag"].lower()
    block = {"quote": "blockquote", "details": "div"}.get(tag)
    return f"\n\n<{found['end']}{block}>\n\n" if block else f"<{found['end']}{tag}>"


def _nodebb(topic: Any, profile: Profile) -> Page:
    posts = [
        Post(str(entry["pid"]), _words(entry["user"]["username"], profile), _account(entry["uid"]), text)
        for entry in topic["posts"]
        if not entry.get("deleted")
        for text in [_words(entry["content"], profile)]
    ]
    pages = topic.get("pagination", {})
    onward = f"?page={pages['currentPage'] + 1}" if pages.get("currentPage", 1) < pages.get("pageCount", 1) else None
    return Page(posts, onward, topic.get("titleRaw", ""))


def _account(number: object) -> str | None:
    return str(number) if number else None


def _words(html: str, profile: Profile) -> str:
    return own_words(BeautifulSoup(f"<body>{html}", "lxml"), profile)
