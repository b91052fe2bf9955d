import pytest


@pytest.fixture(scope="session", autouse=True)
def unsynced():
    """No test cuts the power, and waiting for the disk would be much of their time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda file: None)
        yield
