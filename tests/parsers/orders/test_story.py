"""Lists that are told as story, story beside a list, and conditions in a player's own words."""

import pytest
from msgspec.structs import replace

from parsers.orders.lists import read
from training.marked import Post
from training.scopes import REVAN

SCOPE = replace(REVAN, conditions=("Poison", "Sleep"))


def reading_of(post):
    return Post(post, "", "lists", SCOPE).label_of(read(post, SCOPE))


@pytest.mark.parametrize(
    ("post", "label"),
    [
        (
            "The mill was already burning when Revan reached it.\n\nHe went straight for the Orc Captain and attacked"
            " him for the first four rounds. After that he blocked twice to get his wind back, and spent the rest of"
            " the fight cutting at the Dark Knight.",
            "1-4 attack Orc Captain; 5-6 block; 7-10 attack Dark Knight",
        ),
        (
            "She feinted at the first goblin, then slashed at him for three rounds. After that she turned on Goblin 2"
            " and hacked at it for the rest of the fight.",
            "1 feint Goblin 1; 2-4 attack Goblin 1; 5-10 attack Goblin 2",
        ),
        ("Dust hung in the air. Revan spat, and swung his katana at the Orc Captain's neck.", "1 attack Orc Captain"),
        ("After paying the smith Revan makes his way back to the Blue Boar.", "none"),
        ("Revan moves away from the tent, over to Tobin.", "none"),
    ],
)
def test_a_first_list_may_be_told_as_story(post, label):
    assert reading_of(post) == label


@pytest.mark.parametrize(
    "story",
    [
        "I slash at the first goblin, dodge its friend's knife, and slash again.",
        "Revan swung at the Dark Knight, and blocked the answer.",
        "Two things:\n1. Sorry for the wait\n2. My bio has a typo",
    ],
)
def test_story_beside_a_list_does_not_compete_with_it(story):
    assert reading_of(f"{story}\n\nOrders:\n1. Dodge\n2. Attack the orc") == "1 dodge; 2 attack Orc Captain"


@pytest.mark.parametrize(
    ("post", "condition"),
    [
        ("If I'm poisoned or below 5 HP, flee", "I have Poison or below 5 HP: flee"),
        ("flee if Raven is down or my HP is under 3", "Raven is down or my HP is below 3: flee"),
        ("if my hull is below 15, dodge", "my Hull is below 15: dodge"),
        ("if hp<5 and I have a potion: use potion", "HP is below 5 and I have Potion: use Potion"),
        ("If my HP is below 6, use a Potion, but only once", "once hp<6: use Potion"),
        ("if hp<5 or it starts raining, flee", None),
        ("if I'm poisoned or scared, flee", None),
    ],
)
def test_all_of_a_test_is_kept_or_it_is_asked_about(post, condition):
    assert reading_of(f"1-10: block\n{post}") == (f"1-10 block; {condition}" if condition else "ask")


@pytest.mark.parametrize("words", ["the weakest", "the weakest enemy", "whoever is weakest", "the most wounded one"])
def test_the_weakest_is_a_target(words):
    assert reading_of(f"Attack {words} every round") == "1-10 attack the weakest"


@pytest.mark.parametrize(
    "post",
    [
        "1: block",
        "1-3, 5: attack Goblin 1 with Katana +fp:damage; after: loot",
        "2: cast Fireball on the strongest\nIf I have Poison or HP is below 5, once: use Potion",
    ],
)
def test_the_lines_that_the_bot_prints_are_plain(post):
    assert read(post, SCOPE).plain
    assert not read(f"Right then.\n{post}", SCOPE).plain


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("opened up with the laser pistol", "attack"),
        ("open up with a feint on Orc Captain", "feint"),
        ("open up with my Fireball on Orc Captain", "cast"),
    ],
)
def test_to_open_up_with_a_gun_is_to_fire_it(words, action):
    assert read(f"1-3: {words}\n4-10: dodge", SCOPE).order.rounds[1].verb == action


def test_a_told_list_with_a_doubt_in_it_is_not_met_with_silence():
    post = "Revan grins.\nHe charges at the orc and keeps hitting it until it stops moving, then goes for the goblins."
    reading = read(post, SCOPE)
    assert (reading.order.rounds[1].target, len(reading.questions)) == ("Orc Captain", 1)


def test_help_for_anyone_who_is_down_is_offered_for_each_ally():
    scope = replace(SCOPE, skills=("Heal",), healing=("Heal",))
    [question] = read("1-10 attack orc\nIf anyone is down, heal them", scope).questions
    assert question.options == ("if Raven down: cast Heal Raven", "if Kira Yamato down: cast Heal Kira Yamato")


def test_a_weapon_that_stands_for_the_verb_is_kept():
    assert read("1: laser pistol at the orc\n2: dodge", SCOPE).order.rounds[1].using == ("Laser Pistol",)
