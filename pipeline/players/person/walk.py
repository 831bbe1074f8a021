"""The model's games: on one board, and on every secret that opens alike."""

import numpy as np

from pipeline.game.arrays import Bytes, Indices, Ints
from pipeline.game.encoding import Encoding
from pipeline.game.partition import Branch, Scratch, mixed, push_classes
from pipeline.jit import hot_kernel, inline, kernel
from pipeline.players.person.mind import HIDDEN, MARK, Mind, Turn, narrow, weigh

_UNDRAWN = -1


@hot_kernel
def settle(mind: Mind, turn: Turn, size: int) -> int:
    """Keep the rows of the first pool that fit the board. Returns how many there are."""
    for letter in range(len(turn.is_open)):
        if not turn.is_open[letter]:
            kept = narrow(mind, turn, 0, size, letter) - size
            for i in range(kept):
                turn.row[i], turn.group[i] = turn.row[size + i], turn.group[size + i]
            size = kept
    return size


@inline
def _draw(turn: Turn, bits: int) -> int:
    mark, drawn = (bits & (2**53 - 1)) / 2**53, 0
    for letter in range(len(turn.chance)):
        if turn.is_open[letter] and mark >= 0:
            mark, drawn = mark - turn.chance[letter], letter
    return drawn


@kernel
def walk(
    mind: Mind,
    turn: Turn,
    size: int,
    encoding: Encoding,
    scratch: Scratch,
    spelling: Bytes,
    words: Indices,
    seeds: Ints,
    misses: Bytes,
) -> None:
    """Play one game for each seed on each of `words`, and fill in their `misses`.

    Games stay together until they draw different letters. The walk is depth first, so the pools
    and letters of earlier turns are a branch's own past.
    """
    letters, games, drawn = len(turn.chance), np.arange(len(seeds)), np.empty(len(seeds), np.int64)
    asked, pools, depth = [0] * letters, [size] * (letters + 3), 0
    pools[0], classes = 0, [Branch(0, len(words), 0, 0, 0)]
    stack = [(classes[0], 0, len(games), _UNDRAWN)]  # With its games, and their letter.
    while stack:
        at, first, last, letter = stack.pop()
        for undone in range(at.turn, depth):
            turn.is_open[asked[undone]] = True
        depth = at.turn
        if letter != _UNDRAWN:
            asked[depth], turn.is_open[letter], depth = letter, False, depth + 1
            classes.clear()
            push_classes(encoding, scratch, words, at, letter, classes)
            for branch in classes:
                stack.append((branch, first, last, _UNDRAWN))
        elif not _show(turn, spelling[words[at.start]]):
            for game in games[first:last]:
                misses[game, words[at.start]] = at.misses
        else:
            if depth:
                pools[depth + 1] = narrow(
                    mind, turn, pools[depth - 1], pools[depth], asked[depth - 1]
                )
            weigh(mind, turn, pools[depth], pools[depth + 1])
            for game in games[first:last]:
                drawn[game] = _draw(turn, mixed(at.path, seeds[game]))
            while first < last:
                stop = _gather(games, drawn, first, last)
                stack.append((at, first, stop, drawn[games[first]]))
                first = stop


@inline
def _show(turn: Turn, spelling: Bytes) -> bool:
    """Show the guessed letters of one secret. Returns whether a blank is left."""
    letters, unfinished = len(turn.is_open), False
    for place, symbol in enumerate(spelling):
        blank = symbol < letters and turn.is_open[symbol]
        turn.shown[place] = HIDDEN if blank else symbol if symbol < letters else MARK
        unfinished |= blank
    return unfinished


@inline
def _gather(games: Ints, drawn: Ints, first: int, last: int) -> int:
    """Bring forward the games that drew as the first did. Returns where they stop."""
    stop = first + 1
    for i in range(stop, last):
        if drawn[games[i]] == drawn[games[first]]:
            games[stop], games[i] = games[i], games[stop]
            stop += 1
    return stop
