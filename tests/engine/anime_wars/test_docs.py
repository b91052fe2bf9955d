"""The docs keep up with the game."""

import re
from pathlib import Path
from typing import get_args

from engine.anime_wars.battles.lists import ListRead
from engine.anime_wars.campaign.belongings import Receipt
from engine.anime_wars.catalogue import HouseRules, Modifier
from engine.anime_wars.rules import RULES
from engine.shared.events import Registered, StandingOrdersSet
from tests.engine.anime_wars.cases import campaign

DOCS = Path(__file__).parents[3] / "docs"


def page(topic):
    return (DOCS / f"anime-wars-{topic}.md").read_text("utf-8")


def examples(topic, language):
    return re.findall(rf"```{language}\n(.*?)```", page(topic), re.DOTALL)


def test_the_players_guide_can_be_played_as_written():
    table = campaign()
    form, battle_list, standing_list = examples("player", "text")
    assert table.post("Cy", form).one(Registered).sheet.name == "Kira"
    table.gm("!approve Kira")
    assert table.post("Cy", f"buy a katana and a potion\n{standing_list}").kinds == [Receipt, StandingOrdersSet]
    table.gm("!battle Kira, Raven vs 2 Goblins")
    echo = table.post("Cy", battle_list).one(ListRead, name="Kira")
    assert (echo.questions, echo.cautions, len(echo.order.rounds)) == ((), [], 10)


def test_every_command_and_house_rule_is_documented():
    for_the_gm = page("rules") + (DOCS / "gm-guide.md").read_text("utf-8")
    for command in RULES.commands:
        assert re.search(rf"`!?{command.verb}\b", for_the_gm if command.access == "gm" else page("player")), (
            command.verb
        )
    settings = page("rules") + (DOCS / "config.md").read_text("utf-8")
    assert [name for name in HouseRules.__struct_fields__ if f"`{name}`" not in settings] == []


def test_the_catalogues_examples_load_and_its_whole_vocabulary_is_documented():
    world, powers = examples("catalogue", "toml")
    catalogue = campaign(world + powers).game.catalogue
    assert ("Frost Spear" in catalogue.items, "Slime" in catalogue.bestiary) == (True, False)
    fields = {field for _, _, entry in catalogue.entries() for field in entry.__struct_fields__} - {"name"}
    assert [word for word in (*fields, *get_args(Modifier)) if f"`{word}`" not in page("catalogue")] == []
