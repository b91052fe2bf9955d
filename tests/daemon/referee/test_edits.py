import pytest

from tests.daemon.stage import REVAN

LIST = "Revan spits.\n\n1: dodge\n2-10: attack Goblin"


def test_an_edit_mends_a_form(stage):
    assert "needs mending" in stage.post("Alice", REVAN.replace("BOD: 4", "BOD: 9"))
    stage.forum.rewrite(stage.last_post, REVAN)
    assert "Revan is registered" in stage.cycle()


def test_an_edit_changes_a_proposal_for_as_long_as_it_waits(stage):
    stage.with_revan().post("Alice", "propose skill Ice Lance: 2d6 ice damage, 3 PP")
    stage.wait(days=20)
    stage.forum.rewrite(stage.last_post, "propose skill Ice Lance: 1d6 ice damage, 3 PP")
    assert "1d6" in stage.cycle()


def test_an_unmarked_edit_just_before_the_cut_off_counts(stage):
    stage.in_battle().post("Alice", "1-10: block")
    listed = stage.last_post
    for _ in range(12):
        stage.post("Bob", "Story.")
    stage.clock.moment = stage.game.battles["1"].cut_off
    stage.forum.rewrite(listed, "1-10: dodge")
    stage.cycle()
    [record] = stage.game.records()
    assert "dodge" in str(record.setup)
    assert "'verb': 'block'" not in str(record.setup)


def test_an_edit_to_the_story_around_a_list_gets_no_second_echo(stage):
    stage.in_battle().post("Alice", LIST)
    stage.forum.rewrite(stage.last_post, LIST.replace("spits", "sighs"))
    assert stage.cycle() == ""


def test_deleting_a_list_takes_it_back(stage):
    stage.in_battle().post("Alice", LIST)
    stage.forum.rewrite(stage.last_post, "")
    stage.cycle()
    assert "still waits for Revan" in stage.night()


def test_a_refused_command_can_be_mended_days_later(stage):
    assert "cannot be done" in stage.with_revan().post("Alice", "buy 90 potions")
    stage.wait(days=3)
    stage.forum.rewrite(stage.last_post, "buy 1 potion")
    assert "buys" in stage.wait(hours=2)


def test_a_mend_runs_although_the_edit_also_removed_a_command_that_had_run(stage):
    stage.with_revan().post("Alice", "!buy potion\n!buy xyzzy")
    stage.forum.rewrite(stage.last_post, "!buy shield")
    assert "Shield" in stage.cycle()


def test_deleting_a_form_takes_it_back(stage):
    stage.post("Alice", REVAN)
    stage.forum.rewrite(stage.last_post, "")
    assert "is gone" in stage.cycle()
    assert not stage.game.sheets


def test_a_gms_orders_can_be_edited_until_the_cut_off(stage):
    stage.in_battle().post("Pelle", "!orders Goblin: 1-10 dodge")
    stage.forum.rewrite(stage.last_post, "!orders Goblin: 1-10 block")
    assert "block" in stage.cycle()


def test_a_list_from_before_the_battle_stays_no_order_when_it_is_edited(stage):
    stage.with_revan().post("Alice", "He wiats.\n1-10: block")
    early = stage.last_post
    stage.post("Pelle", "!battle Revan vs Goblin")
    stage.forum.rewrite(early, "He waits.\n1-10: block")
    stage.forum.write("Bob", "Story.")
    assert (stage.cycle(), stage.report.edited) == ("", 1)


@pytest.mark.parametrize(
    "text",
    ['"Here I come~~"\n1-10: dodge\n"Too slow~~"', "~~1-10: block~~\n1-10: dodge", "⚄ My list ⚄\n1-10: dodge"],
)
def test_only_what_is_struck_out_is_skipped(stage, text):
    assert "1-10: dodge" in stage.in_battle().post("Alice", text)


def test_an_edit_counts_from_when_it_is_seen_and_so_cannot_spend_ahead_of_a_fine(stage):
    stage.with_revan().post("Alice", "Revan strolls.")
    stage.forum.write("Pelle", "!take 50c from Revan for the fine")
    stage.forum.rewrite(stage.last_post, "Revan strolls.\nbuy a katana")
    assert "cannot be done" in stage.cycle()
    assert (stage.game.sheets["Revan"].credits, stage.report.changes) == (0, 1)
