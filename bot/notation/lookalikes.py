"""Names that differ only by Cyrillic or Greek letters that are drawn like Latin ones."""

from functools import lru_cache

from bot.notation.normalize import name_key

# These two look like one Latin letter when small, and like another as capitals.
_WHEN_SMALL = str.maketrans("\u03bd\u03c5", "vu")
_IN_EITHER_CASE = str.maketrans(
    "\u0430\u0432\u0441\u0501\u0435\u0451\u04bb\u043d\u0456\u0457\u0458\u043a\u04cf\u043c\u043e\u0440\u051b"
    "\u0455\u0442\u0475\u051d\u0445\u0443\u04af"
    "\u03b1\u03b2\u03f2\u03b5\u03b7\u03b9\u03f3\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5\u03b3\u03b6",
    "abcdeëhhiïjklmopqstvwxyy" + "abcehijkmnoptxyyz",
)


@lru_cache(maxsize=4096)
def lookalike_key(name: str) -> str:
    """Return the shape that lookalike names share. Their keys still differ, so both can be typed."""
    return name_key(name.translate(_WHEN_SMALL)).translate(_IN_EITHER_CASE)
