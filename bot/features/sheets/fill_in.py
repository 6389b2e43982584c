"""[Fill in]: asks for the ratings that a command lacks, saves them, and carries on with the command."""

from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine import permissions
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.sheets import save
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.refusals import refused_call, resume_button
from bot.engine.replies.blocks import Blocks, Checkpoint, Line, Notice
from bot.engine.selectors import defaults, names, reach
from bot.features.fights.newcomers import build_first
from bot.features.sheets.new import blank
from bot.model.character import Character, MissingRatings
from bot.store.buttons import Button, Call, Field, Form
from bot.store.records import Tone
from bot.text import Phrase, Refusal, Text, commas, series

_MOST_FIELDS = 5


def ask_for(ctx: Context, missing: MissingRatings) -> Blocks:
    """Refuse a command for its missing ratings, with a button for whoever may give them."""
    game = ctx.game(missing.who)
    who = ctx.docs.get(Character, missing.who.key) if missing.who.key else None
    wanted = series(map(game.sheets.rating_name, missing.names))
    if missing.who.key and who is None:
        yield Line(Text("fill.add-to-stats", ratings=wanted), Tone.REFUSED)
        return
    label, form = Text("fill.button"), _form(ctx, missing, who)
    # An NPC's key may be someone else's in the next fight.
    fight = ctx.running_fight().id if who and not who.owner else None
    if who and not permissions.may_rewrite(ctx, who):
        keeper: Phrase = Text("apply.gm") if who.is_npc else who.owner_name
        waiting = Text("fill.waiting", name=ctx.person.name, keeper=keeper, who=who, ratings=wanted)
        call = Fill.call(game=game.name, who=who)
        yield Notice([Line(waiting), Button(label, call, "primary", once="ever", form=form, fight=fight)])
        yield Line(Text("fill.asked", who=who, ratings=wanted, keeper=keeper), Tone.REFUSED)
        return
    if who:
        yield Line(Text("fill.lacks", who=who, ratings=wanted), Tone.REFUSED)
    else:
        yield Line(Text("fill.no-sheet", ratings=wanted, game=game.title), Tone.REFUSED)
        build = build_first(ctx, game.name, missing.names)
        yield Button(Text("build.button"), build, "primary", users=(ctx.user,))
    then = ctx.wrap_step(refused_call(ctx))
    button = resume_button(ctx, label, Fill.call(game=game.name, who=who, then=then))
    yield replace(
        button,
        style="primary" if who else "plain",
        form=form,
        fight=(ctx.pressed and ctx.pressed.fight) or fight,
    )


def _form(ctx: Context, missing: MissingRatings, who: Character | None) -> Form:
    fields = [] if who else [Field("name", Text("fill.name"), value=ctx.person.name[: limits.NAME_LENGTH])]
    fields += [
        replace(field, argument=f"ratings.{field.argument}")
        for rating in missing.names
        for field in ctx.game(missing.who).sheets.fields(rating, missing.specialties)
    ]
    return Form(Text("fill.title", who=who) if who else Text("fill.title-new"), tuple(fields[:_MOST_FIELDS]))


class Fill(Action, command="fill", audience="caller", listed=False, outlasts_fight=True):
    game: str
    who: Annotated[Character | None, CharacterName(REFERRED)] = None
    name: Annotated[str, Parameter()] = ""
    """The new character's name, for a user with no sheet yet."""
    ratings: dict[str, str]
    then: Call | None = None

    def run(self, ctx: Context) -> Blocks:
        who = self.who or self._newcomer(ctx)
        sheets = ctx.game(self.game).sheets
        if not permissions.may_rewrite(ctx, who):
            raise Refusal(Text("fill.not-yours", who=who))
        reading = sheets.read(ctx, who, sheets.from_answers(self.ratings))
        if ctx.docs.get(Character, who.key) is None:
            ctx.docs.create(who)
        save(ctx, reading)
        if self.who is None:
            defaults.choose(ctx, who)
        saved = Text("fill.saved", who=who, ratings=commas(reading.understood.values()))
        if self.then:
            yield Checkpoint(saved)
            yield self.then
        else:
            yield Line(saved)

    def _newcomer(self, ctx: Context) -> Character:
        """Return a new partial sheet, or the one that the caller has made since the button was drawn."""
        name = self.name or ctx.person.name
        if made := reach.named(ctx, ctx.user, name):
            return names.of_game(ctx, made, self.game)
        return replace(blank(ctx, name, self.game), partial=True)
