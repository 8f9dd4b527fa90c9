import base64
import html
import math
import re
import subprocess
import sys

import numpy as np
import pytest

import tuisig
from tests.helpers import elg, signaling
from tuisig.analysis.wording import mean_text
from tuisig.commands.summary import print_summary

SUFFIXES = ".csv", ".html", ".svg", ".pdf"
NASTY = "=1+1 <script>[/b] $\\frac$ {{7*7}}"


def test_a_report_has_every_kind_of_figure_and_needs_no_other_file(tmp_path):
    experiment = elg(
        runs=4, max_steps=300, sweep={"k_learn": [1, 2, 3], "p_mutation": [0, 1e-4, 0.01]}, compare="fitness"
    )
    tuisig.run(experiment, out=tmp_path)
    names = {
        f"{kind}-fitness.{form}"
        for kind in ("trajectory", "distribution", "sweep", "heat_map")
        for form in ("svg", "pdf")
    }
    assert {path.name for path in (tmp_path / "figures").iterdir()} == names
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [source[:19] for source in re.findall(r'src="([^"]*)"', page)] == ["data:image/svg+xml;"] * 4
    assert "Mann-Whitney" in page and "sampling: bernoulli" in page


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("runs", [1, 4])
def test_one_run_or_equal_values_raise_no_warning(tmp_path, runs):
    keys = {
        "states": 1,
        "max_steps": 5,
        "stop": "perfect",
        "compare": ["steps", "perfect"],
        "sweep": {"agents": [2, 3]},
    }
    results = tuisig.run(signaling(runs=runs, **keys), out=tmp_path)
    assert results.tests["p"][-1] == 1
    assert not re.search(r"\bnan\b", re.sub(r'src="[^"]*"', "", (tmp_path / "report.html").read_text(encoding="utf-8")))


def test_users_text_stays_text(tmp_path):
    cases = [{"name": NASTY}, {"name": "_漢\x1b[2J", "k_learn": 2}]
    tuisig.run(
        elg(title=NASTY, notes=NASTY, cases=cases, criteria={"../@x": "fitness > 1"}, max_steps=10), out=tmp_path
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "\x1b" not in page and NASTY in html.unescape(page)
    figure = base64.b64decode(re.search(r'base64,([^"]*)', page)[1]).decode()
    assert "$\\frac$" in figure and "<script>" not in figure and "_漢" in figure
    assert f"\n0,'{NASTY}," in (tmp_path / "runs.csv").read_text(encoding="utf-8")
    assert {path.parent for path in tmp_path.rglob("*.svg")} == {tmp_path / "figures"}


def test_a_report_goes_when_only_the_criteria_change(tmp_path):
    tuisig.run(elg(record_runs=0, max_steps=10, criteria={"a": "fitness > 8"}), out=tmp_path)
    tuisig.run(elg(record_runs=0, max_steps=10, criteria={"a": "fitness > 8"}), out=tmp_path, report=False)
    assert (tmp_path / "report.html").exists()
    tuisig.run(elg(record_runs=0, max_steps=10, criteria={"a": "fitness > 0"}), out=tmp_path, report=False)
    assert not (tmp_path / "report.html").exists() and not list(tmp_path.glob("figures/*"))


def test_only_what_is_missing_or_edited_is_written_again(tmp_path):
    def run():
        tuisig.run(elg(record_runs=0, max_steps=10), out=tmp_path)
        return {path.name: path.stat().st_mtime_ns for path in tmp_path.rglob("*") if path.suffix in SUFFIXES}

    first = run()
    assert run() == first
    (tmp_path / "runs.csv").write_text("edited")
    second = run()
    assert [name for name in first if first[name] != second[name]] == ["runs.csv"]
    (tmp_path / "figures/distribution-fitness.pdf").unlink()
    assert run().keys() == first.keys()


def test_a_report_opens_with_findings_and_ends_with_methods(tmp_path):
    results = tuisig.run(elg(runs=8, max_steps=300, seed=7, sweep={"k_learn": [1, 4]}, compare="fitness"), out=tmp_path)
    page = html.unescape((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert (
        page.index(results.findings[0]) < page.index("<h2>Outcomes") < page.rindex("<h2>") < page.index(results.methods)
    )
    for case in results.experiment.cases:
        assert f"{mean_text(results.estimates(case)['fitness'], False)} ({case.label})" in results.findings[0]
    assert f"p = {results.tests['p'][-1]:.2g}" in results.findings[0]
    for fact in "agents = 100", "k_learn (1, 4)", "8 runs from seed 7", "300 lessons", "Mann-Whitney":
        assert fact in results.methods
    assert "log-rank" not in results.methods and "Wilson" not in results.methods


def test_outdated_figures_go_and_the_users_stay(tmp_path):
    tuisig.run(elg(record_runs=0, criteria={"a": "fitness > 1"}), out=tmp_path)
    (tmp_path / "figures/mine.svg").touch()
    (tmp_path / "fits.csv").write_text("mine")
    tuisig.run(elg(record_runs=0), out=tmp_path)
    assert {path.stem for path in (tmp_path / "figures").iterdir()} == {"distribution-fitness", "mine"}
    tuisig.run(elg(record_runs=0, runs=2), out=tmp_path, report=False)
    assert [path.name for path in (tmp_path / "figures").iterdir()] == ["mine.svg"]
    assert not (tmp_path / "report.html").exists() and (tmp_path / "fits.csv").read_text() == "mine"


def test_a_summary_and_current_exports_need_neither_matplotlib_nor_scipy_stats(tmp_path):
    tuisig.run(elg(runs=8, max_steps=200, stop="absorbed", sweep={"agents": [2, 4, 40]}, compare="steps"), out=tmp_path)
    check = "assert not {'matplotlib', 'scipy.stats'} & set(sys.modules)"
    program = f"import sys, pathlib, tuisig.commands.batch as b; b.report(pathlib.Path(sys.argv[1])); {check}"
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True)


@pytest.mark.filterwarnings("error")
def test_own_measures_may_be_negative_or_missing(tmp_path, capsys):
    def debt(snapshot):
        return -1000 * snapshot.measures["fitness"] if snapshot.step else math.nan

    def patchy(snapshot):
        return math.nan if round(1e6 * snapshot.measures["fitness"]) % 2 else 1e-3 * snapshot.measures["fitness"]

    def absent(snapshot):
        return math.nan

    keys = {"agents": 5, "max_steps": 5, "sweep": {"k_learn": [1, 2]}, "compare": ["debt", "patchy", "absent"]}
    results = tuisig.run(elg(runs=12, measures=[debt, patchy, absent], **keys), out=tmp_path)
    print_summary(results)
    text = capsys.readouterr().out + re.sub(r'src="[^"]*"', "", (tmp_path / "report.html").read_text(encoding="utf-8"))
    lacking = (~np.isfinite(results.runs["patchy"])).sum()
    assert 0 < lacking < 24 and f"patchy has no value in {lacking} runs" in text
    assert not re.search(r"\b(nan|inf)\b", text) and "Median debt" in text
    assert "trajectory-debt" in results.figures and not any("absent" in name for name in results.figures)
