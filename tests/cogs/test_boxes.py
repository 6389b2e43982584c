"""Boxes as Discord's modals, and their answers."""

import pytest

from bot.cogs import boxes
from bot.engine.replies.messages import Box, Control, Input
from bot.text.markup import TYPED_BACKTICK
from tests.support.discord_limits import CHECKBOXES, MENU, RADIO_BUTTONS, check_modal


def drawn(*inputs, title="A box", file_label=""):
    modal = boxes.modal(Control("1:0", "Open", box=Box(title, inputs, file_label))).to_dict()
    check_modal(modal)
    return [label["component"] for label in modal["components"]]


@pytest.mark.parametrize(
    ("count", "many", "required", "kind", "picks"),
    [
        (1, False, True, MENU, (1, 1)),
        (2, False, True, RADIO_BUTTONS, (None, None)),
        (10, False, True, RADIO_BUTTONS, (None, None)),
        (11, False, True, MENU, (1, 1)),
        (2, False, False, MENU, (0, 1)),
        (3, True, True, CHECKBOXES, (1, 3)),
        (3, True, False, CHECKBOXES, (0, 3)),
        (11, True, False, MENU, (0, 11)),
    ],
)
async def test_a_choice_takes_as_many_picks_as_its_field_allows(count, many, required, kind, picks):
    (choice,) = drawn(Input("target", "Target", entries=("Orc",) * count, many=many, required=required))
    assert (choice["type"], choice.get("required", True)) == (kind, required)
    assert (choice.get("min_values"), choice.get("max_values")) == picks


@pytest.mark.parametrize(("count", "value", "picked"), [(3, "0,2", ["0", "2"]), (13, "12", ["12"])])
async def test_a_choice_opens_with_its_picks_made(count, value, picked):
    (choice,) = drawn(Input("target", "Target", value=value, entries=("Orc",) * count, many=True))
    assert [each["value"] for each in choice["options"] if each.get("default")] == picked


async def test_long_words_are_clipped_but_what_a_field_holds_is_not():
    long = "x" * 200
    notes, _, file = drawn(
        Input("notes", long, hint=long, value=long, required=False, long=True),
        Input("target", long, hint=long, entries=(long,)),
        title=long,
        file_label=long,
    )
    assert (notes["value"], notes["required"], notes["style"], file["required"]) == (long, False, 2, False)


async def test_a_field_gives_back_a_backtick_as_it_was_typed():
    (field,) = drawn(Input("name", "Name", value=f"K{TYPED_BACKTICK}tar"))
    assert field["value"] == "K`tar"


def test_every_kind_of_answer_is_read_as_text():
    given = [
        {"custom_id": "name", "value": "Mei"},
        {"custom_id": "targets", "values": ["0", "2"]},
        {"custom_id": "blank", "value": None},
        {"custom_id": "attached file", "values": ["9"]},
    ]
    answers = boxes.answers({"components": [{"component": each} for each in given]})
    assert answers == {"name": "Mei", "targets": "0,2", "blank": ""}
