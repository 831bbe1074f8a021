"""The search's working memory: arrays of records, whose fields kernels read by name."""

from typing import Any, NamedTuple

import numpy as np

from pipeline.game.arrays import Ints
from pipeline.game.encoding import MISS
from pipeline.game.hashing import scramble
from pipeline.game.lexicon import Lexicon
from pipeline.jit import inline
from pipeline.solvers.search.table import aligned_zeros, new_table

Records = Any
Places = Any  # Unsigned indices, which numba need not test for a negative one.
SIZE = 2**32 - 1  # Each word's `slot` ends in a 1, so the low half of their sum counts them.
MASKED_LETTERS = 64
# How a position is reached. AGAIN is the same words with one life less.
AFRESH, AFTER_MISS, AGAIN = map(np.int64, range(3))


class Group(NamedTuple):
    """Sums over a set of words: their weights, and the table's two hashes."""

    weight: int
    key: int
    slot: int


class Frame(NamedTuple):
    """Where a position is in the stacks, and how it was reached."""

    depth: int
    start: int  # Of its words.
    classes: int  # The first row that it may push.
    way: Any  # A numpy number, since a literal would compile the search twice.


def _record(*fields: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in Group._fields + fields], align=True)


# Both start with the four fields that `merge_fields` takes.
_TALLY = _record("lacked")  # Bits for the letters, of the first 64, that some word lacks.
_MOVE = _record("hits_lack", "first_class")  # The tally of the words that a letter hits.
_CLASS = _record("cell", "bound", "settled", "next")  # Its loss so far, and the next of its chain.


class Memory(NamedTuple):
    cell: Places  # These three are the Encoding's.
    held: Places
    letter: Places
    family: Places  # [word]
    word: Records  # [word]: its own tally.
    by_cell: Records  # Zero between uses.
    by_family: Ints
    met: Places  # A list of cells.
    words: Places  # A stack of sets of words, each with the heaviest first.
    classes: Records  # A stack. Row 0 is unused, and ends a chain.
    moves: Records  # [depth, letter]: empty if the letter does not split the words.
    caps: Ints  # [depth, lives, letter]: the most weight that its hit classes can yield.
    untried: Ints  # [depth, lives, letter]: its cap and then the letter, or 0 once it is tried.
    table: Ints
    meter: Ints  # The budget's.
    width: int  # The most moves to try at a position.


def new_memory(lexicon: Lexicon, tickets: Ints, meter: Ints, width: int, positions: int) -> Memory:
    encoding = lexicon.encoding
    count = len(lexicon)
    letters = len(lexicon.alphabet)
    cells = len(encoding.letter)
    depth = min(letters, count) + 2  # A move uses up a letter and a word.
    word = aligned_zeros(count, _TALLY)
    word["weight"] = tickets
    word["key"] = encoding.key
    word["slot"] = scramble(np.arange(count) + 2**40) & ~SIZE | 1
    for letter in range(min(letters, MASKED_LETTERS)):
        word["lacked"] |= (encoding.cell[letter] == MISS).astype(np.int64) << letter
    return Memory(
        cell=encoding.cell.view(np.uint32),
        held=encoding.held.view(np.uint32),
        letter=encoding.letter.view(np.uint32),
        family=lexicon.families.view(np.uint32),
        word=word,
        by_cell=aligned_zeros(cells, _TALLY),
        by_family=np.zeros(count, np.int64),
        met=np.zeros(cells + 1, np.uint32),
        words=np.zeros(count * depth + 1, np.uint32),
        classes=np.zeros(cells * depth, _CLASS),
        moves=np.zeros((depth, letters), _MOVE),
        caps=np.zeros((depth, depth, letters), np.int64),
        untried=np.zeros((depth, depth, letters), np.int64),
        table=new_table(positions),
        meter=meter,
        width=width,
    )


@inline
def size_of(group: Any) -> int:
    return group.slot & SIZE
