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


def test_work_of_unknown_size_tells_only_the_time_so_far(clock):
    task = Meter("Ranking", 0, print)
    clock.now = 10
    assert task.in_words() == "Ranking: 10 s so far"


def test_a_slow_start_does_not_stretch_a_short_job(clock):
    task = Meter("Playing", 10, print)
    task.begin("piece", 0.3)
    clock.now = 15  # As when a kernel is compiled.
    task.end("piece")
    assert task.in_words() == "Playing: 3% done, about 20 s left"


def test_a_wait_counts_by_the_clock_up_to_its_usual_time(clock):
    task = Meter("Running", 40, print)
    task.begin("rendering", 20)
    clock.now = 10
    assert task.share == 0.25
    clock.now = 30
    assert task.share == 0.5
    task.end("rendering")
    assert task.share == 0.5
