"""Finished sentences become phrases that stand as they are, each with the role that its marks showed."""

from bot.store.migrations.format_2.stored import Json

_LINE, _HEADLINE, _LABEL = range(3)
_BOLD = "\x02"
_LATEST_LABEL = 1


def said(lines: list[str]) -> list[tuple[int, str]]:
    return [_line(place, line) for place, line in enumerate(lines)]


def _line(place: int, line: str) -> tuple[int, str]:
    ends, inside = line[:1] + line[-1:], line[1:-1]
    if ends == 2 * _BOLD and _BOLD not in inside:
        return _HEADLINE, inside
    return (_LABEL, inside) if ends == "“”" and place <= _LATEST_LABEL else (_LINE, line)


def record(old: Json | None, pressed: str | None, *, as_gm: bool) -> Json | None:
    if not (old or pressed):
        return None
    old = old or {"lines": []}
    lines = {part: said(old[part]) for part in ("lines", "secret", "details") if part in old}
    return old | lines | {name: value for name, value in (("pressed", pressed), ("as_gm", as_gm)) if value}
