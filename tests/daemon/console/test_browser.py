"""The console as a GM uses it."""

import re
import stat
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from daemon.bot import Bot
from daemon.config import read_config
from daemon.console.server import serving
from daemon.games import RULEBOOKS
from tests.chromium import OVERFLOWING
from tests.daemon.campaigns import MARKUP
from tests.daemon.forums.boards import MEMBERS
from tests.daemon.stage import REVAN

PAGES = ("/", "/commands", "/paste", "/rules", "/rules?file=config.toml", "/sheets", "/setup", "/running")
expect.set_options(timeout=60_000)


@pytest.fixture
def page(browser):
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


@pytest.fixture
def address(console, tmp_path):
    with serving(console, tmp_path / "console.json") as address:
        yield address


def press(page, button):
    page.get_by_role("button", name=button).first.click()
    page.wait_for_load_state()


def visit(page, address, path):
    return page.goto(address.replace("/?", f"{path}{'&' if '?' in path else '?'}"))


def test_a_game_is_set_up_in_an_empty_folder_and_its_first_post_is_answered(page, spirit, tmp_path, home):
    pelle, thread = spirit.member("Pelle"), spirit.open_topic("Pelle", "From a browser", "A goblin bars the way.")
    config = tmp_path / "config.toml"
    command = [sys.executable, "-m", "daemon", "console", "--no-browser", "--config", config]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            page.goto(address := re.search(r"http\S+", process.stdout.readline())[0])
            page.get_by_label("The thread's address").fill(pelle.link(thread))
            page.get_by_label("Your name on the forum").fill("Pelle")
            page.get_by_label("The bot's name").fill("nightgm")
            page.get_by_label("The bot's password").fill("a slip")
            press(page, "Set up and test")
            expect(page.locator(".fail-test")).to_contain_text("refused nightgm's password")

            config.write_text(re.sub(r"# (\w+_gap) = .*", r'\1 = "0s"', config.read_text()))  # only to be quick
            page.get_by_label("The bot's password").fill(MEMBERS["nightgm"])
            press(page, "Save and test")
            page.get_by_role("link", name="Go to Today").click()
            expect(page.get_by_text("Your game is ready")).to_be_visible()
            spirit.member("Alice").reply(thread, REVAN)
            press(page, "Read the forum now")
            expect(page.get_by_text("Revan waits for approval")).to_be_visible()
            expect(page.get_by_text("Every reply has gone out")).to_be_visible()
            assert "Revan is registered" in pelle.last_page(thread).posts[-1].text

            assert address in subprocess.run(command, capture_output=True, text=True, check=True).stdout
            assert not any(MEMBERS["nightgm"] in visit(page, address, path).text() for path in PAGES)
            press(page, "Stop nightgm")
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert read_config(config).password == MEMBERS["nightgm"]
    [kept] = home.rglob("passwords/*")
    assert sys.platform == "win32" or stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_a_form_is_approved_and_that_is_undone(page, address, stage):
    stage.post("Alice", f"{REVAN}\nBiography: {MARKUP}")
    page.goto(address)
    assert page.locator(".errand details p").all_text_contents() == MARKUP.splitlines()
    press(page, "Approve Revan")
    expect(page.get_by_role("status")).to_contain_text("Revan is approved")
    assert "Revan is approved" in stage.cycle()

    page.get_by_role("link", name="Commands").click()
    press(page, "Undo")
    expect(page.get_by_text("Nothing has changed lately")).to_be_visible()
    assert stage.game.sheets["Revan"].status == "pending"


def test_a_faulty_rulebook_is_marked_and_not_saved_and_its_mend_is_tried_first(page, address, stage):
    (rulebook := stage.config.with_name("my-game.toml")).write_text(good := RULEBOOKS["raid"].read_text())
    stage.reconfigure('"anime-wars"', '"my-game.toml"\nfolder = "raid"')
    visit(page, address, "/rules")
    page.get_by_label("my-game.toml").fill(good.replace("HP = 60", 'HP = "60 + Luck"'))
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text('Line 5 · [pools."HP"]: in "60 + ▸Luck"')
    expect(page.locator("mark#line-5")).to_be_visible()
    assert rulebook.read_text() == good

    page.get_by_label("my-game.toml").fill(mended := f"{good}\n[bestiary.Rat]\n")
    page.get_by_label("Who fights whom?").fill("Rat vs 2 Rats")
    press(page, "Find the odds")
    expect(page.get_by_role("status")).to_contain_text("%")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("is saved")
    assert rulebook.read_text() == mended


def test_a_reply_is_copied_and_ticked_off(page, address, stage):
    stage.config.write_text(stage.config.read_text().replace("[game]", "paste = true\n[game]"))
    stage.bot = Bot(stage.config)
    stage.post("Alice", REVAN)
    [file] = stage.bot.paste_folder.iterdir()
    page.goto(address)
    page.get_by_role("link", name="Go to Paste").click()
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == file.read_text("utf-8")
    assert page.get_by_role("link", name="Open the thread").get_attribute("href") == stage.forum.link("1")

    press(page, "I have posted it")
    expect(page.get_by_text("Nothing waits to be pasted")).to_be_visible()
    page.get_by_text("Ticked off lately").click()
    press(page, "Put it back")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()


def test_strangers_are_refused(page, address, stage, spirit):
    stage.with_revan()
    bare = address.partition("?")[0]
    assert page.goto(bare).status == 403
    assert page.goto(f"{bare}?key=guess").status == 403
    assert page.goto(address.replace("127.0.0.1", "another.localhost")).status == 403
    assert page.goto(address).status == page.goto(bare).status == 200

    page.goto(spirit.url)  # on another port, to which the browser gives the same cookies
    page.set_content(f'<form method="post" action="{bare}commands"><button name="command" value="!retire Revan">Go')
    press(page, "Go")
    expect(page.get_by_text("sent from another site")).to_be_visible()
    assert stage.game.sheets["Revan"].status == "active"


def test_every_page_fits_a_phone_and_keeps_the_seed(page, address, stage):
    stage.in_battle().post("Bob", f"{REVAN.replace('Revan', 'Raven')}\nBiography: {MARKUP}")
    page.set_viewport_size({"width": 320, "height": 700})
    for path in PAGES:
        assert stage.game.battles["1"].seed not in visit(page, address, path).text()
        page.eval_on_selector_all("details", "all => all.forEach(details => details.open = true)")
        assert page.evaluate(OVERFLOWING) == [], path
