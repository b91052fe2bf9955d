import pytest
from bs4 import BeautifulSoup

from parsers.pages.search import select

PAGE = BeautifulSoup(
    """<div class="post first" id="p1"><h2 class="sm:wide"><a href="?t=1, b" rel="next">Bridge</a></h2>
    <div class="body"><p class="row-2">Hit <b id="b">hard</b></p><my-note>Aside</my-note></div></div>""",
    "lxml",
)


@pytest.mark.parametrize(
    "selector",
    [
        "b, .post",
        "div.post.first > h2 a[rel=next]",
        ".row-2, .body:not(:has(.content))",
        "[href='?t=1, b'], p",
        "p, #b",
        "p, #p1",
        "p, .body > :last-child",
        "p, .body :not(p)",
        "p, .body *",
        "p, [rel]",
        ":is(h2, p) > b, :is(h2, a)",
        "my-note",
        "H2, p",
        r".sm\:wide",
    ],
)
def test_a_search_finds_what_the_selector_does(selector):
    assert list(select(PAGE, selector)) == PAGE.select(selector) != []
