"""The self-contained HTML report of an experiment."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from tuisig.analysis import design, overview, style
from tuisig.analysis.comparing import TEST_NAMES
from tuisig.analysis.drawing import Catalogue
from tuisig.analysis.results import Results
from tuisig.analysis.wording import MISSING, interval_text, mean_text, number, p_value
from tuisig.batch.replacing import replacing
from tuisig.core.case import Case

MOST_ROWS = 200
MOST_SAMPLED_ROWS = 10


def write_page(path: Path, template: str, **content: Any) -> None:
    loader = jinja2.PackageLoader("tuisig.analysis")
    pages = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined)
    with replacing(path) as partial:
        partial.write_text(pages.get_template(template).render(content), encoding="utf-8")


def write_report(results: Results, figures: Catalogue, folder: Path) -> None:
    experiment = results.experiment
    is_sampled = bool(design.sampled_keys(experiment))
    cases = experiment.cases[: MOST_SAMPLED_ROWS if is_sampled else MOST_ROWS]
    with style.styled():
        saved = [style.save(draw(), folder / "figures", name) for name, draw in figures.items()]
    head, rows = overview.overview(results, cases, results.key_columns)
    write_page(
        folder / "report.html",
        "report.html",
        title=experiment.title,
        experiment=experiment,
        extent=overview.extent(results),
        warnings=overview.warnings(results),
        findings=results.findings,
        overview=(head, rows),
        legend=overview.legend(rows),
        left_out=len(experiment.cases) - len(cases),
        figures=saved,
        tests=[] if is_sampled else _test_rows(results),
        measures=[(measure, _measure_rows(results, cases, name)) for name, measure in results.measures.items()],
        parameters=results.store.files()["experiment.yaml"].decode(),
        methods=results.methods,
    )


def _measure_rows(results: Results, cases: Sequence[Case], column: str) -> list[list[str]]:
    def row(case: Case) -> list[str]:
        estimate = results.estimates(case)[column]
        mean = mean_text(estimate, results.kinds[column] == "flag")
        sd = MISSING if estimate.mean_is_lower_bound else number(estimate.sd)
        return [case.label, f"{estimate.count:,}", mean, interval_text(estimate.of_median), sd]

    return list(map(row, cases))


def _test_rows(results: Results) -> list[list[str]]:
    """Those between cases come first."""
    cases = results.experiment.cases
    tests = sorted((row for row in results.comparisons if not math.isnan(row.p)), key=lambda row: row.p_holm is None)
    return [
        [
            row.column,
            TEST_NAMES[row.test],
            cases[row.case].label,
            "" if row.other_case is None else cases[row.other_case].label,
            number(row.statistic),
            p_value(row.p),
            MISSING if row.p_holm is None else p_value(row.p_holm),
            number(round(row.effect, 3)),
            f"{row.capped:,}",
        ]
        for row in tests[:MOST_ROWS]
    ]
