"""What a player reads when a night has been fought."""

import pytest

from daemon.sending.outbox import posts
from engine.anime_wars.combat.events import Acted, Afflicted, Ended, FeatSpent, Fell, Harm, RoundBegan, Said, Struck
from engine.anime_wars.orders import Action
from templates.layout import phrase
from templates.markup import render, split
from templates.wording import chance
from tests.table import Table

HERO = {"bod": 3, "fig": 4, "min": 3, "ene": 3, "cha": 2, "mec": 1}


def blow(actor, target, dealt=None, means=""):
    harm = dealt and Harm("bod", 3, 0, False, 1, 0, dealt, 5)
    return Struck(actor, target, means, 7, 3, 9, bool(dealt), harm)


def story(*rounds):
    events = [event for number, fought in enumerate(rounds, 1) for event in (RoundBegan(number, []), *fought)]
    html = Table("anime-wars").wording.render("story", [*events, Ended(len(rounds), None, False, [])])
    return list(filter(None, render(html, "plain").splitlines()))


def party(*names, **fields):
    table = Table("anime-wars")
    for name in names:
        table.add(name, f"{name}'s player", **HERO | fields)
    return table


def test_a_run_of_misses_is_summed_up():
    misses = [blow("Mira", "Goblin"), blow("Mira", "Goblin"), blow("Goblin", "Mira")]
    assert story(misses, misses, misses, [blow("Mira", "Goblin", 2), blow("Mira", "Goblin", 3), misses[-1]]) == [
        "Rounds 1–3 Mira and Goblin keep missing.",
        "Round 4 Mira hits Goblin twice for 5. Goblin misses.",
    ]


def test_a_fall_has_a_line_of_its_own_just_after_its_blow():
    fought = [blow("Mira", "Orc", 2), blow("Orc", "Mira", 1), blow("Mira", "Orc", 20), Fell("Orc", "dead")]
    assert story([*fought, blow("Wolf", "Mira", 3)]) == [
        "Round 1 Orc hits Mira for 1. Mira hits Orc twice for 22.",
        "† Orc takes a mortal wound.",
        "Wolf hits Mira for 3.",
    ]


def test_a_miss_is_not_told_after_what_would_have_prevented_it():
    fought = [blow("Mira", "Witch"), Afflicted("Mira", "Sleep", "began"), blow("Wolf", "Tam")]
    assert story(fought) == ["Round 1 Mira and Wolf miss. Mira is asleep."]


def test_a_stance_that_is_kept_up_is_told_once():
    dodge, hit = Acted("Mira", Action("dodge")), blow("Orc", "Mira", 1)
    assert story([dodge, hit], [dodge, hit], [hit], [dodge, hit]) == [
        "Round 1 Mira dodges through round 2. Orc hits Mira for 1.",
        "Round 2 Orc hits Mira for 1.",
        "Round 3 Orc hits Mira for 1.",
        "Round 4 Mira dodges. Orc hits Mira for 1.",
    ]


def test_a_power_that_misses_is_named():
    assert story([blow("Mira", "Orc", None, "Fireball"), blow("Orc", "Mira")]) == [
        "Round 1 Mira's Fireball misses Orc. Orc misses."
    ]


def test_two_short_sentences_about_one_fighter_are_one():
    fought = [FeatSpent("Orc", "damage"), blow("Orc", "Mira", 8), blow("Orc Captain", "Tam", 2)]
    assert story(fought) == [
        "Round 1 Orc spends a Feat Point for double damage, and hits Mira for 8. Orc Captain hits Tam for 2."
    ]


def test_a_spare_attack_is_told_after_the_blow_that_freed_it():
    fought = [blow("Mira", "Orc", 9), blow("Mira", "Wolf", 2), blow("Wolf", "Mira", 1), Fell("Orc", "dead")]
    assert story(fought)[0] == "Round 1 Wolf hits Mira for 1. Mira hits Orc for 9, and hits Wolf for 2."


def test_the_rolls_name_only_the_rounds_that_had_any():
    def rolls(*events):
        return render(Table("anime-wars").wording.render("rolls", events), "plain")

    first, second, third = (RoundBegan(number, []) for number in (1, 2, 3))
    assert rolls(first, second, blow("Mira", "Orc"), third).splitlines()[::2] == ["Round 2"]
    assert rolls(first, second) == "No die was rolled."


def test_a_wreck_is_not_said_to_have_its_makes_hull():
    table = party("Mira")
    table.gm("!grant Jeep to Mira\n!hull Mira Jeep -30")
    said = table.post("Mira's player", "!vehicles")
    assert "Hull -30/18, a wreck" in said and "Hull 18" not in said


def test_a_power_speaks_in_its_own_words():
    hit = [Said("Black threads run from Orc to Mira."), blow("Mira", "Orc", 4, "Life Drain")]
    miss = [Said("The black threads find nothing."), blow("Mira", "Orc", None, "Life Drain")]
    assert story(hit, miss, [blow("Mira", "Orc", 6, "Fireball")]) == [
        "Round 1 Black threads run from Orc to Mira. Orc takes 4.",
        "Round 2 The black threads find nothing.",
        "Round 3 Mira's Fireball hits Orc for 6.",
    ]


@pytest.mark.parametrize(
    ("condition", "began", "ended"),
    [
        ("Charged", "Mira is Charged.", "Mira is no longer Charged."),
        ("Poison", "Mira is poisoned.", "Mira is no longer poisoned."),
        ("Demon Form", "Mira enters Demon Form.", "Mira leaves Demon Form."),
        ("Frostbite", "Frostbite takes hold of Mira.", "Mira's Frostbite ends."),
    ],
)
def test_a_condition_of_any_name_reads_as_a_sentence(condition, began, ended):
    for change, sentence in [("began", began), ("ended", ended)]:
        assert story([Afflicted("Mira", condition, change)]) == [f"Round 1 {sentence}"]


@pytest.mark.parametrize("foes", ["4 Goblins", "4 Skeletons", "2 Treants, Giant Spider and Witch", "4 Road Raiders"])
def test_four_a_side_fit_in_one_post_of_3000_bytes(foes, monkeypatch):
    table = party("Revan Shan", "Mei Ling", "Raven", "Tam Lin", level=8)
    table.gm(f"!battle Revan Shan, Mei Ling, Raven, Tam Lin vs {foes}")
    html = []
    monkeypatch.setattr("tests.table.render", lambda reply, dialect: html.append(reply) or render(reply, dialect))
    table.gm("!resolve")
    [(_, post)] = posts("\n\n".join(html), "spirit", 3000, "secret")
    assert "!record 1" in post


def test_the_rolls_stay_unless_they_would_cost_a_post():
    html = f'{"won " * 100}\n\n<details data-instead="See the record."><summary>Rolls</summary>{"d6 " * 100}</details>'
    [roomy], [tight] = split(html, "plain", 1000), split(html, "plain", 500)
    assert "d6" in roomy and "record" not in roomy
    assert "d6" not in tight and tight.endswith("See the record.")


def test_a_mortal_wound_is_told_under_the_outcome(monkeypatch):
    table = party("Mira", hp=1)
    table.force(monkeypatch, {"Dragon": [6] * 20})
    table.gm("!battle Mira vs Dragon")
    outcome, wound, *_ = table.gm("!resolve").partition("Battle 1, Crossroads: ")[2].splitlines()
    assert outcome.startswith("Dragon wins") and wound.startswith("† Mira has taken a mortal wound")


def test_the_sheet_and_the_battle_say_what_a_weakness_costs_others():
    table = party("Mira")
    table.add("Grom", "Bob", **HERO, weaknesses=["Abrasive", "Gullible", "Loner"])
    sheet = table.post("Bob", "!sheet")
    assert "allies have -2 Acc and Eva" in sheet and "10c on top of each price" in sheet and "Followers" not in sheet
    assert "Grom is hard to fight beside" in table.gm("!battle Mira and Grom vs Goblin")


def test_a_change_to_a_list_names_only_what_came_and_went():
    table = party("Mira", items=["Potion", "Ether"])
    assert "Items +Potion ×2\n" in table.gm("!grant 2 potions to Mira")
    assert "Items −Ether\n" in table.gm("!take Ether from Mira")


def test_a_history_leaves_out_the_nights_that_only_count_down():
    table = party("Mira", credits=50)
    table.post("Mira's player", "train Iaido")
    table.night(3)
    history = table.post("Mira's player", "!history")
    assert "Iaido" in history and "the night" not in history


def test_a_player_may_ask_who_is_awaited_and_a_secret_list_stays_secret():
    table = party("Mira", "Tam")
    table.gm("!battle Mira and Tam vs Goblin")
    table.post("Mira's player", "1-10: intimidate Goblin", private=True)
    table.post("Mira's player", "!whose turn is it?")
    assert "night 1 of 3. Waiting for Tam." in table.heard["1"] and "intimidate" not in table.heard["1"]
    assert "1-10: intimidate Goblin" in table.heard["Mira's player"]
    table.post("Tam's player", "1-10: dodge")
    assert "1-10: dodge" in table.post("Tam's player", "!turn")
    assert "dodge" not in table.post("A visitor", "!turn")


def test_a_player_may_ask_whose_turn_it_is():
    table = Table("battle-point")
    table.add("Marta", "Anna", items=["Sword"])
    table.add("Niko", "Boris", items=["Sword"])
    table.gm("!battle Marta vs Niko")
    table.post("Boris", "attack Marta with Sword")
    said = table.post("Boris", "!turn")
    assert "round 1, Marta's turn with 10 BP left." in said and "attack Marta with Sword" in said


@pytest.mark.parametrize(("share", "said"), [(1, "over 99%"), (0.9975, "over 99%"), (0.5, "50%"), (0, "under 1%")])
def test_odds_are_never_certain(share, said):
    assert chance(share) == said


def test_a_phrase_joins_its_lines_and_leaves_names_alone():
    assert phrase("Mira\n\nhits\n.hack\n, twice\n.\n") == "Mira hits .hack, twice."
