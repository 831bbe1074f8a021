"""Results that equal real games: in each, a new interpreter loads a player and plays one word.

A built-in player's guess depends on the board alone, so the referee may ask about boards in any
order. A user's function is asked in that way too, and then asked again, in another order and under
other seeds. If the order changes an answer, it `remembers`, and each game is played by a copy of
its own. If a seed does, it `rolls`, and is sampled.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import TypeVar

import numpy as np

from pipeline.errors import PlayerError
from pipeline.game.arrays import Bools, Bytes, Ints
from pipeline.game.outcomes import Ending
from pipeline.players.own.contained import FEWEST_GAMES, ChangedAnswerError, OutOfTimeError
from pipeline.tournament.referee import NotExactError, Referee, Turn, misses_of

T = TypeVar("T")

_CHECKED_GAMES = 6


def real_game(referee: Referee, seed: int | str, word: str = "") -> list[Turn]:
    """One game. Users' players are loaded for it, and are asked at every turn."""
    random = Random(seed)
    if not referee.own:
        return list(referee.game(random, word))
    fresh = Referee(referee.strategy, referee.cheat)
    fresh.seed(random.getrandbits(62))
    return list(fresh.game(random, word))


def games_in_time(referee: Referee, games: Iterable[tuple[int | str, str]]) -> list[int]:
    """The misses for each seed and word, or for as many as users' players have the time for."""
    return in_time(referee, (misses_of(real_game(referee, *game)) for game in games), FEWEST_GAMES)


def in_time(referee: Referee, results: Iterator[T], fewest: int) -> list[T]:
    """As many as users' players have the time for. OutOfTimeError if those are too few."""
    finished = []
    try:
        with referee.allowance():
            for result in results:
                finished.append(result)
    except OutOfTimeError:
        if len(finished) < fewest:
            raise
    return finished


def exact_endings(referee: Referee, widest: float) -> list[Ending]:
    """Every way that the games end. NotExactError if they can only be sampled."""
    if not referee.own:
        return referee.endings(widest)
    while not referee.rolls:
        endings = _played(referee, 0, lambda: referee.endings(widest))
        if endings is not None and _is_the_same_under_other_seeds(referee, endings):
            return endings
    raise NotExactError


def one_round(referee: Referee, seed: int, wanted: Bools, is_checked: bool) -> list[int]:
    """The misses on each wanted secret, under one seed. The games share their first turns."""

    def play() -> list[Ending]:
        return referee.endings(wanted=wanted, random=Random(seed))

    while True:
        endings = _played(referee, seed, play)
        is_sure = referee.remembers or not is_checked
        if endings is not None and (is_sure or _order_is_no_matter(referee, seed)):
            return [ending.misses for ending in sorted(endings)]


def sampled_games(referee: Referee, seeds: Ints, wanted: Bools) -> Bytes:
    """[seed, wanted secret]: the misses in one game."""
    fast = referee.strategy.games(seeds, wanted)
    if fast is not None:
        return fast
    if referee.own:
        rounds = [one_round(referee, seed, wanted, seed == seeds[0]) for seed in seeds.tolist()]
        return np.array(rounds, np.uint8)
    words = referee.secret.named(np.flatnonzero(wanted))
    games = [
        [misses_of(real_game(referee, f"{seed} {word}", word)) for word in words]
        for seed in seeds.tolist()
    ]
    return np.array(games, np.uint8)


def _played(referee: Referee, seed: int, play: Callable[[], T]) -> T | None:
    """None if the order of the boards caused a fault, which a real game does not have."""
    referee.seed(seed)
    if referee.remembers:
        return play()
    for own in referee.own:
        own.is_out_of_turn = True
    try:
        return play()
    except OutOfTimeError:
        raise
    except PlayerError as fault:
        if fault.board:
            referee.seed(seed)
            _play(referee, referee.secret.words[referee.secret.candidates(fault.board)[0]])
    _set_remembers(referee)
    return None


def _is_the_same_under_other_seeds(referee: Referee, endings: list[Ending]) -> bool:
    """If not, the players are now known to roll, or to remember."""
    try:
        if not referee.rolls:
            _check_under_other_seeds(referee, endings)
    except ChangedAnswerError as change:
        if referee.remembers or _order_is_no_matter(referee, 0):
            change.own.rolls = True
        return False
    return not referee.rolls


def _check_under_other_seeds(referee: Referee, endings: list[Ending]) -> None:
    """ChangedAnswerError unless the players give all the same answers again."""
    longest = max(endings, key=lambda ending: ending.misses)
    unplayed = [longest, *Random(0).sample(endings, min(len(endings), _CHECKED_GAMES))]
    other = Referee(referee.strategy, referee.cheat)
    for seeds in zip(*(own.other_seeds() for own in referee.own), strict=False):
        other.seed(seeds[0], is_check=True)
        if referee.remembers:
            other.endings()
            continue
        while unplayed:
            with other.forgetting():
                _play(referee, referee.secret.words[unplayed.pop().word])
        _ask_again(referee)


def _order_is_no_matter(referee: Referee, seed: int) -> bool:
    """Whether the players answer alike in another order, under the seed that they had."""
    with suppress(ChangedAnswerError):
        referee.seed(seed, is_check=True)
        _ask_again(referee)
        return True
    _set_remembers(referee)
    return False


def _play(referee: Referee, word: str) -> None:
    list(Referee(referee.strategy, referee.cheat).game(Random(0), word))


def _ask_again(referee: Referee) -> None:
    for own in referee.own:
        own.ask_again()


def _set_remembers(referee: Referee) -> None:
    for own in referee.own:
        own.remembers = True
        own.rolls = own.has_forfeited = False  # The order may have caused those too.
