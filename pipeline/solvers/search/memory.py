"""The search's working memory: arrays of records, whose fields kernels read by name."""

from typing import Any, NamedTuple

import numpy as np

from pipeline.game.arrays import Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.hashing import scramble
from pipeline.game.lexicon import Lexicon
from pipeline.jit import inline
from pipeline.solvers.search.table import new_table

Records = Any
SIZE = 2**32 - 1  # Each word's `slot` ends in a 1, so the low half of their sum counts them.
MASKED_LETTERS = 64


class Group(NamedTuple):
    """Sums over a set of words: their weights, and the table's two hashes."""

    weight: int
    key: int
    slot: int


def _record(*fields: str) -> np.dtype[Any]:
    return np.dtype([(name, np.int64) for name in Group._fields + fields], align=True)


_TALLY = _record("lacked")  # Bits for the letters, of the first 64, that some word lacks.
_LETTER = _record("first_class", "lacked")  # numba warns if one record starts with another.
_CLASS = _record("cell", "bound", "settled", "next")  # Its loss so far, and the next of its chain.
_MOVE = _record("letter", "first_class", "rank")  # The group is the words that the letter hits.


class Memory(NamedTuple):
    cell: Indices  # These three are the Encoding's.
    held: Indices
    letter: Indices
    family: Indices  # [word]
    word: Records  # [word]: its own tally.
    by_cell: Records  # These three are zero between uses.
    by_letter: Records
    by_family: Indices
    met: Indices  # A list of cells, and then of letters.
    words: Indices  # A stack of sets of words, each with the heaviest first.
    classes: Records  # A stack. Row 0 is unused, and ends a chain.
    moves: Records  # A stack.
    table: Ints
    meter: Ints  # The budget's.
    width: int  # The most moves to try at a position.


class Frame(NamedTuple):
    """Where a position's words start, and the first free rows of the other stacks."""

    start: int
    classes: int
    moves: int


def new_memory(lexicon: Lexicon, tickets: Ints, meter: Ints, width: int, positions: int) -> Memory:
    encoding, count, letters = lexicon.encoding, len(lexicon), len(lexicon.alphabet)
    word = np.zeros(count, _TALLY)
    word["weight"], word["key"] = tickets, encoding.key
    word["slot"] = scramble(np.arange(count) + 2**40) & ~SIZE | 1
    for letter in range(min(letters, MASKED_LETTERS)):
        word["lacked"] |= (encoding.cell[letter] == MISS).astype(np.int64) << letter
    # Going one deeper uses up a letter, or a life of a set that has more words than lives.
    cells, depth = len(encoding.letter), min(2 * letters, count) + 2
    return Memory(
        encoding.cell,
        encoding.held,
        encoding.letter,
        lexicon.families,
        word,
        by_cell=np.zeros(cells, _TALLY),
        by_letter=np.zeros(letters, _LETTER),
        by_family=np.zeros(count, np.int32),
        met=np.zeros(cells + 1, np.int32),
        words=np.zeros(count * (letters + 2), np.int32),
        classes=np.zeros(cells * depth, _CLASS),
        moves=np.zeros(letters * depth, _MOVE),
        table=new_table(positions),
        meter=meter,
        width=width,
    )


@inline
def size_of(group: Any) -> int:
    return group.slot & SIZE
