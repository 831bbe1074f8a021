"""Every letter's worth on a board, against the opponent that the guesser has, and why."""

import shlex
from math import ceil
from typing import Any

import numpy as np
import polars as pl

from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.reporting.formats import bounds, outwards, percent
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import DEMON, PRIOR
from pipeline.solvers.policy import ANY_LIVES, moves_at
from pipeline.solvers.search.searcher import to_tickets
from pipeline.solvers.solution import Problem, Solution
from pipeline.solvers.studies.chances import win_chances
from pipeline.solvers.task import Task
from pipeline.store.solutions import stored_solutions

_CLEARLY_WINS, _CLEARLY_HITS = 0.02, 0.25
_CHEAT_WORK = 3 * 10**7
SCORES = {
    "letter": pl.String,
    "hit_probability": pl.Float64,
    "entropy": pl.Float64,
    "expected_remaining": pl.Float64,
    "largest_class": pl.Int64,
}


def likeliest(lexicon: Lexicon, words: Indices, most: int, mask: Mask) -> str:
    """The most used of them, with offensive ones last."""
    named = sorted(
        lexicon.named(lexicon.by_usage(words)[: 3 * most]), key=mask.is_clean, reverse=True
    )
    return mask(", ".join(named[:most])) + ", …" * (len(words) > most)


def _wins(row: dict[str, Any]) -> str:
    return bounds((row["win_probability"], row["win_upper"]))


def _weights(prior: Floats, candidates: Indices) -> Floats:
    """Where the prior rules out every candidate, they are equally likely."""
    return prior[candidates] if prior[candidates].any() else np.ones(len(candidates))


def score_board(lexicon: Lexicon, board: Board, candidates: Indices, prior: Floats) -> pl.DataFrame:
    """A row for each open letter, the likeliest first."""
    weights, rows = _weights(prior, candidates), []
    for letter in board.unguessed:
        cells = lexicon.cells(letter, candidates)
        sizes, shares = np.bincount(cells), np.bincount(cells, weights) / weights.sum()
        entropy = np.sum(np.sort(shares[shares > 0] * np.log2(1 / shares[shares > 0])))
        hit = weights[cells > 0].sum() / weights.sum()
        rows.append(
            (letter, hit, max(entropy, 0.0), np.sum(shares * sizes), sizes.max(), shares.max())
        )
    scores = pl.DataFrame(rows, SCORES | {"largest_share": pl.Float64}, orient="row")
    scores = scores.with_columns(method=pl.lit("exact"))
    return scores.sort(pl.col("hit_probability").round(12), descending=True, maintain_order=True)


class Adviser:
    """For one length and number of lives. `prior` names the weights, if they can be solved for."""

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        length: int,
        lives: int,
        weights: Floats,
        prior: str | None,
        effort: str = "quick",
    ) -> None:
        self.lexicon = workspace.words(name).lexicon(length)
        self.lives = lives
        self.weights = weights
        self._workspace, self._work = workspace, PRIOR.budget(effort)
        self._problem = PRIOR.problem(name, length, lives, prior) if prior else None
        workspace.mark_stale(games=False)
        self._stored = self._load(self._problem)
        self._demon = DEMON.problem(name, length, lives)

    def _load(self, problem: Problem | None) -> Solution | None:
        stored = problem in stored_solutions(self._workspace.database)
        return self._workspace.solution(problem) if problem and stored else None

    def letters(self, board: Board) -> pl.DataFrame:
        """The best first. `win_probability` is a proven lower bound."""
        lexicon, words, stored = self.lexicon, self.lexicon.candidates(board), self._stored
        if stored and stored.tickets[words].any():
            tickets = stored.tickets
        else:
            stored, tickets = None, np.zeros(len(lexicon), np.int64)
            tickets[words] = to_tickets(_weights(self.weights, words))
        scores = score_board(lexicon, board, words, self.weights)
        left = board.lives_left(self.lives)
        chances = win_chances(lexicon, tickets, words, left, board.unguessed, self._work, stored)
        lower, upper = np.array([chances[letter] for letter in scores["letter"]]).T
        method = pl.Series(np.where(lower == upper, "exact", "bounded").tolist())
        scores = scores.drop("method").with_columns(
            win_probability=lower, win_upper=upper, method=method
        )
        return scores.sort(
            pl.col("win_probability").round(12), descending=True, maintain_order=True
        )

    def verdict(self, board: Board, letters: pl.DataFrame) -> str:
        """Why the first letter leads, or that it may not."""
        first = letters.row(0, named=True)
        likeliest = letters.row(letters["hit_probability"].arg_max() or 0, named=True)
        letter, wins = first["letter"], _wins(first)
        if (
            rivals := letters[1:]
            .filter(pl.col("win_upper") > first["win_probability"] + 1e-12)
            .to_dicts()
        ):
            ceiling = percent(outwards(max(rival["win_upper"] for rival in rivals), ceil))
            return (
                f"The best letter is still open: {letter} wins {wins}, and "
                f"{rivals[0]['letter']} or another may win up to {ceiling}."
            ) + self._how_to_settle(board)
        said = f"{letter} is the best letter: it hits {percent(first['hit_probability'])}, "
        said += f"and best play then wins {wins}."
        if likeliest["hit_probability"] > first["hit_probability"] + 1e-12:
            worse = "no more" if likeliest["win_upper"] >= first["win_probability"] else "less"
            said += f" {likeliest['letter']} hits more often, but wins {worse}."
        return said

    def _how_to_settle(self, board: Board) -> str:
        if self._problem is None:
            return ""
        name, _, length, lives, prior = self._problem
        if len(self.lexicon.candidates(board)) == len(self.lexicon) and not board.missed:
            command = ["solve", "prior", "--lengths", str(length), "--defendant", str(prior)]
        else:
            command = ["advise", board.pattern, "--missed", board.missed, "--effort", "full"]
            command += ["--defendant", str(prior)]
        command += ["--words", name, "--lives", str(lives)]
        return f" To settle it: hangman {shlex.join(command)}"

    def against_a_cheat(self, board: Board) -> tuple[str, int, int]:
        """The letter to guess, and bounds on the misses that a cheat can still force."""
        words = self.lexicon.candidates(board)
        if len(words) == 1:
            return min(set(self.lexicon.words[words[0]]) & set(board.unguessed)), 0, 0
        few, ones = self.lexicon.subset(words), np.ones(len(words))
        stored = self._load(self._demon) if len(few) == len(self.lexicon) else None
        solution = stored or DEMON.solve(Task(self._demon, few, Budget(_CHEAT_WORK), ones))
        splitting = score_board(few, board, few.everything(), ones).filter(
            pl.col("largest_class") < len(few)
        )
        moves = moves_at(few, solution.policy, few.everything(), ANY_LIVES)
        return next(iter(moves), splitting["letter"][0]), int(solution.lower), int(solution.upper)

    def better_letter(self, board: Board, letter: str) -> str | None:
        """Why another guess was clearly better than `letter`, if one was."""
        scores = self.letters(board)
        best, played = scores.row(0, named=True), scores.filter(letter=letter).to_dicts()
        hit = played[0]["hit_probability"] if played else 0.0
        if played and best["win_probability"] - played[0]["win_upper"] >= _CLEARLY_WINS:
            better = f"{best['letter']} wins {_wins(best)} with best play"
            return f"{better}; {letter} wins {_wins(played[0])}."
        if best["hit_probability"] - hit >= _CLEARLY_HITS or hit == 0:
            share = f"{best['hit_probability']:.0%}"
            return f"{best['letter']} had a {share} chance of a hit, and {letter} {hit:.0%}."
        return None
