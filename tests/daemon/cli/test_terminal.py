"""The commands as a GM types them."""

import errno
import json
import re
import sys
from pathlib import Path

import pytest

from daemon.cli import main
from engine.dice import digest
from tests.daemon.stage import REVAN

DUEL = """
rules = "anime-wars"

[[fighter]]
name = "Revan"
side = "heroes"
bod = 3
fig = 4
min = 3
ene = 3
cha = 2
mec = 1
items = ["Katana"]
orders = "1-10: attack Orc"

[[fighter]]
name = "Orc"
side = "orcs"
kind = "npc"
bod = 5
fig = 3
min = 3
ene = 4
cha = 2
mec = 1
"""


@pytest.fixture
def nightgm(stage, monkeypatch, capsys):
    monkeypatch.chdir(stage.config.parent)
    monkeypatch.setattr("daemon.bot.connect", lambda *settings: stage.forum)
    monkeypatch.setattr("daemon.cli.running.Clock", lambda: stage.clock)
    Path("duel.toml").write_text(DUEL)

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["nightgm", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        assert bool(end.value.code) == fails, end.value.code
        return end.value.code if fails else capsys.readouterr().out

    return run


def test_a_gms_command_is_kept_for_the_next_cycle_even_beside_a_daemon(stage, nightgm):
    stage.post("Alice", REVAN)
    with stage.bot.store.polling():
        assert "Revan is approved" in nightgm("gm", "!approve Revan")
        assert "already running" in nightgm("once", fails=True)
    assert "Outbox: 1 waiting" in nightgm("status")
    nightgm("once")
    assert "Revan is approved" in stage.bot_posts()[-1].text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("!approve Nobody", 'no character called "Nobody"'),
        ("", "no command"),
        ("!battle Goblin vs Orc Captain", "needs a thread"),
        ("!battle Goblin vs Orc Captain in https://elsewhere.test/1", "not of this board"),
        ("!battle Goblin vs Orc Captain in https://forum.test/section/1", "of a section"),
    ],
)
def test_a_gms_mistake_fails_with_its_cause(nightgm, command, cause):
    assert cause in nightgm("gm", command, fails=True)


def test_a_dry_run_keeps_nothing_and_gives_nothing_away(stage, nightgm):
    stage.in_battle().forum.message("Alice", "1-10: dodge")
    before, posts = stage.bot.store.path.read_bytes(), stage.bot_posts()
    shown = nightgm("once", "--dry-run", "--resolve")
    assert "Seed" in shown
    assert stage.game.battles["1"].seed not in shown
    assert "dodge" not in nightgm("once", "--dry-run")
    assert (stage.bot.store.path.read_bytes(), stage.bot_posts()) == (before, posts)
    assert not list(stage.bot.archive.records())


@pytest.mark.parametrize("command", ["run", "once"])
def test_a_wrong_address_in_the_config_stops_the_bot(stage, nightgm, command):
    stage.config.write_text(stage.config.read_text().replace("section/1", "faq"))
    assert "watch.url" in nightgm(command, fails=True)


def test_a_restored_game_catches_up_and_its_open_battles_get_new_seeds(stage, nightgm):
    stage.with_revan().post("Pelle", "!battle Goblin vs Orc Captain\n!hold")
    stage.night()
    seed = stage.game.battles["1"].seed
    stage.post("Alice", "buy a potion")
    sheet = stage.game.sheets["Revan"]
    stage.bot.store.path.write_text("{")
    assert "nightgm restore" in nightgm("once", fails=True)
    assert re.search("2027-03-02.*answers it again.*new dice", nightgm("restore"), re.S)
    nightgm("once")
    assert stage.game.sheets["Revan"] == sheet
    assert stage.game.battles["1"].seed != seed


def test_a_fight_follows_from_its_seed_and_its_record_checks_out(nightgm):
    assert nightgm("fight", "duel.toml", "--seed", "abc", "--record", "r.json") == nightgm(
        "fight", "duel.toml", "--seed", "abc"
    )
    record = json.loads(Path("r.json").read_text())
    assert (record["seed"], record["commitment"]) == ("abc", digest("abc"))
    assert "A replay gives the same" in nightgm("verify", "r.json")


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda record: record.update(seed="other"), "not the commitment"),
        (lambda record: record.update(seed="other", commitment=digest("other")), "but the seed gives"),
        (lambda record: record["rolls"][0].__setitem__(2, 7), "roll 1:Revan:1 is recorded as 7"),
        (lambda record: record["rolls"].pop(0), "roll 1 is recorded as"),
        (lambda record: record["events"].pop(), "but the replay gives"),
        (lambda record: record["hp"]["Revan"].append(99), "HP line 2"),
        (lambda record: record["setup"]["book"]["items"]["Katana"].update(damage=9), "but the replay gives"),
        (lambda record: record.update(setup={}), "not a whole battle record"),
        (lambda record: record.clear(), "not a whole battle record"),
    ],
)
def test_a_forged_record_is_caught(nightgm, forge, cause):
    nightgm("fight", "duel.toml", "--seed", "abc", "--record", "r.json")
    forge(record := json.loads(Path("r.json").read_text()))
    Path("r.json").write_text(json.dumps(record))
    assert cause in nightgm("verify", "r.json", fails=True)


def test_a_record_checks_out_whatever_order_its_keys_are_saved_in(nightgm):
    nightgm("fight", "duel.toml", "--record", "r.json")
    Path("r.json").write_text(json.dumps(json.loads(Path("r.json").read_text()), sort_keys=True))
    assert "A replay gives the same" in nightgm("verify", "r.json")


def test_a_record_replaces_only_an_earlier_record(nightgm):
    for _ in range(2):
        nightgm("fight", "duel.toml", "--record", "r.json")
    assert "is not an earlier record" in nightgm("fight", "duel.toml", "--record", "duel.toml", fails=True)
    assert Path("duel.toml").read_text() == DUEL


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("verify film.mp4", "film.mp4 is larger than 20 MB"),
        ("read-page --engine phpbb film.mp4", "film.mp4 is larger than 20 MB"),
        ("fight nothing.toml", "nothing.toml cannot be used: No such file or directory. Check that name."),
        ("site --out duel.toml", "A folder is needed there"),
        ("check config.toml", "nightgm check --config config.toml"),
        ("gm approve Nobody", '"Nobody"'),
    ],
)
def test_a_slip_is_answered_with_its_cause(nightgm, typed, answer):
    with Path("film.mp4").open("wb") as film:
        film.truncate(30_000_000)
    assert answer in nightgm(*typed.split(), fails=True)


def test_a_full_disk_is_named_and_changes_nothing(nightgm, stage, monkeypatch):
    def fill_up(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    stage.with_revan()
    monkeypatch.setattr("os.fsync", fill_up)
    assert re.search("game.json .* Make room", nightgm("gm", "!grant 1c to Revan", fails=True))
    assert stage.game.sheets["Revan"].credits == 50


def test_a_record_of_other_rules_has_its_dice_checked_and_names_its_release(nightgm):
    nightgm("fight", "duel.toml", "--record", "r.json")
    record = json.loads(Path("r.json").read_text()) | {"rules_version": 0, "release": "0.0.9", "setup": "older"}
    Path("r.json").write_text(json.dumps(record))
    assert re.search(r"rolls follow from the seed.*use nightgm 0\.0\.9", nightgm("verify", "r.json"), re.S)


def test_odds_are_the_same_for_any_number_of_jobs(nightgm):
    one, two = (
        json.loads(nightgm("odds", "duel.toml", "--battles", "2500", "--jobs", jobs, "--json")) for jobs in "12"
    )
    assert one == two
    assert sum(one["wins"].values()) + one["draw"] + one["unfinished"] == pytest.approx(1)


@pytest.mark.parametrize("rounds", ["", "rounds = 3"])
def test_odds_say_how_to_let_long_fights_finish(nightgm, rounds):
    Path("slow.toml").write_text('[pools]\nHP = 99\n[actions]\nattack = "deal 1"')
    fighters = 'fighter = [{ name = "Ada", side = "red" }, { name = "Ben", side = "blue" }]'
    Path("long.toml").write_text(f'rules = "slow.toml"\n{rounds}\n{fighters}')
    assert ("rounds = 30" in nightgm("odds", "long.toml", "--battles", "10")) == (not rounds)


def test_read_orders_gives_a_line_for_each_file(nightgm):
    for name, text in {"list": "1 dodge", "story": "It rains.", "doubt": "1: attack Smaug"}.items():
        Path(name).write_text(text)
    lines = nightgm("read-orders", "duel.toml", "--as", "Revan", "--json", "list", "story", "doubt").splitlines()
    expected = [{"rounds": {"1": "dodge"}, "conditions": [], "after": []}, "none", "ask"]
    assert [json.loads(line)["reading"] for line in lines] == expected


def test_a_page_without_posts_is_an_error(nightgm):
    Path("page.html").write_text("<html><p>Welcome</p></html>")
    assert "holds no phpbb posts" in nightgm("read-page", "--engine", "phpbb", "page.html", "--json", fails=True)


def test_each_thread_is_told_once_before_a_restored_game_answers_or_fights_again(stage, nightgm):
    stage.with_revan().night()
    stage.post("Pelle", "!battle Goblin vs Orc Captain\n!resolve", "2")
    stage.post("Alice", "buy a potion", "3")
    stage.post("Bob", "Story.", "4")
    stage.bot.store.path.write_text("{")
    nightgm("restore")
    before = set(stage.bot_posts())
    nightgm("once")
    for thread in "23":
        [again] = [post.text for post in stage.bot_posts(thread) if post not in before]
        assert again.startswith("⚄ The game has gone back to its backup of Tue 2 Mar 2027")
    assert stage.bot_posts("4") == []
    assert "gone back" not in stage.post("Alice", "!sheet", "5")


def test_a_thread_is_told_of_a_restore_that_loses_a_command_from_the_terminal(stage, nightgm):
    stage.with_revan().night()
    nightgm("gm", "!battle Revan vs Goblin in https://forum.test/thread/1")
    nightgm("once")
    nightgm("restore")
    assert "gone back" in stage.cycle()


@pytest.mark.parametrize(
    ("table", "key", "field"),
    [("sheets", "Revan", "credits"), ("battles", "1", "cut_off"), ("threads", "1", "last"), ("notes", "bot", "gms")],
)
@pytest.mark.parametrize("command", ["once", "status"])
def test_a_store_with_one_bad_field_is_refused_and_left_as_it_is(stage, nightgm, table, key, field, command):
    tables = json.loads(stage.in_battle().bot.store.path.read_bytes())
    tables[table][key][field] = "lots"
    stage.bot.store.path.write_text(damaged := json.dumps(tables))
    assert re.search(f'damaged.*{table}, "{key}".*{field}.*nightgm restore', nightgm(command, fails=True))
    assert stage.bot.store.path.read_text() == damaged


def test_check_says_which_action_it_took_for_the_plain_attack(nightgm):
    Path("own.toml").write_text('[pools]\nHP = 9\n[actions]\nblast = { effect = "deal 7", uses = 1 }\njab = "deal 1"')
    assert "Its plain attack is jab." in nightgm("check", "own.toml")
