"""Any bestiary comes out of an export and into another server whole."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.model.character import Character
from bot.notation.normalize import name_key
from bot.store.shapes import Encounter
from tests.support.sitting import Sitting

NAMES = [
    "Orc",
    "Agent X2",
    "Hidden One",
    "Game",
    "Unique",
    "O'Hara",
    "哥布林",
    "姓名",
    "St. John",
    "*Star*",
    "=SUM",
]
ENTRIES = {
    "d10": [
        "STR {n}",
        "敏捷{n}",
        "Athletics {n} (Climbing)",
        "gold {n}",
        "counter psi {n}/9 rest",
        "weapon claw = Brawl(Hands) weapon {n}",
    ],
    "soterion": [
        "hp 1{n}",
        "Agility 1{n}",
        "Axe {n}",
        "counter arrows {n}/20",
        "weapon axe = Axe dmg {n}d8",
    ],
}


@st.composite
def entry(draw):
    game = draw(st.sampled_from(list(ENTRIES)))
    lines = draw(st.lists(st.sampled_from(ENTRIES[game]), min_size=1, unique=True))
    stats = "; ".join(line.format(n=draw(st.integers(1, 5))) for line in lines)
    return f"game:{game} unique:{draw(st.booleans())} stats:{stats}"


def bestiary(sitting, server):
    docs = sitting.table.database.reader.documents(server)
    entries = [replace(who, made=0) for who in docs.starting(Character, "")]
    return entries, docs.starting(Encounter, "")


@settings(max_examples=25)
@given(
    st.dictionaries(st.sampled_from(NAMES), entry(), min_size=1, max_size=5), st.sampled_from(["en", "zh-CN"])
)
def test_an_export_imports_whole(entries, language):
    sitting = Sitting()
    sitting.send(":as Gus")
    try:
        for name, options in entries.items():
            assert sitting.send(f"/npc new {name} {options}").ok
        first = next(iter(entries))
        assert sitting.send(f"/npc encounter {first} text:{first}").ok
        sitting.send(f":lang {language}")
        exported = sitting.send("/npc export").result["bestiary"]
        path = sitting.path.with_name("bestiary.txt")
        path.write_text(exported, encoding="utf-8")
        sitting.send(":in away/main")
        seen = sitting.send(f"/npc import file:{path}")
        assert seen.ok, seen.text
        assert sorted(map(name_key, seen.result["entries"])) == sorted(map(name_key, entries))
        assert bestiary(sitting, "away") == bestiary(sitting, "home")
    finally:
        sitting.close()
