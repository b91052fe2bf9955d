"""A roster's letter replaces the text of its earlier posts, where it can."""

from daemon.bot import Bot
from daemon.forums.protocol import ForumError
from daemon.memory import Memory
from daemon.memory.letters import Letter
from daemon.sending import outbox
from parsers.text import SIGIL


def posts_to_edit(memory: Memory, letter: Letter) -> list[str]:
    roster = memory.rosters.get(str(letter.to)) if letter.roster and not letter.parts else None
    return roster.posts if roster else []


def edit(bot: Bot, letter: Letter, posts: list[str]) -> bool:
    """False if the posts are too few, or their edit window has closed."""
    forum, thread = bot.forum, str(letter.to)
    parts = outbox.posts(letter.html, forum.markup, forum.post_limit, thread)
    if len(parts) > len(posts) or not all(posts):
        return False
    spare = outbox.posts(f"{SIGIL} {bot.wording.render('spare_roster_post')}", forum.markup, forum.post_limit, thread)
    try:
        for post, (_, text) in zip(posts, [*parts, *spare * len(posts)], strict=False):
            forum.edit(thread, post, text)
    except ForumError as error:
        if error.passing:
            raise
        return False
    return True


def note_post(memory: Memory, letter: Letter, post: str | None) -> None:
    """Some boards merge a member's posts. One that holds anything besides the roster must never be edited."""
    if isinstance(letter.to, str) and (roster := memory.rosters.get(letter.to)):
        roster.posts = ["" if known == post else known for known in roster.posts]
        if letter.roster:
            merged = post and (int(post) <= letter.after or post == roster.latest)
            roster.posts.append(post if post and not merged else "")
        roster.latest = post or roster.latest
