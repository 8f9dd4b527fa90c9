"""`tuisig batch`, `tuisig merge` and `tuisig report`."""

import errno
from pathlib import Path

from tuisig import api
from tuisig.analysis.exports import export
from tuisig.analysis.results import Results
from tuisig.analysis.wording import counted, duration
from tuisig.batch import costs, workers
from tuisig.batch.completing import completed
from tuisig.batch.folder import check_writable, default_folder
from tuisig.batch.merging import merged
from tuisig.batch.opening import usable_runs
from tuisig.batch.planning import Plan
from tuisig.batch.shards import WHOLE, Shard
from tuisig.batch.study import EXPERIMENT
from tuisig.commands.summary import MOST_CASES, plain_table, print_files, print_summary
from tuisig.commands.terminal import out, say
from tuisig.experiment.experiment import Experiment
from tuisig.progress import showing_progress


def batch(
    experiment: Experiment, folder: Path | None, jobs: int | None, cluster: str | None, part: str | None, report: bool
) -> None:
    shard = WHOLE if part is None else Shard.parse(part)
    experiment.require_consent()
    folder = folder or default_folder(experiment, shard=shard)
    runs = counted(len(experiment.cases) * experiment.runs, "run")
    say(f"Running {runs if shard == WHOLE else f'shard {shard} of {runs}'} into {folder}", "dim")
    with completed(experiment, folder, jobs, cluster, shard, showing_progress()) as done:
        results = Results(done.experiment, done.store)
        reuse = [f"Reused {counted(done.reused, 'stored run')}, and ran {done.ran:,}."] if done.reused else []
        if shard == WHOLE:
            _sum_up(results, folder, [*done.remarks, *reuse], report)
        else:
            out.print(f"Shard {shard} has its {counted(done.reused + done.ran, 'run')} in {folder}", soft_wrap=True)
            _print_remarks([*done.remarks, *reuse, "To join the shards: tuisig merge DIR... --out DIR"])


def merge(sources: list[Path], folder: Path, report: bool) -> None:
    say(f"Merging {counted(len(sources), 'folder')} into {folder}", "dim")
    with merged(sources, folder) as done:
        _sum_up(Results(done.experiment, done.store), folder, done.remarks, report)


def report(folder: Path) -> None:
    results = api.read(folder)
    try:
        _sum_up(results, folder, [], report=True)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        say(f"\n{folder} is read-only, so its tables and report are left as they were.", "yellow")
    copy = folder / EXPERIMENT
    if copy.is_file() and copy.read_bytes() != results.store.files()[EXPERIMENT]:
        say(f"If edits to {copy} are not yet in this report, run: tuisig batch {copy} --out {folder}", "yellow")


def _sum_up(results: Results, folder: Path, remarks: list[str], report: bool) -> None:
    """The summary comes first, since the files take longer. They are written even if nobody reads it."""
    try:
        print_summary(results)
        _print_remarks(remarks)
    except (OSError, SystemExit):  # Rich exits when its pipe closes
        export(results, folder, report)
        raise
    export(results, folder, report)
    print_files(results, folder)


def _print_remarks(remarks: list[str]) -> None:
    if remarks:
        out.print("", *remarks, sep="\n", soft_wrap=True)


def dry_run(experiment: Experiment, folder: Path | None, jobs: int | None, part: str | None) -> None:
    shard, jobs = WHOLE if part is None else Shard.parse(part), jobs or workers.available_cores()
    folder = folder or default_folder(experiment, shard=shard)
    experiment = check_writable(folder, experiment)
    plan = Plan(experiment, usable_runs(folder), shard)
    size = f"{counted(len(experiment.cases), 'case')} × {counted(experiment.runs, 'run')}"
    out.print(f"{experiment.title}  {size}\n", style="bold")
    _print_cases(experiment, plan)
    out.print()
    if shard != WHOLE:
        out.print(f"Shard {shard}: {counted(plan.total, 'run')}.")
    if plan.stored:
        out.print(f"Reused: {counted(plan.stored, 'stored run')}, which leaves {plan.total - plan.stored:,} to run.")
    seconds = costs.batch_seconds(experiment, plan.missing, jobs)
    early = ", or less if runs stop early" if experiment.has_stop else ""
    out.print(f"Time: roughly {duration(max(seconds, 0.1))} on {counted(jobs, 'core')}{early}, plus start-up.")
    out.print(f"Memory: roughly {costs.batch_bytes(experiment, plan.missing, jobs) / 1e6:,.0f} MB.")
    out.print(f"Folder: {folder}", soft_wrap=True)
    for warning in experiment.warnings:
        out.print(f"Note: {warning}", style="yellow")


def _print_cases(experiment: Experiment, plan: Plan) -> None:
    cases = experiment.cases[:MOST_CASES]
    size_key = cases[0].parameters.size_key
    columns = {"number": [case.index for case in cases]}
    for key in size_key, "max_steps":
        if all(isinstance(getattr(case.parameters, key), int) for case in cases):
            columns[key] = [getattr(case.parameters, key) for case in cases]
    if plan.stored:
        columns["to run"] = [plan.missing.get(case.index, 0) for case in cases]
    table = plain_table("case", *columns)
    for case, *numbers in zip(cases, *columns.values(), strict=True):
        table.add_row(case.label, *(f"{number:,}" for number in numbers))
    out.print(table)
    if len(experiment.cases) > len(cases):
        out.print(f"and {len(experiment.cases) - len(cases):,} more")
