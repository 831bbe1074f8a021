"""Branch and bound for the least weight of words that the prosecution must lose.

All three games ask this one question. Weights are whole numbers, so no bound is rounded.
docs/solvers.md proves each cut-off, under the names that the comments use.
"""

from numba.cpython.unsafe.numbers import leading_zeros

from pipeline.game.encoding import MISS
from pipeline.jit import hot_kernel, inline, prefetch
from pipeline.solvers.position import (
    BOUND,
    CELL,
    FIRST,
    KEY,
    LETTER,
    NEXT,
    SETTLED,
    SIZE,
    SLOT,
    WEIGHT,
    WORK,
    Search,
    family_bound,
    push_class,
    push_moves,
    stopped,
)
from pipeline.solvers.table import bucket_of, is_exact, loss_of, pack, recall, remember

UNBOUNDED = 2**47 - 1  # More than any total weight, and the most that a fact can hold.
_VISIT = 8  # The work of visiting a position, besides its words.

Group = tuple[int, int, int]  # WEIGHT, KEY, SLOT


@inline
def _group_at(s: Search, row: int) -> Group:
    return s.groups[row, WEIGHT], s.groups[row, KEY], s.groups[row, SLOT]


@inline
def _known_hits(s: Search, move: int, lives: int) -> int:
    """Note in each hit class of a move what the table knows of its loss, and return the sum."""
    total, row = 0, s.groups[move, FIRST]
    while row:
        fact = recall(s.table, s.groups[row, KEY], s.groups[row, SLOT], lives)
        s.groups[row, BOUND], s.groups[row, SETTLED] = loss_of(fact), is_exact(fact)
        total += loss_of(fact)
        row = s.groups[row, NEXT]
    return total


@inline
def _known_miss(s: Search, missed: Group, lives: int) -> int:
    """What is known of a miss class, with the lives left after it."""
    if lives == 0:
        return pack(missed[WEIGHT], True, 0, 0)
    if missed[SLOT] & SIZE <= lives:
        return pack(0, True, 0, 0)
    return recall(s.table, missed[KEY], missed[SLOT], lives)


@hot_kernel
def least_loss(s: Search, start: int, top: int, group: Group, lives: int, ceiling: int) -> int:
    """A fact about the words at `s.words[start:]`, which outnumber `lives`.

    It is exact if the least loss is below `ceiling`; otherwise its loss is a lower bound that
    is at least `ceiling`. `top` is the first free row of `s.groups`. Once the search has
    `stopped`, the result means nothing and nothing more is remembered.
    """
    weight, key, slot = group
    stop = start + (slot & SIZE)
    fact = recall(s.table, key, slot, lives)
    floor = loss_of(fact)  # No move loses less.
    if is_exact(fact) or floor >= ceiling:
        return fact
    work = s.meter[WORK]
    s.meter[WORK] += stop - start + _VISIT
    if fact == 0:
        floor = family_bound(s, s.words[start:stop], lives)
    first = top
    if floor < ceiling:
        first, top = push_moves(s, s.words[start:stop], lives, top)
    for move in range(first, top if lives > 1 else first):
        prefetch(s.table, bucket_of(s.table, slot - s.groups[move, SLOT], lives - 1))

    best, best_letter = ceiling, -1
    least = UNBOUNDED if top > first else floor  # The least bound of any move so far.
    poorer = weight if lives == 1 else 0  # A bound on the loss with one life less, once known.
    for move in range(first, top):
        letter, hit = s.groups[move, LETTER], s.groups[move, WEIGHT]

        # One life less: the miss class loses at least `poorer - hit`, and later moves hit less.
        # Finding `poorer` pays only when hits are small beside the loss.
        if poorer == 0 and move > first and hit < 3 * (best - 1) and best + hit < weight:
            poorer = loss_of(least_loss(s, start, top, group, lives - 1, best + hit))
            if stopped(s):
                return 0
        if poorer - hit >= best:
            least = min(least, poorer - hit)
            break

        missed = (weight - hit, key - s.groups[move, KEY], slot - s.groups[move, SLOT])
        miss_fact = _known_miss(s, missed, lives - 1)
        miss = max(loss_of(miss_fact), poorer - hit)
        hits, row = _known_hits(s, move, lives), s.groups[move, FIRST]
        while row and hits + miss < best:
            if not s.groups[row, SETTLED]:
                hits -= s.groups[row, BOUND]
                push_class(s, start, stop, letter, s.groups[row, CELL])
                fact = least_loss(s, stop, top, _group_at(s, row), lives, best - hits - miss)
                if stopped(s):
                    return 0
                hits += loss_of(fact)
            row = s.groups[row, NEXT]
        if hits + miss < best and not is_exact(miss_fact):
            push_class(s, start, stop, letter, MISS)
            miss = loss_of(least_loss(s, stop, top, missed, lives - 1, best - hits))
            if stopped(s):
                return 0

        least = min(least, hits + miss)
        if hits + miss < best:
            best, best_letter = hits + miss, letter
        # Disjoint subsets: one move's hit classes bound the whole position.
        floor = max(floor, hits)
        if floor >= best:
            least = floor
            break

    effort = 64 - leading_zeros(s.meter[WORK] - work)
    if best_letter >= 0:
        fact = pack(best, True, best_letter, effort)
    else:
        fact = pack(max(floor, least), False, 0, effort)
    remember(s.table, key, slot, lives, fact)
    return fact
