"""Makes a command's rolls and yields their results. Plain dice are rolled here, and a check by its game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot import dice
from bot.dice import Plain, Term
from bot.engine.context import Context
from bot.engine.games.game import Game
from bot.engine.replies.blocks import (
    Block,
    Blocks,
    Headline,
    Label,
    Portrait,
    Result,
    RollBlocks,
    SmallPrint,
    Working,
)
from bot.engine.selectors import names
from bot.features.rolls.costs import pay
from bot.features.rolls.line_each import a_line_each, facts, map_blocks
from bot.features.rolls.roll_reader import ParsedRolls, is_played
from bot.model.character import Character
from bot.store.records import Tone
from bot.text import Figure, Phrase, quoted

_VERDICTS = {Tone.GREAT: "🌟", Tone.GOOD: "✅", Tone.POOR: "❌", Tone.BAD: "💥"}


def with_bare_dice(
    ctx: Context, parsed: ParsedRolls, pools: bool | None = None
) -> tuple[ParsedRolls, list[Phrase]]:
    """Read a bare `7d10` as a pool where its game is played, unless `pools` has settled that."""
    game = parsed.game
    as_pools = is_played(ctx, game.name) if pools is None else pools
    rolls, notes = parsed.rolls.with_bare_dice(game.rolling.notation(ctx, game.nobody), as_pools=as_pools)
    return ParsedRolls(game, rolls), notes


def with_ratings(ctx: Context, game: Game[Any], plain: Plain, who: Character | None) -> Plain:
    def look_up(name: str) -> Term:
        return Term(game.sheets.rating_name(name), game.rolling.rating(roller(ctx, game, who), name))

    return Plain(dice.with_ratings(plain.formula, look_up), plain.target, plain.remark)


def roller(ctx: Context, game: Game[Any], who: Character | None) -> Character:
    """Return the character as they are now, since an earlier roll may have cost them something."""
    return names.of_game(ctx, ctx.current(who), game.name) if who else game.nobody


def make_rolls(
    ctx: Context, parsed: ParsedRolls, who: Character | None, *, named: bool, pools: bool | None = None
) -> Blocks:
    """Pay a command's costs and make each of its rolls.

    Plain dice are the user's own, unless a character was `named`, lends them a rating or pays for them.
    """
    (game, rolls), notes = with_bare_dice(ctx, parsed, pools)
    yield from map(SmallPrint, notes)
    yield from pay(rolls.costs, who)
    results = []
    for roll in rolls.each:
        is_characters = named or rolls.costs or not isinstance(roll, Plain) or dice.ratings(roll.formula)
        result = yield from _marked_roll(ctx, game, rolls, roll, who if is_characters else None)
        results.append(result)
    if who and who.portrait and who.key in ctx.acted_as:
        yield Portrait(who)
    yield Label(rolls.label)
    yield Result(results[0] if len(results) == 1 else {"rolls": results})


def make_rolls_for_each(ctx: Context, rollers: Sequence[tuple[Character, ParsedRolls]]) -> Blocks:
    """Make the rolls of several characters, with a line for each roll."""
    planned = []
    for who, parsed in rollers:
        (game, rolls), notes = with_bare_dice(ctx, parsed)
        yield from map(SmallPrint, notes)
        yield from pay(rolls.costs, who)
        planned += [(game, rolls, roll, who) for roll in rolls.each]
    results = yield from a_line_each(ctx, len(planned), (_marked_roll(ctx, *each) for each in planned))
    yield Label(rolls.label)
    yield facts(results, ({"who": who.name} for *_, who in planned))


def _marked_roll(
    ctx: Context, game: Game[Any], rolls: dice.Rolls[Any], roll: Any, who: Character | None
) -> RollBlocks:
    """Make one of a command's rolls, with its verdict marked on the headline."""
    with dice.as_one_of(rolls, roll):
        return (yield from map_blocks(_roll(ctx, game, rolls.with_label(roll), who), _with_verdict))


def _with_verdict(block: Block) -> Block:
    """Put a mark of success or failure on a headline, so that colour isn't the only sign."""
    if isinstance(block, Headline) and block.tone in _VERDICTS:
        return replace(block, phrase=(_VERDICTS[block.tone], " ", block.phrase))
    return block


def _roll(ctx: Context, game: Game[Any], roll: Any, who: Character | None) -> RollBlocks:
    if who:
        ctx.acted_as[who.key] = who
    with ctx.about(who):
        if not isinstance(roll, Plain):
            return (yield from game.rolling.roll(ctx, roll, roller(ctx, game, who)))
        ctx.reserve_dice(dice.dice_in(roll.formula))
        return (yield from _roll_plain(ctx, with_ratings(ctx, game, roll, who), who))


def _roll_plain(ctx: Context, plain: Plain, who: Character | None) -> RollBlocks:
    rolled = dice.roll(plain.formula, ctx.dice)
    headline = dice.headline(who or ctx.person.name, rolled, plain.target)
    succeeds = plain.target and plain.target.met_by(rolled.total)
    tone = Tone.NEUTRAL
    if plain.target is not None:
        tone = Tone.GOOD if succeeds else Tone.POOR
    yield Headline((headline, " ", quoted(plain.label)) if plain.label else headline, tone)
    working: Phrase = dice.working(rolled)
    if who and dice.ratings(plain.formula):
        working = Figure(who, working)
    yield Working(working)
    if note := dice.small_print(plain):
        yield SmallPrint(note)
    if plain.target is None:
        return {"total": rolled.total}
    return {"total": rolled.total, "outcome": "success" if succeeds else "failure"}
