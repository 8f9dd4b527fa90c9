"""What an experiment found, in sentences."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tuisig.analysis import design
from tuisig.analysis.comparing import TEST_NAMES
from tuisig.analysis.trends import Exponent, Ranking, Threshold
from tuisig.analysis.wording import interval_text, listed, mean_text, number, p_value
from tuisig.core.case import Case

if TYPE_CHECKING:
    from tuisig.analysis.results import Results

LEVEL = 0.05
MOST_FITS = 4  # of one kind and column


def findings(results: "Results") -> list[str]:
    """A few sentences for each key column."""
    paragraphs = []
    for column in results.key_columns:
        if opening := list(_range(results, column)):
            sentences = *opening, *trend_sentences(results, column, is_named=True), *_differences(results, column)
            paragraphs.append(" ".join(sentences))
    return paragraphs


def unit_of(results: "Results", column: str) -> str:
    """A column in words."""
    return f"{results.experiment.cases[0].parameters.step_name}s" if column == "steps" else column.replace("_", " ")


def _subject(results: "Results", column: str) -> str:
    if column == "converged":
        return "the share of runs that converged"
    if results.is_time(column):
        return f"the median number of {unit_of(results, column)} to converge"
    if results.kinds[column] == "flag":
        tests = {criterion.name: f" ({criterion})" for criterion in results.experiment.criteria}
        return f"the share of runs that ended as “{column}”{tests.get(column, '')}"
    words = unit_of(results, column)
    return f"the final {words}" if words.startswith("mean ") else f"mean final {words}"


def _sentence(text: str, where: str = "") -> str:
    return f"For {where}, {text}." if where else f"{text[0].upper()}{text[1:]}."


def _range(results: "Results", column: str) -> Iterator[str]:
    def text(case: Case) -> str:
        if results.is_time(column):
            return interval_text(results.typical(case, column)).replace("≥", "at least")
        return mean_text(results.estimates(case)[column], results.kinds[column] == "flag")

    cases = [case for case in results.experiment.cases if not math.isnan(results.typical(case, column).value)]
    if not cases:
        return
    cases.sort(key=lambda case: results.typical(case, column).value)
    subject, lowest, highest = _subject(results, column), cases[0], cases[-1]
    if len(cases) == 1:
        yield _sentence(f"{subject} was {text(lowest)}", lowest.label if len(results.experiment.cases) > 1 else "")
    elif text(lowest) == text(highest):
        yield _sentence(f"{subject} was {text(lowest)} in each of {len(cases):,} cases")
    else:

        def end(case: Case) -> str:
            value = results.typical(case, column).value
            alike = sum(results.typical(other, column).value == value for other in cases)
            return f"{text(case)} in {alike:,} cases" if alike > 1 else f"{text(case)} ({case.label})"

        yield _sentence(f"{subject} ranged from {end(lowest)} to {end(highest)}")


def _differences(results: "Results", column: str) -> Iterator[str]:
    pairs = [row for row in results.comparisons if row.column == column and row.p_holm is not None]
    log_rank = [row for row in pairs if row.test == "log_rank"]
    by_rank = [row for row in pairs if row.test != "log_rank"]
    pairs = log_rank if len(log_rank) == len(by_rank) else by_rank  # paired cases get no log-rank test
    if not pairs or design.sampled_keys(results.experiment):
        return
    tests = listed(dict.fromkeys(TEST_NAMES[row.test] for row in pairs))
    differing = sum(row.p_holm is not None and row.p_holm < LEVEL for row in pairs)
    if len(pairs) == 1:
        verdict = "The two differ" if differing else "The runs show no clear difference between the two"
        yield f"{verdict} ({tests}, p = {p_value(pairs[0].p)}).".replace("= <", "< ")
    else:
        in_words = {0: "none differs clearly", 1: "one differs", len(pairs): "all differ"}
        yield (
            f"Of {len(pairs):,} pairs of cases, {in_words.get(differing, f'{differing:,} differ')} "
            f"({tests}, at 5% after Holm's correction)."
        )


def trend_sentences(results: "Results", column: str, is_named: bool = False) -> Iterator[str]:
    """The exponents, thresholds and influences of a column, which is "it" once it has been named."""
    exponents, thresholds, rankings = results.trends
    kinds: list[tuple[Callable[[str, Any], str], Sequence[Any]]] = [
        (_ranking, rankings),
        (_exponent, exponents),
        (_threshold, thresholds),
    ]
    for sentence, fits in kinds:
        own = [fit for fit in fits if fit.column == column]
        for fit in design.spread(own, MOST_FITS):
            yield sentence("it" if is_named else _subject(results, column), fit)
            is_named = True
        if len(own) > MOST_FITS:
            yield "More such fits are in fits.csv."


def _exponent(subject: str, fit: Exponent) -> str:
    first, last = (number(case.varied[fit.key]) for case in (fit.cases[0], fit.cases[-1]))
    exponent, stretch = interval_text(fit.law.exponent), f"{fit.key} from {first} to {last}"
    if fit.law.is_curved:
        slopes = " to ".join(f"{slope:z.2f}" for slope in fit.law.end_slopes)
        text = f"{subject} had an overall exponent of {exponent} over {stretch}"
        text += f", but departed from a power law (the local exponent went from {slopes})"
    else:
        text = f"{subject} scaled with an exponent of {exponent} over {stretch}"
    return _sentence(text, fit.cases[0].label_without(fit.key))


def _threshold(subject: str, fit: Threshold) -> str:
    text = f"{subject} crossed one half at {fit.key} = {interval_text(fit.at)}"
    return _sentence(text, fit.cases[0].label_without(fit.key))


def _ranking(subject: str, fit: Ranking) -> str:
    def described(key: str) -> str:
        explained, rho, _ = fit.influences[key]
        is_steady = rho**2 >= 0.7 * explained
        direction = "not in one direction" if not is_steady else "raising it" if rho > 0 else "lowering it"
        return f"{key} ({explained:.0%} of the variance, {direction})"

    clear = [key for key in fit.influences if fit.p_holm[key] < LEVEL]
    others = [key for key in fit.influences if key not in clear]
    if not clear:
        text = f"no sampled key had a clear influence on {subject}"
    else:
        text = f"{subject} depended {'most ' if len(clear) > 1 else ''}on {', then '.join(map(described, clear))}"
        if others:
            text += f", and not clearly on {listed(others)}"
    return _sentence(text, fit.cases[0].label_without(*fit.influences))
