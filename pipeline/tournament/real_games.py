"""Results that equal real games, each played from the first guess by newly loaded players.

A built-in player's guess depends on the board alone, so the referee may ask about boards in any
order. A user's function may remember earlier turns, or roll dice. It is watched for both.
"""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from random import Random
from typing import TypeVar

import numpy as np

from pipeline.errors import PlayerError
from pipeline.game.arrays import Bools, Bytes, Ints
from pipeline.game.outcomes import Ending
from pipeline.players.own.contained import OutOfTimeError
from pipeline.tournament.referee import NotExactError, Referee, Turn, misses_of

T = TypeVar("T")

_CHECKED_GAMES = 6
_FEWEST_GAMES = 16  # A smaller sample would say too little.


def real_game(referee: Referee, seed: int | str, word: str = "") -> list[Turn]:
    """One game. Users' players begin it as they were loaded, and are asked at every turn."""
    random = Random(seed)
    if not referee.own:
        return list(referee.game(random, word))
    fresh = Referee(referee.strategy, referee.cheat)
    with fresh.forgetting():
        fresh.seed(random.getrandbits(62))
        return list(fresh.game(random, word))


def games_in_time(referee: Referee, games: Iterable[tuple[int | str, str]]) -> list[int]:
    """The misses for each seed and word, or for as many as users' players have the time for."""
    misses = []
    try:
        with referee.allowance():
            for seed, word in games:
                misses.append(misses_of(real_game(referee, seed, word)))
    except OutOfTimeError as error:
        if len(misses) < _FEWEST_GAMES:
            raise PlayerError(str(error), is_timeout=True) from None
    return misses


def exact_endings(referee: Referee, widest: float) -> list[Ending]:
    """Every way that the games end. NotExactError if they can only be sampled."""
    if not referee.own:
        return referee.endings(widest)
    _watch_one_game(referee)
    while not referee.rolls:
        endings = _watched(referee, lambda: referee.endings(widest))
        if not referee.rolls and _real_games_agree(referee, endings):
            return endings
        for own in referee.own:  # Its answers depend on something that cannot be seen.
            own.rolls = own.rolls or own.remembers
            own.remembers = True
    raise NotExactError


def sampled_games(referee: Referee, seeds: Ints, wanted: Bools) -> Bytes:
    """[seed, wanted secret]: the misses in one game."""
    fast = referee.strategy.games(seeds, wanted)
    if fast is not None:
        return fast
    words = referee.secret.named(np.flatnonzero(wanted))

    def play_round(seed: int) -> list[int]:
        if not (referee.rolls or referee.remembers):
            games = (list(referee.game(Random(f"{seed} {word}"), word)) for word in words)
            return list(map(misses_of, games))
        with referee.forgetting() if referee.remembers else nullcontext():
            referee.seed(seed)  # Every board must be asked afresh, so the games share one tree.
            endings = referee.endings(wanted=wanted, random=Random(seed))
        return [ending.misses for ending in sorted(endings)]

    return np.array(_watched(referee, lambda: list(map(play_round, seeds.tolist()))), np.uint8)


def _watch_one_game(referee: Referee) -> None:
    """Most players that remember or roll show it at once, before any board comes out of turn."""
    fresh = Referee(referee.strategy, referee.cheat)
    with fresh.forgetting():
        fresh.seed(0)
        for number, _ in enumerate(fresh.game(Random(0), referee.secret.words[0])):
            if number == 1:
                _watch_memory(fresh)
        _watch_memory(fresh)


def _watch_memory(referee: Referee) -> None:
    for own in referee.own:
        own.watch_memory()


def _watched(referee: Referee, play: Callable[[], T]) -> T:
    """Play, and if that shows the players to remember or to roll, play again as such."""
    while True:
        before = referee.rolls, referee.remembers
        try:
            with referee.forgetting():
                referee.seed(0)
                result = play()
                _watch_memory(referee)
        except PlayerError as fault:
            _confirm(referee, fault)
            continue
        if (referee.rolls, referee.remembers) == before:
            return result


def _confirm(referee: Referee, fault: PlayerError) -> None:
    """Raise a fault only if a real game has it. Otherwise the order of the boards caused it."""
    is_real = referee.remembers or not referee.own or fault.board is None
    if is_real or not all(own.is_alive for own in referee.own):
        raise fault
    assert fault.board
    fitting = referee.secret.named(referee.secret.candidates(fault.board))
    real_game(referee, 0, fitting[0])
    for own in referee.own:
        own.remembers = True


def _real_games_agree(referee: Referee, endings: list[Ending]) -> bool:
    """Whether a few games, the longest among them, have the same guesses when played alone."""
    longest = max(endings, key=lambda ending: ending.misses)
    others = Random(0).sample(endings, min(len(endings), _CHECKED_GAMES))
    for number, ending in enumerate([longest, *others]):
        for turn in real_game(referee, number, referee.secret.words[ending.word]):
            if referee.guessed.get(turn.before.board, turn.guess) != turn.guess:
                return False
    return not referee.rolls
