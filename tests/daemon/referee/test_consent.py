"""A consent covers only what its giver had been shown."""

import pytest

from tests.daemon.stage import Stage

MIRA = "Name: Mira\nWeapons: Sword"
LOADED = f"{MIRA}\nItems: 20 Phoenix Feathers"


@pytest.fixture
def stage(tmp_path):
    stage = Stage(tmp_path, "battle-point")
    stage.post("Pelle", "Welcome")
    return stage


def game(stage):
    return stage.bot.snapshot(stage.clock.now()).game


def test_an_accept_does_not_take_a_challenge_slipped_in_before_it(stage):
    for owner, name in (("Ann", "Mira"), ("Bo", "Tam"), ("Cy", "Isa")):
        stage.forum.write(owner, f"Name: {name}\nWeapons: Sword")
    stage.post("Pelle", "!approve Mira, Tam, Isa")
    stage.post("Ann", "challenge Tam")
    stage.forum.write("Ann", "decline Tam")
    stage.forum.write("Cy", "challenge Tam")
    assert "nothing is agreed yet" in stage.post("Bo", "accept")
    assert not game(stage).battles
    stage.post("Bo", "accept")
    assert game(stage).battles["1"].sides == [["Isa"], ["Tam"]]


def test_a_private_form_does_not_replace_the_posted_one(stage):
    stage.post("Ann", MIRA)
    stage.forum.message("Ann", LOADED)
    stage.cycle()
    assert "change it in that thread" in stage.messages_to("Ann")[-1]
    stage.post("Pelle", "!approve Mira")
    assert game(stage).sheets["Mira"].items == ["Sword"]


def test_a_form_that_is_only_private_is_shown_to_the_gm(stage):
    stage.forum.message("Ann", LOADED)
    stage.cycle()
    assert "Phoenix Feather ×20" in "".join(stage.messages_to("Pelle"))


def test_a_form_that_is_replaced_just_before_its_approval_must_be_looked_at_again(stage):
    stage.post("Ann", MIRA)
    stage.forum.write("Ann", LOADED)
    assert "look at it again" in stage.post("Pelle", "!approve Mira")
    assert "Mira is approved" in stage.post("Pelle", "!approve Mira")
