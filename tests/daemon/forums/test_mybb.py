from datetime import timedelta

import pytest

from daemon.forums.protocol import Gone, Rejected, TooSoon, Unreachable
from tests.daemon.forums.canned import ids

EDITOR = '<form action="save">{}<textarea name="message">{}</textarea></form>'


def thread(*posts, link=""):
    html = '<div class="post" id="post_{0}"><div class="post_body" id="pid_{0}">Words</div></div>'
    return "".join(map(html.format, posts)) + link


def notice(words):
    return (
        f'<table class="tborder"><tr><td class="thead">Board</td></tr><tr><td class="trow1">{words}</td></tr></table>'
    )


def thanks(onward):
    return f'<meta http-equiv="refresh" content="2;URL={onward}">{notice("Thank you.")}'


def folder(*messages, used=0):
    cells = "".join(f'<tr><td><a class="old_pm" href="private.php?pmid={n}">Orders</a></td></tr>' for n in messages)
    return f'<form name="pmForm" action="stuff"><span class="pmspace">{used}% used</span><table>{cells}</table></form>'


@pytest.fixture
def forum(site):
    forum = site.connect("mybb")
    site.page("newreply.php", EDITOR.format("", ""))
    return forum


@pytest.mark.parametrize(
    ("html", "post"),
    [
        (thanks("showthread.php?tid=7&amp;pid=31#pid31"), "31"),
        (thanks("thread-7-post-31.html#pid31"), "31"),
        (thanks("showthread.php?tid=7"), None),
        (notice("You have already posted this reply to the specified thread."), None),
    ],
    ids=["posted or merged", "rewritten address", "queued", "queued before"],
)
def test_a_reply_gives_the_post_that_holds_it(site, forum, html, post):
    site.verdict("save", html, guest=True)
    assert forum.reply("7", "Hail") == post


def test_the_flood_limit_says_how_long_to_wait(site, forum):
    error = '<div class="error"><ul><li>You are posting too quickly. Please wait 41 more seconds.</li></ul></div>'
    site.verdict("save", EDITOR.format(error, "Hail"))
    with pytest.raises(TooSoon) as flood:
        forum.reply("7", "Hail")
    assert flood.value.wait == timedelta(seconds=42)


def test_a_lone_number_just_after_a_post_is_the_flood_limit_in_any_language(site, forum):
    refusal = EDITOR.format('<div class="error"><ul><li>Bitte warte noch 41 Sekunden.</li></ul></div>', "Hail")
    for answer in (refusal, thanks("showthread.php?tid=7"), refusal):
        site.verdict("save", answer)
    with pytest.raises(Rejected):
        forum.reply("7", "Hail")
    forum.reply("7", "Hail")
    with pytest.raises(TooSoon) as flood:
        (restarted := site.connect("mybb")).reply("7", "Hail")
    assert flood.value.wait == timedelta(seconds=42)
    with pytest.raises(Rejected):  # it outlasted the wait
        restarted.reply("7", "Hail")


def test_a_players_words_make_the_bot_fetch_nothing(site, forum):
    typed = '&lt;a href="showthread.php?tid=8" class="pagination_next"&gt;'
    site.page(forum.routes.thread.format(thread=7) + forum.routes.reading, thread(1).replace("Words", typed))
    site.page("showthread.php?tid=8", thread(2))
    assert (ids(forum.read("7")), len(site.asked)) == (["1"], 1)


def test_an_edit_does_not_erase_a_reply_that_was_merged_in(site, forum):
    site.page("editpost.php", EDITOR.format("", "The roster\n[hr]\nRevan wins"))
    with pytest.raises(Rejected, match="merged"):
        forum.edit("7", "31", "The new roster")
    assert site.posted == []


@pytest.mark.parametrize(
    ("words", "front_page", "error"),
    [
        ("The specified thread does not exist.", "", Gone),
        ("Das angegebene Thema existiert nicht.", "", Gone),
        ("You do not have permission to access this page.", "", Gone),
        ("Das Forum ist geschlossen.", notice("Das Forum ist geschlossen."), Unreachable),
    ],
)
def test_a_closed_board_is_not_a_deleted_thread(site, forum, words, front_page, error):
    site.page("showthread.php", notice(words))
    site.page("index.php", front_page)
    with pytest.raises(error, match=words):
        forum.last_page("7")


def test_the_sections_page_links_in_the_breadcrumb_are_not_the_threads(site, forum):
    crumb = '<div class="pagination_breadcrumb"><a class="pagination_previous" href="forumdisplay.php"></a></div>'
    site.page("showthread.php", thread(51, link=crumb))
    assert ids(forum.read("7", since="50")) == ["51"]


def test_page_one_in_place_of_a_deleted_post_does_not_restart_the_thread(site, forum):
    site.page("showthread.php?tid=7&pid=50&mode=linear", thread(1, 2, link='<a class="pagination_next" href="2">'))
    site.page("showthread.php?tid=7&page=last&mode=linear", thread(51, link='<a class="pagination_previous" href="9">'))
    site.page("9", thread(48, 49, link='<a class="pagination_previous" href="8">'))
    assert ids(forum.read("7", since="50")) == ["48", "49", "51"]


def test_a_last_page_of_deleted_posts_is_passed_over(site, forum):
    deleted = '<div class="post deleted_post_hidden" id="post_50"></div><a class="pagination_previous" href="9">'
    site.page("showthread.php", deleted)
    site.page("9", thread(49))
    assert ids([forum.last_page("7")]) == ["49"]


def test_room_is_made_among_sent_copies_too_and_the_trash_emptied(site, forum):
    site.page(forum.inbox_url, folder(2, 1, used=80))
    site.page(forum.sent_urls[0], folder(*range(31, 19, -1)))
    site.verdict("stuff")
    assert forum.inbox({"last": "2"}).messages == []
    assert site.posted == [{"check[2]": "1", "check[1]": "1", "check[20]": "1", "check[21]": "1", "delete": "1"}] * 2


def test_messages_that_are_switched_off_are_not_an_outage(site, forum):
    site.page(forum.inbox_url, notice("It has been disabled by the Administrator."))
    with pytest.raises(Rejected, match="disabled by the Administrator"):
        forum.inbox({})
