import socket

import pytest

from daemon.demo.board import spirit_board
from daemon.forums.protocol import ForumError


def test_a_board_ends_with_its_block_and_keeps_its_posts(tmp_path):
    with spirit_board(tmp_path, {"Pelle": "secret"}) as board:
        thread = board.open_topic("Pelle", "The Toll Bridge", "A goblin bars the way.")
    # The same port is free again only if the first server is gone.
    with spirit_board(tmp_path, {"Pelle": "secret"}, port=int(board.url.rpartition(":")[2])) as board:
        assert board.member("Pelle").last_page(thread).posts[0].text == "A goblin bars the way."


def test_a_taken_port_is_named(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(ForumError, match=r"did not start: .*(in use|socket address)"),
        spirit_board(tmp_path, {}, port=taken.getsockname()[1]),
    ):
        pass
