"""Which of a player's characters joins a party or a fight, and how one comes from another campaign."""

from typing import Annotated, Literal

from msgspec import to_builtins
from msgspec.structs import replace

from bot.engine import campaigns, permissions
from bot.engine.actions import Action, Question
from bot.engine.context import Context
from bot.engine.games.builder import BUILD, Sequel
from bot.engine.parameters.characters import OWNED, CharacterName, stored
from bot.engine.refusals import refused_call, resume_button
from bot.engine.replies.blocks import Blocks, Checkpoint, Headline, Line, SmallPrint
from bot.engine.selectors import defaults, names, reach
from bot.model.character import Character
from bot.store.buttons import Call
from bot.text import Refusal, Text


def which(ctx: Context, candidates: list[Character]) -> Character | None:
    """Return the only candidate, or ask the caller. An NPC is a candidate only if nobody else is."""
    players = [who for who in candidates if not who.is_npc]
    return names.only(ctx, players or [who for who in candidates if permissions.belongs_here(ctx, who)])


def ask_to_move_or_copy(ctx: Context, who: Character, then: Call | None = None) -> None:
    """Ask the owner whether to move or copy a character who belongs to another campaign."""
    if not campaigns.is_elsewhere(ctx, who):
        return
    permissions.require_a_place(ctx, ctx.campaign, who)
    move = (Text("party.move"), Bring.call(who=who, how="move", then=then))
    copy = (Text("party.copy"), Bring.call(who=who, how="copy", then=then))
    name = ctx.campaign_of(who).name
    if who.fight:
        raise Question(Text("party.only-a-copy", who=who, name=name), answers=[copy])
    raise Question(Text("party.move-or-copy", who=who, name=name), answers=[move, copy])


class Bring(Action, command="bring character", listed=False, outlasts_fight=True):
    who: Annotated[Character, CharacterName(OWNED)]
    how: Literal["move", "copy"]
    then: Call | None = None
    """The command to run afterwards. The character stays in the party even if it is refused."""

    def run(self, ctx: Context) -> Blocks:
        who = self.who
        if self.how == "copy":
            who = _copied(ctx, who)
            yield Line(Text("party.copied", who=who))
        elif who.fight:
            raise Refusal(Text("seating.in-another", who=who))
        else:
            campaigns.place(ctx, who, "", npc=who.npc)
        campaigns.join_party(ctx, ctx.current(who))
        defaults.choose(ctx, who)
        joins = Text("party.joins", who=who)
        if self.then:
            yield Checkpoint(joins)
            yield self.then.given(who=stored(who))
        else:
            yield Headline(joins, first=True)
            yield SmallPrint(Text("seating.shared") if ctx.gms else Text("party.no-gm-yet"))


def _copied(ctx: Context, who: Character) -> Character:
    """Create a copy for this campaign. It keeps the name, which means each copy in its own campaign."""
    reach.check_room(ctx, entry=False)
    fight = ctx.fight_of(who)
    free = who.leaving_fight(fight.round if fight else 0)
    copy = replace(free, key=reach.new_key(ctx, ctx.user, who.name), made=ctx.entry_id, campaign="")
    ctx.docs.create(copy)
    return copy


def build_first(ctx: Context, game: str | None, needs: tuple[str, ...] = ()) -> Call:
    """Return a call that opens the builder for a caller with no character, and then resumes this command."""
    resumption = resume_button(ctx, "", ctx.wrap_step(refused_call(ctx)))
    # The builder draws many messages, and the command may be carried on with only once among them all.
    token = resumption.token if ":" in resumption.token else f"{ctx.request.id}:{resumption.token}"
    sequel = Sequel(resumption.call, resumption.once, token, needs)
    return Call(BUILD, {"game": game, "sequel": to_builtins(sequel)})
