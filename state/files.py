"""Writing a file so that a crash leaves either the old one or the new."""

import errno
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
PAUSES = (0.05, 0.1, 0.2, 0.5, 1, 2)  # seconds


def once_free(action: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
    """On Windows, a virus scanner or a search index holds a new file for a moment, and all others are refused."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return action(*args, **options)
        time.sleep(pause)
    return action(*args, **options)


def write_atomically(path: Path, data: bytes) -> None:
    """The file and its folder are the owner's alone, since most hold a secret."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        once_free(draft.replace, path)
    except OSError as error:
        error.filename = str(path)  # a full disk names no file
        raise
    finally:
        once_free(draft.unlink, missing_ok=True)


def check_writable(folder: Path) -> None:
    """Before work that would be in vain."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
