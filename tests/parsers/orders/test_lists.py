import pytest
from msgspec.structs import replace

from engine.anime_wars.orders import Action, After
from parsers.orders.lists import read
from training.marked import Post
from training.scopes import AWKWARD, REVAN

BLOCK = Action("block")


def answer(post, reply):
    return read(reply, replace(REVAN, asked=read(post, REVAN).questions))


def test_only_the_doubtful_line_is_asked_about():
    reading = read("1: block\n2-4: attack the goblin\n5: block", REVAN)
    [question] = reading.questions
    assert reading.order.rounds == {1: BLOCK, 5: BLOCK}
    assert (question.line, question.rounds) == ("2-4: attack the goblin", (2, 3, 4))
    assert question.options == ("2-4: attack Goblin 1", "2-4: attack Goblin 2")


@pytest.mark.parametrize("reply", ["Goblin 2", "the second one", "2", "oops, the second goblin", "1: attack Goblin 2"])
def test_a_short_answer_settles_a_question(reply):
    reading = answer("1: attack the goblin\n2: block", reply)
    assert reading.order.rounds == {1: Action("attack", "Goblin 2")}
    assert reading.order.patch
    assert [question.rounds for question in reading.answered] == [(1,)]


@pytest.mark.parametrize("reply", ["yes", "which is Goblin 2?", "not Goblin 2", "Goblin 2 is ugly", "the seventh one"])
def test_chat_settles_nothing(reply):
    assert answer("1: attack the goblin", reply) is None


def test_yes_takes_the_only_line_offered():
    assert answer("1: block a few times", "yes please").order.rounds == {1: BLOCK}


def test_an_answer_settles_only_the_question_that_it_fits():
    reading = answer("1: attack the goblin\n2: aid Raven", "evasion")
    assert reading.order.rounds == {2: Action("aid", "Raven", bonus="eva")}
    assert len(reading.answered) == 1


def test_a_condition_is_settled_by_a_short_answer_too():
    reading = answer("1-10: block\nif hp<5 attack the goblin", "goblin 1")
    assert [str(each) for each in reading.order.conditions] == ["hp<5: attack Goblin 1"]
    assert reading.order.patch


def test_a_whole_new_list_replaces_the_one_that_was_asked_about():
    assert not answer("1: attack the goblin", "1-10: block").order.patch


def test_an_aid_without_its_bonus_is_kept_and_asked_about():
    reading = read("1: aid Raven", REVAN)
    assert reading.order.rounds == {1: Action("aid", "Raven")}
    assert reading.questions[0].options == ("1: aid Raven acc", "1: aid Raven eva")


@pytest.mark.parametrize(
    "move", ["surrender", "talk the orc down", "set a trap", "ambush the knight", "i throw sand in the orcs eyes"]
)
def test_a_move_that_the_rules_lack_goes_to_the_gm(move):
    [question] = read(f"1: block\n2: {move}", REVAN).questions
    assert question.for_gm
    assert question.rounds == (2,)


def test_an_attack_on_an_ally_is_a_question():
    assert read("1: attack Raven", REVAN).questions[0].problem == "Raven is on your side"


@pytest.mark.parametrize(
    ("post", "patch"),
    [
        ("1: block\n2: dodge\n3: attack", False),
        ("1-10: block", False),
        ("New list: 1-3 block", False),
        ("1: dodge", True),
        ("1-5: attack Goblin 1", True),
        ("1: block\n2: block\n3: block\nEDIT: make round 2 a dodge", False),
        ("Changed my mind. 1-10: block", False),
        ("Ignore my earlier list.\n1-3: block", False),
        ("4: dodge", True),
        ("Change round 1 to block", True),
        ("1: block, everything else stays", True),
        ("after: loot", True),
    ],
)
def test_whether_a_post_amends_the_list_before(post, patch):
    assert read(post, REVAN).order.patch is patch


def test_rounds_past_the_tenth_are_dropped_with_a_note():
    order = read("block x8, dodge x4", REVAN).order
    assert (len(order.rounds), order.overflow) == (10, True)
    assert not read("block, dodge, attack, repeat", REVAN).order.overflow


def test_a_list_whose_numbers_the_forum_hides_is_asked_about():
    post = "?. block\n?. attack orc"
    assert read(post, REVAN).questions[0].options == ("1: block; 2: attack orc",)
    assert answer(post, "yes").order.rounds == {1: BLOCK, 2: Action("attack", "Orc Captain")}


def test_hidden_numbers_do_not_matter_to_ten_items_or_to_named_rounds():
    assert len(read("?. block\n" * 10, REVAN).order.rounds) == 10
    assert read("?. round 1: block\n?. round 4: block", REVAN).order.rounds == {1: BLOCK, 4: BLOCK}
    assert read("1: dodge\n?. block", REVAN).questions[0].line == "?. block"


@pytest.mark.parametrize("rest", ["4 do the thing we talked about", "When Kira needs it: flee", "Orc first (4-5)."])
def test_what_looks_like_an_order_and_is_left_over_is_asked_about(rest):
    reading = read(f"1-3: block\n{rest}", REVAN)
    assert list(reading.order.rounds) == [1, 2, 3]
    assert [question.line for question in reading.questions] == [rest]


@pytest.mark.parametrize("flood", ["attack " * 600, "1\n" * 5000])
def test_far_more_than_a_list_can_hold_is_a_question(flood):
    assert "too long" in read(flood, REVAN).questions[0].problem


def test_a_name_that_fits_several_means_the_one_still_standing():
    assert read("1: attack the goblin", replace(REVAN, fallen=("Goblin 1",))).order.rounds[1].target == "Goblin 2"


def test_the_gm_can_add_aliases_and_words():
    scope = replace(REVAN, aliases={"Tin Man": "Dark Knight"}, words={"yeet": "attack", "go turtle": "block"})
    assert read("1: Revan yeets the tin man\n2: go turtle", scope).order.rounds == {
        1: Action("attack", "Dark Knight"),
        2: BLOCK,
    }


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("slash the orc with my sword", Action("attack", "Orc", ("Sword",))),
        ("attack the orc captian with both weapons", Action("attack", "Orc Captain", style="two weapons")),
        ("hit the guard bare-handed", Action("attack", "Guard", style="unarmed")),
        ("guard Dan", Action("guard", "Dan")),
        ("heal Danile", Action("cast", "Daniel", ("Heal",))),
        ("give zoe a hi-potion", Action("use", "Zoë D’Arc", ("Hi-Potion",))),
        ("cast Fire on the elemental, 2 casts", Action("cast", "Fire Elemental", ("Fire",), casts=2)),
        ("climb into the gundam", Action("board", using=("Strike Gundam",))),
        ("ram unit 1", Action("ram", "Unit 01")),
    ],
)
def test_other_casts_and_rarer_actions(line, action):
    assert read(f"1: {line}", AWKWARD).order.rounds == {1: action}


def test_a_known_place_is_given_its_own_spelling():
    assert read("after the battle, head to the gaurd tower", AWKWARD).order.after == (After("move", "Guard Tower"),)


@pytest.mark.parametrize("words", ["get out of the tank", "I go out from tank", "exit the tank", "jump out of my tank"])
def test_leaving_a_vehicle_is_no_flight(words):
    assert read(f"1: {words}", AWKWARD).order.rounds[1].verb == "disembark"


def test_a_punch_is_unarmed():
    assert read("1: punch orc", REVAN).order.rounds == {1: Action("attack", "Orc Captain", style="unarmed")}


def test_a_feat_point_is_spent_only_in_its_own_round():
    reading = read("4-10: attack goblin 2 w/ FP on round 4", REVAN)
    assert list(reading.order.rounds) == [5, 6, 7, 8, 9, 10]
    assert reading.questions[0].options[0] == "4: attack Goblin 2 +fp:damage"


def test_a_feat_point_may_be_for_the_first_of_several_rounds():
    order = read("smash goblin 2 every round, use my feat point on the first one for double dmg", REVAN).order
    assert [action.feat for action in order.plan()] == ["damage", *[None] * 9]


def test_the_ugly_one_is_not_number_one():
    assert read("ROUND 1-10 ATTACK THE UGLY ONE", REVAN).order is None


def test_taking_the_money_is_looting():
    assert read("After fight: take the moneys", REVAN).order.after == (After("loot"),)


def test_one_enemy_cannot_be_both_killed_and_spared():
    reading = read("after: loot, kill the orc, spare the orc", REVAN)
    assert reading.order.after == (After("loot"),)
    assert reading.questions[0].options == ("after: kill", "after: spare")


def test_a_thrown_item_with_an_unknown_target_is_offered_against_enemies():
    options = (
        Post("{round 1}: {use smoke bomb} on the {target skellies}", "ask", "lists", AWKWARD)
        .as_marked()
        .questions[0]
        .options
    )
    assert options[0] == "1: use Smoke Bomb Guard"


def test_a_test_told_in_two_words_is_one_condition():
    post = Post(
        "{round 1}: {dodge}\n{repeat etc}\nWhen {who Raven} is {down fall} {down} I {guard} {target her}",
        "",
        "lists",
        REVAN,
    )
    assert [str(each) for each in post.as_marked().order.conditions] == ["Raven down: guard Raven"]


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("Shoot the laser pistol", Action("attack", using=("Laser Pistol",))),
        ("fire my laser pistol", Action("attack", using=("Laser Pistol",))),
        ("shoot laser pistol", Action("attack", using=("Laser Pistol",))),
        ("swing the katana", Action("attack", using=("Katana",))),
        ("draw the laser pistol", Action("equip", using=("Laser Pistol",))),
    ],
)
def test_a_weapon_that_is_shot_or_swung_is_attacked_with(line, action):
    reading = read(f"1: block\n2: {line}\n3: block", REVAN)
    assert (reading.order.rounds, reading.questions) == ({1: BLOCK, 2: action, 3: BLOCK}, ())
