"""The pinned message that shows a fight's order, and its lines for the turn's card and the GM's panel."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from bot.engine import sight
from bot.engine.context import Context
from bot.engine.games.health import dot, steps
from bot.engine.replies.blocks import Blocks, Board, Headline, Line, SmallPrint, Status
from bot.engine.request import Place
from bot.model.character import Character, State
from bot.model.fight import Fight, Turn
from bot.store.buttons import Button, Call
from bot.store.shapes import Campaign
from bot.text import Phrase, Text, bold, clauses, code, dotted, joined, number, struck, word
from bot.text.lists import numbered, runs
from bot.text.markup import clip

GM_VIEW = "gm view"
TURNS_SHOWN = 20
_TURNS_BEFORE_CURRENT = 2
_TURNS_SHOWN_EACH_ROUND = 12
_LONGEST_LINE = 160
_MOST_SQUARES = 8
_HEALTHIEST_FIRST = "🟩🟨🟥⬛"


def board(ctx: Context, fight: Fight) -> Board:
    """Return the tracker. Its lines are drawn last, so they show whatever else the command goes on to do."""
    key, place = _key(fight), _place(ctx, fight)
    return Board(key, place, _tracker_blocks(ctx.for_board(key, place)), pin=True)


def stale(ctx: Context) -> Iterator[Board]:
    """Yield the trackers of the fights that this command visibly changed or ended."""
    channels = set()
    for before, after in ctx.docs.changes():
        match before, after:
            case Fight() as ended, None:
                yield Board(_key(ended), _place(ctx, ended), [Headline(Text("tracker.over"))], closed=True)
            case _, (Fight(key=channel) | Character(fight=str(channel))) as changed:
                if sight.is_noticed(ctx, before, changed) and not _reads_the_same(ctx, before, changed):
                    channels.add(channel)
            case Campaign() as was, Campaign() as campaign if was.language != campaign.language:
                channels.update(fight.key for fight in ctx.fights_in(campaign))
    for fight in ctx.docs.many(Fight, sorted(channels)):
        yield board(ctx, fight)


def _reads_the_same(ctx: Context, before: object, after: Fight | Character) -> bool:
    """Whether a change leaves a combatant's line as it was, as most wounds to an NPC do."""
    if not (isinstance(before, Character) and isinstance(after, Character)):
        return False
    fight = ctx.fight_of(after)
    turn = fight.turn_of(after.key) if fight else None
    if not (fight and turn) or (before.name, before.fight) != (after.name, after.fight):
        return False
    return _line(ctx, fight, turn, [before]) == _line(ctx, fight, turn, [after])


def gm_button() -> Button:
    return Button(Text("button.gm-view"), Call(GM_VIEW))


def order(ctx: Context) -> list[Turn]:
    """Return the turns in sight, without any whose sheets are all damaged."""
    found = {who.key for who in ctx.combatants()}
    return [turn for turn in ctx.running_fight().order if not found.isdisjoint(turn.members)]


def public_line(ctx: Context, turn: Turn, language: str) -> str:
    """Return a turn's line, worded and clipped here so that twenty lines fit in one message."""
    line = _line(ctx, ctx.running_fight(), turn, ctx.docs.many(Character, turn.members))
    return clip(word(line, language), _LONGEST_LINE)


def _line(ctx: Context, fight: Fight, turn: Turn, members: Sequence[Character]) -> Phrase:
    # A large group's squares are only a sample, so it needs the words.
    bar, status = _bar_and_status(ctx, fight, turn, members, brief=len(members) <= _MOST_SQUARES)
    return bar, " ", _entry(fight, turn, turn.name, members, status)


def health_line(ctx: Context, turn: Turn) -> Phrase | None:
    """Return a turn's health bar and status for its card, or None if its sheets are damaged."""
    members = ctx.docs.many(Character, turn.members)
    if not members:
        return None
    bar, status = _bar_and_status(ctx, ctx.running_fight(), turn, members)
    return clip(word((bar, " ", status), ctx.channel_language), _LONGEST_LINE)


def _bar_and_status(
    ctx: Context, fight: Fight, turn: Turn, members: Sequence[Character], *, brief: bool = False
) -> tuple[str, Phrase]:
    first = members[0]
    status = _brief_status if brief else _status
    statuses = [status(ctx, fight, who, in_figures=not turn.npc) for who in members]
    if len(members) > 1 or (turn.group and turn.name != first.name):
        return _group_bar(members), _by_member(members, statuses)
    own_bar = "" if turn.npc else ctx.game(fight).health.bar(first)
    return own_bar or steps(first), statuses[0]


def _group_bar(members: Sequence[Character]) -> str:
    """Return a square for each member. A large group gets an even sample of them, healthiest first."""
    squares = [dot(who) for who in members]
    if len(squares) <= _MOST_SQUARES:
        return "".join(squares)
    squares.sort(key=_HEALTHIEST_FIRST.index)
    middles = ((2 * share + 1) * len(squares) // (2 * _MOST_SQUARES) for share in range(_MOST_SQUARES))
    return "".join(squares[place] for place in middles)


def gm_entry(ctx: Context, turn: Turn, who: Character) -> Phrase:
    fight = ctx.running_fight()
    return _entry(fight, turn, turn.marked(who.name), [who], _status(ctx, fight, who, in_figures=True))


def round_summary(ctx: Context) -> Blocks:
    """Show the top of the order, for the channel to take in at a glance once a round."""
    fight = ctx.running_fight()
    turns = order(ctx)
    title = [Text("tracker.round", round=fight.round), ctx.game(fight).combat.scene(fight)]
    yield Status("")
    yield Status(bold(dotted(filter(None, title))))
    for turn in turns[:_TURNS_SHOWN_EACH_ROUND]:
        yield Status(clip(word(_short_line(ctx, turn), ctx.channel_language), _LONGEST_LINE))
    below = len(turns) - _TURNS_SHOWN_EACH_ROUND
    if below > 0:
        yield Status(Text("tracker.below", count=below))


def _short_line(ctx: Context, turn: Turn) -> Phrase:
    """Return a turn's line in the round's summary. An NPC's health is only a bar, so the line fits a phone."""
    fight = ctx.running_fight()
    members = ctx.docs.many(Character, turn.members)
    bar, _ = _bar_and_status(ctx, fight, turn, members)
    name = _styled_name(fight, turn, turn.name, members)
    if turn.npc and len(members) > 1:
        return bar, " ", name
    if turn.npc:
        return bar, " ", clauses([name, *_conditions(fight, members[0])])
    health = ctx.game(fight).health.in_brief(members[0])
    return bar, " ", name, " ", clauses([health, *_conditions(fight, members[0])])


def _key(fight: Fight) -> str:
    return f"fight/{fight.id}"


def _place(ctx: Context, fight: Fight) -> Place:
    return ctx.place if fight.key == ctx.place.channel else Place(ctx.place.server, fight.key, fight.parent)


def _tracker_blocks(ctx: Context) -> Blocks:
    fight = ctx.running_fight()
    turns = order(ctx)
    yield Headline(heading(ctx, fight))
    yield from map(Line, _lines_around_current_turn(ctx, turns, TURNS_SHOWN))
    if len(turns) > TURNS_SHOWN:
        yield Line(Text("tracker.whole-order"))
    elif not turns:
        yield Line(Text("tracker.empty"))
    combat = ctx.game(fight).combat
    if fight.round:
        if scene := combat.scene(fight):
            yield SmallPrint(scene)
        yield Button(Text("button.end-turn"), Call("fight next"), "plain", stamp=fight.stamp)
    else:
        yield from combat.scene_menus(fight)
        yield Button(Text("button.begin"), Call("fight next"), "primary", stamp=fight.stamp)
    if not fight.locked:
        yield Button(Text("button.join"), Call("fight join"))
    yield gm_button()


def _lines_around_current_turn(ctx: Context, turns: Sequence[Turn], most: int) -> Iterator[Phrase]:
    current = ctx.running_fight().up_now
    past = bisect_left(turns, current.rank, key=lambda turn: turn.rank) if current else 0
    above = max(0, min(past - _TURNS_BEFORE_CURRENT, len(turns) - most))
    if above:
        yield Text("tracker.above", count=above)
    for turn in turns[above : above + most]:
        yield public_line(ctx, turn, ctx.channel_language)
    below = len(turns) - above - most
    if below > 0:
        yield Text("tracker.below", count=below)


def heading(ctx: Context, fight: Fight) -> Phrase:
    if not fight.round:
        stage = Text("tracker.gathering", game=ctx.game(fight).title)
    elif turn := fight.up_now:
        stage = Text("turn.begins", round=fight.round, turn=turn.title)
    else:
        stage = Text("tracker.round", round=fight.round)
    return Text("tracker.locked", stage=stage) if fight.locked else stage


def _entry(fight: Fight, turn: Turn, name: Phrase, members: Sequence[Character], status: Phrase) -> Phrase:
    initiative = code(f"{number(turn.initiative):>2}")
    name = _styled_name(fight, turn, name, members)
    if not status:
        return initiative, " ", name
    return Text("tracker.entry", initiative=initiative, name=name, status=status)


def _styled_name(fight: Fight, turn: Turn, name: Phrase, members: Sequence[Character]) -> Phrase:
    if turn.id == fight.current:
        name = "▶ ", bold(name)
    elif all(member.state is not State.UP for member in members):
        name = struck(name)
    if fight.is_latecomer(turn) or fight.has_overtaken(turn):
        name = Text("tracker.waits", name=name)
    return name


def _status(ctx: Context, fight: Fight, who: Character, *, in_figures: bool) -> Phrase:
    health = ctx.game(fight).health.with_state(who) if in_figures else who.look
    return clauses([health, *_conditions(fight, who)])


def _brief_status(ctx: Context, fight: Fight, who: Character, *, in_figures: bool) -> Phrase:
    """Return a status without the words that its bar already says, so that the line fits a phone."""
    parts = _conditions(fight, who)
    if in_figures:
        parts.insert(0, ctx.game(fight).health.in_brief(who))
    elif who.state is not State.UP:
        parts.insert(0, who.look)
    return clauses(parts) if parts else ""


def _conditions(fight: Fight, who: Character) -> list[Phrase]:
    hold = fight.hold_on(who.key)
    if hold:
        return [*who.burdens, hold.grip.phrase]
    return list(who.burdens)


def _by_member(members: Sequence[Character], statuses: Sequence[Phrase]) -> Phrase:
    """List a group's statuses by number, as in `#1-3 unhurt; #4 down`, or by name if a member is renamed."""
    names: dict[Phrase, list[str]] = {}
    for member, status in zip(members, statuses, strict=True):
        if status:
            names.setdefault(status, []).append(member.name)
    if not names:
        return ""
    listed = _numbers if _differ_only_in_number(members) else numbered
    return joined(((listed(each), " ", status) for status, each in names.items()), Text("list.semicolon"))


def _differ_only_in_number(members: Sequence[Character]) -> bool:
    group = members[0].name.rpartition(" ")[0]
    parts = (who.name.rpartition(" ") for who in members)
    return all(stem == group and last.isdecimal() for stem, _, last in parts)


def _numbers(names: Sequence[str]) -> Phrase:
    return "#", runs(sorted(int(name.rpartition(" ")[2]) for name in names))
