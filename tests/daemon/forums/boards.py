"""Live boards to test against. Import the fixture that you need."""

import pytest

from daemon.demo.board import spirit_board

MEMBERS = {name: f"{name}-password" for name in ("nightgm", "Pelle", "Alice", "Bob")}
_running = []


@pytest.fixture(scope="session")
def spirit(tmp_path_factory):
    """A real Spirit, on which Pelle is a moderator. Every module that imports this fixture shares the one board."""
    if _running:
        yield _running[0]
        return
    with spirit_board(tmp_path_factory.mktemp("spirit"), MEMBERS, moderators=["Pelle"]) as board:
        _running.append(board)
        yield board
        _running.clear()
