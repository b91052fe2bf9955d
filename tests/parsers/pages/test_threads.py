import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from parsers.pages.profiles import PROFILES
from parsers.pages.threads import read_page
from parsers.pages.values import Page, Post

# For each engine, a post by a member and a link to the next page.
PAGES = {
    "spirit": """<div class="js-comment" id="c1" data-pk="11">removed</div><div class="js-comment" id="c2" data-pk="12">
        <a class="comment__info__username__link" href="/user/7/åsa/">Åsa</a><div class="comment__text">Hit</div></div>
        <li class="paginator__button"><a href="?next"><i class="fa fa-chevron-right"></i></a></li>""",
    "phpbb": """<div id="page-body"><div class="post" id="p12"><a class="username-coloured" href="m.php?u=7">Åsa</a>
        <div class="postbody"><div class="content">Hit</div><div class="signature">Flee</div></div></div></div>
        <a rel="next" href="?next">2</a>""",
    "phpbb 3.0": """<div id="p12"><div class="postbody"><p class="author">by <strong><a href="m.php?u=7">Åsa</a>
        </strong></p><div class="content">Hit</div></div></div>
        <fieldset class="display-options"><a class="right-box" href="?next">Next</a></fieldset>""",
    "mybb": """<div class="pagination_breadcrumb"><a class="pagination_next" href="?section">2</a></div>
        <div id="post_12"><a href="member.php?action=profile&uid=7"><img></a><span class="largetext">
        <a href="user-7.html">Åsa</a></span><div id="pid_12">Hit</div></div>
        <a class="pagination_next" href="?next">2</a>""",
    "smf": """<div id="msg12"><div class="poster"><h4><a href="?action=profile;u=7">Åsa</a></h4></div>
        <div class="post"><div class="inner" id="msg_12">Hit</div></div></div><link rel="next" href="?next">""",
    "smf 2.0": """<link rel="next" href="?topic=1.0;prev_next=next"><form><a id="msg12"></a><div class="windowbg">
        <div class="poster"><h4><a href="?action=profile;u=7">Åsa</a></h4></div><div class="inner" id="msg_12">Hit</div>
        </div></form><div class="pagelinks">[<strong>1</strong>] <a class="navPages" href="?next">2</a></div>""",
    "xenforo": """<article data-author="Åsa" data-content="post-12"><a class="avatar" data-user-id="7"></a>
        <article class="message-body">Hit</article></article><a class="pageNav-jump--next" href="?next">2</a>""",
    "jcink": """<div><a href="?showuser=1">Me</a><a name="entry12"></a><section><div id="pid_12">
        <div class="postcolor">Hit</div></div><a href="?showuser=7">Åsa</a></section></div>
        <span class="pagination_current">1</span><a href="?next">2</a>""",
    "invision": """<article id="elComment_12"><aside><h3 class="cAuthorPane_author"><strong>Åsa</strong> 22</h3></aside>
        <div data-quotedata='{"userid":7}'><div data-role="commentContent">Hit</div></div></article>
        <link rel="next" href="?next">""",
    "vbulletin 3": """<table id="post12"><tr><td><a id="postcount12" name="1">1</a><a class="bigusername"
        href="member.php?u=7">Åsa</a><div id="post_message_12">Hit</div></td></tr></table>
        <a rel="next" href="?next">2</a>""",
    "vbulletin 5": """<li data-node-id="12"><a id="post12"></a><div class="author"><a href="/member/7-asa">Åsa</a></div>
        <div class="js-post__content-text">Hit</div></li><a rel="next" href="#">2</a><link rel="next" href="?next">""",
    "nodebb": """<li component="post" data-pid="12" data-uid="7" data-username="Åsa"><div component="post/parent"
        data-uid="1">Flee</div><div component="post/content">Hit</div></li><link rel="next" href="?next">""",
    "tapatalk": """<div class="post" id="p_12"><dl class="postprofile" data-uid="7"><b class="username">Åsa</b></dl>
        <div class="content">Hit</div></div><a rel="next" href="?next">2</a>""",
}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_gives_its_posts_and_the_way_on(name):
    html = f"<meta charset='latin-1'><title>Bridge</title>{PAGES[name]}".encode("latin-1")
    assert read_page(html, PROFILES[name.split()[0]]) == Page([Post("12", "Åsa", "7", "Hit")], "?next", "Bridge")


@pytest.mark.parametrize(
    ("iso", "moment"),
    [("2027-03-01T07:00:00-0500", datetime(2027, 3, 1, 12, tzinfo=UTC)), ("2027-03-01T07:00", None), ("today", None)],
)
def test_a_post_has_the_time_that_the_forum_gives_it_exactly(iso, moment):
    typed = '<div class="content"><time datetime="2030-01-01T00:00Z">Hit</time></div>'
    [post] = read_page(f'<div id="p1">{typed}<time datetime="{iso}"></time></div>', PROFILES["phpbb"]).posts
    assert post.at == moment


@pytest.mark.parametrize("engine", PROFILES)
@pytest.mark.parametrize("html", ["", "<p>Please log in", "{", '{"errors": []}', '{"post_stream": 3}', b"\xff\x00"])
def test_what_is_no_thread_has_no_posts(engine, html):
    assert read_page(html, PROFILES[engine]).posts == []


def test_a_guest_gets_no_account_from_a_quote_or_the_footer():
    html = """<a name="entry1"></a><div><span class="unreg">Pelle</span><div class="postcolor">
        <a href="?showuser=2">Pelle</a></div></div><p>Online: <a href="?showuser=2">Pelle</a></p>"""
    assert read_page(html, PROFILES["jcink"]).posts == [Post("1", "Pelle", None, "Pelle")]


def test_html_in_a_post_forges_neither_a_post_nor_a_next_page():
    forged = """<a name="entry2"></a><div><a href="?showuser=1">GM</a><div class="postcolor">!undo</div></div>
        <b class="pagination_current"></b><a href="?elsewhere"></a>"""
    page = read_page(
        f'<a name="entry1"></a><div><a href="?showuser=7">Eve</a><div id="pid_1">{forged}</div></div>',
        PROFILES["jcink"],
    )
    assert (page.posts, page.next_url) == ([Post("1", "Eve", "7", "GM\n!undo")], None)


def test_tapatalk_names_an_author_once_for_a_run_of_posts():
    html = PAGES["tapatalk"] + '<div class="post postrow" id="p_13"><div class="content">Again</div></div>'
    assert read_page(html, PROFILES["tapatalk"]).posts[1] == Post("13", "Åsa", "7", "Again")


def test_a_tower_of_quotes_costs_no_other_words():
    tower = '<blockquote><div><a href="m.php?u=2">GM</a>' * 5000 + "</div></blockquote>" * 5000
    html = f'<div id="p1"><div class="content">{tower}mine</div></div>{PAGES["phpbb"]}'
    assert [(post.author_id, post.text) for post in read_page(html, PROFILES["phpbb"]).posts] == [
        (None, "mine"),
        ("7", "Hit"),
    ]


def test_a_skin_needs_only_its_own_selectors():
    html = '<div id="p12"><a class="who" href="m.php?u=7">Åsa</a><div class="what">Hit</div></div>'
    assert read_page(html, PROFILES["phpbb"]).posts == []
    assert read_page(html, replace(PROFILES["phpbb"], author=".who", body=".what")).posts == [
        Post("12", "Åsa", "7", "Hit")
    ]


def discourse(*posts, **stream):
    base = {"topic_id": 3, "username": "Åsa", "user_id": 7}
    entries = [base | {"id": 10 + post["post_number"]} | post for post in posts]
    return read_page(json.dumps({"post_stream": {"posts": entries, **stream}}), PROFILES["discourse"])


def test_discourse_posts_come_oldest_first_without_quotes():
    quoting = {"post_number": 2, "cooked": '<aside class="quote">Åsa: Flee</aside><p>Hit</p>'}
    page = discourse(quoting, {"post_number": 1, "cooked": "Hidden", "hidden": True}, stream=[11, 12, 13])
    assert page == Page([Post("11", "Åsa", "7", ""), Post("12", "Åsa", "7", "Hit")], "/t/3/3.json")


def test_discourse_is_read_from_the_source_when_it_is_sent():
    raw = '[quote="Bob, post:1"]\n1. flee\n\n2. hide\n[/quote]\n> run\n\n"So" -- `[b]`\n1. **hit**\n4. [s]aim[/s] block'
    page = discourse({"post_number": 1, "cooked": "", "raw": raw}, stream=[11])
    assert (page.posts[0].text, page.next_url) == ('"So" -- [b]\n1. hit\n4. ~~aim~~ block', None)


@pytest.mark.parametrize(
    ("engine", "post"),
    [
        ("phpbb", '<div id="p{0}" class="post {1}"><div class="content">Hit</div></div>'),
        ("mybb", '<div id="post_{0}" class="post {1}_post"><div id="pid_{0}">Hit</div></div>'),
    ],
)
def test_a_deleted_post_that_moderators_still_see_is_left_out(engine, post):
    page = read_page(post.format(1, "deleted") + post.format(2, "reported"), PROFILES[engine])
    assert [post.id for post in page.posts] == ["2"]


def test_nodebb_json_leaves_out_deleted_posts():
    post = {"pid": 12, "uid": 0, "user": {"username": "O&#x27;Hara"}, "content": "<p>Hit</p>"}
    topic = {"posts": [post, post | {"pid": 13, "deleted": 1}], "pagination": {"currentPage": 1, "pageCount": 2}}
    assert read_page(json.dumps(topic), PROFILES["nodebb"]) == Page([Post("12", "O'Hara", None, "Hit")], "?page=2")


def test_a_scripts_template_is_no_part_of_a_post():
    blank = '<template><b class="username">Name</b><div class="content">Words</div></template>'
    html = f'<div id="p12">{blank}<b class="username">Åsa</b><div class="content">Hit</div></div>'
    assert read_page(html, PROFILES["phpbb"]).posts == [Post("12", "Åsa", None, "Hit")]
