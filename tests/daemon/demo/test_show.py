import re
import socket
import subprocess
import sys

import pytest

from daemon.games import GAMES
from engine.dice import digest


@pytest.mark.parametrize("rules", GAMES)
def test_the_demo_plays_a_battle_to_its_seed_and_leaves_nothing_running(tmp_path, rules):
    command = [sys.executable, "-m", "daemon", "demo", "--exit", "--rules", rules, "--dir", tmp_path]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    assert digest(re.search(r"Seed ([0-9a-f]{64})", shown)[1]) in shown
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(re.search(r"127\.0\.0\.1:(\d+)", shown)[1])))
