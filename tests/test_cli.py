import errno
import importlib
import os
import subprocess
import sys

import pytest
from rich.cells import cell_len
from typer.testing import CliRunner

import tuisig
from tests.helpers import command, wait_for
from tuisig.batch.store import Store
from tuisig.cli import app
from tuisig.commands import terminal


def test_a_batch_runs_from_any_folder_and_sums_up_in_80_columns(cwd):
    done = command("batch", "presets/elg_noise.yaml")
    (folder,) = (cwd / "results").iterdir()
    assert done.returncode == 0 and f"results/{folder.name}" in done.stdout and "\x1b" not in done.stdout + done.stderr
    assert "p_mutation=0.0001" in done.stdout and "▁" not in done.stderr
    assert max(map(cell_len, done.stdout.splitlines())) <= 80
    before = (folder / "runs.csv").read_bytes()
    (folder / "runs.csv").unlink()
    assert command("report", folder).stdout.startswith("Noise in learning")
    assert (folder / "runs.csv").read_bytes() == before


def test_the_summary_marks_capped_runs_and_keeps_text_as_text(cwd):
    settings = [
        "--set",
        "title=[bold]:smile: [/x]",
        "--set",
        "stop=fitness",
        "--set",
        "compare=steps",
        "--set",
        "record_runs=0",
    ]
    done = command(
        "batch", "elg_noise", "--no-report", "--runs", "3", *settings, env=os.environ | {"PYTHONIOENCODING": "utf-8"}
    )
    assert done.stdout.startswith("[bold]:smile: [/x]") and "≥ 10,000" in done.stdout and "0% [0, 56]" in done.stdout
    assert not list(cwd.rglob("*.html"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["batch", "nowhere.yaml"], "no such file or preset"),
        (["batch", "elg_noise", "--set", "k_lern=2"], "k_lern: unknown key. Did you mean k_learn?"),
        (["batch", "elg_noise", "--set", "k_learn"], "write KEY=VALUE"),
        (["batch", "elg_noise", "--runs", "0"], "runs: must be a whole number from 1"),
        (["batch", "elg_noise", "--jobs", "0"], "--jobs"),
        (["report", "."], "not a results folder"),
        (["reproduce", "tabel1"], "Did you mean table1?"),
        (["presets", "contcat"], "Did you mean contact?"),
        (["demo", "nois"], "Did you mean noise?"),
        (["live", "elg_noise", "--case", "9"], "the cases are 0 to 3"),
        (["live", "elg_noise", "--speed", "fast"], "--speed must be"),
        ([], "tuisig batch"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(cwd, arguments, message):
    done = command(*arguments, stdin=subprocess.DEVNULL)
    assert done.returncode == 2 and message in done.stderr and "Traceback" not in done.stderr
    assert not done.stdout and not list(cwd.iterdir())


def test_a_dry_run_writes_nothing(cwd):
    done = command("batch", "invention_table", "--dry-run")
    assert "agents=5, states=8" in done.stdout and "Time: roughly" in done.stdout and not list(cwd.iterdir())


@pytest.mark.parametrize("options", [["--dry-run"], []], ids=["dry", "real"])
@pytest.mark.parametrize(
    ("out", "message"),
    [("mine/runs.csv/below", "a file is in the way"), ("mine", "overwritten"), ("other", "another experiment")],
)
def test_a_dry_run_refuses_the_folders_that_a_real_one_does(cwd, options, out, message):
    (cwd / "mine").mkdir()
    (cwd / "mine" / "runs.csv").write_text("mine")
    tuisig.run({"model": "elg", "max_steps": 1}, out="other", report=False)
    done = command("batch", "elg_noise", "--out", out, *options)
    assert done.returncode == 2 and message in done.stderr and not done.stdout


@pytest.mark.parametrize("name", ["contact", "own_network"])
def test_a_printed_preset_runs_from_wherever_it_is_saved(cwd, name):
    assert name in command("presets").stdout
    (cwd / "mine.yaml").write_text(command("presets", name).stdout)
    assert tuisig.load("mine.yaml").fingerprint == tuisig.load(name).fingerprint


def test_the_shell_completes_presets():
    environment = {"_TUISIG_COMPLETE": "complete_bash", "COMP_WORDS": "tuisig batch elg_no", "COMP_CWORD": "2"}
    assert command(env=os.environ | environment).stdout.split() == ["elg_noise", "elg_nowak"]


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("import tuisig.cli, tuisig.commands.presets", {"numpy", "pydantic", "textual"}),
        ("import tuisig.commands.live", {"numba", "scipy", "matplotlib", "networkx"}),
        ("import tuisig.commands.batch; tuisig.run({'model': 'elg'})", {"textual", "matplotlib", "distributed"}),
    ],
)
def test_heavy_libraries_are_imported_only_when_needed(code, absent):
    modules = subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    ).split()
    assert not absent & set(modules)


def tuisig_here(*arguments):
    """In this process, which spares the start-up."""
    done = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0
    return done.output


def test_the_summary_and_the_dry_run_say_what_is_reused(cwd):
    small = "batch", "elg_noise", "--no-report", "--set", "max_steps=20"
    assert "Reused" not in tuisig_here(*small, "--runs", 2)
    assert "Reused: 8 stored runs, which leaves 4 to run." in tuisig_here(*small, "--runs", 3, "--dry-run")
    assert "Reused 8 stored runs, and ran 4." in tuisig_here(*small, "--runs", 3)


def test_shards_go_into_folders_of_their_own_and_merge(cwd):
    for shard in "0/3", "2/3":
        tuisig_here("batch", "elg_noise", "--set", "max_steps=20", "--runs", 3, "--shard", shard)
    merged = tuisig_here("merge", *(cwd / "results").iterdir(), "--out", "all", "--no-report")
    assert "4 of 12 runs are missing" in merged and "Missing shards of 3: 1." in merged


def test_a_model_with_no_agents_has_a_dry_run_and_no_languages(cwd):
    (cwd / "flow.yaml").write_text("model: replicator")
    assert "agents" not in tuisig_here("batch", "flow.yaml", "--dry-run")
    assert not hasattr(tuisig.Results(tuisig.load("flow.yaml"), Store()), "languages")


def test_a_read_only_folder_still_gets_its_summary(cwd, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    tuisig.run({"model": "elg", "max_steps": 1}, out="out", report=False)
    monkeypatch.setattr("tuisig.commands.batch.export", refuse)
    printed = tuisig_here("report", "out")
    assert "fitness" in printed and "read-only" in printed


def test_a_batch_with_nothing_left_loads_no_compiler_and_rewrites_nothing(cwd):
    tuisig.run(tuisig.load("elg_noise", runs=2), out="out", report=False)
    times = {path: path.stat().st_mtime_ns for path in cwd.glob("out/[!.]*")}
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = command("batch", "elg_noise", "--runs", 2, "--out", "out", "--no-report", env=environment)
    assert done.returncode == 0 and "numpy" in done.stderr and " numba" not in done.stderr
    assert {path: path.stat().st_mtime_ns for path in cwd.glob("out/[!.]*")} == times


def test_a_signal_waits_for_an_import_to_end(cwd, monkeypatch):
    (cwd / "fragile.py").write_text("import signal\nsignal.raise_signal(signal.SIGTERM)\n")
    monkeypatch.syspath_prepend(cwd)
    monkeypatch.setattr(terminal, "leave", sys.exit)
    with pytest.raises(SystemExit, match="130"), terminal.resumable():
        importlib.import_module("fragile")
        wait_for(lambda: False, seconds=10)
    assert sys.modules.pop("fragile")
