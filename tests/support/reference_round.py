"""Rounds of Soterion, played on the simulated Discord, and what they cost the table.

In the reference round four players each attack. Groups of 6, 3 and 3 NPCs each attack several of them, and a giant
grabs one. The messy rounds are two of the same fight, in which little goes to plan. Each is counted from the GM's
[Begin] to the first card of the next round, both included.
"""

from typing import NamedTuple

from tests.support.evening import fields_of

GM = "Gus"
PLAYERS = {"Ann": "Mei", "Bob": "Kit", "Cy": "Ren", "Di": "Ox"}
_HERO = "Strength 14, Health 16, hp 80, Defense 2, Axe 9, Bow 6; weapon axe = Axe dmg 1d8; weapon bow = Bow dmg 1d6"
_NPCS = {
    "Bandit count:6 init:15": "hp 14, Axe 6; weapon cleaver = Axe dmg 1d8",
    "Archer count:3 init:14": "hp 10, Bow 8; weapon longbow = Bow dmg 1d6",
    "Guard count:3 init:13": "hp 18, Axe 7; weapon halberd = Axe dmg 1d10",
    "Giant init:12": "hp 90, Strength 24 (+5), Health 20, size huge, Brawling 30",
}
_PLAYERS_TARGETS = ("Bandit 1", "Bandit 2", "Archer 1", "Giant")
_GROUPS_TARGETS = (("Mei", "Kit", "Ren"), ("Ren", "Ox"), ("Mei", "Ox"))
# Every attack hits and nobody falls, so that no turn is cheaper than it could be.
_FACES = [5] * 100


_SPELLS = "mana 10/10; trait Firebolt = use damage 2d6, spend 2 mana; trait Mend = use heal 2d8, spend 2 mana"


class Counts(NamedTuple):
    messages: int
    """New ones that the whole channel sees."""
    interactions: int
    """The GM's taps, picks and submitted boxes. Each field that they pick from inside a box counts too."""
    commands: int
    """Anyone's, typed."""
    fields: int
    """Text fields that anyone typed in."""


async def gather(evening):
    await evening.say(GM, "/fight start soterion")
    for place, (player, hero) in enumerate(PLAYERS.items()):
        await evening.say(player, f"/sheet new {hero} stats:{_HERO}")
        await evening.say(player, f"/fight join init:{30 - place}")
    for npc, stats in _NPCS.items():
        await evening.say(GM, f"/fight add {npc} stats:{stats}")


class _Counter:
    """Whatever is done to the evening goes through here."""

    def __init__(self, evening):
        self._evening = evening
        self._messages = len(evening.history("Onlooker"))
        self._commands = evening.commands_typed
        self._interactions = self._fields = 0

    async def press(self, name, label, on=None):
        self._interactions += name == GM
        return await self._evening.press(name, label, on=on, dice=_FACES)

    async def choose(self, name, menu, entries):
        self._interactions += name == GM
        await self._evening.choose(name, menu, entries, dice=_FACES)

    async def fill(self, name, label, values, on=None):
        """Open a box by this control, and answer it."""
        opened = await self.press(name, label, on)
        picks = sum("options" in fields_of(opened)[key] for key in values)
        self._interactions += (1 + picks) * (name == GM)
        self._fields += len(values) - picks
        await self._evening.fill(name, opened, values, dice=_FACES)

    def counts(self):
        messages = len(self._evening.history("Onlooker")) - self._messages
        commands = self._evening.commands_typed - self._commands
        return Counts(messages, self._interactions, commands, self._fields)


async def play(evening, *, by_boxes=False):
    """By the card's menus, or else by the attack box."""
    await gather(evening)
    table = _Counter(evening)

    async def attack(name, menu, targets):
        if by_boxes:
            await table.fill(name, "Attack options", {"target": targets})
        else:
            await table.choose(name, menu, targets)

    await table.press(GM, "Begin")
    for player, target in zip(PLAYERS, _PLAYERS_TARGETS, strict=True):
        await attack(player, "Attack", target)
    for targets in _GROUPS_TARGETS:
        await attack(GM, "All", targets)
    await table.choose(GM, "Grab", "Kit")
    return table.counts()


async def play_messily(evening):
    """Mei casts and later heals, Kit drinks a potion, Ox's player is away, and Ren goes down.

    A bandit flees, two more arrive, the GM gives a bonus, and a wrong hit is corrected two turns later.
    """
    await gather(evening)
    await evening.say("Ann", f"/sheet set {_SPELLS}")
    await evening.say("Bob", "/sheet set item Potion x2 = use heal 2d6")
    await evening.say(GM, "/damage Ren amount:81")
    await evening.say(GM, f"/npc new Thug game:soterion stats:{_NPCS['Bandit count:6 init:15']}")
    table = _Counter(evening)

    await table.press(GM, "Begin")
    await table.fill("Ann", "Firebolt", {"target": ["Bandit 1", "Bandit 2"]})
    await table.fill("Bob", "Attack options", {"target": "Bandit 1", "words": "+2 high ground"})
    await table.choose("Cy", "Attack", "Archer 1")
    await table.press(GM, "End turn")
    await table.choose(GM, "All", ["Mei", "Kit", "Ren"])
    bandits_attack = evening.history(GM)[-2]
    await table.choose(GM, "All", ["Ren", "Ox"])
    await table.choose(GM, "All", ["Mei", "Ox"])
    await table.fill(GM, "Correct: Bandit 2 hits Mei for 5", {}, on=bandits_attack)
    await table.choose(GM, "Grab", "Ox")

    await table.fill("Ann", "Mend", {"target": ["Ren"]})
    await table.fill("Bob", "Potion x2", {})
    await table.press("Cy", "End turn")
    await table.press(GM, "End turn")
    await table.fill(GM, "Flee", {"who": ["Bandit 2"]})
    await table.choose(GM, "All", ["Mei", "Kit"])
    await table.fill(GM, "Add NPCs", {"given.name": "Thug", "given.count": "2"})
    await table.choose(GM, "All", ["Mei", "Kit"])
    await table.choose(GM, "All", ["Mei", "Kit"])
    await table.press(GM, "End turn")
    return table.counts()
