import pytest
from click.testing import CliRunner

from daemon.cli import app
from engine import lab as any_lab
from engine.anime_wars.balance import BUILDS, BalanceLab
from engine.errors import Fault
from tests.daemon.stage import CONFIG


@pytest.fixture
def lab(tmp_path, monkeypatch):
    """The command, in an empty folder, on a small field."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(BalanceLab, "builds", BUILDS[::50])
    monkeypatch.setattr(any_lab, "STAGES", ((8, 1), (1, 4)))
    return lambda *options: CliRunner().invoke(app, ["balance", *options], catch_exceptions=False).output


def configure(folder, rules="anime-wars", game=""):
    (folder / "config.toml").write_text(CONFIG.format(rules=rules, watch="thread/1", game=game))


def test_with_no_config_it_studies_the_default_rules(lab, tmp_path):
    printed = lab("--jobs", "1", "--out", "charts")
    page = (tmp_path / "charts" / "balance.html").read_text("utf-8")
    for words in ("Under the default rules", "against the field", "one more point", "Dodge every round", "Katana, 40c"):
        assert words in printed
        assert words in page


def test_the_seed_alone_decides_the_result(lab):
    first = lab("--jobs", "1")
    assert lab("--jobs", "2") == first
    assert lab("--jobs", "1", "--seed", "2") != first


def test_it_follows_the_gms_house_rules(lab, tmp_path):
    configure(tmp_path, game='[house_rules]\nstart = "Mountain Dojo"')
    printed = lab("--jobs", "1")
    assert "Duelling Gloves" in printed
    assert "Katana" not in printed


def test_a_game_without_a_lab_is_pointed_to_odds(lab, tmp_path):
    configure(tmp_path, "battle-point")
    with pytest.raises(Fault, match=r"Battle Point has no balance lab.*nightgm odds"):
        lab()


def test_a_rulebook_needs_no_config(lab, tmp_path):
    printed = lab("skirmish", "--jobs", "2")
    assert "Second Wind" in printed and "Is Skirmish balanced?" in (tmp_path / "balance.html").read_text("utf-8")


def test_a_config_that_is_named_must_exist(lab):
    with pytest.raises(Fault, match=r"There is no mine\.toml"):
        lab("--config", "mine.toml")


def test_it_overwrites_no_page_but_its_own(lab, tmp_path):
    (tmp_path / "balance.html").write_text("My notes")
    with pytest.raises(Fault, match="in the way"):
        lab()
