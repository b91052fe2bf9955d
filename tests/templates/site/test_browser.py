"""The pages in a real browser, opened from the disk."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from daemon.cli.fights import verify
from engine.comparisons import Comparison, Estimate
from templates.site import environment, sheet_page
from tests.chromium import OVERFLOWING
from tests.daemon import campaigns

WIDTHS = (320, 1280)


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(offline=True)
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    return page


@pytest.fixture(scope="module", params=[campaigns.anime_wars, campaigns.battle_point])
def www(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("campaign")).config.parent / "www"


def check_layout(page, path):
    page.goto(path.as_uri())
    page.eval_on_selector_all("details", "all => all.forEach(details => details.open = true)")
    assert page.evaluate("getComputedStyle(document.body).margin") == "0px", "the style sheet is missing"
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(OVERFLOWING) == [], (path.name, width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, (path.name, width)
    assert {urlsplit(url).scheme for url in page.requested} == {"file"}
    assert page.locator("script").count() == 0


def test_every_link_works_and_nothing_overflows(page, www):
    for path in www.rglob("*.html"):
        check_layout(page, path)
        for link in page.eval_on_selector_all("a", "links => links.map(link => link.href)"):
            if not link.startswith("https://forum.test/thread/1"):
                assert Path(url2pathname(urlsplit(link).path)).is_file(), (path.name, link)


def test_a_biography_full_of_markup_shows_as_typed(page, www):
    page.goto((www / "index.html").as_uri())
    page.locator(".tile", has_text="Revan").click()
    assert page.url.endswith(sheet_page("Revan"))
    assert page.inner_text(".biography") == campaigns.MARKUP


def test_a_stat_that_is_a_long_word_stays_on_one_line(page, www):
    page.goto((www / "index.html").as_uri())
    page.set_viewport_size({"width": 320, "height": 800})
    stat = page.locator(".tile .block dd").first
    one_line = stat.bounding_box()["height"]
    stat.evaluate("stat => stat.textContent = 'Swashbuckler'")
    assert stat.bounding_box()["height"] == one_line


def test_a_battle_has_a_row_for_each_fighter_and_a_record(page, www):
    page.goto((www / "battles.html").as_uri())
    page.click("text=Battle 1:")
    assert page.locator(".course .track").count() == page.locator(".lineups .fighter").count() > 3
    verify(www / page.get_attribute("a[download]", "href"))


def test_the_labs_page_fits(page, tmp_path):
    rows = [Estimate("BOD 4 FIG 4 MIN 4 ENE 2 CHA 1 MEC 1", 99.9 - 2 * n, 3, "444211 vs 111444") for n in range(50)]
    comparisons = [
        Comparison("Builds", "", rows, 50, {"BOD": [20, 40, 60, 80]}),
        Comparison("Nothing", "", [Estimate("a", 0, 0)]),
    ]
    template = environment().get_template("pages/balance.jinja")
    html = template.render(rules={"title": "Anime Wars"}, terms="", comparisons=comparisons, seed="1")
    (tmp_path / "balance.html").write_text(f"<!doctype html>{html}", "utf-8")
    check_layout(page, tmp_path / "balance.html")
