from pathlib import Path

import pytest
import responses

from daemon.cli.init import init
from daemon.config import read_config
from engine.errors import Fault

SECTION = "https://forum.example.org/viewforum.php?f=4"
PHPBB = '<html><body id="phpbb"></body></html>'
ANSWERS = {"username": "nightgm", "gms": ["Pelle"], "timezone": "Europe/Stockholm"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


@pytest.fixture
def web():
    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        mock.get(SECTION, body=PHPBB)
        yield mock


def test_the_example_config_is_what_init_writes(web, path, capsys):
    init(SECTION, path, **ANSWERS)
    assert path.read_text("utf-8") == (Path(__file__).parents[3] / "config.toml").read_text("utf-8")
    said = capsys.readouterr().out
    assert "nightgm check" in said and "nightgm run" in said


def test_a_real_board_is_recognised(spirit, path, monkeypatch):
    monkeypatch.setenv("NIGHTGM_PASSWORD", "nightgm-password")
    init(spirit.section_url, path, **ANSWERS)
    forum = read_config(path).forum
    assert (forum.engine, forum.url, forum.paste) == ("spirit", spirit.url, False)
    assert "nightgm-password" not in path.read_text()


def test_an_address_is_tidied_and_names_stay_text(web, path):
    name = 'Zoë "$rules" \\ 🐉'
    init(" forum.example.org/viewforum.php?f=4&sid=0a1b#top", path, username="bot", gms=[name], rules="Battle-Point")
    config = read_config(path)
    assert (config.watch[0].url, config.game.gms, config.game.rules) == (SECTION, [name], "battle-point")


def test_a_read_only_engine_gets_paste_mode_and_needs_no_account(web, path):
    web.get(
        "https://example.org/talk/topic/7/x",
        body='<html><body data-pageapp="forums"><a href="/talk/login/"></a></html>',
    )
    init("https://example.org/talk/topic/7/x", path, gms=["Pelle"])
    forum = read_config(path).forum
    assert (forum.engine, forum.url, forum.paste, forum.username) == ("invision", "https://example.org/talk", True, "")


@pytest.mark.parametrize(
    ("engine", "below"),
    [("mybb", "showthread.php?tid=7"), ("smf", "index.php?topic=7.0"), ("xenforo", "threads/the-game.7/page-2")],
)
def test_an_unknown_page_needs_its_engine_named(web, path, engine, below):
    web.get(url := f"https://example.org/forums/{below}", body="<html></html>")
    with pytest.raises(Fault, match="--engine"):
        init(url, path, **ANSWERS)
    init(url, path, engine=engine, **ANSWERS)
    assert read_config(path).forum.url == "https://example.org/forums"


def test_a_terminal_is_asked_only_what_the_flags_leave_open(web, path, monkeypatch):
    answers = iter(["Pelle", "battle-point"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lambda question, default: next(answers))
    init(SECTION, path, username="bot")
    game = read_config(path).game
    assert (game.gms, game.rules) == (["Pelle"], "battle-point")


def test_a_change_to_https_and_www_is_followed(web, path):
    moved = SECTION.replace("//", "//www.")
    web.get(old := "http://forum.example.org/viewforum.php?f=5", status=301, headers={"Location": moved})
    web.get(moved := moved.replace("f=4", "f=5"), body=PHPBB)
    init(old, path, **ANSWERS)
    config = read_config(path)
    assert (config.forum.url, config.watch[0].url) == ("https://www.forum.example.org", moved)


def test_a_javascript_wall_is_not_an_unknown_engine(web, path):
    web.get(url := "https://example.org/index.php?topic=7.0", body='<script src="/aes.js"></script>')
    with pytest.raises(Fault, match="JavaScript"):
        init(url, path, **ANSWERS)


def test_on_windows_nothing_is_left_for_powershell_to_expand(web, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("daemon.cli.init.WINDOWS", True)
    init(SECTION, tmp_path / "Pelle's $game.toml", **ANSWERS)
    said = capsys.readouterr().out
    assert "$env:NIGHTGM_PASSWORD = Read-Host" in said and "Pelle''s $game.toml'" in said


def test_a_config_is_never_overwritten(web, path):
    path.write_text("mine")
    with pytest.raises(Fault, match="left as it is"):
        init(SECTION, path, **ANSWERS)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("url", "answers", "cause"),
    [
        (SECTION, {"username": None}, "--username"),
        (SECTION, {"gms": []}, "--gm"),
        (SECTION, {"username": "pelle"}, "cannot be a GM too"),
        (SECTION, {"rules": "chess"}, "anime-wars, battle-point"),
        (SECTION, {"timezone": "Stockholm"}, "Europe/Stockholm"),
        (SECTION, {"engine": "wordpress"}, "phpbb"),
        ("https://forum.example.org/index.php", {"engine": "phpbb"}, "no thread or section"),
        ("https://down.example.org/t/7", {}, "did not answer"),
        ("https://game.proboards.com/thread/7", {}, "terms forbid"),
        ("my game thread", {}, "no web address"),
        ("https://me:secret@forum.example.org/viewforum.php?f=4", {}, "no web address"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(web, path, url, answers, cause):
    with pytest.raises(Fault, match=cause):
        init(url, path, **ANSWERS | answers)
    assert not path.exists()
    assert not any("proboards" in call.request.url for call in web.calls)


def test_a_shipped_rulebook_is_copied_to_be_changed(web, path, capsys):
    init(SECTION, path, **ANSWERS | {"rules": "Raid"})
    assert "my-game.toml, which is yours to change" in capsys.readouterr().out
    assert read_config(path).game.rules == "my-game.toml"
    assert 'name = "Raid"' in path.with_name("my-game.toml").read_text("utf-8")
