"""A turn that is read out of story is shown before it is rolled (G10), and a turn ends by itself (B4)."""

import pytest

from engine.battle_point.events import Struck
from engine.shared.events import Undone
from engine.turns.battles import NO_ACTION
from engine.turns.events import Paid
from engine.turns.news import Played, TurnDoubted, TurnKept
from engine.turns.orders import Action
from tests.fights import called, done, dropped, kept, points, still

STORY = "Bob grits his teeth and slashes Jeff with his sword."
MINUTE = 1 / 60


@pytest.fixture
def duel(yard_with):
    yard = yard_with(mend_minutes=10)
    yard.gm("!battle Bob vs Jeff")
    return yard


def test_a_plain_order_is_rolled_at_once(duel):
    assert Struck in duel.bob("attack Jeff with Sword")


def test_story_is_announced_and_rolled_ten_minutes_later(duel):
    said = duel.bob(STORY)
    assert kept(said) == "attack Jeff with Sword" and said.one(TurnKept).rolled_at
    assert Paid not in said
    assert duel.wait(9 * MINUTE) == ""
    assert done(duel.wait(1 * MINUTE)) == ["Sword"]


@pytest.mark.parametrize("yes", ["yes", "Yep, that's right!", "((OOC: go))", "That’s right, thanks"])
def test_its_author_may_agree(duel, yes):
    duel.bob(STORY)
    duel.wait(MINUTE)
    assert still(duel.bob(yes)) == "Bob"


def test_agreement_may_end_the_turn(duel):
    duel.bob(STORY)
    duel.wait(MINUTE)
    assert called(duel.bob("Yes. End turn.")) == "Jeff"


def test_the_gm_may_agree_and_an_opponent_may_not(duel):
    duel.bob(STORY)
    duel.wait(MINUTE)
    assert duel.jeff("yes") == ""
    assert done(duel.gm("!go")) == ["Sword"]


def test_agreement_covers_only_a_reading_that_has_been_shown(duel):
    duel.bob(STORY)
    assert Paid not in duel.bob("yes") + duel.gm("!go")


def test_an_edit_replaces_it_and_starts_the_wait_again(duel):
    duel.bob(STORY)
    duel.wait(9 * MINUTE)
    assert kept(duel.edit(duel.last_post, "Bob shoots Jeff with his pistol.")) == "attack Jeff with Pistol"
    assert duel.wait(9 * MINUTE) == ""
    assert done(duel.wait(1 * MINUTE)) == ["Pistol"]


def test_a_plain_correction_is_rolled_in_its_place(duel):
    duel.bob(STORY)
    assert done(duel.bob("attack Jeff with Rifle") + duel.wait(10 * MINUTE)) == ["Rifle"]


def test_taking_it_back_leaves_the_turn_its_own_deadline(duel):
    deadline = duel.game.battles["1"].cut_off
    for take_back in (lambda: duel.edit(duel.last_post, ""), lambda: duel.bob("No, that's wrong.")):
        duel.bob(STORY)
        take_back()
        assert duel.wait(hours=1) == ""
        assert duel.game.battles["1"].cut_off == deadline


def test_a_reading_out_of_turn_gets_its_ten_minutes_too(duel):
    duel.jeff("Jeff slashes Bob with his sword.")
    assert Paid not in duel.bob("end turn")
    assert done(duel.wait(10 * MINUTE), "Jeff") == ["Sword"]


def test_story_never_skips_a_turn(duel):
    assert duel.bob("The rain kept falling on the yard.\n\nEnd turn.").one(TurnDoubted).questions == (NO_ACTION,)
    duel.wait(hours=1)
    assert duel.game.battles["1"].fight.actor.name == "Bob"


def test_a_turn_ends_half_an_hour_after_its_last_roll(duel):
    duel.bob("punch Jeff")
    duel.wait(20 * MINUTE)
    duel.bob("punch Jeff")
    assert duel.wait(29 * MINUTE) == ""
    assert called(duel.wait(1 * MINUTE)) == "Jeff"


@pytest.mark.parametrize(("manner", "weapon"), [("shoot", "Pistol"), ("slash", "Sword"), ("throw", "Sword")])
def test_the_manner_of_a_blow_chooses_a_weapon_that_suits(duel, manner, weapon):
    battle = duel.game.battles["1"]
    yard = duel.game.catalogue.idle_moderator(battle.book, battle.fight)
    assert yard.repertoire.armed(battle.fight.actor, Action("attack", "Jeff", manner=manner)).using == weapon


def test_a_reading_that_waits_bars_no_undo_and_goes_with_it(duel):
    duel.bob("attack Jeff", 20, 50)
    duel.bob(STORY)
    assert points(duel.gm("!undo")) == ("Bob", 10)
    assert (duel["Jeff"].hp, duel.wait(hours=1)) == (100, "")


@pytest.mark.parametrize(
    ("story", "action", "why"),
    [
        ("Bob unleashed Combust on Jeff.", "special Combust Jeff", (10, "XP")),
        ("Bob slashed at Jeff with his sword, then fled.", "flee", ("whole turn",)),
    ],
)
def test_a_reading_says_what_cannot_be_done_while_there_is_time_to_mend_it(duel, story, action, why):
    assert dropped(duel.bob(story), *why) == action
    assert duel["Jeff"].hp == 100


def test_so_does_a_post_out_of_turn(duel):
    duel.bob("end turn")
    assert dropped(duel.bob("special Combust on Jeff"), 10, "XP") == "special Combust Jeff"


def test_a_reading_does_not_warn_of_what_the_dice_decide(duel):
    duel.gm("!set Jeff HP 1")
    assert not duel.bob("Bob slashed Jeff with his sword, and then shot Jeff with his pistol.").one(TurnKept).hitches


@pytest.mark.parametrize("line", ["cast Heal on Bob", "special Combust on Jeff"])
def test_a_line_that_is_echoed_is_a_plain_order(duel, line):
    assert duel.bob(line).kinds == [Played]


def test_undoing_a_timed_roll_names_the_turn(duel):
    duel.bob("Bob swings his sword at Jeff.")
    assert Struck in duel.wait(hours=0.2)
    duel.wait(hours=1)
    assert duel.gm("!undo").all(Undone)[-1].change.what == "Bob's turn in round 1 of battle 1"
