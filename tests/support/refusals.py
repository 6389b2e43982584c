"""What a rule refuses, as a value that a table can hold."""

from bot.model.character import MissingRatings
from bot.text import Refusal


def refusal(rule, *arguments, **keywords):
    """Call a rule. Gives the last word of its refusal's key, the ratings that it asks for, or None."""
    try:
        rule(*arguments, **keywords)
    except MissingRatings as missing:
        return list(missing.names)
    except Refusal as refused:
        return refused.sentences[-1].key.rpartition(".")[2]
    return None
