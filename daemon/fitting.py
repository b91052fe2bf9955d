"""Whether a stored game fits its rules. One that does not is damaged, unless the GM has edited its rulebook."""

import re
from pathlib import Path

import msgspec

from daemon.memory import TABLES
from engine.game import Progress
from engine.journal import Change
from engine.ledger import Tables
from engine.members import Member
from engine.rules import AnyRules
from state.database import Damaged, StoreError

NO_LONGER_THERE = re.compile(r"Object contains unknown field `(\w+)`|Invalid enum value '(.*?)'")


class Stranded(StoreError):
    def __init__(self, *reasons: str) -> None:
        super().__init__(
            f"That rulebook would strand this game: {'; '.join(reasons[:5])}. Nothing has been changed. Put back what"
            ' is missing. Then !take or !set it on each sheet, or for a stat write was = "its old name" or list it in'
            " retired."
        )


def check_documents(rules: AnyRules, path: Path, tables: Tables) -> None:
    kinds = {"sheets": rules.sheet_type, "battles": rules.battle_type, **rules.ledgers, **TABLES}
    kinds |= {"journal": Change, "members": Member, "progress": Progress}
    for name, kind in kinds.items():
        for key, document in tables.get(name, {}).items():
            try:
                msgspec.convert(document, kind, str_keys=True)
            except msgspec.ValidationError as error:
                if rules.file and (lost := NO_LONGER_THERE.match(str(error))):
                    who = document.get("name") or f"a fighter in battle {key}"
                    raise Stranded(f'{who} has "{lost[1] or lost[2]}", which it lacks') from None
                raise Damaged(path, f'{name}, "{key}": {error}') from None
