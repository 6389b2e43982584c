"""The words for each thing that the rules forbid. Each names the rule, and says what to type instead."""

from collections.abc import Callable, Sequence

from bot import limits
from bot.errors import Forbidden
from bot.markup import choices, count, series
from bot.notation.text import suggestion
from bot.replies.working import number
from bot.rules.d10.data import BOOK, Task
from bot.rules.terms import Term


def _two_bases(what: str, bases: Sequence[Term]) -> str:
    named = (f"{b.label} {b.value}" if b.label in ("DC", "tn") else f"{b.label} ({b.value})" for b in bases)
    return f"That gives more than one {what}: {series(named)}. Keep one, and adjust it with `harder 1` or `easier 1`."


def _no_base_dc(task: Task | None, adjustment: str) -> str:
    bases = [name for name, each in task.conditions.items() if each.dc is not None] if task else []
    return f"There is no DC for {adjustment} to change. Add {choices([*bases, 'dc3'])}."


def _unknown_specialty(name: str, skill: str, own: Sequence[str]) -> str:
    known = [*own, *(each for each, listed in BOOK.specialties.items() if skill in listed.skills)]
    if name in BOOK.specialties:
        return f"{name} belongs to {series(BOOK.specialties[name].skills, 'or')}, not {skill}."
    near = suggestion(name, dict.fromkeys(known))
    return f'{skill} has no Specialty called `{name}`.{near} For one of your own, type `{skill}("{name}")`.'


_WORDS: dict[str, str | Callable[..., str]] = {
    "too_many_thrown": f"That threw more than {limits.DICE_THROWN:,} dice, which is the limit. Try a smaller roll.",
    "too_many_dice": f"A command can ask for {limits.DICE_ASKED:,} dice. Try a smaller roll.",
    "too_many_rolls": f"A command can make 1 to {limits.ROLLS} rolls.",
    "total_too_large": f"That total would pass {limits.TOTAL_DIGITS} digits. Try smaller numbers.",
    "division_by_zero": "That divides by zero. Divide by something that can't be 0.",
    "impossible_face": "This die runs from {lowest} to {highest}, so it can't show {face}. Give `:dice` again.",
    "odds_too_costly": "Those odds would take too long to work out exactly. Try fewer dice, or fewer sides.",
    "conditions_conflict": lambda conditions: f"Those don't go together. Choose {choices(conditions)}.",
    "needs_condition": "`{condition}` only matters with `{needed}`. Add that, or leave it out.",
    "at_least_one": "`{word}` starts at 1.",
    "two_dcs": lambda bases: _two_bases("DC", bases),
    "no_base_dc": _no_base_dc,
    "unknown_specialty": _unknown_specialty,
    "no_willpower": "{name} has no Willpower left. Roll without `wp`; each 8 hours of `/rest` gives 1 back.",
    "willpower_while_down": "{name} is {state}, and can't spend Willpower. Roll without `wp`.",
    "cannot_negate": "{name} doesn't have that many defensive extra successes left. Lower `negate`.",
    "two_targets": lambda bases: _two_bases("difficulty", bases),
    "no_target": "`{word}` needs a target number. Add a difficulty such as `average`, or `tn15`.",
    "dark_needs_rank": "A Shot in the Dark takes rank 15 or more, and this is rank {rank}. Roll without `dark`.",
    "unlearned": "{name} hasn't learned {skill}, and only General skills can be rolled unlearned. "
    "If they have, put it on the sheet or type the rank: `{skill} rank3`.",
    "which_kind": lambda skills: f"Which one? Type {choices(skills)}.",
    "called_off_ladder": "A called shot moves up the ladder of difficulties, and {tn} isn't on it. "
    "Name a difficulty such as `average`, or raise `tn` yourself.",
    "out_of_range": lambda feet, longest: (
        f"Out of range: {number(feet)} ft is past the longest range, {number(longest)} ft."
    ),
    "bow_needs_ranges": "A bow's ranges are its own. Add them, as in `ranges 10/50/100/200`, or name a band such as `short`.",
    "bow_needs_distance": "How far away is the target? Add `feet 60`, or a band such as `short`.",
    "too_small_to_crush": "Crushing takes an attacker at least two sizes larger, and {holder} isn't that much larger than {victim}.",
    "struggled_already": "A crushed victim struggles once a round, and {name} already has.",
    "struggle_next_round": "{name} has no turn left in the round of the grab. They can struggle next round.",
    "closed_skill": lambda skill, calling, classes: (
        f"{skill} is class-specific to {series(classes)}, so it is closed to the {calling} class."
    ),
    "too_few_points": lambda name, cost, points: (
        f"That costs {count(cost, 'skill point')}, and {name} has {points}."
    ),
    "already_learned": "{name} already knows {skill}. Use `/advance raise`.",
    "out_of_tries": "{name} has failed to learn {skill} three times, which closes it until the next level.",
    "needs_guild": "Level 5 takes a guild. Have {name} join one first, with `/advance guild`.",
    "points_are_typed": "From level 5 the skill points are typed. Add `points:` for level {level}.",
    "same_guild": "{name} is already in the {guild} guild.",
    "guild_too_soon": "{name} is level {level}, and can't enter a new guild until level {earliest}.",
}


def explain(forbidden: Forbidden) -> str:
    words = _WORDS[forbidden.rule]
    return words.format(**forbidden.facts) if isinstance(words, str) else words(**forbidden.facts)
