"""What holds in any battle. Each case is drawn from a seed, and draws on the whole starter catalogue."""

import json
from collections import Counter
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from engine.anime_wars.catalogue import STATS
from engine.anime_wars.orders import Action, After, BattleList, Conditional, Feat, Verb
from engine.anime_wars.rules import RULES
from engine.anime_wars.state import Pile, Posted
from engine.dice import QuickDice, SealedDice
from engine.records import replay_fault
from tests.engine.anime_wars.cases import campaign


def random_list(draw, sheet, names, catalogue):
    def action():
        verb = draw.choice([*get_args(Verb), *["attack"] * 8, "cast", "use"])
        things = {"cast": sheet.skills, "board": sheet.vehicles, "transform": []}.get(
            verb, sheet.items + sheet.equipped
        )
        using = tuple(draw.sample(things, 1)) if things and draw.random() < 0.9 else ()
        feat = draw.choice([*get_args(Feat), *[None] * 10])
        style = draw.choice(["two weapons", "unarmed", None, None])
        return Action(
            verb, draw.choice([*names, None]), using, draw.choice(["acc", "eva"]), feat, style, draw.randint(1, 3)
        )

    test = Conditional(
        draw.choice(["hp", "hp%", "pp", "down"]), action(), draw.randint(0, 9), draw.choice([*names, None])
    )
    after = draw.sample(
        [After("loot"), After("loot"), After("kill"), After("move", draw.choice([*catalogue.places]))], 2
    )
    return BattleList({number: action() for number in range(1, 11) if draw.random() < 0.8}, (test,), tuple(after))


def random_battle(seed):
    draw, table = Random(seed), campaign()
    catalogue = table.game.catalogue
    sides = [[f"F{side}{n}" for n in range(draw.randint(1, 3))] for side in "ABC"[: draw.randint(2, 3)]]
    for name in (name for side in sides for name in side):
        vehicles = draw.sample(["Jeep", "Light Tank", "Motorbike", "Strike Mecha"], draw.random() < 0.3)
        table.add(
            name,
            draw.choice([name, None]),
            **{stat: draw.randint(1, 8) for stat in STATS},
            level=draw.randint(1, 30),
            credits=draw.randint(0, 99),
            vehicles=vehicles,
            aboard="".join(vehicles) if draw.random() < 0.6 else "",
            **{
                field: draw.sample([*getattr(catalogue, field)], 3)
                for field in ("items", "skills", "abilities", "weaknesses")
            },
        )
    table.gm("!battle " + " vs ".join(", ".join(side) for side in sides))
    return table, draw


def play_a_night(table, draw):
    battle = table.game.battles["1"]
    for name in battle.fighters:
        order = random_list(draw, table.game.sheet(battle, name), battle.fighters, table.game.catalogue)
        battle.lists[name] = [Posted("", order, draw.random() < 0.2)]
    table.game.save()
    return table.night()


def wealth(table):
    sheets = list(table.game.sheets.values())
    lying = [name for pile in table.game.ledger("piles", Pile).values() for name in pile.items]
    return sum(s.credits for s in sheets), Counter(lying + [name for s in sheets for name in s.items + s.equipped])


@pytest.mark.parametrize("seed", range(60))
def test_a_battle_ends_replays_the_same_and_neither_makes_nor_loses_wealth(seed):
    table, draw = random_battle(seed)
    credits, items = wealth(table)
    for _ in range(table.game.catalogue.house.nights):
        if table.game.battles:
            play_a_night(table, draw)
    assert not table.game.battles
    for record in table.game.archive:
        assert replay_fault(record, RULES) is None
        unseen = RULES.fight(record.setup, SealedDice(record.seed), None)
        assert [fighter.hp for fighter in unseen.fighters] == record.events[-1].hp
    credits_now, items_now = wealth(table)
    assert credits_now == credits
    assert not items_now - items
    assert all(table.game.catalogue.items[name].usable for name in items - items_now)
    assert all(s.hp <= s.max_hp and s.pp <= s.max_pp and not s.battle for s in table.game.sheets.values())


@pytest.mark.parametrize("seed", range(20))
def test_the_shortcuts_of_a_simulation_give_the_very_same_battles(seed, monkeypatch):
    monkeypatch.setattr("engine.shortcuts.STAKE", 100)
    table, draw = random_battle(seed)
    sides, catalogue = table.game.sides(battle := table.game.battles["1"]), table.game.catalogue
    for sheet in table.game.fighters(battle):
        sheet.tactics = random_list(draw, sheet, battle.fighters, catalogue)
    setup, quick, played = RULES.stage([side[:2] for side in sides[:2]], catalogue), QuickDice("1"), QuickDice("1")
    for shortcut in RULES.fights(setup, quick, 15):
        end = RULES.fight(setup, played, None)
        assert (shortcut.winner, shortcut.over, quick.random()) == (end.winner, end.over, played.random())


@pytest.mark.parametrize("seed", range(15))
def test_a_game_saved_and_restored_mid_battle_goes_on_the_same(seed):
    (table, draw), (twin, twins_draw) = random_battle(seed), random_battle(seed)
    while table.game.battles:
        twin.game = replace(twin.game, tables=json.loads(json.dumps(twin.game.tables)))
        assert play_a_night(table, draw) == play_a_night(twin, twins_draw)
    assert table.game.tables == twin.game.tables
