"""One client for each forum engine, behind one small protocol."""

from importlib import import_module
from pathlib import Path

from daemon.forums.protocol import Forum
from daemon.forums.settings import ENGINES, ForumSettings


def connect(settings: ForumSettings, password: str, session_file: Path) -> Forum:
    """A client for the configured board. It makes no request until it is asked for something."""
    module, name = ENGINES[settings.engine]
    forum: Forum = getattr(import_module(f"{__name__}.{module}"), name)(settings, password, session_file)
    return forum
