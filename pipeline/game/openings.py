"""Opening boards: what the prosecution sees of a secret before its first guess.

Marks always show, and so do revealed letters. To the kernels, the opening board is the answer to
one more letter, OPENING, which every word holds and which is guessed first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from pipeline.errors import InputError
from pipeline.game.letters import as_played, is_letter, is_vowel, is_word, normalize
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
    def parse(cls, text: str | None, language: str | None = None) -> "Reveal":
        items = [item.strip() for item in (text or "").replace("+", ",").split(",") if item.strip()]
        letters = [
            as_played(normalize(item, language)) for item in items if item.lower() not in _NAMED
        ]
        for item in letters:
            is_slip = len(item) > 3 and get_close_matches(item, [*_NAMED, "none"], cutoff=0.75)
            if is_slip or not is_word(item) or len(set(item)) < len(item) - 1:
                raise InputError(
                    f"Cannot reveal {item!r}. Give vowels, first, last or letters, joined by "
                    "commas, such as first,r,s. For none, leave --reveal out."
                )
        vowels, first, last = (name in map(str.lower, items) for name in _NAMED)
        return cls(vowels, first, last, "".join(sorted(set("".join(letters)))))

    def __str__(self) -> str:
        return "+".join([*(name for name in _NAMED if getattr(self, name)), *self.letters])

    def given(self, alphabet: str) -> str:
        """The letters that count as guessed, whatever the secret."""
        return "".join(c for c in alphabet if c in self.letters or (self.vowels and is_vowel(c)))

    def openings(self, words: Sequence[str]) -> list[str]:
        symbols = "".join(set("".join(words)))
        letters = "".join(filter(is_letter, symbols))
        hidden = dict.fromkeys(map(ord, set(letters) - set(self.given(letters))), BLANK)
        if not (self.first or self.last):
            return [word.translate(hidden) for word in words]
        marks, boards = "".join(set(symbols) - set(letters)), []
        for word in words:
            ends = word.strip(marks)[0] * self.first + word.strip(marks)[-1] * self.last
            boards.append("".join(c if c in ends else hidden.get(ord(c), c) for c in word))
        return boards
