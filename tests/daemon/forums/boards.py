"""Live boards to test against."""

import pytest

from daemon.demo.board import spirit_board

MEMBERS = {name: f"{name}-password" for name in ("nightgm", "Pelle", "Alice", "Bob")}


@pytest.fixture(scope="session")
def spirit(tmp_path_factory):
    """A real Spirit, on which Pelle is a moderator."""
    with spirit_board(tmp_path_factory.mktemp("spirit"), MEMBERS, moderators=["Pelle"]) as board:
        yield board
