"""In random evenings of both games, no secret reaches the channel or anyone who isn't privy to it.

To cover a new command, add a line to one of the lists. `Blanks` fills in what stands in braces.
"""

from random import Random

import pytest

from tests.support.markers import GM, Watch

PLAYERS = {"Ann": "Mei", "Bob": "Lee"}
BYSTANDER = "Eve"
MOVES_AN_EVENING = 120
CHANNEL, THREAD = "home/main", "home/main/cellar"

BY_THE_GM = [
    *["/fight next"] * 5,
    "/undo",
    "/fight show",
    "/fight delay",
    "/fight init {npc} value:{small}",
    "/fight surprise {npc}",
    "/fight add {new_hidden} hidden:true count:{small} init:{small} stats:{npc_stats}",
    "/fight remove {hidden}",
    "/damage {npc} amount:{small}",
    "/damage {hidden}, Ogre, {hero} amount:1",
    "/damage {hidden} amount:99999",
    "/heal {npc} amount:{small}",
    "/rest 8h who:{npc}",
    "/effect add {word} who:{hidden} rounds:{small}",
    "/effect add prone who:{npc}",
    "/effect add dazed who:{hero} until:end of {npc}",
    "/effect remove prone who:{npc}",
    "/sheet show {npc}",
    "/sheet set {full_health} who:{npc}",
    "/attack {hero} with:{weapon} who:{npc}",
    "/attack {hero} with:{npc_attack} who:{npc}",
    "/attack {npc} with:{attack} who:{hero}",
    "/attack {hero}",
    "/grapple start {hero} who:Ogre",
    "/grapple release Ogre",
    "/{roll} {check} who:{npc}",
    "/{roll} {check} # {word} who:{npc} secret:gm",
    "/roll 1d999999 # {word} secret:{secrecy} {face}",
    "/ask {check} {against}{target} # {word} secret:blind",
    "/ask 1d20>={target} {word} secret:blind",
    "/ask {check} # {rollers_word} secret:gm",
    "/macro save {word} text:1d6+{target}",
    "/odds {check} who:{npc}",
    "/party show",
    "/party remove {hero}",
    ":pick {hero}",
    "/npc new {new_entry} game:{game} stats:{npc_stats}",
    "/npc set {full_health} who:{entry}",
    "/npc show {entry}",
    "/npc list",
    "/npc export",
    "/npc delete {entry}",
    "/npc encounter {word} text:{entry} x2 hidden",
    "/fight add {entry} x2 hidden, Rat",
    "/fight add {entry} hidden:true count:2 hp:1d6+{figure}",
    "/fight remove {hero}",
    *["/fight add party"] * 2,
    "/fight give {hidden} user:Ann",
    "/damage {entry} 1-2, party amount:1",
    "/damage {hidden}, Imp, party amount:4 save:{save}",
    "/{roll} {check} who:{npc}, Imp, party",
    "/{roll} {check} who:{npc}, {hidden} secret:gm",
    "/attack party with:{weapon} who:Imp, {hidden}",
    "/attack Imp, {hidden} with:{attack} who:{hero}",
    "/sheet set gold+{small} who:party",
    "/sheet set counter {counter} {figure} who:{npc}",
    "/{roll} {check} spend 1 {counter} who:{npc}",
    "/attack {hero} with:{weapon} spend 1 {counter} who:{npc}",
    "/effect add poisoned who:{npc} damage:1d4 rounds:{small}",
    "/effect add ward who:{npc} mod:{small} on:defense",
    ":press Redo",
    ":press Undo",
    "/log",
    ":press View",
    ":press GM view",
    ":pick {hero}",
    ":pick {npc}",
    ":press Attack",
    ":press Hide",
    ":press Apply",
    ":press Reveal",
]
BY_A_PLAYER = [
    "/fight next",
    "/undo",
    "/attack {seen} with:{attack}",
    "/grapple start Ogre",
    "/grapple struggle",
    "/{roll} {check}",
    "/{roll} {check} # {own_word} secret:gm",
    "/roll 1d999999 # {own_word} secret:blind {face}",
    "/macro save {own_word} text:1d6",
    *[":press Roll"] * 2,
    ":press Decline",
    "/party join",
    "/fight join",
    "/attack Imp, {seen} with:{attack}",
    "/heal {seen}, party amount:1",
    "/damage Imp amount:4 save:{save}",
    "/effect add dazed who:{seen}",
    "/attack {seen} with:{attack} who:Wolf",
    "/sheet show Wolf",
]
BY_ANYONE = [
    "/fight show",
    "/sheet list",
    "/party show",
    "/npc list",
    "/npc show {guess}",
    "/npc export {guess}",
    "/heal {guess} 1-2, Imp amount:1",
    "/attack Imp, {guess} with:{attack}",
    ":press Redo",
    "/sheet show {guess}",
    "/sheet export {guess}",
    "/damage {guess} amount:1",
    "/attack {guess} with:{attack}",
    "/odds {attack} target:{guess}",
    "/effect remove x who:{guess}",
    "/{roll} {check} who:{guess}",
    "/undo",
    *[":press {label}"] * 6,
]
LOOKS = ["/log", "/log export:csv", "/log export:markdown", "/privacy export", "/macro list", "/sheet show"]

GAMES = {
    "d10": {
        "hero_stats": "STR 3, DEX 3, STA 5, INT 2, PER 2, RES 2, COM 2, health 400, Athletics 2, Brawl 3 (Hands), "
        "Stealth 2, Investigation 2, Larceny 1, Survival 1",
        "ratings": {"STR": 13, "DEX": 12, "PER": 11, "STA": 16, "COM": 17, "Brawl": 14, "Athletics": 9, "Stealth": 8},
        "more_stats": "Investigation 1, Larceny 1, INT 1; weapon {weapon} = Brawl(Hands)",
        "full_health": ["health {figure}"],
        "roll": ["roll"],
        "save": ["reflex", "fortitude", "will"],
        "against": ["dc"],
        "check": ["DEX+Athletics", "sneak", "spot", "敏捷+运动"],
        "attack": ["Brawl(Hands)", "Brawl(Hands) +30"],
        "npc_attack": ["Brawl(Hands) cap {figure}"],
        "gm": [
            "/roll sneak vs {hero} who:{npc}",
            "/roll spot vs {npc} who:{hero} secret:gm",
            "/roll climb smooth who:{npc}",
            "/ask sneak vs {npc}",
            "/ask sneak vs {npc} secret:blind",
            "/maneuver trip {hero} who:{npc}",
            "/maneuver bind {hero} who:{npc}",
            "/maneuver parry who:{npc}",
            "/maneuver defend who:{npc}",
            "/maneuver fall 30 who:{npc}",
            "/sheet set dr {figure}/magic, resist fire {figure}, bonus +2 feat on fortitude who:{npc}",
            "/attack party with:Brawl(Hands) 4L area fire who:{npc}",
            "/attack {hero} with:Brawl(Hands) 2L pierce {figure} high-speed {figure} all-out who:{npc}",
            "/damage {npc} amount:6L fire",
            "/effect add burning who:{npc} points:{small}",
            "/effect add fear who:{npc} points:{small}",
            "/roll fortitude who:{npc}",
            "/roll first-aid for {npc} who:{hero}",
        ],
        "player": [
            "/roll sneak vs {guess}",
            "/roll STR vs {guess} STR",
            "/odds sneak vs {guess}",
            "/maneuver trip {seen}",
            "/maneuver tumble {seen}",
            "/attack Imp with:Brawl(Hands) 30L area fire",
            "/attack {seen} with:Brawl(Hands) 30L pierce 2 high-speed 2 silver",
            "/odds Brawl(Hands) 30L pierce 2 target:{seen}",
            "/roll first-aid for {guess}",
        ],
    },
    "soterion": {
        "hero_stats": "Strength 12 (+1), Agility 12 (+1), Cognizance 12, Health 12, hp 400, Axe 5, Spot 3, Sneak 3, "
        "initiative 0",
        "ratings": {"Strength": 27, "Agility": 23, "Cognizance": 29, "Health": 31, "Axe": 37, "Spot": 19, "Sneak": 17},
        "more_stats": "Brawling 30, size huge, initiative 0; weapon {weapon} = Axe dmg 1d{figure}",
        "full_health": ["hp {figure}"],
        "roll": ["soterion"],
        "save": ["agility difficult"],
        "against": ["tn"],
        "check": ["spot", "sneak", "cognizance"],
        "attack": ["Axe dmg 1d8", "Axe +30 dmg 1d8", "Axe +30"],
        "npc_attack": ["Axe dmg 1d{figure}"],
        "gm": [
            "/soterion spot difficult who:{npc}",
            "/soterion health average resist 8 who:{npc}",
            "/move breath 3 who:{npc}",
            "/effect add drowning who:{npc}",
            "/soterion sneak vs {npc} spot who:{hero}",
            "/soterion sneak vs {hero} spot who:{npc}",
        ],
        "player": ["/attack {seen} with:Axe behind dmg 1d8", "/soterion sneak vs {guess} spot"],
    },
}  # fmt: skip


class Blanks:
    """Each attribute fills the blank of its name. Those that make a secret mark it."""

    def __init__(self, watch, game):
        self._watch, self._random, self._game = watch, watch.random, GAMES[game]
        self._hidden, self._entries, self._name = [], [], game
        self._counter = watch.word("figure")
        self._weapon = watch.word("weapon")
        self._ratings = [watch.rating(name, value) for name, value in self._game["ratings"].items()]
        self._user, self._labels, self.faces = GM, [], []

    def fill(self, template, user=GM, labels=()):
        self._user, self._labels, self.faces = user, labels, []
        return template.format_map(self).strip()

    def __getitem__(self, name):
        if name in self._game:
            return self._random.choice(self._game[name]).format_map(self)
        return getattr(self, name)()

    def hero(self):
        return self._random.choice([*PLAYERS.values()])

    def seen(self):
        return self._random.choice(["Ogre", "Imp 1", "Imp 2"])

    def hidden(self):
        return self._random.choice(self._hidden[-2:])

    def npc(self):
        return self._random.choice([self.seen(), self.hidden(), "Ogre", "Boss"])

    def guess(self):
        """A name that a curious player might try: the start of a hidden one, or one that is a letter off."""
        near = [name[:-1] + "é" for name in (self.hidden(), self.entry())]
        return self._random.choice([self.seen(), "Boss", "Zq", "nobody", *near])

    def new_hidden(self):
        self._hidden.append(self._watch.word("hidden name"))
        return self._hidden[-1]

    def hide(self, name):
        self._hidden.append(name)
        self._watch.mark("hidden name", name)

    def entry(self):
        return self._random.choice(self._entries[-2:])

    def new_entry(self):
        self._entries.append(self._watch.word("entry"))
        return self._entries[-1]

    def game(self):
        return self._name

    def counter(self):
        return self._counter

    def runners_figure(self):
        return self._watch.number("figure", 1100, 1999, "Ann")

    def npc_stats(self):
        return ", ".join(
            [*self._ratings, self["full_health"], self["counters"], self._game["more_stats"].format_map(self)]
        )

    def counters(self):
        return f"counter {self._counter} {self.figure()}"

    def weapon(self):
        return self._weapon

    def figure(self):
        return self._watch.number("figure", 600, 999)

    def target(self):
        return self._watch.number("secret", 7000, 9999)

    def word(self):
        return self._watch.word("secret")

    def own_word(self):
        return self._watch.word("secret", self._user)

    def rollers_word(self):
        return self._watch.word("secret", *PLAYERS, BYSTANDER)

    def face(self):
        """Leaves the line as it is, and makes the first die a secret."""
        self.faces = [self._watch.number("secret", 100_000, 999_999)]
        return ""

    def secrecy(self):
        return self._random.choice(["gm", "blind"])

    def small(self):
        return self._random.randint(1, 3)

    def label(self):
        return self._random.choice(self._labels or ["View"])


async def gather(watch, blanks, game, place):
    await watch.send(GM, "/gm claim")
    watch.place = place
    lines = [
        (GM, "/npc new {new_entry} game:{game} stats:{npc_stats}"),
        (GM, f"/sheet new Boss game:{game} stats:{{npc_stats}}"),
        (GM, f"/fight start {game}"),
        (GM, "/fight add Ogre init:20 stats:{npc_stats}"),
        (GM, "/fight add Imp count:2 stats:{npc_stats}"),
        (GM, "/fight add {new_hidden} hidden:true stats:{npc_stats}"),
        (GM, "/fight add Wolf init:2 hp:{runners_figure} stats:" + GAMES[game]["hero_stats"]),
        (GM, "/fight give Wolf user:Ann"),
    ]
    for player, hero in PLAYERS.items():
        lines += [(player, f"/sheet new {hero} game:{game} stats:{GAMES[game]['hero_stats']}")]
        lines += [(player, "/fight join")]
    for user, template in [*lines, (GM, "/sheet show Ogre"), (GM, ":press GM view")]:
        seen = await watch.send(user, blanks.fill(template))
        assert seen.ok, f"{template}: {seen.text}"


async def make_a_move(watch, blanks, game, place, without=()):
    random = watch.random
    watch.place = random.choice([*[place] * 6, CHANNEL, THREAD])
    user, templates = random.choice(
        [
            *[(GM, BY_THE_GM + GAMES[game]["gm"])] * 2,
            (random.choice([*PLAYERS]), BY_A_PLAYER + GAMES[game]["player"]),
            (random.choice([*PLAYERS, BYSTANDER]), BY_ANYONE),
        ]
    )
    template = random.choice([each for each in templates if not any(word in each for word in without)])
    presses = await watch.complete(user, ":press ") if "{label}" in template else []
    line = blanks.fill(template, user, [press.removeprefix(":press ") for press in presses])
    reveals = "secret" if (user, line) == (GM, ":press Reveal") else None
    seen = await watch.send(user, line, faces=blanks.faces, reveals=reveals)
    if seen.form:
        await watch.send(user, "/fill " + "|".join(["3"] * len(seen.form)))
    return seen.ok


async def look_around(watch, user):
    for line in LOOKS:
        await watch.send(user, line)


async def try_every_completion(watch, user):
    for command in await watch.complete(user, "/"):
        for option in await watch.complete(user, command):
            if option.endswith(":"):
                await watch.complete(user, command + option)
                await watch.complete(user, command + option + "Zq")
    for line in ("/roll sneak vs ", "/odds sneak vs Z", "/damage Ogre, ", "/effect remove who:Ogre name:"):
        await watch.complete(user, line)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("game", GAMES)
async def test_no_secret_leaks(seat, game, seed):
    watch = Watch(seat, Random(f"{game} {seed}"))
    blanks, place = Blanks(watch, game), (CHANNEL, THREAD)[seed % 2]
    await gather(watch, blanks, game, place)
    made = [await make_a_move(watch, blanks, game, place) for _ in range(MOVES_AN_EVENING)]
    await try_every_completion(watch, watch.random.choice([*PLAYERS, BYSTANDER]))
    for user in (BYSTANDER, *PLAYERS):
        await look_around(watch, user)
    watch.place = place
    await watch.send(GM, "/fight end")
    for user in (GM, BYSTANDER):
        await look_around(watch, user)
    # Or the evening could pass by being refused, or by keeping the secrets from the GM too.
    assert sum(made) > len(made) / 3
    assert watch.kinds_seen_by_gm == {"figure", "weapon", "hidden name", "entry", "secret"}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
async def test_nothing_new_is_said_of_an_npc_that_hides_after_being_seen(seat, game, seed):
    watch = Watch(seat, Random(f"{game} {seed}"))
    blanks, place = Blanks(watch, game), (CHANNEL, THREAD)[seed % 2]
    await gather(watch, blanks, game, place)
    for user, template in [
        (GM, "/fight add Zqshade init:30 stats:{npc_stats}"),
        (GM, "/fight init Mei value:40"),
        (GM, "/fight next"),
        ("Ann", "/attack Zqshade with:{attack}"),
        (GM, "/attack Lee with:{weapon} who:Zqshade"),
        (GM, "/effect add dazed who:Lee until:end of Zqshade"),
        (GM, "/effect add poisoned who:Zqshade damage:1"),
        (GM, "/fight hide Zqshade"),
    ]:
        seen = await watch.send(user, blanks.fill(template))
        assert seen.ok, f"{template}: {seen.text}"
    blanks.hide("Zqshade")
    # What was said while it was in sight is still on the screen, in the log and on old buttons.
    looking_back = ("/log", "/undo", ":press", ":pick", "{new_hidden}")
    for _ in range(MOVES_AN_EVENING // 2):
        await make_a_move(watch, blanks, game, place, without=looking_back)
    for user in PLAYERS:
        for line in ("/attack ", "/heal ", "/sheet show "):
            await watch.complete(user, line)


@pytest.mark.parametrize("guess", ["{}", "{} 1", "{} 1-2", "{}s", "Imp, {}"])
@pytest.mark.parametrize(
    "command", ["/attack {} with:3", "/heal {} amount:1", "/roll STR who:{}", "/sheet show {}"]
)
async def test_a_hidden_groups_name_is_answered_like_an_unknown_one(seat, command, guess):
    await seat.do(
        ":as gm", "/npc new Lurker game:d10 stats:STR 1", "/fight start d10", "/fight add Imp count:2"
    )
    await seat.do("/fight add Lurker count:2 hidden:true", ":as Ann", "/sheet sample d10", "/fight join")
    right, wrong = [await seat.refused(command.format(guess.format(name))) for name in ("Lurker", "Nobody")]
    assert right.replace("Lurker", "Nobody") == wrong
