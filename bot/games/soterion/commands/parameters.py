"""The parameters that /advance and /move share."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import actor
from bot.games.soterion.rules.book import SKILLS, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.syntax import read_skill
from bot.text import Phrase, Refusal, Text, word
from bot.text.markup import clip

_ACTOR = actor(game="soterion")
Who = Annotated[SoterionCharacter, _ACTOR]


def _learner(ctx: Context) -> SoterionCharacter | None:
    with suppress(Refusal):
        who: SoterionCharacter = _ACTOR.value(ctx, ctx.request.options.get("who"), {}, "")
        return who
    return None


class SkillName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        who = _learner(ctx)
        try:
            return read_skill(typed, who.own_skills if who else ())
        except Refusal as refusal:
            advice = Text("soterion.own-skill.list-it", name=clip(typed, 40))
            raise Refusal(*refusal.sentences, advice, readings=refusal.readings) from None

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        """Suggest skills, starting with the learner's own once it is clear who is learning."""
        who = _learner(ctx)
        own = who.skills if who else {}
        return matching(typed, [word(named_skill(skill), ctx.language) for skill in (*own, *SKILLS)])
