"""Games as each release stored them, in mid-battle. Never regenerate one.

The plain ones have a reply still unsent. The busy ones have standing orders, tactics, an open challenge and a question
that waits, and in Battle Point modifiers and a turn that is held.
"""

import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from daemon.bot import Bot
from daemon.cycle import cycle
from engine.ledger import Ledger, document
from engine.records import dice_fault, replay_fault
from state import first_fights
from state.database import Damaged
from tests.daemon.stage import CONFIG, MemoryForum, SetClock

STORED = sorted(Path(__file__).with_name("stored").glob("*/*"))


@pytest.fixture(params=STORED, ids=lambda path: f"{path.parent.name}-{path.name}")
def bot(request, tmp_path):
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    (tmp_path / "config.toml").write_text(CONFIG.format(rules=request.param.name, watch="section/1", game=""))
    bot = Bot(tmp_path / "config.toml")
    bot.stored = json.loads((request.param / "game/game.json").read_bytes())
    bot.clock = SetClock(datetime.fromisoformat(bot.stored["notes"]["bot"]["polled_at"]))
    return bot


def holds(now, then):
    """All that was stored is still there, though fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def test_the_migration_keeps_every_sheet_and_battle(bot):
    tables = bot.store.read()
    assert holds(tables["sheets"], bot.stored["sheets"])
    kept = ("sides", "seed", "cut_off", "asked", "posts")
    assert holds(tables["battles"], {key: {f: old[f] for f in kept} for key, old in bot.stored["battles"].items()})


def test_every_document_opens_whole(bot):
    referee = bot.snapshot(bot.clock.now())
    own = [referee.game.ledger(name, kind) for name, kind in bot.rules.ledgers.items()]
    ledgers = [
        part
        for part in (*vars(referee.game).values(), *referee.memory.ledgers.values(), *own)
        if isinstance(part, Ledger)
    ]
    for name, table in bot.store.read().items():
        if table and name != "about":
            [ledger] = [ledger for ledger in ledgers if ledger.table is referee.game.tables[name]]
            assert holds(document(dict(ledger)), table), name


def test_its_history_and_records_still_check_out(bot):
    game = bot.snapshot(bot.clock.now()).game
    assert [change.number for change in game.changes()] == list(range(game.progress.changes, 0, -1))
    [record] = game.records()
    assert dice_fault(record) is None
    replay = first_fights.replay_fault if record.rules == "battle-point" else replay_fault
    assert replay(record, bot.rules) is None


def post(bot, *posts):
    """The stored game's own posts are not on this forum, so they count as deleted. Gives all that the bot says."""
    bot.forum = forum = MemoryForum()
    forum.ids = iter(range(1000, 2000))
    for who, text in posts:
        forum.write(who, text)
        cycle(bot, bot.clock)
    said = "\n".join([*(post.text for post in forum.threads["1"]), *(text for *_, text in forum.sent)])
    assert "fault of its own" not in said
    return said


def test_it_plays_on(bot):
    said = post(bot, ("Pelle", "!resolve"), ("Pelle", "!cancel"))
    assert ("The GM changed" in said) == bool(bot.stored.get("outbox"))
    game = bot.snapshot(bot.clock.now()).game
    assert not game.battles
    assert replay_fault(list(game.records())[-1], bot.rules) is None


@pytest.mark.parametrize("bot", [path for path in STORED if "busy" in path.parent.name], indirect=True)
def test_standing_orders_are_read_once_and_the_gm_hears_of_those_that_do_not_read(bot):
    sheets, said = bot.snapshot(bot.clock.now()).game.sheets, post(bot, ("Pelle", "Hello"))
    if bot.rules.style == "lists":
        assert [str(action) for action in sheets["Ogre Chief"].tactics.plan()[:2]] == ["block", "attack Mei"]
        assert str(sheets["Revan"].tactics.conditions[0]) == "hp<3: flee"
        assert "Kato's standing orders no longer read" in said
    else:
        assert [str(action) for action in sheets["Jeff"].tactics] == ["attack Mei with Knife"]
        assert "Niko's standing orders no longer read" in said
    assert said.count("no longer read") == 1


@pytest.mark.parametrize("bot", [path for path in STORED if "busy" in path.parent.name], indirect=True)
def test_a_challenge_still_stands(bot):
    [offer] = bot.snapshot(bot.clock.now()).game.offers.values()
    assert f"declines {offer.sender}'s" in post(bot, ("Pelle", f"!as {offer.receiver}: decline"))


@pytest.mark.parametrize(("table", "field"), [("sheets", "level"), ("battles", "spawned"), ("notes", "gms")])
def test_one_with_a_bad_field_is_not_upgraded(bot, table, field):
    tables = json.loads(bot.store.path.read_bytes())
    next(iter(tables[table].values()))[field] = "lots"
    bot.store.path.write_text(damaged := json.dumps(tables))
    with pytest.raises(Damaged):
        bot.store.read()
    assert bot.store.path.read_text() == damaged


@pytest.mark.parametrize("bot", [path for path in STORED if path.match("*busy/battle-point")], indirect=True)
def test_an_undo_reaches_a_turn_that_was_rolled_before_the_upgrade(bot):
    assert "Bob's turn: 14 BP" in post(bot, ("Pelle", "!undo 25\n!undo 24\n!undo 23"))
    assert bot.snapshot(bot.clock.now()).game.battles["2"].fight.fighters["Thug 1"].hp == 40
