import pytest

from daemon.setup.check import run_tests
from daemon.setup.new_config import config_text
from daemon.setup.report import Report
from tests.daemon.forums.canned import HOME, PASSWORD, site
from tests.daemon.forums.stand_ins import Discourse
from tests.daemon.stage import SetClock

__all__ = ["site"]

PASSED = dict.fromkeys(["post", "markup", "listing", "edit", "message"], "ok")


@pytest.fixture
def trial(tmp_path, monkeypatch):
    """Gives the trial's own verdicts, by the last word of their names."""

    def trial(thread=f"{HOME}t/1", password=PASSWORD, **changed):
        settings = {"engine": "discourse", "url": HOME, "username": "nightgm", "paste": False, "timezone": "UTC"}
        settings |= {"rules": "anime-wars", "gms": ["Pelle"], "watch": f"{HOME}c/games/2"}
        text = config_text(**settings | changed).replace('# request_gap = "1s"', 'request_gap = "0s"')
        (tmp_path / "config.toml").write_text(text, "utf-8")
        monkeypatch.setenv("NIGHTGM_PASSWORD", password)
        run_tests(tmp_path / "config.toml", report := Report(), SetClock(), thread)
        return {each.test.split()[-1]: each for each in report.verdicts if each.test.startswith("Trial")}

    return trial


@pytest.fixture
def board(site):
    board = Discourse(site.mock)
    board.say("Pelle", "A scratch thread.")
    return board


def outcomes(verdicts):
    return {name: verdict.outcome for name, verdict in verdicts.items()}


def test_a_real_board_passes_and_the_gm_gets_a_message(trial, spirit):
    gm, thread = spirit.member("Pelle"), spirit.open_topic("Pelle", "Scratch", "Try here.")
    cursor = gm.inbox({}).cursor
    verdicts = trial(gm.link(thread), "nightgm-password", engine="spirit", url=spirit.url, watch=spirit.section_url)
    assert outcomes(verdicts) == PASSED
    assert "has edited this post" in gm.last_page(thread).posts[1].text
    assert ["trial of nightgm" in message.text for message in gm.inbox(cursor).messages] == [True]


def test_a_moderated_account_fails_and_messages_are_still_tried(trial, board):
    board.moderated = True
    verdicts = trial()
    assert outcomes(verdicts) == {"post": "fail", "message": "ok"}
    assert "waits for a moderator" in verdicts["post"].text


def test_a_board_that_changes_the_text_fails(trial, board):
    say = board.say
    board.say = lambda author, text, topic=1: say(author, text.replace("Ёж", "??"), topic)
    assert outcomes(trial()) == PASSED | {"markup": "fail"}


def test_a_section_that_shows_no_change_fails(trial, board):
    listing, stale = board.topic_list, board.topic_list([(1, board.topics[1])])
    board.topic_list = lambda topics: stale if 1 in dict(topics) else listing(topics)
    assert outcomes(trial()) == PASSED | {"listing": "fail"}


def test_folders_that_seem_empty_fail(trial, board):
    board.mail = list
    assert outcomes(trial()) == PASSED | {"message": "fail"}


def test_a_flood_limit_is_not_waited_for_without_end(trial, board):
    board.flooded = True
    assert outcomes(trial()) == {"Trial": "note", "post": "fail", "message": "fail"}


@pytest.mark.parametrize(("thread", "cause"), [(f"{HOME}c/games/2", "is a section"), ("https://else.test", "not on")])
def test_only_a_thread_of_the_board_is_posted_in(trial, board, thread, cause):
    assert cause in trial(thread)["post"].text
    assert len(board.topics[1].posts) == 1


def test_paste_mode_has_no_trial(trial, board, site):
    assert outcomes(trial(paste=True)) == {"Trial": "fail"}
    assert site.posted == []
