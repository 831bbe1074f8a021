"""Every letter's worth on one board."""

from dataclasses import replace

import numpy as np
import polars as pl

from pipeline import defaults
from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.game.letters import parts_of
from pipeline.game.scoring import ENTROPY, ENTROPY_HIT, FREQUENCY, SMALLEST_CLASS
from pipeline.jobs.batch import make_solve
from pipeline.jobs.executors import run_jobs
from pipeline.lab.adviser import SCORES, Adviser, likeliest, score_board
from pipeline.lab.boards import read_board
from pipeline.lab.opponents import make_player
from pipeline.lab.priors import weights_of
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting, Strategy
from pipeline.players.custom import CustomStrategy, own_guess
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Player
from pipeline.players.strategies import FixedOrder, Ngram, Scoring
from pipeline.players.unlisted import letter_model, unlisted_chances
from pipeline.reporting.formats import percent
from pipeline.solvers.games import PRIOR

_RULES = {
    FREQUENCY: pl.col("hit_probability"),
    ENTROPY: pl.col("entropy"),
    ENTROPY_HIT: pl.col("entropy") * pl.col("hit_probability"),
    SMALLEST_CLASS: -pl.col("largest_share"),
}


def advise(
    workspace: Workspace,
    name: str,
    pattern: str,
    missed: str,
    lives: int | None,
    strategy: Player | None,
    defendant: Player | None,
    effort: str,
) -> pl.DataFrame:
    """By default the best letter has the best chance of winning, or without `lives`, of hitting."""
    spec = STRATEGIES.parse(strategy or ("expected-win" if lives else "frequency"))
    expected = defendant or spec.expects or spec.prior
    against = make_solve(game="prior", defendant=expected, effort=effort).defendant
    prior = str(against)
    workspace.meet([against])
    if not strategy and defendant:
        spec = replace(spec, parameters={"prior": prior})
    searched = spec.name == "expected-win" and not spec.file
    lives = lives or (defaults.LIVES if searched else None)
    words = workspace.words(name)
    board = read_board(pattern, missed, words, workspace.info(name).language, lives)
    setting = Setting(words, words, len(board.pattern), lives or defaults.LIVES)
    lexicon, candidates = setting.lexicon, setting.lexicon.candidates(board)
    if len(candidates) == 0:
        if spec.name == "person" and not spec.file:
            return _ranked_by(
                STRATEGIES.make(spec, setting), board, candidates, _estimates(setting, board)
            )
        is_phrase = parts_of(board.pattern)[0][0] != board.pattern
        how = (
            "taken word by word, from the list and ngram"
            if is_phrase
            else "ngram's, from spelling alone"
        )
        workspace.progress.tell(f"No entry of {name} fits {board}. This advice is {how}.")
        return _estimates(setting, board)
    weights = weights_of(workspace, PRIOR.problem(name, setting.length, setting.lives, prior))
    if lives:
        adviser = Adviser(workspace, name, lexicon.length, lives, weights, prior, effort)
        why = adviser.verdict(board, letters := adviser.letters(board))
    else:
        letters = score_board(lexicon, board, candidates, weights)
    if not searched:
        player = (
            make_player(workspace, STRATEGIES, spec, name, setting)
            if strategy
            else Scoring(setting, prior=weights)
        )
        letters = _ranked_by(player, board, candidates, letters)
        letter, hit = letters.row(0)[:2]
        rule = "" if spec.file else f" ({STRATEGIES.entries[spec.name].description})"
        why = f"{letter} leads by the rule of {spec}{rule}, and hits {percent(hit)}."
    workspace.progress.tell(
        f"{len(candidates):,} candidate{'s' * (len(candidates) > 1)} for {board}. Likeliest: "
        f"{likeliest(lexicon, candidates, 8, workspace.mask(name))}. Ranked by {spec}.\n{why}"
    )
    return letters.drop("largest_share")


def _ranked_by(
    player: Strategy, board: Board, candidates: Indices, letters: pl.DataFrame
) -> pl.DataFrame:
    """By the strategy's chance of guessing each letter, then by its own scores if it has any."""
    if isinstance(player, Scoring):  # Scored in Python, so that no kernel need be loaded.
        own = score_board(player.lexicon, board, candidates, player.prior)
        splitting = own.filter(pl.col("largest_class") < len(candidates)).sort("letter")
        scores = dict(splitting.select("letter", _RULES[player.rule]).rows())
        guess = player.by_scores(board, candidates, scores)
    elif isinstance(player, CustomStrategy):
        [(_, guess)] = run_jobs(
            own_guess, [(player.setting, player.own.spec, board)], 1, apart=True
        )
        scores = {}
    else:
        guess, scores = player.guess(board, candidates), {}
    if isinstance(player, FixedOrder):
        scores = {letter: -place for place, letter in enumerate(player.order)}
    elif isinstance(player, Ngram):
        scores = letter_model(player.setting.known).hit_chances(board)
    score = pl.Series([scores.get(key, -np.inf) for key in letters["letter"]], dtype=pl.Float64)
    chance = pl.Series([guess.get(key, 0.0) for key in letters["letter"]], dtype=pl.Float64)
    return (
        letters.with_columns(guess_probability=chance, score=score.round(12))
        .sort("guess_probability", "score", descending=True, maintain_order=True)
        .drop("score")
    )


def _estimates(setting: Setting, board: Board) -> pl.DataFrame:
    """The letter model's rough chances. With no candidates there is no partition to score."""
    chances = unlisted_chances(setting.known, board)
    rows = [(letter, chance, None, None, None) for letter, chance in chances.items()]
    estimates = pl.DataFrame(rows, SCORES, orient="row").with_columns(method=pl.lit("estimate"))
    return estimates.sort("hit_probability", descending=True, maintain_order=True)
