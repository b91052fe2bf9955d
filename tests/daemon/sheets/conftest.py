import pytest

from tests.daemon.sheets.office import Office


@pytest.fixture
def office(tmp_path):
    return Office(tmp_path / "game", "battle-point")
