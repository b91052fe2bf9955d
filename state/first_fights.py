"""Battle Point's fights as release 0.1.0 stored them, before the game was a rulebook on the turn engine."""

from typing import Any

import msgspec

from engine.battle_point.catalogue import Condition, House, Item, Skill
from engine.dice import SealedDice
from engine.ledger import Document, Tables, document
from engine.records import Record, first_difference
from engine.rules import AnyRules
from engine.turns.book import Book
from engine.turns.entries import BookEntry
from engine.turns.events import Input, Setup
from engine.turns.fighters import Fight
from state.migration import versions

GAME, RULES_VERSION = "battle-point", 1
KEPT = ("side", "hp", "items", "weapon", "protecting", "bonus", "acted", "left")


class Translation:
    """Of the fights of one battle, which share its house rules."""

    def __init__(self, rules: AnyRules, house: Document) -> None:
        self.catalogue = rules.catalogue_type(house=msgspec.convert(house, House))
        self.book = Book(rules=self.catalogue.rules, deeds=self.catalogue.moderator.deeds)

    def entry(self, kind: type[Any], fields: Document) -> BookEntry:
        entry: BookEntry = self.catalogue.entry(msgspec.convert(fields, kind))
        return entry

    def profile(self, old: Document, owned: list[str]) -> tuple[Document, list[str]]:
        """And the conditions. It held gear and conditions only as what they added."""
        items = {name: dict(weapon) for name, weapon in old.get("weapons", {}).items()}
        conditions = []
        for name, remedy in old.get("remedies", {}).items():
            items.setdefault(name, {"name": name, "cost": remedy["bp"]})["heal"] = remedy["heal"]
        for modifier in old.get("modifiers", ()):
            if (name := modifier["reason"]) in owned:
                items.setdefault(name, {"name": name}).update(
                    accuracy=modifier["amount"], fits=modifier.get("fits", ())
                )
            else:
                self.book.conditions[name] = self.entry(Condition, {"name": name, "modifier": modifier["amount"]})
                conditions.append(name)
        values = {name: old[name.lower()] for name in ("Level", "Accuracy", "Strength", "Unarmed")}
        values["Armor"] = old["armor"] - sum(item.get("armor", 0) for item in items.values())
        values |= {"max HP": old["max_hp"], "max BP": old["bp"]}
        values |= {"main": int(old.get("has_lp", 0)), "ruthless": int(old.get("ruthless", 0))}
        skills = {name: self.entry(Skill, skill) for name, skill in old.get("skills", {}).items()}
        gear = {name: self.entry(Item, item) for name, item in items.items()}
        return {"name": old["name"], "values": values, "items": gear, "skills": skills}, conditions

    def fighter(self, old: Document) -> Document:
        profile, conditions = self.profile(old["profile"], old.get("items", []))
        armor = self.catalogue.house.defend_armor
        defence = [{"reason": "defending", "amount": armor, "turns": 0, "value": "Armor"}] * old.get("defending", 0)
        here = not old.get("left")
        return {field: old[field] for field in KEPT if field in old} | {
            "profile": profile,
            "name": profile["name"],
            "pools": {"BP": old.get("bp", 0), "LP": old["lp"], "XP": old["xp"]},
            "held": [{"name": name} for name in conditions],
            "modifiers": [*old.get("modifiers", ()), *defence],
            "standing": here and old["hp"] > 0,
            "within_reach": here and bool(old["hp"] or (profile["values"]["main"] and old["lp"])),
        }

    def fight(self, old: Document) -> Document:
        actor = old["fighters"][old["order"][old.get("place", -1)]]
        done = ["defend" if actor.get("defending") else "an action"] * old.get("moved", 0)
        fighters = {name: self.fighter(fighter) for name, fighter in old["fighters"].items()}
        kept = {field: value for field, value in old.items() if field not in ("house", "moved")}
        return kept | {"fighters": fighters, "begun": "turn" in old, "done": done, "spent": len(done)}

    def log(self, old: list[Document]) -> list[Document]:
        return [given | {"fighter": self.fighter(given["fighter"])} if "fighter" in given else given for given in old]


def stored(value: object, kind: Any) -> Any:
    return document(msgspec.convert(document(value), kind, str_keys=True))


def move_battles(tables: Tables, rules: AnyRules) -> None:
    """A step of the migration."""
    for battle in versions(tables, "battles") if rules.name == GAME else ():
        fights = {field: battle[field] for field in ("start", "state") if battle.get(field)}
        translation = Translation(rules, next((fight["house"] for fight in fights.values()), {}))
        battle.update({field: stored(translation.fight(fight), Fight) for field, fight in fights.items()})
        if "log" in battle:
            battle["log"] = stored(translation.log(battle["log"]), list[Input])
        if "number" in battle:
            battle["rulebook"] = document(translation.book)


def replay_fault(record: Record, rules: AnyRules) -> str | None:
    """Events have other shapes now, so of each blow and healing it compares only what it did."""
    old, dice, events = document(record.setup), SealedDice(record.seed), list[Any]()
    translation = Translation(rules, old["start"]["house"])
    tactics = {name: {"actions": turn, "standing": True} for name, turn in old.get("tactics", {}).items()}
    parts = {"start": translation.fight(old["start"]), "log": translation.log(old.get("log", [])), "tactics": tactics}
    setup = msgspec.convert(document(parts | {"book": translation.book}), Setup, str_keys=True)
    outcome = rules.fight(setup, dice, events)

    def outcomes(told: list[Document]) -> list[object]:
        fields = ("type", "who", "target", "using", "amount", "hp", "lp", "escaped", "winners", "over")
        return [[e.get(field) for field in fields] for e in told if e["type"] in ("Struck", "Healed", "Ran", "Ended")]

    return first_difference(
        ("side", record.sides, outcome.sides),
        ("event", outcomes(document(record.events)), outcomes(document(events))),
        ("roll", record.rolls[: len(dice.rolls)], dice.rolls),
        ("HP line", list(record.hp.items()), list(rules.hp_by_round(setup, events).items())),
    )
