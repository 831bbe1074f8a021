"""The search's working memory, and what it works out about one position without searching."""

from typing import NamedTuple

from pipeline.game.arrays import Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.jit import inline, prefetch
from pipeline.solvers.table import bucket_of

# A *group* is a row of sums over a set of words: their weights and their two hashes. Each word's
# SLOT ends in a 1, so the sum's low half is the size of the set.
WEIGHT, KEY, SLOT = range(3)
SIZE = 2**32 - 1
LACKED = 3  # In a word or a tally: bits for the letters (of the first 64) that some word lacks.
CELL, BOUND, SETTLED, NEXT = range(3, 7)  # In a class on the stack: its loss so far, and a chain.
LETTER, RANK, FIRST = CELL, BOUND, NEXT  # In a move on the stack: its letter and first class.
COLUMNS = 8

WORK, LIMIT, HALTED, WIDTH = range(4)


class Search(NamedTuple):
    """The arrays of one search. Every call passes them all, so they are kept few."""

    cell: Indices  # As in Code.
    held: Indices
    letter: Indices
    family: Indices  # [word]
    word: Ints  # [word]: its group.
    tally: Ints  # [cell]: a group, empty between uses.
    by_letter: Ints  # [letter]: a group and its first class, empty between uses.
    scratch: Indices  # A zero for each family, then room for a list of cells.
    words: Indices  # A stack of sets of words, each with the heaviest first.
    groups: Ints  # A stack of classes and moves. Row 0 is unused, and ends a chain.
    table: Ints
    meter: Ints  # The WORK done, its LIMIT, whether HALTED, and the WIDTH: moves tried at most.


@inline
def stopped(s: Search) -> bool:
    return s.meter[WORK] > s.meter[LIMIT] or s.meter[HALTED] != 0


@inline
def family_bound(s: Search, words: Indices, lives: int) -> int:
    """Families: all but the heaviest `lives` words of each are lost."""
    lost = 0
    for word in words:
        s.scratch[s.family[word]] += 1
        lost += s.word[word, WEIGHT] * (s.scratch[s.family[word]] > lives)
    for word in words:
        s.scratch[s.family[word]] = 0
    return lost


@inline
def _tally_cells(s: Search, words: Indices, cells: Indices) -> int:
    """Sum every class of every letter in one pass. Lists the cells met, and returns how many."""
    met = 0
    for word in words:
        weight, key = s.word[word, WEIGHT], s.word[word, KEY]
        slot, lacked = s.word[word, SLOT], s.word[word, LACKED]
        for cell in s.held[word]:
            cells[met] = cell
            met += s.tally[cell, SLOT] == 0
            s.tally[cell, WEIGHT] += weight
            s.tally[cell, KEY] += key
            s.tally[cell, SLOT] += slot
            s.tally[cell, LACKED] |= lacked
    return met


@inline
def _push_classes(s: Search, cells: Indices, size: int, lives: int, top: int) -> tuple[int, int]:
    """Empty the tally into `by_letter`, chaining each class that is not a sure win to its letter.

    Overwrites `cells` with the letters that split the words. Returns their count and the new top.
    """
    letters = 0
    for cell in cells:
        members, letter = s.tally[cell, SLOT] & SIZE, s.letter[cell]
        if cell != MISS and members < size:
            cells[letters] = letter
            letters += s.by_letter[letter, SLOT] == 0
            s.by_letter[letter, LACKED] |= s.tally[cell, LACKED]
            for column in range(3):
                s.by_letter[letter, column] += s.tally[cell, column]
            if members > lives:
                prefetch(s.table, bucket_of(s.table, s.tally[cell, SLOT], lives))
                for column in range(3):
                    s.groups[top, column] = s.tally[cell, column]
                s.groups[top, CELL], s.groups[top, NEXT] = cell, s.by_letter[letter, FIRST]
                s.by_letter[letter, FIRST] = top
                top += 1
        for column in range(4):
            s.tally[cell, column] = 0
    return letters, top


@inline
def _rank_letters(s: Search, letters: Indices, heaviest: int, first: int) -> int:
    """Sort letters into the RANK column, most weight hit first. Returns where they stop."""
    stop = first
    for letter in letters:
        # Lone letters: of those that one word alone holds, only the heaviest word's can matter.
        if s.by_letter[letter, SLOT] & SIZE > 1 or s.cell[letter, heaviest] != MISS:
            rank, at = s.by_letter[letter, WEIGHT] << 8 | 255 - letter, stop
            while at > first and s.groups[at - 1, RANK] < rank:
                s.groups[at, RANK] = s.groups[at - 1, RANK]
                at -= 1
            s.groups[at, RANK] = rank
            stop += 1
    return stop


@inline
def push_moves(s: Search, words: Indices, lives: int, top: int) -> tuple[int, int]:
    """Push the classes, then the moves worth trying. Returns where the moves start and stop.

    A move's row is the group of the words that its letter hits.
    """
    cells = s.scratch[len(s.word) :]
    met = _tally_cells(s, words, cells)
    letters, first = _push_classes(s, cells[:met], len(words), lives, top)
    stop, earlier = first, 0
    for at in range(first, _rank_letters(s, cells[:letters], words[0], first)):
        letter = 255 - (s.groups[at, RANK] & 255)
        # Dominated letters: skip one if an earlier letter hits every word that it does.
        if earlier & ~s.by_letter[letter, LACKED] == 0:
            for column in range(3):
                s.groups[stop, column] = s.by_letter[letter, column]
            s.groups[stop, LETTER], s.groups[stop, FIRST] = letter, s.by_letter[letter, FIRST]
            stop += 1
            if stop - first == s.meter[WIDTH] or s.by_letter[letter, SLOT] & SIZE == len(words):
                break
        if letter < 64:
            earlier |= 1 << letter
    for letter in cells[:letters]:
        for column in range(COLUMNS):
            s.by_letter[letter, column] = 0
    return first, stop


@inline
def push_class(s: Search, start: int, stop: int, letter: int, cell: int) -> None:
    """Copy the words of one class to just past their set, keeping their order."""
    at, cell_of = stop, s.cell[letter]
    for word in s.words[start:stop]:
        s.words[at] = word
        at += cell_of[word] == cell
