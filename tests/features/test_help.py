import pytest

from bot.app import APP
from bot.text import LANGUAGES, word


@pytest.mark.parametrize("language", LANGUAGES)
async def test_help_explains_every_command_by_either_name(seat, language):
    await seat.do(f":lang {language}")
    for action in APP.commands:
        for typed in (word(action.title(), each) for each in LANGUAGES):
            assert word(action.help(), language) in (await seat.do(f"/help {typed}")).text


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_listed_topic_opens_a_page_of_its_own(seat, language):
    await seat.do(f":lang {language}")
    books = [game.rulebook for game in APP.games.values()]
    titles = [
        word(book.title(topic), language)
        for book in books
        for _, topics in book.contents()
        for topic in topics
    ]
    contents = [entry for menu in (await seat.do("/rules")).menus.values() for entry in menu]
    pages = {}
    for title in titles:
        assert title in contents
        page = (await seat.do(f"/rules {title}")).text
        assert page not in pages, f"{title} opens the page of {pages[page]}"
        pages[page] = title


async def test_a_misspelt_command_or_topic_gets_a_suggestion(seat):
    assert "`sheet`" in await seat.refused("/help shete")
    assert "`crushing`" in await seat.refused("/rules crushnig")


async def test_a_channel_that_plays_one_game_hears_only_of_that_one(seat):
    await seat.do("/gm claim")
    await seat.do("/gm game soterion")
    assert [*(await seat.do("/rules")).menus] == ["Soterion", "Both games"]
    assert "in Soterion" in (await seat.do(":pick skills")).text
    shown = await seat.do("/help")
    assert "Athletics" not in shown.text
    assert "/maneuver" not in shown.menus["Commands"]
    assert "no page" in await seat.refused("/rules wounds")


async def test_a_new_table_gets_to_a_fight_by_taps(seat):
    await seat.do("/help")
    assert "▶ Become" in (await seat.do(":press I'm the GM")).text
    for line in (":press Be the GM", ":pick Soterion", ":press Start a fight", ":press Quick NPC"):
        await seat.do(line)
    assert "✅ Add foes" in (await seat.do("/fill Orc")).text
    for line in (":as Ann", "/help", ":press I'm playing", ":press Sample"):
        await seat.do(line)
    assert (await seat.do(":press Join the fight")).text.count("✅") == 3
    assert "Wren" in (await seat.do(":press Open my sheet")).text
