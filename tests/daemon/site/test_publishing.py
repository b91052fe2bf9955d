import logging
import shutil
from datetime import timedelta
from pathlib import PureWindowsPath

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from daemon.cli import app
from daemon.cli.fights import verify
from daemon.site import publishing as site
from engine.errors import Fault
from state import archive
from state.backups import backups, restore
from templates.site import sheet_page, slug
from tests.daemon.campaigns import SITE
from tests.daemon.stage import CONFIG, REVAN, Stage

TOP_PAGES = ("index", "battles", "shops", "bestiary", "reference")


class Published(Stage):
    def __init__(self, folder, rules="anime-wars"):
        self.www = folder / "www"
        super().__init__(folder, rules, game=SITE)

    def files(self, folder=None):
        folder = folder or self.www
        return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.*")}

    def page(self, name):
        return BeautifulSoup((self.www / name).read_text("utf-8"), "lxml")

    def words(self, name):
        return " ".join(self.page(name).main.text.split())

    def fight(self):
        self.post("Pelle", "!battle Revan vs Goblin")
        self.post("Alice", "1-10: attack Goblin")
        self.cycle(resolve=True)

    def rebuild(self, folder=None):
        site.write_site(self.bot, folder, self.clock.now())


@pytest.fixture
def stage(tmp_path):
    return Published(tmp_path)


@pytest.fixture
def written(monkeypatch):
    names, write = [], site.SiteFolder.write
    monkeypatch.setattr(
        site.SiteFolder, "write", lambda self, name, text: names.append(name) or write(self, name, text)
    )
    return names


def test_a_battle_shows_its_commitment_while_open_and_then_a_record_that_verifies(stage, capsys):
    battle = stage.in_battle().game.battles["1"]
    assert "Orders close Tue 2 Mar 2027, 03:00 CET" in stage.words("index.html")
    assert battle.commitment in stage.words("index.html")
    assert battle.seed not in str(stage.files())

    stage.post("Alice", "1-10: attack Goblin")
    stage.night()
    assert "Orders close" not in stage.words("index.html")
    assert "Revan wins" in stage.words("battles/list-1.html")
    assert battle.seed in stage.words("battles/1.html")
    verify(stage.www / stage.page("battles/1.html").select_one("a[download]")["href"])
    assert "A replay gives the same" in capsys.readouterr().out


def test_a_history_links_each_change_to_its_post(stage):
    stage.with_revan().post("Alice", "buy Katana")
    row = stage.page(sheet_page("Revan")).select_one(".rows li")
    assert row.a["href"] == f"https://forum.test/thread/1#{stage.last_post}"
    assert "Equipped + Katana Credits 50 → 10" in " ".join(row.text.split())


def test_nothing_private_is_published(stage):
    stage.post("Bob", REVAN.replace("Revan", "Unapproved"))
    stage.post("Carol", REVAN.replace("Revan", "Withdrawn"))
    stage.post("Pelle", "!retire Withdrawn")
    stage.post("Alice", f"{REVAN}\nBiography: a first draft")
    stage.post("Pelle", "!amend Revan Biography: the approved one")
    stage.post("Pelle", "!approve Revan")
    stage.post("Pelle", "!battle Revan vs Goblin")
    stage.forum.message("Alice", "1-10: intimidate Goblin")
    stage.forum.message("Pelle", "!tactics Revan 1-10: feint Goblin\n!grant 7 credits to Revan for the secret errand")
    stage.cycle()
    assert "feint" in stage.game.sheets["Revan"].orders
    assert stage.game.battles["1"].lists
    assert "By the GM Credits 50 → 57" in stage.words(sheet_page("Revan"))

    tactics = [beast["orders"] for beast in stage.bot.catalogue.bestiary.values() if "orders" in beast]
    assert tactics
    stage.rebuild()
    (stage.www / "reference.html").unlink()  # it names every action, and holds nothing of the campaign
    for secret in ["Unapproved", "Withdrawn", "first draft", "intimidate", "feint", "secret errand", *tactics]:
        assert not [name for name, text in stage.files().items() if secret in text], secret


def test_a_skill_that_is_only_proposed_is_not_published(tmp_path):
    stage = Published(tmp_path, "battle-point")
    stage.post("Alice", "Name: Revan")
    stage.post("Pelle", "!approve Revan")
    stage.post("Alice", "propose spell Frost Needle: a lance of ice")
    assert stage.game.sheets["Revan"].proposed
    assert "Frost Needle" not in str(stage.files())


def test_a_record_that_a_crash_left_behind_keeps_its_seed_secret(stage, monkeypatch):
    seed = stage.in_battle().game.battles["1"].seed
    with monkeypatch.context() as crashing, pytest.raises(ZeroDivisionError):
        crashing.setattr("daemon.memory.Memory.save", lambda self: any(stage.bot.archive.records()) and 1 / 0)
        stage.cycle(resolve=True)
    stage.rebuild()
    assert seed not in str(stage.files())


def test_refreshing_gives_the_same_site_as_building_it_anew(stage, tmp_path, monkeypatch):
    monkeypatch.setattr("daemon.site.lists.PAGE", 2)
    stage.with_revan()
    for _ in range(3):
        stage.fight()
        stage.wait(days=1)
    stage.post("Pelle", "!battle Revan vs Slime")
    stage.post("Pelle", "!cancel")
    stage.post("Alice", "buy Potion")
    stage.post("Pelle", "!undo")
    stage.rebuild(tmp_path / "anew")
    assert stage.files() == stage.files(tmp_path / "anew")
    assert [link["href"] for link in stage.page("battles/list-1.html").select("main a")] == [
        *["battles/2.html", "battles/1.html"],
        *["battles/list-2.html", "battles.html"],
    ]


def test_a_refresh_does_only_what_is_new(stage, written, monkeypatch):
    stage.with_revan().post("Pelle", "!npc Name: Bystander")
    stage.fight()
    stage.wait(days=3)
    written.clear()
    loaded, load = [], archive.load
    monkeypatch.setattr(archive, "load", lambda path, kind: loaded.append(path.name) or load(path, kind))
    stage.post("Alice", "Revan looks at the stars.")
    assert (written, loaded) == ([], [])

    stage.fight()
    assert "battles/2.html" in written
    assert not {"battles/1.html", sheet_page("Bystander"), "shops.html"} & set(written)
    assert not [name for name in loaded if name.startswith("000001-")]


def test_what_is_undone_or_restored_away_leaves_the_site(stage):
    stage.with_revan().post("Pelle", "!undo")
    assert "Revan" not in str(stage.files())

    stage.post("Pelle", "!approve Revan")
    stage.fight()
    restore(stage.bot.store, backups(stage.bot.store)[0], stage.clock.now())
    site.refresh(stage.bot, stage.clock.now())
    assert set(stage.files()) == {"style.css", *(f"{page}.html" for page in TOP_PAGES)}


def test_a_battle_that_is_fought_again_after_a_restore_replaces_the_old_one(stage):
    stage.with_revan().fight()
    restore(stage.bot.store, backups(stage.bot.store)[0], stage.clock.now())
    stage.bot.entropy = lambda: "other entropy"
    stage.clock.moment += timedelta(hours=1)
    stage.cycle(resolve=True)
    [record] = stage.game.records()
    assert record.seed in stage.words("battles/1.html")


def test_a_deleted_site_or_damaged_notes_are_made_again(stage):
    before = stage.with_revan().files()
    shutil.rmtree(stage.www)
    stage.cycle()
    assert stage.files() == before

    for notes in (stage.bot.folder / "site").rglob("*-1.json"):
        notes.write_text("{")
    stage.post("Alice", "buy Potion")
    assert "approve Revan" in stage.words(sheet_page("Revan"))


def test_the_gms_own_files_are_left_alone(stage):
    page = stage.with_revan().www / sheet_page("Revan")
    shutil.copy(page, page.with_name("copy.html"))
    page.with_name("map.png").write_text("a map")
    stage.rebuild()
    assert {"characters/copy.html", "characters/map.png"} <= set(stage.files())

    page.write_text("My own page")
    with pytest.raises(Fault, match="is in the way"):
        stage.rebuild()
    assert page.read_text() == "My own page"


def test_a_fault_in_the_site_does_not_stop_the_cycle(stage, caplog):
    (stage.www / "index.html").write_text("My own page")
    with caplog.at_level(logging.ERROR):
        assert "Revan is approved" in stage.post("Alice", REVAN) + stage.post("Pelle", "!approve Revan")
    assert "index.html is in the way" in caplog.text


def test_the_command_needs_a_folder_but_no_password_or_forum(tmp_path):
    (tmp_path / "config.toml").write_text(CONFIG.format(rules="battle-point", watch="thread/1", game=""))
    command = ["site", "--config", str(tmp_path / "config.toml")]
    assert "Name a folder with --out" in str(CliRunner().invoke(app, command).exception)
    assert CliRunner().invoke(app, [*command, "--out", str(tmp_path / "out")]).exit_code == 0
    assert "Nobody has joined yet" in (tmp_path / "out" / "index.html").read_text("utf-8")


def test_the_folder_that_holds_the_game_is_refused(stage, tmp_path):
    with pytest.raises(Fault, match="must stay private"):
        stage.rebuild(tmp_path)


def test_names_make_safe_and_distinct_file_names():
    names = ["Revan", "REVAN", "Révan", "Revan.", "../../Revan", "C:\\Revan", "CON", "nul.txt", "雪", "月", "ﷺ" * 60]
    slugs = [slug(name) for name in names]
    assert len(set(slugs)) == len(names)
    for made in slugs:
        assert set(made) <= set("abcdefghijklmnopqrstuvwxyz0123456789-")
        assert len(made) < 50
        assert not PureWindowsPath(f"{made}.html").is_reserved()


def test_a_hidden_character_and_an_open_battles_record_are_kept_off_the_site(tmp_path):
    stage = Published(tmp_path)
    stage.post("Alice", REVAN)
    stage.post("Pelle", "!approve Revan")
    stage.forum.message("Pelle", "!npc Name: Old Monk\n!tactics Old Monk: 1-10: dodge")
    stage.cycle()
    stage.forum.message("Pelle", "!grant 7c to Old Monk for the ambush")
    stage.cycle()
    assert "Monk" not in str(stage.files())
    stage.post("Pelle", "!battle Revan vs Old Monk")
    stage.post("Alice", "1-10: block")
    stage.cycle(resolve=True)
    assert "7" in stage.words(sheet_page("Old Monk")) and "ambush" not in str(stage.files())
    assert not [name for name in stage.files() if name.endswith(".json")]
    stage.post("Pelle", "!cancel")
    assert len([name for name in stage.files() if name.endswith(".json")]) == 1
