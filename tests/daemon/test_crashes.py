"""A short campaign is played undisturbed, and then again with a crash or fault at each of its steps."""

import errno
from contextlib import suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from random import Random

import pytest

from daemon.forums.protocol import TooSoon, Unreachable
from tests.daemon.stage import CAMPAIGNS, Stage


class Killed(BaseException):
    pass


def play(folder, rules, monkeypatch, trouble):
    """`trouble` is called before and after every request and every file write. Gives all that must not differ."""
    stage = Stage(folder, rules)
    stage.forum.post_limit = 900  # so that results are split
    stage.forum.meddle = lambda request, moment: trouble(request, moment)
    replace = Path.replace

    def write(draft, path):
        trouble("write", "before")
        replace(draft, path)
        trouble("write", "after")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", write)
        for who, text in CAMPAIGNS[rules]:
            stage.clock.moment += timedelta(minutes=5)
            if who == "night":
                stage.clock.moment = stage.game.battles["1"].cut_off
            elif who.endswith("private"):
                stage.forum.message("Alice", text)
            else:
                stage.forum.write(who, text)
            settle(stage)
        settle(stage)  # the cycle after a result is posted notes which post it became
    tables = stage.bot.store.read()
    game = {name: tables.get(name) for name in ("sheets", "battles", "journal", "progress")}
    return game, list(stage.game.records()), stage.forum.threads, stage.forum.sent


def settle(stage):
    for _ in range(200):
        with suppress(Killed, OSError):
            stage.cycle()
            if not stage.report.troubles and not stage.report.sent.waiting:
                return
    pytest.fail("the bot never caught up")


@pytest.mark.parametrize("rules", CAMPAIGNS)
def test_a_kill_at_any_step_loses_nothing_and_doubles_nothing(tmp_path, monkeypatch, rules):
    steps = []
    undisturbed = play(tmp_path / "calm", rules, monkeypatch, lambda *step: steps.append(step))
    assert ("reply", "after") in steps
    for fatal in range(len(steps)):

        def trouble(*step, taken=count(), fatal=fatal):  # noqa: B008
            if next(taken) == fatal:
                raise Killed

        assert play(tmp_path / str(fatal), rules, monkeypatch, trouble) == undisturbed, f"killed at {steps[fatal]}"


@pytest.mark.parametrize("rules", CAMPAIGNS)
def test_timeouts_floods_and_a_full_disk_lose_nothing_and_double_nothing(tmp_path, monkeypatch, rules):
    random = Random()

    def trouble(request, moment):
        if random.random() < 0.1:
            if request == "write":
                raise OSError(errno.ENOSPC, "No space left on device")
            flood = [TooSoon("wait", timedelta())] * (moment == "before")
            raise random.choice([Unreachable("timeout"), Killed(), *flood])

    undisturbed = play(tmp_path / "calm", rules, monkeypatch, lambda *step: None)
    for seed in range(10):
        random.seed(seed)
        assert play(tmp_path / str(seed), rules, monkeypatch, trouble) == undisturbed, f"seed {seed}"
