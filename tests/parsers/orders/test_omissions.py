import pytest

from parsers.orders import anime_wars, battle_point
from tests.parsers.orders.casts import BOB, REVAN


@pytest.mark.parametrize(
    "more",
    [
        "Only in round 5 do I dodge.",
        "A potion would be good for round 5.",
        "Next comes a feint on the knight.",
        "We spare them afterwards.",
        "After: loot, then Revan teleports to Tatooine",
    ],
)
def test_what_a_list_lacks_is_asked_about_and_the_rest_stands(more):
    reading = anime_wars.read(f"1-4: attack orc\n{more}", REVAN)
    assert list(reading.order.rounds) == [1, 2, 3, 4]
    assert [question.line for question in reading.questions] == [more]


@pytest.mark.parametrize("more", ["The prisoner gets a kick.", "Niko gets a Heal.", "Then he kicked the prisoner."])
def test_what_a_turn_lacks_holds_it_back(more):
    assert battle_point.read(f"Bob punches Jeff. {more}", BOB).order is None


@pytest.mark.parametrize("more", ["I won't dodge the knight.", "Raven dodges in round 5.", "Does feint stack?"])
def test_what_is_plainly_no_order_is_let_pass(more):
    assert not anime_wars.read(f"1-4: attack orc\n{more}", REVAN).questions


@pytest.mark.parametrize("post", ["Could my round 10 be a Fireball?", "Mind if I swap round 5 to a potion?"])
def test_a_polite_request_is_not_met_with_silence(post):
    assert anime_wars.read(post, REVAN).questions
