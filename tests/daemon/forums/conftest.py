from tests.daemon.forums.boards import spirit
from tests.daemon.forums.canned import site

__all__ = ["site", "spirit"]
