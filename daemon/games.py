"""The games that nightgm plays: two of its own, the rulebooks that come with it, and any other rulebook."""

import tomllib
from functools import cache
from pathlib import Path

from engine.errors import Fault
from engine.play import AnyCampaignRules

HOME = Path(__file__).parents[1]
EXAMPLES = HOME / "docs" / "examples"
RULEBOOKS = {path.parent.name: path for path in sorted(EXAMPLES.glob("*/rules.toml"))}
OWN_GAMES = {
    "anime-wars": ("Anime Wars", "A whole campaign. Players order ten rounds at a time, and the night resolves them."),
    "battle-point": ("Battle Point", "Fighters take turns, and spend points on attacks and skills."),
}
GAMES = (*OWN_GAMES, *RULEBOOKS)


def offered() -> dict[str, tuple[str, str]]:
    """Each game's title, and a sentence about it."""
    books = {name: tomllib.loads(path.read_text("utf-8")) for name, path in RULEBOOKS.items()}
    return OWN_GAMES | {name: (book["name"], book["about"]) for name, book in books.items()}


class NoSuchGame(Fault, ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f'there is no game "{name}": choose {", ".join(GAMES)}, or name a rulebook\'s .toml file')


def is_rulebook(name: str) -> bool:
    return name.lower().endswith(".toml")


def respelt(name: str) -> str:
    """As nightgm spells it: "Anime Wars" is "anime-wars"."""
    return name if is_rulebook(name) else "-".join(name.lower().split())


def find_game(name: str, folder: Path = Path()) -> AnyCampaignRules:
    """By its name, or by its rulebook's path from that folder."""
    if is_rulebook(name):
        from parsers.rulebooks import read_rulebook

        return read_rulebook(folder / name)
    if respelt(name) not in GAMES:
        raise NoSuchGame(name)
    return shipped(respelt(name))


@cache
def shipped(name: str) -> AnyCampaignRules:
    if name == "anime-wars":
        from engine.anime_wars.rules import RULES

        return RULES
    if name == "battle-point":
        from engine.battle_point.rules import BattlePoint
        from parsers.rulebooks.short_forms import spelt_out

        text = (HOME / "engine" / "battle_point" / "rulebook.toml").read_text("utf-8")
        return BattlePoint(spelt_out(tomllib.loads(text), name)[0])
    return find_game(str(RULEBOOKS[name]))


def rules_of_record(name: str) -> AnyCampaignRules:
    """A rulebook's record holds the rulebook, so any one replays it."""
    if name not in (*GAMES, "rulebook"):
        raise ValueError(f'there is no game "{name}"')
    return shipped(next(iter(RULEBOOKS)) if name == "rulebook" else name)
