"""Opening boards: what the prosecution sees of a secret before its first guess.

Marks always show, and so do revealed letters. To the kernels, the opening board is the answer to
one more letter, OPENING, which every word holds and which is guessed first.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.errors import InputError
from pipeline.game.letters import Spelling, is_letter, is_vowel, is_word, normalize
from pipeline.game.rules import BLANK

OPENING = "\0"
_NAMED = ("vowels", "first", "last")


@dataclass(frozen=True)
class Reveal:
    """The free letters, as `--reveal` names them."""

    vowels: bool = False
    first: bool = False
    last: bool = False
    letters: str = ""

    @classmethod
    def parse(cls, text: str | None, spelling: Spelling | None = None) -> "Reveal":
        """Each item is one of the three names, or one letter. Any other word is refused."""
        items = [item for item in re.split(r"[,+\s]+", text or "") if item]
        named = {item.lower() for item in items}
        letters = set[str]()
        for item in items:
            if item.lower() not in _NAMED:
                _require_one_letter(item)
                letters.update(spelling.played(item) if spelling else normalize(item))
        return cls("vowels" in named, "first" in named, "last" in named, "".join(sorted(letters)))

    def __str__(self) -> str:
        names = [name for name in _NAMED if getattr(self, name)]
        return "+".join([*names, *self.letters])

    def given(self, alphabet: str) -> str:
        """The letters that count as guessed, whatever the secret."""
        return "".join(c for c in alphabet if c in self.letters or (self.vowels and is_vowel(c)))

    def openings(self, words: Sequence[str]) -> list[str]:
        symbols = set("".join(words))
        letters = "".join(filter(is_letter, symbols))
        hidden = set(letters) - set(self.given(letters))
        if not (self.first or self.last):
            blanks = dict.fromkeys(map(ord, hidden), BLANK)
            return [word.translate(blanks) for word in words]
        marks = "".join(symbols - set(letters))
        return [self._opening(word, hidden, marks) for word in words]

    def _opening(self, word: str, hidden: set[str], marks: str) -> str:
        bare = word.strip(marks)
        first = bare[0] if self.first else ""
        last = bare[-1] if self.last else ""
        return "".join(BLANK if c in hidden and c not in (first, last) else c for c in word)


def _require_one_letter(item: str) -> None:
    if len(normalize(item)) == 1 and is_word(item):
        return
    as_letters = f" For those letters, write {','.join(item)}." if is_word(item) else ""
    raise InputError(
        f"Cannot reveal {item!r}. Give vowels, first, last or single letters, joined by commas, "
        f"such as first,last or r,s,t. For none, leave --reveal out.{as_letters}"
    )
