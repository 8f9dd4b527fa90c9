"""Figures and sparklines draw what was measured, and no more."""

import io

import numpy as np
import pytest

import tuisig
from tests.helpers import elg
from tuisig.analysis.bands import Band, band_of, log_time_start
from tuisig.analysis.figures.over_time import survival_curve
from tuisig.commands.summary import print_summary


@pytest.fixture(scope="module")
def capped():
    return tuisig.run(elg(runs=300, record_runs=9, stop="absorbed", max_steps=3000, sweep={"agents": [4, 20, 100]}))


def drawn(figure):
    return np.concatenate([line.get_xydata() for line in figure.axes[0].lines])


def test_a_band_has_only_the_steps_at_which_every_running_run_was_measured():
    early, late, short = [0, 1, 2, 8, 16], [0, 8, 16], [0, 1, 2, 5]
    band = band_of([(np.array(steps), 1.0 * np.array(steps)) for steps in (early, late, short)])
    assert band.steps.tolist() == band.median.tolist() == [0, 8, 16]
    assert band.low.tolist() == [0, 6.5, 10.5]  # the stopped run keeps its 5


def test_a_band_skips_missing_values_and_keeps_early_points():
    steps = np.arange(10_000)
    band = band_of([(steps, np.where(steps < 3, np.nan, steps)), (steps, np.full(10_000, np.nan))])
    assert band.steps[:5].tolist() == [3, 4, 5, 6, 7] and band.steps[-1] == 9999 and len(band.steps) <= 400
    assert (band.median == band.steps).all() and band_of([(steps, steps * np.nan)]) is None


def test_time_is_logarithmic_only_where_a_linear_axis_would_hide_the_change():
    steps = np.arange(10_001.0)
    slow, quick = (Band(steps, *[np.minimum(steps / length, 1)] * 3) for length in (8000, 100))
    short = Band(*(values[:500] for values in slow))
    assert log_time_start([slow]) is None
    assert log_time_start([quick]) < 5 and log_time_start([slow, short]) < 100


def test_no_line_joins_points_that_are_far_apart():
    results = tuisig.run(elg(max_steps=3000, record_every=1000))
    dots, line = results.figure("trajectory").axes[0].lines
    assert dots.get_xdata().tolist() == [0, 1000, 2000, 3000] and np.isnan(np.diff(line.get_ydata())).all()


def test_a_trajectory_ends_with_its_last_run(capped):
    series = capped.series
    ends = {np.nanmax(line.get_xdata()) for line in capped.figure("trajectory").axes[0].lines}
    assert ends == {series["step"][series["case"] == case].max() for case in range(3)} and len(ends) == 3


def test_a_box_plot_shows_the_extremes_of_all_runs(capped):
    points = drawn(capped.figure("distribution", "steps"))
    for case, steps in enumerate(capped.runs["steps"].reshape(3, -1)):
        assert {steps.min(), steps.max()} <= set(points[points[:, 1] == case, 0])


def test_a_survival_curve_is_the_product_of_the_chances_to_go_on():
    times, shares, *_ = survival_curve(np.array([1, 2, 2, 3, 4]), np.array([0, 0, 1, 0, 1], bool))
    assert times.tolist() == [1, 2, 3, 4] and shares == pytest.approx([0.8, 0.6, 0.3, 0.3])


def test_a_survival_curves_interval_covers_the_truth():
    hits = []
    for times in np.random.default_rng(7).exponential(size=(300, 50)):
        at, _, low, high = survival_curve(times.clip(max=1), times > 1)
        place = np.searchsorted(at, 0.5) - 1
        hits.append(low[place] <= np.exp(-0.5) <= high[place])
    assert 0.91 < np.mean(hits) < 0.985


def test_times_are_drawn_as_medians_and_curves_that_end_at_the_cap(capped):
    steps, converged = (capped.runs[column].reshape(3, -1) for column in ("steps", "converged"))
    assert set(np.median(steps, axis=1)) <= set(drawn(capped.figure("sweep", "steps"))[:, 1])
    assert drawn(capped.figure("survival"))[-1] == pytest.approx([3000, 1 - converged[2].mean()])


def test_a_histogram_has_a_bar_for_each_count():
    results = tuisig.run(elg(runs=30, agents=10, max_steps=40, compare="languages", record_runs=0))
    bars = {round(bar.get_center()[0]): bar.get_height() for bar in results.figure("histogram").axes[0].patches}
    values, counts = np.unique(results.runs["languages"], return_counts=True)
    assert len(bars) > 1 and bars == dict(zip(values, counts / 30, strict=True))


def test_a_figure_can_be_relabelled_and_saved_for_a_journal(capped):
    figure, pdf, svg = capped.figure("survival-steps"), io.BytesIO(), io.StringIO()
    figure.axes[0].set_xlabel(r"$\tau$")
    figure.savefig(pdf, format="pdf")
    figure.savefig(svg, format="svg")
    assert b"/Type3" not in pdf.getvalue() and "Oblique" in svg.getvalue()
    with pytest.raises(tuisig.InputError, match=r"no figure 'survive'.*sweep-converged"):
        capped.figure("survive")


def test_sparklines_use_log_time_where_runs_end_far_apart(capped, capsys):
    print_summary(capped)
    lines = capsys.readouterr().out.partition("(log time)")[2].splitlines()[1:4]
    lengths = [sum("▁" <= sign <= "█" for sign in line) for line in lines]
    assert 6 < lengths[0] < lengths[1] < lengths[2] == 36
