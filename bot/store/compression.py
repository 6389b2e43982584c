"""Compresses the journal's JSON. Each value is compressed alone, so erasing a row erases all that it held."""

import zlib
from functools import lru_cache

_RAW_DEFLATE = -zlib.MAX_WBITS
_MEMORY_LEVEL = 6
_LONGEST_PACKED_TIGHTLY = 100_000
"""The usual level takes 50 ms a megabyte, on the event loop, unless the text repeats itself."""
_SHRINKING_OF_COPIES = 5
# A roll is too short to repeat itself, so deflate is first shown the usual ones. Stored rows refer to these bytes,
# which therefore never change, whatever becomes of the messages that they name.
_USUAL = (
    rb'[["character","","",0,[[["wounds"],null,true]],[{"change":"d10.wound","key":""}],null],["fight",'
    rb'{"lines":[[1,{"_":"health.news","event":{"_":"d10.health.takes","who":"","damage":"health":{"_":"look.hurt"}}]],'
    rb'"tone":"poor","details":[[0,{"_":"list.comma"},"gms":["pressed":{"_":"button.","as_gm":true,"private":true}'
    rb'{"lines":[[1,{"_":"soterion.check.fails-by","who":"succeeds-at-by","who":"","tally":{"_":"soterion.check.against",'
    rb'"total":1,"target":1},"skill":[{"_":"soterion.word.Sneak"},""],"margin":1}],[0,["3d8 (1 2 4) + ",'
    rb'{"_":"soterion.check.rerolls","count":1,"faces":"5"}," = ",1]],[0,{"_":"soterion.check.target","sum":'
    rb'[{"_":"soterion.word.average"}," ",15," ",{"_":"soterion.word.difficult"}," ",8," = ",7]}]],"tone":"good"}'
    rb'great_success bad_failure critical_failure "tone":"great"} "tone":"bad"} STA INT PER RES PRE MAN COM '
    rb"Athletics Brawl Blade Firearms Larceny Stealth Survival Investigation Occult Medicine Science Crafts "
    rb'{"lines":[[1,{"_":"dice.rolls","name":"","total":1}],[0,"1d20 (2d6 (3 5) + 3"]]}'
    rb'{"lines":[[1,{"_":"d10.roll.open","who":"","successes":{"_":"count.successes","count":'
    rb'{"lines":[[1,{"_":"d10.working.titled","title":{"_":"d10.outcome.failure","who":"d10.outcome.success","who":"",'
    rb'"working":{"_":"d10.roll.against","successes":{"_":"count.successes","count":2},"dc":2}}],[0,[{"_":'
    rb'"d10.working.titled","title":[{"_":"d10.word.DEX"}," ",3," + ",{"_":"d10.word.STR"}," ",2," = ",{"_":"count.dice",'
    rb'"count":5}],"working":{"_":"d10.working.added","faces":"\u000410 9 8\u0004 7 6 5 4 3 2 1","added":"\u00049\u0004",'
    rb'"count":1}},""]]],"tone":"good"}"},""]]],"tone":"poor"}'
)
_USUAL_BUTTONS = (
    '[{"label":{"_":"button.undo"},"call":["undo reply",{"interaction":%(id)s}],"id":"%(id)s:0"}]'
    '[{"label":{"_":"roll.again"},"call":["again",{"game":"soterion","text":"'
    '[{"label":[{"_":"roll.again"},""],"call":["again",{"game":"d10","text":"","roller":"%(user)s",'
    '"who":{"character":"%(user)s/"},"named":false}],"once":"each","token":"%(id)s:0","id":"%(id)s:0"}]'
)

# Deflate counts back from a dictionary's end, so more can be put in front without changing what older rows mean.
_MORE_USUAL = (
    '[{"label":[{"_":"d10.after.stop-fall"},""],"call":["roll",{"expression":"climb arrest dc'
    '{"character":"%(user)s/"}}],"style":"primary","once":"ever","token":"%(id)s:0","id":"%(id)s:0"},'
    '{"label":[{"_":"d10.after.fall"},""],"call":["maneuver fall",{"who":{"character":"'
    '"style":"danger","once":"ever","token":"%(id)s:1","form":{"title":{"_":"d10.after.falling"},'
    '"fields":[{"argument":"metres","label":{"_":"d10.after.how-far"},"hint":"6"}]},"id":"%(id)s:1"},'
    '{"lines":[[1,["❌ ",{"_":"d10.working.titled","title":{"_":"d10.task.["💥 ",["✅ ",'
    '"title":{"_":"d10.working.again","pool":[{"_":"d10.word.}],"lowest":9},"dc":1}}]],[4,[{"_":"d10.working.titled",'
    '"," − ",1," = ",},""]]],"tone":"bad","rolled_as":["%(user)s/'
)


@lru_cache(maxsize=1)
def _dictionary(interaction: int, user: str) -> bytes:
    """Return deflate's preset dictionary for a row, which holds the ids that its buttons repeat."""
    ids = {"id": f"{interaction:>19}", "user": user}
    return (_MORE_USUAL % ids).encode() + _USUAL + (_USUAL_BUTTONS % ids).encode()


def _level(text: str) -> int:
    """Choose a compression level.

    The quickest misses the long repeats in a row of many copies of one sheet.
    """
    if len(text) <= _LONGEST_PACKED_TIGHTLY:
        return zlib.Z_DEFAULT_COMPRESSION
    sample = text[:_LONGEST_PACKED_TIGHTLY].encode()
    holds_copies = len(zlib.compress(sample)) * _SHRINKING_OF_COPIES < len(sample)
    return zlib.Z_DEFAULT_COMPRESSION if holds_copies else zlib.Z_BEST_SPEED


def packed(text: str | None, interaction: int, user: str) -> bytes | None:
    if text is None:
        return None
    packer = zlib.compressobj(
        _level(text), wbits=_RAW_DEFLATE, memLevel=_MEMORY_LEVEL, zdict=_dictionary(interaction, user)
    )
    return packer.compress(text.encode()) + packer.flush()


def unpacked(stored: bytes | str | None, interaction: int, user: str) -> str | None:
    """Decompress a stored value. One that was stored as text is returned as it is."""
    if not isinstance(stored, bytes):
        return stored
    return zlib.decompressobj(_RAW_DEFLATE, _dictionary(interaction, user)).decompress(stored).decode()
