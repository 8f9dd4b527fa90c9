import pandas as pd
import pytest

import tuisig
from tests.helpers import command, elg
from tuisig.replication.claims import Claim, published_means, published_results
from tuisig.replication.drawings import drawings
from tuisig.replication.findings import Finding
from tuisig.replication.tally import tally
from tuisig.replication.verdicts import Judged, Ours, judge

DRIFT = 5 * (1 - 0.8**5)


@pytest.fixture(scope="module")
def drift():
    """Neutral drift, whose mean fitness is n (1 - (1 - 1/n)^n) exactly: 1.5, 2.11 and 3.36."""
    keys = {"agents": 6, "selection": "uniform", "sampling": "multinomial", "stop": "absorbed"}
    return [tuisig.run(elg(runs=2000, record_runs=0, sweep={"objects": [2, 3, 5]}, **keys))]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"by": "objects", "published": {2: 1.5, 3: 19 / 9, 5: DRIFT}}, "agrees"),
        ({"by": "objects", "published": {2: 1.5, 3: 19 / 9, 5: DRIFT + 0.6}}, "same trend"),
        ({"by": "objects", "published": {2: 1.5, 3: 19 / 9, 5: DRIFT + 0.4}, "paper_runs": 5}, "agrees"),
        ({"by": "objects", "published": {2: 1.5, 3: 19 / 9, 5: DRIFT + 0.3}, "paper_runs": 10**4}, "near miss"),
        ({"by": "objects", "published": {2: 3, 3: 2, 5: 1}}, "differs"),
        ({"where": {"objects": 2}, "column": "optimal", "published": 0.5}, "agrees"),
        ({"where": {"objects": 2}, "column": "optimal", "published": 0.75}, "differs"),
        ({"kind": "largest", "where": {"objects": 5}, "published": 5}, "agrees"),
        ({"kind": "largest", "where": {"objects": 5}, "published": 3}, "differs"),
        ({"kind": "largest", "where": {"objects": 5}, "published": 6, "paper_runs": 1}, "differs"),
        ({"kind": "above", "where": {"objects": 3}, "against": {"objects": 2}, "published": 0}, "agrees"),
        ({"kind": "above", "where": {"objects": 2}, "against": {"objects": 3}, "published": 0}, "differs"),
        ({"kind": "test", "where": {"objects": 2}, "against": {"objects": 5}, "published": 0.4}, "differs"),
        ({"kind": "test", "where": {"objects": 5}, "against": {"objects": 5}, "published": 0.4}, "agrees"),
        ({"kind": "normality", "where": {"objects": 2}, "published": 0.99}, "differs"),
        ({"kind": "within", "where": {"objects": 5}, "published": [3, 4]}, "agrees"),
        ({"kind": "within", "where": {"objects": 5}, "published": [4, 5]}, "differs"),
    ],
)
def test_verdicts_follow_from_the_runs(drift, claim, verdict):
    assert judge(Claim(**{"title": "", "column": "fitness", "paper_runs": 100} | claim), drift).verdict == verdict


@pytest.mark.parametrize("name", published_results())
def test_every_claim_can_be_judged_and_drawn(name):
    result = published_results()[name]
    reading = result.readings[-1]
    batches = [
        tuisig.run(tuisig.load(study.experiment(reading), runs=min(study.runs // 4, 60))) for study in result.studies
    ]
    finding = Finding(result, result.readings[0], batches)  # under which every claim is judged
    for judged in finding.judged:
        assert len(judged.rows()) == len(judged.claim.points)
        assert all(study.full >= judged.claim.paper_runs or study.preset == "roth_erev" for study in result.studies)
    assert all(drawing.figure.axes for _, drawing in drawings(name, [finding]))


@pytest.mark.parametrize(
    ("published", "ours", "verdict", "miss"),
    [
        (0.418, 0.429, "near miss", "1.1 points"),
        (0, 0.003, "near miss", "0.3 points"),
        (0.025, 0.105, "differs", "8.0 points"),
        (1, 0.92, "differs", "8.0 points"),
    ],
)
def test_a_near_miss_is_told_from_a_large_one(published, ours, verdict, miss):
    claim = Claim(title="", column="failed", published=published)
    judged = Judged(claim, [Ours(ours, ours, ours, fits=False)], is_share=True)
    assert (judged.verdict, judged.largest_miss) == (verdict, miss)


@pytest.mark.parametrize("name", published_results())
def test_each_published_claim_counts_once_as_written_and_once_for_the_best_fit(name):
    result = published_results()[name]
    findings = [Finding(result, reading, []) for reading in result.readings]
    for claim in result.claims:
        judging = findings[:1] if claim.any_reading else findings
        counted = [tally for finding in judging for tally in finding.counts_in(claim)]
        assert counted == ([] if claim.is_ours else ["as written", "best fit"])


def test_the_tally_counts_claims_and_not_their_values():
    rows = [("a", "differs", "as written")] * 3 + [("a", "near miss", "best fit")] * 3
    rows += [("b", "agrees", "as written and best fit"), ("ours", "agrees", "")]
    assert tally({"result": "r", "claim": c, "verdict": v, "counts_in": counts} for c, v, counts in rows) == (
        "Of 2 published claims, with the papers as written, 1 agrees and 1 differs. "
        "With the best fit, 1 agrees and 1 is a near miss."
    )


def test_published_means_mark_only_the_papers_own_cases():
    assert published_means(tuisig.load("learners"))[1, "learners"] == pytest.approx(3 * 0.645)
    assert published_means(tuisig.load("elg_standard", retain="last", seed=5))[0, "optimal"] == 0.0909
    assert published_means(tuisig.load("bush_mosteller"))[7, "failed"] == 0.315
    assert not published_means(tuisig.load("elg_standard", agents=50))


def test_reproduce_prints_verdicts_and_writes_its_report(tmp_path):
    done = command("reproduce", "nowak", "figure4", "--out", tmp_path)
    assert done.returncode == 0 and "Of 5 published claims" in done.stdout
    claims = pd.read_csv(tmp_path / "claims.csv").set_index("claim").verdict
    assert (claims["Parental learning beats random learning"], claims["Force at round 20"]) == ("agrees", "differs")
    assert "data:image/svg+xml" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert command("reproduce", "nowak", "figure4", "--out", tmp_path).stdout == done.stdout
