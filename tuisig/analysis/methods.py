"""A paragraph that says how an experiment was run and analysed, for a paper."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from tuisig.analysis import design
from tuisig.analysis.comparing import MOST_CASES_IN_ALL_PAIRS
from tuisig.analysis.wording import counted, listed
from tuisig.core.keys import printable
from tuisig.core.values import brief, plain
from tuisig.experiment.experiment import Experiment

if TYPE_CHECKING:
    from tuisig.analysis.results import Results

MOST_LISTED = 10
LONGEST_VALUE = 200
TESTS = {
    "mann_whitney": "the Mann-Whitney test",
    "fisher": "Fisher's exact test",
    "wilcoxon": "Wilcoxon's signed-rank test on runs that share their random numbers",
    "mcnemar": "McNemar's exact test on runs that share their random numbers",
    "log_rank": "the log-rank test",
}


def methods(results: "Results") -> str:
    return printable(" ".join([*_model(results), *_cases(results.experiment), *_runs(results), *_statistics(results)]))


def _text(value: Any) -> str:
    text = f"{value:,}" if type(value) is int else brief(plain(value))
    return text if len(text) <= LONGEST_VALUE else "(see experiment.yaml)"


def _texts(values: Iterable[Any]) -> set[str]:
    distinct = {repr(plain(value)): value for value in values}  # since writing YAML is slow
    return set(map(_text, distinct.values()))


def _model(results: "Results") -> Iterator[str]:
    experiment = results.experiment
    first = experiment.cases[0]
    version = results.store.study.versions["tuisig"]
    yield f"We used the model “{first.model.title}” of tuisig {version} (dynamics {first.parameters.dynamics})."
    told_elsewhere = {"model", "dynamics", "max_steps", "stop", *first.varied}
    shown = design.spread(experiment.cases, 200)  # enough to see which defaults follow the varied keys
    shared, following = [], []
    for key, about in first.parameters.about().items():
        using = [case for case in shown if key not in told_elsewhere and not case.parameters.unmet_need(key)]
        values = _texts(getattr(case.parameters, key) for case in using)
        given = _texts(case.given[key] for case in using if key in case.given)
        if len(values) > 1 and not given:
            following.append(f"{key} ({about.default.replace('`', '')})" if about.default else key)
        elif values - {"[]", "{}", "null", "''"}:
            shared.append(f"{key} = {(values if len(values) == 1 else given).pop()}")
    if shared:
        yield f"The parameters were {listed(shared)}."
    if following:
        yield f"Some followed the varied keys, by default: {listed(following)}."


def _cases(experiment: Experiment) -> Iterator[str]:
    setup = experiment.setup

    def named(case: dict[str, Any]) -> str:
        keys = ", ".join(f"{key} = {_text(value)}" for key, value in case.items() if key != "name")
        return f"“{case['name']}” ({keys or 'as above'})" if "name" in case else f"({keys or 'as above'})"

    def swept(key: str, values: list[Any]) -> str:
        if len(values) <= MOST_LISTED:
            return f"{key} ({', '.join(map(_text, values))})"
        return f"{key} ({len(values):,} values from {_text(values[0])} to {_text(values[-1])})"

    def sampled(key: str) -> str:
        span = setup.sample[key]
        scale = ", on a logarithmic scale" if span.log else ""
        return f"{key} (from {_text(span.start)} to {_text(span.to)}{scale})"

    if len(setup.cases) > MOST_LISTED:
        yield f"We compared {len(setup.cases):,} settings, which experiment.yaml lists."
    elif setup.cases:
        yield f"We ran the setting{'s' if len(setup.cases) > 1 else ''} {listed(map(named, setup.cases))}."
    if setup.sweep:
        grid = " in all combinations" if len(setup.sweep) > 1 else ""
        axes = listed(swept(key, values) for key, values in setup.sweep.items())
        yield f"{'In each, we' if setup.cases else 'We'} varied {axes}{grid}."
    if keys := design.sampled_keys(experiment):
        yield f"A Latin hypercube of {setup.samples:,} points covered {listed(map(sampled, keys))}."


def _runs(results: "Results") -> Iterator[str]:
    experiment = results.experiment
    cases, total = experiment.cases, len(experiment.cases) * experiment.runs
    runs = f"{counted(experiment.runs, 'run')} from seed {experiment.setup.seed}"
    yield f"Each of the {len(cases):,} cases had {runs}." if len(cases) > 1 else f"We made {runs}."
    if experiment.setup.paired:
        yield "All cases shared their random numbers, run by run."
    if results.finished_runs() < total:
        yield f"Only {results.finished_runs():,} of the {total:,} runs had finished."
    caps = sorted({case.parameters.max_steps for case in cases})
    unit = f"{cases[0].parameters.step_name}s"
    length = f"{caps[0]:,} {unit}" if len(caps) == 1 else f"{caps[0]:,} to {caps[-1]:,} {unit}, by case"
    stops = dict.fromkeys(f"“{case.parameters.stop}”" for case in cases if case.parameters.stop != "never")
    if stops:
        yield f"A run converged when it met the stop rule {' or '.join(stops)}, and was otherwise capped at {length}."
    else:
        yield f"Runs lasted {length}."
    for criterion in experiment.criteria:
        yield f"A run counted as “{criterion.name}” if it ended with {criterion}."


def _statistics(results: "Results") -> Iterator[str]:
    columns, trends = results.key_columns, results.trends
    has_times = any(map(results.is_time, columns))
    intervals = {
        "Wilson's for shares": any(results.kinds[column] == "flag" for column in columns),
        "Student's t for means": any(results.kinds[c] != "flag" and not results.is_time(c) for c in columns),
        "from order statistics for medians": has_times,
    }
    yield f"Intervals are 95%: {listed(method for method, is_used in intervals.items() if is_used)}."
    if has_times:
        yield "Times to converge were treated as right-censored at the cap, with Kaplan-Meier curves."
    if tests := [text for test, text in TESTS.items() if any(row.test == test for row in results.comparisons)]:
        tested = {row.case for row in results.comparisons}
        which = "Pairs of cases were" if len(tested) <= MOST_CASES_IN_ALL_PAIRS else "Each case and the first were"
        yield f"{which} compared by {listed(tests)}, two-sided, with Holm's correction within each outcome and test."
    if trends.exponents:
        yield "Exponents are least-squares slopes on logarithmic axes, without sizes whose estimate reached the cap."
    if trends.thresholds:
        yield "Thresholds are the midpoints of logistic fits around the crossing, with likelihood-ratio intervals."
    if trends.rankings:
        yield (
            "A key's influence is the adjusted share of the variance in the outcome's ranks "
            "that a cubic in the key's ranks explains."
        )
