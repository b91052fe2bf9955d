"""What boards answer in JSON."""

import json
from typing import Any

from daemon.forums.response import Response


def json_object(response: Response) -> dict[str, Any]:
    """Empty if the board sent something else, such as an error page."""
    try:
        found = json.loads(response.text)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
