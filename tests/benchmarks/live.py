"""The live view on a real pseudo-terminal of 120 x 40: python -m tests.benchmarks.live [--memory]"""

import re
import statistics
import sys
import tempfile
import time
from collections import deque

import psutil

import tuisig
from tests.benchmarks.timing import head, row
from tests.terminal import QUESTION, Terminal
from tuisig.core.pace import Pace
from tuisig.tui.engine import ahead
from tuisig.tui.engine.session import Session
from tuisig.tui.engine.watch import Watch

SIZE = (120, 40)
ENDLESS = {"stop": "never", "max_steps": 10**14}
RUNS = {
    "invention": ("invention", {}),
    "ELG with noise": ("elg_noise", {"p_mutation": 0.01}),
    "lattice of 10,000": ("dialects", {"agents": 10_000}),
}
MEGABIT = 125_000  # bytes a second


def flat_out(preset, keys):
    settings = [part for key, value in (ENDLESS | keys).items() for part in ("--set", f"{key}={value}")]
    terminal = Terminal("live", preset, "--speed", "max", *settings, size=SIZE)
    terminal.sees("running")
    return terminal


class Line:
    """Passes output on at a given rate, behind a buffer as large as SSH's. It reads bytes, and draws nothing."""

    def __init__(self, terminal, rate=1e12):
        self.terminal, self.rate, self.queue, self.free_at = terminal, rate, deque(), 0.0

    def listen(self, seconds, until=None):
        heard, deadline = b"", time.monotonic() + seconds
        while time.monotonic() < deadline and not (until and until in heard):
            if data := self.terminal.receive(0.002):
                self.free_at = max(self.free_at, time.monotonic()) + len(data) / self.rate
                self.queue.append((self.free_at, data))
            while self.queue and self.queue[0][0] <= time.monotonic():
                heard += self.queue[0][1]
                self.terminal.answer(self.queue.popleft()[1])
        return heard


def steps_in(output):
    return [int(text.replace(b",", b"")) for text in re.findall(rb"(?:play|lesson) ([\d,]+)", output)]


def paused_step(line):
    line.terminal.send(" ")
    line.listen(0.4)
    line.terminal.send("gg")  # draws everything afresh
    return steps_in(line.listen(0.5))[-1]


def first_start():
    with tempfile.TemporaryDirectory() as cache, Terminal(size=SIZE, NUMBA_CACHE_DIR=cache) as terminal:
        assert b"Compiling" in Line(terminal).listen(10, b"Compiling")
        painted = time.monotonic() - terminal.started
        terminal.send(" ")  # closes the notes
        assert b"play 1" in Line(terminal).listen(300, b"play 1")
        return painted, time.monotonic() - terminal.started


def starting():
    paints, plays = zip(*(first_start() for _ in range(5)), strict=True)
    row("first paint, very first start", f"{min(paints):.2f} to {max(paints):.2f} s", "1 s")
    row("first ever start until the first play", f"{min(plays):.1f} to {max(plays):.1f} s", "4 s")
    ahead.compile_presets()  # or the view would do it beside the rows that follow
    with Terminal(size=SIZE) as terminal:
        Line(terminal).listen(10, b"space start")
        terminal.send(" ")
        assert b"running" in Line(terminal).listen(10, b"running")
        row("engine running, warm cache", f"{time.monotonic() - terminal.started:.2f} s", "2.5 s")


def drawing(name, preset, keys):
    with flat_out(preset, keys) as terminal:
        line = Line(terminal)
        line.listen(5)
        first = paused_step(line)
        terminal.send(" ")
        frames = line.listen(6).count(QUESTION)
        steps = paused_step(line) - first
    simulation = tuisig.simulate(tuisig.load(preset, **ENDLESS | keys)).advance(first)
    started = time.monotonic()
    simulation.advance(steps)
    row(f"{name}: frames a second, flat out", f"{frames / 6:.0f}", 20)
    row(f"{name}: engine speed against headless", f"{(time.monotonic() - started) / 6:.0%}", "80%")


def keys_and_rest():
    for name, rate, goal in ("", 1e12, "50 ms"), (" on a 1 Mbit/s link", MEGABIT, "500 ms"):
        with flat_out(*RUNS["ELG with noise"]) as terminal:
            line, delays = Line(terminal, rate), []
            for turn in range(15):
                line.listen(0.5 + turn / 300)
                terminal.send(" ")
                started = time.monotonic()
                assert b"paused" in line.listen(10, b"paused")
                delays.append(time.monotonic() - started)
                terminal.send(" ")
            row(f"key to screen{name}, median", f"{1000 * statistics.median(delays):.0f} ms", goal)
    with flat_out(*RUNS["ELG with noise"]) as terminal:
        line, process = Line(terminal), psutil.Process(terminal.process.pid)
        paused_step(line)
        before = sum(process.cpu_times()[:2])
        line.listen(10)
        row("CPU when paused", f"{(sum(process.cpu_times()[:2]) - before) / 10:.1%}", "1%")
        terminal.send(" ")
        line.listen(1)
        terminal.send("q")
        started = time.monotonic()
        while terminal.process.poll() is None:
            line.listen(0.005)
        row("quit", f"{time.monotonic() - started:.2f} s", "0.5 s")


def rewinding():
    experiment = tuisig.load("elg_noise", **ENDLESS)
    session, pace, deadline = Session(Watch(experiment, experiment.cases[0])), Pace(), time.monotonic() + 10
    while time.monotonic() < deadline:
        pace.advance(session, 10**9)
    for name, step in ("one step back", session.step - 1), ("a tenth back", session.step * 9 // 10):
        started = time.monotonic()
        session.fall_back(step)
        session.advance(step - session.step)
        row(f"{name}, after 10 s flat out", f"{1000 * (time.monotonic() - started):.0f} ms", "")


def memory():
    with flat_out(*RUNS["ELG with noise"]) as terminal:
        line, sizes = Line(terminal), []
        for minute in range(1, 11):
            for _ in range(60):
                line.listen(1)
            if minute in (1, 10):
                sizes.append(f"{psutil.Process(terminal.process.pid).memory_info().rss / 1e6:.0f} MB")
        row("memory after 1 and 10 minutes flat out", ", ".join(sizes), "no growth")


if __name__ == "__main__":
    head("live view", "measured", "goal")
    if "--memory" in sys.argv:
        memory()
    else:
        starting()
        for name, (preset, keys) in RUNS.items():
            drawing(name, preset, keys)
        keys_and_rest()
        rewinding()
