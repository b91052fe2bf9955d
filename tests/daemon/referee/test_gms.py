from daemon.schedule import Daemon
from tests.daemon.stage import REVAN


def test_a_gms_name_goes_to_no_look_alike(stage):
    stage.reconfigure('["Pelle"]', '["Pelle", "Maria"]')
    stage.post("Alice", REVAN)
    assert "only a GM" in stage.post("maria", "!approve Revan")
    assert '"maria" is not taken for it' in stage.messages_to("Pelle")[0]
    assert "is approved" in stage.post("Maria", "!approve Revan")


def test_a_new_gm_is_announced_to_the_others_once(stage):
    stage.reconfigure('["Pelle"]', '["Pelle", "Maria"]')
    stage.post("Maria", "Hello.")
    stage.post("Maria", "Hello again.")
    [announcement] = stage.messages_to("Pelle")
    assert "Maria is now a GM" in announcement
    assert stage.messages_to("Maria") == []


def test_a_reload_that_would_lock_the_only_gm_out_is_refused(stage, monkeypatch):
    monkeypatch.setattr("daemon.bot.connect", lambda *settings: stage.forum)
    stage.post("Alice", REVAN)
    daemon = Daemon(stage.bot, stage.clock)
    stage.config.write_text(stage.config.read_text().replace("Pelle", "Pele"))
    stage.forum.write("Pelle", "!approve Revan")
    daemon.wake()
    assert "no GM whose account is known" in stage.messages_to("Pelle")[0]
    assert stage.game.sheets["Revan"].status == "active"


def test_a_start_with_no_known_gm_says_so(stage):
    stage.reconfigure("Pelle", "Pele")
    stage.cycle()
    assert "The GMs" in stage.report.troubles
