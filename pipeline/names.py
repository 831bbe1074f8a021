"""How a word list is named."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Union

if TYPE_CHECKING:
    import polars as pl

# A stored list's name, a file's path, words, a dict of words to weights, or a frame.
Words = Union[str, Path, Iterable[str], Mapping[str, float], "pl.DataFrame", "pl.LazyFrame"]


class ListName(str):
    """Text that is known to name a list or a file, and so is no word."""
