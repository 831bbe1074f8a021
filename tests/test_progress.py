"""The share done and the time left, on a clock that the test turns."""

from types import SimpleNamespace

import pytest

from pipeline import progress
from pipeline.progress import Meter


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    return clock


def test_like_things_give_their_own_pace(clock):
    task = Meter("Ranking", 1000, None)
    assert task.in_words() == "Ranking: 0% done"
    clock.now = 10
    task.advance(250)
    assert task.in_words() == "Ranking: 25% done, about 30 s left"


def test_a_slow_start_does_not_stretch_a_short_job(clock):
    task = Meter("Playing", None, 10)
    clock.now = 15  # As when a kernel is compiled.
    task.advance(0.3)
    assert task.in_words() == "Playing: 3% done, about 20 s left"


def test_a_wait_counts_by_the_clock_up_to_its_usual_time(clock):
    task = Meter("Running", None, 40)
    task.begin("rendering", 20)
    clock.now = 10
    assert task.share == 0.25
    clock.now = 30
    assert task.share == 0.5
    task.end("rendering")
    assert task.share == 0.5
