"""The person guesses."""

from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.cli.game.opponent import Opponent
from pipeline.cli.game.screen import UNDO, Screen, misses
from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.game.letters import is_letter
from pipeline.lab.adviser import Adviser, likeliest, score_board
from pipeline.lab.opponents import make_player
from pipeline.players.base import Setting
from pipeline.players.priors import PRIORS
from pipeline.players.registry import DEFENDANTS
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths
from pipeline.store.wordlists import clues

_USUAL_LENGTHS = range(5, 10)


class _Turn(NamedTuple):
    board: Board
    letter: str = ""  # That led here, unless a whole word was guessed.
    wrong_words: tuple[str, ...] = ()


def play(screen: Screen, spec: Spec, lengths: str | None, random: Random) -> None:
    workspace, name, words, lives = screen.workspace, screen.name, screen.words, screen.lives
    allowed = choose_lengths(lengths, words.lengths, name)
    if words.marks or words.categories:  # Every entry of a sheet gets its turn.
        boards = words.reveal.openings(words.words)
        usual = [len(board) for board in boards if len(board) in allowed and "_" in board]
    else:
        usual = [length for length in allowed if lengths or length in _USUAL_LENGTHS]
    setting = Setting(words, words, random.choice(usual or allowed), lives)
    lexicon, defendant = setting.lexicon, make_player(workspace, DEFENDANTS, spec, name, setting)
    opponent = Opponent(defendant, lexicon, screen.mask, random)
    prior = "uniform" if opponent.cheat else str(spec) if str(spec) in PRIORS else None
    adviser = Adviser(workspace, name, setting.length, lives, opponent.weights, prior)
    # A cheat has no word yet, and so no clues.
    rows = [] if opponent.cheat else clues(workspace.database, name, lexicon.words[opponent.word])
    category, clue = random.choice(rows) if rows else (None, None)
    turns = [_Turn(lexicon.start(opponent.word))]
    size = sum(symbol == "_" or is_letter(symbol) for symbol in turns[0].board.pattern)
    screen.say(
        f"The defendant, {spec}, has a word of {size} letters from {name}."
        + f" Category: {category}." * bool(category)
    )
    print("Type a letter or the whole word; ? for a hint, undo to go back, quit to leave.")
    drawn = None
    while True:
        board, _, wrong = turn = turns[-1]
        adviser.lives = lives - len(wrong)
        is_over = board.finished or not board.lives_left(adviser.lives)
        if turn is not drawn:
            screen.draw(board, len(wrong))
            if screen.explains and not is_over:
                screen.explain(board, *_advice(adviser, board, bool(opponent.cheat)))
        if is_over:
            break
        typed, drawn = screen.ask("Your guess: "), turn
        letters = _letters(typed)
        is_whole = len(letters) == size > 1 and all(
            shown in ("_", c) for shown, c in zip(_letters(board.pattern), letters, strict=True)
        )
        if typed == "?" or (typed == "hint" and not _is_candidate(typed, board, screen)):
            screen.say(f"Clue: {clue}" if clue else _hint(adviser, board, bool(opponent.cheat)))
            clue = None
        elif typed == UNDO and not _is_candidate(typed, board, screen):
            turns, drawn = turns[:-1] or turns, None
        elif letters in wrong or (len(typed) == 1 and letters and typed in board.guessed):
            print(f"You have tried {typed} already. That costs nothing.")
        elif is_whole:
            turns.append(_guess_whole(opponent, turn, letters))
        elif len(typed) != 1 or not is_letter(typed):
            print("Type one letter, or a whole word that fits the board.")
        else:
            opponent.dodge(board, _left(opponent, turn), typed)
            turns.append(_Turn(board.after(typed, lexicon.words[opponent.word]), typed, wrong))
    word = lexicon.words[opponent.word]
    won = f"You win with {misses(len(board.missed) + len(wrong))}: {word}."
    screen.say(won if board.finished else f"Hanged. The word was {word}.")
    if opponent.cheat:
        _show_dodges(screen, turns)
    _show_mistakes(screen, adviser, turns, bool(opponent.cheat))


def _letters(text: str) -> str:
    return "".join(symbol for symbol in text if symbol == "_" or is_letter(symbol))


def _is_candidate(typed: str, board: Board, screen: Screen) -> bool:
    """On a board that is nearly `hint` or `undo`, that is a guess and no command."""
    lexicon = screen.words.lexicon(len(board.pattern))
    return board.pattern.count("_") < 3 and typed in lexicon.named(lexicon.candidates(board))


def _left(opponent: Opponent, turn: _Turn) -> Indices:
    words = opponent.lexicon.candidates(turn.board)
    return words[[_letters(word) not in turn.wrong_words for word in opponent.lexicon.named(words)]]


def _guess_whole(opponent: Opponent, turn: _Turn, letters: str) -> _Turn:
    wrong = _Turn(turn.board, "", (*turn.wrong_words, letters))
    if opponent.cheat and len(others := _left(opponent, wrong)):
        opponent.change_to(others)
    word = opponent.lexicon.words[opponent.word]
    if _letters(word) == letters:
        return _Turn(replace(turn.board, pattern=word), "", turn.wrong_words)
    print("That is not it, and it costs a life.")
    return wrong


def _advice(adviser: Adviser, board: Board, cheating: bool) -> tuple[pl.DataFrame, str]:
    """The letters, the best first, and why it leads."""
    if not cheating:
        letters = adviser.letters(board)
        return letters, adviser.verdict(board, letters)
    letter, least, most = adviser.against_a_cheat(board)
    left, forced = board.lives_left(adviser.lives), f"{least} to {most}" if least < most else least
    outlook = (
        "you win"
        if most < left
        else "a perfect cheat hangs you"
        if least >= left
        else "the game is open"
    )
    letters = score_board(
        adviser.lexicon, board, adviser.lexicon.candidates(board), adviser.weights
    )
    return letters.sort(pl.col("letter") != letter, maintain_order=True), (
        f"Misses that a cheat can still force after {letter} and best play: {forced}. "
        f"With {left} left to hang you, {outlook}."
    )


def _hint(adviser: Adviser, board: Board, cheating: bool) -> str:
    letters, why = _advice(adviser, board, cheating)
    return f"Hint: try {letters['letter'][0]}. {why}"


def _show_dodges(screen: Screen, turns: list[_Turn]) -> None:
    lexicon, mask, dodges = screen.words.lexicon(len(turns[0].board.pattern)), screen.mask, []
    for (board, *_), (after, letter, _) in pairwise(turns):
        before, kept = lexicon.candidates(board), lexicon.candidates(after)
        if letter and len(dropped := np.setdiff1d(before, kept)):
            answer = "said no" if letter in after.missed else f"showed {after.pattern}"
            dodges.append(
                f"\n  {letter}: it {answer}, keeping {len(kept):,} of {len(before):,} words "
                f"({likeliest(lexicon, kept, 3, mask)}) and dropping "
                f"{likeliest(lexicon, dropped, 3, mask)}"
            )
    if dodges:
        screen.say("\nThe defendant never chose a word. How it dodged:" + "".join(dodges))


def _show_mistakes(screen: Screen, adviser: Adviser, turns: list[_Turn], cheating: bool) -> None:
    print("\nLooking back" + ", had it picked a word evenly" * cheating + ":")
    found = False
    for number, ((board, _, wrong), (_, letter, _)) in enumerate(pairwise(turns), 1):
        adviser.lives = screen.lives - len(wrong)
        if letter and (better := adviser.better_letter(board, letter)):
            screen.say(f"  Guess {number}, on {board}: {better}")
            found = True
    if not found:
        print("  No guess was clearly better than yours.")
