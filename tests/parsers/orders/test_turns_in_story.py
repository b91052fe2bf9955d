"""Turns as real players tell them: in any tense, among story, and beside the dice of other games."""

import pytest
from msgspec.structs import replace

from engine.orders import Scope
from engine.turns.orders import Action
from parsers.orders.turns import labelled, read
from training.scopes import BOB, MARA

DUEL = replace(BOB, enemies=("Jeff",))
SMOKE = "The last blow had left his ears ringing, and the yard was so full of smoke that he could hardly see the gate. "


def turn(post, scope=BOB):
    return labelled(read(post, scope), scope)


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("I shot Jeff twice.", ["attack Jeff"] * 2),
        ("Bob stepped over the bench and swung his sword at Jeff's knees.", ["attack Jeff with Sword"]),
        ('"Down!" Bob yelled, and brought the sword down on Jeff.\nEnd turn.', ["attack Jeff with Sword", "end"]),
        ("Bob growled and drove the sword at Jeff's ribs.\nEnd turn", ["attack Jeff with Sword", "end"]),
        (
            "Jeff's bullet had gone through his sleeve, and Bob did not mean to give him another go. He rolled behind "
            'the trough, thinking of his mother. "Niko, shoot the prisoner!" Then he found Jeff in the sights of his '
            "rifle and squeezed the trigger.\nTag Niko\nSent from my phone",
            ["attack Jeff with Rifle"],
        ),
    ],
)
def test_a_move_is_found_in_any_tense_among_reactions_speech_and_footers(post, order):
    assert turn(post) == order


@pytest.mark.parametrize(
    "mechanics",
    [
        "((Move: behind the crate\nSwift: draw sword\nStandard: Pistol +4 (2d6+1) at Jeff))",
        "OCC: +4 to hit with the pistol, 2d6+1 damage",
        "Attack Roll (pistol)\n17 <- [13] 1d20 + 4\nDamage Roll\n8 <- [3, 4] 2d6 + 1",
    ],
)
def test_a_blow_that_is_told_again_with_dice_is_one_blow(mechanics):
    assert turn(f"Bob ducks low, takes aim at Jeff and fires.\n{mechanics}") == ["attack Jeff with Pistol"]


def test_an_enemy_who_is_the_object_of_one_verb_is_not_taken_for_the_doer_of_the_next():
    post = (
        "The rain had not let up since noon. Bob wiped it from his eyes and watched the yard fill slowly with water. "
        "Somebody laughed. So he stepped back, found the prisoner in his sights and squeezed the trigger."
    )
    assert turn(post) == ["attack Escaped Prisoner"]


@pytest.mark.parametrize("ending", ["(end turn)", "((that's my turn))", "[End of turn]"])
def test_a_post_that_calls_itself_a_turn_never_gets_silence(ending):
    story = "The old soldier lets the moment hang, then makes the hallway very loud indeed."
    assert turn(story) == "none"
    assert turn(f"{story} {ending}") != "none"


def test_a_summary_settles_what_the_story_means():
    post = "Bob lashes out at the prisoner with everything he has.\n(OOC: kick Jeff)"
    assert turn(post) == ["kick Jeff"]


@pytest.mark.parametrize(
    "post",
    [
        "Bob finishes cleaning his rifle and passes it to Jeff, throwing a look at the door.",
        "Bob squats by the tracks.\n((Survival +5))\n12 <- [7] 1d20 + 5",
        "OOC: busy today, I'll attack Jeff tomorrow",
    ],
)
def test_story_is_left_alone(post):
    assert read(post, BOB) is None


@pytest.mark.parametrize(
    "post", ["Bob keeps the pistol on Jeff and waits for an answer.", "Bob aims his pistol at Jeff."]
)
def test_a_wind_up_alone_is_only_offered_as_a_line(post):
    reading = read(post, BOB)
    assert (reading.order, reading.questions[0].options) == (None, ("attack Jeff with Pistol",))


def test_a_faint_move_is_offered_only_while_the_table_waits_for_it():
    post = f"{SMOKE * 2}\nThen he swung."
    assert read(post, DUEL) is None
    assert read(post, replace(DUEL, awaited=True)).questions[0].options == ("attack Jeff",)


def test_an_unsaid_target_is_the_one_last_fought():
    assert turn("Bob fires again.") == "ask"
    assert turn("Bob fires again.", replace(BOB, last_target="Escaped Prisoner")) == ["attack Escaped Prisoner"]


def test_the_nearest_is_whoever_last_struck_or_else_the_first():
    assert turn("Mara shoots the nearest thug.", MARA) == ["attack Thug 1"]
    assert turn("Mara shoots the nearest thug.", replace(MARA, last_attacker="Thug 2")) == ["attack Thug 2"]


def test_a_story_may_call_the_only_enemy_anything_but_a_bare_order_may_not():
    assert turn("Bob spits out a tooth and slashes at the brute.", DUEL) == ["attack Jeff"]
    assert read("attack the wizard", DUEL).questions[0].options == ("attack Jeff",)


def test_shooting_is_noted_but_names_no_weapon():
    assert read("Bob shoots Jeff.", BOB).order == (Action("attack", "Jeff", manner="shoot"),)


@pytest.mark.parametrize(
    ("post", "is_plain"),
    [
        ("attack Jeff with Sword", True),
        ("I attack the prisoner with my sword x2, then defend. End turn.", True),
        ("Bob has had enough of this.\n(attack Jeff with Sword)", True),
        ("Bob slashes Jeff.", False),
        ("Bob shrugs and looks at the sky.\nEnd turn", False),
    ],
)
def test_only_an_order_in_the_exact_grammar_is_plain(post, is_plain):
    assert read(post, BOB).plain == is_plain


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("no, I meant the prisoner", ["attack Escaped Prisoner with Sword", "defend"]),
        ("The other one, not Jeff", ["attack Escaped Prisoner with Sword", "defend"]),
        ("with the pistol please", ["attack Jeff with Pistol", "defend"]),
        ("No wait, Bob kicks him", ["kick Jeff"]),
        ("Bob glares at the prisoner.", "none"),
    ],
)
def test_a_few_words_mend_an_announced_turn(post, order):
    announced = (Action("attack", "Jeff", "Sword"), Action("defend"))
    assert turn(post, replace(BOB, announced=announced)) == order


def test_a_correction_passes_over_the_name_that_it_denies():
    scope = replace(MARA, announced=(Action("attack", "Vera Cole"),))
    assert turn("oops sorry, I meant the second thug, not the guard", scope) == ["attack Thug 2"]


RAID = Scope(
    me="Wolf",
    enemies=("Bear",),
    actions={"Strike": "attack", "Haymaker": "attack", "trip": "attack", "Second Wind": "defend", "end": "end"},
    words={"clobber": "Haymaker"},
)


@pytest.mark.parametrize(
    ("post", "order"),
    [
        ("haymaker Bear", ["Haymaker Bear"]),
        ("Wolf wound up and threw a Haymaker at Bear's jaw.", ["Haymaker Bear"]),
        (
            "It had been a long night, and the rain had got into everything that Wolf owned. He spat "
            "and thought about the bed that was waiting for him. Then he stepped in and swung a Haymaker at Bear.",
            ["Haymaker Bear"],
        ),
        ("Wolf ducked low and tripped him.", ["trip Bear"]),
        ("Wolf clobbers Bear.", ["Haymaker Bear"]),
        ("Wolf kicks Bear in the shin.", ["Strike Bear"]),
        ("Wolf fell back, gasping, and used a second wind.", ["Second Wind"]),
        ("Panting, Wolf uses Second Wind.", ["Second Wind"]),
    ],
)
def test_a_games_own_actions_need_no_refit(post, order):
    assert turn(post, RAID) == order


def test_where_only_powers_do_harm_an_attack_is_the_fighters_one_harmful_power():
    scope = Scope(me="Moss", enemies=("Cinder",), skills=("Mend", "Sap"), healing=("Mend",), actions={"cast": "cast"})
    assert turn("Moss attacked Cinder with everything he had.", scope) == ["cast Sap Cinder"]


def test_a_plain_last_line_settles_a_doubt_about_the_story_above_it():
    assert turn("Bob aims his pistol at Jeff.\nattack Jeff with Pistol") == ["attack Jeff with Pistol"]


@pytest.mark.parametrize(
    ("told", "order"),
    [
        ("Bob hated himself for it, but he turned and fled into the trees without once looking back.", ["flee"]),
        ("Bob takes to his heels, and does not stop until the sounds of the fight are far behind him.", ["flee"]),
        ("Bob knelt down by Niko, with Jeff's laugh in his ears, and cast Heal on the wound.", ["cast Heal Niko"]),
        ("Bob steps in close, takes a breath, and buries his fist in Jeff's gut.", ["punch Jeff"]),
        ("Bob kicks Jeff in the stomach.\n((Unarmed +4, 1d4+2))", ["kick Jeff"]),
        ("Bob thrusts both hands out at Jeff.\n((Combust +9, spending a hero point))", ["special Combust Jeff"]),
    ],
)
def test_rarer_moves_are_read_out_of_a_long_story(told, order):
    assert turn(SMOKE + told, DUEL) == order


@pytest.mark.parametrize(
    "told",
    [
        "Bob brings his rifle to bear.\n((Ready an action to shoot Jeff if he moves. Rifle +6, 2d8+2))",
        "Bob takes aim at Jeff.\nReady an action to attack when he is in range\nAttack with Pistol +5 (3d8 damage)",
        "Bob turns his rifle around and waits by the door, ready to club Jeff with it.",
        "Bob runs for cover with his pistol out.\nMove: draw pistol\nMove: run toward Jeff",
        "Bob swings the cart around to get at Jeff.\nPilot +9, spending a hero point for +1d6",
    ],
)
@pytest.mark.parametrize("awaited", [False, True])
def test_a_readied_action_or_a_dash_is_never_announced(told, awaited):
    assert turn(SMOKE + told, replace(DUEL, awaited=awaited)) in ("ask", "none")


def test_a_clear_action_that_the_reading_leaves_out_is_asked_about():
    reading = read("Having first softened Jeff up with a left hook, I let Combust make a candle of him.", BOB)
    assert reading.questions[0].options == ("punch Jeff, special Combust Jeff", "special Combust Jeff")


def test_a_pronoun_points_to_the_one_that_a_number_picked_out():
    assert turn("The second thug's torch swept over her. Mara lined up on him and fired.", MARA) == ["attack Thug 2"]


def test_a_sentence_may_be_wrapped_onto_the_next_line():
    post = "The yard was quiet now. He found the\nman in the sights of his rifle and squeezed the trigger."
    assert turn(post, DUEL) == ["attack Jeff with Rifle"]
