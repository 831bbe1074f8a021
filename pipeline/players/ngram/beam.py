"""Each letter's chance of a hit, summed over the likely ways to fill a board's blanks.

A board is `shown`, its symbols and a closing EDGE, and `options`, the symbols of its unguessed
letters. It is read from left to right, and fillings that lead to the same state are merged.
"""

from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices
from pipeline.game.scoring import TIE
from pipeline.jit import hot_kernel, inline, prefetch
from pipeline.players.ngram.automaton import START, Automaton

HIDDEN = -1  # A blank, among a board's symbols.
CUT = 0.015  # A filling is dropped when it promises less than this share of the best one.
WORK = 1.2e7  # For a board, about. Where spelling says little, the cut rises to keep within it.
FLOOR = 1e-6  # This share of a chance is the letter's frequency, so that pruning rules none out.


class Beam(NamedTuple):
    """Working space for one thread. Two sides take turns as this place and the next."""

    state: Indices  # [side, slot]
    mass: Floats  # [side, slot]: the weight of the fillings that lead to the state.
    holding: Floats  # [side, slot, option]: the part of that weight that holds the option.
    slot: Indices  # [state]: where it was last put. Stale unless `state` agrees.
    ahead: Floats  # [place, choice]: how well the rest of the board follows, by the bigram.
    chances: Floats  # [option]: the result.
    cut: float


def beam_for(model: Automaton, length: int, letters: int) -> Beam:
    states = len(model.after)  # A slot for each, but only the few in use are ever touched.
    return Beam(
        state=np.empty((2, states), np.int32),
        mass=np.empty((2, states)),
        holding=np.empty((2, states, letters)),
        slot=np.zeros(states, np.int32),
        ahead=np.empty((length + 1, letters)),
        chances=np.empty(letters),
        cut=CUT,
    )


@inline
def _look_ahead(model: Automaton, beam: Beam, shown: Indices, options: Indices) -> None:
    """Fill `beam.ahead`. Each place is scaled to a best of 1, so long words do not underflow."""
    following = shown[-1:]
    beam.ahead[len(shown) - 1, 0] = 1.0
    for place in range(len(shown) - 2, -1, -1):
        choices = options if shown[place] == HIDDEN else shown[place : place + 1]
        top = 0.0
        for i in range(len(choices)):
            fit = 0.0
            for j in range(len(following)):
                fit += model.pair[choices[i], following[j]] * beam.ahead[place + 1, j]
            beam.ahead[place, i], top = fit, max(top, fit)
        for i in range(len(choices)):
            beam.ahead[place, i] /= top
        following = choices


@inline
def _best_promise(model: Automaton, beam: Beam, place: int, size: int, choices: Indices) -> float:
    best, side = 0.0, place & 1
    for i in range(size):
        if beam.mass[side, i] <= best:  # No filling promises more than its weight.
            continue
        for j in range(len(choices)):
            mass = beam.mass[side, i] * model.chance[beam.state[side, i], choices[j]]
            best = max(best, mass * beam.ahead[place, j])
    return best


@inline
def _extensions(
    model: Automaton, beam: Beam, place: int, size: int, choices: Indices, least: float
) -> int:
    count, side = 0, place & 1
    for i in range(size):
        for j in range(len(choices)):
            mass = beam.mass[side, i] * model.chance[beam.state[side, i], choices[j]]
            count += mass * beam.ahead[place, j] >= least
    return count


@inline
def _advance(
    model: Automaton, beam: Beam, shown: Indices, options: Indices, place: int, size: int
) -> int:
    """Extend the `size` states before `place` by what may stand there. Returns the new size."""
    blank = shown[place] == HIDDEN
    choices = options if blank else shown[place : place + 1]
    best = _best_promise(model, beam, place, size, choices)
    least, room = best * beam.cut, int(WORK / (len(shown) * (len(options) + 1)) ** 1.25) + 1
    while (
        size * len(choices) > room
        and 2 * least < best
        and _extensions(model, beam, place, size, choices, least) > room
    ):
        least *= 2
    old, new, filled = place & 1, ~place & 1, 0
    for i in range(size):
        state, mass = beam.state[old, i], beam.mass[old, i]
        for j in range(len(choices)):
            chance = model.chance[state, choices[j]]
            if mass * chance * beam.ahead[place, j] < least or room == 0:
                continue
            room -= 1
            target = model.after[state, choices[j]]
            slot = beam.slot[target]
            if slot >= filled or beam.state[new, slot] != target:
                slot = beam.slot[target] = filled
                filled += 1
                prefetch(model.chance, target)
                prefetch(model.after, target)
                beam.state[new, slot], beam.mass[new, slot] = target, 0.0
                for option in range(len(options)):
                    beam.holding[new, slot, option] = 0.0
            step = chance / best  # Only ratios matter, and this scale keeps the weights in range.
            beam.mass[new, slot] += mass * step
            into, held = beam.holding[new, slot], beam.holding[old, i]
            for option in range(len(options)):
                into[option] += held[option] * step
            if blank:  # Now all of these fillings hold option j.
                beam.holding[new, slot, j] += (mass - beam.holding[old, i, j]) * step
    return filled


@hot_kernel
def best_option(model: Automaton, beam: Beam, shown: Indices, options: Indices) -> int:
    """Leave each option's chance of a hit in `beam.chances`, and return the first of the best."""
    _look_ahead(model, beam, shown, options)
    size = 1
    beam.state[0, 0], beam.mass[0, 0] = START, 1.0
    for option in range(len(options)):
        beam.holding[0, 0, option] = 0.0
    for place in range(len(shown)):
        size = _advance(model, beam, shown, options, place, size)
    # The closing EDGE has merged every filling into one state.
    side, top = len(shown) & 1, 0.0
    for option, symbol in enumerate(options):
        chance = beam.holding[side, 0, option] / beam.mass[side, 0]
        beam.chances[option] = (1 - FLOOR) * chance + FLOOR * model.chance[0, symbol]
        top = max(top, beam.chances[option])
    best = 0
    while beam.chances[best] < top - TIE:
        best += 1
    return best
