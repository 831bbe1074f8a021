"""Branch and bound for the least weight of words that the prosecution must lose.

All three games ask this one question. Weights are whole numbers, so no bound is rounded.
docs/solvers.md proves each cut-off, under the names that the comments use.
"""

from typing import Any

from pipeline.game.encoding import MISS
from pipeline.jit import hot_kernel, inline, prefetch
from pipeline.solvers.budget import WORK, stopped
from pipeline.solvers.search.memory import Frame, Group, Memory, size_of
from pipeline.solvers.search.moves import family_bound, push_moves, push_words
from pipeline.solvers.search.table import bucket_of, is_exact, loss_of, pack, recall, remember

UNBOUNDED = 2**47 - 1  # More than any total weight, and the most that a fact can hold.
_VISIT = 8  # The work of visiting a position, besides its words.
_PAYS = 3  # A search with one life less pays only if a hit is under so many times the loss.


@inline
def _known_hits(m: Memory, move: Any, lives: int) -> int:
    """Note in each hit class of a move what the table knows of its loss, and return the sum."""
    total, row = 0, move.first_class
    while row:
        part = m.classes[row]
        fact = recall(m.table, part, lives)
        part.bound, part.settled = loss_of(fact), is_exact(fact)
        total, row = total + part.bound, part.next
    return total


@inline
def _known_miss(m: Memory, missed: Group, lives: int) -> int:
    """What is known of a miss class, with the lives left after it."""
    if lives == 0:
        return pack(missed.weight, True, 0)
    if size_of(missed) <= lives:
        return pack(0, True, 0)
    return recall(m.table, missed, lives)


@hot_kernel
def least_loss(m: Memory, frame: Frame, group: Group, lives: int, ceiling: int) -> int:
    """A fact about the frame's words, which outnumber `lives`.

    It is exact if the least loss is below `ceiling`; otherwise its loss is a lower bound that
    is at least `ceiling`. Once the search has `stopped`, the result means nothing and nothing
    more is remembered.
    """
    # 1. What is known without trying a move.
    fact = recall(m.table, group, lives)
    floor = loss_of(fact)  # No move loses less.
    if is_exact(fact) or floor >= ceiling:
        return fact
    work, start, stop = m.meter[WORK], frame.start, frame.start + size_of(group)
    m.meter[WORK] += size_of(group) + _VISIT
    if fact == 0:
        floor = family_bound(m, m.words[start:stop], lives)
    child = push_moves(m, frame, size_of(group), lives) if floor < ceiling else frame
    moves = m.moves[frame.moves : child.moves]
    for move in moves[: len(moves) * (lives > 1)]:
        prefetch(m.table, bucket_of(m.table, group.slot - move.slot, lives - 1))

    best, best_letter = ceiling, -1
    least = UNBOUNDED if len(moves) else floor  # The least bound of any move so far.
    one_less = group.weight if lives == 1 else 0  # A bound on the loss with one life less.
    for tried, move in enumerate(moves):
        # 2. One life less: the miss loses at least `one_less - hit`, and later moves hit less.
        hit = move.weight
        if one_less == 0 and tried and hit < _PAYS * (best - 1) and best + hit < group.weight:
            again = Frame(start, child.classes, child.moves)
            one_less = loss_of(least_loss(m, again, group, lives - 1, best + hit))
            if stopped(m.meter):
                return 0
        if one_less - hit >= best:
            least = min(least, one_less - hit)
            break

        # 3. The hit classes, then the miss class, for as long as the move can be the best.
        missed = Group(group.weight - hit, group.key - move.key, group.slot - move.slot)
        miss_fact = _known_miss(m, missed, lives - 1)
        miss = max(loss_of(miss_fact), one_less - hit)
        hits, row = _known_hits(m, move, lives), move.first_class
        while row and hits + miss < best:
            part = m.classes[row]
            if not part.settled:
                hits -= part.bound
                push_words(m, start, stop, move.letter, part.cell)
                kept = Group(part.weight, part.key, part.slot)
                hits += loss_of(least_loss(m, child, kept, lives, best - hits - miss))
                if stopped(m.meter):
                    return 0
            row = part.next
        if hits + miss < best and not is_exact(miss_fact):
            push_words(m, start, stop, move.letter, MISS)
            miss = loss_of(least_loss(m, child, missed, lives - 1, best - hits))
            if stopped(m.meter):
                return 0
        least = min(least, hits + miss)
        if hits + miss < best:
            best, best_letter = hits + miss, move.letter

        # 4. Disjoint subsets: one move's hit classes bound the whole position.
        floor = max(floor, hits)
        if floor >= best:
            least = floor
            break

    exact = best_letter >= 0
    fact = pack(best if exact else max(floor, least), exact, max(best_letter, 0))
    remember(m.table, group, lives, fact, m.meter[WORK] - work)
    return fact
