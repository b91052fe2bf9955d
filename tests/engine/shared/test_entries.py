import re

import pytest

from engine.anime_wars.campaign.enquiries import PlaceShown
from engine.anime_wars.catalogue import Condition, Item
from engine.anime_wars.combat.events import Recovered
from engine.overlay import Proposal
from engine.shared.entries import EntryHistory, EntryRemoved, EntryShown, EntryWritten
from engine.shared.proposals import ProposalApproved, ProposalRejected, Proposed
from engine.turns.events import Damaged
from engine.turns.news import SkillProposed
from tests.table import Table

SPEAR = "!new item Frost Spear: 90c, damage 2, inflicts Chill\n!new condition Chill: lasts 2 rounds, -2 Eva"
LICH = "!new enemy Lich: skills Ruin\n!new skill Ruin: 30% chance to inflict Doom\n!new condition Doom: damage 2"


@pytest.fixture
def table():
    table = Table("anime-wars")
    table.add("Mira", "anna", bod=3, ene=3, credits=200)
    table.add("Tam", "boris")
    return table


def test_an_entry_is_read_back_and_may_name_one_further_down(table):
    spear = table.gm(SPEAR).one(EntryShown, name="Frost Spear").entry
    assert (spear.price, spear.damage, spear.type, spear.inflicts, spear.worn) == (90, 2, "physical", "Chill", "hand")
    table.gm("!change Crossroads: also sells frost spear")
    assert (spear, 90) in table.post("anna", "!look").one(PlaceShown).stock
    table.post("anna", "buy a frost spear")
    assert table["Mira"].equipped == ["Frost Spear"]


def test_a_faulty_formula_is_refused_with_its_place_and_mended_by_an_edit(table):
    said = table.gm("!new skill Zap: deal 1d6 + FGI damage")
    assert said.unclear("deal 1d6 + ▸FGI damage", "FIG")
    assert "Zap" not in table.game.catalogue.skills
    assert table.edit(table.last_post, "!new skill Zap: deal 1d6 + FIG damage").one(EntryWritten).new


def test_only_a_gm_writes_the_catalogue(table):
    assert table.post("anna", "!new item Gold Bar: price 9999").refused("GM")


def test_a_change_keeps_the_other_fields_and_is_logged_and_undone(table):
    table.gm("!change Katana: price 55")
    assert (table.game.catalogue.items["Katana"].price, table.game.catalogue.items["Katana"].damage) == (55, 2)
    table.gm("!change Katana: price 60")
    edits = [edit for _, edit in table.post("anna", "!history Katana").one(EntryHistory).changes]
    assert [(edit.before["fields"]["price"], edit.after["fields"]["price"]) for edit in edits] == [(55, 60), (40, 55)]
    table.gm("!undo")
    table.gm("!undo")
    assert table.game.catalogue.items["Katana"].price == 40


def test_an_entry_of_a_file_is_deleted_and_brought_back(table):
    table.gm("!delete enemy Slime")
    assert "Slime" not in table.game.catalogue.bestiary
    [(_, edit)] = table.gm("!history").one(EntryHistory).changes
    assert (edit.name, edit.after["fields"]) == ("Slime", None)
    table.gm("!undo")
    assert "Slime" in table.game.catalogue.bestiary


def test_what_is_needed_can_be_neither_deleted_nor_undone(table):
    table.gm(SPEAR)
    table.gm("!grant Frost Spear to Mira")
    assert table.gm("!delete Chill").refused("Frost Spear", "items")
    assert table.gm("!delete Frost Spear").refused("Frost Spear", "Mira")
    assert table.gm("!undo 2").refused("Frost Spear", "Mira")
    assert EntryRemoved in table.gm("!take Frost Spear from Mira\n!delete Frost Spear")
    assert table.gm("!undo 4").refused("delete Frost Spear")


def test_a_place_with_somebody_on_the_road_to_it_stays(table):
    table.gm("!new place Oasis: routes Crossroads 3 days")
    table.post("anna", "travel to Oasis")
    assert table.gm("!delete Oasis").refused("Oasis", "Mira")


def test_a_sheet_is_mended_to_fit_a_change(table):
    table.gm("!new vehicle Sled: hull 20\n!new item Charm: +1 Eva\n!grant Sled and Charm to Mira\n!as Mira board Sled")
    table.gm("!change Sled: hull 30\n!change Charm: bonus none")
    assert (table["Mira"].equipped, table["Mira"].items) == ([], ["Charm"])
    assert table.game.tables["vehicles"]["Mira's Sled"]["hull"] == 30


def test_an_open_battle_is_not_altered(table):
    table.gm(f"{SPEAR}\n!grant Frost Spear to Mira\n!change Chill: rounds 3\n!battle Mira vs Goblin")
    assert table.gm("!change Chill: rounds 9").refused("battle 1")
    assert table.gm("!undo 4").refused("battle 1")
    assert table.game.catalogue.conditions["Chill"].rounds == 3
    assert EntryWritten in table.gm("!change Crossroads: no longer sells Katana")


def test_what_is_made_in_private_shows_nowhere_until_it_enters_play(table):
    table.gm(f"{LICH}\n!new place Crypt: routes Crossroads", private=True)
    asked = "!look\n!catalogue skills\n!catalogue Dom\n!history catalogue\n!look Cript"
    said = table.post("anna", asked) + table.gm(f"{asked}\n!bestiary")
    table.gm("!new item Phylactery: price 1", private=True)
    table.gm("!undo 5")
    said += table.heard["1"]
    assert not any(name in said for name in ("Lich", "Ruin", "Doom", "Crypt", "Phylactery"))
    assert "Doom" in table.gm("!catalogue conditions", private=True)

    table.gm("!battle Mira vs 2 Liches")
    assert table.post("anna", "!catalogue Doom").one(Condition, name="Doom").damage == 2
    assert [entry.name for entry in table.game.overlay.secrets] == ["Crypt"]
    table.gm("!reveal Crypt")
    assert table.post("anna", "!look").one(PlaceShown).roads["Crypt"] == 1


def test_a_hidden_characters_gear_comes_to_light_with_it(table):
    table.gm("!new item Soul Axe: damage 9\n!change Soul Axe: damage 4\n!npc Name: Zed, Items: Soul Axe", private=True)
    assert table.game.overlay.secrets
    table.gm("!reveal Zed")
    said = table.post("anna", "!catalogue Soul Axe\n!history Soul Axe")
    assert said.one(Item, name="Soul Axe").damage == 4 and not re.search(r"\b9\b", said)


def test_a_refusal_in_public_names_no_secret(table):
    table.gm("!new condition Doom: damage 2")
    table.gm("!new skill Ruin: inflicts Doom", private=True)
    said = table.gm("!delete Doom")
    assert said.refused("hidden") and "Ruin" not in said


def test_an_undo_hides_nothing_that_another_has_taken_up(table):
    table.gm("!new item Soul Axe: damage 9", private=True)
    table.gm("!grant Soul Axe to Mira\n!grant Soul Axe to Tam\n!undo 2")
    assert not table["Mira"].equipped and not table.game.overlay.secrets


def test_a_proposal_does_nothing_until_it_is_approved(table):
    said = table.post("anna", "propose skill Ice Lance: 3 PP, inflicts Numb\n!propose condition Numb: 1 turn, -2 Acc")
    assert said.one(Proposal, number=2).character == "Mira" and "Ice Lance" not in table.game.catalogue.skills
    assert table.post("anna", "!approve Ice Lance").refused("GM")
    table.gm("!approve Numb and Ice Lance")
    assert (table["Mira"].skills, table["Mira"].conditions) == (["Ice Lance"], [])
    table.gm("!undo")
    assert table["Mira"].skills == [] and "Ice Lance" not in table.game.catalogue.skills


def test_the_gm_approves_only_what_was_shown(table):
    table.post("anna", "propose skill Ice Lance: damage 2")
    table.edit(table.last_post, "propose skill Ice Lance: damage 20")
    assert table.gm("!approve proposal 1").refused("proposal 1")
    assert table.gm("!approve Ice Lance").refused("!approve proposal 2")
    assert table["Mira"].skills == []
    assert table.gm("!approve proposal 2").one(ProposalApproved).shown.entry.damage == 20


def test_a_proposal_in_private_goes_to_the_gm_who_may_turn_it_down(table):
    table.post("anna", "propose power Thorns: when hit: deal 1 to the attacker", private=True)
    assert table.heard["GMs"].one(Proposed).shown.table == "abilities"
    assert table.gm("!reject Thorns because too sharp").one(ProposalRejected, name="Thorns").reason == "too sharp"
    assert not table.game.proposals


def test_a_proposal_replaces_no_entry(table):
    assert table.post("anna", "propose item Katana: damage 99").refused("Katana", "items") and not table.game.proposals


def test_every_game_has_its_own_kinds_of_entry():
    table = Table("battle-point")
    table.add("Bob", "anna")
    assert table.gm("!new place Oasis").unclear("item", "skill")
    table.gm("!new item Pike: close 12, accuracy 1\n!new enemy Guard: HP 30, items Pike\n!grant Pike to Bob")
    table.gm("!battle Bob vs Guard")
    assert table.game.battles["1"].sides == [["Bob"], ["Guard"]]
    assert table.game.catalogue.items["Pike"].close == 12


def test_healing_ones_own_summons_pays_no_exp(table):
    table.gm("!new ability Waning: each round: lose 2 HP")
    table.gm(
        "!new enemy Wisp: HP 9, Abilities Waning\n!new skill Call: summon a Wisp\n!new skill Mend: heal each ally by 2"
    )
    table.gm("!grant Call and Mend to Mira\n!battle Mira vs Goblin\n!orders Goblin: 1-10 dodge")
    table.post("anna", "1: cast Call\n2-10: cast Mend")
    assert table.night().all(Recovered, target="Mira's Wisp", hp=2)
    assert table["Mira"].patients == []


def test_story_or_another_proposal_ends_an_entry(table):
    post = "propose condition Numb: 1 turn\npropose skill Jab: inflicts Numb\nCost: 1 PP\nShe waits for an answer."
    said = table.post("anna", post)
    assert said.kinds == [Proposed, Proposed]
    numb, jab = (proposed.shown.entry for proposed in said.events)
    assert (numb.turns, jab.inflicts, jab.pp) == (1, "Numb", 1)


def test_an_idea_in_plain_words_is_told_how_to_become_a_description(table):
    assert table.post("anna", "propose skill Ice Beam: freezes the enemy solid").unclear("quotation marks")
    beam = table.post("anna", 'propose skill Ice Beam: "Freezes them"').one(EntryShown).entry
    assert (beam.text, beam.active) == ("Freezes them", False)


def test_a_game_of_turns_takes_a_power_or_a_plain_idea():
    table = Table("battle-point")
    table.add("Bob", "anna")
    assert table.post("anna", "propose spell Ice Spear: a lance that hits 2 foes").all(SkillProposed, name="Ice Spear")
    assert table.post("anna", "propose spell Frost: maybe 2d6 of bitter cold").one(SkillProposed).name == "Frost"
    assert table.post("anna", "propose spell Fire Spear: 4 BP, damage 3d10 + lvel").unclear("▸lvel")
    table.post("anna", "propose spell Fire Spear: 4 BP, 3d10 damage")
    table.gm("!approve Fire Spear")
    assert table["Bob"].skills == ["Fire Spear"]


def test_a_rulebooks_open_battle_keeps_the_entries_that_it_began_with():
    table = Table("skirmish")
    table.add("Mira", "anna")
    table.gm("!new skill Smite: deal 3\n!new enemy Dummy: HP 50, DEX -1, Attack 0, Damage 0\n!grant Smite to Mira")
    table.gm("!battle Mira vs Dummy")
    assert EntryWritten in table.gm("!change Smite: deal 40")
    assert table.post("anna", "cast Smite on Dummy").one(Damaged, target="Dummy").amount == 3


@pytest.mark.parametrize("hp", [1, 80])
def test_an_enemys_written_hp_is_its_maximum(hp):
    table = Table("anime-wars")
    table.add("Mira", "anna")
    written = table.gm(f"!new enemy Moth: HP {hp}, BOD 2").one(EntryShown).entry
    table.gm("!battle Mira vs Moth")
    fighting = table.game.battles["1"].spawned["Moth"]
    assert (written.hp, written.max_hp) == (fighting.hp, fighting.max_hp) == (hp, hp)
