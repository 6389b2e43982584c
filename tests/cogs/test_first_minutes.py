"""From the bot's hello to the end of a first fight, with no command typed."""

import pytest

from tests.support.evening import entries_of, fields_of, labels_of, menus_of, pings_of

MOST_QUESTIONS = 20
MISSES = [2] * 30


def newest_menu(evening, name, label):
    every = (menus_of(message) for message in reversed(evening.history(name)))
    return next(menu for menus in every for title, menu in menus.items() if title.startswith(label))


def first_entry(menu):
    return entries_of(menu)[0].partition(" · ")[0]


def attack_menu(message):
    return next((label for label in menus_of(message) if label.startswith("Attack")), None)


async def pick_the_first(evening, name, label, dice=()):
    return await evening.choose(name, label, first_entry(newest_menu(evening, name, label)), dice=dice)


async def build(evening, name):
    """By always taking the first thing on offer."""
    for _ in range(MOST_QUESTIONS):
        question = evening.history(name)[-1]
        if "Name and save" in labels_of(question):
            break
        if menus_of(question):
            await pick_the_first(evening, name, next(iter(menus_of(question))))
        else:
            box = await evening.press(name, labels_of(question)[0])
            menus = {key: field for key, field in fields_of(box).items() if "options" in field}
            await evening.fill(name, box, {key: first_entry(menu) for key, menu in menus.items()})
    await evening.fill(name, await evening.press(name, "Name and save"), {"name": "Kit"})


async def set_up_a_fight(evening, game):
    await evening.env.bot.on_guild_join(evening.env.bot.get_guild(evening.guild.id))
    for label in ("Get started", "I'm the GM", "Be the GM"):
        await evening.press("Gus", label)
    await evening.choose("Gus", "This channel's game", game)
    await evening.press("Gus", "Invite the players")
    await evening.press("Ann", "Join")
    await build(evening, "Ann")
    for label in ("Start a fight", "Sample foes"):
        await evening.press("Gus", label)
    await pick_the_first(evening, "Gus", "Add one")
    await evening.press("Ann", "Join")
    await evening.press("Gus", "Begin the fight")


@pytest.mark.parametrize("game", ["Infinite Horror", "Soterion"])
async def test_a_gm_and_a_player_each_attack_by_taps(evening, game):
    await set_up_a_fight(evening, game)
    attackers = []
    for _ in range(2):
        card = next(each for each in reversed(evening.history("Gus")) if attack_menu(each))
        name = "Ann" if f"<@{evening.member('Ann').id}>" in pings_of(card) else "Gus"
        await pick_the_first(evening, name, attack_menu(card), dice=MISSES)
        attackers.append(name)
    assert sorted(attackers) == ["Ann", "Gus"]
    assert "Round 2" in evening.seen_by("Ann")
    await evening.press("Gus", "GM view", on=evening.trackers()[0])
    await evening.press("Gus", "End fight")
    assert "The fight is over" in evening.seen_by("Ann")
