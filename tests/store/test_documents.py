"""A command's view of the documents, and the steps that undo keeps."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from bot.games.d10.rules.character import D10Character
from bot.model.character import Character
from bot.store.documents import _roles
from bot.store.edits import reverted, steps_back
from bot.store.shapes import Campaign, Link, Macro, Post


def macro(name, owner="ann", text="2d6"):
    return Macro(f"{owner}/{name}", owner, name, text)


HIT, PARRY, BOBS = macro("hit"), macro("parry"), macro("hit", "bob")


@pytest.fixture
def docs(store):
    """Three macros and two links, saved in that order, of which another server has its own versions."""
    for server, documents in (
        ("away", [macro("hit", text="1d4"), macro("flee"), Link("hall", "ours")]),
        ("home", [HIT, PARRY, BOBS, Link("table", "ours"), Link("side", "theirs")]),
    ):
        for revision, document in enumerate(documents, 1):
            earlier = store.documents(server)
            earlier.put(document)
            earlier.save(revision)
    return store.documents("home")


def test_every_search_keeps_to_its_own_server_and_owner(docs):
    assert docs.newest(Macro, "ann/", 1) == [PARRY]
    assert docs.keys_owned(Macro, "ann") == [HIT.key, PARRY.key]
    assert docs.many(Macro, [BOBS.key, "ann/flee", HIT.key]) == [BOBS, HIT]
    assert docs.owned(Macro, "ann") == docs.starting(Macro, "ann/") == [HIT, PARRY]
    assert docs.in_campaign(Link, "ours") == [Link("table", "ours")]


def test_searches_see_the_commands_own_changes_until_it_is_refused(docs):
    docs.delete(HIT)
    docs.checkpoint()
    docs.put(macro("aim"))
    docs.put(Link("table", "theirs"))
    assert docs.owned(Macro, "ann") == [macro("aim"), PARRY]
    assert (docs.in_campaign(Link, "ours"), docs.original(Macro, HIT.key)) == ([], HIT)
    docs.discard()
    assert docs.owned(Macro, "ann") == [PARRY]
    assert docs.in_campaign(Link, "ours") == [Link("table", "ours")]
    assert docs.changes() == [(HIT, None)]


def test_a_deleted_document_is_in_no_list_and_its_key_stays_its_owners(store, docs):
    docs.delete(PARRY)
    docs.save(9)
    later = store.documents("home")
    assert (later.newest(Macro, "ann/", 1), later.keys_owned(Macro, "ann")) == ([HIT], [HIT.key])
    assert [later.is_unused(Macro, PARRY.key, user) for user in ("ann", "bob")] == [True, False]
    assert not later.is_unused(Macro, HIT.key, "ann")


def test_undo_records_a_repeated_save_but_nothing_permanent(docs):
    docs.put(HIT)
    docs.put(Link("table", "ours"))
    docs.put(Post("fight", 1), permanent=True)
    docs.delete(PARRY, permanent=True)
    assert [(each.key, each.owner, each.revision) for each in docs.edits()] == [(HIT.key, "ann", 1)]


def test_a_restored_document_has_its_old_revision_unless_it_is_changed_again(store, docs):
    docs.put(HIT)
    docs.put(PARRY)
    later = store.documents("home")
    for each, document in zip(docs.edits(), (HIT, PARRY), strict=True):
        later.restore(each, document, 7)
    later.put(PARRY)
    later.get(Macro, BOBS.key)
    later.save(9)
    assert list(map(store.documents("home").revision_of, (HIT, PARRY, BOBS))) == [7, 9, 3]


def test_rights_are_worked_out_afresh_after_a_change_of_gms_or_a_refusal(docs):
    for change in (lambda: docs.put(Campaign("1", "Ours", {"ann": "Ann"})), docs.discard):
        docs.rights_cache["gms"] = ()
        change()
        assert not docs.rights_cache


def test_a_large_character_with_nothing_to_share_is_read_back_whole(store):
    mei, docs = D10Character(key="ann/mei", name="M" * 2000, owner="ann"), store.documents("home")
    docs.create(mei)
    docs.save(1)
    assert store.documents("home").get(Character, mei.key) == mei


@pytest.mark.parametrize("field", ["owner", "campaign", "fight", "runner"])
def test_rights_depend_on_whose_a_character_is_and_where(field):
    mei = D10Character(key="ann/mei", name="Mei", owner="ann")
    assert _roles(replace(mei, **{field: "other"})) != _roles(mei)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"a": 1}, {"a": 1, "b": None}),
        ({"a": [1, {"b": 2}]}, {"a": [3, {"c": 2}]}),
        ({"a": [1, 2]}, {"a": [1]}),
        ({"a": [1]}, {"a": None}),
        ({"a": {"b": 0}}, {"a": 0}),
        ({"a": 1}, None),
    ],
)
def test_the_steps_lead_back_in_either_direction(one, other):
    for before, after in ((one, other), (other, one)):
        assert reverted(deepcopy(after), steps_back(before, after)) == before
