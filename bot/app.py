"""The list of games and features. Every action that their packages declare is a command of the bot."""

import importlib
import pkgutil
from functools import cache, partial

from bot.engine.actions import Action, Actions
from bot.engine.context import App
from bot.engine.replies import message_commands  # noqa: F401 - it declares actions
from bot.features.fights import tracker, turn_card
from bot.features.party import roster as party
from bot.features.requests import board
from bot.features.rolls import costs
from bot.features.sheets import fill_in
from bot.features.uses import validation
from bot.games.d10.game import D10
from bot.games.soterion.game import SOTERION
from bot.sheet_text.uses import check_use, unknown_costs

GAMES = (D10, SOTERION)
FEATURES = (
    "rolls",
    "sheets",
    "bestiary",
    "macros",
    "fights",
    "effects",
    "uses",
    "panel",
    "health",
    "party",
    "requests",
    "gm",
    "history",
    "privacy",
    "help",
)


def _commands(package: str) -> list[type[Action]]:
    """Import every module of a package, which declares its actions, and return those that can be typed."""
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)
    declared = (action for action in Action.declared if action.__module__.startswith(f"{package}."))
    return sorted((action for action in declared if action.listed), key=lambda action: action.__module__)


@cache
def _assemble() -> App:
    domains = {feature: _commands(f"bot.features.{feature}") for feature in FEATURES}
    domains |= {game.name: _commands(f"bot.games.{game.name}") for game in GAMES}
    for game in GAMES:
        check_use.register(game.character, partial(validation.check, game))
        unknown_costs.register(game.character, partial(costs.unpayable, game))
    return App(
        games={game.name: game for game in GAMES},
        default_game=D10.name,
        domains=domains,
        actions=Actions({action.command: action for action in Action.declared}),
        boards=(tracker.stale, board.stale, party.stale),
        fresh_card=turn_card.fresh_card,
        ask_for_ratings=fill_in.ask_for,
        assemble=_assemble,
    )


APP = _assemble()
