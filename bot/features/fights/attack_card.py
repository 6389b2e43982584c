"""What the channel is told of an attack's wounds: how a target now stands, or the sum of a group's blows."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from bot.engine import approval, sight
from bot.engine.context import Context
from bot.engine.games.combat import Strike, WoundNews
from bot.engine.games.health import steps
from bot.engine.replies.blocks import Block, Blocks, ForGms, Headline, Line, Proposal, Working
from bot.features.fights.phrases import roll_call
from bot.features.rolls.line_each import Part, map_blocks
from bot.model import changes
from bot.model.changes import CharacterChange
from bot.model.character import Character
from bot.store.buttons import CHARACTER, Button, Call, Field, Form
from bot.store.records import Tone
from bot.text import Figure, Phrase, Text, commas

T = TypeVar("T")

CORRECT = "correct hit"
_MOST_CORRECTIONS = 20


class FinishedAttack(NamedTuple):
    """One attacker's finished attack on one target."""

    who: Character
    target: Character
    strike: Strike


def apply_blow(ctx: Context, proposal: Proposal, who: Character, target: Character) -> Blocks:
    """Apply or propose a blow's changes. If the headline gave the damage, show only the health that is left."""
    is_in_headline = proposal.target is target and bool(sight.public(ctx, [who]))
    for block in approval.make_or_hold(ctx, proposal):
        if is_in_headline and isinstance(block, WoundNews):
            yield WoundNews(_health_line(ctx, ctx.current(target), target))
        else:
            yield block


def _health_line(ctx: Context, who: Character, event: Phrase, *, brief: bool = False) -> Phrase:
    health = ctx.game(who).health
    return Figure(who, health.bar(who), steps(who)), " ", health.news(who, event, brief=brief)


def can_be_summed_up(ctx: Context, pairs: Sequence[tuple[Character, Character]]) -> bool:
    """Whether the attackers are NPCs whose blows all land at once, with nobody hidden for a sum to count."""
    attackers = {who.key: who for who, _ in pairs}
    involved = [each for pair in pairs for each in pair]
    return (
        len(attackers) > 1
        and all(who.is_npc for who in attackers.values())
        and len(sight.public(ctx, involved)) == len(involved)
        and all(approval.lands_at_once(ctx, who, target) for who, target in pairs)
    )


def summed_up(ctx: Context, attack: Part[T], blows: Sequence[FinishedAttack]) -> Part[T]:
    """Run an attack and show a line a target, keeping each blow for [View]. `blows` fills as it runs."""
    aftermath: list[Line] = []

    def set_aside(block: Block) -> Block | None:
        if isinstance(block, WoundNews):
            return None
        if isinstance(block, Headline | Working):
            return ForGms(block.phrase) if block.phrase else None
        if isinstance(block, Line):
            aftermath.append(block)
            return None
        return block

    result = yield from map_blocks(attack, set_aside)
    hits = [blow for blow in blows if blow.strike.hit]
    heading = Text("attack.together", who=roll_call([blow.who for blow in blows]))
    with ctx.about(blows[0].who):
        yield Headline(heading, Tone.GOOD if hits else Tone.POOR)
    yield from _losses(ctx, hits)
    yield from aftermath
    counts = {"attack.hits": len(hits), "attack.misses": len(blows) - len(hits)}
    yield Working(commas(Text(key, count=count) for key, count in counts.items() if count))
    return result


def _losses(ctx: Context, hits: Sequence[FinishedAttack]) -> Blocks:
    """Yield a line for what each target lost, the worst off first."""
    lost: dict[str, int] = {}
    for blow in hits:
        key = (blow.strike.landed_on or blow.target).key
        lost[key] = lost.get(key, 0) + blow.strike.result.get("damage", 0)
    for who in sorted(ctx.docs.many(Character, lost), key=lambda who: who.health_left):
        points = lost[who.key]
        event = Text("attack.loses", who=who, points=points) if points else Text("attack.is-hit", who=who)
        yield Line(_health_line(ctx, who, event, brief=True))


def corrections(ctx: Context, blows: Sequence[FinishedAttack]) -> Blocks:
    """Yield a [Correct] button for each hit, so that a GM can change it after [Undo] has gone."""
    if not (ctx.fight and ctx.gms) or len(blows) > _MOST_CORRECTIONS:
        return
    for who, aimed_at, strike in blows:
        target = strike.landed_on or aimed_at
        wounds = [
            each for each in strike.changes if isinstance(each, CharacterChange) and each.key == target.key
        ]
        if not (wounds and sight.public(ctx, [who]) and approval.lands_at_once(ctx, who, target)):
            continue
        if strike.hit:
            hit = Text("attack.hit-of", who=who, target=target, points=strike.result.get("damage", 0))
        else:
            # A miss can wear a defense down, so it too has changes to correct.
            hit = Text("attack.goes-wide", who=who, target=target)
        arguments = {
            "row": ctx.entry_id,
            "attacker": who.name,
            "target": {CHARACTER: target.key},
            "changes": changes.as_json(wounds),
        }
        amount = Field("amount", Text("attack.should-deal"), Text("attack.blank-is-a-miss"), required=False)
        label = Text("attack.correct", hit=hit)
        yield Button(label, Call(CORRECT, arguments), once="ever", form=Form(hit, (amount,)), rare=True)
