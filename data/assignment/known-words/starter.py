"""A Hangman strategy to improve. Rename this file to your own name, and hand it in."""


def guess(board, candidates):
    """The next letter: here, the first open one of the first word that still fits."""
    return next(letter for letter in candidates[0] if letter in board.unguessed)
