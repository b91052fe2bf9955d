import re
from datetime import timedelta

import pytest

from engine.dice import digest
from tests.daemon.stage import REVAN, Stage

LIST = "Revan spits.\n\n1: dodge\n2-10: attack Goblin"


def test_a_battle_from_the_form_to_the_seed(stage):
    assert "Revan is registered" in stage.post("Alice", REVAN)
    assert "Revan is approved" in stage.post("Pelle", "!approve Revan")
    opening = stage.post("Pelle", "!battle Revan vs Goblin")
    assert "Tue 2 Mar 2027, 03:00 UTC" in opening
    assert "dodge" in stage.post("Alice", LIST)
    seed = re.search(r"Seed ([0-9a-f]{64})", stage.night())[1]
    assert digest(seed) in opening


def test_story_is_left_alone(stage):
    assert stage.with_revan().post("Alice", "Revan thinks of buying a horse, and watches the river.") == ""


def test_a_thread_gets_one_post_a_cycle(stage):
    stage.forum.write("Alice", REVAN)
    stage.forum.write("Pelle", "!approve Revan\n!battle Revan vs Goblin")
    said = stage.cycle()
    assert len(stage.bot_posts()) == 1
    assert said.index("is registered") < said.index("is approved") < said.index("commitment")


def test_a_long_reply_is_split_in_order(stage):
    stage.forum.post_limit = 700
    stage.post("Pelle", "!help")
    posts = [post.text for post in stage.bot_posts()]
    assert len(posts) > 2
    assert max(len(text.encode()) for text in posts) <= 700
    assert ["(continued)" in text for text in posts] == [False] + [True] * (len(posts) - 1)


def test_an_idle_poll_is_two_requests(stage):
    for thread in range(2, 41):
        stage.forum.write("Bob", "Story.", str(thread))
    stage.with_revan().cycle()
    stage.forum.requests.clear()
    stage.cycle()
    assert stage.forum.requests == {"inbox": 1, "listing": 1}


def test_one_new_post_costs_one_page_and_what_is_remembered_is_bounded(stage):
    for _ in range(301):
        stage.forum.write("Bob", "Story.")
    stage.cycle()
    stage.forum.requests.clear()
    stage.post("Bob", "More story.")
    assert stage.forum.requests["read"] == 1
    stage.wait(days=15)
    thread = stage.bot.snapshot(stage.clock.now()).memory.thread("1")
    assert (thread.posts, len(thread.forgotten)) == ({}, 100)


@pytest.mark.parametrize("watch", ["section/1", "thread/1"])
def test_a_post_approved_late_is_heard_behind_newer_ones(tmp_path, watch):
    stage = Stage(tmp_path, watch=watch)
    stage.forum.moderated.add("Alice")
    stage.post("Alice", REVAN)
    for _ in range(133):
        stage.forum.write("Bob", "Story.")
    stage.cycle()
    stage.forum.approve()
    assert "Revan is registered" in stage.cycle()


@pytest.mark.parametrize("thread", ["1", "2"])
def test_the_gm_hears_once_of_a_post_that_is_approved_weeks_late(stage, thread):
    stage.forum.moderated.add("Alice")
    stage.forum.write("Alice", REVAN, thread)
    for _ in range(13):
        stage.forum.write("Bob", "Story.")
    stage.cycle()
    stage.wait(days=20)
    stage.forum.approve(thread)
    assert stage.cycle() + stage.cycle() + stage.post("Bob", "Story.", thread) == ""
    [advice] = stage.messages_to("Pelle")
    assert f"thread/{thread}#2 on" in advice


def test_a_post_that_the_board_merges_into_the_last_is_heard(stage):
    stage.forum.merge_window = timedelta(hours=1)
    stage.post("Alice", "Hello!")
    stage.forum.rewrite(stage.last_post, f"Hello!\n\n{REVAN}")
    assert "Revan is registered" in stage.cycle()


def test_a_private_list_is_echoed_in_private_and_revealed_with_the_result(stage):
    stage.in_battle().forum.message("Alice", "1: intimidate Goblin\n2-10: attack Goblin")
    public = stage.cycle()
    assert "Revan" in public
    assert "intimidate" not in public
    assert "intimidate" in stage.messages_to("Alice")[0]
    assert "intimidat" in stage.night()


def test_a_gms_private_command_names_its_thread(stage):
    stage.with_revan().forum.message("Pelle", "!battle Revan vs Goblin")
    assert stage.cycle() == ""
    assert "needs a thread" in stage.messages_to("Pelle")[-1]
    stage.forum.message("Pelle", "!battle Revan vs Goblin in https://forum.test/thread/1")
    assert "commitment" in stage.cycle()


def test_a_gm_who_plays_is_told_how_to_give_orders(stage):
    stage.post("Pelle", f"!register\n{REVAN}")
    stage.post("Pelle", "!approve Revan\n!battle Revan vs Goblin")
    assert "!orders Revan:" in stage.post("Pelle", "1-10: dodge")


def test_one_post_gets_each_answer_once(stage):
    assert stage.post("Bob", "!help\n" * 50).count("⚄") == 1


def test_resolve_now_rereads_and_resolves_in_the_same_cycle(stage):
    stage.in_battle().post("Alice", LIST)
    assert "Seed" in stage.post("Pelle", "!resolve")


def test_once_with_resolve_passes_over_a_held_battle_and_moves_no_day(stage):
    stage.in_battle().post("Pelle", "!battle Goblin vs Orc Captain\n!hold 2")
    day = stage.game.progress.day
    stage.cycle(resolve=True)
    assert [record.battle for record in stage.game.records()] == [1]
    assert stage.game.progress.day == day


def test_the_roster_is_edited_until_its_window_closes(stage):
    stage.with_revan().post("Pelle", "!roster", "2")
    stage.post("Pelle", "!grant 7 credits to Revan")
    [roster] = stage.bot_posts("2")
    assert "57c" in roster.text
    stage.forum.locked.add(roster.id)
    stage.post("Pelle", "!grant 7 credits to Revan")
    assert ["64c" in post.text for post in stage.bot_posts("2")] == [False, True]


def test_a_roster_post_that_the_board_has_merged_a_reply_into_is_never_edited(stage):
    stage.with_revan().post("Pelle", "!roster", "2")
    [roster] = stage.bot_posts("2")
    stage.forum.reply = lambda thread, text: roster.id
    stage.post("Alice", "!sheet", "2")
    stage.post("Pelle", "!grant 7 credits to Revan", "2")
    assert stage.forum.requests["edit"] == 0


def test_the_digest_comes_once_a_day_and_only_when_something_waits(stage):
    stage.night()
    assert stage.messages_to("Pelle") == []
    stage.post("Alice", REVAN)
    stage.night()
    stage.wait(hours=1)
    [digest_text] = stage.messages_to("Pelle")
    assert "!approve Revan" in digest_text
