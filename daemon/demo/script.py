"""What the demo's members post. A rulebook needs no script of its own: one follows from its form and its bestiary."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from daemon.games import GAMES, find_game
from engine.errors import Fault
from engine.turns.catalogue import Catalogue
from engine.turns.forms import points_left
from engine.turns.rulebook import Stat
from parsers.catalogues import read_catalogue

HERO = "Wren"


class Step(msgspec.Struct):
    who: str = ""  # nobody, to wait for the night
    text: str = ""
    answer: str = ""  # a regular expression that the bot's reply must hold
    again_until: str = ""
    starts_evening: bool = False
    then: str = ""  # what the GM posts after it


class Script(msgspec.Struct):
    title: str
    opening: str
    invitation: str
    step: list[Step]


def script_for(rules: str) -> Script:
    if rules in GAMES and (written := Path(__file__).with_name("scripts") / f"{rules}.toml").exists():
        return msgspec.convert(tomllib.loads(written.read_text("utf-8")), Script)
    catalogue = read_catalogue(find_game(rules), ("the demo", {}), [])
    assert isinstance(catalogue, Catalogue)
    if not catalogue.bestiary:
        raise Fault(f"The demo needs somebody to fight. Add an entry to {rules} under [bestiary].")
    foe = list(catalogue.bestiary)[-1]
    return Script(
        title=catalogue.rules.name,
        opening="The road is long, and the inn is far. Post a character to play.",
        invitation="As Visitor, post a form like Alice's with a name of your own.\n"
        f'As Pelle, the GM, post "!approve" and the name, then "!battle", the name and "vs {foe}".\n'
        'As Visitor, write what your character does. Anyone can post "!help".',
        step=list(steps(catalogue, foe)),
    )


def steps(catalogue: Catalogue, foe: str) -> Iterator[Step]:
    form, together = a_form(catalogue), catalogue.rules.together
    moderator = catalogue.moderator_of(catalogue.fight_between([[catalogue.make_sheet(form)]]))
    if not (attacks := moderator.repertoire.plain_attack(moderator.fight.actor)):
        raise Fault("The demo needs a way to attack: an action that does harm, or a first skill that does.")
    blow = msgspec.structs.replace(attacks[0], target=foe)
    deed = f"attacked the {foe}" if blow.verb == "attack" else f"used {blow.using or blow.verb.title()} on the {foe}"
    yield Step("Pelle", "!rules", "in brief")
    yield Step("Alice", "\n".join(f"{label}: {value}" for label, value in form.items()), "is registered")
    yield Step("Pelle", f"Something stirs beside the road.\n\n!approve {HERO}\n!battle {HERO} vs {foe}", "commitment")
    story = f'"Not today," {HERO} muttered. She took a breath, stepped forward and {deed}.'
    yield Step("Alice", story, blow.echo)
    yield Step("Pelle", "!resolve", "Round 1") if together else Step("Alice", "Yes, that's right.")
    yield Step("Alice", blow.echo, again_until="Seed", then="!resolve" * together)


def a_form(catalogue: Catalogue) -> dict[str, object]:
    """Its points are spread evenly, and it takes the first weapon and the first skill."""
    rules = catalogue.rules
    ranges = {field: part.range for field, part in rules.chosen.values() if part.range}
    numbers = {field: least for field, (least, _) in ranges.items()}
    for field in [*ranges] * 100:
        if numbers[field] < ranges[field][1] and points_left(rules, numbers | {field: numbers[field] + 1}) >= 0:
            numbers[field] += 1
    form: dict[str, object] = {"Name": HERO}
    for name, (field, part) in rules.chosen.items():
        form[name] = part.choices[0] if isinstance(part, Stat) and part.choices else numbers[field]
    weapons = [name for name, item in catalogue.items.items() if catalogue.entry(item).weapon]
    for label, names, most in (
        ("Items", weapons, rules.creation.items),
        ("Skills", catalogue.skills, rules.creation.skills),
    ):
        if names and most != 0:
            form[label] = next(iter(names))
    return form
