from datetime import timedelta

import pytest

from daemon.forums import ForumSettings
from engine.durations import Duration
from tests.daemon.forums.canned import HOME, ids


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"engine": "proboards"}, "not one of spirit, phpbb"),
        ({"url": "forum.example.org"}, "url must be"),
        ({"url": "https://example.test:port/"}, "url must be"),
        ({"url": "https://me:secret@example.test/"}, "url must be"),
        ({"post_limit": 10}, "post_limit"),
        ({"selectors": {"bodyy": "p"}}, 'no key "bodyy"'),
        ({"selectors": {"body": "p >> ["}}, "selectors.body is not a usable CSS selector"),
        ({"selectors": {"post_id": r"p\d+"}}, "selectors.post_id .* group"),
    ],
)
def test_a_bad_setting_is_named(setting, complaint):
    with pytest.raises(ValueError, match=complaint):
        ForumSettings(**{"engine": "phpbb", "url": HOME} | setting)


def test_an_engines_limits_give_way_to_the_gms_even_at_zero(site):
    stock, own = site.connect("mybb"), site.connect("mybb", post_gap=Duration(0), post_limit=900)
    assert (stock.post_gap, stock.post_limit) == (timedelta(seconds=61), 65_535)
    assert (own.post_gap, own.post_limit) == (timedelta(0), 900)


def test_selectors_describe_a_custom_skin(site):
    forum = site.connect("phpbb", selectors={"body": ".scroll", "listing_row": ".tale", "listing_title": "a"})
    site.page("viewtopic.php", '<div class="post" id="p4"><div class="scroll">Hail</div></div>')
    site.page("viewforum.php", '<p class="tale"><a href="viewtopic.php?t=7">The Bridge</a></p>')
    assert ids(forum.read("7")) == ["4"]
    assert [row.thread for row in next(forum.listing("2")).rows] == ["7"]
