"""Contests, such as `sneak vs Bandit spot`. The other side rolls at once, or gets a button to answer with."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple, Self

from bot import limits
from bot.dice.terms import Terms
from bot.engine import contests
from bot.engine.actions import Action
from bot.engine.context import Context
from bot.engine.parameters.characters import REFERRED, CharacterName
from bot.engine.replies.blocks import Blocks, Headline, Line, Result, RollBlocks, Working
from bot.engine.selectors import names
from bot.games.soterion.checks import views
from bot.games.soterion.rules import contest
from bot.games.soterion.rules.book import BOOK, family, is_own, named
from bot.games.soterion.rules.character import NOBODY, SoterionCharacter
from bot.games.soterion.rules.check import Effort, effort
from bot.games.soterion.rules.declaration import Declaration
from bot.games.soterion.syntax import Roll, SoterionNotation, declare
from bot.games.soterion.syntax.declarations import check_is_a_side
from bot.games.soterion.syntax.lexer import scan
from bot.model.character import State
from bot.notation.lexicon import spelled_like
from bot.store.records import Tone
from bot.text import Figure, Phrase, Reading, Refusal, Text, choices


class OtherSide(NamedTuple):
    who: SoterionCharacter
    """The opponent, or NOBODY when the opponent's figures are typed."""
    words: str
    declared: Declaration

    @classmethod
    def read(cls, who: SoterionCharacter, words: str) -> Self:
        return cls(who, words, declare(SoterionNotation(who.own_skills).read(words)))

    def bonuses(self, ctx: Context) -> Terms:
        return contest.side(self.declared, self.who, ctx.house_rules)


def other_side(ctx: Context, check: Roll, who: SoterionCharacter) -> OtherSide:
    typed = declare(check).opponent
    name, words = next(_splits(ctx, typed))
    other = names.opponent(ctx, name, SoterionCharacter) if name else NOBODY
    if other.key and other.key == who.key:
        raise Refusal(Text("soterion.contest.own-opponent", who=who))
    if not words:
        raise _ask_what_they_roll(check, other)
    try:
        side = OtherSide.read(other, words)
    except Refusal as refusal:
        start = str(check).removesuffix(words)
        readings = [Reading(start + each.text) for each in refusal.readings if not each.text.startswith("#")]
        raise Refusal(*refusal.sentences, readings=readings) from None
    theirs = side.declared
    check_is_a_side(theirs, first=False)
    if not other.key and (theirs.plus or not (theirs.scores or "rank" in theirs.figures)):
        raise Refusal(Text("soterion.contest.whose-ratings"))
    return side


def _splits(ctx: Context, typed: str) -> Iterator[tuple[str, str]]:
    """Yield each split of the text into a name and a roll, likeliest first.

    A whole name may hold a word of the game, as Dark Rider does.
    """
    tokens = scan(typed)
    splits = [(typed[: token.start_pos].strip(" ,"), typed[token.start_pos :]) for token in tokens]
    for name, words in [(typed, ""), *reversed(splits)]:
        if 0 < len(name) <= limits.NAME_LENGTH and names.opponents(ctx, name):
            yield name, words
    for split, token in zip(splits, tokens, strict=True):
        if token.type not in ("UNKNOWN", "NUMBER"):
            yield split
    yield typed, ""


def _ask_what_they_roll(check: Roll, other: SoterionCharacter) -> Refusal:
    own = declare(check)
    rolled = own.skill or own.attribute
    answers = BOOK.opposed_by.get(rolled, (family(rolled),)) if rolled else ("Spot",)
    texts = [f"{check} {_spelled(each, str(check))}" for each in answers]
    question = Text("soterion.contest.rolls-what", other=other, rolls=choices(texts))
    return Refusal(question, readings=map(Reading, texts))


def _spelled(rating: str, typed: str) -> str:
    is_listed = rating in BOOK.attributes or not is_own(rating)
    return spelled_like(typed, named(rating)) if is_listed else rating


def roll_contest(ctx: Context, check: Roll, who: SoterionCharacter) -> RollBlocks:
    other = other_side(ctx, check, who)
    first = effort(contest.side(declare(check), who, ctx.house_rules), ctx.dice)
    name: Phrase = who if who.name else ctx.person.name
    if contests.answers_at_once(ctx, who, other.who):
        return (yield from _settle(ctx, name, first.total, other, _working(who, name, first)))
    call = Answer.call(name=who.name or ctx.person.name, made=first.total, who=other.who, words=other.words)
    yield from contests.invite(ctx, who, other.who, _show_challenge(who, name, first, other), call)
    return {"total": first.total, "winner": None, "margin": None, "waiting": True}


def _show_challenge(who: SoterionCharacter, name: Phrase, first: Effort, other: OtherSide) -> Blocks:
    yield Headline(Text("soterion.contest.challenges", who=name, other=other.who, total=first.total))
    yield _working(who, name, first)
    # The GM sees which roll is asked for before answering, since the total would give away a rank.
    yield Line(Text("soterion.contest.waits", other=other.who, words=other.words))


class Answer(Action, command="answer challenge", listed=False, rolls=True):
    name: str
    made: int
    who: Annotated[SoterionCharacter, CharacterName(REFERRED, game="soterion")]
    words: str

    def run(self, ctx: Context) -> Blocks:
        contests.check_may_answer(ctx, self.who)
        yield Result((yield from _settle(ctx, self.name, self.made, OtherSide.read(self.who, self.words))))


def _settle(ctx: Context, name: Phrase, made: int, other: OtherSide, *first_working: Working) -> RollBlocks:
    title: Phrase = other.who if other.who.key else Text("soterion.contest.other-side")
    if other.who.state is not State.UP:
        raise Refusal(Text("soterion.contest.down", other=title))
    second = effort(other.bonuses(ctx), ctx.dice)
    wins = made > second.total
    tally = Text("soterion.check.against", total=made, target=second.total)
    verdict = "soterion.contest.beats" if wins else "soterion.contest.fails"
    yield Headline(Text(verdict, who=name, other=title, tally=tally), Tone.GOOD if wins else Tone.POOR)
    yield from first_working
    yield _working(other.who, title if other.who.key else Text("soterion.contest.other-title"), second)
    return {
        "total": made,
        "target": second.total,
        "winner": "first" if wins else "second",
        "margin": abs(made - second.total),
    }


def _working(who: SoterionCharacter, name: Phrase, made: Effort) -> Working:
    return Working(Figure(who, Text("soterion.struggle.side", who=name, dice=views.effort_line(made))))
