import pytest

from tests.chromium import browser
from tests.daemon.forums.boards import spirit

__all__ = ["browser", "spirit"]


@pytest.fixture(scope="session", autouse=True)
def unsynced():
    """No test cuts the power, and waiting for the disk would be much of their time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        yield
