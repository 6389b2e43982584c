"""`>=` may count dice, set where they explode, or compare the total. This settles which."""

from bot.dice.parser.options import settled, with_options
from bot.dice.printer import with_target
from bot.dice.tree import Formula, Operation, Plain, Pool, Signed, Target, counts_successes, pools, swapped
from bot.notation.normalize import whole_number
from bot.text import Reading, Refusal, Text


def last_pool(formula: Formula) -> Pool | None:
    """The pool that the formula ends in, if it does."""
    while isinstance(formula, Operation | Signed):
        formula = formula.right if isinstance(formula, Operation) else formula.inner
    return formula if isinstance(formula, Pool) else None


def _figure(option: str) -> int:
    return whole_number(option.lstrip("t>="))


def target_reading(dice: Formula, figure: int, after: str = "", typed: str = "") -> Reading:
    """Return the reading in which the figure is a target for the dice's total."""
    after = f" {after.strip()}".rstrip()
    return Reading(
        f"{Plain(dice, Target(figure, typed=typed + after))}{after}", label=(with_target(dice, figure), after)
    )


def _offer(sentence: Text, *texts: str) -> Refusal:
    return Refusal(sentence, readings=[Reading(text.strip()) for text in texts])


def with_explosions(formula: Formula, after: str) -> Formula:
    """Join `!` to its comparison: in `4d10!>=9>=8` dice explode from 9, and the second comparison counts."""
    for pool in pools(formula):
        options = list(pool.options)
        if "!" not in options[:-1]:
            continue
        place = options.index("!") + 1
        counts = [option for option in options if option[0] in "t>"]
        if len(counts) < 2 or not options[place].startswith(">="):
            continue
        options[place - 1 : place + 1] = [f"!{_figure(options[place])}"]
        exploding = swapped(formula, pool, with_options(pool, options))
        needed = _figure(counts[-1])
        ends_the_roll = pool is last_pool(formula) and pool.options[-1][0] == ">"
        # A low figure is more likely the successes needed.
        if ends_the_roll and 2 * needed <= pool.sides:
            counting = swapped(formula, pool, with_options(pool, pool.options[:-1]))
            target = with_target(counting, needed)
            raise Refusal(
                Text("dice.explode-or-target", typed=str(pool), target=target, explode=str(exploding)),
                readings=[target_reading(counting, needed, after), Reading(f"{exploding} {after}".strip())],
            )
        formula = exploding
    return formula


def _reaches_threshold(pool: Pool) -> bool:
    return pool.bounded(pool.faces[-1]) >= (pool.threshold or 0)


def _could_be_a_total(pool: Pool) -> bool:
    """Whether `>=` may well mean the total: there is one die, or no die can get there alone."""
    single = len(pool.kept(pool.count)) == 1 and pool.explode_from is None
    return single or not _reaches_threshold(pool)


def count_or_compare(formula: Formula, after: str) -> tuple[Formula, Target | None]:
    """Decide a final `>=`: `10d10>=8` counts dice, and `2d6>=7` and `5+1d20>=15` compare the total."""
    last = last_pool(formula)
    if last is None or not last.options or not last.options[-1].startswith(">="):
        return unambiguous(formula, after), None
    *options, comparison = last.options
    compared = unambiguous(swapped(formula, last, with_options(last, options)), f"{comparison} {after}")
    if pools(compared)[-1].threshold is None:
        counted = settled(formula, after)
        counting = pools(counted)[-1]
        # `1d20>=15` counts its one die, but advantage is only ever a matter of totals.
        alone = counted is counting and _reaches_threshold(counting) and counting.count == last.count
        if alone or (not _could_be_a_total(counting) and counts_successes(counted)):
            return counted, None
    return compared, Target(_figure(comparison))


def unambiguous(formula: Formula, after: str) -> Formula:
    """Apply the pools' options, taking each `>=` to count dice. Refuse one that could mean the total."""
    formula = settled(formula, after)
    for pool in pools(formula):
        if any(option[0] == ">" for option in pool.options) and _could_be_a_total(pool):
            without = [option for option in pool.options if option[0] != ">"]
            counting = swapped(formula, pool, with_options(pool, [*without, f"t{pool.threshold}"]))
            compared = swapped(formula, pool, with_options(pool, without))
            figure = pool.threshold or 0
            sentence = Text("dice.count-or-total", typed=str(pool), dice=pool.dice, figure=figure)
            total = target_reading(compared, figure, after)
            raise Refusal(sentence, readings=[total, Reading(f"{counting} {after}".strip())])
    return formula


def compared(formula: Formula, word: str, figure: int, after: str) -> Target:
    """Return the target of `dc15`, `<=60` and the like, or refuse a comparison that bots disagree on."""
    dice = str(formula)
    if word in ("<", ">"):
        nearer = figure + 1 if word == ">" else figure - 1
        enough = f"{dice}{word}={figure}"
        short = f"{dice}{word}={nearer}"
        typed = f"{dice}{word}{figure}"
        sentence = Text("dice.or-equal", typed=typed, figure=figure, enough=enough, short=short)
        raise _offer(sentence, f"{enough} {after}", f"{short} {after}")
    if word == "=":
        high = f"{dice}>={figure}"
        low = f"{dice}<={figure}"
        raise _offer(Text("dice.high-or-low", high=high, low=low), f"{high} {after}", f"{low} {after}")
    if word == "<=" and _could_count_low(formula, figure):
        total = f"({dice})<={figure}"
        raise _offer(Text("dice.counts-low", typed=f"{dice}<={figure}", total=total), f"{total} {after}")
    return Target(figure, under=word == "<=")


def _could_count_low(formula: Formula, figure: int) -> bool:
    if not isinstance(formula, Pool) or formula.threshold is not None:
        return False
    return len(formula.kept(formula.count)) > 1 and figure < formula.faces[-1]
