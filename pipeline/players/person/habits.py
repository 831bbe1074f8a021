"""The model of people, and its constants.

At each turn a player either recalls an entry or tries a letter. The more of the board shows, the
likelier they are to search their memory. Each entry that fits then comes to mind in proportion to
its weight, unless they draw a blank, and they guess one of its letters. Otherwise they try a
letter, and prefer the common ones.

tests/benchmarks/people.py fits the constants. CLOSED is fitted to Experiment 2 of Matan Mazor, Chaz
Firestone and Ian Phillips, "Pretending not to know" (MIT licence). OPEN is fitted to games that
Roger Cronin published at github.com/RogerCronin/hangman-analysis.
"""

from math import log
from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats

WELL_KNOWN = 10**-4.5  # A word is no easier to recall for being used more often than this.
RAREST = 1e-9
_SMALLEST, _LARGEST = 50, 1261  # The sizes of the study's categories.
_MIDDLING = 100  # CLOSED is for a category of this size.


class Habits(NamedTuple):
    search: float  # The log odds of searching one's memory, at the least.
    shown: float  # Those odds rise by this much times the share of the letters that show.
    blank: float  # The log weight of drawing a blank, where a well-known entry weighs 1.
    usual: float  # A letter is tried in proportion to this power of its frequency.
    vowel: float  # A vowel has this much more log weight while none shows.
    leftmost: float  # The chance of filling a recalled entry's first blank, and not a random one.
    at_once: bool = True  # Whether they may search before any letter shows.

    def in_category(self, members: int) -> "Habits":
        """A member is harder to recall in a larger category. This rule is set, and not fitted."""
        size = log(min(max(members, _SMALLEST), _LARGEST) / _MIDDLING)
        return self._replace(search=self.search - size / 3, blank=self.blank + size)


OPEN = Habits(
    search=-3.94, shown=6.6, blank=-5.55, usual=1.85, vowel=0.0, leftmost=0.59, at_once=False
)
CLOSED = Habits(search=-1.34, shown=4.69, blank=-4.95, usual=1.0, vowel=1.64, leftmost=0.59)


def recall_weight(frequency: Floats) -> Floats:
    """The square root of an entry's frequency in the language, and 1 if it is well known."""
    return np.sqrt(np.clip(frequency, RAREST, WELL_KNOWN) / WELL_KNOWN)
