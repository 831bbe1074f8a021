"""The three solvers against brute force and a linear program."""

import random
import subprocess
import sys

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import quick, word_lists

from pipeline.assets import asset
from pipeline.game.lexicon import WordList
from pipeline.solvers.budget import NO_LIMIT, Budget
from pipeline.solvers.chances import win_chances
from pipeline.solvers.chase import chase
from pipeline.solvers.demon import solve_demon
from pipeline.solvers.nash import solve_nash
from pipeline.solvers.policy import evaluate
from pipeline.solvers.prior import solve_prior
from pipeline.solvers.solution import Problem
from pipeline.solvers.traps import smallest_trap

lives = st.integers(1, 4)
budgets = st.sampled_from([NO_LIMIT, NO_LIMIT, NO_LIMIT, 1, 300, 3000])
weights = st.lists(st.sampled_from([0, 1, 1, 2, 7, 1000]), min_size=24, max_size=24)


def american(length):
    return [w for w in asset("data", "american.txt").read_text().split() if len(w) == length]


def lexicon_of(words):
    return WordList.of(words).lexicon(len(words[0]))


def demon(words, work=NO_LIMIT):
    return solve_demon(Problem.of("", "demon", len(words[0]), 6), lexicon_of(words), Budget(work))


def prior(words, lives, weights, work=NO_LIMIT):
    problem = Problem.of("", "prior", len(words[0]), lives)
    return solve_prior(problem, lexicon_of(words), np.array(weights, float), Budget(work))


def nash(words, lives, work=NO_LIMIT, earlier=None):
    problem = Problem.of("", "nash", len(words[0]), lives)
    return solve_nash(problem, lexicon_of(words), Budget(work), 0.001, earlier)


@quick(400)
@given(word_lists(24), budgets)
def test_demon_equals_brute_force(words, work):
    solution, truth = demon(words, work), plain.forced_misses(tuple(words))
    assert solution.lower <= truth <= solution.upper
    assert work != NO_LIMIT or solution.lower == solution.upper
    assert evaluate(lexicon_of(words), solution.policy, 0).misses.max() == solution.upper
    proof = tuple(word for word, kept in zip(words, solution.tickets, strict=True) if kept)
    assert plain.forced_misses(proof) >= solution.lower


@quick(500)
@given(word_lists(24), lives, weights, budgets)
def test_prior_equals_brute_force(words, lives, weights, work):
    weights = [*weights[1 : len(words)], 1]
    solution = prior(words, lives, weights, work)
    truth = plain.best_win(words, lives, dict(zip(words, weights, strict=True))) / sum(weights)
    assert solution.lower <= truth <= solution.upper
    assert work != NO_LIMIT or solution.lower == solution.upper
    wins = evaluate(lexicon_of(words), solution.policy, lives).win_rate
    assert np.average(wins, weights=weights) == pytest.approx(solution.lower)


@quick(40)
@given(word_lists(20), lives, st.randoms(use_true_random=True))
def test_prior_takes_fractional_weights(words, lives, random):
    weights = [random.random() ** 8 for _ in words]
    truth = plain.best_win(words, lives, dict(zip(words, weights, strict=True))) / sum(weights)
    solution = prior(words, lives, weights)
    assert solution.lower == solution.upper == pytest.approx(truth, abs=1e-11)


@pytest.mark.parametrize("seed", range(6))
def test_real_words_equal_brute_force(seed):
    """Larger sets with many rare letters, where every cut-off of the search fires."""
    near = [word for word in american(3) if word[1] == "aoi"[seed % 3]]
    words = sorted(random.Random(seed).sample(near, 16))
    assert demon(words).lower == plain.forced_misses(tuple(words))
    weight = {word: 1 + index % (1 + seed) for index, word in enumerate(words)}
    won = prior(words, 4, list(weight.values())).lower * sum(weight.values())
    assert round(won) == plain.best_win(words, 4, weight)


def test_letters_past_the_sixty_fourth():
    alphabet = [chr(0x4E00 + i) for i in range(250)]
    hard = ["".join(random.Random(i).choices(alphabet[60:68], k=3)) for i in range(18)]
    words = sorted(set(hard))
    lexicon = WordList.of([*words, "".join(alphabet[:60]), *alphabet[68:]]).lexicon(3)
    solution = solve_prior(Problem.of("", "prior", 3, 2), lexicon, np.ones(len(words)), Budget())
    assert round(solution.upper * len(words)) == plain.best_win(words, 2, dict.fromkeys(words, 1))


@quick(200)
@given(word_lists(12), lives, st.sampled_from([NO_LIMIT, NO_LIMIT, 1, 3000, 30_000]))
def test_nash_holds_the_linear_programs_value(words, lives, work):
    solution, value = nash(words, lives, work), plain.nash_value(words, lives)
    assert solution.lower - 1e-9 <= value <= solution.upper + 1e-9
    assert work != NO_LIMIT or solution.upper - solution.lower <= 0.001
    wins = evaluate(lexicon_of(words), solution.policy, lives).win_rate
    assert wins.min() == pytest.approx(solution.lower)
    tickets = dict(zip(words, solution.tickets.tolist(), strict=True))
    assert plain.best_win(words, lives, tickets) / sum(tickets.values()) <= solution.upper + 1e-12


def test_nash_goes_on_from_where_it_stopped():
    words = american(2)
    first = nash(words, 6, 10**6)
    lower, upper, rounds = first.lower, first.upper, len(first.rounds)
    assert upper - lower > 0.001
    second = nash(words, 6, earlier=first)
    assert second.rounds[rounds][:2] == (lower, upper)
    assert second.upper - second.lower <= 0.001
    assert second.lower <= 0.3769 and second.upper >= 0.3766


def test_many_small_calls_close_the_gap():
    words, solution = american(2), None
    for _ in range(20):
        solution = nash(words, 6, 4 * 10**6, solution)
    assert solution.upper - solution.lower <= 0.001


def test_a_small_budget_still_bounds_from_the_heaviest_words():
    words = american(4)
    solution = nash(words, 6, 10**8)
    assert 0.1 < solution.lower < 0.33 < solution.upper < 0.5  # The largest family gives 0.5.


@pytest.mark.parametrize(
    ("words", "lives", "forced", "best", "value"),
    [
        ("abc abd aef egh", 1, 1, 2 / 4, 1 / 3),
        ("bat cat hat mat pig gum", 1, 3, 2 / 6, 1 / 5),
        ("bat cat hat mat dog", 2, 3, 3 / 5, 1 / 2),
        ("abbc abcb abcc dddd eeee", 2, 2, 4 / 5, 2 / 3),
        ("ally beta cool deal else flew good hope ibex", 2, 2, 8 / 9, 2 / 3),
        ("bail fail hail jail kail mail nail pail rail sail tail vail wail", 6, 12, 6 / 13, 6 / 13),
    ],
)
def test_known_small_lists(words, lives, forced, best, value):
    words = sorted(words.split())
    assert (demon(words).lower, demon(words).upper) == (forced, forced)
    assert prior(words, lives, [1] * len(words)).lower == best
    solution = nash(words, lives)
    assert value - 0.001 <= solution.lower <= value + 1e-12 <= solution.upper + 2e-12


@quick(150)
@given(word_lists(16), lives, st.sampled_from([10**7, 1]))
def test_each_letters_chance(words, lives, work):
    lexicon, ones = lexicon_of(words), dict.fromkeys(words, 1)
    chances = win_chances(lexicon, np.ones(len(words)), lives, lexicon.alphabet, work)
    for letter, (lower, upper) in chances.items():
        parts = plain.classes(words, letter).values()
        won = sum(plain.best_win(part, lives - (letter not in part[0]), ones) for part in parts)
        assert lower <= won / len(words) <= upper
        assert work == 1 or lower == upper


@quick(60)
@given(word_lists(16), lives)
def test_the_chase_plays_best_responses(words, lives):
    steps = chase(lexicon_of(words), lives)
    lost = [word for word in words if plain.misses(words, word, "frequency") >= lives]
    assert [step.words.split() for step in steps[:1]] == ([lost] if lost else [])
    for step in steps:
        picked = step.words.split()
        best = plain.best_win(picked, lives, dict.fromkeys(picked, 1)) / len(picked)
        assert (step.win_before, step.win_after) == (0, pytest.approx(best))


def test_the_smallest_trap():
    trap = smallest_trap(lexicon_of(["abc", "abd", "aef", "egh"]), 1)
    assert (trap.greedy_letter, trap.greedy_wins, trap.best_letter, trap.best_wins) == (
        "a",
        1,
        "e",
        2,
    )
    assert smallest_trap(lexicon_of(["bat", "cat"]), 1) is None


def test_the_recursive_kernel_reloads_from_its_cache():
    """With a second signature, numba can crash on loading it."""
    from pipeline.solvers.search import least_loss

    nash(["bat", "cat", "dog", "hat", "mat"], 2)
    demon(["bat", "cat", "dog", "hat", "mat"])
    assert len(least_loss.signatures) <= 1
    script = (
        "from test_solvers import *; w = ['bat', 'cat', 'dog', 'hat', 'mat'];"
        "print(demon(w).lower, round(nash(w, 2).upper, 2))"
    )
    for _ in range(2):
        command = [sys.executable, "-c", script]
        assert subprocess.check_output(command, cwd=asset("tests"), text=True) == "3 0.5\n"
