"""The HTML page and the CSV file of a replication."""

from pathlib import Path

from tuisig.analysis import style
from tuisig.analysis.report import write_page
from tuisig.analysis.tables import write_csv
from tuisig.replication.claims import PAPERS
from tuisig.replication.drawings import drawings
from tuisig.replication.findings import Finding
from tuisig.replication.tally import tally
from tuisig.replication.verdicts import RULE


def claim_rows(findings: dict[str, list[Finding]]) -> list[dict[str, str]]:
    """One for each published value under each reading."""
    return [
        {
            "result": name,
            "reading": "" if judged.claim.any_reading else finding.label,
            "claim": judged.claim.title,
            "at": at,
            "published": published,
            "ours": ours,
            "verdict": judged.verdict,
            "largest_miss": judged.largest_miss,
            "counts_in": " and ".join(finding.counts_in(judged.claim)),
        }
        for name, readings in findings.items()
        for finding in readings
        for judged in finding.judged
        for at, published, ours in judged.rows()
    ]


def write_replication(findings: dict[str, list[Finding]], folder: Path) -> None:
    rows = claim_rows(findings)
    write_csv(folder / "claims.csv", list(rows[0]), rows)
    with style.styled():
        figures = {
            name: [style.save(drawing, folder / "figures", file) for file, drawing in drawings(name, each)]
            for name, each in findings.items()
        }
    write_page(
        folder / "report.html",
        "replication.html",
        title="Published results beside ours",
        tally=tally(rows),
        rule=RULE,
        papers=PAPERS,
        findings=findings,
        figures=figures,
    )
