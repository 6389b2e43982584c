"""The journal's JSON, deflated. Each value stands alone, so erasing a row erases all that it held."""

import zlib

_RAW_DEFLATE = -zlib.MAX_WBITS
_MEMORY_LEVEL = 6
# A roll is too short to repeat itself, so deflate is shown a usual one first. This is part of the stored format.
_USUAL = (
    b'[["character","","",0,[[["wounds"],null,true]],[{"change":"","key":""}],null],["fight",'
    b'[{"label":{"_":"button.undo"},"call":["undo reply",{"interaction":}],"private":true,"fight":'
    b'"as_gm":true,"details":[[0,"gms":["pressed":{"_":"health.news","event":"health":{"_":"list.comma"},'
)


def _dictionary(interaction: int, user: str) -> bytes:
    """A row's buttons repeat its ids."""
    return _USUAL + f"{user}{interaction:>20}".encode()


def packed(text: str | None, interaction: int, user: str) -> bytes | None:
    if text is None:
        return None
    packer = zlib.compressobj(
        wbits=_RAW_DEFLATE, memLevel=_MEMORY_LEVEL, zdict=_dictionary(interaction, user)
    )
    return packer.compress(text.encode()) + packer.flush()


def unpacked(stored: bytes | str | None, interaction: int, user: str) -> str | None:
    """Text is as it stands."""
    if not isinstance(stored, bytes):
        return stored
    return zlib.decompressobj(_RAW_DEFLATE, _dictionary(interaction, user)).decompress(stored).decode()
