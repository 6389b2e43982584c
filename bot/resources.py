"""Finds and loads grammar/ and seeds/."""

from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

# A wheel holds the data folders inside the package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "seeds").is_dir() else _PACKAGE.parent
GRAMMAR = _ROOT / "grammar"
SEEDS = _ROOT / "seeds"


def load_seed(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode((SEEDS / f"{name}.toml").read_bytes(), type=shape)
