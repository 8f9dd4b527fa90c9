"""The HTML page and the CSV file of a replication."""

from collections import Counter
from pathlib import Path

from tuisig.analysis import style
from tuisig.analysis.report import write_page
from tuisig.analysis.tables import write_csv
from tuisig.replication.claims import PAPERS
from tuisig.replication.drawings import drawings
from tuisig.replication.findings import Finding
from tuisig.replication.verdicts import RULE

COLUMNS = ("result", "reading", "claim", "at", "published", "ours", "verdict")


def tally(findings: dict[str, list[Finding]]) -> str:
    counts = Counter(judged.verdict for each in findings.values() for finding in each for judged in finding.judged)
    return (
        f"Of {counts.total()} checks, {counts['agrees']} agree, {counts['same trend']} show the same trend "
        f"and {counts['differs']} differ."
    )


def write_replication(findings: dict[str, list[Finding]], folder: Path) -> None:
    rows = (
        dict(zip(COLUMNS, (name, finding.label, judged.claim.title, *row, judged.verdict), strict=True))
        for name, each in findings.items()
        for finding in each
        for judged in finding.judged
        for row in judged.rows()
    )
    write_csv(folder / "claims.csv", COLUMNS, rows)
    with style.styled():
        figures = {
            name: [style.save(drawing, folder / "figures", file) for file, drawing in drawings(name, each)]
            for name, each in findings.items()
        }
    write_page(
        folder / "report.html",
        "replication.html",
        title="Published results beside ours",
        tally=tally(findings),
        rule=RULE,
        papers=PAPERS,
        findings=findings,
        figures=figures,
    )
