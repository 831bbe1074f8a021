"""A Hangman strategy for unseen words. Rename this file to your own name, and hand it in."""


def guess(board, candidates):
    """The letter that the most candidates hold. With none left, that is the first open letter."""
    return max(board.unguessed, key=lambda letter: sum(letter in word for word in candidates))
