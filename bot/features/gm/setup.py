"""/gm game, /gm language and /gm rule: a campaign's settings."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec.structs import replace

from bot.engine.actions import Action, local_name
from bot.engine.context import App, Context
from bot.engine.parameters.base import Earlier
from bot.engine.parameters.values import GameName, OneOf
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.notation.normalize import name_key
from bot.text import REPLY_LANGUAGES, Phrase, Refusal, Text, choices
from bot.text.catalogue import SIMPLIFIED, TRADITIONAL

_LANGUAGE_NAMES = {
    "en": ("english", "英语"),
    SIMPLIFIED: ("chinese", "中文", "simplified", "simplified chinese", "简体", "简中"),
    TRADITIONAL: ("traditional", "traditional chinese", "繁体", "繁中", "正体中文"),
}


class SetGame(Action, command="gm game", gm=True):
    game: Annotated[str, GameName()]

    def run(self, ctx: Context) -> Blocks:
        ctx.docs.put(replace(ctx.campaign, game=self.game))
        yield Headline(Text("gm.plays", game=ctx.game(self.game).title))


class Language(OneOf):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        """Read a language by its code or its everyday name. Plain "Chinese" is Simplified."""
        for language, everyday_names in _LANGUAGE_NAMES.items():
            if name_key(typed) in everyday_names:
                return language
        return super().parse(ctx, typed, earlier, name)


class SetLanguage(Action, command="gm language", gm=True):
    language: Annotated[str, Language(REPLY_LANGUAGES)]

    def run(self, ctx: Context) -> Blocks:
        ctx.docs.put(replace(ctx.campaign, language=self.language))
        yield Headline(Text(f"gm.speaks.{self.language}"))


def _house_rules(app: App) -> Mapping[str, tuple[str, ...]]:
    return {name: settings for game in app.games.values() for name, settings in game.house_rules.items()}


class HouseRule(OneOf):
    def fixed_choices(self, app: App) -> Sequence[str]:
        return tuple(_house_rules(app))


class Setting(OneOf):
    def fixed_choices(self, app: App) -> Sequence[str]:
        return tuple(dict.fromkeys(each for settings in _house_rules(app).values() for each in settings))


class SetRule(Action, command="gm rule", gm=True):
    name: Annotated[str, HouseRule()]
    value: Annotated[str, Setting()]

    def run(self, ctx: Context) -> Blocks:
        rule, settings = local_name(self.name), _house_rules(ctx.app)[self.name]
        if self.value not in settings:
            raise Refusal(Text("gm.no-such-setting", rule=rule, settings=choices(map(local_name, settings))))
        ctx.docs.put(replace(ctx.campaign, rules=ctx.campaign.rules | {self.name: self.value}))
        yield Headline(Text("gm.rule-set", rule=rule, setting=local_name(self.value)))
        yield Line(Text(f"gm.rule.{self.name}.{self.value}"))
