"""The people at the table."""

from msgspec import Struct


class Member(Struct, frozen=True):
    """A forum account. The id is who it is; the name is only what it is called today."""

    id: str
    name: str
