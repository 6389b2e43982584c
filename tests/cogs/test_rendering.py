"""Messages as Discord's JSON: who is pinged, and what gives way at each of Discord's limits."""

import pytest

from bot.cogs import chart, components
from bot.cogs.renderer import Layout
from bot.engine.replies.messages import Bar, Chart, Control, File, Message
from bot.text.markup import BOLD, HEADING, WAITING
from tests.cogs.wire import LAID_OUT, Request
from tests.support.discord_limits import check_message, walk

LOG = File("log.csv", b"1,2")
ODDS = Chart((Bar("1", 0.5, True),))
LONG = [f"{BOLD}Orc {number}{BOLD} " + "x" * 90 for number in range(60)]


def users(count):
    return tuple(str(10**18 + number) for number in range(count))


def buttons(count, label="Go"):
    return [Control(f"1:{number}", label) for number in range(count)]


def menus(count, **fields):
    return [Control(f"2:{number}", "Pick", entries=("a", "b"), **fields) for number in range(count)]


def checked(fields):
    check_message(fields)
    return Request("", fields)


def sent(message, file=None):
    return checked(Layout(message).for_send(file))


def edited(message):
    return checked(Layout(message).for_edit())


@pytest.mark.parametrize(
    ("fields", "file", "is_plain"),
    [
        ({"pings": users(50)}, None, True),
        ({"pings": users(51)}, None, False),
        ({"pings": users(2), "file": LOG}, LOG, False),
        ({"pings": users(2), "chart": ODDS}, File("odds.png", b""), False),
    ],
)
@pytest.mark.parametrize("private", [True, False])
def test_a_message_pings_its_users_and_keeps_its_privacy_in_any_form(fields, file, is_plain, private):
    request = sent(Message(["a turn"], private=private, **fields), file)
    assert request.fields["allowed_mentions"] == {"parse": [], "users": [*fields["pings"]]}
    assert all(f"<@{user}>" in request.text for user in fields["pings"])
    assert (request.is_private, not request.fields["flags"] & LAID_OUT) == (private, is_plain)
    assert ("attachments" in request.fields) == bool(file)


def test_a_player_from_the_terminal_isnt_pinged():
    request = sent(Message(["a turn"], pings=("ann", "11")))
    assert (request.text, request.fields["allowed_mentions"]["users"]) == ("<@11> a turn\n", ["11"])


@pytest.mark.parametrize(
    ("alert", "text"),
    [("", "<@11> \\*Orc\\* hits\n5 dice"), ("Ren is down", "<@11> Ren is down\n### \\*Orc\\* hits\n5 dice")],
)
def test_a_lock_screen_gets_the_alert_or_else_the_first_line_unstyled(alert, text):
    lines = [f"{HEADING}{BOLD}*Orc* hits{BOLD}", "5 dice"]
    assert sent(Message(lines, pings=("11",), alert=alert)).text == text


def test_a_long_ping_with_many_menus_fits_a_plain_message():
    request = sent(Message(["x" * 3000, *LONG], pings=users(50), controls=menus(7)))
    assert len(request.fields["components"]) == 5
    assert "Orc 0" in request.text


def test_an_edit_clears_the_plain_text_and_keeps_the_mentions():
    request = edited(Message(["a turn"], pings=("11",)))
    assert (request.fields["content"], request.fields["embeds"]) == (None, [])
    assert request.text == "<@11>\na turn"


def test_small_print_stays_with_the_result_and_not_with_a_board_below_it():
    assert sent(Message(["a hit", "", "the order"], small_print="*")).text == "a hit\n-# \\*\nthe order"


@pytest.mark.parametrize("name", ["x" * 3, "🐉" * 40, "_" * 40])
def test_the_fullest_card_keeps_its_opening_its_small_print_and_whom_it_waits_for(name):
    waiting = f"{WAITING}Waiting for " + ", ".join([name] * 40)
    text = edited(Message([*LONG, waiting], pings=users(100), small_print="*" * 400)).text
    assert all(each in text for each in ("Orc 0", "-# \\*", "⏳ Waiting for"))


def test_the_emoji_among_those_waited_for_count_double_against_the_text():
    waiting = f"{WAITING}Waiting for " + "🐉" * 400
    assert edited(Message(["x" * 3400, waiting])).text.count("🐉") == 400


def test_what_the_layout_adds_is_in_the_messages_language():
    request = edited(Message(["一行"] * 1500, controls=buttons(20), language="zh-CN"))
    menu_titles = [each["placeholder"] for each in walk(request.fields["components"]) if "options" in each]
    assert (menu_titles, "more" in request.text, "…" in request.text) == (["更多…"], False, True)


def test_any_number_of_paragraphs_fits_beside_everything_else():
    for count in range(1, 20):
        lines = [*["a line", ""] * count, f"{WAITING}Waiting"]
        controls = [*menus(2), *buttons(2)]
        message = Message(lines, controls=controls, pings=users(1), picture="https://a.b/c.png", file=LOG)
        assert sent(message, LOG).text.count("a line") == count


def test_an_empty_message_still_has_text():
    assert sent(Message([""])).text == "…"


async def test_only_a_private_message_that_is_cut_short_comes_whole_as_a_file():
    file = await Layout(Message(LONG, private=True)).file()
    assert file.content.decode().splitlines() == [line.replace(BOLD, "") for line in LONG]
    assert await Layout(Message(LONG)).file() is None
    assert await Layout(Message(LONG[:30], private=True)).file() is None


@pytest.mark.parametrize(("name", "uploaded"), [("Mei.txt", "Mei.txt"), ("小梅.v2.txt", "eightup.txt")])
async def test_a_file_goes_under_a_name_that_discord_wont_change(name, uploaded):
    message = Message(["a sheet"], file=File(name, b"STR 3"))
    file = await Layout(message).file()
    assert file == File(uploaded, b"STR 3")
    shown = [each["file"] for each in walk(sent(message, file).fields["components"]) if "file" in each]
    assert shown == [{"url": f"attachment://{uploaded}"}]


@pytest.mark.parametrize(
    ("controls", "widths"),
    [
        (buttons(6), [4, 2]),
        (buttons(3, "x" * 14), [2, 1]),
        (buttons(2, "x" * 15), [1, 1]),
        (buttons(2, "攻" * 8), [1, 1]),
        (buttons(16, "x" * 200), [4] * 4),
    ],
)
def test_buttons_share_a_row_as_far_as_a_phone_allows_unless_there_are_too_many(controls, widths):
    rows = checked({"components": components.rows(controls)}).fields["components"]
    assert [len(row["components"]) for row in rows] == widths


def test_usual_menus_come_above_the_buttons_and_rare_ones_below():
    rare = Control("3:0", "x" * 200, entries=("🐉" * 60, "b"), rare=True)
    rows = checked({"components": components.rows([rare, *buttons(1), *menus(1, many=True)])})
    shown = [row["components"][0] for row in rows.fields["components"]]
    assert [(each["custom_id"], each.get("max_values")) for each in shown] == [
        ("2:0", 2),
        ("1:0", None),
        ("3:0", 1),
    ]


@pytest.mark.parametrize(("chance", "share"), [(0.125, "12.5%"), (0.00001, "<0.1%"), (0.99999, ">99.9%")])
def test_a_chart_gives_a_chance_without_words(chance, share):
    assert chart._share(chance) == share
