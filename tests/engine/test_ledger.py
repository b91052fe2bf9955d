from msgspec import Struct

from engine.ledger import Ledger


class Pet(Struct, omit_defaults=True):
    owner: str
    tricks: list[str] = []


def kennel():
    return Ledger({"Rex": {"owner": "Ann"}, "Tom": {"owner": "Bob", "tricks": ["sit"]}}, Pet)


def test_a_search_follows_changes_before_and_after_they_are_saved():
    pets = kennel()
    assert pets.where(owner="Ann") == [Pet("Ann")]
    pets["Tom"].owner = "Ann"
    del pets["Rex"]
    assert pets.where(owner="Ann") == [Pet("Ann", ["sit"])]
    assert list(pets.stored(owner="Ann")) == ["Rex"]
    pets.save()
    assert list(pets.stored(owner="Ann")) == ["Tom"]
    pets["Kit"] = Pet("Ann")
    pets.save()
    assert list(pets.stored(owner="Ann")) == ["Tom", "Kit"]
    pets["Kit"].owner = "Bob"
    pets.save()
    assert pets.where(owner="Bob") == [Pet("Bob")]


def test_a_search_follows_a_roll_back():
    pets = kennel()
    earlier = dict(pets.table)
    pets["Kit"] = Pet("Ann")
    pets.save()
    assert (list(pets.stored(owner="Ann")), len(pets)) == (["Rex", "Kit"], 3)
    pets.roll_back(earlier)
    assert (list(pets.stored(owner="Ann")), len(pets)) == (["Rex"], 2)


def test_having_leaves_dormant_values_unbuilt():
    pets = kennel()
    assert list(pets.having("tricks")) == ["Tom"]
    pets["Rex"].tricks.append("beg")
    assert list(pets.having("tricks")) == ["Tom", "Rex"]
