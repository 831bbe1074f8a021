"""The person guesses."""

from random import Random

import numpy as np

from pipeline.cli.game.screen import UNDO, ask, draw, misses
from pipeline.game.arrays import Bools, Floats, Indices
from pipeline.game.board import Board
from pipeline.game.letters import is_word
from pipeline.game.lexicon import Lexicon
from pipeline.game.tree import tree_misses
from pipeline.lab.adviser import Adviser, likeliest
from pipeline.lab.opponents import make_player
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.players.base import Cheat, Defendant, Honest, Setting
from pipeline.players.cheats import Demon
from pipeline.players.priors import PRIORS
from pipeline.players.registry import DEFENDANTS
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths

_USUAL_LENGTHS = range(5, 10)
_DEMON_PATIENCE = 2 * 10**7  # About half a second for a move.


def play(
    workspace: Workspace, name: str, spec: Spec, lengths: str | None, lives: int, random: Random
) -> None:
    words = workspace.words(name)
    allowed = choose_lengths(lengths, words.lengths, name)
    usual = [length for length in allowed if lengths or length in _USUAL_LENGTHS]
    setting = Setting(words, words, random.choice(usual or allowed), lives)
    defendant, lexicon = make_player(workspace, DEFENDANTS, spec, name, setting), setting.lexicon
    if isinstance(defendant, Demon):
        defendant.patience = _DEMON_PATIENCE
    mask = workspace.mask(name)
    clean = np.array([mask.is_clean(word) for word in lexicon.words])
    word, boards, letters = (
        _secret(defendant, lexicon, clean, random),
        [lexicon.start()],
        list[str](),
    )
    cheating = isinstance(defendant, Cheat)
    prior = "uniform" if cheating else str(spec) if str(spec) in PRIORS else None
    adviser = Adviser(
        workspace, name, setting.length, lives, _weights(defendant, lexicon, clean), prior
    )
    print(f"{spec} has a word of {setting.length} letters from {name}.")
    print("Type a letter; ? for a hint, undo to take a guess back, quit to leave.")
    draw(boards[0], lives, mask)
    while not (board := boards[-1]).finished and board.lives_left(lives):
        typed = ask("Your guess: ")
        if typed in ("?", "hint"):
            print(_hint(adviser, board, cheating))
        elif typed == UNDO:
            boards, letters = boards[:-1] or boards, letters[:-1]
            draw(boards[-1], lives, mask)
        elif len(typed) != 1 or not is_word(typed):
            print("Type one letter.")
        elif typed in board.guessed:
            print(f"You have tried {typed} already. That costs nothing.")
        else:
            if isinstance(defendant, Cheat):
                kept = defendant.keep(board, _cheats_words(defendant, board, lexicon, clean), typed)
                word = random.choice(
                    lexicon.named(kept[clean[kept]] if clean[kept].any() else kept)
                )
            boards.append(board.after(typed, word))
            letters.append(typed)
            draw(boards[-1], lives, mask)
    print(
        f"You win with {misses(board)}: {mask(word)}."
        if board.finished
        else f"Hanged. The word was {mask(word)}."
    )
    if isinstance(defendant, Cheat):
        _show_dodges(lexicon, boards, letters, mask)
    _show_mistakes(adviser, boards, letters, cheating)


def _secret(defendant: Defendant, lexicon: Lexicon, clean: Bools, random: Random) -> str:
    if isinstance(defendant, Cheat):
        if defendant.own:
            defendant.own.seed(random.getrandbits(63), watched=False)
        return ""
    draw = defendant.draw if isinstance(defendant, Honest) else None
    draws = (draw(random.getrandbits(63)) for _ in range(20)) if draw else ()
    weights = next(
        (drawn for drawn in draws if drawn[clean].any()), _weights(defendant, lexicon, clean)
    )
    weights = weights * clean if weights[clean].any() else weights
    return random.choices(lexicon.words, weights.tolist())[0]


def _weights(defendant: Defendant, lexicon: Lexicon, clean: Bools) -> Floats:
    """Not knowing the person's strategy, `exploiter` picks a worst word for `frequency`."""
    if isinstance(defendant, Honest):
        return (
            np.mean([*map(defendant.draw, range(50))], 0) if defendant.draw else defendant.weights
        )
    if isinstance(defendant, Cheat):
        return np.ones(len(lexicon))
    made = (tree_misses(lexicon) + 1.0) * (clean if clean.any() else 1)
    return (made == made.max()).astype(float)


def _cheats_words(cheat: Cheat, board: Board, lexicon: Lexicon, clean: Bools) -> Indices:
    """The inoffensive candidates, unless a perfect cheat needs the others for a hanging."""
    words = lexicon.candidates(board)
    decent = words[clean[words]]
    if len(decent) in (0, len(words)):
        return words
    needed = (
        isinstance(cheat, Demon) and not cheat.hangs(board, decent) and cheat.hangs(board, words)
    )
    return words if needed else decent


def _hint(adviser: Adviser, board: Board, cheating: bool) -> str:
    if not cheating:
        letters = adviser.letters(board)
        return f"Hint: try {letters['letter'][0]}. {adviser.verdict(board, letters)}"
    letter, least, most = adviser.against_a_cheat(board)
    left, forced = board.lives_left(adviser.lives), f"{least} to {most}" if least < most else least
    outlook = (
        "you win"
        if most < left
        else "a perfect cheat hangs you"
        if least >= left
        else "the game is open"
    )
    return (
        f"Hint: try {letter}. Misses that a cheat can still force against best play: {forced}. "
        f"With {left} left to hang you, {outlook}."
    )


def _show_dodges(lexicon: Lexicon, boards: list[Board], letters: list[str], mask: Mask) -> None:
    print("\nThe defendant never chose a word. How it dodged:")
    for board, after, letter in zip(boards, boards[1:], letters, strict=False):
        before, kept = lexicon.candidates(board), lexicon.candidates(after)
        dropped = np.setdiff1d(before, kept)
        if len(dropped):
            answer = "said no" if letter in after.missed else f"showed {mask(after.pattern)}"
            print(
                f"  {letter}: it {answer}, keeping {len(kept):,} of {len(before):,} words "
                f"({likeliest(lexicon, kept, 3, mask)}) and dropping "
                f"{likeliest(lexicon, dropped, 3, mask)}"
            )


def _show_mistakes(
    adviser: Adviser, boards: list[Board], letters: list[str], cheating: bool
) -> None:
    print("\nLooking back" + ", had it picked a word evenly" * cheating + ":")
    found = False
    for turn, (board, letter) in enumerate(zip(boards, letters, strict=False), 1):
        if better := adviser.better_letter(board, letter):
            print(f"  Guess {turn}, on {board}: {better}")
            found = True
    if not found:
        print("  No guess was clearly better than yours.")
