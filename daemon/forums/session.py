"""What a client remembers between runs, so that a restart costs the board nothing."""

import tempfile
from pathlib import Path
from typing import Any, Self

import msgspec

from engine.members import Member


class Session(msgspec.Struct):
    account: str  # the board and the name that the rest belongs to
    cookies: list[dict[str, Any]] = []
    me: Member | None = None
    quiet_until: float = 0  # by the board's Retry-After, in Unix time
    notes: dict[str, str] = {}

    @classmethod
    def load(cls, file: Path, account: str) -> Self:
        """A missing or damaged file costs only a login."""
        try:
            session = msgspec.json.decode(file.read_bytes(), type=cls)
        except (FileNotFoundError, msgspec.DecodeError):
            return cls(account)
        return session if session.account == account else cls(account)

    def save(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is born readable by its owner alone, and cookies are as good as the password.
        with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f"{file.name}.", delete=False) as draft:
            draft.write(msgspec.json.encode(self))
        Path(draft.name).replace(file)
