"""The person thinks of a word."""

import re
from random import Random

from pipeline.cli.game.screen import UNDO, ask, draw, misses
from pipeline.errors import InputError
from pipeline.game.board import Board
from pipeline.game.rules import BLANK, MAX_LENGTH
from pipeline.lab.adviser import likeliest
from pipeline.lab.boards import read_pattern
from pipeline.lab.opponents import make_player
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.ranges import parse_ranges
from pipeline.tournament import referee


def play(
    workspace: Workspace, name: str, spec: Spec, lengths: str | None, lives: int, random: Random
) -> None:
    words = workspace.words(name)
    setting = Setting(words, words, _length(lengths), lives)
    strategy, lexicon = make_player(workspace, STRATEGIES, spec, name, setting), setting.lexicon
    print(f"Think of a word of {setting.length} letters. {spec} will guess it.")
    print("Answer no, or the places (2 5), or the board (_e__e); undo to go back, quit to leave.")
    boards, letters, fitted = [lexicon.start()], dict[Board, str](), True
    mask = workspace.mask(name)
    if strategy.own:
        strategy.own.seed(random.getrandbits(63), watched=False)
    draw(boards[0], lives, mask)
    while not (board := boards[-1]).finished and board.lives_left(lives) and board.unguessed:
        candidates = lexicon.candidates(board)
        if fitted and len(candidates) == 0:
            print(f"No word of {name} fits, so I go by spelling. If you mistyped, type undo.")
        fitted = len(candidates) > 0
        if board not in letters:
            letters[board] = referee.draw(strategy.guess(board, candidates), random)
        typed = ask(f"Is there {letters[board]}? ")
        try:
            undone = boards[:-1] or boards
            boards = undone if typed == UNDO else [*boards, _answered(board, letters[board], typed)]
            draw(boards[-1], lives, mask)
        except InputError as error:
            print(error)
    if board.finished:
        print(f"I win with {misses(board)}: {mask(board.pattern)}.")
    else:
        left = likeliest(lexicon, lexicon.candidates(board), 6, mask)
        print("You win. " + (f"Was it {left}?" if left else f"Your word is not in {name}."))


def _length(lengths: str | None) -> int:
    asked = [n for span in parse_ranges(lengths, "lengths") for n in span[:2]] if lengths else []
    typed = str(asked[0]) if len(asked) == 1 else ""
    while not (typed.isdecimal() and len(typed) < 3 and 0 < int(typed) <= MAX_LENGTH):
        typed = ask(f"How many letters has your word (1 to {MAX_LENGTH})? ")
    return int(typed)


def _answered(board: Board, letter: str, typed: str) -> Board:
    length = len(board.pattern)
    if typed in ("no", "n", "0") and typed != _only(board, letter):
        places = []
    elif re.fullmatch(r"[\d\s,]*\d[\d\s,]*", typed):
        places = [int(number[:9]) - 1 for number in re.findall(r"\d+", typed)]
        if not all(0 <= place < length for place in places):
            raise InputError(f"Places run from 1 to {length}. Separate them with spaces.")
    elif typed and len(pattern := read_pattern(typed)) == length:
        pairs = zip(board.pattern, pattern, strict=True)
        if any(new not in (BLANK, old, letter) for old, new in pairs):
            raise InputError(f"Add only {letter} to {board.pattern}.")
        places = [place for place, shown in enumerate(pattern) if shown == letter]
    else:
        raise InputError(f"Answer no, the places of {letter}, or a board of {length} places.")
    if taken := [place for place in places if board.pattern[place] != BLANK]:
        raise InputError(
            f"Place {taken[0] + 1} holds {board.pattern[taken[0]]}. To change it, undo."
        )
    return board.after(letter, "".join(letter if i in places else BLANK for i in range(length)))


def _only(board: Board, letter: str) -> str:
    """The finished board, if that letter alone would be it: `n` can be a one-letter word."""
    return board.pattern.replace(BLANK, letter)
