import pytest

from engine.errors import Unclear
from engine.names import fold, matches, pick

NAMES = ["Dan", "Daniel", "Revan", "Raven", "Dark Knight", "Goblin 1", "Goblin 2", "Zoë D’Arc", "Potion", "Big Potion"]


def test_folding_drops_what_nobody_means():
    assert fold("  ZOË\u00a0 D’Arc – “the Bold” ") == 'zoe d\'arc - "the bold"'


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("dan", ["Dan"]),
        ("Danile", ["Daniel"]),
        ("Revan", ["Revan"]),
        ("Ravne", ["Raven"]),
        ("Ravan", ["Revan", "Raven"]),
        ("the knight", ["Dark Knight"]),
        ("DK", ["Dark Knight"]),
        ("darkknight", ["Dark Knight"]),
        ("darknight", ["Dark Knight"]),
        ("drak night", ["Dark Knight"]),
        ("Dark Goblin", []),
        ("goblin", ["Goblin 1", "Goblin 2"]),
        ("gob 2", ["Goblin 2"]),
        ("g1", ["Goblin 1"]),
        ("Goblin #2", ["Goblin 2"]),
        ("Goblin 3", []),
        ("Goblin 12", []),
        ("2", []),
        ("zoe darc", ["Zoë D’Arc"]),
        ("potions", ["Potion"]),
        ("potoins", ["Potion"]),
        ("", []),
    ],
)
def test_what_a_name_means(text, meant):
    assert matches(text, NAMES) == meant


def test_a_name_two_slips_away_is_another_name():
    assert matches("Revan", ["Raven"]) == []


def test_an_alias_counts_only_for_a_name_on_offer_and_never_beats_a_real_name():
    aliases = {"Tin Man": "dark knight", "Dan": "Daniel", "Boss": "Dragon"}
    assert matches("tin man", NAMES, aliases) == ["Dark Knight"]
    assert matches("Dan", NAMES, aliases) == ["Dan"]
    assert matches("boss", NAMES, aliases) == []


def test_a_tie_names_the_candidates():
    with pytest.raises(Unclear, match='"goblin" could be more than one enemy: Goblin 1 or Goblin 2'):
        pick("goblin", NAMES, "enemy")


def test_an_unknown_name_is_told_only_the_nearest_few():
    with pytest.raises(Unclear, match=r'no item called "Katana 7x": the nearest is Katana$') as error:
        pick("Katana 7x", ["Katana", *(f"Trinket {n}" for n in range(3000))], "item")
    assert len(str(error.value)) < 200
