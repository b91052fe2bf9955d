from datetime import timedelta
from itertools import count

import pytest

from daemon.bot import Bot
from daemon.forums.protocol import Blocked, Gone, PasswordRefused, Rejected, TooSoon, Unreachable
from daemon.gm.commands import give_command
from parsers.pages.values import Listing, Page, Post, Row
from tests.daemon.stage import BOT, REVAN, calm, failing


def test_a_locked_thread_stops_no_other_and_loses_nothing(stage):
    stage.forum.locked.add("1")
    stage.forum.write("Alice", REVAN)
    assert "is registered" in stage.post("Bob", REVAN.replace("Revan", "Kira"), "2")
    stage.cycle()
    [warning] = stage.messages_to("Pelle")
    assert "locked" in warning
    stage.forum.locked.clear()
    assert "Revan is registered" in stage.cycle()


def test_replies_keep_their_order_through_a_long_lock(stage):
    stage.forum.locked.add("1")
    stage.post("Alice", REVAN)
    stage.post("Pelle", "!approve Revan")
    for _ in range(8):
        stage.wait(minutes=50)
    stage.forum.locked.clear()
    said = stage.wait(hours=1)
    assert said.index("is registered") < said.index("is approved")


def test_a_reply_whose_words_the_forum_bans_does_not_block_its_thread_for_good(stage):
    reply = stage.forum.reply

    def censor(thread, text):
        if "casino" in text:
            raise Rejected("A banned word.")
        return reply(thread, text)

    stage.forum.reply = censor
    stage.post("Bob", "!sheet casino")
    assert "is registered" in stage.post("Alice", REVAN) + "".join(stage.wait(minutes=2) for _ in range(4))
    assert "is approved" in stage.post("Pelle", "!approve Revan")


def test_a_deleted_threads_battle_waits_and_can_be_forwarded(stage):
    stage.in_battle().post("Alice", "1-10: attack Goblin")
    del stage.forum.threads["1"]
    stage.forum.write("Pelle", "A new bridge.", "2")
    assert "Seed" not in stage.night()
    assert "gone" in stage.messages_to("Pelle")[0]
    stage.post("Pelle", "!forward https://forum.test/thread/1", "2")
    assert "Seed" in stage.cycle()


def test_a_battle_goes_on_in_a_thread_that_was_moved_and_the_gm_hears_of_it(stage):
    stage.in_battle().cycle()
    stage.forum.sections["1"] = "2"
    stage.forum.write("Alice", "1-10: dodge")
    assert "dodge" in stage.wait(hours=2)
    stage.cycle()
    assert "has left its section" in stage.messages_to("Pelle")[0]


@pytest.mark.parametrize("error", [Unreachable("down"), Blocked("captcha")])
@pytest.mark.parametrize("request_name", ["read", "inbox"])
def test_a_battle_waits_while_its_orders_cannot_be_reread(stage, request_name, error):
    stage.in_battle().post("Alice", "1-10: attack Goblin")
    stage.forum.meddle = failing(error, request_name)
    assert "Seed" not in stage.night()
    stage.forum.meddle = calm
    assert "Seed" in stage.wait(minutes=2)


def test_a_post_that_arrived_despite_a_timeout_is_not_sent_again(stage):
    stage.forum.meddle = failing(Unreachable("timeout"), "reply", moment="after", times=1)
    stage.post("Alice", REVAN)
    stage.cycle()
    assert (len(stage.bot_posts()), stage.report.sent.waiting) == (1, 0)


def test_a_player_who_copies_a_marker_suppresses_nothing(stage):
    stage.forum.meddle = failing(Unreachable("timeout"), "reply", times=1)
    stage.post("Alice", REVAN)
    [letter] = stage.bot.store.read()["outbox"].values()
    assert "Revan is registered" in stage.post("Mallory", f"nightgm ref {letter['parts'][0][0]}", name="nightgm")


def test_a_queued_post_is_not_sent_again(stage):
    stage.forum.moderated.add(BOT.id)
    stage.post("Alice", REVAN)
    stage.cycle()
    assert len(stage.forum.queue) == 1


def time_out_under_moderation(stage, moment):
    stage.forum.moderated.add(BOT.id)
    stage.post("Alice", REVAN)
    stage.forum.approve()
    stage.forum.meddle = failing(Unreachable("timeout"), "reply", moment=moment, times=1)
    stage.post("Pelle", "!approve Revan")
    for _ in range(8):
        stage.wait(minutes=2)
    [warning] = stage.messages_to("Pelle")
    assert "moderation queue" in warning


def test_a_post_that_timed_out_into_a_queue_that_hides_it_is_not_sent_again(stage):
    time_out_under_moderation(stage, "after")
    assert len(stage.forum.queue) == 1
    stage.forum.approve()
    stage.wait(hours=1)
    assert (stage.forum.queue, stage.report.sent.waiting) == ([], 0)


@pytest.mark.parametrize("trouble", [calm, failing(TooSoon("429", timedelta()), "reply", times=1)])
def test_nor_is_one_that_timed_out_just_as_moderation_began(stage, trouble):
    stage.forum.hides_queued_posts = True
    stage.with_revan().forum.moderated.add(BOT.id)
    stage.forum.meddle = failing(Unreachable("timeout"), "reply", moment="after", times=1)
    stage.post("Alice", "buy a potion")
    stage.forum.meddle = trouble
    for _ in range(8):
        stage.wait(minutes=2)
    assert ["buys" in post.text for post in stage.forum.queue] == [True, False]
    assert "moderation queue" in stage.messages_to("Pelle")[0]


def test_a_lost_post_needs_no_gm_where_the_bot_turns_out_not_to_be_moderated(stage):
    stage.forum.hides_queued_posts = True
    for moment in ("before", "after"):  # the reply is lost, and then the answer to the post that sounds the forum out
        stage.forum.meddle = failing(Unreachable("timeout"), "reply", moment=moment, times=1)
        stage.post("Alice", REVAN if moment == "before" else "Story.")
    stage.cycle()
    assert ["is registered" in post.text for post in stage.bot_posts()] == [False, True]
    assert stage.messages_to("Pelle") == []


def test_a_reply_that_the_board_always_fails_on_is_apologised_for_once(stage):
    stage.forum.hides_queued_posts, reply = True, stage.with_revan().forum.reply

    def choking(thread, text):
        if "buys" in text:
            raise Unreachable("HTTP 500")
        return reply(thread, text)

    stage.forum.reply = choking
    said = [stage.post("Alice", text) for text in ("buy a potion", *["Story."] * 12)]
    assert "".join(said).count("did not answer") == 1


def test_a_post_that_never_reached_the_queue_is_sent_at_the_gms_word(stage):
    time_out_under_moderation(stage, "before")
    stage.post("Pelle", "!forward https://forum.test/thread/1")
    assert "Revan is approved" in stage.forum.queue[0].text


def test_a_flood_limit_is_waited_out(stage):
    stage.forum.meddle = failing(TooSoon("wait", timedelta(seconds=30)), "reply", times=1)
    began = stage.clock.moment
    assert "is registered" in stage.post("Alice", REVAN)
    assert stage.clock.moment - began == timedelta(minutes=1, seconds=30)


def test_results_go_first_and_polling_goes_on_while_the_outbox_drains(stage):
    stage.in_battle().post("Alice", "1-10: attack Goblin")
    stage.forum.post_gap = timedelta(seconds=200)
    stage.forum.write("Bob", "!help", "2")
    said = stage.cycle(whole=False, resolve=True)
    assert "Seed" in said
    assert "Commands" not in said
    assert stage.report.unfinished
    assert "Commands" in stage.cycle()


def test_a_refused_password_is_not_tried_again_until_it_changes(stage, monkeypatch):
    stage.forum.meddle = failing(PasswordRefused("no"), "inbox", times=1)
    with pytest.raises(PasswordRefused):
        stage.cycle()
    stage.forum.requests.clear()
    with pytest.raises(PasswordRefused, match="refused this password before"):
        stage.cycle()
    assert not stage.forum.requests
    monkeypatch.setenv("NIGHTGM_PASSWORD", "another")
    assert "is registered" in stage.post("Alice", REVAN)


def test_a_fault_in_one_post_sets_only_that_post_aside(stage, monkeypatch):
    monkeypatch.setattr("daemon.referee.posts.own_text", lambda text: 1 / 0 if "boom" in text else text)
    stage.forum.write("Bob", "boom")
    said = stage.post("Alice", REVAN)
    assert "fault of its own" in said
    assert "Revan is registered" in said
    assert "ZeroDivisionError" in stage.messages_to("Pelle")[0]
    assert stage.cycle() == ""


def test_a_fault_in_one_battle_holds_it_and_the_night_goes_on(stage, monkeypatch):
    stage.in_battle().post("Alice", "1-10: attack Goblin")
    stage.post("Pelle", "!battle Goblin vs Orc Captain", "2")
    resolve = stage.bot.rules.resolve
    monkeypatch.setattr(stage.bot.rules, "resolve", lambda play, b: 1 / 0 if b.number == 1 else resolve(play, b))
    stage.night()
    assert [record.battle for record in stage.game.records()] == [2]
    assert stage.game.battles["1"].held
    assert "battle 1" in stage.messages_to("Pelle")[0]


def test_two_bots_cannot_answer_each_other_for_ever(stage):
    answers = 0
    while stage.post("OtherBot", "!pardon"):
        answers += 1
    assert answers == 40
    assert stage.wait(hours=1) == ""
    assert "no command" in stage.post("OtherBot", "!pardon")


def test_a_question_a_day_is_no_flood(stage):
    for _ in range(45):
        stage.clock.moment += timedelta(days=1)
        assert "Commands" in stage.post("Alice", "!help")


def test_an_overlong_post_is_refused_unread(stage):
    assert "longer than 60,000 characters" in stage.post("Alice", REVAN + " ha" * 20_000)


@pytest.mark.parametrize("error", [Rejected("HTTP 404"), Gone("HTTP 404"), TooSoon("429", timedelta())])
@pytest.mark.parametrize("request_name", ["reply", "send"])
def test_a_reply_that_lands_and_is_then_refused_is_not_sent_again(stage, error, request_name):
    stage.forum.meddle = failing(error, request_name, moment="after", times=1)
    stage.forum.message("Bob", "!help")
    stage.post("Alice", REVAN)
    stage.wait(hours=2)
    assert (len(stage.bot_posts()), len(stage.forum.sent), stage.report.sent.waiting) == (1, 1, 0)


def test_a_thread_whose_pages_never_end_takes_only_its_share_of_a_poll(stage):
    forum, read = stage.forum, stage.forum.read

    def endless(since):
        for id in count(max(1000, int(since or 0))):
            yield forum._request("read", lambda id=id: Page([Post(str(id), "Bob", "Bob", "Story.")]))

    forum.read = lambda thread, since=None: endless(since) if thread == "2" else read(thread, since)
    forum.write("Alice", REVAN)
    forum.requests.clear()
    assert "Revan is registered" in stage.post("Bob", "Story.", "2")
    assert forum.requests.total() < 110


def test_a_section_whose_pages_never_end_takes_only_its_share_of_a_poll(stage):
    def endless(section):
        while True:
            yield stage.forum._request("listing", lambda: Listing([Row("1", "", "new")]))

    stage.forum.listing = endless
    stage.forum.requests.clear()
    assert "Revan is registered" in stage.post("Alice", REVAN)
    assert stage.forum.requests.total() < 110


def test_a_thread_too_long_for_one_poll_goes_on_in_the_next_and_nothing_is_read_twice(stage):
    stage.with_revan()
    for _ in range(7):
        stage.forum.write("Pelle", "!grant 1c to Revan")
        for _ in range(99):
            stage.forum.write("Bob", "Story.")
    stage.cycle()
    assert 50 < stage.game.sheets["Revan"].credits < 57
    stage.cycle()
    assert (stage.game.sheets["Revan"].credits, stage.report.troubles) == (57, {})


def test_threads_that_a_poll_has_no_requests_left_for_are_read_by_the_next(stage, monkeypatch):
    monkeypatch.setattr("daemon.polling.scan.MOST_REQUESTS", 110)
    stage.with_revan()
    for thread in range(2, 22):
        stage.forum.write("Pelle", "!grant 1c to Revan", str(thread))
    stage.cycle(whole=False)
    assert stage.report.unfinished
    stage.cycle()
    assert stage.game.sheets["Revan"].credits == 70


def mute(stage):
    for _ in range(40):
        stage.forum.write("Alice", "!pardon")
    assert "more posts than the referee answers" in stage.cycle()


def test_a_list_posted_while_muted_is_read_when_that_ends_however_much_follows(stage):
    mute(stage.in_battle())
    assert stage.post("Alice", "1-10: dodge") == ""
    for _ in range(50):
        stage.forum.write("Alice", "!pardon")
    assert stage.cycle() == ""
    assert "1-10: dodge" in stage.wait(hours=1)


def test_a_list_posted_while_muted_counts_at_a_cut_off_that_comes_first(stage):
    stage.clock.moment = stage.in_battle().game.battles["1"].cut_off - timedelta(minutes=10)
    mute(stage)
    stage.post("Alice", "1-10: dodge")
    stage.wait(minutes=9)
    [record] = stage.game.records()
    assert "'verb': 'dodge'" in str(record.setup)


def test_sending_a_post_does_not_write_the_whole_store(stage):
    stores = set()
    stage.forum.meddle = lambda request, moment: request == "reply" and stores.add(stage.bot.store.path.read_bytes())
    for thread in "234":
        stage.forum.write("Bob", "!help", thread)
    stage.cycle()
    assert (stage.report.sent.posts, len(stores)) == (3, 1)
    assert not stage.bot.store.amendments.exists()


def test_a_gms_command_beside_the_sender_neither_loses_nor_doubles_a_reply(stage):
    stage.with_revan()
    terminal = Bot(stage.config)
    terminal.forum, terminal.wording = stage.forum, stage.bot.wording
    commands = iter(["!grant 7c to Revan"] * 2)

    def meddle(request, moment):
        if request == "reply" and (command := next(commands, None)):
            assert give_command(terminal, command, stage.clock.now()).done

    stage.forum.meddle = meddle
    stage.forum.write("Bob", "!help", "2")
    said = stage.post("Alice", "!sheet") + stage.cycle()
    assert [said.count(words) for words in ("Commands", "50 → 57", "57 → 64")] == [1, 1, 1]


def test_a_thread_has_not_left_a_section_that_merely_could_not_be_listed(stage):
    stage.in_battle().post("Alice", "1-10: dodge")
    stage.forum.meddle = failing(Unreachable("timeout"), "listing")
    stage.post("Alice", "1-10: block")
    stage.cycle()
    assert stage.messages_to("Pelle") == []


def test_a_board_without_messages_is_reported_in_its_own_words_and_gets_them_once_it_has_them(stage):
    def switched_off(request, moment):
        if request in ("send", "has_sent"):
            raise Rejected("Messages are off.") if request == "send" else Unreachable("No such folder.")

    stage.forum.meddle = switched_off
    stage.post("Pelle", "!status")
    stage.cycle()
    assert [str(error) for error in stage.report.troubles.values()] == ["Messages are off."]
    stage.forum.meddle = calm
    stage.cycle()
    assert len(stage.messages_to("Pelle")) == 1
