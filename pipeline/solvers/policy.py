"""A policy, and the graph of the positions that it can reach."""

from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.board import Board
from pipeline.game.encoding import MISS, Code
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import (
    FREQUENCY,
    Scratch,
    score_letters,
    scratch_for,
    split,
    top_letter,
)
from pipeline.jit import inline, kernel
from pipeline.solvers.table import with_lives

ANY_LIVES = 0  # A policy unfolded with no lives is one that does not depend on them.


class Policy(NamedTuple):
    """Rows of moves, sorted by position and letter. Any other position is played by `frequency`.

    A position is a set of candidates and the lives left, named by its hash.
    """

    position: Ints
    letter: Indices
    probability: Floats


class Graph(NamedTuple):
    """Positions (*nodes*, the root is 0), their moves and the children that those lead to.

    Each `*_from` array has one more entry than it has owners: owner i has items [i] to [i + 1].
    A node without moves is a hanging. Positions that cannot be lost are left out.
    """

    position: Ints  # [node]
    lives: Ints  # [node]
    origin: Ints  # [node]: the first move found to lead here.
    words_from: Ints  # [node]
    words: Indices
    moves_from: Ints  # [node]
    letter: Ints  # [move]
    row: Ints  # [move]: its row in the policy, or -1 if it is `frequency`'s.
    children_from: Ints  # [move]
    child: Ints

    @property
    def sizes(self) -> Ints:
        return np.diff(self.words_from)

    @property
    def owner(self) -> Ints:
        """[move]: the node where it is made."""
        return np.repeat(np.arange(len(self.lives)), np.diff(self.moves_from))

    def words_at(self, node: int) -> Indices:
        return self.words[self.words_from[node] : self.words_from[node + 1]]

    def children_of(self, move: int) -> Ints:
        return self.child[self.children_from[move] : self.children_from[move + 1]]

    def parents_first(self) -> Ints:
        """The nodes, in an order where each follows all that lead to it."""
        return np.argsort(-self.sizes, kind="stable")

    def per_move(self, by_row: Floats, default: float) -> Floats:
        return np.append(by_row, default)[self.row]


def make_policy(position: Ints, letter: Indices | Ints, probability: Floats) -> Policy:
    order = distinct_moves(position, letter)
    return Policy(position[order], letter[order].astype(np.int32), probability[order])


def distinct_moves(position: Ints, letter: Indices | Ints) -> Ints:
    """The indices that sort some moves, keeping the first of any that are repeated."""
    order = np.lexsort((letter, position))
    fresh = np.ones(len(order), np.bool_)
    fresh[1:] = (np.diff(position[order]) != 0) | (np.diff(letter[order]) != 0)
    return order[fresh]


def frequency_policy() -> Policy:
    return Policy(np.empty(0, np.int64), np.empty(0, np.int32), np.empty(0))


@inline
def position_of(code: Code, words: Indices, lives: int) -> int:
    key = 0
    for word in words:
        key += code.key[word]
    return with_lives(key, lives)


@kernel
def _position(code: Code, words: Indices, lives: int) -> int:
    return position_of(code, words, lives)


def root_policy(lexicon: Lexicon, lives: int, letters: list[int]) -> Policy:
    """Open with each of these letters."""
    position = np.full(len(letters), _position(lexicon.code, lexicon.everything(), lives))
    return make_policy(position, np.array(letters), np.ones(len(letters)))


@inline
def rows_of(positions: Ints, position: int) -> tuple[int, int]:
    """Where `position` starts and stops in a sorted array."""
    low, high = 0, len(positions)
    while low < high:
        middle = (low + high) // 2
        if positions[middle] < position:
            low = middle + 1
        else:
            high = middle
    while high < len(positions) and positions[high] == position:
        high += 1
    return low, high


def moves_at(lexicon: Lexicon, policy: Policy, words: Indices, lives: int) -> dict[str, float]:
    """The policy's chance of each letter at one position. Empty where it is silent."""
    position = _position(lexicon.code, words, lives)
    rows = range(
        policy.position.searchsorted(position), policy.position.searchsorted(position, "right")
    )
    return {lexicon.alphabet[policy.letter[row]]: policy.probability.item(row) for row in rows}


@kernel
def _unfold(
    code: Code,
    scratch: Scratch,
    policy: Policy,
    prior: Floats,
    rule: int,
    lives: int,
    to_the_end: bool,
) -> tuple[Ints, Indices, Ints, Ints]:
    words = np.empty(4 * len(prior), np.int32)
    for word in range(len(prior)):
        words[word] = word
    used = len(prior)
    nodes = [position_of(code, words[:used], lives), lives, -1, 0, 0]
    moves, children, seen = [0][:0], [0][:0], {nodes[0]: 0}
    node = 0
    while node < len(nodes):
        position, left, start = nodes[node], nodes[node + 1], nodes[node + 3]
        size = (nodes[node + 8] if node + 5 < len(nodes) else used) - start
        nodes[node + 4] = len(moves) // 3
        node += 5
        if size == 1 or (left == 0 and not to_the_end):
            continue
        first, last = rows_of(policy.position, position)
        if first == last:
            first, last = -1, 0
        for row in range(first, last):
            if row < 0:
                scored = score_letters(code, scratch, words[start : start + size], prior, rule)
                letter = top_letter(scratch, scored)
            else:
                letter = policy.letter[row]
            moves.append(letter)
            moves.append(row)
            moves.append(len(children))
            if used + size > len(words):
                words, old = np.empty(2 * len(words), np.int32), words
                for i in range(used):
                    words[i] = old[i]
            parts = words[used : used + size]
            for i in range(size):
                parts[i] = words[start + i]
            begin = 0
            for end in scratch.ends[: split(code, scratch, parts, letter)]:
                part, begin = parts[begin:end], end
                after = max(left - (code.cell[letter, part[0]] == MISS), 0)
                if len(part) <= (1 if to_the_end else after):
                    continue
                key = position_of(code, part, after)
                if key not in seen:
                    seen[key] = len(nodes) // 5
                    for field in (key, after, len(moves) // 3 - 1, used, 0):
                        nodes.append(field)
                    for word in part:
                        words[used] = word
                        used += 1
                children.append(seen[key])
    return np.array(nodes), words[:used], np.array(moves), np.array(children)


def unfold(
    lexicon: Lexicon,
    policy: Policy,
    lives: int,
    to_the_end: bool = False,
    rule: int = FREQUENCY,
    prior: Floats | None = None,
) -> Graph:
    """Every position that a row of `policy` leads to, whatever its probability.

    `to_the_end` goes on through sure wins and hangings until each word is alone. Where the
    policy is silent, `rule` scores the letters under `prior`.
    """
    code = lexicon.code
    prior = np.ones(len(lexicon)) if prior is None else prior
    nodes, words, moves, child = _unfold(
        code, scratch_for(code), policy, prior, rule, lives, to_the_end
    )
    position, left, origin, words_from, moves_from = nodes.reshape(-1, 5).T.copy()
    letter, row, children_from = moves.reshape(-1, 3).T.copy()
    return Graph(
        position,
        left,
        origin,
        np.append(words_from, len(words)),
        words,
        np.append(moves_from, len(letter)),
        letter,
        row,
        np.append(children_from, len(child)),
        child,
    )


def boards_of(lexicon: Lexicon, graph: Graph) -> list[Board]:
    """For each node, one board that has its candidates and lives. Its parent is in the list too."""
    boards, origin = [lexicon.start()], graph.origin[1:]
    steps = (graph.owner[origin], graph.letter[origin], graph.words[graph.words_from[1:-1]])
    for parent, letter, word in zip(*(column.tolist() for column in steps), strict=True):
        boards.append(boards[parent].after(lexicon.alphabet[letter], lexicon.words[word]))
    return boards


class Outcome(NamedTuple):
    win_rate: Floats  # [word]
    misses: Floats  # [word]: the mean, if the graph was unfolded to the end.
    reach: Floats  # [node]: the chance of getting there, given that the word is one of its own.


@kernel
def _push(code: Code, graph: Graph, order: Ints, chance: Floats, out: Outcome) -> None:
    for node in order:
        for move in range(graph.moves_from[node], graph.moves_from[node + 1]):
            flow = out.reach[node] * chance[move]
            if flow == 0:
                continue
            for child in graph.child[graph.children_from[move] : graph.children_from[move + 1]]:
                out.reach[child] += flow
            cell_of = code.cell[graph.letter[move]]
            for word in graph.words[graph.words_from[node] : graph.words_from[node + 1]]:
                if cell_of[word] == MISS:
                    out.misses[word] += flow
                    out.win_rate[word] -= flow * (graph.lives[node] == 1)


def play_out(lexicon: Lexicon, graph: Graph, chance: Floats) -> Outcome:
    """Push probability through the graph, each move having its `chance`. Nothing is sampled."""
    out = Outcome(np.ones(len(lexicon)), np.zeros(len(lexicon)), np.zeros(len(graph.lives)))
    out.reach[0] = 1
    _push(lexicon.code, graph, graph.parents_first(), chance, out)
    np.clip(out.win_rate, 0, 1, out=out.win_rate)
    return out


def evaluate(lexicon: Lexicon, policy: Policy, lives: int) -> Outcome:
    graph = unfold(lexicon, policy, lives, to_the_end=True)
    return play_out(lexicon, graph, graph.per_move(policy.probability, 1.0))
