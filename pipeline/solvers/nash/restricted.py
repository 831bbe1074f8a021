"""The restricted game: the moves tried so far, the words that matter, what both sides learnt."""

import numpy as np

from pipeline.game.arrays import Bools, Floats, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import Graph, play_out, unfold
from pipeline.solvers.nash.regret import Learner, restrict, sweep
from pipeline.solvers.policy import Policy, distinct_moves, joined
from pipeline.solvers.solution import Checkpoint

_NEAR = 0.1  # A word becomes active, for good, once its chance is within this of the value.
_IDLE_ROUNDS = 3  # A move is dropped after hardly any flow for so many rounds.
_SWEEP_WORK = 0.2  # For each edge swept.
_UNFOLD_WORK = 0.6  # For each word of each move.


class RestrictedGame:
    """Arrays by move follow `graph`. `chance` and `mix` are the two sides' average play."""

    graph: Graph
    regret: Floats
    current: Floats
    idle: Floats

    def __init__(
        self, lexicon: Lexicon, lives: int, budget: Budget, policy: Policy, mix: Floats, gap: float
    ) -> None:
        self.lexicon = lexicon
        self.lives = lives
        self.budget = budget
        # A smaller chance is made 0, to keep policies small.
        self._negligible = min(max(gap, 1e-4), 1e-3) / 1000
        blank = np.zeros(len(policy.position))
        self._unfold(policy, blank, blank)
        self.chance = self.current
        self.outcome = play_out(lexicon, self.graph, self.chance)
        self.mix = mix / mix.sum()
        self.chooser = Learner(np.zeros(len(mix)), self.mix.copy(), np.zeros(len(mix)))
        self.active: Bools = (mix > 0) | (self.outcome.win_rate < self.value + _NEAR)

    def save(self) -> Checkpoint:
        position, letter = self.graph.moves
        rows = distinct_moves(position, letter)
        return {
            "position": position[rows],
            "letter": letter[rows].astype(np.int32),
            "moves": np.array([self.current, self.regret, self.idle], np.float32)[:, rows],
            "words": np.array([self.chooser.current, self.chooser.regret, self.active]),
        }

    def restore(self, saved: Checkpoint) -> None:
        current, regret, idle = np.array(saved["moves"], np.float64, order="C")
        self._unfold(Policy(saved["position"], saved["letter"], current), regret, idle)
        self.chance = self.current
        self.outcome = play_out(self.lexicon, self.graph, self.chance)
        mix, word_regret, active = saved["words"]
        self.chooser.current[:] = mix
        self.chooser.regret[:] = word_regret
        self.mix = self.chooser.current.copy()
        self.active = active > 0

    @property
    def value(self) -> float:
        """What the two averages score against each other."""
        return float((self.mix * self.outcome.win_rate).sum())

    @property
    def flow(self) -> Floats:
        return self.outcome.reach[self.graph.owner] * self.chance

    def learn(self, sweeps: int, optimism: float) -> None:
        """Play the game against itself, then try the new average on every word."""
        graph = self.graph
        words = np.flatnonzero(self.active)
        game = restrict(graph, self.active)
        regret = np.append(self.regret, 0)  # One more place, for the moves of hangings.
        current = np.append(self.current, 1)
        guesser = Learner(regret[game.move], current[game.move], np.zeros(len(game.move)))
        chooser = Learner(*(column[words] for column in self.chooser))
        value = np.empty(len(words) + len(game.moves_from))
        cost = np.empty(len(words) + len(self.lexicon.alphabet))
        for turn in range(1, sweeps + 1):
            sweep(game, guesser, chooser, value, cost, float(turn * turn), optimism)
            self.budget.charge(_SWEEP_WORK * len(game.child) + 200)
            if self.budget.spent:
                break

        average = np.zeros(len(regret))
        average[game.move] = guesser.average
        regret[game.move] = guesser.regret
        current[game.move] = guesser.current
        self.regret = regret[:-1]
        self.current = current[:-1]
        self.chooser.regret[words] = chooser.regret
        self.chooser.current[words] = chooser.current
        self.mix[words] = chooser.average / chooser.average.sum()
        chance = graph.shares(average[:-1], self.current)
        self.chance = graph.shares(np.where(chance < self._negligible, 0, chance), chance)
        self.outcome = play_out(self.lexicon, graph, self.chance)
        self.active |= self.outcome.win_rate < self.value + _NEAR

    def hasten_defendant(self) -> None:
        """With smaller regrets, the mix moves sooner to the words that the policy neglects."""
        self.chooser.regret[:] /= 2

    def extend(self, best: Ints, position: Ints, letter: Ints) -> None:
        """Add these moves, and drop the idle ones that are not their node's `best`."""
        idle = np.where(self.flow < 10 * self._negligible, self.idle + 1, 0)
        kept = idle < _IDLE_ROUNDS
        kept[best[best >= 0]] = True
        blank = np.zeros(len(position))
        current = np.append(self.current[kept], blank)
        regret = np.append(self.regret[kept], blank)
        idle = np.append(idle[kept], blank)
        old_position, old_letter = self.graph.moves
        position, letter = joined((old_position[kept], old_letter[kept]), (position, letter))
        rows = distinct_moves(position, letter)
        moves = Policy(position[rows], letter[rows].astype(np.int32), current[rows])
        self._unfold(moves, regret[rows], idle[rows])

    def _unfold(self, moves: Policy, regret: Floats, idle: Floats) -> None:
        self.graph = graph = unfold(self.lexicon, moves, self.lives)
        self.budget.charge(_UNFOLD_WORK * graph.sizes[graph.owner].sum())
        self.regret = graph.per_move(regret, 0)
        self.idle = graph.per_move(idle, 0)
        even = 1 / np.diff(graph.moves_from)[graph.owner]
        self.current = graph.shares(graph.per_move(moves.probability, 1), even)
