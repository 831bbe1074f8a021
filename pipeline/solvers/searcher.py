"""Asking the search about any set of words, and turning its answers into moves."""

from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.encoding import MISS, Code, scramble
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import (
    FREQUENCY,
    Scratch,
    score_letters,
    scratch_for,
    split,
    top_letter,
)
from pipeline.game.rules import MAX_LETTERS
from pipeline.jit import inline, kernel
from pipeline.solvers.budget import Budget
from pipeline.solvers.families import families
from pipeline.solvers.policy import Graph, position_of
from pipeline.solvers.position import (
    COLUMNS,
    KEY,
    LACKED,
    SIZE,
    SLOT,
    WEIGHT,
    WIDTH,
    Search,
    stopped,
)
from pipeline.solvers.search import UNBOUNDED, least_loss
from pipeline.solvers.table import letter_of, loss_of, new_table

FULL_WIDTH = MAX_LETTERS
_TICKETS = 2**46


def to_tickets(weights: Floats) -> Ints:
    """Whole-number weights: the same if they are whole and small enough, else scaled to 2**46."""
    if weights.max() > _TICKETS / len(weights) or (weights != np.round(weights)).any():
        shares = weights / weights.max()
        weights = np.maximum(np.round(shares / shares.sum() * _TICKETS), weights > 0)
    return weights.astype(np.int64)


class Tools(NamedTuple):
    """All that a kernel needs to follow the search's advice over whole sets of candidates."""

    search: Search
    by_weight: Indices  # The words, heaviest first.
    rank: Indices  # [word]: its place in that order.
    code: Code
    scratch: Scratch
    even: Floats


@kernel
def ask(tools: Tools, words: Indices, lives: int, ceiling: int) -> int:
    """The search's fact about those of `words` that have weight. 0 for a sure win."""
    s, zero = tools.search, len(words[:0])  # Not a literal: see `hot_kernel`.
    size = weight = key = slot = zero
    for word in words:
        if s.word[word, WEIGHT]:
            s.words[size] = tools.rank[word]
            size += 1
            weight += s.word[word, WEIGHT]
            key += s.word[word, KEY]
            slot += s.word[word, SLOT]
    if size <= lives:
        return 0
    _sort(s.words[:size])
    for i in range(size):
        s.words[i] = tools.by_weight[s.words[i]]
    return least_loss(s, zero, zero + 1, (weight, key, slot), lives, ceiling)


@inline
def _sort(items: Indices) -> None:
    """Shell sort, which compiles in a fraction of the time that numba's own sort takes."""
    gap = len(items)
    while gap > 1:
        gap = gap // 3 + 1 if gap > 2 else 1
        for i in range(gap, len(items)):
            item, at = items[i], i
            while at >= gap and items[at - gap] > item:
                items[at] = items[at - gap]
                at -= gap
            items[at] = item


@inline
def safe_letter(tools: Tools, words: Indices, lives: int) -> int:
    """With no more weighted words than lives: the most frequent letter that risks none of them.

    -1 if none has weight.
    """
    weight_of, code, scratch = tools.search.word[:, WEIGHT], tools.code, tools.scratch
    weighted = 0
    for word in words:
        scratch.spare[weighted] = word
        weighted += weight_of[word] > 0
    if weighted == 0:
        return -1
    letters = score_letters(code, scratch, words, tools.even, FREQUENCY)
    for letter in scratch.letters[: letters if weighted == lives else 0]:
        missed = 0
        for word in scratch.spare[:weighted]:
            missed += code.cell[letter, word] == MISS
        if missed == lives:
            scratch.score[letter] = -1
    return top_letter(scratch, letters)


@kernel
def _improve(tools: Tools, graph: Graph, losses: Ints, nodes: Ints) -> tuple[Ints, int]:
    known = {graph.position[node]: losses[node] for node in range(len(losses))}
    moves, unbounded = [0][:0], UNBOUNDED + len(nodes[:0])  # Not a literal: see `hot_kernel`.
    for node in nodes:
        words = graph.words[graph.words_from[node] : graph.words_from[node + 1]].copy()
        stack = [(words, graph.lives[node])]
        while stack:
            words, lives = stack.pop()
            position = position_of(tools.code, words, lives)
            ceiling = known[position] if position in known else unbounded  # noqa: SIM401
            if ceiling == 0:
                continue
            fact = ask(tools, words, lives, ceiling)
            if stopped(tools.search):
                return np.array(moves), known[graph.position[0]]
            letter = letter_of(fact) if fact else safe_letter(tools, words, lives)
            if loss_of(fact) >= ceiling or letter < 0:
                continue
            known[position] = loss_of(fact)
            moves.append(position)
            moves.append(letter)
            begin = 0
            for end in tools.scratch.ends[: split(tools.code, tools.scratch, words, letter)]:
                part, begin = words[begin:end], end
                after = lives - (tools.code.cell[letter, part[0]] == MISS)
                if len(part) > after > 0:
                    stack.append((part, after))
    return np.array(moves), known[graph.position[0]]


class Response(NamedTuple):
    """Moves that do better than a graph's own."""

    position: Ints
    letter: Ints
    loss: int  # The root's. A proven minimum if searched at full width and not stopped.


class Searcher:
    """The search over one lexicon. `aim` it before asking."""

    def __init__(self, lexicon: Lexicon, budget: Budget) -> None:
        code, count, letters = lexicon.code, len(lexicon), len(lexicon.alphabet)
        word = np.zeros((count, 4), np.int64)
        word[:, KEY] = code.key
        word[:, SLOT] = scramble(np.arange(count) + 2**40) & ~SIZE | 1
        for letter in range(min(letters, 64)):
            word[:, LACKED] |= (code.cell[letter] == MISS).astype(np.int64) << letter
        # Going one deeper uses up a letter, or a life of a set that has more words than lives.
        cells, depth = len(code.letter), min(2 * letters, count) + 2
        search = Search(
            code.cell,
            code.held,
            code.letter,
            families(lexicon),
            word,
            tally=np.zeros((cells, 4), np.int64),
            by_letter=np.zeros((letters, COLUMNS), np.int64),
            scratch=np.zeros(count + cells + 1, np.int32),
            words=np.zeros(count * (letters + 2), np.int32),
            groups=np.zeros(((cells + letters) * depth, COLUMNS), np.int64),
            table=new_table(0),
            meter=budget.meter,
        )
        order = lexicon.everything()
        self.budget = budget
        self.tools = Tools(search, order, order.copy(), code, scratch_for(code), np.ones(count))

    def aim(self, tickets: Ints, width: int, work: float) -> None:
        """Start afresh with these weights, and a table fit for about so much work."""
        tools = self.tools
        tools.search.word[:, WEIGHT] = tickets
        tools.by_weight[:] = np.argsort(-tickets, kind="stable")
        tools.rank[tools.by_weight] = np.arange(len(tickets))
        tools.search.meter[WIDTH] = width
        table = new_table(min(int(work) // 12, int(np.count_nonzero(tickets)) ** 3))
        self.tools = tools._replace(search=tools.search._replace(table=table))

    def loss(self, words: Indices, lives: int, ceiling: int = UNBOUNDED) -> int | None:
        """The least loss if it is under `ceiling`, else a bound at or over it. None if stopped."""
        fact = ask(self.tools, words, lives, ceiling)
        return None if self.budget.spent else fact >> 16

    def improve(self, graph: Graph, losses: Ints, nodes: Ints) -> Response:
        """Look for better moves from each of `nodes`, given the graph's own best `losses`."""
        moves, loss = _improve(self.tools, graph, losses, nodes)
        return Response(moves[0::2], moves[1::2], loss)
