"""phpBB's habits, and through them the reading and logging in that all engines share."""

from datetime import timedelta

import pytest

from daemon.forums.protocol import Blocked, Gone, PasswordRefused, Rejected, TooSoon, Unreachable, Unreadable
from engine.members import Member
from tests.daemon.forums.canned import HOME, PASSWORD, ids

THREAD = "viewtopic.php?t=7&sk=t&sd=a&st=0"
SECOND = "viewtopic.php?t=7&start=10"
NEWEST = "viewtopic.php?t=7&sk=t&sd=d&st=0"
LOGIN = '<form id="login" action="ucp.php?mode=login">{}<input type="password" name="password"></form>'
EDITOR = """<form id="postform" action="posting.php">{}<textarea name="message"></textarea>
    <input type="hidden" name="form_token" value="7"><input type="hidden" name="topic_cur_post_id" value="3"></form>"""


def thread(*posts, topic=7, then=None):
    html = f'<link rel="canonical" href="{HOME}viewtopic.php?t={topic}">'
    html += "".join(post(f"p{number}") for number in posts)
    return html + (f'<div class="pagination"><a href="./{then}" rel="next">Next</a></div>' if then else "")


def post(name):
    return f"""<div class="post" id="{name}"><dl class="postprofile"><dt>
        <a class="username" href="memberlist.php?mode=viewprofile&amp;u=5">Alice</a></dt></dl>
        <div class="postbody"><div class="content">Words</div></div></div>"""


def notice(words, refresh=None):
    return f'<div id="message"><p>{words}</p></div>' + (
        f'<meta http-equiv="refresh" content="3; url={refresh}">' if refresh else ""
    )


def inbox(*messages, used=10, held=False):
    rows = "".join(f'<li><a class="topictitle" href="ucp.php?i=pm&amp;p={n}">Orders</a></li>' for n in messages)
    release = '<div class="notice"><a href="ucp.php?i=pm&amp;release=1">Release</a></div>' * held
    return f"""<form id="viewfolder" action="ucp.php?mark"><div class="inner"><p>Folder is {used}% full</p>{release}
        <ul class="pmlist">{rows}</ul></div></form>"""


@pytest.fixture
def forum(site):
    return site.connect("phpbb")


@pytest.fixture
def login(site, forum):
    site.page("ucp.php?mode=login", LOGIN.format(""), guest=True)
    site.page("index.php", '<li id="username_logged_in"><span class="username">NightGM</span></li>')


def test_a_lapsed_login_is_renewed_and_the_page_fetched_again(site, forum, login):
    site.page(THREAD, thread(1), guest=True)
    site.page(THREAD, thread(1, 2))
    site.redirect("ucp.php?mode=login", "index.php?sid=5ec2e7", **{"Set-Cookie": "board_u=59; Path=/"})
    start = site.clock.now
    assert ids(forum.read("7")) == ["1", "2"]
    assert site.posted[0]["password"] == PASSWORD
    assert site.clock.now - start > 1  # a form that is younger is refused
    assert site.connect("phpbb").me() == Member("59", "NightGM")


@pytest.mark.parametrize(("more", "remedy"), [("", "nightgm check"), ('<input name="confirm_code">', "CAPTCHA")])
def test_a_refused_password_is_never_sent_again(site, forum, login, more, remedy):
    site.page(THREAD, thread(1), guest=True)
    refusal = LOGIN.format(f'<div class="error">Incorrect password.</div>{more}')
    site.verdict("ucp.php?mode=login", refusal, guest=True, headers={"Set-Cookie": "board_u=1"})
    for _ in range(2):
        with pytest.raises(PasswordRefused, match=f"Incorrect password.*{remedy}"):
            list(forum.read("7"))
    assert len(site.posted) == 1


def test_a_stale_login_form_is_not_a_refused_password(site, forum, login):
    site.verdict("ucp.php?mode=login", LOGIN.format('<p class="error">The submitted form was invalid.</p>'), guest=True)
    with pytest.raises(Unreachable):
        forum.log_in()


def test_a_captcha_keeps_the_password_at_home(site, forum):
    site.page("ucp.php?mode=login", LOGIN.format('<div class="g-recaptcha"></div>'), guest=True)
    with pytest.raises(Blocked, match="CAPTCHA"):
        forum.log_in()
    assert site.posted == []


def test_a_guest_reads_what_is_public_and_is_told_of_a_login_wall(site):
    guest = site.connect("phpbb", username="")
    site.page(THREAD, thread(1), guest=True)
    site.page(THREAD, LOGIN.format(""), guest=True)
    assert ids(guest.read("7")) == ["1"]
    with pytest.raises(Blocked, match=r"forum\.username"):
        list(guest.read("7"))


@pytest.mark.parametrize(
    ("html", "status", "error"),
    [
        ("<article>A skin of its own</article>", 200, Unreadable),
        (notice("The requested topic does not exist."), 404, Gone),
        (notice("You are not authorised to read this forum."), 403, Gone),
        (notice("Sorry but this board is currently unavailable."), 200, Unreachable),
    ],
)
def test_a_page_without_posts_is_never_an_empty_thread(site, forum, html, status, error):
    site.page("viewtopic.php", html, status=status)
    site.page("viewforum.php", html, status=status)
    with pytest.raises(error):
        list(forum.read("7"))
    with pytest.raises(error):
        list(forum.listing("2"))


def test_a_post_pushed_onto_the_next_page_is_read_once(site, forum):
    site.page(THREAD, thread(1, 2, then="second?sid=5ec2e7"))
    site.page("second", thread(2, 3))
    pages = list(forum.read("7"))
    assert ids(pages) == ["1", "2", "3"]
    assert pages[0].next_url == f"{HOME}second"


def test_the_next_page_is_fetched_while_this_one_is_read_and_not_again(site, forum):
    site.page(THREAD, thread(1, then=SECOND))
    site.page(SECOND, thread(2))
    pages = forum.read("7")
    assert ids([next(pages)]) == ["1"]
    assert site.asked == [f"GET {THREAD}", f"GET {SECOND}"]
    assert ids(pages) == ["2"]
    assert len(site.asked) == 2


def test_a_page_is_kept_when_the_one_ahead_fails(site, forum):
    site.page(THREAD, thread(1, then=SECOND))
    site.page(SECOND, status=502)
    pages = forum.read("7")
    assert ids([next(pages)]) == ["1"]
    with pytest.raises(Unreachable):
        next(pages)


def test_a_link_in_a_post_does_not_turn_the_page(site, forum):
    site.page(THREAD, thread(1).replace("Words", f'<a href="./{SECOND}" rel="next">Words</a>'))
    site.page(SECOND, thread(2))
    assert ids(forum.read("7")) == ["1"]


def test_a_players_words_make_the_bot_fetch_nothing(site, forum):
    site.page(THREAD, thread(1).replace("Words", f'&lt;a href="./{SECOND}" rel="next"&gt;'))
    site.page(SECOND, thread(2))
    assert (ids(forum.read("7")), site.asked) == (["1"], [f"GET {THREAD}"])


def test_pages_that_lead_in_a_circle_end(site, forum):
    site.page(THREAD, thread(1, then="second"))
    site.page("second", thread(2, then="second"))
    with pytest.raises(Unreadable, match="never end"):
        list(forum.read("7"))


def test_resuming_takes_one_request(site, forum):
    site.page("viewtopic.php?p=5000&sk=t&sd=a&st=0", thread(4999, 5000, 5001))
    assert ids(forum.read("7", since="5000")) == ["4999", "5000", "5001"]
    assert len(site.asked) == 1


@pytest.mark.parametrize(("html", "status"), [(notice("No such topic."), 404), (thread(50, topic=8), 200)])
def test_a_post_that_was_deleted_or_moved_is_sought_from_the_end(site, forum, html, status):
    site.page("viewtopic.php?p=50&sk=t&sd=a&st=0", html, status=status)
    site.page(NEWEST, thread(53, 52, then="older"))
    site.page("older", thread(51, 49, then="oldest"))
    assert ids(forum.read("7", since="50")) == ["49", "51", "52", "53"]


def test_a_reply_gives_its_id_without_following_the_redirect(site, forum):
    site.page("posting.php", EDITOR.format(""))
    site.redirect("posting.php", "./viewtopic.php?p=31#p31")
    assert forum.reply("7", "Hail") == "31"
    assert site.asked[-1] == "POST posting.php"
    assert site.posted[0].items() >= {"message": "Hail", "form_token": "7", "disable_smilies": "on"}.items()
    assert "topic_cur_post_id" not in site.posted[0]


def test_a_queued_reply_has_no_id(site, forum):
    site.page("posting.php", EDITOR.format(""))
    site.verdict("posting.php", notice("It will need to be approved.", refresh=f"{HOME}viewtopic.php?t=7"))
    assert forum.reply("7", "Hail") is None


@pytest.mark.parametrize(
    ("html", "error"),
    [
        (EDITOR.format('<p class="error">You cannot make another post so soon after your last.</p>'), TooSoon),
        (EDITOR.format('<p class="error">Not so soon after your last.<br>It has 70000 characters.</p>'), TooSoon),
        (EDITOR.format('<p class="error">Your message contains too many characters.</p>'), Rejected),
        (notice("This topic is locked."), Rejected),
        ("<p>Something else</p>", Unreachable),
    ],
)
def test_only_the_boards_own_refusal_means_not_posted(site, forum, html, error):
    site.page("posting.php", EDITOR.format(""))
    site.verdict("posting.php", html)
    with pytest.raises(error) as refusal:
        forum.reply("7", "Hail")
    assert error is not TooSoon or refusal.value.wait == timedelta(seconds=16)


@pytest.mark.parametrize(("preview", "error"), [("", TooSoon), ('<p class="error">Zu lang.</p>', Rejected)])
def test_a_refusal_that_a_preview_does_not_share_is_the_flood_limit_in_any_language(site, forum, preview, error):
    site.page("posting.php", EDITOR.format(""))
    site.redirect("posting.php", "./viewtopic.php?p=31#p31")
    site.verdict("posting.php", EDITOR.format('<p class="error">Nein.</p>'))
    site.verdict("posting.php", EDITOR.format(preview))
    forum.reply("7", "Hail")
    with pytest.raises(error, match="Nein"):
        forum.reply("7", "Hail again")
    assert "post" not in site.posted[-1]


@pytest.fixture
def mail(site, forum):
    for number in range(1, 6):
        site.page(f"ucp.php?i=pm&mode=view&f=0&p={number}", post(f"post-{number}"))
    site.verdict(
        "ucp.php?mark", '<form id="confirm" action="sure"><input type="submit" name="confirm" value="Ja"></form>'
    )
    site.verdict("sure", notice("Deleted."))
    site.page(f"{forum.inbox_url}&release=1", inbox())


def test_an_inbox_with_room_is_left_as_it_is(site, forum, mail):
    site.page(forum.inbox_url, inbox(3, 2, 1, used=70))
    got = forum.inbox({"last": "1"})
    assert ([message.id for message in got.messages], got.cursor) == (["2", "3"], {"last": "3"})
    assert site.posted == []


def test_a_crowded_inbox_loses_only_what_is_behind_the_cursor(site, forum, mail):
    site.page(forum.inbox_url, inbox(3, 2, 1, used=90))
    site.page(forum.inbox_url, inbox(3))
    assert [message.id for message in forum.inbox({"last": "2"}).messages] == ["3"]
    assert site.posted[0]["marked_msg_id[]"] == ["2", "1"]
    assert site.posted[1] == {"confirm": "Ja"}


def test_a_message_held_outside_a_full_inbox_is_not_overtaken(site, forum, mail):
    for page in [inbox(5, 2, used=100, held=True)] * 3 + [inbox(4)]:
        site.page(forum.inbox_url, page)
    first = forum.inbox({"last": "1"})
    second = forum.inbox(first.cursor)
    assert [[message.id for message in got.messages] for got in (first, second)] == [["2", "5"], ["4"]]
    assert second.cursor == {"last": "5"}
    assert f"GET {forum.inbox_url}&release=1" in site.asked


@pytest.mark.parametrize(("header", "error"), [("", Rejected), ('<a href="?i=pm&amp;folder=inbox">', Unreachable)])
def test_messages_that_are_switched_off_are_not_an_outage(site, forum, header, error):
    site.page(forum.inbox_url, status=503)
    site.page("index.php", header)
    with pytest.raises(error):
        forum.inbox({})
