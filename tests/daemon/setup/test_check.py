from contextlib import suppress

import pytest

from daemon.bot import Bot
from daemon.cli.check import check
from daemon.forums.protocol import PasswordRefused, Rejected, Unreadable
from daemon.forums.spirit import Spirit
from daemon.setup.new_config import config_text
from engine.errors import Fault


@pytest.fixture(scope="module")
def thread(spirit):
    return spirit.open_topic("Pelle", "The checked game", "Welcome.")


@pytest.fixture
def run(spirit, thread, tmp_path, monkeypatch, capsys):
    """Checks a config with those settings, and gives its lines by verdict."""
    monkeypatch.setenv("NIGHTGM_PASSWORD", "nightgm-password")

    def run(**changed):
        settings = {"engine": "spirit", "url": spirit.url, "username": "nightgm", "paste": False, "timezone": "UTC"}
        settings |= {"rules": "anime-wars", "gms": ["Pelle"], "watch": f"{spirit.url}/topic/{thread}/"}
        text = config_text(**settings | changed).replace('# request_gap = "1s"', 'request_gap = "0s"')
        (tmp_path / "config.toml").write_text(text, "utf-8")
        passed = False
        with suppress(Fault):
            check(tmp_path / "config.toml")
            passed = True
        lines = capsys.readouterr().out.splitlines()
        said = {word: "\n".join(line for line in lines if line.startswith(word)) for word in ("ok", "note", "FAIL")}
        assert passed == (not said["FAIL"])
        return said

    return run


def test_a_sound_game_passes_and_nothing_is_posted_or_stored(run, spirit, thread, tmp_path):
    said = run(gms=["Pelle", "Zed"])
    for test in ("Catalogue", "Templates", "Store", "Password", "Login", "Reading", "Posting", "Messages", "Inbox"):
        assert test in said["ok"]
    assert "GM Pelle: has posted" in said["ok"]
    assert "GM Zed: not seen yet" in said["note"]
    assert not said["FAIL"]
    assert len(spirit.member("Pelle").last_page(thread).posts) == 1
    assert not (tmp_path / "game" / "game.json").exists()


def test_each_missing_right_is_a_line_of_its_own(run, spirit, monkeypatch):
    def refuse(*_):
        raise Rejected("No right.")

    monkeypatch.setattr(Spirit, "check_rights", refuse)
    monkeypatch.setattr(Spirit, "check_messaging", refuse)
    said = run(watch=spirit.section_url)
    assert "Reading section" in said["ok"]
    assert said["FAIL"] == "FAIL  Posting in section 3: No right.\nFAIL  Messages: No right."


def test_an_inbox_that_cannot_be_read_fails(run, monkeypatch):
    def fail(*_):
        raise Unreadable("nightgm cannot make out the inbox.")

    monkeypatch.setattr(Spirit, "_conversations", fail)
    assert run()["FAIL"] == "FAIL  Inbox: nightgm cannot make out the inbox."


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"gms": ["Pele"]}, "though Pelle has posted"),
        ({"gms": ["Zed"]}, "Post there once"),
        ({"watch": "https://elsewhere.example.org/topic/1/"}, "watch.url"),
        ({"timezone": "Mars"}, "game.timezone"),
    ],
)
def test_a_wrong_setting_fails_with_its_remedy(run, settings, cause):
    assert cause in run(paste=True, **settings)["FAIL"]


def test_a_missing_thread_fails(run, spirit):
    assert "Correct the address" in run(paste=True, watch=f"{spirit.url}/topic/99999/")["FAIL"]


def test_a_missing_password_is_not_tried(run, monkeypatch):
    monkeypatch.delenv("NIGHTGM_PASSWORD")
    said = run()
    assert "NIGHTGM_PASSWORD is not set" in said["FAIL"]
    assert "Login" not in said["ok"] + said["FAIL"]


def test_check_tries_a_refused_password_again_and_remembers_a_new_refusal(run, tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTGM_PASSWORD", "wrong")
    for _ in range(2):
        assert "refused Bob's password" in run(username="Bob")["FAIL"]
    with pytest.raises(PasswordRefused, match="before"), Bot(tmp_path / "config.toml").guarding_password():
        pass


def test_a_faulty_template_and_a_damaged_store_are_named(run, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "game.json").write_text("{")
    assert "nightgm restore" in run(paste=True)["FAIL"]
    (tmp_path / "my-templates").mkdir()
    (tmp_path / "my-templates" / "mine.jinja").write_text("% macro")
    assert run(paste=True)["FAIL"].startswith("FAIL  Templates")
