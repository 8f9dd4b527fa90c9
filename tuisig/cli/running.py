"""The commands that run batches and sum them up."""

from pathlib import Path
from typing import Annotated

import typer

from tuisig.cli.options import Jobs, Runs, Seed, Settings, Trust, preset_names

NoReport = Annotated[bool, typer.Option("--no-report", help="Write no HTML report or figures.")]


def batch(
    experiment: Annotated[str, typer.Argument(help="A preset or an experiment file.", autocompletion=preset_names)],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: results/NAME-HASH.")] = None,
    jobs: Jobs = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")] = None,
    shard: Annotated[
        str | None, typer.Option(metavar="I/N", help="Run only part I (from 0) of N, for a job array.")
    ] = None,
    no_report: NoReport = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only check, list the cases, and estimate time and memory.")
    ] = False,
    settings: Settings = None,
    runs: Runs = None,
    seed: Seed = None,
    trust: Trust = False,
) -> None:
    """Run an experiment headless. The same command resumes it, and runs only what is new if it has grown."""
    from tuisig.commands.terminal import resumable

    with resumable():
        from tuisig.commands import batch, options
        from tuisig.experiment.loading import load

        loaded = load(experiment, trust=trust, **options.overrides(settings, runs, seed))
        if dry_run:
            batch.dry_run(loaded, out, jobs, shard)
        else:
            batch.batch(loaded, out, jobs, cluster, shard, not no_report)


def merge(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Results folders of one experiment.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to join them in.")],
    no_report: NoReport = False,
) -> None:
    """Join the shards of a batch in one folder. The shards do not change."""
    from tuisig.commands.terminal import resumable

    with resumable():
        from tuisig.commands import batch

        batch.merge(folders, out, not no_report)


def report(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")]) -> None:
    """Summarise a batch, even a running one, and rewrite its files."""
    from tuisig.commands.terminal import resumable

    with resumable():
        from tuisig.commands import batch

        batch.report(folder)


def reproduce(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            help="figure2, figure3, footnote5, table1, figure4, elg1, elg2, elg3, elg4, elg5, nowak. Default: all."
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the batches and the report go.")] = Path(
        "results/reproduce"
    ),
    full: Annotated[bool, typer.Option("--full", help="Use at least the papers' numbers of runs.")] = False,
    jobs: Jobs = None,
) -> None:
    """Check the papers' published results against ours."""
    from tuisig.commands import reproduce

    reproduce.reproduce(names or [], out, full, jobs)


COMMANDS = (batch, report, merge, reproduce)
