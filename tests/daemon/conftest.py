import pytest

from tests.daemon.stage import Stage


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path)
