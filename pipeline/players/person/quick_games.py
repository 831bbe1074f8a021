"""Whole games of the model, played quickly. `player.chances` is the same model on one board.

To try letters one at a time by their weights is to try them in an order that was drawn at the
start. So a game's dice are one order for the turns before a vowel shows, another for the turns
after, and two rolls for each search of memory: when it comes, and what it finds.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.game.arrays import Bools, Bytes, Floats, Ints
from pipeline.game.partition import mixed
from pipeline.jit import hot_kernel, inline, inline_allocating, kernel
from pipeline.players.person.habits import Habits
from pipeline.players.person.knowledge import NO_LETTER, Letters, Pool, RowSets

Blocks = NDArray[np.uint32]  # Unsigned, which spares the kernels a check at each look-up.

_NOTHING = -1
_DE_BRUIJN = 0x03F79D71B4CB0A89  # Its product with a single bit has six top bits of its own.
_BIT_NUMBER = np.argsort([(_DE_BRUIJN << bit) % 2**64 >> 58 for bit in range(64)])


class Rolls(NamedTuple):
    order: Bytes  # [game, whether a vowel shows, place in the order]
    recall: Floats  # [game, search, when it comes or what it finds], from 0 to 1.


class Puzzle(NamedTuple):
    """What the referee works out once for all the games on one secret, and working space."""

    spelling: Bytes  # [place]
    weight: float  # Its weight in memory if the pool lacks it and the player knows it, or else 0.
    opens: Bools  # [letter]: whether it is open at the start.
    places: Ints  # [letter]: how many it fills.
    searching: Floats  # [blanks left]: the chance that the player searches their memory.
    agreeing: RowSets  # [letter]: the rows that hold it just where the secret does.
    fits_at_first: RowSets
    fits: RowSets  # The rows that fit the board, as of the last search,
    live: Blocks  # and the blocks that have any of them.
    is_open: Bools  # [letter]
    asked: Bytes  # [turn]


@inline_allocating
def _prepare(pool: Pool, habits: Habits, spelling: Bytes, weight: float, opens: Bools) -> Puzzle:
    letters, blocks = pool.having.shape[1:]
    places = np.zeros(letters, np.int64)
    agreeing = np.full((letters, blocks), ~np.uint64(0))
    fits = np.zeros(blocks, np.uint64)
    size = 0
    for place, symbol in enumerate(spelling):
        if symbol == NO_LETTER:
            continue
        size += 1
        places[symbol] += 1
        for block in range(blocks):
            fits[block] |= pool.covering[place, block]
        for letter in range(letters):
            for block in range(blocks):
                differing = pool.having[place, letter, block]
                if letter == symbol:
                    differing ^= pool.covering[place, block]
                agreeing[letter, block] &= ~differing
    for letter in range(letters):
        if not opens[letter]:
            for block in range(blocks):
                fits[block] &= agreeing[letter, block]
    searching = np.empty(size + 1)
    for blanks in range(size + 1):
        searching[blanks] = 1 / (1 + exp(-habits.search - habits.shown * (1 - blanks / size)))
    if not habits.at_once:
        searching[size] = 0
    asked = np.empty(letters, np.uint8)
    live = np.empty(blocks, np.uint32)
    return Puzzle(
        spelling,
        weight,
        opens,
        places,
        searching,
        agreeing,
        fits,
        fits.copy(),
        live,
        opens.copy(),
        asked,
    )


@inline
def _narrow(puzzle: Puzzle, live: Blocks, first: int, turn: int) -> int:
    """Keep the rows that agree about the latest guesses. Returns how many blocks stay live."""
    fits = puzzle.fits
    for letter in puzzle.asked[first:turn]:
        if first == 0:  # Every block is live, and a plain loop is the quickest.
            for block in range(len(fits)):
                fits[block] &= puzzle.agreeing[letter, block]
        else:
            for block in live:
                fits[block] &= puzzle.agreeing[letter, block]
    kept = 0
    for block in live:
        live[kept] = block
        kept += fits[block] != 0
    return kept


@inline
def _add_weights(pool: Pool, fits: RowSets, live: Blocks, limit: float) -> tuple[float, int]:
    """Add up the rows that fit, but stop before the one that would pass `limit`, and name it."""
    total = 0.0
    for block in live:
        bits = fits[block]
        while bits:
            lowest = bits & (~bits + np.uint64(1))
            row = 64 * block + _BIT_NUMBER[lowest * np.uint64(_DE_BRUIJN) >> np.uint64(58)]
            if total + pool.weight[row] > limit:
                return total, row
            total += pool.weight[row]
            bits ^= lowest
    return total, _NOTHING


@inline
def _fill_blank(spelling: Bytes, is_open: Bools, leftmost: float, roll: float) -> int:
    """The letter that a recalled entry has in the first blank, or in a random one."""
    skipped = 0
    if roll >= leftmost:
        blanks = 0
        for symbol in spelling:
            blanks += symbol != NO_LETTER and is_open[symbol]
        skipped = int((roll - leftmost) / (1 - leftmost) * blanks)
    for symbol in spelling:
        if symbol != NO_LETTER and is_open[symbol]:
            if skipped == 0:
                return int(symbol)
            skipped -= 1
    return _NOTHING


@inline
def _recall(
    pool: Pool, habits: Habits, puzzle: Puzzle, live: Blocks, blank: float, roll: float
) -> int:
    """A letter of the entry that comes to mind. What is left of the roll makes each next choice."""
    others = _add_weights(pool, puzzle.fits, live, np.inf)[0]
    mark = roll * (puzzle.weight + others + blank)
    if mark < puzzle.weight:
        return _fill_blank(puzzle.spelling, puzzle.is_open, habits.leftmost, mark / puzzle.weight)
    mark -= puzzle.weight
    if mark >= others:
        return _NOTHING
    before, row = _add_weights(pool, puzzle.fits, live, mark)
    rest = (mark - before) / pool.weight[row]
    return _fill_blank(pool.spelling[row], puzzle.is_open, habits.leftmost, rest)


@hot_kernel
def _play(
    pool: Pool, habits: Habits, vowel: Bools, puzzle: Puzzle, rolls: Rolls, misses: Bytes
) -> None:
    """Fill in the misses of each game."""
    is_open, fits = puzzle.is_open, puzzle.fits
    blank = exp(habits.blank)
    blanks_at_first = 0
    vowel_at_first = 0
    for letter in range(len(vowel)):
        if puzzle.opens[letter]:
            blanks_at_first += puzzle.places[letter]
        elif vowel[letter] and puzzle.places[letter]:
            vowel_at_first = 1
    for game in range(len(misses)):
        for letter in range(len(vowel)):
            is_open[letter] = puzzle.opens[letter]
        for block in range(len(fits)):
            fits[block] = puzzle.fits_at_first[block]
            puzzle.live[block] = block
        live = puzzle.live
        blanks = blanks_at_first
        vowel_shows = vowel_at_first
        turn = narrowed = tried = missed = searches = 0
        roll = rolls.recall[game, 0, 0]
        unsearched = 1.0  # The chance of coming this far since the last search without another.
        while blanks:
            letter = _NOTHING
            unsearched *= 1 - puzzle.searching[blanks]
            if roll > unsearched:
                live = live[: _narrow(puzzle, live, narrowed, turn)]
                narrowed = turn
                letter = _recall(pool, habits, puzzle, live, blank, rolls.recall[game, searches, 1])
                searches += 1
                roll = rolls.recall[game, searches, 0]
                unsearched = 1.0
            while letter == _NOTHING or not is_open[letter]:
                letter = int(rolls.order[game, vowel_shows, tried])
                tried += 1
            is_open[letter] = False
            puzzle.asked[turn] = letter
            turn += 1
            blanks -= puzzle.places[letter]
            missed += puzzle.places[letter] == 0
            if not vowel_shows and vowel[letter] and puzzle.places[letter]:
                vowel_shows = 1
                tried = 0
        misses[game] = missed


@kernel
def play_with_rolls(
    pool: Pool,
    habits: Habits,
    letters: Letters,
    spelling: Bytes,
    weight: float,
    opens: Bools,
    rolls: Rolls,
) -> Bytes:
    """[game]: the misses on one secret."""
    misses = np.empty(len(rolls.recall), np.uint8)
    puzzle = _prepare(pool, habits, spelling, weight, opens)
    _play(pool, habits, letters.vowel, puzzle, rolls, misses)
    return misses


@inline
def _uniform(key: int, step: int) -> float:
    return ((mixed(key, step) & (2**52 - 1)) + 0.5) / 2**52


@kernel
def roll_for(letters: Letters, seeds: Ints, secret: int) -> Rolls:
    """One game's dice for each seed, independent of those for any other secret."""
    count = len(letters.vowel)
    order = np.empty((len(seeds), 2, count), np.uint8)
    recall = np.empty((len(seeds), count + 1, 2))
    waits = np.empty(count)
    for game, seed in enumerate(seeds):
        key = mixed(mixed(seed, 0), secret)
        for search in range(count + 1):
            recall[game, search, 0] = _uniform(key, 2 * (count + search))
            recall[game, search, 1] = _uniform(key, 2 * (count + search) + 1)
        for phase in range(2):
            for letter in range(count):
                wait = -log(_uniform(key, phase * count + letter)) / letters.weight[phase, letter]
                waits[letter] = wait
            for letter in range(count):  # Its place is the number of letters that wait less.
                sooner = 0
                for other in range(count):
                    is_tie = (waits[other] == waits[letter]) & (other < letter)
                    sooner += (waits[other] < waits[letter]) | is_tie
                order[game, phase, sooner] = letter
    return Rolls(order, recall)
