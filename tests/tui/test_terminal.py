"""The real command on a pseudo-terminal."""

import re
import signal
import time

import pytest

import tuisig
from tests.terminal import QUESTION, Terminal

LEAVE_SCREEN = b"\x1b[?1049l"
ENDLESS = ["live", "dialects", "--set", "max_steps=1e12", "--speed", "max"]


@pytest.mark.parametrize("leave", ["q", "\x03", signal.SIGTERM])
def test_it_shows_a_language_emerging_and_restores_the_terminal(leave):
    with Terminal() as terminal:
        terminal.sees("ready")
        terminal.send("f")
        terminal.sees("all agents share one signaling system")
        terminal.send(leave) if isinstance(leave, str) else terminal.process.send_signal(leave)
        assert terminal.exit_status() == 0 and LEAVE_SCREEN in terminal.output


def test_keys_typed_ahead_of_the_form_reach_the_right_field():
    with Terminal("live", "pooling", "--speed", "max") as terminal:
        terminal.sees("Stopped")
        terminal.send("e\x1b[B3\r")
        terminal.sees("Stopped at play 40,000")
        terminal.send(",")
        terminal.sees("beta is 3")


def test_the_first_start_says_that_it_compiles_and_can_be_quit(tmp_path):
    with Terminal(NUMBA_CACHE_DIR=str(tmp_path)) as terminal:
        terminal.sees("Compiling")
        terminal.send("q")
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("controlling", [True, False])
def test_it_exits_when_the_terminal_goes_away(controlling):
    with Terminal(*ENDLESS, controlling=controlling) as terminal:
        terminal.sees("running")
        terminal.hang_up()
        assert terminal.exit_status() != 0


def test_no_frame_is_sent_to_a_terminal_that_is_behind():
    with Terminal(*ENDLESS) as terminal:
        terminal.sees("running")
        unanswered, deadline = b"", time.monotonic() + 1.5
        while time.monotonic() < deadline:
            unanswered += terminal.receive()
        assert unanswered.count(QUESTION) <= 3
        terminal.answer(unanswered)
        terminal.send(" ")
        terminal.sees("paused")


def test_a_stored_run_replays_to_its_stored_numbers(tmp_path):
    runs = tuisig.run(
        tuisig.load("invention_table", agents=3, sweep={"states": [2, 3]}, runs=8), out=tmp_path, report=False
    ).runs
    with Terminal("live", tmp_path, "--case", "1", "--run", "5", "--speed", "max", size=(170, 40)) as terminal:
        terminal.sees(f"Stopped at play {runs['steps'][13]:,}:")
        terminal.sees(f"Success is {runs['expected_success'][13]:.0%}.")


def test_16_colours_are_all_that_such_a_terminal_gets():
    with Terminal(TERM="xterm", COLORTERM="") as terminal:
        terminal.sees("ready")
        assert not re.search(rb"[34]8;[25];", terminal.output)


def test_a_batch_on_a_terminal_shows_its_rate_and_time_left(tmp_path):
    with Terminal("batch", "elg_noise", "--runs", "1e5", "--out", tmp_path) as terminal:
        terminal.sees("runs/s")
        terminal.sees("left")
        terminal.send("\x03")
        assert terminal.exit_status() == 130
