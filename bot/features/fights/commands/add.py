"""/fight add: NPCs, groups of them, and the characters of absent players."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.dice import Formula, read_formula
from bot.engine import sight
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import save
from bot.engine.parameters.base import Choice, matching_last
from bot.engine.parameters.values import Boolean, Integer, Paragraphs
from bot.engine.replies.blocks import Blocks, ForGms, Headline, Line
from bot.engine.selectors import names, reach
from bot.features.fights import hidden_npcs, npcs, seats, turn_card
from bot.features.fights.commands.combatants import seat_player
from bot.features.fights.commands.parameters import INITIATIVE, NpcList, NumberOrDice, rolled
from bot.features.fights.phrases import arrival, group_name, roll_call, turn_name
from bot.model.character import Character, State
from bot.model.fight import Turn
from bot.notation.normalize import name_key, without_number
from bot.notation.selectors import Listed
from bot.text import Figure, Phrase, Refusal, Text, clauses, dotted, word


class Newcomers(NpcList):
    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        absent = _absent_members(ctx)
        offstage = npcs.offstage(ctx) if ctx.fight and ctx.is_gm else []
        known = [*offstage, *reach.entries(ctx), *reach.shared_npcs(ctx), *reach.own(ctx)]
        offered = [who.name for who in known if _plays_this_game(ctx, who)]
        if absent:
            offered.append(word(Text("name.party"), ctx.language))
            offered += names.labelled(absent)
        return matching_last(typed, dict.fromkeys(offered))


class Add(Action, command="fight add", gm=True, in_fight=True):
    name: Annotated[tuple[Listed, ...], Newcomers()]
    count: Annotated[int | None, Integer(1, limits.COMBATANTS)] = None
    init: Annotated[Formula | None, INITIATIVE] = None
    hp: Annotated[Formula | None, NumberOrDice(1, limits.HIGHEST_FIGURE, gives_away="figures")] = None
    stats: Annotated[str, Paragraphs(gives_away="figures")] = ""
    hidden: Annotated[bool, Boolean(gives_away="secret")] = False

    def run(self, ctx: Context) -> Blocks:
        for listed in self.name:
            yield from self._add(ctx, listed)
        yield turn_card.facts(ctx)

    def _add(self, ctx: Context, listed: Listed) -> Blocks:
        """Add one item of the list: absent players, NPCs who have left the fight, or else new NPCs."""
        if (listed.is_counted or listed.says_one) and self.count:
            raise Refusal(Text("selectors.two-counts", name=listed.name))
        count = listed.copies if listed.copies > 1 else self.count
        if listed.dice:
            total, working = rolled(ctx, read_formula(listed.dice))
            count = max(1, total or 0)
            yield ForGms(Text("npcs.how-many", name=listed.name, working=working or count))
        hidden = listed.hidden or self.hidden
        is_customized = bool(count or self.hp or self.stats)

        players = [] if listed.called else _players_meant(ctx, listed.name, count)
        if players:
            if is_customized or hidden:
                raise Refusal(Text("npcs.players-as-they-are", who=players[0]))
            for who in players:
                yield from seat_player(ctx, who, self.init)
            return
        leavers = [] if listed.called or is_customized else npcs.offstage(ctx, listed.name)
        if leavers:
            yield from self._bring_back(ctx, leavers, hidden=hidden, separately=listed.separately)
        else:
            yield from self._make(ctx, listed, count, hidden=hidden)

    def _bring_back(
        self, ctx: Context, leavers: list[Character], *, hidden: bool, separately: bool
    ) -> Blocks:
        first = leavers[0]
        stem = without_number(first.name)
        grouped = stem != name_key(first.name) and stem in ctx.running_fight().numbering
        name = group_name(first.name) if grouped else first.name
        namesakes = npcs.namesakes_of(ctx, name)
        if not grouped and any(name_key(who.name) == name_key(name) for who in namesakes):
            raise Refusal(Text("seating.already-in", who=namesakes[0]))
        npcs.forget(ctx, leavers)
        members = [npcs.copy_of(ctx, who, who.name) for who in leavers]
        company = namesakes if hidden else sight.public(ctx, namesakes)
        yield from self._seat(
            ctx, members, name, company, group=grouped, hidden=hidden, separately=separately
        )
        yield ForGms(Text("npcs.returns", who=roll_call([*map(ctx.current, members)]), count=len(members)))

    def _make(self, ctx: Context, listed: Listed, count: int | None, *, hidden: bool) -> Blocks:
        """Seat new NPCs: numbered copies, one unnumbered copy, or a saved character as itself."""
        hidden_npcs.check_room(ctx, count or 1, hidden=hidden)
        source = npcs.prepared(ctx, listed.name, plural=bool(count))
        if listed.called and source is None:
            source = npcs.namesakes_of(ctx, listed.name)[0]
        name, namesakes = _name_and_namesakes(ctx, listed, source)
        # Nothing about those who come in sight may depend on the hidden.
        company = namesakes if hidden else sight.public(ctx, namesakes)
        alone = not (count or company or ctx.running_fight().numbering.get(name_key(name)))
        model = self._model(ctx, name, source, namesakes)

        is_lone_sheet = alone and not namesakes and source is not None and _is_seated_as_itself(source)
        as_itself = not listed.called and (model.unique or is_lone_sheet)
        if as_itself:
            members = self._as_itself(ctx, model, name, count)
        else:
            members = self._copies(ctx, model, name, count, alone=alone, hidden=hidden)
        group = not (as_itself or alone)
        yield from self._seat(
            ctx, members, name, company, group=group, hidden=hidden, separately=listed.separately
        )
        if as_itself:
            yield from self._notes_on_saved(members[0])
        elif not (source or namesakes or self.stats):
            yield from _suggest_entries(ctx, listed.name, name)

    def _model(
        self, ctx: Context, name: str, source: Character | None, namesakes: list[Character]
    ) -> Character:
        """Return the character that new NPCs are made from: a saved one, the first namesake, or a blank."""
        game = ctx.game(ctx.running_fight())
        if source:
            model = source
        elif namesakes and not self.stats:
            model = namesakes[0]
        else:
            model = game.character(key="", name=name)
        names.of_game(ctx, model, game.name)
        return model

    def _as_itself(self, ctx: Context, who: Character, name: str, count: int | None) -> list[Character]:
        """Make a saved character ready to be seated. Any `stats` or `hp` change their saved sheet."""
        if count and count > 1:
            raise Refusal(Text("npcs.only-one", who=who))
        seats.check_free(ctx, who)
        if self.stats:
            who = _with_stats(ctx, who, self.stats, saved=True)
        npcs.forget(ctx, npcs.offstage(ctx, name))
        return self._with_health(ctx, [who], saved=True)

    def _copies(
        self, ctx: Context, model: Character, name: str, count: int | None, *, alone: bool, hidden: bool
    ) -> list[Character]:
        """Return unhurt copies of `model`. They are numbered, unless one comes `alone`."""
        model = model.unhurt()
        if not model.entry:
            model = replace(model, effects=())
        if self.stats:
            model = _with_stats(ctx, model, self.stats, saved=False)
        if alone:
            copies = [npcs.copy_of(ctx, model, name)]
            npcs.forget(ctx, npcs.offstage(ctx, name))
        else:
            copies = npcs.numbered(ctx, model, name, count or 1, hidden=hidden)
        return self._with_health(ctx, copies, saved=False)

    def _notes_on_saved(self, who: Character) -> Blocks:
        """Warn the GM if a character who was seated as itself is down, or had its saved stats changed."""
        if who.state is not State.UP:
            yield ForGms(Text("npcs.seated-down", who=who, state=who.state.phrase))
        if self.stats or self.hp:
            yield ForGms(Text("npcs.entry-changed" if who.entry else "npcs.sheet-changed", who=who))

    def _with_health(self, ctx: Context, copies: list[Character], *, saved: bool) -> list[Character]:
        """Return the copies of one NPC with the `hp` option applied. Its dice are rolled afresh for each."""
        if self.hp is None:
            return copies
        by_health: dict[int | None, Character] = {}
        restated = []
        for who in ctx.slow.each(copies):
            health, _ = rolled(ctx, self.hp)
            if health not in by_health:
                stats = f"{ctx.game(who).sheets.health_word} {max(1, health or 0)}"
                by_health[health] = _with_stats(ctx, who, stats, saved=saved)
            restated.append(replace(by_health[health], key=who.key, name=who.name))
        return restated

    def _seat(
        self,
        ctx: Context,
        members: list[Character],
        name: str,
        namesakes: list[Character],
        *,
        group: bool,
        hidden: bool,
        separately: bool = False,
    ) -> Blocks:
        if separately:
            for who in members:
                yield from self._seat(ctx, [who], who.name, [], group=False, hidden=hidden)
            return
        initiative, dice = rolled(ctx, self.init)
        their_turns = list(filter(None, map(ctx.turn_of, namesakes)))
        joinable = [
            turn
            for turn in their_turns
            if turn.group and turn.hidden == hidden and initiative in (None, turn.initiative)
        ]
        if group and joinable:
            turn = _reinforce(ctx, joinable[0], members, name)
            working = None
        else:
            title = turn_name(members) if their_turns else name
            turn, working = seats.give_turn(
                ctx, members, title, initiative, npc=True, hidden=hidden, group=group
            )
        renumbered = [] if hidden else [*hidden_npcs.renumber(ctx, members[0].name)]
        yield from _introduce(ctx, [*map(ctx.current, members)], turn, dice or working)
        yield from renumbered


def _name_and_namesakes(
    ctx: Context, listed: Listed, source: Character | None
) -> tuple[str, list[Character]]:
    """Return the name for new NPCs, and those in the fight who go by it. A typed name takes their spelling."""
    if listed.called:
        name = listed.called
    elif source:
        name = source.name
    else:
        name = names.checked_name(listed.name)
    namesakes = npcs.namesakes_of(ctx, name)
    if namesakes and not source:
        name = namesakes[0].name
        if not names.look_alike(name, listed.name):
            name = group_name(name)
    return name, namesakes


def _suggest_entries(ctx: Context, typed: str, name: str) -> Blocks:
    if near := npcs.near_entries(ctx, typed):
        yield ForGms((Text("npcs.not-an-entry", name=name), " ", near))


def _with_stats(ctx: Context, who: Character, text: str, *, saved: bool) -> Character:
    """Return a character with typed stats read onto it, and store the change if it is a `saved` one."""
    reading = ctx.game(who).sheets.read(ctx, who, text)
    if saved:
        save(ctx, reading)
    restated: Character = reading.character
    return restated


def _is_seated_as_itself(source: Character) -> bool:
    """Whether a lone NPC is this very sheet, not a copy. Entries and party members are copied."""
    return not source.entry and (source.npc or not source.campaign)


def _plays_this_game(ctx: Context, who: Character) -> bool:
    return ctx.fight is None or who.game == ctx.fight.game


def _absent_members(ctx: Context) -> list[Character]:
    """Return the party members who could be seated."""
    return [who for who in reach.shared(ctx) if not who.fight and _plays_this_game(ctx, who)]


def _players_meant(ctx: Context, typed: str, count: int | None) -> list[Character]:
    if names.means_party(typed):
        absent = _absent_members(ctx)
        if not absent:
            raise Refusal(Text("npcs.nobody-absent"))
        return absent
    found = names.exactly(typed, reach.shared(ctx))
    source = npcs.prepared(ctx, typed)
    if source and count:
        return []
    if len(found) > 1:
        return [names.pick(ctx, typed, reach.shared(ctx))]
    if found and source and source.key != found[0].key:
        raise Refusal(Text("npcs.member-or-yours", who=found[0], owner=found[0].owner_name))
    return found


def _reinforce(ctx: Context, turn: Turn, newcomers: list[Character], group: str) -> Turn:
    hidden_npcs.check_room(ctx, len(newcomers), hidden=turn.hidden)
    everyone = [*ctx.docs.many(Character, turn.members), *newcomers]
    everyone.sort(key=lambda who: (len(who.name), who.name))
    name = turn.name if name_key(turn.name) == name_key(group) else turn_name(everyone)
    turn = replace(turn, name=name, members=tuple(who.key for who in everyone))
    ctx.docs.put(ctx.running_fight().with_turn(turn))
    seats.enter(ctx, newcomers, npc=True)
    return turn


def _introduce(ctx: Context, members: Sequence[Character], turn: Turn, working: Phrase | None) -> Blocks:
    first = members[0]
    game = ctx.game(first)
    health = dict.fromkeys(game.health.figures(who) for who in members)
    news = arrival(roll_call(members), len(members), turn, ctx.running_fight())
    yield Headline(clauses([news, Text("seating.hidden")]) if turn.hidden else news)
    figures = dotted(filter(None, [*health, game.sheets.ratings(first)]))
    # The line repeats the names, since the GM may be sent it apart from the headline.
    yield Line(Figure(first, Text("party.member", who=roll_call(members), status=figures)))
    if working:
        yield Line(Figure(first, Text("npcs.initiative", working=working)))
