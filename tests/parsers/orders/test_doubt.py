"""What the reader does when the tagger is torn, or has passed over a line."""

import pytest

from engine.anime_wars.orders import Action
from parsers.orders import lists
from parsers.orders.lists import prose
from training.marked import Post
from training.scopes import REVAN, described


@pytest.fixture
def torn(monkeypatch):
    """Reads a post for which the tagger gives these markings, the likeliest first."""

    def read(player, *markings):
        posts = [Post(marking, "", "lists", described(player)) for marking in markings]
        monkeypatch.setattr(prose, "taggings", lambda tokens, _: [(tokens[-1], each.tagged()[1]) for each in posts])
        return posts[0].game.read(posts[0].text, posts[0].scope)

    return read


def test_two_readings_are_a_question_and_what_they_share_stands(torn):
    reading = torn(
        "revan", "{round 1}: {block}\n{round 2}: {dodge duck}", "{round 1}: {block}\n{round 2}: {block duck}"
    )
    [question] = reading.questions
    assert reading.order.rounds == {1: Action("block")}
    assert (question.line, question.options, question.rounds) == ("2: duck", ("2: dodge", "2: block"), (2,))


@pytest.mark.parametrize(
    ("marking", "line"),
    [("{round 1} {block}\n2 juggle\n{round 3} {dodge}", "2 juggle"), ("- {block}\n- juggle\n- {dodge}", "- juggle")],
)
def test_an_item_that_the_tagger_passed_over_is_asked_about(torn, marking, line):
    assert [question.line for question in torn("revan", marking).questions] == [line]


@pytest.mark.parametrize("more", ["I won't dodge the knight.", "Raven dodges in round 5.", "Does feint stack?"])
def test_what_is_plainly_no_order_is_let_pass(more):
    reading = lists.read(f"1-4: attack orc\n{more}", REVAN)
    assert (list(reading.order.rounds), reading.questions) == ([1, 2, 3, 4], ())


@pytest.mark.parametrize("post", ["Could my round 10 be a Fireball?", "Mind if I swap round 5 to a potion?"])
def test_a_polite_request_is_not_met_with_silence(post):
    assert lists.read(post, REVAN)


def test_a_round_that_the_tagger_passed_over_is_asked_about(torn):
    reading = torn("revan", "The Feat Point goes on the round 2 attack.\n{round 1}: {block}\n{round 2}: {attack}")
    assert list(reading.order.rounds) == [1, 2]
    assert [question.line for question in reading.questions] == ["The Feat Point goes on the round 2 attack."]


def test_a_list_that_is_all_vague_is_asked_about():
    assert lists.read("eh just hit whatever makes sense and defend some of the time", REVAN).questions
