"""The lecture, the exercises and the examples of tours run, and their answers are right."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tuisig
from tests.reference import DOCS
from tuisig.cli import app
from tuisig.tui.tours.bundled import open_tour

TEACHING = (DOCS / "teaching.md").read_text(encoding="utf-8")
EXERCISES = TEACHING.split("\n### ")[1:]


def test_the_lecture_shows_what_it_says():
    tour = open_tour(str(DOCS / "teaching" / "lecture.yaml"))
    tour.rehearse()
    assert f"–{len(tour)} | Take a vote" in TEACHING
    first, second = (tuisig.simulate(tour.experiment, run=cue.watches[0].run).advance() for cue in tour.cues[2:4])
    assert first.snapshot().languages.tolist() == second.snapshot().languages[:, ::-1].tolist()


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda text: text[0])
def test_an_answer_is_what_its_file_gives(exercise):
    (file,) = re.findall(r"\(teaching/(\w+\.yaml)\)", exercise)
    (key, values), (column, answers) = re.findall(r"^\| `(\w+)` \| (.*) \|$", exercise, re.MULTILINE)
    runs = tuisig.run(tuisig.load(DOCS / "teaching" / file, record_runs=0)).runs
    for value, answer in zip(values.split(" | "), answers.split(" | "), strict=True):
        decimals, kind = len(answer.rstrip("%").partition(".")[2]), "%" if answer.endswith("%") else "f"
        assert f"{runs[column][runs[key] == float(value)].mean():.{decimals}{kind}}" == answer


@pytest.mark.parametrize("page", ["teaching", "demos"])
def test_commands_start(cwd, monkeypatch, page):
    """As far as the terminal, or for a recording to its end at a frame every few seconds."""
    text, opened = (DOCS / f"{page}.md").read_text(encoding="utf-8"), []
    shutil.copytree(DOCS / "teaching", cwd, dirs_exist_ok=True)
    for name, code in re.findall(r"```yaml\n# (\S+)\n(.*?)```", text, re.DOTALL):
        Path(name).write_text(code, encoding="utf-8")
    for module in "live", "demo":
        monkeypatch.setattr(f"tuisig.commands.{module}.run_app", opened.append)
        monkeypatch.setattr(f"tuisig.commands.{module}.leave", lambda status: None)
    monkeypatch.setattr("tuisig.tui.record.camera.FRAME_MILLISECONDS", 5000)
    lines = re.findall(r"^tuisig ((?:live|demo|record) .*)", text, re.MULTILINE)
    for line in lines:
        done = CliRunner().invoke(app, shlex.split(line, comments=True), catch_exceptions=False)
        assert done.exit_code == 0, done.output
    assert len(opened) + sum(path.suffix in (".gif", ".cast", ".png") for path in cwd.iterdir()) == len(lines) > 0
