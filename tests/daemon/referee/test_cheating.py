from tests.daemon.stage import REVAN


def sheets(stage):
    return stage.bot.store.read()["sheets"]


def test_orders_for_anothers_character_change_nothing(stage):
    stage.with_revan().post("Bob", REVAN.replace("Revan", "Kira"))
    stage.post("Pelle", "!approve Kira")
    before = sheets(stage)
    assert "only the owner of Revan" in stage.post("Bob", "!as Revan buy a potion")
    assert "only a GM" in stage.post("Bob", "!take 50 credits from Revan")
    assert sheets(stage) == before


def test_an_account_that_takes_the_gms_name_is_no_gm(stage):
    stage.post("Alice", REVAN)
    assert "only a GM" in stage.post("Mallory", "!approve Revan", name="Pelle")
    assert "is approved" in stage.post("Pelle", "!approve Revan", name="Pelle the Renamed")


def test_an_account_that_takes_a_players_name_has_no_character(stage):
    assert "you have no character" in stage.with_revan().post("Mallory", "buy a potion", name="Alice")
    assert sheets(stage)["Revan"]["credits"] == 50


def test_a_guest_gives_no_orders(stage):
    stage.post("Alice", REVAN)
    assert stage.post(None, "!approve Revan", name="Pelle") == ""


def test_the_bots_words_give_no_orders_when_pasted(stage):
    answer = stage.post("Alice", REVAN)
    assert "!approve Revan" in answer
    assert stage.post("Pelle", f"It said:\n{answer}") == ""
    stage.post("Pelle", "!approve Revan\n!battle Revan vs Goblin")
    echo = stage.post("Alice", "1-10: block")
    stage.post("Alice", "1-10: dodge")
    assert stage.post("Alice", f"Earlier it said\n{echo}") == ""


def test_the_same_credits_cannot_be_spent_twice_in_one_cycle(stage):
    stage.with_revan().forum.write("Alice", "buy a katana", "2")
    assert "cannot be done" in stage.post("Alice", "buy a katana")
    assert 0 <= sheets(stage)["Revan"]["credits"] < 50


def test_a_command_that_has_run_ignores_edits_and_deletion(stage):
    stage.with_revan().post("Alice", "buy a potion")
    before = sheets(stage)
    for text in ("buy 2 potions", "Thanks.\nbuy a potion", ""):
        stage.forum.rewrite(stage.last_post, text)
        stage.forum.write("Bob", "Story.")
        assert stage.cycle() == ""
    assert sheets(stage) == before


def test_an_edit_after_orders_closed_changes_nothing_even_in_the_next_battle(stage):
    stage.in_battle().post("Alice", "1-10: dodge")
    listed = stage.last_post
    stage.night()
    before = stage.bot.store.read()["battles"]
    stage.forum.rewrite(listed, "1-10: attack Goblin")
    stage.forum.rewrite("1", "")
    assert stage.post("Bob", "Story.") == ""
    assert stage.report.edited == 1
    assert stage.bot.store.read()["battles"] == before


def test_a_form_cannot_be_changed_between_the_gms_approval_and_the_poll(stage):
    stage.post("Alice", REVAN)
    stage.forum.write("Pelle", "!approve Revan")
    stage.forum.rewrite(stage.last_post, REVAN.replace("Good", "Evil"))
    assert "has just been edited" in stage.cycle()
    assert "Revan is approved" in stage.post("Pelle", "!approve Revan")
