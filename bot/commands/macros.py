"""Saved rolls and weapons, which stand in for the words that they hold."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot import limits
from bot.commands import access
from bot.commands.context import Context
from bot.commands.games import PLAYS
from bot.commands.telling import headline
from bot.errors import Forbidden, Refusal
from bot.markup import bold, clip
from bot.notation.cursor import Cursor
from bot.notation.d10.vocabulary import VOCABULARY as D10_WORDS
from bot.notation.plain import Plain, written
from bot.notation.rolls import read_outline, read_rolls
from bot.notation.soterion.vocabulary import VOCABULARY as SOTERION_WORDS
from bot.notation.text import fold, name_key, suggestion
from bot.rules.character import Character
from bot.rules.house import GAMES, Game
from bot.store.shapes import Macro

_LISTED = 40


def saved(ctx: Context) -> list[Macro]:
    return ctx.docs.owned(Macro, ctx.user)


def expand(ctx: Context, text: str, who: Character | None = None) -> str:
    """The text with the caller's macros, and then the character's weapons, written out."""
    text = _substitute(text, {macro.name: macro.text for macro in saved(ctx)})
    return _substitute(text, who.weapons) if who else text


def leading_name(ctx: Context, words: str, who: Character) -> tuple[str | None, str]:
    """The macro or weapon that the words start with, and the words after it."""
    return _leading(words, [*(macro.name for macro in saved(ctx)), *who.weapons])


def expand_for_either_game(ctx: Context, text: str) -> str:
    """With the weapons of whomever the caller plays in each game, the usual game's first."""
    games = sorted(GAMES, key=lambda game: game == access.usual_game(ctx))
    played = filter(None, (access.chosen(ctx, ctx.user, game) for game in games))
    return _substitute(
        expand(ctx, text), {name: words for who in played for name, words in who.weapons.items()}
    )


def _substitute(text: str, stand_ins: Mapping[str, str]) -> str:
    folded = fold(text).casefold()
    if not (names := [name for name in stand_ins if name.casefold()[:1] in folded]):
        return text
    outline = read_outline(text)
    pieces: list[tuple[int, str]] = []
    labels = [outline.label]
    for times, piece in outline.pieces:
        name, rest = _leading(piece, names)
        if name is None:
            pieces.append((times, piece))
            continue
        inner = read_outline(stand_ins[name])
        if rest and len(inner.pieces) > 1:
            raise Refusal(f"`{name}` is several rolls, so I can't tell which of them `{rest}` goes with.")
        pieces += [(times * each, _continued(words, rest)) for each, words in inner.pieces]
        labels.insert(-1, inner.label)
    rolls = "; ".join(piece if times == 1 else f"{times}x {piece}" for times, piece in pieces)
    return " # ".join(filter(None, [rolls, ", ".join(filter(None, labels))]))


def _continued(words: str, rest: str) -> str:
    """A saved roll with more words, which work on the whole of it."""
    if not rest:
        return words
    with suppress(Refusal, Forbidden):
        if isinstance(dice := read_rolls(words).each[0], Plain) and rest[0] in "+-*/":
            formula = f"({written(dice.formula)})" if rest[0] in "*/" else written(dice.formula)
            return " ".join(
                filter(None, [formula, rest, "" if dice.target is None else f"tn{dice.target}", dice.label])
            )
    # A comma keeps the +2 of `knife +2` on the roll, and off the end of the knife's `dmg 1d8`.
    return words + (", " if re.search(r"\b(dmg|damage)", words, re.IGNORECASE) else " ") + rest


def _leading(piece: str, names: list[str]) -> tuple[str | None, str]:
    """The longest of the names that the roll starts with, and the words after it."""
    for name in sorted(names, key=len, reverse=True):
        spelled = "[- ]".join(map(re.escape, re.split("[- ]", name)))
        if found := re.match(rf"{spelled}(?![^\W_]|-[^\W0-9])", piece, re.IGNORECASE):
            return name, piece[found.end() :].strip()
    return None, piece


def games_of(ctx: Context, text: str) -> list[Game]:
    """The games in which this is a roll. If it is one in neither, the likelier game's refusal is raised."""
    refusals: dict[Game, Exception] = {}
    for game in GAMES:
        try:
            for each in read_rolls(text).each if game == "d10" else read_outline(text).each:
                if isinstance(each, str):
                    PLAYS[game].check_words(ctx, each)
        except (Refusal, Forbidden) as refusal:
            refusals[game] = refusal
    if len(refusals) == len(GAMES):
        sounds_soterion = re.search(r"\brank", text, re.IGNORECASE)
        raise refusals["soterion" if sounds_soterion else access.usual_game(ctx) or "d10"]
    return [game for game in GAMES if game not in refusals]


def _is_reserved(name: str) -> bool:
    """Whether it would be read as notation if there were no such macro."""
    for vocabulary in (D10_WORDS, SOTERION_WORDS):
        cursor = Cursor.over_words(name, "slash")
        while cursor.phrase(vocabulary) or cursor.take("NUMBER", "DIE", "VERSUS", "WATCHER", "DAMAGE"):  # type: ignore[misc]
            pass
        if not cursor:
            return True
    return not isinstance(read_rolls(name).each[0], str)


def _key(ctx: Context, name: str) -> str:
    return f"{ctx.user}/{name_key(name)}"


def save(ctx: Context, name: str, text: str) -> None:
    name = fold(name)
    if len(name) > limits.NAME_LENGTH or not re.fullmatch(r"[^\W0-9_]([- ]?[^\W_])*", name):
        raise Refusal(
            f"A macro's name starts with a letter, and has up to {limits.NAME_LENGTH} letters, digits and spaces."
        )
    if _is_reserved(name):
        raise Refusal(
            f"`{name}` already means something in a roll. Choose another name, such as `my {name}`."
        )
    if any(_leading(piece, [name])[0] for _, piece in read_outline(text).pieces):
        raise Refusal(f"A macro can't name itself. Write out what `{name}` should roll.")
    text = expand(ctx, text)
    games_of(ctx, expand_for_either_game(ctx, text))
    replaced = ctx.docs.get(Macro, _key(ctx, name))
    if not replaced and len(saved(ctx)) >= limits.MACROS:
        raise Refusal(f"You can keep {limits.MACROS} macros on a server. Make room with `/macro delete`.")
    ctx.docs.put(Macro(_key(ctx, name), ctx.user, name, text))
    headline(ctx, f"Saved {name}")
    ctx.draft.lines += [f"`{text}`", *([f"It was `{replaced.text}`."] if replaced else [])]


def delete(ctx: Context, name: str) -> None:
    if (macro := ctx.docs.get(Macro, _key(ctx, name))) is None:
        near = suggestion(name, (each.name for each in saved(ctx)))
        raise Refusal(f"You have no macro called `{clip(name, 60)}`.{near or ' `/macro list` shows yours.'}")
    ctx.docs.delete(macro)
    headline(ctx, f"Deleted {macro.name}")


def list_all(ctx: Context) -> None:
    macros = saved(ctx)
    headline(ctx, "Your macros" if macros else "You have no macros here")
    if len(macros) > _LISTED:
        ctx.draft.lines.append(", ".join(macro.name for macro in macros))
    else:
        ctx.draft.lines += [f"{bold(macro.name)} `{macro.text}`" for macro in macros]
    ctx.draft.lines.append(
        "Save one with `/macro save`, then type its name in a roll, with more words if you like."
    )
    ctx.draft.result = {"macros": {macro.name: macro.text for macro in macros}}
