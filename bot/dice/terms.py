"""Named figures, which let every reply show its working."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.text import Phrase


class Term(Struct, frozen=True):
    label: Phrase
    value: int


Terms = tuple[Term, ...]


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def nonzero(*terms: Term) -> Terms:
    return tuple(term for term in terms if term.value)


def _labelled(label: Phrase, figure: int) -> Phrase:
    return (label, " ", figure) if label else figure


def continued(terms: Iterable[Term]) -> Phrase:
    """Terms that follow something else: ` + DEX 4 − armor 1`."""
    return tuple(
        (" − " if term.value < 0 else " + ", _labelled(term.label, abs(term.value))) for term in terms
    )


def added(terms: Sequence[Term]) -> Phrase:
    if not terms:
        return "0"
    return _labelled(terms[0].label, terms[0].value), continued(terms[1:])


def summed(terms: Sequence[Term]) -> Phrase:
    """The terms and their total, or just the term if there is one."""
    return (added(terms), " = ", total(terms)) if len(terms) > 1 else added(terms)
