from hypothesis import given, settings
from hypothesis import strategies as st

from daemon.games import find_game
from engine.dice import SealedDice
from engine.ledger import document
from engine.records import dice_fault, replay_fault
from engine.turns.news import Played
from tests.table import Table

RULES = find_game("battle-point")
CATALOGUE = Table("battle-point").game.catalogue
ACTIONS = [
    *("attack Thug", "attack Assassin with Rifle", "kick Assassin", "defend", "end", "flee", "yield", "use Medkit"),
    *("cast Heal Bob", "cast Heal Niko", "cast Flash Assassin", "special Combust Assassin", "use Shockwave"),
    *("use Rally", "protect Niko", "protect Bob", "drag Niko", "drag Bob"),
]
RULINGS = [
    *("!scene -2 for fog", "!range far", "!range close", "!bonus Bob +1", "!set Niko HP 0", "!set Bob HP 7", "!hold"),
    *("!release", "!resolve", "!add Guard Dog beside Assassin", "!grant 300 XP to Bob", "!take Rifle from Bob"),
    *("!withdraw Thug", "!kill Niko", "!raise Niko", "!orders Thug flee", "!set Assassin armor 5"),
]
turns = st.lists(st.sampled_from(ACTIONS), min_size=1, max_size=3).map(", ".join)
posts = st.tuples(st.sampled_from(["Ann", "Ned"]), turns) | st.tuples(st.just("Pelle"), st.sampled_from(RULINGS))
fighters = st.fixed_dictionaries(
    {
        "hp": st.integers(1, 150),
        "bp": st.integers(1, 14),
        "armor": st.integers(0, 30),
        "items": st.lists(st.sampled_from(list(CATALOGUE.items)), max_size=3),
        "ruthless": st.booleans(),
    }
)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(posts, min_size=8, max_size=20))
def test_any_battle_ends_and_its_record_replays_what_was_posted(posted):
    table = Table("battle-point")
    for name, owner in (("Bob", "Ann"), ("Niko", "Ned")):
        table.add(name, owner, hp=60, xp=40, items=["Sword", "Rifle", "Medkit"], skills=list(CATALOGUE.skills))
    said = table.gm("!battle Bob, Niko vs Assassin, Thug")
    for who, text in posted:
        said += table.post(who, text)
    for _ in range(16):
        said += table.gm("!resolve")
    [record], shown = table.game.archive, [event for report in said.all(Played) for event in report.events]
    assert not table.game.battles
    assert dice_fault(record) is None and replay_fault(record, RULES) is None
    played, shown = ([event for event in events if event.kind != "Amended"] for events in (record.events[:-1], shown))
    assert document(played) == document(shown)


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.lists(fighters, min_size=1, max_size=3), min_size=2, max_size=3))
def test_a_scene_runs_the_same_with_and_without_events(drawn):
    sides = [
        [RULES.make_sheet({"name": f"F{s}{n}", **f}, CATALOGUE) for n, f in enumerate(side)]
        for s, side in enumerate(drawn)
    ]
    setup, events = RULES.stage(sides, CATALOGUE), []
    before = document(setup)
    told, silent = RULES.fight(setup, SealedDice("seed"), events), RULES.fight(setup, SealedDice("seed"), None)
    assert document(told) == document(silent) and document(setup) == before
    assert events[-1].round <= setup.rounds
    assert {name: line[-1] for name, line in RULES.hp_by_round(setup, events).items()} == events[-1].hp
