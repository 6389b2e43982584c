"""A fight in words: the tracker, health as players see it, and when effects end."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from bot.markup import STRIKE, bold, clip, count, series
from bot.replies.working import number, signed
from bot.rules.character import Character, State
from bot.rules.effects import Effect, Moment
from bot.rules.encounter import Fight, Turn

GAME_NAMES = {"d10": "Infinite Horror", "soterion": "Soterion"}
GMS_TURN = "GM's turn"
TRACKER_TURNS = 20
_LONGEST_LINE = 170


def health_word(who: Character) -> str:
    if who.state is not State.UP:
        return "down"
    return "unhurt" if who.health_left >= 1 else "hurt" if who.health_left > 0.5 else "badly hurt"


def turn_title(turn: Turn) -> str:
    return GMS_TURN if turn.hidden else f"{turn.name}'s turn"


def moment(fight: Fight | None, when: Moment) -> str:
    if (turn := fight.turn(when.turn) if fight else None) is None:
        return f"the start of round {when.round}"
    whose = f"the {GMS_TURN}" if turn.hidden else turn_title(turn)
    return f"the {'end' if when.at_end else 'start'} of {whose} in round {when.round}"


def effect_name(effect: Effect) -> str:
    return f"{effect.name} ({signed(effect.mod)})" if effect.mod else effect.name


def effect_span(effect: Effect, fight: Fight | None) -> str:
    if effect.ends:
        return f"until {moment(fight, effect.ends)}"
    return (
        f"for {count(effect.rounds, 'round')} of their next fight" if effect.rounds else "until it is removed"
    )


def _runs(numbers: Sequence[int]) -> str:
    """1-3, 5"""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def roll_call(characters: Sequence[Character]) -> str:
    """Mei and Goblin 1-3, 5"""
    numbers: dict[str, list[int]] = {}
    for who in characters:
        stem, _, last = who.name.rpartition(" ")
        if not who.owner and last.isascii() and last.isdigit():
            numbers.setdefault(f"{stem} ", []).append(int(last))
        else:
            numbers.setdefault(who.name, [])
    return series(name + _runs(sorted(each)) for name, each in numbers.items())


def _turn_line(turn: Turn, members: Sequence[Character], status: Callable[[Turn, Character], str]) -> str:
    if not turn.group or turn.name == members[0].name:
        return status(turn, members[0])
    alike: dict[str, list[int]] = {}
    for member in members:
        alike.setdefault(status(turn, member), []).append(int(member.name.rpartition(" ")[2]))
    return "; ".join(f"#{_runs(numbers)} {state}" for state, numbers in alike.items())


def page(fight: Fight, turns: list[Turn], most: int) -> range:
    """The places to show when there are too many: from just before the current turn."""
    current = fight.current_turn
    before = sum(turn.rank < current.rank for turn in turns) if current else 0
    start = max(0, min(before - 2, len(turns) - most))
    return range(start, min(len(turns), start + most))


def tracker(
    fight: Fight,
    characters: Mapping[str, Character],
    figures: Callable[[Character], str],
    *,
    for_gm: bool = False,
    whole: bool = False,
) -> list[str]:
    def status(turn: Turn, who: Character) -> str:
        if turn.npc and not for_gm:
            health = health_word(who)
        else:
            health = figures(who) + ("" if who.state is State.UP else f", {who.state}")
        hold = fight.hold_on(who.key)
        return ", ".join([health, *map(effect_name, who.effects), *([hold.grip] if hold else [])])

    turns = [turn for turn in fight.order if for_gm or not turn.hidden]
    # A damaged sheet can't be read, and is passed over.
    turns = [turn for turn in turns if characters.keys() & turn.members]
    shown = page(fight, turns, len(turns) if for_gm or whole else TRACKER_TURNS)
    lines = [bold(_heading(fight))]
    if shown.start:
        lines.append(f"… {count(shown.start, 'turn')} above")
    for turn in turns[shown.start : shown.stop]:
        members = [characters[key] for key in turn.members if key in characters]
        name = turn.name + " (hidden)" * turn.hidden
        if turn.id == fight.current:
            name = f"▶ {bold(name)}"
        elif all(member.state is not State.UP for member in members):
            name = f"{STRIKE}{name}{STRIKE}"
        waits = (
            " (from next round)"
            if turn.first_round > max(1, fight.round) or turn.overtook == fight.round > 0
            else ""
        )
        line = f"`{number(turn.initiative):>2}` {name}{waits}: {_turn_line(turn, members, status)}"
        lines.append(line if for_gm else clip(line, _LONGEST_LINE))
    if shown.stop < len(turns):
        lines.append(f"… {count(len(turns) - shown.stop, 'turn')} below")
    if len(shown) < len(turns):
        lines.append("`/fight show` lists the whole order.")
    return (
        lines if turns else [*lines, "Nobody is in it yet. Players tap Join, and the GM uses `/fight add`."]
    )


def _heading(fight: Fight) -> str:
    if not fight.round:
        stage = f"{GAME_NAMES[fight.game]} fight: gathering"
    else:
        turn = fight.current_turn
        stage = f"Round {fight.round}" + (f": {turn_title(turn)}" if turn and turn.members else "")
    return stage + " (locked)" * fight.locked
