"""The crush in play: the grab, each round's struggle, and the damage that lands."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.dice.terms import summed, total
from bot.engine import holds
from bot.engine.context import Context
from bot.engine.games.combat import Move, Strike, StrikeBlocks
from bot.engine.replies.blocks import Blocks, Headline, Line
from bot.features.fights import StartGrapple, foes_of, whose
from bot.games.soterion.checks import views
from bot.games.soterion.combat import attacks
from bot.games.soterion.combat.concentration import Distract, distractions
from bot.games.soterion.rules import crush
from bot.games.soterion.rules.attack import Defender
from bot.games.soterion.rules.book import BOOK, named
from bot.games.soterion.rules.changes import BreakFree, Injure
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import roll_check
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.syntax import SoterionNotation, declare
from bot.model.fight import Hold
from bot.store.buttons import Button
from bot.store.records import Tone
from bot.text import Figure, Phrase, Refusal, Text, choices, sentences


def grabs(ctx: Context, who: SoterionCharacter) -> Iterator[Move]:
    fight = ctx.running_fight()
    # Most are too small to crush anyone, which saves reading every sheet in the fight.
    if fight.hold_on(who.key) or fight.hold_by(who.key) or who.size in BOOK.sizes[: crush.SIZES_LARGER]:
        return
    prey = [
        other
        for other in foes_of(ctx, [who])
        if isinstance(other, SoterionCharacter)
        and crush.can_crush(who, other)
        and not fight.hold_on(other.key)
    ]
    if prey:
        yield Move(Text("card.grab"), StartGrapple.call(who=who), targets=prey)


def grab(
    ctx: Context, holder: SoterionCharacter, victim: SoterionCharacter, margin: int | None, words: str
) -> StrikeBlocks:
    attacks.check_action_is_left(ctx, holder)
    crush.check_grab(holder, victim, ctx.house_rules)
    if margin is not None:
        yield Headline(Text("soterion.grab.given", holder=holder, victim=victim))
        return Strike({}, then=distractions(ctx, victim), margin=margin)
    check = attacks.plan(ctx, _read_grab(words), holder, Defender(victim, armor_counts=False))
    rolled = roll_check(check, ctx.dice)
    verdict = "soterion.grab.succeeds" if rolled.succeeded else "soterion.grab.fails"
    yield Headline(Text(verdict, holder=holder, victim=victim, tally=views.tally(rolled)), views.tone(rolled))
    yield from views.shown_working(holder, rolled, victim)
    margin = max(0, rolled.margin or 0) if rolled.succeeded else None
    return Strike(views.facts(rolled), then=distractions(ctx, victim), margin=margin)


def _read_grab(words: str) -> Declaration:
    """Read the words typed with a grab, which is a Brawling attack with no damage and no range."""
    declared = declare(SoterionNotation().read(words)) if words else Declaration()
    if declared.skill not in (None, *crush.GRAB_SKILLS) or declared.attribute:
        raise Refusal(Text("soterion.grab.skills", skills=choices(map(named, crush.GRAB_SKILLS))))
    if declared.damage or declared.feet is not None or declared.choices.keys() & {"range", "wind", "harm"}:
        raise Refusal(Text("soterion.grab.bare-hands"))
    return replace(declared, skill=declared.skill or crush.GRAB_SKILLS[0])


def may_struggle(ctx: Context, hold: Hold) -> bool:
    victim = ctx.character(hold.victim, SoterionCharacter)
    return crush.obstacle_to_struggle(hold, victim, ctx.running_fight()) is None


def struggle(ctx: Context, hold: Hold, mod: int = 0) -> Blocks:
    fight = ctx.running_fight()
    holder, victim = holds.parties(ctx, hold, SoterionCharacter)
    if obstacle := crush.obstacle_to_struggle(hold, victim, fight):
        raise Refusal(obstacle)
    attempt = crush.struggle(hold, holder, victim.modified(mod), ctx.house_rules, ctx.dice)
    tally = Text("soterion.check.against", total=attempt.victim.total, target=attempt.holder.total)
    if attempt.frees:
        ctx.docs.put(fight.letting_go(hold.holder))
        ctx.docs.apply(BreakFree(victim.key, fight.id, fight.round))
        yield Headline(Text("soterion.struggle.frees", who=victim, tally=tally), Tone.GOOD)
    else:
        ctx.docs.put(fight.with_hold(attempt.after(hold, fight.round)))
        yield Headline(Text("soterion.struggle.fails", who=victim, tally=tally), Tone.POOR)
    with ctx.about(victim):
        for who, effort in ((victim, attempt.victim), (holder, attempt.holder)):
            yield Line(Figure(who, Text("soterion.struggle.side", who=who, dice=views.effort_line(effort))))


def owed_struggles(ctx: Context, *, grab_round_too: bool = False) -> Blocks:
    """Roll the struggles that nobody rolled this round. In the grab's own round, none is owed by default."""
    fight = ctx.running_fight()
    for hold in fight.holds:
        if (grab_round_too or fight.round > hold.since) and may_struggle(ctx, hold):
            yield from struggle(ctx, hold)


def squeeze(ctx: Context) -> Blocks:
    """Deal each crush's damage as a round begins."""
    fight = ctx.running_fight()
    for hold in fight.holds:
        # An earlier squeeze may have felled this one's holder.
        if fight.round > hold.since and ctx.running_fight().hold_on(hold.victim):
            holder, victim = holds.parties(ctx, hold, SoterionCharacter)
            terms = crush.damage(hold, holder, fight.round)
            yield Injure(victim.key, total(terms), cause="crush")
            with ctx.about(victim):
                yield Line(Figure(holder, Text("soterion.crush.working", sum=summed(terms))))


def hold_card(ctx: Context, hold: Hold) -> tuple[Phrase, list[Button]]:
    """Return the text and the buttons of a crush's card."""
    fight = ctx.running_fight()
    holder, victim = holds.parties(ctx, hold, SoterionCharacter)
    next_damage_round = max(fight.round, hold.since) + 1
    undecided = fight.round > hold.since and may_struggle(ctx, hold)
    forecast = Text(
        "soterion.crush.due-at-least" if undecided else "soterion.crush.due",
        round=next_damage_round,
        points=total(crush.damage(hold, holder, next_damage_round)),
    )
    if not hold.margin:
        return sentences([Text("soterion.crush.no-bonus", holder=holder, victim=victim), forecast]), []
    grip = Text("soterion.crush.bonus", holder=holder, victim=victim, bonus=hold.margin)
    distracted = Button(whose(Text("soterion.focus.lose"), holder), Distract.call(who=holder), once="ever")
    return sentences([grip, forecast]), [distracted]
