import jinja2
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


@pytest.fixture(scope="session", autouse=True)
def compiled_once():
    """Each game compiles its templates, and the tests open hundreds of games."""
    compile_afresh, compiled = jinja2.Environment.compile, {}

    def compile_once(jinja, source, *names):
        if (key := (jinja.sandboxed, source, *names)) not in compiled:
            compiled[key] = compile_afresh(jinja, source, *names)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", compile_once)
        yield
