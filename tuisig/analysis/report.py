"""The self-contained HTML report of an experiment."""

import math
from pathlib import Path
from typing import Any

import jinja2

from tuisig.analysis import overview, style
from tuisig.analysis.figures import drawings
from tuisig.analysis.results import Results
from tuisig.analysis.wording import mean_text, median_text, number, p_value
from tuisig.batch.folder import replacing

MOST_ROWS = 200
TEST_NAMES = {"shapiro_wilk": "Shapiro-Wilk", "mann_whitney": "Mann-Whitney", "wilcoxon": "Wilcoxon"}


def write_page(path: Path, template: str, **content: Any) -> None:
    loader = jinja2.PackageLoader("tuisig.analysis")
    pages = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    with replacing(path) as partial:
        partial.write_text(pages.get_template(template).render(content), encoding="utf-8")


def write_report(results: Results, folder: Path) -> None:
    experiment = results.experiment
    cases = experiment.cases[:MOST_ROWS]
    with style.styled():
        shown = drawings(results) if results.finished_runs() else []
        figures = [style.save(figure, folder / "figures", name, caption) for name, caption, figure in shown]
    head, rows = overview.overview(results, cases, results.key_columns)
    helps = {measure.name: measure.help for measure in experiment.measures}
    helps |= {criterion.name: str(criterion) for criterion in experiment.criteria}
    helps |= {"steps": "The length of a run.", "converged": "Whether the stop rule fired before max_steps."}

    def measure_rows(column: str) -> list[list[str]]:
        is_share = results.kinds[column] == "flag"
        estimates = ((case, results.estimates(case)[column]) for case in cases)
        return [
            [case.label, f"{e.count:,}", mean_text(e, is_share), median_text(e), number(e.sd)] for case, e in estimates
        ]

    write_page(
        folder / "report.html",
        "report.html",
        title=experiment.title,
        experiment=experiment,
        extent=overview.extent(results),
        warnings=overview.warnings(results),
        overview=(head, rows),
        legend=overview.legend(rows),
        left_out="The other cases are in summary.csv." * (len(experiment.cases) > MOST_ROWS),
        figures=figures,
        tests=_test_rows(results),
        measures=[(column, helps[column], measure_rows(column)) for column in results.kinds],
        parameters=results.store.files()["experiment.yaml"].decode(),
    )


def _test_rows(results: Results) -> list[list[str]]:
    cases = results.experiment.cases
    rows = (dict(zip(results.tests, row, strict=True)) for row in zip(*results.tests.values(), strict=True))
    return [
        [
            row["column"],
            TEST_NAMES[row["test"]],
            cases[row["case"]].label,
            "" if math.isnan(row["other_case"]) else cases[int(row["other_case"])].label,
            number(row["statistic"]),
            p_value(row["p"]),
            p_value(row["p_holm"]),
            number(round(row["effect"], 2)),
            f"{row['capped']:,}",
        ]
        for row, _ in zip(rows, range(MOST_ROWS), strict=False)
    ]
