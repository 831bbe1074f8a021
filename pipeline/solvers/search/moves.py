"""What the search works out about one position without searching."""

from typing import Any

from pipeline.game.arrays import Indices
from pipeline.game.encoding import MISS
from pipeline.jit import inline, prefetch
from pipeline.solvers.search.memory import MASKED_LETTERS, Frame, Memory, size_of
from pipeline.solvers.search.table import bucket_of


@inline
def family_bound(m: Memory, words: Indices, lives: int) -> int:
    """Families: all but the heaviest `lives` words of each are lost."""
    lost = 0
    for word in words:
        m.by_family[m.family[word]] += 1
        lost += m.word[word].weight * (m.by_family[m.family[word]] > lives)
    for word in words:
        m.by_family[m.family[word]] = 0
    return lost


@inline
def _set_sums(record: Any, group: Any) -> None:
    record.weight, record.key, record.slot = group.weight, group.key, group.slot


@inline
def _add(record: Any, other: Any) -> None:
    record.weight += other.weight
    record.key += other.key
    record.slot += other.slot
    record.lacked |= other.lacked


@inline
def _clear(record: Any) -> None:
    record.weight = record.key = record.slot = record.lacked = 0


@inline
def _tally_cells(m: Memory, words: Indices) -> int:
    """Sum every class of every letter in one pass. Lists the cells met, and returns how many."""
    met = 0
    for word in words:
        for cell in m.held[word]:
            m.met[met] = cell
            met += m.by_cell[cell].slot == 0
            _add(m.by_cell[cell], m.word[word])
    return met


@inline
def _push_classes(m: Memory, cells: int, size: int, lives: int, top: int) -> tuple[int, int]:
    """Empty `by_cell` into `by_letter`, chaining each class that is not a sure win to its letter.

    Lists the letters that split the words in `met`. Returns their count and the new top.
    """
    letters = 0
    for cell in m.met[:cells]:
        tally, total = m.by_cell[cell], m.by_letter[m.letter[cell]]
        if cell != MISS and size_of(tally) < size:
            m.met[letters] = m.letter[cell]
            letters += total.slot == 0
            _add(total, tally)
            if size_of(tally) > lives:
                prefetch(m.table, bucket_of(m.table, tally.slot, lives))
                _set_sums(m.classes[top], tally)
                m.classes[top].cell, m.classes[top].next = cell, total.first_class
                total.first_class, top = top, top + 1
        _clear(tally)
    return letters, top


@inline
def _rank_letters(m: Memory, letters: Indices, heaviest: int, first: int) -> int:
    """Sort letters onto the stack of moves, most weight hit first. Returns where they stop."""
    stop = first
    for letter in letters:
        # Lone letters: of those that one word alone holds, only the heaviest word's can matter.
        if size_of(m.by_letter[letter]) > 1 or m.cell[letter, heaviest] != MISS:
            rank, at = m.by_letter[letter].weight << 8 | 255 - letter, stop
            while at > first and m.moves[at - 1].rank < rank:
                m.moves[at].rank = m.moves[at - 1].rank
                at -= 1
            m.moves[at].rank = rank
            stop += 1
    return stop


@inline
def push_moves(m: Memory, frame: Frame, size: int, lives: int) -> Frame:
    """Push the moves worth trying, and their classes. Returns the frame of any child."""
    words = m.words[frame.start : frame.start + size]
    letters, classes = _push_classes(m, _tally_cells(m, words), size, lives, frame.classes)
    stop, earlier = frame.moves, 0
    for at in range(frame.moves, _rank_letters(m, m.met[:letters], words[0], frame.moves)):
        letter = 255 - (m.moves[at].rank & 255)
        total = m.by_letter[letter]
        # Dominated letters: skip one if an earlier letter hits every word that it does.
        if earlier & ~total.lacked == 0:
            _set_sums(m.moves[stop], total)
            m.moves[stop].letter, m.moves[stop].first_class = letter, total.first_class
            stop += 1
            if stop - frame.moves == m.width or size_of(total) == size:
                break
        if letter < MASKED_LETTERS:
            earlier |= 1 << letter
    for letter in m.met[:letters]:
        _clear(m.by_letter[letter])
        m.by_letter[letter].first_class = 0
    return Frame(frame.start + size, classes, stop)


@inline
def push_words(m: Memory, start: int, stop: int, letter: int, cell: int) -> None:
    """Copy the words of one class to just past their set, keeping their order."""
    at, cell_of = stop, m.cell[letter]
    for word in m.words[start:stop]:
        m.words[at] = word
        at += cell_of[word] == cell
