import pytest
from msgspec.structs import replace

from engine.turns.orders import Action
from parsers.orders.turns import labelled, read
from training.scopes import AWKWARD, BOB


def test_a_doubt_holds_back_the_turn_and_offers_it_whole():
    reading = read("Bob attacks twice with his sword, then defends.", BOB)
    assert reading.order is None
    assert reading.questions[0].options == (
        "attack Jeff with Sword, attack Jeff with Sword, defend",
        "attack Escaped Prisoner with Sword, attack Escaped Prisoner with Sword, defend",
    )


@pytest.mark.parametrize("reply", ["the prisoner", "the second one", "Escaped Prisoner, sorry"])
def test_a_short_answer_gives_the_whole_turn(reply):
    asked = read("Bob kicks, then defends.", BOB).questions
    reading = read(reply, replace(BOB, asked=asked))
    assert reading.order == (Action("kick", "Escaped Prisoner"), Action("defend"))
    assert reading.answered == asked


def test_an_attack_on_nobody_takes_the_only_enemy_standing():
    assert read("Bob attacks.", replace(BOB, fallen=("Jeff",))).order == (Action("attack", "Escaped Prisoner"),)


@pytest.mark.parametrize("post", ["Bob tries to talk Jeff down.", "Bob tackles Jeff.", "I set a trap for the prisoner"])
def test_a_move_that_the_rules_lack_goes_to_the_gm(post):
    assert read(post, BOB).questions[0].for_gm


@pytest.mark.parametrize(
    ("post", "turn"),
    [
        ("Will turns and runs away.", ["flee"]),
        ("I surrender.", ["yield"]),
        ("Will gulps down a Hi-Potion.", ["use Hi-Potion"]),
        ("Will uses the first aid kit on Dan.", ["use First Aid Kit Dan"]),
        ("Will makes his Last Stand!", ["special Last Stand"]),
        (
            "Will unleashes Double Strike on the orc and the elemental.",
            ["special Double Strike Orc and Fire Elemental"],
        ),
        ("Will empties his AK-47 into the man in black.", ["attack The Man in Black with AK-47"]),
    ],
)
def test_other_casts_and_rarer_actions(post, turn):
    assert labelled(read(post, AWKWARD), AWKWARD) == turn


def test_a_long_story_is_read_and_a_flood_of_marks_is_refused():
    assert labelled(read("The rain falls, and falls. " * 1000 + "Bob defends.", BOB), BOB) == ["defend"]
    assert "too long" in read("x. " * 6000 + "Bob defends.", BOB).questions[0].problem


@pytest.mark.parametrize(
    ("post", "turn"),
    [
        ("bob shoots guard n defends", ["attack Prison Guard", "defend"]),
        ("bob pistol guard x2", ["attack Prison Guard with Pistol"] * 2),
        ("kick jeff then guard", ["kick Jeff", "defend"]),
        ("Bob draws his pistol and guards Niko.", ["protect Niko"]),
    ],
)
def test_a_terse_post_may_make_a_name_of_a_verb_or_a_verb_of_a_weapon(post, turn):
    scope = replace(BOB, enemies=("Jeff", "Prison Guard"))
    assert labelled(read(post, scope), scope) == turn


def test_an_answer_that_fits_no_option_is_asked_again():
    scope = replace(BOB, asked=read("Bob shoots.", BOB).questions)
    assert read("Apologies. Jeff, at long range.", scope).questions == scope.asked
    assert read("yes", scope).questions == scope.asked
    assert read("Sorry, I was away all week!", scope) is None


@pytest.mark.parametrize("post", ["k done", "thats it from me"])
def test_a_word_or_two_may_end_the_turn(post):
    assert read(post, BOB).order == (Action("end"),)


@pytest.mark.parametrize(
    ("post", "turn"),
    [
        ("Bob attacks Jeff and defends. End turn.\n\nEdit: typo", ["attack Jeff", "defend", "end"]),
        ("HAYMAKER on jeff!!! then end", ["special Haymaker Jeff", "end"]),
        ("bob clubs jeff", ["attack Jeff with Club"]),
        ("Bob uses a medkit and heals himself, then kicks Jeff.", ["use Medkit Bob", "kick Jeff"]),
    ],
)
def test_words_that_could_be_taken_for_another_move(post, turn):
    scope = replace(
        BOB, weapons=("Pistol", "Club"), items=("Medkit",), specials=("Haymaker",), healing=("Heal", "Medkit")
    )
    assert labelled(read(post, scope), scope) == turn


def test_a_weapon_whose_name_has_no_letters_does_not_hinder_an_attack():
    assert read("Bob attacks Jeff.", replace(BOB, weapons=("???",))).order == (Action("attack", "Jeff"),)


def test_an_enemy_whose_name_has_no_letters_does_not_hinder_a_number():
    scope = replace(BOB, enemies=("???", "Goblin 1", "Goblin 2"))
    assert read("Bob kicks the second one.", scope).order == (Action("kick", "Goblin 2"),)


def test_an_unnamed_friend_who_is_dragged_out_is_the_one_who_is_down():
    scope = replace(BOB, allies=("Niko", "Ilya"), fallen=("Ilya",))
    assert read("Bob grabs the chaplain by the collar and drags him out.", scope).order == (Action("drag", "Ilya"),)


def test_what_was_meant_mends_an_announced_turn_and_is_no_new_one():
    post = "Hang on, I meant to shoot the prisoner! Sorry, I wrote the wrong one."
    assert read(post, BOB).order is None
    assert read(post, replace(BOB, announced=(Action("attack", "Jeff"),))).order[0].target == "Escaped Prisoner"
