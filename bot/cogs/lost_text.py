"""Discord drops text with no option's name when a command has several options, and needs none of them.

The bot can't tell whether any was typed, so a reply that may be the result of that says how to go on.
"""

from collections.abc import Collection

from msgspec.structs import replace

from bot.engine.actions import Action
from bot.engine.replies.messages import Reply
from bot.text import Text, dotted, word


def explain(reply: Reply, action: type[Action], given: Collection[str]) -> None:
    """Add advice on naming the option to the reply's box, or else to its small print."""
    if not action.options() or action.takes_unnamed_text():
        return
    first = action.options()[0]
    message = reply.message
    box = reply.opens.box if reply.opens else None
    if reply.opens and box and box.inputs[0].name == first.argument:
        advice = word(Text("discord.lost-text.box", option=first.title), message.language)
        inputs = (replace(box.inputs[0], description=advice), *box.inputs[1:])
        reply.opens = replace(reply.opens, box=replace(box, inputs=inputs))
    # A board is for everyone, and stays. Leaving out `who:` is usual, and a result names whoever acted.
    elif not (given or message.board) and not (reply.ok and first.name == "who"):
        advice = word(Text("discord.lost-text", option=first.title), message.language)
        message.small_print = word(dotted(filter(None, [advice, message.small_print])), message.language)
