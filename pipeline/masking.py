"""Slurs and obscenities, kept off screens and pages. data/README.md credits the words."""

import gzip
import json
import re
from functools import cache

from pipeline.assets import asset
from pipeline.game.letters import as_played, normalize, without_accents

_WORD = re.compile(r"\w+")


@cache
def _offensive(language: str | None) -> frozenset[str]:
    lists = json.loads(gzip.decompress(asset("data", "offensive.json.gz").read_bytes()))
    chosen = lists.values() if language is None else [lists.get(language, lists["en"])]
    words = normalize(" ".join(word for words in chosen for word in words)).split()
    words += map(as_played, list(words))
    return frozenset(words) | frozenset(map(without_accents, words))


class Mask:
    """For one language, or for all of them if it is None."""

    def __init__(self, language: str | None) -> None:
        self._words = _offensive(language)

    def __call__(self, text: str) -> str:
        """The text with stars inside each offensive word."""
        return _WORD.sub(lambda found: self._starred(found[0]), text)

    def is_clean(self, text: str) -> bool:
        return self(text) == text

    def _starred(self, word: str) -> str:
        if word.lower() not in self._words:
            return word
        return word[0] + "*" * max(len(word) - 2, 1) + word[2:][-1:]
