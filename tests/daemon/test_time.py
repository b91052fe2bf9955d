from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median
from threading import Event, current_thread

import pytest
from apscheduler.schedulers.background import BackgroundScheduler

from daemon.cycle import cycle
from daemon.gm.backups import restore_backup
from daemon.schedule import Daemon
from state.backups import backups
from tests.daemon.stage import CAMPAIGNS, REVAN, Stage


@pytest.mark.parametrize("start", [datetime(2027, 3, 26, 12, tzinfo=UTC), datetime(2027, 10, 29, 12, tzinfo=UTC)])
def test_each_night_runs_once_when_the_clocks_skip_or_repeat_its_hour(tmp_path, monkeypatch, start):
    stage = Stage(tmp_path, game='timezone = "Europe/Stockholm"\nresolve_at = "02:30"', start=start).with_revan()
    nights = []
    monkeypatch.setattr(stage.bot.rules, "pass_day", lambda play, sheet: nights.append(play.day.day))
    for _ in range(3 * 48):
        stage.wait(minutes=30)
    assert nights == [(start + timedelta(days=n)).day for n in (1, 2, 3)]


def test_after_an_outage_posts_come_first_and_each_missed_night_runs_once(stage, monkeypatch):
    stage.in_battle().forum.write("Alice", "1-10: dodge")
    nights = []
    monkeypatch.setattr(stage.bot.rules, "pass_day", lambda play, sheet: nights.append(play.day.day))
    said = stage.wait(days=3)
    stage.cycle()
    assert said.index("dodge") < said.index("Seed")
    assert nights == [2, 3, 4]


def test_a_player_is_reminded_once(stage):
    stage.in_battle()
    assert stage.wait(hours=8) == ""
    assert "still waits for Revan" in stage.wait(hours=2)
    assert stage.wait(hours=2) == ""


def test_a_cut_off_that_nobody_was_reminded_of_moves_to_the_next_night(stage):
    said = stage.in_battle().wait(days=1)
    assert "Seed" not in said
    assert "orders now close Wed 3 Mar 2027, 03:00 UTC" in said
    assert "Seed" in stage.night()


def test_a_reminder_minutes_before_the_cut_off_would_not_count(stage):
    stage.clock.moment = stage.in_battle().game.battles["1"].cut_off - timedelta(minutes=2)
    assert stage.cycle() == ""
    assert "orders now close" in stage.wait(minutes=2)


def test_a_clock_that_is_set_back_does_not_silence_the_bot(stage):
    stage.with_revan().clock.moment -= timedelta(hours=2)
    assert "Revan" in stage.post("Alice", "!sheet")


def test_nights_can_be_restarted_after_the_clock_was_far_ahead(stage):
    stage.wait(days=20)
    stage.wait(days=-20)
    stage.post("Pelle", "!status\n!resume")
    assert "ahead of the clock" in stage.messages_to("Pelle")[0]
    stage.night()
    assert stage.report.night


def test_nobody_misses_a_battle_whose_opening_never_reached_the_thread(stage):
    stage.with_revan().forum.locked.add("1")
    stage.post("Pelle", "!battle Revan vs Goblin")
    stage.night()
    assert list(stage.game.records()) == []


def test_old_changes_leave_the_store_and_stay_in_the_history(stage):
    stage.with_revan().post("Pelle", "!grant 7 credits to Revan for valour")
    stage.wait(days=4)
    assert not stage.bot.store.read().get("journal")
    assert "for valour. Credits 50 → 57" in stage.post("Alice", "!history")


def run_daemon(stage, steps, monkeypatch):
    """The scheduler wakes each cycle, and between cycles the next step is taken."""
    steps = iter(steps)

    def cycle_then_step(bot, clock):
        report = cycle(bot, clock)
        next(steps, clock.stopping.set)()
        return report

    monkeypatch.setattr("daemon.bot.connect", lambda *settings: stage.forum)
    monkeypatch.setattr("daemon.schedule.cycle", cycle_then_step)
    Daemon(stage.bot, stage.clock).run()
    return "\n".join(post.text for post in stage.bot_posts())


def test_a_stop_that_comes_as_the_next_waking_is_set_waits_for_it(stage, monkeypatch):
    """Otherwise each would wait for the other inside APScheduler, and the bot would never end."""
    monkeypatch.setattr("daemon.bot.connect", lambda *settings: stage.forum)
    add_job, shutdown = BackgroundScheduler.add_job, BackgroundScheduler.shutdown
    runner, shutting_down, overtaken = current_thread(), Event(), []

    def stop_first(scheduler, *job, **options):
        if current_thread() is not runner:
            stage.clock.stopping.set()
            overtaken.append(shutting_down.wait(0.2))
        if not shutting_down.is_set():
            add_job(scheduler, *job, **options)

    monkeypatch.setattr(BackgroundScheduler, "add_job", stop_first)
    monkeypatch.setattr(BackgroundScheduler, "shutdown", lambda scheduler: shutting_down.set() or shutdown(scheduler))
    Daemon(stage.bot, stage.clock).run()
    assert overtaken == [False]


def test_the_scheduled_daemon_polls_and_runs_the_night(tmp_path, monkeypatch):
    stage = Stage(tmp_path, game='poll_every = "0.001s"').in_battle()

    def nightfall():
        stage.clock.moment = stage.game.battles["1"].cut_off

    said = run_daemon(stage, [lambda: stage.forum.write("Alice", "1-10: dodge"), nightfall], monkeypatch)
    assert said.index("dodge") < said.index("Seed")


def test_a_changed_config_takes_effect_and_a_faulty_one_does_not(tmp_path, monkeypatch):
    stage = Stage(tmp_path, game='poll_every = "0.001s"')
    stage.post("Alice", REVAN)
    good = stage.config.read_text().replace('["Pelle"]', '["Pelle", "Bob"]')
    steps = [
        lambda: stage.config.write_text(good),
        lambda: stage.config.write_text(good.replace("poll_every", "pol_every")),
        lambda: stage.forum.write("Bob", "!approve Revan"),
    ]
    assert "Revan is approved" in run_daemon(stage, steps, monkeypatch)
    warning, welcome = stage.messages_to("Pelle")
    assert "pol_every" in warning
    assert "Bob is now a GM" in welcome


def test_a_clock_that_leaps_a_year_moves_nothing(stage):
    stage.in_battle().post("Alice", "1-10: dodge")
    day, kept = stage.game.progress.day, backups(stage.bot.store)
    assert stage.wait(days=365) == ""
    assert "!clock is right" in stage.messages_to("Pelle")[0]
    assert (stage.game.progress.day, backups(stage.bot.store)) == (day, kept)
    stage.wait(days=-365)
    assert "Seed" in stage.night()
    assert stage.report.night


def test_a_leap_that_the_gm_confirms_runs_its_nights(stage):
    stage.in_battle().post("Alice", "1-10: dodge")
    stage.wait(days=40)
    assert "only a GM" in stage.post("Alice", "!clock is right")
    assert "Seed" in stage.post("Pelle", "!clock is right")
    assert stage.game.progress.day == stage.clock.moment.date()


def test_restore_passes_over_a_backup_from_a_clock_that_was_ahead(stage):
    stage.wait(days=10)
    stage.wait(days=-10)
    backup, _ = restore_backup(stage.bot, None, stage.clock.now())
    assert backup.stem == "2027-03-01"


def test_the_daemon_wakes_for_a_cut_off_that_comes_before_its_next_poll(tmp_path):
    stage = Stage(tmp_path, game='poll_every = "1h"').in_battle()
    with stage.bot.commit(stage.clock.now()) as referee:
        referee.game.battles["1"].cut_off, referee.game.battles["1"].reminded = referee.now + timedelta(minutes=9), True
    assert Daemon(stage.bot, stage.clock).wake() == timedelta(minutes=9)


def run_for(stage, daemon, until):
    while stage.clock.moment < until:
        stage.clock.moment += daemon.wake()


def test_a_live_exchange_is_answered_within_seconds_and_a_quiet_board_is_left_alone(stage):
    daemon, random, waits = Daemon(stage.with_revan().bot, stage.clock), Random(1), []
    for _ in range(15):
        posted_at = stage.clock.moment + timedelta(seconds=random.uniform(20, 400))
        run_for(stage, daemon, posted_at)
        stage.forum.write("Alice", "!sheet")
        while True:
            sleep = daemon.wake()
            if stage.forum.threads["1"][-1].author != "Alice":
                break
            stage.clock.moment += sleep
        waits.append(stage.clock.moment - posted_at)
        stage.clock.moment += sleep
    assert max(waits[1:]) <= timedelta(seconds=10)
    assert median(waits) < timedelta(seconds=7)
    run_for(stage, daemon, stage.clock.moment + timedelta(minutes=12))
    stage.forum.requests.clear()
    run_for(stage, daemon, stage.clock.moment + timedelta(minutes=10))
    assert stage.forum.requests == {"inbox": 5, "listing": 5}


def test_a_turn_read_from_story_is_not_rolled_until_its_author_has_had_time_to_see_the_reading(tmp_path):
    stage = Stage(tmp_path, "battle-point")
    for who, text in CAMPAIGNS["battle-point"][:2]:
        stage.post(who, text)
    stage.forum.locked.add("1")
    stage.post("Alice", "Bob grins, and slashes the prisoner with his sword before he can run.")
    stage.wait(minutes=30)
    stage.forum.locked.clear()
    announcement = stage.wait(minutes=2)
    assert "It is rolled at" in announcement
    assert "against Armor" not in announcement + stage.wait(minutes=9)
    assert "against Armor" in stage.wait(minutes=1)


def test_a_cut_off_that_was_set_by_a_wrong_clock_comes_back_with_the_nights(tmp_path):
    stage = Stage(tmp_path).in_battle()
    right_time = stage.clock.moment
    stage.wait(days=20)
    stage.clock.moment = right_time
    stage.post("Pelle", "!resume")
    assert stage.game.battles["1"].cut_off - right_time < timedelta(days=2)
