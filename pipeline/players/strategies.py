"""The built-in strategies."""

from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.partition import scratch_for
from pipeline.game.scoring import FREQUENCY, TIE, score_letters, without_zeros
from pipeline.players.base import Guess, Setting, Strategy
from pipeline.players.priors import PRIORS
from pipeline.players.unlisted import letter_model
from pipeline.solvers.policy import moves_at
from pipeline.solvers.solution import Solution


class Blind(Strategy):
    """A strategy that does not look at the candidates, and so cannot run out of them."""

    def guess(self, board: Board, candidates: Indices) -> Guess:
        return self.choose(board, candidates)


class RandomLetters(Blind):
    sampled = True

    def choose(self, board: Board, candidates: Indices) -> Guess:
        letters = board.unguessed
        return dict.fromkeys(letters, 1 / len(letters))


class FixedOrder(Blind):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        holders = setting.known.holders
        self.order = sorted(setting.alphabet, key=lambda letter: -holders[letter])

    def choose(self, board: Board, candidates: Indices) -> Guess:
        guessed = board.guessed
        return {next(letter for letter in self.order if letter not in guessed): 1.0}


class Ngram(Blind):
    def choose(self, board: Board, candidates: Indices) -> Guess:
        return {letter_model(self.setting.known).guess(board): 1.0}


class Scoring(Strategy):
    """Scores the letters that split the candidates; guesses the best, or draws one by score."""

    def __init__(
        self,
        setting: Setting,
        rule: int = FREQUENCY,
        prior: str | Floats = "uniform",
        drawn: bool = False,
    ) -> None:
        super().__init__(setting)
        self.rule, self.sampled = rule, drawn
        self.prior: Floats = without_zeros(
            PRIORS[prior](self.lexicon) if isinstance(prior, str) else prior
        )
        self.scratch = scratch_for(self.lexicon.encoding)

    def scores(self, candidates: Indices) -> dict[str, float]:
        """The score of each letter that splits the candidates, in code-point order."""
        scratch, alphabet = self.scratch, self.lexicon.alphabet
        count = score_letters(self.lexicon.encoding, scratch, candidates, self.prior, self.rule)
        return {alphabet[i]: scratch.score.item(i) for i in sorted(scratch.letters[:count])}

    def choose(self, board: Board, candidates: Indices) -> Guess:
        return self.by_scores(board, candidates, self.scores(candidates))

    def by_scores(self, board: Board, candidates: Indices, scores: dict[str, float]) -> Guess:
        if len(candidates) == 1:
            return {min(set(self.lexicon.words[candidates[0]]) - board.guessed): 1.0}
        if self.sampled:
            total = sum(scores.values())
            return {letter: score / total for letter, score in scores.items()}
        top = max(scores.values())
        return {next(letter for letter, score in scores.items() if score >= top - TIE): 1.0}


class PolicyPlayer(Strategy):
    """Follows a solver's policy, and `frequency` where the policy is silent."""

    def __init__(self, setting: Setting, solution: Solution) -> None:
        super().__init__(setting)
        self.policy = solution.policy
        self.lives = solution.problem.policy_lives
        self.uses_lives = solution.problem.lives is not None
        self.otherwise = Scoring(setting)

    def choose(self, board: Board, candidates: Indices) -> Guess:
        moves = moves_at(self.lexicon, self.policy, candidates, board.lives_left(self.lives))
        return moves or self.otherwise.choose(board, candidates)
