"""One turn of the model: think of an entry that fits and guess from it, or just try a letter.

What it has in mind is a *pool* of rows, each in a *group*: group 0 holds the category's members,
which span the board, and each later group holds the familiar words that fit one word of it.
"""

from math import exp, log
from typing import NamedTuple

from pipeline.game.arrays import Bools, Bytes, Floats, Indices
from pipeline.jit import hot_kernel, inline

MARK = 255  # In a spelling or on a board: no letter.
HIDDEN = 254
WELL_KNOWN = 4.0  # On the Zipf scale. A word is no easier to think of for being more common still.
_SMALLEST, _LARGEST = 50, 1261  # The sizes of the categories that it was fitted to.
STRAY = 0.01  # Added to a letter's share, since people try letters that no word they know holds.


class Habits(NamedTuple):
    """Fitted by tests/benchmarks/people.py, to games from Mazor, Firestone and Phillips."""

    think: float = -3.71  # The log odds of thinking of an entry. They rise by
    shown: float = 4.57  # the share of its letters that show,
    fame: float = 1.0  # the Zipf frequency of the most familiar that fits (set, not fitted),
    size: float = -0.36  # and the logarithm of the category's size.
    usual: float = 0.78  # Otherwise a letter is tried by this power of its frequency,
    fitting: float = 0.22  # and this power of its share among the words that fit,
    vowel: float = 1.51  # with this much more log weight for a vowel while none shows.


class Mind(NamedTuple):
    spelling: Bytes  # [row, place]
    held: Bytes  # [row, slot]: its distinct letters, and then MARK.
    weight: Floats  # [row]: the square root of its frequency.
    usual: Floats  # [letter]: its frequency, to the power of that habit.
    vowel: Bools  # [letter]
    habits: Habits


class Turn(NamedTuple):
    """One board, and working space."""

    start: Indices  # [group]: its first place,
    stop: Indices  # its last and one more,
    size: Floats  # and how many entries a person might think of for it.
    row: Indices  # A stack of pools.
    group: Indices
    shown: Bytes  # [place]
    is_open: Bools  # [letter]
    holding: Floats  # [group, letter]: the weight of the rows that hold it,
    picking: Floats  # and that weight with each row's shared among its open letters.
    total: Floats  # [group]
    best: Floats  # [group]: the greatest weight.
    chance: Floats  # [letter]: the result.


@inline
def narrow(mind: Mind, turn: Turn, start: int, stop: int, letter: int) -> int:
    """Push the rows of a pool that agree with the board about `letter`. Returns where they stop."""
    top = stop
    for i in range(start, stop):
        row, group = turn.row[i], turn.group[i]
        first, fits = turn.start[group], True
        for place in range(first, turn.stop[group]):
            fits &= (mind.spelling[row, place - first] == letter) == (turn.shown[place] == letter)
        turn.row[top], turn.group[top] = row, group
        top += fits
    return top


@inline
def _survey(mind: Mind, turn: Turn, start: int, stop: int) -> None:
    turn.holding[:], turn.picking[:], turn.total[:], turn.best[:] = 0.0, 0.0, 0.0, 0.0
    for i in range(start, stop):
        group = turn.group[i]
        weight = mind.weight[turn.row[i]]
        held = mind.held[turn.row[i]]
        opened = 0
        slots = 0
        while held[slots] != MARK:
            opened += turn.is_open[held[slots]]
            slots += 1
        if opened:
            turn.total[group] += weight
            turn.best[group] = max(turn.best[group], weight)
            for letter in held[:slots]:
                turn.holding[group, letter] += weight
                turn.picking[group, letter] += weight / opened


@inline
def _thinking(habits: Habits, turn: Turn, group: int) -> float:
    letters = shown = 0
    for symbol in turn.shown[turn.start[group] : turn.stop[group]]:
        letters += symbol != MARK
        shown += symbol < HIDDEN
    zipf = min(2 * log(turn.best[group]) / log(10) + 9, WELL_KNOWN)
    odds = habits.think + habits.shown * shown / letters + habits.fame * zipf
    return 1 / (1 + exp(-odds - habits.size * log(min(max(turn.size[group], _SMALLEST), _LARGEST))))


@hot_kernel
def weigh(mind: Mind, turn: Turn, start: int, stop: int) -> None:
    """Leave each letter's chance of being guessed in `turn.chance`."""
    _survey(mind, turn, start, stop)
    habits, chance = mind.habits, turn.chance
    words, bonus, total = 0, exp(habits.vowel), 0.0
    for group in range(1, len(turn.total)):
        words += turn.total[group] > 0
    for symbol in turn.shown:
        bonus = 1.0 if symbol < HIDDEN and mind.vowel[symbol] else bonus
    unheld = STRAY**habits.fitting
    for letter in range(len(chance)):
        share = 0.0
        for group in range(1, len(turn.total) * turn.is_open[letter]):
            share += turn.holding[group, letter] / max(turn.total[group], 1e-300)
        fit = (share / words + STRAY) ** habits.fitting if share else unheld
        chance[letter] = (
            turn.is_open[letter] * mind.usual[letter] * fit * (bonus if mind.vowel[letter] else 1)
        )
        total += chance[letter]

    # It thinks of a member while any fits, and otherwise of one of the board's words.
    first, last, groups = (0, 1, 1) if turn.total[0] > 0 else (1, len(turn.total), words)
    trying = 1.0
    for group in range(first, last):
        if turn.total[group] > 0:
            thinking = _thinking(habits, turn, group) / groups
            turn.best[group], trying = thinking / turn.total[group], trying - thinking
    for letter in range(len(chance)):
        chance[letter] *= trying / total
        for group in range(first, last * turn.is_open[letter]):
            chance[letter] += turn.best[group] * turn.picking[group, letter]
