"""Taking back any one change of an evening is refused, or equals an evening without it."""

import json
from collections import Counter
from random import Random
from typing import NamedTuple

import pytest

from bot.model.character import Character
from bot.store.documents import as_plain
from bot.store.edits import edits_of
from tests.support.undoing import button_of, press

SHEETS = {
    "soterion": "hp 14, Health 12, Agility 12, Axe 9, gold 5, counter arrows 3/6 rest; weapon axe = Axe dmg 1d6",
    "d10": "STR 3, DEX 2, STA 2, PER 2, RES 2, COM 2, Brawl 3 (Hands), gold 5, counter arrows 3/6 rest",
}
NAMES = ("Lee", "Orc")
EVENINGS, COMMANDS, TRIED = 4, 18, 6


class Played(NamedTuple):
    line: str
    dice: list
    changes: str
    undo: str | None

    @property
    def stands_as_it_fell(self):
        return self.line.startswith(("/attack", "/fight next")) or bool(self.dice)


def any_command(random, game):
    who, other = random.sample(NAMES, 2)
    count, effect = random.randint(1, 4), random.choice(["blessed", "cursed"])
    if game == "d10":
        amount = f"{count}{random.choice('BBLA')}{random.choice(['', ' slashing'])}"
        own = [
            f"/attack {other} who:{who} with:Brawl(Hands)",
            f"/maneuver {random.choice(['aim', 'parry', 'defend', 'guard wp:true'])} who:{who}",
            f"/maneuver stay-up who:{who}",
            f"/effect add fatigue points:{count} who:{who}",
            f"/sheet set {random.choice(['DR', 'STA', 'Brawl', 'regeneration'])} {count} who:{who}",
        ]
    else:
        amount = f"{4 * count}{random.choice(['', ' subdual'])}"
        own = [
            f"/attack {other} who:{who} with:axe",
            f"/move breath {6 * count} who:{who}",
            f"/effect add underwater who:{who}",
            f"/sheet set {random.choice(['hp', 'Health'])} {8 + count} who:{who}",
        ]
    return random.choice(
        [
            *own,
            *[f"/damage {who} amount:{amount}", "/fight next"] * 3,
            f"/heal {who} amount:{count}",
            f"/effect add {effect} mod:{count} who:{who}",
            f"/effect add {effect} rounds:{count} damage:1 who:{who}",
            f"/effect remove {effect} who:{who}",
            f"/sheet set gold{random.choice('+- ')}{count} who:{who}",
            f"/rest 8h who:{who}",
        ]
    )


class Evening:
    def __init__(self, seat, server, game):
        self.seat, self.server, self.game = seat, server, game

    async def begin(self):
        game, stats = self.game, SHEETS[self.game]
        await self.seat.do(f":in {self.server}/main", f"/fight start {game}", ":as Ann")
        await self.seat.do(f"/sheet new Lee game:{game} stats:{stats}", "/fight join init:9", ":as you")
        await self.seat.do(f"/fight add Orc init:5 stats:{stats}", "/fight next")
        return self

    def _characters(self):
        return self.seat.table.database.reader.documents(self.server).starting(Character, "")

    def _comparable(self, stored):
        """Without the ids that differ from one server to the next."""
        text = json.dumps(stored, sort_keys=True)
        for who in self._characters():
            text = text.replace(json.dumps(who.key), json.dumps(who.name))
        return text.replace(self.server, "")

    def sheets(self):
        ids = {"made": None, "campaign": None}
        return {who.name: json.loads(self._comparable(as_plain(who) | ids)) for who in self._characters()}

    async def play(self, line, dice):
        """None if it is refused."""
        await self.seat.do(f":in {self.server}/main", ":dice " + " ".join(map(str, dice)))
        journal = self.seat.table.database.reader.journal
        row = journal.next_id()
        seen = await self.seat.send(line)
        if not seen.ok:
            return None
        changes = self._comparable(
            [change for edit in edits_of(journal.entry(row)) for change in edit.changes]
        )
        return Played(line, seen.dice, changes, button_of(self.seat.reply, "Undo"))

    async def replay(self, commands, faces):
        """Whether their dice and turns fell as they had."""
        for each in commands:
            again = await self.play(each.line, each.dice + faces)
            stands = each.stands_as_it_fell or (again and again.stands_as_it_fell)
            if stands and (again is None or again.changes != each.changes):
                return False
        return True


@pytest.mark.parametrize("game", SHEETS)
async def test_any_one_undo_is_refused_or_equals_an_evening_without_it(seat, game):
    outcomes = Counter()
    for seed in range(EVENINGS):
        random, commands = Random(seed), []
        evening = await Evening(seat, f"evening{seed}", game).begin()

        def faces(random=random):
            return random.choices(range(1, 10 if game == "d10" else 7), k=40)

        while len(commands) < COMMANDS:
            if played := await evening.play(any_command(random, game), faces()):
                commands.append(played)
        at_the_end = evening.sheets()
        # A turn that has passed is only ever taken back latest first.
        undoable = [each for each in commands if each.undo and each.line != "/fight next"]
        for attempt, chosen in enumerate(random.sample(undoable, min(TRIED, len(undoable)))):
            story = (seed, chosen.line, [each.line for each in commands])
            await seat.do(f":in {evening.server}/main")
            undone = await press(seat, chosen.undo)
            if not undone.ok:
                outcomes["refused"] += 1
                assert "stands in the way" in undone.message.lines[0], story
                assert evening.sheets() == at_the_end, story
                continue
            without = evening.sheets()
            assert (await press(seat, button_of(undone, "Redo"))).ok, story
            assert evening.sheets() == at_the_end, story
            model = await Evening(seat, f"model{seed}x{attempt}", game).begin()
            if await model.replay([each for each in commands if each is not chosen], faces()):
                outcomes["equal"] += 1
                assert without == model.sheets(), story
            else:
                outcomes["fell otherwise"] += 1
    assert outcomes["equal"] > outcomes.total() / 2, outcomes
