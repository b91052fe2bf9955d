import pytest
import requests

from tests.daemon.forums.canned import site

__all__ = ["site"]


@pytest.fixture
def sent(monkeypatch):
    """The requests that go out."""
    log, send = [], requests.Session.send
    monkeypatch.setattr(requests.Session, "send", lambda self, it, **how: log.append(it) or send(self, it, **how))
    return log
