import io
import re
from html import unescape

import pytest

from daemon.games import RULEBOOKS
from parsers.files import LARGEST_FILE
from tests.daemon.stage import REVAN

AXE = "[items.Axe]\nprice = 5\n"


def post(client, path, **fields):
    return unescape(client.post(path, data=fields, follow_redirects=True).text)


def hidden(html, name):
    return re.search(f'name="{name}" value="(.*?)"', html)[1]


def edit(client, file, text, do="save", **fields):
    basis = hidden(client.get(f"/rules?file={file}").text, "basis")
    return post(client, f"/rules?file={file}", **{"text": text, "do": do, "basis": basis} | fields)


def upload(client, content, name="party.csv"):
    return post(client, "/sheets", file=(io.BytesIO(content), name))


def test_a_form_that_changed_after_it_was_shown_is_not_approved(client, stage):
    stage.post("Alice", REVAN)
    seen = hidden(client.get("/").text, "seen")
    stage.forum.rewrite(stage.last_post, f"{REVAN}\nBiography: He owns the moon.")
    stage.wait(minutes=10)
    assert "changed since you saw it" in post(client, "/errand", seen=seen, command="!approve Revan")
    assert stage.game.sheets["Revan"].status == "pending"


def test_a_proposed_power_is_shown_as_it_was_read_and_approved(client, stage):
    stage.with_revan().post("Alice", "propose skill Ice Lance: 2d6 ice damage, 3 PP")
    html = client.get("/").text
    assert "2d6" in html
    assert "is approved" in post(client, "/errand", seen=hidden(html, "seen"), command=hidden(html, "command"))


def test_each_button_of_an_odd_move_works(client, stage):
    stage.in_battle().post("Alice", "1: disarm the goblin\n2-10: attack the goblin")
    html = client.get("/").text
    assert "is on hold" in post(client, "/errand", seen=hidden(html, "seen"), command=hidden(html, "command"))
    assert "Orders for Revan: …" in html
    post(client, "/commands", command="!orders for Revan: 1-10 dodge")
    html = client.get("/").text
    assert "which the rules lack" not in html
    post(client, "/errand", seen=hidden(html, "seen"), command=hidden(html, "command"))
    assert not stage.game.battles["1"].held


def test_a_refused_command_is_kept_for_mending_and_a_thread_can_be_named(client, stage):
    stage.with_revan()
    assert ">\n!battle Revan vs Goblin</textarea>" in post(client, "/commands", command="!battle Revan vs Goblin")
    post(client, "/commands", command="battle Revan vs Goblin", thread=stage.forum.link("1"))
    assert "Waiting for <b>Revan</b>" in client.get("/").text


def test_no_page_reads_the_archive(client, stage, monkeypatch):
    stage.in_battle().post("Pelle", "!resolve")
    stage.wait(days=3)
    monkeypatch.delattr("state.archive.load")
    assert {client.get(path).status_code for path in ("/", "/commands", "/rules", "/sheets", "/running")} == {200}


def test_a_first_catalogue_is_tried_before_it_is_saved(client, stage):
    rat = "[bestiary.Rat]\nlevel = 1\nbod = 1\nfig = 1\nmin = 1\nene = 1\ncha = 1\nmec = 1\n"
    assert "to win" in edit(client, "my-catalogue.toml", rat, "odds", sides="Rat vs Goblin")
    assert "Round 1" in edit(client, "my-catalogue.toml", rat, "fight", sides="2 Rats vs Goblin")
    assert "my-catalogue" not in stage.config.read_text()
    assert "is saved" in edit(client, "my-catalogue.toml", rat)
    assert "Rat" in post(client, "/commands", command="!bestiary")


@pytest.mark.parametrize(
    ("text", "line"),
    [(f"{AXE}[items.Saw\n", 3), (f'{AXE}\n[items."Big Axe"]\nprice = "dear"', 5), (f"{AXE}prise = 5", 3)],
)
def test_a_fault_is_shown_at_its_line_and_replaces_nothing(client, stage, text, line):
    edit(client, "my-catalogue.toml", AXE)
    assert f'<mark id="line-{line}"' in (html := edit(client, "my-catalogue.toml", text))
    assert text in html
    assert stage.config.with_name("my-catalogue.toml").read_text() == AXE


@pytest.mark.parametrize(("old", "new"), [("Pelle", "Pele"), ("section/1", "nowhere"), ("anime-wars", "battle-point")])
def test_settings_that_the_daemon_would_refuse_are_not_saved(client, stage, monkeypatch, old, new):
    monkeypatch.setenv("NIGHTGM_PASSWORD", "any")
    before = stage.config.read_text()
    assert "Nothing was saved" in edit(client, "config.toml", before.replace(old, new))
    assert stage.config.read_text() == before


def test_a_rulebook_that_would_strand_a_sheet_is_not_saved(client, stage):
    stage.config.with_name("my-game.toml").write_text(rules := RULEBOOKS["five-dice"].read_text())
    stage.reconfigure('"anime-wars"', '"my-game.toml"\nfolder = "other"')
    post(client, "/commands", command="!npc Name: Troll, Bonus: 2")
    html = edit(client, "my-game.toml", rules.replace("Bonus", "Edge"))
    assert re.search("(?s)Nothing was saved.*Troll.*<textarea", html)


def test_an_entry_of_the_game_is_copied_in_whatever_the_config_was_saved_with(client, stage):
    stage.config.write_text(f"\ufeff```toml{stage.config.read_text().replace(' = ', chr(160) + '= ')}```", "utf-8")
    html = edit(client, "my-catalogue.toml", AXE, "copy", entry="bestiary.Goblin")
    text = re.search(r'(?s)aria-label="my-catalogue.toml">\n(.*)</textarea>', html)[1]
    assert text.startswith(f"{AXE}\n[bestiary.Goblin]")
    assert "is saved" in edit(client, "my-catalogue.toml", text)


def test_a_config_that_is_faulty_already_can_be_mended(client, stage):
    stage.config.write_text((good := stage.config.read_text()).replace("[game]", "[game"))
    assert "is not valid TOML" in client.get("/").text
    assert "is saved" in edit(client, "config.toml", good)


def test_a_file_that_was_changed_elsewhere_is_not_replaced_unasked(client, stage):
    assert "changed elsewhere" in edit(client, "my-catalogue.toml", AXE, basis="an older text")
    assert not stage.config.with_name("my-catalogue.toml").exists()


def test_only_the_games_own_files_are_opened(client):
    assert client.get("/rules?file=game/game.json").status_code == 404


def test_a_spreadsheet_changes_only_what_was_shown(client, stage):
    stage.with_revan()
    seen = hidden(shown := upload(client, b"Name,Credits\nRevan,70\n"), "seen")
    assert "50 → 70" in shown
    stage.post("Pelle", "!grant 5 credits to Revan")
    assert "55 → 70" in (shown := post(client, "/sheets/confirm", seen=seen))
    assert stage.game.sheets["Revan"].credits == 55
    assert "0 new, 1 changed" in post(client, "/sheets/confirm", seen=hidden(shown, "seen"))
    assert stage.game.sheets["Revan"].credits == 70


def test_a_bad_upload_is_named(client):
    assert "from party.csv:" in upload(client, b"Name,BOD\nKira,many\n", "../../party.csv")
    assert "larger than 20 MB" in upload(client, bytes(2 * LARGEST_FILE))
