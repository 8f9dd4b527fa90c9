"""The docs' examples run, and their tables are those of the code."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import tuisig
from tests.helpers import command
from tests.reference import DOCS, refreshed
from tests.terminal import Terminal
from tuisig.cli import app
from tuisig.replication.claims import published_results
from tuisig.tui.tours.bundled import tour_paths

PAGES = [*sorted(DOCS.rglob("*.md")), DOCS.parent / "README.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert text == refreshed(text), "run: python -m tests.reference"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists()
        assert (
            not anchor
            or f"# {anchor.replace('-', ' ')}\n" in (page.parent / target).read_text(encoding="utf-8").lower()
        )


def run_line(line):
    arguments = shlex.split(line, comments=True)[1:]
    if arguments[0] == "live":
        with Terminal(*arguments) as terminal:
            terminal.sees("q quit")
            terminal.sees("paused" if {"--paused", "--step"} & {*arguments} else "space")
    else:
        done = command(*arguments)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "name",
    ["tutorial", "live", "experiments", "networks", "models", "python", "rules", "groups", "batches", "statistics"],
)
def test_examples_run(cwd, name):
    blocks = re.findall(r"```(\w+)\n(.*?)```", (DOCS / f"{name}.md").read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    namespace = {}
    for language, code in blocks:
        file = Path(match[1] if (match := re.match(r"# (\S+)\n", code)) else "example.yaml")
        if language in ("yaml", "csv") or file.suffix == ".py":
            file.write_text(code, encoding="utf-8")
        if language == "yaml":
            assert tuisig.simulate(file, trust=True).advance(10).step == 10
        elif language == "python" and file.suffix != ".py":
            exec(code, namespace)
        for line in code.splitlines() if language == "sh" else []:
            if line.startswith("tuisig "):
                run_line(line)


@pytest.mark.parametrize(("name", "known"), [("reproduce", published_results), ("demo", tour_paths)])
def test_help_names_every_result_and_tour(name, known):
    assert all(word in get_command(app).commands[name].params[0].help for word in known())
