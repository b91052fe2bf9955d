"""Private messages: their edits, their order beside posts, and an inbox that cannot be read."""

from datetime import timedelta

import pytest

from daemon.forums.protocol import Unreachable, Unreadable
from tests.daemon.stage import REVAN, Stage, calm, failing


def fought(stage):
    """Revan's first action."""
    [record] = stage.game.records()
    [verb] = [verb for verb in ("block", "dodge") if f"'verb': '{verb}'" in str(record.setup)]
    return verb


@pytest.fixture
def chatty(stage):
    stage.forum.conversational = True
    return stage.in_battle()


def test_an_edit_of_a_private_list_counts_where_the_forum_has_edits(chatty):
    listed = chatty.forum.message("Alice", "1-10: block")
    chatty.cycle()
    assert "edit your" in chatty.messages_to("Alice")[0]
    chatty.forum.rewrite_message(listed, "1-10: dodge")
    assert "dodge" not in chatty.cycle()
    assert "dodge" in chatty.messages_to("Alice")[1]


def test_a_private_list_is_reread_at_the_cut_off(chatty):
    listed = chatty.forum.message("Alice", "1-10: block")
    chatty.cycle()
    chatty.clock.moment = chatty.game.battles["1"].cut_off
    chatty.forum.rewrite_message(listed, "1-10: dodge")
    chatty.cycle()
    assert fought(chatty) == "dodge"


def test_deleting_a_private_list_takes_it_back(chatty):
    listed = chatty.forum.message("Alice", "1-10: block")
    chatty.cycle()
    chatty.forum.rewrite_message(listed, "")
    chatty.cycle()
    assert "still waits for Revan" in chatty.night()


@pytest.mark.parametrize("text", ["1-10: block", REVAN.replace("Revan", "Kira").replace("BOD: 4", "BOD: 9")])
def test_nobody_is_told_to_edit_a_message_that_cannot_be_edited(stage, text):
    stage.in_battle().forum.message("Alice", text)
    stage.cycle()
    assert "edit" not in stage.messages_to("Alice")[0].lower()
    assert stage.forum.requests["reread"] == 0


@pytest.mark.parametrize("turn", ["attack Escaped Prisoner with Sword", "Bob slashes at the prisoner.", "attack Smaug"])
def test_nor_is_anybody_in_a_game_of_turns(tmp_path, turn):
    stage = Stage(tmp_path, "battle-point")
    stage.forum.message("Alice", "Name: Bob\nWeapons: Sword")
    stage.cycle()
    stage.post("Pelle", "!approve Bob\n!battle Bob vs Escaped Prisoner\n!hold")
    stage.forum.message("Alice", turn)
    stage.cycle()
    form, orders = stage.messages_to("Alice")
    assert "edit" not in (form + orders).lower()


def test_an_answer_goes_into_the_players_own_conversation(chatty):
    chatty.forum.message("Alice", "!sheet")
    chatty.cycle()
    assert chatty.forum.answered_in == ["Alice"]


def test_a_message_without_an_open_order_costs_no_rereading(chatty):
    chatty.forum.message("Alice", "!sheet")
    chatty.cycle()
    chatty.cycle()
    assert chatty.forum.requests["reread"] == 0


@pytest.mark.parametrize("tell", ["one_sequence", "now"])
@pytest.mark.parametrize(("first", "last"), [("message", "write"), ("write", "message")])
def test_the_later_of_a_public_and_a_private_list_counts_even_at_the_cut_off(stage, tell, first, last):
    setattr(stage.forum, tell, stage.clock.now if tell == "now" else True)
    cut_off = stage.in_battle().game.battles["1"].cut_off
    getattr(stage.forum, first)("Alice", "1-10: block")
    stage.clock.moment += timedelta(seconds=1)
    getattr(stage.forum, last)("Alice", "1-10: dodge")
    stage.clock.moment = cut_off
    stage.cycle()
    assert fought(stage) == "dodge"
    assert "your last word" not in str(stage.forum.sent)


def cross_at_the_cut_off(stage):
    stage.forum.message("Alice", "1-10: block")
    stage.forum.write("Alice", "1-10: dodge")
    stage.clock.moment = stage.game.battles["1"].cut_off
    return stage.cycle()


def test_where_the_order_cannot_be_known_the_player_is_asked_before_the_battle_is_resolved(stage):
    said = cross_at_the_cut_off(stage.in_battle())
    assert "orders now close" in said
    assert "block" not in said
    assert "your last word" in stage.messages_to("Alice")[0]
    stage.post("Alice", "1-10: dodge")
    stage.night()
    assert fought(stage) == "dodge"


def test_crossed_orders_put_a_battle_off_only_once(stage):
    cross_at_the_cut_off(stage.in_battle())
    cross_at_the_cut_off(stage)
    assert fought(stage) == "block"


def test_a_message_that_waited_in_an_unread_inbox_does_not_silently_beat_a_post(stage):
    stage.in_battle().forum.message("Alice", "1-10: block")
    stage.forum.meddle = failing(Unreachable("down"), "inbox")
    stage.wait(minutes=2)
    stage.post("Alice", "1-10: dodge")
    stage.forum.meddle = calm
    stage.wait(minutes=2)
    assert "your last word" in stage.messages_to("Alice")[0]


@pytest.mark.parametrize("post", ["The rain falls.", "1-10: block"])
def test_a_post_that_gives_no_other_orders_raises_no_doubt(stage, post):
    stage.in_battle().forum.message("Alice", "1-10: block")
    stage.post("Alice", post)
    assert "your last word" not in stage.messages_to("Alice")[0]


@pytest.mark.parametrize("word", ["!without messages", "!resolve"])
def test_the_gm_is_told_of_an_unreadable_inbox_and_can_go_on_without_it(stage, word):
    stage.in_battle().post("Alice", "1-10: dodge")
    stage.forum.meddle = failing(Unreadable("An unknown skin."), "inbox")
    assert stage.night().count("!without messages") == 1
    assert "unknown skin" in stage.messages_to("Pelle")[0]
    assert stage.wait(minutes=2) == ""
    assert "without any private messages" in stage.post("Pelle", word)
    assert fought(stage) == "dodge"


def test_a_gm_who_did_not_know_of_the_inbox_resolves_nothing_by_accident(stage):
    stage.in_battle().forum.message("Alice", "1-10: dodge")
    stage.forum.meddle = failing(Unreachable("timeout"), "inbox")
    assert "cannot read its private messages" in stage.post("Pelle", "!resolve") + stage.wait(minutes=2)
    stage.forum.meddle = calm
    stage.wait(minutes=2)
    assert fought(stage) == "dodge"


def test_messages_count_again_once_the_inbox_can_be_read(stage):
    stage.forum.meddle = failing(Unreadable("An unknown skin."), "inbox")
    stage.in_battle().post("Pelle", "!without messages")
    stage.forum.meddle = calm
    stage.post("Alice", "1-10: dodge")
    stage.forum.meddle = failing(Unreachable("timeout"), "inbox")
    assert "Seed" not in stage.night()
