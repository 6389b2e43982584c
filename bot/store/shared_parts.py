"""Splits a large character in two, so that the copies of one sheet store what they have in common once.

The shared part is found by its digest, so it is exactly what each of its characters holds now. The schema's
triggers delete it with the last of them, and its view `whole_documents` joins the two parts again.
"""

from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.model.character import Character
from bot.store.records import ENCODER

_LONGEST_KEPT_WHOLE = 1000
_DIGEST_BYTES = 16
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


class Parts(NamedTuple):
    """A document as JSON objects. A deleted one has no body."""

    body: str | None
    shared: str | None = None
    digest: bytes | None = None


def split(document: object) -> Parts:
    if document is None:
        return Parts(None)
    whole = ENCODER.encode(document)
    if not isinstance(document, Character) or len(whole) <= _LONGEST_KEPT_WHOLE:
        return Parts(whole.decode())
    own = _FIELDS.decode(whole)
    common = {name: own.pop(name) for name in document.shared_fields if name in own}
    if not common:
        return Parts(whole.decode())
    shared = ENCODER.encode(common)
    digest = blake2b(shared, digest_size=_DIGEST_BYTES).digest()
    return Parts(ENCODER.encode(own).decode(), shared.decode(), digest)


def without_common_parts(before: object, after: object) -> tuple[object, object]:
    """Blank the large fields that two versions of a character agree on, so that comparing their JSON is cheap."""
    if not (isinstance(before, Character) and isinstance(after, type(before))):
        return before, after
    blanks = {name: None for name in before.shared_fields if getattr(before, name) == getattr(after, name)}
    return replace(before, **blanks), replace(after, **blanks)
