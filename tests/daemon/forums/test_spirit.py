from datetime import timedelta

import pytest

from daemon.forums import spirit as module
from daemon.forums.protocol import TooSoon
from tests.daemon.forums.canned import ids

EDITOR = '<form action="/board/save"><textarea name="comment"></textarea></form>'


def test_the_rate_limit_says_how_long_to_wait(site):
    forum = site.connect("spirit")
    site.page("comment/7/publish/", EDITOR)
    site.verdict("save", f'<div class="messages_error">Too many submissions, wait 10s.</div>{EDITOR}')
    with pytest.raises(TooSoon) as flood:
        forum.reply("7", "Hail")
    assert flood.value.wait == timedelta(seconds=11)


def test_the_sixth_login_is_not_a_refused_password(site):
    forum = site.connect("spirit")
    site.page("user/login/", '<form action="."><input type="password"></form>', guest=True)
    site.redirect("user/login/", "/board/user/login/")
    with pytest.raises(TooSoon):
        forum.log_in()


def test_a_page_of_notices_is_no_unknown_skin(site):
    forum = site.connect("spirit")
    pages = '<li class="paginator__pages">Page 1 of 2</li>'
    back = '<li class="paginator__button"><a href="?page=1"><i class="fa-chevron-left"></i></a></li>'
    site.page("topic/7/?page=2", f'<div class="comments_list__item js-comment" data-pk="21">Closed</div>{back}')
    site.page("topic/7/?page=1", '<div class="js-comment" data-pk="20"><div class="comment__text">Words</div></div>')
    site.page("topic/7/", pages, match=[lambda request: ("?" not in request.url, "has a query")])
    assert ids([forum.last_page("7")]) == ["20"]


def test_the_same_reply_twice_is_posted_twice(spirit):
    bot, thread = spirit.member("nightgm"), spirit.open_topic("Pelle", "Echoes", "Hello?")
    assert bot.reply(thread, "Hello") != bot.reply(thread, "Hello")


def test_the_cursor_stays_small_and_still_hears_an_old_private_topic(spirit, monkeypatch):
    monkeypatch.setattr(module, "REMEMBERED", 2)
    alice, bob = spirit.member("Alice"), spirit.member("Bob")
    cursor = bob.inbox({}).cursor
    for words in ("one", "two", "three"):
        alice.send(bob.me(), f"Topic {words}", words)
    first = bob.inbox(cursor)
    assert [message.text for message in first.messages] == ["one", "two", "three"]
    assert len(first.cursor) == 3

    newest, _, oldest = (bob.locate(bob.link("", message.id)).id for message in reversed(first.messages))
    alice.reply(oldest, "four")
    alice.reply(newest, "five")
    assert [message.text for message in bob.inbox(first.cursor).messages] == ["four", "five"]
