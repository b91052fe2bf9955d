import shutil
from datetime import timedelta

import pytest

from daemon.forums.protocol import Unreachable
from engine.errors import Fault
from tests.daemon.stage import REVAN, Stage

THREAD_2 = "https://forum.test/thread/2"


def credits(stage):
    return stage.game.sheets["Revan"].credits


@pytest.mark.parametrize("watch", ["section/1", "thread/2"])
def test_posts_from_before_a_watch_give_no_orders_unless_the_gm_asks(tmp_path, watch):
    stage = Stage(tmp_path, watch="thread/1")
    stage.forum.write("Alice", REVAN, "2")
    stage.forum.write("Bob", "Nice.", "2")
    stage.post("Pelle", f"!watch https://forum.test/{watch}")
    assert "Revan" not in stage.cycle()
    assert "Revan is registered" in stage.post("Pelle", f"!watch https://forum.test/{watch} from the start")
    assert stage.cycle() == ""


def test_a_post_made_just_after_a_watch_is_heard(tmp_path):
    stage = Stage(tmp_path, watch="thread/1")
    stage.forum.write("Pelle", "Another place.", "2")
    stage.post("Pelle", "!watch https://forum.test/thread/2")
    assert "Revan is registered" in stage.post("Alice", REVAN, "2")


def down(request, moment):
    raise Unreachable("The board is down.")


def fail_the_first_poll(stage):
    """Kira's form is older than the game."""
    stage.forum.write("Bob", REVAN.replace("Revan", "Kira"))
    stage.forum.message("Bob", "!help")
    shutil.rmtree(stage.bot.folder)
    calm, stage.forum.meddle = stage.forum.meddle, down
    stage.wait(minutes=1)
    stage.forum.meddle = calm
    stage.clock.moment += timedelta(minutes=1)


@pytest.mark.parametrize("watch", ["section/1", "thread/1"])
def test_a_watch_begins_with_its_first_poll_even_if_that_fails(tmp_path, watch):
    stage = Stage(tmp_path, watch=watch)
    stage.forum.now = stage.clock.now
    stage.forum.threads.clear()
    fail_the_first_poll(stage)
    stage.forum.write("Alice", REVAN)
    stage.forum.message("Alice", "!help")
    for thread in "111111234567":
        stage.forum.write("Pelle", "Story.", thread)
    stage.cycle()
    assert list(stage.game.sheets) == ["Revan"]
    assert [to for to, *_ in stage.forum.sent] == ["Alice"]


def test_the_gm_hears_of_a_late_start_where_posts_have_no_exact_time(stage):
    fail_the_first_poll(stage)
    assert stage.post("Alice", REVAN) == ""
    stage.cycle()
    [advice] = stage.messages_to("Pelle")
    assert "Have them sent again" in advice
    assert "Revan is registered" in stage.post("Pelle", "!watch from the start")


def test_a_watch_asked_for_by_post_begins_at_that_post_in_every_thread(tmp_path):
    stage = Stage(tmp_path, watch="thread/1")
    stage.forum.write("Pelle", "!watch https://forum.test/section/1")
    stage.forum.write("Alice", REVAN, "2")
    assert "Revan is registered" in stage.post("Bob", "Story.", "3")


def test_an_unwatched_thread_is_left_alone(stage):
    assert "no longer watched" in stage.post("Pelle", "!unwatch")
    assert stage.post("Alice", REVAN) == ""
    assert "is registered" in stage.post("Alice", REVAN, "2")


def test_new_threads_are_found_beyond_the_first_page_of_a_section(stage):
    stage.forum.write("Alice", REVAN, "2")
    for thread in range(3, 15):
        stage.forum.write("Bob", "Story.", str(thread))
    assert "Revan is registered" in stage.cycle()


def test_a_watch_asked_for_in_private_begins_at_once(tmp_path):
    stage = Stage(tmp_path, watch="thread/1")
    stage.forum.write("Pelle", "Another place.", "2")
    stage.forum.message("Pelle", f"!watch {THREAD_2}")
    stage.cycle()
    assert "Revan is registered" in stage.post("Alice", REVAN, "2")


def test_an_unwatched_thread_does_not_hide_the_next_page_of_its_section(stage):
    stage.post("Pelle", "!unwatch", "2")
    stage.forum.write("Alice", REVAN)
    for thread in "23456":
        stage.forum.write("Bob", "Story.", thread)
    assert "Revan is registered" in stage.cycle()


def test_watching_a_thread_again_from_the_start_repeats_nothing(stage):
    stage.with_revan().post("Pelle", "!grant 10c to Revan\n!unwatch", "2")
    stage.post("Pelle", "!grant 1c to Revan", "2")
    stage.post("Pelle", f"!watch {THREAD_2} from the start")
    assert credits(stage) == 61


@pytest.mark.parametrize("watch", ["section/1", "thread/1"])
def test_posts_made_while_the_config_left_a_place_out_give_no_orders(tmp_path, watch):
    stage = Stage(tmp_path, watch=watch).with_revan()
    stage.reconfigure(watch, "section/2")
    stage.post("Pelle", "!grant 10c to Revan")
    stage.reconfigure("section/2", watch)
    stage.cycle()
    stage.post("Pelle", "!grant 1c to Revan")
    assert credits(stage) == 51


def test_a_battles_thread_is_read_even_when_its_section_is_no_longer_watched(stage):
    stage.in_battle().post("Pelle", "!unwatch https://forum.test/section/1")
    assert "dodge" in stage.post("Alice", "1-10: dodge")


@pytest.mark.parametrize("days", [0, 20])
def test_posts_that_a_moderator_splits_off_are_not_obeyed_again(stage, days):
    stage.with_revan().post("Pelle", "!grant 10c to Revan")
    stage.wait(days=days)
    posts = stage.forum.threads["1"]
    stage.forum.threads["2"], stage.forum.sections["2"], posts[-2:] = posts[-2:], "1", []
    stage.post("Pelle", "!grant 1c to Revan", "2")
    assert credits(stage) == 61


def test_a_game_follows_its_board_to_a_new_address_only_when_told_that_it_has_moved(stage):
    stage.reconfigure('url = "https://forum.test"', 'url = "https://other.test"')
    with pytest.raises(Fault, match="moved_from"):
        stage.cycle()
    stage.reconfigure("[game]", 'moved_from = "https://forum.test"\n[game]')
    assert "is registered" in stage.post("Alice", REVAN)


def test_a_gm_who_is_seen_late_still_hears_of_a_trouble(tmp_path):
    stage = Stage(tmp_path, watch="thread/7")
    stage.forum.message("Pelle", "Hello?")
    stage.cycle()
    assert "gone" in stage.messages_to("Pelle")[0]


def test_a_dormant_thread_is_shelved_costs_no_request_and_wakes_where_it_stopped(stage):
    stage.with_revan().post("Pelle", "!grant 10c to Revan", "2")
    stage.cycle()
    stage.wait(days=15)
    assert not stage.bot.store.read()["threads"]
    stage.forum.requests.clear()
    stage.cycle()
    assert stage.forum.requests == {"inbox": 1, "listing": 1}
    stage.post("Pelle", "!grant 1c to Revan", "2")
    assert credits(stage) == 61


def test_the_past_of_a_shelved_thread_can_still_be_asked_for(tmp_path):
    stage = Stage(tmp_path, watch="thread/1").with_revan()
    stage.forum.write("Pelle", "!grant 10c to Revan", "2")
    stage.reconfigure("thread/1", "section/1")
    stage.cycle()
    assert "2" not in stage.bot.store.read()["threads"] and credits(stage) == 50
    stage.reconfigure('section/1"', 'section/1"\nfrom_start = true')
    stage.cycle()
    assert credits(stage) == 60


def test_little_is_kept_of_a_long_old_thread_that_is_moved_in(stage):
    stage.forum.sections["2"] = "elsewhere"
    for _ in range(150):
        stage.forum.write("Bob", "Story.", "2")
    stage.post("Bob", "Story.")
    stage.wait(days=20)
    stage.forum.sections["2"] = "1"
    stage.post("Bob", "Story.")
    assert len(stage.bot.snapshot(stage.clock.now()).memory.thread("2").forgotten) == 100
