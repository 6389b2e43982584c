"""In random evenings of both games, no secret reaches anyone who isn't privy to it, and nobody oversteps a right.

Outsiders try every command, autocomplete and control that the app has, so a new one is covered by itself. To have a
GM use one on a secret, add a line to one of the lists. `Blanks` fills in what stands in braces.
"""

from itertools import islice
from random import Random

import pytest

from bot.app import APP
from bot.engine.parameters.characters import CharacterName, UnreadName
from tests.support.markers import Watch
from tests.support.seat import Seat

PLAYERS = {"Ann": "Mei", "Bob": "Lee"}
GM, OTHER_GM, NEXT_GM, BYSTANDER = "Gil", "Hal", "Ivy", "Eve"
FIGURES = {OTHER_GM: (500, 599), GM: (620, 849), NEXT_GM: (880, 998)}
"""Far enough apart that nothing worked out from one GM's is taken for another's."""
CHANNEL, THREAD, LINKED = "home/main", "home/main/cellar", "home/dice"
OTHER_THREAD = "home/main/attic"
"""The second campaign's, under the first one's channel."""

BY_THE_GM = [
    *["/fight next"] * 5,
    "/undo",
    "/fight show",
    "/fight delay",
    "/fight init {npc} value:{small}",
    "/fight surprise {npc}",
    "/fight add {new_hidden} hidden:true count:{small} init:{small} stats:{npc_stats}",
    "/fight remove {hidden}",
    "/fight add Bat init:3 hp:1d999 {figure_face}",
    "/damage {npc} amount:{small}",
    "/damage {hidden}, Ogre, {hero} amount:1",
    "/damage {hidden} amount:99999",
    "/heal {npc} amount:{small}",
    "/rest 8h who:{npc}",
    "/effect add {effect} who:{hidden} rounds:{small}",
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
    "/{roll} {check} # {word} who:party secret:silent",
    "/ask {check} {against}{asked_target} # {asked_word} secret:blind",
    "/ask 1d20>={asked_target} {asked_word} secret:blind",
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
    "/macro save {own_name} text:1d6",
    *[":press Roll"] * 2,
    ":press Decline",
    "/party join",
    "/fight join",
    "/sheet give {hero} user:{player}",
    ":press Accept",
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
]
IN_SECRET = [
    "/fight add {new_hidden} hidden:true count:{small} init:{initiative} stats:{npc_stats}",
    "/fight add Imp hidden:true count:{small} init:{initiative}",
    "/fight add Rat hidden:true init:{initiative}",
    "/fight init {hidden} value:{initiative}",
    "/damage {hidden} amount:1",
    "/effect add {effect} who:{hidden} rounds:{small}",
    "/{roll} {check} who:{hidden}",
    "/{roll} {check} who:party secret:silent",
    "/npc new {new_entry} game:{game} stats:{npc_stats}",
]
IN_THE_OPEN = [
    *["/fight next"] * 6,
    "/fight add Imp count:{small} init:{initiative} stats:{hero_stats}",
    "/fight add Rat init:{initiative} stats:{hero_stats}",
    "/fight show",
    "/fight delay",
    "/damage Ogre amount:{small}",
    "/attack {hero} with:{attack} who:Ogre",
    "/effect add dazed who:{hero} rounds:1",
]
LEAVING = ("privacy forget", "erase")
"""Whoever is erased has nothing left to look at."""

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

    def __init__(self, watch, game, gm=GM):
        self.gm = gm
        self._watch, self._random, self._game = watch, watch.random, GAMES[game]
        self._hidden, self._entries, self._name = [], [], game
        self._counter = watch.word("figure", gm)
        self._weapon = watch.word("weapon", gm)
        # Each campaign's NPCs have ratings of their own.
        less = int(gm == OTHER_GM)
        self._ratings = [
            watch.rating(name, value - less, gm) for name, value in self._game["ratings"].items()
        ]
        self._user, self.faces = gm, []

    def fill(self, template, user=None):
        self._user, self.faces = user or self.gm, []
        return template.format_map(self).strip()

    def __getitem__(self, name):
        if name in self._game:
            found = self._game[name]
            return (found if isinstance(found, str) else self._random.choice(found)).format_map(self)
        return getattr(self, name)()

    def hero(self):
        return self._random.choice([*PLAYERS.values()])

    def player(self):
        return self._random.choice([*PLAYERS])

    def initiative(self):
        return self._random.randint(1, 30)

    def effect(self):
        return self._watch.word("figure", self.gm)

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
        self._hidden.append(self._watch.word("hidden name", self.gm))
        return self._hidden[-1]

    def hide(self, name):
        self._hidden.append(name)
        self._watch.mark("hidden name", name, [self.gm])

    def entry(self):
        return self._random.choice(self._entries[-2:])

    def new_entry(self):
        self._entries.append(self._watch.word("entry", self.gm))
        return self._entries[-1]

    def game(self):
        return self._name

    def counter(self):
        return self._counter

    def runners_figure(self):
        return self._watch.number("figure", 1100, 1999, self.gm, "Ann")

    def npc_stats(self):
        return ", ".join(
            [*self._ratings, self["full_health"], self["counters"], self._game["more_stats"].format_map(self)]
        )

    def counters(self):
        return f"counter {self._counter} {self.figure()}"

    def weapon(self):
        return self._weapon

    def figure(self):
        return self._watch.number("figure", *FIGURES[self.gm], self.gm)

    def target(self):
        return self._watch.number("secret", 7000, 9999, self.gm)

    def word(self):
        return self._watch.word("secret", self.gm)

    def asked_word(self):
        """A request stays open for the campaign, so its next GM sees later answers to it."""
        return self._watch.word("secret", self.gm, NEXT_GM)

    def asked_target(self):
        return self._watch.number("secret", 7000, 9999, self.gm, NEXT_GM)

    def own_name(self):
        return self._watch.word("entry", self._user)

    def own_word(self):
        return self._watch.word("secret", self.gm, self._user)

    def rollers_word(self):
        return self._watch.word("secret", self.gm, *PLAYERS, BYSTANDER, OTHER_GM, GM, NEXT_GM)

    def face(self):
        """Leaves the line as it is, and makes the first die a secret."""
        self.faces = [self._watch.number("secret", 100_000, 999_999, self.gm)]
        return ""

    def figure_face(self):
        self.faces = [self.figure()]
        return ""

    def secrecy(self):
        return self._random.choice(["gm", "blind"])

    def small(self):
        return self._random.randint(1, 3)


async def play(watch, blanks, *lines):
    """Lines that must all go through. Each is the GM's, unless it comes with its user."""
    watch.gm = blanks.gm
    for each in lines:
        user, template = (blanks.gm, each) if isinstance(each, str) else each
        reply = await watch.send(user, blanks.fill(template, user), faces=blanks.faces)
        assert reply.ok, f"{template}: {reply.message.lines}"


async def gather(watch, blanks, place):
    """A campaign over two channels and a thread, with a fight in one of them."""
    watch.place = CHANNEL
    await play(watch, blanks, "/gm claim Curse")
    watch.place = LINKED
    await play(watch, blanks, "/gm link Curse")
    watch.place = place
    await play(
        watch,
        blanks,
        "/sheet new Boss game:{game} stats:{npc_stats}",
        "/fight start {game}",
        "/fight add Ogre init:20 stats:{npc_stats}",
        "/fight add Imp count:2 stats:{npc_stats}",
        "/fight add Wolf init:2 hp:{runners_figure} stats:{hero_stats}",
        "/fight give Wolf user:Ann",
    )
    for player, hero in PLAYERS.items():
        sheet = f"/sheet new {hero} game:{{game}} stats:{{hero_stats}}"
        await play(watch, blanks, (player, sheet), (player, "/fight join"))


SECRETS = (
    "/npc new {new_entry} game:{game} stats:{npc_stats}",
    "/fight add {new_hidden} hidden:true init:15 stats:{npc_stats}",
)


async def gather_another_campaign(watch, game):
    blanks, watch.place = Blanks(watch, game, OTHER_GM), OTHER_THREAD
    await play(watch, blanks, "/gm claim Rivals", "/fight start {game}", *SECRETS)
    await play(watch, blanks, "/fight add Ogre stats:{npc_stats}", "/roll 1d999999 # {word} secret:gm {face}")
    return blanks


async def make_a_move(watch, blanks, game, place, without=(), by_the_gm=BY_THE_GM, outsiders=(BYSTANDER,)):
    random, watch.gm = watch.random, blanks.gm
    watch.place = random.choice([*[place] * 7, CHANNEL, THREAD, LINKED])
    user, templates = random.choice(
        [
            *[(blanks.gm, by_the_gm + GAMES[game]["gm"] * (by_the_gm is BY_THE_GM))] * 2,
            (random.choice([*PLAYERS]), BY_A_PLAYER + GAMES[game]["player"]),
            (random.choice([*PLAYERS, *outsiders]), BY_ANYONE),
        ]
    )
    template = random.choice([each for each in templates if not any(word in each for word in without)])
    line = blanks.fill(template, user)
    reveals = "secret" if (user, line) == (blanks.gm, ":press Reveal") else None
    reply = await watch.send(user, line, faces=blanks.faces, reveals=reveals)
    if reply.opens:
        await watch.send(user, "/fill " + "|".join(["3"] * len(reply.opens.box.inputs)))
    elif templates is BY_ANYONE and ":press" not in without:
        await press_some(watch, user, 1, among=12, without=without)
    return reply.ok


async def press_some(watch, user, count, *, among, without=()):
    """Of the latest controls in view, with one of each kind before a second of any."""
    buttons = await watch.buttons(user, among)
    watch.random.shuffle(buttons)
    kinds = {(each[0].call.command, *each[0].call.arguments): each for each in buttons}
    for each in islice(kinds.values(), count):
        if not any(word.lstrip("/") in each[0].call.command for word in (*LEAVING, *without)):
            await watch.press(user, each)


async def try_everything(watch, blanks, user, without=()):
    """Every autocomplete, and every command that can be typed, with each control on its answer."""
    for action in APP.commands:
        line, choices = f"/{action.command}", []
        for option in action.options():
            offered = await watch.complete(user, action, option.name)
            if isinstance(option.parameter, CharacterName | UnreadName):
                await watch.complete(user, action, option.name, "Zq")
            if option.required:
                line += f" {option.name}:{watch.random.choice(offered) if offered else blanks.guess()}"
            elif action.audience == "caller":
                choices += [f" {option.name}:{each}" for each in option.parameter.fixed_choices(APP)]
        if any(word.lstrip("/") in action.command for word in (*LEAVING, *without)):
            continue
        reply = await watch.send(user, line)
        if reply.ok and action.audience == "caller":
            await press_some(watch, user, 4, among=len(reply.message.controls), without=without)
            for choice in choices:
                await watch.send(user, line + choice)


async def look_back(watch, user):
    for line in ("/log", "/log export:csv", "/log export:markdown", "/privacy export"):
        await watch.send(user, line)


async def hand_over(watch, blanks):
    """The next GM learns of what is in the fight, but not of earlier secret rolls. The last learns no more."""
    watch.let_in(NEXT_GM, GM, {"figure", "weapon", "hidden name", "entry"})
    await play(
        watch, blanks, f"/gm add {NEXT_GM}", f"/sheet give Boss user:{NEXT_GM}", (NEXT_GM, ":press Accept")
    )
    blanks.gm = NEXT_GM
    await play(watch, blanks, f"/gm remove {GM}", *SECRETS)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
async def test_no_secret_leaks_and_nobody_oversteps(seat, game, seed):
    watch = Watch(seat, Random(f"{game} {seed}"))
    blanks, place = Blanks(watch, game), (CHANNEL, THREAD)[seed % 2]
    others = await gather_another_campaign(watch, game)
    await gather(watch, blanks, place)
    await play(watch, blanks, *SECRETS, "/sheet show Ogre", ":press GM view")
    await play(
        watch, blanks, "/fight add Bat init:3 hp:1d999 {figure_face}", "/roll 1d999999 secret:blind {face}"
    )
    made = [
        await make_a_move(watch, blanks, game, place, outsiders=(BYSTANDER, OTHER_GM)) for _ in range(130)
    ]
    watch.place = place
    await hand_over(watch, blanks)
    made += [await make_a_move(watch, blanks, game, place, outsiders=(GM,)) for _ in range(40)]
    watch.place = place
    await try_everything(watch, blanks, watch.random.choice([[GM, OTHER_GM], [BYSTANDER, "Bob"]][seed % 2]))
    await play(watch, blanks, "/fight end")
    for user in (GM, NEXT_GM, OTHER_GM, BYSTANDER, *PLAYERS):
        await look_back(watch, user)
    watch.place, watch.gm = OTHER_THREAD, OTHER_GM
    for template in watch.random.sample(BY_ANYONE, 8):
        await watch.send(NEXT_GM, others.fill(template, NEXT_GM))
    await press_some(watch, NEXT_GM, 10, among=30)
    await look_back(watch, NEXT_GM)
    # Or the evening could pass by being refused, or by keeping the secrets from the GM too.
    assert sum(made) > len(made) / 3
    assert watch.kinds_seen == {"figure", "weapon", "hidden name", "entry", "secret"}


@pytest.fixture
async def twin(databases, clock):
    async with databases.table(clock) as table:
        yield Seat(table)


@pytest.mark.parametrize("game", GAMES)
async def test_an_evening_looks_the_same_without_its_secrets(seat, twin, game):
    watch = Watch(seat, Random(game), twin, insiders=[GM])
    blanks = Blanks(watch, game)
    await gather(watch, blanks, CHANNEL)
    for template in SECRETS:
        assert (await watch.send_in_secret(GM, blanks.fill(template))).ok
    # Attacks on a whole group would run past the scripted dice.
    without = ("/attack Imp",)
    for _ in range(25):
        watch.place = CHANNEL
        await watch.send_in_secret(GM, blanks.fill(watch.random.choice(IN_SECRET)))
        for _ in range(3):
            await make_a_move(watch, blanks, game, CHANNEL, without, by_the_gm=IN_THE_OPEN)
    watch.place = CHANNEL
    await play(watch, blanks, "/fight add Troll init:50 stats:{hero_stats}", "/fight give Troll user:Ann")
    while (await watch.send(GM, "/fight next")).result["turn"] != "Troll":
        pass
    for buttons in await watch.buttons("Ann", 12):
        if buttons[0].call.command == "card box":
            await watch.press("Ann", buttons)
    assert "card box" in watch.boxes_opened
    await try_everything(watch, blanks, "Ann", without)
    await play(watch, blanks, "/fight end")
    await look_back(watch, BYSTANDER)


@pytest.mark.parametrize("game", GAMES)
async def test_nothing_new_is_said_of_an_npc_that_hides_after_being_seen(seat, game):
    watch = Watch(seat, Random(game))
    blanks = Blanks(watch, game)
    await gather(watch, blanks, THREAD)
    await play(
        watch,
        blanks,
        *SECRETS,
        "/fight add Zqshade init:30 stats:{npc_stats}",
        "/fight init Mei value:40",
        "/fight next",
        ("Ann", "/attack Zqshade with:{attack}"),
        "/attack Lee with:{weapon} who:Zqshade",
        "/effect add dazed who:Lee until:end of Zqshade",
        "/effect add poisoned who:Zqshade damage:1",
        "/fight hide Zqshade",
    )
    blanks.hide("Zqshade")
    # What was said while it was in sight is still on the screen, in the log and on old buttons.
    looking_back = ("/log", "/undo", ":press", ":pick", "{new_hidden}")
    for _ in range(80):
        await make_a_move(watch, blanks, game, THREAD, without=looking_back)
    watch.place = THREAD
    for command, option in (("attack", "target"), ("heal", "who"), ("sheet show", "who")):
        await watch.complete("Ann", APP.actions[command], option)


@pytest.mark.parametrize(
    "command",
    [
        "/odds 1 vs {} STA",
        "/odds sneak vs {}",
        "/roll sneak vs {} twaddle",
        "/soterion sneak vs {} spot",
        "/attack {}",
    ],
)
async def test_a_refusal_answers_a_gms_prep_like_an_unknown_name(seat, command):
    await seat.do(
        ":as gm", "/gm claim", "/npc new Vampire game:d10 stats:STA 8", "/sheet new Duchess game:d10"
    )
    await seat.do(":as Ann", "/sheet sample d10")
    unknown = await seat.refused(command.format("Nobody"))
    for name in ("Vampire", "Duchess"):
        assert (await seat.refused(command.format(name))).replace(name, "Nobody") == unknown


@pytest.mark.parametrize(
    "command", ["/attack {} with:3", "/heal {} amount:1", "/roll STR who:{}", "/sheet show {}"]
)
async def test_a_hidden_groups_name_is_answered_like_an_unknown_one(seat, command):
    await seat.do(
        ":as gm", "/npc new Lurker game:d10 stats:STR 1", "/fight start d10", "/fight add Imp count:2"
    )
    await seat.do("/fight add Lurker count:2 hidden:true", ":as Ann", "/sheet sample d10", "/fight join")
    for guess in ("{}", "{} 1", "{} 1-2", "{}s", "Imp, {}"):
        right, wrong = [
            await seat.refused(command.format(guess.format(name))) for name in ("Lurker", "Nobody")
        ]
        assert right.replace("Lurker", "Nobody") == wrong
