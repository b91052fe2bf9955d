import pytest

from daemon.forums.protocol import Address
from tests.daemon.forums.canned import HOME


@pytest.mark.parametrize(
    ("engine", "path", "kind"),
    [
        ("phpbb", "viewtopic.php?f=4&t=12&start=20&sid=5ec2e7#p99", "thread"),
        ("phpbb", "arena-f4/the-toll-bridge-t12.html", "thread"),
        ("phpbb", "the-toll-bridge-t12-30.html", "thread"),
        ("phpbb", "topic12.html", "thread"),
        ("phpbb", "viewforum.php?f=12&start=25", "section"),
        ("phpbb", "arena-f12/", "section"),
        ("mybb", "showthread.php?tid=12&pid=99#pid99", "thread"),
        ("mybb", "thread-12-page-3.html", "thread"),
        ("mybb", "thread-12-post-99.html", "thread"),
        ("mybb", "forumdisplay.php?fid=12", "section"),
        ("mybb", "forum-12-page-2.html", "section"),
        ("smf", "index.php?PHPSESSID=5ec2e7&topic=12.msg99#msg99", "thread"),
        ("smf", "index.php/topic,12.15.html", "thread"),
        ("smf", "index.php?board=12.0;sort=subject", "section"),
        ("smf", "index.php/board,12.0.html", "section"),
        ("spirit", "topic/12/the-toll-bridge/?page=2#c21", "thread"),
        ("spirit", "category/12/arena/", "section"),
    ],
)
def test_an_address_is_understood_without_a_request(site, engine, path, kind):
    assert site.connect(engine).locate(HOME + path) == Address(kind, "12")
    assert site.asked == []


@pytest.mark.parametrize("start", ["http://www.Example.test", "example.test", " https://example.test"])
def test_an_address_may_be_copied_loosely(site, start):
    assert site.connect("phpbb").locate(f"{start}/board/viewtopic.php?t=12").id == "12"


@pytest.mark.parametrize(
    ("engine", "path", "html"),
    [
        ("phpbb", "viewtopic.php?p=99", f'<link rel="canonical" href="{HOME}viewtopic.php?f=4&amp;t=12">'),
        ("mybb", "Thread-The-Toll-Bridge", '<a href="newreply.php?tid=12">New Reply</a>'),
        ("smf", "arena/the-toll-bridge/", '<input type="hidden" name="topic" value="12">'),
    ],
)
def test_an_address_without_the_threads_id_is_opened(site, engine, path, html):
    forum = site.connect(engine)
    site.page(path, html)
    assert forum.locate(HOME + path) == Address("thread", "12")


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("https://other.test/board/viewtopic.php?t=12", "not on the board"),
        ("https://example.test/other-board/viewtopic.php?t=12", "not on the board"),
        (f"{HOME}memberlist.php?u=12&sid=5ec2e7", "no thread or section"),
    ],
)
def test_any_other_address_is_refused(site, url, complaint):
    with pytest.raises(ValueError, match=complaint) as error:
        site.connect("phpbb").locate(url)
    assert "5ec2e7" not in str(error.value)
