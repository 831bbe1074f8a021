"""Every letter's worth on one board."""

import numpy as np
import polars as pl

from pipeline import defaults
from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon
from pipeline.game.scoring import ENTROPY, ENTROPY_HIT, FREQUENCY, SMALLEST_CLASS, without_zeros
from pipeline.jobs.executors import run_jobs
from pipeline.lab.boards import read_board
from pipeline.lab.opponents import make_player
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.players.base import Setting, Strategy, letter_model
from pipeline.players.custom import CustomStrategy, own_guess
from pipeline.players.priors import PRIORS
from pipeline.players.registry import STRATEGIES
from pipeline.players.strategies import FixedOrder, Ngram, Scoring
from pipeline.solvers.studies.chances import win_chances

_WORK = 6 * 10**6  # About a quarter of a second.
_CLEARLY_WINS, _CLEARLY_HITS = 0.02, 0.25
_SCORES = {
    "letter": pl.String,
    "hit_probability": pl.Float64,
    "entropy": pl.Float64,
    "expected_remaining": pl.Float64,
    "largest_class": pl.Int64,
}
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
    strategy: str | None,
) -> pl.DataFrame:
    """By default the best letter has the best chance of winning, or without `lives`, of hitting."""
    spec = STRATEGIES.parse(strategy or ("expected-win" if lives else "frequency"))
    searched = spec.name == "expected-win" and not spec.file
    lives = lives or (defaults.LIVES if searched else None)
    words = workspace.words(name)
    board = read_board(pattern, missed, words.alphabet, lives)
    setting = Setting(words, words, len(board.pattern), lives or defaults.LIVES)
    lexicon, candidates = setting.lexicon, setting.lexicon.candidates(board)
    if len(candidates) == 0:
        workspace.progress.tell(
            f"No word of {name} fits {board}. This is ngram's advice, from spelling alone."
        )
        return _estimates(setting, board)
    letters = score_board(lexicon, board, candidates, PRIORS[spec.prior](lexicon), lives)
    if not searched:
        player = make_player(workspace, STRATEGIES, spec, name, setting)
        letters = _ranked_by(player, board, candidates, letters)
    workspace.progress.tell(
        f"{len(candidates):,} candidate{'s' * (len(candidates) > 1)} for {board}. Likeliest: "
        f"{likeliest(lexicon, candidates, 8, workspace.mask(name))}. Ranked by {spec}."
    )
    return letters.drop("largest_share")


def likeliest(lexicon: Lexicon, words: Indices, most: int, mask: Mask) -> str:
    """The most used of them, with offensive ones last."""
    named = sorted(
        lexicon.named(lexicon.by_usage(words)[: 3 * most]), key=mask.is_clean, reverse=True
    )
    return mask(", ".join(named[:most])) + ", …" * (len(words) > most)


def score_board(
    lexicon: Lexicon, board: Board, candidates: Indices, prior: Floats, lives: int | None
) -> pl.DataFrame:
    """A row for each open letter, the best first. `win_probability` is a proven lower bound."""
    weights = without_zeros(prior)[candidates]
    rows = []
    for letter in board.unguessed:
        cells = lexicon.cells(letter, candidates)
        sizes, shares = np.bincount(cells), np.bincount(cells, weights) / weights.sum()
        entropy = np.sum(np.sort(shares[sizes > 0] * np.log2(1 / shares[sizes > 0])))
        hit = weights[cells > 0].sum() / weights.sum()
        rows.append(
            (letter, hit, max(entropy, 0.0), np.sum(shares * sizes), sizes.max(), shares.max())
        )
    scores = pl.DataFrame(rows, _SCORES | {"largest_share": pl.Float64}, orient="row").with_columns(
        method=pl.lit("exact")
    )
    order = [pl.col("hit_probability").round(12)]
    if lives:
        left = board.lives_left(lives)
        chances = win_chances(lexicon.subset(candidates), weights, left, board.unguessed, _WORK)
        lower, upper = np.array([chances[letter] for letter in board.unguessed]).T
        scores = scores.drop("method").with_columns(
            win_probability=lower,
            win_upper=upper,
            method=pl.Series(np.where(lower == upper, "exact", "bounded").tolist()),
        )
        order.insert(0, pl.col("win_probability").round(12))
    return scores.sort(order, descending=True, maintain_order=True)


def better_letter(lexicon: Lexicon, board: Board, letter: str, lives: int) -> str | None:
    """Why another guess was clearly better than `letter`, if one was."""
    scores = score_board(lexicon, board, lexicon.candidates(board), np.ones(len(lexicon)), lives)
    best, played = scores.row(0, named=True), scores.filter(letter=letter).to_dicts()
    hit = played[0]["hit_probability"] if played else 0.0
    if played and best["win_probability"] - played[0]["win_upper"] >= _CLEARLY_WINS:
        least, most = (
            "at least " * (best["method"] != "exact"),
            "at most " * (played[0]["method"] != "exact"),
        )
        return (
            f"{best['letter']} wins {least}{best['win_probability']:.0%} with best play; "
            f"{letter} wins {most}{played[0]['win_upper']:.0%}."
        )
    if best["hit_probability"] - hit >= _CLEARLY_HITS or hit == 0:
        share = f"{best['hit_probability']:.0%}"
        return f"{best['letter']} was in {share} of the words, {letter} in {hit:.0%}."
    return None


def _ranked_by(
    player: Strategy, board: Board, candidates: Indices, letters: pl.DataFrame
) -> pl.DataFrame:
    """By the strategy's chance of guessing each letter, then by its own scores if it has any."""
    if isinstance(player, Scoring):  # The rows hold its scores, so no kernel need be loaded.
        splitting = letters.filter(pl.col("largest_class") < len(candidates)).sort("letter")
        scores = dict(splitting.select("letter", _RULES[player.rule]).rows())
        guess = player.by_scores(board, candidates, scores)
    elif isinstance(player, CustomStrategy):
        [(_, guess)], scores = (
            run_jobs(own_guess, [(player.setting, player.own.spec, board)], 1, apart=True),
            {},
        )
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
    chances = letter_model(setting.known).hit_chances(board)
    rows = [(letter, chance, None, None, None) for letter, chance in chances.items()]
    estimates = pl.DataFrame(rows, _SCORES, orient="row").with_columns(method=pl.lit("estimate"))
    return estimates.sort("hit_probability", descending=True, maintain_order=True)
