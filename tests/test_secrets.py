"""A game is played on a real forum with the real command, and all that it shows is searched for its secrets."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import requests

from daemon.demo.board import spirit_board
from tests.daemon.stage import REVAN

MEMBERS = {"nightgm": "correct-horse-battery", "Pelle": "pelle", "Alice": "alice"}
CONFIG = """
[forum]
engine = "spirit"
url = "{board.url}"
username = "nightgm"
post_gap = "0s"
request_gap = "0s"

[game]
rules = "anime-wars"
gms = ["Pelle"]
site = "site"

[[watch]]
url = "{board.section_url}"
"""


def test_no_secret_reaches_a_log_post_page_or_export(tmp_path):
    shown = []

    def nightgm(*arguments):
        command, env = (
            [sys.executable, "-m", "daemon", *arguments],
            os.environ | {"NIGHTGM_PASSWORD": MEMBERS["nightgm"]},
        )
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
        shown.extend([done.stdout, done.stderr])
        return done.returncode

    with spirit_board(tmp_path / "forum", MEMBERS) as board:
        (tmp_path / "config.toml").write_text(CONFIG.format(board=board))
        pelle, alice, bot = board.member("Pelle"), board.member("Alice"), board.member("nightgm").me()
        thread = board.open_topic("Pelle", "The Toll Bridge", "It rains.")
        assert nightgm("once") == 0
        alice.reply(thread, REVAN)
        pelle.reply(thread, "!approve Revan\n!battle Revan vs Goblin\n!roster")
        alice.send(bot, "My list", "1-10: intimidate Goblin\nafter: move to Xanadu")
        pelle.send(bot, "Orders", "!orders Goblin: 1-10 feint Revan\n!tactics Revan: 1-10 feint")
        assert nightgm("once") == 0
        assert "intimidate" in "".join(message.text for message in alice.inbox({}).messages)
        alice.reply(thread, "!sheet\n!sheet Goblin\n!history\n!record 1")
        pelle.reply(thread, "!undo 3\n!odds Revan vs Goblin")
        for arguments in (["once", "--dry-run"], ["once"], ["status"], ["sheets", "export", "sheets.csv"]):
            assert nightgm(*arguments) == 0
        shown.append(requests.get(pelle.link(thread), timeout=10).text)
    assert nightgm("once") == 1  # with the forum down, to see what its errors say

    files = [tmp_path / "sheets.csv", *(path for path in (tmp_path / "site").rglob("*") if path.is_file())]
    everything = "\n".join([*shown, *(path.read_text("utf-8") for path in files)])
    [battle] = json.loads((tmp_path / "game/game.json").read_text("utf-8"))["battles"].values()
    cookies = [cookie["value"] for cookie in json.loads((tmp_path / "game/session.json").read_text())["cookies"]]
    assert cookies
    assert everything.count("Revan") > 20
    for secret in (
        MEMBERS["nightgm"],
        *cookies,
        battle["seed"],
        "intimidate Goblin",
        "Xanadu",
        "feint Revan",
        "10: feint",
    ):
        assert secret not in everything
    for path in filter(Path.is_file, (tmp_path / "game").rglob("*")):
        assert MEMBERS["nightgm"].encode() not in path.read_bytes()
        if os.name == "posix" and any(secret.encode() in path.read_bytes() for secret in (*cookies, battle["seed"])):
            assert not stat.S_IMODE(path.stat().st_mode) & 0o077
