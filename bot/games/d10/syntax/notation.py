"""The d10 notation, as the dice and the commands see it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from bot.games.d10.rules.book import BOOK, SIDES, named
from bot.games.d10.syntax.declarations import declare
from bot.games.d10.syntax.lexer import Opponents, OtherSide, scan, split_other_side
from bot.games.d10.syntax.parser import parse
from bot.games.d10.syntax.tree import Contest, ParsedCheck, Part, Pool, Rating, Specialties, Task
from bot.games.d10.syntax.vocabulary import names
from bot.notation.lexicon import simplified, spelled_like, translations
from bot.notation.normalize import fold_expression
from bot.notation.postlexer import mark_leading, meanings, span, with_next
from bot.notation.slips import keep_working_readings, with_working_readings
from bot.text import Reading, Refusal, Text

_ROLL_CHANGERS = ("wp", "nospec", "noagain", "halve")


@dataclass(frozen=True)
class D10Notation:
    specialties: tuple[str, ...] = ()
    """The unlisted Specialties on the roller's sheet, which can be typed without brackets."""

    def read(self, text: str) -> Contest:
        """Read a roll. All that follows `vs`, unless it is a pool, stays a name until `with_opponent`."""
        return _read_alone(text, self.specialties)

    def with_opponent(self, contest: Contest, opponents: Opponents) -> Contest:
        """Split the opponent's name from their check. The name may be only the start of one."""
        try:
            return self._split(contest, opponents)
        except Refusal as refusal:
            raise keep_working_readings(
                refusal, lambda text: self._split(self.read(text), opponents)
            ) from None

    def _split(self, contest: Contest, opponents: Opponents) -> Contest:
        if contest.opponent is None or contest.opponent.name is None:
            return contest
        side = split_other_side(contest.opponent.name, opponents)
        opponent = replace(contest.opponent, name=side.name)
        contest = replace(contest, opponent=opponent)
        if side.their_words:
            theirs = _read_theirs(contest, side)
            opponent = replace(opponent, check=theirs.check)
            contest = Contest(contest.check, opponent, theirs.label)
        if side.rollers_words:
            contest = replace(contest, check=_read_rollers(contest, side, self.specialties))
        _declare(contest.check, lambda check: replace(contest, check=check))
        return contest

    def continued(self, contest: Contest, more: str) -> Contest:
        """Return the contest with more words added to the roller's side."""
        rest = f"{contest.opponent or ''} {'# ' + contest.label if contest.label else ''}"
        gap = "" if more.startswith(",") else " "
        return self.read(f"{contest.check}{gap}{more} {rest}".strip())

    def disclosed(self, contest: Contest) -> str:
        """Return the check's pool, ratings and task alone, so that no other typed word is given away."""
        ratings, feats = [], []
        for part in contest.check.parts:
            match part:
                case Pool():
                    ratings.append(str(part.dice))
                case Rating(kind="attribute" | "skill"):
                    ratings.append(part.typed.strip(" +:=0123456789"))
                case Task():
                    feats.append(part.typed.strip(" +"))
                case Specialties():
                    listed = [spelled_like(part.typed, named(n)) for n in part.names if n in BOOK.specialties]
                    is_bare = part.typed.strip(" +")[0] not in "(["
                    feats += listed if is_bare else [f"({name})" for name in listed]
        return " ".join(["+".join(filter(None, ratings)), *feats]).strip() or "…"

    def claims(self, text: str) -> bool:
        return False

    def pool(self, count: int, sides: int) -> str | None:
        return str(count) if sides == SIDES else None

    def keyword_in(self, label: str) -> str | None:
        tokens = mark_leading(scan(label), ["AGAIN"])
        for token, following in with_next(tokens):
            after = following.type if following else None
            is_figure = after == "NUMBER" and any(
                each.terminal.endswith("FIGURE") for each in meanings(token)
            )
            if token.type == "LEADING" or is_figure:
                return label[slice(*span(token, following))]
            if any(each.name in _ROLL_CHANGERS for each in meanings(token)):
                return str(token)
        return None

    def rating(self, name: str) -> str | None:
        return names("ATTRIBUTE", "SKILL").find(name)


@lru_cache(maxsize=4096)
def _read_alone(text: str, specialties: tuple[str, ...]) -> Contest:
    return with_working_readings(partial(_read, specialties=specialties), text)


def _read(text: str, specialties: tuple[str, ...]) -> Contest:
    _ask_which_lock(text)
    contest = parse(fold_expression(text), specialties)
    # Words after an opponent's name may yet turn out to be the roller's.
    is_whole = contest.opponent is None or " " not in (contest.opponent.name or "")
    if is_whole:
        _declare(contest.check, lambda check: replace(contest, check=check))
    opponent = contest.opponent
    if opponent and opponent.check:
        _declare(opponent.check, lambda check: replace(contest, opponent=replace(opponent, check=check)))
    return contest


def _read_theirs(contest: Contest, side: OtherSide) -> Contest:
    """Read the opponent's words as a roll. A refusal's readings are put back into the whole contest."""
    words = f"{side.their_words} # {contest.label}" if contest.label else side.their_words
    try:
        theirs = _read(words, side.specialties)
    except Refusal as refusal:
        readings = [Reading(f"{contest.check} {contest.opponent} {each.text}") for each in refusal.readings]
        raise Refusal(*refusal.sentences, readings=readings) from None
    if theirs.opponent:
        raise Refusal(Text("d10.syntax.one-opponent"))
    return theirs


def _read_rollers(contest: Contest, side: OtherSide, specialties: tuple[str, ...]) -> ParsedCheck:
    """Read the roller's check again with the words that followed the opponent's name.

    The check's task may change what those words mean.
    """
    own, versus = str(contest.check), f" {contest.opponent}"
    label = f" # {contest.label}" if contest.label else ""
    try:
        longer = _read(f"{own} {side.rollers_words}{versus}{label}", specialties)
    except Refusal as refusal:
        # A corrected word goes back after the name, since the word may turn out to be the opponent's.
        texts = [each.text.replace(versus, "", 1) for each in refusal.readings]
        readings = [Reading(text.replace(own, own + versus, 1)) for text in texts if text.startswith(own)]
        raise Refusal(*refusal.sentences, readings=readings) from None
    if str(longer.opponent) != str(contest.opponent):
        raise Refusal(Text("d10.syntax.one-opponent"))
    return longer.check


def _ask_which_lock(text: str) -> None:
    """Ask which is meant by the Chinese for Lockpicking, which is also slang for opening gene lock."""
    typed, mark, label = fold_expression(text).partition("#")
    if not typed.isascii() and simplified(typed.strip()) in translations(named("Lockpicking")):
        ways = (spelled_like(typed, named(name)) for name in ("gene-lock", "lockpick"))
        readings = [Reading(f"{way} {mark}{label}".strip()) for way in ways]
        raise Refusal(Text("d10.syntax.which-lock", typed=typed.strip()), readings=readings)


def _declare(check: ParsedCheck, within: Callable[[ParsedCheck], Contest]) -> None:
    """Check one side's declaration. A refusal's readings are put back into the whole contest."""
    try:
        declare(check)
    except Refusal as refusal:
        readings = [Reading(str(within(ParsedCheck((Part(typed=each.text),))))) for each in refusal.readings]
        raise Refusal(*refusal.sentences, readings=readings) from None
