"""Crushing: who may grab whom, the struggle, and the damage that each round brings."""

from msgspec import Struct
from msgspec.structs import replace

from bot.dice import Dice
from bot.dice.terms import Term, Terms, nonzero
from bot.games.soterion.rules.attack import size_gap
from bot.games.soterion.rules.book import HouseRules, named
from bot.games.soterion.rules.character import SoterionCharacter
from bot.games.soterion.rules.check import Effort, effort
from bot.model.character import State
from bot.model.fight import Fight, Hold
from bot.model.sources import EVERY_ROLL
from bot.text import Refusal, Text

SIZES_LARGER = 2
GRAB_SKILLS = ("Brawling", "Wrestling/Grappling")


class Struggle(Struct, frozen=True):
    victim: Effort
    holder: Effort

    @property
    def frees(self) -> bool:
        return self.victim.total > self.holder.total

    def after(self, hold: Hold, round_number: int) -> Hold:
        return replace(hold, struggled=round_number, lost_by=self.holder.total - self.victim.total)


def can_crush(holder: SoterionCharacter, victim: SoterionCharacter) -> bool:
    return size_gap(holder.size, victim.size) >= SIZES_LARGER


def check_grab(holder: SoterionCharacter, victim: SoterionCharacter, house: HouseRules) -> None:
    """Refuse a grab that can't work, and ask now for the ratings that later rounds need."""
    if victim.state is State.DEAD:
        raise Refusal(Text("soterion.crush.dead", who=victim))
    if not can_crush(holder, victim):
        raise Refusal(Text("soterion.crush.too-small", holder=holder, victim=victim))
    if "Strength" not in holder.modifiers:
        raise holder.missing_modifiers("Strength")
    # Each of these asks for any rating that is missing, so that the fight never stalls on one.
    _strength(holder, house)
    _strength(victim, house)
    victim.wounded(0)


def _strength(who: SoterionCharacter, house: HouseRules) -> Terms:
    # The book's rule says modifier, but all three rounds of its example add the score.
    if house["crush"] == "score":
        return (Term(named("Strength"), who.score("Strength")),)
    return who.modifier("Strength")


def obstacle_to_struggle(hold: Hold, victim: SoterionCharacter, fight: Fight) -> Text | None:
    """What stops the victim from struggling now, if anything does."""
    if victim.state is not State.UP:
        return Text("soterion.struggle.down", who=victim, state=victim.state.phrase)
    if not fight.round:
        return Text("soterion.struggle.not-begun")
    if hold.struggled == fight.round:
        return Text("soterion.struggle.already", who=victim)
    turn = fight.turn_of(hold.victim)
    if fight.round == hold.since and turn and turn.ended == fight.round:
        return Text("soterion.struggle.next-round", who=victim)
    return None


def struggle(
    hold: Hold, holder: SoterionCharacter, victim: SoterionCharacter, house: HouseRules, dice: Dice
) -> Struggle:
    pull = (*_strength(victim, house), *victim.figures.bonuses(EVERY_ROLL, "Strength"))
    grip = (
        *_strength(holder, house),
        *nonzero(Term(Text("soterion.term.grab"), hold.margin)),
        *holder.figures.bonuses(EVERY_ROLL, "Strength"),
    )
    return Struggle(effort(pull, dice), effort(grip, dice))


def damage(hold: Hold, holder: SoterionCharacter, round_number: int) -> Terms:
    """Return the damage at the start of a round. A struggle in the grab's own round adds nothing."""
    squeeze = Term(named("Strength"), max(0, holder.modifier_figure("Strength")))
    struggled_last_round = hold.struggled == round_number - 1
    if struggled_last_round and hold.struggled > hold.since and hold.lost_by:
        return squeeze, Term(Text("soterion.term.lost-struggle"), hold.lost_by)
    return (squeeze,)
