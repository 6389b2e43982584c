"""The parameters that /advance and /move share."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from bot.engine.context import Context
from bot.engine.parameters.base import Choice, Earlier, Parameter, matching
from bot.engine.parameters.characters import Actor
from bot.games.soterion.rules.book import SKILLS, named_skill
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.syntax import read_skill
from bot.text import Phrase, Refusal, word

_ACTOR = Actor(game="soterion")
Who = Annotated[SoterionCharacter, _ACTOR]


class SkillName(Parameter):
    def parse(self, ctx: Context, typed: str, earlier: Earlier, name: Phrase) -> str:
        return read_skill(typed)

    def choices(self, ctx: Context, typed: str) -> Iterable[Choice]:
        """The sheet's own skills come first, once it is clear whose sheet that is."""
        own: Iterable[str] = ()
        with suppress(Refusal):
            own = _ACTOR.value(ctx, ctx.request.options.get("who"), {}, "").skills
        return matching(typed, [word(named_skill(skill), ctx.language) for skill in (*own, *SKILLS)])
