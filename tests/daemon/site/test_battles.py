"""The home page tells the truth about a battle, however it ended."""

import shutil

import pytest
from msgspec.structs import replace

from daemon.bot import Bot
from daemon.site.publishing import write_site
from engine.chronicles import changes_by_battle, chronicle
from templates.site import sheet_page
from tests.daemon.site.test_publishing import Published
from tests.daemon.stage import CONFIG, REVAN
from tests.state.test_stored import STORED
from tests.table import NOON, ForcedDice


@pytest.fixture
def stage(tmp_path):
    return Published(tmp_path).with_revan()


def force(monkeypatch, faces=None, otherwise=1):
    monkeypatch.setattr("engine.play.SealedDice", lambda seed: ForcedDice(faces, otherwise))


def says(stage, ending):
    """On the front page and on the battle's own, and no differently when the site is built anew."""
    assert f"Battle 1: {ending}" in stage.words("index.html")
    assert ending.casefold() in stage.page("battles/1.html").h1.text.casefold()
    refreshed = stage.files()
    stage.rebuild()
    assert stage.files() == refreshed


def chart(stage):
    rows = stage.page("battles/1.html").select_one(".course").select("p")
    return [" ".join(row.text.split()) for row in rows]


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("!victory for Revan", "Revan wins, by the GM's ruling"),
        ("!cancel 1 because it rains", "called off by the GM: it rains"),
        ("!undo", "undone by the GM"),
    ],
)
def test_a_battle_without_dice_has_its_ending(stage, command, ending):
    stage.post("Pelle", "!battle Revan vs Bandit")
    assert "Still being fought" in stage.words("battles/1.html")
    assert "follow it in its thread" in stage.words("battles/1.html")
    stage.post("Pelle", command)
    says(stage, ending)


def test_a_page_has_the_spoils_and_a_sheet_links_to_it(stage):
    stage.post("Pelle", "!battle Revan vs Bandit\n!victory for Revan")
    assert "Revan EXP 0 → 1" in stage.words("battles/1.html")
    links = [link["href"] for link in stage.page(sheet_page("Revan")).select_one(".rows li").select("a")]
    assert links[0].startswith("https://forum.test/thread/1#") and links[1] == "battles/1.html"


def test_a_nights_change_links_to_its_result(stage):
    stage.fight()
    result = f"https://forum.test/thread/1#{stage.forum.threads['1'][-1].id}"
    assert stage.page(sheet_page("Revan")).select_one(".rows a")["href"] == result
    stage.wait(days=3)
    stage.rebuild()
    assert stage.page("battles/1.html").select_one(".head p a")["href"] == result


def test_one_who_fled_is_no_winner(stage, monkeypatch):
    stage.post("Bob", REVAN.replace("Revan", "Tam"))
    stage.post("Pelle", "!approve Tam\n!battle Revan and Tam vs Slime")
    force(monkeypatch, {"Tam": [6], "Revan": [1, 1, 6, 4, 6, 4, 6, 4]})
    stage.post("Bob", "1-10: flee")
    stage.cycle(resolve=True)
    says(stage, "Revan wins in round 1; Tam fled")
    assert chart(stage)[3:5] == ["Tam HP fled", "13 13"]


def test_the_last_undecided_night_is_a_draw(stage, monkeypatch):
    force(monkeypatch)
    stage.post("Pelle", "!npc Name: Monk\n!tactics Monk: 1-10: dodge\n!battle Revan vs Monk")
    for night in (1, 2, 3):
        assert f"Night {night} of 3" in stage.words("index.html") and "Waiting for Revan" in stage.words("index.html")
        stage.post("Alice", "1-10: dodge")
        stage.cycle(resolve=True)
    says(stage, "a draw, with no winner after 3 nights")


def test_an_undone_night_is_marked_and_is_no_result(stage):
    stage.fight()
    stage.post("Pelle", "!undo")
    assert "Latest results" not in stage.words("index.html")
    stage.post("Pelle", "!cancel")
    says(stage, "called off")
    assert "The GM undid this part" in stage.words("battles/1.html")


def test_a_chart_has_the_storys_rounds_and_a_vehicles_hull(stage, monkeypatch):
    force(monkeypatch)
    stage.post("Pelle", "!battle Revan vs Road Raider\n!resolve 8 rounds")
    stage.post("Pelle", "!resolve")
    assert chart(stage)[0] == "Start 9 10"
    assert chart(stage)[-2:] == ["Road Raider's Jeep Hull disabled", "2 0 0"]


def test_a_sheet_shows_all_that_the_commands_do(stage):
    stage.post("Pelle", "!grant Jeep to Revan\n!grant Haste to Revan\n!grant Super Form to Revan")
    stage.post("Pelle", "!hull Revan Jeep -25")
    page = stage.words(sheet_page("Revan"))
    assert "a wreck" in page and "BOD 4 (+2)" in page


def test_a_newcomer_can_look_everything_up(stage):
    page, book = stage.words("reference.html"), stage.bot.catalogue
    for name in [*book.abilities, *book.weaknesses, *book.conditions, *book.armaments, "Init", "Eva"]:
        assert name in page
    assert page.count("Routes: ") == len(book.places)


def test_an_undone_turn_is_marked(tmp_path):
    stage = Published(tmp_path, "battle-point")
    stage.post("Alice", "Name: Revan\nWeapons: Sword")
    stage.post("Pelle", "!approve Revan\n!battle Revan vs Thug")
    stage.post("Alice", "defend, end turn")
    stage.post("Alice", "defend, end turn")
    stage.post("Pelle", "!undo")
    stage.post("Alice", "yield")
    says(stage, "Thug wins in round 2")
    assert stage.words("battles/1.html").count("The GM undid the end of this part") == 1
    assert chart(stage)[0] == "Start 2"


@pytest.mark.parametrize("stored", STORED, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_game_stored_without_endings_gets_its_results(stored, tmp_path):
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    (tmp_path / "config.toml").write_text(CONFIG.format(rules=stored.name, watch="section/1", game=""))
    bot = Bot(tmp_path / "config.toml")
    [record] = bot.snapshot(NOON).game.records()
    outcome = record.report.partition("\n")[0].removeprefix("<b>").removesuffix("</b>")
    assert f"Battle 1: {outcome}" in write_site(bot, tmp_path / "www", NOON).read_text("utf-8")


def test_where_no_ending_was_stored_a_page_says_only_what_is_known(stage, monkeypatch):
    stage.fight()
    stage.post("Pelle", "!undo\n!cancel\n!npc Name: Monk\n!tactics Monk: 1-10: dodge\n!battle Revan vs Monk")
    force(monkeypatch)
    for _ in range(3):
        stage.post("Alice", "1-10: dodge")
        stage.cycle(resolve=True)
    stage.wait(days=3)
    changes = [replace(change, finished=[], opened=[], records=None) for change in stage.game.changes()]
    results = [chronicle(stage.game, n, changes_by_battle(changes, [n])[n]) for n in (1, 2)]
    assert [result.ending.how for result in results] == ["unknown", "timed out"]
    assert [part.undone for part in results[0].parts] == ["wholly"]


@pytest.mark.parametrize("game", ["elements", "five-dice", "lance-and-tome", "raid", "skirmish"])
def test_every_rulebook_has_its_pages(game, tmp_path):
    stage = Published(tmp_path, game)
    stage.post("Pelle", "!npc Name: Ogre\n!npc Name: Troll\n!battle Ogre vs Troll")
    assert len(stage.page("battles/1.html").select(".course .track")) == 2
    says(stage, stage.page("index.html").select_one(".rows a").text.removeprefix("Battle 1: "))
    assert "in brief" in stage.words("reference.html")
