import io
import plistlib
import shutil
import socket
from pathlib import Path
from zipfile import ZipFile

import pytest

from daemon.bot import Bot
from daemon.config import read_config
from daemon.console.keeper import Keeper
from daemon.console.server import listen
from daemon.gm.autostart import Autostart
from daemon.gm.moving import unpack
from engine.errors import Fault
from state.passwords import keep_password


def test_a_campaign_opens_elsewhere_without_its_login(client, stage, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "axes.toml").write_text("[items.Axe]\nprice = 5\n")
    stage.reconfigure("[game]", f"[game]\ncatalogue = ['{outside}']")
    stage.in_battle().post("Pelle", "!resolve\n!battle Revan vs Wolf")
    (stage.bot.folder / "session.json").write_text("cookies")
    archive = io.BytesIO(client.post("/running/archive").data)
    assert not [name for name in ZipFile(archive).namelist() if "session" in name]

    outside.unlink()
    unpack(archive, config := tmp_path_factory.mktemp("laptop") / "config.toml", stage.clock.now())
    moved = Bot(config)
    assert moved.store.path.read_bytes() == stage.bot.store.path.read_bytes()
    assert list(moved.archive.records()) == list(stage.bot.archive.records()) != []
    assert "Axe" in moved.catalogue.names()
    with pytest.raises(Fault, match="exists, and was left as it is"):
        unpack(archive, config.with_name("other.toml"), stage.clock.now())


def test_a_campaigns_folder_opens_when_it_is_zipped_by_hand(stage, tmp_path_factory):
    folder, laptop = stage.with_revan().config.parent, tmp_path_factory.mktemp("laptop")
    archive = Path(shutil.make_archive(laptop / "campaign", "zip", folder.parent, folder.name))
    unpack(io.BytesIO(archive.read_bytes()), laptop / "config.toml", stage.clock.now())
    assert Bot(laptop / "config.toml").store.read()["sheets"].keys() == {"Revan"}


@pytest.mark.parametrize(
    ("setting", "fault"),
    [(None, "no whole campaign"), ("# alone", "no saved game"), ('folder = "../game"', "outside it")],
)
def test_a_wrong_archive_leaves_nothing(stage, tmp_path_factory, setting, fault):
    with ZipFile(archive := io.BytesIO(), "w") as zipped:
        text = stage.config.read_text().replace("[game]", f"[game]\n{setting}")
        zipped.writestr("config.toml" if setting else "holiday.jpg", text)
    with pytest.raises(Fault, match=fault):
        unpack(archive, (folder := tmp_path_factory.mktemp("laptop")) / "config.toml", stage.clock.now())
    assert not any(folder.iterdir())


def test_the_variable_wins_over_the_kept_password_which_is_for_one_board(stage, monkeypatch):
    stage.reconfigure("[game]", 'username = "nightgm"\n[game]')
    keep_password("https://forum.test/", "nightgm", " kept ")
    assert read_config(stage.config).password == " kept "
    stage.reconfigure('url = "https://forum.test"', 'url = "https://other.test"')
    assert read_config(stage.config).password == ""
    keep_password("https://other.test", "nightgm", "kept")
    monkeypatch.setenv("NIGHTGM_PASSWORD", "set")
    assert read_config(stage.config).password == "set"


def test_the_switch_makes_and_removes_a_start_up_entry(client, stage):
    client.post("/running/autostart", data={"on": "yes"})
    assert str(stage.config.name).encode() in Autostart(stage.config).file.read_bytes()
    client.post("/running/autostart", data={"on": "no"})
    assert not Autostart(stage.config).on


def test_each_system_gets_an_odd_path_whole(tmp_path):
    def entry(system):
        (start := Autostart(config, system)).switch(on=True)
        return start.file.read_bytes()

    config = tmp_path / "Åsa's 100% $game.toml"
    assert Path(plistlib.loads(entry("darwin"))["ProgramArguments"][-1]) == config
    assert entry("win32").decode().endswith("Åsa's 100%% $game.toml\"\r\n")
    assert entry("linux").decode().endswith("Åsa's 100%% \\\\$game.toml\"\n")


def test_a_bookmark_lasts_unless_its_port_was_taken(tmp_path):
    listener, door = listen(file := tmp_path / "console.json")
    assert listener.getsockname()[0] == "127.0.0.1"
    listener.close()
    listener, again = listen(file)
    listener.close()
    assert again == door
    with socket.create_server(("127.0.0.1", door.port)):
        listener, other = listen(file)
    listener.close()
    assert other.key != door.key


def test_a_run_that_is_polling_is_left_alone_until_it_stops(client, console, stage, monkeypatch):
    keeper, waits = Keeper(stage.config), []

    def wait(seconds):
        waits.append("Another nightgm is already running" in client.get("/").text)
        stage.clock.moment += stage.bot.config.game.poll_every

    console.keeper, keeper._clock = keeper, stage.clock
    monkeypatch.setattr(keeper._stirred, "wait", wait)
    with stage.bot.store.polling():
        keeper._take_turn()
    assert waits == [True] * 4  # until two polls had been missed, and the leeway
