import json
import os
import stat
from datetime import date, timedelta

import pytest

from state.backups import back_up, backups, restore
from state.database import StoreError
from state.store import Store
from tests.table import NOON


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "game", "anime-wars")
    with store.commit() as tables:
        tables["sheets"] = {"Revan": {"hp": 5}}
        tables["progress"] = {"game": {"changes": 0, "seeds": 0}}
    return store


def set_hp(store, hp):
    with store.commit() as tables:
        tables["sheets"]["Revan"] = {"hp": hp}


def test_a_commit_that_raises_writes_nothing(store):
    with pytest.raises(ZeroDivisionError), store.commit() as tables:
        tables["sheets"]["Revan"] = {"hp": 1}
        raise ZeroDivisionError
    assert store.read()["sheets"] == {"Revan": {"hp": 5}}


def test_a_commit_sees_another_processs_last_one(store):
    set_hp(Store(store.folder, "anime-wars"), 4)
    with store.commit() as tables:
        assert tables["sheets"]["Revan"] == {"hp": 4}


def test_a_second_poller_is_refused_while_commits_go_on(store):
    other = Store(store.folder, "anime-wars")
    with store.polling():
        set_hp(other, 4)
        with pytest.raises(StoreError, match="already running"), other.polling():
            pass


@pytest.mark.parametrize("content", [b"", b'{"about": {"st', b"[]", b"{}", b"\xff\x00"])
def test_a_damaged_store_is_never_overwritten(store, content):
    store.path.write_bytes(content)
    with pytest.raises(StoreError, match=r"damaged.*nightgm restore"):
        set_hp(store, 4)
    assert store.path.read_bytes() == content


def test_a_newer_format_is_refused(store):
    store.path.write_text(json.dumps({"about": {"store": {"format": 3}}, "sheets": ["of another shape"]}))
    with pytest.raises(StoreError, match="newer nightgm"):
        store.read()


def test_an_older_format_is_migrated_once_and_kept_as_it_was(store):
    old = json.dumps({"about": {"store": {"format": 1, "rules": "anime-wars"}}, "pets": {"Rex": {"age": 1}}})
    store.path.write_text(old)

    def birthday(tables):
        tables["pets"]["Rex"]["age"] += 1

    with pytest.raises(ZeroDivisionError):
        Store(store.folder, "anime-wars", [birthday, lambda tables: 1 / 0]).read()
    assert store.path.read_text() == old
    for _ in range(2):
        assert Store(store.folder, "anime-wars", [birthday]).read()["pets"] == {"Rex": {"age": 2}}
    assert (store.folder / "game-before-upgrade.json").read_text() == old


def test_another_games_store_is_refused(store):
    with pytest.raises(StoreError, match="holds a game of anime-wars"):
        Store(store.folder, "battle-point").read()


def test_a_lost_store_is_not_taken_for_a_new_game(store):
    back_up(store, date(2027, 3, 1))
    store.path.unlink()
    with pytest.raises(StoreError, match="missing"):
        store.read()


def test_backups_rotate_and_a_restore_keeps_what_it_replaces(store):
    for day in range(20):
        set_hp(store, day)
        back_up(store, date(2027, 3, 1) + timedelta(day))
    assert [backups(store)[0].stem, len(backups(store))] == ["2027-03-07", 14]
    store.path.write_text("damaged")
    aside = restore(store, backups(store)[0], NOON)
    assert store.read()["sheets"]["Revan"] == {"hp": 6}
    assert (aside / "game.json").read_text() == "damaged"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
def test_files_are_the_owners_alone(store):
    back_up(store, date(2027, 3, 1))
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (store.folder, *store.folder.rglob("*"))} == {0}
