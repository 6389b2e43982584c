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
    contents = (await seat.do("/rules")).text
    pages = {}
    for title in titles:
        assert title in contents
        page = (await seat.do(f"/rules {title}")).text
        assert page not in pages, f"{title} opens the page of {pages[page]}"
        pages[page] = title


async def test_a_misspelt_command_or_topic_gets_a_suggestion(seat):
    assert "`sheet`" in await seat.refused("/help shete")
    assert "`crushing`" in await seat.refused("/rules crushnig")
