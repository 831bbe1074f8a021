"""The person thinks of a word."""

import re
from random import Random

import numpy as np
import polars as pl

from pipeline.cli.game.screen import UNDO, Screen, misses
from pipeline.errors import InputError
from pipeline.game.board import Board
from pipeline.game.letters import is_letter
from pipeline.game.rules import BLANK, MAX_LENGTH
from pipeline.lab.adviser import likeliest, score_board
from pipeline.lab.boards import check_opened, read_pattern
from pipeline.lab.opponents import make_player
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.ranges import parse_ranges
from pipeline.reporting.formats import percent
from pipeline.tournament import referee


def play(screen: Screen, spec: Spec, lengths: str | None, random: Random) -> None:
    words, name, lives = screen.words, screen.name, screen.lives
    boards = [Board(_opening(screen, lengths), "", words.alphabet, words.given)]
    setting = Setting(words, words, len(boards[0].pattern), lives)
    strategy = make_player(screen.workspace, STRATEGIES, spec, name, setting)
    lexicon = setting.lexicon
    if strategy.own:
        strategy.own.seed(random.getrandbits(63), watched=False)
    kind = f"of {setting.length} letters" if words.is_plain else f"that fits {boards[0].pattern}"
    screen.say(f"Think of a word {kind}. {spec} will guess it.")
    print("Answer no, or the places (2 5), or the board (_e__e); undo to go back, quit to leave.")
    letters, fitted = dict[Board, str](), True
    screen.draw(boards[0])
    while not (board := boards[-1]).finished and board.lives_left(lives) and board.unguessed:
        candidates = lexicon.candidates(board)
        if fitted and len(candidates) == 0:
            screen.say(f"No word of {name} fits, so I go by spelling. If you mistyped, type undo.")
        fitted = len(candidates) > 0
        if board not in letters:
            guess = strategy.guess(board, candidates)
            letters[board] = letter = referee.draw(guess, random)
            if screen.explains and fitted:
                scores = score_board(lexicon, board, candidates, np.ones(len(lexicon)))
                rule = "" if spec.file else f" ({STRATEGIES.entries[spec.name].description})"
                odds = f", and drew it with a chance of {percent(guess[letter])}" * (len(guess) > 1)
                first = scores.sort(pl.col("letter") != letter, maintain_order=True)
                screen.explain(board, first, f"{spec}{rule} picks {letter}{odds}.")
        typed = screen.ask(f"Is there {letters[board]}? ")
        try:
            undone = boards[:-1] or boards
            boards = (
                undone
                if typed == UNDO
                else [*boards, _answered(board, letters[board], typed, words.marks)]
            )
            screen.draw(boards[-1])
        except InputError as error:
            print(error)
    if board.finished:
        screen.say(f"I win with {misses(len(board.missed))}: {board.pattern}.")
    elif len(left := lexicon.candidates(board)):
        screen.say(f"You win. Was it {likeliest(lexicon, left, 6, screen.mask)}?")
    else:
        screen.say(_check_answers(screen, boards, [letters[board] for board in boards[:-1]]))


def _opening(screen: Screen, lengths: str | None) -> str:
    asked = [n for span in parse_ranges(lengths, "lengths") for n in span[:2]] if lengths else []
    typed, plain = str(asked[0]) if len(asked) == 1 else "", not str(screen.words.reveal)
    question = (
        f"How many letters has your word (1 to {MAX_LENGTH})? "
        if screen.words.is_plain
        else ("Type the board as it starts, with _ for each hidden letter: ")
    )
    while True:
        if plain and typed.isdecimal() and len(typed) < 3 and 0 < int(typed) <= MAX_LENGTH:
            return BLANK * int(typed)
        try:
            if typed and BLANK in (pattern := read_pattern(typed, screen.words.marks)):
                check_opened(pattern, screen.words)
                return pattern
            if typed and typed != lengths:
                print(f"Give {'a number, or ' * plain}a board with blanks, such as _o___ _e__.")
        except InputError as error:
            print(error)
        typed = screen.ask(question)


def _check_answers(screen: Screen, boards: list[Board], letters: list[str]) -> str:
    """The answers fit no word of the list, so the win stands only if they fit the person's."""
    opening, word = boards[0].pattern, ""
    while len(word) != len(opening) or not all(
        is_letter(c) if shown == BLANK else c == shown
        for c, shown in zip(word, opening, strict=True)
    ):
        if word:
            print(f"That does not fit {opening}, which has {len(opening)} places.")
        word = screen.ask(f"No word of {screen.name} fits your answers. What was it ({opening})? ")
    for before, letter, after in zip(boards, letters, boards[1:], strict=False):
        if (true := before.after(letter, word)) != after:
            said, right = ("no" if letter in b.missed else b.pattern for b in (after, true))
            return f"That is no win: for {letter} you answered {said}, and {word} makes it {right}."
    return f"You win. Your answers were right, and {word} is not in {screen.name}."


def _answered(board: Board, letter: str, typed: str, marks: str) -> Board:
    length = len(board.pattern)
    if typed in ("no", "n", "0") and typed != _only(board, letter):
        places = []
    elif re.fullmatch(r"[\d\s,]*\d[\d\s,]*", typed):
        places = [int(number[:9]) - 1 for number in re.findall(r"\d+", typed)]
        if not all(0 <= place < length for place in places):
            raise InputError(f"Places run from 1 to {length}. Separate them with spaces.")
    elif typed and len(pattern := read_pattern(typed, marks)) == length:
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
