"""Says in plain words what is going on, and in the end what emerged."""

from tuisig.analysis.wording import counted
from tuisig.core.values import brief, plain
from tuisig.core.words import word_name
from tuisig.models.elg.parameters import Elg
from tuisig.models.signaling.snapshot import SignalingSnapshot
from tuisig.tui.engine.frame import Frame

STOPS = {
    "success": "every agent's recent plays have succeeded",
    "settled": "every urn has a firm favourite",
    "perfect": "all agents share one signaling system",
    "fitness": "mean fitness has reached the target",
    "absorbed": "all agents share one fixed language",
}
MOST_QUOTED_WORDS = 6


def narrate(frame: Frame) -> str:
    snapshot, p, measures = frame.snapshot, frame.snapshot.parameters, frame.snapshot.measures
    if snapshot.finished:
        why = STOPS[p.stop] if snapshot.converged else "the run has reached max_steps"
        return f"Stopped at {p.step_name} {snapshot.step:,}: {why}. {_outcome(frame)}"
    if isinstance(p, Elg):
        setting = f"Students copy their teachers' names for things{', with errors' * (p.p_mutation > 0)}."
        state = f"Fitness is how many things get across: {measures['fitness']:.1f} of {p.optimum}."
    else:
        assert isinstance(snapshot, SignalingSnapshot)
        states = counted(snapshot.languages.shape[1], "state")
        setting = f"One agent sees one of {states} and says a word; another must guess the state."
        if 2 * measures["pooling"] >= p.population:
            setting = "Pooling: one word has come to cover several states, so its hearers must guess."
        state = f"With {counted(len(snapshot.words), 'word')}, {measures['expected_success']:.0%} of plays succeed."
    return f"{_last_change(frame) or setting} {state}"


def _last_change(frame: Frame) -> str:
    p = frame.watch.case.parameters
    past = sorted((change for change in p.changes if change.at <= frame.snapshot.step), key=lambda change: change.at)
    if not past:
        return ""
    values = " and ".join(f"{key} is {brief(plain(value))}" for key, value in past[-1].set.items())
    return f"▲ Since {p.step_name} {past[-1].at:,}, {values}."


def _outcome(frame: Frame) -> str:
    snapshot, census, measures = frame.snapshot, frame.census, frame.snapshot.measures
    agents, p = len(census.rank), snapshot.parameters
    if isinstance(p, Elg):
        score = f"Fitness is {measures['fitness']:.2f} of {p.optimum}."
    else:
        score = f"{measures['expected_success']:.0%} of plays succeed."
    if not census.languages:
        return f"No signaling system emerged{': a word covers several states' * (measures['pooling'] > 0)}. {score}"
    language, speakers, kinds = census.languages[0], census.speakers[0], int(census.rank.max()) + 1
    words = ", ".join(f"{word_name(word)} for {i + 1}" for i, word in enumerate(language[:MOST_QUOTED_WORDS]))
    words += "…" * (len(language) > MOST_QUOTED_WORDS)
    if speakers == agents:
        return f"They say {words.replace('?', 'nothing')}. {score}"
    if kinds == 1:
        return f"{speakers:,} of {agents:,} agents share a language. {score}"
    return f"{kinds:,} languages; the largest has {speakers:,} of {agents:,} agents. {score}"
