import re
import shutil

import pytest

from daemon.gm.dry_run import dry_run
from daemon.referee.arrivals import MOST_FRUITLESS_ANSWERS
from daemon.referee.restores import go_back
from daemon.site.publishing import write_site
from engine.dice import digest
from engine.errors import Fault
from tests.daemon.stage import REVAN, Stage


def hexes(said):
    return re.findall("[0-9a-f]{64}", said)


def test_the_commitment_is_posted_once_before_anybody_rolls(stage):
    stage.post("Alice", REVAN)
    commitment, _ = hexes(stage.post("Pelle", "!approve Revan"))
    [seed] = hexes(stage.post("Alice", "!roll 1d20"))
    assert digest(seed) == commitment


def test_even_the_very_first_roll_is_promised_by_an_earlier_post(stage):
    stage.post("Alice", "!roll 1d20")
    (commitment, _), (seed,) = (hexes(post.text) for post in stage.bot_posts())
    assert digest(seed) == commitment


def test_a_restored_game_commits_to_new_dice(stage):
    old, _ = hexes(stage.with_revan().post("Alice", "!dice"))
    with stage.bot.commit(stage.clock.moment) as referee:
        go_back(referee, stage.clock.moment.date(), ["1"])
    new, _ = hexes(stage.cycle())
    assert new != old and digest(hexes(stage.post("Alice", "!roll 1d20"))[0]) == new


@pytest.mark.parametrize("play", ["!resolve", "!roll 1d20"])
def test_an_old_copy_of_the_game_uses_no_dice_that_have_been_shown_since(stage, tmp_path_factory, play):
    copy = shutil.copytree(stage.in_battle().bot.folder, tmp_path_factory.mktemp("copy") / "game")
    shown = hexes(stage.post("Pelle", play))[0]
    shutil.rmtree(stage.bot.folder)
    shutil.copytree(copy, stage.bot.folder)
    stage.bot.entropy = lambda: "another secret"
    said = stage.wait(minutes=1)
    assert "gone back" in said and shown not in said
    assert "gone back" not in stage.post("Pelle", play)


def test_a_dry_run_gives_no_real_roll_away(stage):
    stage.with_revan().forum.write("Alice", "!roll 1d20")
    stage.bot.entropy = lambda: "another secret"
    _, replies = dry_run(stage.bot, stage.clock.moment, resolve=False)
    assert hexes(replies[0].html) != hexes(stage.cycle())


def test_an_approval_that_was_posted_before_the_reading_waits(stage):
    stage.with_revan().forum.write("Alice", "propose skill Ice Lance: damage 2")
    assert "may have changed since you saw it" in stage.post("Pelle", "!approve Ice Lance")
    assert "is approved" in stage.post("Pelle", "!approve Ice Lance")


def test_the_home_page_shows_an_entry_once_it_is_public(stage, tmp_path):
    def pages():
        write_site(stage.bot, tmp_path / "site", stage.clock.moment)
        return "".join(page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.html"))

    stage.forum.message("Pelle", "!new enemy Lich: items Bone Wand\n!new item Bone Wand: damage 1")
    stage.post("Pelle", "!new item Rope: 5c\n!change Crossroads: also sells Rope")
    assert "Rope" in (text := pages()) and "Lich" not in text and "Bone Wand" not in text
    stage.post("Pelle", "!reveal Lich")
    assert "Lich" in (text := pages()) and "Bone Wand" in text


def test_a_file_cannot_take_away_what_an_entry_from_the_forum_needs(tmp_path):
    (mine := tmp_path / "mine.toml").write_text("[conditions.Chill]\nrounds = 2")
    stage = Stage(tmp_path, game='catalogue = ["mine.toml"]')
    stage.post("Pelle", "!new item Frost Spear: damage 2, inflicts Chill")
    mine.write_text("")
    stage.reconfigure("", "")
    with pytest.raises(Fault, match='Frost Spear: inflicts names "Chill"'):
        stage.cycle()


def test_a_roll_that_had_to_wait_is_still_answered(stage):
    stage.with_revan()
    for _ in range(MOST_FRUITLESS_ANSWERS):
        stage.forum.write("Alice", "!nonsense")
    assert "Roll 1" not in stage.post("Alice", "!roll 1d20")
    assert "Roll 1" in stage.wait(minutes=61)
