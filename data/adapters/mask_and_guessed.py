"""For a course whose students write `guesser(mask, guessed)`.

`mask` is a list such as ["_", "p", "p", "_", "e"], and `guessed` is the set of letters tried.
"""


def adapt(module, words):
    def guess(board, candidates):
        return module.guesser(list(board.pattern), set(board.guessed))

    return guess
