import re
from datetime import time, timedelta
from pathlib import Path

import msgspec
import pytest

from daemon.bot import Bot
from daemon.config import GameSettings, WatchSettings, read_config
from daemon.forums.settings import ForumSettings
from parsers.files import BadFile

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "config.toml").read_text("utf-8")


@pytest.fixture
def edited(tmp_path):
    def edited(old, new, encoding="utf-8"):
        assert old in EXAMPLE
        (tmp_path / "config.toml").write_text(EXAMPLE.replace(old, new), encoding)
        return read_config(tmp_path / "config.toml")

    return edited


def test_the_example_works_with_every_commented_setting_too(tmp_path):
    (tmp_path / "config.toml").write_text(re.sub(r"(?m)^# (?=\w+ = )", "", EXAMPLE), "utf-8")
    (tmp_path / "my-catalogue.toml").touch()
    assert Bot(tmp_path / "config.toml").config.forum.post_gap == timedelta(seconds=15)


def test_every_setting_is_in_the_manual():
    manual = (ROOT / "docs" / "config.md").read_text("utf-8")
    keys = [
        field.name for table in (ForumSettings, GameSettings, WatchSettings) for field in msgspec.structs.fields(table)
    ]
    assert [key for key in keys if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"phpbb"', '"phpBB"'),
        ('rules = "anime-wars"', 'rules = "Anime Wars"'),
        ('["Pelle"]', '"Pelle"'),
        ("Europe/Stockholm", "europe/stockholm"),
        ('"03:00"', '"3 AM"'),
        ('"03:00"', "03:00:00"),
        ('"2m"', '"2 minutes"'),
        ("[[watch]]", "[watch]"),
    ],
)
def test_a_slip_with_one_meaning_is_forgiven(edited, old, new):
    assert edited(old, new) == edited(old, old)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(edited, encoding):
    assert edited("Pelle", "Åsa", encoding).game.gms == ["Åsa"]


def test_noon_and_midnight(edited):
    assert [edited("03:00", text).game.resolve_at for text in ("12am", "12.30pm")] == [time(0), time(12, 30)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("timezone =", "time_zone =", 'game: there is no key "time_zone". Did you mean timezone?'),
        ("[game]", "[Game]", "Did you mean game?"),
        ("poll_every =", "colour =", "The keys here are rules, gms,"),
        ("[[watch]]\nurl", "[[watch]]\nuri", 'watch (number 1): there is no key "uri". Did you mean url?'),
        ('gms = ["Pelle"]', "", "game: gms is missing"),
        ('["Pelle"]', "[]", "game.gms: must be a list in [brackets] with a length of at least 1"),
        ("paste = false", 'paste = "no"', 'forum.paste: must be true or false, not text in "quotes"'),
        (
            "Europe/Stockholm",
            "Stockholm",
            'game.timezone: "Stockholm" is not a time zone: write one like Europe/Stockholm',
        ),
        ("03:00", "25:00", 'game.resolve_at: "25:00" is not a time of day'),
        ('"03:00"', "03:00", "straight quotes"),
        ('# site = "site"', r'site = "C:\Users\Pelle\site"', 'write "C:/games/site"'),
        ('# site = "site"', 'site = "site\\"', 'write "C:/games/site"'),
        ('# site = "site"', r'site = "games\new"', "game: site has a line break"),
        ('# site = "site"', r'catalogue = ["my\tables.toml"]', 'write "C:/games/site"'),
        ('"2m"', "2", 'game.poll_every: "2" is not a length of time'),
        ('"https://forum.example.org"', '"forum.example.org"', "forum: url must be the address"),
        ('rules = "anime-wars"', 'rules = "chess"', "choose anime-wars, battle-point"),
    ],
)
def test_a_fault_names_its_key_and_remedy(edited, old, new, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        edited(old, new)


@pytest.mark.parametrize("line", ['password_env = "s3cret!"', 'password = "s3cret!"', "password = s3cret!"])
def test_a_password_in_the_file_is_refused_and_never_shown(edited, line):
    with pytest.raises(BadFile) as refusal:
        edited('password_env = "NIGHTGM_PASSWORD"', line)
    assert "s3cret" not in str(refusal.value)
