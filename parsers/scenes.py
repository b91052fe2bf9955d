"""A scene: fighters and their orders in one TOML file, for a fight that needs no forum."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.errors import OrderError, Unclear
from engine.names import words
from engine.rules import AnyRules
from engine.shared.battles import MOST_FIGHTERS
from engine.values import Catalogue, Sheet
from parsers.catalogues import read_catalogue, starter
from parsers.files import BadFile, convert, read_toml
from parsers.reading import read_tactics


class SceneFile(Struct, forbid_unknown_fields=True):
    rules: str
    fighter: list[dict[str, Any]]
    house_rules: dict[str, Any] = {}
    catalogue: list[str] = []
    rounds: Annotated[int, Meta(ge=1, le=200)] | None = None  # in a game of turns, if not ten


@dataclass(frozen=True)
class Scene:
    rules: AnyRules
    catalogue: Catalogue
    sides: dict[str, list[Sheet]]
    rounds: int | None = None

    @property
    def setup(self) -> object:
        setup = self.rules.stage(list(self.sides.values()), self.catalogue)
        return replace(setup, rounds=self.rounds or 10) if self.rules.style == "turns" else setup


def read_scene(path: Path, find_game: Callable[[str, Path], AnyRules]) -> Scene:
    file = convert(read_toml(path), SceneFile, str(path))
    if len(file.fighter) > MOST_FIGHTERS:
        raise BadFile(f"{path}: a scene has at most {MOST_FIGHTERS} fighters")
    try:
        rules = find_game(file.rules, path.parent)
    except ValueError as error:
        raise BadFile(f"{path}, rules: {error}") from None
    if file.rounds and rules.style == "lists":
        raise BadFile(f"{path}, rounds: a night of {rules.title} always has ten")
    inline: dict[str, dict[str, Any]] = {}
    fighters = [
        {field: named(value, field, inline, path) for field, value in fighter.items()} for fighter in file.fighter
    ]
    own = [(name, read_toml(path.parent / name)) for name in file.catalogue]
    catalogue = read_catalogue(rules, (str(path), file.house_rules), [starter(rules), *own, (str(path), inline)])
    scene = Scene(rules, catalogue, {}, file.rounds)
    for place, fields in enumerate(fighters, 1):
        where = f"{path}, fighter {fields.get('name', place)}"
        if not isinstance(side := fields.pop("side", None), str):
            raise BadFile(f'{where}: needs a side, such as side = "heroes"')
        side = next((other for other in scene.sides if words(other) == words(side) != ()), side)
        if not str(fields.get("name", "")).strip():
            raise BadFile(f"{path}, fighter {place}: needs a name")
        if sum(other.get("name") == fields.get("name") for other in fighters) > 1:
            raise BadFile(f"{where}: two fighters have that name")
        try:
            scene.sides.setdefault(side, []).append(rules.make_fighter(fields, catalogue))
        except OrderError as error:
            raise BadFile(f"{where}: {error}") from None
    read_orders(scene, path)
    return scene


def named(value: object, table: str, inline: dict[str, dict[str, Any]], path: Path) -> object:
    """A list's inline tables go into the catalogue, and leave their names."""
    if not isinstance(value, list):
        return value
    for entry in (entry for entry in value if isinstance(entry, dict)):
        if not isinstance(entry.get("name"), str):
            raise BadFile(f"{path}: an entry of {table} has no name")
        if inline.setdefault(table, {}).setdefault(entry["name"], entry) != entry:
            raise BadFile(f"{path}: two different {table} are called {entry['name']}")
    return [entry["name"] if isinstance(entry, dict) else entry for entry in value]


def read_orders(scene: Scene, path: Path) -> None:
    sides = list(scene.sides.values())
    if len(sides) < 2:
        raise BadFile(f"{path}: a scene needs fighters on two sides")
    for sheet in (sheet for side in sides for sheet in side if sheet.orders):
        try:
            scope = scene.rules.scope(sheet, sides, scene.catalogue)
            sheet.tactics = read_tactics(scene.rules, sheet.orders, scene.catalogue, scope)
        except Unclear as error:
            raise BadFile(f"{path}, fighter {sheet.name}, orders: {error.reasons[0]}") from None
