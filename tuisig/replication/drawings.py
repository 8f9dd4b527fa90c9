"""Redraws the papers' figures from our runs, with their values on top."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import PercentFormatter

from tuisig.analysis import style
from tuisig.analysis.drawing import Drawing
from tuisig.analysis.figures.axes import key_axis
from tuisig.analysis.statistics import Point
from tuisig.replication.claims import Claim
from tuisig.replication.findings import Finding

SHOWN_RUNS = 20


def drawings(name: str, findings: list[Finding]) -> Iterator[tuple[str, Drawing]]:
    """Each with the name of its files. `findings` holds one result under each of its readings."""
    if findings[0].result.drawing == "invention_run":
        yield name, _invention_run(findings[0])
    if findings[0].result.drawing == "fitness_runs":
        yield from ((f"{name}-runs-{number}", _fitness_runs(finding)) for number, finding in enumerate(findings, 1))
    claims = findings[0].result.claims
    # Curves of constants, such as "all runs absorb", say more in the table.
    curves = [claim for claim in claims if claim.kind == "mean" and len({value for _, value in claim.points}) > 2]
    if curves:
        yield name, _curves(findings, curves)


def _curves(findings: list[Finding], claims: list[Claim]) -> Drawing:
    figure, panels = style.panels(len(claims), height=2.8)
    handles: dict[str, Any] = {}
    for axes, claim in zip(panels, claims, strict=True):
        places = key_axis(axes, [point[claim.by] for point, _ in claim.points])
        for turn, finding in enumerate(findings):
            if judged := finding.of(claim):
                points = [Point(*ours[:3], ours.is_lower_bound) for ours in judged.ours]
                label = f"ours, {finding.label}" if finding.label else "ours"
                handles[label] = style.estimates(axes, turn, places, points)
                is_share = judged.is_share
        (handles["published"],) = axes.plot(places, [value for _, value in claim.points], "kx", markersize=6, zorder=5)
        axes.set(title=style.wrapped(claim.title, 30), xlabel=claim.by)
        if is_share:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        else:
            style.log_scale(axes.yaxis)
    style.legend(figure, handles)
    caption = "Ours with 95% intervals, and the published values."
    if any(ours.is_lower_bound for each in findings for judged in each.judged for ours in judged.ours):
        caption += " Open markers are lower bounds."
    return Drawing(figure, caption)


def _invention_run(finding: Finding) -> Drawing:
    published = np.genfromtxt(
        Path(__file__).with_name("figure4.csv"), delimiter=",", skip_header=1, names=True, encoding="utf-8"
    )
    (results,) = finding.batches
    runs = [series for _, series in results.trajectories(results.experiment.cases[0])]
    figure, panels = style.panels(4, share=False)
    views = (
        ("utility", "success", "utility", 0),
        ("known_messages", "messages", "messages", 0),
        ("force", "force", "force of innovation", 0),
        ("force", "force", "force of innovation, from round 50", 50),
    )
    handles: dict[str, Any] = {}
    for axes, (ours, theirs, title, start) in zip(panels, views, strict=True):
        rounds = np.arange(start, len(published))
        low, median, high = np.percentile([series[ours][rounds] for series in runs], [5, 50, 95], axis=0)
        handles["ours, 5% to 95%"] = axes.fill_between(rounds, low, high, color=style.COLOURS[0], alpha=0.18, lw=0)
        (handles["ours, median"],) = axes.plot(rounds, median, color=style.COLOURS[0])
        (handles["published run"],) = axes.plot(rounds, published[theirs][rounds], color="black", linewidth=0.9)
        axes.set(title=title, xlabel="round")
    style.legend(figure, handles)
    return Drawing(figure, f"The published run among {len(runs):,} of ours.")


def _fitness_runs(finding: Finding) -> Drawing:
    results = finding.batches[0]
    figure, panels = style.panels(len(results.experiment.cases))
    for axes, case in zip(panels, results.experiment.cases, strict=True):
        for _, series in itertools.islice(results.trajectories(case), SHOWN_RUNS):
            axes.plot(series["step"], series["fitness"], color=style.COLOURS[0], linewidth=0.6, alpha=0.6)
        axes.set(title=case.label, ylim=(0, 5.1))
        style.short_ticks(axes.xaxis)
    style.label(figure, panels, "lessons", "fitness")
    return Drawing(figure, f"The first {SHOWN_RUNS} runs of each case, with {finding.label}.")
