"""Random evenings, with several users and restarts, against a model of whose turn is owed."""

from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.engine.table import Table
from bot.model.character import Character
from bot.model.fight import Fight
from tests.support.sitting import Sitting

PLAYERS = {"Ann": "Mei", "Bob": "Ox"}
USERS = st.sampled_from(["gm", "gm", "gm", *PLAYERS, "Eve"])
NPCS = ["Abe", "Bea", "Cal"]
NAMES = st.sampled_from([*NPCS, "Rat 1", "Rat 2", *PLAYERS.values()])
INITIATIVES = st.integers(1, 6)
STATS = {
    "d10": "STR 3, DEX 2, STA 1, PER 1, COM 1, size 3, Brawl 2 (Hands, Grappling); weapon it = Brawl(Hands)",
    "soterion": "Strength 9 (+2), Health 4, Cognizance 9, hp 4, size {size}, Brawling 30; weapon it = Brawling dmg 1d4",
}


@dataclass(frozen=True)
class Model:
    """The turns that were taken this round, and those that are excused from it."""

    round: int = 0
    taken: frozenset = frozenset()
    excused: frozenset = frozenset()


@dataclass
class Change:
    documents: dict
    model: Model
    interaction: int


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.sitting = Sitting()
        self.model = Model()
        self.changes = []
        self.requests = []

    def teardown(self):
        self.sitting.close()

    @initialize(game=st.sampled_from(list(STATS)))
    def gather(self, game):
        self.stats = STATS[game]
        for user, name in PLAYERS.items():
            self.sitting.send(f":as {user}")
            assert self.sitting.send(
                f"/sheet new {name} game:{game} stats:{self.stats.format(size='small')}"
            ).ok
        assert self.send("gm", f"/npc new Bea game:{game} stats:{self.stats.format(size='huge')}").ok
        assert self.send(
            "gm", f"/npc new Cal game:{game} unique:true stats:{self.stats.format(size='huge')}"
        ).ok
        assert self.send("gm", f"/fight start {game}").ok
        self.changes.clear()
        self.add("Abe", 3, False)
        self.join("Ann", 4)

    @property
    def fight(self):
        return self.sitting.table.database.reader.documents("home").get(Fight, "home>main")

    def unable(self, fight):
        """The turns that nobody can take, as things stand."""
        docs = self.sitting.table.database.reader.documents("home")
        out = {True: ("dead", "unconscious"), False: ("dead",)}
        return {
            t.id for t in fight.turns if all(c.state in out[t.npc] for c in docs.many(Character, t.members))
        }

    def send(self, user, line):
        table = self.sitting.table
        self.sitting.send(f":as {user}")
        documents, model, before = self.sitting.documents(), self.model, self.fight
        unable = self.unable(before) if before else set()
        table.handle = self.handle_and_note
        seen = self.sitting.send(line)
        del table.handle
        if not seen.ok:
            assert self.sitting.documents() == documents
        elif "Undo" in seen.buttons:
            self.changes.append(Change(documents, model, self.requests[-1].id))
            if before:
                after = self.fight
                self.follow(before, after, unable | self.unable(after), delayed="delays to" in seen.text)
        return seen

    def handle_and_note(self, request):
        self.requests.append(request)
        return Table.handle(self.sitting.table, request)

    def follow(self, before, after, unable, *, delayed):
        taken, excused = set(self.model.taken), set(self.model.excused)
        known = {turn.id: turn for turn in before.turns}
        if after.stamp == before.stamp:
            assert (after.round, after.current) == (before.round, before.current), "the turn moved by itself"
            for turn in after.turns:
                moved = turn.id in known and turn.initiative != known[turn.id].initiative
                if turn.id not in known or (
                    moved and after.current_turn and turn.rank < after.current_turn.rank
                ):
                    excused.add(turn.id)
            self.model = Model(after.round, frozenset(taken), frozenset(excused))
            return
        if delayed:
            taken.discard(before.current)
        if after.round > before.round:
            owed = {turn.id for turn in before.order} - taken - excused - unable
            assert not (owed and before.round), "someone was skipped"
            taken, excused = set(), set()
        taken |= {turn.id for turn in after.turns if turn.hidden and turn.ended == after.round}
        if current := after.current_turn:
            assert not current.hidden, "the order stopped for someone hidden"
            assert current.id not in taken, "someone acted twice"
            above = {turn.id for turn in after.turns if turn.rank < current.rank}
            assert above <= taken | excused | unable, "someone was passed over"
            taken |= {current.id, *(above & unable)}
        self.model = Model(after.round, frozenset(taken), frozenset(excused | unable))

    @rule(name=st.sampled_from([*NPCS, "Rat count:2"]), initiative=INITIATIVES, hidden=st.booleans())
    def add(self, name, initiative, hidden):
        self.send(
            "gm",
            f"/fight add {name} init:{initiative} hidden:{hidden} stats:{self.stats.format(size='huge')}",
        )

    @rule(user=st.sampled_from(list(PLAYERS)), initiative=INITIATIVES)
    def join(self, user, initiative):
        self.send(user, f"/fight join init:{initiative}")

    @rule(user=USERS, times=st.integers(1, 4))
    def next_turn(self, user, times):
        for _ in range(times):
            self.send(user, "/fight next")

    @rule(user=USERS, name=NAMES, other=NAMES, number=INITIATIVES, data=st.data())
    def act(self, user, name, other, number, data):
        lines = [
            f"/fight init {name} value:{number}",
            f"/fight remove {name}",
            "/fight delay",
            f"/fight add {name}",
            "/fight add party",
            f"/fight add Bea hidden, Rat x2 init:{number}",
            f"/fight give {name} user:Ann",
            f"/attack {name}, {other} who:Rat",
            f"/damage Rat, {name} amount:1d4",
            f"/effect add poisoned who:{name} rounds:2 damage:1",
            f"/sheet set gold+{number} who:party",
            f"/damage {name} amount:{number}",
            f"/heal {name} amount:{number}",
            f"/effect add dazed who:{name} rounds:1 mod:-1",
            f"/effect add underwater who:{name} until:end of {other}",
            f"/attack {other} who:{name}",
            f"/grapple start {other} who:{name}",
            f"/grapple struggle {name}",
            f"/sheet set Strength {number}",
            "/sheet leave",
            ":press End turn",
            ":press Apply",
        ]
        self.send(user, data.draw(st.sampled_from(lines)))

    @precondition(lambda self: self.changes)
    @rule()
    def undo_restores_exactly_the_state_before(self):
        change = self.changes[-1]
        entry = self.sitting.table.database.reader.journal.of_interaction(change.interaction)
        self.sitting.send(f":as {'gm' if entry.threw_dice else entry.user}")
        seen = self.sitting.send("/undo")
        if "once someone else has acted" in seen.text:
            later = [each for each in self.requests if each.id > change.interaction]
            assert any(each.person.id != entry.user for each in later)
            self.sitting.send(":as gm")
            seen = self.sitting.send("/undo")
        assert seen.ok, seen.text
        assert self.sitting.documents() == self.changes.pop().documents
        self.model = change.model

    @rule(data=st.data())
    def a_repeated_interaction_changes_nothing(self, data):
        documents = self.sitting.documents()
        request = self.requests[data.draw(st.integers(0, 50)) % len(self.requests)]
        assert self.sitting.run(self.sitting.table.handle(request)) is None
        assert self.sitting.documents() == documents

    @rule()
    def restart(self):
        documents = self.sitting.documents()
        self.sitting.restart()
        assert self.sitting.documents() == documents

    @invariant()
    def combatants_and_their_fight_agree(self):
        docs, fight = self.sitting.table.database.reader.documents("home"), self.fight
        assert sorted(fight.everyone) == [who.key for who in docs.starting(Character, "") if who.fight]
        assert all({hold.holder, hold.victim} <= {*fight.combatants} for hold in fight.holds)


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(stateful_step_count=60)
