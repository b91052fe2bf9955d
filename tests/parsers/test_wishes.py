"""Outside a battle, a plain wish is carried out or answered with its line, and story is left alone."""

import pytest

from engine.shared.events import NotDone
from tests.table import Table


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Revan", "Alice", credits=150, items=["Shield"])
    table.add("Raven", "Bob")
    table.post("Bob", "challenge Revan")
    return table


@pytest.mark.parametrize(
    ("post", "answer"),
    [
        ("buying a katana please", "buys a Katana"),
        (
            "He shops.\n\n(OOC: Buying a Katana and a Potion please, and equipping the katana.)",
            "Potion for",
        ),
        ("OOC: sorry for the wait, buying a katana", "buys a Katana"),
        ("OOC: Revan buys a katana", "buys a Katana"),
        ("OOC: selling my shield", "sells a Shield"),
        ("OOC: heading to Neon City, thanks", "sets out for Neon City"),
        ("OOC: can I see my sheet?", "HP 8/8"),
        ("@nightgm !sheet", "HP 8/8"),
        ("Thanks! @nightgm sheet", "HP 8/8"),
        ("nightgm: buy a katana", "buys a Katana"),
        ("challenge accepted", "Raven against Revan"),
        ("You're on. I accept.", "Raven against Revan"),
        ('"You\'re on," Revan grins. (OOC: accepting the challenge)', "Raven against Revan"),
        ("No thanks. I decline.", "declines"),
        ("OOC: he buys a potion", "buys a Potion"),
        ("[buying a katana + equipping it]", "buys a Katana"),
        ("OOC - I'd like Revan to buy a katana if that's ok", "buys a Katana"),
        ("OOC: gonna sell his shield and then head back to Neon City", "sets out for Neon City"),
        ("((giving Raven 10 credits))", "offers 10c to Raven"),
        ("give Raven 10c", "offers 10c to Raven"),
        ("(( what can I buy here? ))", "For sale"),
        ("can i see my sheet @nightgm", "HP 8/8"),
        ("OOC: how much money do I have left?", "150c"),
        ("OOC: accepted, ty!", "Raven against Revan"),
        ("He peeled off one glove.\n\nRevan accepts Raven's challenge.", "Raven against Revan"),
        ('"Outside, then," he said. It is a duel. I accept!', "Raven against Revan"),
        ("OOC: I accept the challenge, let's go", "Raven against Revan"),
        (f"I accept your challenge, Raven! {'I have trained long and hard for this day. ' * 3}", "Raven against Revan"),
        ("((Revan spends 40c on a katana))", "buys a Katana"),
        ("OOC: offering Raven 5c", "offers 5c to Raven"),
        ("Perception check: !roll d20+3", "Roll 1"),
        ("@nightgm how do I buy things?", "!help"),
        ("OOC: sorry, Revan declines", "declines"),
        ("So how does shopping work? What can we buy here?", "For sale"),
        ("drive to Neon City", "sets out for Neon City"),
    ],
)
def test_a_plain_wish_is_carried_out(table, post, answer):
    assert answer in table.post("Alice", post)


@pytest.mark.parametrize(
    ("post", "line"),
    [
        ("OOC: Can I buy a katana?", "!buy a katana"),
        ("OOC: I'll take a katana from the shop", "!buy a katana"),
        ("OOC: buying a katana and a lightsaber", "!buy a katana and a lightsaber"),
        ("OOC: buying a katana for the road ahead", "!buy a katana"),
        ("OOC: buying a katana, but only if it is any good", "!buy a katana"),
        ("(OOC: Revan bought a katana.)", "!buy a katana"),
        ("(Revan drinks a potion)", "!use a potion"),
        ("Could I get a katana please?", "!buy a katana"),
        ("Sorry, exams. Away until March 20th.", "!away until March 20th"),
        ("It's my sister's wedding, so I'm away until the 12th, sorry all!", "!away until the 12th"),
        ("(OOC: yay level 2! I'll put my points in FIG and ENE)", "!level up FIG, ENE"),
        ("Purchases: Katana", "!purchase: Katana"),
        ("OOC: Revan is going to train Iaido this week", "!train Iaido"),
        ('He cracked his knuckles. "I accept."', "!accept"),
        ("OOC: I accept, if she pays for the drinks", "!accept"),
        ("OOC: two potions please", "!buy two potions"),
        ("ooc: lvl up! putting the points in BOD and FIG", "!level up BOD, FIG"),
        ("OOC: heads up, I'm on holiday until the 20th so won't be posting", "!away until the 20th"),
        ("Sorry all, away until 12 May, exams!", "!away until 12 May"),
    ],
)
def test_a_less_plain_one_is_answered_with_its_line(table, post, line):
    assert f"Post {line}\n" in table.post("Alice", post)
    assert table["Revan"].credits == 150


@pytest.mark.parametrize("post", ["I'll take a katana please\n\nbuy katana", '"Oh, you\'re ON."\n\naccept'])
def test_a_command_that_is_given_is_not_also_offered(table, post):
    assert NotDone not in table.post("Alice", post)


@pytest.mark.parametrize("post", ["whose turn is it?", "who are we still waiting on?", "did my list go through?"])
def test_a_short_question_needs_no_brackets(table, post):
    table.post("Alice", "accept")
    assert "Waiting for Raven and Revan" in table.post("Alice", post)
    assert not table.post("Alice", f'Revan yawns. "{post}"')


def test_a_private_message_needs_no_brackets(table):
    assert "buys a Katana" in table.post("Alice", "hi, Revan is buying a katana, thanks", private=True)


@pytest.mark.parametrize(
    "post",
    [
        "OOC: buying a house this week so I'll be slow",
        "OOC: should I buy a katana?",
        "OOC: not buying a katana yet",
        "OOC: Raven buys a katana",
        "@Raven buy a katana",
        "OOC: Raven, buy a katana",
        "OOC: Raven is selling her shield and buying a katana",
        "OOC: once I have the money, I'll buy a katana",
        "OOC: I have a katana",
        "OOC: I like the katana",
        "OOC: I used a potion last time and it was rubbish",
        "OOC: sorry, I was away for a week",
        "I do not accept.",
        "No deal.",
        "Revan accepted the mug with a nod. You're on the wrong road, the old man had told him.",
        "OOC: taking 10 on the Mind check",
        "Revan buys a katana.",
        "He bows. I accept that I was wrong.",
        "Revan guards the gate all night, bored out of his mind.",
        "Revan dodges Raven's fist and flees down the street, laughing.",
        "Revan swings at Raven, dodges, and attacks him again.",
        "They stood close.\nHead to head\nNeither moved.",
        "Walk to the door",
        "Sail to victory",
        "Walk on",
        "Go Raven",
    ],
)
def test_story_and_chat_get_no_answer(table, post):
    assert table.post("Alice", post) == ""


@pytest.mark.parametrize("post", ['"I accept," he said of the apology.', "Challenge accepted!", "You're on."])
def test_an_answer_to_no_offer_is_story(table, post):
    assert table.post("Bob", post) == ""


def test_a_fighter_can_ask_who_is_awaited(table):
    table.post("Alice", "accept")
    assert table.post("Alice", "OOC: who are we waiting for?") == table.post("Alice", "!turn") != ""


def test_a_first_name_is_a_known_name(table):
    table.add("Dregg Malone", "Carol")
    assert "offers 5c to Dregg Malone" in table.post("Alice", "OOC: he gives Dregg 5 credits")
    assert "fight to the death" in table.post("Alice", "OOC: he challenges Dregg to a duel to the death")
