"""/sheet new and /sheet sample."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import App, Context
from bot.engine.games.sheets import try_readings
from bot.engine.parameters.new_names import NewName
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.engine.selectors import defaults, names, reach
from bot.features.sheets import drafts
from bot.features.sheets.copies import as_entries
from bot.features.sheets.layout import described, remarks
from bot.features.sheets.paste import SheetFile, Stats, given_text, paste_box
from bot.features.sheets.sheet_view import Show
from bot.model.character import Character
from bot.notation.lexicon import is_chinese
from bot.sheet_text.reader import SheetReading
from bot.store.buttons import Button, Call
from bot.text import Reading, Refusal, Text, word

_LONG_TEXT = 3000
_OPENING = 500
_CLEAR_LEAD = 4
"""The lead in entries, over a text's opening, at which the other games skip the rest of the text."""


def blank(ctx: Context, name: str, game: str, *, entry: bool = False) -> Character:
    """Return a new, unsaved character of the caller's. A GM's sheet is their campaign's NPC."""
    reach.check_name_is_free(ctx, names.checked_name(name))
    reach.check_room(ctx, entry=entry)
    is_gms_sheet = ctx.is_gm and not entry
    kind: type[Character] = ctx.game(game).character
    return kind(
        key=reach.new_key(ctx, ctx.user, name),
        name=name,
        owner=ctx.user,
        owner_name=ctx.person.name,
        made=ctx.entry_id,
        entry=entry,
        campaign=ctx.campaign.key if is_gms_sheet else "",
        npc=is_gms_sheet,
    )


def _likely_game(ctx: Context) -> str:
    return ctx.campaign.game or ctx.app.default_game


def as_any_game(ctx: Context, blanks: Sequence[Character], text: str, call: Call) -> SheetReading[Any]:
    """Read the text onto the blank character that it fits best. `call` saves its draft, if any."""
    text = as_entries(ctx, text, blanks)
    games = games_of(ctx, [who.game for who in blanks], text)
    attempts = try_readings(ctx, [who for who in blanks if who.game in games], text)
    reading = best_fit(ctx.app, attempts, defaults.usual_game(ctx), text)
    if reading.refusal:
        raise drafts.refusal_of(ctx, reading, call)
    return reading


def games_of(ctx: Context, offered: Sequence[str], text: str) -> Sequence[str]:
    """Return the games that a text may be for, judging by a book's layout or a long text's opening."""
    if len(offered) == 1:
        return offered
    if laid_out := [game for game in offered if ctx.game(game).sheets.reader.is_laid_out(text)]:
        return laid_out
    if len(text) <= _LONG_TEXT:
        return offered
    counts = {}
    for game in offered:
        rules = ctx.game(game)
        reading = rules.sheets.reader(rules.nobody).read(text[:_OPENING])
        counts[game] = len(reading.understood) + reading.faulty
    return [game for game in offered if counts[game] + _CLEAR_LEAD > max(counts.values())]


def best_fit(
    app: App, attempts: Iterable[SheetReading[Any]], usual: str | None, text: str
) -> SheetReading[Any]:
    readings = {reading.character.game: reading for reading in attempts}
    # An entry that a game knows but refuses still shows that the sheet is for that game.
    fits = {
        game: (len(each.understood) + each.faulty, -each.lost_figures, not each.refusal)
        for game, each in readings.items()
    }
    best = [game for game, fit in fits.items() if fit == max(fits.values())]
    reading = readings[usual if usual in best else best[0]]
    if reading.refusal:
        return reading
    # Only the first game's book is in Chinese, so its terms mean that game unless the table plays another.
    if len(best) > 1 and usual is None and not is_chinese(text):
        games = [Reading(text, (("game", game),), app.games[game].title, "stats") for game in best]
        raise Refusal(Text("sheet.which-game"), readings=games if len(text) <= limits.SHEET_BYTES else ())
    return reading


class New(drafts.TakesAPaste, command="sheet new", audience="caller"):
    name: Annotated[str, NewName()]
    game: Annotated[str | None, GameName()] = None
    stats: Stats = None
    file: SheetFile = None

    def run(self, ctx: Context) -> Blocks:
        # A name that won't do is refused before anyone fills in a box.
        who = blank(ctx, self.name, self.game or _likely_game(ctx))
        text = given_text(ctx, self.stats, self.file)
        if text is None:
            call = New.call(name=self.name, game=self.game)
            yield paste_box(ctx, call, Text("sheet.box-new", name=self.name), who.game)
        else:
            yield from self.take(ctx, text)

    def take(self, ctx: Context, text: str) -> Blocks:
        games = [self.game] if self.game else defaults.games_on_offer(ctx)
        reading = as_any_game(
            ctx,
            [blank(ctx, self.name, game) for game in games],
            text,
            New.call(name=self.name, game=self.game),
        )
        who = reading.character
        ctx.docs.create(who)
        defaults.choose(ctx, who)
        yield Headline(Text("sheet.ready", who=who, game=ctx.game(who).title))
        yield Line(Text("sheet.gms-are-npcs") if ctx.is_gm else None)
        yield from described(ctx, who)
        yield Line("")
        yield from remarks(reading)
        yield Line(Text("sheet.try", roll=Text(f"sheet.first-roll.{who.game}")))
        yield Button(Text("guide.open-sheet"), Show.call(who=who))


class Sample(Action, command="sheet sample", audience="caller"):
    """Makes a sample character, or one for each game on offer if no game is named.

    The likeliest game's sample is made last, so that it becomes the caller's current character.
    """

    game: Annotated[str | None, GameName()] = None

    def run(self, ctx: Context) -> Blocks:
        if self.game:
            games = [self.game]
        else:
            games = sorted(defaults.games_on_offer(ctx), key=lambda each: each == _likely_game(ctx))
        samples = [
            New(
                name=word(Text(f"sheet.sample.{game}.name"), ctx.language),
                game=game,
                stats=word(Text(f"sheet.sample.{game}.stats"), ctx.language),
            )
            for game in games
        ]
        fresh = [each for each in samples if not names.exactly(each.name, reach.own(ctx))]
        for sample in fresh or samples:
            yield from sample.run(ctx)
