"""Boards lock an account after a few wrong passwords, so a refused one is never tried again, even after a restart."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import pbkdf2_hmac
from pathlib import Path

from daemon.desk import Desk
from daemon.forums.protocol import PasswordRefused
from state.files import write_atomically


def refusal_file(desk: Desk) -> Path:
    return desk.folder / "refused-password"


def fingerprint(desk: Desk) -> bytes:
    account = f"{desk.config.forum.url} {desk.config.forum.username}"
    return pbkdf2_hmac("sha256", desk.config.password.encode(), account.encode(), 600_000)


@contextmanager
def guarding_password(desk: Desk) -> Iterator[None]:
    desk.config.check_password()
    if (file := refusal_file(desk)).exists():
        if file.read_bytes() == fingerprint(desk):
            remedy = f"Change {desk.config.forum.password_env}, or run `nightgm check` to try it once more."
            raise PasswordRefused(f"The board has refused this password before, so it was not tried. {remedy}")
        file.unlink()
    try:
        yield
    except PasswordRefused:
        write_atomically(file, fingerprint(desk))
        raise
