"""/sheet build: one private message, which asks the game's questions and then saves the character."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Annotated

from msgspec.structs import replace

from bot import limits
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.games.builder import BUILD, Answer, Prompt, Screen, Sequel
from bot.engine.parameters.base import Parameter
from bot.engine.parameters.values import GameName
from bot.engine.replies.blocks import Blocks, Checkpoint, Headline, InPlace, Line, Notice, SmallPrint
from bot.engine.selectors import defaults, reach
from bot.features.sheets.layout import described
from bot.features.sheets.new import blank
from bot.features.sheets.sheet_view import Show
from bot.model.character import Character
from bot.store.buttons import Button, Call, Field, Form, Style, call_for, menus
from bot.store.records import Tone
from bot.text import Refusal, Text, sentences


class Build(Action, command=BUILD, audience="caller", outlasts_fight=True):
    game: Annotated[str | None, GameName()] = None
    sequel: Sequel | None = None

    def run(self, ctx: Context) -> Blocks:
        reach.check_room(ctx, entry=False)
        game = self.game or defaults.tables_game(ctx)
        if game:
            yield Proceed.call(game=game, sequel=self.sequel)
            return
        yield InPlace()
        yield Headline(Text("build.which-game"))
        for name, each in ctx.app.games.items():
            yield Button(each.title, Proceed.call(game=name, sequel=self.sequel, chose_game=True))


class _BuildStep(Action):
    game: str
    answers: tuple[Answer, ...] = ()
    sequel: Sequel | None = None
    chose_game: bool = False
    """Whether the first question was the game, so that [Back] can return to that question."""

    def at(self, action: type["_BuildStep"], answers: Sequence[Answer]) -> Call:
        return action.call(game=self.game, answers=answers, sequel=self.sequel, chose_game=self.chose_game)


class Proceed(_BuildStep, command="build step", audience="caller", listed=False, outlasts_fight=True):
    """Records the answer, if one was given, and asks the next question."""

    question: str = ""
    picked: str | tuple[str, ...] = ()
    typed: dict[str, str] = field(default_factory=dict)

    def run(self, ctx: Context) -> Blocks:
        builder = ctx.game(self.game).builder
        answers = self.answers
        problem = None
        if self.question:
            picked = (self.picked,) if isinstance(self.picked, str) else self.picked
            answer = Answer(self.question, picked, self.typed)
            try:
                builder.check(answer)
                answers = (*answers, answer)
            except Refusal as refusal:
                problem = sentences(refusal.sentences)
        screen = builder.screen(answers, self.sequel.needs if self.sequel else ())
        yield InPlace()
        if screen is None:
            yield from self._review(ctx, answers)
        else:
            yield Headline(screen.heading)
            yield Line(problem, Tone.REFUSED if problem else None)
            yield from self._show_question(screen, answers, entered=self.typed if problem else {})
        if answers:
            yield Button(Text("button.back"), self.at(Proceed, answers[:-1]))
        elif self.chose_game:
            yield Button(Text("button.back"), Build.call(sequel=self.sequel))

    def _show_question(self, screen: Screen, answers: Sequence[Answer], entered: Mapping[str, str]) -> Blocks:
        yield from map(Line, screen.lines)
        if screen.hint:
            yield SmallPrint(screen.hint)
        for prompt in screen.prompts:
            call = self.at(Proceed, answers).given(question=prompt.question)
            if prompt.fields:
                style: Style = "primary" if prompt is screen.prompts[0] else "plain"
                form = Form(prompt.label, tuple(_refilled(prompt, entered)))
                yield Button(prompt.label, call, style, form=form)
            else:
                yield from menus(Button(prompt.label, call, fills="picked"), prompt.entries)

    def _review(self, ctx: Context, answers: Sequence[Answer]) -> Blocks:
        game = ctx.game(self.game)
        unnamed = game.character(key="", name=ctx.person.name, owner=ctx.user)
        yield Headline(Text("build.review"))
        yield from described(ctx, game.builder.built(unnamed, answers, ctx.language))
        is_taken = reach.named(ctx, ctx.user, ctx.person.name) is not None
        name = "" if is_taken else ctx.person.name[: limits.NAME_LENGTH]
        yield _save_button(self.at(Save, answers), self.sequel, name)


def _refilled(prompt: Prompt, entered: Mapping[str, str]) -> Iterator[Field]:
    for each in prompt.fields:
        text = entered.get(each.argument.removeprefix("typed."))
        yield replace(each, value=text) if text and not each.entries else each


def _save_button(save: Call, sequel: Sequel | None, name: str) -> Button:
    form = Form(Text("build.save"), (Field("name", Text("build.name"), value=name),))
    button = Button(Text("build.save"), save, "primary", once="ever", form=form)
    return replace(button, once=sequel.once, token=sequel.token) if sequel else button


class Save(_BuildStep, command="build save", audience="caller", listed=False, outlasts_fight=True):
    name: Annotated[str, Parameter()]

    def run(self, ctx: Context) -> Blocks:
        who = ctx.game(self.game).builder.built(blank(ctx, self.name, self.game), self.answers, ctx.language)
        ctx.docs.create(who)
        defaults.choose(ctx, who)
        if self.sequel is None:
            yield from _ready(ctx, who)
            return
        yield Checkpoint(Text("sheet.ready", who=who, game=ctx.game(who).title))
        yield self.sequel.call
        yield Notice(_ready(ctx, ctx.current(who), is_joining=not self.sequel.needs), private=True)


def _ready(ctx: Context, who: Character, *, is_joining: bool = False) -> Blocks:
    game = ctx.game(who)
    yield InPlace()
    yield Headline(Text("sheet.ready", who=who, game=game.title))
    yield Line(Text("sheet.gms-are-npcs") if ctx.is_gm else None)
    yield Line(game.builder.advice())
    if not (is_joining or ctx.is_gm):
        if ctx.fight and ctx.fight.game == who.game:
            yield Button(Text("guide.join-fight"), call_for(who.key, "fight join"), "primary")
        elif ctx.campaign.key and ctx.campaign.game in (None, who.game):
            yield Button(Text("guide.join-party"), call_for(who.key, "party join"), "primary")
    yield Button(Text("guide.open-sheet"), Show.call(who=who))
