"""`advise`: every letter's worth on one board."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from pipeline import defaults
from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.lab.advice import wording
from pipeline.lab.advice.adviser import Adviser
from pipeline.lab.advice.letter_worth import LetterWorth, estimates
from pipeline.lab.advice.quick_players import guess_for_misses, make_adviser, make_player
from pipeline.lab.advice.typed_boards import read_board
from pipeline.lab.defendant_weights import weights_of
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Preference, Setting
from pipeline.players.greedy import Frequency
from pipeline.players.registry import STRATEGIES, honest, made_for
from pipeline.players.spec import PlayerName, Spec
from pipeline.solvers.games import PRIOR

_WHERE_KNOWN = ("win_probability", "win_upper", "guess_probability")


def advise(
    workspace: Workspace,
    name: str,
    pattern: str,
    missed: Iterable[str],
    lives: int | None,
    strategy: PlayerName | None,
    defendant: PlayerName | None,
    effort: str,
) -> pl.DataFrame:
    """By default the best letter has the best chance of winning, or without `lives`, of hitting."""
    spec = STRATEGIES.parse(strategy or ("expected-win" if lives else "frequency"))
    against = honest(defendant or spec.expects or spec.prior)
    is_searched = STRATEGIES.traits(spec).game is PRIOR
    if is_searched:
        lives = lives or defaults.LIVES
    words = workspace.words(name)
    board = read_board(pattern, missed, words, workspace.info(name).spelling, lives)
    setting = Setting(words, words, len(board.pattern), lives or defaults.LIVES)
    candidates = setting.lexicon.candidates(board)
    if len(candidates) == 0 or spec.is_unlisted:
        return _frame(_without_candidates(workspace, name, spec, setting, board))
    problem = PRIOR.problem(name, setting.length, setting.lives, str(against))
    weights, _ = weights_of(workspace, problem, against)
    adviser = make_adviser(workspace, name, setting, weights, against if lives else None, effort)
    advice = adviser.by_best_play(board, candidates, lives) if lives else None
    if advice is None or not is_searched:
        if strategy:
            preference = _preference(workspace, name, spec, setting, board, candidates)
        else:  # The default rule follows the defendant. One that is named keeps its own prior.
            spec = made_for(spec.name, against)
            preference = Frequency(setting, weights).preference(board, candidates)
        letters = advice.letters if advice else adviser.letters(board, candidates)
        advice = adviser.by_rule(letters, spec, preference)
    workspace.progress.tell(wording.candidates(setting.lexicon, board, candidates, adviser.mask))
    workspace.progress.tell(advice.reason)
    return _frame(advice.letters)


def _without_candidates(
    workspace: Workspace, name: str, spec: Spec, setting: Setting, board: Board
) -> list[LetterWorth]:
    none = np.empty(0, np.int32)
    adviser = Adviser(setting.lexicon, np.empty(0), workspace.mask(name))
    if spec.is_unlisted:
        preference = _preference(workspace, name, spec, setting, board, none)
        advice = adviser.by_rule(estimates(preference.scores), spec, preference)
        workspace.progress.tell(f"The entries of {name} are ruled out. {advice.reason}")
        return advice.letters
    letters = adviser.letters(board, none)
    plays_on = not STRATEGIES.traits(spec).needs_candidates
    workspace.progress.tell(wording.no_candidate(name, board, spec if plays_on else None))
    if not plays_on:
        return letters
    preference = _preference(workspace, name, spec, setting, board, none)
    return adviser.by_rule(letters, spec, preference).letters


def _preference(
    workspace: Workspace, name: str, spec: Spec, setting: Setting, board: Board, words: Indices
) -> Preference:
    game = STRATEGIES.traits(spec).game
    if game and game.counts_misses and len(words) > 1:
        return Preference(guess_for_misses(workspace, spec, name, setting, board, words), {})
    with make_player(workspace, STRATEGIES, spec, name, setting) as player:
        if player.own:
            player.own.seed(defaults.SEED)
        return player.preference(board, words)


def _frame(letters: list[LetterWorth]) -> pl.DataFrame:
    rows = pl.DataFrame(letters).drop("splits")
    return rows.drop(name for name in _WHERE_KNOWN if rows[name].count() == 0)
