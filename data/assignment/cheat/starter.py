"""A cheating defendant to improve. Rename this file to your own name, and hand it in."""


def cheat(board, candidates, letter):
    """The word to answer as: here always the first that fits, which is hardly cheating."""
    return candidates[0]
