"""`tuisig batch` and `tuisig report`."""

from pathlib import Path

from tuisig import api
from tuisig.analysis.exports import export
from tuisig.analysis.wording import counted, duration
from tuisig.batch import costs, workers
from tuisig.batch.folder import check_writable, folder_name
from tuisig.commands.progress import showing_progress
from tuisig.commands.summary import MOST_CASES, plain_table, print_summary
from tuisig.commands.terminal import out, resumable, say
from tuisig.experiment.experiment import Experiment


def default_folder(experiment: Experiment) -> Path:
    return Path("results", folder_name(experiment))


def batch(experiment: Experiment, folder: Path | None, jobs: int | None, cluster: str | None, report: bool) -> None:
    folder = folder or default_folder(experiment)
    say(f"Running {counted(len(experiment.cases) * experiment.runs, 'run')} into {folder}", "dim")
    with resumable(), showing_progress() as progress:
        results = api.run(experiment, out=folder, jobs=jobs, cluster=cluster, report=report, progress=progress)
    print_summary(results, folder)


def report(folder: Path) -> None:
    results = api.read(folder)
    with resumable():
        export(results, folder)
    print_summary(results, folder)
    copy = folder / "experiment.yaml"
    if copy.is_file() and copy.read_bytes() != results.store.files()[copy.name]:
        say(f"If edits to {copy} are not yet in this report, run: tuisig batch {copy} --out {folder}", "yellow")


def dry_run(experiment: Experiment, folder: Path | None, jobs: int | None) -> None:
    folder = folder or default_folder(experiment)
    check_writable(folder, experiment)
    cases, jobs = experiment.cases, jobs or workers.available_cores()
    out.print(f"{experiment.title}  {counted(len(cases), 'case')} × {counted(experiment.runs, 'run')}\n", style="bold")
    table = plain_table("case", "number", "agents", "max_steps")
    for case in cases[:MOST_CASES]:
        table.add_row(case.label, str(case.index), f"{case.parameters.agents:,}", f"{case.parameters.max_steps:,}")
    out.print(table)
    if len(cases) > MOST_CASES:
        out.print(f"and {len(cases) - MOST_CASES:,} more")
    seconds, early = costs.batch_seconds(experiment, jobs), ", or less if runs stop early" * experiment.has_stop
    out.print(f"\nTime: roughly {duration(seconds)} on {counted(jobs, 'core')}{early}, plus start-up.")
    out.print(f"Memory: roughly {costs.batch_bytes(experiment, jobs) / 1e6:,.0f} MB.")
    out.print(f"Folder: {folder}", soft_wrap=True)
    for warning in experiment.warnings:
        out.print(f"Note: {warning}", style="yellow")
