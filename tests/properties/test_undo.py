"""After any undos and redos, a sheet is as if only the standing commands had been typed."""

from random import Random

import pytest

from bot.engine.request import Request

SHEETS = {
    "soterion": "hp 20, Health 10, Bow 4, gold 5, counter arrows 3/6 rest",
    "d10": "STR 2, DEX 2, STA 2, RES 2, COM 2, gold 5, counter arrows 3/6 rest",
}
ROLLS = {"soterion": "/soterion bow easy", "d10": "/roll STR"}
KINDS = {"soterion": ("", " subdual"), "d10": ("B", "L", "A")}


def any_command(random, game):
    amount = f"{random.randint(1, 14 if game == 'soterion' else 4)}{random.choice(KINDS[game])}"
    effect, count = random.choice(["blessed", "cursed"]), random.randint(1, 6)
    return random.choice(
        [
            *[f"/damage Lee amount:{amount}", f"/heal Lee amount:{amount}"] * 2,
            f"/effect add {effect} mod:{count}",
            f"/effect remove {effect}",
            f"/sheet set gold{random.choice('+- ')}{count}",
            f"/sheet set Strength {count}",
            f"{ROLLS[game]} spend 2 arrows",
            "/rest 8h",
        ]
    )


async def sheet(seat):
    shown = await seat.do("/sheet show")
    return shown.text, shown.result


async def typed_afresh(seat, server, game, commands):
    """The sheet that these commands make, or None if one of them is refused."""
    await seat.do(f":in {server}/main", f"/sheet new Lee game:{game} stats:{SHEETS[game]}")
    refused = [line for line in commands if not (await seat.send(line)).ok]
    shown = await sheet(seat)
    await seat.do(":in home/main")
    # With nothing to remove, the command is refused, but its change is harmless.
    return shown if all(line.startswith("/effect remove") for line in refused) else None


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize("seed", range(6))
async def test_a_sheet_is_what_the_standing_commands_make_it(seat, game, seed):
    random, made, toggled = Random(seed), [], 0
    await seat.do(f"/sheet new Lee game:{game} stats:{SHEETS[game]}")

    def button(reply):
        return next((each.id for each in reply.message.controls if each.label in ("Undo", "Redo")), None)

    for step in range(1, 41):
        if len(made) < 3 or random.random() < 0.45:
            line = any_command(random, game)
            if (await seat.send(line)).ok and button(seat.reply):
                made.append({"line": line, "stands": True, "button": button(seat.reply)})
            continue
        chosen, before = random.choice(made), await sheet(seat)
        standing = [each["line"] for each in made if each["stands"] != (each is chosen)]
        wanted = await typed_afresh(seat, f"model{step}", game, standing)
        session = seat.session
        reply = await seat.table.handle(
            Request(id=step, person=session.person, place=session.place, button=chosen["button"])
        )
        assert reply.ok == (wanted is not None), (made, chosen, reply.message.lines)
        assert await sheet(seat) == (wanted or before), (made, chosen)
        if reply.ok:
            chosen.update(stands=not chosen["stands"], button=button(reply))
            toggled += 1
    assert toggled
