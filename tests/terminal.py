"""The real command on a pseudo-terminal, with a screen to read."""

import codecs
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte

from tests.helpers import COMMAND, default_signals

QUESTION = b"\x1b[6n"


def _start_session(controlling):
    default_signals()
    if controlling:
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), controlling=True, **environment):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self._stream, self._decoder = pyte.Stream(self.screen), codecs.getincrementaldecoder("utf-8")("replace")
        self.output = b""
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | environment,
            start_new_session=True,
            preexec_fn=lambda: _start_session(controlling),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
        self.master = None

    def send(self, keys):
        os.write(self.master, keys.encode())

    def receive(self, seconds=0.01):
        try:
            return os.read(self.master, 1 << 20) if select.select([self.master], [], [], seconds)[0] else b""
        except OSError:  # the command has ended
            return b""

    def answer(self, data):
        self.send("\x1b[1;1R" * data.count(QUESTION))

    def draw(self, data):
        self.output += data
        self._stream.feed(re.sub(r"\x1b\[[<>=][0-9;]*u", "", self._decoder.decode(data)))

    def pump(self):
        data = self.receive()
        self.answer(data)
        self.draw(data)

    def sees(self, text, seconds=120):
        deadline = time.monotonic() + seconds
        while text not in "\n".join(self.screen.display):
            assert time.monotonic() < deadline and self.process.poll() is None, "\n".join(self.screen.display)
            self.pump()

    def exit_status(self, seconds=60):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "it did not exit"
            self.pump() if self.master else time.sleep(0.01)
        if self.master:
            self.draw(self.receive())
        return self.process.returncode
