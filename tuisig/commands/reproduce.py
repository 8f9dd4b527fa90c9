"""`tuisig reproduce`."""

from pathlib import Path

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tuisig import api
from tuisig.analysis.results import Results
from tuisig.batch.folder import default_folder, refuse_to_overwrite
from tuisig.commands.options import known_names
from tuisig.commands.summary import WIDTH
from tuisig.commands.terminal import out, resumable
from tuisig.experiment.experiment import Experiment
from tuisig.progress import showing_progress
from tuisig.replication.claims import PAPERS, published_results
from tuisig.replication.findings import Finding
from tuisig.replication.report import claim_rows, write_replication
from tuisig.replication.tally import tally
from tuisig.replication.verdicts import RULE

STYLES = {"agrees": "bold blue", "near miss": "bold green", "same trend": "bold yellow", "differs": "bold red"}


def reproduce(names: list[str], folder: Path, full: bool, jobs: int | None) -> None:
    known = published_results()
    names = known_names(names, known, "result")
    if not (folder / "batches").is_dir():
        refuse_to_overwrite(folder, ["report.html", "claims.csv", "figures"])
    batches: dict[str, Results] = {}

    def run(name: str, experiment: Experiment) -> Results:
        if experiment.fingerprint not in batches:
            place = default_folder(experiment, folder / "batches")
            with showing_progress(name) as progress:
                results = api.run(experiment, out=place, jobs=jobs, report=False, progress=progress)
            batches[experiment.fingerprint] = results
        return batches[experiment.fingerprint]

    findings, paper, width = {}, "", min(WIDTH, out.width)
    with resumable():
        for name in names:
            result = known[name]
            findings[name] = [
                Finding(result, reading, [run(name, study.experiment(reading, full)) for study in result.studies])
                for reading in result.readings
            ]
            if result.paper != paper:
                paper = result.paper
                out.print(f"{PAPERS[paper]}\n", style="bold underline", width=width)
            for finding in findings[name]:
                _print_finding(name, finding, width)
        write_replication(findings, folder)
    out.print(f"{RULE}\n", style="dim", width=width)
    out.print(tally(claim_rows(findings)), style="bold", width=width)
    out.print(f"The report is {folder / 'report.html'}", soft_wrap=True)


def _print_finding(name: str, finding: Finding, width: int) -> None:
    out.print(Text.assemble((finding.result.title, "bold"), "  ", (finding.label, "cyan")), width=width)
    out.print(f"{name}: {finding.extent}", style="dim", width=width)
    for judged in finding.judged:
        verdict = Text(f"{judged.verdict:<11}", STYLES[judged.verdict])
        miss = Text(f"  largest miss: {judged.largest_miss}" if judged.largest_miss else "", "dim")
        out.print(Text.assemble("  ", verdict, judged.claim.title, miss), width=width)
        values = Table.grid(padding=(0, 2, 0, 0))
        for at, published, ours in judged.rows():
            values.add_row(*filter(None, [at, f"published {published}", f"ours {ours}"]))
        out.print(Padding(values, (0, 0, 0, 13), expand=False), width=width)
        if notes := finding.remarks(judged):
            out.print(Padding(Text(" ".join(notes), "dim"), (0, 0, 0, 13), expand=False), width=width)
    out.print()
