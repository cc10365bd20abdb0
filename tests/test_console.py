"""Progress with and without a terminal."""

import logging
from types import SimpleNamespace

import pytest

from sa_iqa import console
from sa_iqa.console import Counter, progress


@pytest.fixture
def clock(monkeypatch, caplog):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(console, "time", clock)
    monkeypatch.setattr(console, "log", logging.getLogger("progress"))
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    caplog.set_level(logging.INFO, "progress")
    return clock


def work(items, clock):
    for _ in items:
        clock.now += 20


def test_with_no_terminal_a_line_now_and_then_gives_the_count_and_the_time_left(clock, caplog, capsys):
    work(progress(range(5), "Encoding images"), clock)

    assert caplog.messages == ["Encoding images: 2 of 5, 0:01:00 left.", "Encoding images: 4 of 5, 0:00:20 left."]
    assert capsys.readouterr() == ("", "")


def test_quick_work_prints_nothing(clock, caplog):
    assert list(progress(iter("abc"), "Checking")) == ["a", "b", "c"]
    assert not caplog.messages


def test_streams_of_unknown_length_share_one_count(clock, caplog):
    with Counter("Scoring") as counter:
        for part in ("a", "bcd"):
            work(counter.count(part), clock)

    assert caplog.messages == ["Scoring: 2 done, 0.1 a second.", "Scoring: 4 done, 0.1 a second."]


def test_a_terminal_gets_a_bar_and_results_stay_on_standard_output(clock, caplog, capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("FORCE_COLOR", "1")  # For rich before 14.
    monkeypatch.setenv("TERM", "xterm")

    for item in progress("ab", "Judging [bold]"):
        clock.now += 20
        print(item)

    out, err = capsys.readouterr()
    assert out == "a\nb\n" and "Judging [bold]: 2 of 2" in err and not caplog.messages
